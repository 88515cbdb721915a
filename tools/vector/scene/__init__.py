"""A page as positioned marks and text. Every output format and the geometry check read this.

Lengths are pixels from the top left. Angles are degrees, clockwise from twelve o'clock.
Colours are `#rrggbb` or `#rrggbbaa`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from math import log10
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from showtable.tools.tables.model import CellRef

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from showtable.tools.vector.chart.frame import Frame
    from showtable.tools.vector.design.template import Layout, Template
    from showtable.tools.vector.scene.geometry import Outline

POINTS_PER_PIXEL = 0.6
"""A 1600-pixel page becomes a standard wide slide, 13.33 inches across."""
EMU = round(12700 * POINTS_PER_PIXEL)
"""A slide's units in one pixel."""

SCENERY, LANDSCAPE = "scenery", "landscape"
"""The ids of decoration among the marks, which painted art replaces, and of a kit's art for a series."""

T = TypeVar("T")
Point = tuple[float, float]
Channel = Literal["width", "height", "angle", "area", "x", "y", "shade"]
Align = Literal["left", "center", "right"]
Role = Literal["headline", "topic", "hero", "caption", "title", "label", "value", "axis", "note"]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    def inset(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def below(self, dy: float) -> "Box":
        """What is left once `dy` is taken off the top."""
        return Box(self.x, self.y + dy, self.w, self.h - dy)

    def overlaps(self, other: "Box") -> bool:
        x, y, w, h = other
        return self.x < x + w and x < self.x + self.w and self.y < y + h and y < self.y + self.h


class Font(NamedTuple):
    family: str
    """The name of one of ShowTable's families or of an installed one, or the path of a font file."""
    weight: int = 400


class Gradient(NamedTuple):
    """Two colours across a shape's bounds: top to bottom, or left to right."""

    start: str
    end: str
    horizontal: bool = False


Matrix = tuple[float, float, float, float, float, float]
"""As SVG's `matrix(a b c d e f)`."""
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


class Blend(NamedTuple):
    """Any number of colours along a line, or outwards from `start` if there is a `radius`."""

    stops: tuple[tuple[float, str], ...]
    start: Point
    end: Point
    radius: float | None = None
    matrix: Matrix = IDENTITY
    """From the gradient's own coordinates to those of its shape."""


Paint = str | Gradient | Blend


class Scale(NamedTuple):
    """Values to pixels, kept with the scene so that every mark and tick can be checked against it.

    The range of `x` and `y` is a position on the page. That of `area` is in square pixels, and of `angle`
    in degrees.
    """

    name: str
    axis: Literal["x", "y", "area", "angle"]
    domain: tuple[float, float]
    range: tuple[float, float]
    log: bool = False

    def __call__(self, value: float) -> float:
        (low, high), (start, end) = self.domain, self.range
        if self.log:
            value, low, high = log10(value), log10(low), log10(high)
        return start + (value - low) / (high - low) * (end - start) if high != low else start


class Tick(NamedTuple):
    """Ties a guide, or the figure printed on it, to a value on a scale."""

    scale: str
    value: float


class Derived(NamedTuple):
    """A printed figure that is computed from cells. A `share` is the first cell's, of the sum of the rest."""

    operation: Literal["sum", "difference", "share"]
    cells: tuple[CellRef, ...]


class Datum(NamedTuple):
    """Ties a mark to the cell that it encodes."""

    cell: CellRef
    mark: str
    """What a reader would call it: bar, slice, dot..."""
    channel: Channel
    scale: str
    """Marks that name the same scale must agree on pixels per unit."""
    whole: float | None = None
    """What the scale's full size stands for: 360 degrees, or the shapes that name it as `track`."""
    start: float = 0
    """The value at which a length begins: zero, or the end of the mark that it is stacked on."""
    across: tuple[str, CellRef] | None = None
    """A point's other scale, and the cell that places it there: a date, or a second value."""
    place: tuple[str, str] | None = None
    """On a map, the scales that take the atlas's projection across the page and down it."""


@dataclass(slots=True, kw_only=True)
class Shape:
    fill: Paint | None = None
    stroke: str | None = None
    """Strokes have round caps and joins."""
    stroke_width: float = 0
    dash: float = 0
    """The length of each dash and gap; 0 is solid."""
    datum: Datum | None = None
    track: str | None = None
    """The scale whose whole this shape draws, as the empty part of a gauge does."""
    tick: Tick | None = None
    """The value that a gridline or reference line stands at."""
    key: CellRef | None = None
    """The label or header that this swatch or leader line explains."""
    id: str = ""


@dataclass(slots=True)
class Rect(Shape):
    x: float
    y: float
    w: float
    h: float
    radii: tuple[float, float, float, float] = (0, 0, 0, 0)
    """Clockwise from the top left; each is cut to half the shorter side."""


@dataclass(slots=True)
class Circle(Shape):
    cx: float
    cy: float
    r: float


@dataclass(slots=True)
class Wedge(Shape):
    cx: float
    cy: float
    inner: float
    outer: float
    start: float
    sweep: float


@dataclass(slots=True)
class Poly(Shape):
    points: list[Point]
    closed: bool = True
    vertices: tuple[Datum, ...] = ()
    """For a line through data, the cell that each point encodes."""


@dataclass(slots=True)
class Path(Shape):
    """Any outline, with curves and holes."""

    outline: "Outline"
    even_odd: bool = False
    round_ends: bool = True


class Art(tuple["Path | Group", ...]):
    """A group's marks that outlive the page and never change, so that work done on them can be kept."""

    __hash__ = object.__hash__

    @cached_property
    def _measures(self) -> dict[object, Any]:
        return {}

    def measured(self, measure: "Callable[[tuple[Path | Group, ...]], T]") -> T:
        """Worked out once, for all its colours."""
        if measure not in self._measures:
            self._measures[measure] = measure(tuple(self))
        found: T = self._measures[measure]
        return found

    def recolored(self, marks: "Iterable[Path | Group]") -> "Art":
        art = Art(marks)
        art._measures = self._measures
        return art


@dataclass(slots=True)
class Group:
    """Art that is moved, clipped or faded as one. The same tuple at the same size is rasterised once."""

    marks: "tuple[Shape | Group, ...]"
    matrix: Matrix = IDENTITY
    clip: Shape | None = None
    """In the coordinates outside the group, so `matrix` does not move it."""
    opacity: float = 1
    datum: Datum | None = None
    id: str = ""


@dataclass(slots=True)
class Icon:
    name: str
    """`lucide:car`, `brand:github` or `emoji:🍕`."""
    x: float
    y: float
    size: float
    color: str
    weight: float = 2
    """A line icon's stroke, on its 24-unit grid."""
    clip: Box | None = None
    datum: Datum | None = None
    """A filled icon or pictogram encodes its cell by `clip`, or by `size` when it is whole."""
    id: str = ""


@dataclass(slots=True)
class Picture:
    data: "bytes | NDArray[np.uint8]"
    """A PNG or JPEG, stretched over `box`, or rows of RGBA pixels that already have its size."""
    box: Box
    opacity: float = 1
    clip: Shape | None = None
    id: str = ""


class Span(NamedTuple):
    """Characters `start` to `end` of one line, in another colour."""

    line: int
    start: int
    end: int
    color: str


@dataclass(slots=True)
class Text:
    lines: tuple[str, ...]
    x: float
    """The left edge, middle or right edge of each line, as `align` says."""
    y: float
    """The first baseline."""
    font: Font
    size: float
    color: str
    align: Align = "left"
    leading: float = 1.25
    """From baseline to baseline, in ems."""
    tracking: float = 0
    """Extra space after each letter, in ems."""
    spans: tuple[Span, ...] = ()
    role: Role = "label"
    cells: tuple[CellRef, ...] = ()
    """The cells whose text this prints."""
    tick: Tick | None = None
    derived: Derived | None = None
    anchor: Point | None = None
    """Where its leader line ends, if it had to stand away from its mark."""
    angle: float = 0
    """Turned clockwise about (`x`, `y`)."""
    id: str = ""


Mark = Rect | Circle | Wedge | Poly | Path | Group | Icon | Picture | Text


@dataclass(slots=True)
class Scene:
    width: int
    height: int
    ground: str
    backdrop: tuple[Mark, ...] = ()
    """Decoration under everything else. Painted art replaces it."""
    marks: list[Mark] = field(default_factory=list)
    """In painting order."""
    panels: list[tuple[int, Box]] = field(default_factory=list)
    """Each panel of the design on this page, and where."""
    scales: dict[str, Scale] = field(default_factory=dict)
    alt_text: str = ""
    editable: "list[tuple[Frame, Box]]" = field(default_factory=list)
    """The cells behind each panel that a slide should hold as a native chart or table, and where it is."""
    template: "tuple[Template, Layout] | None" = None
    """A slide then puts each text whose id is the kind of one of the layout's placeholders into it."""
