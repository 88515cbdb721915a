"""The rows and columns that a shape left out, put back for a claim that speaks of them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from showtable.tools.errors import InputError
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import Loaded, interpret
from showtable.tools.tables.shape.model import Shape
from showtable.tools.vector.story.claims import Claim
from showtable.tools.vector.story.claims.cells import key


class Source(NamedTuple):
    """What is drawn, and the table that it was shaped from."""

    table: Loaded
    topic: str
    drawn: Document

    def widened(self, claim: Claim) -> Document | None:
        """The widest table in which every drawn value is unchanged."""
        named = {key(leaf) for leaf in leaves(claim.model_dump()) if isinstance(leaf, str)}
        for shape in self._shapes(named) if len(self.drawn.tables) == 1 else ():
            try:
                wider = interpret(self.table, self.topic, self.drawn.reading, shape, rules=False)
            except InputError:
                continue
            if len(wider.tables) == 1 and _values(self.drawn) <= _values(wider):
                return wider
        return None

    def _shapes(self, named: set[str]) -> Iterator[Shape]:
        """Only the columns that are named come back, as a claim that names none is about those drawn."""
        shape, headers = self.drawn.shape, [name for block in self.table.blocks for name in block.names]
        back = [name for name in headers if key(name) in named and name not in shape.columns]
        changes = {
            "top": None, "sample": None, "series": None,
            "columns": shape.columns and [*shape.columns, *back],
            "drop": [name for name in shape.drop if key(name) not in named],
        }  # fmt: skip
        # Any other filter may be what keeps out totals, or picks the period.
        values = {key(column.name) for column in self.drawn.reading.columns if column.role == "value"}
        where = [f for f in shape.where if f.test in ("=", "!=") or key(f.column) not in values]
        if where != shape.where:
            yield shape.model_copy(update=changes | {"where": where})
        yield shape.model_copy(update=changes)


def _values(document: Document) -> set[tuple[str, str, float]]:
    table = document.tables[0]
    return {
        ("" if table.records else key(table.label(r)), key(table.columns[c].name), quantity.value)
        for r, row in enumerate(table.rows)
        for c in table.value_columns
        if (quantity := row.cells[c].quantity) and "other" not in (row.kind, table.columns[c].kind)
    }


def leaves(data: object) -> Iterator[Any]:
    if isinstance(data, dict | list):
        for child in data.values() if isinstance(data, dict) else data:
            yield from leaves(child)
    else:
        yield data
