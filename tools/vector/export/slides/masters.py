"""The presentation that slides are added to, and how they take on a user's template."""

import io
import re
from typing import Any

from pptx import Presentation
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import XmlPart
from pptx.oxml.ns import nsdecls

from showtable.tools.vector.design.template import ACCENTS, Template
from showtable.tools.vector.export.embed import plain_name
from showtable.tools.vector.scene import EMU, Box, Font
from showtable.tools.vector.text.fonts import WEIGHT_NAMES, face_of

_COLOR = re.compile(r'<a:srgbClr val="(\w{6})">(.*?)</a:srgbClr>')
_ABOUT_OLD_SLIDES = (RELATIONSHIP_TYPE.THUMBNAIL, RELATIONSHIP_TYPE.EXTENDED_PROPERTIES)


def empty_deck(template: Template | None, page: Box) -> Any:
    deck: Any = Presentation(io.BytesIO(template.data) if template else None)
    if not template:
        _resize(deck, page)
    # Nothing of the slides that a template came with may stay in the file.
    for listing in deck.element.xpath("p:sldIdLst | p:custShowLst | p:extLst"):
        deck.element.remove(listing)
    package = deck.part.package
    for name in [name for name, link in package._rels.items() if link.reltype in _ABOUT_OLD_SLIDES]:
        package.drop_rel(name)
    for part in list(package.iter_parts()):
        for name in [name for name, link in part.rels.items() if link.reltype == RELATIONSHIP_TYPE.SLIDE]:
            part.rels.pop(name)
            for jump in part._element.xpath(f'//*[@r:id="{name}"]') if isinstance(part, XmlPart) else ():
                jump.getparent().remove(jump)
        if part.content_type == CONTENT_TYPE.PML_VIEW_PROPS:  # it may list them too
            part.blob = f"<p:viewPr {nsdecls('p')}/>".encode()
    return deck


def _resize(deck: Any, page: Box) -> None:
    """The layouts are stretched too, so that slides added by hand fit."""
    across, down = page.w * EMU / deck.slide_width, page.h * EMU / deck.slide_height
    for layout in (deck.slide_master, *deck.slide_layouts):
        for frame in layout.element.xpath(".//p:spPr/a:xfrm"):
            frame.x, frame.cx = round(frame.x * across), round(frame.cx * across)
            frame.y, frame.cy = round(frame.y * down), round(frame.cy * down)
    deck.slide_width, deck.slide_height = page.w * EMU, page.h * EMU
    del deck.element.sldSz.attrib["type"]


def theme_fonts(template: Template | None) -> dict[str, str]:
    """Each typeface name that stands for one of the template's fonts, and how a slide refers to that."""
    if not template:
        return {}
    return {
        f"{plain_name(face_of(Font(family)))} {weight}".strip(): reference
        for family, reference in ((template.display, "+mj-lt"), (template.text, "+mn-lt"))
        for weight in ("", *WEIGHT_NAMES.values())
    }


def themed(xml: str, template: Template | None) -> str:
    """The template's colours and fonts by reference, so that they follow a change of theme."""
    if not template:
        return xml
    slots = {template.colors[name][1:].upper(): name for name in ("bg2", "tx2", *ACCENTS[::-1], "bg1", "tx1")}
    fonts = theme_fonts(template)
    xml = _COLOR.sub(
        lambda m: f'<a:schemeClr val="{slots[m[1]]}">{m[2]}</a:schemeClr>' if m[1] in slots else m[0], xml
    )
    return re.sub('typeface="(.+?)"', lambda m: f'typeface="{fonts.get(m[1], m[1])}"', xml)
