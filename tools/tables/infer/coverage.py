"""A column that says how much of each period its figure covers."""

from statistics import median

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.model import Role
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.vocabulary import terms

_COVERAGE, _STEP = terms("bases.coverage"), terms("bases.coverage_step")


def coverage_column(block: Block, roles: list[Role]) -> int | None:
    """`Months reported`: the same in most periods, and less in the rest."""
    for c, name in enumerate(block.names):
        if roles[c] in ("value", "base") and c and _STEP.within(name) and is_period(block.rows[0].cells[0]):
            texts = block.column(c)
            if all(map(str.isdecimal, texts)) and (_COVERAGE.within(name) or _STEP.matches(name)):
                counts = list(map(int, texts))
                if median(counts) > max(counts) * 0.89 and max(counts) in (
                    4,
                    7,
                    12,
                    30,
                    31,
                    52,
                    53,
                    365,
                    366,
                ):
                    return c
    return None


def short_periods(block: Block, roles: list[Role]) -> list[int]:
    column = coverage_column(block, roles) if "base" in roles else None
    counts = [] if column is None else list(map(int, block.column(column)))
    return [r for r, count in enumerate(counts) if count < max(counts) * 0.89]
