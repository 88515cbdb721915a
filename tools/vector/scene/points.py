"""The numbers of a table as read, and the kind of mark that shows each."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel, TypeAdapter

from showtable.tools.tables.model import Document
from showtable.tools.vector.scene import Box, Datum, Group, Icon, Mark, Poly, Scene, Shape, Text
from showtable.tools.vector.scene.geometry import union
from showtable.tools.vector.scene.transform import box_of

Edges = tuple[float, float, float, float]


class Point(BaseModel):
    label: str
    series: str
    text: str
    value: float
    mark: str
    page: int = 0
    box: Edges | None = None
    """Left, top, right and bottom of its mark, or of its figure if it is only printed, in pixels."""


def data_of(mark: Mark) -> Iterator[Datum]:
    if isinstance(mark, Shape | Icon | Group) and mark.datum:
        yield mark.datum
    if isinstance(mark, Poly):
        yield from mark.vertices


_POINTS = TypeAdapter(list[Point], config={"defer_build": True})


def points(document: Document, scenes: Sequence[Scene] = ()) -> list[Point]:
    marked: dict[tuple[int, ...], tuple[str, int, Box, Edges]] = {}
    printed: dict[tuple[int, ...], tuple[int, Text]] = {}
    for page, scene in enumerate(scenes):
        for mark in scene.marks:
            if isinstance(mark, Text):
                printed |= dict.fromkeys(mark.cells, (page, mark))
                continue
            for datum, box in _boxes(mark):
                # A mark in pieces, or one that a list beside a map repeats.
                if earlier := marked.get(datum.cell):
                    if earlier[0] != datum.mark:
                        continue
                    box = union([earlier[2], box])
                marked[datum.cell] = own = datum.mark, page, box, _edges(box)
                if datum.across:
                    marked.setdefault(datum.across[1], own)
    found = []
    for t, table in enumerate(document.tables):
        names = list(enumerate(column.name for column in table.columns))
        for r, (row, label) in enumerate(zip(table.rows, table.labels, strict=True)):
            for c, series in names:
                if not (quantity := (cell := row.cells[c]).quantity):
                    continue
                name, page, _, edges = marked.get((t, r, c), ("text", 0, None, None))
                if edges is None and (words := printed.get((t, r, c))):
                    page, edges = words[0], _edges(box_of(words[1]))
                found.append(
                    {
                        "label": label,
                        "series": series,
                        "text": cell.text,
                        "value": quantity.value,
                        "mark": name,
                        "page": page,
                        "box": edges,
                    }
                )
    return _POINTS.validate_python(found)


def _edges(box: Box) -> Edges:
    """To a tenth of a pixel. Rounding to a whole number is several times quicker than to a decimal."""
    x, y, w, h = box
    return round(x * 10) / 10, round(y * 10) / 10, round((x + w) * 10) / 10, round((y + h) * 10) / 10


def _boxes(mark: Mark) -> list[tuple[Datum, Box]]:
    if isinstance(mark, Poly) and mark.vertices:
        places = zip(mark.vertices, mark.points, strict=False)
        return [(datum, Box(x - 3, y - 3, 6, 6)) for datum, (x, y) in places]
    datum = getattr(mark, "datum", None)
    return [(datum, box_of(mark))] if datum else []
