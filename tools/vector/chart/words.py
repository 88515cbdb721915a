"""What the words of words.toml mean to a chart."""

import tomllib
from functools import cache
from pathlib import Path

from showtable.tools.tables.vocabulary import Terms


@cache
def terms(name: str) -> Terms:
    return Terms(tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))[name])


def verdict(text: str) -> str | None:
    """Good, middling or bad."""
    text = text.removesuffix("(%)").strip("\ufe0f %")
    if len(text) > 14:
        return None
    return next((name for name in ("good", "middling", "bad") if terms(name).matches(text)), None)
