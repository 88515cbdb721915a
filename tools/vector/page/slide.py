"""The words of a page in the placeholders of a user's template, and the title page of a deck."""

from dataclasses import replace

from showtable.tools.vector.design.template import Slot, Template
from showtable.tools.vector.page.footer import footer
from showtable.tools.vector.page.header import put_subtitle
from showtable.tools.vector.page.model import Page
from showtable.tools.vector.scene import Box, Font, Mark, Role, Scene, Text
from showtable.tools.vector.scene.colors import legible
from showtable.tools.vector.text.fitting import block
from showtable.tools.vector.text.glyphs import ANCHORS
from showtable.tools.vector.text.measure import cap_height

SMALLEST_TEXT = 16
INSETS = 12, 6
"""PowerPoint's margins inside a placeholder."""
LARGEST_HEADLINE = 50
"""A finding is a sentence, and longer than the few words that a template's title is sized for."""


def on_template(page: Page, template: Template) -> tuple[list[Mark], Box]:
    """All but the panels, and the room left for them."""
    pen, layout, body = page.pen(), template.page, template.body.inset(INSETS[0], 0)
    words, ground = page.words, page.theme.ground
    title = _filled(layout.title, words.headline, template.display, ground, "headline", LARGEST_HEADLINE)
    top = put_subtitle(page, pen, body.x, body.y, body.w, 20 if page.height < 700 else 24) + 22
    if words.hero:
        figure = pen.put(
            pen.words(words.hero, 44, 700), body.x, top, pen.tint(page.theme.accent, 44), role="hero"
        )
        caption = pen.words(words.caption, 20, 400, body.w - figure.w - 16)
        top = max(
            figure.bottom, pen.put(caption, figure.right + 16, top + 14, pen.on.muted, role="caption").bottom
        )
    slot = layout.slot("ftr")
    if slot and page.source and not slot.words.strip():
        source = _filled(slot, page.source, template.text, ground, "note")
        if len(source.lines) == 1:
            pen.marks.append(source)
            page = replace(page, source="")
    bottom = footer(replace(page, height=body.bottom + page.margin * 0.56), pen, body.x, body.right)
    return [title, *pen.marks], Box(body.x, top, body.w, bottom - top)


def cover(title: str, subtitle: str, template: Template) -> Scene:
    layout = template.cover
    marks: list[Mark] = [_filled(layout.title, title, template.display, layout.ground, "headline")]
    if subtitle and (slot := layout.slot("subTitle", "body")):
        marks.append(_filled(slot, subtitle, template.text, layout.ground, "topic"))
    return Scene(
        template.width,
        template.height,
        layout.ground,
        marks=marks,
        alt_text=title,
        template=(template, layout),
    )


def _filled(slot: Slot, words: str, family: str, ground: str, role: Role, largest: float = 999) -> Text:
    box, size = slot.box.inset(*INSETS), max(min(slot.size, largest), SMALLEST_TEXT)
    font = Font(family, 700 if slot.bold else 400)
    width = box.w / (1.2 if slot.caps else 1)  # a slide makes the capitals itself, and they take more room
    while (text := block(words, font, size, width, 1.2)).h > box.h and size > SMALLEST_TEXT:
        size = max(size - 2, SMALLEST_TEXT)
    top = box.y + (box.h - text.h) * {"ctr": 0.5, "b": 1}.get(slot.anchor, 0)
    x, y = box.x + box.w * ANCHORS[slot.align], top + size * (text.leading + cap_height(font)) / 2
    color = legible(slot.color, ground, 4.6)
    return Text(text.lines, x, y, font, size, color, slot.align, text.leading, role=role, id=slot.kind)
