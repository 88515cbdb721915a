"""The way in to the renderer: a table and a patch become a finished design and its pages."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from showtable.tools.errors import InputError
from showtable.tools.findings import Finding
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import Loaded
from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.check import check
from showtable.tools.vector.design import Design, Panel
from showtable.tools.vector.design.brief import TALLEST_AUTO_PAGE, Brief, page_size
from showtable.tools.vector.design.template import read_template
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.page.alt_text import alt_text
from showtable.tools.vector.page.layout import lay_out
from showtable.tools.vector.page.slide import cover
from showtable.tools.vector.plan.illustrate import illustrate, is_saved, suited_kits
from showtable.tools.vector.plan.look import composition_for
from showtable.tools.vector.plan.panels import panel_of, ranked_alike
from showtable.tools.vector.plan.settle import Plan, plan
from showtable.tools.vector.scene import Icon, Scene
from showtable.tools.vector.scene.points import Point, points


class Suitability(NamedTuple):
    form: str
    score: int | None
    """None if the form cannot show the table."""
    reason: str


@dataclass
class Drawing:
    plan: Plan
    design: Design
    """The patch, with all that the rules added."""
    frames: list[Frame]
    scenes: list[Scene]
    on_pixels: Sequence[Finding] = ()
    """What a kit found wrong with its art as rasterised."""

    @property
    def document(self) -> Document:
        return self.plan.page.typeset.document

    @property
    def notes(self) -> tuple[str, ...]:
        """What a person should know, such as words of the style that had no effect."""
        return self.plan.notes

    @cached_property
    def findings(self) -> list[Finding]:
        return [
            *check(
                self.scenes,
                self.document,
                self.plan.page.typeset,
                self.sentences(),
                self.plan.page.own_subtitle,
                self.plan.reworded,
            ),
            *self.on_pixels,
        ]

    @cached_property
    def points(self) -> list[Point]:
        return points(self.document, self.scenes)

    def sentences(self) -> Iterator[str]:
        """All that the page may say beyond the table's own cells."""
        page, words = self.plan.page, self.plan.page.words
        yield from (words.headline, words.subtitle_lead + words.subtitle_rest, words.hero, words.caption)
        yield from (page.source, *page.notes)
        yield from (f"{n} / {len(self.scenes)}" for n in range(1, len(self.scenes) + 1))
        for frame in self.frames:
            yield from (frame.title, frame.caption)
            yield from (item.text for item in frame.items[-1:] if item.status != "actual")
            for remark in frame.remarks:
                yield from (remark.text, f"{remark.about}: {remark.text}")
            for text in frame.guide_texts:
                yield from (text, f"Shaded: {text}", f"Dashed line: {text}")

    def forms(self, panel: int = 0) -> list[Suitability]:
        """Every form, best first, with why it suits a panel or what it lacks."""
        slot = self.plan.slots[panel]
        able = {option.form.name: Suitability(option.form.name, *option.fit) for option in slot.options()}
        unable = [
            Suitability(n, None, f"it needs {slot.lacks(form)}") for n, form in FORMS.items() if n not in able
        ]
        return [*able.values(), *unable]


def draw(table: Loaded, patch: Design | None, brief: Brief) -> Drawing:
    """Raises InputError if what was asked for cannot be done."""
    patch = patch or Design()
    try:
        return _draw(table, patch, brief)
    except InputError as misfit:
        if not (patch.panels and all(panel.optional for panel in patch.panels)):
            raise
        drawing = _draw(table, patch.patched(Design(panels=[])), brief)
        drawing.plan.notes += (f"The rules chose the charts, as the design's do not fit. {misfit}",)
        return drawing


def _draw(table: Loaded, patch: Design, brief: Brief) -> Drawing:
    settled = plan(table, patch, brief)
    if kit := settled.asked.kit:
        try:
            return _in_kit(settled, brief, kit, asked=True)
        except Misfit as misfit:
            reason = f"The kit cannot draw this table: {misfit}."
            if not is_saved(settled.asked):
                raise InputError(f"{reason} Use another kit, or --kit none.") from None
            settled.notes += (f"{reason} The design's form and theme are used.",)
    elif "kit" not in settled.asked.model_fields_set and (chosen := next(_in_kits(settled, brief), None)):
        return chosen
    options = ranked_alike(settled.slots)
    firsts = [each[0].framed(n) for n, each in enumerate(options)]
    if faults := list(settled.steering.unmet(firsts)):
        raise InputError(" ".join(faults))
    page = settled.page
    composition = settled.asked.composition or composition_for(firsts, page.theme)
    grows = brief.size.lower() == "auto" and not page.template
    frames, sheets = lay_out(
        replace(page, composition=composition),
        settled.slots,
        options,
        TALLEST_AUTO_PAGE if grows else page.height,
    )
    if faults := list(settled.steering.unseen(frames, [sheet.scene for sheet in sheets])):
        raise InputError(" ".join(faults))
    settled.page = replace(page, words=sheets[0].page.words)
    for sheet in sheets:
        sheet.scene.alt_text = alt_text(sheet.page.words, sheet.frames)
        sheet.scene.height = sheet.scene.height if grows or page.template else page_size(brief.size)[1]
    drawn = {"panels": [panel_of(frame) for frame in frames], "composition": composition, "kit": None}
    if settled.design.icons and not any(isinstance(mark, Icon) for mark in sheets[0].scene.marks):
        drawn["icons"] = []
        unused = "No icons are drawn: they need a form with a place for them, and one for every row."
        settled.notes += (unused,) * bool(settled.asked.icons)
    return Drawing(
        settled, settled.design.model_copy(update=drawn), frames, [sheet.scene for sheet in sheets]
    )


def _in_kit(settled: Plan, brief: Brief, kit: str, asked: bool) -> Drawing:
    frame, words, scene, findings = illustrate(settled, brief, kit, asked)
    settled = replace(settled, page=replace(settled.page, words=words))
    composition = settled.asked.composition or composition_for([frame], settled.page.theme)
    drawn = {"panels": [panel_of(frame)], "composition": composition, "kit": kit}
    return Drawing(settled, settled.design.model_copy(update=drawn), [frame], [scene], findings)


def _in_kits(settled: Plan, brief: Brief) -> Iterator[Drawing]:
    """In each kit that suits the subject, fits the data and passes the check."""
    for kit in suited_kits(settled, brief):
        with suppress(Misfit):
            if not (drawing := _in_kit(settled, brief, kit, asked=False)).findings:
                yield drawing


def title_pages(title: str, subtitle: str, brief: Brief) -> list[Scene]:
    """What a deck opens with: its template's title slide, if it has a template."""
    return [cover(title, subtitle, read_template(Path(brief.template)))] if brief.template else []


def alternatives(table: Loaded, patch: Design | None, brief: Brief, count: int) -> list[Design]:
    """Up to `count` different designs that all honour the patch, the first choice first."""
    return list(islice(_alternatives(table, patch or Design(), brief), count))


def _alternatives(table: Loaded, patch: Design, brief: Brief) -> Iterator[Design]:
    first = draw(table, patch, brief)
    yield (seen := [first.design])[0]
    settled = first.plan
    if first.design.kit and settled.asked.kit:
        return
    if not (brief.theme or settled.asked.theme or (settled.page.theme.sober and not first.design.kit)):
        seen.append(draw(table, settled.asked.patched(Design(theme="plain", kit=None)), brief).design)
        yield seen[-1]
    for other in islice(_in_kits(plan(table, patch, brief), brief), 1, 3) if first.design.kit else ():
        seen.append(other.design)
        yield other.design
    themes = [theme for theme in settled.themes if theme != first.design.theme or first.design.kit]
    forms = [[o for o in slot.ranked() if o.fit.score >= 15] or slot.ranked()[:1] for slot in settled.slots]
    for turn in range(1, 4 * len(THEMES)):
        panels = [panel_of(each[turn % len(each)].framed(n)) for n, each in enumerate(forms)]
        varied = Design(theme=themes[(turn - 1) % len(themes)], panels=panels)
        with suppress(InputError):  # a form may have no room
            design = draw(table, varied.patched(settled.asked).patched(Design(panels=panels)), brief).design
            if design not in seen:
                seen.append(design)
                yield design


def mended(drawing: Drawing, patch: Design | None) -> Design | None:
    """The patch with a change that answers the check's findings, or None if nothing is left to try.

    A faulty panel takes the next best form, unless its form was asked for. Then the words get less room.
    """
    if drawing.design.kit:  # the rules choose only kits that pass, so this one was asked for
        return None
    patch, panels = patch or Design(), list(drawing.design.panels)
    curable = [finding for finding in drawing.findings if finding.kind != "missing_glyph"]
    for n in {finding.panel for finding in curable if finding.panel is not None}:
        slot = drawing.plan.slots[n]
        free = slot._replace(asked=Panel()).ranked()
        later = (
            free[[option.form.name for option in free].index(drawing.frames[n].form) + 1 :]
            if not slot.asked.form
            else []
        )
        if later:
            panels[n] = panel_of(later[0].framed(n))
    if panels != drawing.design.panels:
        return patch.patched(Design(panels=panels))
    return patch.patched(Design(compact=True)) if curable and not drawing.design.compact else None
