"""Composes one page: the story, the panels, the motif and the base band."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from showtable.tools.vector.frame import Frame
from showtable.tools.vector.page import header, motif
from showtable.tools.vector.page.backdrop import backdrop
from showtable.tools.vector.page.compositions import Rooms, above, beside, inset
from showtable.tools.vector.page.footer import footer, footer_height, has_band
from showtable.tools.vector.page.model import Page
from showtable.tools.vector.page.panels import draw_panels
from showtable.tools.vector.page.space import Space, boxes_of, call_out
from showtable.tools.vector.page.transform import transform
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Rect, Scene
from showtable.tools.vector.text.fitting import TooShort, need

CROWDED = 700
"""A chart of more marks than this has no empty corner worth looking for."""


def compose(page: Page, frames: Sequence[Frame]) -> Scene:
    """Raises TooShort or NoRoom if the panels do not fit."""
    if page.composition == "banner" and page.wide and not page.compact and _falls_away(frames):
        with suppress(TooShort):
            return _compose(page, frames, inset)
    return _compose(page, frames, beside if page.beside else above)


def chart_area(page: Page) -> Box:
    return above(page, page.fresh_pen()).panels


def _falls_away(frames: Sequence[Frame]) -> bool:
    if (
        len(frames) != 1
        or len(frames[0].series) != 1
        or frames[0].form not in ("columns", "vessels", "bubbles", "area")
        or frames[0].low < 0
    ):
        return False
    numbers = frames[0].numbers
    limit = frames[0].high * (0.45 if frames[0].form == "bubbles" else 0.62)
    return all((number or 0) <= limit for number in numbers[int(len(numbers) * 0.56) :])


def _compose(page: Page, frames: Sequence[Frame], composition: Callable[[Page, Pen], Rooms]) -> Scene:
    story, pen, theme = page.fresh_pen(), page.fresh_pen(), page.pen.theme
    area, home, grounded = composition(page, story)
    need(area, 0)
    panels = draw_panels(frames, area, pen, page.captions) if frames else []
    floor, hosted = pen.places.get("floor"), pen.places.get("motif")
    band_top = floor.y if floor else page.height - footer_height(page)
    stage = pen.over(theme.band) if page.plated else pen
    if len(frames) == 1 and len(pen.marks) < CROWDED:
        space = Space(area._replace(h=min(area.h, band_top - area.y)), pen.marks)
        if composition is inset:
            space.claim([box for mark in story.marks for box in boxes_of(mark)] + ([home] if home else []))
        for callout in page.words.story.callouts if page.words.story else ():
            call_out(callout, space, pen)
        smallest = max(230, min(home[2:]) * (1.5 if grounded else 1.25) if home else 0)
        if not hosted and composition is not inset and (corner := space.corner(400, smallest)):
            if composition is above:
                story = page.fresh_pen()
                above(page, story, with_motif=False)
            if composition is above or not home or header.share_strip(page.words, home, stage):
                grounded, stage = band_top - corner.bottom < 40, pen
                home = corner._replace(h=band_top - corner.y) if grounded else corner
    if page.motif and not page.art:
        _illustrate(page, page.motif, hosted, home, grounded, stage)
    banded = floor or has_band(page)
    footer(page, pen.over(theme.band) if banded else pen)
    band = [Rect(0, band_top, page.width, page.height - band_top, fill=theme.band)] if banded else []
    width, height = round(page.width), round(page.height)
    ground = backdrop(theme, width, height, page.beside, page.pixels, page.mirror)
    scene = Scene(
        width, height, theme.ground, ground, [*story.marks, *band, *pen.marks], hosted or home, panels
    )
    return transform(scene, page.pixels, round(page.height * page.pixels / width), page.mirror)


def _illustrate(
    page: Page, name: str, hosted: Box | None, home: Box | None, grounded: bool, pen: Pen
) -> None:
    """A form that holds the motif leaves the story a related thing, so that nothing is drawn twice."""
    if hosted:
        motif.emblem(name, hosted, pen)
        others = pen.subject.extras if name == pen.subject.motif else ()
        if not others:
            if home and page.beside:
                header.share_strip(page.words, home, pen)
            return
        name = others[0]
    if home:
        (motif.scene if grounded else motif.badge)(name, home, pen)
