"""Round forms: a donut for the parts of a whole, and a ring for each of a few separate shares."""

from math import ceil, cos, radians, sin

from showtable.tools.vector.chart import marks
from showtable.tools.vector.chart.form import (
    BARE,
    COMPLETE,
    NUMBERS,
    ON_REQUEST,
    ONE,
    PERCENT,
    POINTS,
    POSITIVE,
    SHORT,
    UNGROUPED,
    UNIT,
    WHOLE,
    WORDS_ONLY,
    Fit,
    Form,
    Setting,
    adds_up,
    longest_label,
)  # fmt: skip
from showtable.tools.vector.chart.forms.bars import figures_for
from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.chart.labels import spread
from showtable.tools.vector.chart.palette import series_colors
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Align, Box, Point, Scale, Wedge
from showtable.tools.vector.scene.colors import mix
from showtable.tools.vector.text.fitting import Unfit, need
from showtable.tools.vector.text.measure import min_width


def draw_donut(frame: Frame, box: Box, pen: Pen) -> None:
    need(box, 280)
    items, colors = frame.items, series_colors(pen, frame.items, frame.order, frame.chosen_emphasis)
    size = min(pen.largest, 26 if len(items) <= 4 else 22, max(int(box.w / 40), pen.smallest))
    figures = [pen.figure(value, size * (1.8 if len(items) <= 4 else 1.45)) for value in frame.values]
    font = pen.words("", size, 500).font
    word = max(*(min_width(item.text, font, size) for item in items), *(text.w for text in figures))
    side = max(word, min(max(pen.words(item.text, size, 500).w for item in items), box.w * 0.165)) + 2
    r = min(box.h / 2 - 6, box.w / 2 - side - 44)
    if r < 100:
        raise Unfit
    scale = pen.keep(Scale("", "angle", (0, sum(frame.numbers)), (0, 360)))
    middles, start = [], 0.0
    for item, color in zip(items, colors, strict=True):
        wedge = marks.arc(pen, scale, item.values[0], (box.cx, box.cy), (r * 0.56, r), color, start)
        middles.append(wedge.start + wedge.sweep / 2)
        start += item.values[0].number or 0
        edge = wedge.start
        pen.line([_polar(box, r * 0.56, edge), _polar(box, r, edge)], pen.on.ground, 2.5)
    pen.line([_polar(box, r * 0.56, 0), _polar(box, r, 0)], pen.on.ground, 2.5)
    names = [pen.words(item.text, size, 500, side) for item in items]
    for way in (1, -1):
        mine = [n for n, middle in enumerate(middles) if (middle <= 180) == (way == 1)]
        heights = [figures[n].h + names[n].h + 12 for n in mine]
        wanted = [
            _polar(box, r + 16, middles[n])[1] + (height - figures[n].h) / 2
            for n, height in zip(mine, heights, strict=True)
        ]
        for n, height, centre in zip(
            mine, heights, spread(wanted, heights, box.y, box.bottom + 12), strict=True
        ):
            x, top, tip = box.cx + way * (r + 42), centre - height / 2, _polar(box, r - 2, middles[n])
            level = top + figures[n].h / 2
            elbow = _polar(box, r + 14, middles[n])
            clear = abs(level - box.cy) >= abs(elbow[1] - box.cy) - 1
            bend = (
                (elbow[0] + way * min(abs(level - elbow[1]), abs(x - elbow[0]) / 2), level)
                if clear
                else (x - way * 22, elbow[1])
            )
            pen.line([tip, elbow, bend, (x - way * 10, level)], colors[n], 1.5, key=items[n].ref)
            align: Align = "left" if way == 1 else "right"
            pen.value(
                items[n].values[0],
                figures[n],
                x,
                top,
                align,
                color=pen.tint(colors[n], figures[n].size),
                anchor=tip,
            )
            pen.name(items[n], names[n], x, top + figures[n].h, align, anchor=tip)


def _polar(box: Box, r: float, angle: float) -> Point:
    return box.cx + r * sin(radians(angle)), box.cy - r * cos(radians(angle))


def draw_rings(frame: Frame, box: Box, pen: Pen) -> None:
    items = frame.items
    across = max(range(1, len(items) + 1), key=lambda n: min(box.w / n, box.h / ceil(len(items) / n) - 90))
    down, width = ceil(len(items) / across), box.w / across
    size = min(pen.largest, 28 if width > 330 else 22)
    names = [pen.words(item.text, size, 600, width - 36) for item in items]
    notes = [
        [pen.words(cell.text, max(size - 6, pen.smallest), 400, width - 36) for cell in item.extras]
        for item in items
    ]
    words = (
        max(name.h + sum(text.h + 6 for text in texts) for name, texts in zip(names, notes, strict=True)) + 22
    )
    need(box, down * (words + 150))
    r = min(width * 0.43, (box.h / down - words - 16 * (down > 1)) / 2)
    figures = figures_for(frame.values, pen, int(r * 0.5), r * 1.2, wrap=False)
    scale = pen.keep(Scale("", "angle", (0, 100), (0, 360)))
    lit = any(item.emphasis for item in items)
    for n, item in enumerate(items):
        row, place = divmod(n, across)
        x = box.cx + width * (place - (min(across, len(items) - row * across) - 1) / 2)
        y = box.y + box.h / down * (row + 0.5) - words / 2
        color = item.color or (
            pen.theme.accent if item.emphasis == "subject" or not lit else pen.theme.second
        )
        pen.marks.append(
            Wedge(x, y, r * 0.74, r, 0, 360, fill=mix(pen.on.ground, pen.on.ink, 0.1), track=scale.name)
        )
        marks.arc(pen, scale, item.values[0], (x, y), (r * 0.74, r), color, mark="ring")
        pen.value(
            item.values[0], figures[n], x, y, "center", "middle", color=pen.tint(color, figures[n].size)
        )
        bottom = pen.name(item, names[n], x, y + r + 22, "center").bottom
        for cell, text in zip(item.extras, notes[n], strict=True):
            bottom = pen.value(cell, text, x, bottom + 6, "center", color=pen.on.muted).bottom


def _suit_donut(frame: Frame, setting: Setting) -> Fit:
    count, numbers = len(frame.items), frame.numbers
    if (
        frame.has_bare_labels
        or count > (5 if setting.alone else 3)
        or longest_label(frame) > 60
        or min(numbers) < sum(numbers) * 0.015
    ):
        return Fit(15 * (count <= 7), "it shows the parts of a whole")
    return Fit(45 if frame.order == "ordinal" else 64, "a few parts make a whole")


def _suit_rings(frame: Frame, setting: Setting) -> Fit:
    count = len(frame.items)
    signed = any(not value.text[0].isdigit() and value.text[0] != "~" for value in frame.values)
    if (
        signed
        or frame.has_bare_labels
        or frame.order == "time"
        or frame.high < 12
        or adds_up(frame, frame.values)
    ):
        return ON_REQUEST
    return Fit(62 if count <= 2 + bool(frame.extras) else 18 * (count <= 6), "each share is out of a hundred")


DONUT = Form(
    "donut", "a donut chart", (ONE, SHORT, UNIT, NUMBERS, POSITIVE, COMPLETE, POINTS, UNGROUPED, BARE, WHOLE),
    _suit_donut, draw_donut, sorts=True, scaled=False, compact=True,
)  # fmt: skip
RINGS = Form(
    "rings", "progress rings", (ONE, SHORT, NUMBERS, PERCENT, COMPLETE, POINTS, UNGROUPED, WORDS_ONLY),
    _suit_rings, draw_rings, sorts=True, scaled=False, compact=True,
)  # fmt: skip
