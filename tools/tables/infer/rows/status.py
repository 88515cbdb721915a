"""Which periods are forecasts, and which are only a part of the period that the others are."""

import re

from showtable.tools.tables.model import Status
from showtable.tools.tables.parse.periods import is_month, is_period, positions, split_period
from showtable.tools.tables.vocabulary import Terms, lists, terms

_FORECAST, _ESTIMATE = terms("rows.forecast"), terms("rows.estimate")
_LETTER, _PARTIAL, _ACTUAL = terms("rows.forecast_letter"), terms("rows.partial"), terms("rows.actual")
_OBSERVED = terms("rows.observed")
_RELEASE = Terms(word for words in lists("bases.releases").values() for word in words)
_YEAR = re.compile(r"(?:fy ?)?(?<!\d)(?:19|20)\d\d(?:[-–/]\d\d(?:\d\d)?)?(?!\d)|fy ?\d\d(?!\d)", re.I)
_FRACTION = re.compile(r"[qhs][1-4]|[1-4][qh]|\d\d?m", re.I)
_WORD = re.compile(r"[^\W_]+")
_DAYS = re.compile(r"\(\d\d?(?:st|nd|rd|th)? ?(?:(?:[-–]|to|of) ?\d\d?(?!\d)|days?)")
_MONTHS = re.compile(r"\((\d\d?) months\)")
_LONG_YEAR = re.compile(r"\b(?:1[2-9][- ]months?|5[2-9][- ]weeks?)", re.I)
_MARKS = "*†‡§¹²³"


def statuses(labels: list[str], notes: list[str], beside: list[str]) -> tuple[list[str], list[Status]]:
    """Each label as a bare period, and its status. `beside` is what else each one's row says."""
    periods = list(labels)
    found: list[Status] = ["actual"] * len(labels)
    if len(labels) < 2 or not all(is_period(text) or _YEAR.search(text) for text in labels[:2]):
        return periods, found
    years = [_YEAR.search(label) for label in labels]
    rests = [
        (label[: year.start()] + " " + label[year.end() :] if year else label).strip()
        for label, year in zip(labels, years, strict=True)
    ]
    finer = [any(_FRACTION.fullmatch(w) or is_month(w) for w in _WORD.findall(rest)) for rest in rests]
    yearly = sum(finer) * 2 <= len(labels) and all(years) and not all(finer[:2])
    shared = set.intersection(*(set(_WORD.findall(rest.lower())) for rest in rests))
    unobserved = _unobserved(periods, beside)
    for r, (label, year) in enumerate(zip(labels, years, strict=True)):
        period = year[0] if year and yearly else _leading_period(label)
        words = [w for w in _WORD.findall(label.replace(period, " ", 1).lower()) if w not in shared]
        said = " ".join(words)
        mark = label[len(label.rstrip(_MARKS)) :]
        noted = next((note for note in notes if mark and note.startswith(mark)), "")
        if not period or len(words) > 4:
            continue
        if _LONG_YEAR.search(noted):
            continue
        if (span := _MONTHS.search(label)) and len({m and m[1] for m in map(_MONTHS.search, labels)}) > 1:
            found[r], periods[r] = "partial" if int(span[1]) < 12 else "actual", period
        elif _FORECAST.within(f"{said} {noted} {beside[r]}") or _LETTER.matches(said) or r in unobserved:
            found[r] = "forecast"
        elif (
            _PARTIAL.within(f"{said} {noted}")
            or (yearly and finer[r])
            or (r == len(labels) - 1 and _DAYS.search(label))
        ):
            found[r] = "partial"
        elif _ESTIMATE.within(f"{said} {noted} {beside[r]}") or (said and _is_far_off(years, r, rests)):
            found[r] = "forecast"
        if found[r] != "actual" or _ACTUAL.matches(said):
            periods[r] = labels[0].replace(years[0][0], period) if shared and yearly and years[0] else period
    dated = (
        "actual" in found
        and len({year and year[0] for year in years} | {*filter(is_period, periods)}) > 1
        and all(split_period(text)[0] or is_period(text) for text in periods[:-1])
    )
    return periods, found if dated else ["actual"] * len(labels)


def _unobserved(labels: list[str], beside: list[str]) -> range:
    """The later periods, where a column says Observed of the earlier ones and then anything else."""
    seen = sum(_OBSERVED.matches(text) for text in beside) if _OBSERVED.matches(beside[0]) else 0
    rest = {text.strip() for text in beside[seen:]}
    if (
        not seen
        or len(rest) != 1
        or not (word := rest.pop())
        or (_OBSERVED | _RELEASE | _PARTIAL).within(word)
    ):
        return range(0)
    places = positions(labels)
    return range(seen, len(labels) if places and places[0] < places[-1] else 0)


def _is_far_off(years: list[re.Match[str] | None], row: int, rests: list[str]) -> bool:
    """Such as `2030 ambition`: the last, a leap ahead of the others, and alone in needing a word."""
    numbers = [int(year[0]) for year in years if year and year[0].isdecimal()]
    if not 2 < len(numbers) == len(years) == row + 1 or any(rests[:row]) or "(" in rests[row]:
        return False
    return numbers[-1] - numbers[-2] > 2 * abs(numbers[-2] - numbers[-3])


def _leading_period(label: str) -> str:
    if is_period(bare := label.partition(" (")[0].rstrip(_MARKS)) and bare[-1].isdigit():
        return bare
    words = label.rstrip(_MARKS).split()
    openings = (" ".join(words[:n]) for n in range(min(len(words), 3), 0, -1))
    return next((text for text in openings if is_period(text) and "(" not in text), split_period(label)[0])
