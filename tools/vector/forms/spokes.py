"""Sets each category's text to the left or right of a round figure, at the end of a spoke."""

from collections.abc import Sequence
from math import cos, radians, sqrt

from showtable.tools.vector.forms.blurbs import blurb, height_of, write
from showtable.tools.vector.forms.parts import spread
from showtable.tools.vector.forms.rounds import polar
from showtable.tools.vector.frame import Frame
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Align, Box, Circle, Point
from showtable.tools.vector.scene.colors import mix
from showtable.tools.vector.text.fitting import SMALLEST_TEXT, Unfit, need

NARROWEST = 160
"""The least room for text at each side."""
GAP = 20


def hub_radius(box: Box) -> float:
    return min(box.h / 2 - 10, box.w * 0.19)


def lay_spokes(
    frame: Frame, box: Box, pen: Pen, colors: Sequence[str], angles: Sequence[float], r: float, node: float
) -> list[Point]:
    """Write each row near its angle, outside a node that lies `r` from the middle. Returns the nodes."""
    width = min(box.w / 2 - r - node - GAP, 460)
    if width < NARROWEST:
        raise Unfit
    right = [index for index, angle in enumerate(angles) if angle % 360 < 180]
    sides = {1: right, -1: [index for index in range(len(angles)) if index not in right]}
    for size in (22, 20, 18, SMALLEST_TEXT):
        texts = [blurb(frame, item, width, size, pen) for item in frame.items]
        heights = [max(height_of(lines), 2 * node) + size * 0.8 for lines in texts]
        least = max(sum(heights[index] for index in side) for side in sides.values())
        if least <= box.h:
            break
    need(box, max(least, 420))
    nodes = [(0.0, 0.0)] * len(angles)
    for way, side in sides.items():
        wanted = [box.cy - r * cos(radians(angles[index])) for index in side]
        tops = spread(wanted, [heights[index] for index in side], box.y, box.bottom)
        for index, top in zip(side, tops, strict=True):
            level, lines = top + heights[index] / 2, texts[index]
            reach = sqrt(max(r**2 - (level - box.cy) ** 2, r**2 / 4))
            nodes[index] = box.cx + way * reach, level
            # A tall text must clear the figure at its nearest corner, not only at its middle.
            near = max(abs(level - box.cy) - height_of(lines) / 2, 0)
            x = box.cx + way * (max(reach + node, sqrt(max(r**2 - near**2, 0))) + GAP)
            align: Align = "left" if way > 0 else "right"
            write(lines, x, level - height_of(lines) / 2, colors[index], pen, align)
    return nodes


def tie(frame: Frame, box: Box, pen: Pen, colors: Sequence[str], tips: Sequence[tuple[float, float]]) -> None:
    """A spoke from each piece's tip, given as radius and angle, to its text."""
    r, icons = hub_radius(box), any(item.icon for item in frame.items)
    node = min(36, box.h / len(tips) * 0.5) if icons else 13
    nodes = lay_spokes(frame, box, pen, colors, [angle for _, angle in tips], r + node + 44, node)
    for item, color, (reach, angle), (x, y) in zip(frame.items, colors, tips, nodes, strict=True):
        tip, bend = (polar((box.cx, box.cy), each, angle) for each in (reach, r + 10))
        pen.line([tip, bend, (x, y)], color, 2.5)
        halo = Circle(x, y, node, fill=mix(pen.on.ground, color, 0.15), stroke=color, stroke_width=2.5)
        pen.marks.append(halo)
        if icons:
            pen.badge(item.icon, x, y, node * 1.64, color)
        else:
            pen.marks.append(Circle(x, y, node / 2, fill=color))
