"""xlsx workbooks, read as Excel shows them.

openpyxl's parts are driven one at a time: its whole-workbook loader cannot stop at a limit, and its
streaming one knows nothing of merged or hidden cells.
"""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any
from zipfile import BadZipFile

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import WorkSheetParser

from showtable.tools.errors import InputError
from showtable.tools.tables.formats.excel_format import show
from showtable.tools.tables.formats.grid import Grid, Line, Source, clean
from showtable.tools.tables.formats.spans import Span, spread
from showtable.tools.tables.limits import Budget, check_unpacked_size

_EMPTY_CELL = re.compile(rb'(?:<c r="[^>/]*+/>)++')
_EMPTY_ROW = re.compile(rb'(?:<row r="[^>/]*+(?:/>|></row>))++')
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?(?: t="n")?><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
# What openpyxl and the zip and XML libraries under it raise on a damaged file.
_DAMAGE = (
    ArithmeticError, AttributeError, BadZipFile, EOFError, LookupError, OSError, RuntimeError, SyntaxError,
    TypeError, ValueError, zlib.error,
)  # fmt: skip


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _damage_refused():
            self._reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            check_unpacked_size(sum(entry.file_size for entry in self._reader.archive.infolist()))
            self._reader.read_manifest()
            self._reader.read_workbook()
            apply_stylesheet(self._reader.archive, self._reader.wb)
            sheets = [
                pair for pair in self._reader.parser.find_sheets() if pair[1].Type.endswith("/worksheet")
            ]
        self._paths = {sheet.name: link.target for sheet, link in sheets}
        self.visible: list[str] = [sheet.name for sheet, _ in sheets if sheet.state == "visible"]

    def find(self, wanted: str) -> str:
        """The sheet of that name or, failing that, of that number from 1."""
        names = {str(n): name for n, name in enumerate(self.visible, 1)}
        names |= {name.strip().casefold(): name for name in self._paths}
        if (name := names.get(wanted.strip().casefold())) is None:
            raise InputError(f'There is no sheet "{wanted}". The sheets are: {", ".join(self.visible)}.')
        return name

    def read(self, name: str, budget: Budget) -> Source:
        with _damage_refused():
            xml = self._reader.archive.read(self._paths[name])
            budget.foresee(xml.count(b"</v>") + xml.count(b"</is>"))
            # People format whole columns, which leaves a million empty cells to parse.
            xml = _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", xml))
            budget.foresee(max(map(xml.count, (b"<c ", b"<c>", b"<row", b"<mergeCell "))))
            if b"<f" in xml and (formula := _UNCALCULATED.search(xml)):
                raise InputError(
                    f"The formula in {name}!{formula[1].decode()} has no saved result. "
                    "Open the workbook in a spreadsheet program and save it again."
                )
            if not self._reader.shared_strings:
                self._reader.read_strings()
            grid = self._grid(xml, budget)
        if len(self.visible) > 1 and not re.fullmatch(r"(?:Sheet|Tabelle|Feuil|Hoja) ?\d*", name):
            return Source([grid], fallback_title=clean(name))
        return Source([grid])

    def _grid(self, xml: bytes, budget: Budget) -> Grid:
        book = self._reader.wb
        parser = WorkSheetParser(
            io.BytesIO(xml),
            self._reader.shared_strings,
            True,
            book.epoch,
            book._date_formats,
            book._timedelta_formats,
        )
        sheet = SimpleNamespace(parent=book)
        lines: list[Line] = []
        line_of: dict[int, int] = {}
        hidden_rows = 0
        hidden: set[int] | None = None
        for number, row in parser.parse():
            hidden = _hidden_columns(parser) if hidden is None else hidden
            cells = [
                ReadOnlyCell(sheet, **c) for c in row if c["value"] is not None and c["column"] not in hidden
            ]
            if not cells:
                continue
            if parser.row_dimensions.get(str(number), {}).get("hidden") in ("1", "true"):
                hidden_rows += 1
                continue
            width = max(cell.column for cell in cells)
            budget.foresee(width)
            texts = [""] * width
            for cell in cells:
                texts[cell.column - 1] = clean(show(cell.value, cell.number_format))
            budget.spend(texts)
            if lines and number - 1 not in line_of:
                lines.append(Line([]))
            line_of[number] = len(lines)
            lines.append(Line(texts, strong=all(cell.font.b for cell in cells)))
        spans = []
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            if (top := line_of.get(merged.min_row)) is not None:
                bottom = line_of.get(merged.max_row, top) + 1
                spans.append(Span(top, merged.min_col - 1, bottom, merged.max_col))
        notes = [f"Hidden rows not shown: {hidden_rows:,}."] if hidden_rows else []
        return Grid(spread(lines, spans, budget), notes=notes, convention="typed")


def _hidden_columns(parser: Any) -> set[int]:
    ranges = [span for span in parser.column_dimensions.values() if span.get("hidden") in ("1", "true")]
    return {c for span in ranges for c in range(int(span["min"]), min(int(span["max"]), 16_384) + 1)}


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError("This is a zip file, but not an xlsx workbook that can be read.") from error
