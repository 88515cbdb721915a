"""Bars made of parts laid end to end."""

from collections.abc import Sequence

from showtable.tools.vector.forms.parts import Scale, legend, spread
from showtable.tools.vector.forms.rows import Needs, lay_rows
from showtable.tools.vector.frame import Frame, Head
from showtable.tools.vector.palette import series_colors
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Rect
from showtable.tools.vector.text.fitting import SMALLEST_TEXT, Unfit

OUTSIDE = 21
"""The height of the line above a bar, for values too wide for their own part."""


def stacked_bars(frame: Frame, box: Box, pen: Pen) -> None:
    _stacks(frame, box, pen, [0.0] * len(frame.items))


def rating_bars(frame: Frame, box: Box, pen: Pen) -> None:
    """Stacks aligned on the middle of a rating scale, so that the two poles run opposite ways."""
    steps = [i for i, head in enumerate(frame.series) if head.kind != "other"]
    weights = {i: min(max(len(steps) / 2 - place, 0), 1) for place, i in enumerate(steps)}
    starts = [-sum((item.values[i].number or 0) * w for i, w in weights.items()) for item in frame.items]
    _stacks(frame, box, pen, starts)


def total(item: Head) -> float:
    return sum(value.number or 0 for value in item.values)


def _stacks(frame: Frame, box: Box, pen: Pen, starts: Sequence[float]) -> None:
    colors = series_colors(pen, frame.series, frame.series_order)
    low, high = min(starts), max(start + total(item) for start, item in zip(starts, frame.items, strict=True))
    widths = [[pen.figure(v.shown, SMALLEST_TEXT).w + 16 for v in item.values] for item in frame.items]
    least = max(max(map(sum, widths)), 280)
    likely = max(least, box.w * 0.55) / ((high - low) or 1)
    cramped = any(
        (value.number or 0) * likely < width
        for item, row in zip(frame.items, widths, strict=True)
        for value, width in zip(item.values, row, strict=True)
    )
    above = OUTSIDE if cramped else 0
    needs = Needs(
        max(least, box.w * 0.55),
        26 + above,
        84 + above,
        0.08 if cramped else 0.3,
        may_split=False,
        headroom=above,
    )
    slots = lay_rows(frame, legend(frame.series, colors, box, pen), pen, needs)
    scale = Scale.fit(f"{frame.index}", low, high, slots[0].area.x, slots[0].area.right)
    for slot, start in zip(slots, starts, strict=True):
        _stack(slot.item, slot.area.below(above), scale, start, colors, pen)


def _stack(item: Head, area: Box, scale: Scale, start: float, colors: Sequence[str], pen: Pen) -> None:
    x, outside = scale.at(start), []
    drawn = [value for value in item.values if value.number]
    for value, color in zip(item.values, colors, strict=True):
        length = (value.number or 0) * scale.per_unit
        if value.number is not None:
            r = min(pen.theme.radius, 14)
            left, right = (
                r if drawn and value is end else 0 for end in (drawn[:1] + drawn[-1:] or (None, None))
            )
            part = Rect(x, area.y, length, area.h, (left, right, right, left), fill=color)
            part.datum = scale.datum(value, "stacked bar", "width")
            if length > 4:
                part.stroke, part.stroke_width = (
                    pen.on.ink if pen.theme.finish == "outline" else pen.on.ground,
                    2,
                )
            pen.marks.append(part)
        try:
            size = pen.figure_size([value.shown], length - 9, max(SMALLEST_TEXT, min(area.h * 0.34 + 8, 50)))
        except Unfit:
            outside.append((value, color, x + length / 2, pen.figure(value.shown, SMALLEST_TEXT)))
        else:
            text = pen.figure(value.shown, size)
            pen.value(value, text, x + length / 2, area.cy - text.h / 2, "center", pen.ink_on(color, size))
        x += length
    lefts = spread(
        [at for _, _, at, _ in outside], [text.w + 16 for *_, text in outside], area.x - 8, area.right + 8
    )
    for (value, color, _, text), left in zip(outside, lefts, strict=True):
        pen.value(value, text, left + 8, area.y - OUTSIDE + 1, color=pen.tint(color))
