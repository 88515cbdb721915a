"""A page's upper and lower halves, worked on at once. Painting and packing pixels do not hold the GIL."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from typing import TypeVar

T = TypeVar("T")


def by_halves(work: Callable[[int, int], T], height: int) -> list[T]:
    """`work` is given a first row and the row after its last. Its results do not depend on the thread."""
    if not (middle := height // 2):
        return [work(0, height)]
    lower: Future[T] = Future()
    with suppress(RuntimeError):  # Python is shutting down, or has no thread to give
        lower = _helper().submit(work, middle, height)
    try:
        upper = work(0, middle)
    finally:
        if not lower.cancel():  # a helper that is busy with another page is not waited for
            wait([lower])
    return [upper, work(middle, height) if lower.cancelled() else lower.result()]


@cache
def _helper() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "showtable-pixels")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_helper.cache_clear)
