"""Text that the reading has not accounted for, and that may set some figures apart from the rest.

The tests are of structure, and fail closed: a word list here only ever excuses a text.
"""

import re
from collections.abc import Iterator, Sequence
from statistics import median

from showtable.tools.tables.infer.columns.measures import measure_of
from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.model import Cell, Column, Document, Table
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.parse.quantity import parse_figure
from showtable.tools.tables.parse.units import SIZES, Unit, sentence_unit
from showtable.tools.tables.vocabulary import terms
from showtable.tools.tables.vocabulary.cldr import MONTH_NUMBERS, WEEKDAY_NUMBERS
from showtable.tools.vector.story.english.grammar import (
    among,
    are_common,
    is_common,
    is_country,
    is_participle,
    is_plural,
    mentions,
    stems,
    tokens,
)

_MOST_ROWS = 200
_MARK = re.compile(r"[*†‡§※^]+|(?<![mt])[¹²³⁴-⁹ᵃ-ᵉ]+|\[\w{1,4}\]|(?<![a-z])\([a-z\d]\)")
_ASIDE = re.compile(r"\(([^()]+)\)|\[([^\[\]]+)\]|(?:, | [-–—] )([a-z\d][^,]*)$")
_EXAMPLE = re.compile(r"(?:e\.?g|i\.?e|like|such as)\b", re.I)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_PIECE = re.compile(r"\d+(?:st|nd|rd|th)?|[^\W\d_]+|[^\s.,]")
_FIGURES = re.compile(r"(?:[wl] )?[\d\W]+(?:st|nd|rd|th|\(\w+\))?", re.I)
_CREDIT = terms("bases.credit")
_ROUTINE = terms("bases.routine") | terms("bases.overlapping") | terms("bases.no_value")
_RECURRING = terms("bases.recurring")
_DIRECTION = terms("columns.lower_is_better") | terms("columns.higher_is_better")
_DESCRIBING = ("place", "owner", "individual", "team", "describer")


def is_qualified(document: Document, topic: str) -> bool:
    tables = (table for table in document.tables[:6] if _is_compared(table))
    return any(any(_qualifiers(document, table, topic)) for table in tables)


def small_print(document: Document) -> list[str]:
    """The input's notes that are more than a source, a unit or a remark on a row that is already apart."""
    printed = {*document.notes, *(note for table in document.tables for note in table.notes)}
    notes = [note for note in document.remarks if note in printed]
    return [note for note in notes if not all(_is_read(note, table) for table in document.tables[:6])]


def _is_compared(table: Table) -> bool:
    return not table.records and any(table.columns[c].unit is not None for c in table.value_columns)


def _compared_rows(table: Table) -> list[int]:
    rows = table.rows[:_MOST_ROWS]
    return [r for r, row in enumerate(rows) if row.kind == "item" and row.status == "actual"]


def _qualifiers(document: Document, table: Table, topic: str) -> Iterator[bool]:
    rows, names = _compared_rows(table), table.labels
    labels = [names[r] for r in rows]
    columns = [c for c in table.value_columns[:24] if table.columns[c].kind == "item"]
    headers = [table.columns[c].name for c in columns if table.columns[c].status == "actual"]
    yield bool(small_print(document))
    if not rows or any(column.role == "rank" for column in table.columns):
        return  # The table has compared its rows itself.
    yield _are_uneven_periods(labels) or _are_uneven_periods(headers)
    yield any(map(_MARK.search, labels)) or 0 < sum(bool(_MARK.search(h)) for h in headers) < len(headers)
    yield table.order != "rating" and _have_asides(labels, table)
    yield table.order == "none" and (_has_odd_one(labels) or _name_measures(labels, table))
    yield len(headers) == 2 and sum(claim_of(header) == "total" for header in headers) == 1
    yield _is_vintage(table) or any(_is_footing(table, c, rows) for c in range(min(len(table.columns), 6)))
    # Estimates between readings, or series that never meet in a row
    yield table.order == "time" and any(row.status == "forecast" for row in table.rows[rows[0] : rows[-1]])
    filled = (sum(bool(table.rows[r].cells[c].quantity) for c in columns) for r in rows)
    yield len(columns) > 1 == len(table.groups) and table.order != "time" and max(filled) < 2
    for c in (c for c in columns if table.columns[c].unit is not None):
        cells = (table.rows[r].cells[c] for r in rows)
        yield len({_beyond_figure(cell) for cell in cells if not cell.missing}) > 1
    beside = [c for c, column in enumerate(table.columns) if column.role in ("text", "time")]
    for c in beside:
        texts = [table.rows[r].cells[c].text for r in rows]
        # In a wide list of events, the other columns are more facts about each.
        if len(set(texts)) > 1 and (len(beside) < 3 or 2 * texts.count("") >= len(texts)):
            yield not _only_describes(table.columns[c], texts, labels, topic)


def _is_read(note: str, table: Table) -> bool:
    if _CREDIT.opens(note) and ". " not in note:
        return True
    rows, labels = _compared_rows(table), table.labels
    if mark := _MARK.match(note):
        marked = {r for r, label in enumerate(labels[:_MOST_ROWS]) if mark[0] in label}
        if marked:
            return marked.isdisjoint(rows)
    words = {*tokens(note), *_YEAR.findall(note)}
    if any((own := {*tokens(labels[r]), *_YEAR.findall(labels[r])}) and own <= words for r in rows):
        return False
    directed = _DIRECTION.within(note) and any(column.better for column in table.columns)
    return directed or sentence_unit(note) != Unit() or _ROUTINE.within(note)


def _are_uneven_periods(names: Sequence[str]) -> bool:
    """Periods of one length are all typed to one pattern, as "Q1 2024" and "9M 2024" are not."""
    dated = sum(is_period(name) or bool(_YEAR.search(name)) for name in names)
    if 2 * dated <= len(names) or not any(is_period(name) or mentions(name, "season") for name in names):
        return False
    return len({tuple(map(_class_of, _PIECE.findall(name.lower()))) for name in names}) > 1


def _class_of(piece: str) -> str:
    named = piece in MONTH_NUMBERS or piece[:3] in WEEKDAY_NUMBERS or among(piece, "season")
    return "0" if piece[0].isdigit() else "name" if named else piece


def _have_asides(labels: Sequence[str], table: Table) -> bool:
    """A bracket or a tail in which the labels differ, unless it only says who or what is meant."""
    found = {label: aside for label in labels if (aside := _ASIDE.search(label))}
    everywhere = len(found) == len(set(labels))
    if everywhere and (table.order == "ordinal" or len({aside[0] for aside in found.values()}) < 2):
        return False
    # The answers to a question are worded freely, where things with names are not.
    answers = all(table.columns[c].unit == "%" for c in table.value_columns[:1]) and are_common(labels[:8])
    for label, aside in found.items():
        name, text = label[: aside.start()], aside[aside.lastindex or 0]
        if text == "s" or _EXAMPLE.match(text) or _abbreviates(text, name):
            continue
        words, bracketed = tokens(text), aside[0][0] in "(["
        limits = any(map(str.isdigit, text)) or mentions(text, "limiting")
        if answers or (not bracketed and name.count(" ") > 2):
            if limits and name.count(" ") < 3 and len(words) < 5:
                return True
        elif _YEAR.fullmatch(text):
            if not everywhere or is_country(name.strip()):
                return True
        elif limits or (bracketed and text[0].islower()) or (len(text) > 3 and all(map(is_common, words))):
            return True
    return False


def _has_odd_one(labels: list[str]) -> bool:
    """A sum among single things, a country under towns, a phrase among countries, or units of their own."""
    if not 2 < len(labels) < 16:
        return False
    countries = [label for label in labels if is_country(label)]
    others = [label for label in labels if label not in countries]
    if len(others) == 1 < len(countries) - 1 and all(map(is_common, tokens(others[0]))):
        return True
    units = {label.partition(" per ")[2] for label in labels}
    joined = sum(" + " in label for label in labels)
    return (
        (countries == labels[-1:] and 2 < len(others) < 9 and all(map(str.istitle, others)))
        or len(units - {""}) > 1
        or 0 < joined < len(labels)
    )


def _name_measures(labels: Sequence[str], table: Table) -> bool:
    """Some names end by saying how they were counted: "London total", "Stores net", "Intern hourly"."""
    column = table.columns[table.value_columns[0]]
    if column.unit in (None, "%") or mentions(table.columns[table.label_column or 0].name, "stated"):
        return False
    ends = [label.rpartition(" ")[2] for label in labels]
    if (
        len(set(ends)) == 2 < len(ends)
        and all(" " in label for label in labels)
        and not all(map(str.istitle, ends))
    ):
        return not any(end[-1:].isdigit() for end in ends)
    own = measure_of(column.name)
    return len(set(ends)) > 1 and any(
        among(end, "valued", "averaged") or claim_of(end) == "total" or _RECURRING.matches(end)
        or (own and end.islower() and measure_of(end) == own)
        for end, label in zip(ends, labels, strict=True)
        if end != label
    )  # fmt: skip


def _is_footing(table: Table, at: int, rows: Sequence[int]) -> bool:
    """A second figure that says for how long, or on how little, each row's first was counted."""
    column, first = table.columns[at], table.columns[table.value_columns[0]]
    if column.role not in ("value", "base") or at <= table.value_columns[0] or column.time is not None:
        return False
    texts, word = [table.rows[r].cells[at].text for r in rows], "".join(tokens(column.name)[:1])
    if len(set(texts)) < 2:
        return len(texts) > 2 and column.name.isupper()  # a constant under a symbol, such as a margin
    if table.order == "time" and len(table.value_columns) == 2 and column.unit == first.unit:
        adjusts = any(map(is_participle, tokens(column.name))) and not any(
            map(is_participle, tokens(first.name))
        )
        return adjusts and not mentions(column.name, "projected")  # "Written off", "Seasonally adjusted"
    sized = column.unit in SIZES and first.unit not in SIZES and all(text[-1:].isalpha() for text in texts)
    if sized or among(word, "basis") or (is_plural(word) and among(word, "duration")):
        return not mentions(first.name, "duration")
    if (
        len(set(texts)) == 2 < len(texts) - 1
        and column.unit not in (first.unit, None)
        and len(table.columns) < 5
    ):
        return True  # It is a setting, which some rows do not share.
    counts = [int(text) for text in texts if text.isdecimal()]
    rated = first.measure == "rate" and table.order == "none" and len(table.columns) < 5
    return rated and len(counts) == len(texts) and 0 < min(counts) < min(10, median(counts) / 10)


def _is_vintage(table: Table) -> bool:
    """Under "Model year" the later rows have had less time, where under "Year" each has had as much."""
    if table.order != "time" or table.label_column is None:
        return False
    words = tokens(table.columns[table.label_column].name)
    amounts = table.columns[table.value_columns[0]].measure == "amount"
    own = [word for word in words if not among(word, "period", "calendar", "generic", "preposition")]
    return amounts and bool(own) and mentions(" ".join(words), "period")


def _abbreviates(short: str, name: str) -> bool:
    letters = iter(name.lower())
    return len(short) > 1 and short.isalpha() and all(letter in letters for letter in short.lower())


def _beyond_figure(cell: Cell) -> str:
    """A cell's marks and words. A bracketed figure is only a count, a share or a loss."""
    text = cell.text
    if not cell.quantity:
        return "" if text.lower().startswith("not ") or text[0] in "<≤" else "unread"
    if text[-1:].isdecimal():
        return ""
    asides = re.findall(r"(?<=\S) ?\(([^()]*[^\W\d][^()]*)\)", text)
    figure = parse_figure(text)
    worded = text.rpartition(" ")[2].rstrip("s") if figure and figure.worded and not figure.trend else ""
    return re.sub(r"[\d.,]+", "0", "".join([worded, *_MARK.findall(text), *asides]))


def _only_describes(column: Column, texts: Sequence[str], labels: Sequence[str], topic: str) -> bool:
    """It says where, whose or what kind each row is, and not how or when it was measured."""
    words = tokens(column.name)
    if column.role == "time":
        plain = all(among(word, "period", "calendar", "describer") for word in words) and not is_country(
            labels[0]
        )
        return plain or "birth" in words or any(map(is_participle, words))
    if not all(texts):
        return False
    if all(_FIGURES.fullmatch(text) for text in texts) or words == ("date",):
        return not mentions(column.name, "basis")  # a score, a place or the day of an event
    if min(text.count(" ") for text in texts) > 1 and len(set(texts)) == len(texts):
        return mentions(column.name, "stated", "describer")  # prose about each row
    named = mentions(column.name, *_DESCRIBING) or stems(column.name) & stems(topic)
    return (bool(named) and not mentions(column.name, "basis")) or all(map(is_country, texts[:8]))
