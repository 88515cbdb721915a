"""Headers and labels as words."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from showtable.tools.tables.parse.units import SCALE_NAMES, UNIT_NAMES, Unit, is_currency, stated_unit
from showtable.tools.tables.vocabulary.cldr import country_name

FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}|\U0001f3f4[\U000e0020-\U000e007f]+")
"""A flag's emoji. In one colour, as emoji are drawn, it is only an outline with letters in it."""
_ESCAPED = re.compile(r"\\+(?=[\"'’“”])")
_QUOTED = re.compile(r'(?<![\w"])"([^"]{1,300})"')
_SINGLE_QUOTED = re.compile(r"(?<![\w'])'(?![\d ])([^']{1,300})'(?!\w)")
_APOSTROPHE = re.compile(r"(?<=[^\W\d])'|(?<![\d'])'(?=\w)|'(?=s\b)")
_CONSONANTS = re.compile(r"[^\W\daeiouy]{3,4}[^\W\daeiouys]", re.ASCII)
_SNAKE = re.compile(r"[^\W_]+(?:_+[^\W_]+)+")
_CAMEL = re.compile(r"[a-z]{2,}(?:[A-Z][a-z]+)+\d*")
_ADDRESS = re.compile(r"\S*(?:[^\W\d]\.[^\W\d]|[@\\]|//)")
_WORD = re.compile(r"[^\W_]+")
_ASIDES = re.compile(r" ?[(（\[]([^()（）\[\]]+)[)）\]]|(?:,|,? in) ([^ ,()]+)$| (%|USD|EUR|GBP|pct)$")
_SCALE_WORDS = {"k": "thousand", "mn": "million", "bn": "billion", "tn": "trillion"}
_SCALE_WORDS |= {"10k": "ten thousand", "100mn": "hundred million"}


@cache
def vocabulary(name: str) -> frozenset[str]:
    return frozenset(tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))[name].split())


def tidy(text: str) -> str:
    """Straight quotes are curled, but not the feet and inches of 5'11"."""
    text = _ESCAPED.sub("", text) if "\\" in text else text
    if not text.isascii() and FLAG.search(text):
        text = _without_flags(text)
    if "'" in text:
        text = _APOSTROPHE.sub("’", _SINGLE_QUOTED.sub(r"‘\1’", text))
    return _QUOTED.sub(r"“\1”", text) if '"' in text else text


def _without_flags(text: str) -> str:
    """Beside a name a flag only repeats it. Alone, it gives way to its country's name."""

    def country(flag: re.Match[str]) -> str:
        code = (
            "".join(chr(ord(letter) - 0x1F1E6 + ord("A")) for letter in flag[0]) if len(flag[0]) == 2 else ""
        )
        return f"{country_name(code) or code} " if code else flag[0]

    return " ".join(FLAG.sub("" if any(map(str.isalpha, text)) else country, text).split())


@lru_cache(4096)
def in_words(text: str) -> str:
    """`total_loans_adult` and `maleBar` as a person would write them. `iPhone` and `bbc.co.uk` stay."""
    text = tidy(text)
    if _ADDRESS.match(text):
        return text
    first, space, rest = text.partition(" ")
    if _CAMEL.fullmatch(first):
        text = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", first).lower() + space + rest
    elif _SNAKE.fullmatch(first):
        text = re.sub("_+", " ", first) + space + rest
    if not text.islower() or (len(text) < 4 and text in UNIT_NAMES and text != "day"):
        return text
    initials = vocabulary("initials")
    text = _WORD.sub(
        lambda word: word[0].upper() if word[0] in initials or _is_initials(word[0]) else word[0], text
    )
    return text[0].upper() + text[1:] if text[0].isalpha() else text


def _is_initials(word: str) -> bool:
    """No word lacks a vowel, though a unit or a plural such as `mths` may."""
    return _CONSONANTS.fullmatch(word) is not None and word not in UNIT_NAMES


def in_title_case(label: str) -> str:
    """A label in lower case may well be a name: `north melbourne`. One too long for that is a sentence."""
    words = in_words(label).replace(" ,", ",").split(" ")
    if len(words) > 4 or "_" in label:
        return " ".join(words)
    small = vocabulary("small")
    return " ".join(
        w if w in small or not w.islower() or _ADDRESS.match(w) else w[0].upper() + w[1:] for w in words
    )


def words_of(text: str) -> list[str]:
    return _WORD.findall(in_words(text).lower())


def says_nothing(text: str) -> bool:
    words = words_of(text)
    return all(
        word in vocabulary("empty") or (at and len(word) < 3 and word.isdecimal())
        for at, word in enumerate(words)
    )


@lru_cache(1024)
def split_unit(header: str) -> tuple[str, str]:
    """`Debt (% of GDP)` is `Debt`, and the aside `% of GDP`. An aside that only names a unit is dropped."""
    header = in_words(header)
    for found in reversed(list(_ASIDES.finditer(header))):
        aside = found[1] or found[2] or found[3]
        plural = aside == "s" and found[0][0] != " "
        if not plural and stated_unit(f"({aside})") != Unit():
            rest = (header[: found.start()] + header[found.end() :]).strip(" ,")
            return rest, "" if _only_unit(aside) else aside.removeprefix("in ")
    scale, _, rest = header.partition(" of ")
    return in_words(rest) if rest and scale.lower() in SCALE_NAMES else header, ""


def _only_unit(aside: str) -> bool:
    return (
        all(
            word.lower() in UNIT_NAMES
            or word.lower() in SCALE_NAMES
            or is_currency(word)
            or word.lower() in ("in", "of", "us", "b", "000", "000s")
            for word in _WORD.findall(aside)
        )
        and "/" not in aside
    )


def unit_in_words(base: str, scale: str, per: str) -> str:
    """`$ million`, `thousand t`, `millions`, `kg per day`."""
    word = _SCALE_WORDS.get(scale, scale)
    base = {"pp": "percentage points", "bp": "basis points", "t": "tonnes", "h": "hours"}.get(base, base)
    base = {"s": "seconds", "min": "minutes", "m": "metres", "l": "litres", "in": "inches"}.get(base, base)
    pieces = (base, word) if is_currency(base) else (word, base) if base else (word and f"{word}s",)
    return " ".join(filter(None, (*pieces, per and f"per {per}")))
