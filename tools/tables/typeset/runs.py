"""Which cells of a table are printed alike, and whether they are fractions of a whole."""

from collections import defaultdict

from showtable.tools.tables.infer.columns.measures import names_change
from showtable.tools.tables.model import Table
from showtable.tools.tables.typeset import names
from showtable.tools.tables.typeset.capitals import vocabulary

Run = dict[int, list[int]]
"""Cells that are printed alike: the rows of each of some columns."""


def own_row(table: Table, row: int, column: int) -> int | None:
    """The row, if the cell does not go with the rest of its column."""
    quantity, kind = table.rows[row].cells[column].quantity, table.rows[row].kind
    return None if quantity and quantity.unit == table.columns[column].unit and kind != "aside" else row


def runs_of(table: Table) -> dict[tuple[int, int | None], Run]:
    """By column and `own_row`: columns of one unit and size, or a row that has its own unit."""
    lines: dict[tuple[str, int | None], Run] = defaultdict(lambda: defaultdict(list))
    for c in range(len(table.columns)):
        for r, row in enumerate(table.rows):
            if quantity := row.cells[c].quantity:
                lines[quantity.unit, own_row(table, r, c)][c].append(r)

    def largest(c: int, rows: list[int]) -> float:
        return max([abs(q.value) for r in rows if (q := table.rows[r].cells[c].quantity)])

    runs = {}
    for (_, apart), columns in lines.items():
        run: Run = {}
        last = 0.0
        for size, c in sorted((len(columns) > 1 and largest(c, rows), c) for c, rows in columns.items()):
            if size > last * 30 > 0 and table.column_order != "time":
                run = {}
            runs[c, apart], run[c], last = run, columns[c], size
    return runs


def are_fractions(table: Table, run: Run, values: list[float], headers: list[str]) -> bool:
    """Under "Growth (%)", 0.4 is 0.4%. It is 40% if the header names a share, or the parts add up to 1."""
    if not all(0 <= value <= 1 for value in values) or all(value.is_integer() for value in values):
        return False
    sums: dict[tuple[int, int], float] = defaultdict(float)
    places = [(r, c) for c, rows in run.items() for r in rows]
    for (r, c), value in zip(places, values, strict=True):
        if table.rows[r].kind != "total" and table.columns[c].kind != "total":
            sums[0, r] += value
            sums[1, c] += value
    whole = any(all(abs(s - 1) < 0.011 for (a, _), s in sums.items() if a == axis) for axis in (0, 1))

    def says_share(header: str) -> bool:
        words = set(names.words_of(header))
        if words & vocabulary("not_shares") or names_change(header):
            return False
        if "%" in header:
            return whole
        rate = "rate" in words and (whole or bool(words & vocabulary("rates")))
        return rate or bool(words & vocabulary("shares"))

    if all(table.columns[c].share for c in run):
        return True
    unnamed = whole and len(values) > 2 and all(map(names.says_nothing, headers))
    return unnamed or all(map(says_share, headers))
