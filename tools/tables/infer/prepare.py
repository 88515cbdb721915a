"""Giving a block what was asked of it, and taking out the codes that stand for no value."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.asked import find, find_columns
from showtable.tools.tables.infer.columns.measures import is_generic
from showtable.tools.tables.infer.columns.retyped import retyped
from showtable.tools.tables.infer.coverage import months_in
from showtable.tools.tables.infer.placeholders import bare, declared, placeholders
from showtable.tools.tables.infer.rows.movements import with_deductions
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.parse.quantity import parse_figure
from showtable.tools.tables.reading import ColumnReading, Reading

_ZERO = re.compile(r"[£$€]?0(?:[.,]0+)? ?[%€]?")
_FRACTION = re.compile(r"0[.,]\d+")


def prepared(
    block: Block, reading: Reading, topic: str = "", title: str = "", *, sample: bool = False
) -> Block:
    """`title` is that of the whole input. A `sample` has only some of the rows."""
    if any(entry.name[:1] == "#" for entry in reading.columns):
        reading = reading.model_copy(update={"columns": [_by_name(e, block.names) for e in reading.columns]})
    block = replace(block, reading=reading, topic=" · ".join(filter(None, (topic, title))))
    columns = range(len(block.names))
    if reading.missing is None:
        block, labels = block if sample else with_deductions(_in_percent(retyped(block))), block.column(0)
        codes = [
            placeholders(name, texts, labels, block.topic) | declared(name, texts, block.notes[:8])
            for name, texts in zip(block.names, map(block.column, columns), strict=True)
        ]
        for c in _periods_to_come(block) or _ages_to_come(block):
            codes[c] |= set(filter(_ZERO.fullmatch, block.column(c)))
    else:
        codes = [_typed_as(reading.missing, block.column(c)) for c in columns]
    if not any(codes):
        return block
    found = tuple(sorted(set().union(*codes)))
    rows = [
        row._replace(cells=["" if text in own else text for text, own in zip(row.cells, codes, strict=True)])
        for row in block.rows
    ]
    note = f"{' and '.join(found)} in the table {'stands' if len(found) == 1 else 'stand'} for no value."
    return replace(
        block,
        rows=rows,
        missing=found,
        codes=dict(zip(block.names, codes, strict=True)),
        notes=[*block.notes, note],
    )


def _periods_to_come(block: Block) -> range:
    """The closing months or quarters of a wide table, where every row has a zero after none before."""
    end = start = len(block.names)
    while start > 2 and 0 < months_in(block.names[start - 1]) < 12 and all(_zeros(block.column(start - 1))):
        start -= 1
    return (
        range(start, end)
        if start < end and len(block.rows) > 1 and not any(_zeros(block.column(start - 1)))
        else range(0)
    )


def _ages_to_come(block: Block) -> range:
    """A staircase of zeros, where each cohort has been followed for less long than the one before."""
    if not 2 < len(block.rows) < 200 or len(block.names) < 4:
        return range(0)
    if not (is_period(block.rows[1].cells[0]) or is_period(block.names[-1])):
        return range(0)
    lines = [_zeros(row.cells[1:]) for row in block.rows]
    runs = [sum(line) for line in lines]
    steps = [run for run in runs if run]
    if len(set(steps)) < max(2, len(steps)) or runs not in (sorted(runs), sorted(runs, reverse=True)):
        return range(0)
    closing = all(line == sorted(line) and not line[0] for line in lines)
    even = len({b - a for a, b in pairwise(steps)}) == 1
    # The steps of a funnel may dry up too, but they are not numbered.
    numbered = all(is_period(name) or any(map(str.isdigit, name)) for name in block.names[-2:])
    return range(2, len(block.names)) if closing and even and numbered else range(0)


def _zeros(texts: Sequence[str]) -> list[bool]:
    return [_ZERO.fullmatch(text) is not None for text in texts]


def _by_name(entry: ColumnReading, names: list[str]) -> ColumnReading:
    """Shaping moves the columns, so `#N` is settled first."""
    name = "".join(names[c] for c in find_columns(entry.name, names)[:1])
    return entry.model_copy(update={"name": name}) if name and len(find(name, names)) == 1 else entry


def _typed_as(codes: list[str], texts: list[str]) -> set[str]:
    """`-9999` also stands for `-9999.0`."""
    wanted = {bare(code) for code in codes}
    return {text for text in set(texts) if text and bare(text) in wanted}


def _in_percent(block: Block) -> Block:
    """A spreadsheet that has lost some cells' format has 0.052 beside 3.1%."""
    for c in range(
        len(block.names) if any(text[:2] in ("0.", "0,") for row in block.rows for text in row.cells) else 0
    ):
        texts = block.column(c)
        fractions = {text: float(text.replace(",", ".")) for text in texts if _FRACTION.fullmatch(text)}
        marked = [text for text in texts if text.endswith("%")] if fractions else []
        percents = [figure.value for text in marked if (figure := parse_figure(text.replace(",", ".")))]
        if not percents or len(marked) + sum(text in fractions or not text for text in texts) < len(texts):
            continue
        low, high = min(percents), max(percents)
        if is_generic(block.names[c]) or not all(
            f * 2 < low <= f * 500 and f * 20 <= high for f in fractions.values()
        ):
            continue
        shown = {text: f"{f * 100:.10g}%".replace(".", text[1]) for text, f in fractions.items()}
        rows = [
            row._replace(cells=[shown.get(t, t) if n == c else t for n, t in enumerate(row.cells)])
            for row in block.rows
        ]
        first = next(iter(shown))
        block = replace(
            block, rows=rows, notes=[*block.notes, f"{first} in the table is read as {shown[first]}."]
        )
    return block
