"""Findings that set one column against another: targets, two groups, and the two axes of a scatter."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from showtable.tools.vector.story.claims import Cells, Compares, Correlates, Counts, Figure, Is, Ranks
from showtable.tools.vector.story.english import numbers
from showtable.tools.vector.story.english.grammar import (
    Phrase,
    among,
    is_common,
    is_plural,
    plural_of,
    stems,
    tokens,
)
from showtable.tools.vector.story.english.labels import bare, mid_sentence
from showtable.tools.vector.story.english.lexicon import is_mostly
from showtable.tools.vector.story.english.topic import noun_of
from showtable.tools.vector.story.model import Story
from showtable.tools.vector.story.rules.run import Run

_SEXES = {
    "men": "men",
    "male": "men",
    "males": "men",
    "women": "women",
    "female": "women",
    "females": "women",
}


def target_stories(run: Run) -> Iterator[Story]:
    """Who is short of a target, whether that is one row for all or a column with one for each."""
    sheet, table = run.sheet, run.sheet.table
    rows = [r for r, row in enumerate(table.rows) if row.kind == "target"]
    columns = [c for c, column in enumerate(table.columns) if column.role == "target"]
    if run.axis != "rows" or len(rows) + len(columns) != 1:
        return
    goals = {
        at: table.rows[(rows or [at])[0]].cells[(columns or [run.across])[0]].quantity for at in run.values
    }
    sign = -1 if run.column.better == "lower" else 1
    gaps = {
        at: sign * (run.values[at] - goal.value) / (abs(goal.value) or 1)
        for at, goal in goals.items()
        if goal
    }
    short, over = [at for at in gaps if gaps[at] < 0], [at for at in gaps if gaps[at] > 0]
    if len(gaps) < 2 or not (short or over):
        return
    ats = over if (len(over) == 1 and len(short) > 2) or not short else short
    above = (ats is over) == (sign > 0)
    name = sheet.name("rows", rows[0]) if rows else sheet.name("columns", columns[0])
    goal = Figure(rows=[name]) if rows else Figure(columns=[name])
    test = Compares(claim="compares", figure=run.figure(), relation="more" if above else "less", than=goal)
    claim = Counts(claim="counts", test=test, count=len(ats), out_of=len(gaps))
    focus = ats if len(ats) < len(gaps) else []
    told = Story("target", "", tuple(map(run.ref, focus)), (claim,))
    word = next((word for word in tokens(name) if among(word, "goal")), "")
    word = word or f"the {mid_sentence(run.setting.typeset.name(name))} figure"
    side = (
        f"{'over' if word == 'budget' else 'above'} {word}"
        if above
        else f"{'under' if word == 'budget' else 'below'} {word}"
    )
    sort = run.cast.places or run.cast.sort("owner", "slice", "period")
    for at in (at for at in short + over if run.setting.highlight and run.ref(at) in run.setting.highlight):
        yield from _distance(run, at, goal, 100 * sign * gaps[at], word)
    if len(ats) == 1 and (who := run.phrase(ats[0])):
        yield replace(told, headline=f"only {who.does('are')} {side}", accent=who.text)
    elif len(ats) == 1 and (when := run.period(ats[0])):
        yield replace(told, headline=f"only {when.name} was {side}", accent=when.name)
    elif run.setting.speaks and sort and sort != "name" and len(ats) > 1:
        many = numbers.out_of(len(ats), len(gaps))
        many = many if len(ats) < len(gaps) else "both" if len(ats) == 2 else f"all {numbers.count(len(ats))}"
        verb = "were" if among(sort, "period") else "are"
        yield replace(told, headline=f"{many} {plural_of(sort)} {verb} {side}", accent=many * (focus is ats))


def _distance(run: Run, at: int, goal: Figure, percent: float, word: str) -> Iterator[Story]:
    if (who := run.phrase(at)) and run.has_ratios and run.unit != "%":
        said = numbers.percent(abs(percent))
        figure = run.figure(at, take="percent_change", against=Cells(rows=goal.rows, columns=goal.columns))
        claim = Is(claim="is", figure=figure, value=math.copysign(said.value, percent))
        sentence = f"{who.does('are')} {said.words} {'above' if percent > 0 else 'below'} {word}"
        cells = tuple(sorted(ref for ref in run.setting.highlight if ref.row == at))
        yield Story("target", sentence, cells, (claim,), who.text)


def pyramid_stories(first: Run, second: Run) -> Iterator[Story]:
    """People by age and sex: the age from which one sex is always the larger."""
    sexes = [_SEXES.get(run.title.lower()) for run in (first, second)]
    aged = first.sheet.table.order == "ordinal" and "age" in tokens(first.setting.header)
    noun = first.setting.topic.subject
    ats = [at for at in first.values if at in second.values]
    if not (
        all(sexes) and aged and noun and noun.head == "population" and first.unit != "%" and len(ats) > 5
    ):
        return
    high, low = sorted((first, second), key=lambda run: -run.values[ats[-1]])
    older = list(takewhile(lambda at: high.values[at] > low.values[at], reversed(ats)))
    if 2 < len(older) < len(ats) and (age := re.match(r"\d+", first.names(older[-1])[0])):
        more, fewer = sexes if high is first else sexes[::-1]
        claims = tuple(
            Compares(claim="compares", figure=high.figure(at), relation="more", than=low.figure(at))
            for at in older
        )
        sentence = f"{more} outnumber {fewer} in every age group from {age[0]} up"
        yield Story("crossover", sentence, high.cells, claims, more or "", low.cells)


def scatter_stories(x: Run, y: Run) -> Iterator[Story]:
    sides = re.split(
        r" (?:against|vs\.?|versus) ", x.setting.topic.title.rpartition(": ")[2].partition(",")[0]
    )
    named = [noun for words in sides if (noun := noun_of(words))]
    headed = [
        noun
        for run in (y, x)
        if (noun := noun_of(bare(run.title)))
        and all(map(is_common, tokens(noun.core)))
        and not is_mostly(noun.head, "g", "a")
    ]
    nouns = named if len(named) == 2 == len(x.sheet.item_columns) else headed
    if not x.setting.speaks or len(nouns) < 2:
        return
    up, across = (Phrase(noun.text, is_plural(noun.head)) for noun in nouns)
    claim = Correlates(claim="correlates", x=x.name, y=y.name, direction="together", table=x.sheet.index)
    yield Story("correlation", f"{up.does('tend to rise with')} {across.text}", (), (claim,))
    claim = claim.model_copy(update={"direction": "opposite"})
    yield Story("correlation", f"{up.does('tend to fall as')} {across.does('rise')}", (), (claim,))
    top, second = sorted(y.values, key=y.values.__getitem__, reverse=True)[:2]
    if y.cast.places and y.values[top] > 1.5 * y.values[second] > 0 and (who := y.phrase(top)):
        highest = Ranks(claim="ranks", who=y.names(top), by=y.figure())
        # The topic may name the axes in either order.
        for phrase in (each for each in (up, across) if stems(each.text) <= stems(y.title)):
            sentence = f"{phrase.does('are')} highest in {who.text}"
            yield Story("highest", sentence, (x.ref(top), y.ref(top)), (highest,), who.text)
