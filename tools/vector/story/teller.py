"""Decides which rules suit a table, and keeps the stories whose claims are true."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from showtable.tools.tables.model import CellRef, Document
from showtable.tools.tables.parse.units import is_currency
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.story.claims import Axis, Is
from showtable.tools.vector.story.claims.cells import Sheet
from showtable.tools.vector.story.claims.evaluate import fault_in
from showtable.tools.vector.story.english.grammar import among, capital, is_english, stems
from showtable.tools.vector.story.english.topic import Topic
from showtable.tools.vector.story.model import Story
from showtable.tools.vector.story.rules.answers import answer_stories, sides
from showtable.tools.vector.story.rules.columns import pair_stories, scatter_stories, target_stories
from showtable.tools.vector.story.rules.lines import Lines
from showtable.tools.vector.story.rules.ranking import (
    funnel_story,
    gradient_stories,
    is_whole,
    ranking_stories,
)
from showtable.tools.vector.story.rules.run import Run, Setting
from showtable.tools.vector.story.rules.trend import trend_stories
from showtable.tools.vector.story.titles import topic_for

_LONGEST_HEADLINE = 78
_MOST_GROUPS = 8


def tell(document: Document, topic: str) -> list[Story]:
    """The stories that are true of the cells, best first, no two of one kind."""
    typeset = Typesetter(document)
    best: dict[str, Story] = {}
    for told in stories(document, typeset, topic_for(document, typeset, topic)):
        best.setdefault(told.kind, told)
    return list(best.values())


def stories(
    document: Document, typeset: Typesetter, topic: Topic, highlight: frozenset[CellRef] = frozenset()
) -> Iterator[Story]:
    """Best first, so those with headlines come first. Each is worked out only when it is asked for."""
    if not document.tables:
        return
    table = document.tables[0]
    headings = " ".join([topic.text, *(column.name for column in table.columns[:8])])
    alone = len(document.tables) == 1 and (len(table.groups) == 1 or table.records)
    speaks = alone and is_english(headings, (table.label(row) for row in range(min(len(table.rows), 8))))
    setting = Setting(Sheet(document, 0), typeset, topic, speaks, highlight)
    if not alone:
        yield from _in_each_part(setting)
        return
    silent = []
    for told in _findings(setting, setting.sheet.items("rows")):
        if len(told.headline) > _LONGEST_HEADLINE or (highlight and set(told.focus) != highlight):
            continue
        if not told.headline:
            silent.append(told)
        elif _is_true(told, setting.sheet):
            headline = capital(told.headline)
            opens = told.headline.startswith(told.accent)
            yield replace(
                told, headline=headline, accent=headline[: len(told.accent)] if opens else told.accent
            )
    yield from (told for told in silent if _is_true(told, setting.sheet))


def _is_true(told: Story, sheet: Sheet) -> bool:
    return not any(fault_in(sheet, claim) for claim in told.claims)


def _in_each_part(setting: Setting) -> Iterator[Story]:
    """No sentence speaks for several tables or groups. The eye still goes to the telling mark of each."""
    document = setting.sheet.document
    parts = [(index, group) for index, table in enumerate(document.tables) for group in table.groups]
    focus: list[CellRef] = []
    for index, group in parts if len(parts) <= _MOST_GROUPS else ():
        sheet = Sheet(document, index)
        if len(sheet.item_columns) == 1 and len(rows := sheet.items("rows", group)) > 1:
            told = next(_findings(replace(setting, sheet=sheet), rows), None)
            focus += told.focus if told else ()
    if focus:
        yield Story("figure", "", tuple(focus))


def _findings(setting: Setting, rows: list[int]) -> Iterator[Story]:
    sheet, table = setting.sheet, setting.sheet.table
    columns = sheet.item_columns
    if not rows or not columns:
        return
    if table.records:
        x, *others = (Run(setting, "rows", column, rows) for column in columns[:2])
        yield from scatter_stories(x, others[0]) if others else ()
    elif table.order == "time":
        yield from _over_time(_runs(setting, "rows", columns, rows))
    elif table.column_order == "time":
        yield from _over_time(_runs(setting, "columns", rows, columns))
    elif len(rows) == 1:
        for run in _runs(setting, "columns", rows, columns):
            yield from _in_a_list(run, table.column_order, own_name=False)
    elif table.column_order == "rating":
        answers = [
            (run, camps[1]) for run in _runs(setting, "columns", rows, columns) if (camps := sides(run))
        ]
        if answers and answers[0][0].unit == "%":
            run, side = max(answers, key=lambda pair: sum(pair[0].values[at] for at in pair[1]))
            yield Story("rating", "", tuple(map(run.ref, side)))
    elif totals := [c for c in table.value_columns if table.columns[c].kind == "total" and c not in columns]:
        yield from _by_total(_runs(setting, "rows", totals[:1], rows))
        yield from _across_columns(_runs(setting, "rows", columns, rows))
    else:
        related = [column for column in columns if table.columns[column].unit is not None]
        yield from _across_columns(_runs(setting, "rows", related, rows))


def _runs(setting: Setting, axis: Axis, across: list[int], along: list[int]) -> list[Run]:
    heads = setting.sheet.heads(axis)
    if all(heads[at].time is not None for at in along):
        along = sorted(along, key=lambda at: heads[at].time or 0)
    runs = (Run(setting, axis, at, along) for at in across)
    return [run for run in runs if len(run.values) > 1 and run.unit is not None]


def _on_topic(runs: list[Run]) -> list[Run]:
    """The runs that the topic names, or else those in the first one's unit."""
    said = stems(runs[0].setting.topic.text)
    own = [{word for word in stems(run.title) if not among(word, "generic")} for run in runs]
    named = [run for run, words in zip(runs, own, strict=True) if words and words <= said]
    runs = named or runs
    return [run for run in runs if run.unit == runs[0].unit]


def _over_time(runs: list[Run]) -> Iterator[Story]:
    if not runs:
        return
    highlight = runs[0].setting.highlight
    chosen = [run for run in runs if highlight >= set(run.cells)]
    wanted = [run for run in runs if run.unit == chosen[0].unit] if chosen else _on_topic(runs)
    run = wanted[0]
    if len(wanted) > 1:
        heads = run.sheet.heads(run.other)
        yield from Lines([each for each in wanted if heads[each.across].kind != "other"] or wanted).stories()
        return
    noun, topic = run.subject(), run.setting.topic
    subject = noun.phrase if noun else None
    if run.column.measure == "rank" and topic.subject and among(topic.subject.head, "standing"):
        subject = topic.subject.phrase
    yield from target_stories(run)
    for told in trend_stories(run, subject):
        yield replace(told, focus=run.cells) if len(runs) > 1 else told


def _by_total(runs: list[Run]) -> Iterator[Story]:
    """A row is told of by its total, and emphasised whole."""
    for run in (run for run in runs if run.unit != "%"):
        table = run.sheet.table
        for told in _in_a_list(run, table.order):
            rows = (ref.row for ref in told.focus)
            cells = (
                run.sheet.ref(r, c)
                for r in rows
                for c in table.value_columns
                if table.rows[r].cells[c].quantity
            )
            yield replace(told, focus=tuple(cells), compared=(), callouts=())


def _across_columns(runs: list[Run]) -> Iterator[Story]:
    if not runs:
        return
    wanted = _on_topic(runs)
    first, order = wanted[0], wanted[0].sheet.table.order
    measures = len(wanted) > 1 and all(
        run.subject() not in (None, first.setting.topic.subject) for run in wanted[:2]
    )
    if len(wanted) == 1 or (measures and first.unit != "%"):
        yield from _in_a_list(first, order)
    elif len(wanted) == 2:
        yield from pair_stories(*wanted)
    elif not any(first.sheet.is_rank(run.across) for run in wanted):
        run, at = max(
            ((run, at) for run in wanted for at in run.values), key=lambda pair: pair[0].values[pair[1]]
        )
        yield Story("highest", "", (run.ref(at),))


def _in_a_list(run: Run, order: str, own_name: bool = True) -> Iterator[Story]:
    if funnel := funnel_story(run):
        yield funnel  # Its first stage is the largest by definition.
        return
    if order in ("ordinal", "rating"):
        found = chain(answer_stories(run), gradient_stories(run, own_name))
    else:
        found = chain(target_stories(run), answer_stories(run), ranking_stories(run, own_name))
    for told in found:
        yield told if told.headline else _with_total(told, run)


def _with_total(told: Story, run: Run) -> Story:
    """Parts that are amounts have a total, which is worth a hero figure if the table does not print it."""
    printed = any(head.kind == "total" for head in chain(run.sheet.heads("rows"), run.sheet.heads("columns")))
    if printed or not run.setting.speaks or run.unit == "%" or len(run.values) < 3 or not is_whole(run):
        return told
    noun = run.subject()
    counted = f"{noun.head} " if noun and noun.is_count else ""
    if not counted and not any(map(is_currency, (run.unit or "").split())):
        return told
    total = sum(run.values.values())
    hero = run.setting.typeset.number(total, run.cells[0], in_full=True)
    claim = Is(claim="is", figure=run.figure(*run.values), value=total)
    return replace(told, hero=hero, caption=f"{counted}in total", claims=(*told.claims, claim))
