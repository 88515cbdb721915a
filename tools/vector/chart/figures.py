"""The figures printed on a line: all of them, or on a long one those that a reader looks for."""

from collections.abc import Sequence

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.chart import marks
from showtable.tools.vector.chart.dates import KEY_SIZE, Dates
from showtable.tools.vector.chart.frame import Frame, Value
from showtable.tools.vector.chart.labels import ABOVE, AROUND, BELOW, RIGHT, Space, boxes_of, leader
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Align, Circle, Text
from showtable.tools.vector.text.fitting import Unfit

FAINT = 0.6
"""The width of a band's edge."""


def point_figures(frame: Frame, pen: Pen, laid: Dates, colors: Sequence[str], filled: bool = False) -> None:
    """Raises Unfit if every value is owed a figure and some have no room."""
    alone, dense, ended = len(colors) == 1, laid.dense, {end.value.ref for end in laid.ends if end.value}
    subjects = [s for s, head in enumerate(frame.series) if head.emphasis == "subject"]
    if dense and not alone and (len(subjects) != 1 or frame.chosen_emphasis):
        return
    space = Space(laid.area._replace(w=laid.area.w + 8), pen.marks)
    for mark in pen.marks:  # beside an axis's figure, a value would read as part of it
        space.take(
            *(
                box.inset(-16, -18 if dense else -4)
                for box in boxes_of(mark)
                if isinstance(mark, Text) and mark.tick
            )
        )
    if filled and dense:  # a figure half on the tint looks cut
        spots = (pen.spots[value.ref] for value in frame.values if value.number is not None)
        space.take(*(marks.box_at(laid.scale, (s.cy, laid.scale(0)), (s.x, s.right)) for s in spots))
    few = dense or len(frame.values) <= (12 if alone else 16)
    texts: dict[CellRef, Text] = {}
    for s, (run, color) in enumerate(zip(frame.runs, colors, strict=True)):
        if all(value.number is None for value in run) or (dense and not alone and s not in subjects):
            continue
        named = [n for n, item in enumerate(frame.items) if item.ref in frame.told]
        named = [n for n in named if run[n].number is not None and (alone or s in subjects)]
        keys = _key_points(run, alone, laid.area.w > 800, named)
        for n in keys if dense else dict.fromkeys((*keys * alone, *range(len(run)))):
            if (value := run[n]).number is None or value.ref in ended:
                continue
            spot, key = pen.spots[value.ref], n in keys and (dense or alone or n in named)
            around = [pen.spots[v.ref].cy for v in run[max(n - 1, 0) : n + 2] if v.number is not None]
            beside = [v for v in frame.items[n].values if v is not value and v.number is not None]
            if (
                twin := next((v.ref for v in beside if v.text == value.text and v.ref in texts), None)
            ) and not dense:
                texts[twin].cells += (value.ref,)  # one figure serves lines that meet
                texts[twin].color = pen.on.ink
                continue
            higher = {(v.number or 0) > value.number for v in beside}
            over = (
                higher == {False}
                if len(higher) == 1 and not dense
                else spot.cy <= sum(around) / len(around) + 12 * alone
            )
            outside = (ABOVE, BELOW) if over else (BELOW, ABOVE)
            sides = (*[RIGHT] * (dense and n == len(run) - 1), *outside, *AROUND[4:], *AROUND[:2])
            size = (
                min(pen.largest, KEY_SIZE if dense or (few and alone) else 22)
                if few or key
                else min(pen.smallest + 2 * alone, pen.largest)
            )
            text = pen.words(value.text, size, 700 if value.emphasis or key else 500)
            date = pen.words(frame.items[n].text * dense, pen.smallest)
            w, h = max(text.w, date.w), text.h + date.h
            if dense:  # on the side of another line's point, the figure would seem to be that one's
                near = (pen.spots[v.ref].cy - spot.cy for v in beside)
                barred = {(dy > 0) - (dy < 0) for dy in near if abs(dy) < h * 0.8}
                sides = tuple(side for side in sides if not barred or side[1] not in (0, *barred))
            place = space.place(w, h, spot.inset(-3, -3), sides, (7 if dense else 1, 12 if dense else 8))
            if not place and (
                place := space.place_afar(w, h, spot, (44, 70, 110, 150))
                if dense and not alone
                else space.place(w, h, spot, AROUND, (22, 36, *[70, 110] * dense))
            ):
                pen.line(list(leader(spot, place)), color)
            if not place:
                if dense:
                    continue
                raise Unfit
            tip, accented = (spot.cx, spot.cy), alone and value.emphasis == "subject"
            ink = pen.colors[value.ref] = pen.theme.accent if accented else color
            align: Align = "left" if place.x > spot.cx else "right" if place.right < spot.cx else "center"
            x = {"left": place.x, "right": place.right, "center": place.cx}[align]
            pen.name(frame.items[n], date, x, place.y, align, color=pen.on.muted, anchor=tip)
            pen.value(value, text, x, place.y + date.h, align, color=pen.tint(ink), anchor=tip)
            pen.spots[value.ref] = spot
            if isinstance(printed := pen.marks[-1], Text):
                texts[value.ref] = printed
            pen.marks += [Circle(*tip, 8 if accented else 6, fill=ink)] * (dense or accented)


def _key_points(run: Sequence[Value], alone: bool, roomy: bool, named: list[int]) -> list[int]:
    """The story's points, the ends, the summits and any deep trough, but not two that would read as one."""
    numbers = {n: value.number for n, value in enumerate(run) if value.number is not None}
    first, last = min(numbers), max(numbers)
    peak, trough = (pick(reversed(numbers), key=numbers.__getitem__) for pick in (max, min))
    span, kept = numbers[peak] - numbers[trough], list[int]()
    deep = numbers[trough] < min(numbers[first], numbers[last]) - 0.15 * span
    told = [n for n in numbers if run[n].emphasis]
    told = told if 0 < len(told) <= 2 else named[:2]
    if alone:
        wanted = [*told, last, peak, first, *[trough] * deep, *(_summits(numbers, span) if roomy else ())]
    else:  # a line that ends where it began is about its turns
        ends = [last, first] * (abs(numbers[last] - numbers[first]) >= 0.1 * span)
        wanted = told if told and told != [last] else [*ends, peak, *[trough] * deep]
    for n in wanted:
        if not any(abs(n - k) <= len(run) / 10 and abs(numbers[n] - numbers[k]) <= 0.05 * span for k in kept):
            kept.append(n)
    return kept


def _summits(numbers: dict[int, float], span: float) -> list[int]:
    """Those from which the line falls far on both sides, where they are few enough to be events."""
    for fall in (0.25 * span, 0.45 * span):
        summits, low, high = list[int](), min(numbers), None
        for n, number in numbers.items():
            if high is None:
                low = n if number < numbers[low] else low
                high = n if number > numbers[low] + fall * (1 if summits else 0.5) else None
            elif number > numbers[high]:
                high = n
            elif number < numbers[high] - fall:
                summits.append(high)
                low, high = n, None
        if len(summits) <= 4:
            return summits
    return []
