"""Whether a cell's quantity is one that its text can mean. A picture prints the one and draws the other."""

import math
from collections.abc import Iterator

from showtable.tools.tables.infer.rows.wording import direction_of
from showtable.tools.tables.model import Quantity, Row
from showtable.tools.tables.parse.quantity import Figure, parse_figure
from showtable.tools.tables.parse.units import SCALES, SIZES, scale_of

_LETTER_UNITS = {"m": ("m", "min"), "B": ("bytes",), "K": ("K",)}
"""What a letter may stand for, if not for a scale."""


def agrees(text: str, quantity: Quantity, row: Row) -> bool:
    stated = (quantity.value, *(quantity.span or ()))
    spellings = (text, "10") if len(text) == 3 and text.startswith("10") and not text.isdecimal() else (text,)
    for figure in filter(None, (parse_figure(typed, decimal) for typed in spellings for decimal in ".,")):
        for factor in _factors(figure, quantity, row):
            meant = figure.times(factor)
            numbers = (meant.value, *(meant.span or ()))
            if len(numbers) == len(stated) and all(map(math.isclose, numbers, stated)):
                return True
            if not meant.span and _rounds_to(quantity.value, meant.value, text):
                return True
    return False


def _rounds_to(value: float, shown: float, text: str) -> bool:
    """A workbook shows fewer digits than it stores, but never so few that they mislead."""
    digits = len("".join(filter(str.isdecimal, text.upper().partition("E+")[0])).lstrip("0"))
    if not shown or abs(value - shown) > abs(value) * 0.05:
        return False
    last_place = 10.0 ** (math.floor(math.log10(abs(shown))) - digits + 1)
    return abs(value - shown) <= last_place * 0.500001


def _factors(figure: Figure, quantity: Quantity, row: Row) -> Iterator[float]:
    """What a cell's header, column and row may do to its figure: see `values.read_values`."""
    sizes = [1.0]
    unit = quantity.symbol.partition("/")[0]
    if figure.scale:  # it may be stated in the header too
        sizes += [1 / SCALES[word] for word in unit.split() if word in SCALES]
    letters = _LETTER_UNITS.get(figure.scale, ())
    for own, size in [(figure.unit, 1.0), *((own, 1 / scale_of(figure.scale)) for own in letters)]:
        if own in SIZES and unit in SIZES and SIZES[own][0] == SIZES[unit][0]:
            sizes.append(size * SIZES[own][1] / SIZES[unit][1])
        elif own == unit:
            sizes.append(size)
    yield from sizes
    if min(figure.arrow, figure.trend) < 0 or any(direction_of(cell.text) < 0 for cell in row.cells):
        yield from (-size for size in sizes)
