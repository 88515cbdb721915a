"""Grouping rows by one or two keys, into a table with a row for each of the first."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from showtable.tools.errors import InputError
from showtable.tools.tables.blocks.rows import BodyRow
from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.formats.stored import stored_text
from showtable.tools.tables.infer.build import build_table
from showtable.tools.tables.infer.columns.measures import is_generic
from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.limits import Budget, check_drawn
from showtable.tools.tables.model import Cell, Column, Cut, Quantity, Role, Row, Table
from showtable.tools.tables.parse.units import Unit, stated_unit
from showtable.tools.tables.shape.axes import Axis, axis_of, natural_order
from showtable.tools.tables.shape.cut import Shaped, kept_words
from showtable.tools.tables.shape.fields import Field, Fields
from showtable.tools.tables.shape.measures import check_summary, things_in, with_unit
from showtable.tools.tables.shape.model import End, Key, Operation, Shape, Summary
from showtable.tools.tables.shape.repeats import once_each, owner_of
from showtable.tools.tables.shape.words import counted, listing, mid_sentence, rows_lacking, senses
from showtable.tools.tables.typeset.names import in_words
from showtable.tools.tables.vocabulary import terms

_WINNER = terms("columns.winner")
_OPERATIONS: dict[Operation, Callable[[list[float]], float]] = {
    "sum": math.fsum, "mean": statistics.fmean, "median": statistics.median,
}  # fmt: skip
_SAID: dict[Operation, str] = {"sum": "total", "mean": "average", "median": "median"}

_Place = tuple[str, str]


@dataclass
class _Pivot:
    """Values by their row's label and their series."""

    down: Axis
    across: Axis | None
    operation: Operation | None
    measures: dict[str, Field | None]
    """By series. None where rows are counted."""
    members: dict[_Place, list[int]]
    values: dict[_Place, float]
    labels: list[str]
    series: list[str]
    computed: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    cut: list[Cut] = field(default_factory=list)

    def text(self, place: _Place) -> str:
        measure = self.measures[place[1]]
        if self.operation is None and measure and place in self.values and measure.decimal == ".":
            return measure.texts[self.members[place][0]]
        if self.operation == "count":
            return stored_text(self.values.get(place, 0.0))
        text = stored_text(self.values.get(place), 15)
        return f"{text}%" if text and measure and measure.unit == "%" else text

    def ranked(self, side: int, end: End = "largest") -> list[str]:
        """The labels or the series, by their size."""
        own: dict[str, list[float]] = defaultdict(list)
        for place, value in self.values.items():
            if side or self.across or place[1] == self.series[0]:
                own[place[side]].append(value)
        size = math.fsum if self.operation in ("sum", "count") else statistics.fmean
        names = self.series if side else self.labels
        if end == "first":
            return list(names)
        sign = 1 if end == "smallest" else -1
        return sorted(names, key=lambda name: sign * size(own[name]) if name in own else math.inf)


def summarised(rows: Fields, shape: Shape) -> Shaped:
    tallied = shape.columns and not shape.by and shape.summary == Summary(operation="count")
    pivot = _tallies(rows, shape) if tallied else _pivot(rows, shape)
    if shape.layout == "flows":
        return _flows(rows, pivot, shape)
    _cut(pivot, shape)
    check_drawn(len(pivot.labels) * len(pivot.series))
    if pivot.operation and not pivot.down.ordered:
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
    names = [pivot.down.name, *(pivot.series if pivot.across else _headers(rows, pivot))]
    return _shaped(rows, pivot, names, body, places)


def _pivot(rows: Fields, shape: Shape) -> _Pivot:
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
    members: dict[_Place, list[int]] = {}
    values: dict[_Place, float] = {}
    taken = set(rows.passing(shape.subtract, strict=False) if shape.subtract and operation == "sum" else ())
    owners = {n: f for n, m in named.items() if m and operation and (f := owner_of(rows, m))}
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
    pivot = _Pivot(
        down,
        across,
        operation,
        dict.fromkeys(across.labels, measures[0]) if across else named,
        members,
        values,
        [label for label in down.labels if complete or label in filled[0]],
        [series for series in (across.labels if across else named) if series in filled[1]],
    )
    used = len(set().union(*members.values())) if len(named) > 1 else sum(map(len, members.values()))
    averaged = measures[0] if operation in ("mean", "median") else None
    things = things_in(rows, averaged, counting=operation == "count")
    if operation == "count" and _WINNER.within(down.name):
        things = "wins"
    if owners or (things != "records" and len(rows.fields) == 2 and len(groups) < len(rows) and measures[0]):
        things = "records"  # six rows are not six countries if two name the same one
    if operation and not (owners and used == len(members)):  # one figure each is no total
        said = counted(used, things)
        pivot.computed.append(f"{said} in all" if operation == "count" else f"{_SAID[operation]} of {said}")
    if taken:
        pivot.computed.append(
            f"less those marked {listing([f'“{f.value}”' for f in shape.subtract], last='or')}"
        )
    lacking = [axis.name for axis in axes if "" in axis.of_row] + [*named][: bool(operation) and used < keyed]
    pivot.notes += [
        f"{in_words(n)} is counted once for each {mid_sentence(f.name)}." for n, f in owners.items()
    ]
    if not owners:
        pivot.notes += rows_lacking(len(rows) - (used if operation else keyed), lacking, things)
    if operation == "sum" and not any(key.grain for key in shape.by):
        pivot.notes += _uneven(members)
    return pivot


def _groups(down: Axis, across: Axis | None) -> dict[_Place, list[int]]:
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


def _uneven(members: dict[_Place, list[int]]) -> list[str]:
    """Where most totals have the same parts, one with fewer is not their like."""
    sizes = Counter(map(len, members.values()))
    usual, count = sizes.most_common(1)[0]
    if usual < 2 or len(sizes) < 2 or count < max(4, len(members) * 0.5):
        return []
    return [f"The totals cover unequal numbers of records, from {min(sizes):,} to {max(sizes):,}."]


def _tallies(rows: Fields, shape: Shape) -> _Pivot:
    """A row for each question, and a count for each answer."""
    questions = [axis_of(rows[name], Key(column=name)) for name in shape.columns]
    members: dict[_Place, list[int]] = defaultdict(list)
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
    return _Pivot(
        down, across, "count", dict.fromkeys(answers), members, values, down.labels, across.labels, said
    )


def _title(rows: Fields, measure: str) -> str:
    """A wide table's headers no longer name its measure, so its title does, unless the topic has."""
    name, _, aside = measure.partition(" (")
    words = {word for word in senses(name) if not word.isdecimal()} - set(senses("$ € £"))
    said = rows.block.topic and (words <= set(senses(rows.block.topic)) or is_generic(name) or claim_of(name))
    unread_unit = aside and "(" not in aside and stated_unit(measure) == Unit()
    return measure if unread_unit or not (said or is_generic(name)) else ""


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
        check_summary(rows, measure, operation, keys)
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


def _cut(pivot: _Pivot, shape: Shape) -> None:
    lines = pivot.down.time and pivot.across is not None
    most = (shape.top if lines else None) or (None if shape.all else shape.series)
    if most and most < len(pivot.series):
        kept = set(pivot.ranked(1, shape.end if lines else "largest")[:most])
        pivot.computed.append(kept_words(shape.end if lines else "largest", most, len(pivot.series)))
        pivot.series = [series for series in pivot.series if series in kept]
        pivot.cut.append("columns")
    if shape.top and not lines and shape.top < len(pivot.labels):
        kept = set(pivot.ranked(0, shape.end)[: shape.top])
        pivot.computed.append(kept_words(shape.end, shape.top, len(pivot.labels)))
        pivot.labels = [label for label in pivot.labels if label in kept]
        pivot.cut.append("rows")


def _headers(rows: Fields, pivot: _Pivot) -> list[str]:
    measures = (pivot.measures[series] for series in pivot.series)
    return [with_unit(rows, m) if m and pivot.operation != "count" else "Count" for m in measures]


def _flows(rows: Fields, pivot: _Pivot, shape: Shape) -> Shaped:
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
    names = [pivot.down.name, pivot.across.name, _headers(rows, pivot)[0]]
    return _shaped(rows, pivot, names, body, [[place] for place in places])


def _shaped(
    rows: Fields, pivot: _Pivot, names: list[str], body: list[BodyRow], places: Sequence[list[_Place]]
) -> Shaped:
    """The reader finds the order and the totals. The values and their units are already known."""
    lead = len(names) - len(places[0])
    roles: list[Role] = ["group", "label"] if lead == 2 else ["label"]
    roles += ["value"] * len(places[0])
    counts = pivot.operation == "count"
    measure = _headers(rows, pivot)[0] if pivot.across and lead == 1 and not counts else ""
    block: Block = replace(
        rows.block,
        names=names,
        rows=body,
        banner=measure or rows.block.banner,
        notes=[*pivot.notes, *rows.block.notes],
        convention="typed",
        topic="" if counts else rows.block.topic,
    )
    table = build_table(block, roles, ["."] * len(names), tuple(pivot.cut))
    columns = list(table.columns)
    for c, (_, series) in enumerate(places[0], lead):
        columns[c] = _column(table, c, pivot, series)
    lines = [_row(row, own, columns[lead:], pivot) for row, own in zip(table.rows, places, strict=True)]
    order = (
        "ordinal" if pivot.down.ordered and table.order == "none" and "rows" not in pivot.cut else table.order
    )
    table = table.model_copy(
        update={
            "columns": tuple(columns),
            "rows": tuple(lines),
            "order": "none" if lead == 2 else "ordinal" if pivot.down.spans else order,
            "computed": ", ".join(pivot.computed),
            "title": " · ".join(
                filter(None, [block.title, _title(rows, measure) if measure else rows.block.banner])
            ),
        }
    )

    def sources(row: int, column: int) -> list[int]:
        own = places[row] if column < lead else [places[row][column - lead]]
        return sorted({rows.origin[r] for place in own for r in pivot.members.get(place, ())})

    return Shaped(table, sources)


def _column(table: Table, c: int, pivot: _Pivot, series: str) -> Column:
    column, measure = table.columns[c], pivot.measures[series]
    change: dict[str, object] = {"role": "value"}
    if pivot.operation == "count" or measure is None:
        change |= {"unit": "", "measure": "amount"}
    elif pivot.across:  # the series are one measure, whatever their names and sizes suggest
        units = {table.columns[c].unit or "" for c in table.value_columns}
        stated = units.pop().partition("{")[0].strip() if len(units) == 1 else ""
        change |= {"unit": measure.unit or stated, "measure": measure.measure}
    else:
        change["unit"] = column.unit if column.unit and measure.unit in ("", column.unit) else measure.unit
    if pivot.operation in ("mean", "median") and change.get("measure", column.measure) == "amount":
        change["measure"] = "rate"  # averages do not add up
    if pivot.operation and column.kind != "other":
        change["kind"] = "item"
    if pivot.across and series in pivot.across.partial:
        change["status"] = "partial"
    return column.model_copy(update=change)


def _row(row: Row, places: list[_Place], columns: list[Column], pivot: _Pivot) -> Row:
    cells = list(row.cells[: -len(places)])
    for cell, place, column in zip(row.cells[len(cells) :], places, columns, strict=True):
        value = pivot.values.get(place, 0.0 if pivot.operation == "count" else None)
        if value is None:
            cells.append(Cell(text="", missing=True))
        elif cell.quantity and (cell.quantity.value, cell.quantity.unit) == (value, column.unit):
            cells.append(cell)
        else:
            cells.append(Cell(text=cell.text, quantity=Quantity(value=value, unit=column.unit or "")))
    units = {column.unit for column in columns}
    label = places[0][0]
    return row.model_copy(
        update={
            "cells": tuple(cells),
            "unit": units.pop() if len(units) == 1 else None,
            "kind": "item" if pivot.operation and row.kind != "other" else row.kind,
            "status": "partial" if label in pivot.down.partial else row.status,
            "span": pivot.down.spans.get(label),
        }
    )
