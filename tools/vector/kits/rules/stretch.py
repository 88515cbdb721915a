"""Length: a foot and a tip, with a shaft between them that is stretched or tiled."""

from showtable.tools.vector.chart.frame import Value
from showtable.tools.vector.chart.pen import Plot
from showtable.tools.vector.chart.sums import OVER
from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.format.part import Part
from showtable.tools.vector.kits.format.svg import BadKit
from showtable.tools.vector.kits.rules import stacks
from showtable.tools.vector.kits.rules.objects import Object, object_of
from showtable.tools.vector.kits.rules.rows import arrange, lane, letter, room_for_marks, row_scale
from showtable.tools.vector.kits.sheet import SMALLEST_LABEL, Sheet, shortfall
from showtable.tools.vector.scene import Box, Datum, Group, Rect, Scale
from showtable.tools.vector.text.fitting import Block

_MOST_SQUASH, _MOST_TILES, _SEAM = 0.62, 80, 0.6
_MOST_IN_ENDS, _SLIMMEST, _SLIVER = 0.56, 0.25, 10


def draw(sheet: Sheet) -> None:
    whole = object_of(sheet.layout, 0)
    if whole.stations[2] - whole.stations[1] < 1:
        raise BadKit("The kit's #shaft has no length.")
    if sheet.kind == "stacks":
        stacks.draw(sheet, room_for_marks(sheet))
    else:
        (_columns if whole.upward else _rows)(sheet, whole, room_for_marks(sheet))


def _rows(sheet: Sheet, whole: Object, box: Box) -> None:
    thickest = min(sheet.kit.thickness, box.w * 0.3 * whole.thickness / max(whole.ends, 1))
    rows = arrange(sheet, box, thickest)
    scale, colors, ends = row_scale(sheet, rows, rows.rate), sheet.coloring.values(), []
    for row, item in enumerate(sheet.frame.items):
        ends.append([scale(value.number or 0) for value in item.values])
        for series, value in enumerate(item.values):
            claim = Box(rows.box.x, rows.top(row, series), ends[-1][series] - rows.box.x, rows.thickness)
            lane(sheet, whole.across, claim.y, rows.thickness / whole.thickness)
            shaft = _mark(
                sheet, value, scale, claim, colors[row][series], row if len(item.values) == 1 else series
            )
            if not whole.shaft.tiled and claim.w > box.w * 0.55:
                _note_on(sheet, value, shaft, colors[row][series])
    letter(sheet, rows, ends)
    _note_slivers(sheet, rows.rate)


def _note_slivers(sheet: Sheet, rate: float, least: float = _SLIVER) -> None:
    if 3 * sum(0 < number * rate < least for number in sheet.frame.numbers) >= len(sheet.frame.numbers):
        sheet.blemish = "many of its marks would be slivers"


def _note_on(sheet: Sheet, value: Value, shaft: Box, color: str) -> None:
    for remark in (remark for remark in sheet.frame.remarks if remark.cell == value.ref):
        words = sheet.words(remark.text, min(24, max(shaft.h * 0.4, SMALLEST_LABEL)), 600)
        if words.w + 50 <= shaft.w and words.h * 1.3 <= shaft.h:
            sheet.put(words, shaft.x + 26, shaft.cy, sheet.ink_on(color), at="middle", role="note")
            sheet.noted(value.ref)
        return


def _columns(sheet: Sheet, whole: Object, box: Box) -> None:
    frame, layout = sheet.frame, sheet.layout
    count, series = len(frame.items), len(frame.series)
    side = layout.labels[0] if layout.labels else layout.marks
    pitch = min(box.w / count, max(sheet.kit.thickness * series * 2.2, 420))
    labels = _labels_below(sheet, pitch - 14, side.box.h if layout.labels else box.h * 0.22)
    sheet.stacked = True
    if labels[0].size < 22 and max(len(label.lines) for label in labels) > 2:
        sheet.blemish = "its labels would crowd under the columns"
    if not layout.labels:
        box = box._replace(h=box.h - max(label.h for label in labels) - 14)
    slender = box.h * 0.42 * whole.thickness / max(whole.ends, 1)
    thickness = min(pitch * sheet.kit.fill / series, sheet.kit.thickness, slender)
    step = min(pitch / 2 - 4, thickness + 24) if series > 1 else pitch - 8
    widest = max(sheet.figure(value, 100).w for value in frame.values)
    if (size := int(min(72 if count < 4 and thickness > 150 else 52, step * 96 / widest))) < SMALLEST_LABEL:
        raise Misfit("its values are too wide for so many columns")
    if series > 1:  # a pair's values must not read as one number
        size = max(min(size, int(step * 84 / widest)), SMALLEST_LABEL)
        step = max(thickness + 4, min(step, widest * size / 84))
    high, headroom = frame.reach(frame.unit)[1], max(sheet.figure(v, size).h for v in frame.values) + 8

    added = [item.name for run in frame.sums for item in run]

    def rate_from(left: float) -> float:
        rates = [(box.h - headroom) / high]
        for n, item in enumerate(frame.items):
            strip = Box(left + n * pitch + 6, box.y, pitch - 12, box.h - 1)
            top = max([box.y, *(kept.bottom + 8 for kept in layout.keep_out if kept.overlaps(strip))])
            top += OVER * (item.name in added)
            rates += [(box.bottom - top - headroom) / value.number for value in item.values if value.number]
        return min(rates)

    spare = box.w - pitch * count
    left = max((box.x + spare / 2, box.x, box.x + spare), key=lambda x: round(rate_from(x) * high / 40))
    if (rate := rate_from(left)) * high < box.h * 0.5:
        raise Misfit("its columns would run into the title or the scenery")
    sheet.cramped = shortfall(rate * high, box.h * 0.65)
    tip = (
        whole.ends
        * thickness
        / whole.thickness
        * (sheet.kit.short == "cut" or (sheet.kit.short == "squash" and whole.is_headed))
    )
    _note_slivers(sheet, rate, max(0.3 * tip, _SLIVER))
    if sheet.kit.short == "squash" and any(0 < number * rate < 0.2 * tip for number in frame.numbers):
        sheet.blemish = "its shortest mark would lose its tip"
    scale = sheet.keep(Scale("", "y", (0, high), (box.bottom, box.bottom - high * rate)))
    sheet.plots.append(Plot(scale, box, frame.unit))
    for n, (item, label, colors) in enumerate(zip(frame.items, labels, sheet.coloring.values(), strict=True)):
        middle = left + (n + 0.5) * pitch
        top = side.box.y if layout.labels else box.bottom + 14
        sheet.name(item, label, middle, top, "center", color=sheet.ink(side, item))
        if item.ref:
            sheet.places[item.ref] = Box(middle - pitch / 2, box.y, pitch, box.h)
        if sheet.is_banded(item):
            peak = scale(max(value.number or 0 for value in item.values)) - headroom - 6
            sheet.band(Box(middle - step - 6, peak, 2 * step + 12, box.bottom - peak))
        for index, value in enumerate(item.values):
            x, y = middle + (index - (series - 1) / 2) * step, scale(value.number or 0)
            claim = Box(x - thickness / 2, y, thickness, box.bottom - y)
            _mark(sheet, value, scale, claim, colors[index], n if series == 1 else index)
            ink = sheet.ink(layout.marks, item, value)
            sheet.value(value, sheet.figure(value, size), x, y - 6, "center", "bottom", color=ink)


def _labels_below(sheet: Sheet, width: float, height: float) -> list[Block]:
    for size in (48, 36):  # such as Yes and No
        if (large := sheet.labels(size, width * 28 / size - size, 1)) and large[0].h <= height:
            return large
    for size in range(28, SMALLEST_LABEL - 1, -2):
        if (labels := sheet.labels(size, width, 3 if size > 22 else 4)) and max(
            b.h for b in labels
        ) <= height:
            return labels
    raise Misfit("its labels are too long to stand under columns")


def _slimmed(claim: Box, whole: Object, ends: float, least: float) -> Box:
    """As long as before, and thin enough for the ends to keep their shape."""
    length, thickness = (claim.h, claim.w) if whole.upward else (claim.w, claim.h)
    slim = length * ends * whole.thickness / max(whole.ends, 1)
    slim = min(max(slim, thickness * least), thickness)
    if whole.upward:
        return claim._replace(x=claim.cx - slim / 2, w=slim)
    return claim._replace(y=claim.cy - slim / 2, h=slim)


def _mark(sheet: Sheet, value: Value, scale: Scale, claim: Box, color: str, variant: int) -> Box:
    """Gives the box of the shaft."""
    whole = object_of(sheet.layout, variant)
    if sheet.kit.short == "shrink":
        claim = _slimmed(claim, whole, _MOST_IN_ENDS, _SLIMMEST)
    elif sheet.kit.short == "squash" and whole.is_headed and not {"lane", "stub"} & sheet.layout.parts.keys():
        claim = _slimmed(claim, whole, 1, 0.45)
    length, k = (claim.h, claim.w / whole.thickness) if whole.upward else (claim.w, claim.h / whole.thickness)
    first, start, end, last = whole.stations
    foot, tip = (start - first) * k, (last - end) * k
    # A short mark's ends are squashed, then its foot is dropped, and last its tip.
    room = length * 0.84
    stub = sheet.layout.part("stub") if "stub" in sheet.layout.parts and foot + tip > length * 1.1 else None
    if cut := sheet.kit.short == "cut" and foot + tip > room:
        foot, room = 0, tip  # or else the tip keeps its shape, and what lies below zero is cut off
    elif (foot + tip) * _MOST_SQUASH > room:
        foot, tip = 0, tip if tip * _MOST_SQUASH * 0.7 <= room else 0
    squash = min(room / (foot + tip), 1) if foot + tip else 1
    foot, tip = foot * squash, tip * squash

    def piece(
        part: Part, source: tuple[float, float], at: float, size: float, clip: Rect | None = None
    ) -> Group:
        along = size / (source[1] - source[0])
        offset = at - source[0] * along
        if whole.upward:
            return part.placed(
                color, (k, 0, 0, along, claim.x - whole.across.x * k, claim.bottom - offset), clip
            )
        return part.placed(color, (along, 0, 0, k, claim.x + offset, claim.y - whole.across.y * k), clip)

    def strip(low: float, high: float, spill: float = 0) -> Box:
        if whole.upward:
            return Box(claim.x - spill, claim.bottom - high, claim.w + 2 * spill, high - low)
        return Box(claim.x + low, claim.y - spill, high - low, claim.h + 2 * spill)

    low, high = foot - _SEAM * bool(foot), length - tip + _SEAM * bool(tip)
    tile = (end - start) * k
    # A tile's gap must not lie at a bare end, where it would shorten the mark.
    box = whole.shaft.box
    inked = (-box.bottom, -box.y) if whole.upward else (box.x, box.right)
    before, after = (max(gap, 0) / (end - start) for gap in (inked[0] - start, end - inked[1]))
    art = []
    if length > tip and whole.shaft.tiled and high - low < tile * 0.7:
        at = low + (high - low - tile * (1 + before - after)) / 2
        art = [piece(whole.shaft, (start, end), at, tile, Rect(*strip(low, high, 60)))]
    elif length > tip:
        count = min(max(round((high - low) / tile), 1), _MOST_TILES) if whole.shaft.tiled else 1
        before, after = (
            min(gap, 0.3) * (whole.shaft.tiled and not e) for gap, e in ((before, foot), (after, tip))
        )
        seam = _SEAM * (count > 1)
        each = (high - low - seam) / (count - before - after)
        art = [piece(whole.shaft, (start, end), low + (n - before) * each, each + seam) for n in range(count)]
    if whole.foot and (foot or (first == start and length > 2 * tile)):
        art.append(piece(whole.foot, (first, first + 1), 0, k * squash))
    if whole.tip and (tip or (last == end and length > 2 * tile)):
        clip = Rect(*strip(0, length + 60, 60)) if cut else None
        art.append(piece(whole.tip, (last - 1, last), length - k * squash, k * squash, clip))
    if stub:
        art = [piece(stub, whole.span(stub), 0, length)] if length else []
    if value.number is not None:
        datum = Datum(value.ref, "bar", "height" if whole.upward else "width", scale.name)
        sheet.mark(value, datum, Rect(*claim), art)
    return strip(foot, max(length - tip, foot))
