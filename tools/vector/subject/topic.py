"""The subject of a table, from its topic and labels."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from showtable.tools.vector.subject.lexicon import Concept, flag_of, grave_terms, word_list, words_of
from showtable.tools.vector.subject.model import Silhouette, Subject, Vessel
from showtable.tools.vector.subject.reading import Reading

_STAGES = [
    "impression reach awareness aware sent visitor visit session traffic applied application applicant",
    "delivered view viewed browsed interest interested lead screened screening",
    "opened open consideration signup signed sign registered registration install mql qualified",
    "clicked click cart basket intent trial activated activation demo sql interview interviewed",
    "checkout proposal opportunity offer offered evaluation quote",
    "negotiation payment accepted",
    "purchase purchased order paid paying customer won closed hired hire converted conversion subscribed",
    "retained retention loyalty renewed repeat advocacy",
]
_STAGE_OF = {word: rank for rank, names in enumerate(_STAGES) for word in words_of(names)}
_TOPIC_WEIGHT = {"": 6.0, "?": 4.0, "~": 2.0}
_TAIL = re.compile(r" (?:by|during|according to) |\(", re.IGNORECASE)
_FALLBACK = Concept("lucide:chart-column", ("🧮", "🔍", "📋"), "general", "", False)
_WORLD = Concept("lucide:earth", ("🌍", "📍", "🧭"), "travel", "", False)


def subject_of(topic: str, labels: Sequence[str]) -> Subject:
    reading = Reading(topic, labels)
    named = _named(reading)
    concept = _main_concept(reading, named)
    grave = next((other for other in named if other.trait("grave") is not None), None)
    # A metaphor must come from the topic itself, and none suits a grave one.
    shape = concept if named[concept] and not grave else _FALLBACK
    motif, *extras = (grave or concept).emoji
    words = set(reading.topic.words)
    answers = sum(label.words[0] in word_list("answer") for label in reading.labels if label.words)
    return Subject(
        domain=(grave or concept).domain,
        icon=concept.icon,
        motif=f"emoji:{motif}",
        extras=tuple(f"emoji:{extra}" for extra in extras),
        unit=_unit(reading),
        people=bool(words & word_list("people") or 2 * answers > len(labels))
        and not words & word_list("not_people"),
        vessel=cast(Vessel | None, shape.trait("vessel")),
        silhouette=cast(Silhouette | None, shape.trait("silhouette")),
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


def _main_concept(reading: Reading, named: Counter[Concept]) -> Concept:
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
    if not candidates:
        return _WORLD if 2 * sum(bool(flag_of(label.plain)) for label in reading.labels) > rows else _FALLBACK
    return max(candidates, key=lambda c: named[c] + (min(domains[c.domain], rows) * 1.5 + votes[c]) / rows)


def _unit(reading: Reading) -> str | None:
    """The icon for the thing counted: what follows "number of", else the head of the topic."""
    words = reading.topic.words
    start = words.index("number") + 2 if "number" in words else 0
    end = next((i for i in range(start, len(words)) if words[i] in word_list("link")), len(words))
    head = words[start:end]
    if not 0 < len(head) <= 4 or word_list("rate").intersection(head) or "%" in reading.topic.plain:
        return None
    if (
        head[-1] in word_list("people")
        and head[-1] not in ("survey", "poll", "opinion")
        and (start or _is_plural(head[-1], reading))
    ):
        return "lucide:user-round"
    stop = end - (head[-1] in ("sold", "built", "shipped", "shipment", "registration", "count", "planted"))
    for mention in reading.topic.mentions:
        sense = reading.sense(reading.topic, mention)
        counted = stop < end or start or _is_plural(head[-1], reading)
        if mention.end == stop and counted and sense and (unit := sense.concept.trait("unit")):
            return f"lucide:{unit}"
    return None


def _is_plural(word: str, reading: Reading) -> bool:
    return word in ("population", "people", "staff") or f"{word}s" in reading.topic.plain.lower()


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
    return max((_STAGE_OF.get(word, -1) for word in words_of(label)), default=-1)
