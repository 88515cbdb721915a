"""Whether cells are the parts of one whole, which alone makes a pie or a full stack honest."""

import math
from collections.abc import Sequence

from showtable.tools.tables.infer.columns.measures import names_change, names_measures
from showtable.tools.tables.infer.rows.summaries import ROUNDING
from showtable.tools.tables.model import Quantity, Table
from showtable.tools.tables.parse.periods import is_monotonic
from showtable.tools.tables.vocabulary import spelled, terms

_SAMPLE = 20
_OVERLAPPING = terms("bases.overlapping")
_ASKED, _TERRITORY = terms("bases.shared_out"), terms("columns.territory") | terms("bases.own_base")
_NO_ANSWER = terms("rows.no_answer")
_NOT_A_SHARE, _SHARE_OF = terms("columns.not_a_share"), terms("columns.share_of")
_CONDITION, _SPLIT = terms("columns.condition"), terms("columns.split")


def is_whole(table: Table, rows: Sequence[int], columns: Sequence[int]) -> bool:
    """Are these cells, down one column or along one row, percentages of 100 or the parts of a total?"""
    down = len(rows) > 1
    if (len(columns) if down else len(rows)) != 1 or ("rows" if down else "columns") in table.cut:
        return False
    kinds = {table.rows[r].kind for r in rows} if down else {table.columns[c].kind for c in columns}
    parts = _quantities(table, rows, columns)
    if kinds - {"item", "other"} or len(parts) < 2 or len({part.unit for part in parts}) > 1:
        return False
    if any(part.value < 0 or part.span for part in parts) or not any(part.value for part in parts):
        return False
    if table.whole is not None:
        return table.whole
    if (down and table.order == "time") or any(
        table.columns[c].measure in ("rank", "level") for c in columns
    ):
        return False
    if down and table.columns[columns[0]].measure == "running":
        return False
    # Parts of 87% are not a whole: the other 13% is not in the table.
    totals = (t for t in _totals(table, rows, columns) if t and (t.unit != "%" or 98 <= t.value <= 102))
    if any(_adds_up(parts, total) for total in totals):
        return True
    return _is_whole_column(table, rows, columns[0], parts) if down else _is_whole_row(table, columns, parts)


def is_sum(table: Table, row: int, columns: Sequence[int]) -> bool:
    """Do these cells add up to their row's total? They may then be stacked, though it is not 100%."""
    parts = _quantities(table, [row], columns)
    sound = (
        table.whole is not False
        and len(parts) > 1
        and all(part.value >= 0 and not part.span for part in parts)
    )
    return sound and any(_adds_up(parts, total) for total in _totals(table, [row], columns))


def _is_ranked_by_sum(table: Table, columns: Sequence[int]) -> bool:
    """Whoever put many rows in the order of their sums, and of no one column, was adding them up."""
    heads = {(table.columns[c].measure, table.columns[c].unit) for c in columns}
    if len(heads) > 1 or table.columns[columns[0]].measure != "amount":
        return False
    if len(table.rows) < 12 or table.order not in ("none", "rank") or table.computed:
        return False
    rows = (
        _quantities(table, [r], columns) for r, row in enumerate(table.rows[:_SAMPLE]) if row.kind == "item"
    )
    lines = [[part.value for part in row] for row in rows if len(row) == len(columns)]
    if len(lines) < 12 or any(is_monotonic(list(column)) for column in zip(*lines, strict=True)):
        return False
    return is_monotonic([sum(line) for line in lines])


def are_separate_rates(table: Table, context: str) -> bool:
    """Does the topic say that each row has its own base, though their percentages happen to make 100?

    "Share of homes with a garden" is a rate in each town. "Share of homes by town" is a whole.
    """
    if any(
        map(_OVERLAPPING.within, (context, *(column.name for column in table.columns[:3]), *table.notes[:5]))
    ):
        return True
    items = [r for r, row in enumerate(table.rows) if row.kind == "item"]
    if len(table.value_columns) != 1 or len(items) < len(table.rows):
        return False
    column = table.columns[table.value_columns[0]]
    if column.unit != "%" or not _is_hundred(_quantities(table, items, table.value_columns)):
        return False
    if "__" in context or any(_NO_ANSWER.opens(table.label(r)) for r in items):
        return False  # the rows are answers to one question, and not groups that were each asked it
    header = "" if table.label_column is None else spelled(table.columns[table.label_column].name)
    *noun, verb = spelled(column.name).partition(" (")[0].strip("% ").split() or [""]
    if noun and verb.endswith("ed") and not _ASKED.matches(verb) and _TERRITORY.within(header):
        return True  # "Children vaccinated", of each district's own children
    for text in (column.name, *context.split(" · ")):
        _, *shared = _SHARE_OF.split(text)
        _, *conditions = _CONDITION.split(" ".join(shared))
        condition = _SPLIT.split(" ".join(conditions))[0]
        # "Percentage of pupils passing": a verb after the noun is a condition too.
        words = _SPLIT.split(" ".join(shared))[0].split()
        people = len(words) > 1 and words[0].endswith("s") and words[1].endswith(("ing", "ed"))
        if people or (condition and not (header and header in condition)) or _names_rate(text):
            return True
    return False


def _names_rate(text: str) -> bool:
    return _NOT_A_SHARE.within(spelled(text).replace("response rate", ""))


def _is_whole_column(table: Table, rows: Sequence[int], column: int, parts: list[Quantity]) -> bool:
    name = table.columns[column].name
    label = "" if table.label_column is None else table.columns[table.label_column].name
    if names_measures(label) or names_change(name) or _names_rate(name):
        return False
    percentages = [
        c for c in table.value_columns if table.columns[c].unit == "%" and table.columns[c].kind != "change"
    ]
    if parts[0].unit != "%":
        return any(_are_shares_of(parts, _quantities(table, rows, [c])) for c in percentages[:_SAMPLE])
    return _is_hundred(parts) and _is_usual([_quantities(table, rows, [c]) for c in percentages[:_SAMPLE]])


def _is_whole_row(table: Table, columns: Sequence[int], parts: list[Quantity]) -> bool:
    if table.column_order == "time":
        return False
    if not _is_hundred(parts):
        return len(columns) == len(table.value_columns) and _is_ranked_by_sum(table, columns)
    lines = [
        _quantities(table, [r], columns) for r, row in enumerate(table.rows[:_SAMPLE]) if row.kind == "item"
    ]
    if parts[0].unit == "%":
        return _is_usual(lines)
    # Bare numbers are percentages if row after row of them makes 100.
    return len(lines) > 2 and all(map(_is_hundred, lines))


def _quantities(table: Table, rows: Sequence[int], columns: Sequence[int]) -> list[Quantity]:
    return [quantity for r in rows for c in columns if (quantity := table.rows[r].cells[c].quantity)]


def _is_usual(lines: list[list[Quantity]]) -> bool:
    """One line among many makes 100 by chance."""
    close = sum(abs(sum(part.value for part in line) - 100) <= 6 for line in lines)
    return close * 2 >= len(lines)


def _totals(table: Table, rows: Sequence[int], columns: Sequence[int]) -> list[Quantity | None]:
    if len(rows) > 1:
        return [row.cells[columns[0]].quantity for row in table.rows if row.kind == "total"]
    cells = table.rows[rows[0]].cells
    return [
        cell.quantity for cell, column in zip(cells, table.columns, strict=True) if column.kind == "total"
    ]


def _adds_up(parts: list[Quantity], total: Quantity | None) -> bool:
    if total is None or total.unit != parts[0].unit:
        return False
    return math.isclose(sum(part.value for part in parts), total.value, rel_tol=ROUNDING)


def _is_hundred(parts: list[Quantity]) -> bool:
    """Each part may have been rounded by half a point."""
    return abs(sum(part.value for part in parts) - 100) <= min(2, len(parts) / 2) + 1e-9


def _are_shares_of(counts: list[Quantity], shares: list[Quantity]) -> bool:
    total = sum(count.value for count in counts)
    return len(shares) == len(counts) and all(
        abs(count.value / total * 100 - share.value) <= 1 for count, share in zip(counts, shares, strict=True)
    )
