"""Stacked bars and columns, and rating bars that spread from the middle of their scale."""

from functools import partial

from showtable.tools.vector.chart import bands, guides, marks
from showtable.tools.vector.chart.form import (
    FEW,
    NUMBERS,
    ON_REQUEST,
    POINTS,
    POSITIVE,
    SHORT,
    STACKABLE,
    UNGROUPED,
    UNIT,
    Fit,
    Form,
    Rule,
    Setting,
    fits_under,
    is_stack_of_wholes,
)
from showtable.tools.vector.chart.frame import MOST_PRINTED, Frame, Head, Value
from showtable.tools.vector.chart.labels import spread
from showtable.tools.vector.chart.palette import series_colors
from showtable.tools.vector.chart.pen import Pen, Plot
from showtable.tools.vector.chart.scales import Ends, round_ticks
from showtable.tools.vector.scene import Box, Scale
from showtable.tools.vector.text.fitting import Block, Unfit


def _total(item: Head) -> float:
    return sum(value.number or 0 for value in item.values)


def _start(frame: Frame, item: Head, diverging: bool) -> float:
    """A rating bar begins so that the two sides of its scale meet at zero."""
    first = frame.series[0].tone
    shares = (1 if head.tone == first else 0.5 if head.tone == 0 else 0 for head in frame.series)
    return -sum((v.number or 0) * share for v, share in zip(item.values, shares, strict=True)) * diverging


def draw_stacks(frame: Frame, box: Box, pen: Pen, lying: bool, diverging: bool = False) -> None:
    colors = series_colors(pen, frame.series, frame.series_order, frame.chosen_emphasis)
    box = guides.key(pen, frame.series, colors, box)
    starts = [_start(frame, item, diverging) for item in frame.items]
    ends = [start + _total(item) for start, item in zip(starts, frame.items, strict=True)]

    domain = min(starts), max(*ends, frame.reach(frame.unit)[1])
    dense = len(frame.values) > MOST_PRINTED  # a figure too long for its segment is then left to an axis
    texts = [pen.words(value.text, pen.smallest, 600) for value in frame.values]
    for lane in (0, pen.smallest * 1.25 if lying else max(text.w for text in texts) + 8):
        trial = pen.blank()
        laid, scale = _plot(frame, box, trial, lying, domain, lane, dense)
        lengths = (abs(scale(value.number or 0) - scale(0)) for value in frame.values)
        if dense or all(
            (t.w + 6 if lying else t.h * 0.85) <= length for t, length in zip(texts, lengths, strict=True)
        ):
            break
    pen.take(trial)
    pitch = min(end - start for start, end in laid.slots)
    size = int(min(laid.size + 2, max(pitch * 0.36, pen.smallest), 28))
    thickness = min(pitch * 0.76, pitch - lane - 5, 150 if lying else 220)
    after = not lying or laid.room.x == box.x  # the lane must not part a label from the bar under it
    shift = max(lane + 2 - (pitch - thickness) / 2, lane / 2 * (after and lying)) * (-1 if after else 1)
    for item, slot, start in zip(frame.items, laid.slots, starts, strict=True):
        side = sum(slot) / 2 - thickness / 2 + shift
        across, outside = (side, side + thickness), []
        for value, color in zip(item.values, colors, strict=True):
            middle = scale(start + (value.number or 0) / 2)
            if value.number is not None and not _segment(pen, scale, value, across, color, start, size):
                outside.append((value, pen.words(value.text, pen.smallest, 500), middle, color))
            start += value.number or 0
        if outside and not dense:
            if not lane:
                raise Unfit
            _beside(pen, scale, outside, across, laid.room, after)
    if not lying:
        guides.baseline(pen, scale, *laid.runs)


def _plot(
    frame: Frame, box: Box, pen: Pen, lying: bool, domain: Ends, lane: float, dense: bool
) -> tuple[bands.Bands, Scale]:
    if not lying:
        laid = bands.columns(frame, box._replace(x=box.x + 64 * dense, w=box.w - 64 * dense), pen)
        if dense:
            return laid, guides.value_axis(
                frame, laid.room._replace(x=box.x, w=box.w), pen, domain, frame.unit, frame.like
            )[0]
        scale = pen.scale(frame, "y", domain, (laid.room.bottom, laid.room.y + 10), frame.unit)
    else:
        above = box._replace(h=box.h - guides.AXIS_HEIGHT * dense)
        laid = bands.rows(frame, above, pen, 1.25 + lane / pen.smallest / 1.2, marks=0.58)
        scale = pen.scale(frame, "x", domain, (laid.room.x, laid.room.right), frame.unit)
        if dense:
            ticks = [tick for tick in round_ticks(*domain, 7) if domain[0] <= tick <= domain[1]]
            figures = list(zip(ticks, pen.typeset.ticks(ticks, frame.like), strict=True))
            guides.bottom_axis(pen, scale, figures, laid.room.bottom, (box.x, box.right))
    pen.plots.append(Plot(scale, laid.room, frame.unit))
    return laid, scale


def _segment(pen: Pen, scale: Scale, value: Value, across: Ends, color: str, start: float, size: int) -> bool:
    """Whether its figure fitted inside it."""
    box = marks.bar(pen, scale, value, across, color, start, square=True)
    if start and value.number:
        pen.line([marks.point_at(scale, scale(start), end) for end in across], pen.on.ground, 1.5)
    for each in (size, pen.smallest):
        text = pen.words(value.text, each, 600)
        if text.w + 6 <= box.w and text.h * 0.85 <= box.h:
            pen.value(value, text, box.cx, box.cy, "center", "middle", color=pen.ink_on(color))
            return True
    return False


def _beside(
    pen: Pen,
    scale: Scale,
    figures: list[tuple[Value, Block, float, str]],
    across: Ends,
    room: Box,
    after: bool,
) -> None:
    """Figures too long for their segments stand in a lane along the stack."""
    lying = scale.axis == "x"
    sizes = [text.w + 10 if lying else text.h for _, text, _, _ in figures]
    within = (room.x, room.right) if lying else (room.y, room.bottom)
    places = spread([middle for _, _, middle, _ in figures], sizes, *within)
    for (value, text, middle, color), place in zip(figures, places, strict=True):
        ink = pen.tint(color)
        if abs(place - middle) > 8:  # it has been pushed along, towards a neighbour
            edge, out = (across[1], 5) if after else (across[0], -5)
            pen.line([marks.point_at(scale, middle, edge), marks.point_at(scale, place, edge + out)], ink)
        if lying:
            edge = across[after]
            pen.value(
                value,
                text,
                place,
                edge,
                "center",
                "top" if after else "bottom",
                color=ink,
                anchor=(middle, edge),
            )
        else:
            pen.value(
                value, text, across[1] + 5, place, "left", "middle", color=ink, anchor=(across[1], middle)
            )


def _suit_bars(frame: Frame, setting: Setting) -> Fit:
    return Fit(72, "each row is a whole, made of the series") if is_stack_of_wholes(frame) else ON_REQUEST


def _suit_columns(frame: Frame, setting: Setting) -> Fit:
    if frame.order != "time" or len(frame.items) > 14 or not fits_under(frame, setting):
        return ON_REQUEST
    return Fit(80, "each date is a whole, made of the series") if is_stack_of_wholes(frame) else ON_REQUEST


def _suit_ratings(frame: Frame, setting: Setting) -> Fit:
    return Fit(60, "the two sides of a scale spread from its middle") if len(frame.items) > 2 else ON_REQUEST


def _two_sided(frame: Frame) -> bool:
    tones = [head.tone for head in frame.series if head.tone is not None]
    return (
        frame.series_order == "rating"
        and {-1, 1} <= set(tones)
        and tones in (sorted(tones), sorted(tones)[::-1])
    )


_STACK = (FEW, UNIT, NUMBERS, POSITIVE, POINTS, STACKABLE)
STACKED_BARS = Form(
    "stacked_bars",
    "stacked bars",
    _STACK,
    _suit_bars,
    partial(draw_stacks, lying=True),
    flows=True,
    sorts=True,
)
STACKED_COLUMNS = Form(
    "stacked_columns",
    "stacked columns",
    (*_STACK, SHORT, UNGROUPED),
    _suit_columns,
    partial(draw_stacks, lying=False),
)
RATING_BARS = Form(
    "rating_bars",
    "diverging rating bars",
    (Rule("series that form a two-sided rating scale", _two_sided), *_STACK),
    _suit_ratings,
    partial(draw_stacks, lying=True, diverging=True),
    flows=True,
)
