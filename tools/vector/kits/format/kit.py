"""What a kit declares: its parts, and for each shape of page a layout with its own settings and boxes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from showtable.tools.vector.kits.choose import is_built_in
from showtable.tools.vector.kits.format.part import Part
from showtable.tools.vector.kits.format.svg import (
    DRAWN,
    BadKit,
    Element,
    Svg,
    hex_color,
    length,
    numbers,
    style_of,
    tag,
)
from showtable.tools.vector.scene import Align, Box, Font
from showtable.tools.vector.text.fonts import FAMILIES

VERSION = "1"
PAGES = {"wide": (1600, 900), "square": (1200, 1200), "story": (1080, 1920)}
Rule = Literal["stretch", "repeat", "divide", "slice", "scale", "trace"]
Kind = Literal["amounts", "percentages", "wholes", "time", "stacks"]

_NEEDED = {
    "stretch": "shaft",
    "repeat": "unit",
    "divide": "body",
    "slice": "disc",
    "scale": "glyph",
    "trace": "face",
}
_PART = re.compile(
    rf"({'|'.join(_NEEDED.values())}|foot|tip|stub|lane|under|over|texture|shade|cap|flag)(-[2-9])?"
)
_BOXES = ("title", "marks", "labels", "foot", "keep-out")
_MOST_LAYOUTS, MOST_ROWS = 12, 120

_Words = BeforeValidator(lambda text: text.replace(",", " ").split())
Color = Annotated[str, BeforeValidator(lambda text: hex_color(text)[:7])]
Colors = Annotated[tuple[Color, ...], _Words]


class _Attributes(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, alias_generator=lambda name: name.replace("_", "-")
    )


class Settings(_Attributes):
    """The `data-` attributes of the root. A layout may give any of them again."""

    kit: str
    rule: Rule
    encodes: str = Field(max_length=160, pattern=r"^\D+$")
    encodes_each: str = Field("", max_length=160, pattern=r"^\D*$")
    page: Literal["wide", "square", "story"] = "wide"
    direction: Literal["right", "up"] | None = None
    rows: Annotated[tuple[int, Annotated[int, AfterValidator(lambda most: min(most, MOST_ROWS))]], _Words] = (
        2,
        10,
    )
    series: int = Field(1, ge=1, le=2)
    suits: Annotated[tuple[Kind, ...], _Words] = ()
    subjects: str = ""
    stands_for: str = ""
    hints: str = ""
    unless: str = ""
    font: Literal[tuple(FAMILIES)] = "Bricolage Grotesque"  # type: ignore[valid-type]
    ink: Color = "#1c2230"
    soft: Color | None = None
    accent: Color = "#f2a007"
    accent_ink: Color | None = None
    accent_most: float = Field(1, ge=0, le=1)
    colors: Colors = Field(("#2f6fb0",), min_length=1)
    palette: Colors = ()
    pair: Colors = Field((), max_length=2)
    parts: Colors = ()
    later: Literal["first", "second"] = "second"
    muted: Color | None = None
    thickness: float = Field(120, ge=20, le=400)
    fill: float = Field(0.72, ge=0.3, le=1)
    gap: float = Field(0.08, ge=0, le=1)
    labels: Literal["auto", "above", "beside"] = "auto"
    short: Literal["squash", "cut", "shrink"] = "squash"
    noun: str = Field("figure", max_length=30, pattern=r"^\D+$")
    edge: Color | None = None
    spread: float = Field(0, ge=0, le=1)
    peaks: int = Field(0, ge=0)

    @property
    def upward(self) -> bool:
        return self.direction == "up" if self.direction else self.rule == "divide"

    @property
    def display(self) -> Font:
        return Font(self.font, 700 if self.font == "Space Grotesk" else 800)


class Lettering(_Attributes):
    """The `data-` attributes of a box."""

    box: Literal[_BOXES]  # type: ignore[valid-type]
    ink: Color | None = None
    soft: Color | None = None
    accent_ink: Color | None = None
    align: Align | None = None
    valign: Literal["top", "middle", "bottom"] | None = None


class Area(NamedTuple):
    """A box, and how words are set in it."""

    box: Box
    ink: str
    soft: str
    accent: str
    align: Align | None
    valign: str | None


@dataclass(frozen=True, eq=False)
class Layout:
    settings: Settings
    parts: dict[str, list[Part]]
    """Each part, then its variants: `tip`, `tip-2` and so on."""
    scenery: Callable[[], tuple[Part, ...]]
    """What is behind the marks, and what is in front. It is read when it is first needed."""
    title: Area
    marks: Area
    foot: Area
    labels: tuple[Area, ...]
    keep_out: tuple[Box, ...]

    @property
    def size(self) -> tuple[int, int]:
        return PAGES[self.settings.page]

    @property
    def back(self) -> Part:
        return self.scenery()[0]

    @property
    def front(self) -> Part:
        return self.scenery()[1]

    def part(self, name: str, variant: int = 0) -> Part:
        return self.parts[name][variant % len(self.parts[name])]


@lru_cache(160)  # more than the library holds, as a model's every request looks through all of it
def read_kit(text: str) -> tuple[Layout, ...]:
    """A kit's layouts, in its order. Raises BadKit."""
    svg = Svg(text.removeprefix("\ufeff"))
    if (version := svg.root.get("data-kit")) != VERSION:
        found = f"This kit is of version {version[:10]}" if version else "This SVG is not marked as a kit"
        raise BadKit(f'{found}. ShowTable reads kits whose <svg> has data-kit="{VERSION}".')
    pages = [child for child in svg.root if child.get("data-page")]
    if not 0 < len(pages) <= _MOST_LAYOUTS:
        raise BadKit(
            f'A kit needs 1 to {_MOST_LAYOUTS} layouts, each a <g data-page="wide"> directly in the <svg>.'
        )
    if any(tag(child) in DRAWN and child not in pages for child in svg.root):
        raise BadKit("Put everything in a kit inside its <defs> or a layout.")
    parts: dict[str, list[Part]] = {}
    for name, element in sorted(svg.named.items()):
        if (match := _PART.fullmatch(name)) and not tag(element).endswith(("Gradient", "clipPath")):
            span, tiled = numbers(element.get("data-span", "")), element.get("data-tile") is not None
            if span and (len(span) != 2 or abs(span[0] - span[1]) < 1):
                raise BadKit(f"The data-span of #{name} is two numbers: where it starts and where it ends.")
            hole = min(max(length(element, "data-hole"), 0), 0.9)
            parts.setdefault(match[1], []).append(Part(name, svg.art([element]), sorted(span), tiled, hole))
    layouts = tuple(_layout(svg, page, parts) for page in pages)
    for layout in () if is_built_in(text) else layouts:  # a fault on any page is told at once
        layout.scenery()
    return layouts


def _layout(svg: Svg, page: Element, parts: dict[str, list[Part]]) -> Layout:
    settings: Settings = _validated(Settings, _declared(svg.root) | _declared(page))
    if (needed := _NEEDED[settings.rule]) not in parts:
        raise BadKit(f'The rule {settings.rule} needs a part with id="{needed}".')
    if not 1 <= settings.rows[0] <= settings.rows[1]:
        raise BadKit("The kit's data-rows is the fewest rows that it takes, and then the most.")
    areas: dict[str, list[Area]] = {name: [] for name in _BOXES}
    layers: tuple[list[Element], list[Element]] = ([], [])
    for child in page:
        if child.get("data-box") is None:
            layers[bool(areas["marks"])].append(child)
        else:
            lettering = _validated(Lettering, _declared(child))
            areas[lettering.box].append(_area(child, lettering, settings))
    for name in ("title", "marks", "foot"):
        if len(areas[name]) != 1:
            raise BadKit(f'The {settings.page} layout needs one <rect data-box="{name}"> directly inside it.')
    scenery = cache(lambda: tuple(Part("scene", svg.art(layer, style_of(page))) for layer in layers))
    (title,), (marks,), (foot,) = areas["title"], areas["marks"], areas["foot"]
    keep_out = tuple(area.box for area in (*areas["keep-out"], title, foot))
    return Layout(settings, parts, scenery, title, marks, foot, tuple(areas["labels"]), keep_out)


def _area(element: Element, lettering: Lettering, settings: Settings) -> Area:
    box = Box(*(length(element, key) for key in ("x", "y", "width", "height")))
    width, height = PAGES[settings.page]
    on_page = min(box.x, box.y) >= 0 and box.right <= width and box.bottom <= height
    if tag(element) != "rect" or min(box.w, box.h) < 16 or not (on_page or lettering.box == "keep-out"):
        raise BadKit(
            f"The {settings.page} layout's {lettering.box} box must be a <rect> within {width} by {height}."
        )
    ink = lettering.ink or settings.ink
    soft = lettering.soft or lettering.ink or settings.soft or ink
    accent = lettering.accent_ink or settings.accent_ink or settings.accent
    return Area(box, ink, soft, accent, lettering.align, lettering.valign)


def _declared(element: Element) -> dict[str, str]:
    return {key[5:]: value.strip() for key, value in element.attrib.items() if key.startswith("data-")}


def _validated(model: type[_Attributes], given: dict[str, str]) -> Any:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        known = ", ".join(name.replace("_", "-") for name in model.model_fields)
        why = f"it is none of {known}" if fault["type"] == "extra_forbidden" else fault["msg"]
        raise BadKit(
            f"The kit's data-{str(fault['loc'][0])[:40]} is wrong: {why[0].lower()}{why[1:]}."
        ) from None
