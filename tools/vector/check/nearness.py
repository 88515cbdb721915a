"""Which marks a reader would take each text to name. All texts are measured against all marks at once."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.check.page import LENGTHS, Page, Placed, Printed
from showtable.tools.vector.scene import Box, Rect, Wedge

Array = NDArray[np.float64]
_LYING, _STANDING, _FREE = 0, 1, 2
_FAR = 1e9
_MOST_PAIRS = 250_000  # of a text and a mark at a time; each takes some 150 bytes


class Nearness(NamedTuple):
    beside: bool | None
    """Whether it stands with its own marks. None for a series' name, whose marks are among the others'."""
    own: Box
    """Around its own marks."""
    alone_in_row: bool
    alone_in_column: bool
    standing: bool
    listable: bool
    """It is not in another's band, so it could be an entry of a list."""
    banded: bool
    """Its marks stand in bands, which only labels name."""
    tabular: bool
    """Its marks are in the rows of a grid, as those of a heat table and of bars side by side are."""


def gap(a: Box, b: Box) -> float:
    return hypot(max(a.x - b.x - b.w, b.x - a.x - a.w, 0), max(a.y - b.y - b.h, b.y - a.y - a.h, 0))


def nearness(page: Page, texts: Sequence[Printed]) -> list[Nearness | None]:
    """None for a text whose cell, row or column has no mark in its panel."""
    marks = [each for each in page.marks if not each.datum.place]  # a map is named by its shapes
    if not marks:
        return [None] * len(texts)
    step = _MOST_PAIRS // len(marks) + 1
    return [each for at in range(0, len(texts), step) for each in _near(page, marks, texts[at : at + step])]


def _near(page: Page, marks: Sequence[Placed], texts: Sequence[Printed]) -> list[Nearness | None]:
    centres = Counter((each.mark.cx, each.mark.cy) for each in marks if isinstance(each.mark, Wedge))
    rows = (each.datum.cell + _edges(each, centres) + (_lie(page, each),) for each in marks)
    facts = np.fromiter(chain.from_iterable(rows), np.float64).reshape(-1, 8)
    table, row, column, left, top, right, bottom, lie = np.ascontiguousarray(facts.T)
    marked = {each.datum.cell for each in marks}
    in_row, in_column = Counter(ref[:2] for ref in marked), Counter(ref[::2] for ref in marked)
    asked = np.array([(*_owns(each, marked), *_place(each), each.panel) for each in texts])
    t, r, c, x0, y0, x1, y1, x, y, panel = asked.T[:, :, None]

    here = table == t
    if len(page.scene.panels) > 1:
        here &= np.array([page.panel_at(each.box) for each in marks]) == panel
    own = here & ((row == r) | (r < 0)) & ((column == c) | (c < 0))
    rival = here & ~own
    apart = np.hypot(_outside(x0, x1, left, right), _outside(y0, y1, top, bottom))
    for at, each in enumerate(marks) if max(centres.values(), default=0) > 1 else ():
        if isinstance(each.mark, Wedge):
            apart[:, at] = _from_wedge(each.mark, asked.T[3:9])
    sideways, upright = _outside(x, x, left, right), _outside(y, y, top, bottom)
    first = own.argmax(axis=1)
    lies = lie[first][:, None]
    off = np.where(lies == _LYING, upright, sideways)
    measures = np.stack((apart, off, sideways, upright, sideways + upright))
    mine, theirs = (np.where(mask, measures, _FAR).min(axis=2).T for mask in (own, rival))
    is_length = np.array([each.datum.channel in LENGTHS for each in marks])
    alike = rival & (is_length == is_length[first][:, None])  # a bar's figure may stand past its target
    in_band = np.where(alike & (off <= mine[:, 1:2] + 1), apart, _FAR).min(axis=1)
    extent = np.where(own, np.stack((left, top, -right, -bottom))[:, None], _FAR).min(axis=2)[:, :, None]
    middle = np.where(lies == _LYING, top + bottom, left + right) / 2
    low, high = np.where(lies == _LYING, extent[1::2], extent[::2])
    mingled = (rival & (middle >= low - 0.5) & (middle <= 0.5 - high)).any(axis=1)
    alongside = ~(rival & (right > extent[0] + 0.5) & (left < -0.5 - extent[2])).any(axis=1)

    results: list[Nearness | None] = []
    columns = (first, own.sum(axis=1), mine, theirs, in_band, mingled, alongside, extent[:, :, 0].T)
    for each, at, count, near, other, banded, mixed, own_strip, (west, north, east, south) in zip(
        texts, *(values.tolist() for values in columns), strict=True
    ):
        if not count:
            results.append(None)
            continue
        mark, ref, size = marks[at], each.text.cells[0], each.text.size
        way = _lie(page, mark)
        close = near[0] <= max(other[0] + size / 2, size * 0.8)
        tile = mark.datum.channel == "shade" and isinstance(mark.mark, Rect)
        beside: bool | None
        if each.text.anchor:
            beside = near[0] <= other[0] + 2
        elif way != _FREE and page.is_gauge(mark):
            beside = None  # a gauge heads a block of words, which may end nearer to the next
        elif tile:
            beside = near[4] == 0 if ref in marked else near[2] < other[2] or near[3] < other[3]
        elif way == _FREE:
            within_another = other[4] == 0 < near[4] and isinstance(mark.mark, Rect)
            in_line = not mark.datum.across and (near[2] + 1 < other[2] or near[3] + 1 < other[3])
            beside = not within_another and (close or in_line) if count == 1 else in_line or None
        else:
            point = mark.datum.channel not in LENGTHS
            beside = near[1] <= other[1] + 3
            if ref in marked:
                beside = (beside and near[0] <= banded + size / 2) or (point and close)
            elif mixed:
                beside = close if point and other[0] < size * 1.5 else None
            elif ref.row < 0 and way == _LYING and own_strip and near[2] < other[2]:
                beside = True  # it heads a column of bars, however far down the first of them is
            else:
                beside = beside or (point and close and near[0] < size * 2)
        box = Box(west, north, -east - west, -south - north)
        alone = in_row[ref[:2]] == 1 or ref not in marked, in_column[ref[::2]] == 1
        listable = not tile and (way == _FREE or other[1] > 0 or near[1] == 0)
        in_bands = not mark.datum.across and (tile or way == _LYING or (way == _STANDING and is_length[at]))
        tabular = tile or (way == _LYING and mark.datum.channel in LENGTHS and not mark.datum.start)
        results.append(Nearness(beside, box, *alone, way == _STANDING, listable, in_bands, tabular))
    return results


def _owns(printed: Printed, marked: set[CellRef]) -> tuple[int, int, int]:
    """A value names its own mark, a header its column's, and any other cell its row's. -1 is any."""
    ref = printed.text.cells[0]
    return ref if ref in marked or ref.row < 0 else (ref.table, ref.row, -1)


def _place(printed: Printed) -> tuple[float, ...]:
    """Its edges, and the point that it is read at."""
    text, (x, y, w, h) = printed.text, printed.box
    if text.anchor:
        return text.anchor * 3
    slanted = text.angle % 90 != 0
    return x, y, x + w, y + h, *((text.x, text.y) if slanted else (x + w / 2, y + h / 2))


def _edges(placed: Placed, centres: Counter[tuple[float, float]]) -> tuple[float, ...]:
    """An arc with a dial to itself is read as the whole dial."""
    mark, (x, y, w, h) = placed.mark, placed.box
    if isinstance(mark, Wedge) and centres[mark.cx, mark.cy] == 1:
        return mark.cx - mark.outer, mark.cy - mark.outer, mark.cx + mark.outer, mark.cy + mark.outer
    return x, y, x + w, y + h


def _lie(page: Page, placed: Placed) -> int:
    datum = placed.datum
    if datum.scale not in page.scene.scales or (datum.across and page.is_quantity(datum.across[1])):
        return _FREE
    return (
        _LYING
        if datum.channel in ("width", "x")
        else _STANDING
        if datum.channel in ("height", "y")
        else _FREE
    )


def _outside(start: Array, end: Array, low: Array, high: Array) -> Array:
    return np.maximum(np.maximum(low - end, start - high), 0)


def _from_wedge(wedge: Wedge, places: Array) -> Array:
    """From the middle of each text or its point nearest the dial's centre, whichever is closer."""
    x0, y0, x1, y1, x, y = places
    dx = np.stack((x, np.minimum(np.maximum(wedge.cx, x0), x1))) - wedge.cx
    dy = np.stack((y, np.minimum(np.maximum(wedge.cy, y0), y1))) - wedge.cy
    radius, middle = np.hypot(dx, dy), wedge.start + wedge.sweep / 2
    turned = np.abs((np.degrees(np.arctan2(dx, -dy)) - middle + 180) % 360 - 180) - abs(wedge.sweep) / 2
    radial = np.maximum(np.maximum(wedge.inner - radius, radius - wedge.outer), 0)
    return np.asarray(np.hypot(radial, np.radians(np.maximum(turned, 0)) * radius).min(axis=0))
