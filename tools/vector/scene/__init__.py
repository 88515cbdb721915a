"""A page as positioned marks and text. Every output format and the geometry check read this.

Lengths are pixels from the top left. Angles are degrees, clockwise from twelve o'clock.
Colours are `#rrggbb` or `#rrggbbaa`.
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from showtable.tools.tables.model import CellRef

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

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
    """The name of an installed family, or the path of a font file."""
    weight: int = 400


class Gradient(NamedTuple):
    """Two colours across a shape's bounds: top to bottom, or left to right."""

    start: str
    end: str
    horizontal: bool = False


Paint = str | Gradient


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
class Icon:
    name: str
    """`lucide:car`, `brand:github` or `emoji:🍕`. Emoji keep their own colours."""
    x: float
    y: float
    size: float
    color: str
    weight: float = 2
    """A line icon's stroke, on its 24-unit grid."""
    clip: Box | None = None
    datum: Datum | None = None
    """A filled icon or pictogram encodes its cell by `clip`, or by `size` when it is whole."""


@dataclass(slots=True)
class Picture:
    data: "bytes | NDArray[np.uint8]"
    """A PNG or JPEG, stretched over `box`, or rows of RGBA pixels that already have its size."""
    box: Box
    opacity: float = 1
    clip: Shape | None = None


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


Mark = Rect | Circle | Wedge | Poly | Icon | Picture | Text


@dataclass(slots=True)
class Scene:
    width: int
    height: int
    ground: str
    backdrop: tuple[Mark, ...] = ()
    """Decoration under everything else. Painted art replaces it."""
    marks: list[Mark] = field(default_factory=list)
    """In painting order."""
    art_box: Box | None = None
    """Room kept free for the topic's motif or a painted illustration."""
    panels: list[tuple[int, Box]] = field(default_factory=list)
    """Each panel of the design on this page, and where."""
    alt_text: str = ""
