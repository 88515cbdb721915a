"""The names of scales, currencies and units, and the unit that a header states."""

import re
from typing import NamedTuple

from showtable.tools.tables.vocabulary import lists, terms
from showtable.tools.tables.vocabulary.cldr import CURRENCY_CODES


def _spellings(key: str) -> dict[str, str]:
    return {name: unit for unit, names in lists(key).items() for name in (unit.lower(), *names)}


SCALES = {"k": 1e3, "10k": 1e4, "lakh": 1e5, "mn": 1e6, "crore": 1e7, "100mn": 1e8, "bn": 1e9, "tn": 1e12}
SCALE_NAMES = _spellings("units.scales")
LETTER_SCALES = {"k": "k", "K": "k", "m": "mn", "M": "mn", "MM": "mn", "b": "bn", "B": "bn", "T": "tn"}
SCALE_WORD = "|".join(sorted(SCALE_NAMES.keys() - {"k", "10k", "100mn"}, key=lambda name: (-len(name), name)))

_CODES = terms("units.currency_codes").pattern
"""Only the commonest, since ALL, TOP and CUP are words too."""
CURRENCY = (
    r"(?:US ?|AU?|CA?|NZ|HK|SG?|R|NT|MX)?\$|[£€¥₹₩₽₺₪₫₦₱฿₴]"
    rf"|(?<![A-Za-z])(?:{_CODES}|Rs\.?|Rp|RM|kr|zł)(?:(?![A-Za-z])|(?=(?:[mk]|[mb]n)\b))"
)
_SAME_CURRENCY = {
    "US$": "$", "US $": "$", "USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "Rs": "₹",
    "Rs.": "₹", "RMB": "CNY", "A$": "AUD", "AU$": "AUD", "C$": "CAD", "CA$": "CAD",
}  # fmt: skip

UNIT_NAMES = _spellings("units.names") | {unit.lower(): unit for unit in terms("units.symbols").phrases}
_SIZES = {
    "time": {"ms": 0.001, "s": 1, "min": 60, "h": 3600, "days": 86_400, "weeks": 604_800}
    | {"months": 2_629_800, "years": 31_557_600},
    "length": {"mm": 0.001, "cm": 0.01, "m": 1, "km": 1000, "in": 0.0254, "ft": 0.3048, "mi": 1609.344},
    "area": {"m²": 1, "ha": 1e4, "km²": 1e6},
    "mass": {"mg": 0.001, "g": 1, "kg": 1000, "t": 1e6, "oz": 28.349523125, "lb": 453.59237},
    "volume": {"ml": 0.001, "l": 1},
    "data": {"bytes": 1, "KB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12, "PB": 1e15}
    | {"KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "TiB": 2**40},
    "bandwidth": {"Kbps": 1, "Mbps": 1e3, "Gbps": 1e6},
    "power": {"W": 1, "kW": 1e3, "MW": 1e6, "GW": 1e9},
    "energy": {"Wh": 1, "kWh": 1e3, "MWh": 1e6, "GWh": 1e9, "TWh": 1e12},
    "frequency": {"Hz": 1, "kHz": 1e3, "MHz": 1e6, "GHz": 1e9},
}
SIZES = {unit: (dimension, size) for dimension, sizes in _SIZES.items() for unit, size in sizes.items()}
"""Each convertible unit's dimension, and its size in that dimension's base."""

_PERCENT = re.compile(rf"(?<![\d.])[%％]|\b(?:{terms('units.percent').pattern})\b|百分比", re.I)
_POINTS = re.compile(r"\b(?:pp|ppts?|p\.p|percentage points?)\b|% ?(?:points|pts?)\b", re.I)
_EITHER = re.compile(
    r"(?:/| or ) ?(?:number|value|count|amount|ratio)|(?:number|value|count|amount) ?(?:/| or )", re.I
)
_ASIDE = re.compile(r"[(（\[]([^()（）\[\]]*)[)）\]]|(?:(?<!\d),|, | in|_) ?([^ ,_()]+)$")
CLOSING_SYMBOL = re.compile(
    r"(?<!per)(?<!\d) (°[CF]|[mck]m|km[²2]|kg|km/h|mph|[kMGT]Wh?|(?:m|ft|mi|lb|sq mi)(?= \())(?: \(.*\))?$"
)
_CURRENCY = re.compile(rf"({CURRENCY})(?! ?[1-9])(?:(MM|[kKmMbB])\b)?")
_CURRENCY_PAIR = re.compile(rf"\b(?:{_CODES}) ?/ ?(?:{_CODES})\b")
_SCALE = re.compile(
    rf"(?<![\d.] )(?<![\d.a-z])(?<!per )(?<!\ba )(?<!one )(?<!first )({SCALE_WORD})(?![a-z])", re.I
)
_ZEROS = re.compile(r"(?<![\d,.])(?<!per )(?:'?000s?|[x×] ?1,?000|1,?000s|^1,?000(?= )|(10),?000)(?![\d,])")
_UNIT_SENTENCE = re.compile(
    rf"(?:notes?: )?(?:(?:{terms('cells.unit_label').pattern}) ?[:：] ?(?:in )?"
    rf"|(?:(?:[\w'-]+ ){{0,5}}(?:{terms('cells.unit_lead').pattern}),? )?(?:in|en) )(.+?)"
    r"(?:[,;]|\. | unless | except |$)",
    re.I,
)
_RATE_SENTENCE = re.compile(
    r"(?:notes?: )?(?:(?:all |the )?(?:figures|values|numbers|data|rates?)(?: \w+){0,3} )?"
    r"per (capita|head|(?:1[0,]+|thousand|million) [^\W\d]+)",
    re.I,
)
_SCALE_ALONE = re.compile(
    rf"(?:(?:{CURRENCY}) ?)?(?:{SCALE_WORD}|['’]?000s?)(?: of)?(?: [^\W\d]+)?|(?:{CURRENCY}) ?[km]", re.I
)
_PER = re.compile(r"(?:/ ?|\bper )((?:thousand|million|[\d,]*) ?[^\W\d_]*[²³]?)")


class Unit(NamedTuple):
    base: str = ""
    """A currency, a percentage or a physical unit."""
    scale: str = ""
    per: str = ""

    def __str__(self) -> str:
        pieces = (self.base, self.scale) if self.scale and is_currency(self.base) else (self.scale, self.base)
        return " ".join(filter(None, pieces)) + (f"/{self.per}" if self.per else "")


def scale_of(typed: str) -> float:
    return SCALES.get(LETTER_SCALES.get(typed) or SCALE_NAMES.get(typed.lower(), ""), 1)


def unit_named(text: str) -> str:
    """Letter case is forgiven, but for M and B among mixed letters: nM is not nm, nor mW MW, nor Mb MB."""
    unit = UNIT_NAMES.get(text.lower(), "")
    if unit.lower() == text.lower() and not (
        text.islower() or text.isupper() or (text.istitle() and len(text) > 2)
    ):
        return text if any(a != b and a in "mMbB" for a, b in zip(text, unit, strict=False)) else unit
    return unit


def currency(symbol: str) -> str:
    return _SAME_CURRENCY.get(symbol, symbol)


def is_currency(base: str) -> bool:
    return base in CURRENCY_CODES or re.fullmatch(CURRENCY, base) is not None


def per(name: str) -> str:
    """What follows "per" or a slash, in one spelling."""
    name = name.strip().lower()
    return UNIT_NAMES.get(name, name).removesuffix("s") or name


def stated_unit(name: str) -> Unit:
    """The unit in a header or label: `Sales ($m)`, `% of adults`, `Height, cm`."""
    name = name[:200]
    if _POINTS.search(name):
        return Unit("pp")
    if _PERCENT.search(name) and not _EITHER.search(name):
        return Unit("%")
    unit = Unit()
    if _CURRENCY_PAIR.search(name):
        return unit  # Markets and arithmetic disagree on which of the two it is in.
    if money := _CURRENCY.search(name.replace("_usd", " USD").replace("_eur", " EUR")):
        unit = Unit(currency(money[1]), LETTER_SCALES.get(money[2] or "", ""))
        if _ZEROS.match(name[name.find(money[1]) + len(money[1]) :].lstrip().replace("’", "'")):  # as in £000
            unit = unit._replace(scale="k")
    if word := _SCALE.search(name):
        unit = unit._replace(scale=SCALE_NAMES.get(word[1].lower(), ""))
    if not unit.base and (symbol := CLOSING_SYMBOL.search(name)):  # in "mm (inches)" the first is meant
        unit = unit._replace(base=UNIT_NAMES[symbol[1].lower()])
    for found in _ASIDE.finditer(name):
        plural = found[1] == "s" and name[: found.start()][-1:].isalpha()  # as in "Year(s)"
        if not plural and found[0] != "_in" and not name[: found.start()].lower().endswith("_per"):
            unit = _with_aside(unit, found[1] or found[2] or "")
    return unit


def closing_unit(title: str) -> Unit:
    """The unit that ends a title: `Sales ($m)`, `Average high in °C`."""
    if title.endswith(")") and "(" in title:
        return stated_unit(title[title.rfind("(") :])
    _, said, unit = title.rpartition(" in ")
    return _worded_unit(unit) if said else Unit()


def sentence_unit(text: str) -> Unit:
    """The unit in a remark such as `All figures are in thousands of dollars.` or `Unit: tonnes`."""
    if len(text) >= 200:
        return Unit()
    bare = text.strip("()[]*_ ")
    if rate := _RATE_SENTENCE.match(bare):
        return Unit(per=rate[1].lower())
    if found := _UNIT_SENTENCE.match(bare):
        return _worded_unit(found[1])
    # As in (thousand head) or £ million
    alone = bare.count(" ") < 3 and ((text[:1] in "([" and text[-1:] in ")]") or _SCALE_ALONE.fullmatch(bare))
    return stated_unit(f"({bare})") if alone else Unit()


def _worded_unit(words: str) -> Unit:
    """Only if every word is a part of the unit: `millions of US dollars`, but not `a million homes`."""
    words = words.strip(" .")
    scale, _, base = words.partition(" ")
    if scale.lower() not in SCALE_NAMES:
        scale, base = "", words
    base = base.removeprefix("of ").replace("US dollars", "$").replace("U.S. dollars", "$")
    unit = stated_unit(f"({base})") if base.count(" ") < 2 else Unit()
    return unit._replace(scale=SCALE_NAMES.get(scale.lower(), unit.scale))


def _with_aside(unit: Unit, aside: str) -> Unit:
    """Add what is said in brackets, or after a comma."""
    base, scale, divisor = unit
    if zeros := _ZEROS.search(aside):
        scale = "10k" if zeros[1] else "k"
    rate = None if aside.lower() in UNIT_NAMES else _PER.search(aside)
    rest = aside[: rate.start()] if rate else aside
    for said in (_ZEROS, _SCALE, _CURRENCY):
        rest = said.sub(" ", rest)
    rest = rest.removeprefix("in ").strip(" ,.")
    if rest in LETTER_SCALES and (base or rest not in ("m", "b")):
        scale = LETTER_SCALES[rest]
    elif not (len(rest) == 1 and rest.isupper()) or rest in "LWV":  # "(G)" is a name
        base = base or unit_named(rest)
    # A slash is a rate only after a unit: "(5/17)" is a date, and "(hot/cold)" a choice.
    if rate and (base or not rest) and not (rate[0][0] == "/" and rate[1].isdigit()):
        divisor = per(rate[1])
    return Unit(base, scale, divisor)
