"""Area: one glyph for each row, as large as its value."""

from math import sqrt

from showtable.tools.vector.kits.format.part import fitted
from showtable.tools.vector.kits.rules.grid import place_each
from showtable.tools.vector.kits.sheet import Sheet
from showtable.tools.vector.scene import Datum, Rect, Scale
from showtable.tools.vector.scene.transform import box_under


def draw(sheet: Sheet) -> None:
    items, high, glyph = sheet.frame.items, sheet.frame.high, sheet.layout.part("glyph")
    rooms = place_each(sheet, glyph.box, [sqrt((item.values[0].number or 0) / high) for item in items])
    scale = sheet.keep(Scale("", "area", (0, high), (0, max(room.w * room.h for room in rooms))))
    for n, (item, room, color) in enumerate(zip(items, rooms, sheet.coloring.items(), strict=True)):
        if (value := item.values[0]).number is not None:
            matrix = fitted(glyph.box, room)
            art = [sheet.layout.part("glyph", n).placed(color, matrix)] if value.number else []
            datum = Datum(value.ref, "glyph", "area", scale.name)
            sheet.mark(value, datum, Rect(*box_under(glyph.box, matrix)), art, glyph.ink * matrix[0] ** 2)
