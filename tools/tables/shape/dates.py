"""A column of dates as calendar days, and the periods that they fall in."""

import re
from calendar import isleap
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise

from showtable.tools.tables.parse.periods import SHORT_MONTHS, WEEKDAYS, is_period, positions
from showtable.tools.tables.shape.model import Grain

DAYS: dict[Grain, float] = {"day": 1, "week": 7, "month": 30.4, "quarter": 91.3, "year": 365.2}

_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_WEEKDAYS: list[str] = [day.title() for day in WEEKDAYS]
_CLOCK = re.compile(r"[ T](\d\d?):\d\d[\d:.]* ?([ap]m)?.*", re.IGNORECASE)
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]|$)")


@dataclass(frozen=True)
class Dates:
    days: dict[str, date]
    """The first day of the period that each text names."""

    @cached_property
    def sorted(self) -> list[date]:
        return sorted(set(self.days.values()))

    @cached_property
    def _gaps(self) -> list[int]:
        return sorted((b - a).days for a, b in pairwise(self.sorted)) or [1]

    @property
    def step(self) -> int:
        """The usual number of days from one date to the next."""
        return self._gaps[len(self._gaps) // 2]

    @property
    def length(self) -> int:
        return (self.sorted[-1] - self.sorted[0]).days + self.step

    @property
    def regular(self) -> bool:
        """Is nearly every step the usual one, or a weekend?"""
        return self._gaps[len(self._gaps) * 3 // 4] <= self._gaps[len(self._gaps) // 4] * 1.15

    def part_periods(self, grain: Grain) -> set[str]:
        """The first and last periods, if the dates begin late or stop early by more than they skip."""
        if grain not in DAYS or DAYS[grain] < self.step * 1.5:
            return set()
        first, last, skip = self.sorted[0], self.sorted[-1], self._gaps[len(self._gaps) * 19 // 20]
        ends = {
            first: (first - start_of(first, grain)).days >= skip,
            last: (_next(start_of(last, grain), grain) - last).days > skip + 1 - (skip == 1),
        }
        return {label_of(day, grain) for day, short in ends.items() if short}

    def periods(self, grain: Grain) -> list[str]:
        """Every period from the first date to the last."""
        if grain not in DAYS:
            return list(_WEEKDAYS) if grain == "weekday" else [f"{hour:02}:00" for hour in range(24)]
        labels, day = [], start_of(self.sorted[0], grain)
        while day <= self.sorted[-1]:
            labels.append(label_of(day, grain))
            day = _next(day, grain)
        return labels

    def labels(self, grain: Grain) -> dict[str, str]:
        """Each text's period."""
        if grain == "hour":
            return {text: f"{_hour(found):02}:00" for text in self.days if (found := _CLOCK.search(text))}
        named = {day: label_of(day, grain) for day in self.sorted}
        return {text: named[day] for text, day in self.days.items()}


def dates_in(texts: Collection[str]) -> Dates | None:
    """None unless the periods among the texts fall on one calendar, read in one way."""
    iso = _ISO_DAY.match(next(filter(None, texts), ""))
    heads = {text: text[:10] if iso else _CLOCK.sub("", text) for text in texts}
    periods = [
        head for head in dict.fromkeys(heads.values()) if (iso and _ISO_DAY.match(head)) or is_period(head)
    ]
    try:
        days = list(map(date.fromisoformat, periods)) if iso else _days(periods)
    except ValueError:
        days = _days(periods := list(filter(is_period, periods)))
    if not days:
        return None
    day_of = dict(zip(periods, days, strict=True))
    return Dates({text: day_of[head] for text, head in heads.items() if head in day_of})


def has_clock(text: str) -> bool:
    return _CLOCK.search(text) is not None


def span_of(text: str) -> tuple[date, date] | None:
    """The first day of a period such as `2024` or `2024 Q2`, and the first day after it."""
    if not (dates := dates_in([text])):
        return None
    numbers = len(re.findall(r"\d+|[^\W\d]{3,}", text))
    grain: Grain = (
        "quarter" if "q" in text.lower() else "year" if numbers < 2 else "month" if numbers < 3 else "day"
    )
    return dates.sorted[0], _next(dates.sorted[0], grain)


def start_of(day: date, grain: Grain) -> date:
    if months := _MONTHS_IN.get(grain):
        return date(day.year, day.month - (day.month - 1) % months, 1)
    return day - timedelta(day.weekday() if grain == "week" else 0)


def label_of(day: date, grain: Grain) -> str:
    match grain:
        case "year":
            return str(day.year)
        case "quarter":
            return f"Q{(day.month + 2) // 3} {day.year}"
        case "month":
            return f"{SHORT_MONTHS[day.month - 1]} {day.year}"
        case "weekday":
            return _WEEKDAYS[day.weekday()]
    return start_of(day, grain).isoformat()


def _next(start: date, grain: Grain) -> date:
    if months := _MONTHS_IN.get(grain):
        years, month = divmod(start.month - 1 + months, 12)
        return date(start.year + years, month + 1, 1)
    return start + timedelta(DAYS[grain])


def _days(periods: list[str]) -> list[date]:
    places = positions(periods) or []
    if not places or not 1000 <= min(places) <= max(places) < 9000:
        return []
    if all(abs(place * 12 - round(place * 12)) < 1e-6 for place in places):
        return [date(int(place), round(place * 12) % 12 + 1, 1) for place in places]
    return [date(int(p), 1, 1) + timedelta(round(p % 1 * (365 + isleap(int(p))))) for p in places]


def _hour(clock: re.Match[str]) -> int:
    return int(clock[1]) % 12 + 12 * (clock[2].lower() == "pm") if clock[2] else int(clock[1]) % 24
