"""The rows and columns that a shape left out, put back for a claim that speaks of them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from showtable.tools.errors import InputError
from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import Loaded, interpret
from showtable.tools.tables.shape.fields import Fields
from showtable.tools.tables.shape.model import Shape
from showtable.tools.vector.story.claims import Claim, Includes
from showtable.tools.vector.story.claims.cells import key
from showtable.tools.vector.story.claims.evaluate import claim_fault

MOST_NAMES = 60


class Source(NamedTuple):
    """What is drawn, and the table that it was shaped from."""

    table: Loaded
    topic: str
    drawn: Document

    def fault(self, claim: Claim) -> str | None:
        if not isinstance(claim, Includes):
            return claim_fault(claim, self.drawn, self.widened)
        found = [names for column, names in self.members().items() if key(column) == key(claim.column)]
        if not found:
            return f"It is not known which names of {claim.column!r} are in the chart."
        kept, left = ({*map(key, names)} for names in found[0])
        besides, without = {*map(key, claim.besides)}, {*map(key, claim.without)}
        counted = claim.count in (None, len(kept - besides)) and claim.out_of in (None, len(kept | left))
        if counted and besides <= kept and without in (set(), left):
            return None
        return f"{len(kept)} names of {claim.column!r} went in. Left out: {', '.join(found[0][1]) or 'none'}."

    def members(self) -> dict[str, tuple[list[str], list[str]]]:
        """For each column of a few names, those that went into what is drawn, and those that did not."""
        if len(self.table.blocks) != 1 or len(self.drawn.tables) != 1 or self.table.document:
            return {}
        shape, table = self.drawn.shape, self.drawn.tables[0]
        source = Fields.of(self.table.blocks[0], self.drawn.reading, self.topic, self.table.title)
        keys = [each.column for each in shape.by] or [c.name for c in table.columns if c.role == "label"]
        if not all(map(source.get, (f.column for f in shape.where))):
            return {}
        rows, drawn = (
            source.where(shape.where),
            {*map(key, (*table.labels, *(c.name for c in table.columns)))},
        )
        kept: Sequence[int] = range(len(rows))
        for field in filter(None, map(rows.get, keys)) if shape.top or shape.series or shape.sample else ():
            if field.kind != "time":
                kept = [r for r in kept if key(field.texts[r]) in drawn]
        if shape.sample or not kept or (shape.top and len(kept) == len(rows) and "rows" in table.cut):
            return {}  # the rows that were cut cannot be told by name
        found = {}
        for field in source.fields:
            if field.kind == "words" and field.role != "value" and 1 < len(field.counts) <= MOST_NAMES:
                texts = rows[field.name].texts
                names = {texts[r] for r in kept} - {""}
                found[field.name] = sorted(names), sorted({*field.counts} - names - {""})
        return found

    def widened(self, claim: Claim) -> Document | None:
        """The widest table in which every drawn value is unchanged."""
        named = {key(leaf) for leaf in leaves(claim.model_dump()) if isinstance(leaf, str)}
        summed = sum(key(column.name) in named for column in self.drawn.tables[0].columns) > 1
        for shape in self._shapes(named, summed) if len(self.drawn.tables) == 1 else ():
            try:
                wider = interpret(self.table, self.topic, self.drawn.reading, shape, rules=False)
            except InputError:
                continue
            if len(wider.tables) == 1 and _values(self.drawn) <= _values(wider):
                return wider
        return None

    def _shapes(self, named: set[str], summed: bool) -> Iterator[Shape]:
        """Only the columns that are named come back, as a claim that names none is about those drawn."""
        shape, headers = self.drawn.shape, [name for block in self.table.blocks for name in block.names]
        if summed:  # their total shows whether parts add up
            named = named | {key(name) for name in headers if claim_of(name) == "total"}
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
