"""The cells of one panel, arranged as categories by series for a form to draw."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from showtable.tools.tables.model import CellRef, Document, Table
from showtable.tools.vector.design import Design, Panel

LONG_SERIES = 60
"""A time series with more points than this is one line with its key points labelled."""

GRIDS = ("table", "heat", "multiples")
CARDS = ("figures", "medallions", "orbit", "cards", "timeline")
PRINTS_EVERY_ROW = ("table", "heat", *CARDS)
_COMPARED = ("item", "other", "average")


@dataclass(slots=True)
class Value:
    ref: CellRef
    text: str
    number: float | None = None
    """None if the cell is missing, is not a quantity, or is in another unit than its series."""
    span: tuple[float, float] | None = None

    @property
    def is_plain(self) -> bool:
        """A figure that stands for itself: `+7%`, `↗ 7%` and `7% faster` are changes, not shares."""
        return self.number is not None and self.text[0] not in "+↗↑▲" and not self.text[-1].isalpha()

    @property
    def shown(self) -> str:
        return self.text or "–"


@dataclass(slots=True)
class Head:
    """A category or a series: a row or a column of the table."""

    text: str
    cells: tuple[CellRef, ...]
    kind: str = "item"
    time: float | None = None
    icon: str | None = None
    group: str = ""
    unit: str | None = None
    tone: int | None = None
    rank: Value | None = None
    values: Sequence[Value] = ()
    """A category's value in each series."""
    extras: Sequence[Value] = ()
    """Its cells in the columns that no mark encodes."""


@dataclass(slots=True)
class Frame:
    index: int
    form: str
    title: str
    corner: list[Head]
    """The headers of the columns that name the rows."""
    label: Head | None
    """The one of them that heads the labels."""
    items: list[Head]
    series: list[Head]
    extras: list[Head]
    asides: list[Head]
    """Totals and other rows that are printed but not compared."""
    order: str
    series_order: str
    names: list[str]
    """The name of every column of the table."""
    extent: list[tuple[float, float]]
    """The range of each series, with zero. It is kept when a frame is cut across pages."""

    @property
    def low(self) -> float:
        return min((low for low, _ in self.extent), default=0)

    @property
    def high(self) -> float:
        return max((high for _, high in self.extent), default=0)

    @property
    def unit(self) -> str | None:
        units = {series.unit for series in self.series}
        return units.pop() if len(units) == 1 else None

    @property
    def is_percent(self) -> bool:
        """Whether every value is a share of a hundred."""
        return self.unit == "%" and self.low >= 0 and self.high <= 100

    @property
    def has_large_shares(self) -> bool:
        """Whether the values read better against the hundred that they are out of."""
        plain = all(value.is_plain for item in self.items for value in item.values)
        return self.is_percent and self.high >= 55 and plain

    @property
    def numbers(self) -> list[float | None]:
        return [value.number for item in self.items for value in item.values]

    def reach(self, unit: str | None) -> tuple[float, float]:
        """The range of all the series in one unit."""
        peers = [ends for ends, head in zip(self.extent, self.series, strict=True) if head.unit == unit]
        return min(low for low, _ in peers), max(high for _, high in peers)

    def rows(self, start: int, stop: int) -> "Frame":
        return replace(
            self, items=self.items[start:stop], asides=self.asides if stop >= len(self.items) else []
        )

    def columns(self, start: int, stop: int) -> "Frame":
        """A cut through the series and then the extras, for a table too wide for the page."""
        count = len(self.series)
        series, extras = slice(start, stop), slice(max(start - count, 0), max(stop - count, 0))
        items, asides = (
            [replace(head, values=head.values[series], extras=head.extras[extras]) for head in heads]
            for heads in (self.items, self.asides)
        )
        cut = replace(
            self, items=items, asides=asides, series=self.series[series], extras=self.extras[extras]
        )
        cut.extent = [self.reach(head.unit) for head in cut.series]
        return cut


def rows_of(table: Table, panel: Panel) -> list[int]:
    if not panel.groups:
        return list(range(len(table.rows)))
    names = table.groups
    wanted = {names[group] for group in panel.groups}
    return [i for i, row in enumerate(table.rows) if row.group in wanted]


def shared_unit(table: Table, rows: Collection[int], column: int) -> str | None:
    """The unit in which these rows of a column can be compared, if there is one."""
    if table.columns[column].unit is not None:
        return table.columns[column].unit
    cells = (table.rows[row].cells[column] for row in rows if table.rows[row].kind in _COMPARED)
    units = {cell.quantity.unit for cell in cells if cell.quantity}
    return "%" if units == {"%"} else None


def frames_of(document: Document, design: Design) -> list[Frame]:
    icons = {choice.label: choice.icon for choice in design.icons}
    taken: dict[tuple[int, tuple[int, ...]], set[int]] = {}
    for panel in design.panels:
        taken.setdefault((panel.table, tuple(panel.groups)), set()).update(panel.columns)
    frames = []
    for index, panel in enumerate(design.panels):
        # The first panel on some rows prints the columns that no panel encodes.
        encoded = taken.pop((panel.table, tuple(panel.groups)), None)
        roles = enumerate(column.role for column in document.tables[panel.table].columns)
        extras = (
            [] if encoded is None else [i for i, r in roles if r in ("value", "text") and i not in encoded]
        )
        frames.append(frame_of(document, panel, index, extras, icons))
    _align(frames)
    return frames


def _align(frames: list[Frame]) -> None:
    """Bars of shares side by side get one range, and a total is printed only where it has values."""
    shares = [frame for frame in frames if frame.form == "bars" and frame.is_percent]
    high = max((frame.high for frame in shares), default=0)
    for frame in shares:
        frame.extent = [(0, high)]

    def filled(head: Head) -> bool:
        return any(value.text for value in (*head.values, *head.extras))

    shown = {head.cells for frame in frames for head in frame.asides if filled(head)}
    for frame in frames:
        frame.asides = [head for head in frame.asides if filled(head) or head.cells not in shown]


def frame_of(
    document: Document, panel: Panel, index: int, extras: list[int], icons: Mapping[str, str]
) -> Frame:
    at, table = panel.table, document.tables[panel.table]
    rows, label = rows_of(table, panel), table.label_column

    def header(column: int) -> Head:
        head = table.columns[column]
        return Head(
            head.name, (CellRef(at, -1, column),), head.kind, head.time, icons.get(head.name), tone=head.tone
        )

    series = [header(column) for column in panel.columns]
    for head, column in zip(series, panel.columns, strict=True):
        head.unit = shared_unit(table, rows, column)
    ranks = [i for i, column in enumerate(table.columns) if column.role == "rank"]
    extras = sorted(extras + ranks[1:])
    units = [(column, head.unit) for column, head in zip(panel.columns, series, strict=True)]
    items: list[Head] = []
    asides: list[Head] = []
    for number in rows:
        row = table.rows[number]
        name, compared = table.label(number), row.kind in _COMPARED
        head = Head(
            name, () if label is None else (CellRef(at, number, label),), row.kind, row.time, icons.get(name)
        )
        head.group = "" if len(panel.groups) == 1 else row.group
        head.values = values = [Value(CellRef(at, number, c), row.cells[c].text) for c in panel.columns]
        for value, (column, unit) in zip(values, units, strict=True):
            quantity = row.cells[column].quantity
            if quantity and unit in (None, quantity.unit) and (compared or panel.form in CARDS):
                value.number, value.span = quantity.value, quantity.span
        head.unit, head.tone = _row_unit(table, number, panel.columns), row.tone
        head.extras = [Value(CellRef(at, number, c), row.cells[c].text) for c in extras]
        if ranks:
            head.rank = Value(CellRef(at, number, ranks[0]), row.cells[ranks[0]].text)
        (items if compared or panel.form in PRINTS_EVERY_ROW else asides).append(head)

    group = table.groups[panel.groups[0]] if len(panel.groups) == 1 else ""
    title = " · ".join(filter(None, (table.title if table.title != document.title else "", group)))
    corner = [header(i) for i, column in enumerate(table.columns) if column.role not in ("value", "text")]
    over_labels = next((head for head in corner if head.cells[0].column == label), None)
    frame = Frame(
        index, panel.form, title, corner, over_labels, items, series, [header(c) for c in extras], asides,
        table.order, table.column_order, [column.name for column in table.columns], [],
    )  # fmt: skip
    if panel.transpose:
        _transpose(frame)
    _arrange(frame, panel.sort)
    return frame


def _row_unit(table: Table, row: int, columns: Sequence[int]) -> str | None:
    units = Counter(q.unit for column in columns if (q := table.rows[row].cells[column].quantity))
    return next(iter(units)) if len(units) == 1 else None


def _transpose(frame: Frame) -> None:
    """Only for frames with no extras: `design_fault` sees to that."""
    for position, head in enumerate(frame.series):
        head.values = [item.values[position] for item in frame.items]
    frame.items, frame.series = frame.series, frame.items
    frame.order, frame.series_order = frame.series_order, frame.order


def _arrange(frame: Frame, sort: bool) -> None:
    items = frame.items
    if frame.order == "time" and all(item.time is not None for item in items):
        groups = {name: position for position, name in enumerate(dict.fromkeys(item.group for item in items))}
        items.sort(key=lambda item: (groups[item.group], item.time))
    elif sort and frame.series:
        groups = {name: position for position, name in enumerate(dict.fromkeys(item.group for item in items))}

        def rank(item: Head) -> tuple[int, bool, bool, float]:
            number = item.values[0].number
            return groups[item.group], item.kind == "other", number is None, -(number or 0)

        items.sort(key=rank)
    times = [head.time for head in frame.series if head.time is not None]
    if frame.series_order == "time" and len(times) == len(frame.series) and times[-1:] < times[:1]:
        frame.series.reverse()
        for head in (*items, *frame.asides):
            head.values = head.values[::-1]
    for position in range(len(frame.series)):
        ends = [0.0]
        for item in items:
            value = item.values[position]
            if value.number is not None:
                ends.extend(value.span or (value.number,))
        frame.extent.append((min(ends), max(ends)))
