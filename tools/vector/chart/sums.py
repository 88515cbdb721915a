"""A bracket over the rows that the headline adds up, so that its figure is on the chart."""

from collections.abc import Sequence

from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.chart.labels import Space
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Box, Derived
from showtable.tools.vector.scene.geometry import union

BESIDE, OVER = 150, 64
"""The room that it takes past the figures of rows, and of columns."""
_GAP, _TICK = 22, 10


def total_of(frame: Frame, pen: Pen, run: Sequence[Head]) -> tuple[str, Derived]:
    total = sum(item.values[0].number or 0 for item in run)
    return pen.typeset.number(total, frame.like), Derived("sum", tuple(item.values[0].ref for item in run))


def bracket(frame: Frame, pen: Pen, space: Space, run: Sequence[Head], ink: str) -> None:
    """It is left out where there is no room."""
    spots = [pen.spots[item.values[0].ref] for item in run if item.values[0].ref in pen.spots]
    if len(spots) < len(run) or not pen.plots:
        return
    span, (text, derived) = union(spots), total_of(frame, pen, run)
    words = pen.words(text, 34 if pen.largest > 24 else 26, 700)
    if pen.plots[0].scale.axis == "x":
        x, ends = span.right + _GAP, (span.y + 4, span.bottom - 4)
        line = [(x - _TICK, ends[0]), (x, ends[0]), (x, ends[1]), (x - _TICK, ends[1])]
        place = Box(x + 12, span.cy - words.h / 2, words.w, words.h)
    else:
        y = span.y - _TICK - 4
        line = [(span.x, y + _TICK), (span.x, y), (span.right, y), (span.right, y + _TICK)]
        place = Box(span.cx - words.w / 2, y - words.h - 2, words.w, words.h)
    taken = union([place, *(Box(*point, 0, 0) for point in line[1:3])])
    if space.is_clear(taken):
        space.take(taken)
        pen.line(line, ink, 2)
        pen.put(words, place.x, place.y, ink, role="note", derived=derived)
