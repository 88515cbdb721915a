"""What forms draw with: a theme's type, inks and mark style, on one ground."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.design.themes import Theme
from showtable.tools.vector.frame import Value
from showtable.tools.vector.scene import (
    Align,
    Box,
    Circle,
    Datum,
    Font,
    Gradient,
    Icon,
    Mark,
    Paint,
    Point,
    Poly,
    Rect,
    Role,
    Span,
    Text,
)  # fmt: skip
from showtable.tools.vector.scene.colors import contrast, fade, is_dark, legible, mix
from showtable.tools.vector.subject import Subject
from showtable.tools.vector.text.fitting import SMALLEST_TEXT, Block, block, size_for_lines
from showtable.tools.vector.text.measure import cap_height, measure


class Surface(NamedTuple):
    """The colours that read on one ground."""

    ground: str
    worst: str
    """The ground where its texture leaves the least contrast."""
    ink: str
    muted: str
    faint: str
    neutral: str


@lru_cache(512)
def surface(ground: str, ink: str, paper: str, texture: str | None = None) -> Surface:
    ink = legible(max(ink, paper, key=lambda color: contrast(color, ground)), ground, 7)
    worst = mix(ground, texture, 0.4 if is_dark(ground) else 0.3) if texture else mix(ground, ink, 0.06)
    muted = legible(mix(ink, ground, 0.28), worst, 5.4)
    return Surface(ground, worst, ink, muted, fade(ink, 0.1), mix(mix(ground, ink, 0.4), "#9c9c9c", 0.5))


@dataclass(slots=True)
class Pen:
    theme: Theme
    subject: Subject
    on: Surface
    marks: list[Mark] = field(default_factory=list)
    focus: Sequence[CellRef] = ()
    fixed_series: Sequence[str] = ()
    accented: str = ""
    """The words that the headline colours."""
    anchors: dict[CellRef, tuple[Box, Literal["right", "above"]]] = field(default_factory=dict)
    """Each printed value, and the side on which a callout may stand."""
    places: dict[Literal["motif", "floor"], Box] = field(default_factory=dict)
    """What a form offers the page: a home for the motif, and a strip for the base band to cover."""
    accents_values: bool = True
    """Not where colour tells the series apart."""
    signed: bool = False
    """Some values are negative. A display face's hyphen is too slight to pass for a minus."""
    on_floor: bool = False
    """Whether the base band may rise behind this panel's labels."""

    def over(self, ground: str) -> "Pen":
        """A pen for the same page, on another ground."""
        return replace(self, on=self.surface_on(ground))

    def surface_on(self, ground: str) -> Surface:
        return surface(ground, self.theme.ink, self.theme.ground)

    def floor(self, box: Box) -> "Pen":
        """The pen for labels that stand below a chart's baseline, in `box`."""
        if not self.on_floor:
            self.line([(box.x, box.y), (box.right, box.y)], self.on.muted, 2)
            return self
        self.places["floor"] = box
        return self.over(self.theme.band)

    def font(self, weight: int = 500) -> Font:
        return Font(
            self.theme.text, weight + 100 if self.theme.text == "Nunito" else weight
        )  # Nunito runs light

    def figure(self, text: str, size: float, width: float = 1e9) -> Block:
        """A value. Display faces are for large sizes only: small, they are misread."""
        return block(text, self.figure_font(size), size, width, 1.12)

    def figure_font(self, size: float) -> Font:
        return self.theme.display if size >= 26 and not self.signed else self.font(700)

    def figure_size(self, texts: Sequence[str], width: float, largest: float) -> float:
        if largest >= 26:
            widest = max((measure(text, self.figure_font(26), 100) for text in texts), default=1)
            if (size := int(min(largest, 100 * width / max(widest, 1)))) >= 26:
                return size
        return size_for_lines(texts, self.font(700), width, min(largest, 25))

    def put(
        self,
        text: Block,
        x: float,
        top: float,
        color: str | None = None,
        align: Align = "left",
        role: Role = "label",
        cells: tuple[CellRef, ...] = (),
        spans: tuple[Span, ...] = (),
    ) -> Box:
        lines, font, size, leading, tracking, w, h = text
        if lines:
            y = top + size * (leading + cap_height(font)) / 2
            color = color or self.on.ink
            self.marks.append(
                Text(lines, x, y, font, size, color, align, leading, tracking, spans, role, cells)
            )
        return Box(x if align == "left" else x - w / 2 if align == "center" else x - w, top, w, h)

    def value(
        self, value: Value, text: Block, x: float, top: float, align: Align = "left", color: str | None = None
    ) -> Box:
        if color is None and self.accents_values and value.ref in self.focus[:1]:
            color = self.tint(self.theme.palette[0], text.size)
        return self.put(text, x, top, color, align, "value", (value.ref,))

    def tint(self, color: str, size: float = SMALLEST_TEXT) -> str:
        """A mark's colour, fit for text."""
        return legible(color, self.on.worst, 3.6 if size >= 26 else 5.4)

    def ink_on(self, color: str, size: float = 0) -> str:
        """For text and icons on a mark. Large ones are white wherever that is enough."""
        if size >= 24 and contrast("#ffffff", color) >= 3.4:
            return "#ffffff"
        return legible(self.surface_on(color).ink, color, 6)

    def sun(self) -> Gradient:
        """The disc behind a motif: pale, so that an illustration of any colour stands out."""
        tint = self.theme.ramp[0] if self.theme.dark else self.theme.tint
        return Gradient(mix(tint, "#ffffff", 0.68), mix(tint, "#ffffff", 0.2))

    def line(self, points: list[Point], color: str, width: float = 1.5, dash: float = 0) -> None:
        self.marks.append(Poly(points, False, stroke=color, stroke_width=width, dash=dash))

    def paint(self, color: str, horizontal: bool = False) -> Paint:
        if self.theme.finish in ("flat", "outline"):
            return color
        light, deep = mix(color, "#ffffff", 0.14), mix(color, self.theme.band, 0.1)
        return Gradient(deep, light, True) if horizontal else Gradient(light, deep)

    def bar(self, box: Box, color: str, datum: Datum, tip: Literal["right", "left", "top", "bottom"]) -> None:
        """A bar in the theme's finish, rounded at its free end only, so that its length stays plain."""
        lying = tip in ("right", "left")
        thickness, length = (box.h, box.w) if lying else (box.w, box.h)
        r = min(self.theme.radius, thickness / 2)
        radii = {"right": (0, r, r, 0), "left": (r, 0, 0, r), "top": (r, r, 0, 0), "bottom": (0, 0, r, r)}
        bar = Rect(*box, radii[tip], fill=self.paint(color, lying), datum=datum)
        self.marks.append(bar)
        if self.theme.finish == "outline" and length > 3:
            bar.stroke, bar.stroke_width = self.on.ink, 2.5 if thickness > 20 else 1.5
        elif self.theme.finish == "flat" and thickness >= 28:  # a fold, as of paper
            fold = (
                box.below(box.h * 0.78) if lying else Box(box.right - box.w * 0.2, box.y, box.w * 0.2, box.h)
            )
            self.marks.append(Rect(*fold, fill="#00000022"))
        elif self.theme.finish == "gloss" and not lying and thickness >= 56 and length > 90:
            shine = Box(box.x + 12, box.y + 20, 7, length - 40)
            self.marks.append(Rect(*shine, (4, 4, 4, 4), fill=Gradient("#ffffff70", "#ffffff08")))

    def badge(self, icon: str | None, cx: float, cy: float, size: float, color: str) -> None:
        """An icon on a disc. With no icon, a plain bullet, so that the row does not look broken."""
        if icon is None:
            self.marks += [
                Circle(cx, cy, size / 2, fill=fade(color, 0.25)),
                Circle(cx, cy, size / 6, fill=color),
            ]
            return
        self.marks.append(
            Circle(cx, cy, size / 2, fill=self.on.faint if icon.startswith("emoji:") else color)
        )
        side = size * (0.66 if icon.startswith("emoji:") else 0.56)
        self.marks.append(Icon(icon, cx - side / 2, cy - side / 2, side, self.ink_on(color, size)))
