"""Grouping rows by one or two keys, into a table with a row for each of the first."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from showtable.tools.errors import InputError
from showtable.tools.tables.blocks.rows import BodyRow
from showtable.tools.tables.limits import Budget, check_drawn
from showtable.tools.tables.shape.axes import Axis, axis_of, natural_order
from showtable.tools.tables.shape.cut import Shaped, kept_words
from showtable.tools.tables.shape.fields import Field, Fields, spelling_key
from showtable.tools.tables.shape.measures import check_summary, own_units, things_in
from showtable.tools.tables.shape.model import Key, Operation, Shape, Summary
from showtable.tools.tables.shape.pivot import Pivot, Place, as_table, headers_of
from showtable.tools.tables.shape.repeats import counted_once, noun_of, once_each, owner_of
from showtable.tools.tables.shape.words import counted, listing, mid_sentence, plural, rows_lacking
from showtable.tools.tables.typeset.names import in_words
from showtable.tools.tables.vocabulary import terms

_FEWEST_PAIRS = 8
_WINNER = terms("columns.winner")
_OPERATIONS: dict[Operation, Callable[[list[float]], float]] = {
    "sum": math.fsum, "mean": statistics.fmean, "median": statistics.median,
}  # fmt: skip
_SAID: dict[Operation, str] = {"sum": "total", "mean": "average", "median": "median"}


def summarised(rows: Fields, shape: Shape) -> Shaped:
    tallied = shape.columns and not shape.by and shape.summary == Summary(operation="count")
    pivot = _tallies(rows, shape) if tallied else _pivot(rows, shape)
    if shape.layout == "flows":
        return _flows(rows, pivot, shape)
    _cut(pivot, shape)
    check_drawn(len(pivot.labels) * len(pivot.series))
    if pivot.operation and not (pivot.down.ordered or pivot.units):
        pivot.labels = pivot.ranked(0)
    if pivot.operation and pivot.across and not pivot.across.ordered:
        pivot.series = pivot.ranked(1)
    if (
        pivot.across
        and not pivot.across.ordered
        and len(set(pivot.series) & set(pivot.labels)) * 2 > len(pivot.series)
    ):
        place = {label: n for n, label in enumerate(pivot.labels)}  # a matrix has its diagonal
        pivot.series.sort(key=lambda series: place.get(series, len(place)))
    Budget.for_drawing().spend([*pivot.labels, *pivot.series])
    places = [[(label, series) for series in pivot.series] for label in pivot.labels]
    body = [BodyRow([label, *map(pivot.text, own)]) for label, own in zip(pivot.labels, places, strict=True)]
    names = [pivot.down.name, *(pivot.series if pivot.across else headers_of(rows, pivot))]
    return as_table(rows, pivot, names, body, places)


def _pivot(rows: Fields, shape: Shape) -> Pivot:
    if len(shape.by) > 2:
        first, second, third, *_ = (key.column for key in shape.by)
        raise InputError(f'--by takes two columns at most. Try --by "{first},{second}" --where "{third}=…".')
    axes = [axis_of(rows[key.column], key) for key in shape.by]
    down = axes[0] if axes else Axis("", ["All rows"] * len(rows), ["All rows"])
    across = axes[1] if axes[1:] else None
    operation = shape.summary.operation if shape.summary else None
    measures = _measures(rows, shape)
    groups = _groups(down, across)
    keyed = sum(map(len, groups.values()))
    named = {m.name if m else "Count": m for m in measures}
    members: dict[Place, list[int]] = {}
    values: dict[Place, float] = {}
    taken = set(rows.passing(shape.subtract, strict=False) if shape.subtract and operation == "sum" else ())
    owners = {n: f for n, m in named.items() if m and operation and (f := owner_of(rows, m))}
    once = counted_once(rows, [rows[key.column] for key in shape.by]) if measures == [None] else None
    owners |= {"Count": once} if once else {}
    for name, measure in named.items():
        for (label, series), lines in groups.items():
            own = once_each(lines, owners[name]) if name in owners else lines
            if (found := _value(own, measure, operation)) is not None:
                members[label, series or name], values[label, series or name] = found
                if taken and measure:
                    back = math.fsum(measure.numbers[r] or 0 for r in own if r in taken)
                    values[label, series or name] -= 2 * back
    if not values:
        raise InputError(
            f"No row has {' and '.join([*(a.name for a in axes), next(iter(named))])} filled in."
        )
    filled = {label for label, _ in values}, {series for _, series in values}
    # A month in which nothing happened has a count of nought, or a gap in its line.
    complete = operation is not None and (down.time or bool(down.spans))
    pivot = Pivot(
        down,
        across,
        operation,
        dict.fromkeys(across.labels, measures[0]) if across else named,
        members,
        values,
        [label for label in down.labels if complete or label in filled[0]],
        [series for series in (across.labels if across else named) if series in filled[1]],
    )
    if operation != "count" and measures[0] and (units := own_units(rows, measures, shape.by)):
        pivot.units = dict(zip(down.of_row, units.texts, strict=True))
        pivot.notes.append("The figures differ in currency or unit, so they are not all on one scale.")
    used = len(set().union(*members.values())) if len(named) > 1 else sum(map(len, members.values()))
    averaged = measures[0] if operation in ("mean", "median") else None
    things = things_in(rows, averaged, counting=operation == "count")
    if operation == "count" and _WINNER.within(down.name):
        things = "wins"
    if owners or (things != "records" and len(rows.fields) == 2 and len(groups) < len(rows) and measures[0]):
        things = "records"  # six rows are not six countries if two name the same one
    if once:
        things = plural(noun_of(once))
        pivot.computed.append(f"{counted(once.distinct, things)} in all, from {len(rows):,} lines")
    elif operation and not (owners and used == len(members)):  # one figure each is no total
        said = counted(used, things)
        pivot.computed.append(f"{said} in all" if operation == "count" else f"{_SAID[operation]} of {said}")
    if taken:
        pivot.computed.append(
            f"less those marked {listing([f'“{f.value}”' for f in shape.subtract], last='or')}"
        )
    lacking = [axis.name for axis in axes if "" in axis.of_row] + [*named][: bool(operation) and used < keyed]
    pivot.notes += [
        f"{in_words(n)} is counted once for each {mid_sentence(f.name)}."
        for n, f in owners.items()
        if not once
    ]
    if not owners:
        pivot.notes += rows_lacking(len(rows) - (used if operation else keyed), lacking, things)
    if operation and shape.by and not (down.ordered or down.time):
        pivot.notes += _respelt(rows[shape.by[0].column], down)
    if operation == "sum" and not any(key.grain for key in shape.by):
        pivot.notes += _uneven(members)
    return pivot


def _groups(down: Axis, across: Axis | None) -> dict[Place, list[int]]:
    """The rows that have each label, or each pair. Those with a key missing are in none."""
    by_label = _rows_by(down.of_row, range(len(down.of_row)))
    if across is None:
        return {(label, ""): rows for label, rows in by_label.items()}
    return {
        (label, series): own
        for label, rows in by_label.items()
        for series, own in _rows_by(map(across.of_row.__getitem__, rows), rows).items()
    }


def _rows_by(labels: Iterable[str], rows: Iterable[int]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = defaultdict(list)
    for label, r in zip(labels, rows, strict=True):
        found[label].append(r)
    found.pop("", None)
    return found


def _respelt(column: Field, axis: Axis) -> list[str]:
    if len(axis.labels) == len(column.counts):
        return []
    pairs = dict.fromkeys(zip(column.texts, axis.of_row, strict=True))
    merged = [(text, label) for text, label in pairs if label and spelling_key(text) != spelling_key(label)]
    return [f"Spellings of one name, such as “{a}” and “{b}”, are taken together." for a, b in merged[:1]]


def _uneven(members: dict[Place, list[int]]) -> list[str]:
    """Where most totals have the same parts, one with fewer is not their like."""
    sizes = Counter(map(len, members.values()))
    usual, count = sizes.most_common(1)[0]
    if usual < 2 or len(sizes) < 2 or count < max(4, len(members) * 0.5):
        return []
    return [f"The totals cover unequal numbers of records, from {min(sizes):,} to {max(sizes):,}."]


def _tallies(rows: Fields, shape: Shape) -> Pivot:
    """A row for each question, and a count for each answer."""
    questions = [axis_of(rows[name], Key(column=name)) for name in shape.columns]
    members: dict[Place, list[int]] = defaultdict(list)
    for question in questions:
        for r, answer in enumerate(question.of_row):
            if answer:
                members[question.name, answer].append(r)
    if not members:
        raise InputError("Those columns are empty, so there is nothing to count.")
    answers = list(dict.fromkeys(answer for _, answer in members))
    natural = natural_order(answers)
    down = Axis("Question", [], [question.name for question in questions], ordered=False)
    across = Axis("Answer", [], natural or answers, ordered=natural is not None)
    values = {place: float(len(own)) for place, own in members.items()}
    said = [f"{counted(len(rows), 'responses')} in all"]
    return Pivot(
        down, across, "count", dict.fromkeys(answers), members, values, down.labels, across.labels, said
    )


def _measures(rows: Fields, shape: Shape) -> list[Field | None]:
    names = [shape.summary.column] if shape.summary and shape.summary.column else shape.columns
    operation = shape.summary.operation if shape.summary else None
    if operation == "count":
        return [rows[shape.summary.column]] if shape.summary and shape.summary.column else [None]
    keys = [rows[key.column] for key in shape.by]
    measures = [rows[name] for name in names if rows[name] not in keys or not shape.columns]
    if not measures:
        raise InputError(
            "Name the column to draw with --sum, --mean or --median, or count rows with --count."
        )
    if len(measures) > 1 and len(keys) > 1:
        raise InputError(f'Two --by columns leave room for one measure. Try --columns "{measures[0].name}".')
    for measure in measures:
        check_summary(rows, measure, operation, [*keys, *filter(None, [own_units(rows, measures, shape.by)])])
    return list(measures)


def _value(
    rows: list[int], measure: Field | None, operation: Operation | None
) -> tuple[list[int], float] | None:
    """The rows that have a value, and what they come to."""
    if measure is None:
        return rows, float(len(rows))
    if operation == "count" and measure.kind != "number":
        rows = [r for r in rows if measure.texts[r]]
        return rows, float(len(rows))
    numbers = measure.numbers
    present = [number for r in rows if (number := numbers[r]) is not None]
    if len(present) < len(rows):
        rows = [r for r in rows if numbers[r] is not None]
    if operation == "count":
        return rows, float(len(rows))
    if operation is None and len(rows) > 1:
        raise InputError(f'Several rows fall in one cell. Add --sum "{measure.name}", --mean or --median.')
    return (rows, _OPERATIONS[operation](present) if operation else present[0]) if rows else None


def _is_two_dates(pivot: Pivot, shape: Shape) -> bool:
    """Two were picked out to be compared, so a row with only one has nothing to show."""
    picked = sum(f.test == "=" and f.column == key.column for f in shape.where for key in shape.by[1:])
    return bool(pivot.across and pivot.across.time) and picked == len(pivot.series) == 2 and not shape.all


def _cut(pivot: Pivot, shape: Shape) -> None:
    lines = pivot.down.time and pivot.across is not None
    if _is_two_dates(pivot, shape):
        paired = [label for label in pivot.labels if all((label, s) in pivot.values for s in pivot.series)]
        if max(_FEWEST_PAIRS, len(pivot.labels) / 2) <= len(paired) < len(pivot.labels):
            pivot.labels = paired
    most = (shape.top if lines else None) or (None if shape.all else shape.series)
    if most and most < len(pivot.series):
        kept = set(pivot.ranked(1, shape.end if lines else "largest")[:most])
        # The count of records is of those that are drawn.
        used = [
            sum(len(rows) for at, rows in pivot.members.items() if at[1] in s)
            for s in ({*pivot.series}, kept)
        ]
        pivot.computed[:1] = [
            said.replace(f"{used[0]:,} ", f"{used[1]:,} ", 1) for said in pivot.computed[:1]
        ]
        pivot.computed.append(kept_words(shape.end if lines else "largest", most, len(pivot.series)))
        pivot.series = [series for series in pivot.series if series in kept]
        pivot.cut.append("columns")
    if shape.top and not lines and shape.top < len(pivot.labels):
        kept = set(pivot.ranked(0, shape.end)[: shape.top])
        pivot.computed.append(kept_words(shape.end, shape.top, len(pivot.labels)))
        pivot.labels = [label for label in pivot.labels if label in kept]
        pivot.cut.append("rows")


def _flows(rows: Fields, pivot: Pivot, shape: Shape) -> Shaped:
    if pivot.across is None:
        raise InputError('Flows need a source and a target. Name both, as in --by "From,To".')
    places = list(pivot.values)
    if shape.top and shape.top < len(places):
        pivot.computed.append(kept_words("largest", shape.top, len(places)))
        pivot.cut.append("rows")
        places = sorted(places, key=lambda place: -pivot.values[place])[: shape.top]
    check_drawn(len(places))
    first = {label: n for n, label in enumerate(pivot.labels)}
    places.sort(key=lambda place: first[place[0]])
    body = [BodyRow([*place, pivot.text(place)], group=place[0]) for place in places]
    names = [pivot.down.name, pivot.across.name, headers_of(rows, pivot)[0]]
    return as_table(rows, pivot, names, body, [[place] for place in places])
