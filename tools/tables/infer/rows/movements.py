"""An opening figure, what came and went, and a closing figure, all typed without signs."""

import math
from dataclasses import replace
from itertools import product

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.parse.quantity import values_in
from showtable.tools.tables.vocabulary import terms

_OPENING, _CLOSING = terms("rows.opening"), terms("rows.closing")


def with_deductions(block: Block) -> Block:
    """Gives a minus to the rows that must be taken off, if only one choice of signs reaches the last."""
    if len(block.names) != 2 or not 3 < len(block.rows) < 11 or not _are_ends(block.column(0)):
        return block
    values = values_in(block.column(1))
    if len(values) < len(block.rows) or min(values) <= 0:
        return block
    first, *moves, last = values
    fits = [
        signs
        for signs in product((1, -1), repeat=len(moves))
        if math.isclose(first + sum(s * move for s, move in zip(signs, moves, strict=True)), last)
    ]
    if len(fits) != 1 or -1 not in fits[0]:
        return block
    rows = [
        row._replace(cells=[row.cells[0], "-" * (sign < 0) + row.cells[1]])
        for row, sign in zip(block.rows, (1, *fits[0], 1), strict=True)
    ]
    note = "Minus signs are added where a figure must be taken off to reach the last."
    return replace(block, rows=rows, notes=[*block.notes, note])


def _are_ends(labels: list[str]) -> bool:
    """The first and last are named as such, or are dated where the rest are not."""
    first, *middle, last = labels
    if _OPENING.within(first) and (_CLOSING.within(last) or claim_of(last) in ("net", "total", "total of")):
        return True
    return _is_dated(first) and _is_dated(last) and not any(map(_is_dated, middle))


def _is_dated(label: str) -> bool:
    return any(is_period(word.strip("(),")) for word in label.split())
