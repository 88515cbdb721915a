"""The Shape part of a Design: which rows and columns are drawn, and how they are summarised."""

from typing import Literal

from pydantic import Field

from showtable.tools.patches import Part

Grain = Literal["day", "week", "month", "quarter", "year"]


class Filter(Part):
    column: str
    test: Literal["=", "!=", "<", ">", "<=", ">="] = "="
    value: str


class Key(Part):
    column: str
    grain: Grain | None = Field(None, description="For a column of dates.")


class Summary(Part):
    operation: Literal["sum", "mean", "median", "count"]
    column: str | None = Field(None, description="Left out for a count.")


class Shape(Part):
    where: list[Filter] = []
    by: list[Key] = Field([], description="The categories, and then the series.")
    summary: Summary | None = None
    columns: list[str] = Field([], description="The only columns to draw, beside the labels.")
    top: int | None = Field(None, ge=1, description="Keep only this many of the largest rows.")
    all: bool = Field(False, description="Draw every row and column, over as many pages as it takes.")
