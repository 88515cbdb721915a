"""The way in: anything that holds a table, to a Document."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral

from showtable.tools.errors import InputError
from showtable.tools.tables.blocks.mend import with_columns
from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.build import build_table
from showtable.tools.tables.infer.explain import explained
from showtable.tools.tables.infer.prepare import prepared
from showtable.tools.tables.infer.roles import assign_roles, grouped
from showtable.tools.tables.limits import Budget, check_values
from showtable.tools.tables.load import Loaded, TableSource, load, load_each, named
from showtable.tools.tables.model import Cut, Document, Role, Table
from showtable.tools.tables.parse.numbers import decimal_marks
from showtable.tools.tables.reading import Reading
from showtable.tools.tables.shape.cut import check_names, chosen_columns, top_rows
from showtable.tools.tables.shape.model import Shape

__all__ = ["Loaded", "TableSource", "interpret", "load", "read_each", "read_table"]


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
    documents = [interpret(loaded, rules=False) for loaded in load_each(source, encoding=encoding)]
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
    reading, shape = reading or Reading(), shape or Shape()
    if (given := loaded.document) and (given.reading.patched(reading), given.shape.patched(shape)) == (
        given.reading,
        given.shape,
    ):
        return given
    key = (topic, reading.model_dump_json(), shape.model_dump_json(), form, rules)
    held: tuple[object, Document] | None = loaded.memo.get("last")
    if held is None or held[0] != key:
        with named(loaded.name):
            held = loaded.memo["last"] = key, _document(loaded, topic, reading, shape)
    return held[1]


def _document(loaded: Loaded, topic: str, reading: Reading, shape: Shape) -> Document:
    check_names(shape.columns, list(loaded.blocks))
    left = Budget.for_drawing()
    if shape.top is None and not shape.columns:
        left.foresee(sum(len(block.rows) * len(block.names) for block in loaded.blocks))
    blocks = [prepared(block, reading, topic, loaded.title) for block in loaded.blocks]
    sources = [(block, assign_roles(block)) for block in blocks]
    tables = [table for block, roles in sources if (table := _table(block, roles, shape, left))]
    title = loaded.title
    if not title and len(tables) == 1 and (title := loaded.blocks[0].title) in tables[0].title:
        tables[0] = tables[0].model_copy(
            update={"title": tables[0].title.removeprefix(title).removeprefix(" · ")}
        )
    document = Document(
        title=title or loaded.fallback_title,
        tables=tuple(tables),
        notes=loaded.notes,
        reading=reading,
        shape=shape,
        assumptions=loaded.assumptions,
    )
    check_values(document)
    return explained(document, reading, sources)


def _table(block: Block, roles: list[Role], request: Shape, left: Budget) -> Table | None:
    """None if it has none of the columns asked for."""
    # The marks and roles are settled on the whole table, since a cut may remove the evidence.
    decimals = decimal_marks([block.column(c) for c in range(len(block.names))], block.convention)
    block = grouped(block, roles)
    cut: list[Cut] = []
    if request.columns:
        if not (kept := chosen_columns(block, roles, request.columns)):
            return None
        if any(role == "value" and c not in kept for c, role in enumerate(roles)):
            cut.append("columns")
        block, decimals, roles = (
            with_columns(block, kept),
            [decimals[c] for c in kept],
            [roles[c] for c in kept],
        )
        if "label" not in roles and (named := {"text", "id", "time"} & set(roles)):
            roles[min(map(roles.index, named))] = "label"
        elif "label" not in roles and "group" in roles:
            roles[roles.index("group")] = "label"
            block = replace(block, rows=[row._replace(group="") for row in block.rows])
    if request.top is not None and (best := top_rows(block, roles, decimals, request.top)) is not block:
        block = best
        cut.append("rows")
    for row in block.rows:
        left.spend(row.cells)
    return build_table(block, roles, decimals, tuple(cut))
