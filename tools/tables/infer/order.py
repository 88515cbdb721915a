"""Whether labels have an order of their own: bands, steps or a rating scale."""

import re
from itertools import pairwise
from typing import Literal

from showtable.tools.tables.parse.numbers import NUMBER, to_float
from showtable.tools.tables.parse.periods import is_monotonic, is_period
from showtable.tools.tables.parse.quantity import parse_figure

Order = Literal["none", "ordinal", "rating"]

_MIDDLE = re.compile(
    r"neutral|neither|same|similar|no (?:major |real )?(?:change|opinion|impact|effect|difference)"
    r"|unchanged|stable"
    r"|undecided|^(?:average|fair|ok|okay|mixed|moderate|medium|maybe|sometimes|passives?)$|^might"
    r"|don.t know|^(?:un|not )sure|一般"
)
_AGAINST = re.compile(
    r"\b(?:dis(?:agree|satisf|approv|like|trust)|un(?:likely|important|happy|satisf|favo|comfort|safe"
    r"|concern|interest|fair)"
    r"|oppos|poor|bad|terrible|awful|worse|worst|negativ|decreas|declin|lower|less\b|fewer|weak"
    r"|difficult|hard\b|low\b"
    r"|smaller|contracting|detractor|pessimis|ineffective|not\b|never|rarely|seldom|against|below av)|不"
)
_FOR = re.compile(
    r"\b(?:agree|satisf|approv|like|trust|important|happy|favo|comfort|safe|concern|interest|support"
    r"|good|great|excellent"
    r"|outstanding|better|best|positiv|increas|improv|higher|more\b|strong\b|easy|high\b|larger|bigger"
    r"|growing|promoter"
    r"|optimis|effective|confident|useful|familiar|successful|often|always|frequently|usually|will\b"
    r"|definitely|above av)|满意|同意"
)
_DEGREES = [
    (
        4,
        re.compile(r"\b(?:extremely|completely|totally|at all|always|never|excellent|terrible)\b"),
    ),
    (3, re.compile(r"\b(?:strongly|very|much|a lot|highly|significantly|definitely|will|would not)\b|非常")),
    (1, re.compile(r"\b(?:somewhat|slightly|fairly|a little|a bit|tend to|mildly|moderately|quite)\b")),
]
# Each is a series of steps. A slash separates the ways to say one step.
_STEPS = (
    "lowest/first/1st/highest_priority second/2nd third/3rd fourth/4th fifth/5th sixth seventh eighth "
    "ninth tenth/highest",
    "xs/micro/tiny s/small m/medium/mid l/large xl/very_large/enterprise xxl",
    "nano micro macro mega",
    "none/never only_a_few/a_few/rarely/few some/sometimes/occasionally many/often most/usually all/always",
    "never yearly/annually/once_a_year quarterly monthly/once_a_month weekly/once_a_week "
    "daily/every_day/once_a_day hourly",
    "none low/minor/mild moderate/medium/middle high/major/severe very_high/critical/extreme",
    "beginner/novice/basic/junior intermediate/mid advanced/senior expert/lead",
    "primary/less_than_high_school secondary/high_school some_college/associate "
    "bachelor/college/tertiary master/postgraduate doctorate/phd",
    "gen_alpha gen_z/generation_z millennial/gen_y/generation_y gen_x/generation_x boomer/baby_boomer silent",
    "pre-seed seed series_a series_b series_c series_d series_e",
    "morning midday/noon afternoon evening night",
    "winter spring summer autumn/fall",
    "spring summer autumn/fall winter",
    "gold silver bronze",
)
_LADDERS = [
    {word.replace("_", " "): step for step, words in enumerate(ladder.split()) for word in words.split("/")}
    for ladder in _STEPS
]
_RUNG_NAMES = sorted({word for ladder in _LADDERS for word in ladder}, key=lambda word: (-len(word), word))
_RUNGS = re.compile(rf"({'|'.join(_RUNG_NAMES)})(?:'?s)?(?![\w&.'’-])")
_STEP_NUMBER = re.compile(
    r"\b(?:level|stage|step|phase|grade|tier|round|quintile|decile|quartile|wave|band|ages?|aged"
    r"|l)[ :-]*(\d+)"
)
_BAND = re.compile(
    r"(?P<under>(?:<|≤|under|below|less than|up to|fewer than) ?)?(?:[>≥~$£€ ]|over|above|more than"
    rf"|next|within)*({NUMBER})(?P<k>k\b)?(?!g\b|d\b)"
)
_ORDERED_HEADER = re.compile(
    r"\b(?:stage|step|phase|funnel|level|tier|grade|age|range|band|bracket|decile|quintile|frequency)s?\b",
    re.I,
)


def order_of(labels: list[str], header: str = "") -> tuple[Order, list[int] | None]:
    """The order that these labels are in and, on a rating scale, the side that each is on."""
    if len(labels) < 2:
        return "none", None
    texts = [label[:80].lower() for label in labels]
    if scores := _ratings(texts):
        tones = [(score > 0) - (score < 0) for score in scores]
        return ("rating", tones) if tones.count(1) == tones.count(-1) else ("ordinal", None)
    if _has_bands(texts) or _climbs_ladder(texts) or (len(header) < 30 and _ORDERED_HEADER.search(header)):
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


def _scores(texts: list[str]) -> list[int]:
    """How far for or against each answer is. Empty unless they all are answers."""
    scores = []
    for text in texts if 2 < len(texts) < 12 else ():
        text = text.partition("(")[0].strip()
        side = (
            0 if _MIDDLE.search(text) else -1 if _AGAINST.search(text) else 1 if _FOR.search(text) else None
        )
        if side is None:
            return []
        scores.append(side * next((degree for degree, words in _DEGREES if words.search(text)), 2))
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
    ranges = [bool(re.search(r"\d ?(?:[-–]|to) ?\D?\d", text)) for text in texts]
    return any(a and b for a, b in pairwise(ranges))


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
