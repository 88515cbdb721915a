"""Is each mark of a map where the atlas puts the place that its row names?"""

from collections.abc import Iterator

from showtable.tools.vector.atlas import locate, view
from showtable.tools.vector.check.page import Fault, Page
from showtable.tools.vector.check.sizes import PIXELS
from showtable.tools.vector.scene import Circle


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
