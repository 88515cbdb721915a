"""Events over time: a row for each kind, and a circle for each event, with no line to join them."""

from itertools import pairwise
from math import pi, sqrt

from showtable.tools.vector.chart import guides
from showtable.tools.vector.chart.form import (
    BARE,
    LENGTHS,
    NUMBERS,
    ON_REQUEST,
    POINTS,
    POSITIVE,
    TIMED,
    UNGROUPED,
    UNIT,
    Fit,
    Form,
    Rule,
    Setting,
)
from showtable.tools.vector.chart.frame import TIME, Frame
from showtable.tools.vector.chart.labels import Space
from showtable.tools.vector.chart.pen import Pen, Plot
from showtable.tools.vector.scene import Box, Circle, Datum, Scale
from showtable.tools.vector.scene.colors import fade
from showtable.tools.vector.text.fitting import Unfit, need

LARGEST, KEY_HEIGHT = 46, 100


def draw_bubble_timeline(frame: Frame, box: Box, pen: Pen) -> None:
    runs, items, size = frame.runs, frame.items, min(pen.largest, 22)
    need(box, len(runs) * size * 1.5 + KEY_HEIGHT + guides.AXIS_HEIGHT)
    peaks = [max(range(len(run)), key=lambda n: run[n].number or 0) for run in runs]
    weights = [700 if head.emphasis == "subject" else 400 for head in frame.series]
    names = [pen.words(h.text, size, w, box.w * 0.25) for h, w in zip(frame.series, weights, strict=True)]
    figures = [pen.words(run[n].text, size, w) for run, n, w in zip(runs, peaks, weights, strict=True)]
    dates = [pen.words(items[n].text, pen.smallest) for n in peaks]
    left, wide, dated = (max(text.w for text in texts) + 16 for texts in (names, figures, dates))
    area = Box(box.x + left, box.y, box.w - left - wide - dated, box.h - guides.AXIS_HEIGHT).below(KEY_HEIGHT)
    pitch = area.h / len(runs)
    if area.w < 400 or max(name.h for name in names) > pitch:
        raise Unfit
    times = [item.time or 0 for item in items]
    across = pen.keep(Scale("", "x", (times[0], times[-1]), (area.x + LARGEST, area.right - LARGEST)))
    sized = pen.keep(Scale("", "area", (0, frame.high), (0, pi * LARGEST**2)))
    pen.plots.append(Plot(across, area, TIME))
    pen.places |= {i.ref: Box(across(i.time or 0), area.y, 0, area.h) for i in items if i.ref}
    order = sorted(range(len(runs)), key=lambda s: -frame.extent[s][1] * (frame.series_order == "none"))
    levels = {s: area.y + pitch * (row + 0.5) for row, s in enumerate(order)}
    for y in levels.values():
        pen.rule(area.x, area.right, y)
    for s, y in levels.items():
        head, peak = frame.series[s], runs[s][peaks[s]]
        own = head.color or (pen.theme.accent if head.emphasis == "subject" else pen.theme.second)
        for item, value, time in zip(items, runs[s], times, strict=True):
            if value.number is not None:
                color = item.color or (pen.theme.accent if frame.chosen_emphasis and item.emphasis else own)
                r, x = sqrt(sized(value.number) / pi), across(time)
                datum = Datum(
                    value.ref, "circle", "area", sized.name, across=item.ref and (across.name, item.ref)
                )
                pen.marks.append(
                    Circle(x, y, r, fill=fade(color, 0.45), stroke=color, stroke_width=1, datum=datum)
                )
                pen.spots[value.ref], pen.colors[value.ref] = Box(x - r, y - r, 2 * r, 2 * r), color
        ink, tip = pen.tint(own) if head.emphasis == "subject" else pen.on.ink, (across(times[peaks[s]]), y)
        pen.name(head, names[s], box.x, y, at="middle", color=ink)
        if peak.number is not None:
            spot = pen.spots[peak.ref]
            pen.value(peak, figures[s], box.right - dated, y, "right", "middle", color=ink, anchor=tip)
            ties = {"cells": items[peaks[s]].cells, "anchor": tip}
            pen.put(dates[s], box.right, y, pen.on.muted, "right", "middle", "note", **ties)
            pen.spots[peak.ref] = spot
            if items[peaks[s]].ref in frame.told and head.emphasis == "subject" and s == order[0]:
                year = pen.words(items[peaks[s]].text, size, 700)
                pen.put(year, spot.cx, spot.y - 4, ink, "center", "bottom", "note", **ties)
    title = pen.words("Highest", pen.smallest, 600)
    pen.put(title, box.right - dated, area.y, pen.on.muted, "right", "bottom", "note")
    pen.rule(area.x, area.right, area.bottom)
    guides.time_axis(frame, pen, across, area.bottom, (box.x, box.right))
    corner = Box(box.x, box.y - 44, box.w, KEY_HEIGHT + 88)
    guides.size_key(pen, Space(corner), sized, frame.like, None, [(0, 0)])


def _suit(frame: Frame, setting: Setting) -> Fit:
    """A series that moves each step by more than its own size has no course for a line to show."""
    runs = [[value.number or 0 for value in run] for run in frame.runs] if len(frame.items) > 24 else []
    spiky = sum(sum(abs(b - a) for a, b in pairwise(run)) > sum(run) for run in runs)
    if len(runs) < 3 or spiky < len(runs) * 0.7:
        return ON_REQUEST
    return Fit(80, "each series is a run of separate events")


_MANY = Rule(
    "two to twelve series, and more than 60 values",
    lambda frame: 1 < len(frame.series) <= 12 and len(frame.numbers) > 60 and frame.high > 0,
)
_DATED = Rule(
    "a date on every row", lambda frame: len({i.time for i in frame.items} - {None}) == len(frame.items)
)
BUBBLE_TIMELINE = Form(
    "bubble_timeline",
    "a bubble timeline",
    (TIMED, _MANY, _DATED, UNIT, NUMBERS, POSITIVE, POINTS, LENGTHS, UNGROUPED, BARE),
    _suit,
    draw_bubble_timeline,
    scaled=False,
)
