"""What came with a file, cut down to what a reader needs: its caveats, and who it is from."""

import re
from collections.abc import Iterable, Sequence

from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.model import CellRef, Document
from showtable.tools.tables.shape.words import is_said, listing

_COPYRIGHT = re.compile(r"(?:©|\(c\)|Copyright(?: ©)?) ?(?=\w)(.+?)(?:\. All rights reserved)?\.?", re.I)
_SOURCE = re.compile(r"(?:Data s|S)ources?: *(.+)")
_DATED = re.compile(r"(?:[^\W\d]{2,6} )?(\d{4}): (?=\w)")
_NEXT_DATED = re.compile(r" (?=[A-Z][^\W\d]{1,5} \d{4}: \w)")
_STAMP = re.compile(r"[\d./ T-]+\d\d:\d\d:\d\d\S*|\d{3,}-0\d{3,}(?:-\d+)*")
"""When a file was made, or the number of its table."""


def without_metadata(document: Document, topic: str) -> Document:
    """The terminal says what went."""
    idle: list[str] = []
    said = " ".join([topic, document.title, *(table.title for table in document.tables)])

    def edited(notes: Sequence[str]) -> tuple[str, ...]:
        idle.extend(note for note in notes if _is_metadata(note, said))
        kept = _apart(note for note in notes if note not in idle)
        return tuple(f"Source: {found[1]}" if (found := _COPYRIGHT.fullmatch(n)) else n for n in kept)

    tables = tuple(table.model_copy(update={"notes": edited(table.notes)}) for table in document.tables)
    update = {"tables": tables, "notes": edited(document.notes), "remarks": _apart(document.remarks)}
    if idle:
        told = f"Not printed, as the file's own record-keeping: {listing([f'“{n}”' for n in idle])} (--all)."
        update["assumptions"] = (*document.assumptions, told)
    return document.model_copy(update=update)


def _apart(notes: Iterable[str]) -> tuple[str, ...]:
    """One cell may hold a note for each of several years."""
    return tuple(part for n in notes for part in (_NEXT_DATED.split(n) if _DATED.match(n) else [n]))


def dated_notes(document: Document) -> dict[str, CellRef]:
    """The notes about one year of a long line, as "From 2011: new census" is. They stand beside that year."""
    found = [(note, int(year[1])) for note in document.remarks if (year := _DATED.match(note))]
    if not 0 < len(found) < 4 or len(document.tables) != 1:
        return {}
    (table,) = document.tables
    if table.order != "time" or len(table.value_columns) != 1 or len(table.rows) < 25 or table.groups != [""]:
        return {}
    (c,), printed = table.value_columns, {*document.notes, *table.notes}
    rows = [(int(row.time), r) for r, row in enumerate(table.rows) if row.time and row.cells[c].quantity]
    years = dict(rows) if len(dict(rows)) == len(rows) else {}
    return {n: CellRef(0, years[y], c) for n, y in found if y in years and n in printed and len(n) < 90}


def _is_metadata(note: str, said: str) -> bool:
    key, colon, value = note.rstrip(".").partition(": ")
    if not colon:
        return note.replace(" ", "").isalpha() and note.casefold() in said.casefold()
    unfiltered = claim_of(value) == "overall" and is_said(value, key)  # "Category: All categories"
    # "Population: Germany, reference date" only lists what the database was asked for.
    titled = is_said(key, said) and "," in value and is_said(value.partition(",")[0], said)
    titled = titled and len(value.split()) < 4 and not any(map(str.isdigit, value))
    return unfiltered or titled or (_STAMP.fullmatch(value) is not None and not _SOURCE.match(note))


def with_one_source(notes: Sequence[str]) -> tuple[list[str], str]:
    """The other notes, and a line that names every source."""
    named = [found[1] for note in notes if (found := _SOURCE.fullmatch(note))]
    others = [note for note in notes if not _SOURCE.fullmatch(note)]
    return others, f"Source{'s' * (len(named) > 1)}: {'; '.join(named)}" if named else ""
