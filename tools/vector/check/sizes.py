"""Is each mark where its scale puts its cell, from the right baseline, with one scale for each unit?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isclose, pi
from statistics import median

from showtable.tools.tables.model import CellRef
from showtable.tools.tables.parse.units import SIZES
from showtable.tools.vector.check.page import LENGTHS, Fault, Page, Placed
from showtable.tools.vector.scene import Circle, Path, Poly, Rect, Scale, Shape, Wedge
from showtable.tools.vector.scene.colors import luminance
from showtable.tools.vector.scene.geometry import bounds, outline, union

PIXELS = 1.5
"""How far an edge or a point may be from its place."""
TOLERANCE = 0.004
"""For angles and areas, of the largest on the scale."""


def size_faults(page: Page) -> Iterator[Fault]:
    for name, everything in page.on_scale.items():
        for each in everything:
            if each.value is None:
                yield "invented_mark", f"{page.about(each)} stands for no number.", each.box
        if not (marks := [each for each in everything if each.value is not None]):
            continue
        if len(units := _units(page, marks)) > 1:
            yield "mixed_units", f"Values in {sorted(units)} share one scale.", marks[0].box
        scale, channel = page.scene.scales.get(name), marks[0].datum.channel
        if channel == "shade":
            yield from _shade_faults(page, marks)
        elif channel in ("area", "angle") or (not scale and any(is_ribbon(each) for each in marks)):
            yield from _proportion_faults(page, marks, scale)
        elif scale is None:
            yield "no_scale", f"{page.about(marks[0])} is on no scale.", marks[0].box
        else:
            yield from _place_faults(page, marks, scale)
            yield from _stack_faults(page, marks, scale)
    for track in page.guides:
        if track.track and not any(_fills(each, track) for each in page.on_scale.get(track.track, ())):
            yield "missing_mark", "A gauge has no mark in it.", bounds(track)
    for name, marks in page.across.items():
        yield from _across_faults(page, marks, page.scene.scales.get(name))


def _fills(placed: Placed, track: Shape) -> bool:
    mark = placed.mark
    if isinstance(mark, Wedge) and isinstance(track, Wedge):
        return (mark.cx, mark.cy) == (track.cx, track.cy)
    return True


def _units(page: Page, marks: Sequence[Placed]) -> set[str]:
    return {q.unit for each in marks if (q := page.document.cell(each.datum.cell).quantity)}


def ends(placed: Placed, axis: str) -> tuple[float, float]:
    x, y, w, h = placed.box
    return (x, x + w) if axis == "x" else (y, y + h)


def _dates_of(page: Page, ref: CellRef) -> list[float]:
    row = page.document.tables[ref.table].rows[ref.row]
    return [time for time in (row.time, *(cell.time for cell in row.cells)) if time is not None]


def _place_faults(page: Page, marks: list[Placed], scale: Scale) -> Iterator[Fault]:
    lengths = [each for each in marks if each.datum.channel in LENGTHS]
    amounts = [each for each in lengths if page.is_quantity(each.datum.cell)]
    spans_dates = all(e.datum.start and e.datum.start in _dates_of(page, e.datum.cell) for e in amounts)
    if not spans_dates and (scale.log or not min(scale.domain) <= 0 <= max(scale.domain)):
        yield (
            "no_zero",
            f"{page.about(amounts[0])} is on a scale that does not start at zero.",
            amounts[0].box,
        )
        return
    if scale.axis == "y" and not lengths and _rises_downwards(page, marks, scale):
        yield "wrong_place", f"{page.about(marks[0])} is on an axis that runs upside down.", marks[0].box
    pieces: dict[CellRef, list[Placed]] = defaultdict(list)
    for each in marks:
        if each.datum.channel in LENGTHS:
            pieces[each.datum.cell].append(each)
        elif not _is_at(each, scale, each.datum.start + (each.value or 0)):
            yield "wrong_place", f"{page.about(each)} is not at its value.", each.box
    for first, *rest in pieces.values():
        box = union([each.box for each in (first, *rest)]) if rest else first.box
        low, high = (box.x, box.right) if scale.axis == "x" else (box.y, box.bottom)
        near, far = sorted((scale(first.datum.start), scale(_end(page, first, spans_dates))))
        if abs((high - low) - (far - near)) > PIXELS:
            yield "wrong_size", f"{page.about(first)} is out of proportion.", box
        elif abs(low - near) > PIXELS:
            yield "off_baseline", f"{page.about(first)} does not start on its baseline.", box


def _end(page: Page, length: Placed, dated: bool) -> float:
    """The value at its far edge. From a date, that is another date, or a duration later."""
    quantity = page.document.cell(length.datum.cell).quantity
    if quantity is None:
        return length.value or 0
    dimension, seconds = SIZES.get(quantity.symbol, ("", 0))
    years = seconds / SIZES["years"][1] if dated and dimension == "time" else 1
    return length.datum.start + quantity.value * years


def _rises_downwards(page: Page, marks: list[Placed], scale: Scale) -> bool:
    """Only ranks, of which the first is the highest, may."""
    ref = marks[0].datum.cell
    column = page.document.tables[ref.table].columns[ref.column]
    downwards = (scale.range[1] - scale.range[0]) * (scale.domain[1] - scale.domain[0]) > 0
    return downwards and column.measure != "rank" and column.role != "rank" and column.better != "lower"


def _is_at(placed: Placed, scale: Scale, value: float) -> bool:
    x, y, w, h = placed.box
    middle = x + w / 2 if scale.axis == "x" else y + h / 2
    return not (scale.log and value <= 0) and abs(middle - scale(value)) <= PIXELS


def _stack_faults(page: Page, marks: list[Placed], scale: Scale) -> Iterator[Fault]:
    """A mark starts at zero, or where another of its stack ends, or where the step before it ended."""
    if not any(each.datum.start for each in marks):
        return
    slack = abs(scale.domain[1] - scale.domain[0]) * 1e-6
    stacks: dict[float, dict[CellRef, Placed]] = defaultdict(dict)
    for each in marks:
        middle = sum(ends(each, "y" if scale.axis == "x" else "x")) / 2
        stacks[round(middle, 4 if each.datum.across else 0)][each.datum.cell] = each
    ordered = [list(stacks[at].values()) for at in sorted(stacks)]
    spans = [
        sorted(sorted((e.datum.start, e.datum.start + (e.value or 0))) for e in stack) for stack in ordered
    ]
    rooted = [any(min(abs(low), abs(high), abs(low + high)) <= slack for low, high in each) for each in spans]
    # A step of a waterfall is rooted through those before it, which on a mirrored page are to its right.
    for before, at in (*pairwise(range(-1, len(spans))), *pairwise(range(len(spans), -1, -1))):
        if not rooted[at] and len(spans[at]) == 1:
            first = not 0 <= before < len(spans)
            levels = _subtotals(page, ordered[at][0]) if first else spans[before][-1] * rooted[before]
            rooted[at] = any(abs(end - level) <= slack for end in spans[at][0] for level in levels)
    for stack, chain, is_rooted in zip(ordered, spans, rooted, strict=True):
        floating = next((mark for mark in stack if mark.datum.start), None)
        if floating is None or floating.datum.start in _dates_of(page, floating.datum.cell):
            continue
        if not is_rooted or any(abs(after[0] - before[1]) > slack for before, after in pairwise(chain)):
            yield (
                "off_baseline",
                f"{page.about(floating)} starts neither at zero nor on another.",
                floating.box,
            )


def _subtotals(page: Page, step: Placed) -> list[float]:
    """The sum of the items above a step, which is where it starts at the top of a new page."""
    t, row, c = step.datum.cell
    rows = page.document.tables[t].rows[:row]
    return [sum(q.value for each in rows if each.kind == "item" and (q := each.cells[c].quantity))]


def _across_faults(page: Page, marks: list[Placed], scale: Scale | None) -> Iterator[Fault]:
    steps: dict[CellRef, float] = {}
    for each in marks:
        ref, cell = each.other, each.datum.cell
        own = ref.table == cell.table and (ref.column == cell.column if ref.row < 0 else ref.row == cell.row)
        if not own or scale is None:
            right = False
        elif (
            ref.row >= 0
            and each.datum.channel in LENGTHS
            and (span := page.document.tables[ref.table].rows[ref.row].span)
        ):
            edges = zip(ends(each, scale.axis), sorted(scale(end) for end in span), strict=True)
            right = all(abs(edge - wanted) <= PIXELS for edge, wanted in edges)
        elif (value := page.across_value(each)) is not None:
            right = _is_at(each, scale, value)
        else:  # categories in order: each has one place
            middle = sum(ends(each, scale.axis)) / 2
            right = abs(steps.setdefault(ref, middle) - middle) <= PIXELS
        if not right:
            yield "wrong_place", f"{page.about(each)} is not at {page.document.cell(ref).text!r}.", each.box


def is_ribbon(placed: Placed) -> bool:
    return isinstance(placed.mark, Path | Poly) and placed.datum.channel in LENGTHS


def _size(mark: object, placed: Placed) -> float:
    channel, box = placed.datum.channel, placed.box
    if channel == "angle":
        return abs(mark.sweep) if isinstance(mark, Wedge) else 0
    if channel in LENGTHS:
        if not isinstance(mark, Path | Poly):
            return box.w if channel == "width" else box.h
        # A ribbon is measured at both ends, and the worse one counts.
        points = outline(mark).points
        along, across = (points.real, points.imag) if channel == "height" else (points.imag, points.real)
        tips = (across[abs(along - end) < 0.01] for end in (along.min(), along.max()))
        first, last = (float(tip.max() - tip.min()) for tip in tips)
        return first if abs(first - last) < 0.5 else 0
    match mark:
        case Wedge(_, _, inner, outer, _, sweep):
            return pi * (outer**2 - inner**2) * abs(sweep) / 360
        case Circle(_, _, r):
            return pi * r * r
        case Rect(_, _, w, h):
            return abs(w * h)
        case Poly() | Path():
            from showtable.tools.vector.scene.regions import area

            return area(mark)
    return box.w * box.h


def _proportion_faults(page: Page, marks: list[Placed], scale: Scale | None) -> Iterator[Fault]:
    """Angles, areas and ribbons: each cell's marks together, against the scale, the whole or the others."""
    sizes: dict[CellRef, float] = defaultdict(float)
    firsts = {each.datum.cell: each for each in reversed(marks)}
    for each in marks:
        sizes[each.datum.cell] += _size(each.mark, each)
    values = {ref: abs(each.value or 0) for ref, each in firsts.items()}
    first, largest = marks[0], max(values.values())
    tracks = [guide for guide in page.guides if guide.track == first.datum.scale]
    whole = first.datum.whole
    if whole and (tracks or first.datum.channel == "angle"):
        per_unit, largest = (_size(tracks[0], first) if tracks else 360) / whole, whole
        if tracks and first.datum.channel != "angle":
            per_unit = sum(_size(track, first) for track in tracks) / whole
        if not _is_whole(page, whole, values):
            yield "wrong_size", f"{page.about(first)} is a part of {whole:g}, which is no total.", first.box
    elif scale and scale.axis in ("area", "angle"):
        per_unit = scale(1) - scale(0)
        if abs(scale(0)) > abs(scale(largest)) * TOLERANCE and scale.axis == "area":
            yield "no_zero", f"{page.about(first)} is on a scale that does not start at zero.", first.box
    else:
        per_unit = median(
            [sizes[ref] / value for ref, value in values.items() if value > largest / 1000] or [0]
        )
    slack = max(per_unit * largest * TOLERANCE, 1e-6)
    for ref, each in firsts.items():
        if abs(sizes[ref] - values[ref] * per_unit) > slack or (values[ref] and not per_unit):
            yield "wrong_size", f"{page.about(each)} is out of proportion.", each.box
    wedges = sorted(
        (m.cx, m.cy, m.outer, m.start % 360, m.sweep, n)
        for n, m in enumerate(each.mark for each in marks)
        if isinstance(m, Wedge)
    )
    for before, after in pairwise(wedges):
        if before[:3] == after[:3] and min(before[3] + before[4] - after[3], after[4]) > 0.5:
            yield "off_baseline", f"{page.about(marks[after[5]])} lies over another.", marks[after[5]].box


def _is_whole(page: Page, whole: float, values: dict[CellRef, float]) -> bool:
    """The parts' own sum, a total in the table, 100%, or the top of a score."""
    ref = next(iter(values))
    quantity = page.document.cell(ref).quantity
    unit = quantity.unit if quantity else ""
    if isclose(whole, sum(values.values()), rel_tol=1e-6) or unit == f"/{whole:g}":
        return True
    cells = (cell for row in page.document.tables[ref.table].rows for cell in row.cells)
    return whole in (1, 100) or any(cell.quantity and cell.quantity.value == whole for cell in cells)


def _shade_faults(page: Page, marks: list[Placed]) -> Iterator[Fault]:
    for n in _out_of_shade([(each.value or 0, each.mark) for each in marks]):
        yield "wrong_size", f"{page.about(marks[n])} has another value's shade.", marks[n].box
    key = [(g.tick.value, g) for g in page.guides if g.tick and g.tick.scale == marks[0].datum.scale]
    for n in _out_of_shade(key):
        yield "wrong_key", f"The key's shade for {key[n][0]:g} is out of order.", bounds(key[n][1])


def _out_of_shade(marks: Sequence[tuple[float, object]]) -> Iterator[int]:
    """Shades run one way with the values, or away from zero on each side of it."""
    shaded = sorted(
        (value, luminance(mark.fill), n)
        for n, (value, mark) in enumerate(marks)
        if isinstance(mark, Shape) and isinstance(mark.fill, str)
    )
    for side in ([each for each in shaded if each[0] >= 0], [each for each in shaded if each[0] < 0]):
        way = 1 if side and side[-1][1] >= side[0][1] else -1
        for (low, before, _), (high, after, n) in pairwise(side):
            if (after - before) * way < -0.01 or (low == high and abs(after - before) > 0.01):
                yield n


def unit_faults(pages: Sequence[Page]) -> Iterator[tuple[int, Fault]]:
    """Marks of one kind, in one unit of one table, have the same size for the same value everywhere."""
    rates: dict[tuple[int, str, str], float] = {}
    for number, page in enumerate(pages):
        for name, (first, *_) in page.on_scale.items():
            scale, ref = page.scene.scales.get(name), first.datum.cell
            quantity = page.document.cell(ref).quantity
            if not scale or not quantity or scale.log or first.datum.whole or scale.axis == "angle":
                continue
            unrelated = page.document.tables[ref.table].columns[ref.column].unit is None and not quantity.unit
            if unrelated or name in page.tracked:
                continue
            kind = "length" if first.datum.channel in LENGTHS else first.datum.channel
            rate = abs(scale.range[1] - scale.range[0]) / (abs(scale.domain[1] - scale.domain[0]) or 1)
            if not isclose(rates.setdefault((ref.table, quantity.unit, kind), rate), rate, rel_tol=TOLERANCE):
                yield (
                    number,
                    (
                        "two_scales",
                        f"{page.about(first)} is not on the scale of others in its unit.",
                        first.box,
                    ),
                )
