"""Can every piece of text be read: whole, clear of other things, large enough and in contrast?"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from showtable.tools.vector.check.ground import Backdrop, backdrop_of, fill_at, flattened
from showtable.tools.vector.check.page import Fault, Page
from showtable.tools.vector.scene import Box, Group, Icon, Point, Scene, Shape, Text
from showtable.tools.vector.scene.colors import contrast, over
from showtable.tools.vector.scene.geometry import bounds, turn
from showtable.tools.vector.text.measure import line_boxes, missing_glyphs

SMALLEST = 12
BAND = 48
"""Marks are filed by horizontal band, so that the work grows with their number and not with its square."""
_Near = tuple[int, Shape | Icon | Text, Box]


def wanted_contrast(text: Text) -> float:
    """WCAG's level AA."""
    return 3 if text.size >= 24 or (text.size >= 18.5 and text.font.weight >= 700) else 4.5


def legibility_faults(page: Page) -> Iterator[Fault]:
    scene = page.scene
    # What lies under and over the words of an illustrated page is measured on its pixels, by its kit.
    illustrated = any(isinstance(mark, Group) for mark in scene.backdrop)
    for placed in page.marks:
        if not _on_page(placed.box, scene):
            yield "clipped", f"A {placed.datum.mark} runs off the page.", placed.box
    bands: dict[int, list[tuple[float, float, float, float, _Near]]] = defaultdict(list)
    for thing in _things(page, illustrated):
        x, y, w, h = thing[2]
        entry, bottom = (x, y, x + w, y + h, thing), y + h if y + h < scene.height else scene.height
        for band in range(int(y // BAND) if y > 0 else 0, int(bottom // BAND) + 1):
            bands[band].append(entry)
    backdrop = None if illustrated else backdrop_of(scene)
    for printed in page.texts:
        text, depth = printed.text, printed.depth
        if absent := missing_glyphs(text.lines, text.font):
            yield "missing_glyph", f"No installed font has {absent!r}.", printed.box
        if text.size < SMALLEST:
            yield "small_text", f"{printed.words!r} is only {text.size:.0f} px.", printed.box
        for line, box in enumerate(printed.lines):
            if not _on_page(box, scene):
                yield "clipped", f"{printed.words!r} runs off the page.", box
                continue
            left, top, right, bottom = box.x + 1, box.y + 1, box.x + box.w - 1, box.y + box.h - 1
            near = {
                (thing[0], id(thing)): thing
                for band in range(int(top // BAND), int(bottom // BAND) + 1)
                for x0, y0, x1, y1, thing in bands[band]
                if x0 < right and left < x1 and y0 < bottom and top < y1 and thing[0] != depth
            }
            neighbours = sorted(near.values(), key=lambda thing: thing[0])
            if fault := _fault_among(text, depth, _spine(text, line, box), neighbours, backdrop):
                yield *fault, box


def _things(page: Page, illustrated: bool) -> Iterator[_Near]:
    for printed in page.texts:
        for box in printed.lines:
            yield printed.depth, printed.text, box
    for depth, mark in enumerate(page.scene.marks):
        if isinstance(mark, Icon):
            yield (
                depth,
                mark,
                Box(mark.x, mark.y, mark.size, mark.size).inset(mark.size * 0.08, mark.size * 0.08),
            )
        elif not illustrated and (isinstance(mark, Group) or (isinstance(mark, Shape) and mark.fill)):
            for shape in flattened(mark):
                box = bounds(shape)
                if (box.w > 3 and box.h > 3) or shape.datum:
                    yield depth, shape, box


def _on_page(box: Box, scene: Scene) -> bool:
    x, y, w, h = box
    return x >= -0.5 and y >= -0.5 and x + w <= scene.width + 0.5 and y + h <= scene.height + 0.5


def _upright(text: Text) -> list[Box]:
    return [box for box in line_boxes(replace(text, angle=0)) if box.w]


def _turned(point: Point, angle: float, about: Text) -> Point:
    a, b, c, d, e, f = turn(angle, about.x, about.y)
    return a * point[0] + c * point[1] + e, b * point[0] + d * point[1] + f


def _spine(text: Text, line: int, box: Box) -> list[Point]:
    """The two ends of a line, and its middle."""
    x, y, w, h = _upright(text)[line] if text.angle else box
    points = [(x + 1, y + h / 2), (x + w - 1, y + h / 2), (x + w / 2, y + h / 2)]
    return [_turned(point, text.angle, text) for point in points] if text.angle else points


def _parted(one: Text, other: Text) -> bool:
    """Seen along one slanted text, does the other lie clear of it?"""
    for own in _upright(one):
        for x, y, w, h in _upright(other):
            corners = ((x, y), (x + w, y), (x, y + h), (x + w, y + h))
            xs, ys = zip(
                *(_turned(_turned(p, other.angle, other), -one.angle, one) for p in corners), strict=True
            )
            if own.inset(1, 1).overlaps(Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))):
                return False
    return True


def _fault_among(
    text: Text, depth: int, spine: list[Point], neighbours: list[_Near], backdrop: Backdrop | None
) -> tuple[str, str] | None:
    left, right, middle = spine
    first, last = (backdrop.at(*left), backdrop.at(*right)) if backdrop else ("#ffffff", "#ffffff")
    for level, mark, area in neighbours:
        if isinstance(mark, Icon):
            return "overlap", f"{text.lines[0]!r} overlaps an icon."
        if isinstance(mark, Text):
            slanted = text.angle % 90 or mark.angle % 90
            if level < depth and not (slanted and (_parted(text, mark) or _parted(mark, text))):
                return "overlap", f"{text.lines[0]!r} overlaps {mark.lines[0]!r}."
            continue
        start, end = fill_at(mark, area, *left), fill_at(mark, area, *right)
        opaque = 7 in (len(start or ""), len(end or ""))
        if level > depth and (opaque or (mark.datum and fill_at(mark, area, *middle))):
            return "overlap", f"{text.lines[0]!r} is covered by a shape."
        # Words may cross a border on a map or a pale ribbon, if they can be read on both sides.
        if mark.datum and mark.datum.channel != "shade" and opaque and (start is None) != (end is None):
            return "overlap", f"{text.lines[0]!r} runs over the edge of a {mark.datum.mark}."
        first, last = over(start, first) if start else first, over(end, last) if end else last
    for color in (text.color, *(span.color for span in text.spans)) if backdrop else ():
        ratio = min(contrast(over(color, first), first), contrast(over(color, last), last))
        if ratio < wanted_contrast(text):
            return "low_contrast", f"{text.lines[0]!r} has a contrast of {ratio:.1f} to 1."
    return None
