"""Count: one unit for each round amount, with the last cut by area."""

import re
from math import ceil, floor, log10

from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.format.part import fitted
from showtable.tools.vector.kits.rules.rows import Rows, arrange, lane, letter, room_for_marks, row_scale
from showtable.tools.vector.kits.sheet import Sheet
from showtable.tools.vector.scene import Box, Datum, Group, Rect, Shape, Tick
from showtable.tools.vector.scene.geometry import union
from showtable.tools.vector.story.english.grammar import is_common, is_plural, plural_of

_GHOST, _SMALLEST_UNIT, _COUNTABLE = 0.2, 26, 25
_COUNTED = re.compile(r"(?i)(?:(?:total )?(?:number|no\.|count) of |total )?([a-z]+)(?: [a-z]+(?:ed|ld|on))?")


def draw(sheet: Sheet) -> None:
    layout, frame = sheet.layout, sheet.frame
    cell = union([part.box for part in layout.parts["unit"]])
    aspect = cell.w * (1 + sheet.kit.gap) / cell.h
    box = room_for_marks(sheet)
    rows = arrange(sheet, box, sheet.kit.thickness)
    unit, height = _unit(sheet, rows, aspect)
    if height < rows.thickness - 1:
        rows = arrange(sheet, box, height)
        height = min(rows.thickness, _tallest(rows, unit, aspect))
    if height < _SMALLEST_UNIT:
        raise Misfit("its rows are too many for figures that can be made out")
    if height < _SMALLEST_UNIT * 1.4 and len(frame.series) > 1:
        sheet.blemish = "its figures would be too small to tell two series apart"
    k, pitch = height / cell.h, height * aspect
    scale, colors, ends = row_scale(sheet, rows, pitch / unit), sheet.coloring.values(), []
    for row, item in enumerate(frame.items):
        ends.append([rows.box.x + ceil((value.number or 0) / unit - 1e-9) * pitch for value in item.values])
        for series, value in enumerate(item.values):
            top = rows.top(row, series) + rows.thickness - height
            lane(sheet, cell, top, k)
            if value.number is None:
                continue
            count, ink = value.number / unit, 0.0
            art: list[Shape | Group] = []
            for n in range(ceil(count - 1e-9)):
                part, share = layout.part("unit", n + row), min(count - n, 1)
                matrix = fitted(cell, Box(rows.box.x + n * pitch, top, cell.w * k, height), k)
                clip = None
                if share < 1 - 1e-9:
                    left = rows.box.x + (n - 0.5) * pitch
                    clip = Rect(left, top - height, matrix[4] + part.cut(share) * k - left, height * 3)
                    art.append(part.placed(colors[row][series], matrix, opacity=_GHOST))
                art.append(part.placed(colors[row][series], matrix, clip))
                ink += part.ink * k * k * share
            claim = Rect(rows.box.x, top, count * pitch, height)
            sheet.mark(value, Datum(value.ref, "pictogram", "width", scale.name), claim, art, ink)
            sheet.occupy(Box(rows.box.x, top, ends[-1][series] - rows.box.x, height))
    letter(sheet, rows, ends)
    sheet.key = f"One {sheet.kit.noun} = {_amount(sheet, unit)}", Tick(scale.name, unit)


def _amount(sheet: Sheet, unit: float) -> str:
    """With its unit, or else what the header says is counted."""
    like = sheet.frame.like
    amount = sheet.typeset.ticks([0, unit], like, worded=True)[-1]
    counted = _COUNTED.fullmatch(sheet.typeset.measure(like.table, like.column))
    if not (
        counted and amount[0].isdigit() and amount[-1].isdigit() and is_plural(noun := counted[1].lower())
    ):
        return amount
    singulars = (noun[:-1], noun[:-2], f"{noun[:-3]}y")
    one = next((word for word in singulars if is_common(word) and plural_of(word) == noun), "")
    return f"{amount} {one if unit == 1 else noun}".strip()


def _unit(sheet: Sheet, rows: Rows, aspect: float) -> tuple[float, float]:
    """The round unit whose figures best fill the page, and their height."""
    high, numbers = sheet.frame.high, sheet.frame.numbers
    counted = all(number == int(number) for number in numbers)
    power = 10.0 ** (floor(log10(high)) - 2)
    units = [float(f"{power * factor:.12g}") for factor in (2, 5, 10, 20, 25, 50, 100, 200)]
    units = [unit for unit in units if (unit == int(unit) or not counted) and unit not in (2.5, 0.25)]

    def merit(unit: float) -> float:
        height = min(rows.thickness, _tallest(rows, unit, aspect))
        # The figures' size counts for more than the row's length, and too many cannot be counted.
        whole = sum(number >= unit for number in numbers) / len(numbers)  # a row needs a figure to be read
        plain = min(height / _SMALLEST_UNIT / 1.5, 1) ** 3
        return float(height * (height * min(high / unit, _COUNTABLE)) ** 0.8 * (0.5 + whole) * plain)

    unit = max(units, key=merit)
    return unit, min(rows.thickness, _tallest(rows, unit, aspect))


def _tallest(rows: Rows, unit: float, aspect: float) -> float:
    """The last figure's ghost takes room as well."""
    return min(room / ceil(number / unit - 1e-9) for number, room in rows.rooms) / aspect
