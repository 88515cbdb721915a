"""A Shape in the making: what was asked, and what the rules have added so far."""

from functools import cached_property
from typing import Any

from showtable.tools.tables.shape.fields import Field, Fields
from showtable.tools.tables.shape.measures import LONG_ROWS, measures_of
from showtable.tools.tables.shape.model import Filter, Shape
from showtable.tools.tables.shape.rules.structure import categories_of, keys_of, names_of, time_of
from showtable.tools.tables.shape.rules.topic import Topic

WHOLE_ROWS = 60
"""A summary table of up to this many rows is drawn whole."""
BARS = 25
TOP = 15
"""Of a list too long to draw whole, as many as a slide shows at a size that can be read."""
LINES = 40
COLOURS = 8
AS_TEXT = ("table", "cards", "timeline", "gantt", "matrix")
"""Forms that print a table's words. Whoever asks for one wants no figures made from them."""


class Plan:
    def __init__(self, source: Fields, topic: str, asked: Shape, form: str | None) -> None:
        self.source, self.topic, self.asked, self.form = source, Topic(topic), asked, form
        self.shape = asked
        self.rows = source.where(asked.where)
        # A database's export shows itself by the columns that say the same in every row.
        exported = len(source) > LONG_ROWS and sum(f.constant for f in source.fields) > 2
        self.large = len(source) > WHOLE_ROWS or exported

    def open(self, name: str) -> bool:
        return name not in self.shape.model_fields_set

    def fill(self, **choices: Any) -> None:
        """Whatever was asked for stands."""
        self.shape = self.shape.model_copy(update={k: v for k, v in choices.items() if self.open(k)})

    def narrow(self, filters: list[Filter], fewest: int = 1) -> None:
        """Add filters, unless they change nothing or leave too little."""
        if not filters or self.asked.all:
            return
        kept = len(self.rows.passing(filters, strict=False))
        if fewest <= kept < len(self.rows):
            self.shape = self.shape.model_copy(update={"where": [*self.shape.where, *filters]})
            self.rows = self.source.where(self.shape.where)
            for name in ("time", "categories", "names", "keys", "measures"):
                self.__dict__.pop(name, None)

    def filtered(self, column: Field) -> bool:
        """Have some of this column's values been chosen already?"""
        return any(f.test != "!=" and self.source[f.column].name == column.name for f in self.shape.where)

    @cached_property
    def time(self) -> Field | None:
        return time_of(self.rows, large=self.large)

    @cached_property
    def categories(self) -> list[Field]:
        return categories_of(self.rows, self.time)

    @cached_property
    def names(self) -> Field | None:
        return names_of(self.rows)

    @cached_property
    def keys(self) -> list[Field]:
        return keys_of(self.rows, self.time, self.categories)

    @cached_property
    def measures(self) -> list[Field]:
        return measures_of(self.rows)
