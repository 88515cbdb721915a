"""A design and its table become pages: one if they fit, a taller one if allowed, else several."""

from contextlib import suppress
from dataclasses import replace
from math import ceil, sqrt

from showtable.tools.errors import InputError
from showtable.tools.tables.model import Document
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import TALLEST_AUTO_PAGE, Brief, page_size
from showtable.tools.vector.design.themes import theme_for
from showtable.tools.vector.forms import FORMS, plainer
from showtable.tools.vector.frame import Frame, frames_of
from showtable.tools.vector.page.captions import captions
from showtable.tools.vector.page.compose import chart_area, compose
from showtable.tools.vector.page.flow import flow
from showtable.tools.vector.page.footer import footer_height
from showtable.tools.vector.page.model import Page
from showtable.tools.vector.page.panels import NoRoom
from showtable.tools.vector.page.words import alt_text, words_for
from showtable.tools.vector.pen import Pen, surface
from showtable.tools.vector.reading import read_up
from showtable.tools.vector.scene import Scene
from showtable.tools.vector.text.fitting import TooShort
from showtable.tools.vector.text.measure import is_rtl

_DESIGN_AREA = 1600 * 900


def lay_out(document: Document, design: Design, brief: Brief) -> list[Scene]:
    width, height = page_size(brief.size)
    zoom = max(min(sqrt(width * height / _DESIGN_AREA), width / 900, height / 700), 0.8)
    theme, (subject, stories) = theme_for(design, brief), read_up(document, brief.topic)
    story = next((story for story in stories if story.kind == design.story), None)
    if story is None and design.story and stories:  # last month's finding may not hold this month
        story = stories[0]
    words = words_for(document, design, brief, story, theme)
    pen = Pen(
        theme,
        subject,
        surface(theme.ground, theme.ink, theme.ground, theme.tint),
        [],
        story.focus if story else (),
        brief.series,
        words.accent,
    )
    across, mirror = round(width / zoom), is_rtl(words.headline)
    page = Page(
        across, height * across / width, width, mirror, design.composition, design.compact, words, pen,
        design.motif, brief.art,
    )  # fmt: skip
    grows = brief.size.lower() == "auto"
    scenes = _pages(page, document, design, TALLEST_AUTO_PAGE if grows else page.height)
    return scenes if grows else [replace(scene, height=height) for scene in scenes]


def simplified(design: Design, frame: Frame, document: Document) -> Design | None:
    """The design with this frame's panel in a plainer form."""
    panel = design.panels[frame.index]
    if panel.transpose:
        panel = panel.model_copy(update={"transpose": False, "sort": False})
        frame = frames_of(document, design.with_panel(frame.index, panel))[frame.index]
    form = plainer(frame, document.tables[panel.table])
    if form is None:
        return None
    columns = [] if form == "table" else panel.columns
    return design.with_panel(frame.index, panel.model_copy(update={"form": form, "columns": columns}))


def _pages(page: Page, document: Document, design: Design, tallest: float) -> list[Scene]:
    frames, cuts = frames_of(document, design), dict[int, int]()
    while True:
        above, key = captions(frames)
        try:
            return _fit(replace(page, captions=above, key=key), frames, tallest)
        except NoRoom as failure:
            frame = failure.frame
            across = len(frame.series) + len(frame.extras)
            if frame.form in ("heat", "table") and across > 1:
                cuts[frame.index] = (
                    cuts.get(frame.index, 1) * 2 if across > 24 else cuts.get(frame.index, 1) + 1
                )
            elif plain := simplified(design, frame, document):
                design = plain
                cuts.pop(frame.index, None)
            else:
                raise InputError(
                    "The page is too narrow for this table's text. Choose a larger --size."
                ) from None
            frames = [
                part
                for whole in frames_of(document, design)
                for part in _in_parts(whole, cuts.get(whole.index, 1))
            ]


def _in_parts(frame: Frame, parts: int) -> list[Frame]:
    across = len(frame.series) + len(frame.extras)
    if parts == 1:
        return [frame]
    step = ceil(across / parts)
    cut = [frame.columns(start, start + step) for start in range(0, across, step)]
    return [part if part.series else replace(part, form="table") for part in cut]


def _page(page: Page, frames: list[Frame]) -> Scene:
    scene = compose(page, frames)
    scene.alt_text = alt_text(page.words, frames)
    return scene


def _fit(page: Page, frames: list[Frame], tallest: float) -> list[Scene]:
    above = replace(page, composition="poster" if page.composition in ("poster", "split") else "banner")
    if sum(len(frame.items) for frame in frames if FORMS[frame.form].flows) * 9 < tallest:
        if page.beside:
            with suppress(TooShort, NoRoom):
                return [_page(page, frames)]
        try:
            return [_page(above, frames)]
        except TooShort as short:
            lacking = short.by
        if lacking < 170 or tallest == page.height:
            with suppress(TooShort):
                return [_page(replace(above, compact=True), frames)]
        height = page.height
        while height < tallest and height + lacking <= tallest:
            height = min(ceil((height + lacking * 1.12 + 60) / 100) * 100, tallest)
            try:
                return [_page(replace(above, height=height), frames)]
            except TooShort as short:
                lacking = short.by
    return _several(replace(above, height=tallest, compact=tallest < 1300, number="0 / 0"), frames)


def _several(page: Page, frames: list[Frame]) -> list[Scene]:
    """Notes too long for a footer follow on pages of their own."""
    notes: list[tuple[str, ...]] = []
    if footer_height(page) > page.height / 4:
        for note in page.words.notes:
            longer = replace(page, words=replace(page.words, notes=(*notes[-1], note) if notes else ()))
            if notes and chart_area(longer).h > 0:
                notes[-1] += (note,)
            else:
                notes.append((note,))
        page = replace(page, words=replace(page.words, notes=()))
    sheets = [(page, run) for run in flow(page, frames)]
    sheets += [(replace(page, words=replace(page.words, notes=each)), []) for each in notes]
    while True:  # a run that overflows is halved, and the pages are then numbered again
        count = len(sheets)
        drawn = [
            (sheet, part, scene)
            for number, (sheet, run) in enumerate(sheets, 1)
            for part, scene in _drawn(replace(sheet, number=f"{number} / {count}" if count > 1 else ""), run)
        ]
        if len(drawn) == count:
            return [scene for _, _, scene in drawn]
        sheets = [(sheet, part) for sheet, part, _ in drawn]


def _drawn(page: Page, run: list[Frame]) -> list[tuple[list[Frame], Scene]]:
    try:
        return [(run, _page(page, run))]
    except TooShort as short:
        if len(run) > 1:
            return _drawn(page, run[: len(run) // 2]) + _drawn(page, run[len(run) // 2 :])
        # One row is taller than the page. It is drawn, and the check reports what is cut off.
        return _drawn(replace(page, height=page.height + ceil(short.by) + 1), run)
