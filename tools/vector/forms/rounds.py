"""Pieces that the round forms share."""

from dataclasses import replace
from math import cos, radians, sin

from showtable.tools.vector.frame import Head, Value
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Datum, Point, Wedge
from showtable.tools.vector.scene.colors import fade


def polar(centre: Point, r: float, angle: float) -> Point:
    return centre[0] + r * sin(radians(angle)), centre[1] - r * cos(radians(angle))


def is_share(item: Head) -> bool:
    value = item.values[0] if item.values else None
    return bool(value and value.is_plain and item.unit == "%" and 0 <= (value.number or 0) <= 100)


def arc(value: Value, track: Wedge, color: str, scale: str, pen: Pen, mark: str = "ring") -> None:
    """Fill `track` to the value's share of a hundred."""
    pen.marks.append(replace(track, fill=fade(color, 0.18), track=scale))
    if value.number is not None:
        sweep, datum = track.sweep * value.number / 100, Datum(value.ref, mark, "angle", scale, 100)
        wedge = replace(track, sweep=sweep, fill=pen.paint(color), datum=datum)
        if pen.theme.finish == "outline" and value.number:
            wedge.stroke, wedge.stroke_width = pen.on.ink, 2.5
        pen.marks.append(wedge)


def bezel(centre: Point, r: float, pen: Pen, span: float = 360) -> None:
    """Ticks inwards from `r`, one for every two in a hundred."""
    length, color = min(r * 0.07, 14), fade(pen.on.ink, 0.45)
    for tick in range(50 + (span < 360)):
        angle, reach = span * tick / 50, length / 2 if tick % 5 else length
        pen.line([polar(centre, r, angle), polar(centre, r - reach, angle)], color, 2)


def host_motif(centre: Point, r: float, pen: Pen) -> None:
    """Offer the page a disc for the subject's illustration."""
    pen.places["motif"] = Box(*centre, 0, 0).inset(-r * 0.63, -r * 0.63)
