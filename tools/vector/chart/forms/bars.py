"""Bars and columns: alone, in groups, or in a small chart for each series."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, product

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.chart import bands, guides, marks, sums
from showtable.tools.vector.chart.form import (
    FEW,
    LENGTHS,
    NUMBERS,
    ON_REQUEST,
    ONE,
    SHORT,
    UNGROUPED,
    UNIT,
    UNITS,
    Fit,
    Form,
    Rule,
    Setting,
    fits_under,
    longest_label,
)
from showtable.tools.vector.chart.frame import Frame, Value
from showtable.tools.vector.chart.palette import cluster_colors, item_colors, quiet_color, series_colors
from showtable.tools.vector.chart.pen import Pen, Plot
from showtable.tools.vector.scene import Box, Rect, Scale
from showtable.tools.vector.scene.colors import mix
from showtable.tools.vector.text.fitting import Block, Unfit
from showtable.tools.vector.text.measure import min_width

THICKEST = {True: 132, False: 200}
"""Lying, and standing."""


def figures_for(values: Sequence[Value], pen: Pen, size: float, width: float, wrap: bool) -> list[Block]:
    """The values at one size: the largest at which each fits the width."""
    figure = partial(pen.figure, signed=any((v.number or 0) < 0 or v.text[:1] == "~" for v in values))
    widest = max(figure(value, size).w for value in values)
    while widest > width and size > pen.smallest:
        size = max(min(size - 1, int(size * width / widest)), pen.smallest)
        widest = max(figure(value, size).w for value in values)
    if widest > width and not wrap:
        raise Unfit
    return [figure(value, size, width) for value in values]


def length_scale(
    frame: Frame,
    pen: Pen,
    lying: bool,
    room: Box,
    unit: str | None,
    figures: Sequence[Block],
    clear: float = 0,
) -> Scale:
    """From zero, with room left for the figures past the longest mark on either side."""
    low, high = frame.reach(unit)
    spare = max(text.w if lying else text.h for text in figures) + marks.GAP + clear
    before, after = spare * (low < 0), spare * (high > 0 or low == 0)
    if (room.w if lying else room.h) - before - after < 40:
        raise Unfit
    ends = (room.x + before, room.right - after) if lying else (room.bottom - before, room.y + after)
    scale = pen.scale(frame, "x" if lying else "y", (low, high), ends, unit)
    pen.plots.append(Plot(scale, room, unit))
    return scale


def draw_bars(frame: Frame, box: Box, pen: Pen, lying: bool) -> None:
    count, key, accents = len(frame.series), pen.blank(), None
    if count > 1:
        colors, accents = cluster_colors(pen, frame)
        box = guides.key(key, frame.series, colors, box)
    elif frame.groups_by_color:
        hues, box = guides.group_key(frame, key, box)
        colors = [item.color or hues[item.group] for item in frame.items]
    else:
        colors = item_colors(pen, frame)
    among_others = count == 1 and len(frame.extras) > 1  # its header then stands in their row
    lanes, heads = count + 0.4 * (count > 1), frame.series * among_others
    laid = (
        bands.rows(frame, box, pen, lanes, heads, 0.42 - 0.1 * among_others, "left")
        if lying
        else bands.columns(frame, box, pen)
    )
    pitch = min(end - start for start, end in laid.slots)
    full = count > 1 or (lying and laid.room.x == box.x)  # under its label a bar needs less air
    lane = min(pitch * (0.78 if full else 0.64 if lying else 0.72) / count, thickest(frame, lying))
    lane = max(lane, min(laid.size * 1.1, pitch * 0.9 / count)) if count > 1 and lying else lane
    size = min(
        max(lane * (0.52 if lying else 0.3), laid.size),
        pen.largest * (1.1 if frame.pitch and lane <= 64 else 1.3 if frame.pitch else 1.7),
    )
    size = int(min(size, lane * 0.86) if count > 1 else size)
    width = laid.room.w * 0.45 if lying else (lane if count > 1 else pitch) - 4
    figures = figures_for(frame.values, pen, max(size, pen.smallest), width, wrap=False)
    if count == 1 and not pen.theme.sober:
        figures = _subject_larger(frame, pen, figures, width, pitch * 0.8 if lying else 96)
    units = dict.fromkeys([frame.unit] if frame.unit is not None else (item.unit for item in frame.items))
    scales = {unit: _scale(frame, pen, laid, unit, figures) for unit in units}
    texts, clusters, track = iter(figures), [], mix(pen.on.ground, pen.on.ink, 0.05)
    for n, (item, slot) in enumerate(zip(frame.items, laid.slots, strict=True)):
        scale, cluster = scales[item.unit if frame.unit is None else frame.unit], []
        own = accents if accents and item.emphasis == "subject" else colors if count > 1 else [colors[n]]
        for s, (value, color) in enumerate(zip(item.values, own, strict=True)):
            start = sum(slot) / 2 + lane * (s - count / 2)
            across = start + 1.5 * (count > 1), start + lane - 1.5 * (count > 1)
            if value.number is not None:
                if count == 1 and lying and _has_track(frame, pen, scale, laid.room):
                    pen.marks.append(Rect(*marks.box_at(scale, (scale(0), scale(100)), across), fill=track))
                tentative = {item.status, frame.series[s].status} != {"actual"}
                bar = marks.bar(pen, scale, value, across, color, tentative=tentative)
                cluster += [(bar, color, value.ref)] * (not tentative and not value.span)
                if accents:  # a tint is too weak for words
                    pen.colors[value.ref] = pen.theme.accent if own is accents else pen.on.ink
            marks.figure_at_tip(pen, scale, value, next(texts), start + lane / 2)
        clusters += [cluster] * (len(cluster) == count > 1)
    # Short names stand on each set of colours: the subject's, and that of the rest.
    sets = dict.fromkeys(cluster[0][1] for cluster in clusters if not frame.runs_on)
    clusters.sort(key=lambda cluster: not lying and min(bar.h for bar, *_ in cluster) < 80)
    alike = ([cluster for cluster in clusters if cluster[0][1] == color][:2] for color in sets)
    named = (any(_name_bars(frame, pen, cluster, laid) for cluster in some) for some in alike)
    short = all(len(head.text) <= 16 for head in frame.series)
    if not (frame.runs_on or any(list(named) if short else named)):
        pen.marks[:0] = key.marks
    if len(scales) == 1 and not (lying and laid.room.x == box.x and frame.low >= 0):
        guides.baseline(pen, scale, *laid.runs)


def _has_track(frame: Frame, pen: Pen, scale: Scale, room: Box) -> bool:
    """Shares on the scale of a panel of wholes leave most of their own empty. A track to 100% shows why."""
    return pen.wholes and frame.is_percent and not frame.remarks and scale(100) <= room.right + 1


def thickest(frame: Frame, lying: bool) -> float:
    if not (lying and frame.pitch):
        return THICKEST[lying]
    return min(max(frame.pitch * 0.64, 26), max(frame.pitch * 0.45, 56), 100)


def _subject_larger(frame: Frame, pen: Pen, figures: list[Block], width: float, most: float) -> list[Block]:
    """The one figure that the headline is about is the largest on the chart."""
    lit = [n for n, value in enumerate(frame.values) if value.emphasis == "subject"]
    if len(lit) != 1 or frame.pitch or frame.low < 0 or frame.extras[1:]:
        return figures
    text = figures[lit[0]]
    size = max(int(min(text.size * 1.5, most, 72)), text.size)
    (large,) = figures_for([frame.values[lit[0]]], pen, size, width, wrap=False)
    return [large if n == lit[0] else each for n, each in enumerate(figures)]


def _name_bars(
    frame: Frame, pen: Pen, cluster: Sequence[tuple[Box, str, CellRef]], laid: bands.Bands
) -> bool:
    """Each series' name with its bar of one cluster, in place of a key. False if one has no room."""
    sizes = range(min(pen.largest, 24), pen.smallest - 1, -2)
    for upright, size in product((False,) if laid.lying else (False, True), sizes):
        own = pen.blank()
        for head, (bar, color, cell) in zip(frame.series, cluster, strict=True):
            name = pen.words(head.text, size, 600, 1e9 if laid.lying or upright else bar.w - 12)
            put, figure = partial(own.name, head, name, anchor=(bar.cx, bar.cy)), pen.spots[cell]
            w, h = (name.h, name.w) if upright else (name.w, name.h)
            broken = not upright and min_width(head.text, name.font, size) > bar.w - 12
            if laid.lying and h <= bar.h and w <= bar.w - 24:
                put(bar.x + 10, bar.cy, "left", "middle", color=pen.ink_on(color))
            elif laid.lying and h <= bar.h and figure.x > bar.x and figure.right + 14 + w <= laid.room.right:
                put(figure.right + 14, bar.cy, "left", "middle", color=pen.tint(color))
            elif laid.lying or w > bar.w or len(name.lines) > 3 or broken:
                break
            elif h <= bar.h - 24 and upright:  # it turns about the start of its baseline
                x, y = bar.cx + size * 0.35, bar.bottom - 14 - size * 0.35
                put(x, y, "left", "middle", angle=-90, color=pen.ink_on(color))
            elif h <= bar.h - 24:
                put(bar.cx, bar.bottom - 12, "center", "bottom", color=pen.ink_on(color))
            elif not upright and laid.room.y + h < figure.y < bar.y:
                put(bar.cx, figure.y, "center", "bottom", color=pen.tint(color))
            else:
                break
        else:
            pen.take(own)
            return True
    return False


def _scale(frame: Frame, pen: Pen, laid: bands.Bands, unit: str | None, figures: Sequence[Block]) -> Scale:
    if frame.unit is not None:
        highest = max((item.values[0].number or 0 for run in frame.sums for item in run), default=0)
        clear = (sums.BESIDE if laid.lying else sums.OVER) * (highest > 0.8 * frame.high > 0)
        return length_scale(frame, pen, laid.lying, laid.room, unit, figures, clear)
    values = (value for item in frame.items if item.unit == unit for value in item.values)
    numbers = [max(value.span or (value.number or 0,)) for value in values]
    room = laid.room.x, laid.room.right - max(text.w for text in figures) - marks.GAP
    return pen.scale(frame, "x", (0, max(numbers)), room, unit)


def draw_multiples(frame: Frame, box: Box, pen: Pen) -> None:
    share = min(max((_column_width(frame) + 45) * len(frame.series) / box.w, 0.54), 0.78)
    laid = bands.rows(frame, box, pen, heads=frame.series, marks=share, align="left")
    width, count = laid.room.w / len(frame.series), len(frame.series)
    thickness = min(min(end - start for start, end in laid.slots) * 0.7, thickest(frame, True), 100)
    size = (
        min(laid.size, 26)
        if frame.pitch or thickness < 72
        else int(max(min(thickness * 0.4, width / 10), 26))
    )
    figures = figures_for(frame.values, pen, size, width * 0.55, wrap=False)
    accented = any(value.emphasis == "subject" for value in frame.values)
    # In a narrow column the long bars carry their figures, and so can take its whole width.
    spare = max(text.w for text in figures) + 20
    within = (
        2.1 * spare < width * 0.94 - 20 < 5 * spare and thickness >= figures[0].size * 1.15 and frame.low >= 0
    )
    within = within and not any(value.span for value in frame.values)
    hues = series_colors(pen, frame.series)
    for s, head in enumerate(frame.series):
        room = Box(laid.room.x + width * s, laid.room.y, width - 20 - width * 0.06 * within, laid.room.h)
        peers = [text for n, text in enumerate(figures) if frame.series[n % count].unit == head.unit]
        own = frame
        if (low := frame.reach(head.unit)[0]) < 0 <= frame.extent[s][0]:  # it starts under its header
            own = replace(frame, extent=[(0, frame.reach(head.unit)[1] - low)] * count)
        scale = length_scale(
            own, pen, True, room, head.unit, peers, -(max(text.w for text in peers) + marks.GAP) * within
        )
        for n, (item, slot) in enumerate(zip(frame.items, laid.slots, strict=True)):
            value, middle, text = item.values[s], sum(slot) / 2, figures[n * count + s]
            lit = value.emphasis == "subject" or (item.emphasis == "subject" and frame.chosen_emphasis)
            color = item.color or head.color or (hues[s] if head.name in pen.fixed_series else None)
            color = color or (pen.theme.accent if lit else quiet_color(pen, item, accented))
            if value.number is not None:
                bar = marks.bar(pen, scale, value, (middle - thickness / 2, middle + thickness / 2), color)
                if within and bar.w >= spare:
                    pen.value(value, text, bar.right - 10, middle, "right", "middle", color=pen.ink_on(color))
                    continue
            marks.figure_at_tip(pen, scale, value, text, middle)
        guides.baseline(pen, scale, *laid.runs)


def _restates(frame: Frame, extra: int) -> bool:
    """Whether another column only repeats the bars: as their share, or as their running sum."""
    pairs = [(item.values[0].number or 0, item.extras[extra].number or 0) for item in frame.items]
    ours, theirs = max(pairs)
    if not ours:
        return False
    running = list(accumulate(a for a, _ in pairs))
    cumulative = zip(running, (b for _, b in pairs), strict=True)
    trials = (
        ((a / ours * theirs, b) for a, b in pairs),
        ((a / (running[-1] or 1) * pairs[-1][1], b) for a, b in cumulative),
    )
    return any(all(abs(a - b) <= abs(theirs) * 0.03 for a, b in trial) for trial in trials)


def _suit_bars(frame: Frame, setting: Setting) -> Fit:
    numbers = frame.numbers
    if len(numbers) < 2 or 2 * len(numbers) <= len(frame.items) or not any(numbers):
        return ON_REQUEST
    unmarked = any(head.kind == "item" and not _restates(frame, n) for n, head in enumerate(frame.extras))
    return Fit(50 - 8 * unmarked, "lengths on one baseline are the easiest to compare")


def _suit_columns(frame: Frame, setting: Setting) -> Fit:
    count = len(frame.items)
    if (
        not fits_under(frame, setting)
        or len(frame.numbers) < 2
        or any(h.kind in ("item", "text") for h in frame.extras)
    ):
        return ON_REQUEST
    if frame.order == "time":
        return Fit(70 if count <= 14 else 52, "a few dates run left to right")
    if frame.order == "ordinal" and count > 2:
        return Fit(58, "ordered bands run left to right")
    short = count <= 6 and longest_label(frame) <= 36
    return Fit(54 if short and setting.alone else 40, "a few short labels fit under columns")


def _suit_grouped(frame: Frame, setting: Setting, lying: bool) -> Fit:
    count, series = len(frame.items), len(frame.series)
    if frame.mixes_changes:
        return ON_REQUEST
    if series > 5 or not (lying or (fits_under(frame, setting, series) and count * series <= 30)):
        return ON_REQUEST
    if frame.binding.transpose and max(len(head.text) for head in frame.series) > max(
        longest_label(frame), 24
    ):
        return Fit(10, "long names read better beside bars than in a key")
    if series > 2 + (frame.order == "time") and frame.series_order == "none":
        return Fit(26, "so many series need a key of colours")
    if not lying:
        return Fit(
            66 if frame.order == "time" and count > 2 else 56 - 3 * (series > 3),
            "a few series compare side by side",
        )
    return Fit(52 if count * series <= 15 and series <= 3 else 30, "each row's values compare directly")


def _column_width(frame: Frame) -> float:
    """Room for a bar worth comparing, and for its figure."""
    return 135 + 12 * max(len(value.text) for item in frame.items[:12] for value in item.values)


def _suit_multiples(frame: Frame, setting: Setting) -> Fit:
    if len(frame.series) * _column_width(frame) > setting.width - 230 or len(frame.items) < 2:
        return ON_REQUEST
    if longest_label(frame) > 70 and len(frame.values) <= 12:
        return Fit(29, "long labels would leave the small charts little room")
    return Fit(
        48 - (len(frame.series) > len(frame.items)), "each column is ranked in a small chart of its own"
    )


_ROW_UNITS = Rule(
    "one unit within each row",
    lambda frame: (
        frame.unit is not None or (frame.low >= 0 and all(item.unit is not None for item in frame.items))
    ),
)
_lying, _standing = partial(draw_bars, lying=True), partial(draw_bars, lying=False)
BARS = Form(
    "bars", "horizontal bars", (ONE, UNIT, NUMBERS, LENGTHS), _suit_bars, _lying, flows=True, sorts=True
)
COLUMNS = Form(
    "columns",
    "a column chart",
    (ONE, SHORT, UNIT, NUMBERS, LENGTHS, UNGROUPED),
    _suit_columns,
    _standing,
    sorts=True,
)
GROUPED_BARS = Form(
    "grouped_bars",
    "grouped bars",
    (FEW, _ROW_UNITS, NUMBERS, LENGTHS),
    partial(_suit_grouped, lying=True),
    _lying,
    flows=True,
)
GROUPED_COLUMNS = Form(
    "grouped_columns",
    "grouped columns",
    (FEW, SHORT, UNIT, NUMBERS, LENGTHS, UNGROUPED),
    partial(_suit_grouped, lying=False),
    _standing,
)
MULTIPLES = Form(
    "multiples",
    "small bar charts side by side",
    (FEW, UNITS, NUMBERS, LENGTHS),
    _suit_multiples,
    draw_multiples,
    flows=True,
    sorts=True,
)
