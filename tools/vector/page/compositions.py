"""Where the story goes on a page, and what room that leaves. Each composition draws the story's words."""

from math import sin
from typing import NamedTuple

from showtable.tools.vector.page import header
from showtable.tools.vector.page.footer import footer_height
from showtable.tools.vector.page.model import Page
from showtable.tools.vector.page.words import Words
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Poly, Rect
from showtable.tools.vector.scene.colors import fade
from showtable.tools.vector.text.fitting import Block, need


class Rooms(NamedTuple):
    panels: Box
    motif: Box | None
    grounded: bool = False
    """Whether the motif has an edge to stand on."""


def _panels_below(page: Page, top: float) -> Box:
    return Box(page.margin, top, page.width - 2 * page.margin, page.height - footer_height(page) - 30 - top)


def _side_plate(edge: float, height: float, pen: Pen) -> None:
    """Its edge is straight in a theme with sharp corners, and flows in one with round ones."""
    if pen.theme.radius < 12:
        pen.marks.append(Rect(0, 0, edge, height, fill=pen.theme.band))
        return
    for shift, phase, color in ((16, 1.2, fade(pen.theme.ramp[0], 0.3)), (-2, 0.3, pen.theme.band)):
        wave = [(edge + shift + 22 * sin(phase + n / 7), height * n / 42) for n in range(43)]
        pen.marks.append(Poly([(0, 0), *wave, (0, height)], fill=color))


def beside(page: Page, pen: Pen) -> Rooms:
    """The story down the left third, with the motif standing on the base band."""
    margin, words, width = page.margin, page.words, min(page.width * 0.3, 560)
    ground, edge = page.height - footer_height(page), margin + width + 48
    ink = pen.over(pen.theme.band) if page.plated else pen
    if page.plated:
        _side_plate(edge, page.height, pen)
    top = header.kicker(words, margin, 58, width, ink)
    hero = header.hero_blocks(words, width, 92, ink)
    below = hero[0].h + hero[1].h + 30 if hero else 0
    room = max(min(ground - top - below - 290, 250 if hero else 340), 170)
    y = header.headline(words, Box(margin, top, width, room), 76, ink)
    if hero:
        y = header.hero(words, hero, margin, y + 26, ink)
    spare = Box(margin - 14, y + 20, width + 28, ground - y - 20)
    need(spare, -10)
    left = edge + (56 if page.plated else 24)
    panels = Box(left, 58, page.width - margin - left, ground - 30 - 58)
    return Rooms(panels, spare.below(max(spare.h - 400, 0)) if spare.h >= 120 else None, True)


def _ruled_hero(words: Words, hero: tuple[Block, Block], right: float, middle: float, pen: Pen) -> None:
    width, height = max(text.w for text in hero), hero[0].h + hero[1].h + 4
    top = middle - height / 2
    pen.marks.append(Rect(right - width - 24, top + 10, 2, height - 10, fill=fade(pen.on.ink, 0.25)))
    header.hero(words, hero, right - width, top, pen)


def above(page: Page, pen: Pen, with_motif: bool = True) -> Rooms:
    """The story across the top. Without the motif, the hero takes its place."""
    margin, words, compact = page.margin, page.words, page.compact
    width, top = page.width - 2 * margin, 36.0 if compact else 54.0
    ink = pen.over(pen.theme.band) if page.plated else pen
    staged = page.plated and page.wide and not compact  # the motif stands on the plate's edge
    side = (110 if compact else 270 if staged else 200) if page.motif or page.art else 0
    if page.wide:
        hero = header.hero_blocks(words, 290 if staged else 320, 56 if compact else 88, ink)
    else:
        hero = None if compact else header.hero_blocks(words, width * 0.55, 120, ink)
    hero_w, hero_h = (max(text.w for text in hero), hero[0].h + hero[1].h + 4) if hero else (0, 0)
    if page.wide or not hero:
        text_w = width - (hero_w and hero_w + 64) - (side and side + 34 + 18 * staged)
        y = header.kicker(words, margin, top, text_w, ink)
        height = 70.0 if compact else 150.0 if page.wide else 250.0
        y = header.headline(words, Box(margin, y, text_w, height), 54 if compact else 88, ink)
        y = max(y, top + hero_h, top + min(side, 200) - 40)
        if hero:
            _ruled_hero(
                words,
                hero,
                margin + width - (side + 30 + 18 * staged) * bool(side and with_motif),
                (top + y) / 2,
                ink,
            )
        home = Box(margin + width - side, (top + y - side) / 2, side, side)
    else:
        tall = page.height > page.width * 1.3
        y = header.kicker(words, margin, top + 30 * tall, width, ink)
        y = header.headline(words, Box(margin, y, width, 300 if tall else 150), 104 if tall else 84, ink) + 16
        side = side and (310 if tall else 190)
        height = max(hero_h, side)
        header.hero(words, hero, margin, y + (height - hero_h) / 2, ink)
        home = Box(margin + width - side * 1.1, y + (height - side) / 2, side, side)
        y += height
    if page.plated:
        y += 16 if compact else 34
        if staged:
            home = Box(margin + width - side - 16, 24, side + 56, y - 24)
        rule = Rect(0, y, page.width, 6, fill=pen.theme.palette[0])
        pen.marks[:0] = [Rect(0, 0, page.width, y, fill=pen.theme.band), rule]
    return Rooms(_panels_below(page, y + (20 if compact else 34)), home if side else None, staged)


def inset(page: Page, pen: Pen) -> Rooms:
    """The headline across the top, and the hero and motif in the corner that falling columns leave empty."""
    margin, words, side = page.margin, page.words, 340 if page.motif or page.art else 0
    width = page.width - 2 * margin - side - 30
    y = header.kicker(words, margin, 54, width, pen)
    y = header.headline(words, Box(margin, y, width, 140), 92, pen)
    if hero := header.hero_blocks(words, 300, 88, pen):
        _ruled_hero(words, hero, margin + width, y + 22 + (hero[0].h + hero[1].h) / 2, pen)
    home = Box(page.width - margin - side + 16, 44, side, side) if side else None
    return Rooms(_panels_below(page, y + 22), home)
