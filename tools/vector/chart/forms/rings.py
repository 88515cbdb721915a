"""Round forms: a donut for the parts of a whole, and a ring for each of a few separate shares."""

from itertools import accumulate, pairwise
from math import acos, ceil, cos, degrees, hypot, radians, sin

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
from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.chart.labels import spread
from showtable.tools.vector.chart.palette import series_colors
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Align, Box, Point, Scale, Wedge
from showtable.tools.vector.scene.colors import mix
from showtable.tools.vector.text.fitting import Unfit, need
from showtable.tools.vector.text.measure import min_width

HOLE = 0.6


def draw_donut(frame: Frame, box: Box, pen: Pen) -> None:
    need(box, 280)
    items, total = frame.items, sum(frame.numbers)
    colors = series_colors(pen, items, frame.order, frame.chosen_emphasis, parts=True)
    size = min(pen.largest, 28 if len(items) <= 4 else 24, max(int(box.w / 34), pen.smallest))
    starts = [0, *accumulate(frame.numbers)]
    angles = list(pairwise(start / total * 360 for start in starts))
    figures = [pen.figure(value, int(size * (1.9 if len(items) <= 4 else 1.5))) for value in frame.values]
    font = pen.words("", size, 500).font
    word = max(*(min_width(item.text, font, size) for item in items), *(text.w for text in figures))
    lit = [n for n, item in enumerate(items) if item.emphasis == "subject"]
    lit = lit or [n for n, item in enumerate(items) if 2 * frame.numbers[n] > total and item.kind == "item"]
    # The subject is named in the hole if it fits there, and the others then need less of the sides.
    for centred in (
        (lit[0], None) if len(lit) == 1 and not any(each.about for each in frame.remarks) else (None,)
    ):
        rest = [n for n in range(len(items)) if n != centred]
        leftward = all(
            angles[n][1] > 190 and sum(angles[n]) > 290 for n in rest
        )  # all reach the left, and can be named there
        middles = [
            max((a + b) / 2, min(200, b - 5) * (leftward and n != centred)) for n, (a, b) in enumerate(angles)
        ]
        sides = [[n for n in rest if (middles[n] <= 180) == right] for right in (False, True)]
        side = max(word, box.w * (0.17 if all(sides) else 0.24)) + 2
        names = [pen.words(item.text, size, 500, side) for item in items]
        left, right = (max((max(names[n].w, figures[n].w) + 44 for n in each), default=0) for each in sides)
        r = min(box.h / 2 - 6, (box.w - left - right) / 2)
        dial = Box(box.cx + (left - right) / 2 - r, box.cy - r, 2 * r, 2 * r)
        if r < 100:
            continue
        if centred is None or _in_hole(items[centred], dial, middles[centred], colors[centred], pen):
            break
    else:
        raise Unfit
    scale, hole = pen.keep(Scale("", "angle", (0, total), (0, 360))), r * HOLE
    for item, color, start in zip(items, colors, starts, strict=False):
        marks.arc(pen, scale, item.values[0], (dial.cx, dial.cy), (hole, r), color, start)
    for edge, _ in angles:
        pen.line([_polar(dial, hole, edge), _polar(dial, r, edge)], pen.on.ground, 3)
    for way, mine in zip((-1, 1), sides, strict=True):
        heights = [figures[n].h + names[n].h + 12 for n in mine]
        wanted = [
            _polar(dial, r + 16, middles[n])[1] + (height - figures[n].h) / 2
            for n, height in zip(mine, heights, strict=True)
        ]
        for n, height, centre in zip(
            mine, heights, spread(wanted, heights, box.y, box.bottom + 12), strict=True
        ):
            x, top = dial.cx + way * (r + 42), centre - height / 2
            level = top + figures[n].h / 2
            # A leader is level where the slice reaches the label's height.
            facing = (degrees(acos(min(max((dial.cy - level) / r, -1), 1))) * way) % 360
            straight = abs(level - dial.cy) < r and angles[n][0] + 3 < facing < angles[n][1] - 3
            tip, elbow = (
                _polar(dial, r - 2, facing if straight else middles[n]),
                _polar(dial, r + 14, middles[n]),
            )
            tip = (tip[0] - 2 * way, level) if straight else tip
            bend = (
                (elbow[0] + way * min(abs(level - elbow[1]), abs(x - elbow[0]) / 2), level)
                if abs(level - dial.cy) >= abs(elbow[1] - dial.cy) - 1
                else (x - way * 22, elbow[1])
            )
            pen.line(
                [tip, *(elbow, bend) * (not straight), (x - way * 10, level)],
                colors[n],
                1.5,
                key=items[n].ref,
            )
            align: Align = "left" if way == 1 else "right"
            ink = pen.tint(colors[n], figures[n].size)
            pen.value(items[n].values[0], figures[n], x, top, align, color=ink, anchor=tip)
            pen.name(items[n], names[n], x, top + figures[n].h, align, anchor=tip)


def _in_hole(item: Head, dial: Box, middle: float, color: str, pen: Pen) -> bool:
    hole, value = dial.w / 2 * HOLE, item.values[0]
    size = int(max(min(hole * 0.17, 34), pen.smallest))
    name = pen.words(item.text, size, 700, hole * 1.45)
    (figure,) = figures_for([value], pen, int(hole * 0.66), hole * 1.5, wrap=True)
    height = figure.h + name.h
    if hypot(name.w, height) > 1.94 * hole or min_width(item.text, name.font, size) > hole * 1.45:
        return False
    top, tip = dial.cy - height * 0.54, _polar(dial, hole + 2, middle)
    pen.value(value, figure, dial.cx, top, "center", color=pen.tint(color, figure.size), anchor=tip)
    pen.name(item, name, dial.cx, top + figure.h, "center", color=pen.tint(color, size), anchor=tip)
    return True


def _polar(box: Box, r: float, angle: float) -> Point:
    return box.cx + r * sin(radians(angle)), box.cy - r * cos(radians(angle))


def draw_rings(frame: Frame, box: Box, pen: Pen) -> None:
    items = frame.items
    across = max(range(1, len(items) + 1), key=lambda n: min(box.w / n, box.h / ceil(len(items) / n) - 90))
    # In a squarish space two or three fill it better one above another, each with its words beside it.
    listed = 1 < len(items) <= 3 and 700 < box.w < box.h * 1.5
    across = 1 if listed else across
    down, width = ceil(len(items) / across), box.w / across
    r = min(box.h / down / 2 - 14, box.w / 4)
    size = pen.largest + 8 if listed else min(pen.largest, 28 if width > 330 else 22)
    measure = width - 36 - 2 * r * listed
    names = [pen.words(item.text, size, 600, measure) for item in items]
    notes = [
        [pen.words(cell.text, max(int(size * 0.78), pen.smallest), 400, measure) for cell in item.extras]
        for item in items
    ]
    heights = [name.h + sum(text.h + 6 for text in texts) for name, texts in zip(names, notes, strict=True)]
    words = max(heights) + 22
    need(box, down * (words if listed else words + 150))
    r = r if listed else min(width * 0.43, (box.h / down - words - 16 * (down > 1)) / 2)
    figures = figures_for(frame.values, pen, int(r * 0.52), r * 1.15, wrap=False)
    scale = pen.keep(Scale("", "angle", (0, 100), (0, 360)))
    lit = pen.reserved or any(item.emphasis for item in items)
    for n, item in enumerate(items):
        row, place = divmod(n, across)
        x = (
            box.x + r
            if listed
            else box.cx + width * (place - (min(across, len(items) - row * across) - 1) / 2)
        )
        y = box.y + box.h / down * (row + 0.5) - words / 2 * (not listed)
        color = item.color or (
            pen.theme.accent if item.emphasis == "subject" or not lit else pen.theme.second
        )
        pen.marks.append(
            Wedge(x, y, r * 0.72, r, 0, 360, fill=mix(pen.on.ground, pen.on.ink, 0.1), track=scale.name)
        )
        marks.arc(pen, scale, item.values[0], (x, y), (r * 0.72, r), color, mark="ring")
        pen.value(
            item.values[0], figures[n], x, y, "center", "middle", color=pen.tint(color, figures[n].size)
        )
        align: Align = "left" if listed else "center"
        x, y = (x + r + 36, y - heights[n] / 2) if listed else (x, y + r + 22)
        y = pen.name(item, names[n], x, y, align).bottom
        for cell, text in zip(item.extras, notes[n], strict=True):
            y = pen.value(cell, text, x, y + 6, align, color=pen.on.muted).bottom


def _suit_donut(frame: Frame, setting: Setting) -> Fit:
    count, numbers = len(frame.items), frame.numbers
    if (
        frame.has_bare_labels
        or count > (5 if setting.alone else 3)
        or longest_label(frame) > ((60 if count < 4 else 40) if setting.alone else 30)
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
