"""Dates that a spreadsheet saved as its own count of days."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.formats.stored import stored_text
from showtable.tools.tables.infer.measures import measure_of
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.parse.quantity import is_figure

_DAY_ZERO = datetime(1899, 12, 30)
_SERIAL = re.compile(r"([1-6]\d),?(\d{3})(?:[.,](\d+))?")
"""From 1927 to 2091, with the time of day as a fraction."""
_DATE_HEADER = re.compile(
    r"(?:.* )?(?<!to )(?:date|datetime|timestamp|datum|fecha|дата)(?: (?:of )?\w+)?|\w+datum|.*日期|日付"
    r"|\w+ed (?:at|on)|week (?:ending|beginning|commencing|starting|of)|as (?:of|at)"
    r"|dob|born|birthday|deadline|expiry|expires"
)
_STEP_HEADER = re.compile(r"day|week|month|quarter|period")
_EVENT_HEADER = re.compile(
    r"start|end|finish|from|due|created|updated|modified|hired|joined|released|shipped"
)
_RECENT = re.compile(r"4\d{4}(?:\.(?:\d{3,}|[27]?5))?")
"""From 2009 to 2036, with no thousands mark and no cents."""


def with_dates(block: Block) -> Block:
    """45292 under `Date` is 2024-01-01."""
    dated = [c for c, name in enumerate(block.names) if _holds_serials(name, block, c)]
    if not dated:
        return block
    rows = [
        row._replace(cells=[_date(text) if c in dated else text for c, text in enumerate(row.cells)])
        for row in block.rows
    ]
    return replace(block, rows=rows)


def _holds_serials(name: str, block: Block, column: int) -> bool:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|[_/]|\(.*\)", " ", name[:60]).lower().strip()
    if _DATE_HEADER.fullmatch(name) or (column == 0 and _STEP_HEADER.fullmatch(name)):
        form, fewest = _SERIAL, 1
    elif _EVENT_HEADER.fullmatch(name) and "distance" not in map(measure_of, block.names):  # no odometer
        form, fewest = _RECENT, 3
    else:
        return False
    numbers = [text for text in block.column(column) if is_figure(text) and not is_period(text)]
    return len(numbers) >= fewest and all(map(form.fullmatch, numbers))


def _date(text: str) -> str:
    if not (serial := _SERIAL.fullmatch(text)):
        return text
    days = float(f"{serial[1]}{serial[2]}.{serial[3] or 0}")
    return stored_text(_DAY_ZERO + timedelta(seconds=round(days * 86_400)))
