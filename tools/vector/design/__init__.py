"""A Design says how to draw a table. It holds no data values, so no edit to it can change a number."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from showtable.tools.patches import Entry, Part
from showtable.tools.tables.reading import Reading
from showtable.tools.tables.shape.model import Shape
from showtable.tools.vector.design.upgrade import upgraded
from showtable.tools.vector.story.claims import Claim

LONGEST_TEXT = 400
Sentence = Annotated[str, Field(max_length=LONGEST_TEXT)]
Composition = Literal["banner", "sidebar", "poster", "split"]


class Panel(Part):
    """One chart. Columns and groups go by their names as typed, or by #N for the Nth."""

    form: str | None = None
    table: int | None = Field(None, ge=0, description="Which table of the input, counted from 0.")
    columns: list[str] | None = Field(
        None, description="The columns that marks encode. For a scatter: x, y, and then size."
    )
    groups: list[str] | None = Field(None, description="The row groups to draw. Empty means every row.")
    transpose: bool | None = Field(None, description="Make the columns the categories.")
    sort: bool | None = Field(None, description="Largest first.")
    log: list[Literal["x", "y"]] | None = Field(None, description="The axes that are logarithmic.")

    optional: SkipJsonSchema[bool] = False
    """If it does not fit the table, the rules draw that instead, and say so."""

    @property
    def is_general(self) -> bool:
        """It names no part of the table, and so is about every panel."""
        return self.table is None and self.columns is None and self.groups is None


class Color(Entry):
    label: str
    color: str = Field(description="Any CSS colour.")


class Rename(Entry):
    label: str
    text: Sentence


class Note(Entry):
    label: str = Field(description="The row or series that it stands beside.")
    text: Sentence
    series: str | None = Field(None, description="Which of the row's values, if it has several.")


class Line(Entry):
    value: float = Field(allow_inf_nan=False, description="A value, or a date in years: 2024.5 is 2 July.")
    text: Sentence = ""
    column: str | None = Field(None, description="Whose scale it is on, if they differ.")


class Range(Entry):
    start: str = Field(description="A label or date, or a value.")
    end: str
    text: Sentence = ""


class IconChoice(Entry):
    label: str
    icon: str = Field(description="lucide:NAME, brand:NAME or emoji:CHARACTER.")


class Proof(Entry):
    """What a sentence that a model wrote asserts. It is printed only for a table of which this is true."""

    part: str
    text: Sentence
    claims: list[Claim]
    says: list[str] = Field(default_factory=list)
    """The small print that it stands for, as code would print it."""


class Design(Part):
    """Every field is optional: a partial Design is a patch, and the rules fill in the rest."""

    version: SkipJsonSchema[Literal[2]] = 2
    reading: Reading = Reading()
    shape: Shape = Shape()

    panels: list[Panel] = Field(
        default_factory=list, description="One that names no table or columns applies to every panel."
    )
    highlight: list[str] | None = Field(
        None, description="Rows or series to accent, in place of the story's."
    )
    colors: list[Color] = Field(default_factory=list)
    rename: list[Rename] = Field(default_factory=list)
    notes: list[Note] = Field(default_factory=list)
    lines: list[Line] = Field(default_factory=list, description="Reference lines, such as a target.")
    ranges: list[Range] = Field(default_factory=list, description="Shaded periods or bands of values.")
    decimals: int | None = Field(None, ge=0, le=10)

    story: str | None = Field(None, description="The kind of finding to lead with, or none for the topic.")
    headline: Sentence | None = None
    subtitle: Sentence | None = None
    hero: Sentence | None = Field(None, description="A large figure and its caption. Empty for none.")
    footnote: Sentence | None = None
    source: Sentence | None = None
    proofs: SkipJsonSchema[list[Proof]] = Field(default_factory=list)

    theme: str | None = None
    composition: Composition | None = None
    kit: str | None = Field(None, description="A kit's name or its SVG text. Null for no illustration.")
    icons: list[IconChoice] | None = None
    compact: bool = Field(False, description="Give the data more room, at the words' expense.")

    @model_validator(mode="before")
    @classmethod
    def _from_any_version(cls, data: Any) -> Any:
        return upgraded(data) if isinstance(data, dict) else data

    def patched(self, patch: Self) -> Self:
        restyled = patch.theme or patch.composition or any(panel.form for panel in patch.panels)
        if self.kit and restyled and "kit" not in patch.model_fields_set:  # a kit has its own look
            patch = patch.model_copy(update={"kit": None})
        merged = super().patched(patch)
        if not (self.panels and len(patch.panels) == 1 and (change := patch.panels[0]).is_general):
            return merged
        # How one form was turned and sorted says nothing of the next.
        fresh = Panel(transpose=None, sort=None, log=None, optional=False) if change.form else Panel()
        panels = [panel.patched(fresh).patched(change) for panel in self.panels]
        return merged.model_copy(update={"panels": panels})
