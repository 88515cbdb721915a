"""The outline and bounds of each shape, shared by every output format."""

import cmath
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from showtable.tools.vector.scene import Box, Circle, Paint, Point, Poly, Rect, Shape, Wedge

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

    def segments(self) -> Iterator[tuple[int, list[complex]]]:
        points, start = self.points.tolist(), 0
        for verb in self.verbs:
            end = start + _POINTS_TAKEN[verb]
            yield verb, points[start:end]
            start = end

    def bounds(self) -> Box:
        """The box around every point, handles included."""
        xs, ys = self.points.real.tolist(), self.points.imag.tolist()
        left, top = min(xs), min(ys)
        return Box(left, top, max(xs) - left, max(ys) - top)


class Layer(NamedTuple):
    """An outline and how it is painted."""

    outline: Outline
    fill: Paint | None = None
    stroke: str | None = None
    stroke_width: float = 0
    dash: float = 0
    even_odd: bool = False


def rgba(color: str) -> bytes:
    return bytes.fromhex(color[1:]).ljust(4, b"\xff")


def path(verbs: bytes, points: list[complex]) -> Outline:
    return Outline(verbs, np.array(points, np.complex64))


def layer_of(shape: Shape) -> Layer:
    stroke = shape.stroke if shape.stroke_width > 0 else None
    return Layer(outline(shape), shape.fill, stroke, shape.stroke_width, shape.dash)


def outline(shape: Shape) -> Outline:
    match shape:
        case Rect():
            return _rect(shape)
        case Circle():
            return _UNIT_CIRCLE.placed(shape.cx, shape.cy, shape.r)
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
        return Box(shape.cx - shape.r, shape.cy - shape.r, 2 * shape.r, 2 * shape.r)
    if isinstance(shape, Poly) and shape.points:
        return extent(shape.points)
    drawn = outline(shape)
    return drawn.bounds() if drawn.verbs else Box(0, 0, 0, 0)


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
        points += _arc(wedge.inner, wedge.start + sweep, -sweep)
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
