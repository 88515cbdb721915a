"""Builds a panel's Frame from its table."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import median

from showtable.tools.tables.model import CellRef, Table
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.chart.frame import (
    COMPARED_KINDS,
    LONG_LIST,
    Binding,
    Frame,
    Head,
    Reference,
    Value,
)

_PLACES = {"other": 1, "average": 2}
"""These rows stand apart, after the ranked ones."""


def rows_of(table: Table, groups: Sequence[int]) -> list[int]:
    names = table.groups
    wanted = {names[group] for group in groups}
    return [i for i, row in enumerate(table.rows) if not groups or row.group in wanted]


def shared_unit(table: Table, rows: Collection[int], column: int) -> str | None:
    """The unit in which these rows of a column can be compared, if there is one."""
    if table.columns[column].unit is not None:
        return table.columns[column].unit
    cells = (table.rows[row].cells[column] for row in rows if table.rows[row].kind in COMPARED_KINDS)
    units = {cell.quantity.unit for cell in cells if cell.quantity}
    return "%" if units == {"%"} else None


def frame_of(typeset: Typesetter, binding: Binding, elsewhere: Collection[int] = ()) -> Frame:
    """Columns that no mark encodes are printed beside the marks, unless another panel has them."""
    document, at = typeset.document, binding.table
    table = document.tables[at]
    rows, label = rows_of(table, binding.groups), table.label_column
    rank = next((c for c, column in enumerate(table.columns) if column.role == "rank"), None)
    extras = [
        c
        for c, column in enumerate(table.columns)
        if column.role != "group" and c not in (label, rank, *binding.columns) and c not in elsewhere
        if any(table.rows[row].cells[c].text for row in rows)
    ]
    series = [_header(typeset, at, c, shared_unit(table, rows, c)) for c in binding.columns]
    frame = Frame(
        binding, table, None if label is None else _header(typeset, at, label, None), [], series,
        [_header(typeset, at, c, table.columns[c].unit) for c in extras], [], table.order, table.column_order,
    )  # fmt: skip

    def value(number: int, column: int, unit: str | None = None) -> Value:
        ref, quantity = CellRef(at, number, column), held[number].cells[column].quantity
        if quantity and unit in (None, quantity.unit):
            return Value(ref, typeset, quantity.value, quantity.span)
        return Value(ref, typeset)

    labels, held = table.labels, table.rows
    drawn = [(c, each.unit) for c, each in zip(binding.columns, series, strict=True)]
    for number in rows:
        row = held[number]
        ref = None if label is None else CellRef(at, number, label)
        text = typeset.cell(ref) if ref and labels[number] else ""
        head = Head(labels[number], text, ref, row.kind, row.time, row.status, row.tone)
        head.group, head.span = "" if len(binding.groups) == 1 else row.group, row.span
        head.values = [value(number, c, unit) for c, unit in drawn]
        head.extras = [value(number, c) for c in extras] if extras else []
        head.rank = None if rank is None else value(number, rank)
        units = {quantity.unit for c in binding.columns if (quantity := row.cells[c].quantity)}
        head.unit = units.pop() if len(units) == 1 else None
        compared = row.kind in COMPARED_KINDS or not series
        (frame.items if compared else frame.asides).append(head)
    group = table.groups[binding.groups[0]] if len(binding.groups) == 1 else ""
    title = table.title if table.title != document.title else ""
    frame.title = ": ".join(typeset.name(name) for name in (title, group) if name)
    if binding.transpose:
        _transpose(frame)
    _arrange(frame)
    return frame


def largest_first(frame: Frame) -> Frame:
    """Within groups, by the latest date, the subject, the first series or a stack's total."""
    named = [s for s, head in enumerate(frame.series) if head.emphasis == "subject"]
    by, groups = (
        -1 if frame.series_order == "time" else max(named, key=lambda s: frame.extent[s][1], default=0),
        _group_order(frame),
    )
    way, apart = 1 if frame.high <= 0 or _least_wins(frame, by) else -1, not frame.groups_by_color

    totals = [sum(value.number or 0 for value in item.values) for item in frame.items]
    by_total = min(totals) < 0.8 * max(totals)
    lit = [] if by_total else named

    def rank(item: Head) -> tuple[int, int, bool, float]:
        number = item.values[by].number
        if (frame.form == "stacked_bars" and (lit or by_total)) or (
            frame.form == "heat" and frame.unit is not None
        ):
            number = sum(item.values[s].number or 0 for s in lit or range(len(item.values)))
        return groups[item.group] * apart, _PLACES.get(item.kind, 0), number is None, way * (number or 0)

    return replace(frame, items=sorted(frame.items, key=rank), binding=frame.binding._replace(sort=True))


def subject_first(frame: Frame) -> Frame:
    """The part of a stack that the words are about stands on the baseline, where it can be compared."""
    series = frame.series
    order = list(range(len(series)))
    counted = frame.series_order == "time" or any(map(str.isdigit, series[-1].text))
    if series[-1].emphasis == "subject" and not counted:
        order.reverse()  # which keeps any order that they were typed in
    if frame.series_order == "none":
        order.sort(key=lambda s: (series[s].emphasis != "subject", series[s].kind == "other"))
    if order == sorted(order):
        return frame
    items = [replace(item, values=[item.values[s] for s in order]) for item in frame.items]
    return replace(
        frame, items=items, series=[series[s] for s in order], extent=[frame.extent[s] for s in order]
    )


def _least_wins(frame: Frame, by: int) -> bool:
    """The winner goes first, unless the words are about the far end."""
    if frame.table.columns[frame.binding.columns[0]].better != "lower":
        return False
    numbers = [(value.number, value.emphasis) for item in frame.items if (value := item.values[by]).number]
    middle = median(number for number, _ in numbers) if numbers else 0
    return not any(emphasis == "subject" and number > middle for number, emphasis in numbers)


def _group_order(frame: Frame) -> dict[str, int]:
    return {name: n for n, name in enumerate(dict.fromkeys(item.group for item in frame.items))}


def with_target_lines(frame: Frame) -> Frame:
    """A target row is a line across the others, and not one of them."""
    targets = [row for row in frame.asides if row.kind == "target" and len(row.values) == 1]
    lines = [
        Reference(number, "", unit=frame.unit, row=row)
        for row in targets
        if (number := row.values[0].number) is not None
        and all(extra.text in ("", "–") for extra in row.extras)
    ]
    asides = [row for row in frame.asides if not any(line.row is row for line in lines)]
    return replace(frame, references=[*frame.references, *lines], asides=asides) if lines else frame


def _header(typeset: Typesetter, table: int, column: int, unit: str | None) -> Head:
    held, ref = typeset.document.tables[table].columns[column], CellRef(table, -1, column)
    kind = held.kind if held.role == "value" else held.role
    return Head(held.name, typeset.cell(ref), ref, kind, held.time, held.status, held.tone, unit)


def _transpose(frame: Frame) -> None:
    for position, head in enumerate(frame.series):
        head.values = [item.values[position] for item in frame.items]
    if len(frame.series) <= LONG_LIST:  # its totals can then stand beside each category
        for position, head in enumerate(frame.series):
            head.extras = [aside.values[position] for aside in frame.asides]
        frame.extras, frame.asides = frame.asides, []
    frame.items, frame.series, frame.label = frame.series, frame.items, None
    frame.order, frame.series_order = frame.series_order, frame.order


def _arrange(frame: Frame) -> None:
    items = frame.items
    groups = _group_order(frame)
    times = [head.time for head in frame.series if head.time is not None]
    timed = frame.series_order == "time" and len(times) == len(frame.series)
    if timed and times[-1:] < times[:1]:
        frame.series.reverse()
        for head in (*items, *frame.asides * (not frame.binding.transpose)):
            head.values = head.values[::-1]
    if frame.order == "time" and all(item.time is not None for item in items):
        items.sort(key=lambda item: (groups[item.group], item.time))
    frame.extent = extent_of(frame)


def extent_of(frame: Frame) -> list[tuple[float, float]]:
    runs = ([end for v in run if v.number is not None for end in v.span or (v.number,)] for run in frame.runs)
    return [(min(ends, default=0), max(ends, default=0)) for ends in runs]
