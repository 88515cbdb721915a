"""Change between two dates, as the tilt of a line."""

from showtable.tools.vector.forms.parts import Scale, spread
from showtable.tools.vector.frame import Frame
from showtable.tools.vector.palette import series_colors
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Align, Box, Circle, Poly, Rect
from showtable.tools.vector.text.fitting import Unfit, block, need


def slope(frame: Frame, box: Box, pen: Pen) -> None:
    """Each category as a line from the first series to the second."""
    items, font = frame.items, pen.font(600)
    numbers = [number for number in frame.numbers if number is not None]
    if len(numbers) < 2 * len(items):
        raise Unfit
    big, small = (34, 22) if len(items) * 62 < box.h else (22, 17)
    figures = [[pen.figure(value.shown, big) for value in item.values] for item in items]
    room = max(figure.w for pair in figures for figure in pair) + 26
    names = [block(item.text, font, small, box.w * 0.3, 1.12) for item in items]
    left, right = box.x + room + 20, box.right - room - max(name.w for name in names) - 30
    left += max(right - left - 760, 0) / 2
    right = min(right, left + 760)
    titles = [block(head.text, pen.font(700), 21, min(2 * room + 30, right - left)) for head in frame.series]
    plot = box.below(max(title.h for title in titles) + 14)
    heights = [max(name.h, pair[0].h) + 6 for name, pair in zip(names, figures, strict=True)]
    need(plot, max(sum(heights), 260))
    scale = Scale.fit(f"{frame.index}", min(numbers), max(numbers), plot.bottom - 50, plot.y + 30)
    named = [any(value.ref in pen.focus for value in item.values) for item in items]
    colors = (
        series_colors(pen, items)
        if len(items) <= 5
        else [pen.theme.palette[0] if n else pen.theme.ramp[0] for n in named]
    )
    if len(items) <= 5 and any(named) and not pen.fixed_series:
        colors[0], colors[named.index(True)] = colors[named.index(True)], colors[0]
    for head, title, x in zip(frame.series, titles, (left, right), strict=True):
        pen.put(title, x, plot.y - 14 - title.h, None, "center", cells=head.cells)
        pen.marks.append(Rect(x - 7, plot.y, 14, plot.h, (7,) * 4, fill=pen.on.faint))
    levels = [[scale.at(item.values[side].number or 0) for item in items] for side in (0, 1)]
    # Labels that tie at one end take the order of the other.
    wanted = [[y + other * 1e-6 for y, other in zip(*ends, strict=True)] for ends in (levels, levels[::-1])]
    tops = [spread(side, heights, plot.y, plot.bottom) for side in wanted]
    for i in sorted(range(len(items)), key=named.__getitem__):
        points = [(left, levels[0][i]), (right, levels[1][i])]
        data = tuple(scale.datum(value, "end of a slope", "y") for value in items[i].values)
        pen.marks.append(Poly(points, False, data, stroke=colors[i], stroke_width=8 if named[i] else 4))
        for side, (x, y) in enumerate(points):
            pen.marks.append(
                Circle(x, y, 12 if named[i] else 9, fill=colors[i], stroke=pen.on.ground, stroke_width=3)
            )
            middle, text = tops[side][i] + heights[i] / 2, figures[i][side]
            align: Align = "left" if side else "right"
            pen.value(
                items[i].values[side],
                text,
                x + (24 if side else -24),
                middle - text.h / 2,
                align,
                pen.tint(colors[i], big),
            )
        pen.put(names[i], right + room + 12, middle - names[i].h / 2, cells=items[i].cells)
