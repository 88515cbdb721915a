"""A painted material, cut to each mark's outline. The mark keeps its colour, its shading and its edge."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

from showtable.tools.hybrid.pixels import alone, inks, least_contrast
from showtable.tools.vector.check.legibility import wanted_contrast
from showtable.tools.vector.scene import Box, Group, Mark, Picture, Shape, Text
from showtable.tools.vector.scene.thorvg import Pixels
from showtable.tools.vector.scene.transform import box_of, moved_box

MOST_MARKS, SMALLEST_SIDE = 60, 14
_TILE = 768
_DEPTH, _HUE = 0.11, 0.45  # how far the light varies, and how much of the painting's own colour comes through
_STRENGTHS = (1, 0.6, 0.35, 0.15)

Grain = NDArray[np.float32]


def paintable(marks: Sequence[Mark]) -> list[Mark]:
    """The marks that are large enough to show a material, and few enough."""
    filled = (mark for mark in marks if not isinstance(mark, Shape) or mark.fill)
    large = [mark for mark in filled if min(box_of(mark)[2:]) >= SMALLEST_SIDE]
    return large if len(large) <= MOST_MARKS else []


def grain_of(painting: Image.Image) -> Grain:
    """How far each pixel is from those round it. Broad light is taken out, as it would recolour a mark."""
    tile = ImageOps.fit(painting.convert("RGB"), (_TILE, _TILE))
    detail = np.asarray(tile, np.float32) - np.asarray(tile.filter(ImageFilter.GaussianBlur(24)))
    light = detail.mean(axis=2, keepdims=True)
    grain = np.tanh((light + _HUE * (detail - light)) / max(float(light.std()), 5) / 2.5) * 2.5 * _DEPTH
    return np.pad(grain, ((0, _TILE), (0, _TILE), (0, 0)), "symmetric").astype(
        np.float32
    )  # it repeats unseen


def coat(mark: Mark, grain: Grain, texts: Sequence[Text], page: Pixels) -> Picture | None:
    """What lies over a mark: it stops a pixel short of the edge, which stays the drawn one."""
    own, box = alone(mark, page)
    solid = own[..., 3] == 255
    solid[1:-1, 1:-1] &= solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
    if not solid.any():
        return None
    rows, columns = (np.arange(start, start + count) % len(grain) for start, count in (box[1::2], box[::2]))
    if isinstance(mark, Shape | Group) and mark.datum and mark.datum.channel == "height":
        grain = grain.transpose(1, 0, 2)  # it runs along the mark
    relief = grain[np.ix_(rows.astype(int), columns.astype(int))]
    if isinstance(mark, Shape) and min(box.w, box.h) > 40:  # a kit's art has its own shading
        relief = relief + _bevel(solid)
    color = own[..., :3].astype(np.float32)
    # Shade is held back on pale colours, which it would soil, and light adds white so that it shows on dark.
    change = relief * np.where(
        relief < 0, color * (1 - color.min(axis=2, keepdims=True) / 450), 0.55 * color + 70
    )
    on_it = [(text, ink) for text in texts for ink in inks(text) if box.overlaps(ink[1])]
    for strength in _STRENGTHS[bool(on_it) :]:  # under words it is never at full strength
        pixels = np.dstack([np.clip(color + strength * change, 0, 255), solid * 255]).astype(np.uint8)
        pixels[~solid] = own[~solid] * np.array((1, 1, 1, 0), np.uint8)
        if all(_readable(text, *ink, box, pixels, own) for text, ink in on_it):
            return Picture(pixels, box)
    return None


def _readable(text: Text, color: str, line: Box, box: Box, coated: Pixels, bare: Pixels) -> bool:
    place = moved_box(line, -box.x, -box.y)
    return least_contrast(color, place, coated) >= min(
        wanted_contrast(text), least_contrast(color, place, bare)
    )


def _bevel(solid: NDArray[np.bool_]) -> Grain:
    """Light from the upper left, inside the outline."""
    soft = Image.fromarray(solid.astype(np.uint8) * 255).filter(ImageFilter.GaussianBlur(3))
    down, across = np.gradient(np.asarray(soft, np.float32) / 255)
    return np.asarray(3 * down + 2 * across, np.float32)[..., None]
