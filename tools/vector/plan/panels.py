"""Divides a table among panels, and ranks the honest ways to draw each."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from showtable.tools.errors import InputError
from showtable.tools.tables.model import Table
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.chart.form import ON_REQUEST, Fit, Form, Setting
from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.chart.frame import Binding, Frame, ranks_across_groups
from showtable.tools.vector.chart.framing import (
    frame_of,
    largest_first,
    rows_of,
    shared_unit,
    subject_first,
    with_target_lines,
)
from showtable.tools.vector.design import Panel
from showtable.tools.vector.plan.names import name_at, position_of, unknown

MOST_PANELS = 12


class Option(NamedTuple):
    form: Form
    fit: Fit
    frame: Frame
    sort: bool | None

    def framed(self, index: int) -> Frame:
        frame = replace(self.frame, form=self.form.name, index=index)
        if frame.form in ("stacked_bars", "stacked_columns"):
            frame = subject_first(frame)
        unordered = (
            self.form.sorts
            and frame.order == "none"
            and (not frame.in_doubt or _is_alphabetical(frame))
            and not _is_sectioned(frame)
            and not any(row.kind == "parent" for row in frame.asides)
        )
        sorts = unordered if self.sort is None else self.sort
        return largest_first(frame) if sorts and frame.series else frame


def _is_alphabetical(frame: Frame) -> bool:
    """Then the typed order says nothing that is worth keeping."""
    initials = [item.text[:1].casefold() for item in frame.items]
    return len(set(initials)) > 4 and initials == sorted(initials) and all(map(str.isalpha, initials))


def _is_sectioned(frame: Frame) -> bool:
    """Labels such as "Age: 18-24" are typed in runs, which a sort would scramble."""
    runs = [len(list(run)) for _, run in groupby(item.text.partition(": ")[0] for item in frame.items[:30])]
    return sum(run > 1 for run in runs) > 1 and all(": " in item.text for item in frame.items[: runs[0]])


class Slot(NamedTuple):
    """One panel: its rows and columns, arranged in each way that a form might want them."""

    asked: Panel
    frames: list[Frame]
    setting: Setting
    judged: dict[tuple[int, str], tuple[Fit, Frame] | None]
    """By a frame's id and a form's name. Choosing a kit, drawing in it and falling back each ask again."""

    def options(self) -> list[Option]:
        """Every form that can show it, best first."""
        found = [option for form in FORMS.values() if (option := self.option(form))]
        return sorted(found, key=lambda option: -option.fit.score)

    def option(self, form: Form) -> Option | None:
        fits = [fit for frame in self.frames if (fit := self._fit(form, frame))]
        return Option(form, *max(fits, key=lambda pair: pair[0].score), self.asked.sort) if fits else None

    def _fit(self, form: Form, frame: Frame) -> tuple[Fit, Frame] | None:
        if (key := (id(frame), form.name)) not in self.judged:
            frame = with_target_lines(frame) if form.scaled and frame.asides else frame
            unmet = form.unmet(frame, briefly=True)
            self.judged[key] = (
                None if unmet else (_weighed(form, form.suit(frame, self.setting), frame), frame)
            )
        return self.judged[key]

    def lacks(self, form: Form) -> str:
        return form.unmet(self.frames[0]) or ""

    def ranked(self) -> list[Option]:
        """What was asked for, or else the rules' choices."""
        if not self.asked.form:
            options = [option for option in self.options() if option.fit.score] or self.options()
            if not options:
                raise InputError("No form can draw a reference line across this table. Leave out --line.")
            return options
        if option := self.option(form := FORMS[self.asked.form]):
            return [option]
        raise InputError(f"The form {form.name!r} needs {self.lacks(form)}. {self.advice()}")

    def advice(self) -> str:
        names = [option.form.name for option in self.options() if option.form.name != self.asked.form]
        return f"These would work: {', '.join(names[:4])}." if names else ""


def _weighed(form: Form, fit: Fit, frame: Frame) -> Fit:
    """Where one of several unlike measures is the point, a middling form for them all gives way to it."""
    if form.name in ("lines", "area") and _has_hole(frame):
        return ON_REQUEST
    columns = frame.binding.columns
    buried = len(columns) > 1 and frame.unit is None and any(frame.table.columns[c].key for c in columns)
    return fit._replace(score=25) if buried and 25 < fit.score < 60 else fit


def _has_hole(frame: Frame) -> bool:
    """A few days or months in a row, and then a long stretch with none, which a line would fill in."""
    times = [item.time for item in frame.items[:15] if item.time is not None]
    steps = sorted(b - a for a, b in pairwise(times))
    return 3 < len(steps) < 14 and 0 < steps[len(steps) // 2] < min(1.2 * steps[0], steps[-1] / 4, 0.3)


def ranked_alike(slots: Sequence[Slot]) -> list[list[Option]]:
    """Each slot's options. Panels with the same columns put first the form that suits them all best."""
    options = [slot.ranked() for slot in slots]
    siblings: dict[object, list[list[Option]]] = {}
    for slot, each in zip(slots, options, strict=True):
        series = tuple((head.name, head.unit) for head in slot.frames[0].series)
        siblings.setdefault(series if len(series) > 1 else (slot.frames[0].binding.table, series), []).append(
            each
        )
    for family in (family for family in siblings.values() if len(family) > 1):
        scores = [{option.form.name: option.fit.score for option in each} for each in family]
        shared = {
            name: sum(own[name] for own in scores)
            for name in scores[0]
            if all(own.get(name, 0) > 20 for own in scores)
        }
        for each in family:
            each.sort(key=lambda option: -shared.get(option.form.name, 0))
    return options


class Planner(NamedTuple):
    typeset: Typesetter
    setting: Setting
    steer: Callable[[Frame], None]
    lead: tuple[int, int] | None
    """The table and column that the words are about."""

    def slots(self, panels: list[Panel]) -> list[Slot]:
        tables = self.typeset.document.tables
        for panel in panels:
            if panel.form and panel.form not in FORMS:
                raise unknown(panel.form, list(FORMS), "form")
            if (panel.table or 0) >= len(tables):
                raise InputError(
                    f"There is no table {panel.table}; the input has {len(tables)}, counted from 0."
                )
        general = panels[0] if len(panels) == 1 and panels[0].is_general else None
        parts: list[tuple[Panel, Binding]] = []
        for at, table in enumerate(tables):
            own = [] if general else [(p, _bound(p, at, table)) for p in panels if (p.table or 0) == at]
            drawn = {row for _, binding in own for row in rows_of(table, binding.groups)}
            left = tuple(g for g in range(len(table.groups)) if not drawn.issuperset(rows_of(table, [g])))
            if not own:
                own = [
                    (general or Panel(), binding) for binding in self._divided(at, table, general or Panel())
                ]
            elif left:
                own.append((Panel(), Binding(at, _encodable(table, left), left)))
            parts += own
        places = {id(panel): n for n, panel in enumerate(panels)}
        if len(parts) == len(panels):  # a design that names every panel also gives their order
            parts.sort(key=lambda part: places.get(id(part[0]), 0))
        alone = len(parts) == 1
        setting = self.setting._replace(alone=alone, width=self.setting.width / (1 if alone else 2.15))
        slots, seen = [], set()
        for panel, binding in parts:
            peers = [
                other
                for _, other in parts
                if other is not binding and (other.table, other.groups) == (binding.table, binding.groups)
            ]
            first = (binding.table, binding.groups) not in seen  # it prints the columns that none encodes
            seen.add((binding.table, binding.groups))
            everything = range(len(tables[binding.table].columns))
            elsewhere = {c for peer in peers for c in peer.columns} if first else set(everything)
            slots.append(Slot(panel, list(self._arrangements(panel, binding, elsewhere)), setting, {}))
        return slots

    def _divided(self, at: int, table: Table, asked: Panel) -> list[Binding]:
        whole = Binding(at, _encodable(table, ()))
        parts = [
            Binding(at, columns, groups)
            for groups in _row_sets(table)
            for columns in _column_sets(table, groups)
        ]
        if parts != [whole]:
            slot = Slot(asked, list(self._arrangements(asked, whole, set())), self.setting, {})
            forms = [FORMS[asked.form]] if asked.form else FORMS.values()
            options = (slot.option(form) for form in forms if form.undivided or asked.form == "table")
            if any(option and (asked.form or option.fit.score) for option in options):
                return [whole]
        return parts

    def _arrangements(self, asked: Panel, binding: Binding, elsewhere: set[int]) -> Iterator[Frame]:
        binding = binding._replace(log=None if asked.log is None else tuple(asked.log))
        straight = frame_of(self.typeset, binding, elsewhere)
        if asked.sort and (straight.series_order if asked.transpose else straight.order) == "time":
            raise InputError("Dates keep their order, and cannot be sorted by value.")
        bare = not straight.extras and not any(item.group or item.rank for item in straight.items)
        turns = bare and bool(binding.columns) and (len(binding.columns) > 1 or asked.transpose)
        if asked.transpose and not turns:
            raise InputError("Only a chart with no text columns, groups or ranks can be transposed.")
        free = not asked.transpose and not straight.table.records  # records were cut out to be points
        turned = turns and (asked.transpose or (free and asked.transpose is None))
        others = [binding._replace(transpose=True)] * bool(turned)
        if len({head.unit for head in straight.series}) > 1 and free and not asked.columns:
            lead = self.lead[1] if self.lead and self.lead[0] == binding.table else None
            key = max(binding.columns, key=lambda c: (c == lead, straight.table.columns[c].key))
            others.append(binding._replace(columns=(key,)))
        if straight.series and asked.form in ("cards", "timeline"):
            others.append(binding._replace(columns=()))
        for frame in (
            *[straight] * (not asked.transpose),
            *(frame_of(self.typeset, b, elsewhere) for b in others),
        ):
            self.steer(frame)
            yield frame


def panel_of(frame: Frame) -> Panel:
    """The panel that draws this frame again. All of a table's periods or series are not listed, as next
    month's table may have more."""
    binding, table = frame.binding, frame.table
    names = [column.name for column in table.columns]
    every = not binding.columns or (
        len(binding.columns) > 2 and binding.columns == _encodable(table, binding.groups)
    )
    return Panel(
        form=frame.form,
        table=binding.table,
        columns=None if every else [name_at(column, names) for column in binding.columns],
        groups=[name_at(group, table.groups) for group in binding.groups],
        transpose=binding.transpose,
        sort=binding.sort,
        log=None if binding.log is None else list(binding.log),
    )


def _bound(panel: Panel, at: int, table: Table) -> Binding:
    groups = tuple(position_of(name, table.groups, "row group") for name in panel.groups or ())
    if not panel.columns:
        return Binding(at, _encodable(table, groups), groups)
    names = [column.name for column in table.columns]
    columns = tuple(dict.fromkeys(position_of(name, names, "column") for name in panel.columns))
    for column in set(columns) - set(table.value_columns):
        name, role = names[column], table.columns[column].role
        raise InputError(f"The column {name!r} is read as {role}, and has no marks. Add --as '{name}=value'.")
    return Binding(at, columns, groups)


def _encodable(table: Table, groups: tuple[int, ...]) -> tuple[int, ...]:
    """The columns that marks should encode. Totals and changes are printed beside them."""
    rows = rows_of(table, groups)
    filled = [c for c in table.value_columns if any(table.rows[row].cells[c].quantity for row in rows)]
    printed = ("total", "change", "average") if table.column_order == "time" else ("total", "change")
    return tuple([c for c in filled if table.columns[c].kind not in printed] or filled)


def _row_sets(table: Table) -> list[tuple[int, ...]]:
    """Groups get a panel each, unless they read better as sections of one chart."""
    groups, values = table.groups, table.value_columns
    if not 1 < len(groups) <= MOST_PANELS or not values or len(table.rows) < 2 * len(groups):
        return [()]
    one_unit = all(table.columns[column].unit is not None for column in values)
    lonely = 1 in Counter(row.group for row in table.rows).values()
    short = len(table.rows) + len(groups) <= (24 if lonely else 20 if len(values) == 2 else 15)
    crowded = lonely and len(values) > 2  # a row of many values makes a poor panel
    if crowded or (one_unit and table.order != "time" and (short or ranks_across_groups(table))):
        return [()]
    sections = (rows_of(table, [group]) for group in range(len(groups)))
    if not one_unit and all(
        shared_unit(table, rows, values[0]) is None or len(rows) < 2 for rows in sections
    ):
        return [()]
    return [(group,) for group in range(len(groups))]


def _column_sets(table: Table, groups: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Over time, each unit gets a panel."""
    rows, plain = rows_of(table, groups), _encodable(table, groups)
    by_unit: dict[str | None, list[int]] = {}
    for column in plain:
        by_unit.setdefault(shared_unit(table, rows, column), []).append(column)
    if len(by_unit) <= 1:
        return [plain]
    by_unit.pop(None, None)
    if table.order == "time" and len(rows) > 2 and len(by_unit) <= 4:
        return [tuple(columns) for columns in by_unit.values()]
    return [tuple(sorted(column for columns in by_unit.values() for column in columns))]
