"""The parts of a total, layered over time."""

from itertools import accumulate

from showtable.tools.vector.chart import marks
from showtable.tools.vector.chart.dates import lay_lines
from showtable.tools.vector.chart.form import (
    BARE,
    COMPLETE,
    FEW,
    NUMBERS,
    ON_REQUEST,
    POINTS,
    POSITIVE,
    STACKABLE,
    TIMED,
    UNGROUPED,
    UNIT,
    Fit,
    Form,
    Setting,
    is_stack_of_wholes,
)
from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.chart.palette import series_colors
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Box, Poly
from showtable.tools.vector.text.fitting import Unfit


def draw_stacked_area(frame: Frame, box: Box, pen: Pen) -> None:
    colors = series_colors(pen, frame.series, frame.series_order, frame.chosen_emphasis)
    floors = [[0, *accumulate(value.number or 0 for value in item.values)] for item in frame.items]
    high = max(frame.reach(frame.unit)[1], *(floor[-1] for floor in floors))
    high = 100 if frame.unit == "%" and 100 < high < 100.5 else high
    laid = lay_lines(frame, box, pen, (0, high), colors, [True] * len(colors), frame.is_dense, stacked=True)
    scale, xs = laid.scale, laid.xs
    for s, color in enumerate(colors):
        under, over = (
            [(x, scale(floor[at])) for x, floor in zip(xs, floors, strict=True)] for at in (s, s + 1)
        )
        pen.marks.append(Poly([*over, *under[::-1]], fill=color))
    for s, (run, color) in enumerate(zip(frame.runs, colors, strict=True)):
        marks.path(pen, scale, run, xs, color, 1, others=laid.others, starts=[floor[s] for floor in floors])
    for s, (run, color) in enumerate(zip(frame.runs, colors, strict=True)):
        for n, (value, x, floor) in enumerate(zip(run, xs, floors, strict=True)):
            top, bottom = scale(floor[s + 1]), scale(floor[s])
            pen.spots[value.ref] = Box(x - 4, (top + bottom) / 2 - 4, 8, 8)
            if not frame.is_dense and n < len(xs) - 1:
                text = pen.words(value.text, pen.smallest, 600)
                if text.h > bottom - top or text.w * 1.5 + 16 > xs[n + 1] - x:
                    raise Unfit

                pen.value(
                    value,
                    text,
                    x + 6 * (not n),
                    (top + bottom) / 2,
                    "center" if n else "left",
                    "middle",
                    color=pen.ink_on(color),
                    anchor=(x, top),
                )
    tops = [(xs[-1], scale(top)) for top in floors[-1][1:]]
    laid._replace(ends=[end._replace(point=top) for end, top in zip(laid.ends, tops, strict=True)]).name_ends(
        pen
    )


def _suit(frame: Frame, setting: Setting) -> Fit:
    if frame.is_dense and is_stack_of_wholes(frame):
        return Fit(82, "the series make up a whole at each of many dates")
    return Fit(25, "the series can be added up") if frame.is_dense else ON_REQUEST


STACKED_AREA = Form(
    "stacked_area",
    "a stacked area chart",
    (FEW, TIMED, UNIT, NUMBERS, POSITIVE, POINTS, COMPLETE, UNGROUPED, BARE, STACKABLE),
    _suit,
    draw_stacked_area,
)
