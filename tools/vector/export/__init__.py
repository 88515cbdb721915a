"""Scenes as files. Each format's libraries load when it is first asked for."""

from collections.abc import Sequence
from typing import Literal

from showtable.tools.vector.scene import Scene
from showtable.tools.vector.text.caches import picture_done

Format = Literal["png", "svg", "pdf", "pptx"]


def encode(scenes: Sequence[Scene], format: Format) -> list[bytes]:
    """One file a page for PNG and SVG; one file in all for PDF and PPTX."""
    try:
        return _files(scenes, format)
    finally:
        picture_done()


def _files(scenes: Sequence[Scene], format: Format) -> list[bytes]:
    match format:
        case "png":
            from showtable.tools.vector.export.png import to_png

            return [to_png(scene) for scene in scenes]
        case "svg":
            from showtable.tools.vector.export.svg import to_svg

            return [to_svg(scene) for scene in scenes]
        case "pdf":
            from showtable.tools.vector.export.pdf import to_pdf

            return [to_pdf(scenes)]
        case "pptx":
            from showtable.tools.vector.export.pptx import to_pptx

            return [to_pptx(scenes)]
