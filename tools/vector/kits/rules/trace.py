"""Height over time: a landscape whose edge is the series."""

from itertools import pairwise

import numpy as np

from showtable.tools.vector.chart.guides import time_axis
from showtable.tools.vector.chart.labels import ABOVE, BELOW, LEFT, RIGHT, Space, leader
from showtable.tools.vector.chart.pen import Plot
from showtable.tools.vector.chart.scales import round_ticks
from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.sheet import Sheet
from showtable.tools.vector.scene import (
    Box,
    Circle,
    Datum,
    Group,
    Path,
    Point,
    Poly,
    Rect,
    Scale,
    Shape,
    Text,
    Tick,
)
from showtable.tools.vector.scene.colors import fade, is_dark, mix
from showtable.tools.vector.scene.geometry import Outline, outline
from showtable.tools.vector.scene.transform import box_under
from showtable.tools.vector.text.measure import line_boxes

_HEADROOM, _MARGIN = 64, 70
_PLACES = (
    ((ABOVE, (-1, -1), (1, -1)), (5, 12, 19)),
    ((ABOVE,), (34, 50, 70)),
    ((BELOW, (-1, 1), (1, 1)), (12, 19, 40)),
)
_ZIGZAG = ((-10, 46), (16, 84), (-14, 150), (24, 214), (-8, 290), (44, 370), (20, 450), (70, 600), (70, 2000))


def draw(sheet: Sheet) -> None:
    frame, layout, kit = sheet.frame, sheet.layout, sheet.kit
    items, box = frame.items, layout.marks.box
    numbers = frame.numbers
    if len(numbers) < len(items) or len(items) < 3:
        raise Misfit("a landscape needs three dates or more, with none missing")
    if max(numbers) - min(numbers) < kit.spread * max(numbers) or len(_peaks(numbers)) < kit.peaks:
        raise Misfit("its values are too even to make a landscape")
    timed = all(item.time is not None for item in items)
    times = [item.time if timed and item.time is not None else float(n) for n, item in enumerate(items)]
    width = layout.size[0]
    reach = max(box.x, _MARGIN), min(box.right, width - _MARGIN)
    across = sheet.keep(Scale("", "x", (times[0], times[-1]), reach))
    xs, high = [across(time) for time in times], frame.reach(frame.unit)[1]
    up = sheet.keep(
        Scale("", "y", (0, high), (box.bottom, box.bottom - high * _rate(sheet, xs, numbers, high)))
    )
    sheet.plots.append(Plot(up, box._replace(x=reach[0], w=reach[1] - reach[0]), frame.unit))
    points = [(x, up(number)) for x, number in zip(xs, numbers, strict=True)]
    _land(sheet, points, numbers)
    data = tuple(
        Datum(
            item.values[0].ref,
            "point",
            "y",
            up.name,
            across=(across.name, item.ref) if timed and item.ref else None,
        )
        for item in items
    )
    edge = kit.edge or layout.marks.ink
    sheet.marks.append(Poly(points, False, data, stroke=edge, stroke_width=3))
    if not frame.is_dense:
        sheet.marks += [Circle(x, y, 4.5, fill=edge) for x, y in points]
    _dates(sheet, across, xs)
    _values(sheet, up, points)


def _peaks(numbers: list[float]) -> list[int]:
    return [n for n in range(1, len(numbers) - 1) if numbers[n - 1] < numbers[n] >= numbers[n + 1]]


def _rate(sheet: Sheet, xs: list[float], numbers: list[float], high: float) -> float:
    box = sheet.layout.marks.box
    rates = [(box.h - _HEADROOM) / high]
    for kept in (kept for kept in sheet.layout.keep_out if kept.overlaps(box)):
        for (x0, a), (x1, b) in pairwise(zip(xs, numbers, strict=True)):
            low, top = max(x0, kept.x - 40), min(x1, kept.right + 40)
            if low < top and (tallest := max(a + (b - a) * (x - x0) / (x1 - x0) for x in (low, top))):
                rates.append((box.bottom - kept.bottom - _HEADROOM) / tallest)
    if min(rates) * high < box.h * 0.6:
        raise Misfit("its landscape would run into the title")
    sheet.cramped = min(rates) * high < box.h * 0.72
    return min(rates)


def _land(sheet: Sheet, points: list[Point], numbers: list[float]) -> None:
    """Beyond the first and last dates, the land runs level to the edge of its box."""
    layout, box, color = (
        sheet.layout,
        sheet.layout.marks.box,
        sheet.frame.series[0].color or sheet.kit.colors[0],
    )
    face = layout.part("face").reach
    matrix = (
        box.w / face.w,
        0,
        0,
        box.h / face.h,
        box.x - face.x * box.w / face.w,
        box.y - face.y * box.h / face.h,
    )
    art: list[Shape | Group] = [layout.part("face").placed(color, matrix)]
    peaks = _peaks(numbers)
    for n in peaks if "cap" in layout.parts else ():
        if numbers[n] >= 0.6 * max(numbers):
            art.append(layout.part("cap").placed(color, (1, 0, 0, 1, *points[n])))
    lees, wobble = [], min(box.w / len(points) / 90, 1)
    for n, following in zip(peaks, (*peaks[1:], len(points) - 1), strict=False):
        low = next((m for m in range(n + 1, len(points) - 1) if numbers[m + 1] > numbers[m]), len(points) - 1)
        (x, y), (right, level) = points[n], points[low]
        lean = min((points[following][0] - right) / 700, 0.45)
        lee = [(x + dx * wobble, y + dy) for dx, dy in _ZIGZAG[::-1]] + points[n : low + 1]
        if low == len(points) - 1:
            lee += [(box.right, level), (box.right, box.bottom)]
        else:
            lee += [(right + (dx + 20) * wobble + dy * lean, level + dy) for dx, dy in _ZIGZAG]
        lees.append(outline(Poly(lee)))
    if lees and "shade" in layout.parts:
        verbs, corners = zip(*lees, strict=True)
        art.append(
            layout.part("shade").placed(
                color, matrix, Path(Outline(b"".join(verbs), np.concatenate(corners)))
            )
        )
    ground = [
        (box.x, box.bottom),
        (box.x, points[0][1]),
        *points,
        (box.right, points[-1][1]),
        (box.right, box.bottom),
    ]
    sheet.under.append(Group(tuple(art), clip=Poly(ground)))
    sheet.outline = ground


def _dates(sheet: Sheet, across: Scale, xs: list[float]) -> None:
    layout, items = sheet.layout, sheet.frame.items
    area = layout.labels[0] if layout.labels else layout.marks
    top, first = area.box.y if layout.labels else area.box.bottom, len(sheet.marks)
    pitch = min(b - a for a, b in pairwise(xs))
    for item, x in zip(items, xs, strict=True):
        if item.ref:
            sheet.places[item.ref] = Box(x - pitch / 2, layout.marks.box.y, pitch, layout.marks.box.h)
    for size in (22, 20, 18):
        if (labels := sheet.labels(size, min(pitch - 8, 2 * _MARGIN - 8), 1)) and not sheet.frame.is_dense:
            for item, label, x in zip(items, labels, xs, strict=True):
                sheet.name(item, label, x, top + 10, "center", color=sheet.ink(area, item))
            return
    time_axis(sheet.frame, sheet, across, top, (16, layout.size[0] - 16))
    for mark in sheet.marks[first:]:
        if isinstance(mark, Text):
            mark.color = area.ink
    lit = [(item, x) for item, x in zip(items, xs, strict=True) if item.emphasis == "subject"]
    named = list[Box]()
    for item, x in lit if len(lit) <= 3 else ():  # the subject's dates take the place of ticks in their way
        label = sheet.words(item.text, 20, 700)
        place = Box(x - label.w / 2 - 10, top + 13, label.w + 20, label.h)
        if place.x < 0 or place.right > layout.size[0] or any(map(place.overlaps, named)):
            continue
        hit = {
            m.tick for m in sheet.marks[first:] if isinstance(m, Text) and place.overlaps(line_boxes(m)[0])
        }
        sheet.marks[first:] = [m for m in sheet.marks[first:] if getattr(m, "tick", 0) not in hit]
        sheet.line([(x, top), (x, top + 8)], area.accent, 2)
        sheet.name(item, label, x, place.y, "center", color=area.accent)
        named.append(place)


def _values(sheet: Sheet, up: Scale, points: list[Point]) -> None:
    """Every value if there are few, and otherwise an axis with the highest, the last and the subject."""
    frame, layout, box = sheet.frame, sheet.layout, sheet.layout.marks.box
    if frame.is_dense:
        ticks = [tick for tick in round_ticks(0, frame.high, 5) if tick <= frame.high]
        for value, text in list(zip(ticks, sheet.typeset.ticks(ticks, frame.like), strict=True))[1:]:
            y, tick = up(value), Tick(up.name, value)
            level = Box(box.x, y - 30, box.w, 32)
            crossed = [kept for kept in layout.keep_out if kept.overlaps(level)]
            left = max([box.x, *(kept.right + 20 for kept in crossed if kept.cx < box.cx)])
            right = min([box.right, *(kept.x - 20 for kept in crossed if kept.cx >= box.cx)])
            sheet.line([(left, y), (right, y)], fade(layout.marks.ink, 0.3), tick=tick)
            sheet.put(
                sheet.words(text, 20, 500),
                left + 12,
                y - 3,
                layout.marks.ink,
                at="bottom",
                role="axis",
                tick=tick,
            )
    space = Space(Box(12, 12, layout.size[0] - 24, box.bottom - 12), sheet.marks)
    space.take(*layout.keep_out)
    lit = [n for n, item in enumerate(frame.items) if "subject" in (item.emphasis, item.values[0].emphasis)]
    noted = [n for n, item in enumerate(frame.items) if item.values[0].ref in {r.cell for r in frame.remarks}]
    keys = [*lit, *noted, frame.numbers.index(max(frame.numbers)), len(points) - 1]
    usual = 34 if len(points) <= 9 else 28 if len(points) <= 14 else 21
    for n in dict.fromkeys([*keys, *(() if frame.is_dense else range(len(points)))]):
        item, near, star = frame.items[n], Box(*points[n], 0, 0).inset(-5, -5), n in lit and len(lit) <= 2
        if star:  # a kit may have no flag, or no room for it
            dot = Circle(*points[n], 10, fill=item.color or sheet.kit.accent)
            dot.stroke, dot.stroke_width = sheet.kit.edge or layout.marks.ink, 3
            sheet.marks.append(dot)
            near = near.inset(-7, -7)
        if star and "flag" in layout.parts:
            matrix = (1, 0, 0, 1, *points[n])
            flag = box_under(layout.part("flag").box, matrix)
            if space.is_clear(flag._replace(h=flag.h * 0.5)):
                sheet.over.append(layout.part("flag").placed(item.color or sheet.kit.accent, matrix))
                space.take(near := flag)
                sheet.occupy(flag)
        beside = [((ABOVE, RIGHT, LEFT), (12,))] * star
        places = (*beside, *_PLACES)
        for size in (56, 40, usual) if star else (usual, 20):
            figure = sheet.figure(item.values[0], size)
            tries = (space.place(figure.w, figure.h, near, sides, gaps) for sides, gaps in places)
            if place := next(filter(None, tries), None):
                ink = sheet.ink(layout.marks, item)
                if max(near.y - place.bottom, place.y - near.bottom) > 25:
                    sheet.line(list(leader(near, place)), ink, key=item.ref)
                if place.cy > points[n][1]:  # on the land, whose light and shade no one ink would suit
                    plate = mix(sheet.on.ground, "#ffffff" if is_dark(ink) else "#000000", 0.5)
                    sheet.over.append(Rect(*place.inset(-7, -1), (8, 8, 8, 8), fill=plate))
                sheet.value(item.values[0], figure, place.cx, place.y, "center", color=ink, anchor=points[n])
                break
        else:
            if not frame.is_dense:
                raise Misfit("its values are too crowded to print along the edge")
