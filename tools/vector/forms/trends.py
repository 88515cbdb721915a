"""Forms for values over time."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import floor

from showtable.tools.vector.forms.parts import Scale, legend, spread
from showtable.tools.vector.forms.stacks import total
from showtable.tools.vector.forms.time_axis import (
    LOWEST_PLOT,
    date_positions,
    dates_under,
    is_uneven,
    some_dates,
    value_strip,
)
from showtable.tools.vector.frame import LONG_SERIES, Frame
from showtable.tools.vector.palette import series_colors
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Circle, Gradient, Poly, Rect
from showtable.tools.vector.scene.colors import fade
from showtable.tools.vector.text.fitting import SMALLEST_TEXT, Unfit, block, need


def _grid(frame: Frame, scale: Scale, plot: Box, left: float, pen: Pen) -> None:
    """Ruled lines at round values, numbered where there is room at the left."""
    step = scale.step(min(70, plot.h / 4))
    for n in range(-floor(-frame.low / step), floor(frame.high / step) + 1):
        y, size = scale.at(n * step), abs(n * step)
        pen.line([(plot.x, y), (plot.right, y)], fade(pen.on.ink, 0.13 if n else 0.5), 1)
        divisor, suffix = next(
            ((d, s) for d, s in ((1e12, "T"), (1e9, "B"), (1e6, "M")) if size >= d), (1, "")
        )
        text = block(f"{n * step / divisor:,g}{suffix}{'%' * (frame.unit == '%')}", pen.font(), SMALLEST_TEXT)
        if n and plot.x - left > text.w + 16:
            pen.put(text, plot.x - 16, y - text.h / 2, pen.on.muted, "right", "axis")


def _trace(
    frame: Frame, position: int, xs: Sequence[float], scale: Scale, color: str, strong: bool, pen: Pen
) -> None:
    """One series as a line, broken where a value is missing."""
    values = [item.values[position] for item in frame.items]
    dotted = len(xs) <= LONG_SERIES
    for present, run in groupby(zip(values, xs, strict=True), lambda pair: pair[0].number is not None):
        if not present:
            continue
        members = list(run)
        points = [(x, scale.at(value.number or 0)) for value, x in members]
        if strong and len(points) > 1:
            alone = len(frame.series) == 1
            wash = Gradient(
                fade(color, 0.8 if alone else 0.4), fade(pen.theme.ramp[1], 0.22 if alone else 0.06)
            )
            pen.marks.append(
                Poly([*points, (points[-1][0], scale.zero), (points[0][0], scale.zero)], fill=wash)
            )
        data = tuple(scale.datum(value, "point on a line", "y") for value, _ in members)
        width = (6 if strong else 3.5) if dotted else 2.5
        pen.marks.append(Poly(points, False, data, stroke=color, stroke_width=width))
        for x, y in points if dotted or len(points) == 1 else ():
            pen.marks.append(
                Circle(x, y, 8.5 if strong else 6, fill=color, stroke=pen.on.ground, stroke_width=2.5)
            )


def _name_ends(
    frame: Frame, colors: Sequence[str], scale: Scale, xs: Sequence[float], room: Box, pen: Pen
) -> None:
    lasts = [
        next((item.values[i] for item in reversed(frame.items) if item.values[i].number is not None), None)
        for i in range(len(frame.series))
    ]
    for big, small in ((40, 19), (28, 17), (0, 16)):
        names = [block(head.text, pen.font(600), small, room.w, 1.12) for head in frame.series]
        heights = [name.h + big * 1.12 + 8 for name in names]
        if sum(heights) <= room.h:
            break
    need(room, sum(heights))
    levels = [scale.at(last.number or 0 if last else 0) for last in lasts]
    tops = spread(levels, heights, room.y, room.bottom)
    for head, last, name, color, level, top in zip(
        frame.series, lasts, names, colors, levels, tops, strict=True
    ):
        if big and last:
            text = pen.figure(last.shown, pen.figure_size([last.shown], room.w, big))
            pen.value(last, text, room.x, top + 4, color=pen.tint(color, text.size))
        box = pen.put(name, room.x, top + 4 + big * 1.12, None if big else pen.tint(color), cells=head.cells)
        middle = (top + 4 + box.bottom) / 2
        x = next(
            (x for x, item in zip(xs, frame.items, strict=True) if any(v is last for v in item.values)),
            xs[-1],
        )
        pen.line([(x + 12, level), (room.x - 22, middle), (room.x - 8, middle)], fade(color, 0.7), dash=4)


def _print_points(
    frame: Frame, chosen: Sequence[int], xs: Sequence[float], scale: Scale, size: float, plot: Box, pen: Pen
) -> None:
    """Values over their points, lifted clear of the line and left out where they would collide."""
    taken: list[Box] = []
    ys = [scale.at(item.values[0].number or 0) for item in frame.items]
    for i in chosen:
        item, value = frame.items[i], frame.items[i].values[0]
        text = pen.figure(value.shown if len(xs) <= LONG_SERIES else f"{item.text}: {value.shown}", size)
        x = xs[i] if len(xs) <= LONG_SERIES else min(max(xs[i], plot.x + text.w / 2), plot.right - text.w / 2)
        y = ys[i]
        for j, other in enumerate(xs):
            reach = abs(other - x)
            if reach <= text.w / 2 or abs(j - i) == 1:
                y = min(y, ys[j] if reach <= text.w / 2 else ys[i] + (ys[j] - ys[i]) * text.w / 2 / reach)
        box = Box(x - text.w / 2, y - text.h - 12, text.w, text.h)
        if len(xs) > LONG_SERIES:
            if any(box.inset(-8, -2).overlaps(other) for other in taken):
                continue
            pen.line([(xs[i], ys[i]), (xs[i], box.bottom + 2)], pen.on.muted, 1)
            pen.marks.append(Circle(xs[i], ys[i], 6, fill=pen.on.ink))
        taken.append(box)
        pen.anchors[value.ref] = pen.value(value, text, x, box.y, "center"), "above"


def lines(frame: Frame, box: Box, pen: Pen) -> None:
    count, single, long = len(frame.items), len(frame.series) == 1, len(frame.items) > LONG_SERIES
    colors = series_colors(pen, frame.series)
    star = next((i for item in frame.items for i, v in enumerate(item.values) if v.ref in pen.focus[:1]), 0)
    if not pen.fixed_series and pen.theme.palette[0] in colors:
        accent = colors.index(pen.theme.palette[0])
        colors[accent], colors[star] = colors[star], colors[accent]
    if single and frame.index:
        colors = [pen.theme.ramp[0]]
    after = (
        0 if single else min(max(block(h.text, pen.font(600), 19).w for h in frame.series), box.w * 0.17) + 46
    )
    after = after and max(after, 150)
    size = 20.0
    if long:
        need(box, LOWEST_PLOT + 40)
        plot = Box(box.x + 80, box.y, box.w - 80 - after, box.h - 40)
        floor_pen = pen.floor(Box(box.x, plot.bottom, box.w, 40))
        some_dates(frame, date_positions(frame, plot.x, plot.right), plot.bottom + 8, floor_pen)
    else:
        xs = date_positions(frame, 0, box.w * (1 - 1 / count) * (0.75 if frame.extras else 1))
        closest = min((b - a for a, b in pairwise(xs)), default=box.w)
        try:
            size = pen.figure_size(
                [i.values[0].shown for i in frame.items],
                min(closest - 8, closest * 0.86),
                min(12 + closest / 4.5, 46, box.h / 9 + 4),
            )
        except Unfit:
            size = 0
        uneven = is_uneven(frame)
        bare = dates_under(frame, box, pen) if uneven and single and size and not frame.extras else None
        size *= bool(bare or frame.extras or not uneven)
        plot = bare or value_strip(frame, box, pen, colors, single and size > 0, after, uneven)[0]
    printed = single and size > 0
    xs = date_positions(frame, plot.x, plot.right)
    headroom = size * 1.12 + 16 if printed else 16
    scale = Scale.fit(
        f"{frame.index}", frame.low, frame.high, plot.bottom - 12 * (frame.low < 0), plot.y + headroom
    )
    if not printed or long or frame.low < 0:
        _grid(frame, scale, plot, box.x if long or not printed else plot.x, pen)
    for position in sorted(range(len(colors)), key=lambda i: i != star):
        _trace(frame, position, xs, scale, colors[position], position == star, pen)
    if not single:
        room = Box(box.right - after + 46, plot.y, after - 46, plot.h - 4)
        _name_ends(frame, colors, scale, xs, room, pen)
    elif printed:
        numbers = {i: n for i, n in enumerate(frame.numbers) if n is not None}
        key = (
            max(numbers, key=numbers.__getitem__),
            max(numbers),
            min(numbers, key=numbers.__getitem__),
            min(numbers),
        )
        _print_points(frame, key if long else range(count), xs, scale, size, plot, pen)


def stacked_columns(frame: Frame, box: Box, pen: Pen) -> None:
    colors, peak = series_colors(pen, frame.series, frame.series_order), max(map(total, frame.items)) or 1
    inside = min(number or 0 for number in frame.numbers) / peak * (box.h - 190) > 24
    widest = max(pen.figure(v.shown, 18).w for item in frame.items for v in item.values)
    inside = inside and box.w * 0.74 / len(frame.items) * 0.72 > widest + 6
    plot, slots = value_strip(
        frame, legend(frame.series, colors, box, pen) if inside else box, pen, colors, inside, 0
    )
    if len(slots) < 2:
        raise Unfit
    width = min((slots[1] - slots[0]) * 0.72, 210)
    scale, edges = Scale.fit(f"{frame.index}", 0, peak, plot.bottom, plot.y + 6), list[Box]()
    for item, x in zip(frame.items, slots, strict=True):
        y, parts = plot.bottom, []
        for value, color in zip(item.values, colors, strict=True):
            height = -(value.number or 0) * scale.per_unit
            y -= height
            parts.append(part := Box(x - width / 2, y, width, height))
            if edges:
                a = edges[len(parts) - 1]
                ribbon = [(a.right, a.y), (part.x, part.y), (part.x, part.bottom), (a.right, a.bottom)]
                pen.marks.append(Poly(ribbon, fill=fade(color, 0.22)))
            if value.number is not None:
                pen.marks.append(
                    Rect(*part, fill=color, datum=scale.datum(value, "stacked column", "height"))
                )
            if inside:
                text = pen.figure(
                    value.shown, pen.figure_size([value.shown], width - 6, min(height * 0.75, 32))
                )
                pen.value(value, text, x, part.cy - text.h / 2, "center", pen.ink_on(color, text.size))
        edges = parts
