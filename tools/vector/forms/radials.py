"""Forms arranged round a centre."""

from math import acos, atan2, degrees, sqrt

from showtable.tools.vector.forms.rounds import arc, bezel, host_motif, is_share, polar
from showtable.tools.vector.forms.spokes import hub_radius, lay_spokes, tie
from showtable.tools.vector.frame import Frame
from showtable.tools.vector.palette import item_colors
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Circle, Datum, Wedge
from showtable.tools.vector.scene.colors import fade, mix
from showtable.tools.vector.text.fitting import SMALLEST_TEXT, Unfit, block, need

ARC = 270
"""The degrees that stand for 100% on concentric arcs. The last quarter holds the labels."""


def arcs(frame: Frame, box: Box, pen: Pen) -> None:
    """Concentric tracks, each filled to a share, with its label leading into it."""
    items, colors = frame.items, item_colors(pen, frame, varied=True)
    r = min(box.h / 2, box.w / 2) - 20
    pitch = min(r * 0.7 / len(items), 64)
    need(box, 2 * (27 * len(items) / 0.7 + 20))
    if pitch < 26.9:
        raise Unfit
    figures = [pen.figure(item.values[0].shown, int(min(pitch * 0.68, 38))) for item in items]
    indent = max(figure.w for figure in figures) + 26
    for size in range(int(min(pitch * 0.56, 24)), SMALLEST_TEXT - 2, -1):
        labels = [
            block(i.text, pen.font(600), max(size, SMALLEST_TEXT), box.w - r - 20 - indent, 1.1)
            for i in items
        ]
        if max(label.h for label in labels) <= pitch - 3:
            break
    else:
        raise Unfit
    left = max(max(label.w for label in labels) + indent, r + 20)
    centre = cx, cy = box.cx + (left - r - 20) / 2, box.cy
    bezel(centre, r + 20, pen, ARC)
    for row, (item, color, figure, label) in enumerate(zip(items, colors, figures, labels, strict=True)):
        outer, value = r - row * pitch, item.values[0]
        track = Wedge(cx, cy, outer - pitch * 0.8, outer, 0, ARC)
        arc(value, track, color, f"{frame.index}.{row}", pen, "arc")
        middle = cy - outer + pitch * 0.4
        pen.value(value, figure, cx - 12, middle - figure.h / 2, "right", pen.tint(color, figure.size))
        pen.put(label, cx - indent, middle - label.h / 2, None, "right", cells=item.cells)
    end = block("100%", pen.font(), SMALLEST_TEXT)
    pen.put(end, cx - r - 20, cy - end.h - 4, pen.on.muted, role="axis")
    host_motif(centre, r - len(items) * pitch - 4, pen)


def orbit(frame: Frame, box: Box, pen: Pen) -> None:
    """Figures on either side of the motif, each tied to it by a spoke."""
    items, colors = frame.items, item_colors(pen, frame, varied=True)
    left, centre = -(-len(items) // 2), (box.cx, box.cy)
    r = hub_radius(box)
    node = min(box.h / left * 0.36, r / 4)
    angles = [
        way * degrees(acos(1 - (2 * n + 1) / count))
        for way, count in ((-1, left), (1, len(items) - left))
        for n in range(count)
    ]
    for reach, opacity in ((1, 0.07), (0.8, 0.1)):
        pen.marks.append(Circle(*centre, r * reach, fill=fade(pen.theme.tint, opacity)))
    pen.marks.append(Circle(*centre, r, stroke=fade(pen.on.ink, 0.35), stroke_width=2))
    bezel(centre, r * 0.64, pen)
    host_motif(centre, r * 0.54, pen)
    nodes = lay_spokes(frame, box, pen, colors, angles, r, node)
    for index, (item, color, (x, y)) in enumerate(zip(items, colors, nodes, strict=True)):
        foot = polar(centre, r * 0.67, degrees(atan2(x - box.cx, box.cy - y)))
        pen.line([foot, (x, y)], color, 2.5)
        size = node if item.icon or is_share(item) else node * 0.55
        pen.marks += [Circle(*foot, 5, fill=color), Circle(x, y, size, fill=mix(pen.on.ground, color, 0.25))]
        if is_share(item):
            pen.marks.append(Circle(x, y, size * 0.66, fill=pen.on.ground))
            arc(item.values[0], Wedge(x, y, size * 0.66, size, 0, 360), color, f"{frame.index}.{index}", pen)
        if item.icon:
            pen.badge(item.icon, x, y, size * (1.14 if is_share(item) else 1.7), color)
        elif not is_share(item):
            pen.marks.append(Circle(x, y, size * 0.7, fill=color))


def rose(frame: Frame, box: Box, pen: Pen) -> None:
    """Petals of equal angle, whose areas are the values."""
    colors, centre = item_colors(pen, frame, varied=True), (box.cx, box.cy)
    r, sweep = hub_radius(box), 360 / len(frame.items)
    inner, outer = r * 0.34, r * 0.92
    radii = [sqrt(inner**2 + (outer**2 - inner**2) * (n or 0) / frame.high) for n in frame.numbers]
    tie(frame, box, pen, colors, [(reach, (n + 0.5) * sweep) for n, reach in enumerate(radii)])
    pen.marks.append(Circle(*centre, r * 0.97, stroke=fade(pen.on.ink, 0.3), stroke_width=1.5))
    for n, (item, color, reach) in enumerate(zip(frame.items, colors, radii, strict=True)):
        datum = Datum(item.values[0].ref, "petal", "area", f"{frame.index}")
        pen.marks.append(Wedge(*centre, inner, outer, n * sweep + 1.5, sweep - 3, fill=fade(color, 0.14)))
        pen.marks.append(
            Wedge(*centre, inner, reach, n * sweep + 1.5, sweep - 3, fill=pen.paint(color), datum=datum)
        )
    host_motif(centre, inner * 0.9, pen)
