"""Loads words.toml."""

import tomllib
from functools import cache
from pathlib import Path

from showtable.tools.tables.vocabulary import Terms


@cache
def terms(name: str) -> Terms:
    return Terms(tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))[name])
