"""Lays categories out one to a row, with their labels, badges and text columns, and leaves room for marks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from showtable.tools.vector.frame import GRIDS, Frame, Head
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Font, Rect
from showtable.tools.vector.text.fitting import SMALLEST_TEXT, Block, TooShort, Unfit, block
from showtable.tools.vector.text.measure import min_width

GUTTER = 22
LONGEST_WORD = 190
"""A word wider than this is broken, rather than squeezing the marks."""


class Slot(NamedTuple):
    item: Head
    area: Box
    """Where the row's marks and values go."""
    ceiling: float
    """Where the headings above the rows end."""


@dataclass(frozen=True, slots=True)
class Needs:
    """What a form asks of each row."""

    width: float
    """The least width for marks. With none, text takes the whole row."""
    thinnest: float = 18
    thickest: float = 64
    gap: float = 0.42
    """Between rows, as a share of their thickness."""
    heading: Callable[[float], float] | None = None
    """The height of the form's own headings, given the marks' width."""
    may_split: bool = True
    ruled: bool = False
    headroom: float = 0
    """Part of the thickness that lies above the marks, so that labels centre on the rest."""


@dataclass(slots=True)
class _Fit:
    size: float
    stacked: bool
    """Labels stand above their marks, not beside them."""
    lead: float
    widths: list[float]
    marks_width: float
    texts: list[list[Block]]
    subheads: list[Block | None]
    headings: list[Block]
    heading: float

    def heights(self, thickness: float) -> list[float]:
        if self.stacked:
            return [max([row[0].h + 4 + thickness, *(text.h for text in row[1:])]) for row in self.texts]
        return [max(thickness, *(text.h for text in row)) for row in self.texts]

    def pitches(self, thickness: float, gap: float) -> list[float]:
        above = (0 if subhead is None else subhead.h + 18 for subhead in self.subheads)
        return [height + extra + gap for height, extra in zip(self.heights(thickness), above, strict=True)]


def lay_rows(frame: Frame, box: Box, pen: Pen, needs: Needs, colors: Sequence[str] = ()) -> list[Slot]:
    """Draw everything in the rows but their marks, in the largest type that fits."""
    shortfall = None
    for lanes, size, stacked, last in _attempts(frame, box, pen, needs):
        least = max(needs.thinnest * (size / SMALLEST_TEXT) ** 0.7, size * (0.8 if stacked else 1.2))
        if not last and len(frame.items) / lanes * (least + size * (1.8 if stacked else 0.2)) > box.h:
            continue  # no need to measure the text
        width = (box.w - 56 * (lanes - 1)) / lanes
        if (fit := _measure(frame, width, pen, needs, size, stacked)) is None:
            continue
        over = _height(fit, needs, least, lanes) - box.h
        if over <= 0.01:
            return _draw(frame, box, pen, needs, colors, fit, least, lanes)
        shortfall = over if shortfall is None else min(shortfall, over)
    raise Unfit if shortfall is None else TooShort(shortfall)


def _attempts(frame: Frame, box: Box, pen: Pen, needs: Needs) -> Iterator[tuple[int, int, bool, bool]]:
    longest = max(frame.items, key=lambda item: len(item.text)).text
    may_stack = needs.width > 0 and needs.heading is None
    may_split = needs.may_split and len(frame.items) >= 10 and box.w >= 1000 and not frame.items[0].group
    for size in (28, 25, 22, 20, 18, SMALLEST_TEXT):
        if size > 10 + box.w / 45 and size > 18:
            continue
        last = size == SMALLEST_TEXT
        if may_stack and (
            block(longest, pen.font(600), size).w > 0.32 * box.w or len(frame.items) * 200 < box.h
        ):
            yield 1, size, True, last
        yield 1, size, False, last
        if may_split and size <= 20:
            yield 2, size, False, last


def _measure(frame: Frame, width: float, pen: Pen, needs: Needs, size: float, stacked: bool) -> _Fit | None:
    items, small = frame.items, max(SMALLEST_TEXT, size - 3)
    lead = _rank_width(frame, pen, size) + (size * 2 + 14 if any(item.icon for item in items) else 0)
    label_font, font, heading_font = pen.font(600), pen.font(500), pen.font(700)
    columns = [(label_font, size, [item.text for item in items])]
    columns += [(font, small, [item.extras[i].text for item in items]) for i in range(len(frame.extras))]
    natural = [max(block(text, face, points).w for text in texts) + 1 for face, points, texts in columns]
    room = width - lead - GUTTER * (len(columns) - (stacked or not needs.width))
    for i, head in enumerate(_headed(frame)):
        if head is None:
            continue
        heading = block(head.text, heading_font, SMALLEST_TEXT).w + 1
        natural[i] = max(natural[i], min(heading, 130), min_width(head.text, heading_font, SMALLEST_TEXT) + 1)
    if stacked:
        natural[0] = 0
    budget = (
        min(room - needs.width, room * min(0.4 + 0.14 * len(frame.extras), 0.66)) if needs.width else room
    )
    widths = natural
    if sum(natural) > budget:
        least = [min(most, _widest_word(*column)) for most, column in zip(natural, columns, strict=True)]
        if sum(least) > room - needs.width:
            return None
        widths = _share(natural, least, max(budget, sum(least)))
    elif not needs.width:
        widths = [each + (room - sum(natural)) / len(natural) for each in natural]
    marks_width = room - sum(widths)
    if stacked:
        widths[0] = marks_width
    texts = [
        [
            block(cells[row], face, points, most)
            for (face, points, cells), most in zip(columns, widths, strict=True)
        ]
        for row in range(len(items))
    ]
    starts = (i == 0 or item.group != items[i - 1].group for i, item in enumerate(items))
    subheads = [
        block(item.group, heading_font, small, width) if start and item.group else None
        for item, start in zip(items, starts, strict=True)
    ]
    headings = [
        block(
            head.text if head else "",
            heading_font,
            SMALLEST_TEXT,
            most + (lead if head is frame.label else 0),
        )
        for head, most in zip(_headed(frame), widths, strict=True)
    ]
    heading = max([needs.heading(marks_width) if needs.heading else 0, *(text.h for text in headings)])
    return _Fit(size, stacked, lead, widths, marks_width, texts, subheads, headings, heading and heading + 12)


def _headed(frame: Frame) -> list[Head | None]:
    """The header over each column of text. Only a grid shows the one over its labels."""
    return [frame.label if frame.form in GRIDS else None, *frame.extras]


def _rank_width(frame: Frame, pen: Pen, size: float) -> float:
    return max((block(i.rank.text, pen.font(700), size).w + 16 for i in frame.items if i.rank), default=0)


def _widest_word(font: Font, size: float, texts: list[str]) -> float:
    widest = max(min_width(text, font, size) for text in texts) + 1
    prose = max(map(len, texts)) ** 0.5 * size  # a long cell needs a measure of several words
    return min(max(widest, prose, 90), max(LONGEST_WORD, prose))


def _share(natural: list[float], least: list[float], budget: float) -> list[float]:
    """Widths between `least` and `natural` that fill the budget. Narrow columns are satisfied first."""
    widths, spare = list(least), budget - sum(least)
    order = sorted(range(len(widths)), key=lambda i: natural[i] - least[i])
    for served, i in enumerate(order):
        more = min(natural[i] - least[i], spare / (len(order) - served))
        widths[i] += more
        spare -= more
    return widths


def _gap(fit: _Fit, needs: Needs, thickness: float) -> float:
    if needs.ruled:
        return fit.size * 0.8
    return max(thickness * needs.gap, fit.size * 0.6 if fit.stacked else 3)


def _per_lane(count: int, lanes: int) -> int:
    return -(-count // lanes)


def _height(fit: _Fit, needs: Needs, thickness: float, lanes: int) -> float:
    gap = _gap(fit, needs, thickness)
    pitches, step = fit.pitches(thickness, gap), _per_lane(len(fit.texts), lanes)
    return (
        fit.heading
        + max(sum(pitches[i : i + step]) for i in range(0, len(pitches), step))
        - gap * (not needs.ruled)
    )


def _draw(
    frame: Frame,
    box: Box,
    pen: Pen,
    needs: Needs,
    colors: Sequence[str],
    fit: _Fit,
    thickness: float,
    lanes: int,
) -> list[Slot]:
    step = _per_lane(len(frame.items), lanes)
    few = 2 if step <= 2 else 1.6 if step <= 3 else 1.2 if step <= 5 else 1
    most = min(needs.thickest * few * (0.75 if fit.stacked else 1), box.h / step)
    for more in (64, 32, 16, 8, 4, 2, 1):
        if thickness + more <= most and _height(fit, needs, thickness + more, lanes) <= box.h:
            thickness += more
    spare = box.h - _height(fit, needs, thickness, lanes)
    air = min(spare / step, thickness * 0.7 + 16)
    gap = _gap(fit, needs, thickness) + air
    top = box.y + (spare - air * (step - (not needs.ruled))) / 2 + fit.heading
    width, size = (box.w - 56 * (lanes - 1)) / lanes, fit.size
    beside = 0 if fit.stacked else fit.widths[0] + GUTTER
    first_extra = fit.lead + beside + (fit.marks_width + GUTTER if needs.width else 0)
    offsets = list(accumulate((w + GUTTER for w in fit.widths[1:]), initial=first_extra))
    rank_width, slots, x, y = _rank_width(frame, pen, size), [], box.x, top
    for row, (item, texts, height) in enumerate(
        zip(frame.items, fit.texts, fit.heights(thickness), strict=True)
    ):
        if row % step == 0:
            x, y = box.x + row // step * (width + 56), top + gap / 2 * needs.ruled
            for head, text, offset in zip(_headed(frame), fit.headings, [0, *offsets], strict=False):
                pen.put(text, x + offset, top - 12 - text.h, pen.on.muted, cells=head.cells if head else ())
        if subhead := fit.subheads[row]:
            color = pen.tint(colors[row] if colors else pen.theme.palette[0])
            y = pen.put(subhead, x, y + 8, color, role="title").bottom + 10 + gap / 2 * needs.ruled
        if needs.ruled and row % 2 == 0:
            pad, r = min(gap / 2, 26), min(pen.theme.radius, 10)
            pen.marks.append(
                Rect(x - 12, y - pad, width + 24, height + 2 * pad, (r,) * 4, fill=pen.on.ink + "0d")
            )
        marks_top = y + texts[0].h + 4 if fit.stacked else y + (height - thickness) / 2
        middle = y + (height + min(needs.headroom, height - max(text.h for text in texts))) / 2
        if item.rank:
            rank = block(item.rank.text, pen.font(700), size)
            pen.put(rank, x, middle - rank.h / 2, pen.tint(pen.theme.palette[0]), cells=(item.rank.ref,))
        if fit.lead > rank_width:
            side = min(size * 2, height + gap - 4, thickness + gap - 4 + 40 * fit.stacked)
            pen.badge(
                item.icon, x + rank_width + size, middle, side, colors[row] if colors else pen.theme.ramp[0]
            )
        label_top = y if fit.stacked else middle - texts[0].h / 2
        pen.put(texts[0], x + fit.lead, label_top, cells=item.cells)
        for value, text, offset in zip(item.extras, texts[1:], offsets, strict=False):
            pen.put(text, x + offset, middle - text.h / 2, role="value", cells=(value.ref,))
        slots.append(Slot(item, Box(x + fit.lead + beside, marks_top, fit.marks_width, thickness), top - 12))
        y += height + gap
    return slots
