"""Cutting polygons into pieces of exact area."""

from collections.abc import Sequence

from showtable.tools.vector.scene import Point
from showtable.tools.vector.scene.geometry import extent


def area(points: Sequence[Point]) -> float:
    if not points:
        return 0
    total, (x0, y0) = 0.0, points[-1]
    for x1, y1 in points:
        total += x0 * y1 - x1 * y0
        x0, y0 = x1, y1
    return abs(total) / 2


def _before(points: Sequence[Point], normal: Point, offset: float) -> list[Point]:
    """The part on the near side of the line `normal . p = offset`."""
    (nx, ny), (x0, y0), kept = normal, points[-1], []
    d0 = nx * x0 + ny * y0 - offset
    for x1, y1 in points:
        d1 = nx * x1 + ny * y1 - offset
        if (d0 <= 0) != (d1 <= 0):
            t = d0 / (d0 - d1)
            kept.append((x0 + (x1 - x0) * t, y0 + (y1 - y0) * t))
        if d1 <= 0:
            kept.append((x1, y1))
        x0, y0, d0 = x1, y1, d1
    return kept


def cut(points: Sequence[Point], normal: Point, share: float) -> tuple[list[Point], list[Point]]:
    """Two pieces, parted by a line at right angles to `normal`; the first holds `share` of the area."""
    if share <= 0 or share >= 1:
        return (list(points), []) if share >= 1 else ([], list(points))
    depths = [normal[0] * x + normal[1] * y for x, y in points]
    whole, (low, high), (under, over) = area(points), (min(depths), max(depths)), (-share, 1 - share)
    for _ in range(40):  # false position, with the stale end halved so that it cannot stall
        offset = low - under * (high - low) / (over - under)
        piece = _before(points, normal, offset)
        error = area(piece) / whole - share
        if abs(error) < 5e-4 * min(share, 1 - share):
            break
        if error < 0:
            low, under, over = offset, error, over * (0.5 if error < under / 2 else 1)
        else:
            high, over, under = offset, error, under * (0.5 if error > over / 2 else 1)
    return piece, _before(points, (-normal[0], -normal[1]), -offset)


def divide(points: Sequence[Point], sizes: Sequence[float], slant: float = 0) -> list[list[Point]]:
    """A piece for each size, in order, as near to square as halving makes them."""
    if len(sizes) == 1 or not points:
        return [list(points) for _ in sizes]
    whole = sum(sizes) or 1
    half = min(range(1, len(sizes)), key=lambda count: abs(sum(sizes[:count]) - whole / 2))
    bounds = extent(points)
    normal = (1, slant) if bounds.w > bounds.h * 1.25 else (slant, 1)  # text suits wide pieces
    first, second = cut(points, normal, sum(sizes[:half]) / whole)
    return divide(first, sizes[:half], -slant) + divide(second, sizes[half:], -slant)


def chord(points: Sequence[Point], y: float) -> tuple[float, float]:
    """The left and right edges of the polygon at height `y`."""
    xs = [
        x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        for (x0, y0), (x1, y1) in zip(points, [*points[1:], *points[:1]], strict=True)
        if (y0 <= y) != (y1 <= y)
    ]
    return (min(xs), max(xs)) if xs else (0, 0)


def centroid(points: Sequence[Point]) -> Point:
    weight = cx = cy = 0.0
    for (x0, y0), (x1, y1) in zip(points, [*points[1:], *points[:1]], strict=True):
        cross = x0 * y1 - x1 * y0
        weight, cx, cy = weight + cross, cx + (x0 + x1) * cross, cy + (y0 + y1) * cross
    return (cx / (3 * weight), cy / (3 * weight)) if abs(weight) > 1e-9 else points[0]
