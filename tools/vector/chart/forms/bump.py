"""Ranks over time, with the first on top."""

from itertools import pairwise

from showtable.tools.vector.chart import marks
from showtable.tools.vector.chart.dates import lay_lines
from showtable.tools.vector.chart.figures import point_figures
from showtable.tools.vector.chart.form import (
    BARE,
    NUMBERS,
    SOME,
    TIMED,
    UNGROUPED,
    UNIT,
    Fit,
    Form,
    Rule,
    Setting,
)
from showtable.tools.vector.chart.forms.lines import line_colors
from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Box, Circle

RADIUS = 19


def draw_bump(frame: Frame, box: Box, pen: Pen) -> None:
    colors, strong = line_colors(pen, frame)
    laid = lay_lines(
        frame, box, pen, (1, max(frame.reach(frame.unit)[1], 2)), colors, strong, frame.is_dense, ranks=True
    )
    scale, runs = laid.scale, frame.runs
    columns = (sorted(scale(v.number) for v in item.values if v.number is not None) for item in frame.items)
    gaps = [b - a for ys in (*columns, laid.xs) for a, b in pairwise(ys)]
    numbered = not frame.is_dense and min(gaps) >= 2 * RADIUS and frame.high < 100
    for s in sorted(range(len(runs)), key=strong.__getitem__):
        marks.path(
            pen,
            scale,
            runs[s],
            laid.xs,
            colors[s],
            6 if strong[s] and numbered else 3.5 if strong[s] else 2.2,
            others=laid.others,
        )
    for run, color in zip(runs, colors, strict=True):
        for value, x in zip(run, laid.xs, strict=True) if not frame.is_dense else ():
            if value.number is not None:
                y = scale(value.number)
                pen.marks.append(Circle(x, y, RADIUS if numbered else 5, fill=color))
                if numbered:
                    pen.value(
                        value,
                        pen.words(f"{value.number:g}", 19, 700),
                        x,
                        y,
                        "center",
                        "middle",
                        color=pen.ink_on(color),
                    )
                    pen.spots[value.ref] = Box(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS)
    laid.name_ends(pen, figures=not numbered, clear=RADIUS - 4 if numbered else 0)
    if not numbered:
        point_figures(frame, pen, laid, colors)


def _suit(frame: Frame, setting: Setting) -> Fit:
    return Fit(90, "ranks change over time, and the first belongs on top")


_RANKS = Rule(
    "ranks (see --as COLUMN=rank)",
    lambda frame: (
        frame.low >= 1 and all(frame.table.columns[c].measure == "rank" for c in frame.binding.columns)
    ),
)
BUMP = Form("bump", "a bump chart", (SOME, _RANKS, UNIT, NUMBERS, TIMED, UNGROUPED, BARE), _suit, draw_bump)
