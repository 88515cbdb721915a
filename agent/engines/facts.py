"""A table in words, and the geometry of a true picture of it, so that no model has to do sums."""

from collections.abc import Iterator

from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.model import Document, Table

MOST_PROPORTIONS = 300


def in_sentences(document: Document) -> str:
    """Every cell, one row a sentence."""
    sentences = []
    for table in document.tables:
        names = [column.name for column in table.columns]
        sentences += [table.title, ", ".join(filter(None, names))]
        for number, row in enumerate(table.rows):
            said = [
                f'{name} "{cell.text}"' if len(names) > 2 else f'"{cell.text}"'
                for index, (name, cell) in enumerate(zip(names, row.cells, strict=True))
                if cell.text and index != table.label_column and table.columns[index].role != "group"
            ]
            sentences.append(f"{_row_name(table, number)}: {', '.join(said)}")
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def proportions(document: Document) -> str:
    lines = [line for table in document.tables for line in _proportions(table)]
    if not lines or len(lines) > MOST_PROPORTIONS:
        return ""
    return "\n".join(["In a true picture, computed from the table:", *lines])


def _proportions(table: Table) -> Iterator[str]:
    items = [number for number, row in enumerate(table.rows) if row.kind in ("item", "other")]
    columns = [c for c in table.value_columns if table.columns[c].kind in ("item", "other")]
    quantities = {(r, c): q for r in items for c in columns if (q := table.rows[r].cells[c].quantity)}
    longest: dict[str, float] = {}
    for quantity in quantities.values():
        longest[quantity.unit] = max(longest.get(quantity.unit, 0), abs(quantity.value))
    groups = {g: [r for r in items if table.rows[r].group == g] for g in table.groups}
    wholes = [(rows, [c]) for rows in groups.values() for c in columns] + [([r], columns) for r in items]
    shares: dict[tuple[int, int], float] = {}
    for rows, parts in wholes:
        cells = [(r, c) for r in rows for c in parts if (r, c) in quantities]
        total = sum(quantities[cell].value for cell in cells)
        if total and is_whole(table, rows, parts):
            shares |= {cell: quantities[cell].value / total for cell in cells}
    for (r, c), quantity in quantities.items():
        if longest[quantity.unit]:
            length = f"{abs(quantity.value) / longest[quantity.unit]:.0%} as long as the longest bar"
            length += f" in {quantity.unit}" if quantity.unit and len(longest) > 1 else ""
            below = ", on the negative side" if quantity.value < 0 else ""
            angle = f", or a slice of {360 * shares[r, c]:.0f} degrees" if (r, c) in shares else ""
            cell = f"{_row_name(table, r)}, {table.columns[c].name}, {table.rows[r].cells[c].text}"
            yield f"- {cell}: {length}{below}{angle}"


def _row_name(table: Table, row: int) -> str:
    names = (f'"{name}"' for name in (table.rows[row].group, table.label(row)) if name)
    return " ".join(names) or f"Row {row + 1}"
