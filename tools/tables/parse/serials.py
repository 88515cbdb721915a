"""Dates that were saved as a count: a spreadsheet's days, or Unix seconds."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise

from showtable.tools.tables.blocks.rows import with_column
from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.formats.stored import stored_text
from showtable.tools.tables.infer.columns.contents import names_date
from showtable.tools.tables.infer.columns.measures import measure_of
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.parse.quantity import is_figure
from showtable.tools.tables.vocabulary import spelled, terms

_DATE, _EVENT, _STEP = terms("columns.date"), terms("columns.event"), terms("columns.time_step")
_DAY_ZERO, _EPOCH = datetime(1899, 12, 30), datetime(1970, 1, 1)
_SAMPLE = 200

_Reader = Callable[[str], datetime | None]


def with_dates(block: Block) -> Block:
    """45292 under `Date` is 2024-01-01, and so is 1704067200."""
    readers = {c: read for c in range(len(block.names)) if (read := _reader(block, c))}
    if not readers:
        return block
    rows = block.rows
    for c, read in readers.items():
        rows = with_column(rows, c, [stored_text(read(text) or text) for text in block.column(c)])
    return replace(block, rows=rows)


def _reader(block: Block, column: int) -> _Reader | None:
    texts = [row.cells[column] for row in block.rows[:_SAMPLE]]
    if not any(_day(text) or _second(text) for text in texts[:5]):
        return None
    numbers = [text for text in texts if is_figure(text) and not is_period(text)]
    name = spelled(block.names[column]).partition(" (")[0]
    surely = (_DATE.within(name) and "to date" not in name) or name.endswith(("datum", "ed at", "ed on"))
    surely = surely or (column == 0 and _STEP.matches(name) and name != "year")
    event = _EVENT.matches(name) or (name.endswith("ed") and " " not in name and names_date(name))
    if not numbers or (len(numbers[0]) == 12 and numbers[0][:2] in ("19", "20")):  # 202401311200
        return None
    if all(map(_second, numbers)):
        return (
            _second if surely or event or name.endswith("time") or (column == 0 and _ticks(numbers)) else None
        )
    if not all(map(_day, numbers)):
        return None
    # From 2009 to 2036, with no thousands mark and no cents, and not on an odometer.
    recent = all(text[0] == "4" and "," not in text and not _has_cents(text) for text in numbers)
    likely = event and recent and len(numbers) > 2 and "distance" not in map(measure_of, block.names)
    return _day if surely or likely else None


def _has_cents(text: str) -> bool:
    fraction = text.partition(".")[2]
    return len(fraction) == 2 and fraction not in ("25", "75")


def _ticks(numbers: list[str]) -> bool:
    """Whole minutes apart, and always the same number of them."""
    moments = [moment for text in numbers if (moment := _second(text))]
    steps = {(b - a).total_seconds() for a, b in pairwise(moments)}
    return (
        len(moments) > 3 and len(steps) == 1 and (step := steps.pop()) != 0 and step % 60 == 0 and step < 1e6
    )


def _day(text: str) -> datetime | None:
    """From 1927 to 2091, with the time of day as a fraction."""
    text = text.replace(",", "", 1) if text[2:3] == "," else text
    days, fraction = text[:5], text[6:]
    if (
        len(days) < 5
        or not (days + fraction).isdecimal()
        or text[5:6] not in ".,"
        or not "1" <= text[0] < "7"
    ):
        return None
    return _DAY_ZERO + timedelta(seconds=round(float(f"{days}.{fraction}") * 86_400))


def _second(text: str) -> datetime | None:
    """From 1973 to 2100, in seconds or thousandths of one."""
    whole = text.partition(".")[0]
    if len(whole) not in (9, 10, 12, 13) or not whole.isdecimal():
        return None
    seconds = int(whole) // (1000 if len(whole) > 10 else 1)
    return _EPOCH + timedelta(seconds=seconds) if 1e8 <= seconds < 4.1e9 else None
