"""What a sentence asserts about a table, in a form that code can test.

Cells go by their names, so whoever restates a sentence as claims needs to see no values.
The docstrings and descriptions here are the schema that a model reads.
"""

from typing import Literal

from pydantic import Field

from showtable.tools.patches import Part

Axis = Literal["rows", "columns"]
Take = Literal[
    "value", "sum", "mean", "share", "difference", "gap", "percent_change", "ratio", "per", "tally"
]
Relation = Literal["equals", "about", "nearly", "just_over", "over", "under", "at_least", "at_most"]
Degree = Literal["any", "much", "slightly"]


class Cells(Part):
    """Cells, by names spelt as in the table."""

    rows: list[str] = Field([], description="Row labels. Leave out for every row, or the one being tested.")
    columns: list[str] = Field([], description="Headers. Leave out for every one, or the one being tested.")
    group: str | None = Field(None, description="The section that the rows are in, if the table has them.")
    table: int | None = Field(None, ge=0, description="Counted from 0, if there are several tables.")
    others: bool = Field(False, description='All the rows except those named: "the rest".')
    places: list[int] = Field([], description='Rows by size, the largest being 1: "the next two" is [2, 3].')


class Figure(Cells):
    """A number: one cell, or one worked out from cells."""

    take: Take = Field(
        "value",
        description="value: the cell, or the named cells added up. sum, mean: of the cells. share: their "
        "percentage of `against`, or else of the whole. difference: this minus `against`, so that a fall is "
        "negative. gap: the same without its sign. percent_change: from `against` to this, so that a fall is "
        "negative. ratio: this divided by `against`, so that doubled is 2 and halved is 0.5. per: this "
        "divided by another column of the same row, as cost per head is. tally: what all of a column's "
        "percentages come to, said of the figures and never of people; answers that overlap are over 100.",
    )
    against: Cells | None = Field(
        None,
        description="The earlier or other cells. What it leaves out is the same as in the figure. Give "
        "none for the ratio or percent_change of a cell that is itself a signed change.",
    )


class _Claim(Part):
    forecast: bool = Field(False, description="The sentence itself says that this is a forecast or a plan.")


class Is(_Claim):
    """A size: "is 41%", "a third of", "most" (a share over 50), "doubled", "a loss" (under 0)."""

    claim: Literal["is"]
    figure: Figure
    relation: Relation = Field("equals", description="`equals` allows for rounding only.")
    value: float | str = Field(
        description="The number in the sentence, in the column's unit: a third is 33.3 as a share. Where the "
        "sentence has a slot in braces, the slot as written."
    )


class Compares(_Claim):
    """One figure against another: "more than", "above target", "grew faster than", "beats"."""

    claim: Literal["compares"]
    figure: Figure
    relation: Literal["more", "less", "same", "similar", "better", "worse"] = Field(
        description="Any word of contest or judgement, such as beats, trails or misses, is better or worse."
    )
    than: Figure
    degree: Degree = Field("any", description="much: far, well, dwarfs. slightly: just, narrowly.")


class Ranks(_Claim):
    """A place among rows or columns: "the largest", "second", "grew fastest", "peaked in", "a record low"."""

    claim: Literal["ranks"]
    who: list[str] = Field(min_length=1, description="A row or column. Several fill the places in any order.")
    among: Axis = Field("rows", description="Whether `who` and its rivals are rows or columns.")
    by: Figure = Field(Figure(), description="What is ranked. Leave out the rows or columns being ranked.")
    end: Literal["largest", "smallest", "best", "worst"] = Field(
        "largest", description="Any word of contest or judgement, such as leads or wins, is best or worst."
    )
    place: int = Field(1, ge=1, description="Counted from that end.")
    rivals: list[str] = Field([], description="Only these, if the sentence narrows the field.")
    since: str | None = Field(None, description='For "the highest since 2008": only later periods count.')
    tied: bool = Field(False, description="The sentence says that the place is shared.")
    degree: Degree = Field("any", description="Its margin over the next. much: by far. slightly: narrowly.")


class Moves(_Claim):
    """A series changes over time or along ordered bands: "rose", "has fallen every year", "held steady"."""

    claim: Literal["moves"]
    series: Cells = Field(Cells(), description="The row or column that moves. Name no periods here.")
    direction: Literal["rose", "fell", "steady", "improved", "worsened"] = Field(
        description="A rank rises as it nears first place."
    )
    start: str | None = Field(None, description="A period's name. Leave out for the first.")
    end: str | None = Field(None, description="Leave out for the latest.")
    every_step: bool = Field(False, description="Steadily, every year, year after year.")
    steps: int | None = Field(None, ge=1, description='"For five years running", up to `end`.')
    degree: Degree = Field("any", description="much: soared, collapsed. slightly: edged, dipped.")


class Passes(_Claim):
    """A series that began on one side of another, or of a number, crossed it and has stayed across."""

    claim: Literal["passes"]
    series: Cells = Field(Cells(), description="The row or column that crosses. Name no periods here.")
    other: Cells | float
    to: Literal["above", "below", "ahead", "behind"] = Field(
        "above", description="Words of contest, such as overtook, are ahead or behind."
    )
    at: str | None = Field(None, description="The first period on the new side, if the sentence names it.")


class Counts(_Claim):
    """How many rows or columns something is true of: "every", "no", "only Spain", "all but", "three of"."""

    claim: Literal["counts"]
    among: Axis = "rows"
    test: Is | Compares | Moves = Field(description="Leave out the rows or columns being counted.")
    count: Literal["all", "none", "most", "some"] | int | None = None
    out_of: int | None = Field(None, description="How many there are in all, if the sentence says.")
    only: list[str] = Field([], description="It is true of these and of no others.")
    but: list[str] = Field([], description="It is true of all except these.")
    start: str | None = Field(None, description="The first period to count, if not all are counted.")
    end: str | None = Field(None, description="The last period to count.")
    in_a_row: bool = Field(False, description="`count` is the longest unbroken run of periods.")


class Correlates(_Claim):
    """Two columns go together across the rows. This is never a claim that one causes the other."""

    claim: Literal["correlates"]
    x: str
    y: str
    direction: Literal["together", "opposite", "unrelated"]
    table: int | None = Field(None, ge=0)


class Strays(_Claim):
    """A row is off the pattern of two columns: "an outlier", "bucks the trend", "light for its size"."""

    claim: Literal["strays"]
    who: str
    x: str
    y: str
    side: Literal["above", "below", "either"] = Field("either", description="Of the y that its x suggests.")
    table: int | None = Field(None, ge=0)


class Covers(_Claim):
    """What the table takes in: "2017 to 2024", "the latest year, 2024", "five valleys"."""

    claim: Literal["covers"]
    among: Axis = "rows"
    first: str | None = Field(None, description="The name of the earliest period.")
    last: str | None = Field(None, description="The name of the latest.")
    count: int | None = Field(None, description="How many there are, apart from totals.")
    table: int | None = Field(None, ge=0)


class Includes(_Claim):
    """Which of a file column's names went into the chart: "11 states and DC", "May is left out"."""

    claim: Literal["includes"]
    column: str
    count: int | None = Field(None, description="How many went in, apart from `besides`.")
    besides: list[str] = Field([], description="Names that the sentence says went in.")
    without: list[str] = Field([], description="All that were left out, if the sentence says which.")
    out_of: int | None = Field(None, description="How many the file has.")


class Unsupported(_Claim):
    """Whatever no other claim can hold: a cause, a prediction, a fact from outside the table."""

    claim: Literal["unsupported"]
    what: str


Claim = (
    Is | Compares | Ranks | Moves | Passes | Counts | Correlates | Strays | Covers | Includes | Unsupported
)
