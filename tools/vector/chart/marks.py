"""Marks bound to a scale. Each lies or stands as its scale does, so bars and columns are one."""

from collections.abc import Sequence
from itertools import pairwise

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.chart.frame import Value
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.chart.scales import Ends
from showtable.tools.vector.scene import Box, Circle, Datum, Point, Poly, Rect, Scale, Wedge
from showtable.tools.vector.scene.colors import mix
from showtable.tools.vector.text.fitting import Block

GAP = 12
"""Between a mark and its figure."""


def point_at(scale: Scale, along: float, across: float) -> Point:
    return (along, across) if scale.axis == "x" else (across, along)


def box_at(scale: Scale, along: Ends, across: Ends) -> Box:
    (a, b), (c, d) = sorted(along), across
    return Box(a, c, b - a, d - c) if scale.axis == "x" else Box(c, a, d - c, b - a)


def bar(
    pen: Pen,
    scale: Scale,
    value: Value,
    across: Ends,
    color: str,
    start: float = 0,
    *,
    square: bool = False,
    tentative: bool = False,
    other: tuple[str, CellRef] | None = None,
) -> Box:
    """From `start`, as long as the value. A `tentative` one, such as a forecast, is pale and dashed."""
    number, lying = value.number or 0, scale.axis == "x"
    along = scale(start), scale(start + number)
    box = box_at(scale, along, across)
    r = 0 if square else min(pen.theme.radius, (across[1] - across[0]) / 6)
    onward = along[1] >= along[0]
    corners = ((0, r, r, 0), (r, 0, 0, r)) if lying else ((0, 0, r, r), (r, r, 0, 0))
    datum = Datum(
        value.ref,
        "bar" if lying else "column",
        "width" if lying else "height",
        scale.name,
        start=start,
        across=other,
    )
    mark = Rect(*box, corners[not onward], fill=color, datum=datum)
    if tentative:
        mark.fill, mark.stroke, mark.stroke_width, mark.dash = mix(color, pen.on.ground, 0.65), color, 2, 6
    pen.marks.append(mark)
    pen.spots[value.ref], pen.colors[value.ref] = box, color
    if value.span and not start:
        whisker(pen, scale, value.span, sum(across) / 2)
    return box


def whisker(pen: Pen, scale: Scale, span: Ends, across: float) -> None:
    ends = [scale(end) for end in span]
    pen.line([point_at(scale, end, across) for end in ends], pen.on.ink, 2)
    for end in ends:
        pen.line([point_at(scale, end, across - 7), point_at(scale, end, across + 7)], pen.on.ink, 2)


def dot(
    pen: Pen,
    scale: Scale,
    value: Value,
    across: float,
    color: str,
    radius: float,
    *,
    hollow: bool = False,
    other: tuple[str, CellRef] | None = None,
) -> Box:
    """`other` names the scale and the cell that `across` comes from, if it is data too."""
    along, lying = scale(value.number or 0), scale.axis == "x"
    x, y = (along, across) if lying else (across, along)
    datum = Datum(value.ref, "dot", "x" if lying else "y", scale.name, None, 0, other)
    mark = Circle(x, y, radius, fill=pen.on.ground if hollow else color, datum=datum)
    if hollow:
        mark.stroke, mark.stroke_width = color, 2.5
    pen.marks.append(mark)
    box = pen.spots[value.ref] = Box(x - radius, y - radius, 2 * radius, 2 * radius)
    pen.colors[value.ref] = color
    return box


def path(
    pen: Pen,
    scale: Scale,
    values: Sequence[Value],
    xs: Sequence[float],
    color: str,
    width: float,
    *,
    dashed: Sequence[bool] = (),
    others: Sequence[tuple[str, CellRef] | None] = (),
    starts: Sequence[float] = (),
) -> None:
    """A line through values, broken where one is missing, and dashed up to each tentative one."""
    starts, others = starts or [0] * len(values), others or [None] * len(values)
    runs: list[tuple[bool, list[int]]] = []
    for before, at in pairwise(range(-1, len(values))):
        if values[at].number is None:
            continue
        dash = bool(dashed and (dashed[at] or dashed[max(before, 0)]))
        if before < 0 or values[before].number is None:
            runs.append((dash, [at]))
        elif runs[-1][0] == dash or len(runs[-1][1]) == 1:
            runs[-1] = dash, runs[-1][1]
            runs[-1][1].append(at)
        else:
            runs.append((dash, [before, at]))
    for dash, run in runs:
        points = [(xs[at], scale(starts[at] + (values[at].number or 0))) for at in run]
        data = tuple(
            Datum(values[at].ref, "point on a line", "y", scale.name, None, starts[at], others[at])
            for at in run
        )
        pen.marks.append(Poly(points, False, data, stroke=color, stroke_width=width, dash=2 * width * dash))
        if len(run) == 1:
            pen.marks.append(Circle(*points[0], width + 1.5, fill=color))
        for at, (x, y) in zip(run, points, strict=True):
            pen.spots[values[at].ref], pen.colors[values[at].ref] = Box(x - 4, y - 4, 8, 8), color


def arc(
    pen: Pen,
    scale: Scale,
    value: Value,
    centre: Point,
    radii: Ends,
    color: str,
    start: float = 0,
    mark: str = "slice",
) -> Wedge:
    datum = Datum(value.ref, mark, "angle", scale.name, scale.domain[1], start)
    wedge = Wedge(*centre, *radii, scale(start), scale(value.number or 0), fill=color, datum=datum)
    pen.marks.append(wedge)
    pen.colors[value.ref] = color
    return wedge


def figure_at_tip(pen: Pen, scale: Scale, value: Value, text: Block, across: float, clear: float = 0) -> Box:
    """A value just past the free end of its mark, and `clear` more."""
    number = value.number or 0
    tip = scale(max(value.span or (number,), key=abs))
    anchor = point_at(scale, scale(number), across) if value.span else None  # a whisker leads to it
    onward = (number >= 0) == (scale.range[1] > scale.range[0])
    if value.number is None and scale.domain[1] <= 0:
        onward = not onward
    color = pen.on.muted if value.number is None else None
    if scale.axis == "x":
        x = tip + (GAP + clear) * (1 if onward else -1)
        return pen.value(
            value, text, x, across, "left" if onward else "right", "middle", color=color, anchor=anchor
        )
    y = tip + (GAP / 2 + clear) * (1 if onward else -1)
    return pen.value(
        value, text, across, y, "center", "top" if onward else "bottom", color=color, anchor=anchor
    )
