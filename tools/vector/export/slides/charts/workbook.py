"""The workbook behind a native chart, and the number formats that print its values as we did."""

import io
import re
from datetime import datetime
from typing import NamedTuple

from xlsxwriter import Workbook

from showtable.tools.vector.text.shaping import printable


class Formula(NamedTuple):
    code: str
    value: float


Cell = str | float | Formula | None
_FIGURE = re.compile(r"(\D*)(\d(?:[\d.,'’\s]*\d)?)(\D*)")
_MOST_DECIMALS = 10


def workbook(rows: list[list[Cell]]) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(1980, 1, 1)})
        page = book.add_worksheet("Sheet1")
        page.set_column(0, 0, 28)
        page.set_column(1, len(rows[0]), 14)
        words = book.add_format({"num_format": "@"})  # so that "=1+1" stays text when it is edited too
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                if isinstance(cell, str):
                    page.write_string(r, c, printable(cell), words)
                elif isinstance(cell, Formula):
                    page.write_formula(r, c, cell.code, None, cell.value)
                elif cell is not None:
                    page.write_number(r, c, cell)
    return file.getvalue()


def number_format(text: str, number: float, step: float | None = None) -> str | None:
    """The format that prints `number` as `text`, with decimals enough to tell apart values a `step` apart."""
    if not (found := _FIGURE.fullmatch(text)) or '"' in text:
        return None
    before, figure, after = found.groups()
    groups = re.split(r"\D", figure)
    readings = (
        (thousands, decimals) for thousands in range(5) for decimals in (0, len(groups[-1]))[: len(groups)]
    )
    for thousands, decimals in readings:
        if abs(abs(number) / 1000**thousands * 10**decimals - int("".join(groups))) <= 0.5001:
            break
    else:
        return None
    whole = "#,##0" if len(groups[0]) < 4 else "0"
    while step and decimals < _MOST_DECIMALS and round(step / 1000**thousands * 10**decimals, 6) % 1:
        decimals += 1
    digits = whole + "." * bool(decimals) + "0" * decimals + "," * thousands
    if number < 0:
        plain = re.sub("[-−–(]", "", before), after.replace(")", "")
        sides = plain, (before, after)
    else:
        sides = (before, after), ("−" + before.replace("+", ""), after)
    return ";".join(f'"{start}"{digits}"{end}"'.replace('""', "") for start, end in sides)
