"""Faults that only painted art can bring: lost contrast, and text that the image model made up."""

from collections.abc import Iterator
from dataclasses import replace

from PIL import Image

from showtable.tools.audit.ocr import Page, Word
from showtable.tools.findings import Finding
from showtable.tools.hybrid.pixels import carries_data, inks, is_lost, least_contrast, wordless
from showtable.tools.vector.check.legibility import wanted_contrast
from showtable.tools.vector.export.png import rasterise
from showtable.tools.vector.scene import Box, Scene, Text
from showtable.tools.vector.scene.transform import box_of

_KEPT = 0.9
"""Words that were already faint on the unpainted page must keep this share of their contrast."""


def contrast_faults(composite: Scene, plain: Scene, page: int) -> list[Finding]:
    """Words and marks that are harder to see on the composite's pixels than they may be."""
    return [
        Finding(
            kind="art_contrast",
            message=message,
            auditor="pixels",
            page=page,
            box=(box.x, box.y, box.right, box.bottom),
        )
        for message, box in (*_faint_words(composite, plain), *_lost_marks(composite, plain))
    ]


def _faint_words(composite: Scene, plain: Scene) -> Iterator[tuple[str, Box]]:
    painted, unpainted = wordless(composite), wordless(plain)
    texts = ([mark for mark in scene.marks if isinstance(mark, Text)] for scene in (composite, plain))
    for text, before in zip(*texts, strict=True):
        for (color, box), (was, place) in zip(inks(text), inks(before), strict=True):
            ratio = least_contrast(color, box, painted)
            if ratio < wanted_contrast(text) and ratio < _KEPT * least_contrast(was, place, unpainted):
                yield f'"{" ".join(text.lines)}" has a contrast of {ratio:.1f} on the painted art.', box
                break


def _lost_marks(composite: Scene, plain: Scene) -> Iterator[tuple[str, Box]]:
    painted, unpainted = rasterise(replace(composite, marks=[])), rasterise(replace(plain, marks=[]))
    for mark in filter(carries_data, plain.marks):
        if is_lost(mark, painted, unpainted):
            yield "A mark has the colour of the painted art round it.", box_of(mark)


def painted_text(painting: Image.Image) -> str:
    """Words that a painting holds. The slower, closer look is taken only if the first finds none."""
    page = Page(painting)
    words = page.read()
    return _legible(words) or _legible(page.read_closely(words))


def _legible(words: list[Word]) -> str:
    """OCR sees lone letters in any ornament, so those do not count."""
    return " ".join(w.text for w in words if w.score >= 0.85 and sum(map(str.isalnum, w.text)) >= 2)
