"""Faults in marks: their size, their place and their colour."""

from dataclasses import replace
from itertools import combinations
from random import Random

from showtable.tools.tables.model import Document
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.faults.change import Change, name_of
from showtable.tools.vector.scene import (
    Box,
    Circle,
    Datum,
    Group,
    Mark,
    Poly,
    Rect,
    Scene,
    Shape,
    Text,
    Wedge,
)
from showtable.tools.vector.scene.points import data_of
from showtable.tools.vector.scene.transform import box_of, moved
from showtable.tools.vector.text.measure import line_boxes


def wrong_length(scene: Scene, document: Document, rng: Random) -> Change | None:
    """Too long as often as too short, where a mark has room to grow."""
    share = rng.uniform(0.4, 0.7)
    for factor in rng.sample((share, 1 / share), 2):
        options = [
            (mark.datum, marks)
            for i, mark in enumerate(scene.marks)
            if isinstance(mark, Shape | Group)
            and mark.datum
            and (marks := _resize(scene, i, document, factor))
        ]
        if options:
            datum, marks = rng.choice(options)
            name, value = name_of(document, datum.cell), Typesetter(document).cell(datum.cell)
            edit = f"{'Enlarge' if factor < 1 else 'Shrink'} the {datum.mark} for {name}"
            return Change(marks, f"{edit} to {1 / factor:.1f} times its size, to match {value}.")
    return None


def _resize(scene: Scene, at: int, document: Document, factor: float) -> dict[int, list[Mark]] | None:
    """A mark that grows pushes its value ahead of it, and may hide nothing: that would be a second fault."""
    old = scene.marks[at]
    assert isinstance(old, Shape | Group) and old.datum
    quantity, scale = document.cell(old.datum.cell).quantity, scene.scales.get(old.datum.scale)
    backwards = scale is not None and (scale.range[1] < scale.range[0]) == (scale.axis != "y")
    negative = (quantity is not None and quantity.value < 0) != backwards
    new = _stretched(old, factor, negative) if isinstance(old, Group) else _scaled(old, factor, negative)
    if new is None:
        return None
    if factor < 1:
        notes = (box_of(m) for m in scene.marks if isinstance(m, Text) and m.role == "note")
        stranded = isinstance(old, Rect) and any(map(box_of(old).overlaps, notes))
        return None if stranded else {at: [new]}
    others = [(i, mark) for i, mark in enumerate(scene.marks) if i != at]
    if any(getattr(mark, "datum", None) == old.datum for _, mark in others):  # one figure of a pictogram
        return None
    if isinstance(new, Wedge):
        dial = [m for _, m in others if isinstance(m, Wedge) and (m.cx, m.cy) == (new.cx, new.cy)]
        fits = not any(m.datum for m in dial) and any(m.track and m.sweep >= new.sweep for m in dial)
        return {at: [new]} if fits else None

    was, now = box_of(old), box_of(new)
    dx, dy = 2 * (now.cx - was.cx), 2 * (now.cy - was.cy)
    marks: dict[int, list[Mark]] = {at: [new]}
    taken, obstacles = [now], []
    for i, mark in others:
        if isinstance(mark, Text):
            boxes = line_boxes(mark)
            if old.datum.cell in mark.cells and not was.overlaps(boxes[0]) and now.overlaps(boxes[0]):
                marks[i] = [moved := replace(mark, x=mark.x + dx, y=mark.y + dy)]
                taken += line_boxes(moved)
            else:
                obstacles += boxes
        elif isinstance(mark, Rect | Circle | Group) and mark.datum:
            obstacles.append(box_of(mark).inset(1, 1))
    hides = any(box.overlaps(other) for other in obstacles if not was.overlaps(other) for box in taken)
    stuck = len(marks) > 1 and not (dx or dy)
    inside = any(all(_holds(panel, box) for box in taken) for _, panel in scene.panels)
    return marks if inside and not hides and not stuck else None


def _stretched(art: Group, factor: float, negative: bool) -> Group | None:
    """An illustrated length, stretched with the outline that lies under it."""
    was = art.marks[0]
    if not isinstance(was, Rect) or not isinstance(
        now := _scaled(replace(was, datum=art.datum), factor, negative), Rect
    ):
        return None
    across, down = now.w / (was.w or 1), now.h / (was.h or 1)
    matrix = (across, 0, 0, down, now.x - was.x * across, now.y - was.y * down)
    return replace(art, marks=(replace(now, datum=None), Group(art.marks[1:], matrix)))


def _scaled(shape: Shape, factor: float, negative: bool) -> Rect | Wedge | Circle | None:
    """The mark resized from its baseline, if it is large enough for the change to show."""
    assert shape.datum
    channel, larger = shape.datum.channel, max(1, factor)
    if isinstance(shape, Rect) and channel in ("width", "area") and shape.w * larger >= 40:
        return replace(shape, w=shape.w * factor, x=shape.x + shape.w * (1 - factor) * negative)
    if isinstance(shape, Rect) and channel == "height" and shape.h * larger >= 40:
        return replace(shape, h=shape.h * factor, y=shape.y + shape.h * (1 - factor) * (not negative))
    if isinstance(shape, Wedge) and channel == "angle" and shape.sweep * larger >= 20:
        return replace(shape, sweep=shape.sweep * factor)
    if isinstance(shape, Circle) and channel == "area" and shape.r * larger**0.5 >= 20:
        return replace(shape, r=shape.r * factor**0.5)
    return None


def _holds(outer: Box, inner: Box) -> bool:
    return (
        min(inner.x - outer.x, inner.y - outer.y, outer.right - inner.right, outer.bottom - inner.bottom)
        >= -1
    )


def missing_mark(scene: Scene, document: Document, rng: Random) -> Change | None:
    data = {i: datum for i, mark in enumerate(scene.marks) if (datum := getattr(mark, "datum", None))}
    visible = [d for d in data.values() if (quantity := document.cell(d.cell).quantity) and quantity.value]
    if not visible:
        return None
    gone = rng.choice(visible)
    name, value = name_of(document, gone.cell), Typesetter(document).cell(gone.cell)
    return Change(
        {i: [] for i, datum in data.items() if datum.cell == gone.cell},
        f"Draw the missing {gone.mark} for {name}, sized for {value}.",
    )


def _lengths(scene: Scene) -> list[tuple[int, Rect | Group, Datum]]:
    return [
        (i, mark, mark.datum)
        for i, mark in enumerate(scene.marks)
        if isinstance(mark, Rect | Group) and mark.datum and mark.datum.channel in ("width", "height")
    ]


def _shifted(mark: Mark, dx: float, dy: float) -> Mark:
    """A group's parts move within it, as its first is measured where it lies."""
    if isinstance(mark, Group):
        return replace(mark, marks=tuple(moved(part, dx, dy) for part in mark.marks))
    return moved(mark, dx, dy)


def off_baseline(scene: Scene, document: Document, rng: Random) -> Change | None:
    if not (bars := [bar for bar in _lengths(scene) if bar[2].scale in scene.scales]):
        return None
    i, mark, datum = rng.choice(bars)
    step = rng.uniform(20, 60)
    shifted = _shifted(mark, *((step, 0) if datum.channel == "width" else (0, -step)))
    return Change(
        {i: [shifted]}, f"Move the {datum.mark} for {name_of(document, datum.cell)} back to its baseline."
    )


def moved_point(scene: Scene, document: Document, rng: Random) -> Change | None:
    """A dot, or a corner of a line, stands at another value."""
    points = [
        (i, at, datum)
        for i, mark in enumerate(scene.marks)
        for at, datum in enumerate(data_of(mark))
        if datum.channel in ("x", "y")
    ]
    if not points:
        return None
    i, at, datum = rng.choice(points)
    mark, step = scene.marks[i], rng.uniform(20, 50) * rng.choice((-1, 1))
    dx, dy = (step, 0.0) if datum.channel == "x" else (0.0, step)
    if isinstance(mark, Poly) and mark.vertices:
        corners = [(x + dx, y + dy) if n == at else (x, y) for n, (x, y) in enumerate(mark.points)]
        mark = replace(mark, points=corners)
    else:
        mark = _shifted(mark, dx, dy)
    name, value = name_of(document, datum.cell), Typesetter(document).cell(datum.cell)
    return Change({i: [mark]}, f"Move the {datum.mark} for {name} to {value}.")


def swapped_marks(scene: Scene, document: Document, rng: Random) -> Change | None:
    """Two bars change bands, and leave their labels and values behind."""
    bars = _lengths(scene)
    for (i, a, one), (j, b, other) in combinations(rng.sample(bars, min(len(bars), 30)), 2):
        was, to, lying = box_of(a), box_of(b), one.channel == "width"
        dx, dy = (0, to.cy - was.cy) if lying else (to.cx - was.cx, 0)
        if one.scale == other.scale and abs(dx + dy) > 4 < abs(was.w - to.w if lying else was.h - to.h):
            names = f"{name_of(document, one.cell)} and {name_of(document, other.cell)}"
            return Change(
                {i: [_shifted(a, dx, dy)], j: [_shifted(b, -dx, -dy)]}, f"Swap the {one.mark}s for {names}."
            )
    return None


def swapped_colors(scene: Scene, document: Document, rng: Random) -> Change | None:
    swatches = [(i, m, m.key) for i, m in enumerate(scene.marks) if isinstance(m, Shape) and m.key and m.fill]
    pairs = [(one, other) for one, other in combinations(swatches, 2) if one[1].fill != other[1].fill]
    if not pairs:
        return None
    (i, a, first), (j, b, second) = rng.choice(pairs)
    names = " and ".join(f'"{Typesetter(document).cell(key)}"' for key in (first, second))
    swapped: dict[int, list[Mark]] = {i: [replace(a, fill=b.fill)], j: [replace(b, fill=a.fill)]}
    return Change(swapped, f"In the key, swap the colours of {names}.")
