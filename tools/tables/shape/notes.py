"""What came with a file, cut down to what a reader needs: its caveats, and who it is from."""

import re
from collections.abc import Sequence

from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.model import Document
from showtable.tools.tables.shape.words import is_said, listing

_COPYRIGHT = re.compile(r"(?:©|\(c\)|Copyright(?: ©)?) ?(?=\w)(.+?)(?:\. All rights reserved)?\.?", re.I)
_SOURCE = re.compile(r"(?:Data s|S)ources?: *(.+)")
_STAMP = re.compile(r"[\d./ T-]+\d\d:\d\d:\d\d\S*|\d{3,}-0\d{3,}(?:-\d+)*")
"""When a file was made, or the number of its table."""


def without_metadata(document: Document, topic: str) -> Document:
    """The terminal says what went."""
    idle: list[str] = []
    said = " ".join([topic, document.title, *(table.title for table in document.tables)])

    def edited(notes: Sequence[str]) -> tuple[str, ...]:
        idle.extend(note for note in notes if _is_metadata(note, said))
        kept = (note for note in notes if note not in idle)
        return tuple(f"Source: {found[1]}" if (found := _COPYRIGHT.fullmatch(n)) else n for n in kept)

    tables = tuple(table.model_copy(update={"notes": edited(table.notes)}) for table in document.tables)
    update = {"tables": tables, "notes": edited(document.notes)}
    if idle:
        told = f"Not printed, as the file's own record-keeping: {listing([f'“{n}”' for n in idle])} (--all)."
        update["assumptions"] = (*document.assumptions, told)
    return document.model_copy(update=update)


def _is_metadata(note: str, said: str) -> bool:
    key, colon, value = note.rstrip(".").partition(": ")
    if not colon:
        return note.replace(" ", "").isalpha() and note.casefold() in said.casefold()
    unfiltered = claim_of(value) == "overall" and is_said(value, key)  # "Category: All categories"
    return unfiltered or (_STAMP.fullmatch(value) is not None and not _SOURCE.match(note))


def with_one_source(notes: Sequence[str]) -> tuple[list[str], str]:
    """The other notes, and a line that names every source."""
    named = [found[1] for note in notes if (found := _SOURCE.fullmatch(note))]
    others = [note for note in notes if not _SOURCE.fullmatch(note)]
    return others, f"Source{'s' * (len(named) > 1)}: {'; '.join(named)}" if named else ""
