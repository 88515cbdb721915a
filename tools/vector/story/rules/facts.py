"""Findings in rows that each state a fact of their own, so that a label is most of a sentence."""

import re
from collections.abc import Iterator
from itertools import product

from showtable.tools.vector.story.claims import Is, Relation
from showtable.tools.vector.story.english import numbers
from showtable.tools.vector.story.english.grammar import Phrase, among, is_plural, mentions, tokens
from showtable.tools.vector.story.english.labels import Fact, bare, fact_of, is_people, label_of, mid_sentence
from showtable.tools.vector.story.english.lexicon import can_be
from showtable.tools.vector.story.english.topic import noun_of
from showtable.tools.vector.story.model import Story
from showtable.tools.vector.story.rules.leaders import where
from showtable.tools.vector.story.rules.run import Run

_HEDGES: dict[str | None, Relation] = {
    None: "equals",
    "about": "about",
    "over": "at_least",
    "under": "at_most",
}
_FIGURE = re.compile(
    r"(?:[~>+]|(?:over|more than|about|nearly) )?[A-Z]{0,2}[$€£¥]?\d[\d,.]*\+? ?[\w%]*\+?", re.I
)
_DOERS = re.compile(r"what ((?:\w+ )?(?:\w+s|people)) do( .+)?")
_LACK = re.compile(r"no ([a-z]+)")
_MOST_ROWS = 30


def stated(run: Run, at: int) -> tuple[str, Is] | None:
    """A cell as a sentence would give it."""
    quantity = run.sheet.quantity(*run.ref(at)[1:])
    if quantity.span:
        return None
    hedge = {"about": "about ", "over": "over ", "under": "under ", None: ""}[quantity.hedge]
    claim = Is(claim="is", figure=run.figure(at), relation=_HEDGES[quantity.hedge], value=quantity.value)
    if run.unit is not None or (quantity.unit == "%" and not hedge):
        return hedge + run.printed(at).lstrip("~≈><"), claim
    printed = run.setting.typeset.cell(run.ref(at))
    return (mid_sentence(printed).replace("~", "about "), claim) if _FIGURE.fullmatch(printed) else None


def spoken(run: Run, at: int) -> Iterator[tuple[str, Is]]:
    """A share of people as it would be said, and then as it is printed, which is shorter."""
    if said := stated(run, at):
        words, relation, value = numbers.portion(run.values[at], people=True)
        if relation != "equals" and said[0][0].isdecimal():
            yield words, Is(claim="is", figure=run.figure(at), relation=relation, value=value)
        yield said


def share_stories(run: Run, ats: list[int]) -> Iterator[Story]:
    """Such as "77% of buyers prefer to see products in 3D"."""
    if not run.setting.speaks or not run.is_tally:
        return
    for at in ats:
        label = run.setting.label(run.axis, at)
        if run.sheet.quantity(*run.ref(at)[1:]).unit != "%" or not 0 < run.values[at] <= 100:
            continue
        if mentions(label, "comparing") or re.search("(?:more|less) likely", label):
            continue
        place: str | None = ""
        if (fact := fact_of(label)) or ((fact := _asked(run)) and (place := where(run, at))):
            sentences = [f"of {fact.who} {fact.deed}"]
        elif described := _described(run, at):
            sentences = [described]
        elif (lack := _LACK.fullmatch(run.quote(at))) and run.is_whole and among(lack[1], "stance", "kind"):
            about = run.setting.topic.subject
            tails = [about.tail] * (about.head == lack[1]) if about else []
            sentences = [f"report {lack[0]}{tail}" for tail in (*tails, "")]
        elif (deed := run.label(at)).form == "deed" and run.tells_deeds(deed.text):
            sentences = [f"of {run.counted} {deed.text}"] * bool(run.counted) + [deed.text]
            if doers := _DOERS.fullmatch(mid_sentence(run.setting.topic.title)):
                sentences.insert(0, f"of {doers[1]} {deed.text}{doers[2] or ''}")
        else:
            continue
        for words, (figure, claim) in product(sentences, spoken(run, at)):
            front, accent = (f"{place}, ", run.label(at).text) if place else ("", figure)
            yield Story("fact", f"{front}{figure} {words}", (run.ref(at),), (claim,), accent)


def _asked(run: Run) -> Fact | None:
    """Under "Share of adults who smoke", places and ages only say which adults."""
    about = run.setting.topic.about
    populations = run.cast.places or run.cast.sort("period") or "age" in tokens(run.setting.header)
    alone = len(run.sheet.items(run.other)) == 1 and not run.is_whole
    return fact_of(about) if populations and alone and mentions(about.partition(" ")[0], "portion") else None


def _described(run: Run, at: int) -> str:
    """Where a column of text reads on from each percentage: "want to work from home"."""
    table = run.sheet.table
    texts = [c for c, column in enumerate(table.columns) if column.role == "text" and run.axis == "rows"]
    for c in texts:
        text = table.rows[at].cells[c].text
        if mentions(text.partition(" ")[0], "portion") and (fact := fact_of(text)):
            return f"of {fact.who} {fact.deed}"
        deeds = {r: label_of(table.rows[r].cells[c].text) for r in (at, *list(run.values)[:8])}
        sure = [r for r, deed in deeds.items() if deed.form == "deed" and " " in deed.text]
        if at in sure and 2 * len(sure) > len(deeds) and not run.is_whole:
            names = (run.quote(at), *(mid_sentence(table.rows[at].cells[c].text) for c in texts))
            people = [name for name in names if name.count(" ") < 2 and is_people(name.rpartition(" ")[2])]
            verb = deeds[at].text.partition(" ")[0]
            if people or among(verb, "auxiliary") or not can_be(verb, "v"):  # It is no instruction.
                return "".join(f"of {name} " for name in people[:1]) + deeds[at].text
    return ""


def figure_stories(run: Run) -> Iterator[Story]:
    """Key figures: the largest share that reads as a sentence, or else the largest figure that does."""
    ats = sorted(list(run.values)[:_MOST_ROWS], key=run.values.__getitem__, reverse=True)
    yield from share_stories(run, ats)
    if not run.setting.speaks or not run.is_tally:
        return
    for at in ats:
        if (said := stated(run, at)) and (sentence := _figure(run, at, said[0])):
            yield Story("fact", sentence, (run.ref(at),), (said[1],), said[0])


def _goal_as_whole(run: Run) -> int | None:
    """Beside a target increase of 100%, the other percentages are shares of it."""
    for r, row in enumerate(run.sheet.table.rows if run.axis == "rows" else ()):
        quantity, label = row.cells[run.across].quantity, run.sheet.table.label(r)
        if quantity and quantity.value == 100 and mentions(label, "goal") and mentions(label, "change"):
            return r
    return None


def _figure(run: Run, at: int, figure: str) -> str | None:
    label = run.setting.label(run.axis, at)
    quantity = run.sheet.quantity(*run.ref(at)[1:])
    if label != bare(label) or label_of(label).form != "thing" or not (noun := noun_of(label)):
        return None
    if quantity.unit == "%" and (goal := _goal_as_whole(run)) is not None:
        # The target may itself be a doubling, unless the topic asks how much of it was met.
        if at == goal or not mentions(run.setting.topic.text, "goal"):
            return None
        return f"{Phrase(noun.phrase.text, is_plural(noun.head)).does('are')} {figure} of the target"
    if noun.head in ("increase", "growth", "rise") and noun.tail.startswith(" in ") and quantity.unit == "%":
        return (
            f"{noun.tail[4:]} rose {figure.lstrip('+')}"
            if quantity.value > 0 and " " not in noun.core
            else None
        )
    thing, _, change = noun.core.rpartition(" ")
    if (
        thing
        and not noun.tail
        and quantity.unit == "%"
        and not quantity.hedge
        and not mentions(thing, "generic", "goal", "projected", "unreal")
    ):
        fell = change in ("reduction", "decrease", "drop")
        if fell or (change in ("increase", "growth") and quantity.value > 0):
            return f"{thing} {'fell' if fell else 'rose'} {figure.lstrip('+−-')}"
    if noun.is_measure or among(noun.core.split()[0], "averaged"):
        subject = Phrase(noun.phrase.text.removeprefix("the number of "), is_plural(noun.head))
        past = re.search(r" in [12]\d{3}$", label)
        return f"{subject.does('were' if past else 'are')} {figure}"
    return None
