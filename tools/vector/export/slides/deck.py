"""Scenes as a presentation of native, editable shapes: a slide a scene."""

import io
import zipfile
from collections.abc import Sequence
from typing import Any

from pptx import Presentation
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from showtable.tools.vector.export.markup import headline_of, title_of
from showtable.tools.vector.export.slides.fonts import slide_fonts
from showtable.tools.vector.export.slides.paint import EMU
from showtable.tools.vector.export.slides.shapes import SlideWriter
from showtable.tools.vector.scene import Box, Rect, Scene
from showtable.tools.vector.text.shaping import printable

_TITLE_ONLY, _BLANK = 5, 6
_LONGEST_PROPERTY = 255


def to_pptx(scenes: Sequence[Scene]) -> bytes:
    """Slides share one size, the largest page's; a smaller page sits at the top left of its own."""
    page = Box(0, 0, max(scene.width for scene in scenes), max(scene.height for scene in scenes))
    deck = Presentation()
    _resize(deck, page)
    contents = dict(_add_slide(deck, scene, page) for scene in scenes)
    _embed_fonts(deck, scenes)
    properties = deck.core_properties
    properties.title = title_of(scenes[0])[:_LONGEST_PROPERTY]
    properties.comments = printable(scenes[0].alt_text)[:_LONGEST_PROPERTY]
    properties.last_modified_by = ""
    saved = io.BytesIO()
    deck.save(saved)
    return _filled(saved, contents)


def _resize(deck: Any, page: Box) -> None:
    """The template's layouts are stretched too, so that slides added by hand fit."""
    across, down = page.w * EMU / deck.slide_width, page.h * EMU / deck.slide_height
    for template in (deck.slide_master, *deck.slide_layouts):
        for frame in template.element.xpath(".//p:spPr/a:xfrm"):
            frame.x, frame.cx = round(frame.x * across), round(frame.cx * across)
            frame.y, frame.cy = round(frame.y * down), round(frame.cy * down)
    deck.slide_width, deck.slide_height = page.w * EMU, page.h * EMU
    del deck.element.sldSz.attrib["type"]
    # The template's preview shows a slide that is not ours.
    package = deck.part.package
    package.drop_rel(
        package.relate_to(package.part_related_by(RELATIONSHIP_TYPE.THUMBNAIL), RELATIONSHIP_TYPE.THUMBNAIL)
    )


def _add_slide(deck: Any, scene: Scene, page: Box) -> tuple[str, bytes]:
    """Adds an empty slide. Returns its name in the archive, and its shapes."""
    slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY if headline_of(scene) else _BLANK])
    for placeholder in list(slide.placeholders):
        slide.shapes.element.remove(placeholder.element)
    writer = SlideWriter(scene, lambda data: str(slide.part.get_or_add_image_part(io.BytesIO(data))[1]))
    shapes = [
        writer.shape(Rect(*page, fill=scene.ground[:7]), "Infographic", scene.alt_text),
        writer.group("Backdrop", page, map(writer.mark, scene.backdrop)),
        *map(writer.mark, scene.marks),
    ]
    return slide.part.partname.membername, "".join(shapes).encode()


def _embed_fonts(deck: Any, scenes: Sequence[Scene]) -> None:
    entries, number = "", 0
    for family, styles in slide_fonts(scenes).items():
        entries += f'<p:embeddedFont><p:font typeface="{family}"/>'
        for bold, data in sorted(styles.items()):
            number += 1
            name = PackURI(f"/ppt/fonts/font{number}.fntdata")
            part = Part(name, CONTENT_TYPE.X_FONTDATA, deck.part.package, data)
            link = deck.part.relate_to(part, RELATIONSHIP_TYPE.FONT)
            entries += f'<p:{"bold" if bold else "regular"} r:id="{link}"/>'
        entries += "</p:embeddedFont>"
    if entries:
        deck.element.set("embedTrueTypeFonts", "1")
        listing = parse_xml(f"<p:embeddedFontLst {nsdecls('p', 'r')}>{entries}</p:embeddedFontLst>")
        deck.element.xpath("p:notesSz")[0].addnext(listing)


def _filled(saved: io.BytesIO, contents: dict[str, bytes]) -> bytes:
    """The archive with its slides' shapes, and without the time of writing.

    The shapes go in as text: parsed, thousands of them would take a hundred megabytes.
    """
    result = io.BytesIO()
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            if name in contents:
                data = data.replace(b"</p:spTree>", contents[name] + b"</p:spTree>")
            target.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return result.getvalue()
