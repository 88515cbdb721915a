"""A chart as PowerPoint thinks of one, and the search through a panel's marks from which it is made."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import isclose
from typing import Literal, NamedTuple, TypeVar

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.chart.frame import Frame, Head, Value
from showtable.tools.vector.export.slides.charts.workbook import Cell, number_format
from showtable.tools.vector.scene import Box, Mark, Point, Poly, Scale, Shape, Text
from showtable.tools.vector.scene.transform import box_of

M = TypeVar("M", bound=Mark)


class Label(NamedTuple):
    """A point's figure. It follows the workbook, unless it has no `format`."""

    text: Text
    format: str
    position: str
    shift: Point = (0, 0)
    named: Literal["", "series", "category"] = ""


@dataclass(slots=True)
class Series:
    kind: Literal["bar", "line", "area", "scatter", "doughnut"]
    column: int
    """Of the workbook."""
    looks: Sequence[Shape | None] = ()
    """Each point's bar, slice or stretch of line. With none, the series is unseen."""
    dots: Sequence[Shape | None] = ()
    labels: dict[int, Label] = field(default_factory=dict)
    trend: Shape | None = None


@dataclass(slots=True)
class Axis:
    low: float | None = None
    high: float | None = None
    """None leaves it to PowerPoint."""
    reverse: bool = False
    log: bool = False
    dated: bool = False
    step: float | None = None
    format: str = "General"
    text: Text | None = None
    """How its labels look, if it has any."""
    line: Shape | None = None
    grid: Shape | None = None


@dataclass(slots=True)
class Chart:
    plot: Box
    rows: list[list[Cell]]
    """The workbook: headers, and then a row for each category."""
    series: list[Series]
    along: Axis = field(default_factory=Axis)
    """The axis of values."""
    across: Axis = field(default_factory=Axis)
    lying: bool = False
    stacked: bool = False
    gap: float = 0
    """Between categories, in widths of a bar."""
    overlap: float = 0
    hole: float = 0
    replaces: list[Mark] = field(default_factory=list)


class Panel:
    """The marks of one panel. What a native chart or table stands in for is taken out."""

    def __init__(self, frame: Frame, marks: Iterable[Mark], scales: dict[str, Scale], ground: str) -> None:
        self.frame, self.scales, self.ground = frame, scales, ground
        self.marks = {id(mark): mark for mark in marks}
        self.taken: list[Mark] = []
        self._texts = {
            mark.cells[0]: mark for mark in self.find(Text) if len(mark.cells) == 1 and mark.role != "note"
        }

    def find(self, kind: type[M], wanted: Callable[[M], object] = bool) -> list[M]:
        return [mark for mark in self.marks.values() if isinstance(mark, kind) and wanted(mark)]

    def take(self, marks: Iterable[Mark | None]) -> None:
        self.taken += [self.marks.pop(id(mark)) for mark in marks if mark and id(mark) in self.marks]

    def finish(self, chart: Chart) -> Chart:
        chart.replaces, self.taken = self.taken, []
        return chart

    def text(self, cell: CellRef | None) -> Text | None:
        text = cell and self._texts.get(cell)
        return text if text and id(text) in self.marks else None

    def label(self, value: Value, position: str, middle: Point | None = None) -> Label | None:
        """Takes a value's printed figure. `middle` is where PowerPoint would centre it."""
        text = self.text(value.ref)
        code = text and value.number is not None and number_format(" ".join(text.lines), value.number)
        if not text or not code:
            return None
        self.take([text])
        return Label(text, code, position, shift_to(box_of(text), middle) if middle else (0, 0))

    def names(self, heads: Sequence[Head], fits: Callable[[Box], bool]) -> Text | None:
        """Takes the categories' labels if all stand where an axis would put them. Gives the plainest."""
        texts = [text for head in heads if (text := self.text(head.ref)) and fits(box_of(text))]
        if len(texts) < len(heads) or any(head.icon or head.rank for head in heads):
            return None
        self.take(texts)
        return min(texts, key=lambda text: text.font.weight)

    def axis(self, scale: Scale) -> Axis:
        """Takes a scale's gridlines and figures, if they step evenly from its start as PowerPoint's do."""
        start, end = scale.range
        axis = Axis(*scale.domain, reverse=(end < start) == (scale.axis == "x"), log=scale.log)
        texts = self.find(
            Text, lambda text: text.role == "axis" and text.tick and text.tick.scale == scale.name
        )
        figures = {text.tick.value: text for text in texts if text.tick}
        ticks = sorted(figures)
        steps = [b / a if scale.log else b - a for a, b in pairwise(ticks)]
        if not steps or not isclose(ticks[0], scale.domain[0]) or not isclose(min(steps), max(steps)):
            return axis
        top = max(ticks, key=abs)
        figure = re.sub(
            r" [^\W\d].*", "", figures[top].lines[0]
        )  # a format would put its words on every tick
        if code := number_format(figure, top, ticks[0] if scale.log else steps[0]):
            lines = self.guides(scale, ticks)
            self.take([*texts, *lines])
            axis.step, axis.format, axis.text = steps[0], code, texts[0]
            axis.grid = next(
                (line for line in lines if line.tick and line.tick.value and max(box_of(line)[2:]) > 20), None
            )
        return axis

    def guides(self, scale: Scale, values: Sequence[float]) -> list[Poly]:
        """The gridlines at these values, but no reference line."""
        wanted = {(scale.name, value) for value in values}
        return self.find(
            Poly, lambda line: line.tick in wanted and not line.dash and line.stroke != self.ground
        )

    def take_seams(self, plot: Box) -> None:
        """The lines in the ground's colour that part neighbouring marks."""
        room = plot.inset(-1, -1)
        self.take(
            self.find(
                Poly,
                lambda line: line.stroke == self.ground and not line.tick and room.overlaps(box_of(line)),
            )
        )


def shift_to(box: Box, middle: Point) -> Point:
    shift = box.cx - middle[0], box.cy - middle[1]
    return shift if max(map(abs, shift)) > 6 else (0, 0)


def sheet(frame: Frame, items: Sequence[Head], columns: Sequence[int]) -> list[list[Cell]]:
    rows: list[list[Cell]] = [[item.text, *(item.values[s].number for s in columns)] for item in items]
    corner = frame.label.text if frame.label else ""
    return [[corner, *(frame.series[s].text or "Value" for s in columns)], *rows]


def pitch_of(places: dict[int, float]) -> float | None:
    """The distance from one category to the next, if they are evenly spaced."""
    first, last = min(places), max(places)
    pitch = (places[last] - places[first]) / (last - first or 1)
    even = all(abs(places[first] + (n - first) * pitch - at) <= 0.12 * abs(pitch) for n, at in places.items())
    return pitch if even and pitch else None
