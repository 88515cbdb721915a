"""The kit's own check, on pixels: each mark is measured as rasterised, and each text against the art."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from showtable.tools.vector.export.png import borrowed_pixels
from showtable.tools.vector.export.runs import Runs
from showtable.tools.vector.kits.format.kit import Layout
from showtable.tools.vector.kits.format.part import SOLID, Shot, inked_to, picture, pictures
from showtable.tools.vector.kits.sheet import Drawn, Sheet
from showtable.tools.vector.scene import Box, Group, Scene, Shape, Text
from showtable.tools.vector.scene.colors import contrast, legible
from showtable.tools.vector.scene.geometry import bounds
from showtable.tools.vector.scene.thorvg import Bitmap, Pixels, paint
from showtable.tools.vector.text.measure import line_boxes

Fault = tuple[str, str, Box]
"""Its kind, its message and its place."""
Window = tuple[slice, slice]
"""Rows and columns of pixels."""

_STEP = 2  # units of the page to a pixel
_K = 1 / _STEP
_MARGIN, _OPAQUE, _DISTINCT = 40, 200, 18
_BUSIEST = 3.5  # the contrast within the ground of one line
_STRAY = 0.1
"""The share of a text's ground that may be anything, as a ruled line or a star is."""
_CORNER, _EDGE = 0.06, 2.05
"""A prop under this share of a figure, and of this contrast with the rest of its ground, is in the way."""
_LIGHT = np.array((0.2126, 0.7152, 0.0722), np.float32)


@lru_cache(128)
def _scenery(layout: Layout) -> tuple[Runs, Runs | None]:
    page = Box(0, 0, *layout.size)
    back, front = (Group(part.tinted(layout.settings.accent)) for part in (layout.back, layout.front))
    # The backdrop is painted as for the finished page, which then finds it ready.
    with borrowed_pixels(Scene(*layout.size, "#ffffff", (back,))) as pixels:
        behind = Runs(np.ascontiguousarray(pixels.view(np.uint32)[::_STEP, ::_STEP]).view(np.uint8))
    return behind, Runs(picture([front], page, _K)) if front.marks else None


@lru_cache(256)
def ground_of(layout: Layout, box: Box) -> str:
    """The backdrop's middling colour in a box."""
    return _extremes(_scenery(layout)[0].pixels(), box, 0.5)[0]


class Proof:
    """The page without its words."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, page = sheet, Box(0, 0, *sheet.layout.size)
        back, front = _scenery(sheet.layout)
        self.pixels = back.pixels()
        self.claims = list(map(_claim, sheet.drawn))
        windows = [_window(self.pixels, claim.inset(-_MARGIN, -_MARGIN)) for claim in self.claims]
        pairs = list(zip(sheet.drawn, windows, strict=True))
        _, *arts = pictures(
            [
                Shot(sheet.under, page, self.pixels),
                *(Shot(drawn.group.marks[1:], _area(window)) for drawn, window in pairs),
                *[Shot(sheet.over, page)] * bool(sheet.over),
            ],
            _K,
        )
        self.cover = front.pixels() if front else None
        """What lies in front of the marks, if anything does."""
        if sheet.over:
            scenery, self.cover = self.cover, arts.pop()
            paint(self.cover, [] if scenery is None else [Bitmap(scenery, 0, 0)])
        self.faults = [
            fault for pair, art in zip(pairs, arts, strict=True) if (fault := self._mark_fault(*pair, art))
        ]
        if sheet.outline:
            self.faults += self._land_faults(back.pixels())
        laid = [
            Bitmap(art, across.start, down.start) for art, (down, across) in zip(arts, windows, strict=True)
        ]
        paint(self.pixels, laid if self.cover is None else [*laid, Bitmap(self.cover, 0, 0)])

    def _mark_fault(self, drawn: Drawn, window: Window, art: Pixels) -> Fault | None:
        datum = drawn.group.datum
        assert datum
        box, name = _claim(drawn), f"The {datum.mark} for {drawn.value.text}"
        solid = inked_to(art, SOLID)
        seen = solid if self.cover is None else solid & ~inked_to(self.cover[window], _OPAQUE)
        inked, shown = np.count_nonzero(solid) / _K**2, np.count_nonzero(seen) / _K**2
        rim = (box.w + box.h) / _K * 1.1 + 16  # a pixel along each edge may fall either way
        rim *= 2 if min(box.w, box.h) < 2 / _K else 1  # and a hairline may fall on both
        if drawn.ink is not None:
            if abs(inked - drawn.ink) > 0.06 * drawn.ink + rim:
                return "wrong_size", f"{name} covers {inked / max(drawn.ink, 1):.0%} of its true area.", box
        elif fault := _length_fault(seen, _area(window), box, upward=datum.channel == "height"):
            return "wrong_size", f"{name} {fault}.", box
        if inked - shown > min(0.2 * inked + rim, 0.7 * inked + 60):
            return "hidden", f"{name} is {1 - shown / inked:.0%} hidden by other art.", box
        if shown > 400 and _blends_in(art, self.pixels[window]):
            return "hidden", f"{name} has the colour of its ground.", box
        return None

    def _land_faults(self, back: Pixels) -> Iterator[Fault]:
        """A landscape must show just below each of its points."""
        floor_level = self.sheet.outline[0][1]
        for (x, y), value in zip(self.sheet.outline[2:-2], self.sheet.frame.values, strict=True):
            box = Box(x - 2, y + 4, 4, min(14, floor_level - y - 4))
            window = _window(back, box)
            if box.h >= 4:
                faint = np.abs(self.pixels[window].astype(np.int16) - back[window]).max() < _DISTINCT / 2
                if faint or (self.cover is not None and inked_to(self.cover[window], _OPAQUE).all()):
                    yield "hidden", f"The landscape does not show at {value.text}.", box

    def settle(self, texts: Sequence[Text]) -> None:
        """Darkens or lightens words that the art would swallow, and records those that no ink can save."""
        for text in texts:
            boxes = [box for box in line_boxes(text) if box.w]
            ranges = [_extremes(self.pixels, box, _STRAY) for box in boxes]
            grounds = {ground for pair in ranges for ground in pair}
            wanted = 3 if text.size >= 24 or (text.size >= 18.5 and text.font.weight >= 700) else 4.5
            inks = {
                ink: _readable(ink, grounds, wanted) for ink in (text.color, *(s.color for s in text.spans))
            }
            if None in inks.values() or any(contrast(*pair) > _BUSIEST for pair in ranges):
                self.faults.append(
                    ("low_contrast", f"{text.lines[0]!r} cannot be read on the art.", boxes[0])
                )
            elif text.role in ("value", "note") and self._is_on_prop(boxes):
                self.faults.append(("overlap", f"{text.lines[0]!r} runs into the scenery.", boxes[0]))
            text.color = inks[text.color] or text.color
            text.spans = tuple(span._replace(color=inks[span.color] or span.color) for span in text.spans)

    def _is_on_prop(self, boxes: Sequence[Box]) -> bool:
        """Whether the scenery has a hard edge under words that stand beside the marks."""
        sheet = self.sheet
        if sheet.outline or not all(box.overlaps(sheet.layout.marks.box) for box in boxes):
            return False
        beside = (
            box.inset(0, box.h * 0.15)
            for box in boxes
            if not any(box.overlaps(claim) for claim in self.claims)
        )
        return any(contrast(*_extremes(self.pixels, box, _CORNER)) > _EDGE for box in beside)


def _claim(drawn: Drawn) -> Box:
    claim = drawn.group.marks[0]
    assert isinstance(claim, Shape)
    return bounds(claim)


def _length_fault(seen: NDArray[np.bool_], area: Box, claim: Box, upward: bool) -> str | None:
    along = np.flatnonzero(seen.any(axis=int(upward)))
    origin, start, length = (area.y, claim.y, claim.h) if upward else (area.x, claim.x, claim.w)
    slack = 2 / _K + 0.012 * length
    if length <= 2 * slack:
        return None
    if len(along) / _K < 0.7 * length:
        return "is mostly missing"
    first, last = origin + along[0] / _K, origin + (along[-1] + 1) / _K
    if max(abs(first - start), abs(last - start - length)) > slack:
        return f"runs from {first:.0f} to {last:.0f} px, and should from {start:.0f} to {start + length:.0f}"
    return None


def _blends_in(art: Pixels, ground: Pixels) -> bool:
    step = max(int((art.shape[0] * art.shape[1]) ** 0.5) // 60, 1)
    art, ground = art[::step, ::step], ground[::step, ::step]
    opaque = inked_to(art, 255)
    ours, theirs = (pixels.view(np.uint32)[:, :, 0][opaque].view(np.uint8) for pixels in (art, ground))
    apart = (np.abs(ours.astype(np.int16) - theirs) >= _DISTINCT).view(np.uint32)  # in any channel
    return len(apart) > 20 and bool(np.count_nonzero(apart) < 0.25 * len(apart))


def _readable(ink: str, grounds: set[str], wanted: float) -> str | None:
    def worst(color: str) -> float:
        return min((contrast(color, ground) for ground in grounds), default=21)

    if worst(ink) >= wanted:
        return ink
    tries = (legible(ink, ground, wanted + 0.2) for ground in sorted(grounds, key=lambda g: contrast(ink, g)))
    return next((color for color in (*tries, "#ffffff", "#000000") if worst(color) >= wanted), None)


def _window(pixels: Pixels, box: Box) -> Window:
    height, width, _ = pixels.shape
    top, left = min(max(floor(box.y * _K), 0), height - 1), min(max(floor(box.x * _K), 0), width - 1)
    bottom, right = min(ceil(box.bottom * _K), height), min(ceil(box.right * _K), width)
    return slice(top, max(bottom, top + 1)), slice(left, max(right, left + 1))


def _area(window: Window) -> Box:
    rows, columns = window
    width, height = columns.stop - columns.start, rows.stop - rows.start
    return Box(columns.start / _K, rows.start / _K, width / _K, height / _K)


def _extremes(pixels: Pixels, box: Box, stray: float) -> tuple[str, str]:
    """The darkest and lightest colours in a box, but for a stray share at each end."""
    patch = pixels[_window(pixels, box)]
    colors = patch[:: max(len(patch) // 12, 1), :: max(patch.shape[1] // 40, 1), :3].reshape(-1, 3)
    skip = int((len(colors) - 1) * stray)
    order = (colors @ _LIGHT).argpartition((skip, -1 - skip))
    return "#" + colors[order[skip]].tobytes().hex(), "#" + colors[order[-1 - skip]].tobytes().hex()
