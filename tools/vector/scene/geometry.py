"""The outline and bounds of each shape, shared by every output format."""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from showtable.tools.vector.scene import (
    Blend,
    Box,
    Circle,
    Gradient,
    Matrix,
    Paint,
    Path,
    Point,
    Poly,
    Rect,
    Shape,
    Wedge,
)

CLOSE, MOVE, LINE, CURVE = b"\0", b"\1", b"\2", b"\3"
_POINTS_TAKEN = (0, 1, 1, 3)
# How far along the tangent a cubic's handles lie, for a quarter circle of radius 1.
_HANDLE = 4 / 3 * math.tan(math.pi / 8)

Points = NDArray[np.complex64]


class Outline(NamedTuple):
    """A path: one byte a verb, and its points as x + yj."""

    verbs: bytes
    points: Points

    def placed(self, x: float, y: float, scale: float) -> "Outline":
        return Outline(self.verbs, self.points * scale + complex(x, y))

    def transformed(self, matrix: Matrix) -> "Outline":
        a, b, c, d, e, f = map(float, matrix)
        if a == d and not (b or c):
            return self.placed(e, f, a)
        points = self.points.real * complex(a, b) + self.points.imag * complex(c, d) + complex(e, f)
        return Outline(self.verbs, points.astype(np.complex64, copy=False))

    def segments(self) -> Iterator[tuple[int, list[complex]]]:
        points, start = self.points.tolist(), 0
        for verb in self.verbs:
            end = start + _POINTS_TAKEN[verb]
            yield verb, points[start:end]
            start = end

    def chains(self, steps: int) -> list[list[complex]]:
        """Each subpath as points, with `steps` lines to a curve. A closed one ends where it began."""
        chains: list[list[complex]] = []
        for verb, points in self.segments():
            if verb == MOVE[0]:
                chains.append(points)
            elif verb == CURVE[0]:
                chains[-1] += (_cubic_weights(steps) @ [chains[-1][-1], *points]).tolist()
            else:
                chains[-1] += points or chains[-1][:1]
        return chains

    def bounds(self) -> Box:
        """The box around every point, handles included."""
        xs, ys = self.points.real.tolist() or [0], self.points.imag.tolist() or [0]
        left, top = min(xs), min(ys)
        return Box(left, top, max(xs) - left, max(ys) - top)

    def tight_bounds(self) -> Box:
        """The box around the curves themselves."""
        if CURVE not in self.verbs:
            return self.bounds()
        verbs = np.frombuffer(self.verbs, np.uint8)
        ends = np.take(_POINTS_TAKEN, verbs).cumsum() - 1
        cubics = self.points[ends[verbs == CURVE[0], None] + np.arange(-3, 1)]
        along = np.concatenate((self.points[ends], (cubics @ _cubic_weights(32).T).ravel()))
        xs, ys = along.real, along.imag
        left, top = float(xs.min()), float(ys.min())
        return Box(left, top, float(xs.max()) - left, float(ys.max()) - top)


@cache
def _cubic_weights(steps: int) -> NDArray[np.float64]:
    along, powers = np.linspace(0, 1, steps + 1)[1:, None], np.arange(4)
    return np.asarray((1, 3, 3, 1) * along**powers * (1 - along) ** (3 - powers))


class Layer(NamedTuple):
    """An outline and how it is painted."""

    outline: Outline
    fill: Paint | None = None
    stroke: str | None = None
    stroke_width: float = 0
    dash: float = 0
    even_odd: bool = False
    round_ends: bool = True

    def transformed(self, matrix: Matrix) -> "Layer":
        """Under a stretch, the stroke takes the mean of the two scales."""
        drawn, fill, stroke, width, dash, even_odd, round_ends = self
        scale = math.sqrt(abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]))
        if fill and not isinstance(fill, str):
            blend = blend_of(fill, drawn)
            fill = blend._replace(matrix=compose(matrix, blend.matrix))
        return Layer(
            drawn.transformed(matrix), fill, stroke, width * scale, dash * scale, even_odd, round_ends
        )


def compose(outer: Matrix, inner: Matrix) -> Matrix:
    """The matrix that applies `inner` and then `outer`."""
    a, b, c, d, e, f = outer
    g, h, i, j, k, m = inner
    return a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * m + e, b * k + d * m + f


def turn(angle: float, x: float, y: float) -> Matrix:
    """The matrix that turns clockwise about a point."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos


def blend_of(fill: Gradient | Blend, drawn: Outline) -> Blend:
    if isinstance(fill, Blend):
        return fill
    box = drawn.tight_bounds()
    end = (box.right, box.y) if fill.horizontal else (box.x, box.bottom)
    return Blend(((0, fill.start), (1, fill.end)), (box.x, box.y), end)


@lru_cache(4096)
def rgba(color: str) -> bytes:
    return bytes.fromhex(color[1:]).ljust(4, b"\xff")


def path(verbs: bytes, points: list[complex]) -> Outline:
    return Outline(verbs, np.array(points, np.complex64))


def joined(outlines: Sequence[Outline]) -> Outline:
    verbs, points = zip(*outlines, strict=True)
    return Outline(b"".join(verbs), np.concatenate(points))


def layer_of(shape: Shape) -> Layer:
    stroke = shape.stroke if shape.stroke_width > 0 else None
    style = (shape.even_odd, shape.round_ends) if isinstance(shape, Path) else (False, True)
    return Layer(outline(shape), shape.fill, stroke, shape.stroke_width, shape.dash, *style)


def outline(shape: Shape) -> Outline:
    match shape:
        case Rect():
            return _rect(shape)
        case Circle():
            return _UNIT_CIRCLE.placed(shape.cx, shape.cy, shape.r)
        case Path():
            return shape.outline
        case Wedge():
            return _wedge(shape)
        case Poly(points, closed) if points:
            verbs = MOVE + LINE * (len(points) - 1) + CLOSE * closed
            return path(verbs, [complex(x, y) for x, y in points])
    return path(b"", [])


def bounds(shape: Shape) -> Box:
    """The box around a shape, without its stroke."""
    if isinstance(shape, Rect):
        x, y, w, h = shape.x, shape.y, shape.w, shape.h
        return Box(x, y, w, h) if w >= 0 and h >= 0 else Box(min(x, x + w), min(y, y + h), abs(w), abs(h))
    if isinstance(shape, Circle):
        r = shape.r
        return Box(shape.cx - r, shape.cy - r, 2 * r, 2 * r)
    if isinstance(shape, Poly) and shape.points:
        return extent(shape.points)
    return shape.outline.tight_bounds() if isinstance(shape, Path) else outline(shape).bounds()


def union(boxes: Sequence[Box]) -> Box:
    corners = [corner for x, y, w, h in boxes for corner in ((x, y), (x + w, y + h))]
    return extent(corners or [(0, 0)])


def extent(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), min(ys)
    return Box(left, top, max(xs) - left, max(ys) - top)


def corner_radii(rect: Rect) -> list[float]:
    most = min(abs(rect.w), abs(rect.h)) / 2
    return [min(radius, most) for radius in rect.radii]


def _rect(rect: Rect) -> Outline:
    x, y, w, h = bounds(rect)
    corners = [complex(x, y), complex(x + w, y), complex(x + w, y + h), complex(x, y + h)]
    if not any(rect.radii):
        return path(MOVE + LINE * 3 + CLOSE, corners)
    points: list[complex] = []
    for corner, radius, heading in zip(corners, corner_radii(rect), (-1j, 1, 1j, -1), strict=True):
        before, after = -heading * radius, heading * 1j * radius
        near = 1 - _HANDLE
        points += (corner + before, corner + before * near, corner + after * near, corner + after)
    return path(MOVE + CURVE + (LINE + CURVE) * 3 + CLOSE, points)


def _wedge(wedge: Wedge) -> Outline:
    sweep = max(-360.0, min(wedge.sweep, 360.0))
    whole = abs(sweep) == 360
    points = _arc(wedge.outer, wedge.start, sweep)
    curves = CURVE * (len(points) // 3)
    verbs = MOVE + curves
    if wedge.inner > 0:
        points += _arc(wedge.inner, wedge.start, sweep)[::-1]
        verbs += (CLOSE + MOVE if whole else LINE) + curves
    elif not whole:
        points.append(0j)
        verbs += LINE
    return path(verbs + CLOSE, points).placed(wedge.cx, wedge.cy, 1)


def _arc(radius: float, start: float, sweep: float) -> list[complex]:
    """A start point, then cubics. They part at each quarter, so that no handle leaves the arc's box."""
    low, high = sorted((start, start + sweep))
    quarters = range(math.floor(low / 90) * 90 + 90, math.ceil(high / 90) * 90, 90)
    angles = [low, *quarters, high][:: 1 if sweep >= 0 else -1]
    ends = [cmath.rect(radius, math.radians(angle - 90)) for angle in angles]
    points = ends[:1]
    for index in range(1, len(ends)):
        handle = 4j / 3 * math.tan(math.radians(angles[index] - angles[index - 1]) / 4)
        points += (ends[index - 1] * (1 + handle), ends[index] * (1 - handle), ends[index])
    return points


_UNIT_CIRCLE = path(MOVE + CURVE * 4 + CLOSE, _arc(1, 0, 360))
