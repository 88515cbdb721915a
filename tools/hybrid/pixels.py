"""Reading a page's pixels: what lies behind a word, and whether a mark stands clear of its ground."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from showtable.tools.vector.export.png import rasterise
from showtable.tools.vector.kits.format.part import SOLID, picture
from showtable.tools.vector.scene import LANDSCAPE, Box, Group, Mark, Scene, Shape, Text
from showtable.tools.vector.scene.colors import luminance
from showtable.tools.vector.scene.thorvg import Pixels
from showtable.tools.vector.scene.transform import box_of
from showtable.tools.vector.text.measure import line_boxes

_LINEAR = np.array([luminance(f"#{level:02x}{level:02x}{level:02x}") for level in range(256)], np.float32)
_WEIGHTS = np.array([0.2126, 0.7152, 0.0722], np.float32)
_MOST_SAMPLES = 4000
_STRAY = 20
"""One pixel in this many may be anything. An average would hide a busy ground."""
_DISTINCT, _MOST_LOST = 36, 0.25
_SMOOTH = 14  # levels between pixels that are four apart


def wordless(scene: Scene) -> Pixels:
    return rasterise(replace(scene, marks=[mark for mark in scene.marks if not isinstance(mark, Text)]))


def window(box: Box, pixels: Pixels) -> tuple[slice, slice]:
    """The rows and columns that hold a box, as far as the page reaches."""
    height, width, _ = pixels.shape
    top, left = min(max(math.floor(box.y), 0), height - 1), min(max(math.floor(box.x), 0), width - 1)
    bottom, right = min(math.ceil(box.bottom), height), min(math.ceil(box.right), width)
    return slice(top, max(bottom, top + 1)), slice(left, max(right, left + 1))


def samples(box: Box, pixels: Pixels) -> Pixels:
    step = max(2, round(math.sqrt(max(box.w * box.h, 0) / _MOST_SAMPLES)))
    return pixels[window(box, pixels)][::step, ::step, :3].reshape(-1, 3)


def tones(box: Box, pixels: Pixels) -> tuple[str, str, str]:
    """The darkest, the middling and the lightest colour in a box, but for strays."""
    colors = samples(box, pixels)
    order, skip = _light(colors).argsort(), len(colors) // _STRAY
    dark, middling, light = (
        f"#{colors[order[at]].tobytes().hex()}" for at in (skip, len(order) // 2, -1 - skip)
    )
    return dark, middling, light


def is_smooth(box: Box, pixels: Pixels) -> bool:
    """A sky or a wall is, however it shades from end to end. An edge or a texture is not."""
    patch = pixels[window(box, pixels)][::4, ::4, :3].astype(np.int16)
    steps = np.concatenate([np.abs(np.diff(patch, axis=axis)).max(axis=2).ravel() for axis in (0, 1)])
    return not steps.size or bool((steps > _SMOOTH).mean() < 0.005)


def inks(text: Text) -> Iterator[tuple[str, Box]]:
    """Each colour of each line."""
    for number, box in enumerate(line_boxes(text)):
        for color in (text.color, *(span.color for span in text.spans if span.line == number)):
            yield color, box


def least_contrast(color: str, box: Box, pixels: Pixels) -> float:
    behind, own = _light(samples(box, pixels)) + 0.05, luminance(color) + 0.05
    rank = len(behind) // _STRAY
    return float(np.partition(np.maximum(behind / own, own / behind), rank)[rank])


def carries_data(mark: Mark) -> bool:
    """A shade is left out, as its colour is itself the value."""
    if not isinstance(mark, Shape | Group):
        return False
    return mark.id == LANDSCAPE or bool(mark.datum and mark.datum.channel != "shade")


def alone(mark: Mark, page: Pixels) -> tuple[Pixels, Box]:
    """A mark's own pixels on a clear ground, premultiplied, and their place on the page."""
    assert isinstance(mark, Shape | Group)
    rows, columns = window(box_of(mark).inset(-2, -2), page)
    box = Box(columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start)
    return picture([mark], box, 1), box


def is_lost(mark: Mark, ground: Pixels, designed: Pixels) -> bool:
    """Whether much more of a mark has the colour of this ground than of the one that it was drawn for."""
    own, box = alone(mark, ground)
    step = 1 + (np.count_nonzero(own[..., 3]) > _MOST_SAMPLES) * 2
    own = own[::step, ::step]
    solid = own[..., 3] >= SOLID
    if solid.sum() < 10:
        return False

    def share(page: Pixels) -> float:
        ink, behind = own[solid], page[window(box, page)][::step, ::step][solid]
        change = ink - behind * (ink[:, 3:] / 255)
        return float((np.abs(change).max(axis=1) < _DISTINCT).mean())

    return share(ground) > share(designed) + _MOST_LOST


def _light(colors: Pixels) -> NDArray[np.float32]:
    light: NDArray[np.float32] = _LINEAR.take(colors) @ _WEIGHTS
    return light
