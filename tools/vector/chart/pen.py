"""What forms draw with: a theme's type and inks on one ground, and a record of what has been drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from showtable.tools.tables.model import CellRef
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.chart.frame import Frame, Head, Value
from showtable.tools.vector.chart.scales import Ends, Shared
from showtable.tools.vector.design.themes import Theme
from showtable.tools.vector.scene import Align, Box, Font, Mark, Point, Poly, Role, Scale, Text
from showtable.tools.vector.scene.colors import contrast, legible, mix
from showtable.tools.vector.text.fitting import Block, Unfit, block
from showtable.tools.vector.text.measure import cap_height

Anchor = Literal["top", "middle", "bottom"]
_ABOVE = {"top": 0, "middle": 0.5, "bottom": 1}


class Surface(NamedTuple):
    """The colours that read on one ground."""

    ground: str
    worst: str
    """The ground under a highlight or a shaded range, where there is least contrast."""
    ink: str
    muted: str
    rule: str


@lru_cache(512)
def surface(ground: str, ink: str, paper: str) -> Surface:
    ink = legible(max(ink, paper, key=lambda color: contrast(color, ground)), ground, 7)
    worst = mix(ground, ink, 0.11)
    return Surface(ground, worst, ink, legible(mix(ink, ground, 0.3), worst, 4.9), mix(ground, ink, 0.13))


class Plot(NamedTuple):
    """Where a form put a scale, so that reference lines and ranges can be drawn against it."""

    scale: Scale
    area: Box
    unit: str | None


@dataclass(slots=True)
class Pen:
    theme: Theme
    typeset: Typesetter
    on: Surface
    largest: int = 28
    """The largest size for labels. It is less on a page of several panels, so that they agree."""
    smallest: int = 18
    fixed_series: Sequence[str] = ()
    """Names that keep their place in the palette from picture to picture."""
    reserved: bool = False
    """The accent is the headline's, and is kept from panels that it is not about."""
    gauges: bool = True
    """False beside a chart of shares, whose scale a gauge would seem to be on."""
    wholes: bool = False
    """Some panel has bars that run to 100%."""
    shared: Shared = field(default_factory=Shared)
    marks: list[Mark] = field(default_factory=list)
    scales: dict[str, Scale] = field(default_factory=dict)
    plots: list[Plot] = field(default_factory=list)
    places: dict[CellRef, Box] = field(default_factory=dict)
    """Each category's strip across the plot, by its label's cell."""
    spots: dict[CellRef, Box] = field(default_factory=dict)
    """Each value's mark, or its printed figure once there is one: what a note points at."""
    colors: dict[CellRef, str] = field(default_factory=dict)

    def scale(
        self, frame: Frame, axis: Literal["x", "y"], domain: Ends, room: Ends, unit: str | None
    ) -> Scale:
        """A linear scale for values, which every panel in the same unit shares."""
        if abs(room[1] - room[0]) < 1:
            raise Unfit
        domain = domain if domain[1] > domain[0] else (domain[0], domain[0] + 1)
        room = self.shared.fitted(key := (frame.binding.table, unit), domain, room)
        if (
            frame.order != "time"
            and domain[0] <= 0 <= domain[1]
            and unit is not None
            and frame.form != "scatter"
        ):
            self.shared.kin[key] = "" if unit.startswith("{") else unit
        if frame.is_percent:  # charts of shares in one form are compared, whichever table they are from
            room = self.shared.fitted(frame.form, domain, room)
        return self.keep(Scale("", axis, domain, room))

    def keep(self, scale: Scale) -> Scale:
        """Names any other scale, and puts it in the scene."""
        scale = scale._replace(name=f"{scale.axis}{len(self.scales)}")
        self.scales[scale.name] = scale
        return scale

    def blank(self) -> "Pen":
        """For drawing something that may yet be thrown away."""
        return replace(self, marks=[], plots=[], places={}, spots={})

    def take(self, other: "Pen") -> None:
        self.marks += other.marks
        self.plots += other.plots
        self.places |= other.places
        self.spots |= other.spots

    def words(self, text: str, size: float, weight: int = 400, width: float = 1e9) -> Block:
        lighter = self.theme.text == "Nunito"
        return block(text, Font(self.theme.text, weight + 100 * lighter), size, width)

    def figure(self, value: Value, size: float, width: float = 1e9, signed: bool = False) -> Block:
        """Display faces are for large figures only, and their minus signs and tildes are too slight."""
        if size >= 32 and self.largest > 24 and not self.theme.sober and not signed:
            return block(value.text, self.theme.display, size, width, 1.12)
        return self.words(value.text, size, 700 if value.emphasis or size >= 26 else 600, width)

    def put(
        self,
        text: Block,
        x: float,
        y: float,
        color: str | None = None,
        align: Align = "left",
        at: Anchor = "top",
        role: Role = "label",
        **ties: Any,
    ) -> Box:
        """`ties` are further fields of the Text, such as the cells that it prints."""
        lines, font, size, leading, tracking, w, h = text
        top = y - h * _ABOVE[at]
        if lines:
            baseline = top + size * (leading + cap_height(font)) / 2
            color = color or self.on.ink
            self.marks.append(
                Text(lines, x, baseline, font, size, color, align, leading, tracking, role=role, **ties)
            )
        return Box(x if align == "left" else x - w / 2 if align == "center" else x - w, top, w, h)

    def name(
        self,
        head: Head,
        text: Block,
        x: float,
        y: float,
        align: Align = "left",
        at: Anchor = "top",
        **ties: Any,
    ) -> Box:
        return self.put(text, x, y, ties.pop("color", None), align, at, "label", cells=head.cells, **ties)

    def value(
        self,
        value: Value,
        text: Block,
        x: float,
        y: float,
        align: Align = "left",
        at: Anchor = "top",
        **ties: Any,
    ) -> Box:
        """An emphasised value takes the colour of its mark."""
        color = ties.pop("color", None)
        if color is None and value.emphasis and value.ref in self.colors:
            color = self.tint(self.colors[value.ref], text.size)
        box = self.spots[value.ref] = self.put(
            text, x, y, color, align, at, "value", cells=(value.ref,), **ties
        )
        return box

    def tint(self, color: str, size: float = 0) -> str:
        """A mark's colour, fit for text."""
        return legible(color, self.on.worst, 3.4 if size >= 30 else 4.7)

    def wash(self, color: str | None) -> str:
        """The band behind a highlighted category. On a tinted ground the accent alone would be muddy."""
        ground = self.on.ground if self.theme.dark else mix(self.on.ground, "#ffffff", 0.75)
        return mix(ground, color or self.theme.accent, 0.09)

    def ink_on(self, color: str) -> str:
        """For text on a mark."""
        return "#ffffff" if contrast("#ffffff", color) >= 4.5 else legible(self._darkest, color, 4.8)

    def line(self, points: list[Point], color: str, width: float = 1, dash: float = 0, **ties: Any) -> None:
        self.marks.append(Poly(points, False, stroke=color, stroke_width=width, dash=dash, **ties))

    def rule(self, left: float, right: float, y: float, strong: bool = False) -> None:
        y = round(y) + 0.5 * (not strong)  # on the pixel grid
        self.line([(left, y), (right, y)], self.on.ink if strong else self.on.rule, 1 + strong)

    @property
    def _darkest(self) -> str:
        return self.theme.ground if self.theme.dark else self.theme.ink
