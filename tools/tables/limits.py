"""How much input is accepted, and the refusals for more."""

import math
from dataclasses import dataclass

from showtable.tools.errors import InputError
from showtable.tools.tables.model import Document
from showtable.tools.tables.parse.agreement import agrees

MAX_BYTES = 10 * 2**20
MAX_UNPACKED_BYTES = 100 * 2**20
MAX_VALUES = 5_000
MAX_CELLS = 20_000
MAX_CELL_LENGTH = 5_000
MAX_CHARACTERS = 1_000_000
MAX_SPAN = 1_000
MAX_DEPTH = 8

_ADVICE = "Draw part of it with --top N or --columns."


@dataclass
class Budget:
    """What a reader may still take in. Spending as it goes lets it refuse a huge input early."""

    cells: int = MAX_CELLS
    characters: int = MAX_CHARACTERS
    rows: int = MAX_CELLS

    @classmethod
    def before_cut(cls, *, rows: bool, columns: bool) -> "Budget":
        """Input that is to be cut down may be as large as a file can hold."""
        if not rows and not columns:
            return cls()
        return cls(MAX_BYTES // 2, MAX_UNPACKED_BYTES, MAX_BYTES // 4 if rows else MAX_CELLS)

    def foresee(self, cells: int) -> None:
        if cells > self.cells:
            raise _too_many_cells()

    def spend(self, texts: list[str]) -> None:
        """Charge for one row."""
        length = sum(map(len, texts))
        if length > MAX_CELL_LENGTH and (longest := max(map(len, texts))) > MAX_CELL_LENGTH:
            raise long_cell(f"{longest:,}")
        self.cells -= len(texts)
        self.characters -= length
        self.rows -= 1
        if self.cells < 0 or self.rows < 0:
            raise _too_many_cells()
        if self.characters < 0:
            raise InputError(f"The table has more than {MAX_CHARACTERS:,} characters of text. {_ADVICE}")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            "The input is larger than the limit of 10 MB. Save a smaller part; "
            "--top N and --columns can then choose what to draw."
        )


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            "The workbook unpacks to more than the limit of 100 MB. Save a smaller part; "
            "--top N and --columns can then choose what to draw."
        )


def check_values(document: Document) -> None:
    values = sum(
        cell.quantity is not None for table in document.tables for row in table.rows for cell in row.cells
    )
    if values > MAX_VALUES:
        raise InputError(f"The table has {values:,} values, and the limit is {MAX_VALUES:,}. {_ADVICE}")


def check_document(document: Document) -> None:
    """Hold a Document that `read_table` did not make to the same limits, and its values to their text."""
    if not document.tables:
        raise InputError("No table was found.")
    budget = Budget()
    budget.spend([document.title, *document.notes])
    for table in document.tables:
        if not table.rows or not table.columns:
            raise InputError("The table has a header but no data rows.")
        budget.spend([table.title, *table.notes, *(column.name for column in table.columns)])
        for row in table.rows:
            if len(row.cells) != len(table.columns):
                raise InputError(
                    f"A row has {len(row.cells)} cells, but the header has {len(table.columns)}."
                )
            budget.spend([cell.text for cell in row.cells])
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


def _too_many_cells() -> InputError:
    return InputError(
        f"The table is past the limit of {MAX_VALUES:,} values, or {MAX_CELLS:,} cells in all. {_ADVICE}"
    )
