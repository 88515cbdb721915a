"""Decides which rules suit a table, and keeps the stories whose claims are true."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from showtable.tools.tables.model import CellRef, Document
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.story.claims import Axis, Is, Ranks
from showtable.tools.vector.story.claims.cells import Sheet, key
from showtable.tools.vector.story.claims.evaluate import fault_in
from showtable.tools.vector.story.doubts import is_doubtful, values_of
from showtable.tools.vector.story.english.grammar import (
    among,
    capital,
    is_country,
    is_english,
    is_plural,
    mentions,
    sentence_case,
    stems,
    tokens,
)
from showtable.tools.vector.story.english.labels import bare
from showtable.tools.vector.story.english.lexicon import can_be
from showtable.tools.vector.story.english.topic import Topic, topic_of
from showtable.tools.vector.story.lead_in import LONGEST_HEADLINE, lead_in, printed
from showtable.tools.vector.story.model import Story
from showtable.tools.vector.story.rules.answers import answer_stories, is_scale, scale_stories
from showtable.tools.vector.story.rules.bands import band_stories
from showtable.tools.vector.story.rules.columns import pyramid_stories, scatter_stories, target_stories
from showtable.tools.vector.story.rules.facts import figure_stories
from showtable.tools.vector.story.rules.flows import account_stories, flow_stories, funnel_story, game_stories
from showtable.tools.vector.story.rules.lines import Lines
from showtable.tools.vector.story.rules.plain import plain_stories
from showtable.tools.vector.story.rules.ranking import first_place_stories, ranking_stories
from showtable.tools.vector.story.rules.run import Run, naming_subject
from showtable.tools.vector.story.rules.series import Grid
from showtable.tools.vector.story.rules.setting import Setting
from showtable.tools.vector.story.rules.trend import plain_subject, trend_stories
from showtable.tools.vector.story.titles import topic_for

_MOST_PARTS = 6
_PLAIN_TO_SEE = ("leader", "highest", "majority", "portion", "fact", "column_sweep")
_NUMBERED = re.compile(r"^(?:Table|Figure|Chart|Part) \d+[:.]? ?", re.IGNORECASE)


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
    if not document.tables or topic.doubted:
        return
    table = document.tables[0]
    headings = " ".join([topic.text, *(c.name for c in table.columns[:8] if not is_country(c.name))])
    speaks = is_english(headings, (table.label(row) for row in range(min(len(table.rows), 8))))
    setting = Setting(Sheet(document, 0), typeset, topic, speaks, highlight)
    if len(document.tables) == 1 and (len(table.groups) == 1 or table.records):
        yield from _true_stories(setting)
    else:
        signed = len(document.tables) == 1 and any(
            min(values_of(table, c), default=0) < 0 for c in table.value_columns[:1]
        )
        if (listed := _is_one_list(setting)) or signed:
            yield from (told for told in _true_stories(setting) if listed or told.kind == "range")
        flows = (told for told in flow_stories(setting) if _is_true(told, setting.sheet) and not highlight)
        yield from (replace(told, headline=capital(told.headline)) for told in flows)
        yield from _in_parts(setting)


def _is_one_list(setting: Setting) -> bool:
    """The groups only sort one kind of thing, as continents do cities."""
    sheet, table = setting.sheet, setting.sheet.table
    if len(sheet.document.tables) > 1 or len(table.value_columns) != 1 or table.order != "none":
        return False
    unique = all(len(rows) == 1 for rows in sheet.names["rows"].values())
    return (
        unique
        and table.columns[table.value_columns[0]].unit not in (None, "%")
        and setting.cast("rows").named
    )


def _true_stories(setting: Setting, prefix: str = "", whole: Topic | None = None) -> Iterator[Story]:
    """`whole` is the topic of the page, where the setting has that of one part."""
    if is_doubtful(setting.sheet.table, setting.topic):
        return
    silent, unsaid = [], []
    for told in _findings(setting, setting.sheet.items("rows", setting.group)):
        headline = prefix + told.headline
        if setting.highlight and set(told.focus) != setting.highlight:
            continue
        if not told.headline:
            silent += [told] * (told.kind in ("total", "tangle", "highest"))
            continue
        unsaid += _unsaid(told, setting.topic)
        if len(headline) <= LONGEST_HEADLINE and headline.count(":") < 2 and _is_true(told, setting.sheet):
            openings = (
                lead_in(headline, t, setting.sheet.table, told.needs_topic)
                for t in (setting.topic, whole)
                if t
            )
            opening = prefix or next(filter(None, openings), "")
            yield from [printed(told, opening)] * bool(opening or not told.needs_topic)
    yield from (told for told in silent + unsaid if _is_true(told, setting.sheet))


def _unsaid(told: Story, topic: Topic) -> list[Story]:
    """Where no sentence fits, the accent alone can tell of one row or one series."""
    line = min(len({ref.row for ref in told.focus}), len({ref.column for ref in told.focus})) == 1
    return [Story(told.kind, "", told.focus, told.claims)] * (
        line and told.kind in _PLAIN_TO_SEE and not topic.stand_in
    )


def _is_true(told: Story, sheet: Sheet) -> bool:
    return not any(fault_in(sheet, claim) for claim in told.claims)


def _in_parts(setting: Setting) -> Iterator[Story]:
    """Several tables or groups are told of by the first that has something to say."""
    document = setting.sheet.document
    sheets = [Sheet(document, index) for index in range(min(len(document.tables), _MOST_PARTS))]
    labels = Counter(key(sheet.name("rows", r)) for sheet in sheets for r in sheet.items("rows"))
    parts = [(sheet, group) for sheet in sheets for group in sheet.table.groups]
    slight, unsaid = list[Story](), list[Story]()
    for sheet, group in parts[:_MOST_PARTS]:
        grouped = len(sheet.table.groups) > 1
        name = _NUMBERED.sub("", bare(setting.typeset.name(group if grouped else sheet.table.title)))
        rows = [r for r in sheet.items("rows", group) if sheet.table.rows[r].kind == "item"]
        repeats = any(labels[key(sheet.name("rows", r))] > 1 for r in rows)
        part = replace(setting, sheet=sheet, group=group if grouped else None)
        # A short group or header is a name, and no topic.
        about = name or part.header
        about *= about.count(" ") > 1 or (bool(name) and not grouped)
        own = replace(part, topic=topic_of(about) if about else part.topic)
        told = next(_true_stories(own, whole=setting.topic), None)
        dated = sheet.table.order == "time" and not repeats and not grouped
        if (
            not told
            or not told.headline
            or not (dated or _says_which(told, name or part.header, repeats, grouped))
        ):
            prefix = f"{sentence_case(name)}: "
            if sheet.index:  # A later table has a measure of its own.
                part = replace(part, topic=replace(part.topic, subject=None))
            unsaid += _unsaid(told, setting.topic) if told and not (sheet.index or grouped) else ()
            told = next(_true_stories(part, prefix), None) if _is_heading(name) else None
        minor = grouped and (
            len(sheet.table.groups) > _MOST_PARTS or len(rows) < 2 or len("".join(tokens(name))) < 3
        )
        if not told or not told.headline or told.kind == "level" or (minor and told.kind != "fact"):
            continue
        if told.kind in ("highest", "column_sweep"):
            slight += [told] * (sheet.index == 0 and not grouped and " top" not in told.headline)
        else:
            yield told
    yield from slight + unsaid


def _is_heading(name: str) -> bool:
    """Fit to stand before a colon."""
    verb = " " not in name and can_be(name, "v") and not is_plural(name)
    return bool(name) and not verb and not re.search("[?:_]", name)


def _says_which(told: Story, name: str, repeats: bool, grouped: bool) -> bool:
    """Could a reader tell which part the sentence is about?"""
    own, said = (
        {word for word in stems(name) if not among(word, "generic", "frame", "function")},
        stems(told.headline),
    )
    if repeats or (grouped and len(own) < 3):
        return bool(own) and own <= said
    plain = told.kind == "fact" or (told.kind == "leader" and not grouped)
    return plain or 2 * len(own & said) >= len(own) > 0


def _findings(setting: Setting, rows: list[int]) -> Iterator[Story]:
    sheet, table = setting.sheet, setting.sheet.table
    columns = sheet.item_columns
    if not rows or not columns:
        return
    overall = [
        c for c in table.value_columns if table.columns[c].kind in ("total", "average") and c not in columns
    ]
    if table.records:
        x, *others = (Run(setting, "rows", column, rows) for column in columns[:2])
        yield from scatter_stories(x, others[0]) if others else ()
    elif table.order == "time":
        parts = _runs(setting, "rows", columns, rows)
        yield from _over_time(parts)
        for total in _runs(setting, "rows", overall[:1], rows):
            noun = total.subject(own_name=False)
            yield from trend_stories(total, noun.phrase) if noun else ()
        yield from _biggest_change(parts)
    elif table.column_order == "time" and not _are_seasons(sheet, rows, columns):
        yield from _over_time(parts := _runs(setting, "columns", rows, columns))
        yield from _biggest_change(parts)
    elif len(rows) == 1 and len(columns) > 1:
        for run in _runs(setting, "columns", rows, columns):
            yield from _in_a_list(run, table.column_order, own_name=False)
    else:
        answered = _runs(setting, "columns", rows, columns) if 1 < len(columns) < 8 else []
        if is_scale(answered):
            yield from scale_stories(answered)
            return
        names = [table.columns[column].name for column in columns]
        if len(names) == 2 and mentions(names[0], "before") and mentions(names[1], "after"):
            yield from _biggest_change(_runs(setting, "columns", rows, columns))
        yield from _by_total(_runs(setting, "rows", overall if len(overall) == 1 else [], rows))
        related = [column for column in columns if table.columns[column].unit is not None]
        related = [column for column in related if table.columns[column].key] or related
        yield from _across_columns(_runs(setting, "rows", related, rows))
        if table.columns[columns[0]].unit is None or len(rows) == 1:
            yield from figure_stories(Run(setting, "rows", columns[0], rows))
        for run in _runs(setting, "rows", related[:1], rows):
            yield from first_place_stories(run)
        spans = sum(column.role == "time" for column in table.columns) > 1  # A schedule has no top row.
        if not spans and (measured := _runs(setting, "rows", related, rows)):
            wanted = _on_topic(measured)
            yield from plain_stories(wanted, Grid(wanted).sort if len(wanted) > 1 else "")


def _are_seasons(sheet: Sheet, rows: list[int], columns: list[int]) -> bool:
    """Periods that share out each row's 100% are its parts, and no trend."""
    shares = len(columns) > 2 and all(sheet.table.columns[c].unit == "%" for c in columns)
    sums = (sum(q.value for c in columns if (q := sheet.table.rows[r].cells[c].quantity)) for r in rows)
    return shares and len(rows) > 1 and all(abs(total - 100) <= 1 for total in sums)


def _runs(setting: Setting, axis: Axis, across: list[int], along: list[int]) -> list[Run]:
    heads = setting.sheet.heads(axis)
    if all(heads[at].time is not None for at in along):
        along = sorted(along, key=lambda at: heads[at].time or 0)
    runs = (Run(setting, axis, at, along) for at in across)
    measured = (run for run in runs if len(run.values) > 1 and run.unit is not None)
    return [run for run in measured if run.column.measure != "running"]


def _on_topic(runs: list[Run]) -> list[Run]:
    """The runs that the topic names, or else those in the first one's unit."""
    if (
        len(runs) == 2
        and runs[0].unit == runs[1].unit
        and (runs[0].unit == "%" or runs[0].cast_across.places or runs[0].axis == "columns")
    ):
        return runs  # A pair is there to be compared.
    said = stems(runs[0].setting.topic.text)
    if " as a " in runs[0].setting.topic.title:  # "Spending as a share of income"
        runs = [run for run in runs if run.unit == "%"] or runs
    own = [{word for word in stems(run.title) if not among(word, "generic")} for run in runs]
    named = [run for run, words in zip(runs, own, strict=True) if words and words <= said]
    runs = named or naming_subject(runs) or runs
    return [run for run in runs if run.unit == runs[0].unit]


def _over_time(runs: list[Run]) -> Iterator[Story]:
    if not runs:
        return
    highlight = runs[0].setting.highlight
    chosen = [run for run in runs if highlight >= set(run.cells)]
    wanted = [run for run in runs if run.unit == chosen[0].unit] if chosen else _on_topic(runs)
    means = [run for run in wanted if mentions(run.title, "averaged")]
    if (
        means
        and not chosen
        and any({"min", "max", "minimum", "maximum"} & stems(run.title) for run in wanted)
    ):
        wanted = means[:1]  # The others are its range.
    run = wanted[0]
    if len(wanted) > 1:
        heads = run.sheet.heads(run.other)
        yield from Lines([each for each in wanted if heads[each.across].kind != "other"] or wanted).stories()
        return
    noun, topic = run.subject(), run.setting.topic
    subject = noun.phrase if noun else None
    if run.column.measure == "rank" and topic.subject and among(topic.subject.head, "standing"):
        subject = topic.subject.phrase
    plain = plain_subject(run)
    brief = replace(noun, tail="").phrase if noun and " per " not in noun.tail else None
    yield from target_stories(run)
    for name in dict.fromkeys([subject or plain, plain, brief or plain]):
        for told in trend_stories(run, name):
            yield replace(told, focus=run.cells) if len(runs) > 1 else told


def _biggest_change(runs: list[Run]) -> Iterator[Story]:
    named = [run for run in runs if run.sheet.heads(run.other)[run.across].kind != "other"]
    if len(named) > 1 and len({run.unit for run in named}) == 1 and _on_topic(named) == named:
        yield from Lines(named).biggest_change()


def _by_total(runs: list[Run]) -> Iterator[Story]:
    """A row is told of by its total, and emphasised whole."""
    for run in runs:
        if run.unit == "%" and min(run.values.values()) >= 98:
            continue  # It only shows that each row is whole.
        table = run.sheet.table
        found = (told for told in _in_a_list(run, table.order) if told.kind != "highest")
        for told in chain(found, (told for told in plain_stories([run]) if not told.headline)):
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
    if runs[0].cast.mixed:
        return
    wanted = _on_topic(runs)
    first, order = wanted[0], wanted[0].sheet.table.order
    measures = len(wanted) > 1 and all(
        run.subject() not in (None, first.setting.topic.subject) for run in wanted[:2]
    )
    shares = [run for run in runs if run.unit == "%" and run.is_generic and run.is_whole]
    if len(runs) == 2 and shares and first.unit != "%" and first.is_generic:
        first = shares[0]  # Beside the amounts that they are worked out from.
    if len(wanted) == 1 or (measures and first.unit != "%" and not all(run.is_whole for run in wanted)):
        yield from _in_a_list(first, order)
    elif not any(first.sheet.is_rank(run.across) for run in wanted):
        yield from pyramid_stories(*wanted) if len(wanted) == 2 else ()
        grid = Grid(wanted)
        lone = first.is_tally and tokens(first.name) and not any(run.is_tally for run in wanted[1:])
        if lone and not grid.sort and not mentions(first.name, "people"):
            yield from _in_a_list(first, order)
        yield from grid.stories()
        if not grid.sort and first.subject():
            yield from _in_a_list(first, order)


def _in_a_list(run: Run, order: str, own_name: bool = True) -> Iterator[Story]:
    if funnel := funnel_story(run):
        yield funnel  # Its first stage is the largest by definition.
        return
    yield from chain(account_stories(run), game_stories(run))
    if order in ("ordinal", "rating"):
        found = chain(answer_stories(run), band_stories(run))
    else:
        found = chain(target_stories(run), answer_stories(run), ranking_stories(run, own_name))
    # A missing country may be the largest, where an empty row of a survey is plainly not in the running.
    gaps = run.cast.named and run.has_gaps
    yield from (told for told in found if not (gaps and any(isinstance(c, Ranks) for c in told.claims)))
    yield from _total(run)


def _total(run: Run) -> Iterator[Story]:
    """Parts that are amounts have a total, which is worth a hero figure if the table does not print it."""
    printed = any(head.kind == "total" for head in chain(run.sheet.heads("rows"), run.sheet.heads("columns")))
    if printed or not run.setting.speaks or run.unit == "%" or len(run.values) < 3 or not run.is_whole:
        return
    noun = run.subject()
    counted = f"{noun.head} " if noun and noun.is_count else ""
    if counted or run.is_money:
        total = sum(run.values.values())
        hero = run.setting.typeset.number(total, run.cells[0], in_full=True)
        claim = Is(claim="is", figure=run.figure(*run.values), value=total)
        yield Story("total", "", (), (claim,), hero=hero, caption=f"{counted}in total")
