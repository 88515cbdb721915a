"""The numbers of a table as read, and the kind of mark that shows each."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from showtable.tools.tables.model import CellRef, Document
from showtable.tools.vector.scene import Box, Datum, Group, Icon, Mark, Poly, Scene, Shape, Text
from showtable.tools.vector.scene.geometry import union
from showtable.tools.vector.scene.transform import box_of


class Point(BaseModel):
    label: str
    series: str
    text: str
    value: float
    mark: str
    page: int = 0
    box: tuple[float, float, float, float] | None = None
    """Left, top, right and bottom of its mark, or of its figure if it is only printed, in pixels."""


def data_of(mark: Mark) -> Iterator[Datum]:
    if isinstance(mark, Shape | Icon | Group) and mark.datum:
        yield mark.datum
    if isinstance(mark, Poly):
        yield from mark.vertices


def points(document: Document, scenes: Sequence[Scene] = ()) -> list[Point]:
    marked: dict[CellRef, tuple[str, int, Box]] = {}
    printed: dict[CellRef, tuple[int, Text]] = {}
    for page, scene in enumerate(scenes):
        for mark in scene.marks:
            if isinstance(mark, Text):
                printed |= dict.fromkeys(mark.cells, (page, mark))
                continue
            for datum, box in _boxes(mark):
                if datum.cell in marked:  # a mark in pieces, or one that a list beside a map repeats
                    if marked[datum.cell][0] != datum.mark:
                        continue
                    box = union([marked[datum.cell][2], box])
                marked[datum.cell] = datum.mark, page, box
                if datum.across:
                    marked.setdefault(datum.across[1], marked[datum.cell])
    found = []
    for t, table in enumerate(document.tables):
        for r, (row, label) in enumerate(zip(table.rows, table.labels, strict=True)):
            for c, (cell, column) in enumerate(zip(row.cells, table.columns, strict=True)):
                if not cell.quantity:
                    continue
                name, page, place = marked.get(ref := CellRef(t, r, c), ("text", 0, None))
                if place is None and ref in printed:
                    page, place = printed[ref][0], box_of(printed[ref][1])
                found.append(
                    Point(
                        label=label,
                        series=column.name,
                        text=cell.text,
                        value=cell.quantity.value,
                        mark=name,
                        page=page,
                        box=place and _edges(*place),
                    )
                )
    return found


def _edges(x: float, y: float, w: float, h: float) -> tuple[float, float, float, float]:
    """To a tenth of a pixel. Rounding to a whole number is several times quicker than to a decimal."""
    return round(x * 10) / 10, round(y * 10) / 10, round((x + w) * 10) / 10, round((y + h) * 10) / 10


def _boxes(mark: Mark) -> Iterator[tuple[Datum, Box]]:
    if isinstance(mark, Poly) and mark.vertices:
        for datum, (x, y) in zip(mark.vertices, mark.points, strict=False):
            yield datum, Box(x - 3, y - 3, 6, 6)
    else:
        yield from ((datum, box_of(mark)) for datum in data_of(mark))
