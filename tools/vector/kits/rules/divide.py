"""Area: a silhouette in layers for the parts of a whole, or one for each percentage, filled that far."""

from itertools import accumulate, pairwise, product

import numpy as np

from showtable.tools.vector.chart.frame import Head, Value
from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.coloring import alike
from showtable.tools.vector.kits.format.kit import Area
from showtable.tools.vector.kits.format.part import Part, fitted
from showtable.tools.vector.kits.rules.callouts import Callout, is_beside, lead_out, list_out
from showtable.tools.vector.kits.rules.grid import place_each
from showtable.tools.vector.kits.rules.vessel import dress, with_vessel
from showtable.tools.vector.kits.sheet import Sheet, lettered
from showtable.tools.vector.scene import Box, Datum, Matrix, Path, Scale
from showtable.tools.vector.scene.colors import contrast, fade, is_dark
from showtable.tools.vector.scene.transform import box_under

_Sizes = tuple[tuple[int, int], ...]
"""Of a value and of its label."""
_INSIDE: _Sizes = ((120, 40), (84, 34), (64, 30), (52, 26), (42, 24), (34, 22), (28, 20), (24, 20))


def draw(sheet: Sheet) -> None:
    (_each if sheet.kind == "percentages" else _layers)(sheet, sheet.layout.part("body"))


def _each(sheet: Sheet, body: Part) -> None:
    items, whole = sheet.frame.items, with_vessel(sheet.layout, body.silhouette.bounds())
    box = body.silhouette.bounds()
    rooms = place_each(
        sheet, whole, [1] * len(items), (box.cx, box.bottom) if sheet.kit.upward else (box.x, box.cy)
    )
    scale = _scale(sheet, body, fitted(whole, rooms[0]), 100)
    for item, room, color in zip(items, rooms, sheet.coloring.items(), strict=True):
        matrix = fitted(whole, room)
        dress(sheet, matrix, color)
        empty = Path(body.silhouette.transformed(matrix), fill=fade(sheet.layout.marks.ink, 0.14))
        sheet.under.append(empty)
        _layer(sheet, body, matrix, item.values[0], scale, 0, color)
        _texture(sheet, body, matrix, color)
    sheet.encodes = sheet.kit.encodes_each


def _layers(sheet: Sheet, body: Part) -> None:
    layout, items, colors = sheet.layout, sheet.frame.items, sheet.coloring.items()
    if sheet.kit.palette and any(alike(*pair) for pair in pairwise(colors)):
        raise Misfit("two layers that touch would look the same, so its data-palette needs more colours")
    matrix = fitted(body.silhouette.bounds(), layout.marks.box)
    scale = _scale(sheet, body, matrix, sum(sheet.frame.numbers))
    dress(sheet, matrix, sheet.kit.colors[0])
    side = layout.labels[0] if layout.labels else None
    leaders = side is not None and sheet.kit.upward and is_beside(side, layout.marks.box)
    starts = accumulate((item.values[0].number or 0 for item in items), initial=0.0)
    strips = [
        _layer(sheet, body, matrix, item.values[0], scale, start, color)
        for item, start, color in zip(items, starts, colors, strict=False)
    ]
    # From the largest layer down, the words never grow, and once one label is outside so are the rest.
    sizes, inside, least = _INSIDE, set(), _INSIDE[0][0]
    for n in sorted(range(len(items)), key=lambda n: -(items[n].values[0].number or 0)):
        if not (sizes := _label_inside(sheet, body, matrix, items[n], strips[n], colors[n], sizes)):
            break
        inside.add(n)
        least = sizes[0][0]
    outside, shape = [], box_under(body.silhouette.bounds(), matrix)
    for n, strip in enumerate(strips):
        route = [(strip.cx, strip.cy)]
        level = min(max(strip.cy, shape.y + 1), shape.bottom - 1)  # a share of zero may lie on the very edge
        if side and leaders and (runs := _runs(body, matrix, level)):
            right = side.box.cx > shape.cx
            low, high = runs[-1] if right else runs[0]
            inset = min(14, (high - low) / 2)
            clear = (
                min(shape.right + 24, side.box.x - 30) if right else max(shape.x - 24, side.box.right + 30)
            )
            route = [(high - inset if right else low + inset, strip.cy), (clear, strip.cy)]
        outside += [Callout(items[n], colors[n], route)] * (n not in inside)
    _texture(sheet, body, matrix, sheet.kit.colors[0])
    if not outside:
        return
    if side is None:
        raise Misfit("its labels do not all fit inside the layers")
    if leaders:
        lead_out(sheet, [(side, outside)], max(least, 38))
    else:
        list_out(sheet, side, outside[:: -1 if sheet.kit.upward else 1])


def _scale(sheet: Sheet, body: Part, matrix: Matrix, total: float) -> Scale:
    return sheet.keep(Scale("", "area", (0, total), (0, body.area * matrix[0] ** 2)))


def _layer(
    sheet: Sheet, body: Part, matrix: Matrix, value: Value, scale: Scale, start: float, color: str
) -> Box:
    """Gives the strip that holds it."""
    total, number = scale.domain[1], value.number or 0
    piece, strip = body.band(start / total, (start + number) / total, sheet.kit.upward)
    if piece is not None:
        drawn = piece.transformed(matrix)
        art = Path(drawn, fill=color, stroke=color, stroke_width=0.5)
        if sheet.kind == "wholes":  # neighbours on a ramp may be close in colour
            edge = sheet.kit.edge or ("#ffffff40" if is_dark(color) else "#00000038")
            sheet.over.insert(0, Path(drawn, stroke=edge, stroke_width=1.5))
        sheet.mark(value, Datum(value.ref, "layer", "area", scale.name), Path(drawn), [art], scale(number))
    return box_under(strip, matrix)


def _texture(sheet: Sheet, body: Part, matrix: Matrix, color: str) -> None:
    if "texture" in sheet.layout.parts:
        clip = Path(body.silhouette.transformed(matrix))
        sheet.over.insert(0, sheet.layout.part("texture").placed(color, matrix, clip))


def _runs(body: Part, matrix: Matrix, y: float) -> list[tuple[float, float]]:
    """The stretches of a level line that lie inside the silhouette."""
    k, _, _, _, dx, dy = matrix
    starts, ends = body.edges
    level = (y - dy) / k
    crossing = (starts.imag <= level) != (ends.imag <= level)
    a, b = starts[crossing], ends[crossing]
    xs = (np.sort(a.real + (b - a).real * (level - a.imag) / (b - a).imag) * k + dx).tolist()
    return list(zip(xs[::2], xs[1::2], strict=True))


def _clear_run(body: Part, matrix: Matrix, strip: Box, level: float, height: float) -> tuple[float, float]:
    """The widest stretch that stays inside the layer over this height, about a level."""
    low, high = strip.x, strip.right
    for step in (0, -0.5, 0.5, -0.25, 0.25):
        runs = [(max(a, low), min(b, high)) for a, b in _runs(body, matrix, level + step * height)]
        low, high = max(runs, key=lambda run: run[1] - run[0], default=(0, 0))
    return low + 18, high - 18


def _label_inside(
    sheet: Sheet, body: Part, matrix: Matrix, item: Head, strip: Box, color: str, sizes: _Sizes
) -> _Sizes:
    """Gives the sizes from the one that was used down, or none if the label did not fit."""
    middling = max(contrast(color, "#ffffff"), contrast(color, "#000000")) < 6.5  # too weak for small words
    tall = strip.h >= 170
    for step, (large, size) in enumerate(sizes):
        if (
            large * 1.1 + 6 > strip.h
            or (large > 84 and item.emphasis != "subject")
            or (middling and size < 24)
        ):
            continue
        indent = sheet.figure(item.values[0], large).w + 12
        # A tall layer that tapers has its room above the middle.
        for rise, each in product((0, 0.18)[: 1 + tall], (0, indent) if tall else (indent, 0)):
            level = strip.cy - rise * strip.h
            low, high = _clear_run(body, matrix, strip, level, large * 1.1)
            tag = sheet.tag(item, large, size, max((high - low) * 0.88, 1), each)
            most_lines = (size > 20) + 1 + (size > 22 and not each)
            if tag is None or tag.h + 6 > strip.h * (1 - 2 * rise) or len(tag.label.lines) > most_lines:
                continue
            left, right = _clear_run(body, matrix, strip, level, tag.h)
            if tag.w <= right - left:
                middle = (left + right) / 2
                sheet.write(tag, middle, level - tag.h / 2, "center", _inks_on(sheet, color), (middle, level))
                return sizes[step:]
    return ()


def _inks_on(sheet: Sheet, color: str) -> Area:
    marks = sheet.layout.marks
    inks = marks.ink, sheet.layout.title.ink, "#fffaf2", "#1d1512"
    area = lettered(marks, next((ink for ink in inks if contrast(ink, color) >= 5), sheet.ink_on(color)))
    return area._replace(accent=marks.accent) if contrast(marks.accent, color) >= 4.5 else area
