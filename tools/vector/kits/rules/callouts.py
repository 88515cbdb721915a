"""Labels that stand away from their marks: in a column with leader lines, or in a key with swatches."""

from cmath import phase
from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from showtable.tools.vector.chart.frame import Head
from showtable.tools.vector.chart.labels import spread
from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.format.kit import Area
from showtable.tools.vector.kits.sheet import SMALLEST_LABEL, Sheet, Tag
from showtable.tools.vector.scene import Box, Circle, Point

_SIZES = ((60, 28), (52, 26), (44, 24), (38, 22), (32, 20), (28, 19), (26, SMALLEST_LABEL))
_GAP, _SWATCH, _WIDEST_TURN = 12, 36, 1.4


class Callout(NamedTuple):
    item: Head
    color: str
    route: list[Point]
    """From a point on the mark to where its leader is clear of the art."""
    direct: bool = False
    """The leader may go straight to its label, if that also leads away from the mark."""


def is_beside(area: Area, marks: Box) -> bool:
    return area.box.x >= marks.cx or area.box.right <= marks.cx


def lead_out(sheet: Sheet, sides: Sequence[tuple[Area, Sequence[Callout]]], largest: int = 60) -> None:
    """Each side's labels, all at one size, as nearly level with their marks as they can be."""
    for large, size in (pair for pair in _SIZES if pair[0] <= largest):
        for inline in (False, True):
            columns = [_tags(sheet, callouts, area.box.w, large, size, inline) for area, callouts in sides]
            fits = (
                len(tags) == len(callouts)
                and sum(tag.h + _GAP * (1 + (size > 22)) for tag in tags) <= area.box.h + _GAP
                for tags, (area, callouts) in zip(columns, sides, strict=True)
            )
            if all(fits):
                for tags, (area, callouts) in zip(columns, sides, strict=True):
                    _column(sheet, area, callouts, tags)
                return
    raise Misfit("its labels are too long for the room beside the picture")


def _tags(
    sheet: Sheet, callouts: Sequence[Callout], width: float, large: int, size: int, inline: bool
) -> list[Tag]:
    figures = (sheet.figure(callout.item.values[0], large).w + 14 for callout in callouts)
    indent = max(figures, default=0) * inline
    tags = (sheet.tag(callout.item, large, size, width, indent) for callout in callouts)
    return [tag for tag in tags if tag and len(tag.label.lines) <= (3 if size > 20 else 5)]


def _column(sheet: Sheet, area: Area, callouts: Sequence[Callout], tags: Sequence[Tag]) -> None:
    box, right = area.box, area.box.cx > sheet.layout.marks.box.cx
    gap = min((box.h - sum(tag.h for tag in tags)) / max(len(tags), 1), 26)
    # A leader meets the figure, which is above the middle of a tall tag.
    rises = [tag.h / 2 - (tag.head if tag.indent else tag.figure.h) / 2 for tag in tags]
    order = sorted(range(len(tags)), key=lambda n: callouts[n].route[-1][1])
    wanted = [callout.route[-1][1] + rise for callout, rise in zip(callouts, rises, strict=True)]
    for before, after in pairwise(order):
        wanted[after] = max(wanted[after], wanted[before] + 0.01)
    middles = spread(wanted, [tag.h + gap for tag in tags], box.y, box.bottom)
    edge, inward = (box.x, -1) if right else (box.right, 1)
    for (item, _, route, direct), tag, middle, rise in zip(callouts, tags, middles, rises, strict=True):
        ink, y = sheet.ink(area, item), middle - rise
        if direct:
            start, outward, end = complex(*route[0]), complex(*route[1]), complex(edge + inward * 24, y)
            route = route[:1] if abs(phase((end - start) / (outward - start))) < _WIDEST_TURN else route
        sheet.line([*route, (edge + inward * 24, y), (edge + inward * 10, y)], ink, 2, key=item.ref)
        sheet.marks.append(Circle(*route[0], 3.5, fill=ink))
        sheet.write(tag, edge, middle - tag.h / 2, "left" if right else "right", area, route[0])


def list_out(sheet: Sheet, area: Area, callouts: Sequence[Callout]) -> None:
    """A key, in as few columns as let the words be large."""
    if len({callout.color for callout in callouts}) < len(callouts):
        raise Misfit("its parts would not have colours enough to tell them apart")
    box = area.box
    for large, size in _SIZES[1:]:
        for across in range(1, min(len(callouts), max(int(box.w // 260), 1)) + 1):
            width, down = (box.w + 24) / across, ceil(len(callouts) / across)
            tags = _tags(sheet, callouts, width - 24 - _SWATCH, large, size, inline=True)
            if len(tags) < len(callouts):
                continue
            heights = [max(tag.h for tag in tags[row::down]) for row in range(down)]
            if (spare := box.h - sum(heights)) < _GAP * (down - 1):
                continue
            gap = min(spare / max(down - 1, 1), 28)
            top = box.y + (spare - gap * (down - 1)) / 2
            left = box.x + (box.w - _SWATCH - max(tag.w for tag in tags)) / 2 * (
                across == 1 and box.w > box.h
            )
            for n, ((item, color, route, _), tag) in enumerate(zip(callouts, tags, strict=True)):
                column, row = divmod(n, down)
                x, y = (
                    left + column * width,
                    top + sum(heights[:row]) + gap * row + (heights[row] - tag.h) / 2,
                )
                swatch = Circle(x + 12, y + tag.head / 2, 12, fill=color, stroke=area.ink, stroke_width=1.5)
                swatch.key = item.ref
                sheet.marks.append(swatch)
                sheet.write(tag, x + _SWATCH, y, "left", area, route[0])
            return
    raise Misfit("its labels are too long for the key")
