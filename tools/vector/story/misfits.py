"""Signs that a topic is about something other than what the table measures."""

import re
from itertools import pairwise
from statistics import median

from showtable.tools.tables.infer.columns.measures import measure_of
from showtable.tools.tables.model import Column, Table
from showtable.tools.tables.parse.units import UNIT_NAMES, is_currency, scale_of, unit_named
from showtable.tools.tables.shape.words import senses
from showtable.tools.tables.vocabulary import terms
from showtable.tools.vector.story.doubts import headers_of, values_of
from showtable.tools.vector.story.english.grammar import (
    among,
    are_common,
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
_FACTOR = re.compile(r"\b(?:per|each)\b|= ?1\b")
_INDEXED = re.compile(r"\bindex(?:ed)?\b|= ?100\b", re.IGNORECASE)
_COUNTER, _COVERED = terms("columns.counter"), terms("columns.covered")
_OPENING, _CLOSING = terms("columns.first_reading"), terms("columns.last_reading")
_DERIVED = {"per", "average", "rate", "profit", "margin", "net", "gap", "share", "difference"}
_YEARS_IN = {"week": 1 / 53, "month": 1 / 12, "quarter": 1 / 4, "year": 1}


def is_short(table: Table) -> bool:
    """It can be read for itself, with no chart."""
    return len(table.rows) < 14 and len(table.columns) < 7 and not (table.computed or table.records)


def asks_for_verdict(table: Table, topic: Topic) -> bool:
    """The topic wants the best or the brightest, and nothing shows that this is the largest value."""
    columns = [table.columns[c] for c in table.value_columns]
    if table.order not in ("none", "ordinal") or not columns or any(column.better for column in columns):
        return False
    named, qualities = tokens(headers_of(table)), _qualities(topic)
    if not qualities:
        # Results on a scale of which nothing is known may run either way.
        strange = columns[0].unit == "" and not any(map(is_common, named)) and max(map(len, ("", *named))) > 5
        judged = mentions(topic.title, "merit") or (
            strange and bool({"result", "grade"} & stems(topic.title))
        )
        erring = mentions(topic.title, "judged") and columns[0].unit != "%"
        erring = erring and min(values_of(table, table.value_columns[0]) or [0]) < 0
        judged = (judged and not _more_is_merit(columns[0], topic)) or erring
        return judged and len(columns) == 1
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


def _qualities(topic: Topic) -> list[str]:
    words = tokens(re.sub(r"(?i)\bbest(?=[ -](?:selling|paid|attended))", "most", topic.title))
    return [
        word
        for earlier, before, word in zip(("", "", *words), ("", *words), words, strict=False)
        if among(word, "verdict", "lowest", "superlative")
        or (word.endswith("est") and is_mostly(word, "a") and not among(word, "plain"))
        or (before in ("most", "least") and _is_quality(word))
        or (
            earlier in ("most", "least") and is_mostly(before, "n") and is_mostly(word, "a")
        )  # fuel efficient
    ]


def is_plain_measure(table: Table, topic: Topic) -> bool:
    """One column of a familiar thing: under its own name, a reader knows which end is the cheapest."""
    column, *others = (table.columns[c] for c in table.value_columns)
    if others or relations(column.name):
        return False
    head = "".join(tokens(bare(column.name))[-1:])
    if head in tokens(topic.title.replace("selling", "sold")):
        return True  # "best rating", "best-selling"
    if "(" in column.name and not column.unit:
        return False
    known = measure_of(column.name) and not mentions(topic.title, "verdict", "merit", "judged")
    said = stems(column.name) <= stems(topic.title)
    return bool(known) or said or mentions(column.name, "summed", "money", "tallied", "use", "change")


def needs_working_out(table: Table, topic: Topic) -> bool:
    """The columns are the terms of a sum, such as a count and its base, and the topic wants the result."""
    columns = [table.columns[c] for c in _terms(table)]
    units, names = {column.unit or "" for column in columns}, [column.name for column in columns]
    if not columns or _names_its_column(table, topic):
        return False
    if _qualities(topic) and (len(units) > 1 or units == {""}):
        return True
    if "%" in units:
        return False  # It has been worked out.
    words, listed, mixed = tokens(topic.title), table.order == "none", len(units) > 1
    picks = words[:1] in (("which",), ("who",)) or any(w.endswith("er") and is_mostly(w, "a") for w in words)
    derived = _DERIVED.intersection(words) and _DERIVED.isdisjoint(tokens(" ".join(names)))
    terms = units == {""} and (listed or len(columns) < 3)  # Over time, several counts are series.
    if ("?" in topic.title and (picks or (mixed and listed))) or (derived and (mixed or terms)):
        return True
    rescaled = len(units) > len({unit.partition(" ")[0] for unit in units})  # pounds, and thousands of them
    factor = 0 < sum(bool(_FACTOR.search(name)) for name in names) < len(names)
    scores = mixed and listed and len(table.columns) < 5 and all(unit[:1] in "{" for unit in units)
    unsaid = not stems(" ".join(names)) & stems(topic.text) and not mentions(topic.text, "frame")
    return rescaled or ((factor or scores) and unsaid)


def turns_on_base(table: Table, topic: Topic) -> bool:
    """The row with the most has not the most for its size, and the topic does not say which is meant."""
    named = {c: bool(stems(table.columns[c].name) & stems(topic.text)) for c in _terms(table)}
    if len(named) != 2 or all(named.values()) or table.order != "none" or _names_its_column(table, topic):
        return False
    units, values = {table.columns[c].unit for c in named}, {c: values_of(table, c) for c in named}
    own, base = sorted(named, key=lambda c: (not named[c], sum(values[c]) * (len(units) == 1)))
    pairs = list(zip(values[own], values[base], strict=False))
    unlike = len(units) > 1 or len({a < b for a, b in pairs if a != b}) == 1
    if "%" in units or not unlike or table.columns[own].better or min(map(min, pairs), default=0) <= 0:
        return False
    return max(pairs) != max(pairs, key=lambda pair: pair[0] / pair[1])


def _terms(table: Table) -> list[int]:
    """A few columns that are not periods, places or people to be set side by side."""
    columns = [c for c in table.value_columns if table.columns[c].kind == "item"]
    if (
        not (1 < len(columns) < 5 and is_short(table))
        or table.column_order != "none"
        or table.order == "rank"
    ):
        return []
    units, names = {table.columns[c].unit for c in columns}, [table.columns[c].name for c in columns]
    kinds = len(units) == 1 and (not are_common(names) or all(mentions(name, "people") for name in names))
    return columns * (not kinds and None not in units)


def _names_its_column(table: Table, topic: Topic) -> bool:
    """As "most goals" and "by area" do."""
    named = {word[:4] for word in stems(headers_of(table))}
    pairs = pairwise(tokens(topic.title))
    return any((a == "by" or among(a, "superlative")) and b[:4] in named for a, b in pairs)


def _is_quality(word: str) -> bool:
    """After "most", a word that is no thing and no deed is a quality, though the lexicon may lack it."""
    known = can_be(word, "n", "p", "v", "d", "g") or is_plural(word) or among(word, "function", "preposition")
    return can_be(word, "a") or not (known or word.endswith(("ly", "ed")))


def other_measure(table: Table, topic: Topic) -> set[str]:
    """What the headers say they measure, where the topic reads as a measure and they do not name it."""
    columns = [table.columns[c] for c in table.value_columns]
    if not 0 < len(columns) < 3 or len(table.columns) > 3 or table.computed or not is_english(topic.text):
        return set()
    if "columns" in table.cut and set(senses(columns[0].name)) & set(senses(topic.text)):
        return set()  # The topic picked it out, perhaps by another name.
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
    own = {w for w in own if (scale_of(w) == 1 or len(w) < 4) and w != "person"}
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
    """The topic names a statistic or a period that is not the table's."""
    if table.computed or table.label_column is None:
        return False
    headers = headers_of(table)
    if tokens(topic.title)[:1] == ("total",) and mentions(headers, "averaged"):
        return "total" not in tokens(headers)
    times = sorted({row.time for row in table.rows if row.time and row.time > 1000})
    steps = [b - a for a, b in pairwise(times)]
    return bool(steps) and median(steps) < _YEARS_IN.get(topic.by, 0) / 2


def lacks_measure(table: Table, topic: Topic) -> bool:
    """The topic asks for a figure that would have to be worked out from the columns, such as a profit."""
    headers, names = headers_of(table), [table.columns[c].name for c in table.value_columns[:8]]
    by = stems(topic.by or topic.title.partition(" each ")[2])
    divider = next((column for column in table.columns if by and stems(column.name) >= by), None)
    if _are_readings(table, topic) or (divider and divider.role == "text" and not table.computed):
        return True
    asked, derived = stems(topic.title).union(tokens(topic.title)), _DERIVED - {"share", "difference"}
    held = (derived - ({"per"} if "gap" in asked else set())) & stems(headers).union(tokens(headers))
    if table.computed or held or not derived & asked or any(column.unit == "%" for column in table.columns):
        return False
    if len(names) == 1:
        values = values_of(table, table.value_columns[0])
        if "rate" in asked:  # A "Murder rate" is no count of "Murders".
            return is_plural(names[0]) and all(v % 1 == 0 for v in values) and bool(stems(names[0]) & asked)
        # Nor is a gap a ratio, or a net figure a list of items with no signs.
        listed = among(table.columns[table.label_column or 0].name, "vacuous") and not topic.by
        unsigned = listed and min(values, default=0) > 0 and not derived & stems(" ".join(table.labels[:20]))
        return bool(asked & {"net", "profit", "gap"}) and (unsigned or bool(_FACTOR.search(names[0])))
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
