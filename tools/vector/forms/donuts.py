"""Rings divided among the parts of a whole."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import cos, degrees, radians, sin

from showtable.tools.vector.forms.key import figure_and_key, key
from showtable.tools.vector.forms.parts import legend, spread
from showtable.tools.vector.forms.rounds import bezel, host_motif, polar
from showtable.tools.vector.forms.spokes import hub_radius, tie
from showtable.tools.vector.forms.tiles import lay_tiles
from showtable.tools.vector.frame import Frame, Value
from showtable.tools.vector.palette import item_colors, series_colors
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Datum, Icon, Wedge
from showtable.tools.vector.scene.colors import fade
from showtable.tools.vector.text.fitting import SMALLEST_TEXT, Unfit, need


def _slices(
    values: Sequence[Value], colors: Sequence[str], ring: Wedge, scale: str, pen: Pen
) -> list[tuple[Value, str, float]]:
    """Divide a ring among the values. Returns those too small to hold their figure, with colour and angle."""
    centre, inner, r = (ring.cx, ring.cy), ring.inner, ring.outer
    whole, angle, unprinted = sum(value.number or 0 for value in values), ring.start, []
    edge = (pen.on.ink, 2.5) if pen.theme.finish == "outline" else (pen.on.ground, 3.5)
    for value, color in zip(values, colors, strict=True):
        sweep, datum = (value.number or 0) / whole * 360, Datum(value.ref, "slice", "angle", scale, whole)
        pen.marks.append(wedge := Wedge(*centre, inner, r, angle, sweep, fill=color, datum=datum))
        if sweep > 3:
            wedge.stroke, wedge.stroke_width = edge
            pen.marks.append(
                Wedge(*centre, inner * 0.88, inner * 0.96, angle + 1, sweep - 2, fill=fade(color, 0.5))
            )
        size = min(8 + r / 9, (r - inner) * 78 / pen.figure(value.shown, 100).w)
        text, middle = pen.figure(value.shown, max(int(size), SMALLEST_TEXT)), angle + sweep / 2
        if text.w < (r - inner) * 0.84 and radians(sweep) * (r + inner) / 2 > text.w + text.h * 0.6:
            x, y = polar(centre, (r + inner) / 2, middle)
            pen.value(value, text, x, y - text.h / 2, "center", pen.ink_on(color, text.size))
        else:
            unprinted.append((value, color, middle))
        angle += sweep
    return unprinted


def _balanced(middles: Sequence[float]) -> int:
    """The start that shares the slices evenly between the sides, and keeps them off top and bottom."""

    def cost(start: int) -> float:
        across = [sin(radians(start + middle)) for middle in middles]
        lopsided = abs(sum(1 if x > 0 else -1 for x in across))
        return max(lopsided - 1, 0) + sum(abs(x) < 0.2 for x in across) * 0.6 + abs(start) / 120

    return min(range(-180, 180, 15), key=cost)


def donut(frame: Frame, box: Box, pen: Pen) -> None:
    """Labelled directly where the box is wide, and otherwise by a key."""
    colors, values = item_colors(pen, frame, varied=True), [item.values[0] for item in frame.items]
    if box.w > 1300:
        ends = list(accumulate((value.number or 0 for value in values), initial=0.0))
        middles = [(a + b) / ends[-1] * 180 for a, b in pairwise(ends)]
        figure, r, start = box, hub_radius(box), _balanced(middles)
        tie(frame, box, pen, colors, [(r * 0.9, start + middle) for middle in middles])
    else:
        figure, beside = figure_and_key(frame, box, pen)
        key(frame, colors, beside, pen)
        need(figure, 200)
        r, start = min(figure.w, figure.h) / 2, 0
    centre = figure.cx, figure.cy
    bezel(centre, r, pen)
    _slices(values, colors, Wedge(*centre, r * 0.54, r * 0.92, start, 360), f"{frame.index}", pen)
    host_motif(centre, r * 0.43, pen)


def donuts(frame: Frame, box: Box, pen: Pen) -> None:
    """A donut for each category, all with one key."""
    colors = series_colors(pen, frame.series, frame.series_order)
    tiles = lay_tiles(frame, legend(frame.series, colors, box, pen), pen, 1, 210)
    margin = 20 * (min(number or 0 for number in frame.numbers) < 12)
    for row, (item, tile) in enumerate(zip(frame.items, tiles, strict=True)):
        centre, r = (tile.cx, tile.cy), tile.w / 2 - margin
        small = _slices(item.values, colors, Wedge(*centre, r * 0.52, r, 0, 360), f"{frame.index}.{row}", pen)
        bezel(centre, r * 0.42, pen)
        if icon := item.icon or pen.subject.icon:
            pen.marks.append(Icon(icon, tile.cx - r * 0.2, tile.cy - r * 0.2, r * 0.4, pen.on.ink, 1.6))
        # Small values stand outside, pushed apart along the rim. Most lie either side of twelve o'clock.
        texts = [pen.figure(value.shown, 18) for value, _, _ in small]
        if any(text.w > 80 for text in texts):
            raise Unfit
        spans = [degrees((text.w + 12) / (r + 16)) for text in texts]
        starts = spread([(angle + 180) % 360 - 180 for _, _, angle in small], spans, -180, 180)
        for (value, color, _), text, start, span in zip(small, texts, starts, spans, strict=True):
            turn = radians(start + span / 2)
            reach = r + 5 + (abs(sin(turn)) * text.w + abs(cos(turn)) * text.h) / 2
            x, y = polar(centre, reach, degrees(turn))
            pen.value(value, text, x, y - text.h / 2, "center", pen.tint(color))
