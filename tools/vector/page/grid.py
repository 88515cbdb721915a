"""Shares a page's room among several panels."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise

from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.page.panel import NoRoom, least_height
from showtable.tools.vector.scene import Box
from showtable.tools.vector.text.fitting import need

ACROSS, DOWN = 64, 40
NARROWEST = 420
Arrangement = list[list[list[int]]]
"""Rows of columns, each a stack of panels."""


def places(frames: Sequence[Frame], box: Box, pen: Pen) -> list[Box]:
    """A box for each frame, in the arrangement that best combines little height and level feet."""
    if len(frames) == 1:
        return [box]
    if frames[-1].runs_on:
        return _run_on(frames, box, pen)

    @cache
    def least(index: int, across: int) -> float:
        return least_height(frames[index], (box.w + ACROSS) / across - ACROSS, pen) + 6

    def stacked(stack: list[int], across: int) -> float:
        return sum(least(index, across) + DOWN for index in stack)

    # Panels of as many rows of one table keep to one grid, though its last row may not be full.
    alike = len({(f.binding.table, f.form, len(f.items), len(f.binding.groups)) for f in frames}) == 1
    gridded = alike and len(frames) > 3 and len(frames[0].items) > 7 and bool(frames[0].binding.groups)

    tried = []
    for arrangement in _arrangements(len(frames), int((box.w + ACROSS) // (NARROWEST + ACROSS))):
        try:
            stacks = [
                [stacked(stack, len(arrangement[0] if gridded else row)) for stack in row]
                for row in arrangement
            ]
        except NoRoom:
            if len(arrangement) == len(frames):  # not even at the full width
                raise
            continue
        heights = [max(row) for row in stacks]
        filled = sum(sum(row) / len(row) for row in stacks) / sum(heights)
        ragged = any(len(stack) > 1 for stack in arrangement[0])
        cost = sum(heights) * (1.06 if ragged else 1.15 if len(stacks[-1]) < len(stacks[0]) - 1 else 1)
        fits = sum(heights) - DOWN <= box.h
        tried.append((not fits, cost / box.h + 0.7 * (1 - filled) if fits else cost, heights, arrangement))
    *_, heights, arrangement = min(tried, key=lambda each: each[:2])
    need(box, sum(heights) - DOWN)
    boxes, y = {}, box.y
    for row, height in zip(arrangement, heights, strict=True):
        height *= (box.h + DOWN) / sum(heights)
        across = len(arrangement[0] if gridded else row)
        width = (box.w + ACROSS) / across
        for n, stack in enumerate(row):
            top = y
            for index in stack:
                share = height * (least(index, across) + DOWN) / stacked(stack, across)
                boxes[index], top = Box(box.x + width * n, top, width - ACROSS, share - DOWN), top + share
        y += height
    return [boxes[index] for index in range(len(frames))]


def _run_on(frames: Sequence[Frame], box: Box, pen: Pen) -> list[Box]:
    """The two columns of a long list share one scale, so the one with the shorter bars needs less width."""
    first, second = (max(sum(v.number or 0 for v in item.values) for item in f.items) for f in frames)
    lengths = frames[0].form in ("bars", "stacked_bars") and frames[0].low >= 0 and first + second > 0
    labels = (max(pen.words(item.text, pen.smallest, 600).w for item in frame.items) for frame in frames)
    least = NARROWEST + 30 + 150 * sum(head.kind != "total" for head in frames[0].extras)
    words = [min(max(least, (label + 130) * lengths), box.w / 2.4) for label in labels]
    width = words[0] + (box.w - ACROSS - sum(words)) * (first / (first + second) if lengths else 0.5)
    return [box._replace(w=width), box._replace(x=box.x + width + ACROSS, w=box.w - width - ACROSS)]


def _arrangements(count: int, most: int) -> Iterator[Arrangement]:
    indices = list(range(count))
    for across in range(min(max(most, 1), count, 3), 0, -1):
        yield [[[index] for index in indices[n : n + across]] for n in range(0, count, across)]
        if 1 < across < count <= 8:
            for cuts in combinations(range(1, count), across - 1):
                yield [[indices[start:stop] for start, stop in pairwise((0, *cuts, count))]]
