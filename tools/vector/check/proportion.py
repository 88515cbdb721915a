"""Are the marks in proportion to the cells that they claim to show?"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import pi
from statistics import median

from showtable.tools.tables.model import CellRef, Document
from showtable.tools.vector.forms.polygons import area
from showtable.tools.vector.scene import Box, Channel, Circle, Datum, Icon, Poly, Scene, Shape, Wedge
from showtable.tools.vector.scene.colors import luminance
from showtable.tools.vector.scene.geometry import bounds

Fault = tuple[str, str, Box]
TOLERANCE = 0.004
"""Of the largest mark on the scale: under four pixels in a thousand."""


@dataclass(slots=True)
class _Reading:
    datum: Datum
    size: float
    box: Box
    value: float = 0


def _measure(mark: Shape | Icon, channel: Channel) -> tuple[float, Box]:
    box = mark.clip or Box(mark.x, mark.y, mark.size, mark.size) if isinstance(mark, Icon) else bounds(mark)
    if channel == "angle":
        return mark.sweep if isinstance(mark, Wedge) else 0, box
    if channel == "area" and isinstance(mark, Wedge):
        return pi * (mark.outer**2 - mark.inner**2) * mark.sweep / 360, box
    if channel == "area":
        return area(mark.points) if isinstance(mark, Poly) else box.w * box.h * (
            pi / 4 if isinstance(mark, Circle) else 1
        ), box
    if channel == "shade":
        return luminance(mark.fill) if isinstance(mark, Shape) and isinstance(mark.fill, str) else 0, box
    return {"width": box.w, "height": box.h, "x": box.cx, "y": box.cy}[channel], box


def proportion_faults(scene: Scene, document: Document) -> Iterator[Fault]:
    scales: dict[str, dict[CellRef, _Reading]] = defaultdict(dict)
    tracks: dict[str, list[Shape]] = defaultdict(list)
    for mark in scene.marks:
        if isinstance(mark, Shape) and mark.track:
            tracks[mark.track].append(mark)
        if isinstance(mark, Shape | Icon) and (datum := mark.datum):
            size, box = _measure(mark, datum.channel)
            scales[datum.scale].setdefault(datum.cell, _Reading(datum, 0, box)).size += size
        if isinstance(mark, Poly):
            for datum, (x, y) in zip(mark.vertices, mark.points, strict=False):
                scales[datum.scale][datum.cell] = _Reading(datum, y, Box(x, y, 0, 0))
    for name, by_cell in scales.items():
        readings, units = list(by_cell.values()), set()
        for reading in readings:
            cell = document.cell(reading.datum.cell)
            if cell.quantity is None:
                yield "invented_mark", f"{cell.text!r} is not a number, yet it has a mark.", reading.box
            else:
                reading.value = cell.quantity.value
                units.add(cell.quantity.unit)
        if len(units) > 1:
            yield "mixed_units", f"Values in {sorted(units)} share one scale.", readings[0].box
        for reading in _out_of_proportion(readings, tracks[name], document):
            text = document.cell(reading.datum.cell).text
            yield "wrong_size", f"The {reading.datum.mark} for {text!r} is out of proportion.", reading.box


def _out_of_proportion(readings: list[_Reading], tracks: list[Shape], document: Document) -> list[_Reading]:
    channel = readings[0].datum.channel
    if channel == "shade":
        return _out_of_order(readings)
    if channel in ("x", "y"):
        wrong = _off_line(
            readings, [(r.value, r.size) for r in readings], rising=False if channel == "y" else None
        )
        return wrong or (_mistimed(readings, document) if readings[0].datum.mark == "point on a line" else [])
    whole, largest = readings[0].datum.whole, max(abs(reading.value) for reading in readings)
    if whole and (tracks or channel == "angle"):
        per_unit = (sum(_measure(track, channel)[0] for track in tracks) or 360) / whole
        largest = whole
    else:
        per_unit = median([r.size / abs(r.value) for r in readings if abs(r.value) > largest / 1000] or [0])
    slack = max(per_unit * largest * TOLERANCE, 1e-6)
    wrong = [
        r for r in readings if abs(r.size - abs(r.value) * per_unit) > slack or (largest and not per_unit)
    ]
    return wrong or _wrong_side(readings)


def _wrong_side(readings: list[_Reading]) -> list[_Reading]:
    """Bars of opposite sign leave zero in opposite directions."""
    lying = readings[0].datum.channel == "width"
    positive = max(readings, key=lambda reading: reading.value)

    def shared(a: Box, b: Box) -> float:
        return min(a.right, b.right) - max(a.x, b.x) if lying else min(a.bottom, b.bottom) - max(a.y, b.y)

    return [r for r in readings if r.value < 0 < positive.value and shared(r.box, positive.box) > 0.5]


def _off_line(
    readings: list[_Reading], pairs: list[tuple[float, float]], rising: bool | None
) -> list[_Reading]:
    """Those whose position is not the same straight-line function of their value as the ends'."""
    (low, start), (high, end) = min(pairs), max(pairs)
    slope = (end - start) / (high - low) if high > low else 0
    if high > low and (slope == 0 or (rising is not None and (slope > 0) != rising)):
        return readings[:1]
    return [
        r
        for r, (value, at) in zip(readings, pairs, strict=True)
        if abs(start + (value - low) * slope - at) > 1
    ]


def _mistimed(readings: list[_Reading], document: Document) -> list[_Reading]:
    table = document.tables[readings[0].datum.cell.table]
    heads, axis = (table.rows, 1) if table.order == "time" else (table.columns, 2)
    times = {index: heads[index].time for index in {reading.datum.cell[axis] for reading in readings}}
    if len(set(times.values()) - {None}) < len(times):
        return []
    return _off_line(readings, [(times[r.datum.cell[axis]] or 0, r.box.x) for r in readings], None)


def _out_of_order(readings: list[_Reading]) -> list[_Reading]:
    """A larger value is never nearer the ground's lightness than a smaller one."""
    ordered = sorted(readings, key=lambda reading: abs(reading.value))
    way = 1 if ordered[-1].size >= ordered[0].size else -1
    return [b for a, b in pairwise(ordered) if (b.size - a.size) * way < -0.01]
