"""Figures that share no scale, as a ledger: each large beside its words, and the lead larger still."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from showtable.tools.vector.chart import marks
from showtable.tools.vector.chart.form import ON_REQUEST, ONE, Fit, Form, Setting
from showtable.tools.vector.chart.forms.cards import Line, details, put_lines
from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.chart.pen import Pen, surface
from showtable.tools.vector.scene import Box, Icon, Rect, Scale
from showtable.tools.vector.scene.colors import mix
from showtable.tools.vector.text.fitting import Block, TooShort, Unfit, block
from showtable.tools.vector.text.measure import min_width

GAP, GAUGE = 48, 22
LONGEST_FIGURE = 16


class _Entry(NamedTuple):
    item: Head
    figure: Block
    lines: list[Line]
    indent: float
    """From the left of the figure to that of its words. At 0 they stand under it."""
    gauged: bool

    @property
    def words_height(self) -> float:
        return sum(line.height for line in self.lines) + GAUGE * self.gauged

    @property
    def height(self) -> float:
        return max(self.figure.h, self.words_height) if self.indent else self.figure.h + self.words_height


def _figure(item: Head) -> str:
    return text if len(text := item.values[0].text) <= LONGEST_FIGURE else ""


def _is_share(item: Head) -> bool:
    value = item.values[0]
    plain = value.text[:1].isdigit() and value.text.endswith("%") and not value.span
    return plain and 0 <= (value.number or -1) <= 100 and item.kind == "item"


def _entries(
    frame: Frame, rows: Sequence[Head], pen: Pen, width: float, size: int, big: float, stacked: bool
) -> list[_Entry]:
    """The words stand beside the figures, or under them if `stacked`."""
    font, icon = pen.theme.display, size * 2.2 * bool(rows[0].icon and not stacked)
    widest = max(block(_figure(item), font, 100).w for item in rows) / 100 or 0.01
    big = int(min(big, (width - 2 if stacked else (width - icon) * (0.4 if frame.extras else 0.48)) / widest))
    indent = 0 if stacked else big * widest + size * 1.1 + icon
    if big < size * 1.3 or max(min_width(item.text, font, size) for item in rows) > max(width - indent, 260):
        raise Unfit
    gauged = pen.gauges and 3 * sum(map(_is_share, frame.rows)) >= 2 * len(frame.rows)
    entries = []
    for item in rows:
        figure = block(_figure(item), font, big, width, 1.12)
        own = indent if figure.lines else icon
        label = pen.words(item.text, size, 500 if figure.lines else 700, width - own)
        lines = details(frame, item, pen, label, width - own, skip=bool(figure.lines))
        entries.append(_Entry(item, figure, lines, own, gauged and _is_share(item)))
    return entries


def draw_figures(frame: Frame, box: Box, pen: Pen) -> None:
    rows, led = frame.rows, False
    lead = next((item for item in rows if item.emphasis == "subject"), rows[0])
    if not frame.pitch and box.w > 1200 and 3 < len(rows) <= 17 and any(map(str.isdigit, _figure(lead))):
        tile, plated = box._replace(w=round(box.w * 0.28)), pen.blank()
        if _lead(frame, lead, tile, plated):
            pen.take(plated)
            rows, led = [item for item in rows if item is not lead], True
            box = box._replace(x=tile.right + GAP, w=box.w - tile.w - GAP)
    lacking, most = 1e9, max(min(int((box.w + GAP) // 270), len(rows)), 1)
    sizes = range(pen.largest + (2 if rows[3:] or frame.pitch else 6), pen.smallest - 1, -2)
    # A ledger is worth a little size, as the eye runs down one edge of figures. One or two stand larger.
    ways = [(size, stacked) for size in sizes for stacked in (False, True)]
    for size, stacked in sorted(
        ways, key=lambda way: way[1] * (7 if rows[2:] or (rows[1:] and frame.pitch) else -7) - way[0]
    ):
        for across in range(1, most + 1 if stacked else most // 2 + 2):
            down, width = ceil(len(rows) / across), (box.w + GAP) / across - GAP
            if size > sizes[-1] and down * size * (2.3 + 1.2 * stacked) > box.h:  # not even in single lines
                continue
            big = min(
                box.h / down * (0.5 if stacked else 0.64), size * (3.6 if frame.pitch else 2 if led else 9)
            )
            try:
                entries = _entries(frame, rows, pen, width, size, max(big, size * 1.5), stacked)
            except Unfit:
                break
            heights = [max(entry.height for entry in entries[n::down]) + size * 0.8 for n in range(down)]
            if sum(heights) <= box.h:
                return _set(frame, entries, heights, box, width, pen)
            lacking = min(lacking, sum(heights) - box.h)
    raise TooShort(lacking) if lacking < 1e9 else Unfit


def _lead(frame: Frame, item: Head, tile: Box, pen: Pen) -> bool:
    """On a plate of its own. False if it has no room there."""
    theme, inner = pen.theme, tile.inset(32, 32)
    ground = mix(theme.ground, theme.ink, 0.06) if theme.sober else theme.band
    pen.on = surface(ground, theme.ink, theme.ground)
    try:
        (entry,) = _entries(frame, [item], pen, inner.w, 30, 150, stacked=True)
    except Unfit:
        return False
    pen.marks.append(Rect(*tile, fill=ground))
    color = item.color or (theme.accent if item.emphasis or not theme.sober else theme.second)
    _put(entry, inner, color, pen)
    return entry.height <= inner.h


def _set(
    frame: Frame, entries: Sequence[_Entry], heights: Sequence[float], box: Box, width: float, pen: Pen
) -> None:
    extra = min((box.h - sum(heights)) / len(heights), 70 if frame.pitch else box.h)
    for n, entry in enumerate(entries):
        place, row = divmod(n, len(heights))
        x, y, item = box.x + place * (width + GAP), box.y + sum(heights[:row]) + extra * row, entry.item
        if row:
            pen.rule(x, x + width, y)
        color = item.color or (pen.theme.accent if item.emphasis == "subject" else pen.theme.second)
        slack = (heights[row] - entry.height - min(heights[row] - entry.height, 16)) * (not entry.indent)
        _put(entry, Box(x, y, width, heights[row] + extra - slack), color, pen)  # those in a row stay level


def _put(entry: _Entry, box: Box, color: str, pen: Pen) -> None:
    item, figure, x = entry.item, entry.figure, box.x
    top = box.cy - (figure.h if entry.indent else entry.height) / 2
    if item.icon and entry.indent:
        side = max(line.text.size for line in entry.lines) * 1.6
        pen.marks.append(Icon(item.icon, x, box.cy - side / 2, side, pen.tint(color, 30)))
        x += side * 1.35
    if figure.lines:
        pen.value(item.values[0], figure, x, top, color=pen.tint(color, figure.size))
    x = box.x + entry.indent
    y = put_lines(pen, entry.lines, x, box.cy - entry.words_height / 2 if entry.indent else top + figure.h)
    if entry.gauged:
        scale = pen.keep(Scale("", "x", (0, 100), (x, box.right)))
        track = mix(pen.on.ground, pen.on.ink, 0.12)
        pen.marks.append(Rect(x, y + 8, box.right - x, 12, fill=track, track=scale.name))
        marks.bar(pen, scale, item.values[0], (y + 8, y + 20), pen.tint(color, 30), square=True)
    pen.colors[item.values[0].ref] = color


def _suit(frame: Frame, setting: Setting) -> Fit:
    if (
        len(frame.rows) > 24
        or len(frame.extras) > 2
        or 2 * sum(map(bool, map(_figure, frame.rows))) < len(frame.rows)
    ):
        return ON_REQUEST
    return Fit(36, "figures in different units share no scale")


FIGURES = Form(
    "figures", "key figures", (ONE,), _suit, draw_figures,
    flows=True, scaled=False, prints_asides=True, compact=True,
)  # fmt: skip
