"""The colour that shapes leave at a point."""

from bisect import bisect
from functools import cached_property, lru_cache
from itertools import pairwise
from math import atan2, degrees, hypot

from showtable.tools.vector.scene import (
    Blend,
    Box,
    Circle,
    Gradient,
    Group,
    Mark,
    Paint,
    Path,
    Point,
    Poly,
    Scene,
    Shape,
    Wedge,
)
from showtable.tools.vector.scene.colors import fade, mix, over
from showtable.tools.vector.scene.geometry import bounds, layer_of
from showtable.tools.vector.scene.transform import shapes_in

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


def flattened(mark: Shape | Group) -> list[Shape]:
    """The filled shapes of a group, as paths on the page. Its clip is left out, so they cover no less."""
    if not isinstance(mark, Group):
        return [mark]
    layers = (layer_of(shape).transformed(matrix) for shape, matrix in shapes_in([mark]) if shape.fill)
    return [
        Path(layer.outline, layer.even_odd, fill=_faded(layer.fill, mark.opacity), datum=mark.datum)
        for layer in layers
    ]


def _faded(fill: Paint | None, opacity: float) -> Paint | None:
    return fade(fill, _alpha(fill) * opacity) if isinstance(fill, str) and opacity < 1 else fill


def _alpha(color: str) -> float:
    return int(color[7:] or "ff", 16) / 255


def _color_at(shape: Shape, box: Box, x: float, y: float) -> str | None:
    fill = shape.fill
    if isinstance(fill, Gradient):
        along = (x - box.x) / (box.w or 1) if fill.horizontal else (y - box.y) / (box.h or 1)
        return _between(fill.start, fill.end, along)
    if not isinstance(fill, Blend):
        return fill
    a, b, c, d, e, f = fill.matrix
    turn, x, y = (a * d - b * c) or 1, x - e, y - f
    offset = complex((d * x - c * y) / turn, (a * y - b * x) / turn) - complex(*fill.start)
    along = (
        abs(offset) / fill.radius
        if fill.radius
        else (offset / (complex(*fill.end) - complex(*fill.start) or 1)).real
    )
    for (low, start), (high, end) in pairwise(fill.stops):
        if along <= high:
            return _between(start, end, (along - low) / (high - low or 1))
    return fill.stops[-1][1]


def _between(start: str, end: str, along: float) -> str:
    along = round(min(max(along, 0), 1), 1)
    color = mix(start, end, along)
    return (
        color
        if len(start) == len(end) == 7
        else fade(color, _alpha(start) + (_alpha(end) - _alpha(start)) * along)
    )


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
        case Path(drawn):  # a hole is a ring inside a ring
            rings = ([(point.real, point.imag) for point in chain] for chain in drawn.chains(4))
            return sum(bisect(_crossings(ring, y), x) for ring in rings) % 2 == 1
    return True


def _crossings(points: list[Point], y: float) -> tuple[float, ...]:
    """Where a polygon's edges cross a height, from left to right."""
    xs, (x0, y0) = [], points[-1]
    for x1, y1 in points:
        if (y0 <= y) != (y1 <= y):
            xs.append(x0 + (x1 - x0) * (y - y0) / (y1 - y0))
        x0, y0 = x1, y1
    return tuple(sorted(xs))
