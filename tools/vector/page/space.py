"""Finds the empty parts of a chart, and puts callouts in them."""

from collections.abc import Sequence

from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Circle, Icon, Mark, Picture, Poly, Text
from showtable.tools.vector.scene.geometry import bounds
from showtable.tools.vector.story import Callout
from showtable.tools.vector.text.fitting import TooShort, block
from showtable.tools.vector.text.measure import line_boxes


def boxes_of(mark: Mark) -> list[Box]:
    """What a mark covers. A line is taken piece by piece, so that the corner it leaves empty is free."""
    match mark:
        case Text():
            return line_boxes(mark)
        case Icon(_, x, y, size):
            return [Box(x, y, size, size)]
        case Picture():
            return [mark.box]
        case Poly(points) if 2 < len(points) < 80:
            pairs = zip(points, points[1:] + points[:1] * mark.closed, strict=False)
            edges = [Box(min(a, c), min(b, d), abs(a - c), abs(b - d)) for (a, b), (c, d) in pairs]
            if not mark.closed:
                return edges
            bottom = max(y for _, y in points)
            return [Box(edge.x, edge.y, edge.w, bottom - edge.y) for edge in edges]
    return [bounds(mark)]


class Space:
    def __init__(self, area: Box, marks: Sequence[Mark]) -> None:
        self.area = area
        self.taken = [box for mark in marks for box in boxes_of(mark)]

    def is_free(self, box: Box) -> bool:
        x, y, w, h = box
        area, right, bottom = self.area, x + w, y + h
        if x < area.x - 1 or y < area.y - 1 or right > area.right + 1 or bottom > area.bottom + 1:
            return False
        return not any(a < right and x < a + c and b < bottom and y < b + d for a, b, c, d in self.taken)

    def claim(self, boxes: Sequence[Box]) -> None:
        """Take these places, which may reach out of the area. Raises TooShort if the chart is in the way."""
        if any(
            box.inset(-8, -8).overlaps(other)
            for box in boxes
            if box.bottom > self.area.y
            for other in self.taken
        ):
            raise TooShort(0)
        self.taken += boxes

    def corner(self, largest: float, smallest: float) -> Box | None:
        """The biggest square that a corner of the area has free."""
        area, best = self.area, None
        for right, bottom in ((True, False), (True, True), (False, False)):
            side = min(largest + 26, area.h, area.w)
            for x, y, w, h in self.taken:
                across = area.right - x - w if right else x - area.x
                down = area.bottom - y - h if bottom else y - area.y
                side = min(side, max(across, down))
            side -= 26
            if side >= smallest and (best is None or side > best.w):
                best = Box(
                    area.right - side if right else area.x,
                    area.bottom - side if bottom else area.y,
                    side,
                    side,
                )
        if best:
            self.taken.append(best)
        return best


def call_out(callout: Callout, space: Space, pen: Pen) -> None:
    """Set the callout beside its value, if there is room."""
    if callout.cell not in pen.anchors:
        return
    at, side = pen.anchors[callout.cell]
    for width in (430, 230):
        text = block(callout.text, pen.font(600), 18, width, 1.2)
        if side == "right":
            start, end = (at.right + 10, at.cy), (at.right + 46, at.cy)
            places = [Box(end[0] + 12, at.cy - text.h / 2, text.w, text.h)]
        else:
            start, end = (at.cx, at.y - 4), (at.cx, at.y - 40)
            places = [
                Box(at.cx - text.w * lean - 10 + 20 * lean, end[1] - 8 - text.h, text.w, text.h)
                for lean in (0.5, 0, 1)
            ]
        stem = Box(start[0], end[1], end[0] - start[0] + 1, start[1] - end[1] + 1)
        for place in places:
            if space.is_free(place.inset(-5, -3)) and space.is_free(stem):
                pen.line([start, end], pen.on.muted)
                pen.marks.append(Circle(*end, 3.5, fill=pen.on.muted))
                space.taken.append(pen.put(text, place.x, place.y, pen.on.muted, role="caption"))
                return
