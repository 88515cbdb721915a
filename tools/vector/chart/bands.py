"""A band for each category, down the page or across it, with its label and the cells printed beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from showtable.tools.vector.chart.band_labels import (
    SUMMARIES,
    corner_header,
    label_ink,
    label_weight,
    put_prefix,
)
from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.chart.scales import Ends
from showtable.tools.vector.scene import Align, Box, Icon, Rect
from showtable.tools.vector.text.fitting import Block, TooShort, Unfit, need
from showtable.tools.vector.text.measure import min_width

GUTTER = 28
TALLEST_ROW = 300
_SLANT = 0.71
BANDED_FROM = 7
"""With so many rows, the eye needs a tinted band to follow the subject's across the page."""


class Bands(NamedTuple):
    lying: bool
    slots: list[Ends]
    """What each category's marks may take, across the direction of their values."""
    room: Box
    """For the marks and their figures."""
    size: int
    """Of the labels."""
    runs: Sequence[Ends] = ()
    """The stretches that a baseline may take, between headings."""


class _Column(NamedTuple):
    head: Block
    cells: list[Block]
    w: float
    align: Align


class _Plan(NamedTuple):
    size: int
    above: bool
    indent: float
    labels: list[Block]
    label_w: float
    columns: list[_Column]
    heads: list[Block]
    room_w: float
    top: float
    heights: list[float]
    headings: dict[int, Block]
    slanted: bool
    """The headers over the marks are too long to lie flat."""

    @property
    def height(self) -> float:
        return self.top + sum(self.heights) + sum(text.h + 18 for text in self.headings.values())


def rows(
    frame: Frame,
    box: Box,
    pen: Pen,
    lanes: float = 1,
    heads: Sequence[Head] = (),
    marks: float = 0.42,
    align: Align = "center",
    ruled: bool = True,
) -> Bands:
    """Each row is at least `lanes` lines of text tall. `marks` is the least share of the width left for
    marks, which `heads` divide into equal columns."""
    marks = min(marks, 0.22) if frame.halved and len(frame.series) == 1 and not frame.extras else marks
    # Over a gap where its first mark should be, a label would seem to belong to the row before.
    gaps = len(frame.series) > 1 and any(item.values[0].number is None for item in frame.items if item.values)
    may_stack, pitch = not heads and marks and not gaps, box.h / max(len(frame.items), 1)
    largest = min(pen.largest, 28 if len(frame.extras) < 3 else 22 if marks else 24)
    largest += 6 * (
        frame.form == "table" and len(frame.items) < 9 > 2 * len(frame.extras) and not frame.pitch
    )
    least = min(pitch, frame.pitch or pitch)
    size = int(min(largest, max(least * 0.43, min(least * 0.56, 22), pen.smallest)))
    # Type gives up a little size if every label then keeps to one line, beside the marks or over them.
    widest = max((pen.words(item.text, size, label_weight(item)).w for item in frame.items), default=0) + 4
    for line in (
        (box.w * _label_share(frame, heads, marks), box.w * 0.94) if marks and not frame.pitch else ()
    ):
        if line < widest <= line * size / max(size - 4, pen.smallest):
            size = int(size * line / widest)
    size = int(frame.level[2]) if frame.level else size
    # In a narrow panel with height to spare, labels over the bars leave them the whole width.
    roomy = frame.pitch and box.w < 1000 and least > size * (2.6 + lanes) and not frame.extras
    while True:
        plan = _plan(frame, box, pen, size, lanes, heads, marks, above=False)
        most = 1 if box.w < 1000 or len(frame.items) <= 4 else 2
        wordy = not plan or any(len(label.lines) > most for label in plan.labels)
        if may_stack and (wordy or (roomy and frame.low >= 0)):
            stacked = _plan(frame, box, pen, size, lanes, heads, marks, above=True)
            plan = stacked if stacked and (not plan or stacked.height <= max(box.h, plan.height)) else plan
        crowded = plan and size > 24 and any(label.lines[2:] for label in plan.labels)
        if plan and plan.height <= box.h + 0.01 and not crowded:
            return _draw_rows(frame, box, pen, plan, heads, bool(marks), align, ruled and frame.ruled)
        if size <= pen.smallest:
            raise TooShort(plan.height - box.h) if plan else Unfit
        size = max(size - 2, pen.smallest)


def _plan(
    frame: Frame,
    box: Box,
    pen: Pen,
    size: int,
    lanes: float,
    heads: Sequence[Head],
    marks: float,
    above: bool,
) -> _Plan | None:
    items, small = frame.items, max(min(size - 2, 22 if marks else 26), pen.smallest)
    ranks = [pen.words(item.rank.text, size).w + 16 for item in items if item.rank]
    indent = max(ranks, default=0) + (size * 1.75 if items and items[0].icon else 0)
    names = [
        [item.text for item in items],
        *([item.extras[c].text for item in items] for c in range(len(frame.extras))),
    ]
    # Prose beside marks is commentary: it is set smaller, and has no header that says only that.
    prose = [bool(marks) and any(len(text) > 30 for text in texts) for texts in names[1:]]
    titles = [corner_header(frame, pen, len(frame.extras) > 1 and not above)] + [
        head.text * bool(not wordy or not head.ref or pen.typeset.measure(head.ref.table, head.ref.column))
        for head, wordy in zip(frame.extras, prose, strict=True)
    ]
    wanted: list[float] = []
    for texts, title in zip(names, titles, strict=True):
        whole = max((pen.words(text, size, 700 if len(texts) < 30 else 600).w for text in texts), default=0)
        whole = min(whole, box.w * 0.3) if wanted and prose[len(wanted) - 1] else whole
        header = pen.words(title, small, 500)
        wanted.append(
            max(
                whole,
                min(header.w, max(header.w * 0.6, 170 if marks or len(names) > 4 else 280)),
                min_width(title, header.font, small),
            )
            + 1
        )
    free = box.w * (1 - marks) - indent - GUTTER * (len(names) - (not marks))
    if marks:
        wanted[0] = 0 if above else min(wanted[0], box.w * _label_share(frame, heads, marks))
    if sum(wanted) > free:
        font = pen.words("", size, 700).font
        least = [
            min(
                width,
                max(box.w / 5, 150 * bool(marks)),
                max(min_width(text, font, size) for text in (*texts, title)) + 1,
            )
            for texts, title, width in zip(names, titles, wanted, strict=True)
        ]
        if sum(least) > free:
            return None
        give = [(width - floor) ** 0.7 for width, floor in zip(wanted, least, strict=True)]
        wanted = [
            min(width, floor + (free - sum(least)) * share / sum(give))
            for width, floor, share in zip(wanted, least, give, strict=True)
        ]
    taken = indent * (not above) + sum(width + GUTTER for width in wanted if width)
    room_w = box.w - taken if marks else 0
    label_w = room_w * 0.94 - indent if above else wanted[0]
    labels = [
        pen.words(item.text, size, max(label_weight(item), 0 if marks else 600), label_w) for item in items
    ]
    if marks and not above:  # wrapped labels seldom fill their width
        narrowest = max([*(label.w for label in labels), pen.words(titles[0], small, 500, label_w).w])
        label_w, room_w = narrowest, room_w + label_w - narrowest
    columns = []
    for c, (title, width) in enumerate(zip(titles[1:], wanted[1:], strict=True)):
        styles = ((small, 400) if prose[c] else (size, label_weight(i, i.extras[c])) for i in items)
        cells = [pen.words(text, *style, width) for text, style in zip(names[c + 1], styles, strict=True)]
        numbers = sum(item.extras[c].number is not None for item in items)
        figures = (
            2 * numbers >= len(items) and width < size * 10 and max(map(len, names[c + 1]), default=0) < 30
        )
        align: Align = "right" if figures or frame.extras[c].kind == "base" else "left"
        columns.append(_Column(pen.words(title, small, 500, width), cells, width, align))
    head_w = room_w / max(len(heads), 1) - (12 if size > pen.smallest or len(heads) < 6 else 4)
    slanted = any(min_width(head.text, pen.words("", small, 700).font, small) > head_w for head in heads)
    if slanted and (size > pen.smallest or len(heads) < 6 or head_w < small * 1.4):
        return None
    if slanted:
        head_w = 1e9
        room_w -= max(pen.words(heads[-1].text, small, 600).w * _SLANT - 70, 0) * (not columns)
    headers = [
        pen.words(titles[0], small, 500, label_w),
        *(pen.words(h.text, small, 700, head_w) for h in heads),
    ]
    top = max(text.h for text in (*headers, *(column.head for column in columns)))
    top = max(
        top, small * 1.3 * bool(frame.references), *(text.w * _SLANT + 12 for text in headers[1:] if slanted)
    )
    lane = lanes * (size if lanes < 2 else min(size, 20)) * 1.2
    heights = [
        max(label.h + lane + size * 0.6 if above else max(label.h, lane), *(c.cells[n].h for c in columns), 0)
        + size * (0.24 if size <= pen.smallest else 0.9 if size > 22 and label.lines[1:] else 0.36)
        for n, label in enumerate(labels)
    ]
    headings = {
        n: pen.words(pen.typeset.name(item.group), size, 700, box.w)
        for n, item in enumerate(items)
        if item.group and not frame.groups_by_color and (n == 0 or item.group != items[n - 1].group)
    }
    return _Plan(
        size,
        above,
        indent,
        labels,
        label_w,
        columns,
        headers,
        room_w,
        top + 10 * bool(top),
        heights,
        headings,
        slanted,
    )


def _label_share(frame: Frame, heads: Sequence[Head], marks: float) -> float:
    """Of the width. Among many rows it is more, as wrapped labels would space the marks unevenly."""
    if frame.halved:
        return 0.75 if marks < 0.3 else 0.44
    return 0.3 if heads and marks >= 0.6 else 0.44 if len(frame.items) > 7 and not heads else 0.36


def _draw_rows(
    frame: Frame,
    box: Box,
    pen: Pen,
    plan: _Plan,
    heads: Sequence[Head],
    marks: bool,
    align: Align,
    ruled: bool,
) -> Bands:
    size, items, count = plan.size, frame.items, max(len(frame.items), 1)
    spare, tallest = box.h - plan.height, max(plan.heights, default=0)
    heights = plan.heights
    if tallest * count - sum(heights) <= spare:
        spare, heights = spare - (tallest * count - sum(heights)), [tallest] * len(items)
    extra = min(
        spare / count,
        max((TALLEST_ROW if marks and not frame.pitch else max(frame.pitch or 0, 180)) - tallest, 24),
    )
    if frame.level and not plan.headings:
        start, each, _ = frame.level
        if tallest <= each + 0.01 and start + each * count <= box.bottom + 0.01:
            box, heights, extra = box._replace(y=start - plan.top), [each] * count, 0
    ruled, subjects = ruled and not plan.above, sum(item.emphasis == "subject" for item in items)
    left = box.x if plan.above else box.x + plan.indent + plan.label_w + GUTTER * 0.7 * bool(plan.label_w)
    used = plan.indent + plan.label_w + sum(column.w for column in plan.columns)
    gutter = GUTTER if marks else min((box.w - used) / max(len(plan.columns), 1), 640)
    x, edges = (
        (
            left + plan.room_w + GUTTER * 0.3 * (not plan.above)
            if marks
            else box.x + plan.indent + plan.label_w
        ),
        [],
    )
    y = top = box.y + plan.top
    for head, column in zip(frame.extras, plan.columns, strict=True):
        edges.append(x + gutter + column.w * (column.align == "right"))
        pen.name(head, column.head, edges[-1], top - 8, column.align, "bottom", color=pen.on.muted)
        x += gutter + column.w
    if frame.label:
        pen.name(frame.label, plan.heads[0], box.x + plan.indent, top - 8, at="bottom", color=pen.on.muted)
    named = sum(head.emphasis == "subject" for head in heads)
    for n, (head, text) in enumerate(zip(heads, plan.heads[1:], strict=True)):
        edge, step = left + plan.room_w * n / len(heads), plan.room_w / len(heads)
        if plan.slanted:
            pen.name(head, text, edge + step / 2, top - 4, at="bottom", angle=-45)
        else:
            ink = (
                pen.tint(pen.theme.accent) if head.emphasis == "subject" and named == 1 < len(heads) else None
            )
            pen.name(head, text, edge + step / 2 * (align == "center"), top - 8, align, "bottom", color=ink)
    # Lanes under labels are all alike, so that each label is nearest to its own marks.
    spare_line = min((h - label.h for h, label in zip(heights, plan.labels, strict=True)), default=0)
    slots, runs = [], list[Ends]()
    for n, item in enumerate(items):
        if heading := plan.headings.get(n):
            pen.put(heading, box.x, y + 14, role="title")
            y += heading.h + 18
        row, label = Box(box.x, y, box.w, heights[n] + extra), plan.labels[n]
        color = label_ink(frame, item, pen, size)
        followed = (
            count >= BANDED_FROM and (len(frame.series) == 1 or subjects == 1)
            if color
            else len(frame.series) > 1 and subjects == 1 < count - 1
        )
        if item.emphasis == "subject" and (followed or frame.chosen_emphasis):
            pen.marks.append(
                Rect(*row.inset(-14, 0), fill=pen.wash(item.color if color else pen.theme.slate))
            )
        apart = n > 0 and (item.kind in SUMMARIES) != (items[n - 1].kind in SUMMARIES)
        if apart and not heading and frame.ruled:
            pen.line([(box.x, round(y) + 0.5), (box.right, round(y) + 0.5)], pen.on.muted)
        elif ruled:
            pen.rule(box.x, box.right, y, strong=n == 0 and not marks)
        lane = (
            min(spare_line + extra - size * 0.55, spare_line * (1.5 if (frame.pitch or 1e9) < 150 else 2.6))
            if plan.above
            else row.h
        )
        start = y + (row.h - lane - label.h) / 2 + label.h if plan.above else y
        middle = start - label.h / 2 if plan.above else row.cy
        put_prefix(item, box.x, plan.indent, middle, size, color, pen)
        pen.name(item, label, box.x + plan.indent, middle, at="middle", color=color)
        for edge, column, cell in zip(edges, plan.columns, item.extras, strict=True):
            ink = color or (pen.on.muted if marks else None)
            pen.value(cell, column.cells[n], edge, start + lane / 2, column.align, "middle", color=ink)
        hug = lane * 0.04 * (plan.above and len(frame.series) == 1)  # a bar belongs to the label over it
        slots.append((start - hug, start + lane - hug))
        if n in plan.headings or not runs:
            runs.append((y, y))
        runs[-1] = runs[-1][0], row.bottom
        if item.ref:
            pen.places[item.ref] = row
        y = row.bottom
    if ruled:
        pen.rule(box.x, box.right, y)
    return Bands(True, slots, Box(left, top, plan.room_w, y - top), size, runs)


def columns(frame: Frame, box: Box, pen: Pen, least: float = 220) -> Bands:
    """Labels stand under the marks, and under them any cells that no mark encodes."""
    items = frame.items
    small = max(pen.smallest, min(pen.largest - 4, 22 if len(items) < 9 else 20))
    font = pen.words("", small, 500).font
    widest = max((min_width(head.text, font, small) + 1 for head in frame.extras), default=0)
    heads = [
        pen.words(head.text, small, 500, max(box.w * 0.14, min(widest, box.w / 4))) for head in frame.extras
    ]
    inset = max((head.w + 16 for head in heads), default=0)
    pitch = (box.w - inset) / len(items)
    for size in range(pen.largest, pen.smallest - 1, -2):
        width = min(pitch * 0.9, pitch - size * (size > 20))  # or neighbours would read as one line
        labels = [pen.words(item.text, size, label_weight(item), width) for item in items]
        unbroken = all(
            min_width(item.text, text.font, size) <= width for item, text in zip(items, labels, strict=True)
        )
        if unbroken and max(len(label.lines) for label in labels) <= (2 if size > 20 else 4):
            break
    else:
        raise Unfit
    cells = [[pen.words(cell.text, small, 400, pitch - 10) for cell in item.extras] for item in items]
    if any(len(text.lines) > 1 for texts in cells for text in texts):
        raise Unfit
    strips = [max(head.h, small * 1.25) + 14 for head in heads]
    icons = size * 1.9 * bool(items[0].icon)
    title = pen.words(corner_header(frame, pen, False), small, 500, box.w)
    if frame.label and title.lines:
        box = box._replace(
            h=pen.name(frame.label, title, box.cx, box.bottom, "center", "bottom").y - box.y - 6
        )
    floor = box.bottom - sum(strips) - max(label.h for label in labels) - icons - 12 - 8 * bool(strips)
    need(box, box.bottom - floor + least)
    slots = [(box.x + inset + pitch * n, box.x + inset + pitch * (n + 1)) for n in range(len(items))]
    for item, label, (start, end) in zip(items, labels, slots, strict=True):
        color = label_ink(frame, item, pen, size)
        if item.emphasis == "subject" and frame.chosen_emphasis and len(frame.series) > 1:
            pen.marks.append(Rect(start, box.y, pitch, floor - box.y, fill=pen.wash(item.color)))
        if item.icon:
            x = (start + end) / 2 - size * 0.75
            pen.marks.append(Icon(item.icon, x, floor + 12, size * 1.5, color or pen.on.muted))
        pen.name(item, label, (start + end) / 2, floor + 12 + icons, "center", color=color)
        if item.ref:
            pen.places[item.ref] = Box(start, box.y, pitch, floor - box.y)
    y = box.bottom - sum(strips)
    for c, (head, text, height) in enumerate(zip(frame.extras, heads, strips, strict=True)):
        pen.rule(box.x, box.right, y)
        pen.name(head, text, box.x, y + height / 2, at="middle", color=pen.on.muted)
        for item, texts, slot in zip(items, cells, slots, strict=True):
            middle = sum(slot) / 2, y + height / 2
            pen.value(item.extras[c], texts[c], *middle, "center", "middle", color=pen.on.muted)
        y += height
    return Bands(
        False, slots, Box(box.x + inset, box.y, box.w - inset, floor - box.y), size, [(box.x, box.right)]
    )
