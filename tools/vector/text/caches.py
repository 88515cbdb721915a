"""Caches that last for one picture.

Its words are measured, checked and drawn in turn, and the next picture has others. Were they kept, they
would pile up in the garbage collector's oldest generation, and bring on its slow full passes.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

_MOST_KEPT = 32_768  # enough for the largest table
_clears: list[Callable[[], None]] = []


def for_one_picture(function: Callable[P, T]) -> Callable[P, T]:
    cached = lru_cache(_MOST_KEPT)(function)
    _clears.append(cached.cache_clear)
    return cast(Callable[P, T], cached)


def picture_done() -> None:
    """Threads share the caches, so this may cost another a little time, but never changes its picture."""
    for clear in _clears:
        clear()
