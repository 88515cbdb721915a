"""Two halves of a job, worked on at once. Painting and packing pixels do not hold the GIL."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from typing import TypeVar

T = TypeVar("T")


def by_halves(work: Callable[[int, int], T], count: int) -> list[T]:
    """`work` is given the start and stop of a range, as of rows. Its results do not depend on the thread."""
    if not (middle := count // 2):
        return [work(0, count)]
    second: Future[T] = Future()
    with suppress(RuntimeError):  # Python is shutting down, or has no thread to give
        second = _helper().submit(work, middle, count)
    try:
        first = work(0, middle)
    finally:
        if not second.cancel():  # a helper that is busy with another page is not waited for
            wait([second])
    return [first, work(middle, count) if second.cancelled() else second.result()]


@cache
def _helper() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "showtable-pixels")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_helper.cache_clear)
