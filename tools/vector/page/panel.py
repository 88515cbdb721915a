"""One panel: its title, its form, its annotations, and what is printed under it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.chart.annotations import annotate
from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.chart.guides import flow
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.chart.scales import Shared
from showtable.tools.vector.scene import Box, Role
from showtable.tools.vector.scene.transform import moved
from showtable.tools.vector.text.fitting import TooShort, Unfit, need

_ASIDE = re.compile(r"([^(]+) (\(.+\))")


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
            pen.places = chart.places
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
    size, caption = min(pen.largest + 2, 26), frame.caption
    title = pen.words(frame.title, size, 700, box.w)
    if title.lines[1:] and (aside := _ASIDE.fullmatch(frame.title)):
        title, caption = pen.words(aside[1], size, 700, box.w), f"{aside[2]} {caption}".strip()
    y = pen.put(title, box.x, box.y, role="title").bottom
    y = pen.put(pen.words(caption, pen.smallest, 400, box.w), box.x, y, pen.on.muted, role="title").bottom
    return box.below(y - box.y + 12) if y > box.y else box


class _Piece(NamedTuple):
    text: str
    weight: int
    role: Role
    cells: tuple[CellRef, ...]


def _pieces(frame: Frame, aside: Head, pen: Pen) -> list[_Piece]:
    """Its name, and then each figure, after its header if there are several."""
    heads = (*(frame.items if frame.binding.transpose else frame.series), *frame.extras)
    headers = {head.ref.column: head for head in heads if head.ref}
    pieces = [_Piece(aside.rank.text, 400, "value", (aside.rank.ref,))] if aside.rank else []
    pieces.append(_Piece(aside.text, 600, "label", aside.cells))
    for cell in (*aside.values, *aside.extras):
        if not pen.typeset.document.cell(cell.ref).missing:
            header = headers[cell.ref.column]
            pieces += [_Piece(header.text, 400, "label", header.cells)] * (len(heads) > 1)
            pieces.append(_Piece(cell.text, 700, "value", (cell.ref,)))
    return pieces


def _foot(frame: Frame, asides: Sequence[Head], notes: Sequence[str], box: Box, pen: Pen) -> Box:
    """Totals and the like, and words that had no room in the chart. Gives what is left of the box."""
    if not (asides or notes):
        return box
    size, first, y = max(min(pen.largest - 4, 24), pen.smallest), len(pen.marks), 0.0
    lines = [_pieces(frame, aside, pen) for aside in asides]
    if all(len(line) <= 3 for line in lines):
        lines = [[piece for line in lines for piece in line]]
    for line in filter(None, lines):
        texts = [pen.words(piece.text, size, piece.weight, box.w) for piece in line]
        # A figure stays on the line of the name before it.
        starts = [n for n, piece in enumerate(line) if not n or piece.role != "value"]
        runs = [range(a, b) for a, b in pairwise((*starts, len(line)))]
        steps = [text.w + 9 + 22 * (piece.role == "value") for text, piece in zip(texts, line, strict=True)]
        if any(sum(steps[n] for n in run) > box.w for run in runs):
            runs = [range(n, n + 1) for n in range(len(line))]
        whole = [texts[run[0]]._replace(w=sum(steps[n] for n in run) - 9) for run in runs]
        for (x, top), run in zip(flow(whole, box._replace(y=y), 0, 9), runs, strict=True):
            for n in run:
                color = pen.on.muted if line[n].weight == 400 else None
                y = max(y, pen.put(texts[n], x, top, color, role=line[n].role, cells=line[n].cells).bottom)
                x += steps[n]
        y += 4
    for note in notes:
        y = pen.put(pen.words(note, size, 400, box.w), box.x, y, role="note").bottom + 4
    pen.marks[first:] = [moved(mark, dy=box.bottom - y + 4) for mark in pen.marks[first:]]
    if asides:  # a total stands under a rule, as in a sum
        pen.line([(x, round(box.bottom - y - 6) + 0.5) for x in (box.x, box.right)], pen.on.muted)
    return box._replace(h=box.h - y - 14)
