"""Splits a free headline into clauses, and finds the rows and columns that each one names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

from showtable.tools.tables.model import CellRef, Document, Table
from showtable.tools.tables.parse.periods import MONTHS, WEEKDAYS
from showtable.tools.vector.story.grammar import tidy
from showtable.tools.vector.story.series import Point, point_at
from showtable.tools.vector.subject.lexicon import singular, word_list

NAME = "§"
"""Stands in a clause for each name found, so that the words of a label are never read as a claim."""
UP = "".join(f"(?<!{verb} )" for verb in ("make", "makes", "made", "add", "adds", "take", "takes", "give"))
UP += r"up(?! to)"
"""A pattern for "up" as a direction, and not in "make up"."""

_TOKEN = re.compile(r"[$£€¥]?\d+(?:[.,]\d+)*(?:%|[a-z]{1,2}\b)?|[^\W\d_]+(?:['’][a-z]+)?")
_BREAK = re.compile(
    r";|, |\. | [–—-] | (?:but|while|whereas|yet|against|versus|vs) "
    r"| as (?=all |the rest|§ (?:r[io]s|f[ae]ll|gr[eo]w|decl|drop|climb|soar|surg|shr|slump))"
)
_FIGURE_FOLLOWS = re.compile(r"\s?(?:×|-fold|(?:in|out of|to|of) \d|times|points?|pts?|per ?cent|years)")
_ABBREVIATED = frozenset([*MONTHS, *WEEKDAYS, "sept"])

Cells = frozenset[CellRef]


@dataclass
class Run:
    """The cells of one column or row that share a unit."""

    name: str
    unit: str
    across: bool
    competes: bool
    """It is an item itself, not a total or an average."""
    points: list[Point] = field(default_factory=list)
    """Items only, oldest first if they are dated."""
    overall: list[Point] = field(default_factory=list)
    """Totals, averages and asides, which do not compete with the items."""

    @cached_property
    def dated(self) -> bool:
        return len(self.points) > 1 and all(point.time is not None for point in self.points)

    @cached_property
    def cells(self) -> Cells:
        return frozenset(point.ref for point in self.points + self.overall)

    @property
    def kin(self) -> tuple[int, bool, str]:
        """Runs may be compared if this is equal."""
        return self.points[0].ref.table, self.across, self.unit


@dataclass
class Clause:
    text: str
    names: list[Cells]
    """The cells of each name, in the order of their marks in the text."""

    def before(self, position: int) -> list[Cells]:
        return self.names[: self.text.count(NAME, 0, position)]

    def after(self, position: int) -> list[Cells]:
        return self.names[self.text.count(NAME, 0, position) :]

    def covers(self, run: Run) -> bool:
        return any(run.cells <= name for name in self.names)

    def picked(self, run: Run) -> list[Point]:
        """The cells that the clause singles out within a run."""
        cells = {cell for name in self.names if not run.cells <= name for cell in run.cells & name}
        return [point for point in run.points + run.overall if point.ref in cells] if cells else []

    def runs(self, runs: list[Run]) -> list[Run]:
        """The runs that the clause is about: where its names cross, else all that they touch."""
        touched = [run for run in runs if any(not run.cells.isdisjoint(name) for name in self.names)]
        return [run for run in touched if self.covers(run) and self.picked(run)] or touched or runs


def runs_of(document: Document) -> list[Run]:
    runs = []
    for index, table in enumerate(document.tables):
        groups: dict[str, list[int]] = {}
        for number, row in enumerate(table.rows):
            groups.setdefault(row.group, []).append(number)
            runs += _runs(index, table, [number], table.value_columns, across=True)
        blocks = [*groups.values(), *([range(len(table.rows))] if len(groups) > 1 else [])]
        for rows, column in product(blocks, table.value_columns):
            runs += _runs(index, table, rows, [column], across=False)
    return runs


def _runs(index: int, table: Table, rows: Sequence[int], columns: list[int], across: bool) -> list[Run]:
    by_unit: dict[str, Run] = {}
    for number, place in product(rows, columns):
        row, column = table.rows[number], table.columns[place]
        quantity, point = row.cells[place].quantity, point_at(table, CellRef(index, number, place), across)
        if quantity and point:
            name, owner, member = (table.label(number), row, column) if across else (column.name, column, row)
            run = by_unit.setdefault(quantity.unit, Run(name, quantity.unit, across, owner.kind == "item"))
            (run.points if member.kind in ("item", "other") else run.overall).append(point)
    for run in by_unit.values():
        if run.dated:
            run.points.sort(key=lambda point: point.time or 0)
    return [run for run in by_unit.values() if not across or len(run.cells) > 1]


def _words(text: str) -> tuple[str, ...]:
    words = (singular(word.replace("’", "'")) for word in _TOKEN.findall(text.lower()))
    return tuple(word[:3] if word in _ABBREVIATED else word for word in words)


class _Name(NamedTuple):
    words: tuple[str, ...]
    cells: list[CellRef]
    prose: bool


def _names(document: Document) -> Iterator[_Name]:
    for index, table in enumerate(document.tables):
        columns, groups = table.value_columns, dict[str, list[CellRef]]()
        named: list[tuple[str, list[CellRef], bool]] = []
        for number, row in enumerate(table.rows):
            cells = [CellRef(index, number, column) for column in columns]
            groups.setdefault(row.group, []).extend(cells)
            texts = zip(row.cells, table.columns, strict=True)
            named += [
                (cell.text, cells, c.role == "text") for cell, c in texts if c.role in ("label", "text")
            ]
        for column in columns:
            cells = [CellRef(index, number, column) for number in range(len(table.rows))]
            named.append((table.columns[column].name, cells, False))
        named += [(group, cells, False) for group, cells in groups.items()]
        named.append((table.title, [cell for cells in groups.values() for cell in cells], True))
        for text, cells, prose in named:
            forms = (
                tidy(text),
                re.sub(r"\(.*?\)", "", text),
                re.sub(r"(?i)^(yes|no) ?[,:–—-] .*", r"\1", text),
            )
            for words in set(map(_words, forms)) - {()}:
                yield _Name(words, cells, prose)


def clauses_of(headline: str, document: Document, topic: str) -> list[Clause]:
    text = headline.lower().replace(NAME, " ")
    spans, words = [found.span() for found in _TOKEN.finditer(text)], _words(text)
    wanted, places = set(words), dict[str, list[tuple[_Name, int]]]()
    for name in _names(document):
        for offset, word in enumerate(name.words):
            if word in wanted:
                places.setdefault(word, []).append((name, offset))
    vague = word_list("claim").union(*map(word_list, ("function", "preposition", "auxiliary")))
    headers = " ".join(c.name for table in document.tables for c in table.columns if c.role != "value")
    shared = vague.union(_words(f"{topic} {document.title} {headers}"))
    pieces, names, done, start = [], [], 0, 0
    while start < len(words):
        length, cells = _longest_name(words[start:], places.get(words[start], []), shared)
        end = spans[start + max(length, 1) - 1][1]
        numeric = length == 1 and words[start][0].isdigit()
        if numeric and (
            _FIGURE_FOLLOWS.match(text, end) or re.search(r"\d (?:in|to|of) $", text[: spans[start][0]])
        ):
            length = 0
        if length:
            pieces += [text[done : spans[start][0]], NAME]
            names.append(cells)
            done = end
        start += max(length, 1)
    marked = re.sub(r"[“”\"‘]", "", "".join(pieces) + text[done:]).replace("’", "'")
    remaining = iter(names)
    return [Clause(part, [next(remaining) for _ in range(part.count(NAME))]) for part in _BREAK.split(marked)]


def _longest_name(
    words: tuple[str, ...], places: list[tuple[_Name, int]], shared: frozenset[str]
) -> tuple[int, Cells]:
    """How many of these words belong to a name, and the cells of every name that fits as well."""
    fits: dict[tuple[int, bool], set[CellRef]] = {}
    for name, offset in places:
        pairs = zip(words, name.words[offset:], strict=False)
        length = next(
            (i for i, (a, b) in enumerate(pairs) if a != b), min(len(words), len(name.words) - offset)
        )
        whole = length == len(name.words)
        if not whole and length < 4:
            # A fragment must begin and end with a telling word.
            while length and (words[length - 1] in shared or not words[length - 1].isalpha()):
                length -= 1
            if name.prose or words[0] in shared or not words[0].isalpha():
                continue
        if length:
            fits.setdefault((length, whole), set()).update(name.cells)
    best = max(fits, default=(0, False))
    return best[0], frozenset(fits.get(best, ()))
