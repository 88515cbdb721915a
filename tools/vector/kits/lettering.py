"""The headline, subtitle and foot, fitted to their boxes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.format.kit import Area
from showtable.tools.vector.kits.sheet import Sheet
from showtable.tools.vector.page.header import color_accents, color_part
from showtable.tools.vector.scene import Box, Font
from showtable.tools.vector.story.english.labels import mid_sentence
from showtable.tools.vector.story.words import Words
from showtable.tools.vector.text.fitting import Block, block
from showtable.tools.vector.text.measure import measure, min_width

_LARGEST, _SMALLEST, _LEADING = 96, 36, 1.08
_SHORT_END, _TIE = re.compile(r" (\S{1,4}) (\S{1,6})$"), "\u00a0"
_ABOVE = {"top": 0, "middle": 0.5, "bottom": 1}


class _Title(NamedTuple):
    headline: Block
    subtitle: Block
    gap: float
    room: float
    """For the headline."""

    @property
    def merit(self) -> float:
        """Large type is worth less than whole phrases on each line."""
        lines, font, size, *_ = self.headline
        lone = [line for line in lines if " " not in line.strip()] if len(lines) > 1 else []
        stubs = sum(measure(line, font, size) < 0.5 * self.headline.w for line in lone)
        flaws = max(len(lone) - 1, 0) + max(len(lines) - 5, 0) + 2 * sum(line.endswith("-") for line in lines)
        return float(size * 0.8**stubs * 0.94**flaws)


def _titles(sheet: Sheet, headline: str, subtitle: str, extra_lines: int) -> Iterator[_Title]:
    """At each size that fits, from the largest."""
    box, font = sheet.layout.title.box, sheet.kit.display
    by_area = (box.w * box.h / _LEADING / max(measure(headline, font, 1), 1)) ** 0.5
    tied = _SHORT_END.sub(rf" \1{_TIE}\2", headline)  # such as "at 46%"
    by_word = box.w / max(min_width(tied, font, 1), 0.1)
    for size in range(int(min(_LARGEST, by_area, by_word)) // 2 * 2, _SMALLEST - 1, -2):
        under = sheet.words(subtitle, round(min(max(size * 0.44, min(size * 0.56, 25)), 30)), 400, box.w)
        gap = size * 0.24 if subtitle or extra_lines else 0
        room = box.h - gap - under.h - extra_lines * under.size * 1.35
        if measure(headline, font, size) * size * _LEADING > room * box.w:
            continue
        wrapped = block(tied, font, size, box.w, _LEADING)
        if wrapped.h <= room and len(wrapped.lines) <= 7:
            even = _balanced(tied, wrapped)
            lines = tuple(line.replace(_TIE, " ") for line in even.lines)
            yield _Title(even._replace(lines=lines), under, gap, room)


def write_title(sheet: Sheet, words: Words) -> None:
    """The headline over the subtitle, what the unit means, and any total."""
    area, frame, best = sheet.layout.title, sheet.frame, None
    box, subtitle = area.box, words.subtitle_lead + words.subtitle_rest
    for title in _titles(sheet, words.headline, subtitle, len(frame.asides) + bool(sheet.key)):
        best = title if best is None or title.merit > best.merit else best
        if best.merit >= title.headline.size - 2:
            break
    if best is None:
        raise Misfit("its headline and subtitle are too long for the title's place")
    headline, under, gap, room = best
    x, align, small = _x(area), area.align or "left", under.size
    top = box.y + (room - headline.h) * _ABOVE[area.valign or "top"]
    top = sheet.put(headline, x, top, area.ink, align, role="headline").bottom + gap
    if sheet.coloring.accent_is_free or any(head.emphasis == "subject" for head in frame.series):
        own = {head.color for head in (*frame.items, *frame.series) if head.emphasis == "subject"}
        color_accents(sheet, _one_sided(sheet, words), (len(own) == 1 and own.pop()) or area.accent)
    top = sheet.put(_balanced(subtitle, under), x, top, area.soft, align, role="topic").bottom + 3
    if words.subtitle_lead and words.subtitle_rest:
        color_part(sheet, words.subtitle_lead, area.ink)
    if sheet.key:
        key = sheet.words(sheet.key[0], small, 700)
        top = sheet.put(key, x, top, area.ink, align, role="note", tick=sheet.key[1], id="kit-key").bottom + 2
    for head in frame.asides:
        cells = [cell for cell in (*head.values, *head.extras) if cell.text not in ("", "–")]
        said = " ".join(f"({cell.text})" if n else cell.text for n, cell in enumerate(cells))
        name, figure = sheet.words(f"{head.text}:", small, 400), sheet.words(said, small, 700)
        if (width := name.w + 10 + figure.w) > box.w:
            raise Misfit(f"its row {head.text!r} is too long to print under the title")
        left = x - width * {"left": 0, "center": 0.5, "right": 1}[align]
        sheet.name(head, name, left, top, color=area.soft)
        refs = tuple(cell.ref for cell in cells)
        top = sheet.put(figure, left + name.w + 10, top, area.ink, role="value", cells=refs).bottom + 2


def _one_sided(sheet: Sheet, words: Words) -> Words:
    """Where the headline names both Yes and No, only one has the accent."""
    against = [item for item in sheet.frame.items if sheet.coloring.opposes(item)]
    cells, names = {item.values[0].ref for item in against}, {item.text.casefold() for item in against}
    focus = tuple(ref for ref in words.focus if ref not in cells)
    return replace(words, focus=focus, accent="" if words.accent.casefold() in names else words.accent)


def bracketed(sheet: Sheet) -> list[str]:
    """What the second figures are. A column that is called only "Percentage" speaks for itself."""
    return [
        f"Brackets show {mid_sentence(head.text)}"
        for head in sheet.frame.extras
        if head.ref and (head.unit != "%" or sheet.typeset.measure(head.ref.table, head.ref.column))
    ]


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
