"""Reference lines, shaded ranges and notes, drawn against whatever scales and places a form has left."""

from collections.abc import Sequence
from itertools import islice, pairwise

from showtable.tools.vector.chart.frame import LONG_SERIES, TIME, Frame, Head, Reference, Remark
from showtable.tools.vector.chart.guides import axis_size
from showtable.tools.vector.chart.labels import ABOVE, AROUND, BELOW, LEFT, RIGHT, Space, leader
from showtable.tools.vector.chart.marks import box_at, point_at
from showtable.tools.vector.chart.pen import Pen, Plot
from showtable.tools.vector.chart.sums import bracket
from showtable.tools.vector.scene import Box, Mark, Rect, Scale, Shape, Text, Tick
from showtable.tools.vector.scene.colors import fade, is_dark
from showtable.tools.vector.scene.geometry import bounds
from showtable.tools.vector.text.fitting import Block
from showtable.tools.vector.text.measure import line_boxes, min_width


def annotate(frame: Frame, box: Box, pen: Pen, skip: Sequence[str] = ()) -> list[str]:
    """Gives the words that found no room, for the panel's foot. Those in `skip` are already there."""
    partial = [head for head in (*frame.items, *frame.series) if head.status == "partial"]
    if not (frame.references or frame.periods or frame.remarks or frame.added or partial):
        return []
    drawn, homeless = list(pen.marks), []
    space, shade = Space(box, drawn), fade(pen.on.ink, 0.06)
    for head in partial[-2:] if pen.plots else ():
        homeless += [f"{head.text} is incomplete"] * (not _flag(frame, pen, space, head))
    for period in frame.periods:
        ends = [pen.places[cell] for cell in (period.first, period.last) if cell in pen.places]
        if ends:
            x, y = min(end.x for end in ends), min(end.y for end in ends)
            area = Box(x, y, max(end.right for end in ends) - x, max(end.bottom for end in ends) - y)
            pen.marks.insert(0, Rect(*area, fill=shade))
            if not _title(pen, space, area, period.text):
                homeless.append(f"Shaded: {period.text}")
    for reference in frame.references:
        plots = [plot for plot in pen.plots if plot.unit == reference.unit]
        if not plots and reference.unit == TIME:  # dates in bands: the line stands between two of them
            plots = _between_bands(frame, pen, reference.value)
        for plot in plots:
            if reference.end is None:
                if not _line(pen, space, plot, reference, drawn):
                    homeless.append(f"Dashed line: {_words(reference)}")
                continue
            area = box_at(plot.scale, (plot.scale(reference.value), plot.scale(reference.end)), _across(plot))
            pen.marks.insert(0, Rect(*area, fill=shade))
            if not _title(pen, space, area, reference.text):
                homeless.append(f"Shaded: {reference.text}")
    for run in frame.sums if frame.form in ("bars", "columns") else ():
        bracket(frame, pen, space, run, pen.tint(pen.colors.get(run[0].values[0].ref, pen.on.ink), 30))
    cells = {cell.ref for row in frame.rows for cell in (*row.values, *row.extras)}
    for remark in frame.remarks:
        named = remark.text.casefold().startswith(remark.about.casefold())
        below = remark.text if named else f"{remark.about}: {remark.text}"
        if below not in skip and remark.cell in cells:
            placed = remark.cell in pen.spots and _remark(pen, space, remark, drawn)
            homeless += [below] * (not placed and bool(remark.about))
    return [words for words in dict.fromkeys(homeless) if words not in skip]


def _flag(frame: Frame, pen: Pen, space: Space, head: Head) -> bool:
    """Says so over a part period's marks, as a dashed one alone would pass for a forecast or a slump."""
    spots = [pen.spots[value.ref] for value in head.values if value.ref in pen.spots]
    words = pen.words("Incomplete", axis_size(pen), 600)
    top, sides = min(spots, key=lambda spot: spot.y, default=None), (ABOVE, RIGHT, (1, -1))
    headings = (m for m in pen.marks if isinstance(m, Text) and m.anchor and m.cells == head.cells)
    if head.ref and (heading := next(headings, None)):  # the figures at the lines' ends name the period
        top, sides = line_boxes(heading)[0], (ABOVE, (-1, -1), LEFT)
    elif head.ref and (date := pen.places.get(head.ref)) and not date.w:  # on a line, its stretch is shaded
        xs = (pen.places[item.ref].x for item in frame.items if item.ref and item is not head)
        nearest = min(xs, key=lambda x: abs(x - date.x))
        top = date._replace(x=min(date.x, nearest), w=abs(date.x - nearest))
        pen.marks.insert(0, Rect(*top, fill=fade(pen.on.ink, 0.06)))
        words = pen.words(f"{head.text} is incomplete", axis_size(pen), 600)
        top, sides = top._replace(h=0), (ABOVE, BELOW, (-1, 1))
    place = top and space.place(words.w, words.h, top, sides, (4, 16))
    return bool(place and pen.put(words, place.x, place.y, pen.on.muted, role="note"))


def _between_bands(frame: Frame, pen: Pen, time: float) -> list[Plot]:
    dated = [
        (item.time, pen.places[item.ref])
        for item in frame.items
        if item.time is not None and item.ref in pen.places and item.ref
    ]
    for (start, before), (end, after) in pairwise(dated):
        if start <= time <= end:
            lying = before.x == after.x
            ends = (before.cy, after.cy) if lying else (before.cx, after.cx)
            return [
                Plot(
                    pen.keep(Scale("", "y" if lying else "x", (start, end), ends)),
                    before.below(30 * (not lying)),
                    TIME,
                )
            ]
    return []


def _across(plot: Plot) -> tuple[float, float]:
    area = plot.area
    return (area.y, area.bottom) if plot.scale.axis == "x" else (area.x, area.right)


def _title(pen: Pen, space: Space, area: Box, text: str) -> bool:
    """Inside a corner of a shaded area, or else just outside it."""
    words = pen.words(text, axis_size(pen), 500, max(area.w - 24, 220))
    inner = area.inset(12, 8)
    corners = [
        (inner.x, inner.y, (1, 1)),
        (inner.right, inner.y, (-1, 1)),
        (inner.right, inner.bottom, (-1, -1)),
    ]
    for x, y, side in (*corners, (inner.x, inner.bottom, (1, -1)), (area.x, area.y, (1, -1))):
        if not text or (place := space.place(words.w, words.h, Box(x, y, 0, 0), (side,), (0,))):
            if text and place:
                pen.put(words, place.x, place.y, pen.on.muted, role="note")
            return True
    return False


def _words(reference: Reference) -> str:
    return f"{reference.row.text} {reference.row.values[0].text}" if reference.row else reference.text


def _line(pen: Pen, space: Space, plot: Plot, reference: Reference, drawn: Sequence[Mark]) -> bool:
    """Dashed, broken where it meets text, and pale where it crosses a dark mark."""
    scale, (start, end) = plot.scale, _across(plot)
    at, lying, size = scale(reference.value), scale.axis == "x", axis_size(pen)
    start -= size * 1.6 * lying
    strip, tick = box_at(scale, (at - 3, at + 3), (start, end)), Tick(scale.name, reference.value)
    texts = [box.inset(-8, -7) for mark in drawn if isinstance(mark, Text) for box in line_boxes(mark)]
    dark = [
        bounds(mark).inset(3, 0) if lying else bounds(mark).inset(0, 3)
        for mark in drawn
        if isinstance(mark, Rect) and mark.datum and isinstance(mark.fill, str) and not pen.theme.dark
        if is_dark(mark.fill) == is_dark(pen.on.ink)
    ]
    gaps, pale = (
        [(box.y, box.bottom) if lying else (box.x, box.right) for box in boxes if box.overlaps(strip)]
        for boxes in (texts, dark)
    )
    stops = sorted({start, end, *(stop for span in (*gaps, *pale) for stop in span if start < stop < end)})
    for low, high in pairwise(stops):
        broken, solid = (any(a < (low + high) / 2 < b for a, b in spans) for spans in (gaps, pale))
        if not broken:
            ends = [point_at(scale, at, low), point_at(scale, at, high)]
            pen.line(ends, pen.on.ground if solid else pen.on.ink, 2, 5 * (not solid), tick=tick)
    space.take(strip)
    words = pen.words(_words(reference), size, 600, 420)
    if lying:
        tries = [(Box(at, y, 0, 0), (RIGHT, LEFT), 12) for y in (start + words.h / 2 + 2, end - words.h)]
    else:
        xs = [end - words.w / 2 - (end - start - words.w) * n / 12 for n in range(13)]
        tries = [(Box(x, at, 0, 0), (ABOVE, BELOW), 5) for x in xs]
    for near, sides, gap in tries:
        if place := space.place(words.w, words.h, near, sides, (gap,)):
            _name_line(pen, reference, words, place)
            return True
    return False


def _name_line(pen: Pen, reference: Reference, words: Block, place: Box) -> None:
    if (row := reference.row) is None:
        pen.put(words, place.x, place.y, role="note")
        return
    pen.name(row, pen.words(row.text, words.size, 600, 420), place.x, place.y)
    figure = pen.words(row.values[0].text, words.size, 600)
    pen.value(row.values[0], figure, place.right, place.bottom, "right", "bottom")


def _in_column(pen: Pen, space: Space, remark: Remark) -> bool:
    """Within the width of its own column: past its figure, or across the baseline from it."""
    spot, size = pen.spots[remark.cell], axis_size(pen)
    strip = next((box for box in pen.places.values() if box.x < spot.cx < box.right), None)
    if not (strip and pen.plots) or len((words := pen.words(remark.text, size, 400, strip.w - 12)).lines) > 3:
        return False
    zero = pen.plots[0].scale(0) if not pen.plots[0].scale.log else spot.cy
    for near in (
        (spot, Box(spot.cx, zero, 0, 0)) if min_width(remark.text, words.font, size) < strip.w else ()
    ):
        if place := space.place(words.w, words.h, near, (ABOVE, BELOW), (8,)):
            return bool(pen.put(words, place.cx, place.y, None, "center", role="note"))
    return False


def _remark(pen: Pen, space: Space, remark: Remark, drawn: Sequence[Mark]) -> bool:
    spot, size = pen.spots[remark.cell], axis_size(pen)
    lying = bool(pen.plots) and any(place.w > place.h for place in pen.places.values())
    whole = pen.words(remark.text, size).w  # in one line, or in even ones
    widths = (whole / lines + 45 for lines in range(1, 9) if whole / lines <= (700 if lying else 400))
    shapes = [pen.words(remark.text, size, 400, width) for width in islice(widths, 3)]
    if lying:  # on the row itself, where it needs no leader
        for words in shapes:
            if place := space.place(words.w, words.h, spot, (RIGHT, LEFT), (19,)):
                pen.put(words, place.x + 6 * (place.x > spot.x), place.y, role="note")
                return True
        for mark in drawn:
            if isinstance(mark, Shape) and mark.datum and mark.datum.cell == remark.cell:
                inside = bounds(mark).inset(18, 0)
                words = pen.words(remark.text, size, 500)
                if (
                    words.w <= inside.w
                    and words.h <= inside.h
                    and len(pen.plots) == 1
                    and not spot.overlaps(inside)
                ):
                    ink = pen.ink_on(pen.colors[remark.cell])
                    pen.put(words, inside.right, inside.cy, ink, "right", "middle", "note")
                    return True
        if not remark.about:  # one that was asked for is better on a leader than at the foot
            return False
    elif remark.about and _in_column(pen, space, remark):
        return True
    for cell, other in pen.spots.items() if len(pen.spots) <= LONG_SERIES and not lying else ():
        if cell != remark.cell:  # next to another's figure, it would be about that
            space.take(other.inset(0, -24))
    for gap in (34, 70, 120) if remark.about else (34, 70):
        for words in shapes:
            if place := space.place(words.w, words.h, spot, AROUND, (gap,)):
                pen.line(list(leader(spot, place)), pen.on.ink)
                align_right = place.right < spot.x
                pen.put(
                    words,
                    place.right if align_right else place.x,
                    place.y,
                    None,
                    "right" if align_right else "left",
                    role="note",
                )
                return True
    return False
