"""Rows that are each a whole: one object to a row, with its shaft in bands and each band's value over it."""

from itertools import accumulate
from math import ceil

from showtable.tools.vector.chart.labels import spread
from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.format.part import Part
from showtable.tools.vector.kits.rules.objects import Object, object_of
from showtable.tools.vector.kits.rules.rows import name_beside, right_edge
from showtable.tools.vector.kits.sheet import SMALLEST_LABEL, Sheet, shortfall
from showtable.tools.vector.scene import Box, Datum, Group, Rect, Scale
from showtable.tools.vector.scene.colors import mix

_THINNEST, _SEAM, _MOST_IN_ENDS, _MOST_TILES = 34, 1.5, 0.25, 80


def draw(sheet: Sheet, box: Box) -> None:
    items, colors, layout = sheet.frame.items, sheet.coloring.series(), sheet.layout
    pitch, model = box.h / len(items), object_of(layout, 0)
    size = round(min(max(pitch * 0.26, 22), 36))
    lane = size * 1.25
    width = layout.labels[0].box.w if layout.labels else box.w * 0.28
    fitting = (sheet.labels(each, width) for each in range(28, SMALLEST_LABEL - 1, -2))
    labels = next((each for each in fitting if each and max(b.h for b in each) <= pitch - lane), None)
    if not labels or pitch * 0.9 - lane < _THINNEST:
        raise Misfit("its rows are too many, or its labels too long, for bands")
    left = box.x if layout.labels else box.x + max(label.w for label in labels) + 20
    if (reach := right_edge(sheet, box, box.y, box.bottom) - left - 8) < layout.size[0] * 0.4:
        raise Misfit("its lower rows would run into the scenery")
    capped = model.ends > model.thickness  # smaller ends would pass for bands
    slender = reach * _MOST_IN_ENDS * model.thickness / max(model.ends, 1)
    thickness = min(pitch * 0.9 - lane, sheet.kit.thickness, slender)
    sheet.cramped = shortfall(labels[0].size, 22) + shortfall(thickness, 56)
    if thickness < _THINNEST * 1.2:
        sheet.blemish = "its bands would be too thin to make out"
    sheet.encodes = "The length of each coloured band shows its value"
    k, (first, start, end, last) = thickness / model.thickness, model.stations
    most = max(sum(value.number or 0 for value in item.values) for item in items)
    span = left + (start - first) * k * capped, left + reach - (last - end) * k * capped
    scale = sheet.keep(Scale("", "x", (0, most), span))
    for row, (item, label) in enumerate(zip(items, labels, strict=True)):
        starts = list(accumulate((value.number or 0 for value in item.values), initial=0.0))
        top = box.y + row * pitch + (pitch + lane - thickness) / 2
        shaft, whole = Box(span[0], top, scale(starts[-1]) - span[0], thickness), object_of(layout, row)
        name_beside(sheet, item, label, left, shaft.cy)
        if capped:
            _ends(sheet, whole, shaft)
        middles = []
        for value, before, color in zip(item.values, starts, colors, strict=False):
            band = shaft._replace(x=scale(before), w=scale(value.number or 0) - span[0])
            middles.append(band.cx)
            if value.number is not None:
                datum = Datum(value.ref, "band", "width", scale.name, start=before)
                sheet.mark(value, datum, Rect(*band), [_band(whole, band, color)] if band.w else [])
        texts = [sheet.words(value.text, size, 700) for value in item.values]
        xs = spread(middles, [text.w + 16 for text in texts], left, left + reach + 16)
        if any(abs(x - middle) > text.w for x, middle, text in zip(xs, middles, texts, strict=True)):
            sheet.blemish = "its values would stray from their bands"
        for value, text, x, middle, color in zip(item.values, texts, xs, middles, colors, strict=True):
            ink = sheet.tint(color, size)
            sheet.value(value, text, x, top - 1, "center", "bottom", color=ink, anchor=(middle, shaft.cy))


def _placed(whole: Object, part: Part, color: str, box: Box, x: float, along: float = 0) -> Group:
    k = box.h / whole.thickness
    return part.placed(color, (along or k, 0, 0, k, x, box.y - whole.across.y * k))


def _ends(sheet: Sheet, whole: Object, shaft: Box) -> None:
    """They lie outside the scale, in no band's colour, or they would hide the first and last bands."""
    k, (_, start, end, _) = shaft.h / whole.thickness, whole.stations
    quiet = mix(sheet.on.ground, sheet.on.ink, 0.25)
    for part, x in ((whole.foot, shaft.x - start * k), (whole.tip, shaft.right - end * k)):
        if part:
            sheet.under.append(_placed(whole, part, quiet, shaft, x))


def _band(whole: Object, band: Box, color: str) -> Group:
    _, start, end, _ = whole.stations
    natural = (end - start) * band.h / whole.thickness
    tile = max(natural, band.w / _MOST_TILES) if whole.shaft.tiled else band.w
    along = (tile + 0.6) / (end - start)
    xs = (band.x + n * tile - start * along for n in range(ceil(band.w / tile)))
    tiles = tuple(_placed(whole, whole.shaft, color, band, x, along) for x in xs)
    return Group(tiles, clip=Rect(*band.inset(min(_SEAM, band.w / 4), -band.h)))
