"""The highest of a list or a grid, in a few sentences that hold for labels of any grammar."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from showtable.tools.tables.shape.words import is_said, senses
from showtable.tools.vector.story.claims import Counts, Is, Ranks
from showtable.tools.vector.story.english.grammar import (
    Phrase,
    among,
    head_and_tail,
    is_plural,
    mentions,
    plural_of,
    stems,
    tokens,
)
from showtable.tools.vector.story.english.labels import bare, is_people, stands_apart
from showtable.tools.vector.story.english.lexicon import is_mostly
from showtable.tools.vector.story.english.topic import noun_of
from showtable.tools.vector.story.model import Story
from showtable.tools.vector.story.rules.facts import spoken, stated
from showtable.tools.vector.story.rules.leaders import Kind, measure_of, where
from showtable.tools.vector.story.rules.run import Run
from showtable.tools.vector.story.rules.setting import Cast
from showtable.tools.vector.story.rules.trend import is_projected
from showtable.tools.vector.subject.lexicon import singular

_MOST_SERIES = 20
_DENIAL = re.compile(r"\b(?:no|not|non|never|without|un\w+)\b|n['’]t\b", re.IGNORECASE)


def plain_stories(runs: list[Run], sort: str = "") -> Iterator[Story]:
    """`sort` is what the columns are, if they are populations."""
    first = runs[0]
    if len(runs) > _MOST_SERIES or first.cast.mixed or mentions(first.setting.topic.title, "lowest"):
        return
    if not all(map(_has_a_top, runs)):
        yield from _ends(first) if min(first.values.values()) < 0 and _are_rivals(first) else ()
        return
    if not first.setting.speaks and not (len(runs) == 1 and first.is_whole):
        return  # In any language, the largest part of a whole can take the accent.
    if len(runs) == 1:
        tally = first.sheet.table.order != "none" and first.unit != "%"  # Its bands are what is measured.
        yield from _in_a_list(first) if _are_rivals(first) and not tally else ()
        return
    columns = [run.across for run in runs]
    rows = [Run(first.setting, "columns", at, columns) for at in _field(first)[: _MOST_SERIES + 1]]
    rivals = _are_rivals(first)
    # Under "Reliability", columns of faults are not what the topic measures, and must be named.
    topical = bool(sort or first.cast_across.named) or all(map(_is_of_topic, runs))
    sides = [(runs, in_every(len(runs), sort))] * (rivals and topical)
    alike = sort or first.unit == "%" or first.cast_across.named
    if alike and len(rows) <= _MOST_SERIES and all(len(row.values) == len(runs) for row in rows):
        headed = Cast(first.cast.sample, [first.setting.header])
        each = in_every(len(rows), headed.places or headed.sort("slice", "owner"))
        sides.insert(bool(first.cast.named or (len(rows) > len(runs) > 2)), (rows, each))
    if first.sheet.table.column_order == "none":
        found = [told for side, every in sides for told in _everywhere(side, every, topical)]
        named = _two_tops(runs) if rivals else ()
        yield from chain(found, named) if topical or len(runs) > 2 else chain(named, found)


def _has_a_top(run: Run) -> bool:
    """The largest value is not the worst, the last placed or the least negative."""
    plain = run.column.measure != "rank" and run.column.better != "lower"
    return plain and len(_field(run)) > 1 and min(run.values.values()) >= 0


def _are_rivals(run: Run) -> bool:
    """The rows are of one kind, and are not separate facts or ranked by something else."""
    table = run.sheet.table
    if table.order == "rank" and _order(run)[0] != next(iter(run.values)):
        return False
    unlike = run.cast.sort("stated") or any(mentions(name[:12], "filler") for name in run.cast.sample)
    # Under "Category", counts are as often nested (all users, and those on Android) as side by side.
    sorted_out = run.cast.sorts and not run.cast.sort("vacuous")
    known = run.cast.named or sorted_out or among(run.cast.sample[0], "sexes")
    unlike = unlike or not (known or _in_percent(run))
    return not (unlike or (run.cast.named and run.has_gaps and len(table.value_columns) == 1))


def _in_percent(run: Run) -> bool:
    return run.unit == "%" or run.setting.typeset.in_hundredths(run.cells[0])


def _field(run: Run) -> list[int]:
    heads = run.sheet.heads(run.axis)
    return [at for at in run.values if heads[at].kind != "other"]


def _order(run: Run) -> list[int]:
    return sorted(_field(run), key=run.values.__getitem__, reverse=True)


def _first(run: Run, *ats: int) -> Ranks:
    return Ranks(claim="ranks", who=run.names(*ats), among=run.axis, by=run.figure())


def _tops(run: Run) -> str:
    return "rank highest" if run.setting.is_grave else "come top"


def _is_topical(run: Run) -> bool:
    """Its header says nothing that the topic does not, so the topic says what the values are."""
    return run.setting.topic.given and (run.is_tally or is_said(bare(run.title), run.setting.topic.text))


def _is_of_topic(run: Run) -> bool:
    """Its header takes up a word of the topic, and does not deny it."""
    shared = set(senses(run.name)) & set(senses(run.setting.topic.title))
    return _is_topical(run) or bool(shared and not _DENIAL.search(run.name))


def _subject(run: Run) -> Phrase | None:
    """In "X by Y" over rows of Y, X is what is measured, whatever its noun."""
    topic = run.setting.topic
    if subject := measure_of(run):
        return subject
    noun = topic.subject
    if not noun or not _is_topical(run) or run.is_whole or mentions(topic.text, "change", "projected"):
        return None
    divided = topic.by and stems(topic.by) & stems(run.setting.header)
    rate = noun.is_measure and not (run.unit == "%" and noun.is_summed)
    return noun.phrase if rate and (divided or run.unit == "%") and not among(noun.head, "portion") else None


def _one_of_the_rows(run: Run) -> str:
    """The topic in the singular, if it is a name for the rows: "area where firms need help"."""
    words = re.sub(r"^(?:the |top |main |key |\d+ )+", "", run.setting.topic.about).split()
    for at, word in enumerate(words[:3]):
        if among(word, "preposition", "function") or not word.isalpha():
            break
        if is_plural(word) and (among(word, "ranked", "listed") or stems(word) <= stems(run.setting.header)):
            text = " ".join([*words[:at], singular(word), *words[at + 1 :]])
            agrees = not re.search(rf"[:?(,]|{singular(word)} (?:that|which|who|and|or)\b", text)
            return text * (agrees and run.is_tally and run.unit == "%")
    return ""


def _in_a_list(run: Run) -> Iterator[Story]:
    order = _order(run)
    ats = [at for at in order if run.values[at] == run.values[order[0]]]
    names = [name for at in ats if (name := run.who(at))]
    if len(ats) > min(2, len(order) - 1) or any(stands_apart(run.quote(at)) for at in ats):
        return
    if _in_percent(run) and not run.setting.topic.stand_in and run.sheet.table.order == "none":
        yield Story("highest", "", tuple(map(run.ref, ats)), (_first(run, *ats),))
    if len(names) < len(ats) or not (said := stated(run, ats[0])):
        return
    who = names[0] if len(ats) == 1 else Phrase(" and ".join(name.text for name in names), True)
    told = Story("highest", "", tuple(map(run.ref, ats)), (_first(run, *ats), said[1]), who.text)
    figure = f", at {said[0]}" * (_in_percent(run) or run.is_money)
    label, own = run.label(ats[0]), {word for word in stems(run.name) if not among(word, "generic")}
    asked = Kind(run).is_asked or mentions(f"{run.setting.topic.text} {run.name}", "asked")
    verb = "agree:" if own == {"agree"} else "say" * (asked and run.is_tally and run.is_whole)
    if verb and len(ats) == 1 and run.unit == "%" and (label.spoken or label.form == "statement"):
        for words, claim in spoken(run, ats[0]):
            yield Story("answer", f"{words} {verb} {who.text}", told.focus, (claim,), words)
    sentences = []
    if (subject := _subject(run)) and (place := where(run, ats[0], quoted=True)):
        place = place.replace(names[0].text, who.text)
        sentences += [f"{subject.does('are')} highest {place}{end}" for end in (figure, "")]
    if len(ats) == 1 and (one := _one_of_the_rows(run)):
        sentences.append(f"{who.does('are')} the top {one}")
    header = noun_of(bare(run.title))
    if header and is_people(header.head) and " " in header.core and run.unit == "%" and run.cast.places:
        sentences += [f"{who.does('have')} the highest share of {header.text}"] * (not run.is_whole)
    elif header and header.is_count and run.counts and not mentions(header.text, "generic", "tallied"):
        sentences.append(f"{who.does('account for')} the most {header.text}")
    elif (
        header
        and " " in header.text
        and not (run.unit == "%" and (run.is_tally or run.is_whole))
        and (_is_topical(run) or run.column.key)
        and not mentions(header.text, "filler")
    ):
        sentences.append(f"{who.does('rank')} highest for {header.text}")
    yield from (replace(told, headline=sentence) for sentence in sentences)
    if _is_topical(run) and _in_percent(run) and len(order) > 2 and run.label(ats[0]).form != "band":
        sentence = who.does("have the largest share" if run.is_whole else _tops(run)) + figure
        yield replace(told, headline=sentence, needs_topic=not run.is_whole and who.text.count(" ") < 3)


def _ends(run: Run) -> Iterator[Story]:
    """Where values have signs, neither end is the top, so both are named."""
    order, noun = _order(run), noun_of(bare(run.title))
    if len(order) < 3 or run.setting.group or not noun or run.is_generic or not run.setting.speaks:
        return
    subject = (
        Phrase(noun.text, True)
        if is_plural(noun.head) and noun.core.islower()
        else Phrase(f"the {noun.text}")
    )
    high, low = ends = order[0], order[-1]
    if run.values[high] < 0 and (each := run.setting.header.lower()) and is_mostly(each, "n"):
        test = Is(claim="is", figure=run.figure(), relation="under", value=0)
        claim = Counts(claim="counts", test=test, count="all")
        yield Story("range", f"{subject.does('are')} negative for every {each}", run.cells, (claim,))
    places = [f"{'in' if run.cast.places else 'for'} {who.text}" for at in ends if (who := run.who(at))]
    if (
        len(places) == 2
        and run.sheet.table.order == "none"
        and tokens(run.quote(high))
        and all(said := [stated(run, at) for at in ends])
    ):
        claims = (_first(run, high), _first(run, low).model_copy(update={"end": "smallest"}))
        figures, sizes = zip(*filter(None, said), strict=True)
        told = Story("range", "", (run.ref(high),), (*claims, *sizes), places[0].partition(" ")[2])
        moves = {"change", "growth"} & stems(run.title) and run.unit == "%" and not is_projected(run)
        if moves and run.values[high] > 0 and (up := run.phrase(high)) and (down := run.phrase(low)):
            yield replace(
                told, headline=f"{up.text} rose {figures[0]} while {down.text} fell {figures[1][1:]}"
            )
        a, b = (f"{figure} {place}" for figure, place in zip(figures, places, strict=True))
        yield replace(told, headline=f"{subject.does('range')} from {a} to {b}")
        yield replace(told, headline=f"{subject.does('are')} highest {places[0]} and lowest {places[1]}")


def in_every(count: int, sort: str) -> str:
    """As it follows "highest". With no `sort`, nothing says what the series are."""
    if not sort:
        return "across the board" if count > 2 else "on both counts"
    return f"in every {sort}" if count > 2 else f"in both {plural_of(sort)}"


def _everywhere(runs: list[Run], every: str, topical: bool) -> Iterator[Story]:
    """One row is the highest in every column, or one column in every row."""
    first, order = runs[0], _order(runs[0])
    top = order[0]
    if any(run.unit is None or _order(run)[0] != top for run in runs) or not (who := first.who(top)):
        return
    if stands_apart(first.quote(top)) or first.cast.sort("stated"):
        return
    claims = tuple(_first(run, top) for run in runs)
    told = Story("column_sweep", "", tuple(run.ref(top) for run in runs), claims, who.text)
    topic = first.setting.topic
    # In "Depth of men's and women's pockets", all but the measure names the rows.
    core, tail = head_and_tail(topic.about)
    noun = first.subject(own_name=False) or (noun_of(core) if not topic.subject and " and " in tail else None)
    sized = topical and noun and noun.is_measure and not (first.unit == "%" and noun.is_summed)
    subject = noun.phrase if noun and sized and len({run.unit for run in runs}) == 1 else None
    places = [where(first, at) for at in order[:2]]
    if len(order) == 2 and all(places):
        more = "greater" if subject and noun and among(noun.head, "extent", "large") else "higher"
        sentence = (
            f"{(subject or Phrase('the figure')).does('are')} {more} {places[0]} than {places[1]} {every}"
        )
        yield replace(told, headline=sentence.replace(" among ", " for "), needs_topic=not subject)
    elif len(order) > 2:
        if subject and places[0]:
            yield replace(told, headline=f"{subject.does('are')} highest {places[0]} {every}")
        verb = _tops(first) if topical else "rank highest"
        yield replace(told, headline=f"{who.does(verb)} {every}", needs_topic=who.text.count(" ") < 3)


def _most_of(run: Run) -> str:
    """What a column counts, in the topic's words: "swear words", under a header of "word"."""
    noun = run.setting.topic.naming(run.title)
    counted = noun and noun.is_count and run.unit == "" and stems(noun.head) == stems(run.title)
    return noun.core if noun and counted else ""


def _names_a_measure(run: Run) -> bool:
    """Its header is in words, and is not also the name of a row."""
    worded = run.title[:1].isalpha() and len(run.title) > 2 and not run.is_generic
    return worded and not {run.title.lower()} & {name.lower() for name in run.cast.sample}


def _two_tops(runs: list[Run]) -> Iterator[Story]:
    """The first column's highest row, and that of the first column to disagree. The columns are named."""
    first = runs[0]
    other = next((run for run in runs if _order(run)[0] != _order(first)[0]), runs[1])
    columns = Run(first.setting, "columns", _order(first)[0], [run.across for run in runs])
    rated = {"score", "rating"} & stems(first.setting.topic.title)
    for shown in ((first, other), (first,))[other.has_gaps :]:
        tops = {run: _order(run)[0] for run in shown}
        whos = [who for run, at in tops.items() if (who := run.who(at)) and not stands_apart(run.quote(at))]
        verb, ends = "have", [things and f"the most {things}" for things in map(_most_of, tops)]
        if not all(ends):
            verb = "score highest" if rated else "rank highest"
            ends = [where(columns, run.across, quoted=True) or "" for run in tops]
            if any("“" in end or is_mostly(end.rpartition(" ")[2], "a", "d", "g", "v") for end in ends):
                ends = [f"for “{columns.quote(run.across)}”" for run in tops]
        if len(whos) < len(tops) or not all(ends) or not all(map(_names_a_measure, tops)):
            continue
        more = f" and {ends[-1]}" if whos[0] == whos[-1] else f", and {whos[-1].text} {ends[-1]}"
        sentence = f"{whos[0].does(verb)} {ends[0]}" + more * (len(tops) > 1)
        sentence = re.sub(r"highest for (.+) and for (?=[^,]+$)", r"highest for both \1 and ", sentence)
        adrift = len(tops) < 2 and not stems(first.title) & stems(first.setting.topic.title)
        cells, claims = zip(*((run.ref(at), _first(run, at)) for run, at in tops.items()), strict=True)
        yield Story("highest", sentence, cells, claims, whos[0].text, needs_topic=adrift)
