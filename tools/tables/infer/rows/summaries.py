"""Holding a row or column that sounds like a summary against the figures that it would sum up."""

import math
from typing import Literal, NamedTuple

from showtable.tools.tables.infer.rows.wording import Claim

ROUNDING = 0.015
"""How far from their total rounded parts may add up to."""
EXACT = 0.001
SUMMARIES: tuple[Claim, ...] = ("total", "total of", "overall", "average", "average of", "net")


class Comparison(NamedTuple):
    """One of its figures, and the figures in the same unit that lie before and after it."""

    own: float
    before: list[float]
    after: list[float]

    @property
    def peers(self) -> list[float]:
        return self.before + self.after

    @property
    def within(self) -> bool:
        return min(self.peers) <= self.own <= max(self.peers)


def near(value: float, target: float, tolerance: float) -> bool:
    return abs(value - target) <= abs(target) * tolerance


def may_be_chance(total: float, values: list[float]) -> bool:
    """A few round figures fall into a sum easily. 10,000 is not round beside 4,200, 2,700, 1,900, 1,200."""
    step = math.gcd(*map(round, values)) or 1
    return total % 50 == 0 and len(values) < 6 and (len(values) < 4 or total < 60 * step)


def is_within(comparisons: list[Comparison]) -> bool:
    return sum(comparison.within for comparison in comparisons) * 2 > len(comparisons)


def _is_close(comparison: Comparison) -> bool:
    return min(comparison.peers) / 3 < comparison.own < max(comparison.peers) * 3


def unproven_kind(
    claim: Claim, comparisons: list[Comparison], *, alone: bool
) -> Literal["item", "total", "average"]:
    """What it is, given that it is not their sum. `alone` says that no peer makes the same claim."""
    within = is_within(comparisons)
    several = any(len(comparison.peers) > 1 for comparison in comparisons)
    if claim == "average":
        return "average" if within else "item"
    if claim == "total":
        return "average" if within and several else "total"
    if claim in ("average of", "overall") and within:
        return "average" if alone and several else "item"
    if claim == "average of" and alone and several and _is_close(comparisons[0]):
        return "average"  # of a wider population, which these all trail or all beat
    if claim in ("total of", "overall") and several and not within:
        first = comparisons[0]
        return "total" if first.own >= max(first.peers) and not (first.before and first.after) else "item"
    return "item"
