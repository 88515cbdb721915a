"""Draws each panel in the best form that has room on the page."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from showtable.tools.errors import InputError
from showtable.tools.tables.shape.words import is_said, unit_stem
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.page.fit import Sheet, fit
from showtable.tools.vector.page.model import Page
from showtable.tools.vector.page.panel import NoRoom
from showtable.tools.vector.plan.panels import Option, Slot
from showtable.tools.vector.story.english.grammar import capital
from showtable.tools.vector.story.english.labels import mid_sentence


def lay_out(
    page: Page, slots: Sequence[Slot], options: Sequence[Sequence[Option]], tallest: float
) -> tuple[list[Frame], list[Sheet]]:
    """The frame that was drawn for each slot, and the pages."""
    turns, cuts = [0] * len(slots), [1] * len(slots)
    while True:
        frames = captioned([options[n][turn].framed(n) for n, turn in enumerate(turns)], page)
        worded = _with_caption(page, frames[0]) if len(frames) == 1 else page
        try:
            parts = [
                part for frame, count in zip(frames, cuts, strict=True) for part in _in_parts(frame, count)
            ]
            return frames, fit(worded, parts, tallest)
        except NoRoom as failure:
            n, across = failure.frame.index, len(failure.frame.series) + len(failure.frame.extras)
        form, last = frames[n].form, turns[n] == len(options[n]) - 1
        if across > 1 and (form == "table" or (form == "heat" and (last or across > 12))):
            cuts[n] = cuts[n] * 2 if across > 24 else cuts[n] + 1
        elif not last:
            turns[n], cuts[n] = turns[n] + 1, 1
        elif form == "table":
            raise InputError("The page is too narrow for this table's text. Choose a larger --size.")
        else:
            raise InputError(
                f"The form {form!r} has no room for this table at this --size. {slots[n].advice()}"
            )


def _with_caption(page: Page, frame: Frame) -> Page:
    """A lone chart's caption joins the subtitle, unless someone wrote that."""
    words, caption = page.words, frame.caption
    if not caption or page.own_subtitle:
        return page
    frame.caption = ""
    if not words.subtitle_lead + words.subtitle_rest:
        return replace(page, words=replace(words, subtitle_lead=capital(caption)))
    lower = mid_sentence(caption)
    more = (
        f" {capital(lower)}." if (words.subtitle_lead + words.subtitle_rest).endswith(".") else f", {lower}"
    )
    return replace(page, words=replace(words, subtitle_rest=words.subtitle_rest + more))


def _in_parts(frame: Frame, parts: int) -> list[Frame]:
    across = len(frame.series) + len(frame.extras)
    if parts == 1:
        return [frame]
    step = ceil(across / parts)
    cut = [frame.narrowed(start, start + step) for start in range(0, across, step)]
    return [part if part.series else replace(part, form="table") for part in cut]


def captioned(frames: list[Frame], page: Page) -> list[Frame]:
    """A chart prints no header for one series, nor a unit for any, so they are said once over it."""
    words, typeset = page.words, page.typeset
    said = f"{words.headline} {words.subtitle_lead}{words.subtitle_rest}"
    for frame in frames:
        alone, frame.title = (frame.title, "") if len(frames) == 1 else ("", frame.title)
        at, columns = frame.binding.table, frame.binding.columns
        if frame.form == "table":
            headless = {typeset.unit(at, c) for c in frame.table.value_columns if typeset.shares_unit(at)}
            owed = [unit for unit in headless if unit.casefold() not in said.casefold()]
            frame.caption = ", ".join([alone] * (not is_said(alone, said)) + owed)
            continue
        lone = (
            len(frame.series) == 1
            and frame.form != "gantt"
            and (frame.series[0].text if frame.binding.transpose else typeset.measure(at, columns[0]))
        )
        units = (
            {typeset.unit(at, column) for column in columns}
            if frame.unit is not None or typeset.shares_unit(at)
            else set()
        )
        unit = units.pop() if len(units) == 1 else ""
        facts = [alone, (lone or "") * (not page.own_subtitle or len(frames) > 1), unit]
        least_wins = {(c.better, c.measure == "rank") for c in map(frame.table.columns.__getitem__, columns)}
        facts += ["lower is better"] * (least_wins == {("lower", False)} and not page.own_subtitle)
        if FORMS[frame.form].compact and len(frame.extras) == 1 and (ref := frame.extras[0].ref):
            on_cards = frame.form == "figures" and any(row.extras[0].number for row in frame.items)
            facts += [typeset.measure(at, ref.column)] * (not on_cards)
        own = len(frames) > 1 and not frame.title
        unsaid = list[str]()
        for fact in filter(None, facts):
            over = "\n".join(unsaid if own else [said, frame.title, *unsaid])
            # A series may be called "Value", and a unit or a side column is owed to the letter.
            exact = own or fact not in (alone, lone) or (frame.binding.transpose and fact == lone)
            exact |= bool(frame.extras) and fact == lone and "number" in fact.casefold()  # beside its shares
            if not (unit_stem(fact).casefold() in over.casefold() if exact else is_said(fact, over)):
                unsaid.append(fact)
        if own and lone:
            frame.title = unsaid.pop(0)
        elif own:
            frame.title = _title_among(frame, frames, typeset)
        frame.caption = ", ".join(unsaid)
    return frames


def _title_among(frame: Frame, frames: Sequence[Frame], typeset: Typesetter) -> str:
    """For a panel of several series with no title: its groups, or else what only its rows are divided by."""
    table, binding = frame.table, frame.binding
    if binding.groups:
        return ", ".join(typeset.name(table.groups[group]) for group in binding.groups)
    headers = [each.table.columns[each.table.label_column or 0].name for each in frames]
    if table.label_column is None or len(set(headers)) == 1:
        return ""
    return typeset.measure(binding.table, table.label_column)
