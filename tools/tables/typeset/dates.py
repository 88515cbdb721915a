"""Dates at their own grain, and ticks on round ones."""

import math
import re
from calendar import isleap
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Literal

from showtable.tools.tables.parse.periods import MONTH_RUN
from showtable.tools.tables.parse.periods import SHORT_MONTHS as MONTHS
from showtable.tools.tables.typeset.names import in_words

Grain = Literal["year", "quarter", "month", "day", "minute", "typed"]
Ticks = list[tuple[float, str]]

_NAME = rf"(?:{'|'.join(MONTHS)})[a-z]*\.?"
_DAY = re.compile(
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|{_NAME} \d\d?,? \d{{4}}"
    rf"|\d\d?[- ]{_NAME}[- ]\d\d(?:\d\d)?)(?:[ T]\d\d?:[\d:.]+ ?(?:[AP]M|Z|UTC|[-+][\d:]+)?)?",
    re.I,
)
_MONTH = re.compile(
    rf"\d{{4}}[-/.M] ?(\d\d?)|(\d\d?)[-/]\d{{4}}|{_NAME}[- ]'?\d\d(?:\d\d)?|\d{{4}}[- ]{_NAME}", re.I
)
_QUARTER = re.compile(r"\d{4}[- ]?Q[1-4]|Q[1-4][-/ ]?'?\d\d(?:\d\d)?", re.I)
_YEAR = re.compile(r"\d{4}(?:\.0)?")
_YEAR_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000)
_MINUTE_STEPS = (1, 5, 15, 30, 60, 120, 180, 360, 720)
_FLAG = re.compile(r"[*†‡]+| ?\(.*\)| ?(?<=[\d ])[efp]$", re.I)


def moment(time: float) -> datetime:
    """The inverse of a day's place in years, to the minute."""
    year = math.floor(time + 1e-9)
    return datetime(year, 1, 1) + timedelta(minutes=round((time - year) * (365 + isleap(year)) * 1440))


def _place(at: datetime) -> float:
    return at.year + (at - datetime(at.year, 1, 1)) / timedelta(365 + isleap(at.year))


class Dates:
    """The dates of one axis: each one's place, and its text as typed."""

    def __init__(self, typed: Sequence[tuple[float, str]], in_digits: bool = False) -> None:
        self.typed, self._in_digits = dict(sorted(typed)), in_digits
        texts = [(time, _FLAG.sub("", text)) for time, text in self.typed.items()]
        dated = bool(texts) and texts[0][0] >= 1000 and texts[-1][0] < 9999
        self._by_day = dated and all(_DAY.fullmatch(text) for _, text in texts)
        self.grain: Grain = self._grain(texts) if dated else "typed"

    def _grain(self, texts: Ticks) -> Grain:
        if self._by_day:
            days = [moment(time) for time, _ in texts]
            if any(day.hour or day.minute for day in days):
                return "minute"
            if len(days) == 1 or any(day.day > 1 for day in days):
                return "day"
            return "month" if any(day.month > 1 for day in days) else "year"
        if all(_YEAR.fullmatch(text) for _, text in texts):
            return "year"
        if all(_QUARTER.fullmatch(text) for _, text in texts):
            return "quarter"
        # 2010-11 may be a season, and then its place is not November's.
        months = ((_MONTH.fullmatch(text), self._month(time)[1] + 1) for time, text in texts)
        if all(found and int(found[1] or found[2] or month) == month for found, month in months):
            return "month"
        return "typed"

    def _month(self, time: float) -> tuple[int, int]:
        if self._by_day:
            return (day := moment(time)).year, day.month - 1
        return divmod(round(time * 12), 12)

    def text(self, time: float, typed: str) -> str:
        """A flag such as * or (est.) stays, as it says something of the value."""
        if (run := MONTH_RUN.fullmatch(typed)) and {run[1][:3], run[3][:3]} <= set(MONTHS):
            return f"{run[1][:3]}{f' {run[2]}' if run[2] else ''}–{run[3][:3]} {run[4]}"
        if self.grain == "typed" or (self.grain == "minute" and len(typed.split(":")) > 2 and self._seconds):
            return re.sub(r"(?<=\d{4})-(?=\d{4}$)", "–", typed)
        if self._in_digits and self.grain in ("day", "minute"):  # in the table's own order
            return typed
        return self._named(time, self.grain) + "".join(_FLAG.findall(typed))

    @cached_property
    def _seconds(self) -> bool:
        return len({moment(time) for time in self.typed}) < len(self.typed)

    def _named(self, time: float, grain: Grain, before: float | None = None) -> str:
        """What the date `before` has already said is left out."""
        year, month = self._month(time)
        if grain == "year":
            return str(year)
        if self._in_digits and grain == "month":
            return f"{month + 1:02}/{year}"
        tail = "" if before is not None and self._month(before)[0] == year else f" {year}"
        if grain in ("quarter", "month"):
            return (f"Q{month // 3 + 1}" if grain == "quarter" else MONTHS[month]) + tail
        at = moment(time)
        day = f"{at:%Y-%m-%d}" if self._in_digits else f"{at.day} {MONTHS[month]}{tail}"
        if grain == "day":
            return day
        return f"{at:%H:%M}" if before and moment(before).date() == at.date() else f"{day}, {at:%H:%M}"

    def names(self, time: float, text: str) -> bool:
        """Is this a way to print that date?"""
        if self.grain == "typed":
            return any(
                abs(at - time) < 1e-6 and text == in_words(self.text(at, own))
                for at, own in self.typed.items()
            )
        if self._in_digits and text == self.typed.get(time):
            return True
        if not 1000 <= time < 9999:
            return False
        grains: tuple[Grain, ...] = ("year", "quarter", "month", "day", "minute")
        fine = grains[: grains.index(self.grain) + 1]
        earlier = (None, time, math.floor(time))  # no date before it, one on its day, and one in its year
        return any(_FLAG.sub("", text) == self._named(time, g, said) for g in fine for said in earlier)

    def ticks(self, low: float, high: float, most: int) -> Ticks:
        own = [time for time in self.typed if low - 1e-9 <= time <= high + 1e-9]
        most = max(most, 1)
        if self.grain == "typed":
            return [(time, in_words(self.text(time, self.typed[time]))) for time in _thinned(own, most)]
        grain: Grain = self.grain
        if not own or len(own) > most or any((b - a) * most < (high - low) * 0.9 for a, b in pairwise(own)):
            choices = ((g, t) for g, t in self._round_dates(low, high, most) if 0 < len(t) <= most)
            grain, rounded = next(choices, (grain, []))
            if len(rounded) > 1 or most == 1 or not own:
                own = rounded
            else:
                grain, own = self.grain, [own[0], own[-1]][: len(own)]
        return [(t, self._named(t, grain, before)) for before, t in zip([None, *own], own, strict=False)]

    def _round_dates(self, low: float, high: float, most: int) -> Iterator[tuple[Grain, list[float]]]:
        """Ever sparser runs of dates, from the axis's own grain up."""

        def within(times: Iterator[float]) -> list[float]:
            return [time for time in times if low - 1e-9 <= time <= high + 1e-9]

        steps = (*_MINUTE_STEPS,) * (self.grain == "minute") + (1440, 2880, 10080, 20160)
        for step in steps if self.grain in ("minute", "day") else ():
            if (high - low) * 525_600 / step <= most:
                start = moment(low).replace(hour=0, minute=0)
                start -= timedelta(start.weekday() if step >= 10080 else 0)
                count = int((moment(high) - start) / timedelta(minutes=step)) + 1
                run = (_place(start + timedelta(minutes=step * n)) for n in range(count))
                yield "minute" if step < 1440 else "day", within(run)
        for step in {"year": (), "quarter": (3, 6)}.get(self.grain, (1, 2, 3, 6)):
            if (high - low) * 12 / step <= most:
                months = (divmod(n, 12) for n in range(int(low) * 12, int(high) * 12 + 13, step))
                run = (_place(datetime(y, m + 1, 1)) if self._by_day else y + m / 12 for y, m in months)
                yield "quarter" if self.grain == "quarter" else "month", within(run)
        for step in _YEAR_STEPS:
            yield "year", within(map(float, range(int(low) // step * step, int(high) + 2, step)))


def _thinned(times: list[float], most: int) -> list[float]:
    """Some of an axis's own dates: those on round numbers if there are enough, or else evenly spaced ones."""
    if len(times) < 2:
        return times
    room = (times[-1] - times[0]) / most * 0.9
    if len(times) <= most and all(b - a >= room for a, b in pairwise(times)):
        return times
    if len(times) > 14 and times[-1] - times[0] < len(times):
        steps = (1, 2, 3, 6, 12) if times[0] == 0 and 23 <= times[-1] <= 24 else _YEAR_STEPS
        for step in (step for step in steps if step >= room):
            if max(most // 3, 2) <= len(chosen := [time for time in times if time % step == 0]) <= most:
                return chosen
    chosen = times[:1]
    for time in times:
        if time - chosen[-1] > room / 0.9:
            chosen.append(time)
    return chosen[:most]
