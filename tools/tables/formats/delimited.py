"""CSV, TSV and their semicolon cousin."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from showtable.tools.errors import InputError
from showtable.tools.tables.blocks.header import has_values
from showtable.tools.tables.formats.bulk import Cursor, plain_rows
from showtable.tools.tables.formats.grid import Grid, Line, Source, clean, trimmed
from showtable.tools.tables.limits import MAX_ROWS, Budget, long_cell
from showtable.tools.tables.parse.quantity import is_figure

_END = "\ue000end"
_GUTTER = re.compile(r"(?<=\S)  ++(?=\S)")
_SAMPLE_ROWS = 60
_BULK, _TAIL = 32_768, 8192
"""How many characters are taken at once, and how many at the end are left for notes."""
_LOOKED_AT = 10
"""After this many rows of one width, the header is behind and rows may be taken in bulk."""


def read_delimited(text: str, budget: Budget) -> Source | None:
    """None if the text is not made of fields."""
    if declared := re.match(r'"?sep=([,;\t|])"?\n', text, re.IGNORECASE):
        text = text[declared.end() :]
    if not declared and _is_aligned(text):
        text = _GUTTER.sub("\t", text)
    try:
        delimiter = declared[1] if declared else _delimiter(text)
        if delimiter is None:
            return None
        lines = list(_lines(text, delimiter, budget))
    except csv.Error as error:
        raise long_cell(f"over {csv.field_size_limit():,}") from error
    if delimiter == ",":
        _refuse_split_numbers(lines)
    return Source([Grid(lines, convention="comma" if delimiter == ";" else "point")])


def _is_aligned(text: str) -> bool:
    """Columns lined up with spaces, as a terminal prints them."""
    lines = [line for line in text[:5000].splitlines()[:_SAMPLE_ROWS] if line.strip(" -=")]
    gutters = {len(_GUTTER.findall(line)) for line in lines[: -1 if len(text) > 5000 else None]}
    return len(lines) > 1 and len(gutters) == 1 and 0 not in gutters and not re.search("[,;\t|]", lines[0])


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(chain(Cursor(text), [_END]), delimiter=delimiter, skipinitialspace=True)


def _lines(text: str, delimiter: str, budget: Budget) -> Iterator[Line]:
    if len(text) > MAX_ROWS and (breaks := text.count("\n")) > MAX_ROWS and '"' not in text:
        budget.foresee(rows=breaks - 2 * text.count("\n\n") - text.count(f"{delimiter * 2}\n"))
    source = Cursor(text)
    rows = csv.reader(chain(source, [_END]), delimiter=delimiter, skipinitialspace=True)
    headers: dict[int, list[str]] = {}
    gap, steady, width, retry = False, 0, 0, 0
    for row in rows:
        if not any(row):
            gap, steady = True, 0
            continue
        if row[-1].endswith(_END):
            if row != [_END]:
                opening = clean(row[-1].partition("\n")[0])[:30]
                raise InputError(f'The quote before "{opening}" is never closed.')
            return
        steady, width = steady + 1 if len(row) == width else 1, len(row)
        cells = list(map(clean, row))
        header = headers.get(width) or headers.setdefault(width, cells[:])
        budget.spend(trimmed(row))
        following = None
        plain = (
            steady > _LOOKED_AT and width - cells.count("") > 1 and cells != header and cells[0][-1:] != ":"
        )
        if plain and retry <= (at := source.at) < len(text) - 2 * _TAIL:
            if following := plain_rows(source.read(min(_BULK, len(text) - _TAIL - at)), delimiter, header):
                budget.spend_rows(following.rows, following.rows * following.width)
            else:
                source.at, retry = at, at + _BULK
        if gap:
            yield Line([])
        gap = False
        yield Line(trimmed(cells), following=(following,) if following else ())


def _delimiter(text: str) -> str | None:
    """The one that splits the most opening rows into the same number of fields."""
    head = text.lstrip("\n")[:200_000]
    best, best_count = None, 0.0
    for delimiter in "\t;|,":
        if delimiter not in head:
            continue
        rows = list(islice(filter(None, _rows(head, delimiter)), _SAMPLE_ROWS))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        # Rows may be ragged, so a split of any width counts for something.
        count = max(widths.values(), default=0) + widths.total() * 2
        if count > best_count * (1.3 if best else 1) and widths.total() * 3 >= len(rows) - 3:
            best, best_count = delimiter, count
    lines = list(islice(filter(None, map(str.strip, Cursor(head))), _SAMPLE_ROWS))
    if len(lines) > 1 and not (best and best in lines[0]) and all(is_figure(x.strip('"')) for x in lines[1:]):
        return "\t" if best in (None, ",") else best  # one column of numbers
    if best == "|" or (best in (",", ";") and _is_prose(lines, best)):
        return None
    return best


def _is_prose(lines: list[str], mark: str) -> bool:
    """In sentences a space follows the mark, and the pieces between are uneven and are not figures."""
    rows = [
        line.split(f"{mark} ")
        for line in lines
        if f"{mark} " in line and not re.search(rf'{mark}[^ \d]|"', line)
    ]
    if len(rows) * 2 <= sum(mark in line for line in lines):
        return False
    figures = sum(any(map(is_figure, row)) for row in rows)
    if figures and figures * 2 >= len(rows) - 1:
        return sum(row[-1].endswith((".", "!", "?")) for row in rows) * 2 > len(rows)
    even = len(set(map(len, rows))) == 1 and len(rows) == len(lines)
    terse = all(piece.count(" ") < 3 and not piece.endswith((".", "!", "?")) for piece in rows[0])
    one_case = len({piece[:1].isupper() for piece in rows[0]}) == 1
    return not (even and terse and one_case)


def _refuse_split_numbers(lines: list[Line]) -> None:
    """`Harbour,1,234` under two names is one number or two, and only its author knows which."""
    header = next((line.cells for line in lines if len(line.cells) > 1), [])
    for before, line in pairwise(lines):
        opens = len(before.cells) < 2 and len(line.cells) > 1
        opens = opens or (before.cells is header and len(line.cells) > len(header))  # its second row
        if opens and (line.cells[0] == header[0] or not has_values(line.cells)):
            header = line.cells
        if len(line.cells) > len(header) > 1 and line.cells[-1][:1].isdigit() and all(header):
            typed = ",".join(line.cells)
            if found := re.search(r"(?<![^,])[-+$£€]?\d{1,3}(?:,\d{3}\b|,\d+%?$)", typed):
                raise InputError(
                    f'The row "{typed[:40]}" has more cells than the header, so {found[0]} is ambiguous: '
                    "put quotes round numbers that hold a comma."
                )
