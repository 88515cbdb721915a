"""An icon for each label of a set, or none at all."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from showtable.tools.tables.vocabulary.cldr import place_code
from showtable.tools.vector.subject.lexicon import word_list, words_of
from showtable.tools.vector.subject.reading import Reading, Text

_BREAK = re.compile(r"[,/&:;]| [-–] ")
_OTHER = re.compile(r"(all |any )?others?\b|rest of\b", re.IGNORECASE)
_ANSWER = re.compile(r"(yes|no)\s*[,:–-]", re.IGNORECASE)
_LONGEST_LABEL = 7
"""In words. A longer label is a sentence, and no one word of it stands for the whole."""


def match_icons(labels: Sequence[str], topic: str) -> list[str | None]:
    """An icon for every label, or else None for every label. Countries get none: Turkey is no drumstick."""
    icons = _icons(Reading(topic, labels))
    sound = all(icons) and len(set(icons)) >= max(2, 0.75 * len(labels))
    return (
        icons
        if sound and 2 * sum(bool(place_code(label)) for label in labels) <= len(labels)
        else [None] * len(labels)
    )


def _icons(reading: Reading) -> list[str | None]:
    choices = [_choices(reading, label) for label in reading.labels]
    # What the labels share does not tell them apart: "Radio advertising" beside "TV advertising".
    uses = Counter(icon for icons in choices for icon in icons)
    return [min(icons, key=uses.__getitem__, default=None) for icons in choices]


def _choices(reading: Reading, label: Text) -> list[str]:
    """The icons that would be right for a label, best first."""
    words = label.words
    if answer := _ANSWER.match(label.plain):
        return ["lucide:circle-check" if answer[1].lower() == "yes" else "lucide:circle-x"]
    if _OTHER.match(label.plain):
        return ["lucide:circle-ellipsis"]
    if not label.mentions or len(words) > _LONGEST_LABEL:
        return []
    negated = any(word in word_list("negation") or word.endswith("n't") for word in words)
    breaks = set(accumulate(len(words_of(part)) for part in _BREAK.split(label.plain)))
    ranked = []
    for mention in label.mentions:
        start, end = mention.start, mention.end
        sense = reading.sense(label, mention)
        if sense is None:
            continue
        if end - start == len(words):
            return [sense.concept.icon]
        if negated or (end - start == 1 and words[start] in word_list("empty") and sense.limit):
            continue
        head = end in breaks or words[end] in word_list("link") or words[end] in word_list("empty")
        opens = start == 0 or start in breaks or words[start - 1] in word_list("opener")
        # A general word must stand as a phrase of its own: "risk", but not "fuel conversion".
        if (sense.limit and not head) or (sense.limit == "~" and not opens):
            continue
        if head or end - start > 1 or sense.concept.brand or len(words) <= 3:
            vague = sense.limit == "~" or (end - start == 1 and words[start] in word_list("empty"))
            ranked.append(((not sense.concept.brand, vague, not head), sense.concept.icon))
    ranked.sort(key=lambda choice: choice[0])
    # A vague word is no second choice to a telling one.
    return list(dict.fromkeys(icon for rank, icon in ranked if rank[1] == ranked[0][0][1]))
