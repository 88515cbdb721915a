"""Stacked bars and columns, and rating bars that spread from the middle of their scale."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise, takewhile

from showtable.tools.vector.chart import bands, guides, marks
from showtable.tools.vector.chart.form import (
    FEW,
    NUMBERS,
    ON_REQUEST,
    POINTS,
    POSITIVE,
    SHORT,
    STACKABLE,
    UNGROUPED,
    UNIT,
    Fit,
    Form,
    Rule,
    Setting,
    fits_under,
    is_stack_of_wholes,
)
from showtable.tools.vector.chart.frame import MOST_PRINTED, Frame, Head, Value
from showtable.tools.vector.chart.labels import spread
from showtable.tools.vector.chart.palette import series_colors
from showtable.tools.vector.chart.pen import Pen, Plot
from showtable.tools.vector.chart.scales import Ends, round_ticks
from showtable.tools.vector.chart.tiers import tiers
from showtable.tools.vector.scene import Align, Box, Derived, Poly, Scale
from showtable.tools.vector.scene.colors import contrast, mix
from showtable.tools.vector.text.fitting import Block, Unfit

LEADER, TOTAL = 6, 34
"""The length of the line to a sliver's figure, and the room for a total over its column."""
FLANK = 8
Flank = list[tuple[Value, Block]]


def _total(item: Head) -> float:
    return sum(value.number or 0 for value in item.values)


def _start(frame: Frame, item: Head, diverging: bool) -> float:
    """A rating bar begins so that the two sides of its scale meet at zero."""
    first = frame.series[0].tone
    shares = (1 if head.tone == first else 0.5 if head.tone == 0 else 0 for head in frame.series)
    return -sum((v.number or 0) * share for v, share in zip(item.values, shares, strict=True)) * diverging


def draw_stacks(frame: Frame, box: Box, pen: Pen, lying: bool, diverging: bool = False) -> None:
    tints = not frame.halved or any(head.emphasis for head in frame.series)  # thin bars need hues
    colors = series_colors(pen, frame.series, frame.series_order, frame.chosen_emphasis, parts=tints)
    starts = [_start(frame, item, diverging) for item in frame.items]
    ends = [start + _total(item) for start, item in zip(starts, frame.items, strict=True)]
    domain = min(starts), max(*ends, frame.reach(frame.unit)[1])
    # A figure too long for its segment is then left to an axis.
    dense = len(frame.table.rows if frame.halved else frame.items) * len(frame.series) > MOST_PRINTED

    key, whole = pen.blank(), box
    names, margin = ([], 0.0) if lying else _names_at_side(frame, box, pen, colors, domain[1])
    box = box._replace(w=box.w - margin) if names else guides.key(key, frame.series, colors, box)
    topped = bool(names) and not dense and [head.kind for head in frame.extras] == ["total"]
    summed = lying and dense and not frame.is_percent and not diverging and frame.unit != "%"
    tipped = summed and [head.kind for head in frame.extras] in ([], ["total"])
    bare = frame
    if topped or tipped:
        bare = replace(frame, extras=[], items=[replace(i, extras=()) for i in frame.items])
    texts = [pen.words(value.text, pen.smallest, 600) for value in frame.values]
    labels = max(pen.words(item.text, min(pen.largest, 26)).w for item in frame.items)
    length = box.w - min(labels, box.w * 0.36) - 120 - 110 * len(frame.extras)  # about that of the scale
    rate = max(length, 1) / (domain[1] - domain[0] or 1)
    flanks = _flanks(frame, pen, rate * 0.96, box.w) if lying and not dense else [([], [])] * len(frame.items)
    flanking = {value.ref for pair in flanks for side in pair for value, _ in side}
    margins = [
        max(sum(text.w + FLANK for _, text in side) for side in sides) for sides in zip(*flanks, strict=True)
    ]
    if tipped:
        margins[1] = max(_sum(frame, item, pen, 22).w for item in frame.items) + FLANK
    if lying and box.h > 50 * (len(frame.items) + 1):  # room for the names, where they need more than a key
        edges = list(
            accumulate(((value.number or 0) * rate * 0.9 for value in frame.items[0].values), initial=0.0)
        )
        over = tiers(pen, frame.series, list(pairwise(edges)), (-70, length * 0.9))
        box = box.below(
            max(max((name.rise + name.text.h for name in over), default=0) + 4 - box.y + whole.y, 0)
        )
    box = box.below(TOTAL * topped)
    for lane in (0, pen.smallest * 1.2 + LEADER if lying else max(text.w for text in texts) + 8):
        trial = pen.blank()
        laid, scale = _plot(bare, box, trial, lying, domain, lane, dense, (margins[0], margins[1]))
        if dense or all(
            (text.w + 6 if lying else text.h * 0.85) <= abs(scale(value.number or 0) - scale(0))
            for text, value in zip(texts, frame.values, strict=True)
            if value.ref not in flanking and value.number is not None
        ):
            break
    pen.take(trial)
    pitch = min(end - start for start, end in laid.slots)
    size = int(min(laid.size + 2, max(pitch * 0.4, pen.smallest), 22 if frame.pitch else 32))
    thickness = min(pitch * 0.76, pitch - lane - 5, (64 if frame.pitch else 170) if lying else 240)
    shift = lane / 2 * (lying and laid.room.x == box.x)  # a bar belongs to the label over it
    stacks = []
    for item, slot, start, flank in zip(frame.items, laid.slots, starts, flanks, strict=True):
        side = sum(slot) / 2 - thickness / 2 - shift
        across, outside, boxes = (side, side + thickness), [], []
        for value, color in zip(item.values, colors, strict=True):
            along = scale(start), scale(start + (value.number or 0))
            sized = size * (value.ref not in flanking and (not tipped or item.emphasis == "subject"))
            if (
                value.number is not None
                and not _segment(pen, scale, value, across, color, start, sized)
                and sized
            ):
                outside.append((value, pen.words(value.text, pen.smallest, 500), sum(along) / 2, color))
            boxes.append(marks.box_at(scale, along, across))
            start += value.number or 0
        stacks.append(boxes)
        _put_flanks(pen, flank, boxes)
        if outside and not dense:
            if not lane:
                raise Unfit
            _beside(pen, scale, outside, across[1], laid.room)
        if tipped:
            _put_sum(frame, item, pen, min(laid.size, 22), boxes[-1])
        if topped:
            total = item.extras[0]
            pen.value(total, pen.figure(total, size), boxes[-1].cx, boxes[-1].y - 6, "center", "bottom")
    if not lying:
        if len(stacks) <= 4 and not lane:
            _join(pen, stacks, colors)
        guides.baseline(pen, scale, *laid.runs)
    if tipped and frame.extras and not frame.runs_on:
        head = frame.extras[0]
        pen.name(
            head,
            pen.words(head.text, pen.smallest, 600),
            stacks[0][-1].right + FLANK,
            laid.room.y - 2,
            at="bottom",
        )
    if frame.runs_on:
        return
    if names:
        _name_sides(frame, pen, names, stacks[-1], laid.room._replace(w=whole.right - laid.room.x), topped)
    elif not (lying and _name_tops(frame, pen, colors, stacks[0], laid.room, whole)):
        pen.take(key)


def _sum(frame: Frame, item: Head, pen: Pen, size: int) -> Block:
    """The table's own total, or else that of the parts if none is missing."""
    whole = all(value.number is not None for value in item.values)
    text = item.extras[0].text if item.extras else pen.typeset.number(_total(item), frame.like) * whole
    return pen.words(text, size, 700 if item.emphasis else 500)


def _put_sum(frame: Frame, item: Head, pen: Pen, size: int, last: Box) -> None:
    text, x = _sum(frame, item, pen, size), last.right + FLANK
    if item.extras:
        pen.value(item.extras[0], text, x, last.cy, at="middle")
    else:
        parts = Derived("sum", tuple(value.ref for value in item.values))
        pen.put(text, x, last.cy, at="middle", role="value", derived=parts)


def _flanks(frame: Frame, pen: Pen, rate: float, width: float) -> list[tuple[Flank, Flank]]:
    """For each bar, the figures too long for the segments at its two ends. They stand past those ends."""

    def slivers(values: Sequence[Value]) -> Flank:
        texts = ((v, pen.words(v.text, pen.smallest, 600)) for v in values if v.number is not None)
        run = list(takewhile(lambda pair: pair[1].w + 6 > (pair[0].number or 0) * rate, texts))
        short = len(run) <= 2 and len(run) < len(frame.series) - 1 + (len(run) == 1)
        return run if short and sum(text.w for _, text in run) < width * 0.09 else []

    return [
        (first := slivers(item.values), [each for each in slivers(item.values[::-1]) if each not in first])
        for item in frame.items
    ]


def _put_flanks(pen: Pen, flanks: tuple[Flank, Flank], boxes: Sequence[Box]) -> None:
    for way, flank, x in zip((-1, 1), flanks, (boxes[0].x, boxes[-1].right), strict=True):
        for value, text in flank[::-1]:  # in the order of their segments
            spot, ink = pen.spots[value.ref], pen.tint(pen.colors[value.ref])
            x += way * (text.w + FLANK)
            align: Align = "left" if way < 0 else "right"
            pen.value(value, text, x, spot.cy, align, "middle", color=ink, anchor=(spot.cx, spot.cy))


def _join(pen: Pen, stacks: Sequence[Sequence[Box]], colors: Sequence[str]) -> None:
    """Pale ribbons carry each part from one column to the next, across the gap that a few would leave."""
    for before, after in pairwise(stacks):
        for a, b, color in zip(before, after, colors, strict=True):
            corners = [(a.right, a.y), (b.x, b.y), (b.x, b.bottom), (a.right, a.bottom)]
            fill = mix(pen.on.ground, color, 0.22)
            pen.marks.insert(0, Poly(corners, True, fill=fill, stroke=pen.on.ground, stroke_width=1.5))


def _names_at_side(
    frame: Frame, box: Box, pen: Pen, colors: Sequence[str], tallest: float
) -> tuple[list[guides.End], float]:
    """Names to stand beside the last column, if it has every series, and the width that they take."""
    last = frame.items[-1].values
    if box.w < 600 or not all(value.number for value in last) or _total(frame.items[-1]) < tallest / 3:
        return [], 0
    with suppress(Unfit):
        slivers = [value if (value.number or 0) < tallest * 0.05 else None for value in last]
        if not any(slivers[:-1]):  # a figure beside the column would cross the names' leaders
            ends, width = guides.ends_of(pen, frame.series, colors, [None] * len(last), box)
            clear = pen.words(slivers[-1].text, pen.smallest, 500).w if slivers[-1] else 0
            if all(len(end.name.lines) <= 3 for end in ends):
                return ends, width + clear
    return [], 0


def _name_sides(
    frame: Frame, pen: Pen, names: Sequence[guides.End], last: Sequence[Box], room: Box, topped: bool
) -> None:
    beside = pen.spots[frame.items[-1].values[-1].ref].right + 4
    x = max(last[0].right, beside) - 10
    top = last[-1].y - 8 if topped else room.y
    tips = [(box.right - 8, box.cy) for box in last]
    names = [*names[:-1], names[-1]._replace(point=tips[-1])]
    tips[-1] = max(tips[-1][0], beside - 8), tips[-1][1]  # its leader starts past a sliver's figure
    guides.name_ends(pen, names, tips, Box(x, top, room.right - x, room.bottom - top))
    if topped:
        head = frame.extras[0]
        words = pen.words(head.text, names[0].name.size, 700, room.right - x - 26)
        pen.name(head, words, x + 26, top, at="bottom")


def _name_tops(
    frame: Frame, pen: Pen, colors: Sequence[str], first: Sequence[Box], room: Box, box: Box
) -> bool:
    """Each series' name over its part of the first bar. False if they have no room there."""
    if (
        room.x == box.x
        or frame.items[0].group
        or not all(part.w for part in first[1:-1])
        or 0 < first[-1].w < 1
    ):
        return False
    within = room.x - 70 * (not frame.extras and not frame.has_bare_labels), room.right
    names = tiers(pen, frame.series, [(part.x, part.right) for part in first], within)
    if not names or max(name.rise + name.text.h for name in names) > room.y - box.y - 2:
        return False
    for head, name, part, color in zip(frame.series, names, first, colors, strict=True):
        tip, y = (name.stem, part.y), room.y - 2 - name.rise
        pen.name(head, name.text, name.x, y, at="bottom", color=pen.tint(color), anchor=tip)
        if name.rise or part.w < name.text.w:
            pen.line([(name.stem, y), tip], pen.tint(color), 1)
    return True


def _plot(
    frame: Frame, box: Box, pen: Pen, lying: bool, domain: Ends, lane: float, dense: bool, margins: Ends
) -> tuple[bands.Bands, Scale]:
    if not lying:
        laid = bands.columns(frame, box._replace(x=box.x + 64 * dense, w=box.w - 64 * dense - lane / 2), pen)
        if dense:
            return laid, guides.value_axis(
                frame, laid.room._replace(x=box.x, w=box.w), pen, domain, frame.unit, frame.like
            )[0]
        scale = pen.scale(frame, "y", domain, (laid.room.bottom, laid.room.y + 10), frame.unit)
    else:
        above = box._replace(h=box.h - guides.AXIS_HEIGHT * dense - lane / 2)
        lanes = 1 if dense and frame.halved else 1.25 + lane / pen.smallest / 1.2
        laid = bands.rows(frame, above, pen, lanes, marks=0.58, ruled=False)
        scale = pen.scale(
            frame, "x", domain, (laid.room.x + margins[0], laid.room.right - margins[1]), frame.unit
        )
        if dense:
            ticks = [tick for tick in round_ticks(*domain, 7) if domain[0] <= tick <= domain[1]]
            figures = list(zip(ticks, pen.typeset.ticks(ticks, frame.like), strict=True))
            guides.bottom_axis(pen, scale, figures, laid.room.bottom, (box.x, box.right))
    pen.plots.append(Plot(scale, laid.room, frame.unit))
    return laid, scale


def _segment(pen: Pen, scale: Scale, value: Value, across: Ends, color: str, start: float, size: int) -> bool:
    """Whether its figure fitted inside it."""
    box = marks.bar(pen, scale, value, across, color, start, square=True)
    if start and value.number:
        pen.line([marks.point_at(scale, scale(start), end) for end in across], pen.on.ground, 1.5)
    for each in (size, (size + pen.smallest) // 2, pen.smallest) if size else ():
        text = pen.words(value.text, each, 700 if each >= 20 else 600)
        if text.w + 6 <= box.w and text.h * 0.85 <= box.h:
            ink = "#ffffff" if each >= 20 and contrast("#ffffff", color) > 3.2 else pen.ink_on(color)
            pen.value(value, text, box.cx, box.cy, "center", "middle", color=ink)
            return True
    return False


def _beside(
    pen: Pen, scale: Scale, figures: list[tuple[Value, Block, float, str]], edge: float, room: Box
) -> None:
    """Figures too long for their segments stand in a lane along the stack."""
    lying = scale.axis == "x"
    sizes = [text.w + 10 if lying else text.h for _, text, _, _ in figures]
    within = (room.x, room.right) if lying else (room.y, room.bottom)
    places = spread([middle for _, _, middle, _ in figures], sizes, *within)
    for (value, text, middle, color), place in zip(figures, places, strict=True):
        ink, tip = pen.tint(color), marks.point_at(scale, middle, edge)
        if lying or abs(place - middle) > 8:
            pen.line([tip, marks.point_at(scale, place, edge + LEADER)], ink)
        if lying:
            pen.value(value, text, place, edge + LEADER, "center", color=ink, anchor=tip)
        else:
            pen.value(value, text, edge + LEADER, place, "left", "middle", color=ink, anchor=tip)


def _suit_bars(frame: Frame, setting: Setting) -> Fit:
    if not is_stack_of_wholes(frame):
        return ON_REQUEST
    if frame.series_order == "none" and len(frame.series) > max(len(frame.items) + 2, 4):
        return Fit(28, "so many parts of so few wholes read better as rows than in a key")
    slivers = sum(high < frame.high / 9 for _, high in frame.extent) > 1
    if len(frame.series) > 4 and (slivers or any(len(value.text) > 12 for value in frame.items[0].values)):
        return Fit(43, "several of the parts would be too short for their figures")
    return Fit(72, "each row is a whole, made of the series")


def _suit_columns(frame: Frame, setting: Setting) -> Fit:
    if frame.order != "time" or len(frame.items) > 14 or not fits_under(frame, setting):
        return ON_REQUEST
    return Fit(80, "each date is a whole, made of the series") if is_stack_of_wholes(frame) else ON_REQUEST


def _suit_ratings(frame: Frame, setting: Setting) -> Fit:
    return Fit(60, "the two sides of a scale spread from its middle") if len(frame.items) > 2 else ON_REQUEST


def _two_sided(frame: Frame) -> bool:
    tones = [head.tone for head in frame.series if head.tone is not None]
    return (
        frame.series_order == "rating"
        and {-1, 1} <= set(tones)
        and tones in (sorted(tones), sorted(tones)[::-1])
    )


_STACK = (FEW, UNIT, NUMBERS, POSITIVE, POINTS, STACKABLE)
STACKED_BARS = Form(
    "stacked_bars",
    "stacked bars",
    _STACK,
    _suit_bars,
    partial(draw_stacks, lying=True),
    flows=True,
    sorts=True,
)
STACKED_COLUMNS = Form(
    "stacked_columns",
    "stacked columns",
    (*_STACK, SHORT, UNGROUPED),
    _suit_columns,
    partial(draw_stacks, lying=False),
)
RATING_BARS = Form(
    "rating_bars",
    "diverging rating bars",
    (Rule("series that form a two-sided rating scale", _two_sided), *_STACK),
    _suit_ratings,
    partial(draw_stacks, lying=True, diverging=True),
    flows=True,
)
