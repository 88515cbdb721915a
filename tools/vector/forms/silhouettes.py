"""Outlines that can be divided or filled by area, and the trim that makes each one recognisable."""

from collections.abc import Callable
from math import cos, pi, sin
from typing import NamedTuple

from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Circle, Point, Poly, Rect
from showtable.tools.vector.scene.colors import fade
from showtable.tools.vector.scene.geometry import extent


def arc_points(
    cx: float, cy: float, rx: float, ry: float, start: float, end: float, steps: int
) -> list[Point]:
    angles = (pi / 180 * (start + (end - start) * step / steps) for step in range(steps + 1))
    return [(cx + rx * sin(angle), cy - ry * cos(angle)) for angle in angles]


def _heart() -> list[Point]:
    turns = (2 * pi * step / 64 for step in range(64))
    return [(16 * sin(t) ** 3, -(13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t))) for t in turns]


def _rim(box: Box, points: list[Point], pen: Pen) -> None:
    pen.marks.append(Poly(points, stroke=pen.on.ink, stroke_width=max(box.w / 70, 3)))


def _coin(box: Box, points: list[Point], pen: Pen) -> None:
    pen.marks.append(
        Circle(box.cx, box.cy, box.w * 0.525, stroke=pen.theme.palette[0], stroke_width=box.w / 36)
    )


def _house(box: Box, points: list[Point], pen: Pen) -> None:
    x, y, w, h = box
    beam, eave = w / 44, 0.28 * h
    drop = eave * 0.1
    roof = [
        (x - w * 0.05, y + eave + drop - beam * 0.7),
        (box.cx, y - beam * 0.7),
        (x + w * 1.05, y + eave + drop - beam * 0.7),
    ]
    chimney = [
        (x + w * 0.76, y + h * 0.02),
        (x + w * 0.84, y + h * 0.02),
        (x + w * 0.84, y + eave * 0.68 - beam),
        (x + w * 0.76, y + eave * 0.52 - beam),
    ]
    pen.marks.append(Poly(chimney, fill=pen.on.muted))
    pen.marks.append(Rect(x + w * 0.745, y + h * 0.005, w * 0.11, beam, (3, 3, 3, 3), fill=pen.on.ink))
    pen.line(roof, pen.on.ink, beam)
    pen.line(
        [(x - w * 0.03, box.bottom + beam * 0.5), (x + w * 1.03, box.bottom + beam * 0.5)],
        pen.on.ink,
        beam * 0.7,
    )


def _phone(box: Box, points: list[Point], pen: Pen) -> None:
    bezel = box.w / 26
    case = box.inset(-bezel / 2, -bezel / 2)
    pen.marks.append(Rect(*case, (bezel * 2,) * 4, stroke=pen.on.ink, stroke_width=bezel * 1.25))
    pen.marks.append(
        Rect(
            box.cx - box.w * 0.1, box.y - bezel * 0.7, box.w * 0.2, bezel * 0.36, (9,) * 4, fill=pen.on.ground
        )
    )
    for top, length in ((0.16, 0.06), (0.25, 0.11)):
        pen.marks.append(
            Rect(box.x - bezel * 1.5, box.y + box.h * top, bezel, box.h * length, (3,) * 4, fill=pen.on.ink)
        )


def _screen(box: Box, points: list[Point], pen: Pen) -> None:
    bezel = box.w / 50
    pen.marks.append(
        Rect(*box.inset(-bezel / 2, -bezel / 2), (bezel,) * 4, stroke=pen.on.ink, stroke_width=bezel * 1.2)
    )
    base = Box(box.x - box.w * 0.07, box.bottom + bezel * 1.3, box.w * 1.14, bezel * 1.7)
    pen.marks.append(Rect(*base, (2, 2, bezel * 2, bezel * 2), fill=pen.on.ink))
    pen.marks.append(
        Rect(
            box.cx - box.w * 0.08,
            base.y,
            box.w * 0.16,
            bezel * 0.6,
            (0, 0, 6, 6),
            fill=fade(pen.on.ground, 0.6),
        )
    )


def _bag(box: Box, points: list[Point], pen: Pen) -> None:
    pen.line(arc_points(box.cx, box.y, box.w * 0.19, box.h * 0.2, -90, 90, 20), pen.on.ink, box.w / 40)
    _rim(box, points, pen)


class Silhouette(NamedTuple):
    points: list[Point]
    aspect: float
    """Width over height."""
    trim: Callable[[Box, list[Point], Pen], None]
    margin: tuple[float, float] = (0.02, 0.02)
    """The room that the trim takes above and at each side, as shares of the height and width."""
    roomy: bool = False
    """Broad enough to hold labels inside its pieces."""

    def place(self, room: Box) -> tuple[Box, list[Point]]:
        """The largest copy that fits `room` with its trim."""
        top, side = self.margin
        h = min(room.h / (1.05 + top), room.w / (1 + 2 * side) / self.aspect)
        box = Box(room.cx - h * self.aspect / 2, room.cy - h * (1.05 - top) / 2, h * self.aspect, h)
        x0, y0, w0, h0 = extent(self.points)
        return box, [(box.x + (x - x0) / w0 * box.w, box.y + (y - y0) / h0 * box.h) for x, y in self.points]


_SQUARE: list[Point] = [(0, 0), (1, 0), (1, 1), (0, 1)]
SILHOUETTES = {
    "house": Silhouette([(0, 0.28), (0.5, 0), (1, 0.28), (1, 1), (0, 1)], 1.1, _house, (0.04, 0.06), True),
    "screen": Silhouette(_SQUARE, 1.3, _screen, (0.03, 0.07), True),
    "bag": Silhouette([(0.06, 0), (0.94, 0), (1, 1), (0, 1)], 1.25, _bag, (0.22, 0.02), True),
    "phone": Silhouette(_SQUARE, 0.52, _phone, (0.03, 0.07)),
    "drop": Silhouette([(0, -1.9), *arc_points(0, 0, 1, 1, 58, 302, 40)], 0.72, _rim),
    "heart": Silhouette(_heart(), 1.1, _rim),
    "shield": Silhouette(
        [
            (0, -1),
            (0.45, -0.8),
            (1, -0.72),
            *arc_points(-0.5, -0.1, 1.5, 1.4, 90, 160.5, 14),
            *arc_points(0.5, -0.1, 1.5, 1.4, 199.5, 270, 14)[1:],
            (-1, -0.72),
            (-0.45, -0.8),
        ],
        0.84,
        _rim,
    ),
    "coin": Silhouette(arc_points(0, 0, 1, 1, 0, 354, 59), 1, _coin, (0.04, 0.04)),
}
