"""Each row's value as a bar, against a tick at its target."""

from dataclasses import replace

from showtable.tools.vector.chart import bands, guides, marks
from showtable.tools.vector.chart.form import (
    LENGTHS,
    NUMBERS,
    ON_REQUEST,
    POSITIVE,
    UNIT,
    Fit,
    Form,
    Rule,
    Setting,
)
from showtable.tools.vector.chart.forms.bars import figures_for, length_scale
from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Box, Datum, Rect


def _with_target_beside(frame: Frame) -> Frame | None:
    """One series, with its target as the first of the extras. Of two series, that is the second."""
    if frame.binding.transpose:
        return None
    if len(frame.series) == 2:
        items = [replace(i, values=i.values[:1], extras=[i.values[1], *i.extras]) for i in frame.items]
        extent = [(frame.low, frame.high)]
        return replace(
            frame,
            items=items,
            series=frame.series[:1],
            extras=[frame.series[1], *frame.extras],
            extent=extent,
        )
    at = [n for n, head in enumerate(frame.extras) if head.kind == "target" and head.unit == frame.unit]
    if len(frame.series) != 1 or not at:
        return None
    order = [at[0], *(n for n in range(len(frame.extras)) if n != at[0])]
    items = [replace(item, extras=[item.extras[n] for n in order]) for item in frame.items]
    high = max(frame.high, *(item.extras[0].number or 0 for item in items))
    return replace(frame, items=items, extras=[frame.extras[n] for n in order], extent=[(0, high)])


def draw_bullet(whole: Frame, box: Box, pen: Pen) -> None:
    frame = _with_target_beside(whole)
    assert frame
    theme, target = pen.theme, frame.extras[0]
    lower = frame.table.columns[frame.binding.columns[0]].better == "lower"
    if not frame.chosen_emphasis:
        frame.items = [replace(item, emphasis=None) for item in frame.items]
    if len(whole.series) == 2:  # no subtitle names the bars
        name = pen.words(frame.series[0].text, guides.axis_size(pen), 600, box.w)
        box = box.below(pen.name(frame.series[0], name, box.x, box.y).h + 8)
    roomy = box.h / len(frame.items) >= 84  # each target's figure then stands over its tick
    beside = replace(
        frame, items=[replace(i, extras=i.extras[1:]) for i in frame.items], extras=frame.extras[1:]
    )
    laid = bands.rows(beside if roomy else frame, box, pen)
    named = False
    thickness = min(min(end - start for start, end in laid.slots) * (0.36 if roomy else 0.5), 64)
    figures = figures_for(frame.values, pen, laid.size, laid.room.w * 0.25, wrap=False)
    scale = length_scale(frame, pen, True, laid.room, frame.unit, figures, 6)
    for item, text, slot in zip(frame.items, figures, laid.slots, strict=True):
        value, goal, y = item.values[0], item.extras[0], sum(slot) / 2 + 8 * roomy
        missed = (
            None not in (value.number, goal.number)
            and ((value.number or 0) - (goal.number or 0)) * (-1 if lower else 1) < 0
        )
        lit = bool(item.emphasis) if frame.chosen_emphasis else missed
        tip = scale(value.number or 0)
        if goal.number is not None:
            at = scale(goal.number)
            pen.marks.append(Rect(scale(0), y - thickness * 0.5, at - scale(0), thickness, fill=pen.on.worst))
        if value.number is not None:
            color = item.color or (theme.accent if lit else theme.second)
            marks.bar(pen, scale, value, (y - thickness / 2, y + thickness / 2), color, square=True)
        clear = 0.0
        if goal.number is not None:
            datum = Datum(goal.ref, "target", "x", scale.name)
            tick = Rect(at - 2.5, y - thickness * 0.75, 5, thickness * 1.5, fill=pen.on.ink, datum=datum)
            tick.stroke, tick.stroke_width = pen.on.ground, 1
            pen.marks.append(tick)
            if roomy:
                words = pen.words(goal.text, pen.smallest, 500)
                place = pen.value(goal, words, at, tick.y - 1, "center", "bottom", color=pen.on.muted)
                if not named:  # which serves as the key
                    words, right = (
                        pen.words(pen.typeset.measure(*goal.ref[::2]) or target.text, pen.smallest, 500),
                        at < laid.room.cx,
                    )
                    x, named = place.right + 6 if right else place.x - 6, True
                    pen.name(target, words, x, place.y, "left" if right else "right", color=pen.on.muted)
            clear = at - tip if 0 < at - tip < text.w + 2 * marks.GAP else 0
        if (
            clear
            and value.ref in pen.colors
            and tip - scale(0) > text.w + 2 * marks.GAP
            and text.h < thickness + 6
        ):
            pen.value(
                value, text, tip - marks.GAP, y, "right", "middle", color=pen.ink_on(pen.colors[value.ref])
            )
        else:
            marks.figure_at_tip(pen, scale, value, text, y, clear)
    guides.baseline(pen, scale, *laid.runs)


def _suit(frame: Frame, setting: Setting) -> Fit:
    return (
        Fit(82, "each value has a target to reach")
        if len(frame.series) == 1 and len(frame.items) <= 30
        else ON_REQUEST
    )


_TARGET = Rule(
    "one series and its target (see --as COLUMN=target)", lambda frame: _with_target_beside(frame) is not None
)
BULLET = Form(
    "bullet",
    "a bullet chart",
    (_TARGET, UNIT, NUMBERS, POSITIVE, LENGTHS),
    _suit,
    draw_bullet,
    flows=True,
    sorts=True,
)
