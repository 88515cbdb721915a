"""Given the keys or the operation, choosing the other, and how much of the result there is room for."""

import math
from collections import defaultdict

from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.limits import MAX_VALUES
from showtable.tools.tables.parse.periods import positions
from showtable.tools.tables.shape.axes import axis_of, natural_order
from showtable.tools.tables.shape.fields import Field
from showtable.tools.tables.shape.measures import is_rate, own_units, unit_column, usual_operation
from showtable.tools.tables.shape.model import GRAINS, Filter, Key, Operation, Summary
from showtable.tools.tables.shape.rules.ledger import netted, one_version
from showtable.tools.tables.shape.rules.named import (
    is_about_money,
    main_measure,
    named_categories,
    named_measures,
    period,
)
from showtable.tools.tables.shape.rules.narrowing import without_aggregates
from showtable.tools.tables.shape.rules.plan import COLOURS, LINES, TOP, WHOLE_ROWS, Plan
from showtable.tools.tables.shape.rules.records import evident_keys, undecided
from showtable.tools.tables.shape.rules.structure import (
    aggregates_in,
    all_differ,
    are_ends,
    are_places,
    is_series,
)
from showtable.tools.tables.shape.words import senses

_MOST_CELLS_ACROSS = 31
_SUMS = ("sum", "mean", "median")


def complete(plan: Plan) -> None:
    if plan.open("by") and not (plan.shape.columns and plan.shape.summary == Summary(operation="count")):
        when = [period(plan, plan.time, raw=True)] if plan.time and plan.topic.grain else []
        named = when + [Key(column=f.name) for f in named_categories(plan)]
        plan.fill(by=evident_keys(plan) if plan.shape.layout == "flows" or not named else named[:2])
    _one_unit(plan)
    one_version(plan)
    if plan.large or plan.shape.summary or not _is_one_each(plan):
        _count_nothing_twice(plan)
    summary = plan.shape.summary
    if summary is None or not (summary.column or summary.operation == "count" or plan.shape.columns):
        _choose_summary(plan)
        if plan.shape.summary and not plan.large:
            _count_nothing_twice(plan)
    netted(plan)
    _same_periods(plan)
    if not plan.asked.all and 0 < len(plan.shape.by) < 3:
        _make_room(plan)


def settle_grains(plan: Plan) -> None:
    if (keys := [_with_grain(plan, key) for key in plan.shape.by]) != plan.shape.by:
        plan.shape = plan.shape.model_copy(update={"by": keys})


def _with_grain(plan: Plan, key: Key) -> Key:
    """`--by month` means the month of the dates. A moment is no category, so timestamps go by the day."""
    column = plan.rows.get(key.column)
    if column is None and key.column.lower() in GRAINS and plan.time:
        return Key.model_validate({"column": plan.time.name, "grain": key.column.lower()})
    if column and plan.large and plan.time and plan.time.parts[:1] == (column.name,) and not key.grain:
        return Key(column=plan.time.name, grain="year")  # which shows whether the last is complete
    dates = column and column.dates
    gridded = len(plan.keys) > 1 and column in plan.keys
    if dates and not key.grain and not gridded and len(dates.days) > len(dates.sorted):
        return Key(column=key.column, grain="day")
    return key


def _one_unit(plan: Plan) -> None:
    """Pounds and yen share no total and no axis. Whoever named the measure is told so instead."""
    measures = named_measures(plan) or plan.measures[: bool(plan.keys or plan.topic.operation in _SUMS)]
    if own_units(plan.rows, measures[:1], plan.shape.by):
        return
    units = unit_column(plan.rows, measures[0]) if measures and not plan.asked.summary else None
    if units and len(units.counts) > 1 and not plan.filtered(units):
        named = plan.topic.named_values(units) or [units.counts.most_common(1)[0][0]]
        plan.narrow([Filter(column=units.name, value=named[0])])


def _count_nothing_twice(plan: Plan) -> None:
    listing = {f.name for f in (plan.keys if len(plan.keys) > 1 else filter(None, [plan.names]))}
    for column in plan.rows.fields:
        if column.kind != "number" and not column.parts and not _has_benchmark(plan, column):
            without_aggregates(plan, column, grid=column.name in listing)


def _has_benchmark(plan: Plan, column: Field) -> bool:
    """Among a few lines of rates, the world's is one more, and shows what is usual."""
    lines = plan.time is not None and [key.column for key in plan.shape.by] == [plan.time.name, column.name]
    if not lines or plan.shape.summary or not plan.measures or not 3 < len(column.counts) <= LINES:
        return False
    found = aggregates_in(plan.rows, plan.rows[column.name], grid=True)
    if len(found) != 1 or claim_of(found[0]) not in ("overall", "average"):
        return False
    pairs = [
        (n, t) for n, t in zip(main_measure(plan).numbers, plan.rows[column.name].texts, strict=True) if n
    ]
    return bool(pairs) and max(pairs)[1] != found[0] and _is_one_each(plan)


def _same_periods(plan: Plan) -> None:
    """Totals of four months and of five are not alike, so only the periods that all have are summed."""
    summary = plan.shape.summary
    if not summary or summary.operation != "sum" or plan.asked.summary or len(plan.keys) < 2:
        return
    by = [plan.rows[key.column] for key in plan.shape.by]
    if not by or any(f not in plan.keys for f in by) or any(key.grain for key in plan.shape.by):
        return
    for column in [f for f in plan.keys if f not in by and not plan.filtered(f)]:
        days = column.dates.days if column.dates else {}
        dated = days or positions(list(column.counts))
        order = (sorted(days, key=days.__getitem__) or natural_order(column.counts) or []) if dated else []
        own = defaultdict(set)
        numbers = plan.rows[summary.column or plan.shape.columns[0]].numbers
        for text, number, *cell in zip(column.texts, numbers, *(f.texts for f in by), strict=True):
            if number is not None:
                own[tuple(cell)].add(text)
        shared = [text for text in order if all(text in texts for texts in own.values())]
        # Gaps in the middle are periods in which nothing happened.
        unbroken = shared and order.index(shared[-1]) - order.index(shared[0]) == len(shared) - 1
        if unbroken and len(order) / 2 < len(shared) < len(order):
            ends = [Filter(column=column.name, test=">=", value=shared[0])]
            ends += [Filter(column=column.name, test="<=", value=shared[-1])]
            plan.narrow(ends if days else [Filter(column=column.name, value=text) for text in shared])
            return


def _is_one_each(plan: Plan) -> bool:
    """Does no cell get two rows?"""
    counts = [plan.rows[key.column].counts for key in plan.shape.by[:2]]
    keyed = len(plan.rows) - sum(len(plan.rows) - own.total() for own in counts)
    if math.prod(map(len, counts)) * 2 < keyed:
        return False  # far more rows than cells
    axes = [axis_of(plan.rows[key.column], key).of_row for key in plan.shape.by[:2]]
    return bool(axes) and all_differ(filter(all, zip(*axes, strict=True)))


def _choose_summary(plan: Plan) -> None:
    asked, measures = plan.shape.summary, _measures(plan)
    if not measures:
        if asked or (is_about_money(plan) and plan.topic.operation != "count" and not plan.asked.by):
            raise undecided(plan, "No column holds the figures that were asked for.")
        plan.fill(summary=Summary(operation="count"))
        return
    names = [f.name for f in measures]
    if asked or not _is_one_each(plan):
        summary = Summary(operation=asked.operation if asked else _operation(plan, measures))
        summary = summary if names[1:] else Summary(operation=summary.operation, column=names[0])
        plan.shape = plan.shape.model_copy(update={"summary": summary})
    if names[1:] or not plan.shape.summary:
        plan.fill(columns=names)


def _measures(plan: Plan) -> list[Field]:
    """None if rows are to be counted."""
    topic, by = plan.topic, [plan.rows[key.column] for key in plan.shape.by]
    operation = plan.shape.summary.operation if plan.shape.summary else topic.operation
    measures = named_measures(plan)
    if plan.shape.columns:
        return measures
    if not (plan.large or plan.asked.groups) and _is_one_each(plan):  # a summary table keeps every value
        return plan.measures
    if not measures:
        usable = [f for f in plan.measures if f not in by]
        surveyed = any(f.name.endswith("?") for f in by)
        readings = bool(by) and by[:1] == plan.keys and (is_series(by[0]) or not plan.categories)
        tabulated = not surveyed and (len(plan.keys) > 1 or readings or _is_one_each(plan))
        alone = (
            len(usable) == 1
            and not surveyed
            and (not topic.text or (len(by) > 1 and (plan.shape.layout == "flows" or are_ends(*by[:2]))))
        )
        if tabulated and len(usable) <= 3:
            measures = usable
        elif tabulated or (alone and operation is None) or operation in ("sum", "mean", "median"):
            measures = usable[:1]
    in_full = [f for f in measures if set(senses(f.name)) <= set(senses(topic.text))]
    return (in_full or measures)[: 1 if len(by) > 1 else COLOURS if in_full or plan.keys else 1]


def _operation(plan: Plan, measures: list[Field]) -> Operation:
    said, rates = plan.topic.operation, any(map(is_rate, measures))
    if said in ("mean", "median") or (said == "sum" and not rates):
        return said
    over_time = plan.time is not None and Key(column=plan.time.name) not in plan.shape.by
    if said == "count" and not rates and not (over_time and plan.keys):
        return "sum"  # the number of passengers, in a column of passengers
    usual = {usual_operation(measure, plan.topic.text, over_time=over_time) for measure in measures}
    return "sum" if usual == {"sum"} else "mean"


def _make_room(plan: Plan) -> None:
    top, keys = plan.topic.top, plan.shape.by
    down, *more = (axis_of(plan.rows[key.column], key) for key in keys)
    across = more[0] if more else None
    if plan.shape.layout == "flows":
        if across and len(set(zip(down.of_row, across.of_row, strict=True))) > WHOLE_ROWS:
            plan.fill(top=top or LINES)
        return
    if not plan.large:
        return
    series = len(across.labels) if across else 1
    room = max(1, MAX_VALUES // max(1, len(down.labels)))
    if down.time and series > min(room, LINES * 1.25):
        plan.fill(series=min(room, LINES))
    elif (
        across and not (down.time or across.time) and series > (_MOST_CELLS_ACROSS if across.ordered else 12)
    ):
        plan.fill(series=COLOURS)
    mapped = series == 1 and plan.form in (None, "map") and are_places(plan.rows[keys[0].column])
    crowded = len(down.labels) > WHOLE_ROWS and not (down.ordered or mapped)
    if crowded or (top and top < (series if down.time else len(down.labels))):
        plan.fill(top=top or min(LINES if across and across.time else TOP, max(1, MAX_VALUES // series)))
        if plan.topic.says("smallest"):
            plan.fill(end="smallest")
