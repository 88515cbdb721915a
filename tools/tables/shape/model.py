"""The Shape part of a Design: which rows and columns are drawn, and how they are summarised."""

from typing import Literal, get_args

from pydantic import Field

from showtable.tools.patches import Part

Grain = Literal["day", "week", "month", "quarter", "year", "weekday", "hour"]
Operation = Literal["sum", "mean", "median", "count"]
End = Literal["largest", "smallest", "first"]

GRAINS: tuple[Grain, ...] = get_args(Grain)


class Filter(Part):
    """A row must pass every filter, except that one `=` is enough among several on one column."""

    column: str
    test: Literal["=", "!=", "<", ">", "<=", ">="] = "="
    value: str


class Key(Part):
    column: str
    grain: Grain | None = Field(None, description="For dates. weekday and hour pool all weeks or days.")
    width: float | None = Field(
        None, gt=0, allow_inf_nan=False, description="For numbers: the width of a histogram's bins."
    )


class Summary(Part):
    operation: Operation
    column: str | None = Field(None, description="Left out to count rows, or to summarise each of `columns`.")


class Shape(Part):
    where: list[Filter] = Field(default_factory=list)
    by: list[Key] = Field(default_factory=list, description="The categories, and then the series.")
    summary: Summary | None = Field(None, description="Not needed if `by` leaves one row in each cell.")
    subtract: list[Filter] = Field(
        default_factory=list, description="Rows that a sum takes off and does not add, such as refunds."
    )
    layout: Literal["wide", "flows", "points"] = Field(
        "wide",
        description="flows: a row for each pair of `by`. points: rows stay as they are, for a scatter.",
    )
    columns: list[str] = Field(
        default_factory=list, description="The only columns to draw, beside the labels."
    )
    drop: list[str] = Field(
        default_factory=list, description="Columns to leave out, if `columns` names none."
    )
    top: int | None = Field(None, ge=1, description="Keep only this many rows, or lines of a long table.")
    end: End = Field("largest", description="Which rows `top` keeps.")
    top_by: str | None = Field(None, description="The column that `top` ranks by, if not the first.")
    series: int | None = Field(None, ge=1, description="Keep only this many of the largest series.")
    sample: int | None = Field(None, ge=1, description="Keep only this many points, picked at random.")
    all: bool = Field(False, description="Draw every row and column, over as many pages as it takes.")

    @property
    def groups(self) -> bool:
        return bool(self.by or self.summary) or self.layout == "flows"
