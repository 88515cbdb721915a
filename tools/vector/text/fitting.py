"""Text wrapped and sized to a width, and what a form raises when its room is too small."""

from collections.abc import Iterable
from typing import NamedTuple

from showtable.tools.vector.scene import Box, Font
from showtable.tools.vector.text.caches import for_one_picture
from showtable.tools.vector.text.measure import measure, min_width, wrap

SMALLEST_TEXT = 16
_MANY_LINES = 12


class TooShort(Exception):
    """The form fits this width, given `by` more pixels of height."""

    def __init__(self, by: float) -> None:
        self.by = by


class Unfit(Exception):
    """The form does not fit this width at any height."""


def need(box: Box, height: float) -> None:
    if height > box.h + 0.01:
        raise TooShort(height - box.h)


class Block(NamedTuple):
    """Text, wrapped and measured."""

    lines: tuple[str, ...]
    font: Font
    size: float
    leading: float
    tracking: float
    w: float
    h: float


@for_one_picture  # a layout tries the same label at a few sizes, and then draws it
def block(
    text: str, font: Font, size: float, width: float = 1e9, leading: float = 1.24, tracking: float = 0
) -> Block:
    if not text:
        return Block((), font, size, leading, tracking, 0, 0)
    if (
        not text.isascii()
        and max(text) > "\u058f"
        and any("\u058f" < c < "\u2000" or c > "\u2e7f" for c in text)
    ):
        leading = max(leading, 1.45)  # Arabic, Indic and CJK letters and emoji stand taller than Latin ones
    full = measure(text, font, size, tracking) if "\n" not in text else width + 1
    if full <= width:
        return Block((text,), font, size, leading, tracking, full, size * leading)
    lines = wrap(text, font, size, width, tracking)
    # Among so many lines one is all but full, and measuring each would cost more than the wrapping.
    full_lines = len(lines) > _MANY_LINES and "\n" not in text and width >= 4 * size
    widest = width if full_lines else max(measure(line, font, size, tracking) for line in lines)
    return Block(lines, font, size, leading, tracking, widest, len(lines) * size * leading)


def size_for_words(texts: Iterable[str], font: Font, width: float, largest: float) -> float:
    """The largest size at which no word must be broken."""
    return _size_within(max((min_width(text, font, 100) for text in texts), default=0), width, largest)


def size_for_lines(texts: Iterable[str], font: Font, width: float, largest: float) -> float:
    """The largest size at which each text is one line."""
    return _size_within(max((measure(text, font, 100) for text in texts), default=0), width, largest)


def _size_within(width_at_100: float, width: float, largest: float) -> float:
    size = int(min(largest, 100 * width / max(width_at_100, 1)))
    if size < SMALLEST_TEXT:
        raise Unfit
    return size
