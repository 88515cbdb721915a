"""The headline, subtitle and foot, fitted to their boxes."""

from collections.abc import Sequence

from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.format.kit import Area
from showtable.tools.vector.kits.sheet import Sheet
from showtable.tools.vector.page.header import color_accents, color_part
from showtable.tools.vector.scene import Box, Font
from showtable.tools.vector.story.words import Words
from showtable.tools.vector.text.fitting import Block, block
from showtable.tools.vector.text.measure import measure, min_width

_LARGEST, _SMALLEST, _LEADING = 96, 36, 1.08
_ABOVE = {"top": 0, "middle": 0.5, "bottom": 1}


def write_title(sheet: Sheet, words: Words) -> None:
    """The headline as large as fits over the subtitle, the unit's key and any total."""
    area, font = sheet.layout.title, sheet.kit.display
    box, subtitle = area.box, words.subtitle_lead + words.subtitle_rest
    extra_lines = len(sheet.frame.asides) + bool(sheet.key)
    by_area = (box.w * box.h / _LEADING / max(measure(words.headline, font, 1), 1)) ** 0.5
    by_word = box.w / max(min_width(words.headline, font, 1), 0.1)
    for size in range(int(min(_LARGEST, by_area, by_word)) // 2 * 2, _SMALLEST - 1, -2):
        small = round(min(max(size * 0.4, 20), 28))
        under = sheet.words(subtitle, small, 400, box.w)
        gap = size * 0.24 if subtitle or extra_lines else 0
        room = box.h - gap - under.h - extra_lines * small * 1.35
        if measure(words.headline, font, size) * size * _LEADING > room * box.w:
            continue
        headline = block(words.headline, font, size, box.w, _LEADING)
        ragged = size > 76 and len(headline.lines) > 3 and len(words.headline) < 8 * len(headline.lines)
        if headline.h <= room and len(headline.lines) <= 7 and not ragged:
            break
    else:
        raise Misfit("its headline and subtitle are too long for the title's place")
    headline, x, align = _balanced(words.headline, headline), _x(area), area.align or "left"
    top = box.y + (room - headline.h) * _ABOVE[area.valign or "top"]
    top = sheet.put(headline, x, top, area.ink, align, role="headline").bottom + gap
    color_accents(sheet, words, area.accent)
    top = sheet.put(_balanced(subtitle, under), x, top, area.soft, align, role="topic").bottom + 3
    if words.subtitle_lead and words.subtitle_rest:
        color_part(sheet, words.subtitle_lead, area.ink)
    if sheet.key:
        key = sheet.words(sheet.key[0], small, 700)
        top = sheet.put(key, x, top, area.ink, align, role="note", tick=sheet.key[1], id="kit-key").bottom + 2
    for head in sheet.frame.asides:
        name, figure = sheet.words(head.text, small, 500), sheet.words(head.values[0].text, small, 700)
        if (width := name.w + 10 + figure.w) > box.w:
            raise Misfit(f"its row {head.text!r} is too long to print under the title")
        left = x - width * {"left": 0, "center": 0.5, "right": 1}[align]
        sheet.name(head, name, left, top, color=area.ink)
        top = sheet.value(head.values[0], figure, left + name.w + 10, top, color=area.ink).bottom + 2


def write_foot(sheet: Sheet, notes: Sequence[str]) -> None:
    """What the marks encode, and then the notes and source: a line each if there is room, or else run on."""
    area = sheet.layout.foot
    sentences = [sheet.encodes or sheet.kit.encodes, *notes]
    *sentences, last = filter(None, sentences)
    sentences = [*(text if text[-1] in ".!?。" else f"{text}." for text in sentences), last]
    for size, between in ((18, "\n"), (18, " "), (16, "\n"), (16, " ")):
        words = block(between.join(sentences), Font(sheet.theme.text, 500), size, area.box.w, 1.2)
        if words.h <= area.box.h + 1:
            words = words if between == "\n" and sentences[1:] else _balanced(" ".join(sentences), words)
            top = area.box.y + (area.box.h - words.h) * _ABOVE[area.valign or "middle"]
            sheet.put(words, _x(area), top, area.soft, area.align or "left", role="note")
            return
    raise Misfit("its notes and source are too long for the foot")


def _x(area: Area) -> float:
    box: Box = area.box
    return {"center": box.cx, "right": box.right}.get(area.align or "", box.x)


def _balanced(text: str, wrapped: Block) -> Block:
    """The same number of lines, as even as they can be."""
    lines, font, size, leading, *_ = wrapped
    least = max(min_width(text, font, size), measure(text, font, size) / max(len(lines), 1) * 0.9)
    for _ in range(4 if len(lines) > 1 else 0):
        width = (least + wrapped.w) / 2
        if len((narrower := block(text, font, size, width, leading)).lines) == len(lines):
            wrapped = narrower
        else:
            least = width
    return wrapped
