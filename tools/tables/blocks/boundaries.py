"""Finding where each table in a grid begins."""

import re
from dataclasses import dataclass, field

from showtable.tools.tables.blocks.header import has_values, header_depth, heads, reads_as_names
from showtable.tools.tables.formats.grid import Line, is_note
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.parse.quantity import is_figure, is_missing
from showtable.tools.tables.vocabulary import terms

_LOOK_AHEAD = 5
_NAMING = terms("columns.code") | terms("columns.identifier") | terms("columns.number")
_DAY = re.compile(r"\d+[-/.]\d+[-/.]\d+")
_PAGE = re.compile(
    r"[-– (]*(?:(?:page|seite|página|p\.) ?\d+(?: ?(?:/|of|von|de|sur) ?\d+)?"
    r"|continued(?: \w+){0,3}|end of report)[-– ).]*",
    re.I,
)


@dataclass
class Run:
    """The lines of one table."""

    above: list[str]
    header: list[Line]
    body: list[Line] = field(default_factory=list)


def split_runs(typed: list[Line]) -> list[Run]:
    typed = [Line([]) if _is_rule(line) else _unspread(line) for line in typed if not _is_page_mark(line)]
    typed = _with_closing_remarks(typed)
    lines = [line for line in typed if line.cells]
    if all(line.filled == 1 for line in lines):
        return _single_column(lines)
    gaps = [not before.cells for before, line in zip([Line([]), *typed], typed, strict=False) if line.cells]
    runs: list[Run] = []
    lone: list[Line] = []
    at = 0
    while at < len(lines):
        line, ahead = lines[at], lines[at + 1 : at + 1 + _LOOK_AHEAD]
        if runs and line.header and ahead and len(lines) - at <= _LOOK_AHEAD and _is_column(lines[at:]):
            runs[-1].body += lone
            return runs + _single_column(lines[at:])
        if lone_text(line) if runs else _precedes_header(line, ahead, any(gaps[at + 1 : at + 2])):
            lone.append(line)
        elif not runs or _starts_table(line, ahead, runs[-1], gaps[at], bool(lone)):
            if runs:  # of the lone rows between two tables, only the last is the next one's title
                title = lone[-1:] if lone and not is_note(lone_text(lone[-1])) else []
                if all(line.cells[0].startswith("#") for line in lone):  # unless they are its comments
                    title = lone
                runs[-1].body += lone[: len(lone) - len(title)]
                lone = title
            until = next((n for n in range(2, len(ahead) + 1) if gaps[at + n]), len(ahead) + 1)
            depth = header_depth(lines[at : at + until])
            runs.append(Run(list(map(_as_text, lone)), lines[at : at + depth], [] if depth else [line]))
            lone = []
            at += max(depth - 1, 0)
        elif line.cells not in [repeated.cells for repeated in runs[-1].header]:
            runs[-1].body += [*lone, line]
            lone = []
        at += 1
    if runs:
        runs[-1].body += lone
    while len(runs) > 1 and _is_preamble(runs[0]) and len(runs[0].above) < 50:
        preamble = runs.pop(0)
        runs[0].above[:0] = [*preamble.above, *map(_as_text, preamble.header + preamble.body)]
    return list(map(_with_details_above, runs))


def _with_closing_remarks(lines: list[Line]) -> list[Line]:
    """Words alone, after the last figure and a gap, are remarks, though a comma may have split them."""
    start = len(lines)
    while start > len(lines) - 12 and start and not _has_figure(lines[start - 1]):
        start -= 1
    tail = lines[start:]
    if start < 3 or len(tail) < 2 or tail[0].cells or not _has_figure(lines[start - 1]):
        return lines
    if any(line.header or line.strong for line in tail) or sum(line.filled > 1 for line in tail) > 2:
        return lines
    return [*lines[: start + 1], *(Line([_rejoined(line)], strong=True) for line in tail if line.cells)]


def _rejoined(line: Line) -> str:
    text = _as_text(line) if line.cells[0].endswith(":") else ", ".join(filter(None, line.cells))
    return re.sub(r"(?<=\d), (?=\d{3}\b)", ",", text)


def _has_figure(line: Line) -> bool:
    return bool(line.following) or any(map(is_figure, line.cells[1:]))


def _is_rule(line: Line) -> bool:
    """`# -----`, or the underscores above a statistics office's footnotes."""
    return len(line.cells) == 1 and len(line.cells[0]) > 4 and not line.cells[0].strip("#-_= ")


def _is_page_mark(line: Line) -> bool:
    """`Page 1 of 2`, where a long list was printed. The header that follows it is the same list's."""
    return (
        len(line.cells) < 4
        and not line.following
        and line.filled == 1
        and bool(_PAGE.fullmatch(line.cells[-1]))
    )


def _unspread(line: Line) -> Line:
    """A heading that spanned the table is often copied into each of its cells."""
    cells = line.cells
    if len(cells) < 4 or cells[0] != cells[-1] or len(set(cells)) > 1 or line.header or line.following:
        return line
    worded = (" " in cells[0] or len(cells[0]) > 7) and not (is_figure(cells[0]) or is_missing(cells[0]))
    return Line(cells[:1], strong=True) if worded else line


def lone_text(line: Line) -> str:
    """The text of a row that has one cell, or is a word such as `Source:` and what follows it."""
    if line.filled == 1:
        return line.cells[-1]
    first = line.cells[0]
    return _as_text(line) if first.endswith(":") and is_note(first) and not has_values(line.cells) else ""


def _as_text(line: Line) -> str:
    first, *rest = filter(None, line.cells)
    return f"{first.rstrip(':')}: {' '.join(rest)}" if rest else first


def _is_column(lines: list[Line]) -> bool:
    return all(len(line.cells) == 1 for line in lines) and all(is_figure(line.cells[0]) for line in lines[1:])


def _single_column(lines: list[Line]) -> list[Run]:
    lines = [line._replace(cells=line.cells[-1:]) for line in lines]
    if lines and lines[0].header:
        return [Run([], lines[:1], lines[1:])]
    start = next((i for i, line in enumerate(lines) if is_figure(line.cells[0])), None)
    if start is None:
        return []
    above = [line.cells[0] for line in lines[: max(start - 1, 0)]]
    return [Run(above, lines[len(above) : start], lines[start:])]


def _precedes_header(line: Line, ahead: list[Line], gap_after: bool) -> bool:
    """A title, a comment or an export detail, rather than the first table's first row."""
    below = ahead[0] if ahead else Line([""])
    if line.filled == 1:
        # Set over the later columns, it is a part of their names.
        spans = (
            not line.cells[0] and not gap_after and below.filled > 1 and len(line.cells) > below.indent + 1
        )
        return not spans
    remark = line.cells[0].endswith(":") or (
        line.cells[0].startswith("# ") and len(line.cells) != len(below.cells)
    )
    return remark and not line.header and not (has_values(line.cells) or has_values(below.cells))


def _starts_table(line: Line, ahead: list[Line], run: Run, gap: bool, titled: bool) -> bool:
    names = run.header[-1].cells if run.header else []
    if not ahead or (line.cells == names and not titled and not (line.header and gap)):
        return False
    if (line.header and gap) or ((gap or titled) and _heads_again(line, names, ahead[0])):
        return True
    renamed = line.cells[1:] == names[1:] and not is_figure(line.cells[-1])
    if not (line.header or line.strong or gap or titled or renamed) or has_values(line.cells):
        return False
    if renamed or (line.header and not ahead[0].header):
        return True
    if heads(line.cells, ahead[0].cells):
        # "Capital | Paris" may open a section of facts, with "Population | 2M" under it.
        return (
            line.strong or (not run.body and gap) or line.cells[:1] == names[:1] or reads_as_names(line.cells)
        )
    if not line.strong or sum(not is_missing(cell) for cell in line.cells) < 2:
        return False
    after_values = bool(run.body) and all(has_values(earlier.cells) for earlier in run.body[-3:])
    return titled or (after_values and len(ahead) > 1 and not is_figure(line.cells[-1]))


def _heads_again(line: Line, names: list[str], below: Line) -> bool:
    """The next section of an export has the same first header, though `7 days` may be among the rest."""
    same_corner = line.cells[:1] == names[:1] and line.cells[0] and not is_figure(line.cells[0])
    return bool(same_corner) and line.cells != names and is_figure(below.cells[-1])


def _with_details_above(run: Run) -> Run:
    """`Title,…` `Unit,…` `Released,…` and then, with no header, a figure for each period."""
    lines = run.header + run.body[:20]
    start = next((n for n, line in enumerate(lines) if is_period(line.cells[0])), 0)
    if start < 3 or any(line.header or len(line.cells) > 2 for line in lines):
        return run
    details, rest = lines[:start], lines[start:]
    if any(is_figure(line.cells[-1]) for line in details) or not all(is_period(x.cells[0]) for x in rest):
        return run
    title = [line.cells[-1] for line in details[:1] if line.cells[0].lower() == "title"]
    facts = [_as_text(line) for line in details[len(title) :] if line.filled > 1]
    return Run([*run.above, *title, *facts], [], run.body[start - len(run.header) :])


def _is_preamble(run: Run) -> bool:
    """Export details above the table: a few names, each with one fact."""
    lines = run.header + run.body
    if not run.body:
        return True
    if len(lines) > 8 or any(line.header or line.filled > 2 for line in lines):
        return False
    if len(run.body) < 3 and run.header and _DAY.search(run.header[0].cells[-1]):
        return True  # the day of the export is no header
    figures = sum(is_figure(line.cells[-1]) and not _NAMING.closes(line.cells[0]) for line in run.body)
    return figures * 2 <= len(run.body) or all(line.cells[0].endswith(":") for line in lines)
