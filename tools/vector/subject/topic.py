"""The subject of a table, from its topic and labels."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from showtable.tools.vector.subject.lexicon import Concept, grave_terms, mentions, stages, words_of
from showtable.tools.vector.subject.model import Domain, Subject
from showtable.tools.vector.subject.reading import Reading

_TOPIC_WEIGHT = {"": 6.0, "?": 4.0, "~": 2.0}
_TAIL = re.compile(r" (?:by|during|according to) |\(", re.IGNORECASE)
_BRACKETS = re.compile(r"\([^()]*\)")
_BREAKDOWN = re.compile(r"(?i)(?= (?:by|according to|among|while|when) )")
_SETTING = re.compile(r"(?i)(?= (?:of|in|on|at|for|to|with|from|via|using|across|during) )")
_ABSTRACT = ("general", "money", "business", "society")
"""Domains that say what is measured or who was asked, and so leave room for a thing."""


class Parts(NamedTuple):
    head: str
    rest: str
    """How the subject is divided, and where or among whom it was counted."""
    concrete: bool
    """The head names a thing."""


def parts_of(topic: str) -> Parts:
    """In "Coffee sold at airports, by month", the airports are only the setting."""
    main, *rest = _BREAKDOWN.split(_BRACKETS.sub(" ", topic), maxsplit=1)
    head: list[str] = []
    things: set[Domain] = set()
    for phrase in _SETTING.split(main):
        senses = (mention.senses[0] for mention in mentions(words_of(phrase)))
        domains = {sense.concept.domain for sense in senses if not sense.limit} - {*_ABSTRACT}
        (rest if things and things.isdisjoint(domains) else head).append(phrase)
        things = things or domains
    return Parts(" ".join(head), " ".join((*rest, *_BRACKETS.findall(topic))), bool(things))


def subject_of(topic: str, labels: Sequence[str]) -> Subject:
    concepts = _concepts(Reading(topic, labels))
    return Subject(
        domain=concepts[0].domain if concepts else "general",
        concepts=tuple(concept.name for concept in concepts),
        grave=is_grave(topic, labels),
        funnel=is_funnel(topic, labels),
    )


def is_grave(topic: str, labels: Sequence[str]) -> bool:
    """One grave label among many, such as "Crime" among film genres, does not make the subject grave."""
    return _names_grave(topic) or 3 * sum(map(_names_grave, labels)) >= max(len(labels), 1)


def _names_grave(text: str) -> bool:
    words, terms = words_of(text), grave_terms()
    pairs = list(pairwise(words))
    idioms = {word for pair in pairs if terms.get(pair) == "idiom" for word in pair}
    return any(term in terms and idioms.isdisjoint(term) for term in (*pairs, *zip(words)))


def _named(reading: Reading) -> Counter[Concept]:
    """The concepts in the topic, weighted by how surely each is its subject."""
    weights: dict[Concept, float] = {}
    # What follows "by" or a bracket says how the subject is divided or qualified.
    main = len(words_of(_TAIL.split(reading.topic.plain, maxsplit=1)[0]))
    for mention in reading.topic.mentions:
        if sense := reading.sense(reading.topic, mention):
            weight = (
                _TOPIC_WEIGHT[sense.limit] + 0.4 * (mention.end - mention.start > 1) - 0.15 * mention.start
            )
            weight *= 0.45 if sense.concept.domain == "general" or mention.start >= main else 1
            weights[sense.concept] = max(weight, weights.get(sense.concept, 0.5))
    return Counter(weights)


def _concepts(reading: Reading) -> list[Concept]:
    named = _named(reading)
    votes: Counter[Concept] = Counter()
    for label in reading.labels:
        senses = (reading.sense(label, mention) for mention in label.mentions)
        votes.update(dict.fromkeys((s.concept for s in senses if s and s.limit in ("", "?")), 1))
    domains: Counter[str] = Counter()
    for concept, count in votes.items():
        domains[concept.domain] += count
    rows = max(len(reading.labels), 3)
    # Labels name the subject only when many of them agree; one brand among several never does.
    candidates = [*named, *(c for c in votes if not c.brand and domains[c.domain] > rows / 2)]
    weights = {c: named[c] + (min(domains[c.domain], rows) * 1.5 + votes[c]) / rows for c in candidates}
    return sorted(weights, key=weights.__getitem__, reverse=True)


def is_funnel(topic: str, labels: Sequence[str]) -> bool:
    """Are the labels successive stages, such as visits, baskets and orders?"""
    if len(labels) < 3 or _stage(labels[-1]) < 0:
        return False
    ranks = [_stage(label) for label in labels]
    known = [rank for rank in ranks if rank >= 0]
    if "funnel" in words_of(topic):
        return 2 * len(known) >= len(ranks) and known[0] < known[-1]
    short = all(label.count(" ") < 4 for label in labels)
    return short and known == ranks == sorted(ranks) and len(set(ranks)) >= 3


def _stage(label: str) -> int:
    return max((stages().get(word, -1) for word in words_of(label)), default=-1)
