"""Rows of words, each set in a block of its own."""

import re
from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.chart.form import ON_REQUEST, UNGROUPED, Fit, Form, Rule, Setting
from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Box, Circle, Icon, Role, Span
from showtable.tools.vector.text.fitting import Block, TooShort, Unfit, block
from showtable.tools.vector.text.measure import min_width

GAP, ICON = 44, 54
_FIGURE = re.compile(r"(?i)(?<![\w.,])(?!(?:19|20)\d\d\b)[+−$£€]?\d\S*(?<![,.;:)])(?: (?:[mb]illion|times))?")


class Line(NamedTuple):
    text: Block
    color: str
    role: Role
    cells: tuple[CellRef, ...]
    runs_in: bool = False
    """The next follows it on the same line."""
    spans: tuple[Span, ...] = ()

    @property
    def height(self) -> float:
        return 0 if self.runs_in else self.text.h + 4


def details(frame: Frame, item: Head, pen: Pen, label: Block, width: float, skip: int = 0) -> list[Line]:
    """A row's group, rank and label, and then its cells after the first `skip`."""
    small, muted = max(int(label.size * (0.8 if frame.series else 0.77)), pen.smallest), pen.on.muted
    lines = []
    if item.group:
        lines.append(Line(pen.words(pen.typeset.name(item.group), small, 700, width), muted, "title", ()))
    if item.rank:
        lines.append(Line(pen.words(item.rank.text, small, 600), muted, "value", (item.rank.ref,)))
    lines.append(
        Line(label, pen.on.ink if frame.series else pen.tint(_color(item, pen)), "label", item.cells)
    )
    cells = list(zip((*frame.series, *frame.extras), (*item.values, *item.extras), strict=True))
    for head, cell in cells[skip:]:
        if not cell.text or pen.typeset.document.cell(cell.ref).missing:
            continue
        text = pen.words(cell.text, small, 400, width)
        named = head.kind == "text" and pen.typeset.measure(cell.ref.table, cell.ref.column)
        if named or (head.kind != "text" and (frame.extras[1:] or (cell.number is not None and cells[1:]))):
            name = pen.words(head.text, small, 600, width)
            lines.append(Line(name, muted, "label", head.cells, name.w + 8 + text.w <= width))
        lines.append(Line(text, muted if frame.series else pen.on.ink, "value", (cell.ref,)))
    return lines


def put_lines(pen: Pen, lines: Sequence[Line], left: float, y: float) -> float:
    x = left
    for line in lines:
        box = pen.put(line.text, x, y, line.color, role=line.role, cells=line.cells, spans=line.spans)
        x, y = box.right + 8 if line.runs_in else left, y + line.height
    return y


def _color(item: Head, pen: Pen) -> str:
    return item.color or (pen.theme.accent if item.emphasis == "subject" else pen.theme.second)


def _are_facts(frame: Frame) -> bool:
    """Whether each row's first cell is a phrase round a figure, such as "Over 40 new stores"."""
    heads = (*frame.series, *frame.extras)
    if not heads or heads[0].kind not in ("item", "text") or frame.order == "time":
        return False
    firsts = [(*row.values, *row.extras)[0].text for row in frame.rows]
    spaces = 1 if frame.series else 3  # among words, "Lotus 72" is a name
    phrases = sum(text.count(" ") >= spaces and bool(_FIGURE.search(text)) for text in firsts)
    return 3 * phrases >= 2 * len(firsts) > 0 and max(map(len, firsts)) <= 100


def _fact(frame: Frame, item: Head, pen: Pen, size: int, width: float) -> list[Line]:
    """The label is a small heading, over the phrase in large type with its figures in the accent."""
    head, cell = (*frame.series, *frame.extras)[0], (*item.values, *item.extras)[0]
    short = all(len((*row.values, *row.extras)[0].text) <= 40 for row in frame.rows)
    text = block(
        cell.text,
        pen.theme.display,
        size * ((1.4 if frame.rows[3:] or frame.pitch else 2.2) if short else 1.1),
        width,
        1.16,
    )
    ink = pen.tint(item.color or pen.theme.accent, text.size)
    spans = (Span(n, *m.span(), ink) for n, line in enumerate(text.lines) for m in _FIGURE.finditer(line))
    label = pen.words(item.text, max(size - 4, pen.smallest), 700, width)
    lines = details(frame, item, pen, label, width, skip=1)
    at = next(n for n, line in enumerate(lines) if line.text is label)
    lines[at] = lines[at]._replace(color=pen.on.muted)
    lines.insert(at + 1, Line(text, pen.on.ink, "value", (cell.ref,), spans=tuple(spans)))
    if not frame.series and pen.typeset.measure(cell.ref.table, cell.ref.column):
        lines.insert(
            at + 1, Line(pen.words(head.text, pen.smallest, 600, width), pen.on.muted, "label", head.cells)
        )
    return lines


def _arranged(
    frame: Frame, box: Box, pen: Pen, across: int, size: int
) -> tuple[list[list[Line]], list[float]] | None:
    """The cards, and the height of each row of them."""
    rows, width, font = frame.rows, (box.w + GAP) / across - GAP, pen.theme.display
    texts = (text for item in rows for text in (item.text, *(cell.text for cell in item.extras)))
    if across > 1 and any(min_width(text, font, size * 1.3) > width for text in texts):
        return None
    if _are_facts(frame):
        cards = [_fact(frame, row, pen, size, width) for row in rows]
    else:
        cards = [details(frame, r, pen, block(r.text, font, size * 1.3, width, 1.16), width) for r in rows]
    heights = [sum(line.height for line in card) + 30 + ICON * bool(rows[0].icon) for card in cards]
    return cards, [max(heights[n : n + across]) for n in range(0, len(cards), across)]


def draw_cards(frame: Frame, box: Box, pen: Pen, dated: bool = False) -> None:
    count, lacking = len(frame.rows), 1e9
    most = max(min(int((box.w + GAP) // 250), count), 1)
    # Full rows first, and then those nearest to the shape of the box.
    options = sorted(
        range(1, most + 1),
        key=lambda n: (
            -count % n > (count > 3),
            abs(box.w / n / (max(box.h, 1) / ceil(count / n)) - (1.5 if count > 3 else 2.6)) + (-count % n),
        ),
    )
    for size in range(pen.largest + 2 + 2 * (16 // count**2) * (not frame.pitch), pen.smallest - 1, -2):
        for across in options[: 2 if size > pen.smallest + 2 else None]:
            if found := _arranged(frame, box, pen, across, size):
                if (needed := sum(found[1]) + 16 * (len(found[1]) - 1)) <= box.h:
                    return _set(frame, box, pen, across, *found, dated)
                lacking = min(lacking, needed - box.h)
    raise TooShort(lacking) if lacking < 1e9 else Unfit


def _set(
    frame: Frame,
    box: Box,
    pen: Pen,
    across: int,
    cards: Sequence[list[Line]],
    heights: Sequence[float],
    dated: bool,
) -> None:
    width, spare = (box.w + GAP) / across - GAP, box.h - sum(heights)
    gap = min(spare / len(heights), 90) if len(heights) > 1 else 0
    top = box.y + (spare - gap * (len(heights) - 1)) * (0 if frame.pitch else 0.4)
    for n, (item, card) in enumerate(zip(frame.rows, cards, strict=True)):
        row, place = divmod(n, across)
        x, y = box.x + place * (width + GAP), top + sum(heights[:row]) + gap * row
        if dated:
            pen.line([(x, y + 8), (min(x + width + GAP, box.right), y + 8)], pen.theme.grey, 3)
            pen.marks.append(Circle(x + 9, y + 8, 9, fill=_color(item, pen)))
        elif row or not frame.pitch:  # a panel has a rule of its own
            pen.rule(x, x + width, y + 11, strong=not frame.pitch)
        if item.icon:
            pen.marks.append(Icon(item.icon, x, y + 28, ICON - 10, _color(item, pen)))
        put_lines(pen, card, x, y + 28 + ICON * bool(frame.rows[0].icon))


def _suit_cards(frame: Frame, setting: Setting) -> Fit:
    if len(frame.rows) <= 9 and len(frame.extras) <= 2 and _are_facts(frame):
        return Fit(22, "phrases round a figure are set large")
    if frame.series:
        return ON_REQUEST
    wordy = any(len(cell.text) > 24 for row in frame.rows for cell in (*row.values, *row.extras))
    few = len(frame.rows) <= 8 and len(frame.series) + len(frame.extras) <= 2
    return Fit(12, "a few rows of prose read better in blocks") if wordy and few else ON_REQUEST


_NO_SERIES = Rule("rows of words, and not of values", lambda frame: not frame.series)
_WORDS = Rule(
    _NO_SERIES.wants,
    lambda frame: not frame.series or (len(frame.series) == 1 and frame.unit is None and _are_facts(frame)),
)
_DATED = Rule("up to 12 rows in time order", lambda frame: frame.order == "time" and len(frame.rows) <= 12)
_blocks = partial(Form, flows=True, scaled=False, prints_asides=True)
CARDS = _blocks("cards", "blocks of text", (_WORDS,), _suit_cards, draw_cards)
TIMELINE = _blocks(
    "timeline",
    "a timeline",
    (_NO_SERIES, _DATED, UNGROUPED),
    lambda frame, _: Fit(20 * (len(frame.extras) <= 2), "events follow each other"),
    partial(draw_cards, dated=True),
)
