"""What every format is read into: rows of plain text, with the few hints that the format gave."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from showtable.tools.tables.vocabulary import terms

Convention = Literal["point", "comma", "typed"]
"""The decimal mark that a format suggests. In `typed` formats a number was stored as a number."""

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_UNSEEN = re.compile(
    rf"{COLOUR_CODE.pattern}|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff\ufffe\uffff]"
)
_CAVEAT = terms("cells.caveat")
_CHATTER = re.compile(r"\b(?:I|[Ww]e|[Yy]our?|me)\b")
_NOTE = re.compile(
    rf"(?:{terms('cells.note').pattern})(?:\(s\))? ?\d? ?[:：]|[*†‡§※¹²³⁴-⁹©]|\[\w\] |n ?= ?\d", re.IGNORECASE
)


class Packed(NamedTuple):
    """Many rows, as one string for each column. A string for each cell takes ten times the memory."""

    columns: list[str]
    rows: int

    @classmethod
    def of(cls, columns: Sequence[Sequence[str]]) -> "Packed":
        """The cells are clean, so none holds a NUL."""
        return cls(list(map("\0".join, columns)), len(columns[0]))

    @property
    def width(self) -> int:
        return len(self.columns)

    def column(self, index: int) -> list[str]:
        return self.columns[index].split("\0") if index < self.width else [""] * self.rows


class Line(NamedTuple):
    """One row. An empty one is a gap."""

    cells: list[str]
    header: bool = False
    """The format calls it a header."""
    strong: bool = False
    """All of its text is bold, a heading or spans the table."""
    following: tuple[Packed, ...] = ()
    """The rows that come next, deep in a large table, where they are plainly data."""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def indent(self) -> int:
        """How many empty cells it opens with."""
        return next((c for c, cell in enumerate(self.cells) if cell), 0)


@dataclass
class Grid:
    """Rows that were typed together. They may hold titles, notes and more than one table."""

    lines: list[Line]
    title: str = ""
    notes: list[str] = field(default_factory=list)
    convention: Convention = "point"


@dataclass
class Source:
    grids: list[Grid]
    title: str = ""
    notes: list[str] = field(default_factory=list)
    fallback_title: str = ""
    """Used if the tables have no title of their own."""


def clean(text: str) -> str:
    """The text as a reader sees it, on one line unless that would run two figures together."""
    if text.isascii() and text.isprintable() and "  " not in text:
        return text.strip()
    text = unicodedata.normalize("NFC", _UNSEEN.sub("", text))
    lines = "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    return re.sub(r"(?<![\d%])\n|\n(?![\dA-Z])", " ", lines)


def trimmed(cells: list[str]) -> list[str]:
    """The cells without the empty ones at the end."""
    while cells and not cells[-1]:
        cells.pop()
    return cells


def qualifies(text: str, *, below: bool) -> bool:
    """Might this prose, next to a table, change what its figures mean?"""
    return len(text) <= 300 and (_CAVEAT.within(text) or (below and not _CHATTER.search(text)))


def is_note(text: str) -> bool:
    """Does it open like a source line or a footnote?"""
    return _NOTE.match(text) is not None
