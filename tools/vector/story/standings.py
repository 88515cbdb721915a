"""The winner of a race, or of a table with its own ranks, where the largest figure may well come last."""

import math
from bisect import bisect_left
from collections.abc import Iterator

from showtable.tools.tables.infer.contents import names_rank
from showtable.tools.tables.infer.measures import measure_of
from showtable.tools.tables.infer.roles import places_of
from showtable.tools.tables.model import Table
from showtable.tools.vector.story.model import Story
from showtable.tools.vector.story.series import Point, Series
from showtable.tools.vector.story.setting import Measure, Setting, low_score
from showtable.tools.vector.story.wording import says, story
from showtable.tools.vector.subject.lexicon import words_of


def is_ranked(table: Table) -> bool:
    """By Rank or Place, and not merely numbered."""
    return table.order == "rank" and any(c.role == "rank" and names_rank(c.name) for c in table.columns)


def place_of(table: Table, row: int) -> float:
    """A row with no place, such as one that did not finish, comes after all others."""
    column = [column.role for column in table.columns].index("rank")
    return min(places_of([table.rows[row].cells[column].text]), default=math.inf)


def scored_low(table: Table, topic: str) -> tuple[int, str] | None:
    """The column in which the lowest figure wins, as in a race, and what the winner has."""
    header = "" if table.label_column is None else table.columns[table.label_column].name
    words = words_of(f"{topic} {table.title} {header}")
    for column in reversed(table.value_columns):  # a finishing time follows its splits
        own = table.columns[column]
        if own.unit is not None and table.order != "time" and (title := low_score(own.name, own.unit, words)):
            return column, title
    return None


def places_in(table: Table, topic: str) -> list[float]:
    """Each row's place, by the table's own ranks or else by its times. Empty if it has neither."""
    if is_ranked(table):
        return [place_of(table, row) for row in range(len(table.rows))]
    if not (found := scored_low(table, topic)) or len(table.groups) > 1:
        return []
    cells = ((row.kind, row.cells[found[0]].quantity) for row in table.rows)
    scores = [quantity.value if quantity and kind == "item" else math.inf for kind, quantity in cells]
    ranked = sorted(scores)
    return [bisect_left(ranked, score) + 1 for score in scores]


def lowest_score(series: Series, title: str, setting: Setting) -> Iterator[Story]:
    """The winner of a race that has no column of places."""
    first, second = series.ranked[:-3:-1]
    if second.exceeds(first):
        yield _winner(series, first, second, f"have {title}", setting)


def first_place(runs: list[Series], setting: Setting) -> Iterator[Story]:
    varied = [run for run in runs if len({point.value for point in run.points}) > 1]
    if not varied:
        return
    series = next((run for run in varied if measure_of(run.name) == "points"), varied[0])
    first, second = series.points[:2]
    if place_of(series.table, first.ref.row) == 1 != place_of(series.table, second.ref.row):
        yield _winner(series, first, second, "rank first", setting)


def _winner(series: Series, first: Point, second: Point, verdict: str, setting: Setting) -> Story:
    measure = Measure(series, setting)
    whose = f"{measure.unit_note(first)}for {series.phrase(first).text}"
    whose += f" ({measure.column})" * bool(measure.column)
    captions = [f"{whose}, against {second.text} for {series.phrase(second).text}", whose]
    headlines = [says(series.phrase(first), verdict)]
    return story("first_place", headlines, first.text, captions, [first], setting)
