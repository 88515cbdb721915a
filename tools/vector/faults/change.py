"""What a planter gives back, and the words for its instruction."""

from typing import NamedTuple

from showtable.tools.tables.model import CellRef, Document
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.scene import Mark


class Change(NamedTuple):
    marks: dict[int, list[Mark]]
    """What takes the place of the marks at these positions."""
    instruction: str


def name_of(document: Document, cell: CellRef) -> str:
    table, typeset = document.tables[cell.table], Typesetter(document)
    label = "" if table.label_column is None else typeset.cell(cell._replace(column=table.label_column))
    column = typeset.cell(cell._replace(row=-1))
    return f'"{label}" ({column})' if label and len(table.value_columns) > 1 else f'"{label or column}"'
