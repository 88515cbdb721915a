"""Finds cells by name, and works out figures from those that may be set side by side."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from showtable.tools.tables.infer.rows.summaries import ROUNDING
from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.model import CellRef, Column, Document, Quantity, Row, Table
from showtable.tools.vector.story.claims import Axis, Cells, Figure

Bound = tuple[Axis, int] | None
"""The row or column being tested, which stands in wherever a claim names none."""
PARTS = ("item", "other")
UNCLEAR = "The fact checker's claim is unclear:"
"""Opens a fault that lies in how a claim is put, whatever the values are."""
_ROUGH = 0.03
_PLACE = re.compile(r"\d+")


class Untrue(Exception):
    """Why a claim is false or cannot be tested."""


class Missing(Untrue):
    pass


class Undrawn(Untrue):
    """It needs rows or columns that this table does not have, though its source may."""


class Block(NamedTuple):
    rows: Sequence[int]
    columns: Sequence[int]

    @property
    def cells(self) -> list[tuple[int, int]]:
        return [(row, column) for row in self.rows for column in self.columns]


class Amount(NamedTuple):
    value: float
    low: float
    high: float
    """A range or a rough figure may be anywhere from low to high."""
    block: Block
    unit: str


def key(name: str) -> str:
    return " ".join(name.casefold().replace("’", "'").split())


def is_signed(table: Table, column: int) -> bool:
    cells = (row.cells[column] for row in table.rows)
    typed = any(cell.quantity and (cell.quantity.value < 0 or cell.text[:1] == "+") for cell in cells)
    return typed or table.columns[column].kind == "change"


class Sheet:
    """One table, addressed by name."""

    def __init__(self, document: Document, index: int) -> None:
        self.document, self.index, self.table = document, index, document.tables[index]

    @cached_property
    def names(self) -> dict[Axis, dict[str, list[int]]]:
        found: dict[Axis, dict[str, list[int]]] = {"rows": {}, "columns": {}}
        if (label := self.table.label_column) is not None:
            for r, row in enumerate(self.table.rows):
                found["rows"].setdefault(key(row.cells[label].text), []).append(r)
        for c, column in enumerate(self.table.columns):
            if column.role in ("value", "target", "rank"):
                found["columns"].setdefault(key(column.name), []).append(c)
        return found

    @cached_property
    def item_columns(self) -> list[int]:
        values = self.table.value_columns
        return [c for c in values if self.table.columns[c].kind in PARTS] or values

    def name(self, axis: Axis, at: int) -> str:
        return self.table.label(at) if axis == "rows" else self.table.columns[at].name

    def heads(self, axis: Axis) -> Sequence[Row | Column]:
        return self.table.rows if axis == "rows" else self.table.columns

    def ref(self, row: int, column: int) -> CellRef:
        return CellRef(self.index, row, column)

    def find(self, axis: Axis, name: str, group: str | None = None) -> int:
        found = self.names[axis].get(key(name), [])
        if axis == "rows" and group is not None:
            found = [r for r in found if key(self.table.rows[r].group) == key(group)]
        if not found:
            raise Undrawn(f"None of the {axis} are named {name!r}.")
        if len(found) > 1:
            raise Untrue(f"Several of the {axis} are named {name!r}.")
        return found[0]

    def items(self, axis: Axis, group: str | None = None) -> list[int]:
        if axis == "columns":
            return self.item_columns
        rows = [(r, row) for r, row in enumerate(self.table.rows) if row.kind in PARTS]
        return [r for r, row in rows if group is None or key(row.group) == key(group)]

    def block(self, cells: Cells, bound: Bound = None, like: Block | None = None) -> Block:
        def along(axis: Axis, names: list[str], inherited: Sequence[int] | None) -> Sequence[int]:
            if names:
                return list(dict.fromkeys(self.find(axis, name, cells.group) for name in names))
            return [bound[1]] if bound and bound[0] == axis else inherited or self.items(axis, cells.group)

        if cells.table not in (None, self.index):
            raise Untrue("Cells of different tables cannot be compared.")
        rows = along("rows", cells.rows, like.rows if like and cells.group is None else None)
        if cells.places:
            rows = self._placed(cells, along("columns", cells.columns, like and like.columns))
        if cells.others:
            rows = sorted(set(self.items("rows", cells.group)) - set(rows))
        block = Block(rows, along("columns", cells.columns, like and like.columns))
        if cells.others:  # as in a ranking, a row with no figure is no rival
            self.check_uncut("rows")
            filled = [r for r in rows if not all(self.table.rows[r].cells[c].missing for c in block.columns)]
            block = block._replace(rows=filled)
        if not block.rows or not block.columns:
            raise Untrue("No cells have those names.")
        return block

    def _placed(self, cells: Cells, columns: Sequence[int]) -> list[int]:
        if cells.rows or len(columns) != 1:
            raise Untrue(f"{UNCLEAR} `places` needs one column, and no rows.")
        self.check_uncut("rows")
        table, column = self.table, columns[0]
        rows = [r for r in self.items("rows", cells.group) if table.rows[r].kind == "item"]
        rows = [r for r in rows if not table.rows[r].cells[column].missing]
        self.check_alike([Block(rows, columns)])
        if not all(0 < place <= len(rows) for place in cells.places):
            raise Untrue(f"There are {len(rows)} rows to rank.")
        rows.sort(key=lambda r: self.quantity(r, column).value, reverse=not self.is_rank(column))
        return [rows[place - 1] for place in sorted(set(cells.places))]

    def quantity(self, row: int, column: int) -> Quantity:
        cell = self.table.rows[row].cells[column]
        if cell.quantity:
            return cell.quantity
        if self.table.columns[column].role == "rank" and (place := _PLACE.search(cell.text)):
            return Quantity(float(place[0]))
        raise Missing(f"{self.table.label(row)!r} has no value under {self.table.columns[column].name!r}.")

    def status(self, row: int, column: int) -> str:
        status = self.table.rows[row].status
        return self.table.columns[column].status if status == "actual" else status

    def is_rank(self, column: int) -> bool:
        return "rank" in (self.table.columns[column].measure, self.table.columns[column].role)

    def check_alike(self, blocks: Iterable[Block], nested: bool = False, units: bool = True) -> None:
        """Raises unless the cells may be compared. `nested` lets a whole stand beside its parts."""
        table = self.table
        cells = [cell for block in blocks for cell in block.cells]
        rows, columns = {row for row, _ in cells}, {column for _, column in cells}
        if units and len({self.quantity(*cell).unit for cell in cells}) > 1:
            raise Untrue("The values are in different units.")
        if units and len(rows) > 1 and table.order != "time":
            heads = [table.columns[c] for c in columns]
            if any(head.unit is None and head.role == "value" for head in heads):
                raise Untrue("The rows measure unrelated things.")
        if len({self.is_rank(column) for column in columns}) > 1:
            raise Untrue("A rank is not an amount.")
        periods = rows if table.order == "time" else columns if table.column_order == "time" else ()
        statuses = {self.status(*cell) for cell in cells}
        if "partial" in statuses and (len(statuses) > 1 or len(periods) > 1):
            raise Untrue("A part period cannot be compared with another period.")
        if len(periods) > 1 and any(table.columns[c].measure == "running" for c in columns):
            raise Untrue("A running total does not show what happened in each period.")
        for kinds in ([table.rows[r].kind for r in rows], [table.columns[c].kind for c in columns]):
            if len(kinds) > 1 and ("aside" in kinds or ("change" in kinds and len(set(kinds)) > 1)):
                raise Untrue("One of the values is on another base, or is derived from the others.")
            if not nested and {"total", "parent"} & set(kinds) and len(set(kinds)) > 1:
                raise Untrue("A whole cannot be compared with its parts.")

    def figure(self, figure: Figure, bound: Bound, forecast: bool, like: Block | None = None) -> Amount:
        block = self.block(figure, bound, like)
        if figure.take == "tally":
            return self._tally(block)
        if figure.take not in ("sum", "mean"):
            for axis, named, found in (
                ("row", figure.rows or figure.places, block.rows),
                ("column", figure.columns, block.columns),
            ):
                if len(found) > 1 and not (named or like):
                    raise Untrue(f"{UNCLEAR} it does not say which {axis} it is about.")
        elif not (figure.rows or figure.columns or bound):
            self.check_uncut("rows")
        amount = self.added(block, forecast, mean=figure.take == "mean")
        if figure.take in ("value", "sum", "mean"):
            return amount
        if figure.against is None:
            if figure.take in ("ratio", "percent_change") and self._is_change(amount):
                scale, shift = (0.01, 1) if figure.take == "ratio" else (1, 0)
                value, low, high = (each * scale + shift for each in amount[:3])
                return Amount(value, low, high, block, figure.take)
            if figure.take != "share":
                raise Untrue(f"{UNCLEAR} a {figure.take} needs cells to be set against.")
            return self._share(amount, forecast)
        other = self.added(self.block(figure.against, bound, block), forecast)
        if figure.take == "per" and list(block.rows) != list(other.block.rows):
            raise Untrue("A rate divides one column by another, in the same row.")
        self.check_alike(
            (block, other.block), nested=figure.take in ("share", "per"), units=figure.take != "per"
        )
        if figure.take in ("difference", "gap"):
            low, high, value = amount.low - other.high, amount.high - other.low, amount.value - other.value
            if figure.take == "gap" and value < 0:
                low, high, value = -high, -low, -value
            return Amount(value, low, high, block, amount.unit)
        return self._ratio(amount, other, figure.take)

    def _tally(self, block: Block) -> Amount:
        """Mere arithmetic on what is printed. It is a share of nothing, so it has a unit of its own."""
        parts = [self.quantity(*cell) for cell in block.cells]
        every = self.items("rows", self.table.rows[block.rows[0]].group)
        if len(block.columns) > 1 or list(block.rows) != every or {part.unit for part in parts} != {"%"}:
            raise Untrue("A tally is of all the percentages in one column.")
        low, high = map(sum, zip(*map(_bounds, parts), strict=True))
        return Amount(sum(part.value for part in parts), low, high, block, "tally")

    def _is_change(self, amount: Amount) -> bool:
        """One percentage, in a column that gives each its direction."""
        (_, column), *more = amount.block.cells
        return amount.unit == "%" and not more and is_signed(self.table, column)

    def added(self, block: Block, forecast: bool, mean: bool = False) -> Amount:
        cells = block.cells
        if not forecast and any(self.status(*cell) == "forecast" for cell in cells):
            raise Untrue("It treats a forecast as an outcome.")
        parts = [self.quantity(*cell) for cell in cells]
        if len(cells) == 1:
            return Amount(parts[0].value, *_bounds(parts[0]), block, parts[0].unit)
        self.check_alike([block])
        if not mean and not self._adds_up(block, parts[0].unit):
            undrawn = "columns" in self.table.cut and len(block.rows) == 1  # their total may be in the file
            raise (Undrawn if undrawn else Untrue)(
                "Rates, ranks and shares of different wholes do not add up."
            )
        columns = zip(*((part.value, *_bounds(part)) for part in parts), strict=True)
        value, low, high = (sum(column) / (len(parts) if mean else 1) for column in columns)
        return Amount(value, low, high, block, parts[0].unit)

    def check_uncut(self, axis: Axis) -> None:
        if axis in self.table.cut:
            raise Undrawn(f"Some {axis} were left out, so nothing can be said of them all.")

    def whole_of(self, block: Block) -> Block | None:
        """All the parts of the whole that the reading proves these cells to belong to."""
        table = self.table
        down = Block(self.items("rows", table.rows[block.rows[0]].group), block.columns)
        summary = self.document.shape.summary
        # Records that were all counted, or a row for the rest, leave nothing out.
        complete = (summary and summary.operation in ("sum", "count")) or any(
            table.rows[r].kind == "other" for r in down.rows
        )
        if complete and self._may_be_parts(down) and set(block.rows) <= set(down.rows):
            return down
        for whole in (down, Block(block.rows, self.item_columns)):
            if set(block.cells) <= set(whole.cells) and is_whole(table, whole.rows, whole.columns):
                return whole
        return None

    def _may_be_parts(self, block: Block) -> bool:
        table, head = self.table, self.table.columns[block.columns[0]]
        if len(block.columns) > 1 or "rows" in table.cut or table.whole is False or table.order == "time":
            return False
        parts = [table.rows[row].cells[block.columns[0]].quantity for row in block.rows]
        return (
            head.measure == "amount"
            and head.unit not in (None, "%")
            and all(p and p.value >= 0 for p in parts)
        )

    def _adds_up(self, block: Block, unit: str) -> bool:
        table = self.table
        if unit != "%" and all(table.columns[c].measure == "amount" for c in block.columns):
            return True
        scale = table.order if len(block.rows) > 1 else table.column_order
        proven = 1 in map(len, block) and (scale == "rating" or self._has_total(block))
        return proven or self.whole_of(block) is not None

    def _has_total(self, block: Block) -> bool:
        """The table's own total is the sum of these cells and their fellows, in every row or column."""
        table, down = self.table, len(block.rows) > 1
        axis: Axis = "rows" if down else "columns"
        parts, heads = self.items(axis), self.heads(axis)
        lines = [[row.cells[c] for row in table.rows] for c in block.columns] if down else [
            table.rows[r].cells for r in self.items("rows")
        ]  # fmt: skip

        def sums_to(total: int) -> bool:
            found = [[line[at].quantity for at in (total, *parts)] for line in lines]
            sizes = [[q.value for q in line if q] for line in found if all(line)]
            return bool(sizes) and all(
                min(rest) >= 0 and math.isclose(sum(rest), whole, rel_tol=ROUNDING) for whole, *rest in sizes
            )

        among = set(block.rows if down else block.columns) <= set(parts) and table.whole is not False
        return among and any(sums_to(at) for at, head in enumerate(heads) if head.kind == "total")

    def _share(self, part: Amount, forecast: bool) -> Amount:
        if part.unit == "%":
            return part
        if (whole := self.whole_of(part.block)) is None:
            self.check_uncut("rows")
            raise Untrue("The reading does not show that these are all the parts of one whole.")
        return self._ratio(part, self.added(whole, forecast), "share")

    def _ratio(self, top: Amount, bottom: Amount, take: str) -> Amount:
        heads = [self.table.columns[c] for c in (*top.block.columns, *bottom.block.columns)]
        if any(head.measure in ("level", "rank") or head.role == "rank" for head in heads):
            raise Untrue("Levels and ranks have no true zero, and so no ratios.")
        if top.value < 0 or bottom.low <= 0:
            raise Untrue("A ratio needs values above zero.")
        scale, shift = {"share": (100, 0), "percent_change": (100, -100)}.get(take, (1, 0))
        ratios = (top.value / bottom.value, top.low / bottom.high, top.high / bottom.low)
        value, low, high = (ratio * scale + shift for ratio in ratios)
        return Amount(value, low, high, top.block, f"{top.unit}/{bottom.unit}" if take == "per" else take)


def _bounds(quantity: Quantity) -> tuple[float, float]:
    value = quantity.value
    if quantity.hedge == "about":
        return value - abs(value) * _ROUGH, value + abs(value) * _ROUGH
    if quantity.hedge:
        return (value, math.inf) if quantity.hedge == "over" else (0 if value > 0 else -math.inf, value)
    return quantity.span or (value, value)
