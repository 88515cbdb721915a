"""Whether labels have an order of their own: bands, steps or a rating scale."""

import re
from itertools import pairwise
from typing import Literal

from showtable.tools.tables.parse.numbers import NUMBER, to_float
from showtable.tools.tables.parse.periods import is_monotonic, is_period
from showtable.tools.tables.parse.quantity import parse_figure
from showtable.tools.tables.vocabulary import Terms, lists, terms

Order = Literal["none", "ordinal", "rating"]

_MIDDLE, _MIDDLE_ALONE = terms("scales.middle"), terms("scales.middle_alone")
_AGAINST, _FOR = terms("scales.against"), terms("scales.for")
_DEGREES = {4: terms("scales.utterly"), 3: terms("scales.strongly"), 1: terms("scales.slightly")}
_ORDERED_HEADER = terms("columns.ordered")
_LADDERS = [
    {word: step for step, words in enumerate(ladder) for word in words.split("/")}
    for ladder in lists("scales.ladders").values()
]
_RUNGS = re.compile(
    rf"({Terms(word for ladder in _LADDERS for word in ladder).pattern})(?:'?s)?(?![\w&.'’-])"
)
_STEP_NUMBER = re.compile(rf"\b(?:{terms('scales.numbered_step').pattern})[ :-]*(\d+)")
_RANGE = re.compile(r"\d[km]? ?(?:[-–]|to) ?\D?\d")
_BAND = re.compile(
    rf"(?P<under>(?:{terms('cells.under').pattern}) ?)?(?:[~$£€ ]|{terms('cells.over').pattern}|next|within)*"
    rf"({NUMBER})(?P<k>k\b)?(?!g\b|d\b)"
)


def order_of(labels: list[str], header: str = "") -> tuple[Order, list[int] | None]:
    """The order that these labels are in and, on a rating scale, the side that each is on."""
    if len(labels) < 2:
        return "none", None
    texts = [label[:80].lower() for label in labels]
    if scores := _ratings(texts):
        tones = [(score > 0) - (score < 0) for score in scores]
        return ("rating", tones) if tones.count(1) == tones.count(-1) else ("ordinal", None)
    asides = [text.partition("(")[2].rstrip(")") for text in texts]  # as in Nano (1k-10k followers)
    if len(texts) > 2 and all(asides) and sum(map(bool, map(_RANGE.search, asides))) * 2 > len(texts):
        texts = asides if _follow_on(asides) else texts
    if (
        _has_bands(texts)
        or _climbs_ladder(texts)
        or _count_on(texts)
        or (len(header) < 30 and _ORDERED_HEADER.within(header))
    ):
        return "ordinal", None
    return "none", None


def rating_order(labels: list[str]) -> list[int] | None:
    """Where the answers of a rating scale belong, if they were typed in another order."""
    scores = _scores([label[:80].lower() for label in labels])
    if not scores or is_monotonic(scores) or len(set(scores)) < len(scores) or max(scores) * min(scores) >= 0:
        return None
    return sorted(range(len(labels)), key=lambda n: -scores[n])


def _ratings(texts: list[str]) -> list[int] | None:
    scores = _scores(texts)
    return scores if is_monotonic(scores) and len(scores) - len(set(scores)) <= len(scores) // 4 else None


def side_of(answer: str) -> int | None:
    """1 for, -1 against, 0 in the middle, and None for what is no such answer."""
    if _MIDDLE.within(answer) or _MIDDLE_ALONE.matches(answer):
        return 0
    return -1 if _AGAINST.within(answer) else 1 if _FOR.within(answer) else None


def _scores(texts: list[str]) -> list[int]:
    """How far for or against each answer is. Empty unless they all are answers."""
    scores = []
    denied = any(text.startswith("not ") for text in texts)  # then "very" anything is for it
    for text in texts if 2 < len(texts) < 12 else ():
        text = text.partition("(")[0].strip()
        side = side_of(text)
        if side is None and denied and any(words.opens(text) for words in _DEGREES.values()):
            side = 1
        if side is None:
            return []
        scores.append(side * next((degree for degree, words in _DEGREES.items() if words.within(text)), 2))
    return scores


def band_start(text: str) -> float | None:
    """Where a band or a numbered step begins."""
    if step := _STEP_NUMBER.search(text):
        return float(step[1])
    band = _BAND.match(text)
    if not band:
        return None
    figure = parse_figure(text)
    value = (figure.span[0] if figure.span else figure.value) if figure else to_float(band[2], ".")
    return None if value is None else value * (0 if band["under"] else 1)


def _has_bands(texts: list[str]) -> bool:
    """Most labels are numbers in order, or three bands in a row are."""
    starts = [band_start(text) if any(map(str.isdigit, text)) else None for text in texts]
    found = [start for start in starts if start is not None]
    if len(found) < 2:
        return False
    if len(found) * 2 >= len(texts) and (is_monotonic(found) or all(map(is_period, texts[:2]))):
        return True
    return any(a and b for a, b in pairwise(map(_RANGE.search, texts)))


def _follow_on(texts: list[str]) -> bool:
    starts = [start for text in texts if (start := band_start(text)) is not None]
    return len(set(starts)) == len(texts) and is_monotonic(starts)


def _count_on(texts: list[str]) -> bool:
    """Sprint 21, Sprint 22, Sprint 23. Sorted by size, they would pass for a trend."""
    name, _, first = texts[0].rpartition(" ")
    if not (3 < len(texts) < 25 and name and first.isdecimal()):
        return False
    return texts == [f"{name} {int(first) + n}" for n in range(len(texts))]


def _climbs_ladder(texts: list[str]) -> bool:
    words = [
        found[1]
        for text in texts[:20]
        if (found := _RUNGS.match(text)) and (len(found[1]) > 1 or len(text) < 3)
    ]
    if len(words) < max(3, len(texts) * 0.6):
        return False
    for ladder in _LADDERS:
        steps = [ladder[word] for word in words if word in ladder]
        if len(set(steps)) >= max(3, len(words) - 1) and is_monotonic(steps):
            return True
    return False


def step_order(labels: list[str]) -> list[int] | None:
    """Where steps such as Low, Medium and High belong, whatever order they were met in."""
    for ladder in _LADDERS:
        steps = [ladder.get(label.lower(), -1) for label in labels]
        if len(labels) > 2 and min(steps) >= 0:
            return sorted(range(len(labels)), key=steps.__getitem__)
    return None
