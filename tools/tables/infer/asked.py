"""Matching a Reading to the columns and rows that it names."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import get_args

from showtable.tools.errors import InputError
from showtable.tools.tables.reading import ColumnReading, Reading, RowRole


def asked_columns(reading: Reading, names: Sequence[str]) -> dict[int, ColumnReading]:
    """A target may be a row or a column, and whoever asks need not say which."""
    targets = [ColumnReading(name=row.label, role="target") for row in reading.rows if row.role == "target"]
    asked: dict[int, ColumnReading] = {}
    for entry in _guesses_first([*targets, *reading.columns]):
        for c in find_columns(entry.name, names):
            asked[c] = asked[c].patched(entry) if c in asked else entry
    return asked


def asked_rows(reading: Reading, labels: Sequence[str]) -> dict[int, RowRole]:
    """Also for headers, since a column may be a total or a forecast as well as a row may."""
    roles = [(row.label, row.role) for row in sorted(reading.rows, key=lambda row: not row.optional)]
    roles += [(column.name, "target") for column in reading.columns if column.role == "target"]
    return {r: role for label, role in roles for r in find(label, labels)}


def find_columns(name: str, names: Sequence[str]) -> list[int]:
    found = find(name, names)
    if not found and name[:1] == "#" and name[1:].isdecimal() and 0 < int(name[1:9]) <= len(names):
        return [int(name[1:]) - 1]
    return found


def find(wanted: str, names: Sequence[str]) -> list[int]:
    """Case, and a unit in brackets, need not be typed."""
    key = _key(wanted)
    keys = list(map(_key, names))
    exact = [n for n, name in enumerate(keys) if name == key]
    return exact or [n for n, name in enumerate(keys) if name.partition(" (")[0] == key]


def check_reading(reading: Reading, headers: list[list[str]], labels: list[str]) -> None:
    """Refuse a name that the table lacks, unless a saved Reading has merely outlived it."""
    names = [name for names in headers for name in names]
    for column in reading.columns:
        if column.optional or any(find_columns(column.name, names) for names in headers):
            continue
        if not find(column.name, labels):
            raise _unknown("column", column.name, names)
        if column.role != "target":
            raise InputError(
                f'"{column.name}" is a row, not a column. A row may be: {", ".join(get_args(RowRole))}.'
            )
    for row in reading.rows:
        if not (row.optional or find(row.label, [*labels, *names])):
            raise _unknown("row", row.label, [*labels, *names])


def _unknown(what: str, wanted: str, names: Iterable[str]) -> InputError:
    typed = {_key(name): name for name in names if name}
    nearest = get_close_matches(_key(wanted), list(typed)[:5000], n=5, cutoff=0.5)
    listed = ", ".join(f'"{typed[key]}"' for key in nearest or list(typed)[:12])
    advice = f"The nearest: {listed}." if nearest else f"Try one of: {listed or '#1, #2'}."
    return InputError(f'There is no {what} "{wanted}". {advice}')


def _guesses_first(entries: list[ColumnReading]) -> list[ColumnReading]:
    return sorted(entries, key=lambda entry: not entry.optional)


def _key(name: str) -> str:
    return " ".join(name.casefold().split())
