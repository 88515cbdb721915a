"""Figures in written words are slots, which code fills from the cells."""

import re
from typing import cast

from showtable.tools.tables.model import Document
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.story.claims import Cells, Figure, Take
from showtable.tools.vector.story.claims.cells import Sheet, Untrue, key

SLOT_GUIDE = (
    "Write each figure as a slot, with names spelt as in the table. {ROW} or {ROW|COLUMN} is a cell, and "
    "{GROUP|ROW|COLUMN} one in a section. {sum: A; B}, {mean: A; B} and {share: A; B} are of those rows or "
    "columns, and {sum: COLUMN} of a whole column. {difference: A; B} has no sign, and between percentages "
    "it is a bare number of points. {change: FROM; TO} is a percentage with no sign, and {ratio: A; B} a "
    "bare multiple. A name that both sides share is given once: {change: 2019; 2024|Spain}."
)
SLOT = re.compile(r"\{([^{}]+)\}")
_TAKES = {"sum": "sum", "mean": "mean", "share": "share"}
_PAIRS = {"difference": "gap", "change": "percent_change", "ratio": "ratio"}


def fill(text: str, document: Document, typeset: Typesetter) -> str:
    """Text in braces that is no valid slot stays as it is."""

    def filled(slot: re.Match[str]) -> str:
        try:
            return _printed(slot[0], document, typeset)
        except Untrue:
            return slot[0]

    return SLOT.sub(filled, text)


def slot_faults(text: str, document: Document) -> list[str]:
    """Why each thing in braces would not be filled."""
    faults = []
    for slot in SLOT.finditer(text):
        try:
            _printed(slot[0], document, Typesetter(document))
        except Untrue as reason:
            faults.append(f"{slot[0]}: {reason}")
    return faults


def read_slot(slot: str, document: Document) -> tuple[Sheet, Figure]:
    inner = slot.strip().removeprefix("{").removesuffix("}")
    word, _, rest = inner.partition(":")
    word = key(word)
    operands = rest.split(";") if rest and word in _TAKES | _PAIRS else [inner]
    found = []
    for sheet in (Sheet(document, index) for index in range(len(document.tables))):
        named = [_cells(sheet, operand) for operand in operands]
        if None not in named:
            found.append((sheet, [cells for cells in named if cells]))
    if len(found) != 1:
        raise Untrue("Several tables have those names." if found else "No cells have those names.")
    sheet, sides = found[0]
    rows = list(dict.fromkeys(name for side in sides for name in side.rows))
    columns = list(dict.fromkeys(name for side in sides for name in side.columns))
    group = next((side.group for side in sides if side.group), None)
    if not rest or word not in _PAIRS:
        take = cast(Take, _TAKES.get(word, "value") if rest else "value")
        return sheet, Figure(rows=rows, columns=columns, group=group, take=take)
    if len(sides) != 2:
        raise Untrue(f"A {word} takes two cells, with a semicolon between them.")
    this, other = (
        Cells(rows=side.rows or rows, columns=side.columns or columns, group=side.group or group)
        for side in (sides[::-1] if word == "change" else sides)
    )
    return sheet, Figure(**dict(this), take=cast(Take, _PAIRS[word]), against=other)


def _cells(sheet: Sheet, operand: str) -> Cells | None:
    rows: list[str] = []
    columns: list[str] = []
    group = None
    for name in map(key, operand.split("|")):
        if name in sheet.names["rows"] and not rows:
            rows = [name]
        elif name in sheet.names["columns"] and not columns:
            columns = [name]
        elif name and name in map(key, sheet.table.groups) and group is None:
            group = name
        else:
            return None
    return Cells(rows=rows, columns=columns, group=group)


def _printed(slot: str, document: Document, typeset: Typesetter) -> str:
    sheet, figure = read_slot(slot, document)
    amount = sheet.figure(figure, None, forecast=True)
    like = sheet.ref(amount.block.rows[0], amount.block.columns[0])
    if amount.low != amount.high:
        if figure.take != "value" or len(amount.block.cells) > 1:
            raise Untrue("Nothing exact follows from a range or a rough figure.")
        return typeset.cell(like)
    if amount.unit in ("share", "percent_change"):
        return f"{_rounded(amount.value, document)}%"
    if amount.unit == "ratio" or (figure.take == "gap" and amount.unit == "%"):
        return _rounded(amount.value, document)
    if figure.take == "value" and sheet.is_rank(like.column):
        return typeset.cell(like)
    return typeset.number(amount.value, like, in_full=True)


def _rounded(value: float, document: Document) -> str:
    size = abs(value)
    text = f"{size:,.0f}" if size >= 10 else f"{float(f'{size:.2g}'):g}"
    return text if document.decimal_mark == "." else text.translate(str.maketrans(",.", ".,"))
