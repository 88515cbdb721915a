"""The subject's illustration: a badge where it floats, and a small scene where it has an edge to stand on."""

from cmath import rect
from math import acos, degrees, pi, radians, sin

from showtable.tools.vector.forms.silhouettes import arc_points
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Circle, Icon, Point, Poly, Rect
from showtable.tools.vector.scene.colors import fade, mix

_LEAF = [complex(t / 8, side * 0.2 * sin(pi * (t / 8) ** 0.8)) for side in (1, -1) for t in range(9)[::side]]
_GRAVE = ("emoji:🕯", "emoji:🕊")
_SPARKLE = [rect(1 if n % 2 == 0 else 0.3, n * pi / 4) for n in range(8)]


def _placed(shape: list[complex], at: complex, turn: complex) -> list[Point]:
    return [((point := at + each * turn).real, point.imag) for each in shape]


def emblem(name: str, box: Box, pen: Pen) -> None:
    side = min(box.w, box.h)
    pen.marks.append(Circle(box.cx, box.cy, side * 0.79, fill=pen.sun()))
    pen.marks.append(Icon(name, box.cx - side / 2, box.cy - side / 2, side, pen.ink_on(pen.sun().end), 1.3))


def _sparkles(cx: float, cy: float, r: float, pen: Pen) -> None:
    if (pen.subject.motif or "").startswith(_GRAVE):
        return
    for n, (dx, dy, size) in enumerate(((-0.9, -0.72, 0.1), (0.98, -0.56, 0.075), (-0.68, -0.95, 0.05))):
        color = pen.theme.palette[(0, 2, 1)[n]]
        pen.marks.append(Poly(_placed(_SPARKLE, complex(cx + dx * r, cy + dy * r), size * r), fill=color))


def _things(name: str, places: list[Box], pen: Pen) -> None:
    related = (pen.subject.motif, *pen.subject.extras)
    extras = pen.subject.extras[related.index(name) :] if name in related else ()
    for thing, (x, y, side, _) in zip((name, *extras), places, strict=False):
        pen.marks.append(Icon(thing, x, y, side, pen.ink_on(pen.sun().end), 1.3))


def badge(name: str, box: Box, pen: Pen) -> None:
    cx, cy, r = box.cx, box.cy, min(box.w, box.h) / 2
    pen.marks.append(Circle(cx, cy, r, fill=fade(pen.theme.ramp[0], 0.16)))
    pen.marks.append(Circle(cx, cy, r * 0.84, fill=pen.sun()))
    places = [Box(cx - r * 0.56, cy - r * 0.58, r * 1.12, 0)]
    if r > 110:
        places += [Box(cx - r, cy + r * 0.34, r * 0.56, 0), Box(cx + r * 0.5, cy + r * 0.36, r * 0.48, 0)]
    _sparkles(cx, cy, r * 0.95, pen)
    _things(name, places, pen)


def _foliage(cx: float, ground: float, r: float, reach: float, pen: Pen) -> None:
    for side in (-1, 1):
        root = complex(cx + side * r * 0.62, ground)
        for n, (angle, length) in enumerate(((22, 1.32), (43, 1.12), (64, 0.95), (80, 0.7))):
            size = min(length * r * (1 if side < 0 else 0.9), (reach - r * 0.62) / sin(radians(angle)))
            turn = rect(size, radians(side * angle - 90))
            color = mix((pen.theme.ramp[0], pen.theme.tint)[n % 2], pen.on.ground, 0.12 + 0.1 * n)
            pen.marks.append(Poly([(x, min(y, ground)) for x, y in _placed(_LEAF, root, turn)], fill=color))
            pen.line(_placed([0j, 0.8 + 0j], root, turn), fade(pen.on.ground, 0.45), 1.5)


def _skyline(cx: float, ground: float, r: float, reach: float, pen: Pen) -> None:
    width = max((reach - r * 0.55) / 3, 8)
    for side, heights in ((-1, (1.25, 0.8, 1.0)), (1, (1.05, 1.3, 0.62))):
        for n, height in enumerate(heights):
            x, top = cx + side * (r * 0.55 + (n + 0.5) * width) - width / 2, ground - height * r
            color = mix((pen.theme.ramp[0], pen.theme.tint)[n % 2], pen.on.ground, 0.5)
            pen.marks.append(Rect(x, top, width - 2, height * r, fill=color))
            for storey in range(int(height * r / 26)):
                lit = "#fff3cfb0" if (storey + n * side) % 3 == 0 else "#ffffff38"
                pen.marks.append(Rect(x + width * 0.2, top + 10 + storey * 24, width * 0.55, 6, fill=lit))


def _orbits(cx: float, ground: float, r: float, reach: float, pen: Pen) -> None:
    for n, share in enumerate((0.45, 1)):
        radius = r + (min(reach, r * 1.28) - r - 8) * share
        limit = degrees(acos(max(-r * 0.6 / radius, -1)))
        path = arc_points(cx, ground - r * 0.6, radius, radius, -limit, limit, 36)
        pen.line(path, fade(pen.theme.ramp[0], 0.55), 2, 7 * n)
        for place in ((6, 27), (11, 23, 32))[n]:
            pen.marks.append(Circle(*path[place], r * 0.045, fill=pen.theme.palette[place % 3]))


def scene(name: str, box: Box, pen: Pen) -> None:
    """The subject and related things, standing on the bottom of `box` before a setting sun."""
    cx, ground, r = box.cx, box.bottom, min(box.h / 1.86, box.w / 2.7)
    setting = {"foliage": _foliage, "skyline": _skyline, "orbits": _orbits}[pen.theme.scenery]
    setting(cx, ground, r, min(box.w / 2, r * 1.75), pen)
    pen.marks.append(Poly(arc_points(cx, ground - r * 0.6, r, r, -126.9, 126.9, 48), fill=pen.sun()))
    _sparkles(cx, ground - r * 0.75, r * 1.05, pen)
    main, left, right = r * 1.26, r * 0.64, r * 0.54
    places = [
        Box(cx - main / 2, ground - main - 3, main, 0),
        Box(cx - r * 0.68 - left, ground - left - 3, left, 0),
        Box(cx + r * 0.7, ground - right - 3, right, 0),
    ]
    _things(name, places, pen)
    pen.line([(cx - r * 1.34, ground), (cx + r * 1.34, ground)], pen.sun().end, 5)
