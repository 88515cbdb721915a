"""Forms whose marks stand on a baseline, with labels below it."""

from collections.abc import Sequence
from math import sqrt

from showtable.tools.vector.forms.parts import Scale, legend
from showtable.tools.vector.forms.time_axis import LOWEST_PLOT
from showtable.tools.vector.forms.vessels import VESSELS, vessel_for
from showtable.tools.vector.frame import Frame, Value
from showtable.tools.vector.palette import item_colors, series_colors
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Circle, Datum, Rect, Wedge
from showtable.tools.vector.scene.colors import fade, legible
from showtable.tools.vector.text.fitting import Unfit, block, need, size_for_words
from showtable.tools.vector.text.measure import min_width


def _stand(
    frame: Frame, box: Box, pen: Pen, colors: Sequence[str], widths: Sequence[float] = ()
) -> list[Box]:
    """Label each category along the bottom. Returns the room above each label."""
    items, font = frame.items, pen.font(600)
    widths = widths or [min(box.w / len(items), max(360, 100 * len(frame.series)))] * len(items)
    size = min(size_for_words([i.text], font, w - 12, 24) for i, w in zip(items, widths, strict=True))
    while True:
        labels = [
            block(item.text, font, size, max(w - 24, min_width(item.text, font, size) + 1), 1.18)
            for item, w in zip(items, widths, strict=True)
        ]
        lines = max(len(label.lines) for label in labels)
        if lines <= (2 if size > 20 else 3) or size <= 17:
            break
        size -= 2
    if lines > 5:
        raise Unfit
    badge = min(min(widths) - 16, 64, box.h / 8 + 10) if any(item.icon for item in items) else 0
    below = 18 + (badge and badge + 10) + max(label.h for label in labels)
    need(box, below + LOWEST_PLOT)
    baseline = box.bottom - below
    floor = pen.floor(Box(box.x, baseline, box.w, below))
    x, slots = box.cx - sum(widths) / 2, []
    for item, label, width, color in zip(items, labels, widths, colors, strict=True):
        if badge:
            floor.badge(
                item.icon, x + width / 2, baseline + 16 + badge / 2, badge, legible(color, floor.on.ground, 2)
            )
        floor.put(
            label, x + width / 2, baseline + 18 + (badge and badge + 10), None, "center", cells=item.cells
        )
        slots.append(Box(x, box.y, width, baseline - box.y))
        x += width
    return slots


def _scale(frame: Frame, plot: Box, headroom: float, lift: float = 0) -> Scale:
    return Scale.fit(f"{frame.index}", frame.low, frame.high, plot.bottom - lift, plot.y + headroom)


def _print(value: Value, x: float, bottom: float, size: float, pen: Pen) -> None:
    text = pen.figure(value.shown, size)
    pen.anchors[value.ref] = pen.value(value, text, x, bottom - text.h - 7, "center"), "above"


def _column(value: Value, cx: float, width: float, scale: Scale, color: str, size: float, pen: Pen) -> None:
    top, bottom = sorted((scale.zero, scale.at(value.number or 0)))
    if value.number is not None:
        datum = scale.datum(value, "column", "height")
        column = Box(cx - width / 2, top, width, bottom - top)
        pen.bar(column, color, datum, "bottom" if value.number < 0 else "top")
        scale.rule(column, scale.zero, False, pen)
    _print(value, cx, top, size, pen)


def _size(frame: Frame, width: float, height: float, pen: Pen) -> float:
    texts = [value.shown for item in frame.items for value in item.values]
    return pen.figure_size(texts, width, min(62, 14 + width * 0.27, 12 + height / 9))


def _zero_line(frame: Frame, box: Box, scale: Scale, pen: Pen) -> None:
    if frame.low < 0:
        pen.line([(box.x, scale.zero), (box.right, scale.zero)], pen.on.muted, 2)


def columns(frame: Frame, box: Box, pen: Pen) -> None:
    colors = item_colors(pen, frame)
    slots = _stand(frame, box, pen, colors)
    size = _size(frame, slots[0].w * 0.86, slots[0].h, pen)
    scale = _scale(frame, slots[0], size * 1.12 + 8, 14 * (frame.low < 0))
    for item, slot, color in zip(frame.items, slots, colors, strict=True):
        _column(item.values[0], slot.cx, min(slot.w * 0.74, 190), scale, color, size, pen)
    _zero_line(frame, box, scale, pen)


def _grouped(frame: Frame, box: Box, pen: Pen) -> tuple[list[tuple[Value, Box, str]], float]:
    """Label the groups. Returns each value with its place and colour, and the size at which to print it."""
    count, colors = len(frame.series), series_colors(pen, frame.series, frame.series_order)
    slots = _stand(frame, legend(frame.series, colors, box, pen), pen, [pen.on.muted] * len(frame.items))
    pitch, places = min(slots[0].w * 0.82 / count, 120), []
    for item, slot in zip(frame.items, slots, strict=True):
        if len(slots) > 2 and pen.focus and set(pen.focus) <= {value.ref for value in item.values}:
            pen.marks.append(Rect(*slot.below(-8), (14, 14, 0, 0), fill=fade(pen.on.ink, 0.07)))
        for position, (value, color) in enumerate(zip(item.values, colors, strict=True)):
            places.append((value, slot._replace(x=slot.cx + (position - count / 2) * pitch, w=pitch), color))
    return places, _size(frame, pitch * 0.9 - 2, slots[0].h, pen)


def vessels(frame: Frame, box: Box, pen: Pen) -> None:
    vessel = VESSELS[vessel_for(pen.subject, frame.has_large_shares) or "glass"]
    if len(frame.series) > 1:
        places, size = _grouped(frame, box, pen)
        width = places[0][1].w - 2 * vessel.wall - 6
    else:
        colors = item_colors(pen, frame, varied=pen.on_floor and frame.order != "time")
        slots = _stand(frame, box, pen, colors)
        places = [(i.values[0], slot, c) for i, slot, c in zip(frame.items, slots, colors, strict=True)]
        size, width = _size(frame, slots[0].w * 0.86, slots[0].h, pen), slots[0].w * 0.68
    if width < 24:
        raise Unfit
    room, metered = places[0][1], frame.has_large_shares and vessel.has_capacity
    width, full = min(width, vessel.widest, room.h * 0.42), 100 if metered else frame.high
    scale = Scale.fit(
        f"{frame.index}", 0, full, room.bottom - vessel.foot, room.y + size * 1.12 + 8 + vessel.rim
    )
    for value, slot, color in places:
        level = scale.at(value.number or 0)
        top = scale.at(100) if metered else level
        if value.number is not None:
            content = Box(slot.cx - width / 2, level, width, scale.zero - level)
            vessel.draw(content, top, color, scale.datum(value, "vessel", "height"), pen)
        _print(value, slot.cx, top - vessel.rim, size, pen)


def grouped_columns(frame: Frame, box: Box, pen: Pen) -> None:
    places, size = _grouped(frame, box, pen)
    scale = _scale(frame, places[0][1], size * 1.12 + 8, 14 * (frame.low < 0))
    for value, slot, color in places:
        _column(value, slot.cx, slot.w - 5, scale, color, size, pen)
    _zero_line(frame, box, scale, pen)


def bubbles(frame: Frame, box: Box, pen: Pen) -> None:
    items, colors = frame.items, item_colors(pen, frame, varied=True)
    roots = [sqrt((item.values[0].number or 0) / (frame.high or 1)) for item in items]
    least = max(min(box.w / len(items) * 0.62, 240), 96)
    diameter = max(box.h - 130, 150)
    while sum(widths := [max(diameter * root + 18, least) for root in roots]) > box.w:
        if (diameter := diameter * 0.96) < 140:
            raise Unfit
    spare = min((box.w - sum(widths)) / len(items), 70)
    slots = _stand(frame, box, pen, colors, [width + spare for width in widths])
    diameter = min(
        diameter,
        slots[0].h - (12 if max(len(i.values[0].shown) for i in items) * 17 < slots[0].h * 0.7 else 62),
    )
    for item, slot, root, color in zip(items, slots, roots, colors, strict=True):
        value, r = item.values[0], diameter * root / 2
        cy = slot.bottom - r
        if value.number is not None:
            datum = Datum(value.ref, "bubble", "area", f"{frame.index}")
            pen.marks.append(Circle(slot.cx, cy, r, fill=pen.paint(color), datum=datum))
        if r > 40:
            pen.marks.append(Wedge(slot.cx, cy, r * 0.84, r * 0.9, 292, 44, fill="#ffffff70"))
        size = int(min(r * 0.56, 110, r * 150 / pen.figure(value.shown, 100).w))
        if size >= 26:
            inner = pen.figure(value.shown, size)
            pen.value(value, inner, slot.cx, cy - inner.h / 2, "center", pen.ink_on(color, inner.size))
        else:
            _print(value, slot.cx, cy - r, pen.figure_size([value.shown], slot.w - 10, 44), pen)
