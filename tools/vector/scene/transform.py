"""The box around any mark, and moving, scaling and mirroring it."""

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar, cast

from showtable.tools.vector.scene import (
    IDENTITY,
    Align,
    Art,
    Blend,
    Box,
    Circle,
    Gradient,
    Group,
    Icon,
    Mark,
    Matrix,
    Path,
    Picture,
    Poly,
    Rect,
    Shape,
    Text,
    Wedge,
)
from showtable.tools.vector.scene.geometry import Outline, bounds, compose, joined, outline, union
from showtable.tools.vector.text.measure import line_boxes

M = TypeVar("M", bound=Mark | Shape)
_MIRRORED: dict[Align, Align] = {"left": "right", "center": "center", "right": "left"}


def box_of(mark: Mark | Shape) -> Box:
    """The box around what shows of a mark, without its stroke."""
    match mark:
        case Shape():
            return bounds(mark)
        case Text():
            return union(line_boxes(mark))
        case Icon(_, x, y, size):
            return _within(Box(x, y, size, size), mark.clip)
        case Picture():
            return _within(mark.box, bounds(mark.clip) if mark.clip else None)
        case Group():
            return union(list(_boxes(mark, IDENTITY, {})))


def _boxes(group: Group, outer: Matrix, known: dict[Hashable, Box | None]) -> Iterator[Box]:
    """The box around a group's shapes, if it has any. Art that is repeated is measured once."""
    whole = a, b, c, d, x, y = compose(outer, group.matrix)
    if isinstance(group.marks, Art) and not (b or c):
        if box := group.marks.measured(_own_box):
            yield box_under(box, whole)
        return
    if (key := (id(group.marks), a, b, c, d)) not in known:
        matrix, marks = (a, b, c, d, 0, 0), group.marks
        inner = (box for mark in marks if isinstance(mark, Group) for box in _boxes(mark, matrix, known))
        boxes = [box for box in inner if box.w and box.h]  # a clip may leave nothing of a group
        if own := [drawn for mark in marks if not isinstance(mark, Group) and (drawn := outline(mark)).verbs]:
            boxes.append(joined(own).transformed(matrix).tight_bounds())
        known[key] = union(boxes) if boxes else None
    if box := known[key]:
        clip = outline(group.clip) if group.clip else None
        window = clip.transformed(outer).tight_bounds() if clip and clip.verbs else None
        yield _within(Box(box.x + x, box.y + y, box.w, box.h), window)


def _own_box(marks: tuple[Shape | Group, ...]) -> Box | None:
    return next(_boxes(Group(marks), IDENTITY, {}), None)


def box_under(box: Box, matrix: Matrix) -> Box:
    """The box around where a matrix takes a box."""
    (x, y, w, h), (a, b, c, d, e, f) = box, matrix
    left, top = (
        e + x * a + y * c + min(w * a, 0) + min(h * c, 0),
        f + x * b + y * d + min(w * b, 0) + min(h * d, 0),
    )
    return Box(left, top, abs(w * a) + abs(h * c), abs(w * b) + abs(h * d))


def shapes_in(marks: Iterable[Shape | Group], matrix: Matrix = IDENTITY) -> Iterator[tuple[Shape, Matrix]]:
    """Every shape at any depth, in painting order, with the matrix that takes it to the page."""
    for mark in marks:
        if isinstance(mark, Group):
            yield from shapes_in(mark.marks, compose(matrix, mark.matrix))
        else:
            yield mark, matrix


def reach_of(marks: Iterable[Shape | Group], matrix: Matrix = IDENTITY) -> Box:
    """A box that holds all the ink, strokes included."""
    if isinstance(marks, Art):
        return box_under(marks.measured(reach_of), matrix)
    alike: dict[tuple[Matrix, float], list[Outline]] = {}
    for shape, inner in shapes_in(marks, matrix):
        if (drawn := outline(shape)).verbs:
            alike.setdefault((inner, 2 * shape.stroke_width * math.hypot(*inner[:4])), []).append(drawn)
    return union(
        [
            joined(drawn).transformed(inner).bounds().inset(-spill, -spill)
            for (inner, spill), drawn in alike.items()
        ]
    )


def moved_box(box: Box, dx: float = 0, dy: float = 0, scale: float = 1, mirror: bool = False) -> Box:
    left = -box.right if mirror else box.x
    return Box(dx + left * scale, dy + box.y * scale, box.w * scale, box.h * scale)


def moved(mark: M, dx: float = 0, dy: float = 0, scale: float = 1, mirror: bool = False) -> M:
    """A copy, mirrored about x = 0, then scaled, then shifted. Words, icons and pictures are not flipped.

    To mirror a page, give its width as `dx`.
    """
    return cast(M, _moved(mark, dx, dy, scale, mirror))


def _moved(mark: Mark | Shape, dx: float, dy: float, k: float, mirror: bool) -> Mark | Shape:
    kx = -k if mirror else k
    matrix, move = (kx, 0, 0, k, dx, dy), (dx, dy, k, mirror)
    match mark:
        case Text(_, x, y):
            anchor = mark.anchor and (dx + mark.anchor[0] * kx, dy + mark.anchor[1] * k)
            text = replace(mark, x=dx + x * kx, y=dy + y * k, size=mark.size * k, anchor=anchor)
            if mirror:
                text.align, text.angle = _MIRRORED[mark.align], -mark.angle
            return text
        case Icon(_, x, y, size):
            x, y, size, _ = moved_box(Box(x, y, size, size), *move)
            return replace(mark, x=x, y=y, size=size, clip=mark.clip and moved_box(mark.clip, *move))
        case Picture():
            return replace(mark, box=moved_box(mark.box, *move), clip=mark.clip and moved(mark.clip, *move))
        case Group():
            clip = mark.clip and moved(mark.clip, *move)
            return replace(mark, matrix=compose(matrix, mark.matrix), clip=clip)
        case Rect(x, y, w, h, (a, b, c, d)):
            x, y, w, h = moved_box(Box(x, y, w, h), *move)
            a, b, c, d = (b, a, d, c) if mirror else (a, b, c, d)
            mark = replace(mark, x=x, y=y, w=w, h=h, radii=(a * k, b * k, c * k, d * k))
        case Circle(x, y, r):
            mark = replace(mark, cx=dx + x * kx, cy=dy + y * k, r=r * k)
        case Wedge(x, y, inner, outer, start, sweep):
            start = -start - sweep if mirror else start
            mark = replace(mark, cx=dx + x * kx, cy=dy + y * k, inner=inner * k, outer=outer * k, start=start)
        case Poly(points):
            mark = replace(mark, points=[(dx + x * kx, dy + y * k) for x, y in points])
        case Path(drawn):
            mark = replace(mark, outline=drawn.transformed(matrix))
    mark.stroke_width, mark.dash = mark.stroke_width * k, mark.dash * k
    if isinstance(mark.fill, Blend):
        mark.fill = mark.fill._replace(matrix=compose(matrix, mark.fill.matrix))
    elif mirror and isinstance(mark.fill, Gradient) and mark.fill.horizontal:
        mark.fill = Gradient(mark.fill.end, mark.fill.start, True)
    return mark


def _within(box: Box, clip: Box | None) -> Box:
    if clip is None:
        return box
    x, y = max(box.x, clip.x), max(box.y, clip.y)
    return Box(x, y, max(min(box.right, clip.right) - x, 0), max(min(box.bottom, clip.bottom) - y, 0))
