"""Forms that give each value a small figure of its own. A percentage fills it out of a hundred."""

from collections.abc import Callable
from math import cos, hypot, pi, radians, sin

from showtable.tools.vector.forms.polygons import cut
from showtable.tools.vector.forms.rounds import arc, bezel, is_share, polar
from showtable.tools.vector.forms.silhouettes import SILHOUETTES
from showtable.tools.vector.forms.tiles import lay_tiles
from showtable.tools.vector.forms.wholes import squares
from showtable.tools.vector.frame import Frame, Head
from showtable.tools.vector.palette import item_colors
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Circle, Datum, Icon, Poly, Wedge
from showtable.tools.vector.scene.colors import fade
from showtable.tools.vector.text.fitting import Unfit
from showtable.tools.vector.text.measure import min_width

Dial = Callable[[Head, Box, str, str, Pen], None]


def _tiles(frame: Frame, box: Box, pen: Pen, dial: Dial, aspect: float) -> None:
    tiles, colors = lay_tiles(frame, box, pen, aspect), item_colors(pen, frame, varied=True)
    for index, (item, tile, color) in enumerate(zip(frame.items, tiles, colors, strict=True)):
        dial(item, tile, color, f"{frame.index}.{index}", pen)


def _print(item: Head, cx: float, top: float, width: float, size: float, color: str, pen: Pen) -> None:
    value = item.values[0]
    text = pen.figure(value.shown, pen.figure_size([value.shown], width, size))
    pen.value(value, text, cx, top + (size * 1.12 - text.h) / 2, "center", pen.tint(color, text.size))


def _icon(item: Head, cx: float, top: float, side: float, pen: Pen) -> None:
    if item.icon:
        pen.marks.append(Icon(item.icon, cx - side / 2, top, side, pen.on.ink, 1.7))


def _ring(item: Head, box: Box, color: str, scale: str, pen: Pen) -> None:
    r = box.w / 2
    bezel((box.cx, box.cy), r, pen)
    arc(item.values[0], Wedge(box.cx, box.cy, r * 0.68, r * 0.89, 0, 360), color, scale, pen)
    pen.marks.append(Circle(box.cx, box.cy, r * 0.62, fill=fade(color, 0.1)))
    _icon(item, box.cx, box.cy - r * 0.46, r * 0.32, pen)
    size = r * (0.38 if item.icon else 0.46)
    _print(item, box.cx, box.cy - (r * 0.1 if item.icon else size * 0.56), r * 1.02, size, color, pen)


def _medallion(item: Head, box: Box, color: str, scale: str, pen: Pen) -> None:
    """A ring for a share, and a rosette for any other figure."""
    value, r, centre = item.values[0], box.w / 2, (box.cx, box.cy)
    if is_share(item) and len(value.text) < 8:
        _ring(item, box, color, scale, pen)
        return
    edge = [polar(centre, r * (0.94 + 0.06 * abs(sin(n * pi / 6))), n * 2.5) for n in range(144)]
    ink = pen.ink_on(color, 24)
    pen.marks += [Poly(edge, fill=fade(color, 0.3)), Circle(*centre, r * 0.86, fill=color)]
    pen.marks.append(Circle(*centre, r * 0.79, stroke=fade(ink, 0.6), stroke_width=2, dash=r * 0.031))
    sizes = range(int(r * 0.5), 23, -2)
    font = pen.figure_font(26)
    blocks = (
        pen.figure(value.shown, size, r * 1.3)
        for size in sizes
        if min_width(value.shown, font, size) < r * 1.3
    )
    text = next((each for each in blocks if hypot(each.w, each.h) < r * 1.5), None)
    if text is None:
        raise Unfit
    pen.value(value, text, box.cx, box.cy - text.h / 2, "center", ink)


def _gauge(item: Head, box: Box, color: str, scale: str, pen: Pen) -> None:
    r, value = box.w / 2, item.values[0]
    cx, cy = box.cx, box.y + r
    arc(value, Wedge(cx, cy, r * 0.76, r, -120, 240), color, scale, pen, "gauge")
    for tick in range(11):
        ends = [polar((cx, cy), r * reach, 24 * tick - 120) for reach in (0.7, 0.64 if tick % 5 else 0.6)]
        pen.line(ends, fade(pen.on.ink, 0.45), 2)
    if value.number is not None:
        angle = radians(2.4 * value.number - 120)
        dx, dy = sin(angle) * r, -cos(angle) * r
        needle = [
            (cx + dx * 0.68, cy + dy * 0.68),
            (cx - dy * 0.06, cy + dx * 0.06),
            (cx + dy * 0.06, cy - dx * 0.06),
        ]
        pen.marks.append(Poly(needle, fill=pen.on.ink))
    pen.marks.append(Circle(cx, cy, r * 0.09, fill=color, stroke=pen.on.ink, stroke_width=r * 0.04))
    _print(item, cx, cy + r * 0.3, r * 1.1, r * 0.42, color, pen)


def _waffle(item: Head, box: Box, color: str, scale: str, pen: Pen) -> None:
    value = item.values[0]
    parts = (
        []
        if value.number is None
        else [(value.number, color, Datum(value.ref, "waffle", "area", scale, 100))]
    )
    squares(parts, box._replace(h=box.w), 10, pen, scale)
    _print(item, box.cx, box.y + box.w * 1.05, box.w, box.w * 0.24, color, pen)


def _filled(item: Head, box: Box, color: str, scale: str, pen: Pen) -> None:
    value, shape = item.values[0], SILHOUETTES[pen.subject.silhouette or "drop"]
    bounds, outline = shape.place(box._replace(h=box.h - box.w * 0.3))
    pen.marks.append(Poly(outline, fill=fade(pen.on.ink, 0.1), track=scale))
    if value.number is not None:
        content, _ = cut(outline, (0, -1), value.number / 100)
        datum = Datum(value.ref, "filled icon", "area", scale, 100)
        pen.marks.append(Poly(content or outline[:1], fill=pen.paint(color), datum=datum))
    shape.trim(bounds, outline, pen)
    _print(item, box.cx, box.bottom - box.w * 0.26, box.w, box.w * 0.25, color, pen)


def rings(frame: Frame, box: Box, pen: Pen) -> None:
    _tiles(frame, box, pen, _ring, 1)


def medallions(frame: Frame, box: Box, pen: Pen) -> None:
    _tiles(frame, box, pen, _medallion, 1)


def gauges(frame: Frame, box: Box, pen: Pen) -> None:
    _tiles(frame, box, pen, _gauge, 0.88)


def waffles(frame: Frame, box: Box, pen: Pen) -> None:
    _tiles(frame, box, pen, _waffle, 1.28)


def filled_icons(frame: Frame, box: Box, pen: Pen) -> None:
    shape = SILHOUETTES[pen.subject.silhouette or "drop"]
    _tiles(frame, box, pen, _filled, 0.3 + min((1 + shape.margin[0]) / shape.aspect, 1.35))
