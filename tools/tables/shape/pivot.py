"""Grouped values, and the Table that they make."""

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from showtable.tools.tables.blocks.rows import BodyRow
from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.formats.stored import stored_text
from showtable.tools.tables.infer.build import build_table
from showtable.tools.tables.infer.columns.measures import is_generic
from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.model import Cell, Column, Cut, Quantity, Role, Row, Table
from showtable.tools.tables.parse.units import Unit, stated_unit
from showtable.tools.tables.shape.axes import Axis
from showtable.tools.tables.shape.cut import Shaped
from showtable.tools.tables.shape.fields import Field, Fields
from showtable.tools.tables.shape.measures import with_unit
from showtable.tools.tables.shape.model import End, Operation
from showtable.tools.tables.shape.words import senses

Place = tuple[str, str]


@dataclass
class Pivot:
    """Values by their row's label and their series."""

    down: Axis
    across: Axis | None
    operation: Operation | None
    measures: dict[str, Field | None]
    """By series. None where rows are counted."""
    members: dict[Place, list[int]]
    values: dict[Place, float]
    labels: list[str]
    series: list[str]
    computed: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    cut: list[Cut] = field(default_factory=list)
    units: dict[str, str] = field(default_factory=dict)
    """By label, where each has its own currency or unit."""

    def text(self, place: Place) -> str:
        measure = self.measures[place[1]]
        if self.units and place in self.values:
            return f"{stored_text(self.values[place], 15)} {self.units[place[0]]}"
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


def _title(rows: Fields, measure: str) -> str:
    """A wide table's headers no longer name its measure, so its title does, unless the topic has."""
    name, _, aside = measure.partition(" (")
    words = {word for word in senses(name) if not word.isdecimal()} - set(senses("$ € £"))
    said = rows.block.topic and (words <= set(senses(rows.block.topic)) or is_generic(name) or claim_of(name))
    unread_unit = aside and "(" not in aside and stated_unit(measure) == Unit()
    return measure if unread_unit or not (said or is_generic(name)) else ""


def headers_of(rows: Fields, pivot: Pivot) -> list[str]:
    measures = (pivot.measures[series] for series in pivot.series)
    return [with_unit(rows, m) if m and pivot.operation != "count" else "Count" for m in measures]


def as_table(
    rows: Fields, pivot: Pivot, names: list[str], body: list[BodyRow], places: Sequence[list[Place]]
) -> Shaped:
    """The reader finds the order and the totals. The values and their units are already known."""
    lead = len(names) - len(places[0])
    roles: list[Role] = ["group", "label"] if lead == 2 else ["label"]
    roles += ["value"] * len(places[0])
    counts = pivot.operation == "count"
    measure = headers_of(rows, pivot)[0] if pivot.across and lead == 1 and not counts else ""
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


def _column(table: Table, c: int, pivot: Pivot, series: str) -> Column:
    column, measure = table.columns[c], pivot.measures[series]
    change: dict[str, object] = {"role": "value"}
    if pivot.units:
        change["unit"] = None
    elif pivot.operation == "count" or measure is None:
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


def _row(row: Row, places: list[Place], columns: list[Column], pivot: Pivot) -> Row:
    cells = list(row.cells[: -len(places)])
    for cell, place, column in zip(row.cells[len(cells) :], places, columns, strict=True):
        value = pivot.values.get(place, 0.0 if pivot.operation == "count" else None)
        if value is None:
            cells.append(Cell(text="", missing=True))
        elif cell.quantity and (
            pivot.units or (cell.quantity.value, cell.quantity.unit) == (value, column.unit)
        ):
            cells.append(cell)
        else:
            cells.append(Cell(text=cell.text, quantity=Quantity(float(value), column.unit or "")))
    units = {column.unit for column in columns}
    label = places[0][0]
    return replace(
        row,
        cells=tuple(cells),
        unit=row.unit if pivot.units else units.pop() if len(units) == 1 else None,
        kind="item" if pivot.operation and row.kind != "other" else row.kind,
        status="partial" if label in pivot.down.partial else row.status,
        span=pivot.down.spans.get(label),
    )
