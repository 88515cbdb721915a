"""The Reading part of a Design: what the table's columns and rows are."""

from typing import Literal

from pydantic import Field

from showtable.tools.patches import Entry, Part

Better = Literal["higher", "lower"]
ColumnRole = Literal["label", "group", "time", "value", "rank", "id", "base", "target", "spread", "note"]
RowRole = Literal["item", "other", "total", "average", "parent", "target", "forecast", "partial", "aside"]


class ColumnReading(Entry):
    name: str = Field(description="The header as typed, or #N for the Nth column.")
    role: ColumnRole | None = None
    unit: str | None = None
    better: Better | None = None
    optional: bool = Field(False, description="Pass over this entry if the table has no such column.")


class RowReading(Entry):
    label: str = Field(description="A row's label, or the header of a column that is a period or a total.")
    role: RowRole
    optional: bool = Field(False, description="Pass over this entry if the table has no such row.")


class Reading(Part):
    columns: list[ColumnReading] = Field(default_factory=list)
    rows: list[RowReading] = Field(default_factory=list)
    better: Better | None = Field(None, description="For every column that does not say.")
    missing: list[str] | None = Field(None, description="Codes that stand for no value, such as -9999.")
    whole: bool | None = Field(None, description="Whether the values are the parts of one whole.")
