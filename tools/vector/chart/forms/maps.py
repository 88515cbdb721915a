"""Countries or US states: rates as shades and counts as circles, with the highest and lowest beside them."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from math import pi, sqrt

from showtable.tools.vector.atlas import locate, view
from showtable.tools.vector.chart import guides, marks
from showtable.tools.vector.chart.form import (
    BARE,
    LENGTHS,
    NUMBERS,
    ON_REQUEST,
    ONE,
    POINTS,
    UNIT,
    Fit,
    Form,
    Rule,
    Setting,
)
from showtable.tools.vector.chart.frame import LONG_LIST, Frame, Head
from showtable.tools.vector.chart.geography import Geography, fitted
from showtable.tools.vector.chart.labels import ABOVE, AROUND, Space, leader, spread
from showtable.tools.vector.chart.palette import toned
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.chart.scales import round_ticks
from showtable.tools.vector.scene import Box, Circle, Datum, Group, Path, Poly, Rect, Scale, Tick
from showtable.tools.vector.scene.colors import fade, mix
from showtable.tools.vector.text.fitting import TooShort, Unfit, need

LISTED, KEY_HEIGHT = 5, 56


def _located(frame: Frame) -> tuple[str, tuple[str, ...]]:
    return locate(frame.table.labels)


def _placed(frame: Frame, known: bool = True) -> list[Head]:
    codes = _located(frame)[1]
    return [item for item in frame.items if bool(codes[item.values[0].ref.row]) == known]


def _number(item: Head) -> float:
    return item.values[0].number or 0


def _counts(frame: Frame) -> bool:
    """Shading a count would make large places look important."""
    column = frame.table.columns[frame.binding.columns[0]]
    whole = all(number % 1 == 0 for number in frame.numbers) or frame.high > 1000
    return column.measure == "amount" and frame.unit != "%" and frame.low >= 0 and whole


def draw_map(frame: Frame, box: Box, pen: Pen) -> None:
    atlas, codes = _located(frame)
    drawn = [item for item in frame.items if item.values[0].number is not None]
    placed = sorted((item for item in drawn if codes[item.values[0].ref.row]), key=_number, reverse=True)
    lists = _lists(frame, placed, [item for item in frame.items if not codes[item.values[0].ref.row]])
    lines, wide = sum(len(items) + 1.6 for _, items in lists), box.w > box.h * 1.25
    tall = (
        lines * pen.smallest * 1.4
        if wide
        else max(len(items) + 1.6 for _, items in lists) * pen.smallest * 1.7
    )
    need(box, max(tall, 380) if wide else tall + 380)
    seen, states = view(atlas, codes), atlas == "us"
    globe = seen.bounds.w > seen.bounds.h * 1.8 and not states  # it is short of width, and not of height
    side = min(290 if globe else 400 if states else 350, box.w * 0.3)
    room = box._replace(w=box.w - side - (16 if globe else 44)) if wide else box._replace(h=box.h - tall - 24)
    inner = Box(room.x, room.y + KEY_HEIGHT, room.w - 50 * states, room.h - KEY_HEIGHT - 24 * states)
    land = fitted(seen, inner, pen)
    coded = {codes[item.values[0].ref.row]: item for item in placed}
    colors = (_circles if _counts(frame) else _shades)(frame, pen, land, coded, room, states)
    if states and not _counts(frame):
        _postal_codes(pen, land, {code: colors(item) for code, item in coded.items()}, room)
    told = {code: item for code, item in coded.items() if item.emphasis}
    if not states and len(told) <= 3:
        _point_out(pen, land, told, room.below(KEY_HEIGHT))
    if states:
        words = pen.words("Alaska and Hawaii are not to scale", pen.smallest - 2)
        pen.put(words, room.x, room.bottom, pen.on.muted, at="bottom", role="note")
    boxes, y = [], box.y
    for n, (_, items) in enumerate(lists):
        height, width = min(box.h / lines, 54) * (len(items) + 1.6), (box.w + 40) / len(lists)
        boxes.append(
            Box(box.right - side, y, side, height)
            if wide
            else Box(box.x + width * n, box.bottom - tall, width - 40, tall)
        )
        y += height
    _ranks(frame, pen, lists, boxes, colors, wide)


def _lists(frame: Frame, placed: list[Head], lost: list[Head]) -> list[tuple[str, list[Head]]]:
    if len(placed) <= LONG_LIST:
        lists = [("", placed)]
    else:
        noted = {remark.cell for remark in frame.remarks if remark.about}
        level = _number(placed[-1]) == _number(placed[-LISTED - 1])  # no few are the lowest
        high = 2 * LISTED if level else LISTED
        between = placed[high:] if level else placed[high:-LISTED]
        lit = [i for i in between if (frame.chosen_emphasis and i.emphasis) or i.values[0].ref in noted]
        top, bottom = (_number(placed[n]) == _number(placed[n - 1]) for n in (high, -LISTED))  # a tie is cut
        lists = [
            ("Among the highest" if top else "Highest", placed[:high]),
            ("In between", lit),
            ("Among the lowest" if bottom else "Lowest", placed[-LISTED:] * (not level)),
        ]
    return [each for each in (*lists, ("Not on the map", lost)) if each[1]]


def _shades(
    frame: Frame, pen: Pen, land: Geography, coded: dict[str, Head], room: Box, hatched: bool
) -> Callable[[Head], str]:
    numbers = sorted(map(_number, coded.values()))
    low, high = (
        numbers[len(numbers) // 25],
        numbers[-1 - len(numbers) // 25],
    )  # outliers share the end classes
    steps = [
        step for step in round_ticks(low, high, 9) if numbers[0] < step <= numbers[-1] and low <= step <= high
    ] or numbers[-1:]
    steps = steps[:: -(-len(steps) // 5)]
    steps = sorted({*steps, 0}) if numbers[0] < 0 < numbers[-1] else steps
    below = sum(step <= 0 for step in steps) + (numbers[-1] < 0) if numbers[0] < 0 else 0
    rising = pen.theme.second if below or not pen.theme.sober else pen.theme.accent
    ramp = [*_ramp(pen, pen.theme.accent, below)[::-1], *_ramp(pen, rising, len(steps) + 1 - below)]
    name, ground = f"shade {frame.index}", pen.on.ground

    def color(item: Head) -> str:
        return ramp[bisect_right(steps, _number(item))]

    blank = land.outline(place for code, place in land.view.places.items() if code not in coded)
    _no_data(pen, Path(blank, even_odd=True), land.box, hatched)
    dots, few = [], sum(bool(item.emphasis) for item in coded.values()) <= 3
    for code, item in sorted(coded.items(), key=lambda pair: bool(pair[1].emphasis)):
        value, (x, y) = item.values[0], land.heart(code)
        datum = Datum(value.ref, "region", "shade", name, place=(land.across.name, land.down.name))
        outline, lit = land.outline([land.view.places[code]]), bool(frame.chosen_emphasis and item.emphasis)
        lit = lit or (item.emphasis == "subject" and few)
        edge = {
            "stroke": pen.on.ink if lit else ground,
            "stroke_width": 2.5 if lit and hatched else 1.8 if lit else 1 if hatched else 0.6,
        }
        if outline.verbs and land.view.places[code].clear * land.zoom >= 1.6:
            pen.marks.append(Path(outline, True, fill=color(item), datum=datum, **edge))  # type: ignore[arg-type]
        else:  # too small to see
            pen.marks += [Path(outline, True, fill=color(item))] * bool(outline.verbs)
            dots.append(
                Circle(
                    x,
                    y,
                    4.5,
                    fill=color(item),
                    stroke=pen.on.ink if lit else pen.on.muted,
                    stroke_width=2.5 if lit else 0.8,
                    datum=datum,
                )
            )
        pen.colors[value.ref] = color(item)
    pen.marks += dots
    texts = [pen.words(text, pen.smallest) for text in pen.typeset.ticks(steps, frame.like)]
    pitch, unknown = max(max(text.w for text in texts) + 16, 60), pen.words("No data", pen.smallest)
    x = room.cx - (pitch * len(ramp) + unknown.w + 30) / 2
    if x < room.x:
        raise Unfit
    pen.marks += (Rect(x + pitch * n, room.y, pitch, 16, fill=fill) for n, fill in enumerate(ramp))
    for n, (step, text) in enumerate(zip(steps, texts, strict=True), 1):
        pen.line([(x + pitch * n, room.y), (x + pitch * n, room.y + 21)], pen.on.ink)
        pen.put(text, x + pitch * n, room.y + 24, pen.on.muted, "center", role="axis", tick=Tick(name, step))
    if blank.verbs:
        swatch = Box(x + pitch * len(ramp) + 30, room.y, unknown.w, 16)
        _no_data(pen, Rect(*swatch), swatch, hatched)
        pen.put(unknown, swatch.x, room.y + 24, pen.on.muted, role="note")
    return color


def _ramp(pen: Pen, color: str, count: int) -> list[str]:
    strengths = (0.22 + 1.02 * n / max(count - 1, 1) if count > 1 else 0.8 for n in range(count))
    return [toned(pen, color, s) if s <= 1 else mix(color, pen.on.ink, (s - 1) * 1.7) for s in strengths]


def _no_data(pen: Pen, shape: Path | Rect, box: Box, hatched: bool) -> None:
    shape.fill, shape.stroke, shape.stroke_width = (
        mix(pen.on.ground, pen.on.ink, 0.06 if hatched else 0.09),
        pen.on.ground,
        0.6,
    )
    if isinstance(shape, Rect) or shape.outline.verbs:
        pen.marks.append(shape)
        if hatched:
            slants = (
                [(x, box.bottom), (x + box.h, box.y)] for x in range(int(box.x - box.h), int(box.right), 9)
            )
            pen.marks.append(
                Group(
                    tuple(Poly(ends, False, stroke=pen.theme.grey, stroke_width=1) for ends in slants),
                    clip=shape,
                )
            )


def _circles(
    frame: Frame, pen: Pen, land: Geography, coded: dict[str, Head], room: Box, states: bool
) -> Callable[[Head], str]:
    largest = min(land.box.h * 0.085, 46)
    scale = pen.keep(Scale("", "area", (0, frame.high or 1), (0, pi * largest**2)))
    blank = (place for code, place in land.view.places.items() if code not in coded)
    for places, share in ((blank, 0.05), ((land.view.places[code] for code in coded), 0.13)):
        outline = land.outline(places)
        pen.marks += [
            Path(
                outline,
                True,
                fill=mix(pen.on.ground, pen.on.ink, share),
                stroke=pen.on.ground,
                stroke_width=0.8,
            )
        ] * bool(outline.verbs)

    def color(item: Head) -> str:
        return item.color or (pen.theme.accent if item.emphasis == "subject" else pen.theme.second)

    first = len(pen.marks)
    for code, item in coded.items():
        datum = Datum(
            item.values[0].ref, "circle", "area", scale.name, place=(land.across.name, land.down.name)
        )
        r = sqrt(scale(_number(item)) / pi)
        pen.marks.append(
            Circle(
                *land.heart(code),
                r,
                fill=fade(color(item), 0.55),
                stroke=color(item),
                stroke_width=1,
                datum=datum,
            )
        )
    guides.size_key(
        pen, Space(room, pen.marks[first:]), scale, frame.like, None, [(0, 1), (0, 0), (1, 1), (1, 0)]
    )
    return color


def _point_out(pen: Pen, land: Geography, told: dict[str, Head], room: Box) -> None:
    """Few readers can find a country by its shape, so those that the words are about are named."""
    space, spots = Space(room), {code: Box(*land.heart(code), 0, 0) for code in told}
    space.take(*(spot.inset(-12, -12) for spot in spots.values()))
    for code, item in told.items():
        text, (x, y) = pen.words(item.text, pen.smallest, 700, 220), land.heart(code)
        clear, color = land.view.places[code].clear * land.zoom, pen.colors.get(item.values[0].ref)
        if color and clear * 1.25 > text.w / 2:
            pen.put(text, x, y, pen.ink_on(color), "center", "middle", "note")
        elif place := space.place(text.w + 14, text.h + 4, spots[code], (ABOVE, *AROUND), (clear + 60, 44)):
            pen.line(list(leader(spots[code].inset(3, 3), place.inset(5, 2))), pen.on.ink, 1.5)
            pen.marks += [Circle(x, y, 3.5, fill=pen.on.ground, stroke=pen.on.ink, stroke_width=1.5)] * bool(
                clear > 1.6
            )
            pen.marks.append(Rect(*place, fill=pen.on.ground, stroke=pen.on.ink, stroke_width=1))
            pen.put(text, place.cx, place.cy, None, "center", "middle", "note")


def _postal_codes(pen: Pen, land: Geography, colors: dict[str, str], room: Box) -> None:
    """On each state that has room. Those of the small north-eastern ones stand off the coast."""
    small = []
    for code, place in land.view.places.items():
        text, (x, y) = pen.words(code, pen.smallest, 500), land.heart(code)
        if place.clear * land.zoom >= text.w / 2 + 1:
            pen.put(
                text, x, y, pen.ink_on(colors[code]) if code in colors else None, "center", "middle", "note"
            )
        elif code == "HI":  # the open sea is beside it
            pen.put(text, x - 22, y + 6, None, "right", "middle", "note")
        elif x > land.box.x + land.box.w * 0.75 and y < land.box.cy:
            small.append((text, x, y))
    edge = land.across(land.view.bounds.right) + 12
    levels = spread(
        [y + 24 for _, _, y in small], [text.h for text, _, _ in small], room.y + KEY_HEIGHT, room.bottom
    )
    for (text, x, y), level in zip(small, levels, strict=True):
        pen.line([(x, y), (edge - 5, level)], pen.on.muted, 0.8)
        pen.put(text, edge, level, at="middle", role="note")


def _ranks(
    frame: Frame,
    pen: Pen,
    lists: Sequence[tuple[str, list[Head]]],
    boxes: Sequence[Box],
    color: Callable[[Head], str],
    wide: bool,
) -> None:
    """Short lists of bars, all on one scale."""
    size, width = pen.smallest + 2 * (wide and boxes[0].h / (len(lists[0][1]) + 1.6) > 36), boxes[0].w
    rows = [item for _, items in lists for item in items]
    labels = {id(i): pen.words(i.text, size, 700 if i.emphasis else 400) for i in rows}
    for item in rows:
        if labels[id(item)].w > width * 0.52:
            labels[id(item)] = pen.words(item.text, pen.smallest, 400, width * 0.52)
    figures = {id(item): pen.words(item.values[0].text, size, 500) for item in rows}
    left, right = (max(text.w for text in texts.values()) + 12 for texts in (labels, figures))
    for (title, items), box in zip(lists, boxes, strict=True):
        pitch = box.h / ((len(items) if wide else max(len(each) for _, each in lists)) + 1.6)
        if width - left - right < 16:
            raise Unfit
        if (over := max(labels[id(item)].h for item in items) - pitch - 4) > 0:
            raise TooShort(over * (len(rows) + 5))
        pen.put(pen.words(title, size, 700), box.x, box.y + pitch - 6, at="bottom", role="note")
        pen.line([(box.x, box.y + pitch), (box.right, box.y + pitch)], pen.on.ink)
        scale = pen.scale(frame, "x", frame.reach(frame.unit), (box.x + left, box.right - right), frame.unit)
        for n, item in enumerate(items):
            value, y = item.values[0], box.y + pitch * (n + 1.6)
            pen.name(item, labels[id(item)], box.x, y, at="middle")
            if value.number is not None:
                marks.bar(pen, scale, value, (y - pitch * 0.3, y + pitch * 0.3), color(item), square=True)
            pen.value(
                value, figures[id(item)], scale(max(_number(item), 0)) + 8, y, at="middle", color=pen.on.ink
            )
            del pen.spots[value.ref]  # a note has no room here, and goes to the foot


def _lost(frame: Frame) -> list[str]:
    return [item.text for item in _placed(frame, known=False)]


def _is_mappable(frame: Frame) -> bool:
    if (
        frame.binding.transpose
        or frame.binding.groups
        or frame.order == "time"
        or len(frame.table.rows) > 400
    ):
        return False
    return (
        len(_lost(frame)) <= min(len(frame.items) * 0.25, 12)
        and sum(item.values[0].number is not None for item in _placed(frame)) > 1
    )


def _suit(frame: Frame, setting: Setting) -> Fit:
    if len(frame.items) < (60 if _counts(frame) else 25) or "rows" in frame.table.cut or not setting.alone:
        return Fit(16, "its rows are places") if len(frame.items) >= 8 and setting.alone else ON_REQUEST
    return Fit(75, "its many rows are places, and where they lie is part of the story")


_PLACES = Rule(
    "countries or US states as its rows, each once",
    _is_mappable,
    lambda frame: f"these are not known: {', '.join(_lost(frame)[:6])}" if frame.label else "they are not",
)
MAP = Form(
    "map",
    "a map",
    (ONE, UNIT, NUMBERS, POINTS, LENGTHS, BARE, _PLACES),
    _suit,
    draw_map,
    scaled=False,
    undivided=True,
)
