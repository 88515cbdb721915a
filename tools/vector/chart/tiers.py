"""Names over the parts of a bar. Those of narrow parts step up, each on a leader that crosses no other."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from showtable.tools.vector.chart.frame import Head
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.chart.scales import Ends
from showtable.tools.vector.text.fitting import Block

APART = 16


class Name(NamedTuple):
    text: Block
    x: float
    rise: float
    """Of its foot, over the lowest tier."""
    stem: float
    """Where its leader stands, over its part."""

    def blocks(self, other: "Name") -> bool:
        """Whether it touches the other's words or stands across its leader."""
        left, right = self.x - APART, self.x + self.text.w + APART
        if self.rise < other.rise + other.text.h and other.rise < self.rise + self.text.h:
            return other.x < right and left < other.x + other.text.w
        return self.rise < other.rise and left + 8 < other.stem < right - 8


def tiers(pen: Pen, heads: Sequence[Head], parts: Sequence[Ends], within: Ends) -> list[Name]:
    """In the fewest tiers, or none if a key would be tidier."""
    size = 22 if pen.largest > 24 and len(heads) < 6 else pen.smallest + 2 * (pen.largest > 24)
    texts = [
        pen.words(
            head.text,
            size,
            700 if head.emphasis else 600,
            max(end - start - APART, size * (13 if pen.largest > 24 else 11)),
        )
        for head, (start, end) in zip(heads, parts, strict=True)
    ]

    def options(before: list[Name], count: int) -> Iterator[Name]:
        text, (start, end) = texts[len(before)], parts[len(before)]
        stem = (start + end) / 2
        last = texts[-1].w * (len(before) == len(texts) - 2)  # leaving room for the last
        tries = stem - text.w / 2, within[1] - last - APART - text.w, stem + 6 - text.w, stem - 6
        wide = end - start > text.w + 2 * APART  # its part has room for it, so no other place would help
        places = dict.fromkeys(min(max(x, within[0]), within[1] - text.w) for x in tries[: 1 if wide else 4])
        for tier in range(count):
            for x in places:
                foot = min(max(stem, x), x + text.w)
                if abs(foot - stem) < max((end - start) / 2 - 3, 1):
                    yield Name(text, x, tier * size * 1.3, foot)

    def placed(before: list[Name], count: int, budget: Iterator[int]) -> list[Name]:
        if len(before) == len(texts):
            return before
        for name in options(before, count):
            clear = not any(name.blocks(other) or other.blocks(name) for other in before)
            if clear and next(budget, 0) and (found := placed([*before, name], count, budget)):
                return found
        return []

    names = next(filter(None, (placed([], count, iter(range(1, 30))) for count in (1, 2, 3))), [])
    return [] if any(name.rise for name in names) and any(text.lines[1:] for text in texts) else names
