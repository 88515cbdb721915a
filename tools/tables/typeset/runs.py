"""Which cells of a table are printed alike, and whether they are fractions of a whole."""

from collections import defaultdict

from showtable.tools.tables.infer.columns.measures import names_change
from showtable.tools.tables.model import CellRef, Table
from showtable.tools.tables.typeset import names


def runs_of(table: Table, t: int) -> list[list[CellRef]]:
    """Cells that are printed alike: columns of one unit and size, or a row that has its own unit."""
    lines: dict[tuple[str, int | None], dict[int, list[CellRef]]] = defaultdict(lambda: defaultdict(list))
    units = [column.unit for column in table.columns]
    for r, row in enumerate(table.rows):
        for c, cell in enumerate(row.cells):
            if quantity := cell.quantity:
                apart = r if units[c] != quantity.unit or row.kind == "aside" else None
                lines[quantity.unit, apart][c].append(CellRef(t, r, c))

    def largest(refs: list[CellRef]) -> float:
        return max([abs(q.value) for _, r, c in refs if (q := table.rows[r].cells[c].quantity)])

    runs: list[list[CellRef]] = []
    for columns in lines.values():
        last = None
        for size, c in sorted((largest(refs) if len(columns) > 1 else 0, c) for c, refs in columns.items()):
            if last is None or (size > last * 30 > 0 and table.column_order != "time"):
                runs.append([])
            runs[-1] += columns[c]
            last = size
    return runs


def are_fractions(table: Table, run: list[CellRef], values: list[float], headers: list[str]) -> bool:
    """Under "Growth (%)", 0.4 is 0.4%. It is 40% if the header names a share, or the parts add up to 1."""
    if not all(0 <= value <= 1 for value in values) or all(value.is_integer() for value in values):
        return False
    sums: dict[tuple[int, int], float] = defaultdict(float)
    for ref, value in zip(run, values, strict=True):
        if table.rows[ref.row].kind != "total" and table.columns[ref.column].kind != "total":
            sums[0, ref.row] += value
            sums[1, ref.column] += value
    whole = any(all(abs(s - 1) < 0.011 for (a, _), s in sums.items() if a == axis) for axis in (0, 1))

    def says_share(header: str) -> bool:
        words = set(names.words_of(header))
        if words & names.vocabulary("not_shares") or names_change(header):
            return False
        if "%" in header:
            return whole
        rate = "rate" in words and (whole or bool(words & names.vocabulary("rates")))
        return rate or bool(words & names.vocabulary("shares"))

    if all(table.columns[ref.column].share for ref in run):
        return True
    unnamed = whole and len(values) > 2 and all(map(names.says_nothing, headers))
    return unnamed or all(map(says_share, headers))
