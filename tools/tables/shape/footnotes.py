"""What takes up a chart's room and belongs under it: rows with no figure, and a figure's long remark."""

import re
from collections import defaultdict
from dataclasses import replace

from showtable.tools.tables.infer.asked import asked_rows
from showtable.tools.tables.model import Row, Table
from showtable.tools.tables.reading import Reading
from showtable.tools.tables.shape.words import listing

_REMARKED = re.compile(r"(.*\d[^()]*) \(([^\W\d][^()\d]{24,})\)")
_LACKING = re.compile(r"No \S+ figure for ")
_FEWEST_EMPTY, _MOST_EMPTY = 3, 20


def without_empty_rows(table: Table, reading: Reading) -> Table:
    """In a series or on a scale, a gap has its place. In a list it is only named."""
    if table.order not in ("none", "rank") or table.label_column is None or not table.value_columns:
        return table
    labels = table.labels
    empty = {r: why for r, row in enumerate(table.rows) if (why := why_empty(table, row)) and labels[r]}
    left = [row for r, row in enumerate(table.rows) if r not in empty]
    if not _FEWEST_EMPTY <= len(empty) <= _MOST_EMPTY or len(left) < max(3, len(empty)):
        return table
    if asked_rows(reading, [labels[r] for r in empty]):
        return table
    named: dict[str, list[str]] = defaultdict(list)
    for r, why in empty.items():
        named[" · ".join(filter(None, (table.rows[r].group, why)))].append(labels[r])
    note = " ".join(f"{why}: {listing(names, _MOST_EMPTY)}." for why, names in named.items())
    said = f"{len(empty)} rows with no figure are named in a note, and not drawn (--all)."
    others = (other for other in table.notes if not _LACKING.match(other))  # it names the same rows
    update = {"rows": tuple(left), "notes": (note, *others), "assumptions": (*table.assumptions, said)}
    return table.model_copy(
        update=update | {"computed": table.computed or f"of the {len(left)} with a figure"}
    )


def why_empty(table: Table, row: Row) -> str:
    """In the table's own words, if it has any. Nothing if the row has something to show."""
    cells = [
        cell for cell, c in zip(row.cells, table.columns, strict=True) if c.role not in ("label", "group")
    ]
    if row.kind != "item" or not all(
        cell.missing or (not cell.quantity and cell.text.lower().startswith("not ")) for cell in cells
    ):
        return ""
    words = {cell.text for cell in cells if " " in cell.text}
    return words.pop().capitalize() if len(words) == 1 else "No figure"


def without_remark(table: Table) -> Table:
    """Among separate facts, one that trails a clause in brackets would be set as text and not as a figure."""
    if len(table.value_columns) != 1 or table.label_column is None:
        return table
    (c,) = table.value_columns
    cells = [row.cells[c] for row in table.rows] if table.columns[c].unit is None else []
    found = [
        (r, m) for r, cell in enumerate(cells) if cell.quantity and (m := _REMARKED.fullmatch(cell.text))
    ]
    if len(found) != 1:
        return table
    (r, remarked), rows = found[0], list(table.rows)
    cell = replace(cells[r], text=remarked[1])
    rows[r] = replace(rows[r], cells=(*rows[r].cells[:c], cell, *rows[r].cells[c + 1 :]))
    note = f"{table.label(r)}: {remarked[2].rstrip('.')}."
    return table.model_copy(update={"rows": tuple(rows), "notes": (note, *table.notes)})
