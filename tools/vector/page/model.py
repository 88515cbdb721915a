"""What stays the same while a layout is tried in one way after another."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.chart.pen import Pen, surface
from showtable.tools.vector.design import Composition
from showtable.tools.vector.design.template import Template
from showtable.tools.vector.design.themes import Theme
from showtable.tools.vector.scene import Box
from showtable.tools.vector.story.words import Words


@dataclass(frozen=True, slots=True)
class Page:
    width: float
    """Of the layout, which is then scaled to `pixels`."""
    height: float
    pixels: int
    theme: Theme
    typeset: Typesetter
    words: Words
    notes: tuple[str, ...]
    source: str
    composition: Composition = "banner"
    compact: bool = False
    own_subtitle: bool = False
    inset: bool = False
    corner: Box | None = None
    """Where the plate of words stands, if the chart leaves room for it."""
    mirror: bool = False
    fixed_series: Sequence[str] = ()
    number: str = ""
    inks: Sequence[tuple[str, str]] = ()
    """Parts of the headline, each with the colour that the chart gave to what it names."""
    rates: dict[Hashable, float] = field(default_factory=dict)
    """The pixels for each unit, once the panels have agreed on them."""
    template: Template | None = None

    @property
    def margin(self) -> float:
        return 64 if self.width >= 1100 else 44 if self.width >= 900 else 32

    @property
    def beside(self) -> bool:
        wide = self.width >= max(self.height * 1.3, 1300)
        return self.composition in ("sidebar", "split") and wide and not self.template

    @property
    def plated(self) -> bool:
        return self.composition in ("poster", "split")

    def pen(self, ground: str | None = None) -> Pen:
        theme = self.theme
        pen = Pen(theme, self.typeset, surface(ground or theme.ground, theme.ink, theme.ground))
        pen.smallest, pen.fixed_series, pen.shared.agreed = (
            16 if self.compact else 18,
            self.fixed_series,
            self.rates,
        )
        return pen
