"""xlsx workbooks.

openpyxl's parts are driven one at a time: its whole-workbook loader cannot stop at a limit, and its
streaming one knows nothing of merged or hidden cells.
"""

import io
import re
from types import SimpleNamespace
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import WorkSheetParser

from showtable.tools.errors import InputError
from showtable.tools.tables.formats.excel_format import cell_text
from showtable.tools.tables.formats.sheets import Book, Sheet
from showtable.tools.tables.formats.spans import Span
from showtable.tools.tables.limits import check_unpacked_size

_EMPTY_CELL = re.compile(rb'(?><c r="[^>/]*+/>)++')
_EMPTY_ROW = re.compile(rb'(?><row r="[^>/]*+(?:/>|></row>))++')
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?(?: t="n")?><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')


class Workbook(Book):
    def __init__(self, data: bytes) -> None:
        self._reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        check_unpacked_size(sum(entry.file_size for entry in self._reader.archive.infolist()))
        self._reader.read_manifest()
        self._reader.read_workbook()
        apply_stylesheet(self._reader.archive, self._reader.wb)
        sheets = [pair for pair in self._reader.parser.find_sheets() if pair[1].Type.endswith("/worksheet")]
        self._paths = {sheet.name: link.target for sheet, link in sheets}
        self.names = list(self._paths)
        self.visible = [sheet.name for sheet, _ in sheets if sheet.state == "visible"]

    def _fill(self, sheet: Sheet, name: str) -> None:
        xml = self._reader.archive.read(self._paths[name])
        sheet.budget.foresee(xml.count(b"</v>") + xml.count(b"</is>"))
        # People format whole columns, which leaves a million empty cells to parse.
        xml = _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", xml))
        sheet.budget.foresee(max(map(xml.count, (b"<c ", b"<c>", b"<mergeCell "))), xml.count(b"<row"))
        if b"<f" in xml and (formula := _UNCALCULATED.search(xml)):
            raise InputError(
                f"The formula in {name}!{formula[1].decode()} has no saved result. "
                "Open the workbook in a spreadsheet program and save it again."
            )
        if not self._reader.shared_strings:
            self._reader.read_strings()
        book = self._reader.wb
        parser = WorkSheetParser(
            io.BytesIO(xml),
            self._reader.shared_strings,
            True,
            book.epoch,
            book._date_formats,
            book._timedelta_formats,
        )
        owner = SimpleNamespace(parent=book)
        hidden: set[int] | None = None
        for number, row in parser.parse():
            hidden = _hidden_columns(parser) if hidden is None else hidden
            cells = [
                ReadOnlyCell(owner, **c) for c in row if c["value"] is not None and c["column"] not in hidden
            ]
            sheet.add(
                number - 1,
                {cell.column - 1: cell_text(cell.value, cell.number_format) for cell in cells},
                bold=all(cell.font.b for cell in cells),
                hidden=parser.row_dimensions.get(str(number), {}).get("hidden") in ("1", "true"),
            )
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            sheet.merge(Span(merged.min_row - 1, merged.min_col - 1, merged.max_row, merged.max_col))


def _hidden_columns(parser: Any) -> set[int]:
    ranges = [span for span in parser.column_dimensions.values() if span.get("hidden") in ("1", "true")]
    return {c for span in ranges for c in range(int(span["min"]), min(int(span["max"]), 16_384) + 1)}
