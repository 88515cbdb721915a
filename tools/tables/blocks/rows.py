"""The rows of a table's body: a list of them, or for a large table one long list of cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, overload

from showtable.tools.tables.formats.grid import Packed


class BodyRow(NamedTuple):
    cells: list[str]
    group: str = ""
    strong: bool = False


@dataclass(eq=False)
class PackedRows(Sequence[BodyRow]):
    """A column is one slice of it. A row is made when it is asked for."""

    cells: list[str]
    width: int
    groups: list[str]

    @classmethod
    def of(cls, parts: Sequence[tuple[Packed, str]], width: int) -> "PackedRows":
        """Each part comes with its group, and may be narrower than the table."""
        rows = cls([], width, [])
        for part, group in parts:
            cells = part.cells
            if part.width < width:
                cells = [""] * (part.rows * width)
                for c in range(part.width):
                    cells[c::width] = part.cells[c :: part.width]
            rows.cells += cells
            rows.groups += [group] * part.rows
        return rows

    def __len__(self) -> int:
        return len(self.groups)

    @overload
    def __getitem__(self, at: int) -> BodyRow: ...
    @overload
    def __getitem__(self, at: slice) -> list[BodyRow]: ...
    def __getitem__(self, at: int | slice) -> BodyRow | list[BodyRow]:
        if isinstance(at, slice):
            return [self[r] for r in range(len(self))[at]]
        group, start = self.groups[at], at % len(self.groups) * self.width
        return BodyRow(self.cells[start : start + self.width], group)


@dataclass(eq=False)
class SomeRows(Sequence[BodyRow]):
    """Those that passed a filter, without a copy of any."""

    whole: Sequence[BodyRow]
    places: Sequence[int]

    def __len__(self) -> int:
        return len(self.places)

    @overload
    def __getitem__(self, at: int) -> BodyRow: ...
    @overload
    def __getitem__(self, at: slice) -> list[BodyRow]: ...
    def __getitem__(self, at: int | slice) -> BodyRow | list[BodyRow]:
        return (
            [self.whole[r] for r in self.places[at]] if isinstance(at, slice) else self.whole[self.places[at]]
        )


def column_of(rows: Sequence[BodyRow], column: int) -> list[str]:
    if isinstance(rows, list):
        return [row.cells[column] for row in rows]
    if isinstance(rows, SomeRows):
        return list(map(column_of(rows.whole, column).__getitem__, rows.places))
    assert isinstance(rows, PackedRows)
    return rows.cells[column :: rows.width]
