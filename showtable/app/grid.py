"""The table as a grid: some of its rows, how its columns were read, and the table after an edit."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from showtable.app.work import CellEdit, Work
from showtable.tools.errors import InputError
from showtable.tools.tables.blocks.rows import BodyRow
from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.limits import Budget
from showtable.tools.tables.read import Loaded, column_roles
from showtable.tools.vector.plan.names import name_at

ROWS_AT_ONCE = 50


def grid(table: Loaded, work: Work, index: int, start: int) -> dict[str, Any]:
    index = min(index, len(table.blocks) - 1)
    block = table.blocks[index]
    start = min(start, len(block.rows) - 1) // ROWS_AT_ONCE * ROWS_AT_ONCE
    roles = column_roles(table, work.design.reading, work.topic)[index]
    return {
        "sheet": table.sheet,
        "sheets": table.sheets,
        "guessed": bool(work.encoding) or any("--encoding" in said for said in table.assumptions),
        "block": index,
        "blocks": [each.title or f"Table {n}" for n, each in enumerate(table.blocks, 1)],
        "columns": [
            {"text": name, "name": name_at(c, block.names), "role": "note" if role == "text" else role}
            for c, (name, role) in enumerate(zip(block.names, roles, strict=False))
        ],
        "rows": [row.cells for row in block.rows[start : start + ROWS_AT_ONCE]],
        "start": start,
        "step": ROWS_AT_ONCE,
        "count": len(block.rows),
    }


def edited(table: Loaded, edit: CellEdit) -> bytes:
    """A CSV file of its own, so that the picture is always of a file that the command line can read."""
    blocks = list(table.blocks)
    try:
        if edit.action == "note":
            blocks = [replace(block, notes=_reworded(block.notes, edit)) for block in blocks]
            table = replace(table, notes=tuple(_reworded(table.notes, edit)))
        else:
            blocks[edit.block] = _edited(blocks[edit.block], edit)
    except csv.Error as error:
        raise InputError(f"Those cells cannot be read: {error}.") from None
    except IndexError:
        raise InputError("The table has no such cell.") from None
    # A reader takes semicolons as the sign of decimal commas.
    delimiter = ";" if any(block.convention == "comma" for block in blocks) else ","
    width = max(2, *(len(block.names) for block in blocks))
    lines = (line + [""] * (width - len(line)) for line in _lines(table, blocks))
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(lines)
    return text.getvalue().encode()


def _edited(block: Block, edit: CellEdit) -> Block:
    names, rows = list(block.names), list(block.rows)
    if edit.action == "add":
        rows.append(BodyRow(_new_row(rows[-1].cells), rows[-1].group))
    elif edit.action == "remove":
        del rows[edit.row]
    else:
        pasted = edit.action == "paste"
        given = list(csv.reader(io.StringIO(edit.text), delimiter="\t")) if pasted else [[edit.text]]
        if edit.row >= len(rows) or edit.column >= len(names):
            raise IndexError
        width = max(len(names), edit.column + max(map(len, given), default=0))
        Budget().foresee(width * (len(rows) + len(given)))
        rows += [BodyRow([], rows[-1].group)] * (edit.row + len(given) - len(rows))
        for r, texts in enumerate(given, edit.row):
            old = names if r < 0 else rows[r].cells
            cells = [*old, *[""] * (width - len(old))]
            cells[edit.column : edit.column + len(texts)] = texts
            if r < 0:
                names = cells
            else:
                rows[r] = rows[r]._replace(cells=cells)
    return replace(block, names=names, rows=rows)


def _reworded(notes: Iterable[str], edit: CellEdit) -> list[str]:
    return [text for note in notes if (text := edit.text.strip() if note == edit.note else note)]


def _new_row(last: list[str]) -> list[str]:
    """Dashes stand for no value yet. A row with blanks would be read as a note or a section's name."""
    return ["New row", *["–"] * (len(last) - 1)]


def _lines(table: Loaded, blocks: list[Block]) -> Iterator[list[str]]:
    if title := table.title or table.fallback_title:
        yield from ([title], [])
    for n, block in enumerate(blocks):
        yield from [[]] * bool(n)
        yield from ([text] for text in (block.title, block.banner) if text)
        yield block.names
        group = ""
        for row in block.rows:
            if row.group not in ("", group):
                yield [row.group]
            group = row.group
            yield row.cells
        if notes := [*block.notes, *(table.notes if block is blocks[-1] else ())]:
            yield from ([], *([note] for note in notes))
