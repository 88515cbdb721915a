"""Divides a table among panels, and lists the honest ways to draw each."""

from collections import defaultdict
from collections.abc import Iterator

from showtable.tools.tables.model import Document, Table
from showtable.tools.vector.design import Panel
from showtable.tools.vector.forms import FORMS
from showtable.tools.vector.frame import CARDS, Frame, frame_of, rows_of, shared_unit
from showtable.tools.vector.subject import Subject
from showtable.tools.vector.suit import Setting, for_figures, for_one, for_several, for_turned, is_wordy

MOST_PANELS = 12


def options(document: Document, subject: Subject, narrow: bool) -> list[Iterator[Panel]]:
    """For each panel of the picture, the honest ways to draw it, best first."""
    parts = [
        (at, groups, columns)
        for at, table in enumerate(document.tables)
        for groups in _row_sets(table)
        for columns in _column_sets(table, rows_of(table, Panel(form="table", groups=groups)))
    ]
    drafts, seen = [], set()
    for at, groups, columns in parts:
        table = document.tables[at]
        encoded = {column for a, g, cs in parts if (a, g) == (at, groups) for column in cs}
        printed = [i for i, c in enumerate(table.columns) if c.role in ("value", "text") and i not in encoded]
        extras = [] if (at, *groups) in seen else printed
        seen.add((at, *groups))
        panel = Panel(table=at, form="bars", columns=columns, groups=groups)
        drafts.append((panel, frame_of(document, panel, 0, extras, {})))
    singles: dict[str | None, list[Frame]] = defaultdict(list)
    for _, frame in drafts:
        if len(frame.series) == 1:
            singles[frame.unit].append(frame)
    return [
        _suitable(document, panel, frame, Setting(subject, len(parts), narrow, singles[frame.unit]))
        for panel, frame in drafts
    ]


def _row_sets(table: Table) -> list[list[int]]:
    """Groups get a panel each, unless they read better as sections of one chart."""
    groups, values = table.groups, table.value_columns
    if not 1 < len(groups) <= MOST_PANELS or not values or len(table.rows) < 2 * len(groups):
        return [[]]
    one_unit = all(table.columns[column].unit is not None for column in values)
    if one_unit and table.order != "time" and len(table.rows) + len(groups) <= 15:
        return [[]]
    if not one_unit and all(
        shared_unit(table, rows, values[0]) is None or len(rows) < 2
        for rows in (rows_of(table, Panel(form="table", groups=[group])) for group in range(len(groups)))
    ):
        return [[]]
    return [[group] for group in range(len(groups))]


def _column_sets(table: Table, rows: list[int]) -> list[list[int]]:
    """The columns that each panel encodes. Totals and changes are printed beside them."""
    filled = [c for c in table.value_columns if any(table.rows[row].cells[c].quantity for row in rows)]
    printed = ("total", "change", "average") if table.column_order == "time" else ("total", "change")
    plain = [c for c in filled if table.columns[c].kind not in printed] or filled
    by_unit: dict[str | None, list[int]] = {}
    for column in plain:
        by_unit.setdefault(shared_unit(table, rows, column), []).append(column)
    if len(by_unit) <= 1:
        return [plain]
    by_unit.pop(None, None)
    if table.order == "time" and len(rows) > 2 and len(by_unit) <= 4:
        return list(by_unit.values())
    return [sorted(column for columns in by_unit.values() for column in columns)]


def _suitable(document: Document, panel: Panel, frame: Frame, setting: Setting) -> Iterator[Panel]:
    table, extras = document.tables[panel.table], frame.extras
    if len(panel.columns) > 1 and not extras and not any(i.group or i.rank for i in frame.items):
        turned = panel.model_copy(update={"transpose": True})
        across = frame_of(document, turned, 0, [], {})
        yield from _honest(turned, across, table, for_turned(across, setting))
    if not frame.items or not any(number is not None for number in frame.numbers):
        forms = []
    elif len(panel.columns) == 1:
        forms = for_one(frame, table, setting)
    else:
        forms = for_several(frame, setting)
    yield from _honest(panel, frame, table, forms)
    if len(panel.columns) == 1:
        yield from _honest(panel, frame, table, for_figures(frame, setting))
    across_all = len(panel.columns) + len(extras)
    texts: list[str] = ["timeline"] * (
        frame.order == "time" and 3 <= len(frame.items) <= 8 and 0 < across_all <= 2
    )
    texts += ["cards"] * (len(frame.items) <= 12 and across_all <= 4 and (is_wordy(frame) or setting.alone))
    for form in (*texts, "table"):
        yield panel.model_copy(update={"form": form, "columns": []})


def _honest(panel: Panel, frame: Frame, table: Table, forms: list[str]) -> Iterator[Panel]:
    for form in forms:
        if not FORMS[form].unmet(frame, table):
            ranks = (form in ("multiples", "dumbbell") and not frame.extras) or (
                len(frame.series) == 1 and (frame.is_percent if form in CARDS else form != "funnel")
            )
            yield panel.model_copy(update={"form": form, "sort": ranks and frame.order == "none"})
