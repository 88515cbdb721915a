"""The story's part of a page: kicker, headline, hero number and motif."""

import re
from dataclasses import replace

from showtable.tools.vector.forms.wholes import squares
from showtable.tools.vector.page.words import Words
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Rect, Span
from showtable.tools.vector.text.fitting import Block, block
from showtable.tools.vector.text.measure import measure, min_width


def _capitals(text: str) -> str:
    """Upper case where that is safe: it would turn mW into MW, and iOS into IOS."""
    return " ".join(word if _is_cased(word) else word.upper() for word in text.split(" "))


def _is_cased(word: str) -> bool:
    return len(word.upper()) != len(word) or bool(
        re.search(r"µ|\d[a-z]|\b[A-Za-z]?[a-z][A-Z]|\b[A-Z]+s\b(?<!\b.s)", word)
    )


def kicker(words: Words, x: float, top: float, width: float, pen: Pen) -> float:
    """Returns where the headline may start."""
    if not words.kicker:
        pen.marks.append(Rect(x, top + 8, 84, 7, fill=pen.theme.palette[0]))
        return top + 34
    text = block(_capitals(words.kicker), pen.font(700), 17, width - 56, 1.36, 0.06)
    if len(text.lines) > 2:
        text = block(words.kicker, pen.font(600), 18, width - 56, 1.3)
    pen.marks.append(Rect(x, top + 9, 42, 6, fill=pen.tint(pen.theme.palette[0], 40)))
    return pen.put(text, x + 56, top, pen.on.muted, role="topic").bottom + 14


def headline(words: Words, box: Box, largest: float, pen: Pen) -> float:
    """Set the headline as large as `box` allows, in lines of even length. Returns its bottom."""
    theme = pen.theme
    text, leading = (_capitals(words.headline), 1.02) if theme.caps else (words.headline, 1.09)
    size = min(
        largest * (1.16 if theme.caps else 1), 100 * box.w / max(min_width(text, theme.display, 100), 1) - 1
    )
    filling = (100 * box.w * max(box.h, 0) / leading / max(measure(text, theme.display, 100), 1)) ** 0.5
    size = max(int(min(size, filling)), 26)
    while (lines := block(text, theme.display, size, box.w, leading)).h > box.h and size > 26:
        size = max(size - 4, 26)
    for share in (0.72, 0.86) if len(lines.lines) > 1 else ():
        narrower = block(text, theme.display, size, box.w * share, leading)
        if len(narrower.lines) == len(lines.lines) and min_width(text, theme.display, size) < box.w * share:
            lines = narrower
            break
    start = words.headline.find(words.accent) if words.accent else -1
    spans = (
        _spans(text, lines, start, start + len(words.accent), pen.tint(words.color, size))
        if start >= 0
        else ()
    )
    return pen.put(lines, box.x, box.y, role="headline", spans=spans).bottom


def _spans(text: str, lines: Block, start: int, end: int, color: str) -> tuple[Span, ...]:
    spans, at = [], 0
    for number, line in enumerate(lines.lines):
        at = max(text.find(line, at), at)
        if max(start - at, 0) < min(end - at, len(line)):
            spans.append(Span(number, max(start - at, 0), min(end - at, len(line)), color))
        at += len(line)
    return tuple(spans)


def hero_blocks(words: Words, width: float, largest: float, pen: Pen) -> tuple[Block, Block] | None:
    story = words.story
    if not story or not story.hero:
        return None
    pen = replace(pen, signed=story.hero[0] == "-")
    size = max(int(min(largest, 100 * width / max(pen.figure(story.hero, 100).w, 1) - 1)), 30)
    small = 22 if width > 380 else 19
    return pen.figure(story.hero, size, width), block(story.caption, pen.font(), small, width, 1.3)


def hero(words: Words, blocks: tuple[Block, Block], x: float, top: float, pen: Pen) -> float:
    figure, caption = blocks
    bottom = pen.put(figure, x, top, pen.tint(words.color, figure.size), role="hero").bottom
    return pen.put(caption, x, bottom + 4, role="caption").bottom


def share_strip(words: Words, box: Box, pen: Pen) -> bool:
    """The hero's share as squares out of a hundred, if it is a share and there is room."""
    strip = Box(box.x + 12, box.y + 10, box.w - 28, (box.w - 28) / 4)
    if not words.story or words.story.share is None or strip.bottom + 20 > box.bottom:
        return False
    squares([(words.story.share, pen.tint(words.color, 40), None)], strip, 20, pen, None)
    return True
