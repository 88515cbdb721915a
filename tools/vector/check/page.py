"""One scene, measured once: where each datum and each text really is."""

from collections import defaultdict
from dataclasses import dataclass

from showtable.tools.tables.model import CellRef, Document
from showtable.tools.vector.scene import Box, Datum, Group, Icon, Picture, Poly, Scene, Shape, Text
from showtable.tools.vector.scene.geometry import union
from showtable.tools.vector.scene.transform import box_of
from showtable.tools.vector.text.measure import line_boxes

Fault = tuple[str, str, Box]
"""Its kind, a sentence, and where it is."""
LENGTHS = ("width", "height")
Quantities = dict[tuple[int, int, int], float]


def quantities_in(document: Document) -> Quantities:
    return {
        (t, r, c): cell.quantity.value
        for t, table in enumerate(document.tables)
        for r, row in enumerate(table.rows)
        for c, cell in enumerate(row.cells)
        if cell.quantity
    }


@dataclass(slots=True)
class Placed:
    """A mark that encodes a cell. A point of a line has a box of no size."""

    datum: Datum
    mark: Shape | Icon | Group
    box: Box
    value: float | None
    """From the cell, never from the mark."""

    @property
    def other(self) -> CellRef:
        """The cell that places it on a second scale."""
        assert self.datum.across
        return self.datum.across[1]


@dataclass(slots=True)
class Printed:
    text: Text
    lines: list[Box]
    box: Box
    depth: int
    panel: int

    @property
    def words(self) -> str:
        return " ".join(self.text.lines)


class Page:
    def __init__(self, scene: Scene, document: Document, quantities: Quantities) -> None:
        self.scene, self.document, self.quantities = scene, document, quantities
        self.marks: list[Placed] = []
        self.texts: list[Printed] = []
        self.guides: list[Shape] = []
        """Shapes with a tick, a key or a track."""
        for depth, mark in enumerate(scene.marks):
            if isinstance(mark, Text):
                if lines := [box for box in line_boxes(mark) if box.w]:
                    box = union(lines) if lines[1:] else lines[0]
                    self.texts.append(Printed(mark, lines, box, depth, self.panel_at(box)))
            elif not isinstance(mark, Picture):
                self._take(mark)
        self.tracked = {guide.track for guide in self.guides}
        """The scales whose whole is drawn, as a gauge's is."""
        self.on_scale: dict[str, list[Placed]] = defaultdict(list)
        self.across: dict[str, list[Placed]] = defaultdict(list)
        for placed in self.marks:
            self.on_scale[placed.datum.scale].append(placed)
            if placed.datum.across:
                self.across[placed.datum.across[0]].append(placed)

    def _take(self, mark: Shape | Icon | Group) -> None:
        if datum := mark.datum:
            # Art lies over an unpainted outline of what it claims, and is measured against that in pixels.
            first = mark.marks[0] if isinstance(mark, Group) and mark.marks else None
            shape = first if first and isinstance(first, Shape) and not (first.fill or first.stroke) else mark
            self.marks.append(Placed(datum, shape, box_of(shape), self.value(datum.cell)))
        if isinstance(mark, Poly):
            for datum, (x, y) in zip(mark.vertices, mark.points, strict=False):
                self.marks.append(Placed(datum, mark, Box(x, y, 0, 0), self.value(datum.cell)))
        if isinstance(mark, Shape) and (mark.tick or mark.key or mark.track):
            self.guides.append(mark)

    def value(self, ref: CellRef) -> float | None:
        """The number in a cell, or the place of its date."""
        if (value := self.quantities.get(ref)) is not None:
            return value
        table = self.document.tables[ref.table]
        if ref.row < 0:
            return table.columns[ref.column].time
        row = table.rows[ref.row]
        cell = row.cells[ref.column]
        return row.time if cell.time is None and table.columns[ref.column].role == "label" else cell.time

    def across_value(self, placed: Placed) -> float | None:
        """What places a mark on its other scale. None for bars and plain categories, which stand in steps."""
        if placed.datum.across is None or placed.datum.channel in LENGTHS:
            return None
        return self.value(placed.datum.across[1])

    def is_gauge(self, placed: Placed) -> bool:
        return placed.datum.scale in self.tracked and len(self.on_scale[placed.datum.scale]) == 1

    def is_quantity(self, ref: CellRef) -> bool:
        return ref in self.quantities

    def panel_at(self, box: Box) -> int:
        """The place in `scene.panels` of the one that holds the box's middle, or -1."""
        x, y = box.x + box.w / 2, box.y + box.h / 2
        for at, (_, (left, top, w, h)) in enumerate(self.scene.panels):
            if left <= x <= left + w and top <= y <= top + h:
                return at
        return -1

    def about(self, placed: Placed) -> str:
        ref = placed.datum.cell
        label = self.document.tables[ref.table].label(ref.row) if ref.row >= 0 else ""
        return f"The {placed.datum.mark} for {self.document.cell(ref).text!r}" + f" ({label})" * bool(label)
