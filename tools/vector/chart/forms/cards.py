"""Facts that share no scale, each set in a block of its own."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.chart import marks
from showtable.tools.vector.chart.form import ON_REQUEST, ONE, UNGROUPED, Fit, Form, Rule, Setting
from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Box, Circle, Icon, Rect, Role, Scale
from showtable.tools.vector.scene.colors import mix
from showtable.tools.vector.text.fitting import Block, TooShort, Unfit, block
from showtable.tools.vector.text.measure import min_width

GAP, ICON = 44, 54
LONGEST_FIGURE = 16


class _Line(NamedTuple):
    text: Block
    color: str
    role: Role
    cells: tuple[CellRef, ...]


def _card(frame: Frame, item: Head, pen: Pen, width: float, size: int, big: float) -> list[_Line]:
    """A figure, its label, and then whatever else the row holds."""
    color = pen.tint(item.color or (pen.theme.accent if item.emphasis == "subject" else pen.theme.second), 30)
    small, lines = max(size - 4, pen.smallest), []
    cells = list(zip((*frame.series, *frame.extras), (*item.values, *item.extras), strict=True))
    if item.group:
        lines.append(
            _Line(pen.words(pen.typeset.name(item.group), small, 600, width), pen.on.muted, "title", ())
        )
    if item.rank:
        lines.append(_Line(pen.words(item.rank.text, small, 600), pen.on.muted, "value", (item.rank.ref,)))
    if frame.series and len((value := item.values[0]).text) <= LONGEST_FIGURE:
        cells.pop(0)
        lines.append(
            _Line(block(value.text, pen.theme.display, big, width, 1.12), color, "value", (value.ref,))
        )
        lines.append(_Line(pen.words(item.text, size, 500, width), pen.on.ink, "label", item.cells))
    else:
        lines.append(
            _Line(
                block(item.text, pen.theme.display, size * 1.3, width, 1.16),
                pen.tint(color),
                "label",
                item.cells,
            )
        )
    cells = [(head, cell) for head, cell in cells if not pen.typeset.document.cell(cell.ref).missing]
    for head, cell in cells:
        if cell.text and (
            len(frame.extras) > 1
            or (cell.number is not None and len(frame.series) + len(frame.extras) > 1)
            or (head.kind == "text" and pen.typeset.measure(cell.ref.table, cell.ref.column))
        ):
            lines.append(_Line(pen.words(head.text, small, 600, width), pen.on.muted, "label", head.cells))
        ink = pen.on.muted if frame.series else pen.on.ink
        lines.append(
            _Line(
                pen.words(cell.text, small if frame.series else size, 400, width), ink, "value", (cell.ref,)
            )
        )
    return lines


def _is_share(frame: Frame, item: Head) -> bool:
    value = item.values[0] if item.values else None
    plain = value and value.text[:1].isdigit() and value.text.endswith("%") and not value.span
    return bool(plain and value and 0 <= (value.number or -1) <= 100 and item.kind == "item")


def _arranged(
    frame: Frame, box: Box, pen: Pen, across: int, size: int
) -> tuple[list[list[_Line]], list[float]] | None:
    """The cards, and the height of each row of them."""
    rows, width = frame.rows, (box.w + GAP) / across - GAP
    figures = [
        item.values[0].text for item in rows if item.values and len(item.values[0].text) <= LONGEST_FIGURE
    ]
    widest = max((block(text, pen.theme.display, 100).w for text in figures), default=1)
    big = int(
        min(
            size
            * (2 + (size - 18) * (0.6 / len(rows) ** 0.5 if len(rows) <= 3 and pen.largest > 24 else 0.22)),
            (width - 2) * 100 / max(widest, 1),
        )
    )
    cards = [_card(frame, item, pen, width, size, big) for item in rows]
    texts = (text for item in rows for text in (item.text, *(cell.text for cell in item.extras)))
    if big < size * 1.3 or (
        across > 1 and any(min_width(text, pen.theme.display, size * 1.3) > width for text in texts)
    ):
        return None
    heights = [sum(line.text.h + 5 for line in card) + 30 + ICON * bool(rows[0].icon) for card in cards]
    return cards, [max(heights[n : n + across]) for n in range(0, len(cards), across)]


def draw_cards(frame: Frame, box: Box, pen: Pen, dated: bool = False) -> None:
    count, lacking = len(frame.rows), 1e9
    most = max(min(int((box.w + GAP) // 250), count), 1)
    # Full rows first, and then those nearest to the shape of the box.
    options = sorted(
        range(1, most + 1),
        key=lambda n: (
            -count % n > 1,
            abs(box.w / n / (max(box.h, 1) / ceil(count / n)) - (1.5 if count > 3 else 2.6)) + (-count % n),
        ),
    )
    for size in range(pen.largest + 2, pen.smallest - 1, -2):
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
    cards: Sequence[list[_Line]],
    heights: Sequence[float],
    dated: bool,
) -> None:
    width, spare = (box.w + GAP) / across - GAP, box.h - sum(heights)
    gap = min(spare / len(heights), 90) if len(heights) > 1 else 0
    gauged = pen.gauges and 2 * sum(_is_share(frame, item) for item in frame.rows) >= len(cards)
    top = box.y + (spare - gap * (len(heights) - 1)) * (0.4 if pen.largest > 24 else 0)
    for n, (item, card) in enumerate(zip(frame.rows, cards, strict=True)):
        row, place = divmod(n, across)
        x, y = box.x + place * (width + GAP), top + sum(heights[:row]) + gap * row
        color = item.color or (pen.theme.accent if item.emphasis == "subject" else pen.theme.second)
        if dated:
            pen.line([(x, y + 8), (min(x + width + GAP, box.right), y + 8)], pen.theme.grey, 3)
            pen.marks.append(Circle(x + 9, y + 8, 9, fill=color))
        elif gauged and _is_share(frame, item):
            scale = pen.keep(Scale("", "x", (0, 100), (x, x + width)))
            pen.marks.append(
                Rect(x, y, width, 12, fill=mix(pen.on.ground, pen.on.ink, 0.12), track=scale.name)
            )
            marks.bar(pen, scale, item.values[0], (y, y + 12), color, square=True)
        else:
            pen.rule(x, x + width, y + 11, strong=True)
        y += 28
        if item.icon:
            pen.marks.append(Icon(item.icon, x, y, ICON - 10, color))
        y += ICON * bool(frame.rows[0].icon)
        for text, ink, role, cells in card:
            y = pen.put(text, x, y, ink, role=role, cells=cells).bottom + 5


def _suit_figures(frame: Frame, setting: Setting) -> Fit:
    short = sum(len(item.values[0].text) <= LONGEST_FIGURE for item in frame.rows)
    if len(frame.rows) > 24 or len(frame.extras) > 2 or 2 * short < len(frame.rows):
        return ON_REQUEST
    return Fit(36, "figures in different units share no scale")


def _suit_cards(frame: Frame, setting: Setting) -> Fit:
    wordy = any(len(cell.text) > 24 for row in frame.rows for cell in (*row.values, *row.extras))
    few = len(frame.rows) <= 8 and len(frame.series) + len(frame.extras) <= 2
    return Fit(12, "a few rows of prose read better in blocks") if wordy and few else ON_REQUEST


_NO_SERIES = Rule("rows of words, and not of values", lambda frame: not frame.series)
_DATED = Rule("up to 12 rows in time order", lambda frame: frame.order == "time" and len(frame.rows) <= 12)
_blocks = partial(Form, flows=True, scaled=False, prints_asides=True)
FIGURES = _blocks("figures", "key figures", (ONE,), _suit_figures, draw_cards, compact=True)
CARDS = _blocks("cards", "blocks of text", (_NO_SERIES,), _suit_cards, draw_cards)
TIMELINE = _blocks(
    "timeline",
    "a timeline",
    (_NO_SERIES, _DATED, UNGROUPED),
    lambda frame, _: Fit(20 * (len(frame.extras) <= 2), "events follow each other"),
    partial(draw_cards, dated=True),
)
