"""Anything that holds a table, to blocks of text about which nothing is decided yet."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any, Protocol

from pydantic import ValidationError

from showtable.tools.errors import InputError
from showtable.tools.tables.blocks.flags import with_flags
from showtable.tools.tables.blocks.mend import reshape
from showtable.tools.tables.blocks.rows import BodyRow
from showtable.tools.tables.blocks.split import Block, split_grid
from showtable.tools.tables.formats.frame import read_frame, read_parquet
from showtable.tools.tables.formats.grid import Source
from showtable.tools.tables.formats.sheets import open_book
from showtable.tools.tables.formats.text import decode, read_text
from showtable.tools.tables.infer.columns.roles import assign_roles
from showtable.tools.tables.limits import MAX_BYTES, Budget, check_document, check_size
from showtable.tools.tables.model import Document, Table
from showtable.tools.tables.parse.serials import with_dates


class Frame(Protocol):
    """A DataFrame or Series of pandas, Polars, Arrow or any other library that Narwhals knows."""

    @property
    def shape(self) -> object: ...


TableSource = str | bytes | Path | Frame


class _NoTable(InputError):
    """Nothing to draw here, though another sheet may have something."""


@dataclass(frozen=True, eq=False)
class Loaded:
    """An input's rows, before anything is decided about them."""

    blocks: tuple[Block, ...]
    title: str = ""
    fallback_title: str = ""
    notes: tuple[str, ...] = ()
    name: str = ""
    """What to call the input in a refusal."""
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    """The visible sheets, if it is a workbook."""
    assumptions: tuple[str, ...] = ()
    """Guesses made in loading it."""
    document: Document | None = None
    """Set if the input had been read already."""
    memo: dict[Any, Any] = field(default_factory=dict, repr=False)
    """What `interpret` has worked out so far, so that another patch costs little."""

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(name for block in self.blocks for name in block.names if name))

    @property
    def row_count(self) -> int:
        return sum(len(block.rows) for block in self.blocks)

    def head(self, count: int = 10) -> list[list[str]]:
        """The first table's header, and then its first rows as typed."""
        block = self.blocks[0]
        return [list(block.names), *(list(row.cells) for row in block.rows[:count])]


def load(
    source: TableSource | Document | Mapping[str, Any],
    *,
    name: str = "",
    sheet: str | None = None,
    encoding: str | None = None,
) -> Loaded:
    """Take in table text (a str is never a path), a file, its bytes, a DataFrame, or a Document or its dump.

    `name` is what to call bytes in a refusal. Of a workbook, the first sheet with values is taken.
    """
    if isinstance(source, Document | Mapping):
        return _from_document(source)
    name = name or (source.name if isinstance(source, Path) else "")
    with named(name):
        sheets = _sheets(source, name, sheet, encoding)
        first = next(sheets)
        if sheet is not None or len(first.sheets) < 2 or _has_values(first):
            return first
        return next(filter(_has_values, sheets), first)


def load_each(source: TableSource, *, encoding: str | None = None) -> list[Loaded]:
    """One for each sheet that has a table."""
    name = source.name if isinstance(source, Path) else ""
    with named(name):
        return list(_sheets(source, name, None, encoding))


@contextmanager
def named(name: str) -> Iterator[None]:
    """Puts the input's name on any refusal."""
    try:
        yield
    except InputError as error:
        raise type(error)(" ".join(f"{name}: {error}".removeprefix(": ").split())) from error


def _has_values(loaded: Loaded) -> bool:
    return any("value" in assign_roles(replace(block, rows=block.rows[:200])) for block in loaded.blocks)


def _sheets(source: TableSource, name: str, sheet: str | None, encoding: str | None) -> Iterator[Loaded]:
    """There is always at least one, or a refusal."""
    data = _bytes_of(source) if isinstance(source, Path) else source
    if isinstance(data, bytes | str):
        check_size(len(data))
    book = open_book(data) if isinstance(data, bytes) else None
    if book is None:
        if sheet is not None:
            raise InputError("--sheet is for xlsx, xls and ods workbooks, and this is not one.")
        yield _single(data, name, encoding)
        return
    titles = book.visible if sheet is None else [book.find(str(sheet))]
    refusals = []
    for title in titles:
        try:
            yield replace(
                _loaded(book.read(title, Budget.for_sheet()), name), sheet=title, sheets=tuple(book.visible)
            )
        except _NoTable as refusal:
            refusals.append(refusal)
    if len(refusals) == len(titles):
        raise refusals[0] if refusals else InputError("The workbook has no visible sheet.")


def _single(data: bytes | str | Frame, name: str, encoding: str | None) -> Loaded:
    if isinstance(data, bytes) and data.startswith(b"PAR1") and data.endswith(b"PAR1"):
        return _loaded(read_parquet(data, Budget()), name)
    if not isinstance(data, bytes | str):
        return _loaded(read_frame(data, Budget()), name)
    text, guess = decode(data, encoding) if isinstance(data, bytes) else (data, "")
    loaded = _loaded(read_text(text, PurePath(name).suffix.lower(), Budget()), name)
    if not guess:
        return loaded
    sample = next(
        (word for word in text[:100_000].replace(",", " ").replace(";", " ").split() if not word.isascii()),
        "",
    )
    said = f"The file is not UTF-8, and is read as {guess}" + f", which gives “{sample[:20]}”" * bool(sample)
    return replace(loaded, assumptions=(f"{said} (--encoding NAME).", *loaded.assumptions))


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read the file: {error.strerror}.") from error


def _loaded(source: Source, name: str) -> Loaded:
    found = [block for grid in source.grids for block in split_grid(grid, Budget())]
    parts = (part for block in found if block.rows for part in reshape(with_dates(with_flags(block))))
    blocks = tuple(part for part in parts if part.rows and part.names)
    if not blocks:
        if source.grids and not any(grid.lines for grid in source.grids):
            raise _NoTable("The table is empty.")
        raise _NoTable("The table has a header but no data rows." if found else "No table was found.")
    lone_headers = (
        " · ".join(filter(None, [block.title, *block.names, *block.notes]))
        for block in found
        if not block.rows
    )
    return Loaded(blocks, source.title, source.fallback_title, (*source.notes, *lone_headers), name)


def _from_document(source: Document | Mapping[str, Any]) -> Loaded:
    if not isinstance(source, Document):
        try:
            source = Document.model_validate(source)
        except ValidationError:
            raise InputError("This is neither a table's text nor a Document dumped as JSON.") from None
        check_document(source)
    blocks = tuple(_block_of(table, source) for table in source.tables)
    return Loaded(blocks, source.title, notes=source.notes, document=source)


def _block_of(table: Table, document: Document) -> Block:
    in_column = any(
        column.role == "group" and any(row.cells[c].text for row in table.rows)
        for c, column in enumerate(table.columns)
    )
    return Block(
        [column.name for column in table.columns],
        [BodyRow([cell.text for cell in row.cells], "" if in_column else row.group) for row in table.rows],
        table.title,
        notes=list(table.notes),
        convention="comma" if document.decimal_mark == "," else "point",
    )
