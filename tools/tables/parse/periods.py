"""Dates and periods, and where they fall on a time axis."""

import re
from calendar import isleap
from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from showtable.tools.tables.vocabulary import terms
from showtable.tools.tables.vocabulary.cldr import MONTH_NUMBERS, WEEKDAY_NUMBERS

MONTHS = [next(name for name, n in MONTH_NUMBERS.items() if n == month) for month in range(1, 13)]
WEEKDAYS = [next(name for name, n in WEEKDAY_NUMBERS.items() if n == day) for day in range(7)]
"""In English."""
SHORT_MONTHS = tuple(name[:3].title() for name in MONTHS)

_WEEKDAY_NUMBERS = WEEKDAY_NUMBERS | {"tues": 1, "thur": 3, "thurs": 3}
CYCLES = {"month": 12, "week": 52, "quarter": 4, "half": 2, "weekday": 7, "day": 366, "hour": 24}

_YEAR = r"(?:1\d|2[01])\d\d"
_ANY_YEAR = rf"(?:fy ?|cy ?)?'?(?P<year>{_YEAR}|\d\d)"
_MONTH = r"(?P<name>[^\W\d]{3,12}+)\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_CLOCK = r"(?P<hour>\d\d?)(?::(?P<minute>\d\d)(?::(?P<second>\d\d)[.\d]*)?|(?= ?[ap]m)) ?(?P<noon>[ap]m)?"
_AT = rf"(?:[ t]{_CLOCK}(?:z| ?utc|[-+]\d\d:?\d\d)?)?"
_PART = r"(?:(?P<unit>[qh])(?P<part>[1-4])|(?P<part2>[1-4])(?P<unit2>[qh]))"
_SEPARATOR = r"[-/, ]{0,2}"
_FORMS = [
    re.compile(form)
    for form in (
        rf"(?:fy ?|cy ?)?(?P<year>{_YEAR})(?:s|年|\.0)?(?: ?[-/] ?(?P<until>{_YEAR}|\d\d))?",
        r"(?:fy ?'?|')(?P<year>\d\d)(?:[-/]\d\d)?",
        rf"{_PART}(?:{_SEPARATOR}{_ANY_YEAR})?",
        rf"{_ANY_YEAR}{_SEPARATOR}{_PART}",
        rf"{_MONTH}(?:[-/ ]{_DAY},? (?={_YEAR})|{_SEPARATOR}){_ANY_YEAR}",
        rf"(?:{_DAY}[-/ ])?{_MONTH}(?:{_SEPARATOR}{_ANY_YEAR})?",
        rf"{_MONTH} {_DAY}",
        rf"(?P<year>{_YEAR})[- ]{_MONTH}",
        rf"(?P<year>{_YEAR})[-/.年m] ?(?P<month>\d\d?)月?(?:[-/.]? ?(?P<day>\d\d?)日?{_AT})?",
        rf"(?P<month>\d\d?)(?:[-/](?P<year>{_YEAR})|月)",
        rf"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>{_YEAR}|\d\d){_AT}",
        rf"(?P<year>{_YEAR})[- ]?w(?P<week>\d\d?)",
        _CLOCK,
    )
]
MONTH_RUN = re.compile(rf"([^\W\d]+)(?: ({_YEAR}))?(?: to | through | ?[-–] ?)([^\W\d]+),? ({_YEAR})")
_STEP = re.compile(rf"({terms('cells.step').pattern})\.? ?(\d{{1,4}})")
_QUALIFIER = re.compile(
    r"[*†‡¹²³]+|\[.*?\]| ?\(.*?\)|^c\. ?|(?<=\d) ?(?:[efap]|est\.?|estimate|forecast|proj\.?|projected"
    r"|actual|ytd|budget)$"
)

_EMBEDDED = re.compile(
    r"(?<![^\W_])(?:(?:[QH][1-4]"
    rf"|[A-Z][a-z]{{2,8}})[ -])?(?:FY ?)?{_YEAR}(?:[-–/]\d\d(?:\d\d)?)?(?![^\W_])|\b[QH][1-4]\b"
)


_SAME_MARKS = str.maketrans("–—’\n", "--' ")
_DIGIT = re.compile(r"\d")


class _Period(NamedTuple):
    kind: str
    """Only periods of one kind share an axis. A `dated` one is placed in years."""
    position: float


def is_month(text: str) -> bool:
    return text.lower() in MONTH_NUMBERS


def is_period(text: str) -> bool:
    return _period(text) is not None


def is_year(text: str) -> bool:
    return len(text) == 4 and text.isdecimal() and "1000" <= text < "2200"


def split_period(name: str) -> tuple[str, str]:
    """`Sales 2019` is the period `2019` and the rest, `Sales`."""
    at = 0
    while found := _EMBEDDED.search(name, at):
        if is_period(found[0]):
            return found[0], " ".join((name[: found.start()] + name[found.end() :]).split())
        at = found.start() + 1
    return "", name


def positions(texts: Sequence[str]) -> list[float] | None:
    """Each text's place on one time axis, or None if they are not all periods of one kind."""
    return next(iter(_likeliest(texts)), None)


def is_day_or_month(texts: Sequence[str]) -> bool:
    """Do dates such as 01/02/2024 make an even series whether the day or the month is first?"""
    numeric = all(
        text[:1].isdecimal() and not text[:4].isdecimal() and text[-1].isdecimal() for text in texts
    )
    return numeric and len(_likeliest(texts)) > 1


def _likeliest(texts: Sequence[str]) -> list[list[float]]:
    """The best reading, and then any that is as good."""
    if not texts or not is_period(texts[0]):
        return []
    # The column decides what 2011-12, Jan 24 and 01/02/2024 mean: one reading must suit every cell.
    readings = []
    for reading in ("usual", "other") if any(not text.isdecimal() for text in texts) else ("usual",):
        periods = [period for text in texts if (period := _period(text, reading))]
        if len(periods) == len(texts) and len({period.kind for period in periods}) == 1:
            readings.append(
                unwrapped(
                    [p.position for p in periods], CYCLES.get(periods[0].kind.removeprefix("numbered "))
                )
            )
    if len(readings) < 2 or readings[0] == readings[1]:
        return readings[:1]
    if in_order := [reading for reading in readings if is_monotonic(reading)]:
        faults = [(-len(set(reading)), _unevenness(reading)) for reading in in_order]
        best = [reading for reading, fault in zip(in_order, faults, strict=True) if fault == min(faults)]
        return sorted(best, key=_oddness) if len(set(texts)) > 2 else best
    ranks = [sorted(range(len(texts)), key=reading.__getitem__) for reading in readings]
    return readings if ranks[0] == ranks[1] else []


def _oddness(places: list[float]) -> int:
    """The firsts of months are likelier than a run of days, and that than the 3rd of each month."""
    if min(places) < 1000 or abs(places[1] - places[0]) < 20 / 365:
        return 1
    return 0 if all(day_of(place).day == 1 for place in places) else 2


def day_of(place: float) -> date:
    """The day that a date in years falls on."""
    year = int(place)
    return date(year, 1, 1) + timedelta(int(place % 1 * (365 + isleap(year)) + 1e-6))


def dates_of(texts: Sequence[str]) -> list[float | None]:
    """Each text as a date in years, or None where it is not one."""
    dated = [text for text in dict.fromkeys(texts) if (period := _period(text)) and period.kind == "dated"]
    places = dict(zip(dated, positions(dated) or (), strict=False))
    return [places.get(text) for text in texts]


def is_monotonic(numbers: Sequence[float]) -> bool:
    return all(a <= b for a, b in pairwise(numbers)) or all(a >= b for a, b in pairwise(numbers))


def _unevenness(places: list[float]) -> float:
    steps = [abs(b - a) for a, b in pairwise(places) if a != b]
    return round(max(steps) / min(steps) / 1.2) if steps else 0


def unwrapped(places: list[float], cycle: int | None) -> list[float]:
    """Nov, Dec, Jan runs on into the next year. Months in no order keep their places in one year."""
    if cycle is None or is_monotonic(places):
        return places
    cycle = max(cycle, int(max(places)))  # some years have a week 53
    for direction in (1, -1):
        steps = [(direction * (b - a)) % cycle for a, b in pairwise(places)]
        if sum(steps) < cycle or max(steps) <= cycle / 4:
            run = places[:1]
            for step in steps:
                run.append(run[-1] + direction * step)
            return run
    return places


@lru_cache(maxsize=4096)
def _period(text: str, reading: str = "any") -> _Period | None:
    """Some spellings have a `usual` reading and an `other`."""
    if len(text) == 4 and text.isdecimal():
        return _Period("dated", int(text)) if is_year(text) else None
    if len(text) > 40:
        return None
    text = text.lower()
    if not text.replace(" ", "").isalpha():
        text = _QUALIFIER.sub("", text.translate(_SAME_MARKS)).strip()
    if text in _WEEKDAY_NUMBERS:
        return _Period("weekday", _WEEKDAY_NUMBERS[text])
    if text in MONTH_NUMBERS:
        return _Period("month", MONTH_NUMBERS[text])
    if not _DIGIT.search(text):
        return None
    if (run := MONTH_RUN.fullmatch(text)) and is_month(run[1]) and is_month(run[3]):
        start, end = MONTH_NUMBERS[run[1]], MONTH_NUMBERS[run[3]]
        return _Period("dated", int(run[2] or int(run[4]) - (start > end)) + (start - 1) / 12)
    if step := _STEP.fullmatch(text):
        return _Period(f"numbered {step[1]}", int(step[2]))
    first, _, rest = text.partition(" ")
    text = rest if first.rstrip(",") in _WEEKDAY_NUMBERS else text
    text = text.replace(" ,", ",").replace(" - ", "-").replace(" / ", "/").replace(" de ", " ")
    readings: list[_Period | None] = []
    for form in _FORMS:
        if match := form.fullmatch(text):
            if (name := match.groupdict().get("name")) and name not in MONTH_NUMBERS:
                continue
            fields = {key.rstrip("2"): value for key, value in match.groupdict().items() if value}
            readings.append(_place(fields))
            if "day" in fields and "month" in fields and match.start("day") == 0:
                readings.append(_place(fields | {"day": fields["month"], "month": fields["day"]}))
    if (
        text[-3:-2] == " " and text[:-3].isalnum() and text[-2:].isdecimal()
    ):  # "Jan 24" is more often a day than a year
        readings.reverse()
    if reading == "any" or not readings:
        return next(filter(None, readings), None)
    return readings[0 if reading == "usual" else -1]


def _place(fields: dict[str, str]) -> _Period | None:
    year = int(fields["year"]) if "year" in fields else None
    if year is not None and year < 100:
        year += 2000 if year < 60 else 1900
    if "until" in fields and year is not None:
        until = int(fields["until"])
        # A span of years runs forwards, so 2021-06 can only be a month.
        length = (until - year) % 100 if until < 100 else until - year
        return _Period("dated", year) if 0 < length < (60 if until < 100 else 200) else None
    if "part" in fields:
        kind = "quarter" if fields["unit"] == "q" else "half"
        part = int(fields["part"])
        if part > CYCLES[kind]:
            return None
        return _Period("dated", year + (part - 1) / CYCLES[kind]) if year else _Period(kind, part)
    if "week" in fields and year:
        return _Period("dated", year + (int(fields["week"]) - 1) / 53)
    hour = int(fields.get("hour", 0))
    if "noon" in fields:
        hour = hour % 12 + 12 * (fields["noon"] == "pm")
    hours = hour + int(fields.get("minute", 0)) / 60 + int(fields.get("second", 0)) / 3600
    month = MONTH_NUMBERS.get(fields.get("name", "")) or int(fields.get("month", -1))
    if month < 0:
        return _Period("dated", year) if year else _Period("hour", hours) if hour < 24 else None
    try:
        day = date(year or 2000, month, int(fields.get("day", 1))).timetuple().tm_yday
    except ValueError:
        return None
    if not year:
        return _Period("day", day) if "day" in fields else _Period("month", month)
    days = date(year, 12, 31).timetuple().tm_yday
    return _Period("dated", year + ((day - 1 + hours / 24) / days if "day" in fields else (month - 1) / 12))
