"""Signs that a topic is about something other than what the table measures."""

import re
from itertools import pairwise
from statistics import median

from showtable.tools.tables.model import Column, Table
from showtable.tools.tables.parse.units import UNIT_NAMES, is_currency, unit_named
from showtable.tools.tables.vocabulary import terms
from showtable.tools.vector.story.doubts import headers_of, values_of
from showtable.tools.vector.story.english.grammar import (
    among,
    is_common,
    is_country,
    is_english,
    is_plural,
    mentions,
    relations,
    stems,
    tokens,
)
from showtable.tools.vector.story.english.labels import bare
from showtable.tools.vector.story.english.lexicon import can_be, is_mostly
from showtable.tools.vector.story.english.topic import Topic

_ONE_IN = re.compile(r"\b(?:1|one)(?:[ -]in[ -]?| ?[:/] ?)(?:[nx]\b|every\b|how\b|[.…?)]|$)", re.IGNORECASE)
_PER_MONEY = re.compile(r"(?: per | to the | ?/ ?)(?:1 ?|US )?(\S+?)\)?$")
_PACE = re.compile(
    r"\b(?:min|s|sec|h|minutes|seconds|hours|days)(?:/| per )(?!day|week|month|year|night|person|user|head)",
    re.I,
)
_BASE = re.compile(r" \(.*|\bper .*|(?:%|share|percent\w*|proportion) of .*", re.IGNORECASE)
_INDEXED = re.compile(r"\bindex(?:ed)?\b|= ?100\b", re.IGNORECASE)
_COUNTER, _COVERED = terms("columns.counter"), terms("columns.covered")
_OPENING, _CLOSING = terms("columns.first_reading"), terms("columns.last_reading")
_YEARS_IN = {"week": 1 / 53, "month": 1 / 12, "quarter": 1 / 4, "year": 1}


def asks_for_verdict(table: Table, topic: Topic) -> bool:
    """The topic wants the best or the brightest, and nothing shows that this is the largest value."""
    columns = [table.columns[c] for c in table.value_columns]
    if table.order not in ("none", "ordinal") or not columns or any(column.better for column in columns):
        return False
    words, named = tokens(topic.title), tokens(headers_of(table))
    qualities = [
        word
        for earlier, before, word in zip(("", "", *words), ("", *words), words, strict=False)
        if among(word, "verdict", "lowest", "superlative")
        or (word.endswith("est") and is_mostly(word, "a") and not among(word, "plain"))
        or (before in ("most", "least") and _is_quality(word))
        or (earlier in ("most", "least") and _is_compound_quality(before, word))
    ]
    if not qualities:
        # Results on a scale of which nothing is known may run either way.
        strange = columns[0].unit == "" and not any(map(is_common, named)) and max(map(len, ("", *named))) > 5
        judged = mentions(topic.title, "merit") or (
            strange and bool({"result", "grade"} & stems(topic.title))
        )
        return judged and len(columns) == 1 and not _more_is_merit(columns[0], topic)
    if min(values_of(table, table.value_columns[0]), default=0) < 0 and not mentions(topic.text, "change"):
        return True
    if len(columns) == 1 and relations(columns[0].name) - relations(topic.text):
        return True  # The busiest has the fewest "minutes between trains".
    chosen = all(column.unit == "%" for column in columns) and all(
        among(word, "generic", "people", "tallied") for word in named
    )
    return not chosen and not all(
        among(word, "superlative", "liked", "plain")
        or (not mentions(topic.title, "lowest") and any(word[:4] == name[:4] for name in named))
        for word in qualities
    )


def _is_quality(word: str) -> bool:
    """After "most", a word that is no thing and no deed is a quality, though the lexicon may lack it."""
    known = can_be(word, "n", "p", "v", "d", "g") or is_plural(word) or among(word, "function", "preposition")
    return can_be(word, "a") or not (known or word.endswith(("ly", "ed")))


def _is_compound_quality(first: str, second: str) -> bool:
    """As in "most fuel efficient"."""
    return is_mostly(first, "n") and not is_plural(first) and is_mostly(second, "a")


def other_measure(table: Table, topic: Topic) -> set[str]:
    """What the headers say they measure, where the topic reads as a measure and they do not name it."""
    columns = [table.columns[c] for c in table.value_columns]
    if not 0 < len(columns) < 3 or len(table.columns) > 3 or table.computed or not is_english(topic.text):
        return set()
    noun, words = topic.subject, tokens(topic.title)
    brief = 0 < len(words) < 5 and all(map(is_common, words))
    if not (noun or topic.by or brief or mentions(topic.title, "asking")) or topic.title[:1].isdecimal():
        return set()
    if (words and among(words[-1], "frame", "asked", "display")) or (
        len(columns) > 1 and not (noun and noun.is_measure)
    ):
        return set()  # It names the occasion, and no measure.
    if (
        noun
        and table.label_column is not None
        and stems(noun.head) == stems(table.columns[table.label_column].name)
    ):
        return set()  # It names the rows.
    if len({column.unit for column in columns} - {None}) < len(columns):
        return set()  # Series in one unit may be kinds of the topic's measure.
    named = stems(" ".join(_BASE.sub("", column.name) for column in columns if not unit_named(column.name)))
    idle = ("generic", "people", "filler", "tallied", "measured", "function", "opinion")
    own = {w for w in named if not (among(w, *idle) or w.isdecimal() or is_country(w) or w in UNIT_NAMES)}
    said = f" {' '.join(tokens(topic.title))}"
    new = {w for w in own if f" {w[:4]}" not in said and not (len(w) > 6 and w in said.replace(" ", ""))}
    head = topic.subject.head if topic.subject and topic.subject.is_measure else ""
    new -= {w for w in new if w == "".join(word[0] for word in said.split())[: len(w)]}  # its initials
    unnamed = head and head[:4] not in headers_of(table).lower() and not among(head, *idle)
    return new if new == own or unnamed else set()


def is_recast(table: Table, topic: Topic) -> bool:
    """The measure is turned over ("1 in N", "per dollar") or rebased, so the largest is not the most."""
    if not table.value_columns or table.records:
        return False
    names = [table.columns[c].name for c in table.value_columns[:8]]
    quoted = (per := _PER_MONEY.search(names[0])) and is_currency(UNIT_NAMES.get(per[1].lower(), per[1]))
    slowness = _PACE.search(names[0]) and not mentions(topic.title, "duration", "long")
    unsaid = (
        len(names) == 1 and " per " not in topic.title and not table.columns[table.value_columns[0]].better
    )
    if _ONE_IN.search(names[0]) or (unsaid and (quoted or slowness)):
        return True
    dated = "time" in (table.order, table.column_order)  # An index moves as its measure does.
    rebased = all(_INDEXED.search(name) and re.search(r"\b(?:19|20)\d\d ?=", name) for name in names)
    return rebased and not dated and not _INDEXED.search(topic.title) and not mentions(topic.title, "change")


def _more_is_merit(column: Column, topic: Topic) -> bool:
    """Under "Top scorers" or "Air quality", is the header one that the topic plainly means more of?"""
    own = {word for word in stems(column.name.partition(" (")[0]) if not among(word, "generic", "people")}
    if not own or own & stems(topic.text) or mentions(column.name, "summed", "money", "tallied", "use"):
        return True
    ranked = among(tokens(topic.title)[0], "framing")
    counted = column.measure == "amount" and is_plural((tokens(column.name) or ("",))[-1])
    return ranked and (counted or any(map(is_currency, (column.unit or "").split())))


def misnames(table: Table, topic: Topic) -> bool:
    """The topic names a statistic, a breakdown or a period that is not the table's."""
    if table.computed or table.label_column is None:
        return False
    headers = headers_of(table)
    if tokens(topic.title)[:1] == ("total",) and mentions(headers, "averaged"):
        return "total" not in tokens(headers)
    by = stems(topic.by)
    if by and not by & stems(table.columns[table.label_column].name):
        others = (column.name for column in table.columns if column.role == "text")
        if any(stems(name) == by for name in others):
            return True
    times = sorted({row.time for row in table.rows if row.time and row.time > 1000})
    steps = [b - a for a, b in pairwise(times)]
    return bool(steps) and median(steps) < _YEARS_IN.get(topic.by, 0) / 2


def lacks_measure(table: Table, topic: Topic) -> bool:
    """The topic asks for a figure that would have to be worked out from the columns, such as a profit."""
    headers, names = headers_of(table), [table.columns[c].name for c in table.value_columns[:8]]
    derived = {"per", "average", "rate", "profit", "margin", "net"}
    if _are_readings(table, topic):
        return True
    if table.computed or not names or not derived & stems(topic.title).union(tokens(topic.title)):
        return False
    if derived & stems(headers).union(tokens(headers)) or any(column.unit == "%" for column in table.columns):
        return False
    if len(names) == 1:  # A "Murder rate" is no count of "Murders".
        counts = is_plural(names[0]) and all(
            value % 1 == 0 for value in values_of(table, table.value_columns[0])
        )
        return counts and "rate" in tokens(topic.title) and bool(stems(names[0]) & stems(topic.title))
    return any(
        among(name, "summed", "money") and not stems(name) & stems(topic.text) for name in map(bare, names)
    )


def _are_readings(table: Table, topic: Topic) -> bool:
    """Two readings of a counter, under a topic that names neither and so means what lies between."""
    if len(table.value_columns) != 2 or table.order == "time":
        return False
    names = [bare(table.columns[c].name) for c in table.value_columns]
    first, second = (values_of(table, c) for c in table.value_columns)
    steps = [b - a for a, b in zip(first, second, strict=False)]
    if not steps or min(steps) < 0 < max(steps):
        return False
    shared = stems(names[0]) & stems(names[1])
    counter = all(map(_COUNTER.within, names))
    ends = _OPENING.within(names[0]) and _CLOSING.within(names[1]) and 0 <= min(steps) < max(steps)
    asks = counter or (ends and _COVERED.within(topic.title))
    return asks and not _COUNTER.within(topic.title) and not (counter and shared & stems(topic.title))
