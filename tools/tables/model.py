"""A table as read: cells as typed, their quantities, and the structure found in them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import BaseModel

from showtable.tools.tables.reading import Better, Reading
from showtable.tools.tables.shape.model import Shape

Hedge = Literal["about", "over", "under"]
Role = Literal["label", "value", "text", "rank", "group", "id", "base", "target", "spread", "time"]
Measure = Literal["amount", "rate", "rank", "level", "running"]
Status = Literal["actual", "forecast", "partial"]
ColumnKind = Literal["item", "other", "total", "average", "change"]
Cut = Literal["rows", "columns"]
RowKind = Literal["item", "other", "total", "average", "aside", "parent", "target"]


class CellRef(NamedTuple):
    """Where a cell is in a Document. Row -1 is the header."""

    table: int
    row: int
    column: int


# There are thousands of quantities, cells and rows, and plain dataclasses are the quickest to make and read.
# They are shared between tables, so change one only through `replace`.
@dataclass(slots=True, unsafe_hash=True)
class Quantity:
    value: float
    """`41%` is 41 and `1.2M` is 1200000. For a range, its middle."""
    unit: str = ""
    """From the cell, else from its header. Quantities share a scale only if their units are equal."""
    span: tuple[float, float] | None = None
    """The ends of a range."""
    hedge: Hedge | None = None

    @property
    def symbol(self) -> str:
        """The unit for printing: without any tag, such as `{area}`, that keeps bare measures apart."""
        return self.unit.partition("{")[0].strip()


@dataclass(slots=True, unsafe_hash=True)
class Cell:
    text: str
    quantity: Quantity | None = None
    """Set in `value`, `target` and `spread` columns only."""
    time: float | None = None
    """Set in `time` columns only: the date, in years."""
    missing: bool = False
    """Empty, or a mark for "no value" such as N/A."""


class Column(BaseModel, frozen=True):
    name: str
    role: Role
    """A `group` column's cells are already in `Row.group`. A `base` is a sample size, a `spread` the ± of
    the value before it, a `target` what that value should reach, and `time` a date that is not the label."""
    measure: Measure = "amount"
    """Only amounts add up. A `level`, such as a temperature, has no true zero, and so no ratios.
    A `running` total includes the values before it."""
    better: Better | None = None
    status: Status = "actual"
    kind: ColumnKind = "item"
    """What a value column is to the value columns beside it. An `average` may be any overall figure."""
    unit: str | None = None
    """The unit that its item rows share. None if they differ, or measure unrelated things."""
    time: float | None = None
    """Where the name falls on a time axis, if it is a date or period."""
    tone: int | None = None
    """Its side of a rating scale: -1 against, 0 in the middle, 1 for."""
    shown: str = ""
    """What to print for the name, where that is shorter or spelt out."""
    key: bool = False
    """Among unlike measures, the one that the topic names or that ranks the rows."""
    share: bool = False
    """The topic says that it holds shares, which its header does not."""


@dataclass(slots=True, unsafe_hash=True)
class Row:
    cells: tuple[Cell, ...]
    """One for each column."""
    kind: RowKind = "item"
    """An `aside` must not be compared with the items: it has another base, or is derived from them.
    A `parent` sums up or contains other rows."""
    status: Status = "actual"
    span: tuple[float, float] | None = None
    """The ends of the bin that the row counts, in a histogram."""
    group: str = ""
    """The section or group that the row is in. Nested groups are joined by " · "."""
    time: float | None = None
    """Where the label falls on a time axis, if it is a date or period."""
    tone: int | None = None
    """Its side of a rating scale: -1 against, 0 in the middle, 1 for."""
    unit: str | None = None
    """The unit that its cells in item columns share. None if they differ."""
    shown: str = ""
    """What to print for the label, where that is shorter or spelt out."""
    brief: str = ""
    """On a chart, the label less the words that all its neighbours have. A sentence needs them."""


class Table(BaseModel, frozen=True):
    """One header and its rows, in the order typed. It has at most one `label` column."""

    title: str = ""
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    order: Literal["none", "time", "ordinal", "rating", "rank"] = "none"
    """What orders the rows. Only with `none` may they be sorted by value."""
    column_order: Literal["none", "time", "ordinal", "rating"] = "none"
    notes: tuple[str, ...] = ()
    cut: tuple[Cut, ...] = ()
    """What was left out. What remains is not a whole."""
    whole: bool | None = None
    """Whether the values are the parts of a whole, where the Reading or the topic says."""
    computed: str = ""
    """What was summarised or left out, for the subtitle: "total of 12,400 orders", "top 20 of 193"."""
    assumptions: tuple[str, ...] = ()
    """Guesses about its values, each with the flag that overrules it."""
    records: bool = False
    """The rows are raw observations, kept to be drawn as points."""

    @property
    def label_column(self) -> int | None:
        for i, column in enumerate(self.columns):
            if column.role == "label":
                return i
        return None

    @property
    def value_columns(self) -> list[int]:
        return [i for i, column in enumerate(self.columns) if column.role == "value"]

    @property
    def groups(self) -> list[str]:
        return list({row.group: None for row in self.rows})

    @property
    def labels(self) -> tuple[str, ...]:
        column = self.label_column
        return ("",) * len(self.rows) if column is None else tuple([r.cells[column].text for r in self.rows])

    def label(self, row: int) -> str:
        column = self.label_column
        return "" if column is None else self.rows[row].cells[column].text


class Document(BaseModel, frozen=True):
    """Everything read from one input."""

    title: str = ""
    tables: tuple[Table, ...]
    notes: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    """The notes, here or under a table, that came with the input. The reading added the others."""
    decimal_mark: Literal[".", ","] = "."
    foreign: bool = False
    """Its page is not in English, so figures and dates are printed without English words."""
    reading: Reading = Reading()
    """How the table was read: what was asked for, and what the rules added."""
    shape: Shape = Shape()
    """How it was filtered and summarised, likewise."""
    assumptions: tuple[str, ...] = ()
    """Each guess that changes the meaning, as a sentence with the flag that overrules it."""

    def cell(self, ref: CellRef) -> Cell:
        table = self.tables[ref.table]
        if ref.row < 0:
            return Cell(text=table.columns[ref.column].name)
        return table.rows[ref.row].cells[ref.column]
