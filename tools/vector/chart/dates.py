"""The plot of a time chart: values up its side, dates along its foot, and the series' names at its end."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.chart import guides
from showtable.tools.vector.chart.frame import TIME, Frame, Value
from showtable.tools.vector.chart.labels import ABOVE, AROUND, BELOW, LEFT, RIGHT, Space, leader
from showtable.tools.vector.chart.pen import Pen, Plot
from showtable.tools.vector.chart.scales import Ends
from showtable.tools.vector.scene import Box, Scale
from showtable.tools.vector.text.fitting import Block, Unfit, need
from showtable.tools.vector.text.measure import min_width


class Dates(NamedTuple):
    scale: Scale
    """Of the values."""
    xs: list[float]
    others: list[tuple[str, CellRef] | None]
    """What places each date across the page, for the check."""
    area: Box
    ends: list[guides.End]
    margin: Box
    """Where the names stand."""

    def name_ends(self, pen: Pen, figures: bool = True, clear: float = 0) -> None:
        """Once the series are drawn. One that stops short of the margin is named where it stops."""
        ends, tips, space = [], [], None
        for end in self.ends if figures else [end._replace(figure=None) for end in self.ends]:
            spot = pen.spots[end.value.ref] if end.value else self.margin
            if spot.right < self.xs[-1] - 30:
                space = space or Space(self.area, pen.marks)
                if _name_in_place(pen, space, end, spot):
                    continue
                if not self.margin.w:
                    raise Unfit
            ends.append(end)
            tips.append((spot.cx + clear, spot.cy))
        guides.name_ends(pen, ends, tips, self.margin._replace(x=self.margin.x + clear))


def _name_in_place(pen: Pen, space: Space, end: guides.End, spot: Box) -> bool:
    w, h = (
        max(end.name.w, end.figure.w if end.figure else 0),
        end.name.h + (end.figure.h if end.figure else 0),
    )
    if not (place := space.place(w, h, spot, (RIGHT, ABOVE, *AROUND[4:], LEFT, BELOW), (8, 16, 30, 60))):
        return False
    ink, tip = pen.tint(end.color), (spot.cx, spot.cy)
    if dist(*(line := leader(spot, place))) > 14:
        pen.line(list(line), pen.on.muted)
    pen.name(end.head, end.name, place.x, place.y, color=ink, anchor=tip)
    if end.value and end.figure:
        pen.value(end.value, end.figure, place.x, place.y + end.name.h, color=ink, anchor=tip)
        pen.spots[end.value.ref] = spot
    return True


def lay_lines(
    frame: Frame,
    box: Box,
    pen: Pen,
    domain: Ends,
    colors: Sequence[str],
    strong: Sequence[bool],
    ranks: bool = False,
    stacked: bool = False,
    inset: float = 0,
) -> Dates:
    need(box, 260)
    items, runs = frame.items, frame.runs
    lasts = [next((value for value in run[::-1] if value.number is not None), None) for run in runs]
    named = [s for s, last in enumerate(lasts) if last and len(runs) > 1]
    if frame.is_dense and len(named) > 9:
        named = _worth_naming(
            named,
            [last.number or 0 if last else 0 for last in lasts],
            strong,
            (domain[1] - domain[0]) * 34 / box.h,
        )
    ends, width = guides.ends_of(
        pen,
        [frame.series[s] for s in named],
        [colors[s] for s in named],
        [lasts[s] for s in named],
        box,
        [strong[s] for s in named],
    )
    peaks = [max(run, key=lambda value: value.number or 0) for run in runs]
    if frame.is_dense and not ranks and not stacked and len(runs) <= 6 and _have_died_down(lasts, peaks):
        ends = [
            end._replace(value=peaks[s], figure=pen.words(peaks[s].text, end.name.size))
            for s, end in zip(named, ends, strict=True)
        ]
        named = []
    elif (
        len(runs) <= 6
        and all(strong)
        and not (ranks or stacked)
        and any(len(end.name.lines) > 2 for end in ends)
    ):
        box, ends, named = guides.key(pen, frame.series, colors, box), [], []
    width *= bool(named)
    box = box._replace(w=box.w - width)
    known = [item.time for item in items if item.time is not None]
    timed = len(set(known)) == len(items)
    times = known if timed else [float(n) for n in range(len(items))]
    closest = min(b - a for a, b in pairwise(times)) / (times[-1] - times[0])
    labels = None if frame.is_dense and len(items) > 12 else _labels(frame, pen, closest * (box.w - 170))
    area = box._replace(h=box.h - (max(label.h for label in labels) + 16 if labels else guides.AXIS_HEIGHT))
    if ranks:
        scale, figures = guides.rank_axis(frame, area, pen, domain[1])
    else:
        scale, figures = guides.value_axis(
            frame, area, pen, domain, frame.unit, frame.like, "y" in (frame.binding.log or ())
        )
    halves = (labels[0].w / 2, labels[-1].w / 2) if labels else (0, 10)
    if frame.is_dense and len(runs) == 1 and lasts[0]:  # its last value and date stand past its end
        last = max(pen.words(lasts[0].text, 22, 700).w, pen.words(items[-1].text, pen.smallest).w)
        halves = halves[0], min(last + 12, box.w / 6)
    room = (
        box.x + max(figures + (18 if frame.is_dense and len(runs) > 1 else 48), halves[0], inset),
        box.right - (0 if named else max(halves[1], 22)),
    )
    across = pen.keep(Scale("", "x", (times[0], times[-1]), room))
    xs, top = [across(time) for time in times], min(scale.range)
    pen.plots.append(Plot(across, Box(area.x, top, area.w, area.bottom - top), TIME))
    for n, (item, x) in enumerate(zip(items, xs, strict=True)):
        if labels:
            pen.line([(x, area.bottom), (x, area.bottom + 8)], pen.on.muted)
            pen.name(item, labels[n], x, area.bottom + 13, "center", color=pen.on.muted)
        if item.ref:
            pen.places[item.ref] = Box(x, top, 0, area.bottom - top)
    if not labels:
        guides.time_axis(frame, pen, across, area.bottom, (box.x, box.right + 30))
    if items[-1].status == "forecast" and not labels:  # the axis does not say why the line ends dashed
        words = pen.words(f"Dashed: forecast to {items[-1].text}", pen.smallest)
        pen.put(words, box.right + width, box.y, pen.on.muted, "right", role="note")
    others = [(across.name, item.ref) if item.ref and (timed or not known) else None for item in items]
    return Dates(scale, xs, others, area, ends, Box(box.right, area.y, width, area.h + 10))


def _have_died_down(lasts: Sequence[Value | None], peaks: Sequence[Value]) -> bool:
    """Such lines are told apart at their peaks, and not at their ends."""
    pairs = [(last.number or 0, peak.number or 0) for last, peak in zip(lasts, peaks, strict=True) if last]
    return len(pairs) > 1 and all(0 <= last < peak * 0.3 for last, peak in pairs)


def _worth_naming(
    series: Sequence[int], ends: Sequence[float], strong: Sequence[bool], apart: float
) -> list[int]:
    """Those in colour, and any grey one that ends clear of all the others."""
    return [
        s
        for s in series
        if strong[s]
        or all(abs(ends[s] - ends[o]) > apart * (1 if strong[o] else 0.8) for o in series if o != s)
    ]


def _labels(frame: Frame, pen: Pen, pitch: float) -> list[Block] | None:
    """Every date, if there is room to name each."""
    for size in sorted({guides.axis_size(pen), pen.smallest}, reverse=True):
        labels = [pen.words(item.text, size, 400, min(pitch - 8, 170)) for item in frame.items]
        whole = all(min_width(item.text, labels[0].font, size) <= pitch - 8 for item in frame.items)
        if whole and all(len(label.lines) <= 3 for label in labels):
            return labels
    return None
