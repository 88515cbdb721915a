"""Text that the reading has not accounted for, and that may set some figures apart from the rest.

Notes and marks fail closed. A column of text is so common that it needs a sign of being about measurement.
"""

import re
from collections.abc import Iterator, Sequence
from math import inf
from statistics import median

from showtable.tools.tables.infer.columns.measures import measure_of
from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.model import Cell, Column, Document, Table
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.parse.quantity import parse_figure
from showtable.tools.tables.parse.units import SIZES, UNIT_NAMES, Unit, is_currency, sentence_unit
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
    tokens,
)
from showtable.tools.vector.story.english.lexicon import is_mostly
from showtable.tools.vector.subject.lexicon import singular

_MOST_ROWS, _LONG_LIST = 200, 8
_MARK = re.compile(r"[*†‡§※]+|\^(?!\d)|(?<![mt])[¹²³⁴-⁹ᵃ-ᵉ]+|\[\w{1,4}\]|(?<![a-z])(?<!% )\([a-d\d]\)")
_ASIDE = re.compile(r"(?<![A-Z])\(([^()]+)\)|\[([^\[\]]+)\]|(?:, | [-–—] )([a-z\d][^,]*)$")
_EXAMPLE = re.compile(r"\W*(?:e\.?g|i\.?e|like|such as)\b|.*\betc\b", re.I)
_FACTS = re.compile(r"(?:[^:;]+: )+[-+−]?\d[^ ;]*(?: \(\S+\))?(?:; [^:;]+: [-+−]?\d[^:;]*)*")
_POINTED = re.compile(rf"(?:{_MARK.pattern}|[a-e] |\d\.? )")
_KEY = re.compile(r"\S ?= ?[^\W\d]{2}")
_SPAN = re.compile(r"(\d+ (\w+?))s? (?:before|after|since|to) ?")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_PIECE = re.compile(r"\d+(?:st|nd|rd|th)?|[^\W\d_]+|[^\s.,]")
_FIGURES = re.compile(r"(?:[wl] )?[\d\W]+(?:st|nd|rd|th|\(\w+\))?", re.I)
_RECKONING = re.compile(r"(?:[a-z]+ )*\W?\d\S* [a-z]{3}")
_BOUNDED = re.compile(r"not |[<≤]|\w+ than \d", re.I)
_CREDIT = terms("bases.credit")
_ROUTINE = terms("bases.routine") | terms("bases.overlapping") | terms("bases.no_value")
_RECURRING = terms("bases.recurring")
_DIRECTION = terms("columns.lower_is_better") | terms("columns.higher_is_better")


def qualifiers_in(document: Document, topic: str) -> list[str]:
    """Why its figures may be unlike. The reason is empty where a chart of them would still be fair."""
    tables = (table for table in document.tables[:6] if _is_compared(table))
    return [why for table in tables for why, found in _qualifiers(document, table, topic) if found]


def small_print(document: Document) -> list[str]:
    """The input's notes that are more than a source, a unit or a remark on a row that is already apart."""
    printed = {*document.notes, *(note for table in document.tables for note in table.notes)}
    notes = [note for note in document.remarks if note in printed]
    return [note for note in notes if not all(_is_read(note, table) for table in document.tables[:6])]


def _is_compared(table: Table) -> bool:
    apart = table.assumptions and any(column.role == "text" for column in table.columns)
    return not table.records and any(apart or table.columns[c].unit is not None for c in table.value_columns)


def _compared_rows(table: Table) -> list[int]:
    rows = table.rows[:_MOST_ROWS]
    return [r for r, row in enumerate(rows) if row.kind == "item" and row.status == "actual"]


def _weighty_rows(table: Table) -> list[int]:
    """Those that a claim may rest on. In a long list, a remark on a lesser row changes nothing."""
    rows = _compared_rows(table)
    if len(rows) < _LONG_LIST or table.order == "time" or not table.value_columns:
        return rows
    figures = {r: table.rows[r].cells[table.value_columns[0]].quantity for r in rows}
    way = 1 if table.columns[table.value_columns[0]].better == "lower" else -1
    return sorted(rows, key=lambda r: way * figure.value if (figure := figures[r]) else inf)[:3]


def _qualifiers(document: Document, table: Table, topic: str) -> Iterator[tuple[str, bool]]:
    rows, weighty, names = _compared_rows(table), _weighty_rows(table), table.labels
    labels, narrow = [names[r] for r in rows], len(table.columns) < 5
    columns = [c for c in table.value_columns[:24] if table.columns[c].kind == "item"]
    headers = [table.columns[c].name for c in columns if table.columns[c].status == "actual"]
    for note in small_print(document):
        pointed = _POINTED.match(note) or _names_any(note, [*labels, *headers * (len(headers) > 1)])
        yield "A note qualifies the figures" * bool(pointed or _states_rule(note)), True
    if not rows or any(column.role == "rank" for column in table.columns):
        return  # The table has compared its rows itself.
    asides = (text for text in re.split(r"[():;]", topic)[1:] if "%" in text or not _is_read(text, table))
    keyed = not document.reading.better and any(map(_KEY.search, headers))
    yield "A key or rule says how to read the figures", keyed or any(map(_states_rule, asides))
    amounts = all(table.columns[c].unit != "%" for c in columns)  # A share does not grow with its period.
    yield "The periods differ in length" * amounts, any(map(_are_uneven_periods, (labels, headers)))
    # Estimates between readings, or series that never meet in a row
    odd = table.order == "time" and any(row.status == "forecast" for row in table.rows[rows[0] : rows[-1]])
    filled = (sum(bool(table.rows[r].cells[c].quantity) for c in columns) for r in rows)
    odd = odd or (len(columns) > 1 == len(table.groups) and table.order != "time" and max(filled) < 2)
    odd = odd or (table.order == "none" and (_has_odd_one(labels, table) or _name_measures(labels, table)))
    odd = odd or (table.order != "rating" and _have_asides(labels, {names[r] for r in weighty}, table))
    yield "The rows may not be counted alike", odd or _is_vintage(table)
    yield "", len(headers) == 2 and sum(claim_of(header) == "total" for header in headers) == 1
    typed = (cell.text for r in rows for cell in table.rows[r].cells[:6])  # a mark whose note is lost
    yield "", len(rows) < _LONG_LIST and not document.remarks and any(map(_MARK.search, typed))
    beside = [c for c, column in enumerate(table.columns) if column.role in ("text", "time")]
    for c, column in enumerate(table.columns[:24]):
        why = f"“{column.name}” sets some rows apart" * narrow
        yield why, c < 6 and _is_footing(table, c, rows)
        if c in columns and column.unit is not None:
            cells = (table.rows[r].cells[c] for r in weighty)
            yield why, len({_beyond_figure(cell) for cell in cells if not cell.missing}) > 1
        texts = [table.rows[r].cells[c].text for r in rows * (c in beside)]
        # In a wide list of events, the other columns are more facts about each.
        if len(set(texts)) > 1 and (len(beside) < 3 or 2 * texts.count("") >= len(texts)):
            close = c > table.value_columns[0] or max(map(len, texts)) < 20
            yield why * close, _is_basis(column, texts, labels)


def _names_any(note: str, names: Sequence[str]) -> bool:
    words = {word[:3] if word in MONTH_NUMBERS else word for word in (*tokens(note), *_YEAR.findall(note))}
    owned = ({w[:3] if w in MONTH_NUMBERS else w for w in (*tokens(n), *_YEAR.findall(n))} for n in names)
    return any(own and own <= words for own in owned)


def _states_rule(text: str) -> bool:
    """A key, a threshold or a way of scoring: "1 = best", "31 needed", "lowest total wins"."""
    words = tokens(text)
    counts = any(map(str.isdigit, text)) or mentions(text.replace("-", " "), "numeral")
    verb = mentions(text, "auxiliary") or any(map(is_participle, words[text.strip()[:1].isalpha() :]))
    judges = len(words) > 2 and (mentions(text, "lowest", "verdict") or _DIRECTION.within(text))
    return bool(_KEY.search(text)) or (
        not mentions(text, "asked", "asking", "people") and verb and (counts or judges)
    )


def _is_read(note: str, table: Table) -> bool:
    if (_CREDIT.opens(note) and ". " not in note) or _EXAMPLE.match(note) or _FACTS.fullmatch(note):
        return True
    rows, labels = _weighty_rows(table), table.labels
    if mark := _MARK.match(note):
        typed = enumerate(table.rows[:_MOST_ROWS])
        if marked := {r for r, row in typed if any(mark[0] in cell.text for cell in row.cells)}:
            return marked.isdisjoint(rows) or _ROUTINE.closes(note.rstrip("."))
    if _names_any(note, [labels[r] for r in rows]):
        return False
    directed = _DIRECTION.within(note) and any(column.better for column in table.columns)
    return directed or sentence_unit(note) != Unit() or _ROUTINE.within(note)


def _are_uneven_periods(names: Sequence[str]) -> bool:
    """Periods of one length are all typed to one pattern, as "Q1 2024" and "9M 2024" are not."""
    spans = [found[1] for name in names if (found := _SPAN.match(name)) and among(found[2], "period")]
    if len(spans) == len(names) < 4 and len(set(spans)) > 1:
        return True  # "5 years before" and "1 year after"
    dated = sum(is_period(name) or bool(_YEAR.search(name)) for name in names)
    if 2 * dated <= len(names) or not any(is_period(name) or mentions(name, "season") for name in names):
        return False
    plain = (re.sub(r"\([\d\W]+\)", "", _MARK.sub("", name)).lower() for name in names)
    return len({tuple(map(_class_of, _PIECE.findall(name))) for name in plain}) > 1


def _class_of(piece: str) -> str:
    named = piece in MONTH_NUMBERS or piece[:3] in WEEKDAY_NUMBERS or among(piece, "season")
    return "0" if piece[0].isdigit() else "name" if named else piece


def _have_asides(labels: Sequence[str], weighty: set[str], table: Table) -> bool:
    """A bracket or a tail in which the labels differ, unless it only says who or what is meant."""
    found = {label: aside for label in labels if (aside := _ASIDE.search(label)) and aside.start()}
    everywhere = len(found) == len(set(labels))
    if everywhere and (table.order == "ordinal" or len({aside[0] for aside in found.values()}) < 2):
        return False
    # The answers to a question are worded freely, where things with names are not.
    answers = all(table.columns[c].unit == "%" for c in table.value_columns[:1]) and are_common(labels[:8])
    for label, aside in found.items():
        name, text = label[: aside.start()], aside[aside.lastindex or 0]
        figures = _FIGURES.fullmatch(text.rpartition(", ")[2]) and not _YEAR.search(text)  # a band or a day
        if label not in weighty or figures or text == "s" or _EXAMPLE.match(text) or _abbreviates(text, name):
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


def _has_odd_one(labels: list[str], table: Table) -> bool:
    """A sum among things, a country under towns, a phrase among countries, own units, or a name twice."""
    if not 2 < len(labels) < 16:
        return False
    countries = [label for label in labels if is_country(label)]
    others = [label for label in labels if label not in countries]
    if len(others) == 1 < len(countries) - 1 and all(map(is_common, tokens(others[0]))):
        return True
    units = {label.partition(" per ")[2] for label in labels}
    joined = sum(" + " in label for label in labels)
    bases = [label.partition(": ")[0] for label in labels if re.search(": [a-z]", label)]  # "Of buyers: ..."
    names = [tuple(map(singular, label.lower().split())) for label in labels if label[:1] != "("]
    return (
        (countries == labels[-1:] and 2 < len(others) < 9 and all(map(str.istitle, others)))
        or (len(units) > 1 and table.columns[table.value_columns[0]].unit != "%")
        or 0 < joined < len(labels)
        or len(set(bases)) < len(bases) < len(labels)
        or (len(set(names)) < len(names) and len(table.groups) == 1 and len(table.columns) < 5)
    )


def _name_measures(labels: Sequence[str], table: Table) -> bool:
    """Some names end by saying how they were counted: "London total", "Stores net", "Intern hourly"."""
    column = table.columns[table.value_columns[0]]
    if column.unit in (None, "%") or mentions(table.columns[table.label_column or 0].name, "stated"):
        return False
    ends = [label.rpartition(" ")[2] for label in labels]
    if (
        len(set(ends)) == 2 < len(ends)
        and {label.count(" ") for label in labels} in ({1}, {2}, {3})
        and not all(map(str.istitle, ends))
    ):
        return not any(end[-1:].isdigit() for end in ends)
    own = measure_of(column.name)
    return len(set(ends)) > 1 and any(
        among(end, "valued", "averaged") or claim_of(end) == "total"
        or (_RECURRING.matches(end) and not is_mostly(end, "n"))
        or (own and end.islower() and measure_of(end) == own)
        for end, label in zip(ends, labels, strict=True)
        if 0 < label.count(" ") < 4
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
        adjusts = [any(map(is_participle, tokens(each.name))) for each in (first, column)] == [False, True]
        return adjusts and not mentions(column.name, "projected")  # "Written off", "Seasonally adjusted"
    sized = column.unit in SIZES and first.unit not in SIZES and all(text[-1:].isalpha() for text in texts)
    sized = sized or bool(first.unit and column.unit is None and column.role == "value" and at == 2)
    if sized or among(word, "basis") or (is_plural(word) and among(word, "duration")):
        return not mentions(first.name, "duration")
    if len(table.columns) > 4:
        return False
    if len(set(texts)) == 2 < len(texts) - 1 and column.unit not in (first.unit, None):
        return True  # It is a setting, which some rows do not share.
    counts = [int(text) for text in texts if text.isdecimal()]
    rated = first.measure == "rate" and table.order == "none"
    return rated and len(counts) == len(texts) and 0 < min(counts) < min(10, median(counts) / 10)


def _is_vintage(table: Table) -> bool:
    """Under "Model year" the later rows have had less time, where under "Year" each has had as much."""
    if table.order != "time" or table.label_column is None:
        return False
    words = tokens(table.columns[table.label_column].name.partition(" (")[0])
    amounts = table.columns[table.value_columns[0]].measure == "amount"
    own = [word for word in words if not among(word, "period", "calendar", "generic", "preposition")]
    return amounts and bool(own) and mentions(" ".join(words), "period")


def _abbreviates(short: str, name: str) -> bool:
    letters = iter(name.lower())
    return len(short) > 1 and short.isalpha() and all(letter in letters for letter in short.lower())


def _beyond_figure(cell: Cell) -> str:
    """A cell's words. A bracketed figure is only a count, a share or a loss."""
    text = cell.text
    if not cell.quantity:
        return "" if _BOUNDED.match(text) else "unread"
    if text[-1:].isdecimal():
        return ""
    asides = re.findall(r"(?<=\S) ?\(([^()]*[^\W\d][^()]*)\)", text)
    asides = [aside for aside in asides if not among(aside.partition("-")[0], "numeral")]  # "(two-thirds)"
    figure = parse_figure(text)
    worded = text.rpartition(" ")[2].rstrip("s") if figure and figure.worded and not figure.trend else ""
    return re.sub(r"[\d.,]+(?:st|nd|rd|th)?", "0", "".join([worded, *asides]))


def _is_basis(column: Column, texts: Sequence[str], labels: Sequence[str]) -> bool:
    """It says how or when each row was measured. Most columns only say where, whose or what kind it is."""
    if mentions(column.name, "basis", "measuring") or re.search(r"\d%|\bas (?:of|at)\b", column.name, re.I):
        return True
    if column.role == "time":
        return is_country(labels[0]) and all(among(w, "period", "calendar") for w in tokens(column.name))
    typed = set(filter(None, texts))
    units = (_RECURRING.matches(text) or text.lower() in UNIT_NAMES or is_currency(text) for text in typed)
    bracketed = sum("(" in text for text in texts)
    return all(units) or 0 < bracketed < len(texts) or any(map(_is_caveat, typed))


def _is_caveat(text: str) -> bool:
    """It limits a figure, or works with one, as "4-for-1 split" does."""
    return mentions(text, "limiting", "valued", "basis", "unsettled") or bool(_RECKONING.match(text))
