"""Values as dots: on stems, in pairs along a row, or joined from one date to the next."""

from collections.abc import Sequence

from showtable.tools.tables.infer.columns.measures import measure_of
from showtable.tools.vector.chart import bands, guides, marks
from showtable.tools.vector.chart.form import (
    BARE,
    COMPLETE,
    LENGTHS,
    NUMBERS,
    ON_REQUEST,
    ONE,
    POINTS,
    SHORT,
    TWO,
    UNGROUPED,
    UNIT,
    Fit,
    Form,
    Rule,
    Setting,
    longest_label,
)
from showtable.tools.vector.chart.forms.bars import figures_for, length_scale
from showtable.tools.vector.chart.frame import NO_DIFFERENCE, Frame
from showtable.tools.vector.chart.labels import spread
from showtable.tools.vector.chart.palette import cluster_colors, item_colors, series_colors
from showtable.tools.vector.chart.pen import Pen, Plot
from showtable.tools.vector.scene import Box, Poly, Scale
from showtable.tools.vector.scene.colors import mix
from showtable.tools.vector.text.fitting import Block, need


def draw_lollipops(frame: Frame, box: Box, pen: Pen) -> None:
    laid = bands.rows(frame, box, pen)
    radius = min(min(end - start for start, end in laid.slots) * 0.3, 16)
    figures = figures_for(frame.values, pen, laid.size, laid.room.w * 0.3, wrap=False)
    if _is_zeroless(frame):
        _draw_points(frame, laid, pen, figures, radius)
        return
    scale = length_scale(frame, pen, True, laid.room, frame.unit, figures, radius)
    for value, text, slot, color in zip(
        frame.values, figures, laid.slots, item_colors(pen, frame), strict=True
    ):
        y = sum(slot) / 2
        if value.number is not None:
            pen.line([(scale(0), y), (scale(value.number), y)], color, radius / 3)
            marks.dot(pen, scale, value, y, color, radius)
        marks.figure_at_tip(pen, scale, value, text, y, radius)
    guides.baseline(pen, scale, *laid.runs)


def _is_zeroless(frame: Frame) -> bool:
    """Decibels, pH and ratios of risk have no length. Temperatures are drawn from zero by custom."""
    column = frame.table.columns[frame.binding.columns[0]]
    signed = frame.low < 0 and column.better is not None
    customary = frame.unit in ("°C", "°F") or measure_of(column.name) == "temperature" or signed
    return (column.measure == "level" and not customary) or any(
        line.text == NO_DIFFERENCE for line in frame.references
    )


def _draw_points(frame: Frame, laid: bands.Bands, pen: Pen, figures: Sequence[Block], radius: float) -> None:
    room = laid.room.x + 3 * radius, laid.room.right - max(text.w for text in figures) - radius - 10
    scale = pen.scale(frame, "x", frame.reach(frame.unit, zero=False), room, frame.unit)
    pen.plots.append(Plot(scale, laid.room, frame.unit))
    for value, text, slot, color in zip(
        frame.values, figures, laid.slots, item_colors(pen, frame), strict=True
    ):
        y, x = sum(slot) / 2, laid.room.x
        if value.number is not None:
            pen.line([(x, y), (x := scale(value.number), y)], mix(pen.theme.grey, pen.on.ground, 0.6))
            marks.dot(pen, scale, value, y, color, radius)
        pen.value(value, text, x + radius + 9, y, "left", "middle")


def draw_dumbbell(frame: Frame, box: Box, pen: Pen) -> None:
    colors, accents = cluster_colors(pen, frame)
    key, whole = pen.blank(), box
    box = guides.key(key, frame.series, colors, box)
    laid = bands.rows(frame, box, pen, marks=0.52 if box.w > 600 else 0.44)
    radius = min(min(end - start for start, end in laid.slots) * 0.3, 14 if box.w > 800 else 9)
    figures = figures_for(frame.values, pen, min(laid.size, 24), laid.room.w * 0.2, wrap=False)
    spare = max(text.w for text in figures) + radius + 10
    room = laid.room.x + spare, laid.room.right - spare
    scale = pen.scale(frame, "x", frame.reach(frame.unit, zero=frame.low < 0), room, frame.unit)
    pen.plots.append(Plot(scale, laid.room, frame.unit))
    if frame.low < 0:  # where there are losses, the distance from zero is part of the point
        guides.baseline(pen, scale, *laid.runs)
    for n, (item, slot) in enumerate(zip(frame.items, laid.slots, strict=True)):
        y, xs = sum(slot) / 2, [scale(value.number) for value in item.values if value.number is not None]
        xs *= 2 // max(len(xs), 1)  # one end may be missing
        own = accents if accents and item.emphasis == "subject" else colors
        if xs and xs[0] != xs[1]:
            link = pen.theme.accent if own is accents else pen.theme.grey
            pen.line([(x, y) for x in xs], mix(link, pen.on.ground, 0.4), radius * 0.55)
            if frame.series_order == "time" and abs(xs[1] - xs[0]) > 4.5 * radius:  # it points to the later
                way = radius if xs[1] > xs[0] else -radius
                head = [(xs[1] - way, y), *((xs[1] - 2.1 * way, y + side * way) for side in (0.7, -0.7))]
                pen.marks.append(Poly(head, True, fill=mix(link, pen.on.ground, 0.4 * (own is accents))))
        for s, (value, color) in enumerate(zip(item.values, own, strict=True)):
            if value.number is None:
                continue
            under = (
                s == 0 and item.values[1].number is not None and abs(xs[0] - xs[1]) < radius / 2
            )  # it would be hidden by the other
            marks.dot(pen, scale, value, y, color, radius * (1.3 if under else 1))
            color = pen.colors[value.ref] = pen.theme.accent if own is accents else color
            left = (xs[s], s) < (xs[1 - s], 1 - s)
            x = xs[s] + (radius + 9) * (-1 if left else 1)
            pen.value(
                value, figures[2 * n + s], x, y, "right" if left else "left", "middle", color=pen.tint(color)
            )
    if not (frame.runs_on or _name_dots(frame, pen, scale, laid, whole.y, radius)):
        pen.marks[:0] = key.marks


def _name_dots(frame: Frame, pen: Pen, scale: Scale, laid: bands.Bands, top: float, radius: float) -> bool:
    """Each series' name over its dot in the first row, in place of a key. False if they have no room."""
    first, room = frame.items[0], laid.room
    xs = [scale(value.number) for value in first.values if value.number is not None]
    if len(xs) < 2 or abs(xs[0] - xs[1]) < 2 * radius or first.group or frame.references:
        return False
    size = max(min(laid.size, 22), pen.smallest)
    names = [pen.words(head.text, size, 700, 300) for head in frame.series]
    places = spread(xs, [name.w + 24 for name in names], room.x, room.right + 12)
    strays = (abs(x - at) > name.w / 2 + 10 for x, at, name in zip(xs, places, names, strict=True))
    if any(strays) or max(name.h for name in names) > room.y - top - 2:
        return False
    for head, name, x, at in zip(frame.series, names, xs, places, strict=True):
        tip = x, sum(laid.slots[0]) / 2 - radius
        pen.line([(x, room.y - 3), tip], pen.on.muted)
        pen.name(head, name, at, room.y - 4, "center", "bottom", anchor=tip)
    return True


def draw_slope(frame: Frame, box: Box, pen: Pen) -> None:
    items, theme = frame.items, pen.theme
    heads = [pen.words(head.text, min(pen.largest, 24), 700, box.w * 0.3) for head in frame.series]
    top = box.y + max(head.h for head in heads) + 14
    need(box, top - box.y + max(len(items) * pen.smallest * 1.4, 260))
    plot = Box(box.x, top, box.w, box.bottom - top)
    lit = any(item.emphasis for item in items)
    colors = (
        series_colors(pen, items)
        if not lit and len(items) <= 4
        else [
            item.color
            or {
                "subject": theme.accent,
                "compared": theme.second,
                None: theme.context if lit else theme.second,
            }[item.emphasis]
            for item in items
        ]
    )
    strong = [bool(item.emphasis) for item in items]
    ends, width = guides.ends_of(pen, items, colors, [item.values[1] for item in items], plot, strong)
    firsts = [
        pen.words(item.values[0].text, ends[0].name.size, 700 if item.emphasis else 400) for item in items
    ]
    left = box.x + max(max(text.w for text in firsts) + 30, heads[0].w / 2)
    right = min(box.right - max(width, heads[1].w / 2), left + box.h * 1.3)
    left, right = (x + (box.right - width - right) / 2 for x in (left, right))
    scale = pen.scale(
        frame, "y", frame.reach(frame.unit, zero=False), (plot.bottom - 16, top + 16), frame.unit
    )
    pen.plots.append(Plot(scale, Box(left, top, right - left, plot.h), frame.unit))
    for head, text, x in zip(frame.series, heads, (left, right), strict=True):
        pen.name(head, text, x, top - 10, "center", "bottom")
        pen.line([(x, top), (x, box.bottom)], pen.on.rule)
    for item, color in sorted(zip(items, colors, strict=True), key=lambda pair: bool(pair[0].emphasis)):
        ys = [scale(value.number or 0) for value in item.values]
        pen.line([(left, ys[0]), (right, ys[1])], color, 5 if item.emphasis else 3)
        for value, x in zip(item.values, (left, right), strict=True):
            marks.dot(pen, scale, value, x, color, 8)
    starts = [scale(item.values[0].number or 0) for item in items]
    levels = spread(starts, [text.h for text in firsts], top, box.bottom)
    for item, text, color, y, level in zip(items, firsts, colors, starts, levels, strict=True):
        pen.value(
            item.values[0], text, left - 18, level, "right", "middle", color=pen.tint(color), anchor=(left, y)
        )
    tips = [(right, scale(item.values[1].number or 0)) for item in items]
    guides.name_ends(pen, ends, tips, Box(right, top, width, plot.h))


def _suit_lollipops(frame: Frame, setting: Setting) -> Fit:
    if frame.order != "time" and _is_zeroless(frame):
        return Fit(62, "a scale with no true zero has positions, and no lengths")
    return Fit(20 * (len(frame.items) > 5), "it is lighter than bars")


def _suit_dumbbell(frame: Frame, setting: Setting) -> Fit:
    if frame.mixes_changes:
        return ON_REQUEST
    paired = sum(None not in (item.values[0].number, item.values[1].number) for item in frame.items[:12])
    return Fit(60 if paired > 7 or len(frame.items) > 11 else 28, "the gap in each of many rows is the point")


def _suit_slope(frame: Frame, setting: Setting) -> Fit:
    if frame.series_order != "time" or not 3 <= len(frame.items) <= 8 or longest_label(frame) > 28:
        return ON_REQUEST
    return Fit(46, "each row's change between two dates is a slope")


LOLLIPOPS = Form(
    "lollipops",
    "a lollipop chart",
    (ONE, UNIT, NUMBERS, LENGTHS, POINTS),
    _suit_lollipops,
    draw_lollipops,
    flows=True,
    sorts=True,
)
_PAIRS = (TWO, UNIT, NUMBERS, LENGTHS, POINTS)
_GAPS_ONLY = Rule(
    "no words among its values",
    lambda frame: all(v.number is not None or v.text == "–" for v in frame.values),
)
DUMBBELL = Form(
    "dumbbell",
    "a dumbbell chart",
    (*_PAIRS, _GAPS_ONLY),
    _suit_dumbbell,
    draw_dumbbell,
    flows=True,
    sorts=True,
)
SLOPE = Form(
    "slope",
    "a slope chart",
    (*_PAIRS, COMPLETE, SHORT, UNGROUPED, BARE),
    _suit_slope,
    draw_slope,
    compact=True,
)
