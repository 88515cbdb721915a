"""How long a time each figure covers, by its label, its note or a column that counts the months."""

import re
from collections.abc import Sequence
from statistics import median

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.model import Role
from showtable.tools.tables.parse.periods import is_period, is_year
from showtable.tools.tables.parse.quantity import Figures, parse_figure, values_in
from showtable.tools.tables.vocabulary import terms
from showtable.tools.tables.vocabulary.cldr import MONTH_NUMBERS, WEEKDAY_NUMBERS

_COVERAGE, _STEP = terms("bases.coverage"), terms("bases.coverage_step")
_UNFINISHED, _WEEKEND, _WEEKDAYS = terms("bases.unfinished"), terms("bases.weekend"), terms("bases.weekdays")
_COMPLETENESS = terms("bases.completeness")
_WORD = re.compile(r"[^\W\d_]+\d?")
_DAY = re.compile(r"(?<![\w'’-])\d\d?(?:st|nd|rd|th)?\b")
_YEARS = re.compile(r"(\d{4}) ?(?:[-–]|to) ?(\d{4}|[2-9]\d|1[3-9])")
_MONTHS = re.compile(r"\b(\d\d?)[- ]months?\b", re.I)
_MARKS = "*†‡§¹²³"
_WHOLE_SPANS = (4, 7, 12, 30, 31, 52, 53, 365, 366)
_PARTS_OF_YEAR = {f"q{n}": 3 for n in range(1, 5)} | {"h1": 6, "h2": 6}


def coverage_column(block: Block, roles: list[Role]) -> int | None:
    """`Months reported` or `Days open`: a whole year or week in most rows, and less in the rest."""
    for c, name in enumerate(block.names):
        if roles[c] not in ("value", "base") or not c:
            continue
        if _COMPLETENESS.within(name) and _is_share_of_period(block, c):
            return c
        if not _STEP.within(name) or not all(map(str.isdecimal, texts := block.column(c))):
            continue
        counts = list(map(int, texts))
        named = is_period(block.rows[0].cells[0]) and (_COVERAGE.within(name) or _STEP.matches(name))
        usual = (
            median(counts) > max(counts) * 0.89 if named else counts.count(max(counts)) * 3 >= len(counts) * 2
        )
        if (usual and max(counts) in _WHOLE_SPANS) or _explains_a_dip(block, c, counts):
            return c
    return None


def _is_share_of_period(block: Block, column: int) -> bool:
    """All of the early periods and less of the last, beside a figure that sinks with it."""
    shares = values_in(block.column(column))
    if len(shares) < max(3, len(block.rows)) or not is_period(block.rows[0].cells[0]):
        return False
    top = max(shares)
    whole = 95 <= top <= 100 or 0.95 <= top <= 1
    ends_short = min(shares[0], shares[-1]) < top * 0.89 < max(shares[0], shares[-1])
    others = (values_in(block.column(c)) for c in range(1, len(block.names)) if c != column)
    low, high = shares.index(min(shares)), shares.index(top)
    sinks = any(len(line) == len(shares) and line[low] < line[high] for line in others)
    return whole and ((ends_short and sinks) or _explains_a_dip(block, column, shares))


def _explains_a_dip(block: Block, column: int, counts: Sequence[float]) -> bool:
    """Whatever it is called, it is steady but for a short period or two, and so is a figure for each."""
    full = sum(count > max(counts) * 0.8 for count in counts)
    if (
        not is_period(block.rows[0].cells[0])
        or full * 3 < len(counts) * 2
        or not 0 < min(counts) < max(counts) * 0.6
    ):
        return False
    for c in (c for c in range(1, len(block.names)) if c != column):
        each = [f.value / n for t, n in zip(block.column(c), counts, strict=True) if (f := parse_figure(t))]
        if len(each) == len(counts) and max(each) < min(each) * 1.6:
            return True
    return False


def short_periods(block: Block, roles: list[Role], labels: list[str], figures: list[Figures]) -> list[int]:
    column = coverage_column(block, roles) if "base" in roles else None
    if column is not None:
        counts = values_in(block.column(column))
        return [
            r
            for r, count in enumerate(counts)
            if count < max(counts) * (0.89 if max(counts) in (*_WHOLE_SPANS, 1, 100) else 0.8)
        ]
    if not is_period(labels[0]):  # as in Ash (6 months), among shops that have no such remark
        asides = {r: label.partition(" (")[2] for r, label in enumerate(labels[:60]) if label[-1:] == ")"}
        short = [r for r, text in asides.items() if _UNFINISHED.within(text) or _MONTHS.match(text)]
        return short if len(asides) * 3 <= len(labels) else []
    notes, yearly = _notes(block, roles, labels), is_year(labels[0])
    said = [r for r, n in notes.items() if _UNFINISHED.within(n) or (yearly and 1 < _months_said(n) < 12)]
    for end, inner in ((0, 1), (len(labels) - 1, len(labels) - 2)) if len(labels) > 2 and figures else ():
        mark = labels[end][len(labels[end].rstrip(_MARKS)) :]
        footnotes = (note for note in block.notes if mark and note.startswith(mark))
        remark = " ".join([notes.get(end, ""), labels[end].partition("(")[2], *footnotes])
        own, beside = figures[0][end], figures[0][inner]
        if own and beside and 0 <= own.value < beside.value * 0.8 and _names_a_day(remark, yearly):
            said.append(end)
    return said


def _names_a_day(remark: str, yearly: bool) -> bool:
    """A remark on a low first or last period that names a time within it says where its count stops."""
    words = _WORD.findall(remark)
    month = any(w.lower() in _PARTS_OF_YEAR or (w.istitle() and w.lower() in MONTH_NUMBERS) for w in words)
    return month and (yearly or _DAY.search(remark) is not None)


def stops_short(years: list[Figures], last: int) -> bool:
    """Has the last year figures for only its first quarters or months, where the others have all?"""
    own, others = years[last], years[:last] + years[last + 1 :]
    return bool(others and own and own[0]) and not own[-1] and all(map(all, others))


def unequal_lengths(block: Block, roles: list[Role], labels: list[str]) -> list[str] | None:
    """Each row's length of time, where months stand beside quarters, or a decade beside four years."""
    if len(labels) < 3 or not any(map(_days_in, (labels[0], labels[-1]))):
        return None
    days = list(map(_days_in, labels))
    for r, note in _notes(block, roles, labels).items():
        days[r] = max(days[r], _months_said(note) * 30 * (days[r] == 360))
    known = set(days) - {0}
    if len(known) < 2 or days.count(0) > 1 or max(known) < min(known) * 1.24:
        return None
    # A year among its months is their total, and parts of a year after whole ones are incomplete.
    if max(known) == 360 and (days.count(360) == 1 or days == sorted(days, reverse=True)):
        return None
    return [f"{n} days" if n else "" for n in days]


def months_in(label: str) -> int:
    return _days_in(label) // 30


def _notes(block: Block, roles: list[Role], labels: list[str]) -> dict[int, str]:
    """What is said beside a few of the periods."""
    if "text" not in roles or not is_period(labels[0]):
        return {}
    texts = [
        " ".join(t for t, role in zip(row.cells, roles, strict=True) if role == "text") for row in block.rows
    ]
    return (
        {r: text for r, text in enumerate(texts) if 0 < len(text) < 50 and texts.count(text) * 2 < len(texts)}
        if len(texts) < 200
        else {}
    )


def _months_said(note: str) -> int:
    counted = _MONTHS.match(note)
    return int(counted[1]) if counted else months_in(note.lower().removesuffix(" only"))


def _days_in(label: str) -> int:
    """With 30 to a month. Nought if the label is no stretch of time."""
    if len(label) > 30:
        return 0
    if is_year(label):
        return 360
    if years := _YEARS.fullmatch(label):
        return 360 * (more + 1 if (more := (int(years[2]) - int(years[1])) % 10 ** len(years[2])) > 1 else 1)
    words = [word for word in _WORD.findall(label.lower()) if word != "to"]
    if not 0 < len(words) < 3 or _DAY.search(label):
        return 0
    if len(words) == 1 and words[0] in _PARTS_OF_YEAR:
        return _PARTS_OF_YEAR[words[0]] * 30
    for numbers, cycle, size in ((MONTH_NUMBERS, 12, 30), (WEEKDAY_NUMBERS, 7, 1)):
        if all(word in numbers for word in words):
            return ((numbers[words[-1]] - numbers[words[0]]) % cycle + 1) * size
    return 2 if _WEEKEND.matches(label) else 5 if _WEEKDAYS.matches(label) else 0
