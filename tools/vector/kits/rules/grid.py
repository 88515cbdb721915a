"""A picture for each row, with its value and label under it or beside it."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.format.kit import Area
from showtable.tools.vector.kits.format.part import fitted
from showtable.tools.vector.kits.sheet import SMALLEST_LABEL, Sheet, Tag
from showtable.tools.vector.scene import Align, Box, Point
from showtable.tools.vector.scene.geometry import union
from showtable.tools.vector.scene.transform import box_under

_SIZES = ((68, 28), (56, 26), (46, 23), (38, 20), (30, SMALLEST_LABEL))
_GAP, _SMALLEST_PICTURE = 26, 84


class _Cell(NamedTuple):
    room: Box
    tag: Tag
    x: float
    top: float
    align: Align


def place_each(sheet: Sheet, shape: Box, sizes: Sequence[float], zero: Point | None = None) -> list[Box]:
    """Writes the words, and gives each picture's box: `shape` at one scale, times each of `sizes`.

    `zero` is a point of `shape` that the mark touches however small it is, if its middle is not one.
    """
    layout = sheet.layout
    marks, below = layout.marks.box, next((a for a in layout.labels if a.box.y >= layout.marks.box.cy), None)
    if below and (sheet.kind != "percentages" or "wholes" not in sheet.kit.suits):
        found = [cells for size in _SIZES if (cells := _on_a_floor(sheet, shape, sizes, marks, below, size))]
    else:
        below, box = None, union([marks, *(area.box for area in layout.labels)])
        found = [cells for size in _SIZES for cells in _grids(sheet, shape, sizes, box, size)]

    def side(cells: list[_Cell]) -> float:
        return float(max(cell.room.w * cell.room.h for cell in cells) ** 0.5)

    def merit(cells: list[_Cell]) -> float:
        lines = max(len(cell.tag.label.lines) for cell in cells)
        levels = len({round(cell.room.bottom) for cell in cells})
        return float(side(cells) * cells[0].tag.label.size ** 0.9 * 0.87 ** max(lines - 2, 0) * 0.93**levels)

    best = max(found, key=merit, default=None)
    if best is None or side(best) < _SMALLEST_PICTURE:
        raise Misfit("its rows are too many, or its labels too long, for a picture each")
    for cell in best:
        on = box_under(Box(*zero or (shape.cx, shape.cy), 0, 0), fitted(shape, cell.room))
        sheet.write(cell.tag, cell.x, cell.top, cell.align, below or layout.marks, (on.x, on.y))
    return [cell.room for cell in best]


def _tags(sheet: Sheet, size: tuple[int, int], widths: Sequence[float]) -> list[Tag]:
    pairs = zip(sheet.frame.items, widths, strict=True)
    tags = [tag for item, width in pairs if (tag := sheet.tag(item, *size, max(width, 1)))]
    return tags if len(tags) == len(widths) else []


def _standing(shape: Box, k: float, x: float, floor: float) -> Box:
    return Box(x - shape.w * k / 2, floor - shape.h * k, shape.w * k, shape.h * k)


def _on_a_floor(
    sheet: Sheet, shape: Box, sizes: Sequence[float], box: Box, labels: Area, size: tuple[int, int]
) -> list[_Cell]:
    """One row, in which a large picture takes room from the small ones as far as their words allow."""
    count = len(sizes)
    for share in (0.6, 0.8, 1):
        least = box.w / count * share
        k = min(box.h / shape.h, box.w / shape.w)
        while (
            sum(widths := [max(shape.w * k * each + _GAP, least) for each in sizes]) > box.w + 0.1
            and k > 1e-3
        ):
            k *= 0.97
        extra = min((box.w - sum(widths)) / count, 160)
        widths = [width + extra for width in widths]
        tags = _tags(sheet, size, [width - 18 for width in widths])
        if tags and max(tag.h for tag in tags) <= labels.box.h:
            left = box.cx - sum(widths) / 2
            xs = [left + sum(widths[:n]) + widths[n] / 2 for n in range(count)]
            return [
                _Cell(_standing(shape, k * each, x, box.bottom), tag, x, labels.box.y, "center")
                for each, tag, x in zip(sizes, tags, xs, strict=True)
            ]
    return []


def _grids(
    sheet: Sheet, shape: Box, sizes: Sequence[float], box: Box, size: tuple[int, int]
) -> Iterator[list[_Cell]]:
    count = len(sizes)
    for across in {ceil(count / down) for down in (1, 2, 3, 4, count)}:
        down = ceil(count / across)
        width, height = box.w / across, (box.h + _GAP) / down - _GAP
        if width > 130 and height > 150 and (tags := _tags(sheet, size, [min(width, 480) - _GAP] * count)):
            words = max(tag.h for tag in tags) + 12
            k = min((width - _GAP) / shape.w, (height - words) / shape.h)
            pitch, tall = (
                min(width, max(shape.w * k + 110, *(tag.w + 70 for tag in tags))),
                shape.h * k + words,
            )
            gap = min((box.h - tall * down) / max(down - 1, 1), 70)
            cells = []
            for n, (each, tag) in enumerate(zip(sizes, tags, strict=True)):
                row, column = divmod(n, across)
                x = box.cx + (column - (min(across, count - row * across) - 1) / 2) * pitch
                floor = box.cy - (tall * down + gap * (down - 1)) / 2 + row * (tall + gap) + shape.h * k
                cells.append(_Cell(_standing(shape, k * each, x, floor), tag, x, floor + 12, "center"))
            if k > 0:
                yield cells
        k = min(width * 0.42 / shape.w, height / shape.h)
        if (
            across <= 3
            and down > 1
            and (tags := _tags(sheet, size, [width - shape.w * k - 2 * _GAP] * count))
        ):
            if max(tag.h for tag in tags) > height + 10:
                continue
            left = box.x + (width - shape.w * k - _GAP - max(tag.w for tag in tags)) / 2
            cells = []
            for n, (each, tag) in enumerate(zip(sizes, tags, strict=True)):
                x, y = left + n // down * width, box.y + n % down * (height + _GAP) + height / 2
                room = _standing(shape, k * each, x + shape.w * k / 2, y + shape.h * k * each / 2)
                cells.append(_Cell(room, tag, x + shape.w * k + _GAP, y - tag.h / 2, "left"))
            yield cells
