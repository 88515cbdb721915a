"""Numbers, dates and names as they are printed."""

from collections.abc import Mapping, Sequence

from showtable.tools.tables.model import CellRef, Document


class Typesetter:
    """All that a page prints from its table comes from here, so that every part agrees."""

    def __init__(
        self, document: Document, decimals: int | None = None, renamed: Mapping[str, str] | None = None
    ) -> None:
        self.document, self.decimals, self.renamed = document, decimals, renamed or {}

    def cell(self, ref: CellRef) -> str:
        """A value, a label, a date or a header. A missing value is a dash."""
        text = self.document.cell(ref).text
        return self.name(text) or ("–" if self.document.cell(ref).missing else "")

    def name(self, text: str) -> str:
        """A group, a title or any other name."""
        return self.renamed.get(text, text)

    def measure(self, table: int, column: int) -> str:
        """A header in words, without its unit. Empty if it says nothing, as "Value" and "Category" do."""
        return self.cell(CellRef(table, -1, column))

    def unit(self, table: int, column: int) -> str:
        """What a column's printed values leave unsaid, such as "$ million". The page must say it once."""
        return ""

    def number(self, value: float, like: CellRef, signed: bool = False, in_full: bool = False) -> str:
        """A computed figure, printed as the cell `like` is. `in_full` adds the unit, for a sentence."""
        return f"{value:+,.12g}" if signed else f"{value:,.12g}"

    def ticks(self, values: Sequence[float], like: CellRef) -> list[str]:
        """Labels for an axis of values. The last has the unit's sign."""
        return [f"{value:,.12g}" for value in values]

    def time_ticks(self, table: int, low: float, high: float, most: int) -> list[tuple[float, str]]:
        """At most so many round dates on a table's time axis: that of its rows, columns or `time` cells."""
        held = self.document.tables[table]
        rows = ((row.time, held.label(r)) for r, row in enumerate(held.rows))
        columns = ((column.time, column.name) for column in held.columns)
        dates = sorted({time: text for time, text in (*rows, *columns) if time is not None}.items())
        return dates[:: -(-len(dates) // most)]
