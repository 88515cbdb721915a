"""Containers drawn round a column. The content's height is the value; the rest is decoration."""

from collections.abc import Callable
from typing import NamedTuple

from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Circle, Datum, Gradient, Rect
from showtable.tools.vector.scene.colors import fade, mix
from showtable.tools.vector.subject import Subject


class Vessel(NamedTuple):
    draw: Callable[[Box, float, str, Datum, Pen], None]
    """Takes the content's box and the top of the container."""
    widest: float
    foot: float
    rim: float
    wall: float
    has_capacity: bool


def _liquid(content: Box, top: float, color: str, datum: Datum, pen: Pen, r: float) -> None:
    x, y, w, h = content
    wall = Rect(
        x - 6,
        top - 18,
        w + 12,
        content.bottom - top + 26,
        (2, 2, r + 6, r + 6),
        fill=fade("#ffffff", 0.1 if pen.theme.dark else 0.5),
    )
    wall.stroke, wall.stroke_width = pen.on.ink, 2.5
    fill = Gradient(mix(color, "#ffffff", 0.28), color)
    pen.marks += [wall, Rect(*content, (0, 0, r, r), fill=fill, datum=datum)]
    pen.marks.append(Rect(x - 11, top - 22, w + 22, 7, (4, 4, 4, 4), fill=pen.on.ink))
    if h > 60:
        pen.marks.append(Rect(x + w * 0.1, y + 14, 6, h - 26 - r / 2, (3, 3, 3, 3), fill="#ffffff60"))
        for n in range(min(int(h / 38), 9)):  # scattered by the golden ratio, so that no pattern shows
            across, down = (n * 0.618 + h * 0.013) % 1, (n + 0.6) / (min(int(h / 38), 9) + 0.8)
            pen.marks.append(
                Circle(
                    x + w * (0.34 + 0.48 * across), y + (h - r / 2) * down, 2.5 + n * 7 % 4, fill="#ffffff66"
                )
            )


def _glass(content: Box, top: float, color: str, datum: Datum, pen: Pen) -> None:
    _liquid(content, top, color, datum, pen, 10)


def _tube(content: Box, top: float, color: str, datum: Datum, pen: Pen) -> None:
    _liquid(content, top, color, datum, pen, min(content.w / 2, max(content.h / 2, 10)))


def _meter(content: Box, top: float, color: str, datum: Datum, pen: Pen) -> None:
    x, _, w, _ = content
    case = Rect(x - 7, top - 7, w + 14, content.bottom - top + 14, (24,) * 4, fill=fade(color, 0.16))
    case.stroke, case.stroke_width = fade(color, 0.7), 2.5
    pen.marks += [
        case,
        Rect(*content, (17,) * 4, fill=Gradient(mix(color, "#ffffff", 0.25), color), datum=datum),
    ]
    for tenth in range(1, 10):
        y = content.bottom - (content.bottom - top) * tenth / 10
        ink = pen.ink_on(color) if y > content.y else pen.on.ink
        pen.marks.append(Rect(x, y - 1, w * (0.3 if tenth == 5 else 0.16), 2, fill=fade(ink, 0.45)))


def _battery(content: Box, top: float, color: str, datum: Datum, pen: Pen) -> None:
    x, _, w, h = content
    case = Rect(x - 8, top - 8, w + 16, content.bottom - top + 16, (14,) * 4, fill=fade(pen.on.ink, 0.08))
    case.stroke, case.stroke_width = pen.on.ink, 4
    cap = Rect(content.cx - w * 0.2, top - 22, w * 0.4, 14, (5, 5, 0, 0), fill=pen.on.ink)
    pen.marks += [case, cap, Rect(*content, (7,) * 4, fill=pen.paint(color), datum=datum)]
    for cell in range(1, int((h - 6) / 40) + 1):
        pen.marks.append(Rect(x, content.bottom - cell * 40, w, 3, fill=fade(pen.on.ground, 0.6)))


def _coins(content: Box, top: float, color: str, datum: Datum, pen: Pen) -> None:
    x, y, w, h = content
    pen.marks.append(Rect(x + 7, y, w - 14, h, fill=mix(color, "#000000", 0.35), datum=datum))
    count = max(round(h / 22), 1)
    face = Gradient(mix(color, "#ffffff", 0.3), mix(color, "#000000", 0.1), True)
    for coin in range(count):
        shift = (coin * 5 + int(x)) % 7 - 3
        pen.marks.append(
            Rect(x + shift, y + coin * h / count, w, max(h / count - 2.5, 0), (7,) * 4, fill=face)
        )


def _building(content: Box, top: float, color: str, datum: Datum, pen: Pen) -> None:
    x, y, w, h = content
    pen.marks.append(Rect(*content, fill=pen.paint(color), datum=datum))
    pen.marks.append(Rect(x + w * 0.8, y, w * 0.2, h, fill="#00000026"))
    pen.marks.append(Rect(x - 4, y, w + 8, min(8, h), fill=mix(color, "#000000", 0.3)))
    for storey in range(int((h - 22) / 38)):
        for bay in range(3):
            lit = (storey * 5 + bay * 3 + int(x)) % 7 < 4
            window = Box(x + w * (0.1 + 0.22 * bay), y + 24 + storey * 38, w * 0.15, 20)
            pen.marks.append(Rect(*window, fill="#fff6d8d8" if lit else "#ffffff40"))


def vessel_for(subject: Subject, shares: bool) -> str | None:
    """The subject's own vessel, else one that suits its field, else a plain meter for large shares."""
    own = subject.vessel or _BY_DOMAIN.get(subject.domain)
    if shares and not subject.vessel and not (own and VESSELS[own].has_capacity):
        return "meter"
    return own


_BY_DOMAIN = {
    "technology": "battery", "energy": "battery", "health": "tube", "food": "glass", "money": "coins",
    "business": "building", "industry": "building", "home": "building",
}  # fmt: skip
VESSELS = {
    "glass": Vessel(_glass, 140, 9, 24, 11, False),
    "tube": Vessel(_tube, 110, 9, 24, 11, True),
    "meter": Vessel(_meter, 120, 9, 9, 7, True),
    "battery": Vessel(_battery, 140, 10, 24, 10, True),
    "coins": Vessel(_coins, 150, 0, 0, 4, False),
    "building": Vessel(_building, 150, 0, 0, 4, False),
}
