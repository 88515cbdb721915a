"""Values over time, as lines named at their ends."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from showtable.tools.vector.chart import guides, marks
from showtable.tools.vector.chart.dates import Dates, lay_dates
from showtable.tools.vector.chart.form import (
    BARE,
    LENGTHS,
    NUMBERS,
    ON_REQUEST,
    ONE,
    POSITIVE,
    SOME,
    TIMED,
    UNGROUPED,
    UNIT,
    Fit,
    Form,
    Setting,
)  # fmt: skip
from showtable.tools.vector.chart.frame import Frame, Value
from showtable.tools.vector.chart.labels import ABOVE, AROUND, BELOW, Space, leader
from showtable.tools.vector.chart.palette import series_colors
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Box, Circle, Poly, Scale
from showtable.tools.vector.scene.colors import fade, mix
from showtable.tools.vector.text.fitting import Unfit, need

MOST_IN_COLOUR = 6


def line_colors(pen: Pen, frame: Frame) -> tuple[list[str], list[bool]]:
    """Each line's colour, and whether it stands out. Of many, a few do and the rest are grey."""
    series = frame.series
    if len(series) == 1:
        return [series[0].color or pen.theme.second], [True]
    chosen = frame.chosen_emphasis and any(head.emphasis for head in series)
    if len(series) <= MOST_IN_COLOUR and not chosen:
        return series_colors(pen, series, frame.series_order.replace("time", "ordinal")), [True] * len(series)
    strong = [n for n, head in enumerate(series) if head.emphasis or head.color]
    strong = strong or sorted(range(len(series)), key=lambda n: -frame.extent[n][1])[:4]
    bright = dict(zip(strong, series_colors(pen, [series[n] for n in strong]), strict=True))
    grey = mix(pen.theme.grey, pen.on.ink, 0.15)
    return [bright.get(n, grey) for n in range(len(series))], [n in bright for n in range(len(series))]


def draw_lines(frame: Frame, box: Box, pen: Pen, filled: bool = False) -> None:
    need(box, 260)
    colors, strong = line_colors(pen, frame)
    runs = [[item.values[s] for item in frame.items] for s in range(len(frame.series))]
    lasts = [next((value for value in run[::-1] if value.number is not None), None) for run in runs]
    named = [s for s, last in enumerate(lasts) if last and len(runs) > 1]
    if len(named) * pen.smallest * 1.5 > box.h - 80:
        named = [s for s in named if strong[s]]
    ends, width = guides.ends_of(
        pen,
        *([each[s] for s in named] for each in (frame.series, colors, lasts)),
        box,
        [strong[s] for s in named],
    )
    low, high = frame.reach(frame.unit, zero=False)
    has_zero = all(frame.table.columns[c].measure != "level" for c in frame.binding.columns)
    if filled or (has_zero and 0 < low < high * 0.55):
        low = min(low, 0)
    high += (high - low) * 0.05 * (not frame.is_dense or len(runs) == 1) * (high != 100)
    dates = lay_dates(frame, box._replace(w=box.w - width * bool(named)), pen, (low, high))
    for s in sorted(range(len(runs)), key=strong.__getitem__):
        _line(frame, pen, dates, runs[s], colors[s], strong[s], filled)
    tips = [(pen.spots[last.ref].cx, pen.spots[last.ref].cy) for s in named if (last := lasts[s])]
    guides.name_ends(pen, ends, tips, Box(box.right - width, dates.area.y, width, dates.area.h + 10))
    space = Space(dates.area._replace(w=dates.area.w + 8 * bool(named)), pen.marks[dates.first_mark :])
    for s, (run, color) in enumerate(zip(runs, colors, strict=True)):
        wanted = run if not frame.is_dense else _key_points(run) if len(runs) == 1 else []
        _figures(frame, pen, space, run, [v for v in wanted if not (s in named and v is lasts[s])], color)


def _line(
    frame: Frame, pen: Pen, dates: Dates, run: Sequence[Value], color: str, strong: bool, filled: bool
) -> None:
    scale, xs = dates.scale, dates.xs
    if filled:
        for start, stop in _unbroken(run):
            edge = [(xs[n], scale(run[n].number or 0)) for n in range(start, stop)]
            pen.marks.append(
                Poly([*edge, (xs[stop - 1], scale(0)), (xs[start], scale(0))], fill=fade(color, 0.13))
            )
    _band(pen, scale, run, xs, color)
    tentative = [item.status != "actual" for item in frame.items]
    width = (4.5 if len(run) < 80 else 3 if len(run) < 400 else 2) if strong else 2.2
    marks.path(pen, scale, run, xs, color, width, dashed=tentative, others=dates.others)
    drawn = [n for n, value in enumerate(run) if value.number is not None]
    for n in drawn if not frame.is_dense else drawn[-1:] * strong:
        dot = Circle(xs[n], scale(run[n].number or 0), 6 if strong else 4, fill=color)
        if tentative[n]:
            dot.fill, dot.stroke, dot.stroke_width = pen.on.ground, color, 2.5
        pen.marks.append(dot)


def _band(pen: Pen, scale: Scale, run: Sequence[Value], xs: Sequence[float], color: str) -> None:
    """Ranges, as a pale band about the line."""
    if any(value.span for value in run):
        for start, stop in _unbroken(run):
            spans = [(xs[n], run[n].span or (run[n].number or 0,) * 2) for n in range(start, stop)]
            edge = [
                *((x, scale(span[0])) for x, span in spans),
                *((x, scale(span[1])) for x, span in spans[::-1]),
            ]
            pen.marks.append(Poly(edge, fill=fade(color, 0.13)))


def _unbroken(run: Sequence[Value]) -> list[tuple[int, int]]:
    gaps = [-1, *(n for n, value in enumerate(run) if value.number is None), len(run)]
    return [(before + 1, after) for before, after in pairwise(gaps) if after - before > 2]


def _key_points(run: Sequence[Value]) -> list[Value]:
    drawn = [value for value in run if value.number is not None]
    peak, trough = (pick(drawn, key=lambda value: value.number or 0) for pick in (max, min))
    points = (drawn[-1], *[value for value in drawn if value.emphasis][:2], peak, drawn[0], trough)
    return list({value.ref: value for value in points}.values())


def _figures(
    frame: Frame, pen: Pen, space: Space, run: Sequence[Value], wanted: Sequence[Value], color: str
) -> None:
    """Each beside its point, on the outside of the bend. Raises Unfit if one that is owed has no room."""
    numbers, alone, optional = [value.number for value in run], len(frame.series) == 1, frame.is_dense
    size = min(pen.largest, 22 if len(run) <= 12 or optional else 20) if alone else pen.smallest
    for n, value in enumerate(run):
        if value.number is None or not any(value is each for each in wanted):
            continue
        around = [number for number in numbers[max(n - 1, 0) : n + 2] if number is not None]
        sides = (ABOVE, BELOW) if value.number >= sum(around) / len(around) or alone else (BELOW, ABOVE)
        text, spot = (
            pen.words(value.text, size, 700 if value.emphasis or optional else 500),
            pen.spots[value.ref],
        )
        place = space.place(text.w, text.h, spot.inset(-3, -3), (*sides, *AROUND[4:], *AROUND[:2]), (1, 8))
        if not place and (place := space.place(text.w, text.h, spot, AROUND, (22, 36))):
            pen.line(list(leader(spot, place)), color)
        if place:
            pen.value(value, text, place.x, place.y, color=pen.tint(color), anchor=(spot.cx, spot.cy))
            pen.spots[value.ref] = spot
        elif not optional:
            raise Unfit


def _suit_lines(frame: Frame, setting: Setting) -> Fit:
    count = len(frame.items)
    if count < 3:
        return ON_REQUEST
    return Fit(74 if count > 3 and len(frame.series) > 1 else 62, "a line shows how each series moves")


def _suit_area(frame: Frame, setting: Setting) -> Fit:
    column = frame.table.columns[frame.binding.columns[0]]
    if len(frame.items) < 3 or column.measure != "amount" or frame.low > frame.high * 0.55:
        return ON_REQUEST
    times = [item.time or 0 for item in frame.items]
    steps = [b - a for a, b in pairwise(times)]
    return Fit(72 if max(steps) > 1.6 * min(steps) else 64, "one amount moves over many or uneven dates")


_LINE = (UNIT, NUMBERS, TIMED, LENGTHS, UNGROUPED, BARE)
LINES = Form("lines", "a line chart", (SOME, *_LINE), _suit_lines, draw_lines)
AREA = Form("area", "an area chart", (ONE, *_LINE, POSITIVE), _suit_area, partial(draw_lines, filled=True))
