"""Scenes as files. A format is one module with its encoder, and a line in `FORMATS`."""

from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Literal, NamedTuple

from showtable.tools.vector.scene import Scene
from showtable.tools.vector.text.caches import picture_done

Format = Literal["png", "svg", "pdf", "pptx"]


class FileType(NamedTuple):
    suffix: str
    media_type: str
    paged: bool
    """Whether one file holds every page. Its encoder then takes all the scenes, and otherwise one."""
    encoder: str
    """`module:function` in this package, so that its libraries load when it is first asked for."""


_SLIDES = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
FORMATS: dict[Format, FileType] = {
    "png": FileType(".png", "image/png", False, "png:to_png"),
    "svg": FileType(".svg", "image/svg+xml", False, "svg:to_svg"),
    "pdf": FileType(".pdf", "application/pdf", True, "pdf:to_pdf"),
    "pptx": FileType(".pptx", _SLIDES, True, "slides.deck:to_pptx"),
}


def encode(scenes: Sequence[Scene], format: Format) -> list[bytes]:
    """One file in all for a paged format, and otherwise one for each scene."""
    kind = FORMATS[format]
    encoder = resolve_name(f"{__name__}.{kind.encoder}")
    try:
        return [encoder(scenes)] if kind.paged else list(map(encoder, scenes))
    finally:
        picture_done()
