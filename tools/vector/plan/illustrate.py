"""Which kit a table gets, if any, and its page in that kit."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from showtable.tools.errors import InputError
from showtable.tools.findings import Finding
from showtable.tools.tables.typeset.names import words_of
from showtable.tools.vector.chart.form import adds_up
from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.chart.framing import largest_first, with_target_lines
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import Brief, page_size
from showtable.tools.vector.kits.choose import Misfit, kit_names, kit_text, kits_for
from showtable.tools.vector.page.alt_text import alt_text
from showtable.tools.vector.page.compose import identify
from showtable.tools.vector.page.layout import captioned
from showtable.tools.vector.plan.settle import Plan
from showtable.tools.vector.scene import Scene
from showtable.tools.vector.story.words import Words

_MOST_TRIED, _MOST_LABELS = 4, 60
_REPLACEABLE = {
    *("bars", "columns", "lollipops", "grouped_bars", "grouped_columns", "dumbbell", "slope", "multiples"),
    *("donut", "rings", "waffle", "treemap", "stacked_bars", "rating_bars", "figures", "lines", "area"),
}
"""Any other form, such as a map or a histogram, says something that a kit cannot."""


class Illustrated(NamedTuple):
    frame: Frame
    """Its form is the one to fall back on."""
    words: Words
    """With the chart's own title and measure in the subtitle."""
    scene: Scene
    findings: list[Finding]


def is_saved(design: Design) -> bool:
    """A completed design names a theme and a form beside its kit, for tables that the kit does not fit."""
    return all((design.theme, design.composition, design.story, design.panels and design.panels[0].form))


def overruling(asked: Design, brief: Brief) -> list[str]:
    """What was asked for that no kit can give."""
    own = not is_saved(asked)
    wishes = {
        "a theme": brief.theme or (own and asked.theme),
        "a form": own and any(panel.form for panel in asked.panels),
        "a composition": own and asked.composition,
        "icons": own and asked.icons,
        "a hero figure": asked.hero,
        "a template": brief.template,
    }
    return [name for name, given in wishes.items() if given]


def suited_kits(settled: Plan, brief: Brief) -> list[str]:
    """The built-in kits that the rules would try, best first."""
    asked, page = settled.asked, settled.page
    if settled.subject.grave or overruling(asked, brief) or asked.theme or asked.compact:
        return []
    if len(settled.slots) != 1 or page.mirror or brief.series:
        return []
    frame = settled.slots[0].frames[0]
    lower = any(frame.table.columns[column].better == "lower" for column in frame.binding.columns)
    if lower or page.words.unlike or not page.words.crowns:
        return []  # the longest mark would look like the winner
    headers = [column.name for column in frame.table.columns[:_MOST_LABELS]]
    labels = [item.name for item in frame.items[:_MOST_LABELS] if item.kind != "other"]
    kits = kits_for(brief.topic or page.typeset.document.title, headers, labels, brief.seed)
    return kits[:_MOST_TRIED] if kits and settled.slots[0].ranked()[0].form.name in _REPLACEABLE else []


def fitting_kits(settled: Plan, brief: Brief) -> list[str]:
    """The built-in kits that take such data. Raises Misfit if no kit could."""
    from showtable.tools.vector.kits.format.kit import read_kit
    from showtable.tools.vector.kits.page import Content, might_fit

    if len(settled.slots) != 1:
        raise Misfit("a kit draws one chart, and this table needs several")
    found, page, frames = [], settled.page, list(_frames(settled))
    for name in kit_names():
        layouts = read_kit(kit_text(name))
        for frame in frames:
            whole = len(frame.series) == 1 and adds_up(frame, frame.values)
            if might_fit(layouts, Content(frame, page.typeset, page.words, (), whole), page_size(brief.size)):
                found.append(name)
                break
    return found


def illustrate(settled: Plan, brief: Brief, kit: str, asked: bool) -> Illustrated:
    """Raises Misfit with the reason, or InputError if the kit itself is bad."""
    from showtable.tools.vector.kits.format.kit import read_kit
    from showtable.tools.vector.kits.page import Content, draw_page

    layouts, page = read_kit(kit_text(kit)), settled.page
    if wishes := overruling(settled.asked, brief):
        raise Misfit(f"a kit has its own look, and cannot go with {' or '.join(wishes)}")
    if len(settled.slots) != 1:
        raise Misfit("a kit draws one chart, and this table needs several")
    misfits = []
    for frame in _frames(settled):
        if frame.extras and not asked and len(settled.slots[0].ranked()[0].frame.series) > 1:
            continue  # that column deserves marks of its own
        if faults := list(settled.steering.unmet([frame])):
            raise InputError(" ".join(faults))
        words = page.words
        said = [words.subtitle_lead + words.subtitle_rest, frame.title, frame.caption]
        if (
            frame.label
            and frame.has_bare_labels
            and not set(words_of(frame.label.text)) <= set(words_of(f"{words.headline} {said[0]}"))
        ):
            said.append(f"by {frame.label.text.lower()}")
        words = replace(
            words,
            hero="",
            caption="",
            subtitle_rest=", ".join(filter(None, said)).removeprefix(words.subtitle_lead),
        )
        whole = len(frame.series) == 1 and adds_up(frame, frame.values)
        content = Content(frame, page.typeset, words, (*page.notes, page.source), whole)
        try:
            scene, findings = draw_page(layouts, content, page_size(brief.size), asked)
        except Misfit as misfit:
            misfits.append(misfit)
            continue
        identify(scene.marks, page.typeset.document)
        scene.alt_text = alt_text(words, [frame], "An illustrated chart")
        return Illustrated(frame, words, scene, findings)
    raise misfits[0] if misfits else Misfit("no chart can show this table")


def _frames(settled: Plan) -> Iterator[Frame]:
    """The table as typed, and then turned."""
    slot = settled.slots[0]
    for frame in slot.frames:
        options = slot._replace(frames=[frame]).options()
        if form := slot.asked.form or (options and options[0].form.name):
            sort = frame.order == "none" if slot.asked.sort is None else slot.asked.sort
            arranged = with_target_lines(frame)
            arranged = largest_first(arranged) if sort and frame.series else arranged
            if sort and not frame.binding.transpose:  # the leftovers come last of all, as they were typed
                items = sorted(arranged.items, key=lambda i: i.ref.row if i.kind == "other" and i.ref else -1)
                arranged = replace(arranged, items=items)
            yield captioned([replace(arranged, form=form)], settled.page)[0]
