"""A row of the table as a short stack of text: its figure, its label and its other cells."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.frame import Frame, Head, Value
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Align, Role
from showtable.tools.vector.text.fitting import SMALLEST_TEXT, Block, block

_DESCRIPTION = re.compile(r"(\W|descriptions?|details?|notes?|explanation|context|comments?)+", re.IGNORECASE)
"""Headers that add nothing in front of their cells. The footer still names them."""


class Line(NamedTuple):
    text: Block
    tone: Literal["accent", "muted", "ink"]
    role: Role
    cells: tuple[CellRef, ...]
    after: float


def height_of(lines: Sequence[Line]) -> float:
    return sum(line.text.h + line.after for line in lines) - (lines[-1].after if lines else 0)


def caption(frame: Frame, item: Head, width: float, size: float, pen: Pen) -> list[Line]:
    """What stands under a row's figure."""
    label = Line(block(item.text, pen.font(600), size, width), "ink", "label", item.cells, 6)
    return [label, *_details(frame, item.extras, width, size, pen)]


def blurb(frame: Frame, item: Head, width: float, size: int, pen: Pen) -> list[Line]:
    """The whole row. Its value leads, large; in a frame with no series, its label does."""
    lines = []
    if item.group:
        lines.append(Line(block(item.group, pen.font(700), SMALLEST_TEXT, width), "muted", "title", (), 4))
    if item.rank:
        rank = pen.figure(item.rank.text, size * 1.5, width)
        lines.append(Line(rank, "accent", "label", (item.rank.ref,), 2))
    if item.values and (value := item.values[0]).text:
        points = max(min(size * 3.1, 100 * width / max(pen.figure(value.text, 100).w, 1) - 1), size * 1.3)
        lines.append(Line(pen.figure(value.text, int(points), width), "accent", "value", (value.ref,), 4))
        lines += caption(frame, item, width, size, pen)
    else:
        font, points = (pen.theme.display, size * 1.4) if len(item.text) < 40 else (pen.font(700), size)
        lines.append(Line(block(item.text, font, points, width, 1.16), "accent", "label", item.cells, 8))
        lines += _details(frame, item.extras, width, size, pen)
    return [line for line in lines if line.text.lines]


def _details(frame: Frame, values: Sequence[Value], width: float, size: float, pen: Pen) -> list[Line]:
    lines = []
    for value in values:
        if value.text:
            name, header = frame.names[value.ref.column], value.ref._replace(row=-1)
            named = name and len(frame.series) + len(frame.extras) > 1 and not _DESCRIPTION.fullmatch(name)
            words = f"{name}: {value.text}" if named else value.text
            text = block(words, pen.font(), max(SMALLEST_TEXT, size - 3), width)
            lines.append(Line(text, "ink", "value", (value.ref, header) if named else (value.ref,), 5))
    return lines


def write(lines: Sequence[Line], x: float, y: float, color: str, pen: Pen, align: Align = "left") -> None:
    for text, tone, role, cells, after in lines:
        inks = {"accent": pen.tint(color, text.size), "muted": pen.on.muted, "ink": pen.on.ink}
        y = pen.put(text, x, y, inks[tone], align, role, cells).bottom + after
