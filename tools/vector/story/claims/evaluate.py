"""Tests claims against a table and its reading. What cannot be shown true is false."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, pairwise

from showtable.tools.tables.model import Document
from showtable.tools.vector.story import claims
from showtable.tools.vector.story.claims import Axis, Cells, Claim, Degree, Relation
from showtable.tools.vector.story.claims.cells import (
    PARTS,
    UNCLEAR,
    Amount,
    Block,
    Bound,
    Missing,
    Sheet,
    Undrawn,
    Untrue,
    key,
)
from showtable.tools.vector.story.claims.patterns import correlates, strays
from showtable.tools.vector.story.claims.slots import read_slot

_MUCH, _SLIGHT, _STEADY = 0.2, 0.1, 0.05
"""Differences, as parts of the larger value."""


Wider = Callable[[Claim], Document | None]
"""Gives the table with the rows and columns back that a claim needs, and that are not drawn."""


def claim_fault(claim: Claim, document: Document, wider: Wider | None = None) -> str | None:
    """Why the claim is false or cannot be tested, or None if it is true."""
    if isinstance(claim, claims.Unsupported):
        return f"The table cannot show this: {claim.what}"
    sheets = [Sheet(document, index) for index in range(len(document.tables))]
    subject = _subject(claim)
    if subject.table is not None:
        sheets = sheets[subject.table : subject.table + 1]
    elif len(sheets) > 1:
        names = {key(name) for name in (*subject.rows, *subject.columns, *getattr(claim, "who", ()))}
        sheets = [s for s in sheets if names <= s.names["rows"].keys() | s.names["columns"].keys()]
    return (
        fault_in(sheets[0], claim, wider) if len(sheets) == 1 else f"{UNCLEAR} it does not say which table."
    )


def fault_in(sheet: Sheet, claim: Claim, wider: Wider | None = None) -> str | None:
    if claim.forecast and all(
        head.status != "forecast" for head in chain(sheet.heads("rows"), sheet.heads("columns"))
    ):
        return "It speaks of a forecast, and the reading marks no row or column as one."
    try:
        return _fault(sheet, claim, None)
    except Undrawn as reason:
        return claim_fault(claim, whole) if wider and (whole := wider(claim)) else str(reason)
    except Untrue as reason:
        return str(reason)


def _subject(claim: Claim) -> Cells:
    match claim:
        case claims.Is() | claims.Compares():
            return claim.figure
        case claims.Moves() | claims.Passes():
            return claim.series
        case claims.Ranks():
            return claim.by
        case claims.Counts():
            return _subject(claim.test)
        case claims.Correlates() | claims.Strays():
            return Cells(columns=[claim.x, claim.y], table=claim.table)
        case claims.Covers():
            return Cells(table=claim.table)
    return Cells()


def _fault(sheet: Sheet, claim: Claim, bound: Bound) -> str | None:
    """Returns why it is false, and raises if it cannot be tested."""
    match claim:
        case claims.Is():
            return _is(sheet, claim, bound)
        case claims.Compares():
            return _compares(sheet, claim, bound)
        case claims.Ranks():
            return _ranks(sheet, claim)
        case claims.Moves():
            return _moves(sheet, claim, bound)
        case claims.Passes():
            return _passes(sheet, claim)
        case claims.Counts():
            return _counts(sheet, claim)
        case claims.Correlates():
            return correlates(sheet, claim)
        case claims.Strays():
            return strays(sheet, claim)
        case claims.Covers():
            return _covers(sheet, claim)
    raise Untrue("The table cannot show this.")


def _covers(sheet: Sheet, claim: claims.Covers) -> str | None:
    line = _periods(sheet, claim.among, sheet.items(claim.among))
    names = list(dict.fromkeys(sheet.name(claim.among, at) or f"#{at + 1}" for at in line)) or [""]
    ends = ((claim.first, names[0]), (claim.last, names[-1]))
    if claim.count in (None, len(names)) and all(said is None or key(said) == key(end) for said, end in ends):
        return None
    return f"It has {len(names)} {claim.among}, from {names[0]!r} to {names[-1]!r}."


def _is(sheet: Sheet, claim: claims.Is, bound: Bound) -> str | None:
    amount = sheet.figure(claim.figure, bound, claim.forecast)
    if isinstance(claim.value, str):
        home, figure = read_slot(claim.value, sheet.document)
        slot = home.figure(figure, None, forecast=True)
        # A change is printed without its sign, which is then a claim of its own.
        sizes = (abs(slot.value), abs(amount.value))
        same = math.isclose(*sizes) and slot.unit == amount.unit and home.index == sheet.index
        if not same or claim.relation not in ("equals", "about"):
            return f"{claim.value} is {slot.value:,.6g}, but the figure is {amount.value:,.6g}."
        return None
    if all(is_sized(value, claim.relation, claim.value) for value in _extremes(amount, claim.relation)):
        return None
    return f"The figure is {amount.value:,.6g}, which is not {claim.relation} {claim.value:,.6g}."


def _extremes(amount: Amount, relation: Relation) -> tuple[float, ...]:
    rough = relation == "about" and math.isfinite(amount.high)
    return (amount.value,) if rough else (amount.low, amount.high)


def is_sized(actual: float, relation: Relation, stated: float) -> bool:
    if not math.isfinite(stated):
        return False
    size, over = abs(stated), round(actual - stated, 9)
    beyond = -over if stated < 0 else over  # A fall of nearly 20% is -19.
    digits = f"{size:.6f}".rstrip("0").removesuffix(".")
    last = -len(digits.partition(".")[2]) or (len(digits) - len(digits.rstrip("0"))) * (size >= 1000)
    return {
        "equals": abs(over) <= min(math.pow(10, last) / 2, size * 0.05),
        "about": abs(over) <= size * 0.06,
        "nearly": -size * 0.1 <= beyond < 0,
        "just_over": 0 < beyond <= size * 0.1,
        "over": over > 0,
        "under": over < 0,
        "at_least": over >= 0,
        "at_most": over <= 0,
    }[relation]


def _sign(sheet: Sheet, columns: Iterable[int], word: str) -> int:
    """1 if the word means a larger number in these columns, and -1 if a smaller."""
    sign = -1 if word in ("less", "worse", "smallest", "worst", "fell", "worsened", "below", "behind") else 1
    ways = {"lower" if sheet.is_rank(c) else sheet.table.columns[c].better for c in columns}
    if word not in ("better", "worse", "best", "worst", "improved", "worsened", "ahead", "behind"):
        return -sign if any(map(sheet.is_rank, columns)) else sign
    if len(ways) > 1 or None in ways:
        raise Untrue("It is not known whether more or less is better, so there is no contest.")
    return -sign if "lower" in ways else sign


def _exceeds(a: Amount, b: Amount, sign: int) -> bool:
    return round(a.low - b.high if sign > 0 else b.low - a.high, 9) > 0


def _apart(a: Amount, b: Amount) -> float:
    return abs(a.value - b.value) / (max(abs(a.value), abs(b.value)) or 1)


def _is_by(a: Amount, b: Amount, degree: Degree) -> bool:
    return {"any": True, "much": _apart(a, b) >= _MUCH, "slightly": _apart(a, b) <= _SLIGHT}[degree]


def _check_rivals(sheet: Sheet, amounts: Sequence[Amount]) -> None:
    units = {amount.unit for amount in amounts}
    if len(units) > 1:
        raise Untrue("The values are in different units.")
    sheet.check_alike((a.block for a in amounts), units=not units <= {"ratio", "share", "percent_change"})


def _compares(sheet: Sheet, claim: claims.Compares, bound: Bound) -> str | None:
    a = sheet.figure(claim.figure, bound, claim.forecast)
    b = sheet.figure(
        claim.than, bound, claim.forecast, None if claim.than.take in ("sum", "mean") else a.block
    )
    _check_rivals(sheet, (a, b))
    if claim.relation in ("same", "similar"):
        holds = a.block != b.block and _apart(a, b) <= (_STEADY if claim.relation == "similar" else 1e-9)
    else:
        holds = _exceeds(a, b, _sign(sheet, a.block.columns, claim.relation)) and _is_by(a, b, claim.degree)
    return None if holds else f"The figures are {a.value:,.6g} and {b.value:,.6g}."


def _ranks(sheet: Sheet, claim: claims.Ranks) -> str | None:
    axis, table, group = claim.among, sheet.table, claim.by.group
    who = {sheet.find(axis, name, group) for name in claim.who}
    rivals = [sheet.find(axis, name, group) for name in claim.rivals]
    if not rivals:
        # Cutting a single column to its largest rows leaves the largest as it was.
        shape = sheet.document.shape
        kept = shape.top and claim.end == shape.end == "largest" and len(table.value_columns) == 1
        kept = kept and key(shape.top_by or "") in ("", key(table.columns[table.value_columns[0]].name))
        if not kept or table.columns[table.value_columns[0]].better == "lower":
            sheet.check_uncut(axis)
        parents = axis == "rows" and all(table.rows[r].kind == "parent" for r in who)
        rivals = [r for r, row in enumerate(table.rows) if row.kind == "parent"] if parents else []
        rivals = rivals or sheet.items(axis, group)
    if claim.since is not None:
        line = _periods(sheet, axis, rivals)
        rivals = line[_place(sheet, axis, line, claim.since) + 1 :]
    own = [sheet.figure(claim.by, (axis, at), claim.forecast) for at in who]
    sign = _sign(sheet, own[0].block.columns, claim.end)
    heads = sheet.heads(axis)
    field: list[tuple[int, Amount]] = []
    unfinished: list[tuple[int, Amount]] = []
    for at in rivals:
        if at in who or heads[at].kind == "other" or (heads[at].status == "forecast" and not claim.forecast):
            continue
        try:
            amount = sheet.figure(claim.by, (axis, at), claim.forecast)
        except Missing:
            continue
        (unfinished if heads[at].status == "partial" else field).append((at, amount))
    if not field:
        raise Untrue("There is nothing to rank it against.")
    _check_rivals(sheet, [*own, *(amount for _, amount in field)])
    field += unfinished if sign > 0 else []  # A part period can only grow.
    ahead = [at for at, rival in field if all(_exceeds(rival, mine, sign) for mine in own)]
    behind = [at for at, rival in field if all(_exceeds(mine, rival, sign) for mine in own)]
    if len(ahead) != claim.place - 1:
        first = f", such as {sheet.name(axis, ahead[0])!r}" if ahead else ""
        return f"{len(ahead)} come before it{first}."
    level = sorted({at for at, _ in field} - {*ahead, *behind})
    if claim.tied:
        return None if len({a.value for a in own}) == 1 and len(level) + len(own) > 1 else "There is no tie."
    if level:
        return f"{sheet.name(axis, level[0])!r} is level with it, in between, or too close to call."
    if claim.degree == "any":
        return None
    last = min(own, key=lambda amount: sign * amount.value)
    after = [rival for _, rival in field if _exceeds(last, rival, sign)]
    if not after:
        return "Nothing comes after it, so it has no margin."
    runner_up = max(after, key=lambda amount: sign * amount.value)
    if _is_by(last, runner_up, claim.degree):
        return None
    # At the small end of a chart, a gap is narrow if it is hard to see beside the largest.
    largest = max(abs(amount.value) for amount in (*own, *(rival for _, rival in field)))
    unseen = abs(last.value - runner_up.value) <= _STEADY * largest and _apart(last, runner_up) <= _MUCH
    if unseen and claim.degree == "slightly":
        return None
    return f"It is {last.value:,.6g}, and the next is {runner_up.value:,.6g}."


def _periods(sheet: Sheet, axis: Axis, among: Sequence[int]) -> list[int]:
    heads = sheet.heads(axis)
    times = {at: time for at in among if (time := heads[at].time) is not None}
    return sorted(times, key=times.__getitem__) if len(times) == len(among) else list(among)


def _place(sheet: Sheet, axis: Axis, line: list[int], name: str) -> int:
    places = [at for at in sheet.names[axis].get(key(name), []) if at in line]
    if len(places) != 1:
        raise Untrue(f"{name!r} is not one period of that series.")
    return line.index(places[0])


def time_axis(sheet: Sheet) -> Axis | None:
    orders = (sheet.table.order, sheet.table.column_order)
    order = next((order for order in ("time", "ordinal") if order in orders), None)
    return order and ("rows" if orders[0] == order else "columns")


def _course(
    sheet: Sheet,
    series: Cells,
    bound: Bound,
    forecast: bool,
    start: str | None = None,
    end: str | None = None,
) -> tuple[Axis, dict[int, Amount]]:
    """A series' values by period. Unless they are named, part periods and forecasts are left off."""
    if (axis := time_axis(sheet)) is None:
        raise Untrue("The table has no periods or ordered bands.")
    block = sheet.block(series, bound)
    along, across = block if axis == "rows" else block[::-1]
    if len(across) > 1 and not (series.columns if axis == "rows" else series.rows):
        raise Untrue(f"{UNCLEAR} it does not say which series it is about.")
    if axis == "rows" and len({sheet.table.rows[r].group for r in along}) > 1:
        raise Untrue(f"{UNCLEAR} it does not say which group it is about.")
    line = _periods(sheet, axis, along)
    first = _place(sheet, axis, line, start) if start else 0
    course = {}
    for at in line[first : _place(sheet, axis, line, end) + 1 if end else None]:
        one = Block([at], across) if axis == "rows" else Block(across, [at])
        named = key(sheet.name(axis, at)) in (key(start or "\0"), key(end or "\0")) if start or end else False
        status = sheet.status(one.rows[0], one.columns[0])
        if named or status == "actual" or (forecast and status == "forecast"):
            try:
                course[at] = sheet.added(one, forecast)
            except Missing:
                if named:
                    raise
    if len(course) < 2:
        raise Missing("The series has fewer than two whole periods in that span.")
    sheet.check_alike(amount.block for amount in course.values())
    return axis, course


def _moves(sheet: Sheet, claim: claims.Moves, bound: Bound) -> str | None:
    axis, course = _course(sheet, claim.series, bound, claim.forecast, claim.start, claim.end)
    span = list(course)[-claim.steps - 1 if claim.steps and not claim.start else 0 :]
    if claim.steps and _longest_run(sheet, axis, span, set(span)) != claim.steps + 1:
        return f"That span is no unbroken run of {claim.steps} steps."
    values = [course[at] for at in span]
    first, last = values[0], values[-1]
    if claim.direction == "steady":
        low, high = min(values), max(values)
        return (
            None if _apart(low, high) <= _STEADY else f"It ranges from {low.value:,.6g} to {high.value:,.6g}."
        )
    sign = _sign(sheet, last.block.columns, claim.direction)
    if not (_exceeds(last, first, sign) and _is_by(last, first, claim.degree)):
        return f"It goes from {first.value:,.6g} to {last.value:,.6g}."
    if (claim.every_step or claim.steps) and not all(_exceeds(b, a, sign) for a, b in pairwise(values)):
        return "It does not move that way at every step."
    return None


def _passes(sheet: Sheet, claim: claims.Passes) -> str | None:
    axis, own = _course(sheet, claim.series, None, claim.forecast)
    if isinstance(claim.other, Cells):
        other = _course(sheet, claim.other, None, claim.forecast)[1]
        _check_rivals(sheet, [*own.values(), *other.values()])
    else:
        level = claim.other
        other = {at: Amount(level, level, level, a.block, a.unit) for at, a in own.items()}
    sign = _sign(sheet, next(iter(own.values())).block.columns, claim.to)
    shared = [at for at in own if at in other]
    across = [_exceeds(own[at], other[at], sign) for at in shared]
    if not across or not across[-1]:
        return "It does not end on that side."
    if not _exceeds(other[shared[0]], own[shared[0]], sign):
        return "It did not begin on the other side."
    crossed = sheet.name(axis, shared[len(across) - across[::-1].index(False)])
    return None if claim.at is None or key(claim.at) == key(crossed) else f"It last crossed in {crossed}."


def _counts(sheet: Sheet, claim: claims.Counts) -> str | None:
    axis, group = claim.among, _subject(claim.test).group
    sheet.check_uncut(axis)
    test = claim.test.model_copy(update={"forecast": True}) if claim.forecast else claim.test
    subject = _subject(test)
    if subject.rows if axis == "rows" else subject.columns:
        raise Untrue(
            f"{UNCLEAR} the test names the {axis} that it counts. For a span, give `start` and `end`."
        )
    heads = sheet.heads(axis)
    counted = ("actual", "forecast") if test.forecast else ("actual",)
    field = [at for at in sheet.items(axis, group) if heads[at].status in counted and heads[at].kind in PARTS]
    if claim.start or claim.end or claim.in_a_row:
        if time_axis(sheet) != axis:
            raise Untrue(f"The {axis} are not periods.")
        line = _periods(sheet, axis, field)
        first = _place(sheet, axis, line, claim.start) if claim.start else 0
        field = line[first : _place(sheet, axis, line, claim.end) + 1 if claim.end else None]
    true = {at for at in field if _fault(sheet, test, (axis, at)) is None}
    size = _longest_run(sheet, axis, field, true) if claim.in_a_row else len(true)
    only, but = ({sheet.find(axis, name, group) for name in names} for names in (claim.only, claim.but))
    sizes = {"all": len(true) == len(field) - len(but), "none": not true, "most": 2 * len(true) > len(field)}
    holds = [
        (sizes | {"some": bool(true)})[claim.count] if isinstance(claim.count, str) else None,
        size == claim.count if isinstance(claim.count, int) else None,
        true == only if only else None,
        true == set(field) - but and but <= set(field) if but else None,
    ]
    if field and True in holds and False not in holds and claim.out_of in (None, len(field)):
        return None
    names = ", ".join(sheet.name(axis, at) for at in sorted(true)[:5])
    return f"It is true of {size}{' in a row' * claim.in_a_row} of {len(field)}{names and ': '}{names}."


def _longest_run(sheet: Sheet, axis: Axis, line: Sequence[int], true: set[int]) -> int:
    """A period that the table skips breaks a run."""
    heads = sheet.heads(axis)
    times = sorted({head.time for head in heads if head.time is not None})
    step, runs = min((b - a for a, b in pairwise(times)), default=0), [0]
    for before, at in pairwise([*line[:1], *line]):
        skips = (heads[at].time or 0) - (heads[before].time or 0) > 1.5 * step
        runs.append((1 if skips else runs[-1] + 1) * (at in true))
    return max(runs)
