"""Runs of cells that may be compared with each other."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.model import Cell, CellRef, Table
from showtable.tools.vector.story.grammar import Phrase, are_actions, are_common, phrase_of, quoted, tidy

_NOTE = re.compile(r"\s\(.*\)$|[*†‡]+|\[\w{1,3}\]")
_BARE = re.compile(r"[~<>≈≤≥+−-]*[\d.,]+(?: ?[–-] ?[\d.,]+)?")
_MONEY = re.compile(r"([$£€¥₹]) ?(|k|mn|bn|tn)")
_SUFFIXES = {"": "", "k": "K", "mn": "M", "bn": "bn", "tn": "tn"}
_ROUGH = 0.025
"""How far off a figure marked "about" may be, as a fraction of itself."""


class Point(NamedTuple):
    ref: CellRef
    name: str
    text: str
    """The figure as typed, with its per cent sign or currency if that was in the header."""
    value: float
    low: float
    high: float
    about: bool
    other: bool
    time: float | None
    tone: int | None

    @property
    def definite(self) -> bool:
        """Fit for arithmetic: not a range or a bound."""
        return self.about or self.low == self.high

    def exceeds(self, other: "Point") -> bool:
        return self.low > other.high


def figure_text(cell: Cell) -> str:
    text = _NOTE.sub("", cell.text).strip()
    unit = cell.quantity.symbol if cell.quantity else ""
    if (money := _MONEY.fullmatch(unit)) and _BARE.fullmatch(digits := text.replace(money[1], "")):
        return re.sub(r"(?=[\d.])", money[1], digits, count=1) + _SUFFIXES[money[2]]
    return f"{text}%" if unit == "%" and _BARE.fullmatch(text) else text


def point_at(table: Table, ref: CellRef, across: bool = False) -> Point | None:
    """A cell named by its row or, with `across`, by its column."""
    row, column = table.rows[ref.row], table.columns[ref.column]
    cell = row.cells[ref.column]
    if (quantity := cell.quantity) is None:
        return None
    value = quantity.value
    low, high = quantity.span or (value, value)
    about = quantity.hedge == "about" and not quantity.span
    if about:
        low, high = value - abs(value) * _ROUGH, value + abs(value) * _ROUGH
    elif quantity.hedge == "over":
        high = math.inf
    elif quantity.hedge == "under":
        low = -math.inf
    owner, name = (column, column.name) if across else (row, table.label(ref.row))
    other = owner.kind == "other"
    return Point(ref, tidy(name), figure_text(cell), value, low, high, about, other, owner.time, owner.tone)


@dataclass(eq=False)
class Series:
    table: Table
    name: str
    points: list[Point]
    unit: str
    complete: bool
    """No cell of the run lacks a figure."""
    across: bool

    @cached_property
    def ranked(self) -> list[Point]:
        """Largest first, without "Other"."""
        return sorted((point for point in self.points if not point.other), key=lambda point: -point.value)

    @cached_property
    def leaders(self) -> list[Point]:
        """The one largest point, or all that tie for it. Empty if ranges or hedges leave that open."""
        tied = [point for point in self.ranked if point.value == self.ranked[0].value]
        clear = all(tied[0].exceeds(point) for point in self.ranked[len(tied) :])
        return tied if clear and (len(tied) == 1 or all(p.low == p.high for p in tied)) else []

    @cached_property
    def whole(self) -> bool:
        refs = [point.ref for point in self.points]
        rows, columns = sorted({ref.row for ref in refs}), sorted({ref.column for ref in refs})
        sound = all(point.definite and point.value >= 0 for point in self.points)
        return sound and is_whole(self.table, rows, columns) and any(point.value for point in self.points)

    @cached_property
    def common(self) -> bool:
        return are_common([point.name for point in self.points])

    @property
    def percent(self) -> bool:
        return self.unit == "%"

    def share(self, points: Sequence[Point]) -> float:
        """As a percentage of the whole."""
        part = sum(point.value for point in points)
        return round(part if self.percent else 100 * part / sum(point.value for point in self.points), 9)

    @cached_property
    def _fragments(self) -> bool:
        order = self.table.column_order if self.across else self.table.order
        return order in ("ordinal", "rating") or are_actions([point.name for point in self.points])

    def phrase(self, point: Point) -> Phrase:
        return quoted(point.name) if self._fragments else phrase_of(point.name, self.common)


def series_of(
    index: int, table: Table, rows: Sequence[int], columns: Sequence[int], across: bool
) -> Series | None:
    """One column down some rows or, with `across`, one row along some columns. None if not comparable."""
    points, units = [], set()
    for row in rows:
        for column in columns:
            cell = table.rows[row].cells[column]
            if cell.quantity and (point := point_at(table, CellRef(index, row, column), across)):
                points.append(point)
                units.add(cell.quantity.unit)
            elif not cell.missing:
                return None
    names = {point.name for point in points}
    if len(units) != 1 or len(names) < len(points) or "" in names:
        return None
    name = table.label(rows[0]) if across else table.columns[columns[0]].name
    return Series(table, name, points, units.pop(), len(points) == len(rows) * len(columns), across)
