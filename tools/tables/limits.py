"""How much input is accepted, and the refusals for more."""

import math
from dataclasses import dataclass

from showtable.tools.errors import InputError
from showtable.tools.tables.model import Document
from showtable.tools.tables.parse.agreement import agrees

MAX_BYTES = 50 * 2**20
MAX_UNPACKED_BYTES = 100 * 2**20
MAX_ROWS = 500_000
MAX_INPUT_CELLS = 15_000_000
MAX_SHEET_CELLS = 1_500_000
"""A workbook's cell takes a hundred times as long to read as a CSV file's."""
MAX_VALUES = 5_000
MAX_CELLS = 20_000
MAX_CELL_LENGTH = 5_000
MAX_CHARACTERS = 1_000_000
MAX_SPAN = 1_000
MAX_DEPTH = 8

_ROWS_AROUND = 100
"""Headers, titles and notes, which are not data rows."""
_ADVICE = "Draw part of it with --top N or --columns, or summarise it with --by."
_SAVE_LESS = "Save a smaller part of it."


class TooMuchToDraw(InputError):
    """The input can be read, and a summary of it could be drawn."""


@dataclass
class Budget:
    """What a reader may still take in. Spending as it goes lets it refuse a huge input early."""

    cells: int = MAX_INPUT_CELLS
    characters: int = MAX_UNPACKED_BYTES
    rows: int = MAX_ROWS + _ROWS_AROUND
    drawn: bool = False
    sheet: bool = False

    @classmethod
    def for_sheet(cls) -> "Budget":
        return cls(MAX_SHEET_CELLS, sheet=True)

    @classmethod
    def for_drawing(cls) -> "Budget":
        """What is drawn must be far smaller than what may be summarised."""
        return cls(MAX_CELLS, MAX_CHARACTERS, MAX_CELLS, drawn=True)

    def foresee(self, cells: int = 0, rows: int = 0) -> None:
        if cells <= self.cells and rows <= self.rows:
            return
        if self.drawn:
            raise TooMuchToDraw(
                f"The table is past the limit of {MAX_VALUES:,} values, or {MAX_CELLS:,} cells. {_ADVICE}"
            )
        if self.sheet and rows <= self.rows:
            raise InputError(f"The sheet is past the limit of {MAX_SHEET_CELLS:,} cells. Save it as CSV.")
        limit = f"{MAX_ROWS:,} rows" if rows > self.rows else f"{MAX_INPUT_CELLS:,} cells"
        raise InputError(f"The input is past the limit of {limit}. {_SAVE_LESS}")

    def spend_rows(self, rows: int, cells: int) -> None:
        self.foresee(cells, rows)
        self.cells -= cells
        self.rows -= rows

    def spend(self, texts: list[str]) -> None:
        """Charge for one row."""
        length = sum(map(len, texts))
        if length > MAX_CELL_LENGTH and (longest := max(map(len, texts))) > MAX_CELL_LENGTH:
            raise long_cell(f"{longest:,}")
        self.spend_rows(1, len(texts))
        self.spend_characters(length)

    def spend_characters(self, length: int) -> None:
        self.characters -= length
        if self.characters < 0:
            most, advice = (MAX_CHARACTERS, _ADVICE) if self.drawn else (MAX_UNPACKED_BYTES, _SAVE_LESS)
            raise InputError(f"The table has more than {most:,} characters of text. {advice}")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"The input is larger than the limit of {MAX_BYTES >> 20} MB. {_SAVE_LESS}")


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB. Save it as CSV."
        )


def check_values(document: Document) -> None:
    values = sum(
        cell.quantity is not None for table in document.tables for row in table.rows for cell in row.cells
    )
    check_drawn(values)


def check_drawn(values: int, cells: int = 0) -> None:
    if values > MAX_VALUES:
        raise TooMuchToDraw(f"The table has {values:,} values, and the limit is {MAX_VALUES:,}. {_ADVICE}")
    Budget.for_drawing().foresee(cells)


def check_document(document: Document) -> None:
    """Hold a Document that `read_table` did not make to the same limits, and its values to their text."""
    if not document.tables:
        raise InputError("No table was found.")
    budget = Budget.for_drawing()
    budget.spend([document.title, *document.notes])
    for table in document.tables:
        if not table.rows or not table.columns:
            raise InputError("The table has a header but no data rows.")
        budget.spend([table.title, *table.notes, *(c.name + c.shown for c in table.columns)])
        for row in table.rows:
            if len(row.cells) != len(table.columns):
                raise InputError(
                    f"A row has {len(row.cells)} cells, but the header has {len(table.columns)}."
                )
            budget.spend([cell.text + row.shown * (not c) for c, cell in enumerate(row.cells)])
            numbers = [n for c in row.cells if (q := c.quantity) for n in (q.value, *(q.span or ()))]
            if not all(map(math.isfinite, [*numbers, row.time or 0])):
                raise InputError("The table has a value that is not a finite number.")
            for cell in row.cells:
                if cell.quantity and not agrees(cell.text, cell.quantity, row):
                    raise InputError(
                        f'The cell "{cell.text[:40]}" has the value {cell.quantity.value:.15g}, which its '
                        "text does not say. Edit the table's text, not its dump, and read it again."
                    )
    check_values(document)


def long_cell(length: str) -> InputError:
    return InputError(f"A cell has {length} characters, and the limit is {MAX_CELL_LENGTH:,}.")
