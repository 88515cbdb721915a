"""Text as a row of words and numbers, so that it compares equal across case, spacing and punctuation."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from showtable.tools.tables.parse.numbers import to_float
from showtable.tools.tables.parse.quantity import parse_quantity
from showtable.tools.tables.parse.units import SIZES

_CJK = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(
    rf"(?P<number>(?:(?<![\w.])\.)?\d+(?:[.,'’]\d+)*)|[{_CJK}]|(?:[^\W\d_{_CJK}]|[\u0300-\u036f])+"
)
_MINUS = re.compile(r"(?<!\w)[-−–][^\w\s]?$")
_RANGE = re.compile(r"[\d%] ?[-−–][^\w\s]?$")
_SUFFIX = re.compile(r" ?([A-Za-z]+|[万亿])")
_SIGNS = "%$€£¥₹₩"
_UNIT = re.compile(rf"([{_SIGNS}]) ?[-−–+]?#|#(?: ?(%|[{_SIGNS}](?! ?\d)|°?[A-Za-z]+\b(?![/²³])))")
"""Before or after a figure, for which `#` stands."""


class Number(NamedTuple):
    values: frozenset[float]
    """More than one where a point or comma could be either: OCR cannot always tell the two apart."""
    decimals: int = 0
    scale: float = 1
    """What a suffix such as `bn` multiplies it by."""
    unit: str = ""
    """The currency, percent sign or physical unit that is printed with it."""

    @property
    def slack(self) -> float:
        """How far off a figure may be, and still round to this one."""
        return 0.5001 * self.scale * 10.0**-self.decimals

    @property
    def scaled(self) -> set[float]:
        return {float(f"{value * self.scale:.12g}") for value in self.values}

    def same(self, other: "Number") -> bool:
        """`1.2M` is 1,200,000, and may be `1.2` under a heading in millions, but is not `1.2B`."""
        if self.scale == other.scale:
            return bool(self.values & other.values)
        return bool(
            (1 in (self.scale, other.scale) and self.values & other.values) or self.scaled & other.scaled
        )


class NumberIndex:
    """Finds the numbers that are the same as another, without comparing it with all."""

    def __init__(self, entries: Iterable[tuple[Number, int]]) -> None:
        self._entries: dict[float, list[tuple[Number, int]]] = {}
        for number, tag in entries:
            for value in number.values | number.scaled:
                self._entries.setdefault(value, []).append((number, tag))

    def find(self, number: Number | None) -> set[int]:
        if number is None:
            return set()
        near = (entry for value in number.values | number.scaled for entry in self._entries.get(value, ()))
        return {tag for other, tag in near if number.same(other)}


class Token(NamedTuple):
    text: str
    start: int
    key: str
    """Keys of neighbouring words run together; those of numbers do not."""
    number: Number | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@lru_cache(4096)
def tokenise(text: str) -> tuple[Token, ...]:
    if not text.isascii():  # full-width digits, superscripts and the like, keeping every offset
        text = "".join(plain if len(plain := unicodedata.normalize("NFKC", c)) == 1 else c for c in text)
    text = re.sub(r"(?<=\d)[Oo](?=\d)|\bO(?=[.,]\d)", "0", text)
    tokens = []
    for match in _TOKEN.finditer(text):
        if digits := match["number"]:
            number = _number(
                digits, text[max(0, match.start() - 4) : match.start()], text[match.end() :][:12]
            )
            tokens.append(Token(digits, match.start(), f"<{re.sub('[^0-9]', '.', _ascii(digits))}>", number))
        else:
            # In many typefaces I and l are the same shape.
            tokens.append(Token(match[0], match.start(), spelling_of(match[0]).replace("l", "i")))
    return tuple(tokens)


def spelling_of(word: str) -> str:
    """In lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.casefold())))


def key_of(text: str) -> str:
    return "".join(token.key for token in tokenise(text))


def numbers_in(text: str) -> list[Number]:
    return [token.number for token in tokenise(text) if token.number]


@lru_cache(4096)
def scale_named(word: str) -> float:
    """What a word or letter such as `bn` multiplies by, or 1."""
    quantity = parse_quantity(f"$1{word}") if word.isalpha() else None
    return quantity.value if quantity and quantity.value >= 1000 else 1


@lru_cache(4096)
def unit_named(word: str) -> str:
    """The one spelling of a currency, percentage or convertible unit, or nothing."""
    if is_sign(word):
        return word
    if word == "in" or scale_named(word) > 1 or not word.lstrip("°").isalpha():  # "412 in all", "4m"
        return ""
    unit = quantity.symbol if (quantity := parse_quantity(f"1 {word}")) else ""
    return unit if is_sign(unit) or unit in SIZES or unit.startswith("°") else ""


def is_sign(unit: str) -> bool:
    return len(unit) == 1 and unit in _SIGNS


def _ascii(digits: str) -> str:
    return "".join(str(unicodedata.decimal(character, character)) for character in digits)


def _number(digits: str, before: str, after: str) -> Number:
    groups = re.split(r"\D", _ascii(digits))
    readings = (to_float(digits.replace("’", "'"), mark) for mark in ".,")
    # A date or version such as 1.2.3 has no value, but must still equal itself.
    values = {value for value in readings if value is not None} or {float("".join(groups)[:40])}
    if groups[-1] == "000":  # nobody means five by 5,000 or 5.000
        values = {max(values)}
    suffix = _SUFFIX.match(after)
    scale = scale_named(suffix[1]) if suffix else 1
    if scale > 1 and suffix:
        after = after[suffix.end() :]
    beside = _UNIT.search(f"{before.replace('#', ' ')}#{after.replace('#', ' ')}")
    # After another number, a dash may join a range or be the minus of a close neighbour.
    signs = (1, -1) if _RANGE.search(before) else (-1,) if _MINUS.search(before) else (1,)
    return Number(
        frozenset(sign * value for value in values for sign in signs),
        len(groups[-1]) * (len(groups) > 1),
        scale,
        unit_named(beside[1] or beside[2]) if beside else "",
    )
