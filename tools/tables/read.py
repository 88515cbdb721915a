"""The way in: anything that holds a table, to a Document."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral

from showtable.tools.errors import InputError
from showtable.tools.tables.infer.explain import explained
from showtable.tools.tables.limits import Budget, TooMuchToDraw, check_values
from showtable.tools.tables.load import Loaded, TableSource, load, load_each, named
from showtable.tools.tables.model import CellRef, Document, Role, Table
from showtable.tools.tables.reading import Reading
from showtable.tools.tables.shape.apply import applied
from showtable.tools.tables.shape.fields import Fields, no_column
from showtable.tools.tables.shape.footnotes import why_empty, without_empty_rows, without_remark
from showtable.tools.tables.shape.joins import joined
from showtable.tools.tables.shape.key_column import with_key_column
from showtable.tools.tables.shape.model import GRAINS, Shape
from showtable.tools.tables.shape.notes import without_metadata
from showtable.tools.tables.shape.polish import (
    as_sizes,
    in_percent,
    in_sections,
    with_owners_named,
    with_short_period,
    without_repeats,
)
from showtable.tools.tables.shape.products import with_derived
from showtable.tools.tables.shape.results import with_results
from showtable.tools.tables.shape.rules.choose import completed
from showtable.tools.tables.shape.rules.explain import assumptions
from showtable.tools.tables.shape.rules.plan import AS_TEXT
from showtable.tools.tables.shape.short_names import with_refrains_once, with_short_names

__all__ = [
    "Loaded",
    "TableSource",
    "column_roles",
    "interpret",
    "load",
    "read_each",
    "read_table",
    "source_rows",
]

_Plans = list[tuple[Fields, Shape]]


def read_table(
    source: TableSource,
    *,
    name: str = "",
    sheet: str | None = None,
    top: int | None = None,
    columns: Sequence[str] = (),
    topic: str | None = None,
    reading: Reading | None = None,
    shape: Shape | None = None,
    encoding: str | None = None,
) -> Document:
    """`load`, and then `interpret`. With no `topic` or `shape`, nothing is left out unasked."""
    if top is not None and not (isinstance(top, Integral) and top >= 1):
        raise InputError(f"--top must be 1 or more, not {top!r}.")
    asked = shape or Shape()
    if top is not None:
        asked = asked.patched(Shape(top=int(top)))
    if columns:
        asked = asked.patched(Shape(columns=[columns] if isinstance(columns, str) else list(columns)))
    loaded = load(source, name=name, sheet=sheet, encoding=encoding)
    return interpret(loaded, topic or "", reading, asked, rules=topic is not None or shape is not None)


def read_each(source: TableSource, *, encoding: str | None = None) -> list[Document]:
    """One Document for each table of a report, or each sheet of a workbook."""
    documents = [_whole_if_possible(loaded) for loaded in load_each(source, encoding=encoding)]
    if len(documents) > 1 or len(documents[0].tables) == 1:
        return documents
    report = documents[0]
    return [
        report.model_copy(
            update={
                "title": table.title or report.title,
                "tables": (table.model_copy(update={"title": ""}),),
                "notes": report.notes if table is report.tables[0] else (),
            }
        )
        for table in report.tables
    ]


def _whole_if_possible(loaded: Loaded) -> Document:
    try:
        return interpret(loaded, rules=False)
    except TooMuchToDraw:
        return interpret(loaded)


def interpret(
    loaded: Loaded,
    topic: str = "",
    reading: Reading | None = None,
    shape: Shape | None = None,
    form: str | None = None,
    *,
    rules: bool = True,
) -> Document:
    """The rows to draw. The rules decide whatever `reading` and `shape` leave open."""
    topic, reading, shape = topic or "", reading or Reading(), shape or Shape()
    key = (topic, reading.model_dump_json(), shape.model_dump_json(), form, rules)
    held: tuple[object, Document] | None = loaded.memo.get("last")
    if held is None or held[0] != key:
        with named(loaded.name):
            if given := loaded.document:
                document = _read_again(loaded, given, topic, reading, shape, form, rules)
            else:
                sources = _sources(loaded, reading, topic)
                plans = _plans(sources, topic, shape, form, rules)
                document = _document(loaded, reading, shape, plans, rules)
        held = loaded.memo["last"] = key, document
    return held[1]


def source_rows(loaded: Loaded, document: Document, cell: CellRef, topic: str = "") -> list[int]:
    """The rows behind a cell that `interpret` made, counted from 0 under their table's header."""
    plans = _plans(
        _sources(loaded, document.reading, topic), topic, document.shape, None, len(loaded.blocks) > 1
    )
    source, shape = plans[cell.table]
    shaped = applied(source, shape, Budget.for_drawing())
    drawn, rows = document.tables[cell.table], list(range(len(shaped.table.rows)))
    if len(drawn.rows) < len(rows):  # those with no figure went into a note
        rows = [r for r in rows if not why_empty(shaped.table, shaped.table.rows[r])]
    if cell.row >= len(rows):  # a line that was typed on every row
        return sorted({r for row in rows for r in shaped.sources(row, cell.column)})
    return shaped.sources(rows[cell.row], cell.column)


def column_roles(loaded: Loaded, reading: Reading, topic: str = "") -> list[list[Role]]:
    """How each column of each block is read, whether or not it is drawn."""
    return [source.roles for source in _sources(loaded, reading, topic)]


def _sources(loaded: Loaded, reading: Reading, topic: str) -> list[Fields]:
    """Kept, so that another shape finds the columns parsed."""
    key = (topic, reading.model_dump_json())
    held: tuple[object, list[Fields]] | None = loaded.memo.get("sources")
    if held is None or held[0] != key:
        held = loaded.memo["sources"] = (
            key,
            [with_derived(Fields.of(b, reading, topic, loaded.title), topic) for b in loaded.blocks],
        )
    return held[1]


def _plans(sources: list[Fields], topic: str, asked: Shape, form: str | None, rules: bool) -> _Plans:
    """Each table that has the columns asked for, with the shape that it is to take."""
    if len(sources) == 1 and (results := with_results(sources[0])):
        worked, story = results
        if any(worked.get(name) and not sources[0].get(name) for name in asked.columns):
            sources = [worked]
        elif rules and form not in AS_TEXT and not asked.model_fields_set:
            return [(worked, completed(worked, topic, Shape(columns=story), form))]
    needed = [
        *(f.column for f in asked.where),
        *(key.column for key in asked.by if key.column.lower() not in GRAINS),
    ]
    needed += [asked.summary.column] if asked.summary and asked.summary.column else []
    for name in [*needed, *asked.columns]:
        if not any(source.get(name) for source in sources):
            raise no_column(name, list(dict.fromkeys(f.name for source in sources for f in source.fields)))
    plans = []
    for source in sources:
        columns = [name for name in asked.columns if source.get(name)]
        if all(map(source.get, needed)) and bool(columns) == bool(asked.columns):
            own = asked if columns == asked.columns else asked.patched(Shape(columns=columns))
            plans.append((source, completed(source, topic, own, form) if rules else own))
    if not plans:
        raise InputError("Those columns are in different tables. Name the columns of one.")
    return plans


def _polished(table: Table, source: Fields, shape: Shape, asked: Shape, notes: Sequence[str]) -> Table:
    reading = source.block.reading
    if not (shape.all or shape.groups or asked.columns or table.records):
        table = in_sections(without_repeats(table, reading), reading, source.block.topic)
    if not shape.all:
        table = as_sizes(table, source.block.topic)
    if not (shape.all or table.records):
        table = without_remark(without_empty_rows(table, reading))
    if not shape.summary:
        table = in_percent(table, reading)
    table = with_key_column(with_short_period(table, reading), source.block.topic)
    table = with_owners_named(with_short_names(table, source.block.topic, notes))
    return with_refrains_once(table, source.block.topic)


def _document(loaded: Loaded, reading: Reading, asked: Shape, plans: _Plans, rules: bool) -> Document:
    left = Budget.for_drawing()
    tables = [applied(source, shape, left).table for source, shape in plans]
    if rules:
        notes = [*loaded.notes, *(note for table in tables for note in table.notes)]
        tables = [_polished(table, *plan, asked, notes) for table, plan in zip(tables, plans, strict=True)]
        tables = tables if asked.model_fields_set else joined(tables)
    title = loaded.title
    if not title and len(plans) == 1 and (title := plans[0][0].block.title) in tables[0].title:
        tables[0] = tables[0].model_copy(
            update={"title": tables[0].title.removeprefix(title).removeprefix(" · ")}
        )
    document = Document(
        title=title or loaded.fallback_title,
        tables=tuple(tables),
        notes=loaded.notes,
        remarks=loaded.document.remarks
        if loaded.document
        else (*loaded.notes, *(note for block in loaded.blocks for note in block.notes)),
        reading=reading,
        # One Shape cannot say different things of several tables, and the rules will choose the same again.
        shape=plans[0][1] if len(plans) == 1 else asked,
        assumptions=(
            *loaded.assumptions,
            *(said for source, shape in plans for said in assumptions(asked, shape, source)),
        ),
    )
    if rules and plans and not asked.all:
        document = without_metadata(document, plans[0][0].block.topic)
    check_values(document)
    return explained(document, reading, [(s.evidence, s.roles[: len(s.evidence.names)]) for s, _ in plans])


def _read_again(
    loaded: Loaded, given: Document, topic: str, reading: Reading, shape: Shape, form: str | None, rules: bool
) -> Document:
    """A Document has only the rows that it was left with."""
    new = {
        n: getattr(shape, n) for n in shape.model_fields_set if getattr(shape, n) != getattr(given.shape, n)
    }
    reduced = bool(given.shape.by) or any(table.computed or table.cut for table in given.tables)
    if reduced and (lost := sorted(new.keys() & {"by", "summary", "all", "layout"})):
        raise InputError(
            f"This Document is already summarised or cut, so `{lost[0]}` cannot be changed. "
            "Give the table's text or its file instead."
        )
    reading = given.reading.patched(reading)
    settled = reduced or given.shape.all or not rules
    if settled and not new and reading == given.reading:
        return given
    asked = Shape().model_copy(update=new) if reduced or given.shape.where or given.shape.drop else shape
    plans = _plans(_sources(loaded, reading, topic), topic, asked, form, not settled)
    if not new and reading == given.reading and all(own == asked for _, own in plans):
        return given
    document = _document(loaded, reading, asked, plans, rules)
    if not reduced:
        return document
    before = {id(block): table for block, table in zip(loaded.blocks, given.tables, strict=True)}
    tables = (_with_history(t, before[id(s.typed)]) for t, (s, _) in zip(document.tables, plans, strict=True))
    return document.model_copy(update={"tables": tuple(tables), "shape": given.shape.patched(shape)})


def _with_history(table: Table, before: Table) -> Table:
    """What the cells' text does not say of how the table was made."""
    made = {before.label(r): row for r, row in enumerate(before.rows)}
    rows = (
        replace(row, span=old.span, status=old.status if row.status == "actual" else row.status)
        if (old := made.get(table.label(r)))
        else row
        for r, row in enumerate(table.rows)
    )
    update = {
        "rows": tuple(rows),
        "computed": ", ".join(filter(None, (before.computed, table.computed))),
        "cut": tuple(dict.fromkeys(before.cut + table.cut)),
        "records": before.records,
    }
    return table.model_copy(update=update)
