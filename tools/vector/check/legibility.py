"""Can every piece of text be read: whole, clear of other things, large enough and in contrast?"""

from collections import defaultdict
from collections.abc import Iterator

from showtable.tools.vector.check.ground import Backdrop, backdrop_of, fill_at
from showtable.tools.vector.check.proportion import Fault
from showtable.tools.vector.scene import (
    Box,
    Icon,
    Mark,
    Picture,
    Scene,
    Shape,
    Text,
)
from showtable.tools.vector.scene.colors import contrast, over
from showtable.tools.vector.scene.geometry import bounds
from showtable.tools.vector.text.measure import line_boxes, missing_glyphs

SMALLEST = 12
BAND = 48
"""Marks are filed by horizontal band, so that the work grows with their number and not with its square."""


def wanted_contrast(text: Text) -> float:
    """WCAG's level AA."""
    return 3 if text.size >= 24 or (text.size >= 18.5 and text.font.weight >= 700) else 4.5


def legibility_faults(scene: Scene) -> Iterator[Fault]:
    bands: dict[int, list[tuple[float, float, float, float, int, Box]]] = defaultdict(list)
    lines: list[tuple[int, Box, Text]] = []
    for depth, mark in enumerate(scene.marks):
        if isinstance(mark, Text):
            boxes = [box for box in line_boxes(mark) if box.w]
            lines += [(depth, box, mark) for box in boxes]
            if boxes and (absent := missing_glyphs(mark.lines, mark.font)):
                yield "missing_glyph", f"No installed font has {absent!r}.", boxes[0]
            if boxes and mark.size < SMALLEST:
                yield "small_text", f"{mark.lines[0]!r} is only {mark.size:.0f} px.", boxes[0]
        elif isinstance(mark, Icon):
            boxes = [Box(mark.x, mark.y, mark.size, mark.size).inset(mark.size * 0.08, mark.size * 0.08)]
        elif isinstance(mark, Picture) or mark.fill is None:
            continue
        else:
            box = bounds(mark)
            boxes = [box] if (box.w > 3 and box.h > 3) or mark.datum else []
            if mark.datum and not _on_page(box, scene):
                yield "clipped", f"A {mark.datum.mark} runs off the page.", box
        for box in boxes:
            x, y, w, h = box
            entry = (x, y, x + w, y + h, depth, box)
            for band in range(max(int(y // BAND), 0), int(min(y + h, scene.height) // BAND) + 1):
                bands[band].append(entry)
    backdrop = backdrop_of(scene)
    for depth, box, text in lines:
        if not _on_page(box, scene):
            yield "clipped", f"{text.lines[0]!r} runs off the page.", box
            continue
        left, top, right, bottom = box.x + 1, box.y + 1, box.x + box.w - 1, box.y + box.h - 1
        near = {
            level: area
            for band in range(int(top // BAND), int(bottom // BAND) + 1)
            for x0, y0, x1, y1, level, area in bands[band]
            if x0 < right and left < x1 and y0 < bottom and top < y1 and level != depth
        }
        neighbours = [(level > depth, scene.marks[level], near[level]) for level in sorted(near)]
        if fault := _fault_among(text, box, neighbours, backdrop):
            yield *fault, box


def _on_page(box: Box, scene: Scene) -> bool:
    x, y, w, h = box
    return x >= -0.5 and y >= -0.5 and x + w <= scene.width + 0.5 and y + h <= scene.height + 0.5


def _fault_among(
    text: Text, box: Box, neighbours: list[tuple[bool, Mark, Box]], backdrop: Backdrop
) -> tuple[str, str] | None:
    """Judged at the two ends of the line."""
    y, left, right = box.cy, box.x + 1, box.right - 1
    first, last = backdrop.at(left, y), backdrop.at(right, y)
    for on_top, mark, area in neighbours:
        if isinstance(mark, Icon):
            return "overlap", f"{text.lines[0]!r} overlaps an icon."
        if isinstance(mark, Text) and not on_top:
            return "overlap", f"{text.lines[0]!r} overlaps {mark.lines[0]!r}."
        if isinstance(mark, Shape):
            start, end = fill_at(mark, area, left, y), fill_at(mark, area, right, y)
            if on_top and (
                7 in (len(start or ""), len(end or "")) or (mark.datum and fill_at(mark, area, box.cx, y))
            ):
                return "overlap", f"{text.lines[0]!r} is covered by a shape."
            if mark.datum and (start is None) != (end is None):
                return "overlap", f"{text.lines[0]!r} runs over the edge of a {mark.datum.mark}."
            first, last = over(start, first) if start else first, over(end, last) if end else last
    for color in (text.color, *(span.color for span in text.spans)):
        ratio = min(contrast(over(color, first), first), contrast(over(color, last), last))
        if ratio < wanted_contrast(text):
            return "low_contrast", f"{text.lines[0]!r} has a contrast of {ratio:.1f} to 1."
    return None
