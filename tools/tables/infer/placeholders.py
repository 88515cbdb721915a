"""Numbers that stand for no value: a run of nines, an error code, a zero that nothing could measure."""

import re

from showtable.tools.tables.infer.columns.measures import measure_of, names_change
from showtable.tools.tables.parse.periods import is_period, is_year
from showtable.tools.tables.parse.quantity import is_missing, parse_figure, values_in
from showtable.tools.tables.parse.units import SIZES, stated_unit
from showtable.tools.tables.vocabulary import spelled, terms

_NINES = ("-99", "−99", "999")
_CODES = frozenset(terms("bases.codes").phrases)
_SUSPECTS = {f"{code}{zeros}" for code in (*_CODES, "0") for zeros in ("", ".0", ".00")}
_NEVER_NEGATIVE, _MAY_BE_NEGATIVE = terms("bases.never_negative"), terms("bases.may_be_negative")
_NEVER_ZERO, _NO_VALUE = terms("bases.never_zero"), terms("bases.no_value")
_KEY = re.compile(
    r"(?<![\w.,])([-−]?\d+(?:\.\d+)?)(?: ?= ?| (?:means|denotes|indicates|marks) )([^\W\d][^,;()=\d]*)"
)
_SCALE = re.compile(r"(?<![\d.])(?:[01] ?(?:to|-|–| ) ?|out of |/ ?)(5|6|7|10)(?!\d)")
_MONEY = ("money", "price", "pay")


def bare(text: str) -> str:
    """`-9999.0` is `-9999`."""
    text = text.strip().casefold().replace("−", "-")
    return text.rstrip("0").removesuffix(".") if "." in text else text


def declared(name: str, texts: list[str], notes: list[str]) -> set[str]:
    """The codes that a header or a note gives, as in `9 = don't know`. A note's may be another column's."""
    scale = _SCALE.search(spelled(name))
    codes = {
        bare(code): said is name
        for said in (*notes, name)
        for code, meaning in _KEY.findall(said)
        if is_missing(meaning.strip())
        or _NO_VALUE.within(meaning)
        or (scale and said is name and not 0 <= float(bare(code)) <= int(scale[1]))
    }
    found = {text for text in set(texts) if bare(text) in codes} if codes else set()
    others = values_in(set(texts) - found) if found else []
    return {
        text
        for text in found
        if others and (codes[bare(text)] or not min(others) <= float(bare(text)) <= max(others))
    }


def placeholders(name: str, texts: list[str], labels: list[str], topic: str = "") -> set[str]:
    """The texts in a column that are codes. `labels` is the table's first column."""
    nines = {text for text in texts if text[:3] in _NINES and not bare(text).strip("-.9")}
    suspects = _SUSPECTS.intersection(texts)
    if not (nines or suspects):
        return set()
    others = values_in(set(texts) - nines - suspects)
    if len(others) < 2:
        return set()
    money = measure_of(name) in _MONEY
    found = {text for text in nines if not money and _is_nines(text, texts, others)}
    if len(others) < 3 or names_change(name) or texts == labels:
        return found
    zeros = {text for text in suspects if not float(text)}
    timed = is_period(labels[0]) and is_period(labels[-1])
    if zeros and min(others) > 0 and _are_gaps(zeros, name, texts, others, labels if timed else []):
        found |= zeros
    codes = suspects - zeros
    if stated_unit(name).base in SIZES and not measure_of(name) and not names_change(topic):
        name = f"{name} · {topic}"  # which says what is measured
    far = {text for text in codes if _is_code(float(text), name, others, texts.count(text), timed, money)}
    return found | far


def _is_nines(text: str, texts: list[str], others: list[float]) -> bool:
    if bare(text).count(".") > 1 or "-" in text[1:]:
        return False
    value, repeated, reach = float(bare(text)), texts.count(text) > 1, max(map(abs, others))
    if value < 0:
        return -value > reach * 2 or (min(others) >= 0 and (repeated or text.count("9") > 2))
    return value > reach * (5 if repeated else 50) and (repeated or text.count("9") > 3)


def _is_code(value: float, name: str, others: list[float], count: int, timed: bool, money: bool) -> bool:
    low, high = min(others), max(others)
    if (scale := _SCALE.search(spelled(name))) and low >= 0 and high <= int(scale[1]):
        return not 0 <= value <= int(scale[1])
    if value < 0 <= low and not _MAY_BE_NEGATIVE.within(name):
        # One small negative among small numbers is as likely to be real.
        unit = stated_unit(name).base
        odd = low >= 10 or (
            unit in SIZES and sum(not other.is_integer() for other in others) * 2 > len(others)
        )
        repeated = count > 1 and odd and not money and measure_of(name) != "temperature"
        if repeated or _NEVER_NEGATIVE.within(name):
            return True
    distance = max(low - value, value - high)
    if money or distance < 3 * (high - low) or (value > 0 and value < high * 3):
        return False
    if abs(value) > 30_000:
        return abs(value) > high * 20
    reading = measure_of(name) in ("temperature", "humidity", "pressure") or "°" in name
    rated = measure_of(name) in ("score", "age") and (count > 1 or high <= 10 or value > 700)
    return (timed and reading and abs(value) > 10) or (rated and value > 0)


def _are_gaps(zeros: set[str], name: str, texts: list[str], others: list[float], periods: list[str]) -> bool:
    """No one weighs nothing, and a steady series does not stop dead for the rest of its year."""
    count = sum(text in zeros for text in texts)
    if count > len(texts) * 0.75:
        return False
    if min(others) > max(others) * 0.5 and _NEVER_ZERO.within(name) and not _MAY_BE_NEGATIVE.within(name):
        return bool(periods) or measure_of(name) not in _MONEY
    if not periods or is_year(periods[-1]) or not zeros.issuperset(texts[-count:]):
        return False
    last = parse_figure(texts[-count - 1])
    steady = min(others) > max(others) * 0.2 and last is not None and last.value > max(others) * 0.5
    weekend = len(periods) <= 7 and periods[-1][:3].lower() in ("sat", "sun")
    return steady and not weekend and (count > 1 or periods[-1][:3].lower() in ("dec", "q4", "q4 "))
