"""Saying how a table was read: as a Reading that can be saved, and as sentences for whoever asked."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.asked import asked_columns, asked_rows, check_reading, find
from showtable.tools.tables.infer.columns.contents import names_rank
from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.infer.wholes import is_sum, is_whole
from showtable.tools.tables.model import Column, Document, Role, Row, Table
from showtable.tools.tables.parse.numbers import decimal_marks
from showtable.tools.tables.parse.periods import MONTHS, day_of, is_day_or_month, is_period
from showtable.tools.tables.parse.quantity import is_figure
from showtable.tools.tables.reading import Better, ColumnReading, Reading, RowReading, RowRole
from showtable.tools.tables.vocabulary import terms

Sources = Sequence[tuple[Block, list[Role]]]

_MOST_ENTRIES = 24
_SAMPLE = 100
_PLAINLY_NO_VALUE = terms("columns.time_step") | terms("columns.code")
_NOT_AMOUNTS = {
    "id": "codes",
    "base": "sample sizes",
    "spread": "the margin of error",
    "target": "the target",
    "time": "dates",
    "rank": "places",
}
_ROW_KINDS = {
    "total": "a total of the others",
    "average": "an overall figure",
    "parent": "containing other rows",
    "target": "a target",
    "aside": "not comparable with the others",
    "forecast": "a forecast",
    "partial": "an incomplete period",
}


def explained(document: Document, asked: Reading, sources: Sources) -> Document:
    """`sources` are the blocks that the document was made from, before any shaping, with their roles."""
    tables = document.tables
    if not (all(column.optional for column in asked.columns) and all(row.optional for row in asked.rows)):
        headers = [block.names for block, _ in sources] + [[c.name for c in t.columns] for t in tables]
        typed = (
            b.column(c) for b, roles in sources for c, role in enumerate(roles) if role in ("label", "group")
        )
        labels = [t.label(r) for t in tables for r in range(len(t.rows))]
        check_reading(
            asked, headers, list(dict.fromkeys(labels + [text for texts in typed for text in texts]))
        )
    rows = _row_entries(asked, tables, {name for block, _ in sources for name in block.names})
    guessed = Reading(columns=_column_entries(asked, sources, tables), rows=rows)
    sentences = [
        *document.assumptions,
        *(sentence for block, roles in sources for sentence in _of_source(block, roles, asked)),
        *(sentence for table in tables for sentence in _of_table(table, asked)),
    ]
    commas = any(_has_decimal_comma(block, roles) for block, roles in sources)
    reading = asked.model_copy(
        update={
            name: entries
            for name in ("columns", "rows")
            if (entries := [*getattr(asked, name), *getattr(guessed, name)])
        }
    )
    return document.model_copy(
        update={
            "reading": reading,
            "assumptions": tuple(dict.fromkeys(sentences)),
            "decimal_mark": "," if commas else ".",
        }
    )


def _column_entries(asked: Reading, sources: Sources, tables: Sequence[Table]) -> list[ColumnReading]:
    """Periods and empty columns are left to the rules, since next month's will be others."""
    roles: dict[str, set[Role]] = defaultdict(set)
    for block, found in sources:
        given = asked_columns(asked, block.names)
        for c, (name, role) in enumerate(zip(block.names, found, strict=True)):
            if name and c not in given and not is_period(name):
                roles[name.casefold()].add(role)
    better: dict[str, set[Better | None]] = defaultdict(set)
    for column in (column for table in tables for column in table.columns):
        better[column.name.casefold()].add(None if asked.better else column.better)
    entries = []
    for key, name in {name.casefold(): name for block, _ in sources for name in block.names}.items():
        if len(roles[key]) == 1 and (role := roles[key].pop()) != "text":
            entry = ColumnReading(name=name, role=role, optional=True)
            way = better[key].pop() if len(better[key]) == 1 else None
            entries.append(entry.model_copy(update={"better": way}) if way else entry)
    return entries if len(entries) <= _MOST_ENTRIES else [e for e in entries if e.role != "value"]


def _row_entries(asked: Reading, tables: Sequence[Table], headers: set[str]) -> list[RowReading]:
    """A period that is incomplete today will not always be, so only a label that says so is kept."""
    roles: dict[str, set[RowRole]] = defaultdict(set)
    for table in tables:
        for label, line in _lines(table):
            if line.kind != "change":
                marked = line.status != "actual" and not label[-1:].isdigit() and label[-1:] != "*"
                roles[label].add(line.status if marked and line.status != "actual" else line.kind)
    # A line that was made from a column is left to the rules, which will make it again.
    labels = [label for label in roles if not (roles[label] == {"target"} and label in headers)]
    given = asked_rows(asked, labels)
    entries = [
        RowReading(label=label, role=next(iter(roles[label])), optional=True)
        for r, label in enumerate(labels)
        if label and r not in given and len(roles[label]) == 1 and roles[label] != {"item"}
    ]
    return [entry for entry in entries if len(find(entry.label, labels)) == 1] if len(entries) <= 60 else []


def _lines(table: Table) -> list[tuple[str, Row | Column]]:
    columns = [(table.columns[c].name, table.columns[c]) for c in table.value_columns]
    return [*zip(table.labels, table.rows, strict=True), *columns]


def _of_source(block: Block, roles: list[Role], asked: Reading) -> Iterator[str]:
    given = asked_columns(asked, block.names)
    for role, what in _NOT_AMOUNTS.items():
        names = [
            name or f"#{c + 1}"
            for c, name in enumerate(block.names)
            if roles[c] == role
            and not (c in given and given[c].role)
            and not (role == "rank" and (c == 0 or names_rank(name)))
            and not (role in ("time", "id") and _PLAINLY_NO_VALUE.closes(name.partition(" (")[0]))
            and any(is_figure(row.cells[c]) for row in block.rows[:3])
        ]
        if names:
            yield f"{_are(names)} read as {what}, not as values to draw ({_flag(names[0], 'value')})."
    if block.missing and asked.missing is None:
        yield f"{_are(block.missing)} read as no value (in a design, set reading.missing to [])."


def _of_table(table: Table, asked: Reading) -> Iterator[str]:
    yield from table.assumptions
    lines = _lines(table)
    given = asked_rows(asked, [label for label, _ in lines])
    guesses: dict[str, list[str]] = defaultdict(list)
    for r, (label, line) in enumerate(lines):
        kind = line.kind if line.status == "actual" else line.status
        if (
            kind in _ROW_KINDS
            and r not in given
            and label
            and claim_of(label) not in (kind, f"{kind} of", "overall", "part")
        ):
            guesses[kind].append(label)
    for guess, labels in guesses.items():
        yield f"{_are(labels)} read as {_ROW_KINDS[guess]} ({_flag(labels[0], 'item')})."
    columns = asked_columns(asked, [column.name for column in table.columns])
    lower = [
        column
        for c, column in enumerate(table.columns)
        if column.better == "lower" and not (asked.better or (c in columns and columns[c].better))
    ]
    if lower:
        what = "ranks, where 1 is best" if lower[0].measure == "rank" else "better when lower"
        yield f"{_are([column.name or 'The values' for column in lower])} read as {what} (--better higher)."
    dated = [
        (table.label(r), row.time)
        for r, row in enumerate(table.rows[:_SAMPLE])
        if row.time and row.time >= 1000
    ]
    if dated and is_day_or_month([label for label, _ in dated]):
        label, time = dated[-1]
        month = MONTHS[day_of(time).month - 1].title()
        yield f"“{label}” is read as a date in {month} (to be sure, write dates as YYYY-MM-DD)."
    if table.whole is False and asked.whole is None and _looks_whole(table):
        yield (
            "The values are read as separate figures, not as the parts of one whole "
            "(in a design, set reading.whole to true)."
        )


def _looks_whole(table: Table) -> bool:
    """By its figures alone. Shares that make 179% leave no doubt to speak of."""
    bare = table.model_copy(update={"whole": None})
    rows = [r for r, row in enumerate(table.rows) if row.kind in ("item", "other")]
    columns = [c for c in table.value_columns if table.columns[c].kind in ("item", "other")]
    return any(is_whole(bare, rows, [c]) for c in columns[:3]) or any(
        is_whole(bare, [r], columns) or is_sum(bare, r, columns) for r in rows[:3]
    )


def _are(names: Iterable[str]) -> str:
    *first, last = (f"“{name}”" for name in dict.fromkeys(names))
    if len(first) > 2:
        first, last = first[:2], f"{len(first) - 1} more"
    return f"{', '.join(first)} and {last} are" if first else f"{last} is"


def _flag(name: str, role: str) -> str:
    return f"--as {shlex.quote(f'{name}={role}')}"


def _has_decimal_comma(block: Block, roles: list[Role]) -> bool:
    columns = [[row.cells[c] for row in block.rows[:_SAMPLE]] for c in range(len(roles))]
    marks = decimal_marks(columns, block.convention)
    return {
        mark
        for mark, role, texts in zip(marks, roles, columns, strict=True)
        if role == "value" and any("," in text or "." in text for text in texts)
    } == {","}
