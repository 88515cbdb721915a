"""Signs that a table does not mean what its topic or its largest value suggests."""

import re
from itertools import pairwise
from statistics import median

from showtable.tools.tables.infer.columns.contents import names_rank
from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.model import Column, Table
from showtable.tools.tables.parse.units import UNIT_NAMES, is_currency, unit_named
from showtable.tools.tables.vocabulary import terms
from showtable.tools.tables.vocabulary.cldr import place_code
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

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_END = re.compile(r"(\d+(?:\.\d+)?)([kK]?)")
_MARGIN = re.compile(r"(?:±|\+/-) ?(\d+(?:\.\d+)?)")
_ONE_IN = re.compile(r"\b(?:1|one)(?:[ -]in[ -]?| ?[:/] ?)(?:[nx]\b|every\b|how\b|[.…?)]|$)", re.IGNORECASE)
_PER_MONEY = re.compile(r"(?: per | to the | ?/ ?)(?:1 ?|US )?(\S+?)\)?$")
_PACE = re.compile(
    r"\b(?:min|s|sec|h|minutes|seconds|hours|days)(?:/| per )(?!day|week|month|year|night|person|user|head)",
    re.I,
)
_BASE = re.compile(r" \(.*|\bper .*|(?:%|share|percent\w*|proportion) of .*", re.IGNORECASE)
_INDEXED = re.compile(r"\bindex(?:ed)?\b|= ?100\b", re.IGNORECASE)
_VALUATION = re.compile(
    r"(?:(?:at|in) )?(?:(?:current|constant|real|nominal|cash|\d{4}\S*) )+(?:prices|terms|money|dollars)"
    r"|nominal|(?:inflation.)?adjusted(?: for inflation)?"
)
_RISK_RATIO = re.compile(r"\b(?i:(?:hazard|odds|risk|rate) ratios?|relative risks?)\b|^a?(?:OR|RR|IRR|HR)\b")
_COUNTER, _COVERED = terms("columns.counter"), terms("columns.covered")
_OPENING, _CLOSING = terms("columns.first_reading"), terms("columns.last_reading")
_YEARS_IN = {"week": 1 / 53, "month": 1 / 12, "quarter": 1 / 4, "year": 1}


def _values(table: Table, column: int) -> list[float]:
    cells = (row.cells[column] for row in table.rows if row.kind in ("item", "other"))
    return [cell.quantity.value for cell in cells if cell.quantity]


def _headers(table: Table) -> str:
    return " ".join(table.columns[c].name for c in table.value_columns[:8])


def is_running(table: Table) -> bool:
    return bool(table.value_columns) and all(
        table.columns[c].measure == "running" for c in table.value_columns
    )


def narrows(table: Table) -> bool:
    """Each row takes in those after it, as "At least 1 year" does."""
    values = _values(table, table.value_columns[0])
    return table.order != "time" and values != sorted(values)


def asks_for_verdict(table: Table, topic: Topic) -> bool:
    """The topic wants the best or the brightest, and nothing shows that this is the largest value."""
    columns = [table.columns[c] for c in table.value_columns]
    if table.order not in ("none", "ordinal") or not columns or any(column.better for column in columns):
        return False
    words, named = tokens(topic.title), tokens(_headers(table))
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
    if min(_values(table, table.value_columns[0]), default=0) < 0 and not mentions(topic.text, "change"):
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
    idle = ("generic", "people", "filler", "tallied", "measured", "function")
    own = {w for w in named if not (among(w, *idle) or w.isdecimal() or is_country(w) or w in UNIT_NAMES)}
    said = f" {' '.join(tokens(topic.title))}"
    new = {w for w in own if f" {w[:4]}" not in said and not (len(w) > 6 and w in said.replace(" ", ""))}
    head = topic.subject.head if topic.subject and topic.subject.is_measure else ""
    new -= {w for w in new if w == "".join(word[0] for word in said.split())[: len(w)]}  # its initials
    unnamed = head and head[:4] not in _headers(table).lower() and not among(head, *idle)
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


def is_ratio_to_one(table: Table) -> bool:
    """Ratios of risk, by their name or by limits that lie the same multiple above and below each."""
    if len(table.value_columns) != 1 or table.columns[at := table.value_columns[0]].unit != "":
        return False
    values = _values(table, at)
    if not values or not 0 < min(values) <= max(values) < 20 or all(v % 1 == 0 for v in values):
        return False
    if _RISK_RATIO.search(table.columns[at].name):
        return True
    rows = [
        [float(n) for cell in row.cells[at:] for n in _NUMBER.findall(cell.text)][:3] for row in table.rows
    ]
    if not all(len(row) == 3 and row[1] < row[0] < row[2] for row in rows):
        return False
    skewed = any(low + high > 2.04 * value for value, low, high in rows)
    even = all(abs(low * high / value**2 - 1) < 0.06 for value, low, high in rows)
    return skewed and even and min(row[1] for row in rows) < 1 < max(row[2] for row in rows)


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
    headers = _headers(table)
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
    headers, names = _headers(table), [table.columns[c].name for c in table.value_columns[:8]]
    derived = {"per", "average", "rate", "profit", "margin", "net"}
    if _are_readings(table, topic):
        return True
    if table.computed or not names or not derived & stems(topic.title).union(tokens(topic.title)):
        return False
    if derived & stems(headers).union(tokens(headers)) or any(column.unit == "%" for column in table.columns):
        return False
    if len(names) == 1:  # A "Murder rate" is no count of "Murders".
        counts = is_plural(names[0]) and all(
            value % 1 == 0 for value in _values(table, table.value_columns[0])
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
    first, second = (_values(table, c) for c in table.value_columns)
    steps = [b - a for a, b in zip(first, second, strict=False)]
    if not steps or min(steps) < 0 < max(steps):
        return False
    shared = stems(names[0]) & stems(names[1])
    counter = all(map(_COUNTER.within, names))
    ends = _OPENING.within(names[0]) and _CLOSING.within(names[1]) and 0 <= min(steps) < max(steps)
    asks = counter or (ends and _COVERED.within(topic.title))
    return asks and not _COUNTER.within(topic.title) and not (counter and shared & stems(topic.title))


def is_doubtful(table: Table, topic: Topic) -> bool:
    if not table.value_columns or table.records:
        return False
    if is_running(table) or _is_valuation(table) or _is_mirrored(table):
        return True
    if _may_run_backwards(table, topic) or is_ratio_to_one(table):
        return True
    if table.order == "time":
        alone = len(table.value_columns) == 1
        return alone and (_drops_out(table, topic) or _may_build_up(table))
    return _rows_are_unlike(table) or _owes_to_width(table) or _is_too_close(table)


def _is_valuation(table: Table) -> bool:
    """A series called "Current prices" or "Pay (cash)" says how the topic's money was valued."""
    headers = [table.columns[c].name for c in table.value_columns[:8]]
    series = table.labels[:8] if table.column_order == "time" else headers
    asides = [name.partition(" (")[2].rstrip(")") for name in series] if len(series) > 1 else []
    return any(
        _VALUATION.fullmatch(name.lower()) for name in (*map(bare, series), *asides * (len(set(asides)) > 1))
    )


def _may_run_backwards(table: Table, topic: Topic) -> bool:
    """Nothing says which end is the good one: watts per task, levels below zero, or players' bare scores."""
    columns, headers = [table.columns[c] for c in table.value_columns], _headers(table)
    if any(column.better or column.measure == "rank" for column in columns):
        return False
    if names_rank(columns[0].name):
        return True
    about = f"{topic.text} {headers}"
    judged = any(among(word, "merit") and not among(word, "framing") for word in tokens(topic.title))
    if judged and re.search(r"\([^()]*[^\W\d] ?(?:/| per ) ?\d* ?[^\W\d][^()]*\)", about):
        return True
    if "time" in (table.order, table.column_order) or table.label_column is None:
        return False
    units = " ".join(column.unit or "" for column in columns).split()
    if "%" in units or any(map(is_currency, units)) or mentions(about, "change"):
        return False
    values = _values(table, table.value_columns[0])
    if max(values, default=0) < 0 or units == ["°"]:
        return True
    noun = (tokens(bare(columns[0].name)) or ("",))[-1]
    counted = (
        columns[0].measure == "amount"
        and not units
        and is_plural(noun)
        and not among(noun, "measured", "money")
    )
    if counted and len(columns) == 1 and not table.computed and any(value % 1 for value in values):
        return True  # Odds have fractions, as things that are counted have not.
    unnamed = all(
        among(word, "generic", "period") or len(word.rstrip("0123456789")) < 2 for word in stems(headers)
    )
    named = topic.subject and (topic.subject.is_measure or topic.subject.is_count) and topic.by
    players = mentions(table.columns[table.label_column].name, "individual", "team")
    return players and unnamed and len(columns) > 1 and not units and not named


def _is_mirrored(table: Table) -> bool:
    """Minus signs that only put one of two series on the left."""
    if len(table.value_columns) != 2 or any(column.key for column in table.columns):
        return False
    low, high = sorted((_values(table, c) or [0] for c in table.value_columns), key=max)
    return max(low) < 0 < min(high)


def _drops_out(table: Table, topic: Topic) -> bool:
    """Zeros in a series that is otherwise far from zero."""
    values = _values(table, table.value_columns[0])
    rest = [value for value in values if value > 0]
    signed = min(values, default=0) < 0 and mentions(f"{topic.text} {_headers(table)}", "signed", "change")
    return 2 < len(rest) < len(values) and max(rest) < 2 * min(rest) and not signed


def _may_build_up(table: Table) -> bool:
    """A "total" that never falls from one week or month to the next may be the total so far."""
    values, times = _values(table, table.value_columns[0]), [row.time or 0 for row in table.rows]
    brief = max(times) < 1000 or max(times) - min(times) < len(times) / 3
    rises = len(values) > 4 and values == sorted(values) and values[-1] > 3 * values[0]
    return brief and rises and tokens(_headers(table))[:1] == ("total",)


def _owes_to_width(table: Table) -> bool:
    """The fullest band holds the most only because it is wider than another."""
    column, bands = table.value_columns[0], []
    for r, row in enumerate(table.rows if table.order == "ordinal" else ()):
        ends = [float(n) * (1000 if k else 1) for n, k in _END.findall(table.label(r).replace(",", ""))]
        if (count := row.cells[column].quantity) and len(ends) == 2 and ends[0] < ends[1]:
            bands.append((count.value, count.value / (ends[1] - ends[0] + 1)))
    counts = len(table.value_columns) == 1 and table.columns[column].unit == ""
    return counts and bool(bands) and max(density for _, density in bands) > 1.5 * max(bands)[1]


def _rows_are_unlike(table: Table) -> bool:
    """One place under two names, bands inside bands, or a total among its parts."""
    if len(table.groups) > 1:
        return False
    if table.order == "none" and 3 * sum(row.kind == "parent" for row in table.rows) > len(table.rows):
        return True
    labels = [table.label(r) for r, row in enumerate(table.rows[:60]) if row.kind == "item"]
    places = [place_code(label) for label in labels if is_country(label)]
    open_ended = sum(bool(re.search(r"\d ?\+\)?$", label)) for label in labels)
    if len(set(places)) < len(places) or open_ended > 1:
        return True
    values = _values(table, table.value_columns[0])
    if len(values) < 4 or table.order != "none" or table.columns[table.value_columns[0]].unit == "%":
        return False
    # People put the largest first, or else anywhere. One that towers at the end may take in the rest.
    *rest, last = values
    towers = 1.4 * max(rest) < last < 1.25 * sum(rest) and rest != sorted(rest) and not places
    if towers and len(labels) == len(table.rows) < 12 and not table.computed:
        return True
    # In a sorted list, or among round figures, two often make a third by chance.
    fewest = 3 if values == sorted(values, reverse=True) else 2
    return any(
        sum(run) == value > 100
        and (len(run) > 2 or value == max(values) or len(f"{value:.0f}".strip("0")) > 1)
        for r, value in enumerate(values[:20])
        for n in (*range(fewest, 6), len(rest))
        for run in (values[r + 1 : r + 1 + n], values[max(r - n, 0) : r])
        if len(run) == n
    )


def _is_too_close(table: Table) -> bool:
    """The first two are within the table's own margin of error."""
    column = table.value_columns[0]
    rows = sorted(
        ((quantity.value, r) for r, row in enumerate(table.rows) if (quantity := row.cells[column].quantity)
         and row.kind == "item"),
        reverse=True,
    )[:2]  # fmt: skip
    noted = _MARGIN.search(" ".join([table.title, *table.notes, _headers(table)]))
    stated = (row for r, row in enumerate(table.rows) if claim_of(table.label(r)) == "margin")
    noted = noted or next((_NUMBER.search(row.cells[column].text) for row in stated), None)
    margin = 0.0
    for _, r in rows:
        own = (
            _NUMBER.search(cell.text) if head.role == "spread" else _MARGIN.search(cell.text)
            for head, cell in zip(table.columns, table.rows[r].cells, strict=True)
        )
        found = next(filter(None, own), noted)
        margin += float(found[found.lastindex or 0]) if found else 0
        bounds = [
            float(end[0])
            for head, cell in zip(table.columns, table.rows[r].cells, strict=True)
            if mentions(head.name, "bound") and (end := _NUMBER.search(cell.text.replace(",", "")))
        ]
        margin += abs(bounds[1] - bounds[0]) / 2 if len(bounds) == 2 and len(table.value_columns) != 2 else 0
    return len(rows) == 2 and rows[0][0] - rows[1][0] < margin
