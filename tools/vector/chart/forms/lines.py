"""Values over time, as lines named at their ends."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise

from showtable.tools.vector.chart import marks
from showtable.tools.vector.chart.dates import Dates, lay_lines
from showtable.tools.vector.chart.form import (
    LENGTHS,
    NUMBERS,
    ON_REQUEST,
    ONE,
    SOME,
    TIMED,
    UNGROUPED,
    UNIT,
    Fit,
    Form,
    Rule,
    Setting,
)
from showtable.tools.vector.chart.frame import Frame, Value
from showtable.tools.vector.chart.labels import ABOVE, AROUND, BELOW, RIGHT, Space, boxes_of, leader
from showtable.tools.vector.chart.palette import series_colors
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.chart.words import terms
from showtable.tools.vector.scene import Box, Circle, Poly, Text
from showtable.tools.vector.scene.colors import fade, mix
from showtable.tools.vector.text.fitting import Unfit

MOST_IN_COLOUR, BAND_EDGE = 6, 0.6
CROWDED_DATES = 12
"""Past so many, the axis stands in for figures that have no room."""


def line_colors(pen: Pen, frame: Frame) -> tuple[list[str], list[bool]]:
    """Each line's colour, and whether it stands out. Of many, a few do and the rest are grey."""
    series = frame.series
    if len(series) == 1:
        return [series[0].color or pen.theme.second], [True]
    chosen = frame.chosen_emphasis and any(head.emphasis for head in series)
    told = any(head.emphasis == "subject" for head in series)
    if len(series) <= (3 if told else MOST_IN_COLOUR) and not chosen:
        return series_colors(pen, series, "ordinal" if frame.series_order == "time" else "none"), [
            True
        ] * len(series)
    strong = [n for n, head in enumerate(series) if head.emphasis or head.color]
    if not chosen and len(series) > MOST_IN_COLOUR:  # and the largest, which a reader will ask about
        largest = sorted(range(len(series)), key=lambda n: (series[n].kind == "other", -frame.extent[n][1]))
        strong = list(dict.fromkeys((*strong, *largest)))[: max(len(strong), 2 if told else 4)]
    bright = dict(zip(strong, series_colors(pen, [series[n] for n in strong], chosen=chosen), strict=True))
    grey = mix(pen.theme.grey, pen.on.ink, 0.15)
    return [bright.get(n, grey) for n in range(len(series))], [n in bright for n in range(len(series))]


def draw_lines(frame: Frame, box: Box, pen: Pen, filled: bool = False) -> None:
    frame = _with_bands(frame)
    colors, strong = line_colors(pen, frame)
    ranges = _ranges(frame) if frame.is_dense else []
    edges = {
        s
        for pair in ranges
        for s in pair
        if not (frame.series[s].emphasis == "subject" or frame.series[s].color)
    }
    for s in edges:
        colors[s], strong[s] = mix(pen.theme.grey, pen.on.ink, 0.15), False
    low, high = frame.reach(frame.unit, zero=False)
    has_zero = all(frame.table.columns[c].measure != "level" for c in frame.binding.columns)
    if not frame.binding.log:
        low = min(low, 0) if filled or (has_zero and 0 < low < high * 0.55) else low
        high = max(high, 0) if filled else high
        high += (high - low) * 0.05 * (high != 100)
    runs, size = frame.runs, pen.smallest

    def plot(pen: Pen, box: Box, inset: float = 0) -> Dates:
        laid = lay_lines(frame, box, pen, (low, high), colors, strong, inset=inset)
        for below, above in ranges:
            spans = [
                replace(a, span=(a.number or 0, b.number or 0))
                for a, b in zip(runs[below], runs[above], strict=True)
            ]
            _fills(pen, laid, spans, pen.theme.second, False)
        for s in sorted(range(len(runs)), key=strong.__getitem__):
            _fills(pen, laid, runs[s], colors[s], filled)
            _line(frame, pen, laid, runs[s], colors[s], strong[s], s in edges)
        return laid

    if frame.is_dense or not frame.extras:
        trial = pen.blank()
        laid = plot(trial, box)
        laid.name_ends(trial)
        with suppress(Unfit):
            point_figures(frame, trial, laid, colors, filled)
            pen.take(trial)
            return
        if len(frame.items) > CROWDED_DATES and not _has_room_under(frame, pen, laid):
            plot(pen, box).name_ends(pen)
            return
    # The lines leave their figures no room, or other cells must join them, so they stand under the dates.
    heads = [*frame.series, *frame.extras]
    names = [pen.words(head.text, size, 600, box.w * 0.2) for head in heads]
    cells = [[pen.words(cell.text, size) for cell in (*item.values, *item.extras)] for item in frame.items]
    widest = max(text.w for texts in cells for text in texts)
    y = box.bottom - sum(max(name.h, size * 1.24) + 6 for name in names)
    laid = plot(pen, box._replace(h=y - box.y - 6), max(name.w for name in names) + widest / 2 + 16)
    if len(runs) >= len(laid.xs) > 3 or widest + 8 > min(b - a for a, b in pairwise(laid.xs)):
        raise Unfit
    laid.name_ends(pen, figures=False)
    spots = dict(pen.spots)
    for s, (head, name) in enumerate(zip(heads, names, strict=True)):
        ink, height = pen.tint(colors[s]) if s < len(colors) else pen.on.muted, max(name.h, size * 1.24) + 6
        pen.rule(box.x, laid.xs[-1] + widest / 2, y)
        pen.name(head, name, box.x, y + height / 2, at="middle", color=ink)
        for item, texts, x in zip(frame.items, cells, laid.xs, strict=True):
            pen.value(
                (*item.values, *item.extras)[s], texts[s], x, y + height / 2, "center", "middle", color=ink
            )
        y += height
    pen.spots |= spots


def _ranges(frame: Frame) -> list[tuple[int, int]]:
    """Pairs of series that are the two ends of one thing, such as a day's least and greatest."""
    ends: dict[str, dict[str, int]] = {"least": {}, "greatest": {}}
    for s, head in enumerate(frame.series):
        for side, found in ends.items():
            if terms(side).within(head.name) and all(
                item.values[s].number is not None for item in frame.items
            ):
                found[" ".join(terms(side).split(head.name)).strip()] = s
    return [
        (s, ends["greatest"][rest]) for rest, s in ends["least"].items() if ends["greatest"].get(rest, s) != s
    ]


def _has_room_under(frame: Frame, pen: Pen, laid: Dates) -> bool:
    widest = max(pen.words(value.text, pen.smallest).w for value in frame.values)
    return widest + 8 < 0.72 * min(b - a for a, b in pairwise(laid.xs))


def _with_bands(frame: Frame) -> Frame:
    """An uncertainty beside the one series is a band about it."""
    if not (frame.extras and frame.is_dense):
        return frame
    items = []
    for item in frame.items:
        value, spread = item.values[0], item.extras[0].number or 0
        span = None if value.number is None else (value.number - spread, value.number + spread)
        items.append(replace(item, values=[replace(value, span=span)], extras=()))
    ends = [end for item in items for end in item.values[0].span or ()]
    return replace(frame, items=items, extras=[], extent=[(min(ends), max(ends))])


def _line(
    frame: Frame, pen: Pen, laid: Dates, run: Sequence[Value], color: str, strong: bool, edge: bool
) -> None:
    tentative = [item.status != "actual" for item in frame.items]
    width = (
        (4.5 if len(run) < 80 else 3 if len(run) < 400 else 2) if strong else 2.2 if len(run) < 80 else 1.5
    )
    marks.path(
        pen,
        laid.scale,
        run,
        laid.xs,
        color,
        BAND_EDGE if edge else width,
        dashed=tentative,
        others=laid.others,
    )
    drawn = [n for n, value in enumerate(run) if value.number is not None]
    for n in drawn if not frame.is_dense else drawn[-1:] * strong:
        dot = Circle(laid.xs[n], laid.scale(run[n].number or 0), 6 if strong else 4, fill=color)
        if tentative[n]:
            dot.fill, dot.stroke, dot.stroke_width = pen.on.ground, color, 2.5
        pen.marks.append(dot)


def _fills(pen: Pen, laid: Dates, run: Sequence[Value], color: str, filled: bool) -> None:
    """Pale: down to zero for an area, or between the ends of ranges."""
    if not filled and not any(value.span for value in run):
        return
    gaps = [-1, *(n for n, value in enumerate(run) if value.number is None), len(run)]
    for before, after in pairwise(gaps):
        values = [(laid.xs[n], run[n].number or 0, run[n].span) for n in range(before + 1, after)]
        spans = [(x, (0, number) if filled else span or (number, number)) for x, number, span in values]
        edge = [(x, laid.scale(span[side])) for side, way in ((0, 1), (1, -1)) for x, span in spans[::way]]
        pen.marks += [Poly(edge, fill=fade(color, 0.14))] * (len(spans) > 1)


def point_figures(frame: Frame, pen: Pen, laid: Dates, colors: Sequence[str], filled: bool = False) -> None:
    """Every value beside its point, or on a long line the key ones. Raises Unfit if some have no room."""
    alone, ended = len(colors) == 1, {end.value.ref for end in laid.ends if end.value}
    subjects = [s for s, head in enumerate(frame.series) if head.emphasis == "subject"]
    if frame.is_dense and not alone and (len(subjects) != 1 or frame.chosen_emphasis):
        return
    solid = (mark for mark in pen.marks if getattr(mark, "stroke_width", None) != BAND_EDGE)
    space = Space(laid.area._replace(w=laid.area.w + 8), solid)
    for mark in pen.marks:  # beside an axis's figure, a value would read as part of it
        space.take(*(box.inset(-14, -4) for box in boxes_of(mark) if isinstance(mark, Text) and mark.tick))
    if filled and frame.is_dense:  # a figure half on the tint looks cut
        spots = (pen.spots[value.ref] for value in frame.values if value.number is not None)
        space.take(*(marks.box_at(laid.scale, (s.cy, laid.scale(0)), (s.x, s.right)) for s in spots))
    size = (
        min(pen.largest, 22 if len(frame.items) <= 12 or frame.is_dense else 20)
        if alone or len(frame.values) <= 16
        else pen.smallest
    )
    for s, (run, color) in enumerate(zip(frame.runs, colors, strict=True)):
        for n in (
            range(len(run))
            if not frame.is_dense
            else _key_points(run, alone)
            if alone or s in subjects
            else ()
        ):
            if (value := run[n]).number is None or value.ref in ended:
                continue
            spot = pen.spots[value.ref]
            around = [pen.spots[v.ref].cy for v in run[max(n - 1, 0) : n + 2] if v.number is not None]
            outside = (ABOVE, BELOW) if spot.cy <= sum(around) / len(around) + 12 * alone else (BELOW, ABOVE)
            sides = (*[RIGHT] * (frame.is_dense and n == len(run) - 1), *outside, *AROUND[4:], *AROUND[:2])
            text = pen.words(value.text, size, 700 if value.emphasis or frame.is_dense else 500)
            date = pen.words(frame.items[n].text * frame.is_dense, pen.smallest)
            w, h = max(text.w, date.w), text.h + date.h
            place = space.place(w, h, spot.inset(-3, -3), sides, (5 if sides[0] == RIGHT else 1, 8))
            if not place and (
                place := space.place(w, h, spot, AROUND, (22, 36, *[70, 110] * frame.is_dense))
            ):
                pen.line(list(leader(spot, place)), color)
            if place:
                tip, accented = (spot.cx, spot.cy), alone and value.emphasis == "subject"
                ink = pen.colors[value.ref] = pen.theme.accent if accented else color
                pen.name(frame.items[n], date, place.cx, place.y, "center", color=pen.on.muted, anchor=tip)
                pen.value(value, text, place.cx, place.y + date.h, "center", color=pen.tint(ink), anchor=tip)
                pen.spots[value.ref] = spot
                pen.marks += [Circle(spot.cx, spot.cy, 8 if accented else 5.5, fill=ink)] * (
                    frame.is_dense or accented
                )
            elif not frame.is_dense:
                raise Unfit


def _key_points(run: Sequence[Value], alone: bool) -> list[int]:
    """The story's points, the ends, the peaks and any deep trough, but not two that would read as one."""
    numbers = {n: value.number for n, value in enumerate(run) if value.number is not None}
    first, last = min(numbers), max(numbers)
    peak, trough = (pick(numbers, key=numbers.__getitem__) for pick in (max, min))
    span, kept = numbers[peak] - numbers[trough], list[int]()
    deep = numbers[trough] < min(numbers[first], numbers[last]) - 0.15 * span
    told = [n for n in numbers if run[n].emphasis]
    if not alone and 0 < len(told) <= 2 and told != [last]:
        return told
    # A line that rises from nothing and dies away again is about its peak.
    spent = not alone and max(numbers[first], numbers[last]) - numbers[trough] < 0.1 * span
    ends = [first, last] * (not spent)
    others = _second_peak(numbers, peak, span) * alone
    for n in (*told * (len(told) <= 2), *ends[1:], peak, *ends[:1], *[trough] * deep, *others):
        if not any(abs(n - k) <= len(run) / 25 and abs(numbers[n] - numbers[k]) <= 0.08 * span for k in kept):
            kept.append(n)
    return kept


def _second_peak(numbers: dict[int, float], peak: int, span: float) -> list[int]:
    """The one other summit from which the line falls far on both sides, if there is just one."""
    summits, low, high = [], min(numbers), None
    for n, number in numbers.items():
        if high is None:
            low = n if number < numbers[low] else low
            high = n if number > numbers[low] + 0.25 * span else None
        elif number > numbers[high]:
            high = n
        elif number < numbers[high] - 0.25 * span:
            summits.append(high)
            low, high = n, None
    others = [n for n in summits if n != peak]
    return others * (len(others) == 1)


def _suit_lines(frame: Frame, setting: Setting) -> Fit:
    count = len(frame.items)
    if count < 3 or any(head.kind == "item" for head in frame.extras):
        return ON_REQUEST
    return Fit(74 if count > 3 and len(frame.series) > 1 else 62, "a line shows how each series moves")


def _suit_area(frame: Frame, setting: Setting) -> Fit:
    column = frame.table.columns[frame.binding.columns[0]]
    if (
        len(frame.items) < 3
        or column.measure != "amount"
        or not 0 <= frame.low <= frame.high * 0.55
        or frame.extras
    ):
        return ON_REQUEST
    times = [item.time or 0 for item in frame.items]
    steps = [b - a for a, b in pairwise(times)]
    return Fit(72 if max(steps) > 1.6 * min(steps) else 64, "one amount moves over many or uneven dates")


def _is_bare(frame: Frame) -> bool:
    if frame.is_dense:
        return not frame.extras or (
            [head.kind for head in frame.extras] == ["spread"] and len(frame.series) == 1
        )
    return len(frame.extras) <= 2 and all(
        len(cell.text) <= 10 for item in frame.items for cell in item.extras
    )


_LINE = (TIMED, UNIT, NUMBERS, LENGTHS, UNGROUPED, Rule("no other column (see --columns)", _is_bare))
LINES = Form("lines", "a line chart", (SOME, *_LINE), _suit_lines, draw_lines, logs="y")
AREA = Form("area", "an area chart", (ONE, *_LINE), _suit_area, partial(draw_lines, filled=True))
