"""Is everything in the table on the page: printed, or marked on a scale that can be read?"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from showtable.tools.tables.model import CellRef, Table
from showtable.tools.tables.shape.notes import with_one_source
from showtable.tools.tables.shape.words import is_plain_end, is_said, parts_of, unit_stem, unsaid
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.check.page import Page, Placed
from showtable.tools.vector.check.printed import squeezed
from showtable.tools.vector.check.sizes import is_ribbon
from showtable.tools.vector.scene import Poly, Shape

MOST_PRINTED, LONG_SERIES, LONG_LINE, MANY_POINTS, LONG_LIST = 60, 24, 12, 50, 14
"""Past so many values, dates, points or places on a map, an axis or a key may stand in for printing each."""
Missing = tuple[str, str, CellRef | None]
"""Its kind, a sentence, and the cell that it concerns."""


@dataclass
class _Shown:
    described: bool
    printed: set[CellRef] = field(default_factory=set)
    marked: dict[CellRef, Placed] = field(default_factory=dict)
    on_axis: set[CellRef] = field(default_factory=set)
    """Cells that can be read off an axis or a key."""
    plotted: set[tuple[int, int]] = field(default_factory=set)
    """Rows that are points with two axes, or bins."""
    mapped: set[tuple[int, int]] = field(default_factory=set)
    gauges: set[CellRef] = field(default_factory=set)
    """Cells with a whole and a scale of their own, which make no chart of their column."""
    in_chart: set[CellRef] = field(default_factory=set)
    """Cells that are printed in a panel where their column has marks."""
    text: str = ""
    worded: str = ""
    """The texts that are no cell's, a line each."""

    def take(self, page: Page) -> None:
        figures = Counter(each.text.tick.scale for each in page.texts if each.text.tick)
        self.printed.update(ref for each in page.texts for ref in each.text.cells)
        self.text += "".join(squeezed(each.words) + "\n" for each in page.texts)
        self.worded += "".join(each.words + "\n" for each in page.texts if not each.text.cells)
        self.gauges.update(first.datum.cell for first, *_ in page.on_scale.values() if page.is_gauge(first))
        columns = {ref[::2] for each in page.texts for ref in each.text.cells if ref.row >= 0}
        charted = {
            (page.panel_at(each.box), *each.datum.cell[::2])
            for each in page.marks
            if each.datum.cell[::2] in columns and not page.is_gauge(each)
        }
        self.in_chart.update(
            ref for each in page.texts for ref in each.text.cells if (each.panel, *ref[::2]) in charted
        )
        for each in page.marks:
            datum = each.datum
            self.marked[datum.cell] = each
            if datum.place:
                self.mapped.add(datum.cell[:2])
            if figures[datum.scale]:
                self.on_axis.add(datum.cell)
            if datum.across and figures[datum.across[0]]:
                t, r, _ = ref = datum.across[1]
                counted = ref in page.quantities
                if counted or page.value(ref) is not None or _is_ordered(page.document.tables[t], ref):
                    self.on_axis.add(ref)
                if counted or (r >= 0 and page.document.tables[t].rows[r].span):
                    self.marked.setdefault(ref, each)
                    self.plotted.add((t, r))
            elif figures[datum.scale] and not page.is_quantity(datum.cell):  # a span between two dates
                t, r, _ = datum.cell
                cells = enumerate(page.document.tables[t].rows[r].cells)
                self.on_axis.update(CellRef(t, r, c) for c, cell in cells if cell.time == datum.start)

    def says(self, text: str) -> bool:
        return squeezed(text) in self.text


def _is_ordered(table: Table, head: CellRef) -> bool:
    """Only then can a reader tell the names that an axis skips."""
    if head.row < 0:
        return table.column_order != "none"
    return table.order != "none" or table.rows[head.row].span is not None


def coverage_faults(
    pages: Sequence[Page], typeset: Typesetter, described: bool, reworded: Mapping[str, str]
) -> Iterator[Missing]:
    shown, document = _Shown(described), typeset.document
    for page in pages:
        shown.take(page)
    titles = [document.title, *(table.title for table in document.tables)]
    prose = [title for title in titles if not is_said(typeset.name(title), shown.worded)]
    given = [*document.notes, *(n for table in document.tables for n in table.notes)]
    notes, source = with_one_source([reworded.get(note, note) for note in given])
    prose += (*map(typeset.note, notes), *source.partition(": ")[2].split("; "))
    for t, table in enumerate(document.tables):
        computed = parts_of(table.computed)
        prose += (
            computed.scope,
            computed.rows * (not any(f"on {computed.rows}." in old for old in reworded)),
        )
        prose += (part for group in table.groups for part in group.split(" · "))
        values = sum(cell.quantity is not None for row in table.rows for cell in row.cells)
        for c in range(len(table.columns)):
            yield from _header_faults(table, CellRef(t, -1, c), shown, typeset)
            yield from _cell_faults(table, t, c, shown, many=values > MOST_PRINTED)
            yield from _mark_faults(table, t, c, shown)
    for text in dict.fromkeys(reworded.get(text, text) for text in prose):
        if not shown.says(text) and not shown.says(typeset.name(text)):
            yield "missing_text", f"{text!r} is not shown.", None


def _is_context(placed: Placed | None) -> bool:
    """A grey line, there to set off the others."""
    if placed is None or not isinstance(placed.mark, Shape) or placed.box.w or not placed.mark.stroke:
        return False
    channels = bytes.fromhex(placed.mark.stroke[1:7])
    return max(channels) - min(channels) < 48


def _header_faults(table: Table, ref: CellRef, shown: _Shown, typeset: Typesetter) -> Iterator[Missing]:
    t, _, c = ref
    column = table.columns[c]
    ends_of_flows = column.role == "text" and any(map(is_ribbon, shown.marked.values()))
    if column.role in ("label", "group", "rank") or ends_of_flows:
        return
    if ref not in shown.printed and ref not in shown.on_axis and _owes_header(table, ref, shown, typeset):
        yield "missing_cell", f"The header {column.name!r} is not shown.", ref
    unit = typeset.unit(t, c) if column.role == "value" and column.name not in typeset.renamed else ""
    in_header = not typeset.shares_unit(t) and shown.says(typeset.cell(ref))
    if unit and not (shown.says(unit_stem(unit)) or in_header):
        yield "missing_text", f"The unit of {column.name!r}, {unit}, is not shown.", ref


def _owes_header(table: Table, ref: CellRef, shown: _Shown, typeset: Typesetter) -> bool:
    """Not if it says nothing, or the page's words say it. But no subtitle can tell series apart."""
    t, _, c = ref
    cells = [CellRef(t, r, c) for r, row in enumerate(table.rows) if not row.cells[c].missing]
    mark = next(filter(None, map(shown.marked.get, cells)), None)
    unshown = mark is None and shown.printed.isdisjoint(cells) and shown.on_axis.isdisjoint(cells)
    if not (measure := typeset.measure(t, c)) or unshown:
        return False
    if table.columns[c].role == "time" and shown.printed.isdisjoint(cells) and is_plain_end(measure):
        return False
    if mark and mark.datum.cell.column == c and table.columns[c].role == "value":
        data = (each.datum for each in shown.marked.values())
        if any(
            d.cell.column != c and (d.scale, d.channel) == (mark.datum.scale, mark.datum.channel)
            for d in data
        ):
            return not _is_context(mark)
        if shown.described:
            return False
    return not all(word.removesuffix("s") in shown.text for word in unsaid(measure, shown.worded))


def _cell_faults(table: Table, t: int, c: int, shown: _Shown, many: bool) -> Iterator[Missing]:
    column = table.columns[c]
    for r, row in enumerate(table.rows) if column.role != "group" else ():
        cell = row.cells[c]
        # A point among points need not be named.
        if (many and (t, r) in shown.plotted and (t, r) not in shown.mapped) or (t, r, c) in shown.printed:
            continue
        if cell.text and not cell.missing and not _excused(table, ref := CellRef(t, r, c), shown, many):
            yield "missing_cell", f"The cell {cell.text!r} of {column.name!r} is not shown.", ref


def _excused(table: Table, ref: CellRef, shown: _Shown, many: bool) -> bool:
    t, r, c = ref
    row, role = table.rows[r], table.columns[c].role
    if (t, r) in shown.mapped and len(table.rows) > LONG_LIST:  # named by where it lies
        return role == "label" or ref in shown.on_axis
    if (t, r) in shown.plotted:
        return ref in shown.on_axis or ref not in shown.marked or many
    if row.cells[c].quantity:
        steps = (
            len(table.rows) if table.order != "none" else len(table.columns) * (table.column_order != "none")
        )
        lined = ref in shown.marked and isinstance(shown.marked[ref].mark, Poly)
        many = many or (lined and len(shown.marked) > MANY_POINTS)
        return (many or steps > (LONG_LINE if lined else LONG_SERIES)) and (
            ref in shown.on_axis or role == "spread"
        )
    if ref in shown.on_axis or role != "label":
        return ref in shown.on_axis
    if len(table.rows) == 1 and shown.says(row.cells[c].text):  # the only row may be named in the words
        return True
    marks = (shown.marked.get(CellRef(t, r, v)) for v in table.value_columns)
    if (mark := next(filter(None, marks), None)) is None:  # a date with no values is a gap in its lines
        blank = {row.cells[v].missing for v in table.value_columns} == {True}
        stepped = table.order == "ordinal" and any(isinstance(m.mark, Poly) for m in shown.marked.values())
        return blank and (row.time is not None or stepped or any(at == t for at, _ in shown.mapped))
    return many and _is_context(mark)


def _mark_faults(table: Table, t: int, c: int, shown: _Shown) -> Iterator[Missing]:
    """Where a column of a group is drawn as a chart, each of its values has a mark."""
    if (unit := table.columns[c].unit) is None:
        return
    bare = {r: row for r, row in enumerate(table.rows) if (t, r, c) not in shown.marked}
    marked = (r for r in range(len(table.rows)) if r not in bare)
    charted = bare and {table.rows[r].group for r in marked if (t, r, c) not in shown.gauges}
    for r, row in bare.items() if charted else ():
        quantity = row.cells[c].quantity
        drawn = row.group in charted or (t, r, c) in shown.in_chart
        owed = row.kind in ("item", "other") and drawn and quantity and quantity.unit == unit
        if owed and quantity and quantity.value:
            yield (
                "missing_mark",
                f"{table.label(r)!r} has no mark for {row.cells[c].text!r}.",
                CellRef(t, r, c),
            )
