"""One measure against another, with a third as each circle's area."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import dist, pi, sqrt
from statistics import median

import numpy as np

from showtable.tools.vector.chart import guides, marks
from showtable.tools.vector.chart.form import ON_REQUEST, POINTS, UNITS, Fit, Form, Rule, Setting
from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.chart.labels import ABOVE, AROUND, LEFT, Space, beside, boxes_of, leader
from showtable.tools.vector.chart.pen import Pen, Plot
from showtable.tools.vector.chart.scales import axis_for, log_ticks
from showtable.tools.vector.chart.words import terms
from showtable.tools.vector.scene import Box, Circle, Datum, Point, Poly, Scale
from showtable.tools.vector.scene.colors import fade
from showtable.tools.vector.text.fitting import need

ALL_NAMED, FITTED_FROM, LARGEST_RADIUS = 30, 40, 42
BEST_FIT = "best-fit"


def _is_log(frame: Frame, axis: str, s: int) -> bool:
    """Unasked, where most of the points would otherwise crowd one edge."""
    if frame.binding.log is not None:
        return axis in frame.binding.log
    low, high = frame.extent[s]
    return low > 0 and high > 50 * low and median(v.number or low for v in frame.runs[s]) < high / 8


def _domain(frame: Frame, s: int) -> tuple[float, float]:
    lines = [line.value for line in frame.references if line.unit == frame.series[s].unit]
    low, high = min([frame.extent[s][0], *lines]), max([frame.extent[s][1], *lines])
    spare = (high - low) * 0.03
    return 0 if 0 <= low < high * 0.3 else low - spare, high + spare


def draw_scatter(frame: Frame, box: Box, pen: Pen) -> None:
    need(box, 380)
    points = [item for item in frame.items if None not in (item.values[0].number, item.values[1].number)]
    size, (x_head, y_head) = guides.axis_size(pen), frame.series[:2]
    grouped = any(point.group for point in points)
    kinds = grouped or 0 < len({point.name for point in points if point.name}) <= min(8, len(points) / 3)
    key = pen.blank()
    # A short key can share the line of the axis's title, and so gives way to names among the points.
    beside_title = box._replace(x=box.cx, w=box.w / 2)
    colors, under = guides.group_key(frame, key, beside_title, not grouped) if kinds else ({}, box)
    if len(colors) > 3 or under.y - box.y > size * 3 or pen.words(y_head.text, size, 600).w > box.w / 3:
        key = pen.blank()
        colors, box = guides.group_key(frame, pen, box, not grouped) if kinds else ({}, box)
    logs = [_is_log(frame, axis, s) for s, axis in enumerate("xy")]
    titles = [
        pen.words(head.text + " (log scale)" * log, size, 600, box.w)
        for head, log in zip((x_head, y_head), logs, strict=True)
    ]
    pen.name(y_head, titles[1], box.x, box.y)
    pen.name(x_head, titles[0], box.cx, box.bottom, "center", "bottom")
    area = Box(
        box.x, box.y + titles[1].h + 4, box.w, box.h - titles[0].h - titles[1].h - guides.AXIS_HEIGHT - 8
    )
    likes = [value.ref for value in points[0].values]
    titled = replace(frame, caption=y_head.text)  # so the top tick does not repeat the unit
    up, figures = guides.value_axis(
        titled, area, pen, frame.extent[1] if logs[1] else _domain(frame, 1), y_head.unit, likes[1], logs[1]
    )
    if logs[0]:
        ticks = log_ticks(*frame.extent[0])
        domain = max(ticks[0], frame.extent[0][0] / 1.3), min(ticks[-1], frame.extent[0][1] * 1.3)
        ticks = [tick for tick in ticks if domain[0] <= tick <= domain[1]]
    else:
        domain, ticks = axis_for(*_domain(frame, 0), max(int(box.w / 150), 3))
    across = pen.keep(Scale("", "x", domain, (box.x + figures + 28, box.right - 30), logs[0]))
    if x_head.unit != y_head.unit:
        pen.plots.append(Plot(across, area.below(size * 1.6), x_head.unit))
    guides.bottom_axis(
        pen,
        across,
        list(zip(ticks, pen.typeset.ticks(ticks, likes[0]), strict=True)),
        area.bottom,
        (box.x, box.right),
    )
    first = len(pen.marks)
    sized = len(frame.series) > 2 and pen.keep(
        Scale("", "area", (0, frame.extent[2][1] or 1), (0, pi * LARGEST_RADIUS**2))
    )
    if frame.order == "time":
        _trail(pen, [(across(p.values[0].number or 0), up(p.values[1].number or 0)) for p in points])
    trail = pen.marks[first:]
    radius, opacity = (10, 0.9) if len(points) <= 30 else (7, 0.75) if len(points) <= 300 else (4.5, 0.4)
    circles, spots, tints = {}, pen.spots, pen.colors
    chosen, quiet = frame.chosen_emphasis, pen.theme.context if frame.chosen_emphasis else pen.theme.second
    lit = set(colors) - {point.group or point.name for point in points if not point.emphasis}
    latest = points[-1] if frame.order == "time" and not any(point.emphasis for point in points) else None
    largest_first = sorted(points, key=lambda p: -(p.values[2].number or 0)) if sized else points
    for point in sorted(largest_first, key=lambda p: p.emphasis is not None):
        x, y, *third = point.values
        own = colors.get(point.group or point.name, quiet)
        alone = point.emphasis and (point.group or point.name) not in lit
        accented = (alone and point.emphasis == "subject" and (chosen or not kinds)) or point is latest
        color = point.color or (pen.theme.accent if accented else own)
        fill, place = color if alone else fade(color, 0.36 if sized else opacity), across(x.number or 0)
        spot = marks.dot(
            pen,
            up,
            y,
            place,
            fade(color, 0) if sized and third[0].number else fill,
            1.5 if sized else radius,
            other=(across.name, x.ref),
        )
        if sized and third[0].number:
            r = sqrt(sized(third[0].number) / pi)
            datum = Datum(third[0].ref, "circle", "area", sized.name)
            pen.marks.append(
                Circle(spot.cx, spot.cy, r, fill=fill, stroke=color, stroke_width=1, datum=datum)
            )
            spot = Box(spot.cx - r, spot.cy - r, 2 * r, 2 * r)
        circles[id(point)] = pen.marks[-1]
        for value in point.values:
            spots[value.ref], tints[value.ref] = spot, color
    space = Space(area._replace(x=area.x + figures + 16, w=area.w - figures - 16, h=area.h - 8), trail)
    space.take(*(spots[point.values[0].ref] for point in points))
    singled = any(point.emphasis or point.color for point in points)
    if sized:
        like = next(value.ref for value in frame.runs[2] if value.number is not None)
        guides.size_key(
            pen, space, sized, like, frame.series[2], [(1, 0), (0.08, 0), (1, 1), (0.08, 1), (0.5, 0)]
        )
    elif len(points) >= FITTED_FROM and not (kinds or frame.order == "time" or any(logs) or singled):
        _best_fit(pen, space, [(c.cx, c.cy) for c in pen.marks[first:] if isinstance(c, Circle)])
    if (grouped or not kinds) and any(point.text for point in points):
        said = " ".join(remark.text for remark in frame.remarks)
        noted = {remark.cell.row for remark in frame.remarks}
        noted |= {point.values[0].ref.row for point in points if said and point.text in said}
        for point in _names(pen, space, points, frame.order == "time", noted):
            if sized and isinstance(circle := circles[id(point)], Circle) and len(points) > ALL_NAMED:
                circle.fill = fade(pen.colors[point.values[1].ref], 0.9)
    if key.marks and not _name_groups(frame, pen, space, points, colors):
        pen.take(key)


def _trail(pen: Pen, stops: Sequence[Point]) -> None:
    """From date to date, with an arrow on each long step."""
    pen.line(list(stops), pen.theme.context, 3)
    for a, b in pairwise(complex(*stop) for stop in stops):
        if abs(b - a) > 70:
            tips = ((a + b) / 2 + (b - a) / abs(b - a) * corner for corner in (9, -7 + 7j, -7 - 7j))
            pen.marks.append(Poly([(tip.real, tip.imag) for tip in tips], True, fill=pen.theme.context))


def _name_groups(
    frame: Frame, pen: Pen, space: Space, points: Sequence[Head], colors: dict[str, str]
) -> bool:
    """Each beside its own points, in place of a key. False if some group has no ground of its own."""
    column = next((c for c, each in enumerate(frame.table.columns) if each.role == "group"), None)
    spots = [(point, pen.spots[point.values[1].ref]) for point in points[:: len(points) // 300 + 1]]
    own = pen.blank()
    for name, color in colors.items():
        mine = [(point, spot) for point, spot in spots if (point.group or point.name) == name]
        others = [spot for point, spot in spots if (point.group or point.name) != name]
        if not mine:
            return False
        middle = median(spot.cx for _, spot in mine), median(spot.cy for _, spot in mine)
        text = pen.words(pen.typeset.name(name), min(pen.largest, 24), 700, 300)
        choices = (
            (point, spot, box)
            for point, spot in sorted(mine, key=lambda each: dist(middle, (each[1].cx, each[1].cy)))
            for box in (beside(spot, text.w, text.h, side, 34) for side in AROUND)
            if space.is_clear(box.inset(-30, -26)) and not any(map(box.inset(-60, -60).overlaps, others))
        )
        if not (found := next(choices, None)):
            return False
        point, spot, box = found
        ref = point.ref if column is None else point.values[0].ref._replace(column=column)
        cells = [ref] if ref and pen.typeset.document.cell(ref).text == name else []
        own.put(text, box.x, box.y, pen.tint(color), cells=tuple(cells), anchor=(spot.cx, spot.cy))
        space.take(box)
    pen.take(own)
    return True


def _best_fit(pen: Pen, space: Space, points: Sequence[Point]) -> None:
    """The least-squares line, where the points follow one and no few of them decide it."""
    xs, ys = np.array(points).T
    inner = (abs(xs - xs.mean()) < 2.5 * xs.std()) & (abs(ys - ys.mean()) < 2.5 * ys.std())
    if not (np.ptp(xs[inner]) and np.ptp(ys[inner])) or abs(np.corrcoef(xs[inner], ys[inner])[0, 1]) < 0.5:
        return
    slope, offset = np.polyfit(xs, ys, 1).tolist()
    edges = sorted((y - offset) / slope for y in (space.area.y + 40, space.area.bottom))
    ends = [(x, slope * x + offset) for x in (max(xs.min().item(), edges[0]), min(xs.max().item(), edges[1]))]
    pen.line(ends, pen.theme.accent, 3, id=BEST_FIT)
    space.take(*boxes_of(pen.marks[-1]))
    words, (x, y) = pen.words("Line of best fit", pen.smallest, 600), ends[1]
    if place := space.place(words.w, words.h, Box(x, y, 0, 0), AROUND, (10, 18)):
        pen.put(words, place.x, place.y, pen.tint(pen.theme.accent), role="note")


def _names(pen: Pen, space: Space, points: Sequence[Head], dated: bool, noted: set[int]) -> list[Head]:
    """The highlighted and the outermost first, and then those that stand apart. Gives those it named."""
    outer = [
        pick(points, key=lambda p: p.values[s].number or 0)
        for s in range(len(points[0].values))
        for pick in (max, min)
    ]
    spots = {id(point): pen.spots[point.values[1].ref] for point in points}
    cx, cy = (median(getattr(spot, axis) for spot in spots.values()) for axis in ("cx", "cy"))
    far = sorted(points, key=lambda p: -abs(complex((spots[id(p)].cx - cx) / 2, spots[id(p)].cy - cy)))
    if len(points) > ALL_NAMED:  # in a crowd, a name could be any neighbour's
        near = list(spots.values())[:400]
        far = [p for p in far[:60] if sum(map(spots[id(p)].inset(-26, -26).overlaps, near)) <= 1]
    if dated:
        runs = ([getattr(spots[id(point)], axis) for point in points] for axis in ("cx", "cy"))
        xs = min(runs, key=lambda run: abs(run[-1] - run[0]))  # the measure that wavers
        turns = sorted(range(2, len(xs) - 2), key=lambda n: (xs[n - 2] - xs[n]) * (xs[n] - xs[n + 2]))
        far = [
            points[0],
            points[-1],
            *(points[n] for n in turns if (xs[n - 1] < xs[n]) != (xs[n] < xs[n + 1])),
        ]
        far += points[:: max(len(points) // 10, 1)]
    wanted = (
        *(p for p in points if p.emphasis or p.values[0].ref.row in noted),
        *outer,
        *sorted(points, key=lambda p: -spots[id(p)].w)[: 2 * (len(points[0].values) > 2)],
        *far[: ALL_NAMED if len(points) <= ALL_NAMED else 12 if dated else 8],
    )
    named = []
    for point in {id(point): point for point in wanted if point.text}.values():
        strong = bool(point.emphasis) or (dated and (point is points[0] or point is points[-1]))
        spot, text = (
            spots[id(point)],
            pen.words(point.text, pen.smallest + 2 * strong, 500 + 200 * strong, 260),
        )
        others = [
            other for other in spots.values() if other is not spot and abs(other.cx - spot.cx) < 260
        ] * (len(spots) < 400)
        sides = [
            side
            for side in (ABOVE, LEFT, *AROUND)
            if not any(map(beside(spot, text.w, text.h, side, 4).inset(-12, -9).overlaps, others))
        ]
        place = space.place(text.w, text.h, spot, sides, (4,))
        owed = (
            point.emphasis
            or len(points) <= ALL_NAMED
            or any(point is each for each in outer[:4:2])
            or (dated and any(point is each for each in far[:7]))
            or point.values[0].ref.row in noted
        )
        if not place and owed and (place := space.place_afar(text.w, text.h, spot, (24, 44, 70, 110))):
            pen.line(list(leader(spot, place)), pen.on.muted)
        if place:
            color = pen.tint(pen.colors[point.values[1].ref])
            pen.name(point, text, place.x, place.y, color=color, anchor=(spot.cx, spot.cy))
            named.append(point)
    return named


def _suit(frame: Frame, setting: Setting) -> Fit:
    unlike = frame.series[0].unit != frame.series[1].unit
    if frame.table.records or (unlike and len(frame.items) >= 8 and terms("against").within(setting.topic)):
        return Fit(92, "it sets one measure against another")
    return (
        Fit(55, "many rows have two unlike measures")
        if unlike and len(frame.items) > 30 and frame.order == "none"
        else ON_REQUEST
    )


def _plottable(frame: Frame) -> bool:
    xs, ys = ([value.number is not None for value in run] for run in frame.runs[:2])
    return xs == ys and sum(xs) >= 2


SCATTER = Form(
    "scatter",
    "a scatter plot",
    (
        Rule(
            "two columns of values, or three with the last as size",
            lambda f: len(f.series) in (2, 3) and not f.binding.transpose,
        ),
        UNITS,
        POINTS,
        Rule("both values in each of two rows or more (see --where)", _plottable),
        Rule("no negative size", lambda frame: all(low >= 0 for low, _ in frame.extent[2:])),
    ),
    _suit,
    draw_scatter,
    undivided=True,
    logs="xy",
)
