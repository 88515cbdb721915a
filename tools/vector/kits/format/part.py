"""A named piece of a kit's art, and all that can be known of it before there is a table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from math import ceil
from operator import is_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from showtable.tools.vector.export.drawings import Stamps, drawings_of
from showtable.tools.vector.export.halves import by_halves
from showtable.tools.vector.kits.format.svg import CURRENT, BadKit
from showtable.tools.vector.scene import Art, Blend, Box, Group, Matrix, Path, Rect, Shape
from showtable.tools.vector.scene.geometry import Layer, Outline, joined, layer_of
from showtable.tools.vector.scene.regions import area, clipped
from showtable.tools.vector.scene.thorvg import Pixels, paint
from showtable.tools.vector.scene.transform import box_of, reach_of, shapes_in

SOLID = 115
"""Ink of at least this alpha is the mark. Anything fainter, such as a shadow, is not measured."""
_SIDE, _CUTS = 640, 400
Profile = tuple[NDArray[np.float64], NDArray[np.float64]]
"""Rising shares of an area, and the place of the cut that leaves each."""


class Part:
    def __init__(
        self, name: str, art: Art, span: Sequence[float] = (), tiled: bool = False, hole: float = 0
    ) -> None:
        self.name, self.art, self.span, self.tiled, self.hole = name, art, tuple(span), tiled, hole
        self.tinted = lru_cache(64)(self._tinted)
        self.profile = lru_cache(2)(self._profile)

    def _tinted(self, color: str) -> Art:
        marks = [_tint(mark, color[:7]) for mark in self.art]
        return self.art if all(map(is_, marks, self.art)) else self.art.recolored(marks)

    def placed(self, color: str, matrix: Matrix, clip: Shape | None = None, opacity: float = 1) -> Group:
        return Group(self.tinted(color), matrix, clip, opacity)

    @cached_property
    def _solid(self) -> tuple[Box, float, NDArray[np.int64]]:
        reach = reach_of(self.art).inset(-1, -1) if self.art else Box(0, 0, 1, 1)
        k = _SIDE / max(reach.w, reach.h)
        solid = inked_to(picture([Group(self.tinted("#808080"))], reach, k), SOLID)
        xs, ys = np.flatnonzero(solid.any(axis=0)), np.flatnonzero(solid.any(axis=1))
        if not len(xs):
            raise BadKit(f"The kit's #{self.name} draws nothing solid.")
        left, right, top, bottom = int(xs[0]), int(xs[-1]) + 1, int(ys[0]), int(ys[-1]) + 1
        box = Box(reach.x + left / k, reach.y + top / k, (right - left) / k, (bottom - top) / k)
        return box, float(solid.sum()) / k**2, solid[:, left:right].sum(axis=0)

    @property
    def box(self) -> Box:
        """Around its solid ink."""
        return self._solid[0]

    @property
    def ink(self) -> float:
        """The area of its solid ink."""
        return self._solid[1]

    @cached_property
    def reach(self) -> Box:
        """Around all of its shapes, however faint."""
        return box_of(Group(self.art)) if self.art else Box(0, 0, 1, 1)

    def cut(self, share: float) -> float:
        """The x that leaves this share of its solid ink on the left."""
        areas = np.append(0, self._solid[2].cumsum())
        return float(np.interp(share * areas[-1], areas, np.linspace(self.box.x, self.box.right, len(areas))))

    @cached_property
    def silhouette(self) -> Outline:
        """All of its shapes as one polygon, however they are painted."""
        layers = (layer_of(shape)._replace(fill="#000000", stroke=None) for shape, _ in shapes_in(self.art))
        pieces = [piece.outline for layer in layers for piece in clipped(layer, [])]
        if not pieces:
            raise BadKit(f"The kit's #{self.name} encloses no area.")
        return clipped(Layer(joined(pieces), "#000000"), [])[0].outline

    @cached_property
    def area(self) -> float:
        return area(self.silhouette)

    @cached_property
    def edges(self) -> tuple[NDArray[np.complex128], NDArray[np.complex128]]:
        """Where each side of the silhouette starts, and where it ends."""
        rings = self.silhouette.chains(1)
        return np.concatenate([ring[:-1] for ring in rings]), np.concatenate([ring[1:] for ring in rings])

    def _profile(self, upward: bool) -> Profile:
        """The silhouette's area from its foot or its left edge, by Green's theorem on the edges."""
        starts, ends = (points * (1j if upward else 1) for points in self.edges)
        starts, ends = (points[starts.real != ends.real] for points in (starts, ends))
        slopes = (ends - starts).imag / (ends - starts).real
        cuts = np.linspace(starts.real.min(), starts.real.max(), _CUTS)
        areas = np.empty(_CUTS)
        for index, cut in enumerate(cuts):
            a, b = np.minimum(starts.real, cut), np.minimum(ends.real, cut)
            areas[index] = abs(((b - a) * (starts.imag + slopes * ((a + b) / 2 - starts.real))).sum())
        return areas / areas[-1], -cuts if upward else cuts

    def band(self, start: float, end: float, upward: bool) -> tuple[Outline | None, Box]:
        """The piece of the silhouette between two shares of its area, and the strip that holds it."""
        box, (first, last) = self.silhouette.bounds(), np.interp((start, end), *self.profile(upward)).tolist()
        strip = Box(box.x, last, box.w, first - last) if upward else Box(first, box.y, last - first, box.h)
        window = Rect(*(strip.inset(-1, 0) if upward else strip.inset(0, -1)))
        pieces = clipped(Layer(self.silhouette, "#000000"), [layer_of(window)])
        return (pieces[0].outline if pieces else None), strip


def fitted(source: Box, room: Box, k: float | None = None) -> Matrix:
    """Stands `source` on the middle of the room's floor: at scale `k`, or as large as fits."""
    k = min(room.w / source.w, room.h / source.h) if k is None else k
    return k, 0, 0, k, room.cx - source.cx * k, room.bottom - source.bottom * k


class Shot(NamedTuple):
    """What lies in `box`, on a clear ground unless one is given."""

    marks: Sequence[Shape | Group]
    box: Box
    onto: Pixels | None = None


def picture(marks: Sequence[Shape | Group], box: Box, k: float, onto: Pixels | None = None) -> Pixels:
    return pictures([Shot(marks, box, onto)], k)[0]


def pictures(shots: Sequence[Shot], k: float) -> list[Pixels]:
    """At `k` pixels to the unit."""
    stamps: Stamps = {}
    jobs = [
        (
            np.zeros((ceil(box.h * k), ceil(box.w * k), 4), np.uint8) if onto is None else onto,
            drawings_of([Group(tuple(marks), (k, 0, 0, k, -box.x * k, -box.y * k))], stamps),
        )
        for marks, box, onto in shots
    ]

    def paint_some(start: int, stop: int) -> None:
        for pixels, drawings in jobs[start:stop]:
            paint(pixels, drawings)

    by_halves(paint_some, len(jobs))
    return [pixels for pixels, _ in jobs]


def inked_to(pixels: Pixels, alpha: int) -> NDArray[np.bool_]:
    """Where the alpha is at least this. Whole pixels compare ten times faster than every fourth byte."""
    return pixels.view("<u4")[:, :, 0] >= alpha << 24


def _tint(mark: Path | Group, color: str) -> Path | Group:
    """The mark itself, if none of it takes the row's colour."""
    if isinstance(mark, Group):
        marks = tuple(_tint(each, color) if isinstance(each, Path | Group) else each for each in mark.marks)
        return mark if all(map(is_, marks, mark.marks)) else replace(mark, marks=marks)
    fill, stroke = mark.fill, mark.stroke and mark.stroke.replace(CURRENT, color)
    if isinstance(fill, Blend):
        fill = fill._replace(stops=tuple((at, c.replace(CURRENT, color)) for at, c in fill.stops))
    elif isinstance(fill, str):
        fill = fill.replace(CURRENT, color)
    return mark if (fill, stroke) == (mark.fill, mark.stroke) else replace(mark, fill=fill, stroke=stroke)
