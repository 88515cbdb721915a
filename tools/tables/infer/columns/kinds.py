"""Which value columns are totals, averages or changes of the others."""

from showtable.tools.tables.infer.columns.measures import ends_with_whole_year, measure_of, names_change
from showtable.tools.tables.infer.coverage import months_in
from showtable.tools.tables.infer.rows.summaries import (
    EXACT,
    ROUNDING,
    SUMMARIES,
    Comparison,
    near,
    unproven_kind,
)
from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.model import ColumnKind
from showtable.tools.tables.parse.periods import split_period
from showtable.tools.tables.parse.quantity import Figures

_WIDE = 40
"""In a wider table only the outer columns are tried, since trying all takes the square of the width."""

_WHOLE_PERCENTS = 0.025


def column_kinds(
    names: list[str], columns: list[Figures], signed: list[bool]
) -> tuple[list[ColumnKind], dict[int, list[int]]]:
    """Each column's kind and, for each proven total, the columns that it adds up."""
    changes = [
        signed[c] or names_change(name) or (claim_of(name) == "derived" and _is_difference(c, columns))
        for c, name in enumerate(names)
    ]
    kinds: list[ColumnKind] = ["change" if change and not all(changes) else "item" for change in changes]
    parts_of: dict[int, list[int]] = {}
    if len(names) < 3:
        return kinds, parts_of
    claims = [claim_of(name.rpartition(" · ")[2]) for name in names]
    if whole_year := ends_with_whole_year(names):
        claims[-1] = "total"
    if len(names) <= _WIDE and months_in(names[0]):
        months = list(map(months_in, names))
        # A half-year among its quarters, or a quarter among its months
        if months[0] < 12 and months.count(months[0]) * 2 > len(names):
            claims = [
                claim or ("total" if n > months[0] else "") for claim, n in zip(claims, months, strict=True)
            ]
    units = [next((figure.unit for figure in figures if figure), "") for figures in columns]
    symbols = [unit.partition("{")[0].strip() for unit in units]
    plain = [c for c, claim in enumerate(claims) if claim not in SUMMARIES and kinds[c] == "item"]
    for c in range(len(names)) if len(names) <= _WIDE else (0, len(names) - 1):
        if kinds[c] == "change":
            continue
        alike = [p for p in plain if p != c and symbols[p] == symbols[c]]
        peers = [p for p in alike if units[p] == units[c]]
        parts = [] if "average" in claims[c] else _parts(c, alike, names, columns, claims[c] in SUMMARIES)
        if not parts and "total" in claims[c] and _add_up(plain, columns[c], columns, named=False):
            parts = plain  # an exact sum, row after row, outweighs a unit guessed from a name
        if parts:
            kinds[c], parts_of[c] = "total", parts
        elif claims[c] in SUMMARIES and len(peers) > 1:
            # `Median wage` beside `Spending` is a measure of its own.
            related = (
                not claims[c].endswith(" of") or len({measure_of(names[p]) for p in (c, *peers)} - {""}) < 2
            )
            alone = claims.count(claims[c]) == 1
            kinds[c] = (
                unproven_kind(claims[c], _compare(c, peers, columns), alone=alone) if related else "item"
            )
        elif claims[c] == "other" and len(peers) > 1:
            kinds[c] = "other"
    if whole_year:  # be it their sum, mean or record, it has no place among the months
        kinds[-1] = "total"
    return kinds, parts_of


def _is_difference(column: int, columns: list[Figures]) -> bool:
    """Is it the gap between the two columns before it?"""
    lines = zip(*columns[column - 2 : column + 1], strict=True) if column > 1 else ()
    gaps = [(abs(a.value - b.value), abs(gap.value)) for a, b, gap in lines if a and b and gap]
    return len(gaps) > 1 and all(near(found, typed, ROUNDING) for found, typed in gaps)


def _compare(column: int, peers: list[int], columns: list[Figures]) -> list[Comparison]:
    rows = ((own, [f.value for p in peers if (f := columns[p][r])]) for r, own in enumerate(columns[column]))
    return [Comparison(own.value, values, []) for own, values in rows if own and values]


def _parts(total: int, alike: list[int], names: list[str], columns: list[Figures], named: bool) -> list[int]:
    """The columns that add up to this one: all of them, its neighbours, or those of its year."""
    # Without the word, two parts are not enough: revenue is costs plus profit, but is no total.
    least = 2 if named else 3
    if len(alike) < least:
        return []
    choices = [alike]
    if len(alike) <= _WIDE:
        sides = [p for p in reversed(alike) if p < total], [p for p in alike if p > total]
        choices += [side[:n] for side in sides for n in range(least, len(side) + 1)]
        if period := split_period(names[total])[0]:
            choices.append([p for p in alike if period in names[p]])
    proven = (
        parts for parts in choices if len(parts) >= least and _add_up(parts, columns[total], columns, named)
    )
    return sorted(next(proven, []))


def _add_up(parts: list[int], totals: Figures, columns: list[Figures], named: bool) -> bool:
    proofs = 0
    for r, total in enumerate(totals):
        values = [figure.value for p in parts if (figure := columns[p][r])]
        if total is None or not values:
            continue
        if near(
            sum(values), total.value, _WHOLE_PERCENTS if total.unit == "%" else ROUNDING if named else EXACT
        ):
            proofs += len(values) - values.count(0) > 1
        elif len(values) == len(parts):
            return False
    # A large figure is not matched to the last digit by chance.
    large = all(total.value >= 10_000 and total.value % 100 for total in totals if total)
    return proofs >= (1 if named else 2 if large else 3)
