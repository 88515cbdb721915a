"""Two small tables of the same rows, which can only be compared side by side."""

from dataclasses import replace

from showtable.tools.tables.infer.columns.measures import is_generic
from showtable.tools.tables.model import Column, Table

_MOST_COLUMNS = 3


def joined(tables: list[Table]) -> list[Table]:
    if len(tables) != 2 or not _belong_together(*tables):
        return tables
    first, second = tables
    columns = [first.columns[0], *(_named(c, t) for t in tables for c in t.columns[1:])]
    if len({column.name for column in columns}) < len(columns):
        return tables
    units = {column.unit for column in columns[1:]}
    unit = units.pop() if len(units) == 1 else None
    rows = (
        replace(a, cells=a.cells + b.cells[1:], unit=unit)
        for a, b in zip(first.rows, second.rows, strict=True)
    )
    update = {
        "title": "",
        "columns": tuple(columns),
        "rows": tuple(rows),
        "notes": first.notes + second.notes,
        "assumptions": (*first.assumptions, *second.assumptions, "Two tables are drawn as one (--all)."),
    }
    return [first.model_copy(update=update)]


def _belong_together(a: Table, b: Table) -> bool:
    """Each shares out a whole of its own among the same rows."""
    plain = all(
        t.title and t.label_column == 0 and t.value_columns == list(range(1, len(t.columns))) for t in (a, b)
    )
    if not plain or len(a.value_columns + b.value_columns) > _MOST_COLUMNS or len(a.rows) < 3:
        return False
    heads = [
        (t.labels, [(r.kind, r.status, r.group) for r in t.rows], t.order, t.computed, t.cut, t.whole)
        for t in (a, b)
    ]
    shares = ([c for c in t.columns if c.unit == "%" and is_generic(c.name)] for t in (a, b))
    return heads[0] == heads[1] and all(len(own) == 1 for own in shares)


def _named(column: Column, table: Table) -> Column:
    """`Percentage` no longer says of what, so its table's title does."""
    return column.model_copy(update={"name": table.title, "shown": ""}) if is_generic(column.name) else column
