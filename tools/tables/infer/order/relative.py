"""Periods that are counted from now, such as last week and 3 weeks ago."""

import re

from showtable.tools.tables.vocabulary import lists, terms

_DAYS = {"hour": 1 / 24, "day": 1, "week": 7, "month": 30, "quarter": 91, "year": 365, "season": 365}
_UNIT = re.compile(rf"\b({'|'.join(_DAYS)})s?\b")
_STEPS = {phrase: int(step) for step, phrases in lists("scales.from_now").items() for phrase in phrases}
_NUMBERS = ("a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AGO = terms("scales.ago")


def from_now(labels: list[str], header: str = "") -> list[float] | None:
    """Each label's place in time, in steps of the finest unit that they use."""
    if not 2 < len(labels) < 120:
        return None
    places = []
    for label in labels:
        text = label.lower().partition(" (")[0]
        text = f"{text} {header.lower()}" if text.isdecimal() else text
        unit, rest = _UNIT.search(text), " ".join(_UNIT.sub("", text).split())
        if (step := _step(rest)) is None:
            return None
        places.append((step, _DAYS[unit[1]] if unit else 0))
    finest = min((days for _, days in places if days), default=1)
    return [step * (days or finest) / finest for step, days in places]


def _step(text: str) -> int | None:
    count, _, rest = text.partition(" ")
    if _AGO.matches(rest):
        return (
            -int(count)
            if count.isdecimal()
            else -max(1, _NUMBERS.index(count))
            if count in _NUMBERS
            else None
        )
    return _STEPS.get(text)
