"""Markdown: pipe tables, and the titles and notes round them.

Rows are split here because a standard parser silently drops the cells past the header's width, and
gives up on a table whose header is uneven. The text inside a cell is left to markdown-it.
"""

import re
from bisect import bisect
from dataclasses import dataclass, field

from showtable.tools.tables.formats.grid import Grid, Line, Source, clean, is_note, qualifies, trimmed
from showtable.tools.tables.formats.inline import is_strong, may_be_marked_up, plain
from showtable.tools.tables.limits import MAX_CELL_LENGTH, Budget
from showtable.tools.tables.parse.units import Unit, sentence_unit

_RULE = re.compile(r"[-–—|:=+ \t]*+")
_RULE_LINE = re.compile(r"^[ \t>]*+(?=[-:| \t]*\|)[:| \t]*+-[-:| \t]*+$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---\n\w+:.{0,2000}?\n---\n", re.DOTALL)
_LINE = re.compile(r"(\s*)(?>> ?)*+(.*)")
_PIPE = re.compile(r"(?<!\\)\|")
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_BULLET = re.compile(r"(?:[-*+•]|\d{1,2}[.)]) +(.*)")
_CAPTION = re.compile(r"<caption|(?:Table|Figure|Exhibit) ?[\d.]*[:.] ", re.IGNORECASE)
_CAPTION_LEVEL = 7
_LEAD_IN_LEVEL = 8
_NEARBY = 30
"""Lists and footnotes more lines than this from a table belong to the report's prose."""


def has_pipe_table(text: str) -> bool:
    return "|" in text and _RULE_LINE.search(text) is not None


def read_markdown(text: str, budget: Budget) -> Source:
    lines = []
    front_matter = _FRONT_MATTER.match(text)
    for found in _LINE.finditer(text, front_matter.end() if front_matter else 0):
        if found[1].count("\n") > 1:
            lines.append("")
        line = found[2].rstrip()
        budget.spend(_cells(line) if line[:1] == "|" else [])
        lines.append(line)
    page = _Page()
    tabular = [n for n, line in enumerate(lines) if _is_tabular(line, lines[n - 1])]
    at = 0
    while at < len(lines):
        if end := _table_end(lines, at):
            page.add(Grid(_rows(lines[at:end])))
        elif lines[at].lower().startswith(("<table", "<thead", "<tr")):
            from showtable.tools.tables.formats.html import read_html

            closing = (i + 1 for i in range(at, len(lines)) if "</table>" in lines[i].lower())
            end = next(closing, len(lines))
            for grid in read_html("\n".join(lines[at:end]), budget).grids:
                page.add(grid)
        elif bisect(tabular, at - _NEARBY) == bisect(tabular, at + _NEARBY):
            page.pass_over(lines[at][:MAX_CELL_LENGTH])
        else:
            page.read(lines[at][:MAX_CELL_LENGTH], lines[at + 1] if at + 1 < len(lines) else "")
        at = end or at + 1
    return page.finish()


def _is_tabular(line: str, above: str) -> bool:
    return line[:2].lower() in ("<t", "</") or ("|" in line and (line[0] == "|" or "|" in above))


def _cells(line: str) -> list[str]:
    inner = line.removeprefix("|")
    return trimmed(list(map(str.strip, _PIPE.split(inner) if "\\" in inner else inner.split("|"))))


def _is_rule(line: str) -> bool:
    """A header's underline or a border, but not a row of dashes that stand for missing values."""
    return _RULE.fullmatch(line) is not None and bool(line.strip("| \t"))


def _table_end(lines: list[str], start: int) -> int | None:
    def in_table(line: str) -> bool:
        return "|" in line or (line[:1] in "+-=" and "+" in line and _is_rule(line))

    if "|" not in lines[start]:
        return None
    fenced = lines[start][0] == "|"
    second = lines[start + 1] if start + 1 < len(lines) else ""
    even = second.count("|") == lines[start].count("|") and not lines[start].endswith(".")
    if not fenced and not (second and _is_rule(second)) and not even:
        return None
    end = start + 1
    while end < len(lines):
        # Tables pasted from a chat often have an empty line between rows.
        resumes = fenced and not lines[end] and "".join(lines[end + 1 : end + 2]).startswith("|")
        if not (in_table(lines[end]) or resumes):
            break
        end += 1
    return end


def _rows(lines: list[str]) -> list[Line]:
    rows: list[Line] = []
    bold_labels = 0
    for line in lines:
        if line and _is_rule(line):
            if rows and "|" in line and (len(rows) == 1 or "--" in line):
                rows[-1] = rows[-1]._replace(header=True)
            continue
        cells = _cells(line)
        if not may_be_marked_up(line):
            rows.append(Line(trimmed(list(map(clean, cells)))))
            continue
        strong = bool(cells) and all(is_strong(cell) for cell in cells if cell)
        bold_labels += bool(cells) and not strong and is_strong(cells[0])
        rows.append(Line(trimmed([plain(cell.replace("\\|", "|")) for cell in cells]), strong=strong))
    if bold_labels * 2 > len(rows):  # then a bold label alone is a row with no values, not a section
        return [row._replace(strong=False) if row.filled == 1 else row for row in rows]
    return rows


@dataclass
class _Page:
    """Gives each table the headings above it and the notes below it."""

    source: Source = field(default_factory=lambda: Source([]))
    headings: list[tuple[int, str]] = field(default_factory=list)
    """Those met since the last table or list, with their levels."""
    titles: list[list[tuple[int, str]]] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    units: list[str] = field(default_factory=list)
    """Sentences that give a unit. They belong to the next table, or else to the last."""
    after_table: bool = False
    caveat: str = ""
    """The last line read, if it may say how to read a table that comes next."""
    closing: str = ""
    """The last line read, if it follows a table. Should none come next, it is a note and no lead-in."""

    def read(self, line: str, below: str) -> None:
        if not line:
            return
        after_table, self.after_table, self.caveat, self.closing = self.after_table, False, "", ""
        if bullet := None if _is_rule(line.replace("*", "-")) else _BULLET.fullmatch(line):
            self.items.append(plain(bullet[1]))
            return
        self._end_list()
        if self.headings and self.headings[-1][0] == _LEAD_IN_LEVEL and line[0] != "`":
            self.headings.pop()  # it led in to more prose, not to a table
        if _is_rule(line.replace("*", "-")) or line.startswith(("```", "~~~", "![")):
            return
        if heading := _HEADING.match(line):
            self.headings.append((len(heading[1]), plain(heading[2].rstrip("# "))))
        elif re.fullmatch(r"={3,}|-{3,}", below):
            self.headings.append((1 if "=" in below else 2, plain(line)))
        elif not (text := plain(line)):
            return
        elif sentence_unit(text) != Unit():
            self.units.append(text)
        elif is_note(text):
            self._notes().append(text)
        elif is_strong(line) or _CAPTION.match(line):
            self.headings.append((_CAPTION_LEVEL, text))
        elif line[0] == line[-1] and line[0] in "*_":
            self._notes().append(text)
        elif text.endswith((".", ")")) and qualifies(text, below=after_table):
            if after_table:
                self._notes().append(text)
            else:
                self.caveat = text
        elif (
            len(text) <= 100
            and not text.endswith((".", "!", ","))
            and (self.source.grids or not self.headings)
        ):
            self.headings.append((_LEAD_IN_LEVEL, text))
            self.closing = text * (after_table and qualifies(text, below=True))
        elif len(self.headings) > 2:
            self._close_sections()

    def pass_over(self, line: str) -> None:
        """Of distant prose, only the headings that are still open count."""
        self._end_list()
        if heading := _HEADING.match(line):
            self.headings.append((len(heading[1]), plain(heading[2].rstrip("# "))))
        self._close_sections()

    def _close_sections(self) -> None:
        still_open: list[tuple[int, str]] = []
        for heading in self.headings:
            still_open = [*(outer for outer in still_open if outer[0] < heading[0]), heading]
        self.headings = [heading for heading in still_open if heading[0] < _CAPTION_LEVEL]

    def add(self, grid: Grid) -> None:
        self._end_list()
        firm = [heading for heading in self.headings if heading[0] < _LEAD_IN_LEVEL]
        own = [(_CAPTION_LEVEL, grid.title)] if grid.title else []
        # "Here are the figures:" introduces a table, but does not name it.
        self.titles.append(firm + own or [h for h in self.headings if not h[1].endswith(":")])
        self.headings = []
        grid.notes[:0], self.units = [*self.units, *filter(None, [self.caveat])], []
        self.after_table, self.caveat, self.closing = True, "", ""
        self.source.grids.append(grid)

    def finish(self) -> Source:
        self._end_list()
        self._notes().extend(filter(None, [*self.units, self.closing]))
        if self.titles and self.titles[0]:
            level, text = self.titles[0][0]
            later = [heading[0] for headings in self.titles for heading in headings][1:]
            if (later and level < min(later)) or (level == 1 and not later):
                self.source.title = text
                del self.titles[0][0]
        for grid, headings in zip(self.source.grids, self.titles, strict=True):
            grid.title = " · ".join(text.rstrip(":") for _, text in headings)
        return self.source

    def _notes(self) -> list[str]:
        return self.source.grids[-1].notes if self.source.grids else self.source.notes

    def _end_list(self) -> None:
        """A list is one note, opened by the headings that led to it."""
        if not self.items:
            return
        # Above the first table, the first heading is the title whatever follows it.
        kept = (
            self.headings[:1]
            if not self.source.grids and self.headings[:1] and self.headings[0][0] < _CAPTION_LEVEL
            else []
        )
        lead = " · ".join(text.rstrip(":") for _, text in self.headings[len(kept) :])
        self._notes().append(
            (f"{lead}: " if lead else "") + "; ".join(self.items)[: MAX_CELL_LENGTH - len(lead) - 2]
        )
        self.headings, self.items = kept, []
