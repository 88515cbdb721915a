"""Telling a header from data, and making one name of a header's several rows."""

from collections.abc import Callable
from itertools import pairwise, zip_longest

from showtable.tools.errors import InputError
from showtable.tools.tables.formats.grid import Line
from showtable.tools.tables.infer.columns.measures import measure_of
from showtable.tools.tables.parse.periods import is_period, is_year
from showtable.tools.tables.parse.quantity import is_figure, is_missing, parse_figure
from showtable.tools.tables.parse.units import Unit, stated_unit
from showtable.tools.tables.vocabulary import terms
from showtable.tools.tables.vocabulary.cldr import place_code

_MAX_ROWS = 4
_HEADER_WORD = terms("columns.figures") | terms("columns.answers")
_HEADING = (
    terms("columns.heading")
    | terms("columns.vague")
    | terms("columns.territory")
    | terms("columns.individual")
)
_HEADING |= terms("columns.numbered") | terms("columns.measures")
_LIKENESSES: tuple[Callable[[str], object], ...] = (place_code, is_period, lambda text: text.endswith("s"))


def has_values(cells: list[str]) -> bool:
    """Years and bands such as 18-34 do not count: they may well be names."""
    return any(map(_is_value, cells))


def heads(cells: list[str], below: list[str]) -> bool:
    """Does this row have names just where the row below has figures?"""
    pairs = [pair for pair in zip_longest(cells, below, fillvalue="") if is_figure(pair[1])]
    names = [(name, figure) for name, figure in pairs if not is_missing(name)]
    return (
        len(names) * 2 > len(pairs) - (not cells[0])
        and bool(names)
        and not has_values(cells)
        and any(not is_figure(name) or (_is_value(figure) and not is_year(figure)) for name, figure in names)
    )


def reads_as_names(cells: list[str]) -> bool:
    """Is this row worded as a header is? One word beside a label could as well be a fact."""
    names = [cell for cell in cells[1:] if not is_missing(cell)]
    return len(names) > 1 or any(
        _HEADER_WORD.within(name)
        or is_period(name)
        or (name[0].isalpha() and measure_of(name))
        or stated_unit(name) != Unit()
        for name in names
    )


def header_depth(lines: list[Line]) -> int:
    """How many of these opening rows are the header. There may be none."""
    first = lines[0]
    if not first.header and (
        _is_data(first.cells, lines[1].cells if lines[1:] else []) or _year_is_data(lines)
    ):
        return 0
    depth = 1
    while depth < min(_MAX_ROWS, len(lines) - 1):
        upper, line = lines[depth - 1 : depth + 1]
        below = next((later for later in lines[depth + 1 :] if later.filled > 1), lines[depth + 1])
        declared = line.header and not all(later.header for later in lines)
        gapped = (
            len(set(filter(None, upper.cells))) < len(line.cells) - (not upper.cells[0]) or not line.cells[0]
        )
        units = _are_units(line.cells)
        named = heads(line.cells, below.cells) and (gapped or units or upper.filled == 1)
        named = named or (units and not line.cells[0] and not has_values(line.cells))
        if not (named or (declared and (upper.header or not has_values(line.cells)))):
            break
        depth += 1
    return depth


def column_names(rows: list[list[str]]) -> tuple[list[str], str]:
    """The names, and the header that spans them all if there is one."""
    if len(rows) < 2:
        return (list(rows[0]) if rows else []), ""
    width = max(map(len, rows))
    levels = [row + [""] * (width - len(row)) for row in rows]
    for upper, lower in reversed(list(pairwise(levels))):
        for c in range(1, width):  # saved as text, a merged cell is its words and then blanks
            if not upper[c] and lower[c] and lower[c - 1] not in ("", upper[c - 1]):
                upper[c] = upper[c - 1]
    stacks = [list(dict.fromkeys(filter(None, stack))) for stack in zip(*levels, strict=True)]
    # In a row of units, a dash says that a column has none.
    stacks = [stack[:1] + [name for name in stack[1:] if name not in ("-", "–", "—")] for stack in stacks]
    for stack in stacks:
        if len(stack) > 1 and _is_unit(stack[-1]):
            stack[-2:] = [f"{stack[-2]} ({stack[-1].strip('()[]')})"]
    stacked = [stack for stack in stacks if len(stack) > 1]
    # Only the columns that label the rows may stand outside it.
    spans_all = len(stacked) > 1 and stacks[-len(stacked) :] == stacked and len({s[0] for s in stacked}) == 1
    banner = stacked[0][0] if spans_all and len(stacks) - len(stacked) <= 2 else ""
    return [" · ".join(stack[1:] if banner and len(stack) > 1 else stack) for stack in stacks], banner


def _is_value(text: str) -> bool:
    figure = parse_figure(text)
    if figure is None or figure.worded or figure.span or figure.hedge in ("over", "under"):
        return False
    return not (text[:2] in ("17", "18", "19", "20", "21") and is_period(text))


def _is_data(cells: list[str], below: list[str]) -> bool:
    """For a first row that the format did not mark. `Size,1,2,3` is a header; `Apples,3` is not."""
    if not cells[0] or not has_values(cells):
        return False
    for text, under in zip(cells, below, strict=False):
        if is_figure(under) and not (is_figure(text) or is_missing(text) or is_period(text)):
            return False
    steps = [int(cell) for cell in cells[1:] if cell.isdecimal() and len(cell) < 5]
    rises = {b - a for a, b in pairwise(steps)}
    counting = len(steps) == len(cells) - 1 > 2 and len(rises) == 1 and rises.pop() > 0
    return not (counting and below)


def _year_is_data(lines: list[Line]) -> bool:
    """Is `Apples,2019` a header or a row? Only figures of that size below it raise the question."""
    if len(lines) < 2 or any(len(line.cells) != 2 for line in lines):
        return False
    (name, year), *rows = (line.cells for line in lines)
    if not name or not is_year(year) or not all(number.isdecimal() and len(number) < 9 for _, number in rows):
        return False
    sizes = [int(number) for _, number in rows]
    if not (min(sizes) <= int(year) * 2 and int(year) <= max(sizes) * 2) or min(sizes) * 20 < max(sizes):
        return False
    labels = [label for label, _ in rows]
    if not 1950 <= int(year) <= 2050 or any(like(name) and all(map(like, labels)) for like in _LIKENESSES):
        return not _HEADING.closes(name.removesuffix("s"))
    if _HEADING.within(name) or _HEADING.closes(name.removesuffix("s")) or all(map(place_code, labels)):
        return False
    raise InputError(
        f'The first row, "{name[:40]}" and {year}, is ambiguous: it may be the header or a row of data. '
        f'Add a header row, or write the header as "Total {year}".'
    )


def _are_units(cells: list[str]) -> bool:
    stated = [cell for cell in cells[1:] if not is_missing(cell)]
    return sum(map(_is_unit, stated)) * 2 > len(stated)


def _is_unit(text: str) -> bool:
    text = text.strip("()[]")
    short = text.count(" ") < 2 and len(text) < 14 and not text.startswith("% ")
    return short and not (text.isupper() and len(text) == 1) and stated_unit(f"({text})") != Unit()
