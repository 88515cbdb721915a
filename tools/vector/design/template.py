"""A user's PowerPoint template: its colours and fonts, and where its layouts put things."""

import colorsys
import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from showtable.tools.errors import InputError
from showtable.tools.vector.design.themes import THEMES, Theme
from showtable.tools.vector.scene import EMU, POINTS_PER_PIXEL, Align, Box, Font
from showtable.tools.vector.scene.colors import is_dark, legible
from showtable.tools.vector.scene.geometry import union
from showtable.tools.vector.text.fonts import FAMILIES
from showtable.tools.vector.text.installed import installed

MOST_BYTES = 200 * 2**20
"""Unpacked."""
ACCENTS = tuple(f"accent{n}" for n in range(1, 7))
_FOOTERS = ("dt", "ftr", "sldNum")
_ALIGNMENTS: dict[str, Align] = {"ctr": "center", "r": "right"}


class Slot(NamedTuple):
    """A placeholder, with the style that it inherits."""

    kind: str
    number: str
    box: Box
    size: float
    color: str
    bold: bool
    caps: bool
    align: Align
    anchor: str
    """t, ctr or b."""
    words: str


class Layout(NamedTuple):
    master: int
    number: int
    ground: str
    title: Slot
    others: tuple[Slot, ...]

    def slot(self, *kinds: str) -> Slot | None:
        return next((slot for slot in self.others if slot.kind in kinds), None)


@dataclass(frozen=True, eq=False)
class Template:
    data: bytes
    """As a .pptx."""
    width: int
    height: int
    colors: dict[str, str]
    """By the names that slides use: tx1, bg1, accent1..."""
    display: str
    text: str
    """The families to measure with: the template's, or a stand-in for one that is not installed."""
    page: Layout
    cover: Layout
    body: Box
    """What a page leaves for the chart."""

    @property
    def theme(self) -> Theme:
        ground = self.page.ground
        return replace(
            THEMES["plain-dark" if is_dark(ground) else "plain"],
            ground=ground,
            ink=legible(self.colors["tx1"], ground, 7),
            palette=tuple(self.colors[name] for name in ACCENTS),
            display=Font(self.display, 700 if self.page.title.bold else 400),
            text=self.text,
        )


def read_template(path: Path) -> Template:
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"The template {path} cannot be read: {error.strerror}.") from error
    return _read(path.resolve(), status.st_mtime_ns, status.st_size)


@lru_cache(2)
def _read(path: Path, _modified: int, _size: int) -> Template:
    from lxml.etree import XMLSyntaxError
    from pptx.exc import PythonPptxError

    try:
        return _template(_as_presentation(path), path)
    except InputError:
        raise
    except (
        OSError,
        LookupError,
        ValueError,
        TypeError,
        zipfile.BadZipFile,
        XMLSyntaxError,
        PythonPptxError,
    ) as error:
        raise InputError(
            f"The template {path} is not a presentation. Save it as .pptx or .potx, with no password."
        ) from error


def _as_presentation(path: Path) -> bytes:
    """A .potx differs only in the type that it declares, which python-pptx refuses."""
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(result := io.BytesIO(), "w") as target:
        if sum(entry.file_size for entry in source.infolist()) > MOST_BYTES:
            raise InputError(
                f"The template {path} is over {MOST_BYTES >> 20} MB. Save it without its slides."
            )
        for name in source.namelist():
            data = source.read(name)
            is_types = name == "[Content_Types].xml"
            target.writestr(
                name, data.replace(b".template.main", b".presentation.main") if is_types else data
            )
    return result.getvalue()


def _template(data: bytes, path: Path) -> Template:
    from pptx import Presentation

    deck: Any = Presentation(io.BytesIO(data))
    masters = [_Master(master) for master in deck.slide_masters]
    layouts = [layout for number, master in enumerate(masters) for layout in master.layouts(number)]
    pages = [layout for layout in layouts if layout.title.kind == "title"]
    if not pages:
        raise InputError(f"The template {path} has no layout with a title. Add one, such as Title Only.")
    width, height = round(deck.slide_width / EMU), round(deck.slide_height / EMU)
    # A section's title stands in the middle of its slide, and leaves no room.
    page = min(
        pages, key=lambda layout: (layout.title.box.cy > height / 3, layout.master, len(_content(layout)))
    )
    master = masters[page.master]
    room = union(_content(page) or master.body or [Box(0, 0, width, height).inset(width / 16, height / 16)])
    top = max(room.y, page.title.box.bottom)
    feet = [slot.box.y for slot in page.others if slot.kind in _FOOTERS and slot.box.y > height * 0.75]
    body = Box(room.x, top, room.w, min([room.bottom, height, *feet]) - top)
    if body.w < 500 or body.h < 260:
        raise InputError(f"The template {path} leaves too little room under its title for a chart.")
    cover = next((layout for layout in layouts if layout.title.kind == "ctrTitle"), page)
    return Template(
        data, width, height, master.colors, master.font("major"), master.font("minor"), page, cover, body
    )


def _content(layout: Layout) -> list[Box]:
    return [slot.box for slot in layout.others if slot.kind not in _FOOTERS]


class _Master:
    def __init__(self, master: Any) -> None:
        from pptx.opc.constants import RELATIONSHIP_TYPE
        from pptx.oxml import parse_xml

        self._master = master
        self._theme = parse_xml(master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob)
        scheme = {
            slot.tag.partition("}")[2]: "#" + (slot[0].get("lastClr") or slot[0].get("val", "")).lower()
            for slot in self._theme.find(".//{*}clrScheme")
        }
        self.colors: dict[str, str] = {
            name: scheme[slot] for name, slot in master.element.xpath("p:clrMap")[0].items()
        }
        self.body = [_box(shape) for shape in master.placeholders if _kind(shape) == "body"]

    def font(self, which: str) -> str:
        family: str = self._theme.find(f".//{{*}}{which}Font/{{*}}latin").get("typeface")
        return family if family in FAMILIES or installed(family, 400) else "Inter"

    def layouts(self, master: int) -> Iterator[Layout]:
        for number, layout in enumerate(self._master.slide_layouts):
            slots = [self._slot(shape) for shape in layout.placeholders if shape.width]
            if title := next((slot for slot in slots if slot.kind in ("title", "ctrTitle")), None):
                others = tuple(slot for slot in slots if slot is not title)
                yield Layout(master, number, self._ground(layout), title, others)

    def _slot(self, shape: Any) -> Slot:
        kind = _kind(shape)
        base = kind if kind in _FOOTERS else "title" if kind in ("title", "ctrTitle") else "body"
        chain = [shape.element, *(each.element for each in self._master.placeholders if _kind(each) == base)]
        style = f"p:txStyles/p:{'other' if base in _FOOTERS else base}Style"

        def inherited(path: str, otherwise: Any) -> Any:
            found = [
                each for element in chain for each in element.xpath(f"p:txBody/a:lstStyle/a:lvl1pPr/{path}")
            ]
            return next(iter(found + self._master.element.xpath(f"{style}/a:lvl1pPr/{path}")), otherwise)

        anchors = (anchor for element in chain for anchor in element.xpath("p:txBody/a:bodyPr/@anchor"))
        return Slot(
            kind,
            shape.element.xpath(".//p:ph")[0].get("idx", "0"),
            _box(shape),
            int(inherited("a:defRPr/@sz", 1800)) / 100 / POINTS_PER_PIXEL,
            self._color(inherited("a:defRPr/a:solidFill/*", None), "tx1"),
            inherited("a:defRPr/@b", "0") in ("1", "true"),
            inherited("a:defRPr/@cap", "none") == "all",
            _ALIGNMENTS.get(inherited("@algn", ""), "left"),
            str(next(anchors, "t")),
            shape.text if shape.has_text_frame else "",
        )

    def _ground(self, layout: Any) -> str:
        """One colour for the background, which may be a blend or a photograph."""
        owner = layout if layout.element.xpath("p:cSld/p:bg") else self._master
        for link in owner.element.xpath("p:cSld/p:bg//a:blip/@r:embed"):
            from PIL import Image

            image = Image.open(io.BytesIO(owner.part.related_part(link).blob)).convert("RGB")
            return "#" + image.resize((1, 1), Image.Resampling.BOX).tobytes().hex()
        found = owner.element.xpath("p:cSld/p:bg//a:schemeClr | p:cSld/p:bg//a:srgbClr")
        return self._color(next(iter(found), None), "bg1")

    def _color(self, element: Any, otherwise: str) -> str:
        if element is None:
            return self.colors[otherwise]
        value: str = element.get("val", "")
        color = (
            "#" + value if element.tag.endswith("srgbClr") else self.colors.get(value, self.colors[otherwise])
        )
        changes = {change.tag.partition("}")[2]: int(change.get("val", 0)) / 100_000 for change in element}
        hue, light, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in bytes.fromhex(color[1:])))
        light = min(max(light * changes.get("lumMod", 1) + changes.get("lumOff", 0), 0), 1)
        return (
            "#" + bytes(round(255 * channel) for channel in colorsys.hls_to_rgb(hue, light, saturation)).hex()
        )


def _kind(shape: Any) -> str:
    return str(shape.element.xpath(".//p:ph")[0].get("type", "obj"))


def _box(shape: Any) -> Box:
    return Box(*(length / EMU for length in (shape.left, shape.top, shape.width, shape.height)))
