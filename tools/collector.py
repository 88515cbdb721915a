"""Keeping Python's garbage collector out of a drawing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused(*, unless: bool = False) -> Iterator[None]:
    """Drawing makes many objects and few cycles. Searching them as they come takes half the time."""
    if unless or not gc.isenabled():  # it was turned off by the host, or by a call that will turn it on again
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
