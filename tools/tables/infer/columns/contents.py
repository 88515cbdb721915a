"""What a column holds, judged from its name and its cells. Not every number is a value."""

import re
from itertools import pairwise
from typing import Literal

from showtable.tools.tables.infer.columns.measures import measure_of
from showtable.tools.tables.parse.periods import is_monotonic, is_period, is_year
from showtable.tools.tables.parse.quantity import Figure, is_missing, parse_figure
from showtable.tools.tables.parse.units import Unit, stated_unit
from showtable.tools.tables.vocabulary import lists, spelled, terms

Nature = Literal["empty", "words", "code", "time", "rank", "ranges", "bands", "value"]

_SAMPLE = 300
_DIALLING = str.maketrans("", "", "-+ ()")
_RANK, _NOT_RANK, _NUMBERING = terms("columns.rank"), terms("columns.not_rank"), terms("columns.numbering")
_CODE, _ALWAYS_NUMBERED = terms("columns.code"), terms("columns.always_numbered")
_NUMBERED = terms("columns.numbered") | terms("columns.identifier") | _ALWAYS_NUMBERED
_NUMBER, _PHONE = terms("columns.number"), terms("columns.phone")
_DATED, _NOT_DATED = terms("columns.dated"), terms("columns.not_dated")
_OCCASION, _REIGN = terms("columns.occasion"), terms("columns.reign")
_TIME_STEP, _TIME_OF_DAY = terms("columns.time_step"), terms("columns.time_of_day")
_SCORELINE, _VALUES, _UNPLACED = terms("columns.scoreline"), terms("columns.figures"), terms("cells.unplaced")
_REMARK = terms("columns.remark")
_STEPS = {word: step for step, words in lists("columns.steps").items() for word in (step, *words)}
_PLACE = re.compile(r"[#=t]?-?(\d{1,5})(?:st|nd|rd|th|\.| ?=|\.0)?(?: ?[(\[].*)?", re.I)
_PAIR = re.compile(r"\(?\d+ ?[-–—:] ?\d+")
_TALLY = re.compile(r"(\d+)\.(\d+) \((\d+)\)")


def nature_of(name: str, texts: list[str], *, first: bool) -> Nature:
    present = [text for text in texts[:: len(texts) // _SAMPLE + 1] if not is_missing(text)]
    if not present:
        return "empty"
    name = spelled(name)
    figures = [figure for text in present if (figure := parse_figure(text))]
    if name == "unit" and all(figure.unit for figure in figures) and len(set(present)) * 4 < len(present):
        return "words"  # such as 1000 ha
    if len(present) * 2 <= len(texts) <= _SAMPLE and _REMARK.matches(name):
        return "words"  # such as 5 months
    if _is_rank(name, present, first):
        return "rank"
    if _is_time(name, present, figures, first):
        return "time"
    if (
        figures
        and _ALWAYS_NUMBERED.matches(name)
        and all(text.partition(" ")[0].isdecimal() for text in present)
    ):
        return "code"
    if not figures or not _mostly_figures(name, present, figures, first):
        return "words"
    if not any(figure.unit or len(figure.scale) > 1 for figure in figures) and _is_code(name, present, first):
        return "code"
    ranges = [figure for figure in figures if figure.span or figure.hedge in ("over", "under")]
    if len(ranges) * 2 > len(figures) and any(figure.span for figure in ranges):
        return "bands" if _tile([figure.span for figure in ranges if figure.span]) else "ranges"
    return "value"


def names_date(name: str) -> bool:
    """Would a four-digit number under or beside this name be a year?"""
    return _DATED.within(name) and not _NOT_DATED.within(name)


def step_of(name: str) -> str:
    """The period that a header such as `ISO week` or `Week no.` numbers. `Hours per week` numbers none."""
    words = [word for word in spelled(name).split() if not _NUMBER.matches(word) and word != "of"]
    if (
        not 0 < len(words) < 3
        or "per" in words
        or (len(words) > 1 and measure_of(words[0]) not in ("", *_STEPS))
    ):
        return ""
    return next((_STEPS[word] for word in words if word in _STEPS), "") if words[-1] in _STEPS else ""


def names_rank(name: str) -> bool:
    return _RANK.within(name) and not _NOT_RANK.within(name)


def is_scoreline(text: str) -> bool:
    return _PAIR.match(text) is not None and not is_period(text)


def _is_rank(name: str, present: list[str], first: bool) -> bool:
    """Whole numbers among marks such as `DNF` are finishing places, whatever the header."""
    unplaced = 0 if all(map(str.isdecimal, present)) else sum(map(_UNPLACED.matches, present))
    ranked = names_rank(name) or (unplaced > 0 and not measure_of(name))
    if not ranked and not (first and (not name or _NUMBERING.matches(name))):
        return False
    places = [int(place[1]) for text in present if (place := _PLACE.fullmatch(text))]
    if not places or len(places) * 3 < (len(present) - unplaced) * 2 or (unplaced and max(places) > 200):
        return False
    return ranked or (places[0] == 1 and places == sorted(places) and len(places) > 1)


def _is_time(name: str, present: list[str], figures: list[Figure], first: bool) -> bool:
    stepped = _TIME_STEP.matches(name) or (name.endswith(" date") and not name.endswith(" to date"))
    stepped = stepped or (first and bool(step_of(name)))
    if stepped and all(text.removeprefix("c. ").isdecimal() for text in present):
        return True
    if (
        _REIGN.within(name)
        and names_date(name)
        and all(text.isdecimal() and 2 < len(text) < 5 for text in present)
    ):
        return True
    if not any(map(is_period, present[:2])) or sum(map(is_period, present)) * 10 < len(present) * 6:
        return False
    if len(figures) * 2 < len(present) or any(figure.span for figure in figures):
        return True
    if any(":" in text for text in present):  # a time of day, or a duration
        on_the_clock = all(len(text) == 5 and text[-1] in "05" for text in present)
        return first or _TIME_OF_DAY.within(name) or (on_the_clock and name == "time")
    return _are_years(name, [figure.value for figure in figures], first)


def _are_years(name: str, numbers: list[float], first: bool) -> bool:
    """`Founded` and `Members` may hold the very same numbers."""
    recent = min(numbers) >= 1900 and max(numbers) <= 2035
    if recent and (name.startswith("year of ") or name.endswith(" year")) and not _NOT_DATED.within(name):
        return measure_of(name) in ("", "year")
    if _VALUES.within(name) or is_period(name) or stated_unit(name) != Unit():
        return False
    if name.startswith("year ") or (
        _OCCASION.opens(name) and " " in name and not _NOT_DATED.within(name) and max(numbers) <= 2035
    ):
        return measure_of(name) not in ("money", "price", "pay")
    measured = measure_of(name) not in ("", "year", "season") and not name.endswith((" year", " date"))
    if measured and not (recent and name in ("time", "time period")):
        return False
    if names_date(name):
        return True
    if first or name.endswith("ed"):
        return min(numbers) >= 1700 and (first or max(numbers) <= 2035)
    return len(numbers) > 3 and recent


def _mostly_figures(name: str, present: list[str], figures: list[Figure], first: bool) -> bool:
    pairs = sum(_PAIR.match(text) is not None for text in present)
    if pairs * 2 > len(present) and not any(figure.unit for figure in figures):
        spans = sum(figure.span is not None for figure in figures)
        # Unless the header names a measure or a range, pairs that overlap may be anything, such as 7 of 12.
        bands = _tile([figure.span for figure in figures if figure.span])
        unnamed = (
            not (bands or measure_of(name) or stated_unit(name) != Unit())
            and len(name) < 7
            and name != "range"
        )
        if spans < pairs or ((_SCORELINE.within(name) or unnamed) and not first):
            return False  # 2–1 is a result, and so is 1–2
    if "ratio" in name.split() and all(":" in text for text in present):
        return False  # 1:12 is no time
    spaced = [text for text in present if " " in text and text.replace(" ", "").isdecimal()]
    if len(spaced) * 2 > len(present) and not all(map(parse_figure, spaced)):
        return False  # beside 768 1024, the space in 480 800 does not group digits
    tallies = [_TALLY.fullmatch(text) for text in present]
    if all(tally and 6 * int(tally[1]) + int(tally[2]) == int(tally[3]) for tally in tallies):
        return False  # goals and behinds: the point in 11.13 (79) is not a decimal mark
    if all(figure.worded for figure in figures) and all(is_year(text[:5].strip()) for text in present):
        return False  # 2010 prices
    plain = sum(not figure.worded for figure in figures)
    if first or plain * 2 >= len(present):
        return plain * 2 > len(present) or (not first and plain > 0)
    if _VALUES.within(name):
        return len(figures) * 4 >= len(present)
    marked = sum(not f.worded or f.unit.startswith(tuple("%$£€")) or bool(f.scale) for f in figures)
    same_words = len({figure.unit.removesuffix("s") for figure in figures}) == 1
    return (len(figures) if same_words and len(figures) > 1 else marked) * 2 >= len(present)


def _is_code(name: str, present: list[str], first: bool) -> bool:
    name = name.replace("number (s)", "number").replace("number(s)", "number")
    if _CODE.matches(name.partition(" (")[2].rstrip(")")):  # as in "Cause (ICD)"
        return True
    name = name.partition(" (")[0] if stated_unit(name) == Unit() else name
    thing, _, last = name.rpartition(" ")
    coded = _CODE.closes(name.rstrip(".").removesuffix(" numbers")) and not thing.endswith(" of")
    numbered = _NUMBER.matches(last) and _NUMBERED.closes(thing)
    if coded or numbered or name.startswith(("no. in ", "no in ", "no. overall")):
        return True
    if first and name != "number" and (_NUMBERING.matches(name) or _NUMBERED.matches(name)):
        return True
    padded = sum(len(text) > 2 and text[0] == "0" and text.isdecimal() for text in present)
    if padded and all(map(str.isalnum, present)):
        return True
    digits = [text.translate(_DIALLING) for text in present]
    if not all(text.isdecimal() for text in digits):
        return False
    lengths = set(map(len, digits))
    if _PHONE.within(name) and min(lengths) >= 7 and not measure_of(name):
        return True
    return bool(padded) or (
        len(lengths) == 1 and min(lengths) >= 11 and len(present) > 2 and not measure_of(name)
    )


def _tile(spans: list[tuple[float, float]]) -> bool:
    """Do the ranges follow on from each other, as age bands do?"""
    repeated = len(set(spans)) * 2 <= len(spans)  # as answers to a survey are, in any order
    if len(set(spans)) < 2 or not (repeated or is_monotonic([low for low, _ in spans])):
        return False
    return all(
        0 <= b[0] - a[1] <= max(1, b[0] * 0.01)
        for a, b in pairwise(sorted(set(spans) if repeated else spans))
    )
