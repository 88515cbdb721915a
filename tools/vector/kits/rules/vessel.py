"""The art that goes under and over a body or a disc, and moves with it."""

from showtable.tools.vector.kits.format.kit import Layout
from showtable.tools.vector.kits.sheet import Sheet
from showtable.tools.vector.scene import Box, Matrix
from showtable.tools.vector.scene.geometry import union


def with_vessel(layout: Layout, box: Box) -> Box:
    return union([box, *(layout.part(name).reach for name in ("under", "over") if name in layout.parts)])


def dress(sheet: Sheet, matrix: Matrix, color: str) -> None:
    for name, layer in (("under", sheet.under), ("over", sheet.over)):
        if name in sheet.layout.parts:
            layer.append(sheet.layout.part(name).placed(color, matrix))
