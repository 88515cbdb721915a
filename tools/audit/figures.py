"""Numbers that are not in the table and are no inventions: axis ticks, and figures worked out from cells."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from statistics import fmean, median

import numpy as np
from numpy.typing import NDArray

from showtable.tools.audit.sheet import Atom
from showtable.tools.audit.tokens import Number, is_sign
from showtable.tools.tables.model import Document, Table

_EDGES: tuple[tuple[Callable[[Atom], float], Callable[[Atom], float]], ...] = (
    (lambda atom: atom.box.cy, lambda atom: atom.box.cx),
    (lambda atom: atom.run.box.right, lambda atom: atom.box.cy),
    (lambda atom: atom.run.box.x, lambda atom: atom.box.cy),
    (lambda atom: atom.run.box.cx, lambda atom: atom.box.cy),
)
"""What the ticks of an axis have in common, and where each lies along it."""


def axes(numbers: Sequence[Atom]) -> Iterator[list[Atom]]:
    """Lines of round numbers whose places are in proportion to their values."""
    for shared, along in _EDGES:
        seen: set[Atom] = set()
        for first in numbers:
            line = [
                atom
                for atom in numbers
                if atom.run.page == first.run.page and abs(shared(atom) - shared(first)) < 0.45 * first.box.h
            ]
            if not seen.issuperset(line):
                seen.update(line)
                yield from _scales(sorted(line, key=along), along)


def _scales(line: list[Atom], along: Callable[[Atom], float]) -> Iterator[list[Atom]]:
    used: set[Atom] = set()
    for a, b in pairwise(line):
        start, step, pitch = _value(a), _value(b) - _value(a), along(b) - along(a)
        if b in used or not step or pitch < a.box.h / 2:
            continue
        if (start > 0 and _value(b) == 10 * start) or (_value(b) > 0 and start == 10 * _value(b)):
            decades = [(atom, math.log10(_value(atom) / start)) for atom in line if _value(atom) > 0]
            steps = [(atom, n * math.copysign(1, step)) for atom, n in decades]
        elif _whole(start / step):
            steps = [(atom, (_value(atom) - start) / step) for atom in line]
        else:
            continue
        ticks = [
            atom
            for atom, n in steps
            if _whole(n) and abs(along(atom) - along(a) - n * pitch) < (0.15 + 0.1 * abs(n)) * pitch
        ]
        fewest = 4 if not is_round(abs(step)) else 2 if min(start, _value(b)) in (0, abs(step)) else 3
        if len({_value(atom) for atom in ticks}) >= fewest:
            used.update(ticks)
            yield ticks


def is_round(value: float) -> bool:
    """1, 2, 2.5 or 5 times a power of ten."""
    return f"{value:e}"[:8] in ("1.000000", "2.000000", "2.500000", "5.000000")


def _value(atom: Atom) -> float:
    assert atom.token.number
    return max(atom.token.number.scaled, key=lambda value: (abs(value), value))


def _whole(value: float) -> bool:
    return abs(value - round(value)) < 1e-6


class Figures:
    """What can be worked out from a table in one step, by what such a figure looks like in print.

    Only the comparisons that a headline would make count: with all pairs, nearly any number is computable.
    """

    def __init__(self, document: Document, about: Collection[float] | None = None) -> None:
        """With `about`, only figures of a whole run, and those that one of these values goes into."""
        self._tables, self._about = document.tables, about

    def is_total(self, number: Number) -> bool:
        return _among(number, self._figures["total"])

    def is_share(self, number: Number) -> bool:
        return _among(number, self._figures["share"])

    def is_fraction(self, part: float, whole: float) -> bool:
        """Whether "3 in 4" counts rows, or is a percentage rounded to the nearest tenth or down."""
        shares = np.concatenate([self._figures["share"], self._figures["percentage"]])
        counts = whole in self._figures["count"]
        over = shares - 100 * part / max(whole, 1)
        return 0 < part <= whole and (counts or bool(np.any((over >= -5) & (over < 10))))

    def is_change(self, number: Number) -> bool:
        return _among(number, self._figures["gap"]) or _among(number, self._figures["change"])

    def in_prose(self, number: Number, suffix: str) -> bool:
        """Whether the number, followed by `suffix`, is a sum, mean, gap, ratio, share, change or count."""
        kinds = ["total", "amount", "gap"]
        if suffix.startswith("%") or "percent" in suffix:
            kinds += ["share", "change"]
        elif suffix.startswith(("×", "x", "to 1")) or "times" in suffix or "fold" in suffix:
            kinds = ["ratio"]
        elif not number.unit or not is_sign(number.unit):
            kinds += ["count"]
        return any(_among(number, self._figures[kind]) for kind in kinds)

    @cached_property
    def _figures(self) -> dict[str, NDArray[np.float64]]:
        found: dict[str, list[float]] = defaultdict(list)
        for table in self._tables:
            for unit, series in _series(table):
                about = series if self._about is None else self._about
                for kind, figure in _worked_out(series, unit == "%", set(about)):
                    found[kind].append(abs(figure))
            found["count"] += range(max(len(table.rows), len(table.columns)) + 1)
            for times in ([r.time for r in table.rows], [c.time for c in table.columns]):
                known = [time for time in times if time is not None]
                found["count"] += [abs(time - end) for time in known for end in (min(known), max(known))]
        return defaultdict(lambda: np.empty(0), {kind: np.array(row) for kind, row in found.items()})


def _series(table: Table) -> Iterator[tuple[str, list[float]]]:
    """The runs of comparable values: down each column, in each group, and along each row."""
    columns = table.value_columns
    items = [row for row in table.rows if row.kind in ("item", "other")]
    row_sets = [list(table.rows), items, [row for row in items if row.kind == "item"]]
    row_sets += [[row for row in items if row.group == group] for group in table.groups if group]
    lines = [[row.cells[column] for row in rows] for rows in row_sets for column in columns]
    for across in (
        columns,
        [column for column in columns if table.columns[column].kind in ("item", "other")],
    ):
        lines += [[row.cells[column] for column in across] for row in table.rows]
    for line in lines:
        by_unit = defaultdict(list)
        for cell in line:
            if cell.quantity:
                by_unit[cell.quantity.unit].append(cell.quantity.value)
        yield from by_unit.items()


def _worked_out(values: list[float], percentages: bool, about: set[float]) -> Iterator[tuple[str, float]]:
    if about.isdisjoint(values):
        return
    ranked, total = sorted(values, reverse=True), sum(values)
    if percentages:
        yield from (("percentage", value) for value in values)
        rests = [100 - value for value in (50, *about & {ranked[0], ranked[-1], values[0], values[-1]})]
        yield from (("amount", rest) for rest in rests if rest not in values)
    if len(values) < 2:
        return
    yield "total", total
    parts = [*(ranked[:count] for count in range(2, min(len(ranked), 5) + 1)), values[:2], values[-2:]]
    leading = [sum(part) for part in parts if about.intersection(part)]
    middle = [fmean(values), *([] if len(values) % 2 else [median(values)])]  # or else it is a cell
    yield from (("amount", part) for part in (*leading, *middle))
    rests = [total - part for part in (*about & {ranked[0]}, *leading)]
    yield from (("amount", rest) for rest in rests if not any(math.isclose(rest, v) for v in values))
    if percentages:
        yield from (("percentage", part) for part in leading)
    elif total:
        shares = (*about.intersection(values), *leading)
        yield from (("share", 100 * part / total) for part in shares if part < 0.9999 * total)
    pairs = [(ranked[0], ranked[-1]), (ranked[0], total - ranked[0]), (values[0], values[-1])]
    pairs += [*pairwise(ranked[:3]), *pairwise(values[-2:]), (ranked[0], fmean(values))]
    pairs += [
        (ranked[0], values[0]),
        (ranked[0], values[-1]),
        (ranked[-1], values[0]),
        (ranked[-1], values[-1]),
    ]
    pairs += sorted(pairwise(values), key=lambda pair: -abs(pair[0] - pair[1]))[:1]
    for pair in filter(about.intersection, pairs):
        for a, b in (pair, pair[::-1]):
            yield "gap", a - b
            if b:
                yield from (("ratio", a / b), ("ratio", a // b), ("change", 100 * (a - b) / b))


def _among(number: Number, figures: NDArray[np.float64]) -> bool:
    """Whether some figure rounds to the number as printed."""
    slack = number.slack / number.scale
    for value in number.values:
        for scale in {1, number.scale}:
            if np.any(
                np.abs(figures / scale - abs(value)) <= (slack if value % 1 or value < 1000 else 0.5001)
            ):
                return True
    return False
