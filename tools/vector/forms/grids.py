"""Forms that keep the table's own grid."""

from showtable.tools.vector.forms.rows import Needs, lay_rows
from showtable.tools.vector.frame import Frame, Value
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Datum, Rect
from showtable.tools.vector.scene.colors import mix
from showtable.tools.vector.text.fitting import SMALLEST_TEXT, Block, block
from showtable.tools.vector.text.measure import min_width


def table(frame: Frame, box: Box, pen: Pen) -> None:
    lay_rows(frame, box, pen, Needs(0, thickest=30, ruled=True))


def heat(frame: Frame, box: Box, pen: Pen) -> None:
    count, font = len(frame.series), pen.font(700)
    texts = {value.shown for item in frame.items for value in item.values}
    widest = min(max(block(text, font, SMALLEST_TEXT).w for text in texts), box.w / 2)
    words = max(min_width(head.text, font, SMALLEST_TEXT) for head in frame.series)

    def headings(width: float) -> list[Block]:
        size = 19 if width / count > words * 1.25 + 12 else SMALLEST_TEXT
        return [block(head.text, font, size, width / count - 8) for head in frame.series]

    least = count * max(widest + 14, min(words, 150) + 9)
    needs = Needs(
        least, 27, 84, 0.07, lambda width: max(text.h for text in headings(width)), may_split=count < 4
    )
    slots = lay_rows(frame, box, pen, needs)
    area = slots[0].area
    pitch, titles = area.w / count, headings(area.w)
    size = pen.figure_size(list(texts), pitch - 13, max(SMALLEST_TEXT, min(area.h * 0.3 + 9, 32)))
    peaks = [max(map(abs, frame.reach(head.unit))) for head in frame.series]
    for x in dict.fromkeys(slot.area.x for slot in slots):
        for position, (head, text) in enumerate(zip(frame.series, titles, strict=True)):
            pen.put(
                text,
                x + (position + 0.5) * pitch,
                slots[0].ceiling - text.h,
                None,
                "center",
                cells=head.cells,
            )
    for item, area, _ in slots:
        for position, (value, head) in enumerate(zip(item.values, frame.series, strict=True)):
            cell = Box(area.x + position * pitch + 2, area.y, pitch - 4, area.h)
            shade(value, cell, peaks[position], f"{frame.index}.{head.unit}", pen.theme.ramp[0], pen, size)


def shade(value: Value, cell: Box, peak: float, scale: str, color: str, pen: Pen, size: float) -> None:
    """A value on a tile that is the deeper the larger it is."""
    ink, r = pen.on.ink, min(pen.theme.radius, 8)
    if value.number is not None:
        negative = value.number < 0
        depth = round(0.08 + 0.92 * abs(value.number) / (peak or 1), 2)
        fill = mix(pen.on.ground, pen.theme.palette[0] if negative else color, depth)
        datum = Datum(value.ref, "shaded cell", "shade", scale + "-" * negative)
        tile = Rect(*cell, (r, r, r, r), fill=fill, datum=datum)
        if value.ref in pen.focus:
            tile.stroke, tile.stroke_width = pen.theme.palette[0], 3.5
        pen.marks.append(tile)
        ink = pen.ink_on(fill)
    text = pen.figure(value.shown, size)
    pen.value(value, text, cell.cx, cell.cy - text.h / 2, "center", ink)
