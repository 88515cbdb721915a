"""The middle of a large CSV file, read many rows at a time."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from showtable.tools.tables.formats.grid import Packed, clean

_SPARE_SPACE = re.compile(r" (?:[ ,|]|(?<=[,|] ))")
_PRINTABLE = bytes(range(32, 127))


@dataclass
class Cursor:
    """The lines of a text. A StringIO would hold a copy of it, at four bytes to the character."""

    text: str
    at: int = 0

    def __iter__(self) -> Iterator[str]:
        return iter(self.read, "")

    def read(self, size: int = 0) -> str:
        """So many characters, and the rest of the line."""
        start, self.at = self.at, self.text.find("\n", self.at + size) + 1 or len(self.text)
        return self.text[start : self.at]


def plain_rows(text: str, delimiter: str, header: list[str]) -> Packed | None:
    """The rows, if each is as wide as the header and none could be a header, a title or a note."""
    width = len(header)
    cells, step = (
        (_quoted(text, delimiter, width), width)
        if '"' in text
        else (_unquoted(text, delimiter, width), width + 1)
    )
    columns = [cells[c::step] for c in range(width)]
    if not cells or (header[0] in columns[0] and header[-1] in columns[-1]):
        return None
    if len(list(islice(filter(all, columns), 2))) < 2 and any(
        row.count("") > width - 2 for row in zip(*columns, strict=True)
    ):
        return None
    while not any(columns[-1]):
        columns.pop()
    return Packed.of(columns)


def _unquoted(text: str, delimiter: str, width: int) -> list[str]:
    """Each row's cells are followed by one more, which stood for the line's end."""
    marked = text.replace("\n", f"{delimiter}\n{delimiter}")
    cells, count = marked.split(delimiter), (len(marked) - len(text)) // 2
    if cells.pop() or len(cells) != count * (width + 1) or cells[width :: width + 1].count("\n") != count:
        return []
    return _cleaned(cells, text.replace("\n", ",").replace(delimiter, ","))


def _quoted(text: str, delimiter: str, width: int) -> list[str]:
    """The text may stop inside a quoted cell, which `strict` refuses."""
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return []
    cells = list(chain.from_iterable(rows)) if set(map(len, rows)) == {width} else []
    return _cleaned(cells, "|".join(cells) + "|")


def _cleaned(cells: list[str], joined: str) -> list[str]:
    """`joined` has a comma or a bar after each cell, so it shows whether any needs cleaning."""
    spaced = " " in joined and (joined[0] == " " or _SPARE_SPACE.search(joined) is not None)
    if joined.isascii():
        seen = not joined.encode().translate(None, _PRINTABLE)
    else:
        seen = joined.isprintable() and unicodedata.is_normalized("NFC", joined)
    return cells if seen and not spaced else list(map(clean, cells))
