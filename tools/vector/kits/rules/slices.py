"""Angle: a disc cut into the parts of a whole, or one for each percentage, with that much of it left."""

from functools import partial
from itertools import accumulate
from math import atan2, cos, degrees, radians, sin, sqrt

from showtable.tools.vector.chart.frame import Value
from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.format.part import Part, fitted
from showtable.tools.vector.kits.rules.callouts import Callout, is_beside, lead_out, list_out
from showtable.tools.vector.kits.rules.grid import place_each
from showtable.tools.vector.kits.rules.vessel import dress, with_vessel
from showtable.tools.vector.kits.sheet import Sheet
from showtable.tools.vector.scene import Box, Datum, Matrix, Point, Poly, Scale, Wedge
from showtable.tools.vector.scene.transform import box_under

_GHOST = 0.16


def draw(sheet: Sheet) -> None:
    layout, items = sheet.layout, sheet.frame.items
    disc, colors = layout.part("disc").box, sheet.coloring.items()
    whole = with_vessel(layout, disc)
    total = 100 if sheet.kind == "percentages" else sum(sheet.frame.numbers)
    scale = sheet.keep(Scale("", "angle", (0, total), (0, 360)))
    if sheet.kind == "percentages":
        for n, room in enumerate(place_each(sheet, whole, [1] * len(items), (disc.cx, disc.cy))):
            matrix = fitted(whole, room)
            dress(sheet, matrix, colors[n])
            sheet.under.append(layout.part("disc", n).placed(colors[n], matrix, opacity=_GHOST))
            _slice(sheet, layout.part("disc", n), matrix, items[n].values[0], scale, 0, colors[n])
        sheet.encodes = sheet.kit.encodes_each
        return
    box = layout.marks.box
    matrix = fitted(disc, box.inset(0, max(box.h - box.w, 0) / 2))
    sweeps = [scale(item.values[0].number or 0) for item in items]
    turn = _label(sheet, box_under(disc, matrix), box_under(whole, matrix), sweeps, colors)
    dress(sheet, matrix, sheet.kit.colors[0])
    face = box_under(disc, matrix)
    for n, start in enumerate(list(accumulate(sweeps, initial=turn))[:-1]):
        _slice(sheet, layout.part("disc", n), matrix, items[n].values[0], scale, start, colors[n])
        if sheet.kit.edge:
            width = min(5, max(radians(min(sweeps[n], sweeps[n - 1])) * face.w / 16, 1))
            cut = [_at(face, start, layout.part("disc").hole), _at(face, start, 0.995)]
            sheet.over.insert(0, Poly(cut, False, stroke=sheet.kit.edge, stroke_width=width))


def _slice(
    sheet: Sheet, disc: Part, matrix: Matrix, value: Value, scale: Scale, start: float, color: str
) -> None:
    if value.number is None:
        return
    face, sweep = box_under(sheet.layout.part("disc").box, matrix), scale(value.number)
    radius = max(face.w, face.h) / 2
    art = disc.placed(color, matrix, Wedge(face.cx, face.cy, 0, radius * 1.5, start, sweep))
    datum = Datum(value.ref, "slice", "angle", scale.name, scale.domain[1])
    claim = Wedge(face.cx, face.cy, radius * disc.hole, radius, start, sweep)
    sheet.mark(value, datum, claim, [art] if sweep else [], disc.ink * matrix[0] ** 2 * sweep / 360)


def _label(sheet: Sheet, face: Box, vessel: Box, sweeps: list[float], colors: list[str]) -> float:
    """Gives the angle of the first cut: twelve o'clock, unless the labels then crowd one side."""
    layout, items = sheet.layout, sheet.frame.items
    sides = sorted((area for area in layout.labels if is_beside(area, face)), key=lambda area: area.box.x)
    inner, outer = max(0.86, (1 + layout.part("disc").hole) / 2), min(vessel.w / face.w, 1.1) + 0.04

    def middles(turn: float) -> list[float]:
        return [
            (start + sweep / 2) % 360
            for start, sweep in zip(accumulate(sweeps, initial=turn), sweeps, strict=False)
        ]

    def crowding(turn: float) -> float:
        """Labels are hard to reach at the top and the foot of a disc."""
        angles = middles(turn)
        on_right = sum(angle < 180 for angle in angles)
        polar = sum(abs(cos(radians(angle))) ** 8 for angle in angles)
        return max(on_right, len(angles) - on_right, 4) + 2.5 * polar + 1.5 * bool(turn)

    if len(sides) < 2:
        if not layout.labels:
            raise Misfit("the kit has no labels box for its slices")
        parts = zip(items, colors, middles(0), strict=True)
        list_out(
            sheet,
            layout.labels[0],
            [Callout(item, color, [_at(face, at, inner)]) for item, color, at in parts],
        )
        return 0
    turn = min(range(0, 360, 15), key=crowding)
    left: list[Callout] = []
    right: list[Callout] = []
    for item, color, middle, sweep in zip(items, colors, middles(turn), sweeps, strict=True):
        level, slack = 90 if middle < 180 else 270, max(sweep / 2 - 14, 0) * 0.6
        angle = min(max(level, middle - slack), middle + slack)
        route = [_at(face, angle, inner), _at(face, angle, outer)]
        if abs(cos(radians(angle))) > 0.5:  # level until it is clear of the disc
            route.append((face.cx + face.w / 2 * outer * (0.9 if middle < 180 else -0.9), route[-1][1]))
        direct = partial(_leaves_by_its_rim, face, route[0], middle, sweep)
        (right if middle < 180 else left).append(Callout(item, color, route, direct))
    lead_out(sheet, [(sides[0], left), (sides[-1], right)])
    return turn


def _leaves_by_its_rim(face: Box, start: Point, middle: float, sweep: float, end: Point) -> bool:
    """Whether a straight line from inside a slice leaves the disc without entering another."""
    centre, radius = complex(face.cx, face.cy), face.w / 2
    at, way = complex(*start) - centre, complex(*end) - complex(*start)
    way /= abs(way)
    along = (at * way.conjugate()).real
    rim = at + way * (sqrt(max(along**2 + radius**2 - abs(at) ** 2, 0)) - along)
    angle = degrees(atan2(rim.real, -rim.imag))
    return along > 0.3 * radius and abs((angle - middle + 180) % 360 - 180) <= sweep / 2


def _at(face: Box, angle: float, reach: float) -> Point:
    radius = face.w / 2 * reach
    return face.cx + radius * sin(radians(angle)), face.cy - radius * cos(radians(angle))
