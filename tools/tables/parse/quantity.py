"""One cell's text, to the figure that it states."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple, get_args

from showtable.tools.tables.model import Hedge, Quantity
from showtable.tools.tables.parse import units
from showtable.tools.tables.parse.numbers import NUMBER, to_float
from showtable.tools.tables.parse.periods import is_month
from showtable.tools.tables.parse.units import SIZES, UNIT_NAMES, scale_of
from showtable.tools.tables.vocabulary import terms


def _words(key: str) -> str:
    return terms(f"cells.{key}").pattern


_PLAIN = re.compile(r"(\d{1,15}(?:\.\d{1,2})?) ?(%?)")
_SAME_MARKS = str.maketrans(
    dict.fromkeys("−–—‒‐‑﹣", "-")
    | {"’": "'", "٫": ".", "٬": ",", "٪": "%", "〜": "~", "½": ".5", "¼": ".25", "¾": ".75"}
    | dict.fromkeys("\u200e\u200f\u061c\ufe0f", "")
)
_MYRIADS = re.compile(r"(?<![\d.,])(?:\d[\d,]*[兆億亿万萬억만]){1,3}\d[\d,]*千?[億亿万萬억만]?(?![\d.])")
_RAISED = "⁰¹²³⁴-⁹"
_POWER = re.compile(rf"(?:(?P<times> ?[×x·*] ?)|^(?!10¹$))10(?:\^([-−]?\d+)|(⁻?[{_RAISED}]+))")
_FOOTNOTE = re.compile(rf"[*†‡§]+|\[[^\[\]]{{1,20}}\]|(?<![mti])[{_RAISED}]+|#$")
_HEDGES: dict[Hedge, str] = {hedge: _words(hedge) for hedge in get_args(Hedge)}
_HEDGE = re.compile("|".join(rf"(?P<{hedge}>{words}) ?" for hedge, words in _HEDGES.items()), re.I)
_ARROW = re.compile(r"^(?:([▲△↑↗⬆🔺]|up (?!to))|[▼▽↓↘⬇🔻]|down ) ?| ?(?:([▲△↑↗⬆🔺])|[▼▽↓↘⬇🔻])$", re.I)
_BRACKETED = re.compile(rf"({units.CURRENCY})? ?\(([^()]*\d[^()]*)\)( ?%| ?[A-Za-z€]{{1,3}})?")
_AMOUNT = re.compile(
    rf"(?P<sign>[-+])? ?(?P<currency>{units.CURRENCY})? ?(?P<inner_sign>[-+])?(?P<percent>%)?"
    rf"(?P<digits>{NUMBER})(?:[eE](?P<power>[-+]?\d\d?)(?!\d))?"
    rf"(?: ?(?P<scale>(?i:{units.SCALE_WORD})|MM|[kKmMbBT])(?![A-Za-zÀ-ÿ\d/])\.?)?"
    rf"(?: ?(?P<symbol>%(?! ?p(?:oin)?ts?\b|p\b)|{units.CURRENCY}))?"
)
_RANGE = re.compile(r"(?: ?(?!to )([A-Za-z°]{1,5}))?(?: ?[-~] ?| to )")
_NOTE = re.compile(r" ?(?:\(.*\)|(?:±|\+/-) ?[\d.,]+ ?%?)", re.S)
_TAIL = re.compile(
    r"(?P<words>[^/]*?)(?:(?: ?/ ?|(?:^| )per (?!cent))(?P<per>[\d,]* ?[^\W\d]+[23]?|10[0,]+))?"
)
_WORDS = re.compile(r"(?:[^\W\d_]|[-'&. ])*")
_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?(\.\d+)?(?: ?([a-z]+))?")
_DURATION_PART = re.compile(r"(\d+) ?([^\W\d]+)?,? ?")
_RATIO = re.compile(r"(\d+(?:\.\d+)?) ?(in|out of|of|/) ?(\d+(?:,\d{3})*)")
_FRACTIONS = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4, "fifth": 1 / 5}
_NUMERAL = re.compile(rf"[\d½¼¾]|{'|'.join(_FRACTIONS)}", re.I)
_FRACTION = re.compile(rf"(?:(a|one|two|three|four)[- ])?({'|'.join(_FRACTIONS)})s?", re.I)
_TAIL_HEDGES: dict[str, Hedge] = {
    "+": "over", "or more": "over", "plus": "over", "or less": "under", "or fewer": "under", "est": "about",
    "estimated": "about", "estimate": "about", "approx": "about",
}  # fmt: skip
_FALLS, _RISES = terms("cells.falls"), terms("cells.rises")
_NOT_A_UNIT = re.compile(r"(?i:st|nd|rd|th|[ap]\.?m\.?|bce?|ad|ce|年|月|日)$|°? ?[NSEW]$")
_MISSING = re.compile(
    rf"[-–—−‒._?…/]*|:(?: \[?[a-z]{{1,3}}\]?)?|\[[a-z]\]|[$£€] ?[-–—]|#[a-z/0]+[!?]"
    rf"|\(?(?:{_words('missing')})\)?",
    re.I,
)


class Figure(NamedTuple):
    """A quantity, with what its column needs to know to settle its meaning."""

    value: float
    unit: str = ""
    span: tuple[float, float] | None = None
    hedge: Hedge | None = None
    scale: str = ""
    """As typed. It is already multiplied in."""
    worded: bool = False
    """Words follow that are not a unit we know, so it may be a name, such as "12 Angry Men"."""
    arrow: int = 0
    """Up or down, by an arrow or a word before the figure. It is not yet in the value."""
    trend: int = 0
    """Up or down, by a word after the figure."""

    def times(self, factor: float) -> "Figure":
        low, high = sorted(_product(end, factor) for end in self.span or (0, 0))
        return self._replace(value=_product(self.value, factor), span=self.span and (low, high))

    def in_unit(self, unit: str) -> "Figure":
        return Figure(self.value, unit, *self[2:])

    def quantity(self) -> Quantity:
        return Quantity(*self[:4])


Figures = list[Figure | None]


def parse_quantity(text: str) -> Quantity | None:
    """The quantity in a lone string. With no column to consult, `1,234` has a thousands comma."""
    figure = parse_figure(" ".join(text.split()))
    if figure is None:
        return None
    return (figure.times(-1) if figure.arrow < 0 < figure.value else figure).quantity()


def is_figure(text: str) -> bool:
    """Is it a number, with nothing that could make it a name?"""
    figure = parse_figure(text)
    return figure is not None and not figure.worded


def is_missing(text: str) -> bool:
    return len(text) < 20 and _MISSING.fullmatch(text) is not None


def parse_figure(text: str, decimal: str = ".") -> Figure | None:
    if plain := _PLAIN.fullmatch(text):
        return Figure(float(plain[1]), plain[2])
    if len(text) > 120 or not _NUMERAL.search(text):
        return None
    text = _normalised(text)
    arrow = 0
    if mark := _ARROW.search(text):
        arrow = 1 if mark[1] or mark[2] else -1
        text = text[: mark.start()] + text[mark.end() :]
    hedge: Hedge | None = None
    if opening := _HEDGE.match(text):
        hedge = next(name for name in _HEDGES if opening[name])
        text = text[opening.end() :]
    if loss := _BRACKETED.fullmatch(text):
        text = "-" + "".join(loss.groups(""))
    figure = _clock(text) or _ratio(text) or _amounts(text, decimal)
    return figure and figure._replace(hedge=hedge or figure.hedge, arrow=arrow)


def values_in(texts: Iterable[str]) -> list[float]:
    """The values of those texts that are figures."""
    return [figure.value for text in texts if (figure := parse_figure(text))]


def _normalised(text: str) -> str:
    text = _POWER.sub(_exponent, text)
    text = _FOOTNOTE.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_SAME_MARKS)).replace("−", "-")
        text = _MYRIADS.sub(_in_digits, text)
    return text.strip()


def _in_digits(compound: re.Match[str]) -> str:
    """`9万6000` is 96000."""
    parts = re.findall(r"(\d+)(千?)(\D?)", compound[0].replace(",", ""))
    return f"{sum(int(n) * scale_of(thousand) * scale_of(scale) for n, thousand, scale in parts):.0f}"


def _exponent(power: re.Match[str]) -> str:
    return ("e" if power["times"] else "1e") + unicodedata.normalize("NFKC", power[2] or power[3])


def _product(value: float, factor: float) -> float:
    return float(f"{value * factor:.15g}") + 0.0  # 1.1 million has no float tail, and zero no sign


def _clock(text: str) -> Figure | None:
    """`1:15:30` in hours. `4:30` is in minutes, unless its column knows better."""
    if clock := _CLOCK.fullmatch(text):
        first, second, third, fraction, word = clock.groups("")
        sixtieths = int(second) + float(third + fraction) / 60 if third else float(second + fraction)
        unit = "h" if third else UNIT_NAMES.get(word or "min")
        return (
            Figure(int(first) + sixtieths / 60, unit)
            if unit in ("h", "min") and word not in ("am", "pm")
            else None
        )
    if not re.fullmatch(r"\d+ ?[^\W\d]+,? ?\d+(?: ?[^\W\d]+,?(?: ?\d+ ?[^\W\d]+)?)?", text):
        return None
    parts = _DURATION_PART.findall(text)
    names = [UNIT_NAMES.get(word.lower(), "") for _, word in parts]
    names = [
        "min" if name == "m" or (not word and names[0] == "h") else name
        for name, (_, word) in zip(names, parts, strict=True)
    ]
    if not all(name in SIZES for name in names) or len({SIZES[name][0] for name in names}) > 1:
        return None
    sizes = [SIZES[name][1] for name in names]
    if sizes != sorted(set(sizes), reverse=True):
        return None
    return Figure(
        sum(int(part[0]) * size for part, size in zip(parts, sizes, strict=True)) / sizes[0], names[0]
    )


def _ratio(text: str) -> Figure | None:
    """`7 in 10` and `two-thirds` are shares; `4.5/5` is a score."""
    if fraction := _FRACTION.fullmatch(text):
        if not fraction[1] and fraction[2].lower() != "half":
            return None
        count = {"two": 2, "three": 3, "four": 4}.get((fraction[1] or "").lower(), 1)
        return Figure(count * _FRACTIONS[fraction[2].lower()] * 100, "%", worded=True)
    ratio = _RATIO.fullmatch(text)
    if not ratio or not 0 < (whole := float(ratio[3].replace(",", ""))) >= float(ratio[1]):
        return None
    if ratio[2] == "in" or (ratio[2] != "/" and "." not in ratio[1] and ratio[3] not in ("5", "10", "100")):
        return Figure(float(ratio[1]) / whole * 100, "%")
    return Figure(float(ratio[1]), f"/{ratio[3]}") if ratio[3] in ("5", "10", "20", "100") else None


def _amount(found: re.Match[str], decimal: str) -> Figure | None:
    value = to_float(found["digits"], decimal)
    if value is None or (found["sign"] and found["inner_sign"]):
        return None
    if found["digits"] == "000" != found.string:  # £000 is a unit
        return None
    scale = found["scale"] or ""
    factor = (
        scale_of(scale)
        * 10.0 ** int(found["power"] or 0)
        * (-1 if "-" in (found["sign"], found["inner_sign"]) else 1)
    )
    symbols = [units.currency(found[name]) for name in ("currency", "percent", "symbol") if found[name]]
    # In "$5 CAD" the code says which dollar.
    return Figure(_product(value, factor), symbols[-1] if symbols else "", scale=scale)


def _amounts(text: str, decimal: str) -> Figure | None:
    """One amount or a range of two, then whatever follows."""
    found = _AMOUNT.match(text)
    if not found or not (figure := _amount(found, decimal)):
        return None
    if (dash := _RANGE.match(text, found.end())) and (second := _AMOUNT.match(text, dash.end())):
        high = _amount(second, decimal)
        if high is None or (figure.unit and high.unit and figure.unit != high.unit):
            return None
        if dash[1] and not text[second.end() :].lstrip().startswith(dash[1]):
            return None
        if high.scale and not figure.scale:  # "1-2 million", but not "500-2k"
            scaled = figure.times(scale_of(high.scale))
            figure = scaled if scaled.value <= high.value else figure
        if figure.value >= high.value:
            return None
        span = (figure.value, high.value)
        figure = Figure(_product(sum(span), 0.5), high.unit or figure.unit, span, scale=high.scale)
        found = second
    return _with_tail(figure, text[found.end() :]) if found.end() < len(text) else figure


def _with_tail(figure: Figure, tail: str) -> Figure | None:
    """A unit, a note in brackets or a few words may follow. A sentence or a second figure may not."""
    tail = _NOTE.sub("", tail)
    if tail == "-" and figure.value > 0 and not figure.span:
        return figure.times(-1)
    if tail.startswith("+") and not tail[1:].strip()[:1].isdigit():
        figure, tail = figure._replace(hedge="over"), " " + tail[1:]
    attached = tail[:1].isascii() and tail[:1].isalpha()
    tail = tail.strip().removesuffix(".")
    flag = tail in ("e", "p", "r", "u") and not attached  # statisticians' estimated, provisional and so on
    if not tail or flag or tail.lower() in _TAIL_HEDGES:
        return figure._replace(hedge=_TAIL_HEDGES.get(tail.lower(), figure.hedge))
    if is_month(tail) or (_NOT_A_UNIT.match(tail) and tail != "W" and not figure.unit):
        return None
    if (whole := units.unit_named(tail)) and not figure.unit:
        # A lone capital is a name, as in 5G and 3D.
        named = len(tail) == 1 and tail.isupper() and tail not in "XLWV"
        return None if named else figure._replace(unit=whole)
    parts = _TAIL.fullmatch(tail)
    if not parts:
        return None
    words, unit = parts["words"].split(), figure.unit
    known = next((n for n in (2, 1) if len(words) >= n and " ".join(words[:n]).lower() in UNIT_NAMES), 0)
    if known and not unit and not (words[0] == "in" and len(words) > 1):
        unit, words = units.unit_named(" ".join(words[:known])), words[known:]
    elif attached and not unit:
        return None
    rest = " ".join(words)
    if (
        len(words) > (5 if _RISES.opens(rest) or _FALLS.opens(rest) else 3)
        or not _WORDS.fullmatch(rest)
        or rest.startswith(("-", "'", "."))
    ):
        return None
    symbol = len(words) == 1 and not rest[1:].islower() and not rest.isupper()  # as in mSv
    unit = (unit or (rest if symbol else rest.lower())) + (
        f"/{units.per(parts['per'])}" if parts["per"] else ""
    )
    trend = -1 if _FALLS.within(rest) else 1 if _RISES.within(rest) else 0
    return figure._replace(unit=unit, worded=bool(words), trend=trend)
