"""A Design says how to draw a table. It holds no data values, so no edit to it can change a number."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from showtable.tools.vector.design.themes import THEMES

Form = Literal[
    "bars", "lollipops", "columns", "vessels", "pictograms", "funnel", "rings", "gauges", "waffles",
    "filled_icons", "donut", "waffle", "treemap", "silhouette", "bubbles", "grouped_bars", "grouped_columns",
    "stacked_bars", "stacked_columns", "rating_bars", "dumbbell", "slope", "lines", "area", "multiples",
    "arcs", "rose", "donuts", "medallions", "orbit", "heat", "timeline", "figures", "cards", "table",
]  # fmt: skip
Composition = Literal["banner", "sidebar", "poster", "split"]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Panel(_Strict):
    table: int = Field(0, ge=0, description="Which table, counted from 0.")
    form: Form
    columns: list[int] = Field(
        [], description="The value columns that the marks encode, counted from 0 among all columns."
    )
    groups: list[int] = Field(
        [], description="The row groups to draw, counted from 0. Empty means every row."
    )
    transpose: bool = Field(False, description="Make the columns the categories, and the rows the series.")
    sort: bool = Field(False, description="Largest first. Only for rows with no order of their own.")


class IconChoice(_Strict):
    label: str = Field(description="A row label or column name, as typed.")
    icon: str = Field(description="lucide:NAME, brand:NAME or emoji:CHARACTER.")


class Design(_Strict):
    version: SkipJsonSchema[Literal[1]] = 1
    theme: str = Field(json_schema_extra={"enum": [*THEMES]})
    composition: Composition = "banner"
    panels: list[Panel] = Field(min_length=1)
    story: str | None = Field(
        None, description="The kind of finding to lead with; code computes its figures."
    )
    headline: str | None = Field(None, description="Words in place of the computed headline.")
    motif: str | None = Field(None, description="An icon for the subject.")
    icons: list[IconChoice] = []
    compact: bool = Field(False, description="Give the data more room, at the story's expense.")

    def with_panel(self, index: int, panel: Panel) -> "Design":
        return self.model_copy(update={"panels": [*self.panels[:index], panel, *self.panels[index + 1 :]]})
