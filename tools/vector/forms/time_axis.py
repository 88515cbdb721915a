"""A time axis: dates spaced by time, with a strip of values under it where they are too dense to label."""

from collections.abc import Sequence
from itertools import pairwise

from showtable.tools.vector.frame import Frame, Head, Value
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Align, Box, Rect
from showtable.tools.vector.scene.colors import fade
from showtable.tools.vector.text.fitting import SMALLEST_TEXT, Unfit, block, need, size_for_words
from showtable.tools.vector.text.measure import min_width

LOWEST_PLOT = 190


def date_positions(frame: Frame, left: float, right: float) -> list[float]:
    times = [item.time for item in frame.items if item.time is not None]
    if len(set(times)) < len(frame.items):
        times = list(range(len(frame.items)))
    return [left + (right - left) * (time - times[0]) / ((times[-1] - times[0]) or 1) for time in times]


def is_uneven(frame: Frame) -> bool:
    """Whether a date's true place is far from where even steps would put it."""
    xs = date_positions(frame, 0, len(frame.items) - 1)
    return any(abs(x - step) > 0.2 for step, x in enumerate(xs))


def dates_under(frame: Frame, box: Box, pen: Pen) -> Box | None:
    """Each date under its own point, if there is room for all. Returns the plot's box."""
    dates = [block(item.text, pen.font(600), 18) for item in frame.items]
    plot = box._replace(h=box.h - 46).inset(max(date.w for date in dates) / 2 + 24, 0)
    xs = date_positions(frame, plot.x, plot.right)
    if min(b - a for a, b in pairwise(xs)) < max(date.w for date in dates) + 8:
        return None
    need(plot, LOWEST_PLOT)
    ground = pen.floor(Box(box.x, plot.bottom, box.w, 46))
    for item, date, x in zip(frame.items, dates, xs, strict=True):
        ground.put(date, x, plot.bottom + 16, None, "center", cells=item.cells)
    return plot


def value_strip(
    frame: Frame, box: Box, pen: Pen, colors: Sequence[str], printed: bool, after: float, apart: bool = False
) -> tuple[Box, list[float]]:
    """Dates along the bottom, and under them each series' values unless they are `printed` elsewhere.

    Returns the plot's box and the middle of each date's slot. A strip that is `apart`, or takes several
    lines, does not line up with the plot: the plot then has dates of its own, and there are no slots.
    """
    items, font = frame.items, pen.font(600)
    rows: list[tuple[Head, str | None, list[Value]]] = []
    if not printed:
        rows += [(head, colors[i], [item.values[i] for item in items]) for i, head in enumerate(frame.series)]
    rows += [(head, None, [item.extras[i] for item in items]) for i, head in enumerate(frame.extras)]
    names = [
        block(head.text, pen.font(700), SMALLEST_TEXT, min(box.w * 0.24, 330), 1.1) for head, _, _ in rows
    ]
    lead = max((name.w + 18 for name in names), default=0)
    widest = max((pen.figure(v.shown, SMALLEST_TEXT).w for _, _, values in rows for v in values), default=0)
    least = max(widest + 12, max(min_width(item.text, font, SMALLEST_TEXT) for item in items) + 8)
    room = box.w - lead - after
    if room < least * min(len(items), 4):
        raise Unfit
    folds = -(-len(items) // int(room // least))
    across, apart = -(-len(items) // folds), apart or folds > 1
    pitch = room / across
    size = size_for_words([item.text for item in items], font, pitch - 7.9, min(10 + pitch / 8, 22))
    dates = [block(item.text, font, size, pitch - 7.9, 1.12) for item in items]
    heights = [max(name.h + 6, 30 if len(rows) * folds < 6 else 26) for name in names]
    head = max(date.h for date in dates) + 8
    below = 16 + folds * (head + sum(heights) + 8) - 8 + 46 * apart
    need(box, below + LOWEST_PLOT)
    ground, y = (
        pen.floor(Box(box.x, box.bottom - below, box.w, below)),
        box.bottom - below + 16 + 46 * apart,
    )
    for start in range(0, len(items), across):
        for slot, (item, date) in enumerate(zip(items[start : start + across], dates[start:], strict=False)):
            ground.put(date, box.x + lead + (slot + 0.5) * pitch, y, None, "center", cells=item.cells)
        y += head
        for (series, color, values), name, height in zip(rows, names, heights, strict=True):
            ground.put(
                name, box.x, y + (height - 3 - name.h) / 2, color and ground.tint(color), cells=series.cells
            )
            for slot, value in enumerate(values[start : start + across]):
                cell = Box(box.x + lead + slot * pitch + 2, y, pitch - 4, height - 3)
                pen.marks.append(
                    Rect(*cell, (min(pen.theme.radius, 6),) * 4, fill=fade(color or ground.on.ink, 0.16))
                )
                text = pen.figure(value.shown, 18 if pitch > widest * 1.3 + 12 else SMALLEST_TEXT)
                ground.value(value, text, cell.cx, cell.cy - text.h / 2, "center", ground.on.ink)
            y += height
        y += 8
    plot = Box(box.x + lead, box.y, room, box.h - below)
    if apart:
        pen.line([(box.x, plot.bottom + 47), (box.right, plot.bottom + 47)], fade(ground.on.ink, 0.3), 1)
        some_dates(frame, date_positions(frame, plot.x + 10, plot.right - 10), plot.bottom + 8, ground)
        return plot.inset(10, 0), []
    return plot.inset(pitch / 2, 0), [plot.x + (slot + 0.5) * pitch for slot in range(across)]


def some_dates(frame: Frame, xs: Sequence[float], top: float, pen: Pen) -> None:
    """The first and last dates, and as many between as have room, each with a tick at its true place."""
    font = pen.font(600)
    taken, end = xs[0] - 99, xs[-1] - block(frame.items[-1].text, font, 17).w - 30
    for index, (item, x) in enumerate(zip(frame.items, xs, strict=True)):
        last = index == len(xs) - 1
        if x < taken + 50 and not last:
            continue
        text = block(item.text, font, 17)
        if index == 0 or last or (taken + 24 < x - text.w / 2 and x + text.w / 2 < end):
            align: Align = "left" if index == 0 else "right" if last else "center"
            taken = pen.put(text, x, top + 3, pen.on.muted, align, cells=item.cells).right
            pen.line([(x, top - 7), (x, top + 1)], pen.on.muted)
