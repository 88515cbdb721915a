"""Is each mark of a map where the atlas puts the place that its row names?"""

from bisect import bisect_right
from collections.abc import Iterator

from showtable.tools.vector.atlas import locate, view
from showtable.tools.vector.check.page import Fault, Page
from showtable.tools.vector.check.sizes import PIXELS
from showtable.tools.vector.scene import Circle, Rect


def place_faults(page: Page) -> Iterator[Fault]:
    placed = [(each, each.datum.place) for each in page.marks if each.datum.place]
    for t in {each.datum.cell.table for each, _ in placed}:
        table = page.document.tables[t]
        atlas, codes = locate(tuple(table.label(r) for r in range(len(table.rows))))
        places = view(atlas, codes).places
        for each, names in (pair for pair in placed if pair[0].datum.cell.table == t):
            place, box = places.get(codes[each.datum.cell.row]), each.box
            across, down = (page.scene.scales[name] for name in names)
            if isinstance(each.mark, Circle):
                box = box.inset(box.w / 2, box.h / 2)
            near = box.inset(-PIXELS, -PIXELS)
            if not (
                place
                and near.x <= across(place.heart.real) <= near.right
                and near.y <= down(place.heart.imag) <= near.bottom
            ):
                yield "wrong_place", f"{page.about(each)} is not at that place.", each.box


def class_faults(page: Page) -> Iterator[Fault]:
    """Each region has the colour that the stepped key gives its value."""
    swatches = [mark for mark in page.scene.marks if isinstance(mark, Rect) and not mark.datum]
    for name, marks in page.on_scale.items():
        if not (marks[0].datum.place and marks[0].datum.channel == "shade"):
            continue
        steps = sorted(
            (tick.value, each.box) for each in page.texts if (tick := each.text.tick) and tick.scale == name
        )
        places = [box.cx for _, box in steps]
        if places not in (sorted(places), sorted(places, reverse=True)):
            yield "wrong_tick", "The key's steps are out of order.", steps[0][1]
        classes = [
            {
                swatch.fill
                for swatch in swatches
                if 0 < box.y - swatch.y < 4 * swatch.h
                and min(abs(box.cx - swatch.x), abs(box.cx - swatch.x - swatch.w)) < 4
            }
            for _, box in steps
        ]
        for each in marks:
            at = bisect_right([value for value, _ in steps], each.value or 0)
            beside = classes[max(at - 1, 0) : at + 1]  # the steps on either side of its class
            if not beside or any(getattr(each.mark, "fill", None) not in fills for fills in beside):
                yield "wrong_key", f"{page.about(each)} has not the key's colour for its value.", each.box
