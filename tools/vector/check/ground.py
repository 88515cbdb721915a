"""The colour that shapes leave at a point."""

from bisect import bisect
from functools import cached_property, lru_cache
from math import atan2, degrees, hypot

from showtable.tools.vector.scene import Box, Circle, Gradient, Mark, Point, Poly, Scene, Shape, Wedge
from showtable.tools.vector.scene.colors import mix, over
from showtable.tools.vector.scene.geometry import bounds

CELL = 24
"""A backdrop varies slowly, so it is sampled once in each square of this size."""


class Backdrop:
    """A page's backdrop, sampled on demand. Pages that share one share the samples."""

    def __init__(self, marks: tuple[Mark, ...], ground: str) -> None:
        self.marks, self.ground = marks, ground
        self._samples: dict[tuple[int, int], str] = {}
        self._rows: dict[float, tuple[tuple[int, tuple[float, ...] | None], ...]] = {}

    def __hash__(self) -> int:
        return id(self.marks)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Backdrop) and other.marks is self.marks and other.ground == self.ground

    @cached_property
    def _shapes(self) -> list[tuple[Shape, Box]]:
        filled = ((mark, bounds(mark)) for mark in self.marks if isinstance(mark, Shape) and mark.fill)
        return [(shape, box) for shape, box in filled if min(box.w, box.h) > CELL]

    def at(self, x: float, y: float) -> str:
        if (cell := (int(x // CELL), int(y // CELL))) not in self._samples:
            color, x, y = self.ground, (cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL
            for index, crossings in self._row(y):
                shape, box = self._shapes[index]
                if crossings is None:
                    fill = fill_at(shape, box, x, y)
                else:
                    fill = _color_at(shape, box, x, y) if bisect(crossings, x) % 2 else None
                color = over(fill, color) if fill else color
            self._samples[cell] = color
        return self._samples[cell]

    def _row(self, y: float) -> tuple[tuple[int, tuple[float, ...] | None], ...]:
        """The shapes at this height, with where each polygon crosses it: a skyline has many edges to try."""
        if y not in self._rows:
            self._rows[y] = tuple(
                (index, _crossings(shape.points, y) if isinstance(shape, Poly) else None)
                for index, (shape, box) in enumerate(self._shapes)
                if box.y <= y <= box.y + box.h
            )
        return self._rows[y]


@lru_cache(32)
def _first_equal(backdrop: Backdrop) -> Backdrop:
    return backdrop


def backdrop_of(scene: Scene) -> Backdrop:
    return _first_equal(Backdrop(scene.backdrop, scene.ground))


def fill_at(shape: Shape, box: Box, x: float, y: float) -> str | None:
    inside = box.x <= x <= box.x + box.w and box.y <= y <= box.y + box.h and _holds(shape, x, y)
    return _color_at(shape, box, x, y) if inside else None


def _color_at(shape: Shape, box: Box, x: float, y: float) -> str | None:
    if not isinstance(shape.fill, Gradient):
        return shape.fill
    start, end, horizontal = shape.fill
    along = round((x - box.x) / (box.w or 1) if horizontal else (y - box.y) / (box.h or 1), 1)
    if len(start) == len(end) == 7:
        return mix(start, end, along)
    first, last = (int(color[7:] or "ff", 16) for color in (start, end))
    return f"{mix(start, end, along)}{round(first + (last - first) * along):02x}"


def _holds(shape: Shape, x: float, y: float) -> bool:
    match shape:
        case Circle(cx, cy, r):
            return hypot(x - cx, y - cy) <= r
        case Wedge(cx, cy, inner, outer, start, sweep):
            return (
                inner <= hypot(x - cx, y - cy) <= outer
                and (degrees(atan2(x - cx, cy - y)) - start) % 360 <= sweep
            )
        case Poly(points):
            return bisect(_crossings(points, y), x) % 2 == 1
    return True


def _crossings(points: list[Point], y: float) -> tuple[float, ...]:
    """Where a polygon's edges cross a height, from left to right."""
    xs, (x0, y0) = [], points[-1]
    for x1, y1 in points:
        if (y0 <= y) != (y1 <= y):
            xs.append(x0 + (x1 - x0) * (y - y0) / (y1 - y0))
        x0, y0 = x1, y1
    return tuple(sorted(xs))
