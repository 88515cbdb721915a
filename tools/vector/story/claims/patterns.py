"""Claims about how two columns go together across the rows. Each returns why it is false."""

from collections.abc import Sequence
from statistics import linear_regression, median, pstdev

import numpy as np
from numpy.typing import NDArray

from showtable.tools.vector.story import claims
from showtable.tools.vector.story.claims.cells import Sheet, Untrue

_CORRELATED, _UNRELATED, _FEWEST_POINTS = 0.5, 0.2, 8
_OFF_THE_LINE, _NEIGHBOURS = 1.8, 6


def _points(sheet: Sheet, x: int, y: int) -> dict[int, tuple[float, float]]:
    sheet.check_uncut("rows")
    rows = ((r, sheet.table.rows[r].cells) for r in sheet.items("rows"))
    points = {r: (a.value, b.value) for r, row in rows if (a := row[x].quantity) and (b := row[y].quantity)}
    if x == y or len(points) < _FEWEST_POINTS or None in (sheet.table.columns[c].unit for c in (x, y)):
        raise Untrue("There are too few comparable points to show a pattern.")
    if any(len(set(values)) == 1 for values in zip(*points.values(), strict=True)):
        raise Untrue("One of the columns does not vary.")
    return points


def correlates(sheet: Sheet, claim: claims.Correlates) -> str | None:
    x, y = (sheet.find("columns", name) for name in (claim.x, claim.y))
    # By rank, so that one far point makes no pattern.
    strength = float(np.corrcoef(list(map(_ranked, zip(*_points(sheet, x, y).values(), strict=True))))[0, 1])
    strength *= -1 if sheet.is_rank(x) != sheet.is_rank(y) else 1
    holds = {
        "together": strength >= _CORRELATED,
        "opposite": strength <= -_CORRELATED,
        "unrelated": abs(strength) < _UNRELATED,
    }
    return None if holds[claim.direction] else f"The rank correlation is {strength:.2f}."


def _ranked(values: Sequence[float]) -> NDArray[np.float64]:
    """Equal values share the middle of their places."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(counts.cumsum() - counts / 2)[which]


def strays(sheet: Sheet, claim: claims.Strays) -> str | None:
    """Far from the line of best fit, and from its neighbours too, as the pattern may be a curve."""
    x, y = (sheet.find("columns", name) for name in (claim.x, claim.y))
    points, row = _points(sheet, x, y), sheet.find("rows", claim.who)
    if row not in points or sheet.is_rank(y):
        raise Untrue(f"{claim.who!r} has no place among those points.")
    slope, intercept = linear_regression(*zip(*points.values(), strict=True))
    misses = {r: b - slope * a - intercept for r, (a, b) in points.items()}
    usual = max(pstdev(misses.values()), pstdev(b for _, b in points.values()) / 10)
    own_x, own_y = points.pop(row)
    near = sorted(points.values(), key=lambda point: abs(point[0] - own_x))[:_NEIGHBOURS]
    sign = {"above": 1, "below": -1}.get(claim.side, 1 if misses[row] > 0 else -1)
    if sign * misses[row] >= _OFF_THE_LINE * usual and sign * (own_y - median(b for _, b in near)) >= usual:
        return None
    return f"It lies {misses[row]:+,.3g} from the line of best fit, where {usual:,.3g} either way is usual."
