"""Marks as what the rasteriser paints. Art that a page repeats is painted once, and stamped."""

import io
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from showtable.tools.vector.scene import (
    IDENTITY,
    Art,
    Circle,
    Group,
    Icon,
    Mark,
    Matrix,
    Paint,
    Picture,
    Rect,
    Shape,
    Text,
)
from showtable.tools.vector.scene.geometry import compose, layer_of, outline
from showtable.tools.vector.scene.icons import icon_layers
from showtable.tools.vector.scene.thorvg import (
    Bitmap,
    Drawing,
    Nest,
    Pixels,
    Placed,
    Prepared,
    Size,
    is_sliver,
    paint,
    size_if_rectangle,
)
from showtable.tools.vector.scene.transform import reach_of, shapes_in
from showtable.tools.vector.text.glyphs import placed_runs, run_layers

_PHASES = 2  # places for a stamp within a pixel, each way
_KEPT_ART = 96
_LARGEST_STAMP = 1 << 19  # pixels

Stamps = dict[Hashable, Bitmap | None]


def drawings_of(marks: Sequence[Mark], stamps: Stamps | None = None) -> list[Drawing]:
    """Calls may share their `stamps` for as long as their marks live."""
    return _Stamper(marks, {} if stamps is None else stamps).drawings(marks, IDENTITY)


class _Stamper:
    def __init__(self, marks: Sequence[Mark], stamps: Stamps) -> None:
        self._uses = Counter(_likenesses(marks, IDENTITY))
        self._stamps = stamps

    def drawings(self, marks: Iterable[Mark | Shape], matrix: Matrix) -> list[Drawing]:
        drawings: list[Drawing] = []
        for mark in marks:
            if isinstance(mark, Circle) and mark.datum and not mark.stroke and matrix is IDENTITY:
                drawings.append(Placed(_dot(mark.r, mark.fill), (1, 0, 0, 1, mark.cx, mark.cy)))
            elif isinstance(mark, Shape):
                drawings.append(layer_of(mark) if matrix is IDENTITY else layer_of(mark).transformed(matrix))
            elif isinstance(mark, Text):
                for placed in placed_runs(mark):
                    drawings += run_layers(placed, mark)
            elif isinstance(mark, Icon):
                drawings += _nested(icon_layers(mark), mark.clip and Rect(*mark.clip), 1, matrix)
            elif isinstance(mark, Picture):
                drawings += _nested([_bitmap(mark)], mark.clip, mark.opacity, matrix)
            else:
                drawings += _nested(
                    self._art(mark, compose(matrix, mark.matrix)), mark.clip, mark.opacity, matrix
                )
        return drawings

    def _art(self, group: Group, matrix: Matrix) -> list[Drawing]:
        likeness = _likeness(group, matrix)
        if self._uses[likeness] > _PHASES**2:
            (x, across), (y, down) = (divmod(round(at * _PHASES), _PHASES) for at in matrix[4:])
            if (key := (likeness, across, down)) not in self._stamps:
                self._stamps[key] = self._stamp(group, (*matrix[:4], across / _PHASES, down / _PHASES))
            if stamp := self._stamps[key]:
                return [Bitmap(stamp.pixels, stamp.x + x, stamp.y + y)]
        return self._members(group, matrix)

    def _members(self, group: Group, matrix: Matrix) -> list[Drawing]:
        if isinstance(group.marks, Art):
            return [Placed(_prepared(group.marks, _slivers(group.marks, matrix)), matrix)]
        return self.drawings(group.marks, matrix)

    def _stamp(self, group: Group, matrix: Matrix) -> Bitmap | None:
        box = reach_of(group.marks, matrix)
        x, y = math.floor(box.x) - 1, math.floor(box.y) - 1
        width, height = math.ceil(box.right) + 1 - x, math.ceil(box.bottom) + 1 - y
        if width * height > _LARGEST_STAMP:
            return None
        pixels = np.zeros((height, width, 4), np.uint8)
        paint(pixels, self._members(group, compose((1, 0, 0, 1, -x, -y), matrix)))
        return Bitmap(pixels, x, y)


@lru_cache(_KEPT_ART)
def _dot(radius: float, fill: Paint | None) -> Prepared:
    return Prepared([layer_of(Circle(0, 0, radius, fill=fill))])


@lru_cache(_KEPT_ART)
def _prepared(art: Art, slivers: frozenset[Size]) -> Prepared:
    return Prepared(_Stamper((), {}).drawings(art, IDENTITY), slivers.__contains__)


def _slivers(art: Art, matrix: Matrix) -> frozenset[Size]:
    across, down = math.hypot(*matrix[:2]), math.hypot(*matrix[2:4])
    return frozenset((w, h) for w, h in art.measured(_rectangles) if is_sliver((w * across, h * down)))


def _rectangles(marks: Sequence[Shape | Group]) -> set[Size]:
    return {size for shape, _ in shapes_in(marks) if (size := size_if_rectangle(outline(shape)))}


def _likeness(group: Group, matrix: Matrix) -> Hashable:
    a, b, c, d, _, _ = matrix
    return id(group.marks), round(a * 1e6), round(b * 1e6), round(c * 1e6), round(d * 1e6)


def _likenesses(marks: Iterable[Mark | Shape], outer: Matrix) -> Iterator[Hashable]:
    seen = set()
    for mark in marks:
        if isinstance(mark, Group):
            matrix = compose(outer, mark.matrix)
            yield (likeness := _likeness(mark, matrix))
            if likeness not in seen and not isinstance(mark.marks, Art):
                seen.add(likeness)
                yield from _likenesses(mark.marks, matrix)


def _nested(
    content: Sequence[Drawing], clip: Shape | None, opacity: float, matrix: Matrix
) -> Sequence[Drawing]:
    if clip is None and opacity == 1:
        return content
    nest = Nest(content, layer_of(clip).transformed(matrix) if clip else None, opacity)
    if nest.clip is None or isinstance(clip, Rect):
        return [nest]
    # ThorVG paints all the content and then cuts it, but for what lies outside a rectangle.
    x, y, w, h = map(math.floor, nest.clip.outline.bounds())
    return [Nest([nest], layer_of(Rect(x - 1, y - 1, w + 4, h + 4)))]


def _bitmap(picture: Picture) -> Bitmap:
    box, data = picture.box, picture.data
    x, y, right, bottom = map(round, (box.x, box.y, box.right, box.bottom))
    if isinstance(data, bytes):
        return Bitmap(_decoded(data, max(right - x, 1), max(bottom - y, 1)), x, y)
    return Bitmap(_premultiplied(data), x, y)


@lru_cache(maxsize=2)
def _decoded(data: bytes, width: int, height: int) -> Pixels:
    from PIL import Image, ImageOps

    image = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA")
    return _premultiplied(np.asarray(image.resize((width, height), Image.Resampling.BICUBIC)))


def _premultiplied(pixels: Pixels) -> Pixels:
    from PIL import Image

    return np.asarray(Image.fromarray(pixels).convert("RGBa"))
