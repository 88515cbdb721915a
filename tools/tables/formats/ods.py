"""OpenDocument spreadsheets. Numbers come from the stored values, as the shown ones are in any locale."""

import re
from datetime import datetime
from typing import Any
from zipfile import ZipFile

from lxml import etree

from showtable.tools.tables.formats.grid import clean
from showtable.tools.tables.formats.sheets import Book, Sheet
from showtable.tools.tables.formats.spans import Span
from showtable.tools.tables.formats.stored import stored_text
from showtable.tools.tables.limits import check_unpacked_size
from showtable.tools.tables.parse.units import CURRENCY

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text", "style")
)
_WIDEST = 16_384


class OpenDocument(Book):
    def __init__(self, archive: ZipFile) -> None:
        check_unpacked_size(archive.getinfo("content.xml").file_size)
        root = etree.fromstring(archive.read("content.xml"), etree.XMLParser(resolve_entities=False))
        hidden = {
            look.getparent().get(f"{_STYLE}name")
            for look in root.iter(f"{_STYLE}table-properties")
            if look.get(f"{_TABLE}display") == "false"
        }
        self._sheets = {sheet.get(f"{_TABLE}name", ""): sheet for sheet in root.iter(f"{_TABLE}table")}
        self.names = list(self._sheets)
        self.visible = [n for n, s in self._sheets.items() if s.get(f"{_TABLE}style-name", "") not in hidden]

    def _fill(self, sheet: Sheet, name: str) -> None:
        stored = self._sheets[name]
        hidden: list[bool] = []
        for column in stored.iter(f"{_TABLE}table-column"):
            hidden += [_is_hidden(column)] * min(_count(column, "columns-repeated"), _WIDEST - len(hidden))
        r = 0
        for row in stored.iter(f"{_TABLE}table-row"):
            cells: dict[int, str] = {}
            c = 0
            for cell in row.iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
                repeats = _count(cell, "columns-repeated")
                if cell.tag == f"{_TABLE}table-cell" and (text := _text(cell)):
                    columns = range(c, min(c + repeats, _WIDEST))
                    cells |= {n: text for n in columns if not any(hidden[n : n + 1])}
                    height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                    if height * width > 1:
                        sheet.merge(Span(r, c, r + height, c + width))
                c += repeats
            repeats = _count(row, "rows-repeated")
            sheet.budget.foresee(repeats * len(cells), repeats if cells else 0)
            for n in range(repeats) if cells else ():
                sheet.add(r + n, cells, hidden=_is_hidden(row))
            r += repeats


def _count(element: Any, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _is_hidden(element: Any) -> bool:
    return bool(element.get(f"{_TABLE}visibility", "visible") != "visible")


def _text(cell: Any) -> str:
    for space in cell.iter(f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        space.text = " "
    shown = clean("\n".join("".join(line.itertext()) for line in cell.iterchildren(f"{_TEXT}p")))
    kind, value = cell.get(f"{_OFFICE}value-type"), cell.get(f"{_OFFICE}value")
    if kind == "date":
        return stored_text(datetime.fromisoformat(cell.get(f"{_OFFICE}date-value")))
    if (
        value is None
        or shown.startswith(("#", "Err:"))
        or (shown.isdecimal() and float(shown) == float(value))
    ):
        return shown
    if kind == "percentage":
        return f"{stored_text(float(value) * 100)}%"
    sign = re.search(CURRENCY, shown)  # a format may add one to a plain number
    return f"{stored_text(float(value))} {cell.get(f'{_OFFICE}currency', sign[0] if sign else '')}".strip()
