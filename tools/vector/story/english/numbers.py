"""Numbers and dates as a headline says them, each with the claim that the words make."""

import re
from typing import NamedTuple

from showtable.tools.vector.story.claims import Relation
from showtable.tools.vector.story.english.grammar import among

_COUNTS = "no one two three four five six seven eight nine ten"
_ORDINALS = "- first second third fourth fifth sixth seventh eighth ninth tenth"
_FRACTIONS = {"a quarter": 25, "a third": 100 / 3, "half": 50, "two thirds": 200 / 3, "three quarters": 75}
_ODDS = {"one in five": 20, "three in ten": 30, "two in five": 40, "three in five": 60, "seven in ten": 70}
_ODDS |= {"four in five": 80, "nine in ten": 90}
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_SHORT = {name[:size]: name for name in f"{_MONTHS} {_DAYS}".split() for size in (3, 4)}
_MONTH, _YEAR = _MONTHS.replace(" ", "|"), r"[12]\d{3}"
_IN = re.compile(
    rf"(?:FY ?)?{_YEAR}(?:[/–-]\d\d(?:\d\d)?)?|(?:{_MONTH}|[QH]\d)(?: {_YEAR})?|{_YEAR} Q\d|Week \d+"
    r"|[012]\d/[12]\d"
)
_ON = re.compile(rf"(?:\d\d? (?:{_MONTH})|(?:{_MONTH}) \d\d?,?)(?: {_YEAR})?|{_DAYS.replace(' ', '|')}")


class Said(NamedTuple):
    words: str
    relation: Relation
    value: float


def count(number: int) -> str:
    return _COUNTS.split()[number] if number <= 10 else f"{number:,}"


def out_of(some: int, every: int) -> str:
    return f"{count(some)} of {count(every)}" if every <= 10 else f"{some:,} of {every:,}"


def ordinal(number: int, spelt: bool = True) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return _ORDINALS.split()[number] if spelt and 0 < number <= 10 else f"{number}{ending}"


def percent(value: float) -> Said:
    """A figure as it was typed keeps its decimals, so that it agrees with the chart."""
    typed = abs(round(value, 2) - value) < 1e-9
    rounded = round(value, 2 if typed else 0 if 10 <= value < 99 or value > 101 else 1)
    return Said(f"{rounded:g}%", "equals", rounded)


def portion(share: float, people: bool = False) -> Said:
    """As it is spoken, if a simple fraction is near. Only people and other countable things come in tens."""
    marks = _FRACTIONS | (_ODDS if people else {})
    words, exact = min(marks.items(), key=lambda mark: abs(share - mark[1]))
    off = share - exact
    if off == 0 or (abs(off) < 0.7 and exact != 50):
        return Said(words, "about", exact)
    if -2 <= off < 0:
        return Said(f"nearly {words}", "nearly", exact)
    if 0 < off < (5 if exact in (50, 90) else 2.1 if words in _FRACTIONS else 3 * bool(share % 1)):
        return Said(f"more than {words}", "over", exact)
    return percent(share)


def multiple(ratio: float) -> Said | None:
    """A whole multiple of two or more. The words are its hedge."""
    near = round(ratio)
    if near >= 2 and abs(ratio - near) <= 0.02 * near and abs(ratio - near) <= 0.3:
        return Said("", "about", near)
    if near >= 2 and 0 < near - ratio <= min(0.07 * near, 0.3):
        return Said("nearly ", "nearly", near)
    whole = int(ratio) if ratio < 20 else int(float(f"{str(int(ratio))[:2]:0<{len(str(int(ratio)))}}"))
    return Said("more than ", "over", whole) if whole >= 2 and ratio > whole else None


def times(number: float) -> str:
    return "twice" if number == 2 else f"{count(int(number))} times"


class Period(NamedTuple):
    name: str
    preposition: str

    @property
    def when(self) -> str:
        return f"{self.preposition} {self.name}"


def period(label: str, header: str, long: bool = False) -> Period | None:
    """None unless the label reads as a date in a sentence. In a long series, the day is left out."""
    name = " ".join(_SHORT.get(word.rstrip("."), word) for word in label.split())
    if _IN.fullmatch(name):
        return Period(name.replace("Week", "week"), "in")
    if _ON.fullmatch(name):
        if long and (month := re.search(rf"({_MONTH}).* ({_YEAR})", name)):
            return Period(f"{month[1]} {month[2]}", "in")
        return Period(f"the week of {name}", "in") if header.lower() == "week" else Period(name, "on")
    numbered = name.isdecimal() and among(header, "period") and header.lower() not in ("hour", "month")
    return Period(f"{header.lower()} {name}", "on" if header.lower() == "day" else "in") if numbered else None
