"""The cells of one panel, arranged as categories by series for a form to draw."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from showtable.tools.tables.model import CellRef, Table
from showtable.tools.tables.typeset import Typesetter

Emphasis = Literal["subject", "compared"] | None
COMPARED_KINDS = ("item", "other", "average")
NO_DIFFERENCE = "1 = no difference"
LONG_LIST = 14
"""Past so many places, a map lists only the highest and the lowest."""
TIME = "{time}"
"""In place of a unit, for a scale of dates."""
MOST_PRINTED, LONG_SERIES = 60, 24
"""Past so many values, or so many dates, an axis and key points stand in for printing each."""


@dataclass(slots=True)
class Value:
    ref: CellRef
    typeset: Typesetter
    number: float | None = None
    """None if the cell is missing, is not a quantity, or is in another unit than its series."""
    span: tuple[float, float] | None = None
    emphasis: Emphasis = None
    reworded: str = ""

    @property
    def text(self) -> str:
        """Typeset when it is asked for: a dense chart prints few of its figures."""
        return self.reworded or self.typeset.cell(self.ref)


@dataclass(slots=True)
class Head:
    """A category or a series: a row or a column of the table."""

    name: str
    """As typed, which is how a design names it."""
    text: str
    ref: CellRef | None
    kind: str = "item"
    """Its kind as a row or value column; the role of any other column."""
    time: float | None = None
    status: str = "actual"
    tone: int | None = None
    unit: str | None = None
    group: str = ""
    icon: str | None = None
    color: str | None = None
    """The colour that was asked for."""
    emphasis: Emphasis = None
    precedence: int = 0
    """Its place among the highlights: the first has the accent."""
    span: tuple[float, float] | None = None
    """The ends of the bin that it counts."""
    rank: Value | None = None
    values: Sequence[Value] = ()
    """A category's value in each series."""
    extras: Sequence[Value] = ()
    """Its cells in the columns that no mark encodes."""

    @property
    def cells(self) -> tuple[CellRef, ...]:
        return (self.ref,) if self.ref else ()


class Binding(NamedTuple):
    """A design's panel, with its names resolved to positions."""

    table: int
    columns: tuple[int, ...]
    groups: tuple[int, ...] = ()
    transpose: bool = False
    sort: bool = False
    log: tuple[Literal["x", "y"], ...] | None = None
    """None leaves it to the form."""


class Remark(NamedTuple):
    """Words that stand beside the mark of one cell."""

    cell: CellRef
    text: str
    about: str = ""
    """What to call the cell at the foot, if there is no room beside it. Without one, it may be left out."""


class Reference(NamedTuple):
    """A line at a value, or a shaded band up to `end`."""

    value: float
    text: str
    end: float | None = None
    unit: str | None = None
    """That of the scale which it is on, if the panel has several."""
    row: Head | None = None
    """The table's own target row, if it comes from one."""


class Period(NamedTuple):
    """A shaded run of categories, by the cells of its first and last."""

    first: CellRef
    last: CellRef
    text: str


def ranks_across_groups(table: Table) -> bool:
    """A long list of one amount, whose groups only say what kind of thing each row is."""
    if len(table.rows) < 14 or len(values := table.value_columns) != 1 or table.order not in ("none", "rank"):
        return False
    kinds = any(column.role == "group" for column in table.columns) and 1 < len(table.groups) <= 6
    sizes = set(Counter(row.group for row in table.rows).values())
    return (
        kinds
        and not (len(sizes) == 1 and len(table.rows) > 24)  # the top ten of each are no ranking of all
        and table.columns[values[0]].unit not in (None, "%")
        and len({table.label(r) for r in range(len(table.rows))}) == len(table.rows)
    )


@dataclass(slots=True)
class Frame:
    binding: Binding
    table: Table
    label: Head | None
    """The header over the categories."""
    items: list[Head]
    series: list[Head]
    extras: list[Head]
    asides: list[Head]
    """Totals and other rows that are printed but not compared."""
    order: str
    series_order: str
    title: str = ""
    caption: str = ""
    """The measure and unit, where the subtitle cannot give them for the whole page."""
    form: str = ""
    index: int = 0
    chosen_emphasis: bool = False
    """A person or a model asked for the highlights, so they show more strongly than the story's."""
    has_subject: bool = False
    """Some category is emphasised, though it may be in another column or on another page."""
    in_doubt: bool = False
    """Nothing shows which end leads, so the rows keep the table's order."""
    runs_on: bool = False
    """It is the second column of a list, whose key stands over the first."""
    halved: bool = False
    """It is either column of such a list."""
    level: tuple[float, float, float] | None = None
    """The top of the first column's rows, the height of each and its type's size, for the second to match."""
    pitch: float | None = None
    """The room for a row in the page's tightest panel, so that all panels have one size of bar and type."""
    ruled: bool = True
    """False where the page's words stand among its rows."""
    extent: list[tuple[float, float]] = field(default_factory=list)
    """The least and greatest of each series. It is kept when a frame is cut across pages."""
    told: set[CellRef | None] = field(default_factory=set)
    """The years or ages that the headline names, by their labels' cells."""
    references: list[Reference] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    added: list[frozenset[str]] = field(default_factory=list)
    """The names of each set of rows that the headline adds up."""

    @property
    def low(self) -> float:
        return min((low for low, _ in self.extent), default=0)

    @property
    def high(self) -> float:
        return max((high for _, high in self.extent), default=0)

    @property
    def unit(self) -> str | None:
        units = {series.unit for series in self.series}
        return units.pop() if len(units) == 1 else None

    @property
    def is_percent(self) -> bool:
        return self.unit == "%" and self.low >= 0 and self.high <= 100

    @property
    def values(self) -> list[Value]:
        return [value for item in self.items for value in item.values]

    @property
    def runs(self) -> list[list[Value]]:
        """Each series' values."""
        return [[item.values[s] for item in self.items] for s in range(len(self.series))]

    @property
    def numbers(self) -> list[float]:
        return [value.number for item in self.items for value in item.values if value.number is not None]

    @property
    def guide_texts(self) -> list[str]:
        return [line.text for line in self.references] + [period.text for period in self.periods]

    @property
    def like(self) -> CellRef:
        """A cell in whose style ticks and computed figures are printed."""
        return max(self.values, key=lambda value: abs(value.number) if value.number is not None else -1).ref

    @property
    def has_bare_labels(self) -> bool:
        """Labels such as 1, 2 and 3-5, which mean nothing without their header."""
        lettered = sum(any(c.isalpha() for c in item.text) for item in self.items)
        return (
            bool(self.label and self.label.text) and self.order != "time" and 2 * lettered < len(self.items)
        )

    @property
    def sums(self) -> list[list[Head]]:
        """The rows that the headline adds up, where they stand together."""
        places = ([n for n, item in enumerate(self.items) if item.name in names] for names in self.added)
        runs = (self.items[at[0] : at[-1] + 1] if at else [] for at in places)
        return [run for run, names in zip(runs, self.added, strict=True) if names == {i.name for i in run}]

    @property
    def mixes_changes(self) -> bool:
        """Some series are signed changes and some are levels, so the gap between them means nothing."""
        signed = [
            head.kind == "change" or any(value.text[:1] == "+" for value in run[:24])
            for head, run in zip(self.series, self.runs, strict=True)
        ]
        return any(signed) and any(
            not s and low >= 0 for s, (low, _) in zip(signed, self.extent, strict=True)
        )

    @property
    def groups_by_color(self) -> bool:
        return self.form == "bars" and not self.binding.groups and ranks_across_groups(self.table)

    @property
    def is_dense(self) -> bool:
        return len(self.items) * len(self.series) > MOST_PRINTED or len(self.items) > LONG_SERIES

    @property
    def rows(self) -> list[Head]:
        """The items, with each aside where it was typed."""
        if not self.asides or self.binding.sort or self.binding.transpose:
            return [*self.items, *self.asides]
        return sorted((*self.items, *self.asides), key=lambda head: (*head.values, *head.extras)[0].ref.row)

    def reach(self, unit: str | None, zero: bool = True) -> tuple[float, float]:
        """What a scale must cover: every series in the unit, and the reference lines."""
        ends = [0.0] if zero else []
        for pair, head in zip(self.extent, self.series, strict=True):
            ends += pair if head.unit == unit else ()
        for line in self.references:
            ends += (line.value, line.value if line.end is None else line.end) if line.unit == unit else ()
        return min(ends), max(ends)

    def cut(self, start: int, stop: int) -> "Frame":
        """A run of the categories, for one column of a page or one page of several."""
        lit = self.has_subject or any(item.emphasis == "subject" for item in self.items)
        asides = self.asides * (stop >= len(self.items))
        return replace(self, items=self.items[start:stop], asides=asides, has_subject=lit)

    def narrowed(self, start: int, stop: int) -> "Frame":
        """A run of the series and then the extras, for a table too wide for the page."""
        count = len(self.series)
        series, extras = slice(start, stop), slice(max(start - count, 0), max(stop - count, 0))
        items, asides = (
            [replace(head, values=head.values[series], extras=head.extras[extras]) for head in heads]
            for heads in (self.items, self.asides)
        )
        kept = self.series[series]
        reach = {unit: self.reach(unit, zero=False) for unit in {head.unit for head in kept}}
        extent = [reach[head.unit] for head in kept]
        return replace(
            self, items=items, asides=asides, series=kept, extras=self.extras[extras], extent=extent
        )
