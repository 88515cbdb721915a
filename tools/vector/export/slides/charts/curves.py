"""Lines, areas, scatters and donuts as native charts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import cos, radians, sin

from xlsxwriter.utility import xl_rowcol_to_cell

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.chart.forms.scatter import BEST_FIT
from showtable.tools.vector.export.slides.charts.model import (
    Axis,
    Chart,
    Label,
    Panel,
    Series,
    pitch_of,
    sheet,
    shift_to,
)
from showtable.tools.vector.export.slides.charts.workbook import Cell, Formula
from showtable.tools.vector.scene import Box, Circle, Point, Poly, Scale, Text, Wedge
from showtable.tools.vector.scene.geometry import union
from showtable.tools.vector.scene.transform import box_of

_LAST_DAY = 2_958_465  # of a spreadsheet's calendar
_TOWARDS = {"t": (0, -1), "b": (0, 1), "r": (1, 0), "l": (-1, 0)}


def line_charts(panel: Panel) -> Iterator[Chart]:
    frame, items = panel.frame, panel.frame.items
    where = {value.ref: n for n, item in enumerate(items) for value in item.values}
    lines = panel.find(Poly, lambda line: line.vertices)
    points: dict[CellRef, Point] = {}
    stretches: dict[CellRef, Poly] = {}
    for line in lines:
        for datum, point in zip(line.vertices, line.points, strict=False):
            points[datum.cell] = point
            stretches.setdefault(datum.cell, line)  # a point's own stretch is the one that leads to it
    xs = {where[cell]: x for cell, (x, _) in points.items() if cell in where}
    if len(xs) < 2:
        return
    scale, first, last = panel.scales[lines[0].vertices[0].scale], min(xs), max(xs)
    stacked = any(datum.start for line in lines for datum in line.vertices)
    areas = panel.find(Poly, lambda area: area.fill and area.closed)
    rows = sheet(frame, items, range(len(frame.series)))
    if pitch := pitch_of(xs):
        ends = xs[first] - first * pitch, xs[last] + (len(items) - 1 - last) * pitch
        across = Axis(reverse=pitch < 0)
    elif days := _days([item.time for item in items]):
        ends, across = (xs[first], xs[last]), Axis(days[first], days[last], xs[last] < xs[first], dated=True)
        rows[0].insert(1, "Place in time")
        for row, day in zip(rows[1:], days, strict=True):
            row.insert(1, day)
    else:
        return
    plot = _plot(ends, scale)
    chart = Chart(plot, rows, [], across=across, stacked=stacked)
    across.line = next(iter(panel.guides(scale, [0])), None)
    panel.take(panel.guides(scale, [0]))
    chart.along = panel.axis(scale)
    if not frame.is_dense:  # room for the first point's figure
        chart.along.format = ";".join(f'{part}"    "' for part in chart.along.format.split(";"))
    if pitch:
        across.text = panel.names(items, lambda box: box.y >= plot.bottom)
    dots = {(round(dot.cx), round(dot.cy)): dot for dot in panel.find(Circle)}
    for s, head in enumerate(frame.series):
        values = [item.values[s] for item in items]
        places = [points.get(value.ref) for value in values]
        series = Series("line", s + 1 + (not pitch))
        series.looks = [stretches.get(value.ref) for value in values]
        series.dots = marked = [place and dots.get((round(place[0]), round(place[1]))) for place in places]
        panel.take(marked)
        under = next((area for area in areas if area.points[0] in places), None)
        if stacked:  # the line is unseen, and only carries the figures
            under, series.looks = areas[s], []
        if under:
            chart.series.append(Series("area", series.column, [under]))
        for n, (value, place) in enumerate(zip(values, places, strict=True)):
            figure, name = panel.text(value.ref), panel.text(head.ref)
            if figure and name and figure.anchor == name.anchor and len(name.lines) > 1:
                continue  # a chart's label would run on in one line
            if place and (label := panel.label(value, "t")):
                series.labels[n] = _beside(panel, label, place, head.ref)
                if stacked and not series.labels[n].named:
                    series.labels[n] = label._replace(
                        position="ctr", shift=shift_to(box_of(label.text), place)
                    )
        chart.series += _solid_and_dashed(series, rows)
    panel.take([*lines, *areas])
    yield panel.finish(chart)


def _solid_and_dashed(series: Series, rows: list[list[Cell]]) -> list[Series]:
    """Not every program can dash part of a line, so the two parts are series that copy its values."""
    dashed = {n for n, look in enumerate(series.looks) if look and look.dash}
    if not dashed or len(dashed) == len(series.looks):
        return [series]
    parts = []
    for name, own in (("actual", set(range(len(series.looks))) - dashed), ("provisional", dashed)):
        looks = [look if n in own else None for n, look in enumerate(series.looks)]
        dots = [dot if n in own else None for n, dot in enumerate(series.dots)]
        parts.append(Series("line", len(rows[0]), looks, dots))
        rows[0].append(f"{rows[0][series.column]} ({name})")
        for n, row in enumerate(rows[1:]):
            value, link = row[series.column], "=" + xl_rowcol_to_cell(n + 1, series.column)
            row.append(Formula(link, value) if own & {n, n + 1} and isinstance(value, int | float) else None)
    return [*parts, Series("line", series.column, labels=series.labels)]


def _days(years: Sequence[float | None]) -> list[int]:
    """Only an axis of dates can space its points unevenly, and it counts in whole days."""
    known = [year for year in years if year is not None]
    whole = all(year % 1 == 0 and 0 < year < 10_000 for year in known)
    days = [round(year if whole else (year - known[0]) * 365.25 + 1) for year in known]
    return days if len(set(days)) == len(years) and min(days) > 0 and max(days) < _LAST_DAY else []


def _plot(ends: Point, scale: Scale) -> Box:
    return union([Box(x, y, 0, 0) for x, y in zip(ends, scale.range, strict=True)])


def _beside(panel: Panel, label: Label, point: Point, series: CellRef | None) -> Label:
    """On the side of its point where we put it. A figure beside its series' name takes the name along."""
    box, name = box_of(label.text), panel.text(series)
    if name and name.anchor and name.anchor == label.text.anchor:
        panel.take([name, *panel.find(Poly, lambda line: line.key == series)])
        return label._replace(
            position="r", shift=(max(name.x - point[0] - 20, 0), box.cy - point[1]), named="series"
        )
    side = _side(box, point)
    dx, dy = _TOWARDS[side]
    middle = point[0] + dx * (box.w / 2 + 12), point[1] + dy * (box.h / 2 + 14)
    dated = any(
        text.anchor == label.text.anchor for text in panel.find(Text, lambda text: text.role == "label")
    )
    return label._replace(position=side, shift=shift_to(box, middle) if dated else (0, 0))


def _side(box: Box, point: Point) -> str:
    x, y = point
    return "t" if box.bottom < y else "b" if box.y > y else "r" if box.cx > x else "l"


def scatter_charts(panel: Panel) -> Iterator[Chart]:
    frame = panel.frame
    drawn = {dot.datum.cell: dot for dot in panel.find(Circle) if dot.datum and dot.datum.across}
    found = [next((drawn[v.ref] for v in item.values if v.ref in drawn), None) for item in frame.items]
    datum = next((dot.datum for dot in found if dot), None)
    if not datum or not datum.across or len(frame.series) > 2 or frame.order == "time":
        return  # sizes, or a path through the points, would not follow the workbook
    x, y = sorted((panel.scales[datum.scale], panel.scales[datum.across[0]]), key=lambda scale: scale.axis)
    labels = {}
    for n, (item, dot) in enumerate(zip(frame.items, found, strict=True)):
        if dot and (name := panel.text(item.ref)) and name.anchor and len(name.lines) == 1:
            box, side = box_of(name), _side(box_of(name), (dot.cx, dot.cy))
            dx, dy = _TOWARDS[side]
            middle = dot.cx + dx * (dot.r + box.w / 2 + 6), dot.cy + dy * (dot.r + box.h / 2 + 8)
            labels[n] = Label(name, "", side, shift_to(box, middle))
            panel.take([name])
    panel.take(found)
    rows = sheet(frame, frame.items, range(len(frame.series)))
    # Not every program colours single points, so each colour is a series with a column of its own.
    values, series = [row.pop() for row in rows], list[Series]()
    for fill in dict.fromkeys(dot.fill for dot in found if dot):
        dots = [dot if dot and dot.fill == fill else None for dot in found]
        kinds = {item.group or item.text for item, dot in zip(frame.items, dots, strict=True) if dot}
        series.append(Series("scatter", len(rows[0]), (), dots, {n: labels[n] for n in labels if dots[n]}))
        rows[0].append(f"{values[0]}, {kinds.pop()}" if len(kinds) == 1 and all(kinds) else values[0])
        for row, value, dot in zip(rows[1:], values[1:], dots, strict=True):
            row.append(value if dot else None)
    series[0].trend = next(iter(panel.find(Poly, lambda line: line.id == BEST_FIT)), None)
    panel.take([series[0].trend])
    floor = next(iter(panel.guides(y, y.domain[:1])), None)
    across = replace(panel.axis(x), line=floor)
    yield panel.finish(Chart(_plot(x.range, y), rows, series, panel.axis(y), across))


def donut_charts(panel: Panel) -> Iterator[Chart]:
    items = panel.frame.items
    drawn = {wedge.datum.cell: wedge for wedge in panel.find(Wedge) if wedge.datum}
    slices = [drawn[item.values[0].ref] for item in items]
    cx, cy, inner, outer = slices[0].cx, slices[0].cy, slices[0].inner, slices[0].outer
    plot = Box(cx - outer, cy - outer, 2 * outer, 2 * outer)
    series = Series(
        "doughnut", 1, [replace(wedge, stroke=panel.ground, stroke_width=2.5) for wedge in slices]
    )
    for n, (item, wedge) in enumerate(zip(items, slices, strict=True)):
        if (
            (name := panel.text(item.ref))
            and len(name.lines) == 1
            and (label := panel.label(item.values[0], ""))
        ):
            angle, reach = radians(wedge.start + wedge.sweep / 2), (inner + outer) / 2
            shift = shift_to(
                union([box_of(name), box_of(label.text)]), (cx + reach * sin(angle), cy - reach * cos(angle))
            )
            text = replace(label.text, size=name.size, font=name.font._replace(weight=700))
            series.labels[n] = label._replace(text=text, shift=shift, named="category")
            panel.take([name])
    panel.take([*slices, *panel.find(Poly, lambda line: line.key and not panel.text(line.key))])
    panel.take_seams(plot)
    yield panel.finish(Chart(plot, sheet(panel.frame, items, [0]), [series], hole=inner / outer))
