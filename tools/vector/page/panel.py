"""One panel: its title, its form, its annotations, and what is printed under it."""

from collections.abc import Sequence
from dataclasses import replace

from showtable.tools.vector.chart.annotations import annotate
from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.chart.guides import flow
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.chart.scales import Shared
from showtable.tools.vector.scene import Box
from showtable.tools.vector.text.fitting import TooShort, Unfit, need


class NoRoom(Exception):
    """This frame's form cannot be drawn at the width that it has."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame


def draw_panel(frame: Frame, box: Box, pen: Pen) -> None:
    form, foot = FORMS[frame.form], list[str]()
    while True:  # again, with less room, if some words must go under the chart
        own = pen.blank()
        room = _heading(frame, box, own)
        room = _foot(frame, () if form.prints_asides else frame.asides, foot, room, own)
        chart = pen.blank()
        try:
            if frame.items or form.prints_asides:
                form.draw(frame, room, chart)
        except Unfit:
            raise NoRoom(frame) from None
        need(room, 0)
        homeless = annotate(frame, room, chart, skip=foot)
        if not homeless:
            pen.marks += (*chart.marks, *own.marks)
            return
        foot += homeless


def least_height(frame: Frame, width: float, pen: Pen) -> float:
    height, scratch = 0.0, replace(pen, marks=[], scales={}, shared=Shared(), colors={})
    try:
        draw_panel(frame, Box(0, 0, width, height), scratch)
    except TooShort as short:
        return short.by
    return height


def _heading(frame: Frame, box: Box, pen: Pen) -> Box:
    y = pen.put(
        pen.words(frame.title, min(pen.largest + 2, 24), 700, box.w), box.x, box.y, role="title"
    ).bottom
    y = pen.put(
        pen.words(frame.caption, pen.smallest, 400, box.w), box.x, y, pen.on.muted, role="title"
    ).bottom
    return box.below(y - box.y + 12) if y > box.y else box


def _foot(frame: Frame, asides: Sequence[Head], notes: Sequence[str], box: Box, pen: Pen) -> Box:
    """Totals and the like, each figure after its name."""
    if not (asides or notes):
        return box
    size, first, y = max(min(pen.largest - 6, 22), pen.smallest), len(pen.marks), 0.0
    pieces = []
    for head in asides:
        others = frame.items if frame.binding.transpose else frame.series
        named = zip((*others, *frame.extras), (*head.values, *head.extras), strict=False)
        cells = [(column, cell) for column, cell in named if pen.typeset.document.cell(cell.ref).text]
        if frame.binding.transpose:
            by_column = {item.ref.column: item for item in others if item.ref}
            cells = [(by_column[cell.ref.column], cell) for _, cell in cells]
        words = [(head.rank.text, 400, "value", (head.rank.ref,))] if head.rank and head.rank.text else []
        words.append((head.text, 600, "label", head.cells))
        for column, cell in cells:
            words += [(column.text, 400, "label", column.cells)] * (len(others) + len(frame.extras) > 1)
            words.append((cell.text, 700, "value", (cell.ref,)))
        pieces.append(words)
    runs = [[piece for words in pieces for piece in words]] if all(len(w) <= 3 for w in pieces) else pieces
    for run in filter(None, runs):
        texts = [pen.words(text, size, weight, box.w) for text, weight, _, _ in run]
        roomy = [
            text._replace(w=text.w + 22 * (piece[2] == "value"))
            for text, piece in zip(texts, run, strict=True)
        ]
        for (x, top), text, (_, weight, role, cells) in zip(
            flow(roomy, box._replace(y=y), 0, 9), texts, run, strict=True
        ):
            color = pen.on.muted if weight == 400 else None
            y = max(
                y,
                pen.put(
                    text, x, top, color, role="value" if role == "value" else "label", cells=cells
                ).bottom,
            )
        y += 4
    for note in notes:
        y = pen.put(pen.words(note, size, 400, box.w), box.x, y, role="note").bottom + 4
    for mark in pen.marks[first:]:
        mark.y += box.bottom - y + 4  # type: ignore[union-attr]
    return box._replace(h=box.h - y - 14)
