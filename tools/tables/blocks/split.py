"""Sorting the lines of each table into its title, names, sections, rows and notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from showtable.tools.tables.blocks.boundaries import Run, lone_text, split_runs
from showtable.tools.tables.blocks.header import column_names
from showtable.tools.tables.blocks.rows import BodyRow, PackedRows, column_of
from showtable.tools.tables.formats.grid import Convention, Grid, Line, Packed, is_note
from showtable.tools.tables.limits import Budget
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.parse.quantity import is_figure
from showtable.tools.tables.parse.units import Unit, sentence_unit
from showtable.tools.tables.reading import Reading

_BULLET = re.compile(r"[-–•] +")

_DETAIL = re.compile(r"(?!table|title|report)[^:]{1,25}: ", re.IGNORECASE)


@dataclass
class Block:
    """One rectangular table of text."""

    names: list[str]
    rows: Sequence[BodyRow]
    title: str = ""
    banner: str = ""
    """A header that spans all the names."""
    notes: list[str] = field(default_factory=list)
    convention: Convention = "point"
    reading: Reading = field(default_factory=Reading)
    """What was asked of it. An entry that names nothing here is passed over."""
    topic: str = ""
    missing: tuple[str, ...] = ()
    """The codes for no value that have been taken out of its cells."""
    codes: dict[str, set[str]] = field(default_factory=dict)
    """The same, by the name of their column."""

    def column(self, index: int) -> list[str]:
        return column_of(self.rows, index)


def split_grid(grid: Grid, budget: Budget) -> list[Block]:
    """A block has no rows if its header stood alone."""
    blocks = [_block(run, grid.convention, budget) for run in split_runs(grid.lines)]
    if blocks:
        blocks[0].title = " · ".join(filter(None, (grid.title, blocks[0].title)))
        blocks[-1].notes += grid.notes
    return blocks


def _block(run: Run, convention: Convention, budget: Budget) -> Block:
    packed = [part for line in run.body for part in line.following]
    width = max([*(len(line.cells) for line in [*run.header, *run.body]), *(part.width for part in packed)])
    budget.foresee(width * (len(run.body) + sum(part.rows for part in packed)))
    names, banner = column_names([line.cells for line in run.header])
    above = [text.removeprefix("# ") for text in run.above]
    titles = (
        text
        for text in above
        if not is_note(text)
        and sentence_unit(text) == Unit()
        and not (len(above) > 1 and _DETAIL.match(text))
    )
    title = next(titles, "")
    lone = [lone_text(line) if width > 1 else "" for line in run.body]
    end = next((i + 1 for i in reversed(range(len(lone))) if not lone[i]), 0)
    end = next((i for i in range(end, len(lone)) if _is_remark(run.body[i], lone[i])), len(lone))
    rows = _rows(run.body[:end], lone, width)
    names += [""] * (width - len(names))
    notes = [text for text in above if text != title]
    notes += [text for text in lone[:end] if is_note(text)] + _remarks(lone[end:])
    return Block(names, rows, title.rstrip(":"), banner, notes, convention)


def _rows(body: list[Line], lone: list[str], width: int) -> Sequence[BodyRow]:
    sections = _sections(body, lone)
    rows: list[BodyRow] = []
    bulk: dict[int, list[tuple[Packed, str]]] = {}
    outer = inner = ""
    headings: list[str] = []
    for i, line in enumerate(body):
        if i in sections:
            headings.append(lone[i].rstrip(":"))
        elif not (lone[i] and is_note(lone[i])) and "".join(line.cells).strip("-–— "):
            if headings:  # several in a row are a section of sections
                outer, inner, headings = " · ".join(headings[:-1])[:500] or outer, headings[-1], []
            cells = line.cells
            if inner and (bullet := _BULLET.match(cells[0])):
                cells = [cells[0][bullet.end() :], *cells[1:]]
            cells += [""] * (width - len(cells))
            rows.append(BodyRow(cells, f"{outer} · {inner}" if outer else inner, line.strong))
        for part in line.following:
            bulk.setdefault(len(rows), []).append((part, f"{outer} · {inner}" if outer else inner))
    if not bulk:
        return rows
    parts = bulk.get(0, [])
    for count, row in enumerate(rows, 1):
        parts += [(Packed(row.cells, 1), row.group), *bulk.get(count, ())]
    return PackedRows(parts, width)


def _remarks(texts: list[str]) -> list[str]:
    """Bullets join the line that leads to them."""
    remarks: list[list[str]] = []
    for text in texts:
        if remarks and (bullet := _BULLET.match(text)):
            remarks[-1].append(text[bullet.end() :])
        else:
            remarks.append([text])
    return [f"{lead.rstrip(':')}: {'; '.join(items)}" if items else lead for lead, *items in remarks]


def _is_remark(line: Line, text: str) -> bool:
    """Under the table, a lone cell is a remark or else a label whose values are missing."""
    if is_figure(text) or is_period(text):
        return False
    sentence = len(text) > 60 or ": " in text or (text.endswith(".") and text.count(" ") > 1)
    return line.strong or sentence or is_note(text)


def _sections(body: list[Line], lone: list[str]) -> set[int]:
    """Which lone cells head the rows under them. The others are labels with no values."""
    margin = min((line.indent for line in body[:50]), default=0)
    found = [
        i
        for i, line in enumerate(body[:-1])
        if lone[i]
        and not is_note(lone[i])
        and (line.indent == margin or (line.strong and not is_figure(lone[i])))
    ]
    if not found:
        return set()
    labels = ["".join(line.cells[margin : margin + 1]) for i, line in enumerate(body) if not lone[i]]
    # Unmarked, they count only if the table opens with one and each has rows of its own.
    regular = len(found) > 1 and found[0] == 0 and all(b - a > 2 for a, b in pairwise([*found, len(body)]))
    if not any(labels) or (regular and not (is_period(lone[0]) and is_period(labels[0]))):
        return set(found)
    bullets = [_BULLET.match(line.cells[0]) is not None for line in body]
    return {i for i in found if body[i].strong or lone[i].endswith(":") or bullets[i + 1] > bullets[i]}
