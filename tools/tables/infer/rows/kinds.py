"""Which rows are totals, averages or otherwise not to be ranked with the rest."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise

from showtable.tools.tables.blocks.rows import BodyRow
from showtable.tools.tables.infer.rows.parents import inner_bands
from showtable.tools.tables.infer.rows.summaries import (
    EXACT,
    ROUNDING,
    SUMMARIES,
    Comparison,
    is_within,
    may_be_chance,
    near,
    unproven_kind,
)
from showtable.tools.tables.infer.rows.wording import Claim, claim_of
from showtable.tools.tables.model import RowKind
from showtable.tools.tables.parse.periods import is_monotonic, is_period
from showtable.tools.tables.parse.quantity import Figures
from showtable.tools.tables.vocabulary import terms

_NOT_PEERS = (*SUMMARIES, "base", "tally", "part", "spread", "margin")

_TOP_LINE, _PROFIT = terms("rows.top_line"), terms("rows.profit")
_TARGET, _BASE_OF = terms("rows.target"), terms("rows.base_of") | terms("columns.share_of")
_BOUND, _REQUIRED = terms("rows.bound"), terms("rows.required")
_OFFICIAL = terms("rows.official") | _REQUIRED
_CEILING = terms("rows.ceiling") | terms("bases.out_of")
_MOST_SUMMARIES = 30
"""More rows of one group that sound alike are a kind of name, not summaries."""


def row_kinds(
    rows: Sequence[BodyRow], labels: list[str], columns: list[Figures], rows_differ: bool
) -> list[RowKind]:
    claims = [claim_of(label) for label in labels]
    members: dict[str, list[int]] = defaultdict(list)
    for r, row in enumerate(rows):
        members[row.group].append(r)
    plain = [r for r, claim in enumerate(claims) if claim not in _NOT_PEERS]
    odd = [] if rows_differ or len(members) > 1 else _odd_rows(plain, claims, columns)
    # Among key figures, "Total staff" and "Other income" are just two more.
    unlike = rows_differ or (
        not odd and len(members) == 1 and any(len(_units(c, plain)) > 1 for c in columns[:1])
    )
    others = not unlike and claims.count("other") * 3 <= len(rows) * 2
    kinds: list[RowKind] = ["other" if others and claim == "other" else "item" for claim in claims]
    for group in members.values() if any(claims) else ():
        counts = Counter(claims[r] for r in group)
        parts = [r for r in group if claims[r] not in _NOT_PEERS]
        for r in group:
            claim = claims[r]
            if claim in SUMMARIES and counts[claim] <= _MOST_SUMMARIES and (not unlike or claim == "total"):
                # The last row may sum up every group.
                circles = [parts, plain] if r == len(rows) - 1 or (r == 0 and not parts) else [parts]
                kinds[r] = _summary_kind(r, claim, circles, columns, counts[claim] == 1)
            elif claim == "base" and not unlike and len(parts) > 1 and not parts[0] < r < parts[-1]:
                smaller = any(
                    own < max(before + after) for own, before, after in _compare(r, parts, columns[:1])
                )
                kinds[r] = "item" if smaller else "aside"
            elif claim and (claim == "part" or not unlike) and _is_aside(r, claim, parts, labels, counts):
                kinds[r] = "aside"
    for r in [
        *odd,
        *_set_apart(kinds, columns),
        *_of_another_base(labels),
        *_stranger(labels, kinds, rows_differ),
        *(inner_bands(labels) if len(members) == 1 else ()),
    ]:
        kinds[r] = "aside"
    if not unlike and "total" not in kinds and _is_unnamed_total(rows, labels, columns):
        kinds[-1] = "total"
    if not unlike and "total" not in kinds and len(members) == 1 and len(rows) > 4 and columns:
        for r in _buried_total(labels, columns):
            kinds[r] = "total"
    return kinds if {"item", "other"} & set(kinds) else ["item"] * len(rows)


def target_rows(labels: list[str], kinds: list[RowKind], column: Figures) -> list[int]:
    """A round figure above or below the list. Among shops in order of size, Target is a shop."""
    items = [r for r, kind in enumerate(kinds) if kind == "item" and column[r]]
    ends = (items[0], items[-1]) if items else ()
    found = [r for r in items if _names_mark(labels[r].partition(" (")[0], r in ends)]
    if len(found) != 1 or len(items) < 3:
        return []
    values = {r: figure.value for r in items if (figure := column[r])}
    own = values[found[0]]
    is_round = own % 5 == 0 or own == float(f"{own:.2g}")
    closes_ranking = found[0] == items[-1] and list(values.values()) == sorted(values.values(), reverse=True)
    if labels[found[0]].lower() == "target" and (not is_round or (closes_ranking and own % 10)):
        return []
    return found


def ceiling_row(labels: list[str], columns: list[Figures]) -> int | None:
    """The marks that each column is out of. A maximum that every column reaches is only a statistic."""
    for r in (0, len(labels) - 1) if len(labels) > 2 and len(columns) > 1 else ():
        if not _CEILING.within(labels[r]) or labels[r].count(" ") > 3:
            continue
        peers = [p for p in range(len(labels)) if p != r]
        gaps = [c.own - max(c.peers) for c in _compare(r, peers, columns) if c.own % 5 == 0]
        alone = not any(_CEILING.within(labels[p]) for p in peers)
        if alone and len(gaps) == len(columns) and min(gaps) >= 0 < max(gaps):
            return r
    return None


def _names_mark(label: str, at_end: bool) -> bool:
    """`Legal maximum` is one wherever it stands, but `Standard` may be a size of parcel."""
    if label.count(" ") > 3:
        return False
    if _TARGET.closes(label):
        return at_end or label.lower() not in ("target", "goal", "objective")
    if " " not in label or label.istitle():
        return _OFFICIAL.opens(label) and _BOUND.closes(label) and " " in label
    return _REQUIRED.opens(label) or (_OFFICIAL.opens(label) and _BOUND.closes(label))


def is_statement(labels: list[str], kinds: list[RowKind], groups: list[str]) -> bool:
    """Accounts run down to subtotals or a profit, so their lines are steps and not rivals."""
    if _TOP_LINE.opens(labels[0].lower().removeprefix("total ").removeprefix("net ")) and any(
        map(_PROFIT.opens, labels[2:])
    ):
        return True
    lines = list(zip(kinds, groups, strict=True))
    return any(
        (kind, after) == ("total", ("item", group)) and before == after
        for before, ((kind, group), after) in zip(lines, pairwise(lines[1:]), strict=False)
    )


def _set_apart(kinds: list[RowKind], columns: list[Figures]) -> list[int]:
    """A row or two under the average that closes a sorted list are other summaries, not more items."""
    end = kinds.index("average") if "average" in kinds else 0
    after = [r for r in range(end + 1, len(kinds)) if kinds[r] == "item"]
    values = [figure.value for figure in columns[0] if figure] if columns else []
    if end < 4 or len(after) > 2 or len(values) < len(kinds) or not is_monotonic(values[:end]):
        return []
    return [r for r in after if not any(is_monotonic([*values[:end], values[at]]) for at in (end, r))]


def _stranger(labels: list[str], kinds: list[RowKind], rows_differ: bool) -> list[int]:
    """A last row of another sort: no period after periods, or something "per" one of those above."""
    *before, last = labels
    if rows_differ or len(before) < 3 or kinds[-1] != "item" or any(map(str.isdigit, last)):
        return []
    each = " per " in last and last.count(" ") < 4 and not any(" per " in label for label in before)
    undated = last and is_period(before[0]) and not is_period(last) and all(map(is_period, before[:60]))
    return (
        [len(before)]
        if each
        or (
            undated
            and " " in last
            and claim_of(last) != "other"
            and not is_period(last.split()[0].rstrip("*"))
        )
        else []
    )


def _of_another_base(labels: list[str]) -> list[int]:
    """One share "(of all visits)" among several "(of paid visits)"."""
    if len(labels) < 4 or not all(label.endswith(")") for label in labels):
        return []
    bases = [label.rpartition("(")[2].lower() for label in labels]
    usual, count = Counter(bases).most_common(1)[0]
    stated = count == len(bases) - 1 and all(map(_BASE_OF.opens, bases))
    return [r for r, base in enumerate(bases) if base != usual] if stated else []


def _units(column: Figures, rows: list[int]) -> Counter[str]:
    return Counter(figure.unit for r in rows if (figure := column[r]))


def _summary_kind(
    row: int, claim: Claim, circles: list[list[int]], columns: list[Figures], alone: bool
) -> RowKind:
    trials = [_compare(row, peers, columns) for peers in circles if peers]
    comparisons = trials[0] if trials else []
    if claim in ("average", "average of"):
        shares = next((column[row] for column in columns), None)
        if (
            shares
            and shares.unit == "%"
            and comparisons
            and near(comparisons[0].own + sum(comparisons[0].peers), 100, 0.01)
        ):
            return "item"  # an answer, as in good, average, poor
    elif any(map(_adds_up, trials)):
        return "total"
    elif (
        claim == "total of"
        and alone
        and not comparisons
        and len(circles) > 1
        and row
        and any(c[row] for c in columns)
    ):
        return "total"  # in a unit of its own, such as the dollars that the shares are of
    return unproven_kind(claim, comparisons, alone=alone)


def _compare(row: int, peers: list[int], columns: list[Figures]) -> list[Comparison]:
    comparisons = []
    for column in columns:
        if own := column[row]:
            values = [(r, figure.value) for r in peers if (figure := column[r]) and figure.unit == own.unit]
            before, after = [v for r, v in values if r < row], [v for r, v in values if r > row]
            comparisons += [Comparison(own.value, before, after)] * bool(values)
    return comparisons


def _adds_up(comparisons: list[Comparison]) -> bool:
    """Is it the sum of them all, or of the few just above or just below it?"""
    proofs = [
        near(sum(before + after), own, ROUNDING)
        or any(
            near(run, own, EXACT * 3) for side in (before[::-1], after) for run in list(accumulate(side))[1:]
        )
        for own, before, after in comparisons
        if own and len(before + after) > 1
    ]
    # A column of rates need not add up, but one lucky column among many proves nothing.
    likely = any(proofs) and (proofs[0] or sum(proofs) * 2 >= len(proofs))
    return likely and (all(proofs) or not is_within(comparisons))


def _is_aside(row: int, claim: Claim, parts: list[int], labels: list[str], counts: Counter[Claim]) -> bool:
    if not parts:
        return False
    if claim == "part":
        return row > parts[0]
    if claim == "derived":
        return len(parts) > 2 and all(is_period(labels[r]) for r in parts[:2])
    if claim == "spread":
        return counts["average"] > 0 and row > parts[-1]
    return claim == "margin" or (claim == "tally" and row > parts[-1])


def _odd_rows(rows: list[int], claims: list[Claim], columns: list[Figures]) -> list[int]:
    """The few rows whose first figure is not in the unit that all the others share."""
    if not columns or len(units := _units(columns[0], rows)) < 2:
        return []
    usual, count = units.most_common(1)[0]
    strays = [r for r in rows if (figure := columns[0][r]) and figure.unit != usual]
    return strays if count >= 4 * len(strays) or all(claims[r] == "derived" for r in strays) else []


def _is_unnamed_total(rows: Sequence[BodyRow], labels: list[str], columns: list[Figures]) -> bool:
    """A last row may be a total in a language we do not know. Chance must be an unlikely cause."""
    marked = rows[-1].strong or not labels[-1]
    if len(rows) < (3 if marked else 4) or not any(labels):
        return False
    proofs = []
    for column in columns:
        values = [figure.value for figure in column[:-1] if figure]
        if (last := column[-1]) and last.value and len(values) > 1 and near(sum(values), last.value, EXACT):
            if last.unit == "%" and last.value < 99:
                return False  # half of a whole is the sum of the rest
            proofs.append(last.value)
    unlikely = len(proofs) > 1 or any(proof >= 100 and (proof % 50 or len(rows) > 5) for proof in proofs)
    # However round it is, a sum of three or more that breaks the list's order is no chance.
    firsts = [figure.value for figure in columns[0] if figure] if proofs else []
    unlikely = unlikely or (bool(proofs) and proofs[0] > 100 and len(firsts) > 3 and not is_monotonic(firsts))
    # A year may be a summary's first year, but not where it carries on a series.
    in_series = is_period(labels[-1]) and (
        len(proofs) < 2 or len(rows) < 6 or len(set(labels)) == len(labels)
    )
    return bool(proofs) and (marked or unlikely) and not in_series


def _buried_total(labels: list[str], columns: list[Figures]) -> list[int]:
    """A total that was sorted in among its parts, or a last row that nearly sums several columns."""
    values = [figure.value if figure else 0 for figure in columns[0]]
    top = max(values)
    at, rest = values.index(top), sum(values) - top
    if min(values) < 0 or top < rest * 0.8 or not any(labels):
        return []
    if 0 < at < len(values) - 1:
        share = (figure := columns[0][at]) and figure.unit == "%" and top < 99
        chance = (top <= 100 and top != 100) or may_be_chance(top, values)
        return [at] if near(rest, top, 1e-9) and not (share or chance or is_period(labels[at])) else []
    lines = [[figure.value for figure in column if figure] for column in columns if column[-1]]
    dwarfing = sum(
        line[-1] > 4 * max(line[:-1]) > 0 and near(sum(line[:-1]), line[-1], 0.25)
        for line in lines
        if line[7:]
    )
    return [at] if at and dwarfing > 1 and not is_monotonic(values) and labels[-1] in labels[:-1] else []
