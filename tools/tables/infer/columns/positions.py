"""Numbers that say where or when, not how much: coordinates, bearings, rooms and times of day."""

import re

from showtable.tools.tables.infer.columns.contents import Nature
from showtable.tools.tables.infer.columns.measures import measure_of
from showtable.tools.tables.parse.quantity import parse_figure
from showtable.tools.tables.vocabulary import terms

_CLOCK, _BEARING, _COORDINATE = terms("bases.clock"), terms("bases.bearing"), terms("bases.coordinate")
_NUMBERED, _CATEGORY = terms("bases.numbered"), terms("columns.numbered")
_ANY = _CLOCK | _BEARING | _COORDINATE | _NUMBERED
_SPELL, _GAME_CLOCK = terms("columns.spell"), terms("columns.game_clock")
_MINUTES = re.compile(r"\d\d?:\d\d")
_SAMPLE = 100


def positions_among(names: list[str], columns: list[list[str]], natures: list[Nature]) -> list[int]:
    values = [c for c, nature in enumerate(natures[:40]) if nature == "value"]
    typed = {c: [text for text in columns[c][:_SAMPLE] if text] for c in values if _ANY.within(names[c])}
    found = [
        c for c, texts in typed.items() if _are_clock_times(names[c], texts) or _are_bearings(names[c], texts)
    ]
    numbered = [c for c in typed if _NUMBERED.matches(names[c]) and all(map(str.isdecimal, typed[c]))]
    rest = [names[c] for c in values if c not in numbered]
    if numbered and len(rest) < 4 and not any(map(_CATEGORY.matches, rest)):
        # Beside Train and Coach, Flight is one more way to travel.
        found += numbered * (bool(rest) and all(measure_of(name) or name.endswith("s") for name in rest))
    axes = [c for c in typed if _COORDINATE.matches(names[c])]
    # X and Y alone are a scatter. Beside a name and a figure they say where it is.
    placed = len(axes) == 2 < len(values) and "words" in natures and all(_are_fine(typed[c]) for c in axes)
    return found + axes * placed + [c for c in values if c and _is_clock_of_spell(names, columns, c)]


def _is_clock_of_spell(names: list[str], columns: list[list[str]], column: int) -> bool:
    """2:10 of round 3 is not a length of time, since the clock starts again with each round."""
    if not _SPELL.matches(names[column - 1]) or not _GAME_CLOCK.matches(names[column]):
        return False
    spells, times = (set(columns[c][:_SAMPLE]) for c in (column - 1, column))
    numbered = [text for text in spells if text[:1].isdecimal() and len(text) < 4]
    return len(numbered) > 1 and sum(map(bool, map(_MINUTES.fullmatch, times))) * 4 >= len(times) * 3


def _are_clock_times(name: str, texts: list[str]) -> bool:
    """As 530 and 1745. Amounts would soon have 60 or more in their last two digits."""
    if len(texts) < 3 or not all(text.isdecimal() and 2 < len(text) < 5 for text in texts):
        return False
    if not _CLOCK.within(name) or measure_of(name) not in ("", "duration", "hour"):
        return False
    times = [divmod(int(text), 100) for text in texts]
    if ("(" in name and "hhmm" not in name.lower()) or not all(h <= 24 and m < 60 for h, m in times):
        return False
    if not any(m for _, m in times):  # round hundreds are as likely an opening balance
        return False
    return (len(times) > 11 and len({h for h, _ in times}) > 3) or all(m % 5 == 0 for _, m in times)


def _are_bearings(name: str, texts: list[str]) -> bool:
    if not (_BEARING.closes(name.partition(" (")[0].removesuffix("_deg").rstrip(" °"))):
        return False
    degrees = [figure.value for text in texts if (figure := parse_figure(text)) and figure.unit in ("", "°")]
    return bool(degrees) and min(degrees) >= 0 and 100 < max(degrees) <= 360


def _are_fine(texts: list[str]) -> bool:
    """Degrees with their decimals, or a grid's six digits."""
    return all(len(text.partition(".")[2]) > 1 or len(text) > 5 for text in texts)
