"""Every cell printed in its place: a table, and one shaded by value."""

from dataclasses import replace

from showtable.tools.tables.model import Document
from showtable.tools.vector.chart import bands
from showtable.tools.vector.chart.form import NUMBERS, SOME, UNITS, Fit, Form, Setting, longest_label
from showtable.tools.vector.chart.forms.bars import figures_for
from showtable.tools.vector.chart.frame import COMPARED_KINDS, Frame
from showtable.tools.vector.chart.framing import largest_first
from showtable.tools.vector.chart.palette import toned
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Box, Datum, Rect


def draw_table(frame: Frame, box: Box, pen: Pen) -> None:
    """Its values join the columns that are only printed, in the order typed."""
    heads = [*frame.series, *frame.extras]
    order = sorted(range(len(heads)), key=lambda n: heads[n].cells)
    rows = [
        replace(row, extras=[(*row.values, *row.extras)[n] for n in order], values=()) for row in frame.rows
    ]
    bands.rows(replace(frame, items=rows, series=[], extras=[heads[n] for n in order]), box, pen, marks=0)


def _flat_width(frame: Frame) -> float:
    """About what the columns need for their headers to lie flat."""
    return len(frame.series) * (
        10 * max(len(w) for head in frame.series for w in head.text.split() or [""]) + 14
    )


def _slants(frame: Frame, width: float) -> bool:
    return _flat_width(frame) > max(
        width * 0.8, width - 10 * longest_label(frame) - 40 - 200 * len(frame.extras)
    )


def _graded(frame: Frame) -> Frame:
    """Many like measures with no order of their own run from high to low, to make a pattern of shades."""
    if len(frame.binding.columns) < 12 or frame.unit is None or frame.table.column_order != "none":
        return frame
    if frame.asides or len(frame.table.rows) >= len(frame.binding.columns):  # a square has its diagonal
        return frame
    if frame.binding.transpose:
        return largest_first(frame)
    sums = [sum(value.number or 0 for value in run) for run in frame.runs]
    order = sorted(range(len(sums)), key=lambda s: -sums[s])
    items = [replace(item, values=[item.values[s] for s in order]) for item in frame.items]
    return replace(frame, items=items, series=[frame.series[s] for s in order])


def draw_heat(frame: Frame, box: Box, pen: Pen) -> None:
    frame = _graded(frame)
    count, most = len(frame.series), 0.82 - 0.12 * min(len(frame.extras), 3)
    share = min(0.3 + 0.08 * count, most)
    if _slants(frame, box.w):  # under slanted headers the cells need only hold their figures
        figure = max(len(value.text) for item in frame.items[:12] for value in item.values)
        share = min(max(count * (figure * 12 + 50) / box.w, 0.5), share)
    laid = bands.rows(frame, box, pen, 1.1, heads=frame.series, marks=share)
    width = laid.room.w / len(frame.series)
    figures = iter(figures_for(frame.values, pen, min(laid.size, 26), width - 8, wrap=False))
    lit = sum(value.emphasis == "subject" for value in frame.values)
    reaches = {
        unit: _reach(frame, unit, pen.typeset.document)
        for unit in dict.fromkeys(head.unit for head in frame.series)
    }
    for item, (top, bottom) in zip(frame.items, laid.slots, strict=True):
        for s, (head, value) in enumerate(zip(frame.series, item.values, strict=True)):
            cell, ink = Box(laid.room.x + width * s, top, width, bottom - top).inset(1.5, 1.5), pen.on.muted
            if value.number is not None:
                low, high = reaches[head.unit]
                least, most = (0, max(-low, high)) if low < 0 < high else sorted((abs(low), abs(high)))
                strength = (abs(value.number) - least) / (most - least) if most > least else 0.5
                lit_line = frame.chosen_emphasis and value.emphasis and frame.low >= 0
                lit_line = lit_line or (value.emphasis == "subject" and frame.low >= 0)
                hue = pen.theme.accent if value.number < 0 or lit_line else head.color or pen.theme.second
                # The shades on which neither ink nor white is easy to read are skipped.
                color = toned(pen, hue, 0.07 + strength * 0.72 + 0.21 * (strength > 0.72))
                scale = f"shade {frame.binding.table} {head.unit} {hue}"
                tile = Rect(*cell, fill=color, datum=Datum(value.ref, "shaded cell", "shade", scale))
                if value.emphasis == "subject" and lit <= 3 and not lit_line:
                    tile.stroke, tile.stroke_width = pen.theme.accent, 3
                pen.marks.append(tile)
                ink = pen.ink_on(color)
            pen.value(value, next(figures), cell.cx, cell.cy, "center", "middle", color=ink)


def _reach(frame: Frame, unit: str | None, document: Document) -> tuple[float, float]:
    """Of the whole table, or for a named unit of every table, so that a value has one shade on the page."""
    numbers = [
        quantity.value
        for table in (document.tables if unit and "{" not in unit else [frame.table])
        for c in table.value_columns
        if table.columns[c].kind in ("item", "other") or (table is frame.table and c in frame.binding.columns)
        for row in table.rows
        if row.kind in COMPARED_KINDS and (quantity := row.cells[c].quantity) and quantity.unit == unit
    ]
    return min(numbers, default=0), max(numbers, default=0)


def _suit_heat(frame: Frame, setting: Setting) -> Fit:
    units = len({head.unit for head in frame.series})
    if len(frame.series) < 3 or len(frame.items) < 2:
        return Fit(2, "shade shows size in little room")
    slanted = _slants(frame, setting.width)
    if len(frame.items) * len(frame.series) <= 15:
        return Fit(25 if units <= 2 else 8, "so few values compare better by length")
    return Fit(44 - 2 * slanted if units <= 2 else 8, "shade shows the pattern in a grid of values")


HEAT = Form("heat", "a heat table", (SOME, UNITS, NUMBERS), _suit_heat, draw_heat, flows=True, scaled=False)
TABLE = Form(
    "table", "a table", (), lambda frame, _: Fit(1, "it can print anything"), draw_table,
    flows=True, scaled=False, prints_asides=True,
)  # fmt: skip
