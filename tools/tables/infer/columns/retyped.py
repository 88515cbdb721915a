"""Columns whose headers say that their figures cannot be compared as they are typed."""

import re
from dataclasses import replace
from itertools import filterfalse

from showtable.tools.tables.blocks.notation import with_texts
from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.columns.meaning import context_of, measure_in
from showtable.tools.tables.parse.quantity import is_missing
from showtable.tools.tables.parse.units import Unit, stated_unit

_TWO_UNITS = re.compile(r" ?[(\[]?\b([a-z]+)[.:;]([a-z]+)\b[)\]]?", re.I)
_TWO_UNITS_NOTED = re.compile(r" ?\(?\b([a-z]+s)(?: and |\.)([a-z]+s)\b\)?", re.I)
_TWO_PARTS = re.compile(r"(\d{1,3})(?:[.,:;](\d\d?))?")
_GROUP_SIZE = re.compile(r"\bn ?= ?([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,8})\b", re.I)
# The larger unit, the smaller, and how many of the one make the other
_PAIRS = (
    ("y|yy|yrs?|years?", "m|mm|mos?|mths?|months?", "years", "months", 12),
    ("w|wks?|weeks?", "d|days?", "weeks", "days", 7),
    ("h|hh|hrs?|hours?", "m|mm|mins?|minutes?", "h", "min", 60),
    ("m|mm|mins?|minutes?", "s|ss|secs?|seconds?", "min", "s", 60),
    ("ft|feet", "in|ins|inches", "ft", "in", 12),
    ("st|stones?", "lbs?|pounds", "st", "lb", 14),
    ("lbs?|pounds", "oz|ounces", "lb", "oz", 16),
)


def retyped(block: Block) -> Block:
    for c in range(1, len(block.names)):
        block = _in_two_units(block, c)
    return _as_rates(block)


def _in_two_units(block: Block, column: int) -> Block:
    """Under `years.months`, 9.11 is more than 9.2."""
    name = block.names[column]
    noted = (_TWO_UNITS_NOTED.search(note) for note in block.notes[:4] if len(block.names) == 2)
    found = _TWO_UNITS.search(name) or _TWO_UNITS_NOTED.search(name) or next(filter(None, noted), None)
    if not found or not (units := _units_named(found[1], found[2])):
        return block
    large, small, size = units
    texts = block.column(column)
    spelt = {}
    for text in filterfalse(is_missing, texts):
        parts = _TWO_PARTS.fullmatch(text)
        if not parts or (size == 60 and ":" in text):
            return block
        # Sixtieths have two digits, of which a spreadsheet drops a last zero.
        rest = int((parts[2] or "0").ljust(2 if size == 60 else 1, "0"))
        if rest >= size:
            return block
        spelt[text] = f"{parts[1]} {large} {rest} {small}"
    names = [*block.names[:column], name.replace(found[0], "") or name, *block.names[column + 1 :]]
    return replace(with_texts(block, column, [spelt.get(text, text) for text in texts]), names=names)


def _units_named(first: str, second: str) -> tuple[str, str, int] | None:
    for larger, smaller, large, small, size in _PAIRS:
        if re.fullmatch(larger, first, re.I) and re.fullmatch(smaller, second, re.I):
            return large, small, size
    return None


def _as_rates(block: Block) -> Block:
    """Counts under `Drug (N=600)` and `Placebo (N=200)` compare only as shares of their groups."""
    found = map(_GROUP_SIZE.search, block.names)
    sizes = {c: int(size[1].replace(",", "")) for c, size in enumerate(found) if size and c}
    if len(sizes) < 2 or max(sizes.values()) < 1.25 * min(sizes.values()):
        return block
    context, sums = context_of(block), {}
    for c, size in sizes.items():
        texts = [text.replace(",", "") for text in block.column(c) if not is_missing(text)]
        name = _GROUP_SIZE.sub("", block.names[c])
        if stated_unit(name) != Unit() or "%" in context or measure_in(name, "", context) != "amount":
            return block
        if not all(text.isdecimal() and len(text) < 10 and int(text) <= size for text in texts):
            return block
        sums[c] = sum(map(int, texts))
    # Counts grow with their groups, where percentages and means do not.
    small, *_, large = sorted(sizes, key=sizes.__getitem__)
    if not sums[small] or (sums[large] / sums[small]) ** 2 < max(sizes[large] / sizes[small], 2):
        return block
    for c, size in sizes.items():
        shares = [
            text if is_missing(text) else f"{100 * int(text.replace(',', '')) / size:.3g}%"
            for text in block.column(c)
        ]
        block = with_texts(block, c, shares)
    note = "The groups differ in size, so each count is shown as a share of its group."
    return replace(block, notes=[*block.notes, note])
