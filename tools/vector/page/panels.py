"""Draws panels: one alone, or several as a dashboard, with rules between them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from showtable.tools.vector.forms import FORMS
from showtable.tools.vector.forms.parts import even_rows
from showtable.tools.vector.frame import CARDS, Frame
from showtable.tools.vector.page.captions import Note
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Rect
from showtable.tools.vector.scene.colors import fade
from showtable.tools.vector.text.fitting import TooShort, Unfit, block, need

GAP = 56


class NoRoom(Exception):
    """A panel's form does not suit the room that it has."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame


def _asides(frame: Frame, box: Box, pen: Pen) -> float:
    """Totals and other rows that are not compared, flowed along the bottom. Returns their height."""
    pieces, x, y, height = [], 0.0, 0.0, 0.0
    for aside in frame.asides:
        filled = [
            value for value in (*filter(None, [aside.rank]), *aside.values, *aside.extras) if value.text
        ]
        label = " · ".join(filter(None, (aside.group, aside.text)))
        run = [(block(label, pen.font(700), 19, box.w - 28), pen.on.ink, aside.cells, 14)]
        for value in filled:
            if len(aside.values) + len(aside.extras) > 1:
                name = block(frame.names[value.ref.column], pen.font(), 16, box.w - 28)
                run.append((name, pen.on.muted, (), 7))
            size = 30 if len(filled) < 3 and len(value.text) < 20 else 19
            run.append(
                (
                    pen.figure(value.text, size, box.w - 28),
                    pen.tint(pen.theme.palette[0], size),
                    (value.ref,),
                    22,
                )
            )
        for position, (text, color, cells, after) in enumerate(run):
            kept_with = after + run[position + 1][0].w if position and not cells else 0  # a name's value
            if x and (x + text.w + kept_with > box.w - 28 or position == 0):
                x, y, height = 0, y + height + 2, 0
            pieces.append((text, x, y + max(34 - text.h, 0) / 2, color, cells, position))
            x, height = x + text.w + after, max(height, text.h, 34)
    if not pieces:
        return 0
    top = box.bottom - y - height - 14
    pen.marks.append(
        Rect(box.x, top, box.w, box.bottom - top, (min(pen.theme.radius, 12),) * 4, fill=pen.on.ink + "12")
    )
    for text, x, y, color, cells, position in pieces:
        pen.put(
            text,
            box.x + 14 + x,
            top + 7 + y,
            color,
            role="value" if position and cells else "label",
            cells=cells,
        )
    return box.bottom - top + 16


def draw_panel(frame: Frame, box: Box, pen: Pen, caption: Note | None) -> None:
    top = box.y
    if frame.title:
        size = 26 if len(frame.title) * 14 < box.w else 21
        title = block(frame.title, pen.theme.display if size > 21 else pen.font(700), size, box.w, 1.16)
        top = pen.put(title, box.x, top, role="title").bottom + 4
    if caption:
        text = block(caption[0], pen.font(600), 17 if frame.title else 20, box.w)
        top = pen.put(text, box.x, top, pen.on.muted, role="title", cells=caption[1]).bottom + 4
    box = box.below(top - box.y + 12 * (top > box.y))
    box = box._replace(h=box.h - _asides(frame, box, pen))
    pen.on_floor &= not frame.asides
    pen.signed = any(v.text[:1] == "-" for item in frame.items for v in item.values)
    pen.accents_values = len(frame.series) == 1 and frame.order != "rating"
    try:
        if frame.items:
            FORMS[frame.form].draw(frame, box, pen)
    except Unfit:
        raise NoRoom(frame) from None
    need(box, 0)


def least_height(frame: Frame, width: float, pen: Pen, caption: Note | None) -> float:
    """At least this much; a form may find that it needs more once it has it."""
    try:
        draw_panel(frame, Box(0, 0, width, 0), replace(pen, marks=[], anchors={}, places={}), caption)
    except TooShort as short:
        return short.by
    return 0


def _wants_width(frame: Frame) -> int:
    """The narrowest room in which a panel reads well."""
    columns = len(frame.series) + len(frame.extras)
    if frame.form in ("lines", "area", "stacked_columns", "columns", "grouped_columns", "timeline"):
        return max(min(78 + 60 * len(frame.items) + 330 * (columns > 1), 1400), 570)
    if frame.form in CARDS:
        return 410 if len(frame.items) <= 4 else 670
    longest = max((len(item.text) for item in frame.items), default=0)
    return (410 if longest < 60 else 570) + 90 * max(columns - 1, 0) + 200 * bool(frame.extras)


def grid(frames: Sequence[Frame], width: float) -> list[list[Frame]]:
    """Rows of panels, in their order."""
    rows = []
    for lone, group in groupby(frames, lambda frame: _wants_width(frame) * 2 + GAP > width):
        run = list(group)
        most = 1 if lone else max(int((width + GAP) // (max(map(_wants_width, run)) + GAP)), 1)
        for count in even_rows(len(run), most):
            rows.append(run[:count])
            del run[:count]
    return rows


def row_height(row: Sequence[Frame], width: float, pen: Pen, captions: Mapping[int, Note]) -> float:
    inner = (width + GAP) / len(row) - GAP
    return max(least_height(frame, inner, pen, captions.get(frame.index)) for frame in row)


def draw_panels(
    frames: Sequence[Frame], box: Box, pen: Pen, captions: Mapping[int, Note]
) -> list[tuple[int, Box]]:
    if len(frames) == 1:
        draw_panel(frames[0], box, pen, captions.get(frames[0].index))
        return [(frames[0].index, box)]
    rows, pen = grid(frames, box.w), replace(pen, on_floor=False, places={})
    rule = fade(pen.on.ink, 0.22)
    heights, start = [row_height(row, box.w, pen, captions) for row in rows], len(pen.marks)
    while True:
        gaps = GAP * (len(rows) - 1)
        need(box, sum(heights) + gaps)
        placed, y, stretch = [], box.y, (box.h - gaps) / sum(heights)
        try:
            for number, row in enumerate(rows):
                width = (box.w + GAP) / len(row) - GAP
                if number:
                    pen.line([(box.x, y - GAP / 2), (box.right, y - GAP / 2)], rule)
                for column, frame in enumerate(row):
                    area = Box(box.x + column * (width + GAP), y, width, heights[number] * stretch)
                    if column:
                        pen.line([(area.x - GAP / 2, y), (area.x - GAP / 2, area.bottom)], rule)
                    draw_panel(frame, area, pen, captions.get(frame.index))
                    placed.append((frame.index, area))
                y += heights[number] * stretch + GAP
        except TooShort as short:
            heights[number] = heights[number] * stretch + short.by + 1
            del pen.marks[start:]
        else:
            return placed
