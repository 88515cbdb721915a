"""Axes, keys and the names at the ends of lines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import floor, log10, pi, sqrt
from typing import NamedTuple

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.chart.frame import Frame, Head, Value
from showtable.tools.vector.chart.labels import Space, boxes_of, spread
from showtable.tools.vector.chart.marks import point_at
from showtable.tools.vector.chart.palette import series_colors
from showtable.tools.vector.chart.pen import Pen, Plot
from showtable.tools.vector.chart.scales import Ends, axis_for, log_ticks, round_ticks
from showtable.tools.vector.chart.words import colors_named
from showtable.tools.vector.scene import Box, Circle, Mark, Point, Poly, Rect, Scale, Text, Tick
from showtable.tools.vector.text.fitting import Block, Unfit

AXIS_HEIGHT = 42


def axis_size(pen: Pen) -> int:
    return max(min(pen.largest - 4, 20), pen.smallest)


def baseline(pen: Pen, scale: Scale, *runs: Ends) -> None:
    for run in runs:
        pen.line([point_at(scale, scale(0), end) for end in run], pen.on.ink, 2, tick=Tick(scale.name, 0))


def value_axis(
    frame: Frame,
    box: Box,
    pen: Pen,
    domain: Ends,
    unit: str | None,
    like: CellRef,
    log: bool = False,
    bare: bool = False,
) -> tuple[Scale, float]:
    """Gridlines up the box, each with its figure on it. Gives the scale, and the width of the figures.
    Where the marks have their own figures it may be `bare`, and show only zero."""
    size = axis_size(pen)
    room = box.bottom, box.y + size * 1.5
    if log:
        ticks = log_ticks(*domain)
        scale = pen.keep(Scale("", "y", (ticks[0], ticks[-1]), room, log=True))
    else:
        most = max(min(int(box.h / 78), 8), 3)
        if frame.order == "time" and domain[0]:  # the foot has a figure, which shows that it is not zero
            domain = round_ticks(*domain, most)[0], domain[1]
        bare = bare and domain[0] <= 0 <= domain[1] and domain[0] < domain[1]
        domain, ticks = (domain, [0.0]) if bare else axis_for(*domain, most)
        scale = pen.scale(frame, "y", domain, room, unit)
        while len(ticks) > 1 and abs(scale(ticks[1]) - scale(ticks[0])) < size * 1.6:  # on another's scale
            ticks = ticks[::2]
        if ticks[0] > domain[0]:
            pen.rule(box.x, box.right, box.bottom)
    widest = 0.0
    for value, text in zip(ticks, pen.typeset.ticks(ticks, like, worded=not frame.caption), strict=True):
        y, tick = scale(value), Tick(scale.name, value)
        pen.line(
            [(box.x, y), (box.right, y)], pen.on.rule if value else pen.on.ink, 1 if value else 2, tick=tick
        )
        figure = pen.put(
            pen.words(text, size), box.x, y - 3, pen.on.muted, at="bottom", role="axis", tick=tick
        )
        widest = max(widest, figure.w * (value != ticks[-1] or len(text) < 7))
    pen.plots.append(Plot(scale, box, unit))
    return scale, widest


def bottom_axis(pen: Pen, scale: Scale, ticks: Sequence[tuple[float, str]], y: float, within: Ends) -> None:
    """Ticks along a horizontal scale. One whose figure would touch the last is left out."""
    size, ends = axis_size(pen), [-1e9]
    for value, text in ticks:
        words, x, tick = pen.words(text, size), scale(value), Tick(scale.name, value)
        centre = min(max(x, within[0] + words.w / 2), within[1] - words.w / 2)
        if centre - words.w / 2 >= ends[-1] + 14:
            pen.line([(x, y), (x, y + 8)], pen.on.muted, tick=tick)
            ends.append(pen.put(words, centre, y + 13, pen.on.muted, "center", role="axis", tick=tick).right)


def time_axis(frame: Frame, pen: Pen, scale: Scale, y: float, within: Ends) -> None:
    """Round dates, where there are too many to name each."""
    most = max(int(abs(scale.range[1] - scale.range[0]) / 115), 2)
    if all(item.time is not None for item in frame.items):
        ticks = pen.typeset.time_ticks(frame.binding.table, *scale.domain, most)
    else:
        ticks = [(float(n), item.text) for n, item in enumerate(frame.items)][:: -(-len(frame.items) // most)]
    bottom_axis(pen, scale, ticks, y, within)


def key(pen: Pen, heads: Sequence[Head], colors: Sequence[str], box: Box) -> Box:
    """A swatch and a name for each series, across the top. Gives what is left of the box."""
    size = min(pen.largest, 24 if len(heads) < 5 else 20)
    side = size * 0.82
    texts = [pen.words(head.text, size, 700 if head.emphasis else 500, box.w - side - 10) for head in heads]
    bottom = box.y
    for (x, y), head, text, color in zip(flow(texts, box, side + 9, 30), heads, texts, colors, strict=True):
        r = min(pen.theme.radius, 4)
        pen.marks.append(
            Rect(x, y + size * 0.62 - side / 2, side, side, (r, r, r, r), fill=color, key=head.ref)
        )
        bottom = max(bottom, pen.name(head, text, x + side + 9, y).bottom)
    return box.below(bottom - box.y + 18)


def group_key(frame: Frame, pen: Pen, box: Box, by_label: bool = False) -> tuple[dict[str, str], Box]:
    """A key to the rows' groups, or to labels that repeat. Gives each one's colour, and what is left."""
    members: dict[str, list[Head]] = {}
    for item in sorted(frame.items, key=lambda item: item.values[0].ref):
        members.setdefault(item.name if by_label else item.group, []).append(item)
    column = next((c for c, each in enumerate(frame.table.columns) if each.role == "group"), None)
    heads, named = [], colors_named(members if by_label else frame.table.groups)
    for name, rows in members.items():
        usual = min(rows, key=lambda row: (bool(row.color), bool(row.emphasis)))
        ref = (
            usual.ref if by_label else None if column is None else usual.values[0].ref._replace(column=column)
        )
        ref = ref if ref and pen.typeset.document.cell(ref).text == name else None
        text = pen.typeset.cell(ref) if ref else pen.typeset.name(name)
        lit = usual.emphasis if frame.chosen_emphasis else None
        color = usual.color or named.get(name)
        heads.append(Head(name, text, ref, color=color, emphasis=lit, precedence=usual.precedence))
    # A part of the table, in one column or on one page, keeps the whole table's colours.
    own = {head.name: head for head in heads}
    everyone = [own.get(name) or Head(name, name, None) for name in (own if by_label else frame.table.groups)]
    chosen = any(head.emphasis for head in heads)
    hues = dict(zip((h.name for h in everyone), series_colors(pen, everyone, chosen=chosen), strict=True))
    colors = [hues[head.name] for head in heads]
    return dict(zip(members, colors, strict=True)), key(pen, heads, colors, box)


def flow(texts: Sequence[Block], box: Box, before: float, after: float) -> Iterator[Point]:
    """The top left of each, set like words in a paragraph."""
    x, y, tallest = box.x, box.y, 0.0
    for text in texts:
        if x > box.x and x + before + text.w > box.right:
            x, y, tallest = box.x, y + tallest + 6, 0
        yield x, y
        x, tallest = x + before + text.w + after, max(tallest, text.h)


class End(NamedTuple):
    """A series' name, and perhaps its last value, to stand beside the place where it ends."""

    head: Head
    color: str
    name: Block
    value: Value | None = None
    figure: Block | None = None
    point: Point | None = None
    """Its mark, if the name stands beside something else, such as the middle of a layer."""
    date: Head | None = None
    """That of its value."""


def ends_of(
    pen: Pen,
    heads: Sequence[Head],
    colors: Sequence[str],
    lasts: Sequence[Value | None],
    box: Box,
    strong: Sequence[bool] = (),
) -> tuple[list[End], float]:
    """The names at the largest size at which all fit the height, and the width that they need."""
    for size in range(min(pen.largest, 22), pen.smallest - 1, -2):
        ends = []
        for n, (head, color, last) in enumerate(zip(heads, colors, lasts, strict=True)):
            weight = 700 if not strong or strong[n] else 400
            name = pen.words(head.text, size, weight, max(box.w * 0.2, 150))
            ends.append(End(head, color, name, last, pen.words(last.text, size, weight) if last else None))
        if sum(end.name.h + 2 for end in ends) <= box.h:
            figures = max((end.figure.w + 16 for end in ends if end.figure), default=0)
            return ends, max((end.name.w for end in ends), default=0) + figures + 26
    raise Unfit


def name_ends(pen: Pen, ends: Sequence[End], tips: Sequence[Point], box: Box) -> list[float]:
    """In `box`, each as nearly level with its tip as the others allow. Gives their levels."""
    heights = [max(end.name.h, end.figure.h if end.figure else 0) + 2 for end in ends]
    levels = spread([y for _, y in tips], heights, box.y, box.bottom)
    for end, tip, y in zip(ends, tips, levels, strict=True):
        ink = pen.tint(end.color)
        if abs(y - tip[1]) > 7 or box.x - tip[0] > 30:
            bend = [(box.x, tip[1])] * (
                far := box.x - tip[0] > 30
            )  # level, so that it cannot be read as data
            color = pen.on.rule if far else end.color
            pen.line([(tip[0] + 8, tip[1]), *bend, (box.x + 20, y)], color, key=None if far else end.head.ref)
        pen.name(end.head, end.name, box.x + 26, y, at="middle", color=ink, anchor=end.point or tip)
        if end.value and end.figure:
            spot = pen.spots.get(end.value.ref)
            pen.value(
                end.value, end.figure, box.right, y, "right", "middle", color=ink, anchor=end.point or tip
            )
            pen.spots[end.value.ref] = spot or pen.spots[end.value.ref]
    return levels


def break_gridlines(pen: Pen) -> None:
    """Where they would strike through a label."""
    boxes = sorted(b.inset(-3, 1) for m in pen.marks if isinstance(m, Text) and m.anchor for b in boxes_of(m))
    marks: list[Mark] = []
    for mark in pen.marks:
        if (
            isinstance(mark, Poly)
            and mark.tick
            and mark.stroke == pen.on.rule
            and mark.points[0][0] < mark.points[1][0]
        ):
            (x, y), (end, _) = mark.points
            for box in (box for box in boxes if box.y < y < box.bottom and box.x < end):
                marks += [replace(mark, points=[(x, y), (box.x, y)])] * (box.x > x)
                x = max(x, box.right)
            marks += [replace(mark, points=[(x, y), (end, y)])] * (x < end)
        else:
            marks.append(mark)
    pen.marks[:] = marks


def gridlines(pen: Pen, scale: Scale, values: Sequence[float], area: Box) -> None:
    """Upright ones, for a horizontal scale."""
    for value in values:
        pen.line(
            [(scale(value), area.y), (scale(value), area.bottom)], pen.on.rule, tick=Tick(scale.name, value)
        )


def rank_axis(frame: Frame, box: Box, pen: Pen, last: float) -> tuple[Scale, float]:
    """The first is on top. Gives the scale, and the width of the figures."""
    scale = pen.scale(frame, "y", (1, last), (box.y + 26, box.bottom - 30), frame.unit)
    ranks = (
        range(1, int(last) + 1)
        if last <= 12
        else (1, *(t for t in round_ticks(0, last, 7) if 1.5 < t <= last and t % 1 == 0))
    )
    for rank in ranks:
        y, tick = scale(rank), Tick(scale.name, rank)
        pen.line([(box.x + 44, y), (box.right, y)], pen.on.rule, tick=tick)
        pen.put(
            pen.words(f"{rank:g}", axis_size(pen)),
            box.x,
            y,
            pen.on.muted,
            at="middle",
            role="axis",
            tick=tick,
        )
    pen.plots.append(Plot(scale, box, frame.unit))
    return scale, 40


def size_key(
    pen: Pen, space: Space, sized: Scale, like: CellRef, head: Head | None, corners: Sequence[Point]
) -> None:
    """Nested circles, in the first of the corners that is clear. They run from (0, 0) to (1, 1)."""
    top = [tick for tick in round_ticks(0, sized.domain[1], 6) if tick <= sized.domain[1]][
        -1
    ] or sized.domain[1]
    values, area, widest = (
        [10.0 ** floor(log10(top / 2.5)), top],
        space.area.inset(0, 44),
        sqrt(sized(top) / pi),
    )
    texts = [pen.words(text, pen.smallest) for text in pen.typeset.ticks(values, like)]
    title = pen.words(head.text if head else "", pen.smallest, 600, 130)
    indent = title.w + 16 * bool(head)
    w, h = indent + 2 * widest + 24 + texts[1].w, max(title.h, 2 * widest + 10)
    boxes = [Box(area.x + (area.w - w) * x, area.y + (area.h - h) * y, w, h) for x, y in corners]
    box = next(filter(space.is_clear, boxes), boxes[0])
    space.take(box)
    if head:
        pen.name(head, title, box.x + title.w, box.cy, "right", "middle")
    for value, text in zip(values, texts, strict=True):
        r, tick = sqrt(sized(value) / pi), Tick(sized.name, value)
        cx, cy = box.x + indent + widest, box.bottom - r
        pen.marks.append(Circle(cx, cy, r, stroke=pen.on.muted, stroke_width=1, tick=tick))
        pen.line([(cx, cy - r), (cx + widest + 14, cy - r)], pen.on.muted)
        pen.put(text, cx + widest + 20, cy - r, pen.on.muted, at="middle", role="axis", tick=tick)
