"""What an editor would change in a finished table: a column that only repeats, a period that stops short."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from showtable.tools.tables.infer.asked import asked_columns, asked_rows
from showtable.tools.tables.infer.columns.measures import measure_of, names_change
from showtable.tools.tables.infer.order.scales import side_of
from showtable.tools.tables.infer.rows.wording import claim_of, direction_of
from showtable.tools.tables.model import Cell, Row, Table
from showtable.tools.tables.reading import Reading
from showtable.tools.tables.shape.rules.ledger import is_spending
from showtable.tools.tables.shape.rules.topic import Topic
from showtable.tools.tables.shape.words import listing
from showtable.tools.tables.typeset.names import in_words
from showtable.tools.tables.vocabulary import terms

_LINK = re.compile(r"https?://(?:www\.)?([^/\s]+)\S*")
_SEXES, _SIGNED = terms("bases.sexes"), terms("bases.may_be_negative")
_PEOPLE = ("population", "users", "employees", "students")
_STEADY = 6
"""How many periods must have gone by without a lurch for the last to stand out."""
_PANDEMIC = range(2020, 2022)
"""Years in which whole industries really did stop."""


def without_repeats(table: Table, reading: Reading) -> Table:
    names = [column.name for column in table.columns]
    asked = {
        *asked_rows(reading, names),
        *(c for c, e in asked_columns(reading, names).items() if not e.optional),
    }
    for c in reversed(range(len(table.columns)) if len(table.columns) < 12 and len(table.rows) > 2 else ()):
        if c not in asked and table.columns[c].role == "text":
            table = _without_links(table, c) or _without_signs(table, c)
        elif c not in asked and table.columns[c].role == "value":
            table = _with_line(table, c)
    return table


def _without_links(table: Table, column: int) -> Table | None:
    """No one can follow a link in a picture, so only the sites are named."""
    links = [_LINK.fullmatch(cell.text) for row in table.rows if not (cell := row.cells[column]).missing]
    if not links or not all(links) or not table.value_columns:
        return None
    sites = listing(list(dict.fromkeys(link[1] for link in links if link)))
    note = f"{in_words(table.columns[column].name) or 'Links'}: {sites}"
    return _without(table.model_copy(update={"notes": (*table.notes, note)}), column)


def in_percent(table: Table, reading: Reading) -> Table:
    """Bare numbers that make 100 in row after row, or column after column, are percentages."""
    columns = table.value_columns
    if len(table.rows) > 60 or any(c.unit is not None for c in reading.columns):
        return table
    grid = [[row.cells[c].quantity for c in columns] for row in table.rows]
    if len(columns) < 2 or not all(q and not q.unit and q.value >= 0 for line in grid for q in line):
        return table
    sums = ([sum(q.value for q in line if q) for line in lines] for lines in (grid, zip(*grid, strict=True)))
    if not any(len(totals) > 2 and all(abs(total - 100) < 0.6 for total in totals) for totals in sums):
        return table
    if all(q.value.is_integer() for line in grid for q in line if q):  # they may be 100 seats, or 100 people
        return table

    def marked(cell: Cell) -> Cell:
        return replace(cell, quantity=replace(cell.quantity, unit="%")) if cell.quantity else cell

    rows = (replace(row, cells=tuple(map(marked, row.cells)), unit="%") for row in table.rows)
    rates = (
        c.model_copy(update={"unit": "%", "measure": "rate"}) if c.unit == "" else c for c in table.columns
    )
    return table.model_copy(update={"rows": tuple(rows), "columns": tuple(rates)})


def as_sizes(table: Table, topic: str) -> Table:
    """A minus on every figure may only say which way it goes: out of an account, or left in a pyramid."""
    columns = table.value_columns
    for c in columns if len(columns) < 4 else ():
        name, cells = table.columns[c].name, [row.cells[c] for row in table.rows]
        if not all(cell.quantity.value <= 0 and not cell.quantity.span for cell in cells if cell.quantity):
            continue
        if not (is_spending(topic, name) or _is_left_side(table, c, f"{topic} · {name}")):
            continue
        rows = (
            replace(row, cells=(*row.cells[:c], _unsigned(cell), *row.cells[c + 1 :]))
            for row, cell in zip(table.rows, cells, strict=True)
        )
        said = f"The minus signs of “{name}” are read as a direction, and its sizes are drawn (--all)."
        table = table.model_copy(update={"rows": tuple(rows), "assumptions": (*table.assumptions, said)})
    return table


def _is_left_side(table: Table, column: int, said: str) -> bool:
    """There are never fewer than no people, so beside a column with no minus theirs is only for drawing."""
    own = table.columns[column]
    opposite = [row.cells[c] for c in table.value_columns if c != column for row in table.rows]
    values = [cell.quantity.value for cell in opposite if cell.quantity]
    if min(values, default=-1) < 0 or names_change(said) or _SIGNED.within(said):
        return False
    if _SEXES.within(own.name) and table.order == "ordinal":
        return True
    people = (
        _SEXES.within(own.name) or own.tone == -1 or any(measure_of(x) in _PEOPLE for x in said.split(" · "))
    )
    counted = own.unit == "%" or (own.measure == "amount" and all(value.is_integer() for value in values))
    return people and counted and len(values) > 2 and not any(cell.text[:1] == "+" for cell in opposite)


def _unsigned(cell: Cell) -> Cell:
    if not cell.quantity:
        return cell
    size = replace(cell.quantity, value=abs(cell.quantity.value))
    return replace(cell, text=re.sub(r"[-−–()]", "", cell.text), quantity=size)


def _without_signs(table: Table, column: int) -> Table:
    """Up and Down, or Better and Worse, beside a change say only what its sign does."""
    words = [row.cells[column].text for row in table.rows]
    if not 1 < len(set(words)) < 4:
        return table
    sides = [direction_of(word) or side_of(word.lower()) for word in words]
    for c in (c for c in (column - 1, column + 1) if c in table.value_columns):
        cells = [row.cells[c] for row in table.rows]
        if sides == [(q.value > 0) - (q.value < 0) if (q := cell.quantity) else 0 for cell in cells]:
            signed = [
                replace(cell, text="+−"[side < 0] + cell.text)
                if side and (cell.text[:1].isdecimal() or cell.text[:1] in "$£€")
                else cell
                for cell, side in zip(cells, sides, strict=True)
            ]
            if all(side != -1 or cell.text[0] in "-−–(" for cell, side in zip(signed, sides, strict=True)):
                rows = (
                    replace(row, cells=(*row.cells[:c], cell, *row.cells[c + 1 :]))
                    for row, cell in zip(table.rows, signed, strict=True)
                )
                return _without(table.model_copy(update={"rows": tuple(rows)}), column)
    return table


def _with_line(table: Table, column: int) -> Table:
    """One figure typed on every row, beside one series in its unit, is a line to hold that series against."""
    own, cell, label = table.columns[column], table.rows[0].cells[column], table.label_column
    if len(table.rows) < 5 or any(row.cells[column] != cell or row.kind != "item" for row in table.rows):
        return table
    others = [c for c in table.value_columns if c != column and table.columns[c].kind == "item"]
    if len(others) != 1 or label is None or not (cell.quantity and cell.quantity.value and own.name):
        return table
    values = {row.cells[others[0]].text for row in table.rows}
    alike = own.unit and own.unit == table.columns[others[0]].unit and own.kind == "item" and own.time is None
    if not alike or len(values) < 3 or len(table.groups) > 1 or table.order == "time":
        return table
    cells = [Cell(text="", missing=True)] * len(table.columns)
    cells[label], cells[others[0]] = Cell(text=own.name), cell
    line = Row(cells=tuple(cells), kind="target", unit=own.unit)
    return _without(table.model_copy(update={"rows": (*table.rows, line)}), column)


def _without(table: Table, column: int) -> Table:
    rows = (replace(r, cells=r.cells[:column] + r.cells[column + 1 :]) for r in table.rows)
    columns = table.columns[:column] + table.columns[column + 1 :]
    return table.model_copy(update={"columns": columns, "rows": tuple(rows)})


def in_sections(table: Table, reading: Reading, topic: str) -> Table:
    """A long list of a few kinds of thing, which the topic names, gets a panel for each kind."""
    if len(table.rows) < 26 or table.order != "none" or table.groups != [""] or not table.value_columns:
        return table
    asked = {c for c, e in asked_columns(reading, [c.name for c in table.columns]).items() if not e.optional}
    for c, column in enumerate(table.columns):
        kinds = Counter(row.cells[c].text for row in table.rows) if column.role == "text" else Counter()
        few = c not in asked and 1 < len(kinds) < 4 and "" not in kinds and min(kinds.values()) > 7
        if few and any(map(Topic(topic).mentions, kinds)):
            rows = tuple(replace(row, group=row.cells[c].text) for row in table.rows)
            columns = (
                *table.columns[:c],
                column.model_copy(update={"role": "group"}),
                *table.columns[c + 1 :],
            )
            return table.model_copy(update={"rows": rows, "columns": columns})
    return table


def with_owners_named(table: Table) -> Table:
    """An "of which" is printed apart from the row that it is a part of, so it has to name it."""
    rows, owner = list(table.rows), ""
    for r, row in enumerate(rows if any(row.kind == "aside" for row in rows) else ()):
        label = row.shown or table.label(r)
        if row.kind != "aside":
            owner = label
        elif owner and claim_of(label) == "part":
            part = label.lstrip("↳└├─⤷-–• ")
            rows[r] = replace(row, shown=f"{owner}{', ' if part == label else ': '}{part}")
    return table.model_copy(update={"rows": tuple(rows)})


def with_short_period(table: Table, reading: Reading) -> Table:
    """Steady counts that all drop at once to the same small part of themselves were cut off."""
    columns = [c for c in table.value_columns if table.columns[c].kind == "item"]
    dated = sorted((row.time, r) for r, row in enumerate(table.rows) if row.time and row.status == "actual")
    if table.order != "time" or len(columns) < 2 or len(dated) <= _STEADY or len(table.groups) > 1:
        return table
    (time, last), recent = dated[-1], [r for _, r in dated[-_STEADY - 1 :]]
    if time < 1900 or int(time) in _PANDEMIC or asked_rows(reading, [table.label(last)]):
        return table
    falls = []
    for c in columns:
        values = [q.value for r in recent if (q := table.rows[r].cells[c].quantity) and q.value > 0]
        if len(values) < len(recent) or table.columns[c].measure != "amount":
            return table
        *steps, fall = (b / a for a, b in pairwise(values))
        if fall > 0.45 or not all(0.67 < step < 1.5 for step in steps):
            return table
        falls.append(fall)
    if max(falls) > min(falls) * 1.3:
        return table
    rows = list(table.rows)
    rows[last] = replace(rows[last], status="partial")
    note = f"Figures for {table.label(last)} appear to be incomplete."
    return table.model_copy(update={"rows": tuple(rows), "notes": (*table.notes, note)})
