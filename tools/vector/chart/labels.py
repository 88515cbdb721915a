"""The label placer: finds clear ground beside a mark, and spreads labels that would collide along a line."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise, product
from math import ceil, dist

from showtable.tools.vector.scene import Box, Icon, Mark, Point, Poly, Shape, Text, Wedge
from showtable.tools.vector.scene.geometry import bounds
from showtable.tools.vector.text.fitting import Unfit
from showtable.tools.vector.text.measure import line_boxes

Side = tuple[int, int]
RIGHT, LEFT, ABOVE, BELOW = _SQUARE = ((1, 0), (-1, 0), (0, -1), (0, 1))
AROUND: tuple[Side, ...] = (*_SQUARE, (1, -1), (-1, -1), (1, 1), (-1, 1))
_CELL, _STEP = 64, 9


class Space:
    """What is taken within an area, filed by grid cell so that a test costs the same however much is."""

    def __init__(self, area: Box, marks: Iterable[Mark] = ()) -> None:
        self.area = area
        self._taken: dict[tuple[int, int], list[Box]] = defaultdict(list)
        self.take(*chain.from_iterable(map(boxes_of, marks)))

    def take(self, *boxes: Box) -> None:
        taken = self._taken
        for box in boxes:
            for cell in _cells(box):
                taken[cell].append(box)

    def is_clear(self, box: Box) -> bool:
        area, taken = self.area, self._taken
        if box.x < area.x or box.y < area.y or box.right > area.right + 0.5 or box.bottom > area.bottom + 0.5:
            return False
        return not any(box.overlaps(other) for cell in _cells(box) for other in taken.get(cell, ()))

    def place(
        self, w: float, h: float, near: Box, sides: Sequence[Side] = AROUND, gaps: Sequence[float] = (4,)
    ) -> Box | None:
        """Takes the first clear box of this size, trying each side at each distance in turn."""
        for gap in gaps:
            for side in sides:
                box = beside(near, w, h, side, gap)
                if not side[0]:  # a label over the last point may slide inwards
                    box = box._replace(x=min(max(box.x, self.area.x), self.area.right - w))
                if self.is_clear(box.inset(0, h * 0.1)) and (gap < 20 or self._in_sight(near, box)):
                    self.take(box.inset(-3, 0), *_along(leader(near, box), 1) if gap >= 20 else ())
                    return box
        return None

    def place_afar(self, w: float, h: float, near: Box, gaps: Sequence[float]) -> Box | None:
        """For a label with a leader, which crosses other marks only if there is no way round them."""
        sides = (ABOVE, BELOW, *AROUND[4:], RIGHT, LEFT)
        if found := self.place(w, h, near, sides, gaps):
            return found
        boxes = (beside(near, w, h, side, gap) for gap in gaps for side in sides)
        if found := next(filter(self.is_clear, boxes), None):
            self.take(found.inset(-3, 0), *_along(leader(near, found), 1))
        return found

    def _in_sight(self, near: Box, box: Box) -> bool:
        start, end = leader(near, box)
        return all(self.is_clear(step) for step in list(_along([start, end], 0.5))[2:-1])


def beside(near: Box, w: float, h: float, side: Side, gap: float) -> Box:
    (dx, dy), away = side, gap * (0.6 if all(side) else 1)
    x = near.cx - w / 2 + dx * (near.w / 2 + w / 2 + away)
    return Box(x, near.cy - h / 2 + dy * (near.h / 2 + h / 2 + away), w, h)


def leader(mark: Box, label: Box) -> tuple[Point, Point]:
    """The shortest line from the edge of a mark to the edge of its label."""
    label, mark = label.inset(-5, -2), mark.inset(-3, -3)
    end = min(max(mark.cx, label.x), label.right), min(max(mark.cy, label.y), label.bottom)
    return (min(max(end[0], mark.x), mark.right), min(max(end[1], mark.y), mark.bottom)), end


def spread(wanted: Sequence[float], sizes: Sequence[float], low: float, high: float) -> list[float]:
    """Centres as near as may be to those wanted, in the same order, with none overlapping."""
    if sum(sizes) > high - low + 0.01:
        raise Unfit
    clumps: list[tuple[float, float, list[int]]] = []  # start, length, members
    for index in sorted(range(len(wanted)), key=wanted.__getitem__):
        start, length, members = wanted[index] - sizes[index] / 2, sizes[index], [index]
        start = min(max(start, low), high - length)
        while clumps and clumps[-1][0] + clumps[-1][1] > start + 1e-6:
            before, span, earlier = clumps.pop()
            start = (before * len(earlier) + (start - span) * len(members)) / (len(earlier) + len(members))
            length, members = length + span, earlier + members
            start = min(max(start, low), high - length)
        clumps.append((start, length, members))
    centres = [0.0] * len(wanted)
    for start, _, members in clumps:
        for index in members:
            centres[index], start = start + sizes[index] / 2, start + sizes[index]
    return centres


def boxes_of(mark: Mark) -> Iterator[Box]:
    """What a label must keep off. Gridlines and pale bands are not in its way."""
    if isinstance(mark, Text):
        yield from (box.inset(-3, -3) for box in line_boxes(mark))
    elif isinstance(mark, Icon):
        yield Box(mark.x, mark.y, mark.size, mark.size)
    elif isinstance(mark, Poly) and not mark.fill:
        if mark.vertices or mark.stroke_width > 1:
            yield from _along(mark.points, mark.stroke_width / 2)
    elif isinstance(mark, Poly) and not mark.datum:
        yield from [bounds(mark)] * (len(mark.fill or "") == len("#rrggbb"))
    elif isinstance(mark, Shape) and (mark.datum or mark.key or mark.track or isinstance(mark, Wedge)):
        yield bounds(mark)


def _along(points: Sequence[Point], r: float) -> Iterator[Box]:
    for (x0, y0), (x1, y1) in pairwise(points):
        steps = ceil(dist((x0, y0), (x1, y1)) / _STEP) or 1
        dx, dy = (x1 - x0) / steps, (y1 - y0) / steps
        for n in range(steps):
            x, y = x0 + dx * n, y0 + dy * n
            yield Box(min(x, x + dx) - r, min(y, y + dy) - r, abs(dx) + 2 * r, abs(dy) + 2 * r)


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    x, y, w, h = box
    return product(
        range(int(x // _CELL), int((x + w) // _CELL) + 1), range(int(y // _CELL), int((y + h) // _CELL) + 1)
    )
