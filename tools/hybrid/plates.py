"""What the words and marks stand on: the painting itself where it is quiet, and a plate where it is not."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from showtable.tools.hybrid.pixels import inks, is_lost, is_smooth, least_contrast, tones
from showtable.tools.hybrid.spread import Spread
from showtable.tools.vector.check.legibility import wanted_contrast
from showtable.tools.vector.kits.format.part import picture
from showtable.tools.vector.scene import SCENERY, Box, Group, Rect, Shape, Text
from showtable.tools.vector.scene.colors import contrast, is_dark, legible, mix
from showtable.tools.vector.scene.geometry import union
from showtable.tools.vector.scene.thorvg import Pixels
from showtable.tools.vector.scene.transform import box_of

_SAME = 1.15  # the contrast that a chart's ground may have with its theme's
_CARD, _TAG, _EDGE = 18, 9, 20  # two corner radii, and the least room between a card and the page's edge


class Plate(NamedTuple):
    box: Box
    color: str
    radii: tuple[float, float, float, float]
    raised: bool = True
    """It casts a shadow."""
    low: bool = False
    """It lies under a kit's lanes and vessels, and not over them."""

    @property
    def shape(self) -> Rect:
        edge = mix(self.color, "#ffffff", 0.16) if is_dark(self.color) and self.raised else None
        return Rect(*self.box, self.radii, fill=self.color, stroke=edge, stroke_width=1)


def plates_for(spread: Spread, painting: Pixels) -> list[Plate]:
    """From the lowest to the highest."""
    return _under_kit(spread, painting) if spread.illustrated else _under_chart(spread, painting)


def inked(text: Text, ground: Pixels) -> Text:
    """With each colour strengthened as far as its ground needs."""
    dark, _, light = tones(box_of(text), ground)
    wanted = wanted_contrast(text)
    weak = {color for color, box in inks(text) if least_contrast(color, box, ground) < wanted}

    def strong(color: str) -> str:
        return legible(color, light if is_dark(light) else dark, wanted + 1) if color in weak else color

    spans = tuple(span._replace(color=strong(span.color)) for span in text.spans)
    return replace(text, color=strong(text.color), spans=spans)


def _under_chart(spread: Spread, painting: Pixels) -> list[Plate]:
    """A chart's grid, tracks and gaps are mixed from its theme's ground, which a painting seldom matches."""
    unit, drawn, ground = spread.unit, spread.drawn, spread.plain.ground[:7]
    content = spread.marks_box if spread.beside else union([spread.marks_box, spread.title_box])
    gaps = content.x, content.y, drawn.right - content.right, drawn.bottom - content.bottom
    frame = drawn.inset(*[min(_EDGE * unit, max(min(gaps) - 16, 0))] * 2)
    card = _within(content.inset(-28 * unit, -drawn.h), frame) if spread.beside else frame
    if spread.beside:  # it reaches the frame on the side away from the title
        card = union([card, Box(frame.right if card.cx > spread.title_box.cx else frame.x, card.y, 0, 0)])
    band = next((m for m in spread.plain.marks if m.id == SCENERY and isinstance(m, Rect)), None)
    plates = [_plate(card, ground, _CARD * unit)]
    if band and not spread.beside:
        top = card._replace(h=band.h - card.y)
        return [*plates, Plate(top, str(band.fill), (_CARD * unit, _CARD * unit, 0, 0), raised=False)]
    if is_smooth(card, painting) and all(contrast(tone, ground) <= _SAME for tone in tones(card, painting)):
        plates = []
    if spread.beside and not _quiet(spread, spread.title, painting):
        left = card.cx > spread.title_box.cx
        x, right = (frame.x, card.x - _EDGE * unit) if left else (card.right + _EDGE * unit, frame.right)
        pad = spread.title_box.y - frame.y
        box = Box(x, frame.y, right - x, spread.title_box.h + 2 * pad)
        box = _within(union([box, spread.title_box.inset(-8, -8)]), frame)
        plates.append(_plate(box, spread.ground(spread.title_box), _CARD * unit))
    return plates


def _under_kit(spread: Spread, painting: Pixels) -> list[Plate]:
    unit, page, plates = spread.unit, spread.page, []
    frame, title, words = page.inset(6, 6), spread.title, spread.exposed
    if _needs_card(spread, painting):
        box = union([spread.marks_box, *(box_of(text) for text in words if text.cells)])
        box = _within(box.inset(-24 * unit, -16 * unit), frame)
        plates.append(_plate(box, spread.ground(spread.marks_box), _CARD * unit)._replace(low=True))
        words = [text for text in words if not _holds(box, box_of(text))]
    if spread.floor:  # zero needs a real edge, and no painter puts one on a given pixel
        floor = page.below(spread.floor)
        below = [box_of(text) for text in spread.exposed if text.cells and box_of(text).y > floor.y - 2]
        plates.append(
            Plate(floor.inset(-2, 0), spread.ground(union(below or [floor])), (0, 0, 0, 0), low=True)
        )
        title, words = ([t for t in texts if box_of(t).y <= floor.y - 2] for texts in (title, words))
    elif (zero := spread.zero("x")) is not None:
        names = [text for text in words if text.cells and box_of(text).right <= zero]
        if names:
            box = union([spread.marks_box, *map(box_of, names)]).inset(-24 * unit, -18 * unit)
            box, corner = _within(box, frame._replace(w=zero - frame.x)), _CARD * unit
            plates.append(Plate(box, spread.ground(union([*map(box_of, names)])), (corner, 0, 0, corner)))
            words = [text for text in words if not _holds(box, box_of(text))]
    loose, painting = [], picture(spread.lanes, page, 1, painting.copy())
    if not _quiet(spread, title, painting):
        box = _within(spread.title_box.inset(-30 * unit, -26 * unit), frame)
        loose.append(_plate(box, spread.ground(spread.title_box), _CARD * unit))
    # Labels and values all have tags or none do, since a tag on some would read as emphasis.
    for kind in ([text for text in words if text.cells], *([text] for text in words if not text.cells)):
        for text in () if _quiet(spread, kind, painting) else kind:
            box = _within(box_of(text).inset(-12 * unit, -9 * unit), page.inset(2, 2))
            ground = spread.ground(box_of(text))  # toned down, as it was never meant to be seen in scraps
            loose.append(
                _plate(box, mix(ground, "#000000" if is_dark(ground) else "#ffffff", 0.55), _TAG * unit)
            )
    return [*plates, *_joined(loose)]


def _needs_card(spread: Spread, painting: Pixels) -> bool:
    """Whether a mark or a leader line would be lost, or units would be counted among painted things."""
    lines = [mark for mark in spread.body if isinstance(mark, Shape) and mark.stroke]
    units = (m for m in spread.data if isinstance(m, Group) and m.datum and m.datum.mark == "pictogram")
    return any(not is_smooth(box_of(row), painting) for row in units) or any(
        is_lost(mark, painting, spread.scenery) for mark in (*spread.data, *lines)
    )


def _quiet(spread: Spread, texts: Sequence[Text], painting: Pixels) -> bool:
    """Whether the painting is smooth under each text, and dark or light as its inks expect."""
    for text in texts:
        dark, _, light = tones(box := box_of(text), painting)
        expected = is_dark(spread.ground(box))
        fair = all(least_contrast(*ink, painting) >= 0.75 * wanted_contrast(text) for ink in inks(text))
        if not (fair and {is_dark(dark), is_dark(light)} == {expected} and is_smooth(box, painting)):
            return False
    return True


def _joined(plates: list[Plate]) -> list[Plate]:
    """Plates that overlap become one, in the colour of the larger."""
    plates = sorted(plates, key=lambda plate: -plate.box.w * plate.box.h)
    while pair := next(((a, b) for a, b in combinations(plates, 2) if a.box.overlaps(b.box)), None):
        plates.remove(pair[1])
        plates[plates.index(pair[0])] = pair[0]._replace(box=union([pair[0].box, pair[1].box]))
    return plates


def _plate(box: Box, color: str, radius: float) -> Plate:
    return Plate(box, color, (radius, radius, radius, radius))


def _holds(outer: Box, inner: Box) -> bool:
    return (
        outer.x <= inner.x
        and outer.y <= inner.y
        and inner.right <= outer.right
        and inner.bottom <= outer.bottom
    )


def _within(box: Box, frame: Box) -> Box:
    x, y = max(box.x, frame.x), max(box.y, frame.y)
    return Box(x, y, min(box.right, frame.right) - x, min(box.bottom, frame.bottom) - y)
