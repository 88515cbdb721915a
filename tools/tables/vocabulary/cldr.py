"""Months, weekdays, places and currencies, from the file that `build_cldr` writes."""

import json
from functools import cache
from pathlib import Path

from showtable.tools.tables.vocabulary import lists

_DATA = json.loads(Path(__file__).with_name("cldr.json").read_text(encoding="utf-8"))

MONTH_NUMBERS = {name: int(n) for n, names in _DATA["months"].items() for name in names.split("|")}
WEEKDAY_NUMBERS = {name: int(n) for n, names in _DATA["weekdays"].items() for name in names.split("|")}
CURRENCY_CODES = frozenset(_DATA["currencies"].split())


def place_code(name: str) -> str:
    """`DE` for Germany or Allemagne, `150` for Europe, and nothing for any other name."""
    name = name.lower().partition(" (")[0].replace(" and ", " & ").replace("'", "’").removeprefix("the ")
    codes = _place_codes()
    return codes.get(name) or codes.get(name.rstrip("0123456789-–_* ")) or ""


def country_name(code: str) -> str:
    """In English, or nothing for an unknown code."""
    return _english().get(code, "")


def english_countries() -> list[str]:
    return list(_english().values())


def is_country(code: str) -> bool:
    return bool(code) and code not in _DATA["contains"]


@cache
def places_within(code: str) -> frozenset[str]:
    parts = _DATA["contains"].get(code, "").split()
    return frozenset(parts).union(*map(places_within, parts))


@cache
def _english() -> dict[str, str]:
    return {entry[:2]: entry[2:] for entry in _DATA["english"].split("|")}


@cache
def _place_codes() -> dict[str, str]:
    codes = {name: code for code, names in _DATA["places"].items() for name in names.split("|")}
    return codes | {name: code for code, names in lists("rows.places").items() for name in names}
