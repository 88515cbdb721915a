"""The capitals of words that have lost them: initials, model numbers, units and places."""

import re
import tomllib
from functools import cache
from pathlib import Path

from showtable.tools.tables.parse.units import UNIT_NAMES
from showtable.tools.tables.vocabulary.cldr import english_countries

_CONSONANTS = re.compile(r"[b-df-hj-np-tv-xz]{2,5}")
_UNSAYABLE = re.compile(r"[aeiou][bcdfgpv][bcdfgmpv]|(?:[bdfgpt][bcdfgkmpv]|[ln][bcfn])[aeiou]r?")
_NUMERAL = re.compile(r"x?(?:i{2,3}|iv|vii+|ix)|xv|xx")
_MODEL = re.compile(r"(?<![\w.])(?:[a-z]{1,4}\d\w{0,5}|\d+[a-z]\d+)\b")
_UNIT = re.compile(r"(?<=\d)( ?)([a-z]+)\b|(?<=\()()([a-z]{2,3})(?=\))")
_UNITS = ("Hz", "W", "Wh", "B", "V", "Pa", "bps")
_PREFIXED = {f"{size}{unit}".lower(): size + unit for size in "kMGT" for unit in _UNITS} | {"hz": "Hz"}


@cache
def vocabulary(name: str) -> frozenset[str]:
    return frozenset(tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))[name].split())


def is_initials(word: str, shortest: int = 4) -> bool:
    """No word lacks a vowel, though a unit or a plural such as `mths` may. Nor can `nba` or `ibm` be said."""
    if len(word) < shortest or word in UNIT_NAMES or word in vocabulary("contractions"):
        return False
    if _CONSONANTS.fullmatch(word):
        return not (word[-1] == "s" and len(word) > 3)
    doubled = len(set(word)) < len(word)
    return bool(_NUMERAL.fullmatch(word) or (_UNSAYABLE.fullmatch(word) and not doubled))


def with_units(text: str) -> str:
    """`1.6 ghz`, `Cache (kb)`. Only for a table with no capitals, as `mW` and `MW` differ."""
    return _UNIT.sub(lambda found: found[0].replace(unit := found[2] or found[4], _cased(unit)), text)


def _cased(unit: str) -> str:
    return unit if unit == "mv" else _PREFIXED.get(unit, unit)


def with_models(text: str) -> str:
    """`v8`, `fw04`."""
    return _MODEL.sub(lambda found: found[0].upper(), text)


def with_places(text: str) -> str:
    return _countries().sub(lambda found: _spelt()[found[0].lower()], text)


@cache
def _spelt() -> dict[str, str]:
    """Only names of several words, as `turkey` and `china` are also things."""
    return {name.lower(): name for name in english_countries() if " " in name}


@cache
def _countries() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, _spelt()))})\b", re.IGNORECASE)
