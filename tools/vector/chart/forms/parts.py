"""One shape divided by area among the parts of a whole."""

from collections.abc import Sequence

from showtable.tools.vector.chart.form import (
    BARE,
    COMPLETE,
    NUMBERS,
    ONE,
    POINTS,
    POSITIVE,
    SHORT,
    UNGROUPED,
    UNIT,
    WHOLE,
    Fit,
    Form,
    Setting,
)
from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.chart.palette import item_colors, series_colors
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Box, Datum, Rect, Scale
from showtable.tools.vector.text.fitting import TooShort, Unfit, need
from showtable.tools.vector.text.measure import min_width


def draw_waffle(frame: Frame, box: Box, pen: Pen) -> None:
    """A hundred squares, of which a part's last is cut to size."""
    need(box, 260)
    side, total = min(box.h, box.w * 0.56), sum(frame.numbers)
    pitch, colors = side / 10, series_colors(pen, frame.items, frame.order, frame.chosen_emphasis, parts=True)
    square, top = pitch * 0.88, box.cy - side / 2
    scale = pen.keep(Scale("", "area", (0, total), (0, 100 * square**2)))
    start = 0.0
    for value, color in zip(frame.values, colors, strict=True):
        end = min(start + (value.number or 0) / total * 100, 100)
        datum, pen.colors[value.ref] = Datum(value.ref, "waffle", "area", scale.name, total), color
        for n in range(min(int(start), 99), min(int(end) + 1, 100)):
            low, high = max(start - n, 0), min(end - n, 1)
            if high > low + 1e-9 or not value.number:
                x, y = box.x + n % 10 * pitch + square * low, top + n // 10 * pitch
                pen.marks.append(Rect(x, y, square * (high - low), square, fill=color, datum=datum))
        start = end
    _list(frame, Box(box.x + side + 44, box.y, box.w - side - 44, box.h), pen, colors)


def _list(frame: Frame, box: Box, pen: Pen, colors: Sequence[str]) -> None:
    for size in range(pen.largest, pen.smallest - 1, -2):
        figures = [pen.figure(value, size * 1.6) for value in frame.values]
        names = [pen.words(item.text, size, 500, box.w - size * 1.5) for item in frame.items]
        height = sum(text.h for text in (*figures, *names)) + 10 * len(names)
        if height <= box.h:
            break
    else:
        raise TooShort(height - box.h)
    gap = 10 + min((box.h - height) / len(names), 30)
    y, x = box.cy - (height + (gap - 10) * len(names) - gap) / 2, box.x + size * 1.5
    for item, figure, name, color in zip(frame.items, figures, names, colors, strict=True):
        pen.marks.append(Rect(box.x, y + (figure.h - size) / 2, size, size, fill=color, key=item.ref))
        y = pen.value(item.values[0], figure, x, y, color=pen.tint(color, figure.size)).bottom
        y = pen.name(item, name, x, y).bottom + gap


def draw_treemap(frame: Frame, box: Box, pen: Pen) -> None:
    need(box, 300)
    total = sum(frame.numbers)
    if not all(frame.numbers):
        raise Unfit
    scale = pen.keep(Scale("", "area", (0, total), (0, box.w * box.h)))
    tiles = _tiles(frame.numbers, box)
    for item, tile, color in zip(frame.items, tiles, item_colors(pen, frame), strict=True):
        value, ink = item.values[0], pen.ink_on(color)
        datum = Datum(value.ref, "tile", "area", scale.name, total)
        pen.marks.append(Rect(*tile, fill=color, stroke=pen.on.ground, stroke_width=3, datum=datum))
        for size in range(pen.largest, pen.smallest - 1, -2):
            figure, name = (
                pen.figure(value, size * (1.6 if size > 22 else 1)),
                pen.words(item.text, size, 500, tile.w - 24),
            )
            if (
                figure.h + name.h <= tile.h - 16
                and max(figure.w, min_width(item.text, name.font, size)) <= tile.w - 24
            ):
                break
        else:
            raise Unfit
        pen.colors[value.ref] = color
        pen.name(item, name, tile.x + 12, tile.y + 9, color=ink)
        pen.value(value, figure, tile.x + 12, tile.y + 9 + name.h, color=ink)


def _tiles(sizes: Sequence[float], box: Box) -> list[Box]:
    """Halves the parts by weight, and the box across its longer side, so that tiles stay squarish."""
    if len(sizes) == 1:
        return [box]
    cut = min(range(1, len(sizes)), key=lambda n: abs(sum(sizes[:n]) - sum(sizes[n:])))
    share = sum(sizes[:cut]) / sum(sizes)
    if box.w > box.h * 1.2:
        first, rest = (
            box._replace(w=box.w * share),
            box._replace(x=box.x + box.w * share, w=box.w * (1 - share)),
        )
    else:
        first, rest = box._replace(h=box.h * share), box.below(box.h * share)
    return _tiles(sizes[:cut], first) + _tiles(sizes[cut:], rest)


def _suit_waffle(frame: Frame, setting: Setting) -> Fit:
    return Fit(30 * (len(frame.items) <= 6 and frame.unit == "%"), "each square is one in a hundred")


_PARTS = (ONE, SHORT, UNIT, NUMBERS, POSITIVE, COMPLETE, POINTS, UNGROUPED, BARE, WHOLE)
WAFFLE = Form(
    "waffle", "a waffle chart", _PARTS, _suit_waffle, draw_waffle, sorts=True, scaled=False, compact=True
)
TREEMAP = Form(
    "treemap",
    "a treemap",
    _PARTS,
    lambda frame, _: Fit(25 * (len(frame.items) > 5), "many parts make a whole"),
    draw_treemap,
    sorts=True,
    scaled=False,
)
