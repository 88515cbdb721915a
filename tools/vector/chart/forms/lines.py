"""Values over time, as lines named at their ends."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.vector.chart import guides, marks
from showtable.tools.vector.chart.dates import Dates, lay_lines
from showtable.tools.vector.chart.figures import FAINT, point_figures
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
    is_stack_of_wholes,
)
from showtable.tools.vector.chart.frame import Frame, Head, Value
from showtable.tools.vector.chart.palette import series_colors, toned
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.chart.seasons import yearly_average
from showtable.tools.vector.chart.words import terms
from showtable.tools.vector.scene import Box, Circle, Poly, Rect
from showtable.tools.vector.scene.colors import fade, mix
from showtable.tools.vector.text.fitting import Unfit

MOST_IN_COLOUR, LONG_LINE = 6, 20
CROWDED_DATES, CROWDED_VALUES = 12, 50
"""Past so many, the axis stands in for figures that have no room."""


class Band(NamedTuple):
    below: int
    above: int
    name: str
    tint: str


def line_colors(pen: Pen, frame: Frame) -> tuple[list[str], list[bool]]:
    """Each line's colour, and whether it stands out. Of many, a few do and the rest are grey."""
    series = frame.series
    if len(series) == 1:
        return [
            series[0].color or (pen.theme.accent if series[0].emphasis == "subject" else pen.theme.second)
        ], [True]
    chosen = frame.chosen_emphasis and any(head.emphasis for head in series)
    told = any(head.emphasis == "subject" for head in series)
    sole = not frame.binding.groups and len(pen.typeset.document.tables) == 1  # no other panel to agree with
    largest = sorted(
        range(len(series)), key=lambda n: (series[n].kind == "other", -frame.extent[n][1] * sole)
    )
    strong = [n for n, head in enumerate(series) if head.emphasis or head.color]
    if not chosen and len(series) > MOST_IN_COLOUR:  # and the largest, which a reader will ask about
        strong = list(dict.fromkeys((*strong, *largest)))[: max(len(strong), 2 if told else 4)]
    elif not chosen and (len(series) <= 3 or not told):  # of several, those that hug the floor are context
        tall = [n for n in largest if max(map(abs, frame.extent[n])) > frame.high / 4]
        strong = list(dict.fromkeys((*strong, *(tall if sole and len(series) > 3 else largest))))
    graded = frame.series_order == "ordinal" and not told and len(series) > 3
    if chosen or graded or frame.series_order == "time":
        strong.sort()
        hues = series_colors(pen, [series[n] for n in strong], "none" if chosen else "ordinal", chosen)
    else:  # lines cross, so each needs a hue of its own. The accent is the second
        strong.sort(
            key=lambda n: (series[n].kind == "other", series[n].emphasis != "subject", largest.index(n))
        )
        if sum(series[n].kind != "other" for n in strong) > 1 and (told or len(series) > 3):
            strong[:2] = strong[1::-1]
        elif not told:
            strong.sort()
        own = replace(pen, reserved=pen.reserved and not told)
        hues = series_colors(own, [replace(series[n], emphasis=None) for n in strong])
    bright = dict(zip(strong, hues, strict=True))
    for n, head in enumerate(series) if len(series) > 3 and not chosen else ():
        if claim_of(head.name) in ("overall", "average") and not (head.color or head.emphasis):
            bright[n] = pen.on.ink  # it is what the others are held against
    grey = mix(pen.theme.grey, *((pen.on.ink, 0.15) if len(series) <= 20 else (pen.on.ground, 0.1)))
    return [bright.get(n, grey) for n in range(len(series))], [n in bright for n in range(len(series))]


def draw_lines(frame: Frame, box: Box, pen: Pen, filled: bool = False) -> None:
    frame = _with_bands(frame)
    colors, strong = line_colors(pen, frame)
    bands = _bands(frame, pen) if frame.is_dense else []
    edges = {
        s
        for band in bands
        for s in (band.below, band.above)
        if not (frame.series[s].emphasis == "subject" or frame.series[s].color)
    }
    edges = edges if len(edges) < len(frame.series) else set()  # with no line within, the edges are the lines
    for s in edges:
        colors[s], strong[s] = mix(pen.theme.grey, pen.on.ink, 0.15), False
    low, high = frame.reach(frame.unit, zero=False)
    has_zero = all(frame.table.columns[c].measure != "level" for c in frame.binding.columns)
    if not frame.binding.log:
        low = min(low, 0) if filled or (has_zero and 0 < low < high * 0.55) else low
        high = max(high, 0) if filled else high
        spare = (high - low) * 0.05
        low, high = (
            max(low - spare, 0) if low >= 0 else low - spare,
            high + spare * (high != 100) * (1 + frame.is_dense * (not bands)),
        )
    runs, size = frame.runs, pen.smallest
    averages = [] if frame.binding.log else yearly_average(frame)

    def plot(pen: Pen, box: Box, dense: bool, at_peaks: bool, axis: bool, inset: float) -> Dates:
        box = _band_key(pen, box, bands) if edges else box
        laid = lay_lines(
            frame,
            box,
            pen,
            (low, high),
            colors,
            strong,
            dense,
            axis=axis,
            at_peaks=at_peaks,
            inset=inset,
            keyed=edges,
        )
        for below, above, _, tint in bands:
            spans = [
                replace(a, span=(a.number or 0, b.number or 0))
                for a, b in zip(runs[below], runs[above], strict=True)
            ]
            _fills(pen, laid, spans, tint, False)
        for s in sorted(range(len(runs)), key=strong.__getitem__):
            _fills(pen, laid, runs[s], fade(colors[s], 0.14), filled)
            color = toned(pen, colors[s], 0.55) if averages else colors[s]
            _line(frame, pen, laid, runs[s], color, strong[s] and not averages, s in edges)
        _average(pen, laid, averages, colors[0] if averages else "")
        return laid

    def attempt(pen: Pen, dense: bool, under: Sequence[Head], at_peaks: bool = False) -> None:
        """`under` are the columns whose cells stand under the dates."""
        names = [pen.words(head.text, size, 600, box.w * 0.2) for head in under]
        rows = [[*item.values, *item.extras][-len(under) :] for item in frame.items if under]
        cells = [[pen.words(cell.text, size) for cell in row] for row in rows]
        widest = max((text.w for texts in cells for text in texts), default=0)
        y, listed = (
            box.bottom - sum(max(name.h, size * 1.24) + 6 for name in names),
            len(under) > len(frame.extras),
        )
        inset = max((name.w + widest / 2 + 16 for name in names), default=0)
        laid = plot(pen, box._replace(h=y - box.y - 6 * bool(under)), dense, at_peaks, dense or listed, inset)
        if under and (widest + 8 > min(b - a for a, b in pairwise(laid.xs)) or len(runs) >= len(laid.xs) > 3):
            raise Unfit
        laid.name_ends(pen, figures=not listed)
        if not listed:
            point_figures(frame, pen, laid, colors, filled)
        guides.break_gridlines(pen)
        spots = dict(pen.spots)
        for s, (head, name) in enumerate(zip(under, names, strict=True)):
            ink = pen.tint(colors[s]) if listed and s < len(colors) else pen.on.muted
            height = max(name.h, size * 1.24) + 6
            pen.rule(box.x, laid.xs[-1] + widest / 2, y)
            pen.name(head, name, box.x, y + height / 2, at="middle", color=ink)
            for row, texts, x in zip(rows, cells, laid.xs, strict=True):
                pen.value(row[s], texts[s], x, y + height / 2, "center", "middle", color=ink)
            y += height
        pen.spots |= spots

    crowded = len(frame.items) > CROWDED_DATES or len(frame.numbers) > CROWDED_VALUES
    long = frame.is_dense or (len(frame.items) > LONG_LINE and not frame.extras)
    ways = [(False, False)] * (not long)
    if long or (crowded and not frame.extras):
        ways += [(True, True)] * _part_at_peaks(frame) + [(True, False)]
    for dense, at_peaks in ways:
        with suppress(Unfit):
            attempt(trial := pen.blank(), dense, frame.extras, at_peaks)
            pen.take(trial)
            return
    attempt(pen, False, [*frame.series, *frame.extras])  # the lines leave their figures no room


def _part_at_peaks(frame: Frame) -> bool:
    """Lines that have died down are told apart at their peaks. So are those over ages."""
    if frame.order != "time" or not 1 < len(frame.series) <= MOST_IN_COLOUR:
        return frame.order != "time" and len(frame.series) > 1
    runs = ([value.number for value in run if value.number is not None] for run in frame.runs)
    return all(0 <= run[-1] < max(run) * 0.3 for run in runs if run)


def _bands(frame: Frame, pen: Pen) -> list[Band]:
    """Pairs of series that are the two ends of one thing, such as a day's low and high. Widest first."""
    ends: dict[str, dict[str, int]] = {"least": {}, "greatest": {}}
    for s, head in enumerate(frame.series):
        for side, found in ends.items():
            if terms(side).within(head.name) and all(i.values[s].number is not None for i in frame.items):
                found[" ".join(" ".join(terms(side).split(head.text)).split())] = s
    pairs = [(rest, s, ends["greatest"].get(rest, s)) for rest, s in ends["least"].items()]
    pairs.sort(key=lambda pair: frame.extent[pair[1]][0] - frame.extent[pair[2]][1])
    subjects = [head.text for head in frame.series if head.emphasis == "subject"]
    bands: list[Band] = []
    for rest, below, above in (pair for pair in pairs if pair[1] != pair[2]):
        own = rest and any(rest in subject.lower() for subject in subjects)
        tint = fade(pen.theme.accent, 0.25) if own else fade(pen.theme.second, 0.2 if bands else 0.11)
        bands.append(Band(below, above, f"{rest} range".strip().capitalize(), tint))
    return bands


def _band_key(pen: Pen, box: Box, bands: Sequence[Band]) -> Box:
    """Each band is named once, over the plot. Gives what is left of the box."""
    texts = [pen.words(band.name, guides.axis_size(pen)) for band in bands]
    bottom = box.y
    for (x, y), text, band in zip(guides.flow(texts, box, 38, 30), texts, bands, strict=True):
        pen.marks += [Rect(x, y + 3, 28, text.h - 6, fill=tint) for tint in {bands[0].tint: 0, band.tint: 0}]
        bottom = pen.put(text, x + 38, y, pen.on.muted, role="note").bottom + 8
    return box.below(bottom - box.y)


def _average(pen: Pen, laid: Dates, averages: Sequence[float | None], color: str) -> None:
    for known, run in groupby(zip(laid.xs, averages, strict=False), lambda pair: pair[1] is not None):
        if known:
            pen.line([(x, laid.scale(mean or 0)) for x, mean in run], color, 5.5)
    if averages:
        words, area = pen.words("Average over a year", guides.axis_size(pen), 700), laid.area
        place = pen.put(words, area.cx, area.y, pen.tint(color), "center", role="note")
        pen.line([(place.x - 44, place.cy), (place.x - 10, place.cy)], color, 5.5)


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
    width = 4.5 if len(run) < 130 else 3 if len(run) < 400 else 2
    width *= 1 if strong else 0.55 if len(frame.series) <= 20 else 0.35
    marks.path(
        pen,
        laid.scale,
        run,
        laid.xs,
        color,
        FAINT if edge else width,
        dashed=tentative,
        others=laid.others,
    )
    drawn = [n for n, value in enumerate(run) if value.number is not None]
    for n in drawn if not laid.dense else drawn[-1:] * strong:
        dot = Circle(laid.xs[n], laid.scale(run[n].number or 0), 6 if strong else 4, fill=color)
        if tentative[n]:
            dot.fill, dot.stroke, dot.stroke_width = pen.on.ground, color, 2.5
        pen.marks.append(dot)


def _fills(pen: Pen, laid: Dates, run: Sequence[Value], color: str, filled: bool) -> None:
    """Down to zero for an area, or between the ends of ranges."""
    if not filled and not any(value.span for value in run):
        return
    gaps = [-1, *(n for n, value in enumerate(run) if value.number is None), len(run)]
    for before, after in pairwise(gaps):
        values = [(laid.xs[n], run[n].number or 0, run[n].span) for n in range(before + 1, after)]
        spans = [(x, (0, number) if filled else span or (number, number)) for x, number, span in values]
        edge = [(x, laid.scale(span[side])) for side, way in ((0, 1), (1, -1)) for x, span in spans[::way]]
        pen.marks += [Poly(edge, fill=color)] * (len(spans) > 1)


def _suit_lines(frame: Frame, setting: Setting) -> Fit:
    count = len(frame.items)
    if frame.order != "time":  # ages, say, with too many series for bars
        banded = all(any(map(str.isdecimal, item.text[:2])) for item in frame.items)
        wide = banded and len(frame.series) > 3 and not (frame.is_percent and is_stack_of_wholes(frame))
        return Fit(74, "a line shows each series across the bands") if wide else ON_REQUEST
    wordy = len(frame.series) > 3 and sum(len(head.text) > 45 for head in frame.series) > 2  # for a margin
    if count < 3 or wordy or any(head.kind == "item" for head in frame.extras):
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


def _runs_through_bands(frame: Frame) -> bool:
    return frame.order == "ordinal" and len(frame.items) > CROWDED_DATES and frame.is_dense


_ORDERED = Rule(TIMED.wants, lambda frame: TIMED.holds(frame) or _runs_through_bands(frame))
_LINE = (UNIT, NUMBERS, LENGTHS, UNGROUPED, Rule("no other column (see --columns)", _is_bare))
LINES = Form("lines", "a line chart", (SOME, _ORDERED, *_LINE), _suit_lines, draw_lines, logs="y")
AREA = Form("area", "an area chart", (ONE, TIMED, *_LINE), _suit_area, partial(draw_lines, filled=True))
