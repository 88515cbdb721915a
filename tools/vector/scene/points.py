"""The numbers of a table as read, and the kind of mark that shows each."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from showtable.tools.tables.model import CellRef, Document
from showtable.tools.vector.scene import Datum, Group, Icon, Mark, Poly, Scene, Shape


class Point(BaseModel):
    label: str
    series: str
    text: str
    value: float
    mark: str


def data_of(mark: Mark) -> Iterator[Datum]:
    if isinstance(mark, Shape | Icon | Group) and mark.datum:
        yield mark.datum
    if isinstance(mark, Poly):
        yield from mark.vertices


def points(document: Document, scenes: Sequence[Scene] = ()) -> list[Point]:
    marks = {datum.cell: datum.mark for scene in scenes for mark in scene.marks for datum in data_of(mark)}
    return [
        Point(
            label=table.label(r),
            series=table.columns[c].name,
            text=cell.text,
            value=cell.quantity.value,
            mark=marks.get(CellRef(t, r, c), "text"),
        )
        for t, table in enumerate(document.tables)
        for r, row in enumerate(table.rows)
        for c, cell in enumerate(row.cells)
        if cell.quantity
    ]
