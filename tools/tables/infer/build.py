"""A block of text and its roles, to a Table."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.column_kinds import column_kinds
from showtable.tools.tables.infer.measures import column_tags, measure_of, names_race_time
from showtable.tools.tables.infer.order import order_of
from showtable.tools.tables.infer.roles import places_of
from showtable.tools.tables.infer.row_kinds import is_statement, row_kinds
from showtable.tools.tables.infer.row_measures import row_subjects
from showtable.tools.tables.infer.values import read_values
from showtable.tools.tables.model import Cell, Column, ColumnKind, Cut, Role, Row, RowKind, Table
from showtable.tools.tables.parse.periods import is_monotonic, positions, split_period
from showtable.tools.tables.parse.quantity import Figure, Figures, is_missing
from showtable.tools.tables.parse.units import SCALES

_COMPARED = ("item", "other")


def build_table(block: Block, roles: list[Role], decimals: list[str], cut: tuple[Cut, ...] = ()) -> Table:
    rows = block.rows
    subjects = row_subjects(block, roles)
    figures = read_values(block, roles, decimals, subjects)
    roles = ["text" if c in figures and not any(figures[c]) else role for c, role in enumerate(roles)]
    figures = {c: column for c, column in figures.items() if any(column)}
    label = roles.index("label") if "label" in roles else None
    labels = [""] * len(rows) if label is None else block.column(label)

    kinds = row_kinds(rows, labels, list(figures.values()), subjects is not None)
    compared = [r for r, kind in enumerate(kinds) if kind in _COMPARED]
    if subjects or (
        figures and all(_shared_unit(column[r] for r in compared) is None for column in figures.values())
    ):
        _tag_rows(figures, subjects or labels)
    else:
        _tag_columns(figures, block.names, kinds)
    series = _column_kinds(block, figures, kinds)
    groups = _groups(block, kinds)
    order, times, tones = _row_order(block, roles, labels, groups, kinds, "rows" in cut)
    if order == "none" and _in_finishing_order(block.names, figures):
        order = "rank"
    items = [c for c, kind in series.items() if kind in _COMPARED]
    column_order, column_times, column_tones = _column_order(block.names, items, series)

    columns = [
        Column(
            name=name,
            role=roles[c],
            kind=series.get(c, "item"),
            unit=_shared_unit(figures[c][r] for r in compared) if c in figures else None,
            time=column_times.get(c),
            tone=column_tones.get(c),
        )
        for c, name in enumerate(block.names)
    ]
    cells = [_cells(block.column(c), figures.get(c), role) for c, role in enumerate(roles)]
    return Table(
        title=" · ".join(filter(None, (block.title, block.banner))),
        columns=tuple(columns),
        rows=tuple(
            Row(
                cells=row,
                kind="item" if r in tones else kinds[r],
                group=groups[r],
                time=times.get(r),
                tone=tones.get(r),
                unit=_shared_unit(figures[c][r] for c in items),
            )
            for r, row in enumerate(zip(*cells, strict=True))
        ),
        order=order,
        column_order=column_order,
        notes=tuple(block.notes),
        cut=cut,
    )


def _cells(texts: list[str], figures: Figures | None, role: Role) -> list[Cell]:
    if figures is not None:
        return [
            Cell(text=text, quantity=figure.quantity())
            if figure
            else Cell(text=text, missing=is_missing(text))
            for text, figure in zip(texts, figures, strict=True)
        ]
    # Outside the values, NA may be a region and None an answer.
    return [
        Cell(text=text, missing=not text or (role == "text" and is_missing(text) and not text.isalpha()))
        for text in texts
    ]


def _shared_unit(figures: Iterable[Figure | None]) -> str | None:
    units = {figure.unit for figure in figures if figure}
    return units.pop() if len(units) == 1 else None


def _is_bare(unit: str) -> bool:
    return not unit or unit in SCALES


def _tagged(figure: Figure | None, tag: str) -> Figure | None:
    if figure is None or not tag or not _is_bare(figure.unit):
        return figure
    return figure._replace(unit=f"{figure.unit} {{{tag}}}".lstrip())


def _tag_rows(figures: dict[int, Figures], subjects: list[str]) -> None:
    """Where each row measures something else, bare numbers take their row's name as a unit."""
    everything = [figure for column in figures.values() for figure in column if figure]
    if len(figures) > 2 and all(figure.value in range(11) and not figure.unit for figure in everything):
        return  # a grid of marks out of ten
    tags = ["money" if measure_of(subject) == "money" else subject.lower() for subject in subjects]
    if len(set(tags)) > 1:
        for c, column in figures.items():
            figures[c] = [_tagged(figure, tag) for figure, tag in zip(column, tags, strict=True)]


def _tag_columns(figures: dict[int, Figures], names: list[str], kinds: list[RowKind]) -> None:
    alike: dict[str, list[int]] = defaultdict(list)
    for c, column in figures.items():
        if _is_bare(unit := next(figure.unit for figure in column if figure)):
            alike[unit].append(c)
    for columns in (columns for columns in alike.values() if len(columns) > 1):
        values = [
            [f.value for f, kind in zip(figures[c], kinds, strict=True) if f and kind in _COMPARED]
            for c in columns
        ]
        tags = column_tags([names[c] for c in columns], values)
        if len(set(tags)) > 1:
            for c, tag in zip(columns, tags, strict=True):
                figures[c] = [_tagged(figure, tag) for figure in figures[c]]


def _column_kinds(block: Block, figures: dict[int, Figures], kinds: list[RowKind]) -> dict[int, ColumnKind]:
    indices = list(figures)
    signed = [
        any(row.cells[c].startswith("+") for row in block.rows)
        and all(row.cells[c][:1] in "+-−–0" for row in block.rows)
        for c in indices
    ]
    items = [[f for f, kind in zip(figures[c], kinds, strict=True) if kind in _COMPARED] for c in indices]
    found, parts_of = column_kinds([block.names[c] for c in indices], items, signed)
    for total, parts in parts_of.items():
        unit = next((figure.unit for figure in items[total] if figure), "")
        for c in (indices[part] for part in parts):  # what adds up is in one unit, whatever the names say
            if len({figure.unit for figure in figures[c] if figure}) == 1:
                figures[c] = [figure and figure._replace(unit=unit) for figure in figures[c]]
    return dict(zip(indices, found, strict=True))


def _groups(block: Block, kinds: list[RowKind]) -> list[str]:
    """A closing total belongs to the last group only if the groups each have one."""
    groups = [row.group for row in block.rows]
    if kinds[-1] == "total" and len(set(groups)) > 1:
        own = [kind for kind, group in zip(kinds, groups, strict=True) if group == groups[-1]]
        if (kinds.count("total") == 1 or own.count("total") > 1) and len(own) > 1:
            groups[-1] = ""
    return groups


def _row_order(
    block: Block, roles: list[Role], labels: list[str], groups: list[str], kinds: list[RowKind], cut: bool
) -> tuple[Literal["none", "time", "ordinal", "rating", "rank"], dict[int, float], dict[int, int]]:
    if "rank" in roles and is_monotonic(places_of(block.column(roles.index("rank")))):
        return "rank", {}, {}
    if "label" not in roles:  # only their places tell the rows apart
        return "ordinal" if len(labels) > 1 else "none", {}, {}
    header = block.names[roles.index("label")]
    items = [r for r, kind in enumerate(kinds) if kind == "item"]
    members: dict[str, list[int]] = defaultdict(list)
    for r, kind in enumerate(kinds):
        if kind in ("item", "other") or labels[r].lower() == "average":
            members[groups[r]].append(r)
    if places := _times([labels[r] for r in items], header):
        if cut:  # the largest few days are not a series
            return "none", {}, {}
        if len(items) > 1 and len(
            {(groups[r], place) for r, place in zip(items, places, strict=True)}
        ) == len(items):
            return "time", dict(zip(items, places, strict=True)), {}
        return "ordinal", {}, {}
    dated = (block.column(c) for c, role in enumerate(roles) if role == "text")
    in_date_order = any(_in_date_order([texts[r] for r in items]) for texts in dated)
    orders = {"ordinal"} if in_date_order or is_statement(labels, kinds, groups) else set()
    tones: dict[int, int] = {}
    for rows in members.values():
        while rows and kinds[rows[-1]] != "item":
            rows.pop()
        order, sides = order_of([labels[r] for r in rows], header)
        orders.add(order)
        tones.update(zip(rows, sides or (), strict=False))
    return (
        ("rating" if orders == {"rating"} and not cut else "ordinal" if orders - {"none"} else "none"),
        {},
        tones,
    )


def _in_finishing_order(names: list[str], figures: dict[int, Figures]) -> bool:
    """Sorted by value, a race would have its slowest runner on top."""
    columns = ([f.value for f in column if f] for c, column in figures.items() if names_race_time(names[c]))
    return any(len(set(times)) > 1 and times == sorted(times) for times in columns)


def _in_date_order(texts: list[str]) -> bool:
    places = positions(texts) or []
    return len(set(places)) > 2 and is_monotonic(places)


def _times(labels: list[str], header: str) -> list[float] | None:
    """A header can make periods of labels that are not so alone: `Week` 3, or `Year` 18/19."""
    step = header.lower().rpartition(" ")[2]
    if step in ("year", "quarter", "month", "week", "day", "hour", "date") and labels:
        if all(label.isdecimal() and len(label) < 6 for label in labels):
            return [float(label) for label in labels]
        if all(label.isdecimal() and len(label) in (6, 8) for label in labels):
            return positions([f"{label[:4]}/{label[4:6]}/{label[6:]}".rstrip("/") for label in labels])
        if step == "year" and all(len(label) == 5 and label[2] in "/-–" for label in labels):
            return positions([f"FY{label}" for label in labels])
    return None if step == "name" else positions(labels)  # April, May and June may be people


def _column_order(
    names: list[str], items: list[int], kinds: dict[int, ColumnKind]
) -> tuple[Literal["none", "time", "ordinal", "rating"], dict[int, float], dict[int, int]]:
    if len(items) < 2:
        return "none", {}, {}
    texts = [names[c] for c in items]
    places = positions(texts)
    if places is None:
        periods, rests = zip(*map(split_period, texts), strict=True)
        places = positions(periods) if len(set(rests)) == 1 else None
    if places and len(set(places)) == len(places):
        return "time", dict(zip(items, places, strict=True)), {}
    scale = items[:-1] if kinds[items[-1]] == "other" else items
    order, tones = order_of([names[c].removeprefix("% ") for c in scale])
    for c in scale if tones else ():
        kinds[c] = "item"
    return order, {}, dict(zip(scale, tones or (), strict=False))
