"""Faults that only painted art can bring: lost contrast, and text that the image model made up."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from showtable.tools.audit.ocr import Page, Word
from showtable.tools.findings import Finding
from showtable.tools.vector.check.legibility import wanted_contrast
from showtable.tools.vector.export.png import borrowed_pixels
from showtable.tools.vector.scene import Box, Gradient, Scene, Shape, Text
from showtable.tools.vector.scene.colors import luminance
from showtable.tools.vector.scene.geometry import bounds
from showtable.tools.vector.text.measure import line_boxes

_LINEAR = np.array([luminance(f"#{level:02x}{level:02x}{level:02x}") for level in range(256)], np.float32)
_WEIGHTS = np.array([0.2126, 0.7152, 0.0722], np.float32)
_MOST_SAMPLES = 4000  # pixels read behind one mark


class _Ink(NamedTuple):
    """Something that must stand out from what is behind it."""

    name: str
    box: Box
    color: str
    ratio: float
    """WCAG's least contrast for it."""
    keep: float
    """The share of its unpainted contrast that is enough, where even that is under `ratio`."""


def contrast_faults(composite: Scene, plain: Scene, page: int) -> list[Finding]:
    """Text and data marks that are harder to see on the composite's pixels than they may be."""
    under_text = [
        replace(s, marks=[m for m in s.marks if not isinstance(m, Text)]) for s in (composite, plain)
    ]
    under_marks = [replace(composite, marks=[]), replace(plain, marks=[], backdrop=())]
    findings = []
    for inks, (painted, unpainted) in ((_words(plain), under_text), (_marks(plain), under_marks)):
        with borrowed_pixels(painted) as pixels:
            weak = [(ink, ratio) for ink in inks if (ratio := _contrast(ink, pixels)) < ink.ratio]
        if not weak:
            continue
        with borrowed_pixels(unpainted) as pixels:
            worse = [(ink, ratio) for ink, ratio in weak if ratio < ink.keep * _contrast(ink, pixels)]
        findings += [
            Finding(
                kind="art_contrast",
                message=f"{ink.name} has a contrast of {ratio:.1f} on the painted art.",
                auditor="pixels",
                page=page,
                box=(ink.box.x, ink.box.y, ink.box.right, ink.box.bottom),
            )
            for ink, ratio in worse
        ]
    return findings


def painted_text(painting: Image.Image) -> str:
    """Words that a painting holds. The slower, closer look is taken only if the first finds none."""
    page = Page(painting)
    words = page.read()
    return _legible(words) or _legible(page.read_closely(words))


def _legible(words: list[Word]) -> str:
    """OCR sees lone letters in any ornament, so those do not count."""
    return " ".join(w.text for w in words if w.score >= 0.85 and sum(map(str.isalnum, w.text)) >= 2)


def _words(scene: Scene) -> Iterator[_Ink]:
    for text in scene.marks:
        if isinstance(text, Text):
            ratio = wanted_contrast(text)
            for number, (line, box) in enumerate(zip(text.lines, line_boxes(text), strict=True)):
                colors = [text.color, *(span.color for span in text.spans if span.line == number)]
                yield from (_Ink(f'"{line}"', box, color, ratio, 0.9) for color in dict.fromkeys(colors))


def _marks(scene: Scene) -> Iterator[_Ink]:
    for mark in scene.marks:
        if isinstance(mark, Shape) and mark.datum and mark.fill and mark.datum.channel != "shade":
            fill = mark.fill
            color = (
                fill
                if isinstance(fill, str)
                else fill.start
                if isinstance(fill, Gradient)
                else fill.stops[0][1]
            )
            yield _Ink(f"A {mark.datum.mark}", bounds(mark), color, 3, 0.7)


def _contrast(ink: _Ink, pixels: np.ndarray) -> float:
    """Against the worst twentieth of the pixels behind it: an average would hide a busy ground."""
    x, y, right, bottom = (max(0, round(edge)) for edge in (*ink.box[:2], ink.box.right, ink.box.bottom))
    step = max(2, round(math.sqrt((right - x) * (bottom - y) / _MOST_SAMPLES)))
    behind = _LINEAR.take(pixels[y:bottom:step, x:right:step, :3]).reshape(-1, 3) @ _WEIGHTS + 0.05
    if not behind.size:
        return float("inf")
    own = luminance(ink.color) + 0.05
    rank = len(behind) // 20
    return float(np.partition(np.maximum(behind / own, own / behind), rank)[rank])
