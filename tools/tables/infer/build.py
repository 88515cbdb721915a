"""A block of text and its roles, to a Table."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import zip_longest

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.asked import asked_columns, asked_rows
from showtable.tools.tables.infer.bases import are_thresholds, is_running, set_apart
from showtable.tools.tables.infer.columns.kinds import column_kinds
from showtable.tools.tables.infer.columns.meaning import better_of, context_of, holds_shares, measures_of
from showtable.tools.tables.infer.columns.measures import column_tags, measure_of, names_change
from showtable.tools.tables.infer.columns.values import read_values, with_units_typed
from showtable.tools.tables.infer.coverage import short_periods, stops_short
from showtable.tools.tables.infer.order.axes import column_order, in_scale_order, row_order
from showtable.tools.tables.infer.rows.kinds import ceiling_row, row_kinds, target_rows
from showtable.tools.tables.infer.rows.measures import row_subjects
from showtable.tools.tables.infer.rows.parents import (
    containing_places,
    joining_rows,
    lone_breakdown,
    scattered_sums,
    summing_rows,
    union_rows,
)
from showtable.tools.tables.infer.rows.status import statuses
from showtable.tools.tables.infer.wholes import are_separate_rates
from showtable.tools.tables.model import Cell, Column, ColumnKind, Cut, Role, Row, RowKind, Status, Table
from showtable.tools.tables.parse.periods import dates_of, is_period
from showtable.tools.tables.parse.quantity import Figure, Figures, is_missing
from showtable.tools.tables.parse.units import SCALES
from showtable.tools.tables.reading import RowRole

_COMPARED = ("item", "other")


def build_table(block: Block, roles: list[Role], decimals: list[str], cut: tuple[Cut, ...] = ()) -> Table:
    block, decimals = in_scale_order(block, roles, decimals)
    reading, names = block.reading, block.names
    subjects = row_subjects(block, roles)
    block = block if subjects else with_units_typed(block, roles)
    read = read_values(block, roles, decimals, subjects)
    roles = ["text" if c in read and not any(read[c]) else role for c, role in enumerate(roles)]
    figures = {c: column for c, column in read.items() if roles[c] == "value"}
    labels = block.column(roles.index("label")) if "label" in roles else [""] * len(block.rows)

    asked = asked_rows(reading, labels)
    kinds, groups = _kinds_and_groups(
        block, roles, labels, list(figures.values()), subjects is not None, asked
    )
    doubts = set_apart(block, roles, labels, figures, subjects is not None)
    ceiling = None if subjects else ceiling_row(labels, list(figures.values()))
    if ceiling is not None and asked.get(ceiling, "aside") == "aside":
        kinds[ceiling] = "aside"
        _tag_ceilings(figures, ceiling)
    compared = [r for r, kind in enumerate(kinds) if kind in _COMPARED]
    if subjects or (
        figures and all(_shared_unit(column[r] for r in compared) is None for column in figures.values())
    ):
        _tag_rows(figures, subjects or labels)
    else:
        _tag_columns(figures, names, kinds)
    series = _column_kinds(block, figures, kinds)
    periods, status = _statuses(labels, block.notes, _remarks(block, roles), asked)
    for r in short_periods(block, roles, labels, list(figures.values())):
        status[r] = status[r] if r in asked else "partial"
    order, times, tones = row_order(block, roles, periods, groups, kinds, "rows" in cut)

    items = [c for c, kind in series.items() if kind in _COMPARED]
    headers = [names[c] for c in items]
    bare, marked = _statuses(headers, block.notes, [""] * len(items), asked_rows(reading, headers))
    across, column_times, column_tones = column_order(
        dict(zip(items, bare, strict=True)), items, series, context_of(block)
    )
    column_status = dict(zip(items, marked, strict=True))
    if order == "time" and across != "none":
        last = max(times, key=times.__getitem__)
        if "total" in series.values() and stops_short(
            [[figures[c][r] for c in items] for r in times], list(times).index(last)
        ):
            status[last] = status[last] if last in asked else "partial"
        if (
            "total" in kinds
            and items
            and stops_short([[figures[c][r] for r in times] for c in items], len(items) - 1)
        ):
            column_status[items[-1]] = "partial"
    measures = measures_of(block, figures, "time" in (order, across))
    nested = "label" in roles and are_thresholds(names[roles.index("label")], [labels[r] for r in compared])
    for c, column in figures.items() if len(set(groups)) == 1 else ():
        line = sorted(compared, key=lambda r: times.get(r, 0))
        values = [figure.value for r in line if (figure := column[r])]
        if is_running(names[c], nested, context_of(block) * (len(figures) == 1), values, order == "time"):
            measures[c] = "running"
    ranks = [c for c, measure in measures.items() if measure == "rank"]
    for c in ranks:  # places share a scale, however far apart they are
        figures[c] = [
            figure and figure._replace(unit="{rank}" * (len(ranks) < len(figures))) for figure in figures[c]
        ]
    better = {c: better_of(block, roles, c, figures[c], measures[c]) for c in figures}
    if order == "none" and any(better[c] == "lower" and _ascends(figures[c]) for c in figures):
        order = "rank"  # sorted by size, a race would have its slowest runner on top
    given = asked_columns(reading, names)
    for c in figures:
        own = given.get(c)
        chosen = own.better if own and not (own.optional and reading.better) else None
        better[c] = chosen or reading.better or better[c]
        if better[c] == "higher" and measures[c] == "rank":
            measures[c] = "amount"
    numbers = figures | {
        c: _in_unit_of(c, read[c], figures) for c in read if roles[c] in ("target", "spread")
    }

    cells = [_cells(block.column(c), numbers.get(c), role) for c, role in enumerate(roles)]
    columns = [
        Column(
            name=name,
            role="text" if roles[c] == "time" and all(cell.time is None for cell in cells[c]) else roles[c],
            measure=measures.get(c, "amount"),
            better=better.get(c),
            status=column_status.get(c, "actual"),
            kind=series.get(c, "item"),
            unit=_shared_unit(numbers[c][r] for r in compared) if c in numbers else None,
            time=column_times.get(c),
            tone=column_tones.get(c),
            share=c in figures and holds_shares(name, figures[c], context_of(block)),
        )
        for c, name in enumerate(names)
    ]
    across_rows = zip(*(figures[c] for c in items), strict=True)
    table = Table(
        title=" · ".join(filter(None, (block.title, block.banner))),
        columns=tuple(columns),
        rows=tuple(
            Row(
                row,
                kind="item" if r in tones and r not in asked else kinds[r],
                status=status[r],
                group=groups[r],
                time=times.get(r),
                tone=tones.get(r),
                shown="Total" * (kinds[r] == "total" and r not in asked and _is_misnamed(labels, r)),
                unit=_shared_unit(own),
            )
            for r, (row, own) in enumerate(zip_longest(zip(*cells, strict=True), across_rows, fillvalue=()))
        ),
        order=order,
        column_order=across,
        notes=(*doubts, *block.notes),
        assumptions=tuple(f"{note[:-1]} ({flag})." for note, flag in doubts.items()),
        cut=cut,
        whole=reading.whole,
    )
    separate = reading.whole is None and are_separate_rates(table, context_of(block))
    return table.model_copy(update={"whole": False}) if separate else table


def _kinds_and_groups(
    block: Block,
    roles: list[Role],
    labels: list[str],
    columns: list[Figures],
    rows_differ: bool,
    asked: dict[int, RowRole],
) -> tuple[list[RowKind], list[str]]:
    kinds = row_kinds(block.rows, labels, columns, rows_differ)
    families: dict[int, list[int]] = {}
    if columns and "label" in roles and not rows_differ:
        for r in target_rows(labels, kinds, min(columns, key=lambda column: column.count(None))):
            kinds[r] = "target"
        items = [r for r, kind in enumerate(kinds) if kind in _COMPARED]
        if not any(row.group for row in block.rows):
            families = summing_rows(block, labels, items, columns)
        header = block.names[roles.index("label")]
        if parts := lone_breakdown(families, labels, items):
            families, kinds = {}, ["aside" if r in parts else kind for r, kind in enumerate(kinds)]
        for r in (
            families
            or joining_rows(labels, items, columns[0])
            or containing_places(header, labels, items, columns[0])
            or (scattered_sums(labels, items, columns) if len(items) == len(kinds) else ())
            or (union_rows(labels, items, columns[0]) if "total" not in kinds else ())
        ):
            kinds[r] = "parent"
    for r, role in asked.items():
        kinds[r] = "item" if role in ("forecast", "partial") else role
    groups = _groups(block, kinds)
    families = {r: children for r, children in families.items() if kinds[r] == "parent"}
    for parent, children in families.items() if len(families) > 1 else ():
        if not families.keys() & set(children):
            for r in (parent, *children):
                groups[r] = labels[parent]
    if families and len(set(groups)) > 2:  # a line with no parts is in no other's section
        groups = [group or (labels[r] if kinds[r] == "item" else "") for r, group in enumerate(groups)]
    return kinds, groups


def _is_misnamed(labels: list[str], total: int) -> bool:
    """A total's row may hold the earliest of the years above it, which is not its name."""
    return is_period(labels[total]) and labels[total] in labels[:total]


def _remarks(block: Block, roles: list[Role]) -> list[str]:
    """Each row's group and short notes, where `Forecast` may be typed."""
    notes = [c for c, role in enumerate(roles) if role == "text"]
    return [
        " ".join([row.group, *(row.cells[c] for c in notes if row.cells[c].count(" ") < 2)])
        for row in block.rows
    ]


def _statuses(
    labels: list[str], notes: list[str], beside: list[str], asked: dict[int, RowRole]
) -> tuple[list[str], list[Status]]:
    periods, found = statuses(labels, notes, beside)
    for r, role in asked.items():
        found[r] = role if role in ("forecast", "partial") else "actual"
    return periods, found


def _ascends(figures: Figures) -> bool:
    values = [figure.value for figure in figures if figure]
    return len(set(values)) > 1 and values == sorted(values)


def _in_unit_of(column: int, own: Figures, figures: dict[int, Figures]) -> Figures:
    """A bare target or margin is in the unit of the value that it serves."""
    served = min(figures, key=lambda c: (c > column, abs(c - column)), default=None)
    if served is None:
        return own
    usual = _shared_unit(figures[served]) or ""
    return [
        figure._replace(unit=value.unit if value else usual) if figure and not figure.unit else figure
        for figure, value in zip(own, figures[served], strict=True)
    ]


def _cells(texts: list[str], figures: Figures | None, role: Role) -> list[Cell]:
    if figures is not None:
        return [
            Cell(text, figure.quantity()) if figure else Cell(text=text, missing=is_missing(text))
            for text, figure in zip(texts, figures, strict=True)
        ]
    if role == "time":
        dates = zip(texts, dates_of(texts), strict=True)
        return [Cell(text=text, time=date, missing=date is None and is_missing(text)) for text, date in dates]
    # Outside the values, NA may be a region and None an answer.
    return [
        Cell(
            text=text,
            missing=not text or (role not in ("label", "group") and is_missing(text) and not text.isalpha()),
        )
        for text in texts
    ]


def _shared_unit(figures: Iterable[Figure | None]) -> str | None:
    unit = None
    for figure in filter(None, figures):
        if unit not in (None, figure.unit):
            return None
        unit = figure.unit
    return unit


def _is_bare(unit: str) -> bool:
    return not unit or unit in SCALES


def _tagged(figure: Figure | None, tag: str) -> Figure | None:
    if figure is None or not tag or not _is_bare(figure.unit):
        return figure
    return figure.in_unit(f"{figure.unit} {{{tag}}}".lstrip())


def _tag_ceilings(figures: dict[int, Figures], row: int) -> None:
    """Marks out of 50 do not share a scale with marks out of 120."""
    tags = {c: f"out of {top.value:g}" for c, column in figures.items() if (top := column[row])}
    for c, tag in tags.items() if len(set(tags.values())) > 1 else ():
        figures[c] = [_tagged(figure, tag) for figure in figures[c]]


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
    if len(found) == 2 and names_change(block.topic):  # then the change is the point, and no mere remark
        found = ["item" if kind == "change" else kind for kind in found]
    for total, parts in parts_of.items():
        unit = next((figure.unit for figure in items[total] if figure), "")
        for c in (indices[part] for part in parts):  # what adds up is in one unit, whatever the names say
            if len({figure.unit for figure in figures[c] if figure}) == 1:
                figures[c] = [figure and figure._replace(unit=unit) for figure in figures[c]]
    for n, role in asked_rows(block.reading, [block.names[c] for c in indices]).items():
        if role not in ("forecast", "partial", "target", "aside"):
            found[n] = "total" if role == "parent" else role
    return dict(zip(indices, found, strict=True))


def _groups(block: Block, kinds: list[RowKind]) -> list[str]:
    """A closing total belongs to the last group only if the groups each have one."""
    groups = [row.group for row in block.rows]
    if kinds[-1] == "total" and len(set(groups)) > 1:
        own = [kind for kind, group in zip(kinds, groups, strict=True) if group == groups[-1]]
        if (kinds.count("total") == 1 or own.count("total") > 1) and len(own) > 1:
            groups[-1] = ""
    return groups
