"""Findings in the parts of a whole: one part's share, or that of the first two."""

import re
from collections.abc import Iterator

from showtable.tools.vector.story.claims import Claim, Is, Ranks
from showtable.tools.vector.story.english import numbers
from showtable.tools.vector.story.english.grammar import (
    Phrase,
    among,
    is_plural,
    mentions,
    plural_of,
    stems,
    tokens,
)
from showtable.tools.vector.story.english.labels import bare, is_people
from showtable.tools.vector.story.english.topic import Noun, noun_of
from showtable.tools.vector.story.model import Story
from showtable.tools.vector.story.rules.run import Run

CLEAR_LEAD = 1.03


def is_close(run: Run, first: int, second: int) -> bool:
    a, b = run.values[first], run.values[second]
    return abs(a - b) < (CLEAR_LEAD - 1) * abs(b) or a == b


def whole_of(run: Run) -> str:
    """What the parts add up to, where that is not the topic's subject. Empty if nothing says."""
    topic = run.setting.topic
    if topic.subject and topic.subject.head == "time" and run.is_tally:
        return topic.subject.text.removeprefix("total ") if topic.subject.tail else "the time"
    if (tallied := re.fullmatch(r"[\d,]+ (\w+) in all", run.sheet.table.computed)) and tallied[
        1
    ] != "records":
        return tallied[1]
    about = f"{topic.text} {run.name}"
    if run.counted or mentions(about, "polled"):
        return run.counted or "respondents"
    people = re.fullmatch(r"(?:gender|sex) (?:\w+ )?of ((?:\w+ ){0,2}(\w+))", topic.about)
    if people and is_people(people[2]):
        return people[1]
    share = topic.subject if topic.subject and among(topic.subject.head, "portion") else None
    of = noun_of(share.tail.removeprefix(" of ")) if share and share.tail.startswith(" of ") else None
    if of and (of.is_summed or among(of.head, "use", "events")) and not is_people(of.head):
        return of.text if of.tail.startswith((" for ", " in ")) or not of.tail else ""
    sorts = re.match(r"(?:categories|types|kinds) of ((?:\w+ ){0,2}\w+)(?= and their |$)", topic.about)
    if sorts and is_plural(sorts[1].rpartition(" ")[2]) and not mentions(sorts[1], "preposition"):
        return sorts[1]
    divided = run.cast.places or mentions(topic.text, "frame", "portion")
    if not divided or mentions(about, "liked", "asked", "judged", "stance", "change"):
        return ""
    for words in re.split(r",? (?:of|for|in|across) |, | ?[()] ?", topic.about):
        if noun := noun_of(words.lstrip("% ")):
            many = Noun(plural_of(noun.core)) if words.endswith(" allocation") else noun
            if among(many.head, "summed", "events") or (many.is_summed and many.is_measure):
                return many.whole
            if words != noun.text and noun.is_plain and stems(noun.head) == stems(bare(run.title)):
                return noun.whole  # "Economic impact breakdown", over "Impact"
        if not run.cast.places and not all(among(word, "frame", "portion") for word in tokens(words)):
            break  # In "awareness of emissions", the shares are not of emissions.
    return ""


def total_of(run: Run, own_name: bool) -> Noun | None:
    """What the values add up to. A bare list of countries or firms is seldom all of them."""
    whole = run.is_whole
    noun = run.subject(own_name, shares=whole)
    if noun and mentions(noun.core, "liked"):
        return None  # "Favourite drinks" names the rows.
    if not noun or not (noun.is_summed or (whole and among(noun.head, "use"))) or " per " in noun.tail:
        return None
    if noun.head == "use" and among(noun.tail.removeprefix(" of "), "money"):
        return Noun(noun.tail.removeprefix(" of "))  # "Use of funds"
    topic = run.setting.topic
    divided = noun == topic.subject and (topic.by or (noun.is_measure and not run.cast.named))
    return noun if whole or (divided and run.unit != "%") else None


def part_stories(run: Run, order: list[int], top: int, whole: str) -> Iterator[Story]:
    scale = 1 if run.unit == "%" else 100 / (sum(run.values.values()) or 1)
    two = 40 if is_close(run, *order[:2]) else 50
    for kind, ats, least in (("majority", [top], 47), ("top_two", order[:2], two), ("portion", [top], 20)):
        share = sum(run.values[at] for at in ats) * scale
        names = [name for at in ats if (name := run.label(at).as_thing.phrase)]
        joint = " plus " if any(" and " in name.text for name in names) else " and "
        crowded = len(ats) > 1 and (len(order) < 5 or not whole or (joint != " and " and two == 50))
        close = (
            top == order[0]
            and run.values[ats[-1]] < CLEAR_LEAD * run.values[order[min(len(ats), len(order) - 1)]]
        )
        if share < least or len(names) < len(ats) or crowded or close:
            continue
        who = names[0] if len(ats) == 1 else Phrase(joint.join(name.text for name in names), True)
        said = numbers.portion(share) if whole else numbers.percent(share)
        figure = run.figure(*ats, take="share")
        claims: list[Claim] = [Is(claim="is", figure=figure, relation=said.relation, value=said.value)]
        if who.text in ("female", "male"):
            sentence = f"{said.words}{whole and ' of '}{whole} are {who.text}"
        elif whole:
            sentence = f"{who.does('account for')} {said.words} of {whole}"
        elif len(run.values) == 2:
            if not is_people(who.text.rpartition(" ")[2]) or share <= 50:
                continue
            sentence = f"{who.text} are the majority, at {said.words}"
        else:
            rest = max(run.values.values()) > run.values[top]
            sentence = f"{who.does('have')} the largest {'single ' * rest}share, at {said.words}"
            claims.append(Ranks(claim="ranks", who=run.names(top), among=run.axis, by=run.figure()))
        yield Story(kind, sentence, tuple(map(run.ref, ats)), tuple(claims), who.text)
