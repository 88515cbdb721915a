"""The rows of a table's body: a list of them, or for a large table packed."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import NamedTuple, overload

from showtable.tools.tables.formats.grid import Packed

_FEW = 4096


class BodyRow(NamedTuple):
    cells: list[str]
    group: str = ""
    strong: bool = False


class PackedRows(Sequence[BodyRow]):
    """A row or a column is unpacked when it is asked for."""

    def __init__(self, parts: Sequence[tuple[Packed, str]], width: int) -> None:
        """Each part comes with its group, and may be narrower than the table."""
        self._parts, self._width = parts, width
        self._starts = [0, *accumulate(part.rows for part, _ in parts)]
        self._open: tuple[int, list[list[str]]] = -1, []

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, at: int) -> BodyRow: ...
    @overload
    def __getitem__(self, at: slice) -> list[BodyRow]: ...
    def __getitem__(self, at: int | slice) -> BodyRow | list[BodyRow]:
        if isinstance(at, slice):
            return [self[r] for r in range(len(self))[at]]
        at = range(len(self))[at]
        part, group = self._parts[n := bisect_right(self._starts, at) - 1]
        if (held := self._open)[0] != n:
            held = self._open = n, [part.column(c) for c in range(self._width)]
        return BodyRow([column[at - self._starts[n]] for column in held[1]], group)

    def with_column(self, index: int, texts: list[str]) -> "PackedRows":
        parts = []
        for (part, group), start in zip(self._parts, self._starts, strict=False):
            (own,) = Packed.of([texts[start : start + part.rows]]).columns
            columns = [own if c == index else old for c, old in enumerate(part.columns)]
            parts.append((part._replace(columns=columns), group))
        return PackedRows(parts, self._width)

    def stream(self, index: int, step: int = 1) -> Iterator[str]:
        """A column's texts, none of which is kept. With a `step`, those of some stretches of rows."""
        return chain.from_iterable(part.column(index) for part, _ in self._parts[::step])

    def column(self, index: int) -> list[str]:
        """While texts keep repeating, each is held once."""
        texts: list[str] = []
        met: dict[str, str] = {}
        for part, _ in self._parts:
            own = part.column(index)
            texts += map(met.setdefault, own, own) if len(met) < _FEW else own
        return texts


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
    return rows.column(column)


def with_column(rows: Sequence[BodyRow], column: int, texts: list[str]) -> Sequence[BodyRow]:
    if isinstance(rows, PackedRows):
        return rows.with_column(column, texts)
    return [
        row._replace(cells=[*row.cells[:column], text, *row.cells[column + 1 :]])
        for row, text in zip(rows, texts, strict=True)
    ]
