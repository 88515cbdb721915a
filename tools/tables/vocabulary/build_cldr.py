"""Builds cldr.json: month, weekday and country names, regions and currency codes from Unicode's CLDR.

npm install cldr-core cldr-dates-full cldr-localenames-full
python -m showtable.tools.tables.vocabulary.build_cldr node_modules
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

_LANGUAGES = "en en-GB de fr es pt it nl pl cs sv da no fi ro tr ru uk el id ar hi zh ja ko"
_ABBREVIATED = "en en-GB de fr es pt it nl ru"
"""Elsewhere the short names are too often other words."""
_CREDIT = (
    "Derived from the Unicode Common Locale Data Repository. Copyright Unicode, Inc., "
    "under the Unicode License v3: https://www.unicode.org/license.txt"
)
_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_ENGLISH_WORDS = ("set", "out")
"""`Set 12` is no date."""
_NOT_PLACES = ("ZZ", "XA", "XB", "QO", "UN")


def build(packages: Path) -> dict[str, Any]:
    def read(path: str) -> Any:
        (content,) = json.loads((packages / path).read_text(encoding="utf-8")).values()
        return content

    months, weekdays, places = [], [], []
    for language in _LANGUAGES.split():
        dates = read(f"cldr-dates-full/main/{language}/ca-gregorian.json")[language]["dates"]
        calendar = dates["calendars"]["gregorian"]
        for use in ("format", "stand-alone"):
            for width in ("wide", "abbreviated") if language in _ABBREVIATED.split() else ("wide",):
                months += [(int(n), name) for n, name in calendar["months"][use][width].items()]
            for width in ("wide", "abbreviated") if language in ("en", "zh") else ("wide",):
                weekdays += [(_DAYS.index(day), name) for day, name in calendar["days"][use][width].items()]
        names = read(f"cldr-localenames-full/main/{language}/territories.json")[language]
        territories = names["localeDisplayNames"]["territories"]
        if language == "en":
            english = {
                code: name for code, name in territories.items() if len(code) == 2 and code not in _NOT_PLACES
            }
        places += [(key.partition("-")[0], name) for key, name in territories.items()]
    contains: dict[str, list[str]] = defaultdict(list)
    for key, region in read("cldr-core/supplemental/territoryContainment.json")[
        "territoryContainment"
    ].items():
        if not key.endswith("deprecated") and key not in _NOT_PLACES:
            contains[key.partition("-")[0]] += region["_contains"]
    money = read("cldr-core/supplemental/currencyData.json")["currencyData"]["region"]
    uses = (use for region in money.values() for period in region for use in period.items())
    current = {code for code, use in uses if "_to" not in use and use.get("_tender") != "false"}
    return {
        "credit": _CREDIT,
        "months": _unambiguous(
            (n, name.rstrip("."))
            for n, name in months
            if not name[0].isdigit() and name.rstrip(".").lower() not in _ENGLISH_WORDS
        ),
        "weekdays": _unambiguous(weekdays),
        "currencies": " ".join(sorted(current)),
        "contains": {region: " ".join(parts) for region, parts in contains.items()},
        "english": "|".join(f"{code}{name}" for code, name in english.items()),
        "places": _unambiguous(place for place in places if place[0] not in _NOT_PLACES),
    }


def _unambiguous(pairs: Iterable[tuple[Any, str]]) -> dict[Any, str]:
    """Each key's names, less any that means something else in another language."""
    meanings = defaultdict(set)
    for key, name in pairs:
        meanings[name.lower()].add(key)
    names = defaultdict(list)
    for name, keys in meanings.items():
        if len(keys) == 1:
            names[keys.pop()].append(name)
    return {key: "|".join(names[key]) for key in sorted(names)}


if __name__ == "__main__":
    text = json.dumps(build(Path(sys.argv[1])), ensure_ascii=False, indent=0)
    Path(__file__).with_name("cldr.json").write_text(text + "\n", encoding="utf-8")
