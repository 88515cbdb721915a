"""Numbers, dates and names as they are printed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from showtable.tools.tables.model import Cell, CellRef, Document, Table
from showtable.tools.tables.parse.units import SCALES, is_currency
from showtable.tools.tables.typeset import names
from showtable.tools.tables.typeset.capitals import with_units
from showtable.tools.tables.typeset.dates import Dates
from showtable.tools.tables.typeset.figures import (
    LARGE,
    MINUS,
    Style,
    Typed,
    decimals_for,
    decimals_in,
    digits,
    style_of,
    true_signs,
    typed_of,
    unit_parts,
)
from showtable.tools.tables.typeset.runs import Run, are_fractions, own_row, runs_of

_MACHINE_NUMBER = re.compile(r"-?\d+\.\d{5,}")
_SIGN_ONLY = re.compile(r"(.+?) ?\(([%$£€¥₹])\)")
_NUMBERING = re.compile(r"^(?:Table|Figure|Chart) \d+[:.] +(?=\D)")
_MOST_SERIES = 40
_CLOCK = re.compile(r"\d+(?::\d\d){1,2}(?:\.\d+)?")


class Typesetter:
    """All that a page prints from its table comes from here, so that every part agrees."""

    def __init__(
        self, document: Document, decimals: int | None = None, renamed: Mapping[str, str] | None = None
    ) -> None:
        self.document, self.decimals, self.renamed = document, decimals, renamed or {}
        self._printed: dict[CellRef, str] = {}
        self._mark = document.decimal_mark
        self._styles: dict[tuple[int, int, int | None], Style] = {}
        self._runs: dict[int, dict[tuple[int, int | None], Run]] = {}
        self._dates: dict[tuple[int, int | None], Dates] = {}
        self._one_unit: dict[int, bool] = {}
        self._cases: dict[tuple[int, int], tuple[bool, bool]] = {}

    def cell(self, ref: CellRef) -> str:
        """A value, a label, a date or a header. A missing value is a dash."""
        if (text := self._printed.get(ref)) is None:
            text = self._printed[ref] = self._header(ref) if ref.row < 0 else self._body(ref)
        return text

    def name(self, text: str) -> str:
        """A group, a title or any other name."""
        if text in self.renamed:
            return self.renamed[text]
        text = self._shown.get(text) or _NUMBERING.sub("", text)
        if not self.is_lower_case:
            return names.in_words(text)
        grouping = any(text in (g, *g.split(" · ")) for table in self.document.tables for g in table.groups)
        return names.in_title_case(names.closed_up(text), title=True) if grouping else names.restored(text)

    def note(self, text: str) -> str:
        """The column that rows are ranked by goes by its new name. The table's own notes stay as typed."""
        for old, new in self.renamed.items() if text not in self.document.remarks else ():
            spellings = "|".join(re.escape(each) for each in (old, names.in_words(old)) if each)
            text = new.join(re.split(rf"(?i)(?<=by )(?:{spellings})(?=\.$)", text))
        return text

    @cached_property
    def _shown(self) -> dict[str, str]:
        tables = self.document.tables
        return {
            table.label(r): row.shown for table in tables for r, row in enumerate(table.rows) if row.shown
        }

    def measure(self, table: int, column: int) -> str:
        """A header in words, without its unit. Empty if it says nothing, as "Value" and "Category" do."""
        held = self.document.tables[table].columns[column]
        if held.name in self.renamed or held.time is not None:
            return self.cell(CellRef(table, -1, column))
        name = self._spaced(held.shown or held.name)
        words = names.split_unit(name)[0] if self._first(table, column) else names.in_words(name)
        return "" if names.says_nothing(words) else words

    def unit(self, table: int, column: int) -> str:
        """What a column's printed values leave unsaid, such as "$ million". The page must say it once."""
        held = self.document.tables[table].columns[column]
        if (ref := self._first(table, column)) is None:
            return ""
        if aside := names.split_unit(held.shown or held.name)[1]:
            return aside
        # Figures that are kept off one scale may still all be in billions.
        cells = (row.cells[column] for row in self.document.tables[table].rows)
        units = {held.unit} if held.unit is not None else {c.quantity.symbol for c in cells if c.quantity}
        if len(units) != 1:
            return ""
        style, (base, scale, per) = self._style(ref), unit_parts(units.pop().partition("{")[0].strip())
        text, typed = self.cell(ref), self._typed(self.document.cell(ref))
        lettered = typed is not None and any(map(str.isalpha, typed.after.partition("(")[0]))
        worded = typed is not None and typed.multiple == 1 and lettered
        said = (
            style.before
            or style.after
            or worded
            or (not typed and not style.clock and not text[-1].isdigit())
        )
        if scale and (style.letter or lettered):
            scale = ""
        per = "" if "/" in text or " per " in text else per
        return names.unit_in_words("" if said and not scale else base, scale, per)

    def number(self, value: float, like: CellRef, signed: bool = False, in_full: bool = False) -> str:
        """A computed figure, printed as the cell `like` is. `in_full` adds the unit, for a sentence."""
        style, size = self._style(like), abs(value)
        sign = MINUS if value < 0 else "+" if signed and value else ""
        if style.clock:
            return sign + style.time(size)
        before, after, (divisor, letter) = style.before, style.after, style.scale_for(size)
        decimals = style.decimals
        if style.letters or (not style.forced and not style.padded) or (letter and size < divisor):
            decimals = min(
                decimals_in(size / divisor), max(decimals, decimals_for(size / divisor, 3 if letter else 2))
            )
        quantity = self.document.cell(like).quantity
        if in_full and quantity:
            base, scale, per = unit_parts(quantity.symbol)
            if scale:
                size *= SCALES[scale]
                divisor, letter = next((pair for pair in LARGE if size >= pair[0]), (1, ""))
                decimals, after = (
                    min(
                        decimals_in(size / divisor),
                        decimals_for(size / divisor, 4),
                    ),
                    "",
                )
            if is_currency(base) and not before and not after:
                before = base + " " * base[-1].isalpha()
            elif base and not before and not after:
                after = base if base[0] in "/x" else f" {names.unit_in_words(base, '', '')}"
            after += f" per {per}" if per and "/" not in after else ""
        return f"{sign}{before}{style.figure(size / divisor, decimals)}{letter if size else ''}{after}"

    def ticks(self, values: Sequence[float], like: CellRef, worded: bool = False) -> list[str]:
        """Labels for an axis of values. The last has the unit's sign or, if `worded`, a short unit's name."""
        style, sizes = self._style(like), sorted(abs(value) for value in values if value) or [0.0]
        logarithmic = sizes[-1] > sizes[0] * 99
        quantity = self.document.cell(like).quantity
        plain = not (quantity and (unit_parts(quantity.symbol).scale or quantity.symbol == "m"))
        spare = 1 if logarithmic or style.letter else 2  # 0.2m to 1.4m would not match figures in full
        labels = []
        for at, value in enumerate(values):
            size, sign = abs(value), MINUS if value < 0 else ""
            reach = size if logarithmic else sizes[-1]
            divisor, letter = style.scale_for(reach)
            if divisor >= 1 and plain and not (style.letters or self.document.foreign):
                divisor, letter = next((pair for pair in LARGE if reach >= pair[0] * spare), (1, ""))
            figure = digits(size / divisor, decimals_in(size / divisor), style.mark, style.grouped)
            figure = style.time(size) if style.clock else figure + letter * bool(size)
            last = at == len(values) - 1
            before, after = (
                self._signs(like, worded and bool(size) and (plain or size < 1000)) if last else ("", "")
            )
            labels.append(f"{sign}{before}{figure}{after}")
        return labels

    def _signs(self, like: CellRef, worded: bool) -> tuple[str, str]:
        style, quantity = self._style(like), self.document.cell(like).quantity
        if not (worded and quantity) or style.before or style.after or style.clock:
            return style.before, style.after
        base, scale, per = unit_parts(quantity.symbol)
        sign = base * (len(base) == 1 and is_currency(base))
        words = names.unit_in_words("" if sign else base, "" if style.letter else scale, per)
        words = words.removesuffix("s") if scale and (sign or not base) and not per else words
        return (sign, f" {words}".rstrip()) if len(words) <= 20 and not base.startswith("/") else ("", "")

    def time_ticks(self, table: int, low: float, high: float, most: int) -> list[tuple[float, str]]:
        """At most so many round dates on a table's time axis: that of its rows, columns or `time` cells."""
        return self.dates(table).ticks(low, high, most)

    def dates(self, table: int, column: int | None = None) -> Dates:
        """A table's time axis; or the dates of one column, where -1 stands for the headers."""
        if (table, column) not in self._dates:
            held = self.document.tables[table]
            if column is None:
                rows_first = held.order == "time" or held.column_order != "time"
                axes = (held.label_column, -1) if rows_first else (-1,)
                found = next((d for c in axes if c is not None and (d := self.dates(table, c)).typed), None)
                cells = (cell for row in held.rows for cell in row.cells)
                self._dates[table, None] = found or Dates(
                    [(c.time, c.text) for c in cells if c.time is not None]
                )
            else:
                self._dates[table, column] = Dates(_dated(held, column), self.document.foreign)
        return self._dates[table, column]

    def in_hundredths(self, ref: CellRef) -> bool:
        """Is this a fraction that is printed as a percentage?"""
        return self._style(ref).divisor < 1

    def is_rescaled(self, table: int, column: int) -> bool:
        """Are figures that were typed in thousands, say, printed in millions?"""
        first, unit = self._first(table, column), self.document.tables[table].columns[column].unit
        return bool(
            first and unit and unit_parts(unit.partition("{")[0].strip()).scale and self._style(first).letter
        )

    def is_percent(self, table: int, column: int) -> bool:
        unit, first = self.document.tables[table].columns[column].unit, self._first(table, column)
        return unit == "%" or (unit is not None and first is not None and self.in_hundredths(first))

    def _header(self, ref: CellRef) -> str:
        column = self.document.tables[ref.table].columns[ref.column]
        if column.name in self.renamed:
            return self.renamed[column.name]
        name = column.shown or column.name
        if (signed := _SIGN_ONLY.fullmatch(name)) and self._may_drop_sign(ref, signed[1], signed[2]):
            name = signed[1]
        if column.role == "value" and self.is_rescaled(ref.table, ref.column):
            name = names.split_unit(name)[0] or name
        if column.time is not None:
            return names.in_words(self.dates(ref.table, -1).text(column.time, name))
        table = self.document.tables[ref.table]
        if column.role == "value" and 1 < len(series := table.value_columns) <= _MOST_SERIES:
            if names.are_shouted([table.columns[c].name for c in series]) and name.isupper():
                name = names.unshouted(name)
            if self.shares_unit(ref.table):
                name = names.split_unit(name)[0]
        return names.in_words(self._spaced(name))

    def shares_unit(self, t: int) -> bool:
        """Does every series' header end in one unit? The page then says it once."""
        table = self.document.tables[t]
        if not 1 < len(table.value_columns) <= _MOST_SERIES:
            return False
        if t not in self._one_unit:
            headers = [table.columns[c].shown or table.columns[c].name for c in table.value_columns]
            bare = {names.split_unit(header)[0] for header in headers}
            units = {(table.columns[c].unit, self.unit(t, c)) for c in table.value_columns}
            told_apart = len(bare - {*headers}) == len(headers) and not any(map(names.says_nothing, bare))
            self._one_unit[t] = told_apart and len(units) == 1 and all(units.pop())
        return self._one_unit[t]

    def _spaced(self, header: str) -> str:
        if self.is_lower_case:  # "# of seats" may have lost its sign too
            header = names.restored(f"number {header}" if header.startswith("of ") else header)
        return names.as_label(header)

    def _may_drop_sign(self, ref: CellRef, words: str, sign: str) -> bool:
        """The figures carry it, and no other header would then begin the same way."""
        table, first = self.document.tables[ref.table], self._first(ref.table, ref.column)
        if first is None or table.columns[ref.column].unit is None or sign not in self.cell(first):
            return False
        return sum((c.shown or c.name).partition(" (")[0] == words for c in table.columns) == 1

    def _body(self, ref: CellRef) -> str:
        table = self.document.tables[ref.table]
        row, role = table.rows[ref.row], table.columns[ref.column].role
        cell = row.cells[ref.column]
        if cell.quantity:
            text = self._style(ref).cell(cell, cell.quantity.value, self._typed(cell))
            return with_units(text) if text[-1:].isalpha() and self.is_lower_case else text
        if cell.text in self.renamed:
            return self.renamed[cell.text]
        if role == "label" and (shown := row.brief or row.shown):
            return self._cased(names.as_label(shown), ref)
        if cell.missing:
            return cell.text if role == "label" and cell.text else "–"
        if (time := _time(row.time, cell, role)) is not None:
            text = self.dates(ref.table, ref.column).text(time, cell.text)
            return names.in_title_case(names.closed_up(text)) if self.is_lower_case else names.in_words(text)
        if role == "base" and cell.text.isdecimal():
            return digits(float(cell.text), 0, self.document.decimal_mark)
        if role == "text" and _MACHINE_NUMBER.fullmatch(cell.text):
            size = abs(float(cell.text))
            decimals = min(decimals_in(size), max(decimals_for(size, 3), 2))
            return MINUS * (cell.text[0] == "-") + digits(size, decimals, self.document.decimal_mark)
        text = names.closed_up(cell.text) if self.is_lower_case else cell.text
        if role == "id":
            return text
        return true_signs(
            self._cased(names.as_label(text) if role == "label" and table.order != "time" else text, ref)
        )

    def _cased(self, text: str, ref: CellRef) -> str:
        """Beside names with capitals, `adidas` is spelt as it should be. Short codes are left alone."""
        table = self.document.tables[ref.table]
        if (key := (ref.table, ref.column)) not in self._cases:
            texts = [row.cells[ref.column].text for row in table.rows if row.kind == "item"]
            named = table.columns[ref.column].role in ("label", "group")
            lower = "".join(texts).islower() and (self.is_lower_case or (named and max(map(len, texts)) > 2))
            self._cases[key] = lower, named and names.are_shouted(texts)
        lower, shouted = self._cases[key]
        if shouted and text.isupper():
            return names.unshouted(text)
        named = lower and text.islower() and (self.is_lower_case or not text[0].isdecimal())
        return names.in_title_case(text) if named else names.tidy(text)

    @cached_property
    def is_lower_case(self) -> bool:
        """Has the whole table lost its capitals, as text that was prepared for a search index has?"""
        tables = self.document.tables[:3]
        headers = [column.name for table in tables for column in table.columns]
        # A column that was worked out from the others has a capital of our own.
        cells = (cell.text for table in tables for row in table.rows[:60] for cell in row.cells)
        typed = [header for header in headers if header == header.lower()]
        return len(headers) - len(typed) <= min(len(typed), 2) and "".join([*typed, *cells]).islower()

    def _first(self, table: int, column: int) -> CellRef | None:
        """A cell that is typical of the column's values."""
        held = self.document.tables[table]
        unit = held.columns[column].unit
        quantities = ((r, row.cells[column].quantity) for r, row in enumerate(held.rows))
        return next((CellRef(table, r, column) for r, q in quantities if q and unit in (None, q.unit)), None)

    def _typed(self, cell: Cell) -> Typed | None:
        quantity = cell.quantity
        return typed_of(cell.text, quantity.value, self._mark) if quantity and not quantity.span else None

    def _style(self, like: CellRef) -> Style:
        t, table, mark = like.table, self.document.tables[like.table], self._mark
        if like.row < 0 or not table.rows[like.row].cells[like.column].quantity:
            first = self._first(t, like.column)
            return self._style(first) if first else Style(mark)
        apart = own_row(table, like.row, like.column)
        if known := self._styles.get((t, like.column, apart)):
            return known
        if t not in self._runs:
            self._runs[t] = runs_of(table)
        run, rows = self._runs[t][like.column, apart], table.rows
        cells = [rows[r].cells[c] for c in run for r in run[c]]
        quantities = [cell.quantity for cell in cells if cell.quantity]
        values, typed = [quantity.value for quantity in quantities], list(map(self._typed, cells))
        headers = [table.columns[c].name for c in run]
        if table.columns[like.column].unit is None:
            headers = [f"{table.label(like.row)} {header}" for header in headers]
        bare = all(each and not each.after and not each.before for each in typed)
        fractions = bare and quantities[0].symbol in ("", "%") and are_fractions(table, run, values, headers)
        worded = any(names.split_unit(header)[1] for header in headers)  # its unit is printed as typed
        style = style_of(
            values, typed, quantities[0].symbol, mark, self.decimals, fractions, bare and not worded,
            lettered=not self.document.foreign,
        )  # fmt: skip
        if bare and not quantities[0].symbol and all(1800 <= v <= 2100 and v.is_integer() for v in values):
            style = replace(style, grouped=any(each.grouped for each in typed if each))  # they may be years
        if _CLOCK.fullmatch(cells[0].text):
            style.clock = cells[0].text.count(":") if quantities[0].unit == "h" else 1
        # A column of counts is not given the decimals of the column beside it.
        whole = style if style.forced or style.divisor != 1 else replace(style, padded=False)
        figures = iter(typed)
        for c in run:
            fractional = [each for each in islice(figures, len(run[c])) if each and each.decimals]
            self._styles[t, c, apart] = style if fractional else whole
        return self._styles[t, like.column, apart]


def _time(row_time: float | None, cell: Cell, role: str) -> float | None:
    return row_time if role == "label" and cell.time is None else cell.time


def _dated(table: Table, column: int) -> list[tuple[float, str]]:
    if column < 0:
        return [(each.time, each.name) for each in table.columns if each.time is not None]
    role = table.columns[column].role
    times = ((_time(row.time, row.cells[column], role), row.cells[column].text) for row in table.rows)
    return [(time, text) for time, text in times if time is not None]
