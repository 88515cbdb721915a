"""Pieces that many forms share: scales, legends and label placement."""

from collections.abc import Sequence
from math import floor, log10
from typing import NamedTuple

from showtable.tools.vector.frame import Head, Value
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Channel, Datum, Rect
from showtable.tools.vector.scene.colors import fade
from showtable.tools.vector.text.fitting import block


class Scale(NamedTuple):
    """Values to pixels, in proportion."""

    name: str
    zero: float
    per_unit: float

    @classmethod
    def fit(cls, name: str, low: float, high: float, start: float, end: float) -> "Scale":
        per_unit = (end - start) / ((high - low) or 1)
        return cls(name, start - low * per_unit, per_unit)

    def at(self, number: float) -> float:
        return self.zero + number * self.per_unit

    def step(self, least: float) -> float:
        """The smallest round value, 1, 2 or 5 times a power of ten, that spans at least `least` pixels."""
        rough = least / (abs(self.per_unit) or 1)
        return next(step for m in (1, 2, 5, 10) if (step := m * 10.0 ** floor(log10(rough))) >= rough)

    def rule(self, bar: Box, start: float, lying: bool, pen: Pen) -> None:
        """Hairlines of the ground through a bar at round values from `start`: a grid that adds no ink."""
        length, thickness = (bar.w, bar.h) if lying else (bar.h, bar.w)
        if thickness < 18 or pen.theme.finish == "outline":
            return
        pitch, edge = self.step(22) * abs(self.per_unit), bar.x if lying else bar.y
        way = 1 if start <= edge + length / 2 else -1
        cuts = (start + way * n * pitch - 1 for n in range(1, int((length - 8) / pitch) + 1))
        color = fade(pen.on.ground, 0.55)
        pen.marks += [
            Rect(at, bar.y, 2, bar.h, fill=color) if lying else Rect(bar.x, at, bar.w, 2, fill=color)
            for at in cuts
        ]

    def datum(self, value: Value, mark: str, channel: Channel, whole: float | None = None) -> Datum:
        return Datum(value.ref, mark, channel, self.name, whole)


def spread(wanted: Sequence[float], sizes: Sequence[float], low: float, high: float) -> list[float]:
    """Starts for items centred as near to `wanted` as they can be without overlap, from `low` to `high`."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    runs: list[
        tuple[float, float, int]
    ] = []  # the sum of each member's wish for the run's start, length, count

    def start_of(run: tuple[float, float, int]) -> float:
        return max(low, min(run[0] / run[2], high - run[1]))

    for index in order:
        run = (wanted[index] - sizes[index] / 2, sizes[index], 1)
        while runs and start_of(runs[-1]) + runs[-1][1] > start_of(run):
            wishes, length, count = runs.pop()
            run = (wishes + run[0] - length * run[2], length + run[1], count + run[2])
        runs.append(run)
    starts, members = [0.0] * len(order), iter(order)
    for run in runs:
        position = start_of(run)
        for _ in range(run[2]):
            index = next(members)
            starts[index] = position
            position += sizes[index]
    return starts


def even_rows(count: int, most: int) -> list[int]:
    """How many items each row of a grid gets, so that none is left with an orphan."""
    rows = -(-count // most)
    return [count // rows + (row < count % rows) for row in range(rows)]


def legend(heads: Sequence[Head], colors: Sequence[str], box: Box, pen: Pen) -> Box:
    """A line of swatches and names along the top of `box`. Returns the room below it."""
    size = 20 if box.w > 760 and sum(len(head.text) for head in heads) < 90 else 17
    x, y, height = box.x, box.y, 0.0
    for head, color in zip(heads, colors, strict=True):
        name = block(head.text, pen.font(600), size, box.w - size - 8)
        if x > box.x and x + size + 8 + name.w > box.right:
            x, y, height = box.x, y + height + 6, 0
        r = min(pen.theme.radius, size / 2)
        pen.marks.append(Rect(x, y + size * 0.12, size, size, (r, r, r, r), fill=color))
        x = pen.put(name, x + size + 8, y, cells=head.cells).right + size * 1.3
        height = max(height, name.h, size)
    return box.below(y - box.y + height + size)
