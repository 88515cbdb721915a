"""Tasks as bars from their start to their end."""

from dataclasses import replace

from showtable.tools.tables.shape.words import is_plain_end
from showtable.tools.vector.chart import bands, guides, marks
from showtable.tools.vector.chart.form import Fit, Form, Rule
from showtable.tools.vector.chart.frame import TIME, Frame, Head
from showtable.tools.vector.chart.palette import toned
from showtable.tools.vector.chart.pen import Pen, Plot
from showtable.tools.vector.chart.words import terms
from showtable.tools.vector.scene import Box, Datum, Rect, Scale


def _date_columns(frame: Frame) -> list[int]:
    return [n for n, head in enumerate(frame.extras) if head.kind == "time"][:2]


def _span(frame: Frame, item: Head) -> tuple[float, float] | None:
    start, end = (
        frame.table.rows[ref.row].cells[ref.column].time
        for ref in (item.extras[n].ref for n in _date_columns(frame))
    )
    return None if start is None or end is None else (start, end)


def _backwards(frame: Frame) -> str:
    spans = ((item, _span(frame, item)) for item in frame.items)
    return next(
        (f"{item.text!r} ends before it starts" for item, span in spans if span and span[1] < span[0]), ""
    )


def draw_gantt(frame: Frame, box: Box, pen: Pen) -> None:
    dated, spans = _date_columns(frame), [_span(frame, item) for item in frame.items]
    # A task with one date has no bar, so then the dates are printed too.
    kept = [n for n in range(len(frame.extras)) if n not in dated or None in spans]
    items = [replace(i, values=(), extras=[*i.values, *(i.extras[n] for n in kept)]) for i in frame.items]
    printed = replace(frame, items=items, extras=[*frame.series, *(frame.extras[n] for n in kept)])
    first, last = (frame.extras[n] for n in dated)
    obvious = all(is_plain_end(head.text) for head in (first, last))
    title = pen.words("" if obvious else f"{first.text} → {last.text}", pen.smallest, 500, box.w / 2)
    laid = bands.rows(printed, box._replace(h=box.h - guides.AXIS_HEIGHT - title.h), pen, marks=0.5)
    if not obvious:
        foot = laid.room.bottom + guides.AXIS_HEIGHT
        pen.put(title, laid.room.cx, foot, pen.on.muted, "center", cells=first.cells + last.cells)
    whole = (
        cell.time
        for row in frame.table.rows
        for n in dated
        if (ref := frame.extras[n].ref)
        for cell in [row.cells[ref.column]]
    )
    times = [*(time for time in whole if time is not None), *(line.value for line in frame.references)]
    spare = (max(times) - min(times)) * 0.015 or 0.01
    room = laid.room
    scale = pen.keep(Scale("", "x", (min(times) - spare, max(times) + spare), (room.x, room.right)))
    pen.plots.append(Plot(scale, room, TIME))
    ticks = pen.typeset.time_ticks(frame.binding.table, *scale.domain, max(int(room.w / 110), 2))
    guides.gridlines(pen, scale, [time for time, _ in ticks], room)
    guides.bottom_axis(pen, scale, ticks, room.bottom, (box.x, box.right))
    progress = len(frame.series) == 1 and terms("progress").within(frame.series[0].name)
    progress = progress and frame.low >= 0 and 1 < frame.high <= 100
    if progress:
        words = pen.words(f"Solid: {frame.series[0].text.lower()}", pen.smallest)
        if box.right - words.w > room.right + 30:
            pen.put(words, box.right, room.bottom + 13, pen.on.muted, "right", role="note")
    half = min(min(end - start for start, end in laid.slots) * 0.3, 26)
    for item, span, slot in zip(frame.items, spans, laid.slots, strict=True):
        if span:
            lit = frame.chosen_emphasis and item.emphasis
            color = item.color or (
                pen.theme.accent if lit else pen.theme.context if frame.chosen_emphasis else pen.theme.second
            )
            bar = Box(scale(span[0]), sum(slot) / 2 - half, scale(span[1]) - scale(span[0]), 2 * half)
            datum = Datum(item.extras[dated[1]].ref, "span", "width", scale.name, start=span[0])
            mark = Rect(
                *bar, (4, 4, 4, 4), fill=color, stroke=color, stroke_width=3 * (bar.w < 3), datum=datum
            )
            pen.marks.append(mark)
            if progress and bar.w > 3 and item.values[0].number is not None:
                done = pen.keep(Scale("", "x", (0, 100), (bar.x, bar.right)))
                mark.fill, mark.track = toned(pen, color, 0.35), done.name
                marks.bar(pen, done, item.values[0], (bar.y, bar.bottom), color, square=True)
            for cell in (*item.values, *item.extras):
                pen.spots[cell.ref], pen.colors[cell.ref] = bar, color
            pen.colors[datum.cell] = color


GANTT = Form(
    "gantt",
    "a Gantt chart",
    (
        Rule(
            "a column of start dates and one of end dates",
            lambda f: len(_date_columns(f)) == 2 and any(_span(f, item) for item in f.items),
        ),
        Rule("tasks that end after they start", lambda frame: not _backwards(frame), _backwards),
    ),
    lambda frame, _: Fit(84 if len(frame.series) <= 1 else 30, "each row runs from one date to another"),
    draw_gantt,
    flows=True,
    undivided=True,
)
