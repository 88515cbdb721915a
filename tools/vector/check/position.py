"""Does each label, value, swatch and tick stand with the thing that it names?"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, combinations
from math import pi

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.check.nearness import Nearness, gap, nearness
from showtable.tools.vector.check.page import Fault, Page, Printed
from showtable.tools.vector.check.sizes import PIXELS
from showtable.tools.vector.scene import Box, Circle, Icon, Poly, Shape
from showtable.tools.vector.scene.geometry import bounds


def position_faults(page: Page) -> Iterator[Fault]:
    yield from _tick_faults(page)
    yield from _key_faults(page)
    yield from _title_faults(page)
    tied = [each for each in page.texts if each.text.cells]
    swatches = [(guide.key, bounds(guide)) for guide in page.guides if guide.key]
    shown: dict[tuple[int, CellRef], list[Printed]] = defaultdict(list)
    for each in tied:
        shown[each.panel, each.text.cells[0]].append(each)
    runs: dict[Hashable, list[tuple[Printed, Box]]] = defaultdict(list)
    in_key, on_page = set(), {ref for panel, ref in shown if panel >= 0}
    for each, near in zip(tied, nearness(page, tied), strict=True):
        t, r, c = ref = each.text.cells[0]
        label = CellRef(t, r, page.document.tables[t].label_column or 0)
        labels, headers = shown.get((each.panel, label), []), shown.get((each.panel, CellRef(t, -1, c)), [])
        is_name = r < 0 or page.document.tables[t].columns[c].role in ("label", "group")
        repeated = is_name and len(shown[each.panel, ref]) > 1
        if _is_caption(each, page) if repeated else not is_name and page.document.cell(ref).missing:
            continue
        right, keyable = True, not each.text.anchor and (is_name or (near and near.alone_in_row))
        owes_label = not is_name and each.panel >= 0 and (near is None or near.banded)
        if owes_label and not labels and label in on_page:
            right = False  # its label is in another panel, or another column of the page
        elif keyable and (key := _swatch_beside(each, swatches)):
            in_key.add(each.depth)
            right = key == ref or (r >= 0 and key.row == r)
        elif near and near.beside is not None:
            right = near.beside or (r < 0 and _is_caption(each, page))
            right = right or (not is_name and near.listable and _is_listed(each, near, labels, headers))
        elif near:
            runs[each.panel, t, c if r >= 0 else None].append((each, near.own))
        # The cells of a table or a card keep the order of their labels, and of their headers.
        orders = [(("column", c), labels)] * (near is None or near.beside is None)
        orders += [(("row", r), headers)] * (near is None or near.tabular)
        for run, heads in () if is_name else orders:
            if len(heads) == 1 and not heads[0].text.anchor and heads[0].depth not in in_key:
                runs[each.panel, t, run].append((each, heads[0].box))
        if not right:
            yield _misplaced(page, each, "does not stand with its own mark")
    for pairs in runs.values():
        yield from (_misplaced(page, each, "has changed places") for each in _out_of_order(pairs))
    for one, other in combinations([each for each in tied if each.text.anchor], 2):
        if one.text.role == other.text.role and _crossed(one, other) and not _is_led(one, page):
            yield _misplaced(page, one, "stands at another's leader line")


def _is_caption(printed: Printed, page: Page) -> bool:
    """A name right beside a figure of its own, or heading a line of them, needs no other place."""
    ref, box = printed.text.cells[0], printed.box
    own = 2 if ref.row < 0 else 1
    figures = [
        each.box
        for each in page.texts
        if each.text.role == "value" and each.text.cells and each.text.cells[0][own] == ref[own]
    ]
    in_line = sum(box.y <= each.cy <= box.bottom for each in figures)
    return in_line > 1 or any(gap(each, box) < printed.text.size for each in figures)


def _misplaced(page: Page, printed: Printed, how: str) -> Fault:
    kind = "misplaced_value" if page.is_quantity(printed.text.cells[0]) else "misplaced_label"
    return kind, f"{printed.words!r} {how}.", printed.box


def _swatch_beside(printed: Printed, swatches: Sequence[tuple[CellRef, Box]]) -> CellRef | None:
    """The key of the swatch that opens its line, or the line above."""
    header, size, box = printed.text.cells[0].row < 0, printed.text.size, printed.lines[0]
    beside = [
        (sideways + 4 * abs(at.cy - box.cy), key)
        for key, at in swatches
        if (key.row < 0) == header
        and -size <= box.cy - at.cy <= size * (1 if header else 2.5)
        and 0 <= (sideways := max(box.x - at.right, at.x - box.right)) <= size * 1.2
    ]
    return min(beside)[1] if beside else None


def _is_listed(printed: Printed, near: Nearness, labels: list[Printed], headers: list[Printed]) -> bool:
    """A figure away from its mark is in line with its label, its header, or if need be both."""
    box, size = printed.box, printed.text.size

    def in_line(head: Printed) -> bool:
        level = head.box.y <= box.cy <= head.box.bottom or box.y <= head.box.cy <= box.bottom
        return level or (
            head.box.x < box.right
            and box.x < head.box.right
            and (not near.alone_in_row or gap(box, head.box) < size or near.standing)
        )

    by_label, by_header = any(map(in_line, labels)), any(map(in_line, headers))
    return (by_label and (by_header or near.alone_in_row)) or (by_header and near.alone_in_column)


def _out_of_order(pairs: list[tuple[Printed, Box]]) -> Iterator[Printed]:
    """Texts that come after another across the page or down it, while what they name comes before."""
    for axis in (0, 1) if len(pairs) > 1 else ():
        ended = sorted((each.box[axis] + each.box[axis + 2], own[axis], own) for each, own in pairs)
        edges, latest = [end for end, _, _ in ended], list(accumulate((entry[1:] for entry in ended), max))
        for each, own in pairs:
            if not (before := bisect_right(edges, each.box[axis])):
                continue
            start, other = latest[before - 1]
            # Cards side by side may set their lines in different orders.
            carded = _level(each.box, own, 1 - axis) or not _level(own, other, 1 - axis)
            apart = carded and not _level(each.box, other, 1 - axis)
            if start > own[axis] + own[axis + 2] - 0.5 and not apart:
                yield each


def _level(a: Box, b: Box, axis: int) -> bool:
    return a[axis] <= b[axis] + b[axis + 2] and b[axis] <= a[axis] + a[axis + 2]


def _crossed(one: Printed, other: Printed) -> bool:
    """Each is nearer the other's anchor, so that the two would be plainly better the other way round."""
    assert one.text.anchor and other.text.anchor
    a, b = Box(*one.text.anchor, 0, 0), Box(*other.text.anchor, 0, 0)
    if a.x == b.x and one.text.x == other.text.x:  # a list, as at the ends of lines
        return (one.box.cy - other.box.cy) * (a.y - b.y) < -one.text.size
    margin = one.text.size
    return (
        gap(one.box, b) + margin < gap(one.box, a) / 2 and gap(other.box, a) + margin < gap(other.box, b) / 2
    )


def _is_led(printed: Printed, page: Page) -> bool:
    """A line does run from the text to its anchor."""
    assert printed.text.anchor
    anchor, reach = Box(*printed.text.anchor, 0, 0), printed.text.size
    lines = (mark.points for mark in page.scene.marks if isinstance(mark, Poly) and not mark.vertices)
    return any(
        gap(Box(*a, 0, 0), anchor) < reach and gap(Box(*b, 0, 0), printed.box) < reach / 2
        for points in lines
        for a, b in ((points[0], points[-1]), (points[-1], points[0]))
    )


def _title_faults(page: Page) -> Iterator[Fault]:
    """Where two values place each point, a header stands by the figures of its own axis or key."""
    scales = {}
    for name, (first, *_) in page.across.items():
        if first.datum.across and page.is_quantity(ref := first.datum.across[1]):
            scales[ref._replace(row=-1)] = name
    if not scales:
        return
    scales |= {marks[0].datum.cell._replace(row=-1): name for name, marks in page.on_scale.items()}
    figures = [(each.box, each.text.tick.scale) for each in page.texts if each.text.tick]
    figures += [
        (bounds(each), each.tick.scale) for each in page.guides if each.tick and isinstance(each, Circle)
    ]
    for each in page.texts:
        if figures and each.text.cells and (own := scales.get(each.text.cells[0])):
            nearest = min((gap(each.box, box), name) for box, name in figures)[1]
            if nearest != own and not _is_caption(each, page):
                yield _misplaced(page, each, "stands by another's axis")


def _colors(mark: object) -> set[str]:
    if isinstance(mark, Shape):
        paints = (mark.fill,) if isinstance(mark.fill, str) else mark.fill[:2] if mark.fill else ()
        return {paint[:7] for paint in (*paints, mark.stroke) if isinstance(paint, str)}
    return {mark.color[:7]} if isinstance(mark, Icon) else set()


def _key_faults(page: Page) -> Iterator[Fault]:
    """A swatch has its own marks' colour, and not that of others."""
    swatches = [guide for guide in page.guides if guide.key]
    if not swatches:
        return
    used: dict[tuple[int, int, int], set[str]] = defaultdict(set)
    for each in page.marks:
        t, r, c = each.datum.cell
        colors = _colors(each.mark) - {page.scene.ground}
        for name in ((t, r, -1), (t, -1, c), (t, -1, -1)):
            used[name] |= colors
    for swatch in swatches:
        assert swatch.key
        t, r, c = swatch.key
        own, colors = used[t, r, c if r < 0 else -1], _colors(swatch)
        color = (
            {swatch.fill[:7]} if isinstance(swatch.fill, str) and swatch.fill != page.scene.ground else colors
        )
        if own and not color & own and (swatch.fill or color & used[t, -1, -1]):
            yield (
                "wrong_key",
                f"The key for {page.document.cell(swatch.key).text!r} is not in its marks' colour.",
                bounds(swatch),
            )


def _tick_faults(page: Page) -> Iterator[Fault]:
    """Guides lie on their value. A figure may stand on its gridline, or slide in from the page's edge."""
    scales = page.scene.scales
    ticks = [(guide, guide.tick, bounds(guide), PIXELS) for guide in page.guides]
    for each in page.texts:
        if each.text.tick and each.text.id != "kit-key":  # "One tree = 5,000" stands nowhere on its scale
            ticks.append((Shape(), each.text.tick, each.box, each.text.size * 0.8))
    for shape, tick, box, slack in ticks:
        if tick is None or (scale := scales.get(tick.scale)) is None or (scale.log and tick.value <= 0):
            continue
        at = scale(tick.value)
        if scale.axis in ("x", "y"):
            low, high = (box.x, box.right) if scale.axis == "x" else (box.y, box.bottom)
            wrong = not low - slack <= at <= high + slack
        else:
            wrong = (
                scale.axis == "area" and isinstance(shape, Circle) and abs(shape.r - (at / pi) ** 0.5) > 0.5
            )
        if wrong:
            yield "wrong_tick", f"The tick for {tick.value:g} is not at that value.", box
