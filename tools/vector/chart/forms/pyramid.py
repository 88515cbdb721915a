"""Two series back to back, up a column of ordered bands."""

from dataclasses import replace
from itertools import groupby
from math import ceil

from showtable.tools.vector.chart import guides, marks
from showtable.tools.vector.chart.form import (
    BARE,
    LENGTHS,
    NUMBERS,
    ON_REQUEST,
    POINTS,
    POSITIVE,
    TWO,
    UNGROUPED,
    UNIT,
    Fit,
    Form,
    Rule,
    Setting,
)
from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.chart.palette import series_colors
from showtable.tools.vector.chart.pen import Pen, Plot
from showtable.tools.vector.chart.scales import axis_for
from showtable.tools.vector.chart.words import terms
from showtable.tools.vector.scene import Box, Rect, Scale, Tick
from showtable.tools.vector.scene.colors import mix
from showtable.tools.vector.text.fitting import Unfit, need


def draw_pyramid(frame: Frame, box: Box, pen: Pen) -> None:
    items, dense = frame.items, frame.is_dense
    items = items[::-1] if _opening(items[0].name) > _opening(items[-1].name) else items
    sides = [head if frame.chosen_emphasis else replace(head, emphasis=None) for head in frame.series]
    way = -1 if frame.series[0].emphasis == "subject" else 1  # the accent is the second colour given
    colors = series_colors(pen, sides[::way], "none", frame.chosen_emphasis)[::way]
    heads = [pen.words(head.text, min(pen.largest, 24), 700, box.w * 0.4) for head in frame.series]
    top, foot = max(head.h for head in heads) + 12, guides.AXIS_HEIGHT * dense
    need(box, top + foot + (max(300, len(items) * 3) if dense else len(items) * pen.smallest * 1.3))
    area = Box(box.x, box.y + top, box.w, box.h - top - foot)
    pitch = area.h / len(items)
    size = guides.axis_size(pen) if dense else int(min(max(pitch * 0.55, pen.smallest), 24))
    labels = [
        pen.words(item.text, size, 700 if item.emphasis and frame.chosen_emphasis else 400) for item in items
    ]
    figures = [[pen.words(value.text, size, 500) for value in item.values] for item in items]
    gap = max(label.w for label in labels) / 2 + 16
    told = [value.ref for value in frame.values if value.emphasis]
    printed = told * (len(told) <= 2) if dense else [value.ref for value in frame.values]
    widths = (
        t.w
        for i, texts in zip(items, figures, strict=True)
        for v, t in zip(i.values, texts, strict=True)
        if v.ref in printed
    )
    spare = max(widths, default=12) + marks.GAP
    if box.w / 2 - gap - spare < 100:
        raise Unfit
    domain, ticks = axis_for(*frame.reach(frame.unit), 7)
    domain = domain if dense else frame.reach(frame.unit)
    up = pen.keep(Scale("", "y", (0, len(items) - 1), (area.bottom - pitch / 2, area.y + pitch / 2)))
    lit = (frame.chosen_emphasis or dense) and any(item.emphasis for item in items)
    # Lengths cannot be compared across a mirror, so where none is printed each side's excess is marked.
    if shaded := dense and not (frame.chosen_emphasis or any(item.color for item in items)):
        note = pen.words("Darker ends show the excess over the other side", size, 400, box.w * 0.35)
        pen.put(note, box.x, box.y - 4, pen.on.muted, role="note")
    if dense:
        _head_bands(frame, pen, items, area, 2 * gap - 12)
    for s, way in enumerate((-1, 1)):
        scale = pen.scale(
            frame, "x", domain, (box.cx + way * gap, box.cx + way * (box.w / 2 - spare)), frame.unit
        )
        pen.plots.append(Plot(scale, area, frame.unit))
        pen.name(
            frame.series[s],
            heads[s],
            scale(0),
            area.y - 10,
            "right" if way < 0 else "left",
            "bottom",
            color=pen.tint(colors[s]),
        )
        if dense:
            guides.gridlines(pen, scale, ticks, area)
            guides.bottom_axis(
                pen,
                scale,
                list(zip(ticks, pen.typeset.ticks(ticks, frame.like), strict=True))[::way],
                area.bottom,
                (box.x, box.right),
            )
        for n, item in enumerate(items):
            value, y, half = item.values[s], up(n), pitch * (0.44 if pitch > 8 else 0.5)
            color = item.color or (
                mix(colors[s], pen.on.ground, 0.55 if frame.chosen_emphasis else 0.35)
                if lit and not item.emphasis
                else colors[s]
            )
            rival = item.values[1 - s].number
            surplus = shaded and value.number is not None and rival is not None and value.number > rival
            if value.number is not None:
                marks.bar(
                    pen,
                    scale,
                    value,
                    (y - half, y + half),
                    mix(colors[s], pen.on.ground, 0.58) if shaded else color,
                    square=dense,
                    other=item.ref and (up.name, item.ref),
                )
                pen.colors[value.ref] = color
            if surplus:
                ends = scale(rival or 0), scale(value.number or 0)
                pen.marks.append(Rect(*marks.box_at(scale, ends, (y - half, y + half)), fill=colors[s]))
            if value.ref in printed:
                marks.figure_at_tip(pen, scale, value, figures[n][s], y)
    every = (
        next(
            step
            for step in (1, 2, 5, 10, 20, 50, len(items))
            if step >= min(ceil(size * 1.5 / pitch), len(items))
        )
        if dense
        else 1
    )
    for n, (item, label) in enumerate(zip(items, labels, strict=True)):
        if item.ref:
            pen.places[item.ref] = Box(box.x, up(n) - pitch / 2, box.w, pitch)
        if not dense:
            pen.name(item, label, box.cx, up(n), "center", "middle")
        elif n % every == 0:
            pen.put(label, box.cx, up(n), pen.on.muted, "center", "middle", "axis", tick=Tick(up.name, n))


def _head_bands(frame: Frame, pen: Pen, items: list[Head], area: Box, width: float) -> None:
    """Their header, if it fits between the sides, and a wash over the oldest, if the words say from what age
    one side leads."""
    size = guides.axis_size(pen)
    if frame.label and (title := pen.words(frame.label.text, pen.smallest)).w <= width:
        pen.name(frame.label, title, area.cx, area.y - 12, "center", "bottom", color=pen.on.muted)
    leads = groupby(items[::-1], lambda item: (item.values[0].number or 0) > (item.values[1].number or 0))
    oldest = list(next(leads)[1])
    if 1 < len(oldest) < len(items) and oldest[-1].ref in frame.told:
        band = area._replace(h=area.h * len(oldest) / len(items))
        pen.marks.append(Rect(*band, fill=pen.wash(None)))
        words = pen.words(f"{oldest[-1].text} and over", size + 2, 700)
        pen.put(words, band.right - 12, band.y + 8, pen.tint(pen.theme.accent), "right", role="note")


def _opening(band: str) -> int:
    """The first number in a band's name: the youngest goes at the foot."""
    digits = "".join(c if c.isdecimal() else " " for c in band).split()
    return int(digits[0][:9]) if digits else 0


def _suit(frame: Frame, setting: Setting) -> Fit:
    by_sex = all(terms("sexes").within(head.name) for head in frame.series)
    counts = frame.unit != "%" or sum(frame.numbers) <= 204
    if frame.order != "ordinal" or len(frame.items) < 5 or not by_sex or not counts:
        return ON_REQUEST
    return Fit(86, "it counts each sex by age")


_BANDS = Rule("ordered bands, or at most 24 rows", lambda frame: frame.order != "none" or not frame.is_dense)
PYRAMID = Form(
    "pyramid",
    "a population pyramid",
    (TWO, UNIT, NUMBERS, POSITIVE, POINTS, LENGTHS, UNGROUPED, BARE, _BANDS),
    _suit,
    draw_pyramid,
)
