"""The way in: anything that holds a table, to a Document."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from numbers import Integral
from pathlib import Path, PurePath
from typing import Protocol

from showtable.tools.errors import InputError
from showtable.tools.tables.blocks.mend import reshape, with_columns
from showtable.tools.tables.blocks.split import Block, split_grid
from showtable.tools.tables.formats.frame import read_frame
from showtable.tools.tables.formats.grid import Source
from showtable.tools.tables.formats.text import decode, read_text
from showtable.tools.tables.infer.build import build_table
from showtable.tools.tables.infer.roles import assign_roles, grouped
from showtable.tools.tables.limits import MAX_BYTES, Budget, check_size, check_values
from showtable.tools.tables.model import Cut, Document, Table
from showtable.tools.tables.parse.numbers import decimal_marks
from showtable.tools.tables.parse.serials import with_dates
from showtable.tools.tables.reading import Reading
from showtable.tools.tables.shape.cut import check_names, chosen_columns, top_rows
from showtable.tools.tables.shape.model import Shape


class Frame(Protocol):
    """A pandas DataFrame or Series."""

    @property
    def iloc(self) -> object: ...


TableSource = str | bytes | Path | Frame


class _NoTable(InputError):
    """Nothing to draw here, though another sheet may have something."""


@dataclass(frozen=True)
class _Request:
    sheet: str | None = None
    top: int | None = None
    columns: Sequence[str] = ()

    def budget(self) -> Budget:
        return Budget.before_cut(rows=self.top is not None, columns=bool(self.columns))


@dataclass(frozen=True)
class Loaded:
    """An input's rows, before anything is decided about them."""

    document: Document


def load(source: TableSource | Document, *, name: str = "", sheet: str | None = None) -> Loaded:
    return Loaded(source if isinstance(source, Document) else read_table(source, name=name, sheet=sheet))


def interpret(
    loaded: Loaded,
    topic: str = "",
    reading: Reading | None = None,
    shape: Shape | None = None,
    form: str | None = None,
) -> Document:
    """The rows to draw. The rules decide whatever `reading` and `shape` leave open."""
    return loaded.document


def read_table(
    source: TableSource,
    *,
    name: str = "",
    sheet: str | None = None,
    top: int | None = None,
    columns: Sequence[str] = (),
) -> Document:
    """Read table text (a str is never a path), a file, a file's bytes or a DataFrame.

    `name` is what to call bytes in a refusal. Of a workbook, the first sheet with values is read.
    """
    if top is not None and not (isinstance(top, Integral) and top >= 1):
        raise InputError(f"--top must be 1 or more, not {top!r}.")
    with _named(source, name) as suffix:
        documents = _documents(
            source, suffix, _Request(sheet, top, [columns] if isinstance(columns, str) else columns)
        )
        first = next(documents)
        return first if _has_values(first) else next(filter(_has_values, documents), first)


def read_each(source: TableSource) -> list[Document]:
    """One Document for each table of a report, or each sheet of a workbook."""
    with _named(source, "") as suffix:
        documents = list(_documents(source, suffix, _Request()))
    if len(documents) > 1 or len(documents[0].tables) == 1:
        return documents
    report = documents[0]
    return [
        Document(
            title=table.title or report.title,
            tables=(table.model_copy(update={"title": ""}),),
            notes=report.notes if table is report.tables[0] else (),
        )
        for table in report.tables
    ]


@contextmanager
def _named(source: TableSource, name: str) -> Iterator[str]:
    """Gives the file's suffix, and puts its name on any refusal."""
    name = name or (source.name if isinstance(source, Path) else "")
    try:
        yield PurePath(name).suffix.lower() if name else ""
    except InputError as error:
        raise InputError(" ".join(f"{name}: {error}".removeprefix(": ").split())) from error


def _has_values(document: Document) -> bool:
    return any(table.value_columns for table in document.tables)


def _documents(source: TableSource, suffix: str, request: _Request) -> Iterator[Document]:
    """One for each sheet that has a table. There is always at least one, or a refusal."""
    data = _load(source) if isinstance(source, Path) else source
    if isinstance(data, bytes | str):
        check_size(len(data))
    if not (isinstance(data, bytes) and data.startswith(b"PK\x03\x04")):
        if request.sheet is not None:
            raise InputError("--sheet is for xlsx workbooks, and this is not one.")
        if isinstance(data, bytes | str):
            text = decode(data) if isinstance(data, bytes) else data
            yield _document(read_text(text, suffix, request.budget()), request)
        elif hasattr(data, "iloc"):
            yield _document(read_frame(data, request.budget()), request)
        else:
            raise InputError(
                f"A table is text, a Path, bytes or a pandas DataFrame, not {type(data).__name__}."
            )
        return
    from showtable.tools.tables.formats.workbook import Workbook

    book = Workbook(data)
    names = book.visible if request.sheet is None else [book.find(str(request.sheet))]
    refusals = []
    for name in names:
        try:
            yield _document(book.read(name, request.budget()), request)
        except _NoTable as refusal:
            refusals.append(refusal)
    if len(refusals) == len(names):
        raise refusals[0] if refusals else InputError("The workbook has no visible sheet.")


def _load(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read the file: {error.strerror}.") from error


def _document(source: Source, request: _Request) -> Document:
    found = [block for grid in source.grids for block in split_grid(grid, request.budget())]
    parts = (part for block in found if block.rows for part in reshape(with_dates(block)))
    blocks = [part for part in parts if part.rows and part.names]
    if not blocks:
        if source.grids and not any(grid.lines for grid in source.grids):
            raise _NoTable("The table is empty.")
        raise _NoTable("The table has a header but no data rows." if found else "No table was found.")
    notes = source.notes + [
        " · ".join(filter(None, [block.title, *block.names, *block.notes]))
        for block in found
        if not block.rows
    ]
    check_names(request.columns, blocks)
    left = Budget()
    tables = [table for block in blocks if (table := _table(block, request, left))]
    title = source.title
    if not title and len(tables) == 1 and (title := next(block.title for block in blocks)) in tables[0].title:
        tables[0] = tables[0].model_copy(
            update={"title": tables[0].title.removeprefix(title).removeprefix(" · ")}
        )
    document = Document(title=title or source.fallback_title, tables=tuple(tables), notes=tuple(notes))
    check_values(document)
    return document


def _table(block: Block, request: _Request, left: Budget) -> Table | None:
    """None if it has none of the columns asked for."""
    # The marks and roles are settled on the whole table, since a cut may remove the evidence.
    decimals = decimal_marks([block.column(c) for c in range(len(block.names))], block.convention)
    roles = assign_roles(block)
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
        if "label" not in roles and "text" in roles:
            roles[roles.index("text")] = "label"
        elif "label" not in roles and "group" in roles:
            roles[roles.index("group")] = "label"
            block = replace(block, rows=[row._replace(group="") for row in block.rows])
    if request.top is not None and (best := top_rows(block, roles, decimals, request.top)) is not block:
        block = best
        cut.append("rows")
    for row in block.rows:
        left.spend(row.cells)
    return build_table(block, roles, decimals, tuple(cut))
