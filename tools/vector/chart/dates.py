"""The plot of a time chart: values up its side, and dates along its foot, spaced by time."""

from itertools import pairwise
from typing import NamedTuple

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.chart import guides
from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.chart.scales import Ends
from showtable.tools.vector.scene import Box, Scale
from showtable.tools.vector.text.fitting import Block
from showtable.tools.vector.text.measure import min_width


class Dates(NamedTuple):
    scale: Scale
    """Of the values."""
    xs: list[float]
    others: list[tuple[str, CellRef] | None]
    """What places each date across the page, for the check."""
    area: Box
    first_mark: int


def lay_dates(frame: Frame, box: Box, pen: Pen, domain: Ends) -> Dates:
    items, first = frame.items, len(pen.marks)
    known = [item.time for item in items if item.time is not None]
    timed = len(set(known)) == len(items)
    times = known if timed else [float(n) for n in range(len(items))]
    closest = min(b - a for a, b in pairwise(times)) / (times[-1] - times[0])
    labels = None if frame.is_dense and len(items) > 12 else _labels(frame, pen, closest * (box.w - 170))
    height = max(label.h for label in labels) + 16 if labels else guides.AXIS_HEIGHT
    area = box._replace(h=box.h - height)
    scale, figures = guides.value_axis(frame, area, pen, domain, frame.unit, frame.like)
    ends = (labels[0].w / 2, labels[-1].w / 2) if labels else (0, 10)
    left = box.x + max(figures + (18 if frame.is_dense else 48), ends[0])
    across = pen.keep(
        Scale("", "x", (times[0], times[-1]), (left, box.right - (ends[1] if len(frame.series) == 1 else 0)))
    )
    xs = [across(time) for time in times]
    for n, (item, x) in enumerate(zip(items, xs, strict=True)):
        if labels:
            pen.line([(x, area.bottom), (x, area.bottom + 8)], pen.on.muted)
            pen.name(item, labels[n], x, area.bottom + 13, "center", color=pen.on.muted)
        if item.ref:
            pen.places[item.ref] = Box(x, scale.range[1], 0, area.bottom - scale.range[1])
    if not labels:
        guides.time_axis(frame, pen, across, area.bottom, (box.x, box.right + 30))
    others = [(across.name, item.ref) if timed and item.ref else None for item in items]
    return Dates(scale, xs, others, area, first)


def _labels(frame: Frame, pen: Pen, pitch: float) -> list[Block] | None:
    """Every date, if there is room to name each."""
    for size in sorted({guides.axis_size(pen), pen.smallest}, reverse=True):
        labels = [pen.words(item.text, size, 400, min(pitch - 8, 170)) for item in frame.items]
        whole = all(min_width(item.text, labels[0].font, size) <= pitch - 8 for item in frame.items)
        if whole and all(len(label.lines) <= 3 for label in labels):
            return labels
    return None
