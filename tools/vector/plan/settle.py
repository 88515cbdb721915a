"""All that is settled before anything is drawn."""

import re
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from pathlib import Path

from showtable.tools.errors import InputError
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import Loaded, interpret
from showtable.tools.tables.shape.notes import dated_notes, with_one_source
from showtable.tools.tables.shape.words import is_said, parts_of
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.chart.form import Setting
from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.design import LONGEST_TEXT, Design, Panel
from showtable.tools.vector.design.brief import Brief, page_size
from showtable.tools.vector.design.template import read_template
from showtable.tools.vector.design.themes import theme_for
from showtable.tools.vector.design.wishes import patch_from_words
from showtable.tools.vector.page.model import Page
from showtable.tools.vector.plan.disclosures import notes_of, reworded
from showtable.tools.vector.plan.look import icons_for, subject_in, themes_for
from showtable.tools.vector.plan.names import same
from showtable.tools.vector.plan.panels import Planner, Slot
from showtable.tools.vector.plan.sentences import Sentence, filled, proof_of, upheld
from showtable.tools.vector.plan.steering import Steering, faults_in, names_in
from showtable.tools.vector.plan.undrawn import Source
from showtable.tools.vector.story.english.grammar import is_english, is_foreign, stems
from showtable.tools.vector.story.qualifiers import small_print
from showtable.tools.vector.story.subtitle import basis_of, measure_and_unit
from showtable.tools.vector.story.words import Words, words_for
from showtable.tools.vector.subject import Subject
from showtable.tools.vector.text.measure import is_rtl

UNUSED_STYLE = "These words of the style had no effect"
_DESIGN_AREA = 1600 * 900


@dataclass
class Plan:
    asked: Design
    """The patch, over the wishes in the brief's style."""
    design: Design
    """With all but the panels and the composition filled in."""
    subject: Subject
    themes: list[str]
    page: Page
    slots: list[Slot]
    steering: Steering
    notes: tuple[str, ...]
    reworded: dict[str, str]
    """Small print that the page says in other words."""


def plan(table: Loaded, patch: Design, brief: Brief) -> Plan:
    """Raises InputError with every fault of the patch that can be told apart."""
    if len(brief.topic) > LONGEST_TEXT:
        raise InputError(f"The topic has {len(brief.topic):,} characters; the limit is {LONGEST_TEXT}.")
    wished, unused = patch_from_words(brief.style) if brief.style else (None, [])
    asked = wished.patched(patch) if wished else patch
    form = asked.panels[0].form if len(asked.panels) == 1 else None
    document = _localised(interpret(table, brief.topic, asked.reading, asked.shape, form), table, brief.topic)
    asked, notes = upheld(asked, Source(table, brief.topic, document))
    typeset = Typesetter(document, asked.decimals)
    steered = asked.highlight or asked.colors or asked.rename or asked.notes or asked.lines or asked.ranges
    names = names_in(typeset) if steered else {}
    faults = list(faults_in(asked, names))
    if renamed := {
        names[same(entry.label)]: entry.text for entry in asked.rename if same(entry.label) in names
    }:
        typeset = Typesetter(document, asked.decimals, renamed)
        names = names_in(typeset) | names
    subject = subject_in(document, brief.topic)
    themes = themes_for(document, subject)
    name = asked.theme or themes[brief.seed % len(themes)]
    try:
        theme = theme_for(Design(theme=name), brief)
    except InputError as fault:
        faults.append(str(fault))
    if faults:
        raise InputError(" ".join(faults))
    template = None
    if brief.template:
        template = read_template(Path(brief.template))
        name, theme = "plain", template.theme
        if brief.size != "auto" or (brief.theme or asked.theme or name) != name:
            notes.append("The template decides the size, colours and fonts, in place of any size or theme.")
    worded = partial(
        words_for, document, typeset, brief.topic, story=asked.story, headline=asked.headline,
        marked=_wants_marks(asked),
        hero=asked.hero, highlight=asked.highlight and [names[same(label)] for label in asked.highlight],
    )  # fmt: skip
    words, said = worded(subtitle=asked.subtitle), asked
    if _echoes(words, asked):
        words, said = worded(), asked.model_copy(update={"subtitle": None})
        notes.append("The model's subtitle would repeat the headline, so the rules' is printed.")
    retold = reworded(document, said, renamed)
    words, printed = _with_basis(words, said, typeset, retold), filled(said, typeset)
    if theme.sober and not asked.hero:
        words = replace(words, hero="", caption="")
    icons = (
        asked.icons if asked.icons is not None else [] if theme.sober else icons_for(document, brief.topic)
    )
    width, height = page_size(brief.size)
    across = round(width / max(min(sqrt(width * height / _DESIGN_AREA), width / 900, height / 700), 0.8))
    if template:
        across, width, height = template.width, template.width, template.height
    foot = _foot(typeset, printed, words, retold)
    page = Page(
        across, height * across / width, width, theme, typeset, words, *foot,
        compact=asked.compact, mirror=is_rtl(words.headline),
        fixed_series=brief.series, own_subtitle=printed.subtitle is not None, template=template,
    )  # fmt: skip
    steering = Steering(
        printed, words, typeset, names, {choice.label: choice.icon for choice in icons}, retold
    )
    setting = Setting(brief.topic or document.title, across - 2 * page.margin, True, theme.sober)
    lead = (words.focus[0].table, words.focus[0].column) if words.focus else None
    slots = Planner(typeset, setting, steering, lead).slots(
        asked.panels or [Panel(form="table")] * bool(words.unlike)
    )
    if words.unlike or not (words.crowns or words.focus):
        guesses = (*document.assumptions, _withheld(words, slots[0]))
        typeset.document = document.model_copy(update={"assumptions": guesses})
    decided = {
        "version": 2, "reading": document.reading, "shape": document.shape, "story": words.kind,
        "headline": asked.headline, "theme": name.lower(), "kit": asked.kit, "icons": icons,
    }  # fmt: skip
    notes += [f"{UNUSED_STYLE}: {', '.join(unused)}."] * bool(unused)
    design = asked.model_copy(update=decided)
    return Plan(asked, design, subject, themes, page, slots, steering, tuple(notes), retold)


def _localised(document: Document, table: Loaded, topic: str) -> Document:
    """Whole numbers have no decimal mark to follow, but semicolons between them tell of a comma."""
    if not is_foreign(topic) or is_english(topic):
        return document
    cells = (row.cells[c] for t in document.tables for c in t.value_columns for row in t.rows[:200])
    comma = all(block.convention == "comma" for block in table.blocks) and all(
        "." not in cell.text and "," not in cell.text for cell in cells
    )
    return document.model_copy(update={"foreign": True} | ({"decimal_mark": ","} if comma else {}))


def _withheld(words: Words, slot: Slot) -> str:
    if not words.unlike:
        return "The table does not show which row leads, so none is singled out (--better, --headline)."
    form = (slot.option(FORMS["bars"]) or slot.options()[0]).form.name
    return f"{words.unlike}, so no lengths are drawn (--form {form})."


def _wants_marks(asked: Design) -> bool:
    """It asks for something that a printed table cannot give."""
    wishes = (asked.kit, asked.lines, asked.ranges, asked.colors, asked.story not in (None, "none"))
    return any(wishes) or any(panel.form != "table" for panel in asked.panels)


def _has_models_subtitle(asked: Design) -> bool:
    return bool(asked.subtitle and proof_of(Sentence("subtitle", "subtitle", asked.subtitle), asked))


def _echoes(words: Words, asked: Design) -> bool:
    """A subtitle carries the topic for a model's own headline. Under the topic itself, it says it twice."""
    if asked.headline or not _has_models_subtitle(asked):
        return False
    headline = stems(words.headline)
    return 3 * len(headline & stems(words.subtitle_lead)) >= 2 * len(headline) > 2


def _with_basis(words: Words, asked: Design, typeset: Typesetter, retold: dict[str, str]) -> Words:
    """No subtitle can leave unsaid what was left out, nor a model's the unit."""
    document, said = typeset.document, same(f"{words.headline} {words.subtitle_lead}")
    scopes = [parts_of(table.computed).scope for table in document.tables]
    if asked.subtitle is None:
        for old in filter(retold.get, scopes):
            words = replace(words, subtitle_rest=words.subtitle_rest.replace(old, retold[old]))
    if not asked.subtitle:
        return words
    unit = measure_and_unit(document, typeset)[1] if _has_models_subtitle(asked) else ""
    owed = dict.fromkeys((unit, *(retold.get(scope, scope) for scope in scopes)))
    unsaid = (
        fact for fact in owed if fact and not re.search(rf"(?<![^\W\d]){re.escape(same(fact))}(?!\w)", said)
    )
    if not (rest := "".join(f", {fact}" for fact in unsaid)):
        return words
    return replace(words, subtitle_lead=words.subtitle_lead.rstrip("."), subtitle_rest=rest)


def _foot(
    typeset: Typesetter, design: Design, words: Words, retold: dict[str, str]
) -> tuple[tuple[str, ...], str]:
    """The notes and the source. What the words above do not say of the table's own title comes first."""
    document, said = typeset.document, f"{words.headline}\n{words.subtitle_lead}{words.subtitle_rest}"
    name, bracket, aside = document.title.removesuffix(")").partition(" (")
    title = aside if bracket and ")" not in aside and is_said(name, said) else document.title
    notes = (
        title * (document.title not in retold and not is_said(title, said)),
        *(basis_of(table, said) for table in document.tables if retold.get(basis_of(table, "")) != ""),
        *(retold.get(note, note) for note in notes_of(document)),
    )
    moved = [*(note for note in small_print(document) if note in said), *dated_notes(document)]
    own = [typeset.note(note) for note in dict.fromkeys(notes) if note and note not in moved]
    own, source = (own, design.source) if design.source else with_one_source(own)
    return tuple(dict.fromkeys(filter(None, (*own, design.footnote)))), source
