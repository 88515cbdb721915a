"""Forms with one row a category and a length for each value."""

from collections.abc import Sequence
from math import ceil, floor, log10

from showtable.tools.vector.forms.parts import Scale, legend
from showtable.tools.vector.forms.rows import Needs, Slot, lay_rows
from showtable.tools.vector.frame import Frame, Value
from showtable.tools.vector.palette import item_colors, series_colors
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Align, Box, Circle, Gradient, Icon, Poly, Rect
from showtable.tools.vector.scene.colors import fade, legible
from showtable.tools.vector.text.fitting import SMALLEST_TEXT, block

_PEOPLE = (None, "lucide:user", "lucide:user-round", "lucide:person-standing")


def _value_room(values: Sequence[Value], pen: Pen, size: float) -> float:
    return max(pen.figure(value.shown, size).w for value in values) + 14


def _least_width(frame: Frame, pen: Pen) -> float:
    values = [value for item in frame.items for value in item.values]
    return _value_room(values, pen, SMALLEST_TEXT) + 130


def _value_size(values: Sequence[Value], area: Box, pen: Pen, largest: float) -> float:
    return pen.figure_size(
        [value.shown for value in values], max(area.w * 0.3, area.w - 400, min(area.w - 60, 150)), largest
    )


def _scale(name: str, low: float, high: float, area: Box, room: float) -> Scale:
    """Relative to the area's left edge. A negative value is printed right of zero, where its row is empty."""
    return Scale.fit(name, low, high, 0, area.w - room)


def _print(
    value: Value, scale: Scale, area: Box, pen: Pen, size: float, clear: float = 0, past: float = 0
) -> None:
    reach = max(past, value.span[1] if value.span else value.number or 0)
    text = pen.figure(value.shown, size)
    color = pen.on.muted if value.number is None else None
    box = pen.value(value, text, area.x + scale.at(reach) + clear + 12, area.cy - text.h / 2, color=color)
    pen.anchors[value.ref] = box, "right"


def _bar(value: Value, scale: Scale, area: Box, color: str, pen: Pen, size: float, end: float = 0) -> None:
    if value.number is not None:
        start, tip = sorted((scale.zero, scale.at(value.number)))
        datum = scale.datum(value, "bar", "width")
        bar = Box(area.x + start, area.y, tip - start, area.h)
        pen.bar(bar, color, datum, "left" if value.number < 0 else "right")
        scale.rule(bar, area.x + scale.zero, True, pen)
    if value.span:
        left, right, reach = (
            area.x + scale.at(value.span[0]),
            area.x + scale.at(value.span[1]),
            min(area.h / 4, 8),
        )
        for points in (
            [(left, area.cy), (right, area.cy)],
            *([(x, area.cy - reach), (x, area.cy + reach)] for x in (left, right)),
        ):
            pen.line(points, pen.on.ink, 2)
    _print(value, scale, area, pen, size, past=end)


def _zero_lines(slots: Sequence[Slot], scale: Scale, pen: Pen) -> None:
    for slot in slots:
        x = slot.area.x + scale.zero
        pen.line([(x, slot.area.y - 2), (x, slot.area.bottom + 2)], pen.on.muted, 2)


def _single(frame: Frame, box: Box, pen: Pen, needs: Needs) -> tuple[list[Slot], list[str], float, float]:
    """Rows for one series: their slots and colours, the size of their values and the room those take."""
    colors = item_colors(pen, frame, varied=frame.form == "pictograms")
    slots = lay_rows(frame, box, pen, needs, colors)
    values, area = [item.values[0] for item in frame.items], slots[0].area
    pitch = slots[1].area.y - area.y if len(slots) > 1 else box.h
    size = _value_size(values, area, pen, max(SMALLEST_TEXT, min(area.h * 0.5 + 12, pitch * 0.62, 46)))
    return slots, colors, size, _value_room(values, pen, size)


def bars(frame: Frame, box: Box, pen: Pen) -> None:
    needs = Needs(_least_width(frame, pen), may_split=frame.low >= 0)
    slots, colors, size, room = _single(frame, box, pen, needs)
    metered = frame.has_large_shares
    scale = _scale(f"{frame.index}", frame.low, 100 if metered else frame.high, slots[0].area, room)
    for (item, area, _), color in zip(slots, colors, strict=True):
        if metered:
            r = min(pen.theme.radius, area.h / 2)
            pen.marks.append(
                Rect(area.x, area.y, scale.at(100), area.h, (0, r, r, 0), fill=fade(color, 0.16))
            )
        _bar(item.values[0], scale, area, color, pen, size, 100 if metered else 0)
    if frame.low < 0 or not all(frame.numbers):
        _zero_lines(slots, scale, pen)


def lollipops(frame: Frame, box: Box, pen: Pen) -> None:
    needs = Needs(_least_width(frame, pen) + 40, thickest=48, gap=0.3, may_split=frame.low >= 0)
    slots, colors, size, room = _single(frame, box, pen, needs)
    r = slots[0].area.h / 2
    scale = Scale.fit(
        f"{frame.index}", frame.low, frame.high, r * (frame.low < 0), slots[0].area.w - room - r
    )
    _zero_lines(slots, scale, pen)
    for (item, area, _), color in zip(slots, colors, strict=True):
        value = item.values[0]
        if value.number is not None:
            x = area.x + scale.at(value.number)
            start, end = sorted((area.x + scale.zero, x))
            stem = max(r * 0.36, 4)
            datum = scale.datum(value, "lollipop", "width")
            pen.marks.append(Rect(start, area.cy - stem / 2, end - start, stem, fill=color, datum=datum))
            pen.marks.append(Circle(x, area.cy, r, fill=fade(color, 0.28)))
            pen.marks.append(Circle(x, area.cy, r * 0.68, fill=color))
        _print(value, scale, area, pen, size, r)


def funnel(frame: Frame, box: Box, pen: Pen) -> None:
    needs = Needs(_least_width(frame, pen) + 100, 30, 84, 0.3, heading=lambda _: 0, may_split=False)
    slots, colors, size, room = _single(frame, box, pen, needs)
    width = slots[0].area.w - room
    scale, previous = Scale.fit(f"{frame.index}", 0, frame.high, 0, width), None
    for (item, area, _), color in zip(slots, colors, strict=True):
        value = item.values[0]
        length = scale.at(value.number or 0)
        stage = Box(area.x + (width - length) / 2, area.y, length, area.h)
        if previous:
            neck = [
                (previous.x, previous.bottom),
                (previous.right, previous.bottom),
                (stage.right, stage.y),
                (stage.x, stage.y),
            ]
            pen.marks.append(Poly(neck, fill=fade(color, 0.25)))
        pen.marks.append(
            Rect(*stage, fill=pen.paint(color), datum=scale.datum(value, "funnel stage", "width"))
        )
        text = pen.figure(value.shown, size)
        pen.anchors[value.ref] = pen.value(value, text, stage.right + 14, area.cy - text.h / 2), "right"
        previous = stage


def pictograms(frame: Frame, box: Box, pen: Pen) -> None:
    slots, colors, size, room = _single(
        frame, box.inset(0, 12), pen, Needs(440, 38, 84, 0.24, may_split=False)
    )
    room += size * 0.6
    area, unit = (
        slots[0].area,
        None if pen.subject.people or pen.subject.unit in _PEOPLE else pen.subject.unit,
    )
    if frame.is_percent:
        count = 20 if (area.w - room) / 20 > area.h * (0.9 if unit else 0.62) else 10
        worth = 100 / count
    else:
        rough = (frame.high or 1) / max(int((area.w - room) / (area.h * (0.6 if unit else 0.34))), 5)
        worth = next(w for m in (1, 2, 5, 10) if (w := max(m * 10 ** floor(log10(rough)), 1)) >= rough)
        count = max(ceil(frame.high / worth), 1)
    pitch = min((area.w - room) / count, area.h * 1.15)
    scale = Scale(f"{frame.index}", 0, pitch / worth)
    for (item, area, _), color in zip(slots, colors, strict=True):
        value = item.values[0]
        filled = (value.number or 0) / worth
        for position in range(count if frame.is_percent else ceil(filled)):
            cell = Box(area.x + position * pitch, area.y, pitch, area.h)
            _figure(unit, cell, min(max(filled - position, 0), 1), color, scale, value, pen)
        reach = count if frame.is_percent else ceil(filled)
        text = pen.figure(value.shown, size)
        pen.value(value, text, area.x + reach * pitch + size * 0.6, area.cy - text.h / 2)
    note = block(f"= {worth:,.0f}{'%' if frame.is_percent else ''}", pen.font(600), SMALLEST_TEXT)
    key = pen.put(note, box.right, area.bottom + 6, pen.on.muted, "right", "axis")
    _figure(unit, Box(key.x - 22, key.y, 18, 19), 0, pen.on.muted, scale, None, pen)


def _figure(
    icon: str | None, cell: Box, share: float, color: str, scale: Scale, value: Value | None, pen: Pen
) -> None:
    """One unit of a pictogram, coloured to `share` over its ghost."""
    color = legible(color, pen.on.ground, 2)  # or a pale one would look emptier than its ghost
    ghost = color if value is None else fade(pen.on.ink, 0.15)
    if icon:
        side = min(cell.w, cell.h) * 0.92
        x, y = cell.cx - side / 2, cell.cy - side / 2
        if share < 1:
            pen.marks.append(Icon(icon, x, y, side, ghost, 2.2))
        if share and value:
            datum = scale.datum(value, "pictogram", "width")
            pen.marks.append(Icon(icon, x, y, side, color, 2.2, Box(x, y, side * share, side), datum))
        return
    w = min(cell.w * 0.8, cell.h * 0.62)
    head, h = w * 0.3, min(cell.h - w * 0.68, w * 1.1)
    x, y = cell.cx - w / 2, cell.cy + (h + w * 0.68) / 2 - h
    pen.marks.append(Circle(cell.cx, y - w * 0.38, head, fill=color if share >= 0.95 else ghost))
    if share < 1:
        pen.marks.append(Rect(x, y, w, h, (w * 0.36, w * 0.36, 2, 2), fill=ghost))
    if share and value:
        r = max(0, w * 0.36 - h * (1 - share))
        datum = scale.datum(value, "pictogram", "height")
        pen.marks.append(Rect(x, y + h * (1 - share), w, h * share, (r, r, 2, 2), fill=color, datum=datum))


def grouped_bars(frame: Frame, box: Box, pen: Pen) -> None:
    count, colors = len(frame.series), series_colors(pen, frame.series, frame.series_order)
    needs = Needs(
        _least_width(frame, pen), 21 * count, 42 * count, 0.6 / count + 0.06, may_split=frame.low >= 0
    )
    slots = lay_rows(frame, legend(frame.series, colors, box, pen), pen, needs)
    values, area = [value for item in frame.items for value in item.values], slots[0].area
    pitch = area.h / count
    size = _value_size(values, area, pen, max(SMALLEST_TEXT, min(pitch * 0.74, 30)))
    room = _value_room(values, pen, size)
    scale = _scale(f"{frame.index}", frame.low, frame.high, area, room)
    for row, (item, area, _) in enumerate(slots):
        if frame.unit is None:  # each row is its own measure, so it has its own scale
            ends = [0, *(end for v in item.values if v.number is not None for end in v.span or (v.number,))]
            scale = _scale(f"{frame.index}.{row}", min(ends), max(ends), area, room)
        for position, (value, color) in enumerate(zip(item.values, colors, strict=True)):
            _bar(
                value,
                scale,
                Box(area.x, area.y + position * pitch + 1.5, area.w, pitch - 3),
                color,
                pen,
                size,
            )
        _zero_lines(slots[row : row + 1], scale, pen)


def multiples(frame: Frame, box: Box, pen: Pen) -> None:
    """A small bar chart for each series, side by side. Series in one unit share a scale."""
    count, colors = len(frame.series), series_colors(pen, frame.series, frame.series_order)
    columns = [[item.values[position] for item in frame.items] for position in range(count)]
    least = max(_value_room(values, pen, SMALLEST_TEXT) for values in columns) + 76

    def heading(width: float) -> float:
        return max(block(head.text, pen.font(700), 18, width / count - 20).h for head in frame.series)

    slots = lay_rows(
        frame, box, pen, Needs(least * count, 16, 46, heading=heading, may_split=False, ruled=True)
    )
    first = slots[0].area
    width = first.w / count - 20
    largest = max(SMALLEST_TEXT, min(first.h * 0.5 + 10, 30))
    size = pen.figure_size(
        [v.shown for values in columns for v in values], max(width * 0.5, least - 88), largest
    )
    room = max(_value_room(values, pen, size) for values in columns)
    for position, (head, values, color) in enumerate(zip(frame.series, columns, colors, strict=True)):
        x = first.x + position * (width + 20)
        title = block(head.text, pen.font(700), 18, width)
        pen.put(title, x, slots[0].ceiling - title.h, pen.tint(color), cells=head.cells)
        scale = _scale(f"{frame.index}.{position}", *frame.reach(head.unit), first._replace(w=width), room)
        for slot, value in zip(slots, values, strict=True):
            fill = pen.on.neutral if slot.item.kind != "item" else color
            _bar(value, scale, Box(x, slot.area.y, width, slot.area.h), fill, pen, size)
    pen.anchors.clear()


def dumbbell(frame: Frame, box: Box, pen: Pen) -> None:
    colors = series_colors(pen, frame.series, frame.series_order)
    needs = Needs(2 * _least_width(frame, pen), 22, 40, 0.5, heading=lambda _: 0, may_split=False, ruled=True)
    slots = lay_rows(frame, legend(frame.series, colors, box, pen), pen, needs)
    values, area = [value for item in frame.items for value in item.values], slots[0].area
    numbers = [value.number or 0 for value in values]
    r, size = (
        area.h * 0.42,
        pen.figure_size([v.shown for v in values], area.w / 5, max(16, min(area.h * 0.8, 30))),
    )
    room = _value_room(values, pen, size) + r
    scale = Scale.fit(f"{frame.index}", min(numbers), max(numbers), area.x + room, area.right - room)
    for item, area, _ in slots:
        ends = sorted(zip(item.values, colors, strict=True), key=lambda end: end[0].number or 0)
        left, right = (scale.at(value.number or 0) for value, _ in ends)
        bridge = Gradient(fade(ends[0][1], 0.55), fade(ends[1][1], 0.55), True)
        pen.marks.append(Rect(left, area.cy - r * 0.42, right - left, r * 0.84, fill=bridge))
        for (value, color), x, side in zip(ends, (left, right), (-1, 1), strict=True):
            radius = r * 0.6 if side == 1 and right - left < r * 0.6 else r  # or it would hide its twin
            pen.marks.append(Circle(x, area.cy, radius, fill=color, datum=scale.datum(value, "dot", "x")))
            text = pen.figure(value.shown, size)
            align: Align = "left" if side == 1 else "right"
            pen.value(value, text, x + side * (r + 8), area.cy - text.h / 2, align, pen.tint(color, size))
