"""Labels that stand away from their marks: in a column with leader lines, or in a key with swatches."""

from collections.abc import Callable, Sequence
from itertools import pairwise, product
from math import ceil
from typing import NamedTuple

from showtable.tools.vector.chart.frame import Head
from showtable.tools.vector.chart.labels import spread
from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.format.kit import Area
from showtable.tools.vector.kits.sheet import SMALLEST_LABEL, Sheet, Tag
from showtable.tools.vector.scene import Box, Circle, Point

_SIZES = ((60, 28), (52, 26), (44, 24), (38, 22), (32, 20), (28, 19), (26, SMALLEST_LABEL))
_GAP, _SWATCH, _FARTHEST, _LONGEST_KEY = 12, 36, 70, 7


class Callout(NamedTuple):
    item: Head
    color: str
    route: list[Point]
    """From a point on the mark to where its leader is clear of the art."""
    direct: Callable[[Point], bool] | None = None
    """Whether the leader may go straight to a point, as it then crosses no other mark."""


def is_beside(area: Area, marks: Box) -> bool:
    return area.box.x >= marks.cx or area.box.right <= marks.cx


def lead_out(sheet: Sheet, sides: Sequence[tuple[Area, Sequence[Callout]]], largest: int = 60) -> None:
    """Each side's labels, all at one size, as nearly level with their marks as they can be."""
    best: tuple[float, list[list[Tag]]] | None = None
    for (large, size), inline in product((pair for pair in _SIZES if pair[0] <= largest), (False, True)):
        if best and best[0] >= size:
            break
        columns = [_tags(sheet, callouts, area.box.w, large, size, inline) for area, callouts in sides]
        placed = list(zip(sides, columns, strict=True))
        if all(
            len(tags) == len(callouts)
            and sum(tag.h + _GAP * (1 + (size > 22)) for tag in tags) <= area.box.h + _GAP
            for (area, callouts), tags in placed
        ):
            drifts = (
                abs(level - callout.route[-1][1])
                for (area, callouts), tags in placed
                for level, callout in zip(_levels(area.box, callouts, tags), callouts, strict=True)
            )
            merit = size - 3 * inline - max(max(drifts, default=0) - _FARTHEST, 0) / 8
            best = (merit, columns) if best is None or merit > best[0] else best
    if best is None:
        raise Misfit("its labels are too long for the room beside the picture")
    for (area, callouts), tags in zip(sides, best[1], strict=True):
        _column(sheet, area, callouts, tags)


def _tags(
    sheet: Sheet, callouts: Sequence[Callout], width: float, large: int, size: int, inline: bool
) -> list[Tag]:
    figures = (sheet.figure(callout.item.values[0], large).w + 14 for callout in callouts)
    indent = max(figures, default=0) * inline
    tags = (sheet.tag(callout.item, large, size, width, indent) for callout in callouts)
    return [tag for tag in tags if tag and len(tag.label.lines) <= (3 if size > 20 else 5)]


def _drop(tag: Tag) -> float:
    """From a tag's top to the middle of its figure, where its leader meets it."""
    return (tag.head if tag.indent else tag.figure.h) / 2


def _levels(box: Box, callouts: Sequence[Callout], tags: Sequence[Tag]) -> list[float]:
    """Where each leader ends."""
    gap = min((box.h - sum(tag.h for tag in tags)) / max(len(tags), 1), 20)
    rises = [tag.h / 2 - _drop(tag) for tag in tags]
    order = sorted(range(len(tags)), key=lambda n: callouts[n].route[-1][1])
    wanted = [callout.route[-1][1] + rise for callout, rise in zip(callouts, rises, strict=True)]
    for before, after in pairwise(order):
        wanted[after] = max(wanted[after], wanted[before] + 0.01)
    middles = spread(wanted, [tag.h + gap for tag in tags], box.y, box.bottom)
    return [middle - rise for middle, rise in zip(middles, rises, strict=True)]


def _column(sheet: Sheet, area: Area, callouts: Sequence[Callout], tags: Sequence[Tag]) -> None:
    box, right = area.box, area.box.cx > sheet.layout.marks.box.cx
    edge, inward = (box.x, -1) if right else (box.right, 1)
    for (item, _, route, direct), tag, y in zip(callouts, tags, _levels(box, callouts, tags), strict=True):
        ink, elbow = sheet.ink(area, item), (edge + inward * 24, y)
        route = route[:1] if direct and direct(elbow) else route
        sheet.line([*route, elbow, (edge + inward * 10, y)], ink, 2, key=item.ref)
        sheet.marks.append(Circle(*route[0], 3.5, fill=ink))
        sheet.write(tag, edge, y - _drop(tag), "left" if right else "right", area, route[0])


def list_out(sheet: Sheet, area: Area, callouts: Sequence[Callout]) -> None:
    """A key, in as few columns as let the words be large."""
    if len({callout.color for callout in callouts}) < len(callouts):
        raise Misfit("its parts would not have colours enough to tell them apart")
    if len(callouts) > _LONGEST_KEY:
        sheet.blemish = "its key would have too many shades to match"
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
