"""The plot of a time chart: values up its side, dates along its foot, and the series' names at its end."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.chart import guides
from showtable.tools.vector.chart.frame import TIME, Frame, Head
from showtable.tools.vector.chart.labels import ABOVE, AROUND, BELOW, LEFT, RIGHT, Space, leader
from showtable.tools.vector.chart.pen import Pen, Plot
from showtable.tools.vector.chart.scales import Ends
from showtable.tools.vector.scene import Box, Circle, Scale
from showtable.tools.vector.text.fitting import Block, Unfit, need
from showtable.tools.vector.text.measure import min_width

KEY_SIZE = 26
"""Of the few figures on a long line."""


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
    dense: bool
    """The axes stand in for most figures and dates."""
    date: Head | None
    """That of most figures in the margin."""

    def name_ends(self, pen: Pen, figures: bool = True, clear: float = 0) -> None:
        """Once the series are drawn. One that stops short of the margin is named where it stops."""
        ends, tips, space = [], [], None
        for end in self.ends if figures else [end._replace(figure=None) for end in self.ends]:
            spot = pen.spots[end.value.ref] if end.value else self.margin
            if spot.right < self.xs[-1] - (self.area.w * 0.07 if self.dense else 30) or not self.margin.w:
                space = space or Space(self.area, pen.marks)
                if _name_in_place(pen, space, end if self.dense else end._replace(date=None), spot):
                    continue
                if not self.margin.w:
                    raise Unfit
            ends.append(end)
            tips.append((spot.cx + clear, spot.cy))
        margin = self.margin._replace(x=self.margin.x + clear)
        levels = guides.name_ends(pen, ends, tips, margin)
        placed = sorted(zip(levels, tips, ends, strict=True), key=lambda each: each[0])
        for y, tip, end in placed:
            if end.figure and end.date and end.date is not self.date:
                words = _own_date(pen, end.date)
                pen.name(end.date, words, margin.right + 14, y, at="middle", color=pen.on.muted, anchor=tip)
        own = [end.point or tip for _, tip, end in placed if end.figure and end.date is self.date]
        if self.dense and self.date and own:  # the axis may not name it
            y, words = (
                placed[0][0] - placed[0][2].name.h / 2 - 8,
                pen.words(self.date.text, pen.smallest, 600),
            )
            pen.rule(margin.x + 26, margin.right, y + 3)
            pen.name(self.date, words, margin.right, y, "right", "bottom", color=pen.on.muted, anchor=own[0])


def _own_date(pen: Pen, date: Head) -> Block:
    return pen.words(f"({date.text})", pen.smallest)


def _name_in_place(pen: Pen, space: Space, end: guides.End, spot: Box) -> bool:
    figure = end.figure or pen.words("", pen.smallest)
    date = _own_date(pen, end.date) if end.date and end.figure else pen.words("", pen.smallest)
    w, h = max(end.name.w, figure.w + 8 + date.w), end.name.h + figure.h
    if not (place := space.place(w, h, spot, (RIGHT, ABOVE, *AROUND[4:], LEFT, BELOW), (8, 16, 30, 60))):
        return False
    ink, tip, y = pen.tint(end.color), (spot.cx, spot.cy), place.bottom - figure.h / 2
    if dist(*(line := leader(spot, place))) > 14:
        pen.line(list(line), pen.on.muted)
    pen.name(end.head, end.name, place.x, place.y, color=ink, anchor=tip)
    if end.value and end.figure:
        pen.value(end.value, end.figure, place.x, y, at="middle", color=ink, anchor=tip)
        pen.spots[end.value.ref] = spot
        pen.marks.append(Circle(*tip, 5, fill=end.color))
    if end.date:
        pen.name(end.date, date, place.x + figure.w + 8, y, at="middle", color=pen.on.muted, anchor=tip)
    return True


def lay_lines(
    frame: Frame,
    box: Box,
    pen: Pen,
    domain: Ends,
    colors: Sequence[str],
    strong: Sequence[bool],
    dense: bool,
    *,
    axis: bool = True,
    at_peaks: bool = False,
    ranks: bool = False,
    stacked: bool = False,
    inset: float = 0,
    keyed: Collection[int] = (),
) -> Dates:
    need(box, 260)
    items, runs = frame.items, frame.runs
    lasts = [next((value for value in run[::-1] if value.number is not None), None) for run in runs]
    named = [s for s, last in enumerate(lasts) if last and len(runs) > 1 and s not in keyed]
    peaks = [max(run, key=lambda value: value.number or 0) for run in runs]
    told = peaks if at_peaks else lasts
    if dense and len(named) > 9:
        heights = [value.number or 0 if value else 0 for value in told]
        named = _worth_naming(
            named, heights, strong, (domain[1] - domain[0]) * (14 if at_peaks else 34) / box.h
        )
    if dense and not ranks:
        box = _name_the_rest(frame, pen, box, {*named, *keyed})
    heading = pen.smallest * 1.8 * dense
    ends, width = guides.ends_of(
        pen,
        [frame.series[s] for s in named],
        [colors[s] for s in named],
        [told[s] for s in named],
        box.below(heading),
        [strong[s] for s in named],
    )
    if at_peaks:
        named = []
    elif (
        len(runs) <= 6
        and all(strong)
        and not (ranks or stacked)
        and any(len(end.name.lines) > 2 for end in ends)
    ):
        box, ends, named = guides.key(pen, frame.series, colors, box), [], []
    dates = {value.ref: item for item in items for value in item.values} if ends else {}
    ends = [end._replace(date=dates[end.value.ref] if end.value else None) for end in ends]
    stops = [end.date for end in ends if end.date and named]
    usual = max(items[::-1], key=lambda item: sum(stop is item for stop in stops)) if dense else items[-1]
    apart = max((_own_date(pen, stop).w + 14 for stop in stops if stop is not usual), default=0)
    width *= bool(named)
    box = box._replace(w=box.w - width - apart)
    known = [item.time for item in items if item.time is not None]
    timed = len(set(known)) == len(items)
    times = known if timed else [float(n) for n in range(len(items))]
    closest = min(b - a for a, b in pairwise(times)) / (times[-1] - times[0])
    ticked = len(items) > (12 if dense else 18) and (timed or len(items) > 24)
    labels = None if ticked else _labels(frame, pen, closest * (box.w - 170))
    if frame.has_bare_labels and frame.label:
        title = pen.words(frame.label.text, guides.axis_size(pen), 600, box.w)
        pen.name(frame.label, title, box.cx, box.bottom, "center", "bottom")
        box = box._replace(h=box.h - title.h)
    area = box._replace(h=box.h - (max(label.h for label in labels) + 16 if labels else guides.AXIS_HEIGHT))
    if ranks:
        scale, figures = guides.rank_axis(frame, area, pen, domain[1])
    else:
        scale, figures = guides.value_axis(
            frame, area, pen, domain, frame.unit, frame.like, "y" in (frame.binding.log or ()), not axis
        )
    halves = (labels[0].w / 2, labels[-1].w / 2) if labels else (0, 10)
    if dense and len(runs) == 1 and lasts[0]:  # its last value and date stand past its end
        last = max(pen.words(lasts[0].text, KEY_SIZE, 700).w, pen.words(items[-1].text, pen.smallest).w)
        halves = halves[0], min(last + 16, box.w / 6)
    start = figures + (18 if dense and len(runs) > 1 and not _is_told(frame) else 48 + 8 * dense)
    room = (
        box.x + max(start, halves[0], inset),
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
    return Dates(
        scale, xs, others, area, ends, Box(box.right, area.y, width, area.h + 10).below(heading), dense, usual
    )


def _is_told(frame: Frame) -> bool:
    """One line is the subject, and may have a figure where it starts."""
    return frame.order == "time" and sum(head.emphasis == "subject" for head in frame.series) == 1


def _name_the_rest(frame: Frame, pen: Pen, box: Box, named: set[int]) -> Box:
    """The grey lines that have no name at their ends, if one line can list them."""
    rest = ", ".join(head.text for s, head in enumerate(frame.series) if named and s not in named)
    words = pen.words(f"Other lines: {rest}", pen.smallest)
    if not rest.strip(", ") or words.w > box.w or any(map(str.isdigit, rest)):
        return box
    pen.put(words, box.x, box.bottom, pen.on.muted, at="bottom", role="note")
    return box._replace(h=box.h - words.h - 14)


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
