"""Text wrapped and sized to a width, and what a form raises when its room is too small."""

from typing import NamedTuple

from showtable.tools.vector.scene import Box, Font
from showtable.tools.vector.text.caches import for_one_picture
from showtable.tools.vector.text.measure import measure, wrap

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
    if 1 < len(lines) <= 4 and "\n" not in text:
        lines = (*lines[:-2], *_last_lines(lines, font, size, width, tracking))
    widest = width if full_lines else max(measure(line, font, size, tracking) for line in lines)
    return Block(lines, font, size, leading, tracking, widest, len(lines) * size * leading)


def _last_lines(
    lines: tuple[str, ...], font: Font, size: float, width: float, tracking: float
) -> tuple[str, str]:
    """The break moves back to an open bracket, or by a word or two if it would leave one word alone."""
    before, last = lines[-2:]
    words = before.split(" ")
    if before.endswith(("-", "/", "–", "—", ",", ":")) or not last.isascii() or last[:1] in "(":
        return before, last
    opened = [n for n, word in enumerate(words) if word[:1] == "(" and before.rfind(")") < before.rfind("(")]
    cuts = opened[-1:] if opened else [len(words) - 2, len(words) - 1][len(lines) > 2 :] * (" " not in last)
    for cut in cuts:
        head, tail = " ".join(words[:cut]), " ".join((*words[cut:], last))
        if (
            cut > 0
            and (opened or len(tail) <= len(head) + 2)
            and measure(tail, font, size, tracking) <= width
        ):
            return head, tail
    return before, last
