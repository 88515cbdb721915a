"""A bridge from an opening figure to a closing one, step by step."""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from showtable.tools.vector.chart import bands, guides, marks
from showtable.tools.vector.chart.form import (
    LENGTHS,
    ON_REQUEST,
    ONE,
    UNGROUPED,
    UNIT,
    Fit,
    Form,
    Rule,
    Setting,
)
from showtable.tools.vector.chart.forms.bars import figures_for
from showtable.tools.vector.chart.frame import Frame, Head, Value
from showtable.tools.vector.chart.pen import Pen, Plot
from showtable.tools.vector.scene import Box, Derived, Scale
from showtable.tools.vector.text.fitting import Unfit


class Step(NamedTuple):
    row: Head
    before: float
    after: float
    standing: bool
    """An opening figure, a subtotal or the closing figure, which stands on zero."""

    @property
    def value(self) -> Value:
        return self.row.values[0]


def _steps(frame: Frame, sign: int) -> list[Step]:
    """A row that equals the running sum, within its rounding, is a subtotal."""
    steps: list[Step] = []
    reached = slack = 0.0
    for row in frame.rows:
        number = row.values[0].number or 0
        decimals = len(f"{abs(number):.6g}".partition(".")[2])
        slack += 0.5 * 10**-decimals
        closes = len(steps) > 1 and not steps[-1].standing and not _is_signed(frame, row)
        if closes and abs(number - reached) <= min(slack, abs(reached) * 0.01) + 1e-9:
            steps.append(Step(row, 0, number, True))
        else:
            opening = not steps and not _is_signed(frame, row)
            steps.append(Step(row, reached, reached + number * (sign if steps else 1), opening))
        reached = steps[-1].after
    return steps


def _is_signed(frame: Frame, row: Head) -> bool:
    ref = row.values[0].ref
    return frame.table.rows[ref.row].cells[ref.column].text.startswith("+")


def steps_of(frame: Frame) -> list[Step]:
    """Costs often have no minus sign: they are taken away if only that reaches the closing figure."""
    added = _steps(frame, 1)
    taken = _steps(frame, -1) if not added[-1].standing and frame.low >= 0 else added
    return taken if taken[-1].standing else added


def _closes(frame: Frame) -> bool:
    """Steps alone need no closing figure, but a table with an opening balance or a total has one."""
    steps = steps_of(frame)
    return steps[-1].standing or not (steps[0].standing or steps[-1].row.kind == "total")


def _shortfall(frame: Frame) -> str:
    last = steps_of(frame)[-1]
    return f"they reach {last.before:,.10g}, and {last.row.text!r} is {last.value.text}"


def draw_waterfall(frame: Frame, box: Box, pen: Pen) -> None:
    steps = steps_of(frame)
    frame = replace(
        frame,
        items=[
            replace(
                s.row,
                kind="total" if s.standing else "item",
                emphasis=s.row.emphasis if frame.chosen_emphasis else None,
            )
            for s in steps
        ],
        asides=[],
    )
    levels = [level for step in steps for level in (step.before, step.after)]
    frame.extent = [(min(levels), max(levels))]
    try:
        laid = bands.columns(frame, box._replace(x=box.x + 64, w=box.w - 64), pen)
    except Unfit:
        laid = bands.rows(frame, box, pen)
    pitch = min(end - start for start, end in laid.slots)
    values = [_signed(step, pen) for step in steps]
    figures = figures_for(
        values, pen, min(laid.size + 2, 26), laid.room.w / 4 if laid.lying else pitch - 6, False
    )
    low, high = frame.reach(frame.unit)
    if laid.lying:
        spare = max(text.w for text in figures) + marks.GAP
        scale = pen.scale(
            frame, "x", (low, high), (laid.room.x + spare * (low < 0), laid.room.right - spare), frame.unit
        )
        pen.plots.append(Plot(scale, laid.room, frame.unit))
        guides.baseline(pen, scale, *laid.runs)
    else:
        spare = (high - low) * 0.07
        area = laid.room._replace(x=box.x, w=box.w)
        scale, _ = guides.value_axis(
            frame, area, pen, (low - spare * (low < 0), high + spare), frame.unit, frame.like
        )
    half = min(pitch * 0.38, 90)
    for n, (step, value, text, slot) in enumerate(zip(steps, values, figures, laid.slots, strict=True)):
        middle, falls = sum(slot) / 2, step.after < step.before
        color = step.row.color or (
            pen.theme.grey if step.standing else pen.theme.accent if falls else pen.theme.second
        )
        start = step.before if (value.number or 0) * (step.after - step.before) >= 0 else step.after
        mark = marks.bar(pen, scale, value, (middle - half, middle + half), color, start, square=True)
        if n:
            ends = sum(laid.slots[n - 1]) / 2 + half, middle - half
            pen.line([marks.point_at(scale, scale(steps[n - 1].after), end) for end in ends], pen.on.ink)
        ink = pen.on.ink if step.standing else pen.tint(color)
        if laid.lying:
            pen.value(value, text, mark.right + marks.GAP, middle, at="middle", color=ink)
        elif falls and mark.bottom + text.h + 8 < laid.room.bottom:
            pen.value(value, text, middle, mark.bottom + 6, "center", color=ink)
        else:
            pen.value(value, text, middle, mark.y - 6, "center", "bottom", color=ink)
        pen.spots[value.ref] = pen.spots[value.ref] if laid.lying else mark
    if not laid.lying:
        _sums(steps, laid, scale, half, pen)


def _signed(step: Step, pen: Pen) -> Value:
    value = step.value
    rises = not step.standing and step.after > step.before and value.text[0] != "+"
    return replace(
        value, reworded=f"+{value.text}" if rises else "", emphasis="subject" if step.standing else None
    )


def _sums(steps: list[Step], laid: bands.Bands, scale: Scale, half: float, pen: Pen) -> None:
    """A bracket over each run of gains or of losses, with its sum."""
    y, size = scale.range[1], guides.axis_size(pen) + 2
    runs = groupby(
        enumerate(steps), lambda pair: None if pair[1].standing else pair[1].after < pair[1].before
    )
    for falls, pairs in runs:
        run = list(pairs)
        total, cells = (
            sum(step.value.number or 0 for _, step in run),
            tuple(step.value.ref for _, step in run),
        )
        if (
            falls is None
            or len(run) < 2
            or falls != (total < 0)
            or max(s.before for _, s in run) > scale.domain[1] * 0.97
        ):
            continue
        color = pen.tint(pen.theme.accent if falls else pen.theme.second)
        left, right = sum(laid.slots[run[0][0]]) / 2 - half, sum(laid.slots[run[-1][0]]) / 2 + half
        pen.line([(left, y + 8), (left, y), (right, y), (right, y + 8)], color, 2)
        words = pen.words(pen.typeset.number(total, cells[0], signed=True), size, 600)
        pen.put(
            words,
            (left + right) / 2,
            y - 4,
            color,
            "center",
            "bottom",
            "value",
            derived=Derived("sum", cells),
        )


def _suit(frame: Frame, setting: Setting) -> Fit:
    steps = steps_of(frame)
    moves = [step for step in steps if not step.standing]
    signed = frame.low < 0 or any(_is_signed(frame, step.row) for step in moves)
    if (
        not steps[-1].standing
        or len(moves) < 2
        or not (signed or (frame.order == "ordinal" and frame.unit != "%"))
    ):
        return ON_REQUEST
    return (
        Fit(88, "the steps lead from the first figure to the last")
        if any(s.after < s.before for s in moves) or signed
        else ON_REQUEST
    )


WATERFALL = Form(
    "waterfall",
    "a waterfall chart",
    (
        ONE,
        UNIT,
        LENGTHS,
        UNGROUPED,
        Rule(
            "3 to 30 rows, each with a value",
            lambda f: (
                3 <= len(f.items) + len(f.asides) <= 30
                and bool(f.items)
                and not f.binding.transpose
                and all(r.values[0].number is not None for r in f.rows)
            ),
        ),
        Rule("steps that add up to the closing figure", _closes, _shortfall),
    ),
    _suit,
    draw_waterfall,
    prints_asides=True,
)
