"""Putting paintings into a scene, as Picture marks that leave every exact mark where it was."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from showtable.tools.errors import require
from showtable.tools.hybrid.art import Role
from showtable.tools.vector.scene import Box, Circle, Mark, Picture, Rect, Scene, Shape, Text, Wedge
from showtable.tools.vector.scene.geometry import bounds, rgba
from showtable.tools.vector.scene.thorvg import Pixels
from showtable.tools.vector.text.measure import line_boxes

MOST_TEXTURED_MARKS = 60
SMALLEST_TEXTURED_SIDE = 14
GRAIN_TILE = 512
MASK_SCALE = 8
"""The veil is drawn this much smaller than the page, since it is blurred anyway."""


class Painting:
    """One painting, and what is made of it once for all pages and rounds."""

    def __init__(self, image: Image.Image) -> None:
        self._image = image
        self._fitted: dict[tuple[int, int], Pixels] = {}
        self._reduced = cache(image.reduce)
        self._scratch: Pixels | None = None

    def fitted(self, width: int, height: int) -> Pixels:
        if (size := (width, height)) not in self._fitted:
            # Hamming shrinks as sharply in half the time, but enlarges badly.
            shrinks = width < self._image.width and height < self._image.height
            method = Image.Resampling.HAMMING if shrinks else Image.Resampling.BICUBIC
            image = self._reduced(max(1, min(self._image.width // width, self._image.height // height)))
            self._fitted[size] = np.asarray(ImageOps.fit(image, size, method).convert("RGBA"))
        return self._fitted[size]

    def blended(self, left: Pixels, added: Pixels, size: tuple[int, int]) -> Pixels:
        """The painting times `left`, plus `added`. Both are small, and are stretched over it."""
        cv2 = require("cv2", "ocr")  # four times as fast as Pillow on a whole page
        pixels: Pixels = cv2.resize(left, size)
        cv2.multiply(pixels, self.fitted(*size), pixels, 1 / 255)
        self._scratch = cv2.resize(added, size, self._scratch)  # fresh memory costs more than the sums
        cv2.add(pixels, self._scratch, pixels)
        return pixels

    @cached_property
    def grain(self) -> NDArray[np.uint32]:
        """Its fine detail as translucent black and white, which keeps a mark's own colour."""
        grey = ImageOps.fit(self._image.convert("L"), (GRAIN_TILE, GRAIN_TILE))
        detail = np.asarray(grey, np.float32) - np.asarray(grey.filter(ImageFilter.GaussianBlur(12)))
        alpha = np.clip(np.abs(detail) * 28 / max(float(detail.std()), 4), 0, 70).astype(np.uint8)
        shade = (detail > 0) * np.uint8(255)
        tile = np.dstack([shade, shade, shade, alpha]).view(np.uint32)[..., 0]
        return np.pad(tile, (0, GRAIN_TILE), "symmetric")  # so that it repeats unseen


def roles_for(scenes: Sequence[Scene]) -> list[Role]:
    """The paintings that this layout has a place for."""
    roles: list[Role] = ["backdrop"]
    if any(scene.art_box for scene in scenes):
        roles.append("hero")
    if any(map(_texturable, scenes)):
        roles.append("texture")
    return roles


def washed(painting: Image.Image) -> Image.Image:
    """Only the painting's colours, with no shape or letter left."""
    small = painting.resize((32, 32), Image.Resampling.BOX).filter(ImageFilter.GaussianBlur(4))
    return small.resize(painting.size, Image.Resampling.BICUBIC)


def compose(scene: Scene, paintings: Mapping[Role, Painting], calm: float, radius: float) -> Scene:
    page = Box(0, 0, scene.width, scene.height)
    backdrop = Picture(_veiled(paintings["backdrop"], scene, calm), page)
    marks = list(scene.marks)
    if "texture" in paintings and calm < 1:
        marks = list(_textured(scene, paintings["texture"].grain, opacity=min(1, 2.4 * (1 - calm))))
    if "hero" in paintings and (box := scene.art_box):
        hero = paintings["hero"].fitted(round(box.right) - round(box.x), round(box.bottom) - round(box.y))
        plates = [n for n, mark in enumerate(marks, 1) if _is_plate_under(mark, box)]
        marks.insert(max(plates, default=0), Picture(hero, box, clip=_frame(scene, box, radius)))
    return replace(scene, backdrop=(backdrop,), marks=marks)


def _is_plate_under(mark: Mark, box: Box) -> bool:
    """The illustration goes just above these, so that it can hide no text or data."""
    return isinstance(mark, Shape) and bool(mark.fill) and not mark.datum and bounds(mark).overlaps(box)


def _frame(scene: Scene, box: Box, radius: float) -> Shape:
    """Round in the middle of a ring, and otherwise a card."""
    if any(isinstance(m, Wedge) and math.dist((m.cx, m.cy), (box.cx, box.cy)) < m.inner for m in scene.marks):
        return Circle(box.cx, box.cy, min(box.w, box.h) / 2)
    corner = max(radius, 8)
    return Rect(*box, (corner, corner, corner, corner))


def _veiled(painting: Painting, scene: Scene, calm: float) -> Pixels:
    """The painting, fading into the theme's ground behind text and data."""
    mask = Image.new("L", (scene.width // MASK_SCALE, scene.height // MASK_SCALE), 40)
    lines = (box for mark in scene.marks if isinstance(mark, Text) for box in line_boxes(mark))
    draw = ImageDraw.Draw(mask)
    for box in (*lines, *(box for _, box in scene.panels)):
        wide = box.inset(-48, -48)  # so that the blurred edge falls outside the box
        draw.rectangle(
            [edge / MASK_SCALE for edge in (*wide[:2], wide.right, wide.bottom)], round(255 * calm)
        )
    cover = np.asarray(mask.filter(ImageFilter.GaussianBlur(20 / MASK_SCALE)))
    # The share of the art that is left, and the ground that is added to it. Neither changes alpha.
    left = _ramp((255, 255, 255, 255), (0, 0, 0, 255))[cover]
    added = _ramp((0, 0, 0, 0), (*rgba(scene.ground)[:3], 0))[cover]
    return painting.blended(left, added, (scene.width, scene.height))


def _ramp(first: Sequence[int], last: Sequence[int]) -> Pixels:
    return np.linspace(first, last, 256).round().astype(np.uint8)


def _texturable(scene: Scene) -> list[Shape]:
    """Data marks big enough to show a texture. A shade is itself the value, so it gets none."""
    shapes: list[Shape] = [
        mark
        for mark in scene.marks
        if isinstance(mark, Shape)
        and mark.fill
        and mark.datum
        and mark.datum.channel != "shade"
        and min(bounds(mark)[2:]) >= SMALLEST_TEXTURED_SIDE
    ]
    return shapes if len(shapes) <= MOST_TEXTURED_MARKS else []


def _textured(scene: Scene, grain: NDArray[np.uint32], opacity: float) -> Iterator[Mark]:
    chosen = set(map(id, _texturable(scene)))
    for mark in scene.marks:
        yield mark
        if isinstance(mark, Shape) and id(mark) in chosen:
            box = bounds(mark)
            rows = np.arange(round(box.y), round(box.bottom)) % len(grain)
            columns = np.arange(round(box.x), round(box.right)) % len(grain)
            piece = grain[np.ix_(rows, columns)][..., None].view(np.uint8)
            yield Picture(piece, box, opacity, clip=replace(mark, datum=None, track=None))
