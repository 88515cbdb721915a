"""Decides which cells may be compared, and which kinds of finding to look for in them."""

import re
from collections.abc import Iterator

from showtable.tools.tables.infer.measures import names_measures
from showtable.tools.tables.infer.row_kinds import is_statement
from showtable.tools.tables.infer.wholes import is_sum, is_whole
from showtable.tools.tables.infer.wording import is_sample_size
from showtable.tools.tables.model import CellRef, Document, Table
from showtable.tools.vector.story.answers import answer_stories, band_stories
from showtable.tools.vector.story.facts import descriptions, key_figure, stated_fact
from showtable.tools.vector.story.funnel import funnel_story
from showtable.tools.vector.story.grammar import is_english, tidy
from showtable.tools.vector.story.matrix import Matrix
from showtable.tools.vector.story.model import Story
from showtable.tools.vector.story.ranking import Ranking
from showtable.tools.vector.story.series import Point, Series, point_at, series_of
from showtable.tools.vector.story.setting import Measure, Setting, bare_name
from showtable.tools.vector.story.standings import first_place, is_ranked, lowest_score, scored_low
from showtable.tools.vector.story.trend import trend_stories

_BLOCKS_SEARCHED = 4
"""A headline comes from one of the first few tables or groups, which a reader meets first."""
_KEY_FIGURES = re.compile(r"statistic|metric|indicator|insight|finding|fact\b|kpi", re.IGNORECASE)


def tell(document: Document, topic: str) -> list[Story]:
    """The stories that are true of the cells, best first, no two of one kind."""
    if not document.tables:
        return []
    topic = topic or document.title
    first = document.tables[0]
    headings = " ".join([topic, first.title, *(column.name for column in first.columns)])
    english = is_english(headings, (first.label(row) for row in range(min(len(first.rows), 20))))
    stories: list[Story] = []
    blocks = list(_blocks(document)) if english else []
    for place, (index, rows, scope) in enumerate(blocks[:_BLOCKS_SEARCHED]):
        table = document.tables[index]
        elsewhere = (document.tables[i].label(row) for i, others, _ in blocks[1:] for row in others)
        alone = place == 0 and len(table.groups) == 1 and len(scope) < 60
        needs_scope = not (alone and {table.label(row) for row in rows}.isdisjoint(elsewhere))
        setting = Setting(f"{scope} {topic}".strip(), _header(table), scope, needs_scope)
        stories += [told for told in _block_stories(index, table, rows, setting) if _stands(told, table)]
        if any(told.headline for told in stories):
            break
    if not stories:
        for index, table in enumerate(document.tables[:_BLOCKS_SEARCHED]):
            shared = all(table.columns[column].unit is not None for column in table.value_columns)
            if not scored_low(table, topic):
                stories += key_figure(index, table, shared and not _KEY_FIGURES.search(_header(table)))
    best: dict[str, Story] = {}
    for told in sorted(stories, key=lambda told: (not told.headline, len(told.headline) > 62)):
        best.setdefault(told.kind, told)
    return list(best.values())


def _stands(told: Story, table: Table) -> bool:
    """With no headline, it is for the caption to name the focus."""
    focus = told.focus[0]
    names = (table.label(focus.row), table.columns[focus.column].name * (table.order == "time"))
    named = any(name and tidy(name).lower() in told.caption.lower() for name in names)
    arbitrary = told.kind == "ratio" or (told.kind == "leader" and len(table.value_columns) > 1)
    return bool(told.caption) and (bool(told.headline) or (named and not arbitrary))


def _header(table: Table) -> str:
    return "" if table.label_column is None else table.columns[table.label_column].name


def _blocks(document: Document) -> Iterator[tuple[int, list[int], str]]:
    """Each group of each table: the table's index, the rows, and the name that sets them apart."""
    for index, table in enumerate(document.tables):
        groups: dict[str, list[int]] = {}
        for number, row in enumerate(table.rows):
            groups.setdefault(row.group, []).append(number)
        for group, rows in groups.items():
            scope = group if len(groups) > 1 else ""
            if len(document.tables) > 1 and not scope:
                header = _header(table)
                asks = bare_name(header) and {"yes", "no"} <= {table.label(row).lower() for row in rows}
                scope = table.title or (header if asks or header.count(" ") > 1 else "")
            yield index, rows, re.sub(r"^(?:Table|Figure) \d+[:.] ", "", tidy(scope))


def _block_stories(index: int, table: Table, block: list[int], setting: Setting) -> Iterator[Story]:
    rows = [row for row in block if table.rows[row].kind in ("item", "other")]
    columns = [
        c for c in table.value_columns if table.columns[c].kind in ("item", "other")
    ] or table.value_columns
    if not rows or not columns:
        return
    # Where only some columns are added up, those are what the table is for.
    sums = [table.rows[row] for row in block if table.rows[row].kind == "total"]
    if added := [c for c in columns if any(row.cells[c].quantity for row in sums)]:
        columns = [c for c in columns if c in added or table.columns[c].unit == "%"]

    def down(wanted: list[int]) -> list[Series]:
        return [series for c in wanted if (series := series_of(index, table, rows, [c], across=False))]

    def along(wanted: list[int], columns: list[int]) -> list[Series]:
        return [series for r in wanted if (series := series_of(index, table, [r], columns, across=True))]

    if table.order == "time":
        yield from trend_stories(down([c for c in columns if table.columns[c].kind != "other"]), setting)
        return
    totals = down([c for c in table.value_columns if table.columns[c].kind == "total"])
    # Days or months that add up to a total are its parts more than they are a trend.
    summed = totals and len(rows) > 1 and all((table.columns[c].time or 0) < 1000 for c in columns)
    if table.column_order == "time" and not (summed and is_sum(table, rows[0], columns)):
        yield from trend_stories(along([r for r in rows if table.rows[r].kind == "item"], columns), setting)
        return
    if _is_statement(table, block):
        return
    if not is_ranked(table) and (race := scored_low(table, setting.topic)):
        for series in (series for series in down([race[0]]) if len(series.ranked) > 1):
            yield from lowest_score(series, race[1], setting)
        return
    if (wanted := _on_topic(table, columns, setting)) != columns:
        # A total stands for its parts, unless the topic is about one of them.
        totals = [t for t in totals if wanted[1:] and t.unit == table.columns[wanted[0]].unit]
        columns = wanted
    runs = _main_runs(down(columns), totals)
    if runs and _overlaps(runs[0], block):
        return
    if runs and is_ranked(table) and (len(columns) > 1 or runs[0].leaders[:1] != runs[0].points[:1]):
        yield from first_place(down(columns), setting)
    elif not runs or _are_key_figures(runs, rows, setting):
        yield from stated_fact(index, table, rows)
    elif len(runs) == 1:
        column = runs[0].points[0].ref.column
        averages = (CellRef(index, row, column) for row in block if table.rows[row].kind == "average")
        average = next((point_at(table, ref) for ref in averages), None)
        yield from _series_stories(Measure(runs[0], setting), table.order, average)
    elif len(across := along(rows, [series.points[0].ref.column for series in runs])) > 1:
        yield from Matrix(runs, across, setting).stories()
    elif across:
        yield from _series_stories(Measure(across[0], setting), table.column_order, None)


def _on_topic(table: Table, columns: list[int], setting: Setting) -> list[int]:
    """The columns that the topic is about, and any bare shares. The answers to one question stay together."""
    if table.column_order != "none" or names_measures(setting.header) or is_whole(table, [0], columns):
        return columns
    heads = [table.columns[c] for c in columns]
    named = setting.on_topic([head.name for head in heads], [head.unit for head in heads])
    shares = [p for p, head in enumerate(heads) if head.unit == "%" and not bare_name(head.name)]
    return [columns[place] for place in dict.fromkeys(named + shares)]


def _is_statement(table: Table, block: list[int]) -> bool:
    rows = [table.rows[row] for row in block]
    return is_statement([table.label(r) for r in block], [r.kind for r in rows], [r.group for r in rows])


def _overlaps(series: Series, block: list[int]) -> bool:
    """Rows that add up to far more than their total cut it in several ways, and are no rivals."""
    table, first = series.table, series.points[0].ref
    rows = (row for row in block if table.rows[row].kind == "total" and not is_sample_size(table.label(row)))
    totals = (table.rows[row].cells[first.column].quantity for row in rows)
    limit = max((total.value for total in totals if total and total.unit == series.unit), default=0)
    values = [point.value for point in series.points]
    return not series.percent and 0 < max(values) < limit < sum(values) / 1.5


def _main_runs(runs: list[Series], totals: list[Series]) -> list[Series]:
    """The columns to tell of: totals that differ, else those in the first one's unit."""
    varied = [series for series in totals + runs if len({point.value for point in series.points}) > 1]
    if not varied:
        return [series for series in runs if series.unit == runs[0].unit]
    if totals and varied[0] is totals[0] and not all(98 <= point.value <= 102 for point in totals[0].points):
        return [series for series in totals if series.unit == totals[0].unit]
    first = next((series for series in varied if series in runs), varied[0])
    alike = [series for series in runs if series.unit == first.unit]
    if len(alike) == 1 and not first.percent:
        # A share worked out from the counts might not round as the typed one does.
        return [series for series in runs if series.percent and series.whole and first.whole][:1] or alike
    return alike


def _are_key_figures(runs: list[Series], rows: list[int], setting: Setting) -> bool:
    """Rows that share a unit may still be unrelated facts."""
    first, table = runs[0], runs[0].table
    if len(runs) == 1 and len(first.points) < 2:
        return True
    if table.columns[first.points[0].ref.column].unit is None and len(table.groups) == 1:
        return True
    if len(runs) > 1 or bare_name(first.name):
        return False
    described = {text for row in rows for text in descriptions(table, row) if text.count(" ") > 3}
    return (len(described) >= len(rows) or bool(_KEY_FIGURES.search(setting.header))) and not first.whole


def _series_stories(measure: Measure, order: str, average: Point | None) -> Iterator[Story]:
    ranking = Ranking(measure, average) if len(measure.series.ranked) > 1 else None
    if funnel := list(funnel_story(measure)):
        yield from funnel  # Its first stage is the largest by definition.
        return
    yield from answer_stories(measure, ranking)
    if ranking:
        yield from band_stories(measure, ranking) if order in ("ordinal", "rating") else ()
        yield from ranking.stories()
