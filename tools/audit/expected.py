"""What a picture of a table has to show."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from showtable.tools.audit.tokens import Number, NumberIndex, Token, key_of, numbers_in, tokenise
from showtable.tools.tables.model import Cell, CellRef, Document, Quantity
from showtable.tools.tables.parse.units import SCALES
from showtable.tools.tables.typeset import Typesetter


class Value(NamedTuple):
    """One number of a value cell. A range or a cell such as `60% (3)` has several."""

    cell: CellRef
    text: str
    forms: tuple[Number, ...]
    """As typed, as it would be typeset, and as the table's reader understood it."""
    label: str
    series: str
    unit: str = ""
    """From the cell or its header, if the cell is one figure."""

    @property
    def name(self) -> str:
        return ", ".join(filter(None, (self.label, self.series)))

    def shown_by(self, number: Number | None) -> bool:
        return number is not None and any(map(number.same, self.forms))


class ValueIndex:
    """Finds the values whose digits a printed number has: as typed, restyled, or fairly rounded."""

    def __init__(self, values: Sequence[Value]) -> None:
        self._values = values
        self._exact = NumberIndex((form, i) for i, value in enumerate(values) for form in value.forms)
        sizes = {(n, i) for i, v in enumerate(values) for form in v.forms for n in form.values | form.scaled}
        self._sizes = sorted(sizes)

    def find(self, token: Token) -> set[int]:
        number = token.number
        assert number
        found = self._exact.find(number)
        for printed in number.scaled if _digits(token.text) > 1 else ():
            found |= {i for i in self._near(printed, number.slack) if _digits(self._values[i].text) > 3}
        return found

    def _near(self, size: float, slack: float) -> list[int]:
        first, last = (bisect_left(self._sizes, (end, 0)) for end in (size - slack, size + slack))
        return [i for _, i in self._sizes[first:last] if len(self._values[i].forms) > 1]


def _digits(text: str) -> int:
    return sum(map(str.isdecimal, text))


class Expected(NamedTuple):
    values: list[Value]
    labels: dict[str, list[CellRef]]
    """Row labels, groups and the cells that are words, each with the data points that depend on it."""
    series: dict[str, list[CellRef]]
    """The names of value columns that need telling apart, likewise."""
    optional: list[str]
    """Text that may be shown: titles, notes, other headers."""
    typeset: dict[str, str]
    """The other way in which a label may be printed, such as `Jan 2024` for `2024-01-01`."""

    @property
    def points(self) -> set[CellRef]:
        return {value.cell for value in self.values}.union(*self.labels.values())

    @property
    def words(self) -> list[str]:
        """All text but the values."""
        return [*self.labels, *self.series, *self.optional, *self.typeset.values()]

    @property
    def texts(self) -> list[str]:
        return [*self.words, *(value.text for value in self.values)]


def expected_of(document: Document, topic: str = "") -> Expected:
    expected = Expected([], {}, {}, [topic, document.title, *document.notes], {})
    typeset = Typesetter(document)
    for index, table in enumerate(document.tables):
        expected.optional.extend(
            [table.title, table.computed, *table.notes, *(column.name for column in table.columns)]
        )
        for i, column in enumerate(table.columns):
            expected.typeset[column.name] = typeset.cell(CellRef(index, -1, i))
        for row in range(len(table.rows)):
            _add_row(expected, typeset, index, row)
    return expected


def distinguishing(name: str, expected: Expected) -> list[Token]:
    """The words of a series' name that a legend cannot do without: not its unit, nor what all share."""
    table = expected.series[name][0].table
    siblings = [other for other, cells in expected.series.items() if any(c.table == table for c in cells)]
    shared = set.intersection(*({token.key for token in tokenise(other)} for other in siblings))
    bare, whole = ([t for t in tokenise(text) if t.key not in shared] for text in (_bare(name), name))
    return bare or whole


def _bare(name: str) -> str:
    return re.sub(r"\([^()]*\)", "", name)


def _add_row(expected: Expected, typeset: Typesetter, index: int, row: int) -> None:
    table = typeset.document.tables[index]
    label, several = table.label(row), len(table.value_columns) > 1
    points = []
    for i, (column, cell) in enumerate(zip(table.columns, table.rows[row].cells, strict=True)):
        ref = CellRef(index, row, i)
        if column.role != "value":
            expected.typeset[cell.text] = typeset.cell(ref)
        if cell.missing or column.role not in ("value", "text") or not key_of(cell.text):
            expected.optional.append(cell.text)
            continue
        points.append(ref)
        if column.role == "value" and several and key_of(typeset.measure(index, i)):
            expected.series.setdefault(column.name, []).append(ref)
        if column.role == "value" and (forms := _forms(cell, typeset.cell(ref))):
            series = column.name if several or not label else ""
            unit = _unit(cell.quantity)[0] if cell.quantity and len(forms) == 1 else ""
            expected.values.extend(Value(ref, cell.text, form, label, series, unit) for form in forms)
        else:
            expected.labels.setdefault(cell.text, []).append(ref)
    if not points and table.label_column is not None:
        points = [CellRef(index, row, table.label_column)]
    for text in (label, *table.rows[row].group.split(" · ")):
        if key_of(text):
            expected.labels.setdefault(text, []).extend(points)


def _forms(cell: Cell, typeset: str) -> list[tuple[Number, ...]]:
    numbers = numbers_in(re.sub(r"(?<=\d)\s(?=\d{3}\b)", ",", cell.text))
    if len(numbers) == 1 and cell.quantity:
        understood = Number(frozenset([cell.quantity.value]), scale=_unit(cell.quantity)[1])
        return [(numbers[0], *numbers_in(typeset)[:1], understood)]
    return [(number,) for number in numbers]


def _unit(quantity: Quantity) -> tuple[str, float]:
    """A unit such as `$ mn`, apart from its scale."""
    base, slash, per = quantity.symbol.partition("/")
    words = base.split(" ")
    unit = " ".join(word for word in words if word not in SCALES) + slash + per
    return unit, max(SCALES.get(word, 1) for word in words)
