"""The middle of a large CSV file, read many rows at a time."""

import csv
import io
import re
import unicodedata
from itertools import chain

from showtable.tools.tables.formats.grid import Packed, clean

_SPARE_SPACE = re.compile(r" (?:[ ,|]|(?<=[,|] ))")
_PRINTABLE = bytes(range(32, 127))


def plain_rows(source: io.StringIO, size: int, delimiter: str, header: list[str]) -> Packed | None:
    """The next rows, if each is as wide as the header and none could be a header, a title or a note."""
    text, width = source.read(size) + source.readline(), len(header)
    cells = _quoted(text, delimiter, width) if '"' in text else _unquoted(text, delimiter, width)
    if not cells:
        return None
    if header[0] in cells[::width] and header[-1] in cells[width - 1 :: width]:
        return None
    filled = 0
    for c in range(width):
        if (filled := filled + all(cells[c::width])) == 2:
            break
    if filled < 2 and max(row.count("") for row in zip(*[iter(cells)] * width, strict=True)) > width - 2:
        return None
    while not any(cells[width - 1 :: width]):
        del cells[width - 1 :: width]
        width -= 1
    return Packed(cells, width)


def _unquoted(text: str, delimiter: str, width: int) -> list[str]:
    count = text.count("\n")
    cells = text.replace("\n", f"{delimiter}\n{delimiter}").split(delimiter)
    if cells.pop() or len(cells) != count * (width + 1) or cells[width :: width + 1] != ["\n"] * count:
        return []
    del cells[width :: width + 1]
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
