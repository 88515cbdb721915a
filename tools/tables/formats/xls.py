"""Workbooks of Excel 97 to 2003."""

import io
from datetime import timedelta
from typing import Any

import xlrd

from showtable.tools.errors import InputError
from showtable.tools.tables.formats.excel_format import cell_text
from showtable.tools.tables.formats.sheets import Book, Sheet
from showtable.tools.tables.formats.spans import Span

_LOCAL_DATE = 14


class OldWorkbook(Book):
    def __init__(self, data: bytes) -> None:
        try:
            self._book = xlrd.open_workbook(
                file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
            )
        except Exception as error:  # xlrd has no one class for a file that it cannot parse
            raise InputError(
                "This Office file is damaged, has a password or is not a workbook. Save it as a plain .xlsx."
            ) from error
        self.names = self._book.sheet_names()
        self.visible = [sheet.name for sheet in self._book.sheets() if not sheet.visibility]

    def _fill(self, sheet: Sheet, name: str) -> None:
        stored = self._book.sheet_by_name(name)
        hidden = {c for c, column in stored.colinfo_map.items() if column.hidden}
        for r in range(stored.nrows):
            cells = {c: cell for c, cell in enumerate(stored.row(r)) if cell.value != "" and c not in hidden}
            fonts = (self._book.font_list[self._book.xf_list[c.xf_index].font_index] for c in cells.values())
            sheet.add(
                r,
                {c: self._text(cell) for c, cell in cells.items()},
                bold=all(font.weight > 500 for font in fonts),
                hidden=r in stored.rowinfo_map and bool(stored.rowinfo_map[r].hidden),
            )
        for top, bottom, left, right in stored.merged_cells:
            sheet.merge(Span(top, left, bottom, right))

    def _text(self, cell: Any) -> str:
        key = self._book.xf_list[cell.xf_index].format_key
        code = "yyyy-mm-dd" if key == _LOCAL_DATE else self._book.format_map[key].format_str or "General"
        value = cell.value
        if cell.ctype == xlrd.XL_CELL_DATE:
            lasts = value < 1 or "[h" in code.lower()
            value = (
                timedelta(seconds=round(value * 86_400, 3))
                if lasts
                else xlrd.xldate_as_datetime(value, self._book.datemode)
            )
        elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
            value = bool(value)
        elif cell.ctype == xlrd.XL_CELL_ERROR:
            value = xlrd.error_text_from_code[value]
        return cell_text(value, code)
