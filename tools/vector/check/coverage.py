"""Is everything in the table on the page, as typed?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from showtable.tools.findings import Finding
from showtable.tools.tables.model import CellRef, Document, Table
from showtable.tools.vector.frame import LONG_SERIES
from showtable.tools.vector.scene import Scene, Text
from showtable.tools.vector.scene.points import data_of


def _squeezed(text: str) -> str:
    """Wrapping moves spaces, and nothing else."""
    return "".join(text.split()).replace("\u00ad", "")


def coverage_faults(scenes: Sequence[Scene], document: Document) -> Iterator[Finding]:
    printed: dict[CellRef, list[str]] = defaultdict(list)
    marked: dict[CellRef, str] = {}
    everything = []
    for scene in scenes:
        for mark in scene.marks:
            if isinstance(mark, Text):
                everything.append(text := _squeezed("".join(mark.lines)))
                for cell in mark.cells:
                    printed[cell].append(text)
            else:
                marked.update((datum.cell, datum.mark) for datum in data_of(mark))
    page_text = "\n".join(everything).casefold()

    def fault(kind: str, message: str) -> Finding:
        return Finding(kind=kind, message=message, auditor="geometry")

    for text in (document.title, *document.notes, *(t for table in document.tables for t in _prose(table))):
        if _squeezed(text).casefold() not in page_text:
            yield fault("missing_text", f"{text!r} is not shown.")
    for t, table in enumerate(document.tables):
        lined = any(cell.table == t and mark == "point on a line" for cell, mark in marked.items())
        long = lined and max(len(table.rows), len(table.columns)) > LONG_SERIES
        for c, column in enumerate(table.columns):
            texts = [(-1, column.name), *((r, row.cells[c].text) for r, row in enumerate(table.rows))]
            for r, text in texts if column.role != "group" else texts[:1]:
                ref, wanted = CellRef(t, r, c), _squeezed(text)
                shown = printed.get(ref, ())
                if not shown and wanted and not (long and _may_go_unprinted(ref, document, marked)):
                    yield fault("missing_cell", f"The cell {text!r} of {column.name!r} is not shown.")
                elif wrong := next((each for each in shown if wanted and not _says(each, wanted)), None):
                    yield fault(
                        "wrong_text", f"The cell {text!r} of {column.name!r} is printed as {wrong!r}."
                    )
            yield from (fault("missing_mark", message) for message in _unmarked(table, t, c, marked))


def _says(shown: str, wanted: str) -> bool:
    """A cell may stand with others in one line, but only between separators."""
    return shown == wanted or any(
        f"{before}{wanted}{after}" in f"·{shown}·" for before, after in (("·", "·"), ("·", ":"), (":", "·"))
    )


def _prose(table: Table) -> Iterator[str]:
    yield table.title
    yield from table.notes
    yield from table.groups


def _may_go_unprinted(ref: CellRef, document: Document, marked: dict[CellRef, str]) -> bool:
    """On a long line, a point stands for its value and its date."""
    cell, column = document.cell(ref), document.tables[ref.table].columns[ref.column]
    return (
        ref in marked or cell.missing or column.role == "label" or (ref.row < 0 and column.time is not None)
    )


def _unmarked(table: Table, t: int, c: int, marked: dict[CellRef, str]) -> Iterator[str]:
    """Where a column of a group is drawn as a chart, each of its values has a mark."""
    if (unit := table.columns[c].unit) is None:
        return
    charted = {
        row.group for r, row in enumerate(table.rows) if marked.get(CellRef(t, r, c), "ring") != "ring"
    }
    for r, row in enumerate(table.rows):
        quantity = row.cells[c].quantity
        owed = row.kind == "item" and row.group in charted and quantity and quantity.unit == unit
        if owed and quantity and quantity.value and CellRef(t, r, c) not in marked:
            yield f"{table.label(r)!r} has no mark for {row.cells[c].text!r}."
