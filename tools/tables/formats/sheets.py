"""What the three kinds of workbook have in common. Each kind's library loads on first use."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from showtable.tools.errors import InputError
from showtable.tools.tables.formats.grid import Grid, Line, Source, clean
from showtable.tools.tables.formats.spans import Span, spread
from showtable.tools.tables.limits import Budget
from showtable.tools.tables.vocabulary import terms

_UNNAMED = terms("cells.sheet")
# What the workbook, zip and XML libraries raise on a damaged file.
_DAMAGE = (
    ArithmeticError, AssertionError, AttributeError, EOFError, LookupError, OSError, RuntimeError,
    SyntaxError, TypeError, ValueError, zipfile.BadZipFile, zlib.error,
)  # fmt: skip


class Book:
    names: list[str]
    visible: list[str]

    def find(self, wanted: str) -> str:
        """The sheet of that name or, failing that, of that number from 1."""
        names = {str(n): name for n, name in enumerate(self.visible, 1)}
        names |= {name.strip().casefold(): name for name in self.names}
        if (name := names.get(wanted.strip().casefold())) is None:
            raise InputError(f'There is no sheet "{wanted}". The sheets are: {", ".join(self.visible)}.')
        return name

    def read(self, name: str, budget: Budget) -> Source:
        sheet = Sheet(budget)
        with damage_refused():
            self._fill(sheet, name)
        named = len(self.visible) > 1 and not _UNNAMED.matches(name.rstrip("0123456789"))
        return Source([sheet.grid()], fallback_title=clean(name) if named else "")

    def _fill(self, sheet: "Sheet", name: str) -> None:
        raise NotImplementedError


class Sheet:
    """Gathers the rows that have something in them. Rows and columns count from 0."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._lines: list[Line] = []
        self._line_of: dict[int, int] = {}
        self._merged: list[Span] = []
        self._hidden = 0

    def add(self, row: int, cells: dict[int, str], *, bold: bool = False, hidden: bool = False) -> None:
        if not cells or hidden:
            self._hidden += bool(cells)
            return
        self.budget.foresee(max(cells))
        texts = [""] * (max(cells) + 1)
        for column, text in cells.items():
            texts[column] = text
        self.budget.spend(texts)
        if self._lines and row - 1 not in self._line_of:
            self._lines.append(Line([]))
        self._line_of[row] = len(self._lines)
        self._lines.append(Line(texts, strong=bold))

    def merge(self, span: Span) -> None:
        self._merged.append(span)

    def grid(self) -> Grid:
        spans = [
            span._replace(top=top, bottom=self._line_of.get(span.bottom - 1, top) + 1)
            for span in self._merged
            if (top := self._line_of.get(span.top)) is not None
        ]
        notes = [f"Hidden rows not shown: {self._hidden:,}."] if self._hidden else []
        return Grid(spread(self._lines, spans, self.budget), notes=notes, convention="typed")


def open_book(data: bytes) -> Book | None:
    """None if it is not a workbook."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        from showtable.tools.tables.formats.xls import OldWorkbook

        return OldWorkbook(data)
    if not data.startswith(b"PK\x03\x04"):
        return None
    with damage_refused():
        archive = zipfile.ZipFile(io.BytesIO(data))
        if "content.xml" in archive.namelist():
            from showtable.tools.tables.formats.ods import OpenDocument

            return OpenDocument(archive)
        from showtable.tools.tables.formats.workbook import Workbook

        return Workbook(data)


@contextmanager
def damage_refused() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            "This is a zip file, but not an xlsx workbook or ods file that can be read."
        ) from error
