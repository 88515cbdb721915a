"""What a column holds, judged from its name and its cells. Not every number is a value."""

import re
from itertools import pairwise
from typing import Literal

from showtable.tools.tables.infer.measures import measure_of
from showtable.tools.tables.parse.periods import is_monotonic, is_period
from showtable.tools.tables.parse.quantity import Figure, is_missing, parse_figure
from showtable.tools.tables.parse.units import Unit, stated_unit

Nature = Literal["empty", "words", "code", "time", "rank", "ranges", "bands", "value"]

_SAMPLE = 300
_DIALLING = str.maketrans("", "", "-+ ()")
_RANK = re.compile(
    r"\b(?:rank|ranking|rk|pos|positions?|grid|place|placing|seed|rang|platz|puesto|место)\b|排名|名次"
    r"|序号|順位"
)
_NUMBERING = re.compile(r"|#|№|no\.|nr\.?|n°|s\.? ?no\.?|sl\.? ?no\.?|index|number|order")
_PLACE = re.compile(r"[#=t]?-?(\d{1,5})(?:st|nd|rd|th|\.|=|\.0)?(?: ?[(\[].*)?", re.I)
_CODE = re.compile(
    r"(?<! of )\b(?:id|code|zip|zipcode|postcode|plz|fips|isbn|issn|sku|ean|upc|iban|ref|reference"
    r"|serial|version|ip"
    r"|lat|lon|lng|latitude|longitude|coordinates|pin)$|^(?:route|flight|room|platform|gate|bus|line"
    r"|model|series|episode|lane|bib|priority)$"
    r"|\b(?:order|invoice|account|serial|part|model|room|flight|ticket|shirt|squad|jersey|case|item"
    r"|reference|employee"
    r"|customer|student|catalog(?:ue)?|atomic|episode) (?:no\.?|number|#)$|^no\. (?:overall|in )|编号|代码"
)
_PHONE = re.compile(r"\b(?:phone|telephone|tel|fax|mobile|contact|telefon)\b")
_DATED = re.compile(
    r"\b(?:years?|yr|date|founded|established|est|born|died|birth|death|built|opened|closed|released?"
    r"|launch(?:ed)?"
    r"|completed|since|from|until|to|start|end|debut|season|period|term|elected|joined|fy|vintage"
    r"|introduced|discovered"
    r"|published|formed|jahr|année|año|ano|anno|год|gegründet)\b|年|السنة"
)
_EVENT = re.compile(
    r"(?:took|left|assumed|entered|in) office|(?:first|last|latest) (?:title|win|appearance|cap|match|flight)"
)
_ERA = re.compile(r"reign (?:start|end|began|from|until)|(?:year )?(?:founded|established)$")
_TIME_STEP = re.compile(r"year|quarter|month|week|day|hour|period|date|born|founded|built")
_TIME_OF_DAY = re.compile(r"\b(?:start|end|depart|arriv|kick|open|clos|sunrise|sunset|local|utc|slot)")
_PAIR = re.compile(r"\(?\d+ ?[-–—:] ?\d+")
_SCORELINE = re.compile(r"\b(?:score|scoreline|result|record|agg|aggregate|leg|final|ft|ht|w[-–]l)\b")
_VALUES = re.compile(
    r"\b(?:value|statistic|number|figure|amount|result|count|total|percent(?:age)?|data)s?\b"
)


def nature_of(name: str, texts: list[str], *, first: bool) -> Nature:
    present = [text for text in texts[:: len(texts) // _SAMPLE + 1] if not is_missing(text)]
    if not present:
        return "empty"
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name[:120]).lower()
    figures = [figure for text in present if (figure := parse_figure(text))]
    if (
        name == "unit"
        and not any(figure.unit == "" for figure in figures)
        and len(set(present)) * 4 < len(present)
    ):
        return "words"  # such as 1000 ha
    if _is_rank(name, present, first):
        return "rank"
    if _is_time(name, present, figures, first):
        return "time"
    if not figures or not _mostly_figures(name, present, figures, first):
        return "words"
    if not any(figure.unit or len(figure.scale) > 1 for figure in figures) and _is_code(
        name.partition(" (")[0], present, first
    ):
        return "code"
    ranges = [figure for figure in figures if figure.span or figure.hedge in ("over", "under")]
    if len(ranges) * 2 > len(figures) and any(figure.span for figure in ranges):
        return "bands" if _tile([figure.span for figure in ranges if figure.span]) else "ranges"
    return "value"


def names_date(name: str) -> bool:
    """Would a four-digit number under or beside this name be a year?"""
    name = name.lower()
    return _DATED.search(name) is not None and not re.search(
        r"\b(?:per|this|last|next|prior|previous) year", name
    )


def names_rank(name: str) -> bool:
    name = name.lower()
    return _RANK.search(name) is not None and not re.search(
        r"change|points|score|%|(?:st|nd|rd|first|second|third) place", name
    )


def _is_rank(name: str, present: list[str], first: bool) -> bool:
    ranked = names_rank(name)
    if not ranked and not (first and _NUMBERING.fullmatch(name)):
        return False
    places = [int(place[1]) for text in present if (place := _PLACE.fullmatch(text))]
    if len(places) * 3 < len(present) * 2:
        return False
    return ranked or (places[0] == 1 and places == sorted(places) and len(places) > 1)


def _is_time(name: str, present: list[str], figures: list[Figure], first: bool) -> bool:
    stepped = _TIME_STEP.fullmatch(name) or (name.endswith(" date") and not name.endswith(" to date"))
    if stepped and all(text.removeprefix("c. ").isdecimal() for text in present):
        return True
    if _ERA.match(name) and all(text.isdecimal() and 2 < len(text) < 5 for text in present):
        return True
    if not any(map(is_period, present[:2])) or sum(map(is_period, present)) * 10 < len(present) * 6:
        return False
    if len(figures) * 2 < len(present) or any(figure.span for figure in figures):
        return True
    if any(":" in text for text in present):  # a time of day, or a duration
        on_the_clock = all(re.fullmatch(r"\d\d:\d[05]", text) for text in present)
        return first or bool(_TIME_OF_DAY.search(name)) or (on_the_clock and name == "time")
    return _are_years(name, [figure.value for figure in figures], first)


def _are_years(name: str, numbers: list[float], first: bool) -> bool:
    """`Founded` and `Members` may hold the very same numbers."""
    if _EVENT.match(name) or name.startswith("year "):
        return True
    if name.removesuffix(" period") == "time" and 1900 <= min(numbers) <= max(numbers) <= 2100:
        return True  # as statistics offices head their years
    measured = measure_of(name) not in ("", "year", "season") and not re.search(r"\b(?:year|date)$", name)
    if measured or _VALUES.search(name) or is_period(name) or stated_unit(name) != Unit():
        return False
    if names_date(name):
        return True
    if first or name.endswith("ed"):
        return min(numbers) >= 1700 and (first or max(numbers) <= 2035)
    return len(numbers) > 3 and min(numbers) >= 1900 and max(numbers) <= 2035


def _mostly_figures(name: str, present: list[str], figures: list[Figure], first: bool) -> bool:
    pairs = sum(_PAIR.match(text) is not None for text in present)
    if pairs * 2 > len(present) and not any(figure.unit for figure in figures):
        spans = sum(figure.span is not None for figure in figures)
        if spans < pairs or (_SCORELINE.search(name) and not first):
            return False  # 2–1 is a result, and so is 1–2
    plain = sum(not figure.worded for figure in figures)
    if first or plain * 2 >= len(present):
        return plain * 2 > len(present) or (not first and plain > 0)
    if _VALUES.search(name):
        return len(figures) * 4 >= len(present)
    marked = sum(not f.worded or f.unit.startswith(tuple("%$£€")) or bool(f.scale) for f in figures)
    same_words = len({figure.unit.removesuffix("s") for figure in figures}) == 1
    return (len(figures) if same_words and len(figures) > 1 else marked) * 2 >= len(present)


def _is_code(name: str, present: list[str], first: bool) -> bool:
    if (
        _CODE.search(name.rstrip("."))
        or _CODE.search(name)
        or (first and name and name != "number" and _NUMBERING.fullmatch(name))
    ):
        return True
    padded = sum(len(text) > 2 and text[0] == "0" and text.isdecimal() for text in present)
    if padded and all(map(str.isalnum, present)):
        return True
    digits = [text.translate(_DIALLING) for text in present]
    if not all(text.isdecimal() for text in digits):
        return False
    lengths = set(map(len, digits))
    if _PHONE.search(name) and min(lengths) >= 7 and not measure_of(name):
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
