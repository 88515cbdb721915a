"""The headline, the subtitle and any hero figure, above the chart or beside it."""

import re
from dataclasses import replace
from string import ascii_lowercase

from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.page.model import Page
from showtable.tools.vector.scene import Box, Span, Text
from showtable.tools.vector.scene.transform import moved
from showtable.tools.vector.story.words import Words
from showtable.tools.vector.text.fitting import Block, block, need
from showtable.tools.vector.text.measure import min_width


def above(page: Page, pen: Pen, color: str | None) -> float:
    """Gives the foot of the words."""
    margin, small = page.margin, page.compact or page.height < 700
    top, width = margin * (0.55 if small else 0.72), page.width - 2 * margin
    bottom = top
    if page.words.hero and width > 1000:
        figure, caption = _hero(page, pen, 300, 64)
        right = page.width - margin
        bottom = pen.put(
            figure, right, top - 6, pen.tint(color or pen.theme.accent, 64), "right", role="hero"
        ).bottom
        bottom = pen.put(caption, right, bottom, pen.on.muted, "right", role="caption").bottom
        width -= max(figure.w, caption.w) + 56
    tall = page.height > page.width * 0.9
    largest = 34 if small else (50 if tall else 44) if pen.theme.sober else 64 if tall else 58
    title = fitted_headline(page, pen, width, largest, 3 if width < 1200 else 2, snug=not tall)
    y = put_headline(page, pen, title, margin, top, color).bottom + 8
    y = put_subtitle(page, pen, margin, y, width, 20 if small else 24)
    if page.words.hero and page.width - 2 * margin <= 1000:
        y = _put_hero(page, pen, margin, y + 10, width, 56, color)
    return max(y, bottom)


def beside(page: Page, pen: Pen, box: Box, color: str | None) -> None:
    """In the middle of the box."""
    first, words = len(pen.marks), page.words
    under = pen.words(words.subtitle_lead + words.subtitle_rest, 26, 400, box.w).h + 22
    for largest in (48,) if pen.theme.sober else range(72, 30, -6):
        title = fitted_headline(page, pen, box.w, largest, 7)
        ragged = len(title.lines) > 5 or any(line[-1] == "-" or len(line) < 4 for line in title.lines)
        if title.h + under + 200 * bool(words.hero) <= box.h and not (ragged and largest > 54):
            break
    y = put_headline(page, pen, title, box.x, box.y, color).bottom + 22
    y = put_subtitle(page, pen, box.x, y, box.w, 26)
    if page.words.hero:
        y = _put_hero(page, pen, box.x, y + 36, box.w, 96, color)
    need(box, y - box.y)
    pen.marks[first:] = [moved(mark, dy=(box.bottom - y) * 0.46) for mark in pen.marks[first:]]


def fitted_headline(page: Page, pen: Pen, width: float, largest: int, most: int, snug: bool = False) -> Block:
    """The largest that fits in `most` lines, or in one if `snug` and that costs little. Lines are evened."""
    theme = pen.theme
    text = page.words.headline
    largest = int(largest * (1.14 if theme.caps else 1))  # the condensed faces look smaller

    def at(size: float, room: float) -> Block:
        return block(text, theme.display, size, room, 1.18 if theme.sober else 1.1)

    whole = at(largest, 1e9)
    if whole.w <= width:
        return whole
    if snug and (size := int(largest * width / whole.w)) >= largest * 0.76:
        return at(size, width)
    size = min(
        int(largest * (0.9 if snug and theme.sober else 0.84 if snug else 1)),
        max(int(width * 100 / max(min_width(text, theme.display, 100), 1)), 26),
    )
    while len((title := at(size, width)).lines) > most and size > 26:
        size = max(size - 4, 26)
    for share in (1.06, 1.16, 1.3):
        even = at(size, min(whole.w * size / largest / len(title.lines) * share, width))
        unbroken = even.w >= min_width(text, theme.display, size) and "-" not in (s[-1:] for s in even.lines)
        if len(even.lines) == len(title.lines) and unbroken:
            return even
    return title


def put_headline(page: Page, pen: Pen, title: Block, x: float, y: float, color: str | None) -> Box:
    box = pen.put(title, x, y, role="headline")
    for part, ink in page.inks:
        color_part(pen, part, pen.tint(ink, title.size))
    if color and not pen.theme.sober:
        color_accents(pen, page.words, pen.tint(color, title.size))
    return box


def put_subtitle(page: Page, pen: Pen, x: float, y: float, width: float, size: int) -> float:
    lead, rest = page.words.subtitle_lead, page.words.subtitle_rest
    text = pen.words(lead + rest, size, 400, width)
    if len(text.lines) == 2 and len((snug := pen.words(lead + rest, size - 2, 400, width)).lines) == 1:
        text = snug
    elif len(text.lines) > 2 and width > 600:
        text = pen.words(lead + rest, size - 4, 400, width)
    bottom = pen.put(text, x, y, pen.on.muted, role="topic").bottom
    if lead and rest:
        color_part(pen, lead, pen.on.ink)
    return bottom


def _hero(page: Page, pen: Pen, width: float, largest: int) -> tuple[Block, Block]:
    hero, font = page.words.hero, pen.theme.display
    size = max(min(largest, int(100 * width / max(block(hero, font, 100).w, 1))), 24)
    return block(hero, font, size, width + 1, 1.1), pen.words(page.words.caption, 20, 400, width)


def _put_hero(
    page: Page, pen: Pen, x: float, y: float, width: float, largest: int, color: str | None
) -> float:
    figure, caption = _hero(page, pen, width, largest)
    y = pen.put(figure, x, y, pen.tint(color or pen.theme.accent, figure.size), role="hero").bottom
    return pen.put(caption, x, y + 4, pen.on.muted, role="caption").bottom


def color_accents(pen: Pen, words: Words, color: str) -> None:
    """In the headline, which was put last: the story's words, and the name of all else that is in focus."""
    tables, parts = pen.typeset.document.tables, [words.accent, *(part for part, _ in words.named)]
    rows = {(ref.table, ref.row) for ref in words.focus}
    # Where the subject is a series, its dates only say when.
    dated = words.accent and any(tables[t].order == "time" and tables[t].value_columns[1:] for t, _ in rows)
    if len(rows) <= 3 and len({ref.column for ref in words.focus}) == 1 and not dated:
        names = (pen.typeset.name(tables[t].label(row)).partition(" (")[0] for t, row in sorted(rows))
        found = [re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", words.headline) for name in names if name]
        parts += [each[0] for each in found if each and (all(found) or not words.accent)]
    parts = list(dict.fromkeys(filter(None, parts)))
    most = sum(map(len, parts)) > 0.7 * len(words.headline) and not words.named
    for part in parts[: 1 if most else None]:  # a headline all in colour has no accent
        color_part(pen, part, color)


def color_part(pen: Pen, part: str, color: str) -> None:
    """Colours a part of the text that was put last, wherever its lines break."""
    text = pen.marks[-1]
    assert isinstance(text, Text)
    letters = [(n, i) for n, line in enumerate(text.lines) for i, c in enumerate(line) if not c.isspace()]
    wanted = "".join(part.split())
    start = "".join("".join(text.lines).split()).find(wanted)
    found = letters[start : start + len(wanted)] if start >= 0 else []
    lines = {n: [i for line, i in found if line == n] for n, _ in found}
    spans = [Span(n, at[0], _word_end(text.lines[n], at[-1] + 1), color) for n, at in lines.items()]
    if not any(a.line == b.line and a.start < b.end and b.start < a.end for a in spans for b in text.spans):
        pen.marks[-1] = replace(text, spans=tuple(sorted((*text.spans, *spans))))


def _word_end(line: str, at: int) -> int:
    """A label may be the stem of the headline's word, as "Walk" is of "Walking"."""
    return len(line) - len(line[at:].lstrip(ascii_lowercase + "’")) if line[at - 1].isalpha() else at
