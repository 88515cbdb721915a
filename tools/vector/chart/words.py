"""What the words of words.toml mean to a chart."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from showtable.tools.tables.vocabulary import Terms


@cache
def terms(name: str) -> Terms:
    return Terms(tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))[name])


_HUES = {
    "red": "#d2372f", "orange": "#ee7d1a", "amber": "#f0a51e", "yellow": "#e9bd16", "green": "#2e9653",
    "blue": "#2b6cc4", "purple": "#7d4bb5", "violet": "#8f63d2", "pink": "#e873a8", "gold": "#cfa02a",
    "silver": "#aab0b8", "bronze": "#b0713c",
}  # fmt: skip
_SHADES = {"black": "#45464d", "white": "#cfccc4", "grey": "#868b93", "gray": "#868b93", "brown": "#85573a"}
"""These also name groups of people, so they are taken for colours only beside hues."""


def colors_named(names: Iterable[str]) -> dict[str, str]:
    """The colour that each name begins with, if most of them do, as in "Red" and "Blue (over 20%)"."""
    words = {name: name.partition(" ")[0].casefold() for name in names}
    found = {name: color for name, word in words.items() if (color := _HUES.get(word) or _SHADES.get(word))}
    hues = len(_HUES.keys() & words.values())
    return found if hues > 1 and 5 * len(set(found.values())) >= 3 * len(words) else {}


def verdict(text: str) -> str | None:
    """Good, middling or bad."""
    text = text.removesuffix("(%)").strip("\ufe0f %")
    if len(text) > 14:
        return None
    return next((name for name in ("good", "middling", "bad") if terms(name).matches(text)), None)
