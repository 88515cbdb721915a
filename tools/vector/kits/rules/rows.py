"""Rows of marks that run to the right: where the labels go, and how thick and long the marks are."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from showtable.tools.vector.chart.frame import Head
from showtable.tools.vector.chart.guides import key
from showtable.tools.vector.chart.pen import Plot
from showtable.tools.vector.chart.sums import BESIDE
from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.sheet import SMALLEST_LABEL, Sheet, shortfall
from showtable.tools.vector.scene import Align, Box, Scale
from showtable.tools.vector.text.fitting import Block

_GAP, _THINNEST, _PAIR_GAP, _FULLEST_PAIR = 14, 20, 4, 0.82
_LONGEST_NAME, _NAME_SIZE, _RANK_SIZE = 330, 26, 22
_SIZES = (34, 30, 26, 24, 22, 20, SMALLEST_LABEL)


class Rows(NamedTuple):
    box: Box
    """Its left edge is zero."""
    thickness: float
    tops: list[float]
    """Of each row's first mark."""
    labels: list[Block]
    above: bool
    figure_size: float
    figures_left: bool
    """The values stand in the labels box, which labels over the marks have left empty."""
    rooms: list[tuple[float, float]]
    """Each value, and the longest mark that keeps its figure off the scenery."""

    @property
    def rate(self) -> float:
        """The most pixels to a unit of value."""
        return min(room / number for number, room in self.rooms)

    def top(self, row: int, series: int) -> float:
        return self.tops[row] + series * (self.thickness + _PAIR_GAP)


def _names(sheet: Sheet) -> list[Block]:
    """The series' names, if they are short enough to follow the first row's values in place of a key."""
    if sheet.kit.upward or sheet.kind == "stacks" or len(sheet.frame.series) == 1:
        return []
    names = [sheet.words(head.text, _NAME_SIZE, 600) for head in sheet.frame.series]
    whole = all(value.number is not None for value in sheet.frame.items[0].values)
    plain = not any("%" in head.text for head in sheet.frame.series)  # the value before it has the sign
    return names if whole and plain and max(name.w for name in names) <= _LONGEST_NAME else []


def room_for_marks(sheet: Sheet) -> Box:
    """The marks box, less a key to the series and headroom for a reference line's words."""
    box, frame = sheet.layout.marks.box, sheet.frame
    if len(frame.series) > 1 and not _names(sheet):
        left = box.x + _GAP * (not sheet.kit.upward)  # clear of the edge that rows start from
        room = box._replace(x=left, w=right_edge(sheet, box, box.y, box.y + 40) - left)
        box = box.below(key(sheet, frame.series, sheet.coloring.series(), room).y - box.y - 8)
    return box.below(34) if frame.references and not sheet.kit.upward else box


def arrange(sheet: Sheet, box: Box, thickest: float) -> Rows:
    """The best of labels beside and over the marks, with the rows centred or at the top."""
    modes = {"auto": (False, True), "above": (True,), "beside": (False,)}[sheet.kit.labels]
    if _rank_room(sheet):
        modes = (False,) * bool(sheet.layout.labels)
    high = sheet.frame.reach(sheet.frame.unit)[1]

    def merit(rows: Rows) -> float:
        size, lines = rows.labels[0].size, max(len(label.lines) for label in rows.labels)
        length = rows.rate * high / box.w
        bulk = min(rows.thickness / min(thickest, 64), 1)
        return (
            min(size, 25) / 10
            + bulk
            + 1.6 * length
            - 0.15 * max(lines - 2 + rows.above, 0)
            - 0.5 * rows.above
        )

    found = [rows for above in modes for rows in _arranged(sheet, box, thickest, above)]
    if not found:
        raise Misfit("its labels are too long for so many rows")
    best = max(found, key=merit)
    if best.rate * high < box.w * 0.42:
        raise Misfit("its lower rows would run into the scenery")
    sheet.cramped = (
        shortfall(best.rate * high, max(box.w * 0.6, sheet.layout.size[0] * 0.34)) * 2
        + shortfall(best.thickness, min(thickest, 64 if sheet.kit.rule == "repeat" else 40))
        + shortfall(best.labels[0].size, 22) * 2
    )
    if best.thickness < _THINNEST + 8 * min(len(sheet.frame.series) - 1, 2):
        sheet.blemish = "its marks would be too thin to make out"
    if 4 * len(sheet.frame.numbers) <= 3 * len(sheet.frame.values):
        sheet.blemish = "too many of its values have no mark"
    return best


def _rank_room(sheet: Sheet) -> float:
    return max(
        (sheet.words(item.rank.text, _RANK_SIZE, 500).w + 16 for item in sheet.frame.items if item.rank),
        default=0,
    )


def _arranged(sheet: Sheet, box: Box, thickest: float, above: bool) -> Iterator[Rows]:
    layout, count, series = sheet.layout, len(sheet.frame.items), len(sheet.frame.series)
    between = _PAIR_GAP * (series - 1)
    for size in _SIZES[count * series > 4 :]:
        area = box
        if above:
            pitch = box.h / count
            edges = (right_edge(sheet, box, box.y + n * pitch, box.y + (n + 1) * pitch) for n in range(count))
            pairs = zip(sheet.frame.items, edges, strict=True)
            labels = [
                label
                for item, edge in pairs
                if (label := sheet.label(item, size, max(edge - box.x - 10, 1), 2))
            ]
            free = (box.h - sum(label.h + 3 for label in labels)) / count
            thickness = min((free - max(10, free * 0.17) - between) / series, thickest)
            if len(labels) < count or (thickness < min(size * 1.7 / series, thickest) and size > _SIZES[-1]):
                continue
            heights = [label.h + 3 + thickness * series + between for label in labels]
        else:
            width = layout.labels[0].box.w - _rank_room(sheet) if layout.labels else box.w * 0.3
            labels = sheet.labels(size, width, 4 if size < 22 else 3 if size < 24 or count < 6 else 2) or []
            apart = 8 if size <= 20 else size * 0.6  # or labels of several lines run together
            # A long label may borrow room from short neighbours.
            tallest = max(
                ((a.h + b.h) / 2 for a, b in pairwise([*labels[:1], *labels, *labels[-1:]])), default=0
            )
            if not labels or tallest > box.h / count - apart:
                continue
            if not layout.labels:
                taken = max(label.w for label in labels) + 20
                area = Box(box.x + taken, box.y, box.w - taken, box.h)
            fill = sheet.kit.fill if series == 1 else min(sheet.kit.fill + 0.08, _FULLEST_PAIR)
            thickness = min((box.h / count * fill - between) / series, thickest)
            heights = [max(thickness * series + between, tallest)] * count
        if thickness < _THINNEST:
            continue
        gap = min((box.h - sum(heights)) / count, max(thickness * 0.7, 40))
        spare = box.h - sum(heights) - gap * (count - 1)
        band = thickness * series + between
        for y in dict.fromkeys((box.y + spare / 2, box.y + min(gap, spare) / 2)):
            tops = []
            for height in heights:
                tops.append(y + (height - band) / (1 if above else 2))
                y += height + gap
            yield _measured(sheet, Rows(area, thickness, tops, labels, above, 0, False, []))
        return


def _measured(sheet: Sheet, rows: Rows) -> Rows:
    frame, box, single = sheet.frame, rows.box, len(sheet.frame.series) == 1
    size = max(rows.thickness * 0.7, 28) if single else max(rows.thickness * 0.8, SMALLEST_LABEL)
    size = round(min(size, max(rows.thickness * 0.48, 54 if single else 36)))
    left, names = False, _names(sheet)
    if rows.above and sheet.layout.labels and not names:
        widest = max(sheet.figure(value, size).w for value in frame.values)
        left = widest <= sheet.layout.labels[0].box.w
    rooms, added = [(frame.reach(frame.unit)[1], box.w - 4)], [i.name for run in frame.sums for i in run]
    for row, item in enumerate(frame.items):
        for series, value in enumerate(item.values):
            top = rows.top(row, series)
            room = right_edge(sheet, box, top, top + rows.thickness) - box.x
            room -= names[series].w + _GAP if names and not row else 0
            room -= BESIDE * (item.name in added)
            if value.number:
                rooms.append((value.number, room - (0 if left else sheet.figure(value, size).w + _GAP)))
    return rows._replace(figure_size=size, figures_left=left, rooms=rooms)


def right_edge(sheet: Sheet, box: Box, top: float, bottom: float) -> float:
    strip = Box(box.x, top, box.w, bottom - top)
    return min([box.right, *(kept.x - 12 for kept in sheet.layout.keep_out if kept.overlaps(strip))])


def row_scale(sheet: Sheet, rows: Rows, rate: float) -> Scale:
    frame, box = sheet.frame, rows.box
    high = frame.reach(frame.unit)[1]
    scale = sheet.keep(Scale("", "x", (0, high), (box.x, box.x + high * rate)))
    top = rows.tops[0] - (rows.labels[0].h if rows.above else 0)
    bottom = rows.top(-1, len(frame.series) - 1) + rows.thickness + 8
    lines = (Box(scale(line.value), top, 1, bottom - top) for line in frame.references)
    if any(line.overlaps(kept) for line in lines for kept in sheet.layout.keep_out):
        sheet.blemish = "its reference line would cross the scenery"
    sheet.plots.append(Plot(scale, Box(box.x, top, box.w, bottom - top), frame.unit))
    return scale


def letter(sheet: Sheet, rows: Rows, ends: list[list[float]]) -> None:
    """Each row's lane, its label, and its values at the `ends` of its marks."""
    layout, marks = sheet.layout, sheet.layout.marks
    side, names = layout.labels[0] if layout.labels else None, _names(sheet)
    for row, (item, label) in enumerate(zip(sheet.frame.items, rows.labels, strict=True)):
        top, bottom = rows.tops[row], rows.top(row, len(item.values) - 1) + rows.thickness
        if rows.above:
            sheet.name(item, label, rows.box.x + 10, top - 3, at="bottom", color=sheet.ink(marks, item))
        else:
            name_beside(sheet, item, label, rows.box.x, (top + bottom) / 2)
        if item.rank and side:
            rank = sheet.words(item.rank.text, _RANK_SIZE, 500)
            left = side.box.right - max(each.w for each in rows.labels) - 16
            sheet.value(item.rank, rank, left, (top + bottom) / 2, "right", "middle", color=side.soft)
        if item.ref:
            sheet.places[item.ref] = Box(rows.box.x, top - 6, rows.box.w, bottom - top + 12)
        reach = max(ends[row])
        for series, value in enumerate(item.values):
            figure, y = sheet.figure(value, rows.figure_size), rows.top(row, series) + rows.thickness / 2
            end = ends[row][series]
            if rows.figures_left and side:
                sheet.value(
                    value, figure, side.box.right, y, "right", "middle", color=sheet.ink(side, item, value)
                )
                sheet.spots[value.ref] = Box(rows.box.x, y - figure.h / 2, end - rows.box.x, figure.h)
            else:
                ink = sheet.ink(marks, item, value)
                end = sheet.value(value, figure, end + _GAP, y, at="middle", color=ink).right
            if names and not row:
                head, ink = sheet.frame.series[series], sheet.tint(sheet.coloring.values()[0][series], 30)
                tip = ends[row][series], y
                end = sheet.name(head, names[series], end + _GAP, y, at="middle", color=ink, anchor=tip).right
            reach = max(reach, end)
        if sheet.is_banded(item):
            sheet.band(Box(rows.box.x, top - 6, reach + _GAP - rows.box.x, bottom - top + 12))


def name_beside(sheet: Sheet, item: Head, label: Block, zero: float, y: float) -> None:
    side = sheet.layout.labels[0] if sheet.layout.labels else None
    align: Align = "left" if side and side.align == "left" and not item.rank else "right"
    x = zero - 18 if side is None else side.box.x if align == "left" else side.box.right
    sheet.name(item, label, x, y, align, "middle", color=sheet.ink(side or sheet.layout.marks, item))


def lane(sheet: Sheet, across: Box, top: float, k: float) -> None:
    """The road or shelf under a mark whose part, with the box `across`, is drawn at scale `k`."""
    if "lane" in sheet.layout.parts:
        sheet.under.append(
            sheet.layout.part("lane").placed(sheet.kit.ink, (1, 0, 0, k, 0, top - across.y * k))
        )
