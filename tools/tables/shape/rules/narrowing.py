"""Which rows and columns of a large or wide table the topic is about."""

import statistics
from collections.abc import Sequence

from showtable.tools.tables.infer.asked import asked_columns
from showtable.tools.tables.infer.columns.meaning import better_of
from showtable.tools.tables.infer.columns.measures import measure_of
from showtable.tools.tables.infer.order.scales import order_of
from showtable.tools.tables.limits import MAX_VALUES
from showtable.tools.tables.parse.periods import is_monotonic, is_period, positions, split_period
from showtable.tools.tables.parse.quantity import Figure
from showtable.tools.tables.shape.dates import dates_in, span_of
from showtable.tools.tables.shape.fields import SECTION, Field
from showtable.tools.tables.shape.measures import LONG_ROWS, MOST_FACTS
from showtable.tools.tables.shape.model import Filter
from showtable.tools.tables.shape.rules.ledger import balance_of
from showtable.tools.tables.shape.rules.plan import AS_TEXT, LINES, TOP, WHOLE_ROWS, Plan
from showtable.tools.tables.shape.rules.structure import aggregates_in, are_places, is_code, is_sorted
from showtable.tools.tables.shape.rules.topic import about, scores
from showtable.tools.tables.shape.words import senses

_WIDE_COLUMNS, _WIDE_VALUES, _TALLEST_LIST, _FULL_ROW = 5, 100, 30, 12


def by_topic(plan: Plan) -> None:
    """Keep the years, the section and the values that the topic names."""
    topic = plan.topic
    if (time := plan.time) and not plan.filtered(time):
        years = plan.rows[time.parts[0]] if time.parts else time
        if not plan.filtered(years):
            plan.narrow(topic.years(years.name), fewest=3)
    headers = {word for f in plan.rows.fields for word in senses(f.name)}
    keyed = {plan.rows[key.column].name for key in plan.shape.by}
    for column in plan.categories if topic.text else ():
        if plan.filtered(column) or (column.name in keyed and column not in plan.keys):
            continue
        named = topic.named_values(column)
        if all(set(senses(value)) <= headers for value in named):
            continue
        broken_down = about([column], topic.parts[1]) or topic.says("comparing")
        if len(named) > 1 or (named and not broken_down):
            plan.narrow([Filter(column=column.name, value=value) for value in named], fewest=3)
    if (
        plan.names
        and topic.text
        and not is_code(plan.names)
        and not plan.filtered(plan.names)
        and not topic.says("comparing")
    ):
        named = topic.named_values(plan.names)
        if len(named) > 1 or (named and len(plan.measures) > 2 and is_period(plan.measures[0].name)):
            plan.narrow([Filter(column=plan.names.name, value=value) for value in named])
    section = plan.rows.get(SECTION)
    if (
        section
        and section.index is None
        and not (plan.filtered(section) or plan.keys or keyed or section.constant)
    ):
        titles = list(section.counts)
        if not plan.names or max(map(len, titles)) > 40:  # each section is a table of its own
            fits = scores(titles, topic.parts[0])
            plan.narrow([Filter(column=SECTION, value=titles[fits.index(max(fits))])])


def without_aggregates(plan: Plan, column: Field, *, grid: bool = True) -> None:
    if not plan.filtered(column):
        found = aggregates_in(plan.rows, plan.rows[column.name], grid=grid)
        plan.narrow([Filter(column=column.name, test="!=", value=text) for text in found])


def is_wide(plan: Plan) -> bool:
    """Is this a store of many measures, rather than one summary?"""
    count = len(plan.measures)
    if count < _WIDE_COLUMNS or count * len(plan.rows) <= _WIDE_VALUES:
        return False
    return count * len(plan.rows) > 4 * _WIDE_VALUES or not are_alike(plan.measures, spread=30)


def are_alike(measures: Sequence[Field], spread: float = 8) -> bool:
    """Could these columns share one scale?"""
    sizes = [
        statistics.median(abs(n) for n in numbers)
        for f in measures
        if (numbers := [*filter(None, f.numbers)])
    ]
    return len({f.unit for f in measures}) < 2 and (not sizes or max(sizes) <= min(sizes) * spread)


def selection(plan: Plan) -> None:
    """The table keeps its own rows, less what says nothing and what there is no room for."""
    wide = is_wide(plan)
    label = next((f for f in plan.rows.fields if f.role == "label"), None)
    if label is None or label.constant or (is_code(label) and len(plan.rows) > LONG_ROWS):
        label = plan.names or (plan.time if plan.keys == [plan.time] else None) or label
    kept = [plan.rows[name] for name in plan.asked.columns if plan.rows.get(name)] or plan.measures
    if (plan.large or wide or _is_list(plan, label)) and plan.open("columns") and len(kept) > 1:
        kept = _columns(plan, label)
    elif plan.open("columns") and (base := _base(plan, label) or balance_of(plan)):
        kept = [f for f in kept if f is not base]
    if label and label.kind == "words" and (plan.large or (len(kept) < len(plan.measures) and wide)):
        without_aggregates(plan, label)
    if len(kept) < len(plan.measures):
        plan.fill(columns=[f.name for f in kept])
    _tidy(plan, label)
    if plan.asked.top and kept and _is_better_lower(plan, plan.rows[kept[0].name]):
        plan.fill(end="smallest")
    if label and plan.large and (len(plan.rows) > WHOLE_ROWS or plan.topic.top):
        _top(plan, plan.rows[label.name], [plan.rows[f.name] for f in kept if f.role == "value"])


def _is_list(plan: Plan, label: Field | None) -> bool:
    """A long list of names, whose topic is about one of several unlike measures. Without the others it can
    be set in columns."""
    if len(plan.rows) <= _TALLEST_LIST or not label or label.kind != "words" or len(plan.measures) < 3:
        return False
    named = about(plan.measures, plan.topic.parts[0])
    return len(named) == 1 and plan.form not in AS_TEXT and not are_alike(plan.measures)


def _base(plan: Plan, label: Field | None) -> Field | None:
    """Beside series of events, the population that they befell, which the topic does not ask for."""
    named = [f for f in plan.measures if measure_of(f.name) in ("size", "population")]
    if len(named) != 1 or len(plan.measures) < 3 or not (plan.topic.text and label and label.dates):
        return None
    base, others = named[0], [f.numbers for f in plan.measures if f not in named]
    lines = zip(base.numbers, *others, strict=True)
    dwarfs = len(plan.rows) > 12 and all(size and size > 5 * sum(filter(None, rest)) for size, *rest in lines)
    return base if dwarfs and not set(senses(measure_of(base.name))) & set(senses(plan.topic.text)) else None


def _is_better_lower(plan: Plan, measure: Field) -> bool:
    """The top runners have the shortest times."""
    figures = [None if n is None else Figure(n, measure.unit) for n in measure.numbers]
    if measure.role != "value" or measure.index is None or not any(figures):
        return False
    block = plan.rows.block
    own = asked_columns(block.reading, block.names).get(measure.index)
    asked = (own.better if own and not own.optional else None) or block.reading.better
    return (asked or better_of(block, plan.rows.roles, measure.index, figures, measure.measure)) == "lower"


def _columns(plan: Plan, label: Field | None) -> list[Field]:
    measures, topic = plan.measures, plan.topic
    if (dates := dates_in([f.name for f in measures])) and len(dates.days) == len(measures):
        return _periods(plan, label)
    named = about(measures, topic.parts[0]) or about(measures, topic.text)
    if not (label and about([label], topic.parts[1])) and len(by := about(measures, topic.parts[1])) > 1:
        named = [f for f in named if f in by] or by
    elif len(named) > 1:
        named = about(named, topic.parts[1]) or named
    most = max(1, min(LINES, MAX_VALUES // min(len(plan.rows), 500)))
    if named or not plan.large:
        return named[:most] or measures
    timed = label is not None and label.kind == "time"
    if len(measures) <= 3 or are_alike(measures, spread=100 if timed else 8):
        return measures[:most]
    return [f for f in measures if not timed and is_sorted(f)][:1] or measures[:1]


def _periods(plan: Plan, label: Field | None) -> list[Field]:
    """Of a column for each period: those that the topic names, or else the latest for a map."""
    measures = plan.measures
    years = {f: span[0].year for f in measures if (span := span_of(f.name))}
    wanted = plan.topic.years("")
    low = min((int(f.value) for f in wanted if f.test == ">="), default=0)
    high = max((int(f.value) for f in wanted if f.test == "<="), default=9999)
    single = {int(f.value) for f in wanted if f.test == "="}
    named = [f for f, year in years.items() if low <= year <= high and (not single or year in single)]
    if (wanted and named) or not plan.large or plan.topic.says("trend") or not (label and are_places(label)):
        return named or measures
    return [_latest(measures)]


def _latest(periods: list[Field]) -> Field:
    """The last that is well filled."""
    filled = {f: len(f.numbers) - f.numbers.count(None) for f in periods}
    full = [f for f in periods if filled[f] >= 0.8 * max(filled.values())]
    return max(full, key=lambda f: positions([_period_in(f)]) or [])


def _period_in(measure: Field) -> str:
    return measure.name if is_period(measure.name) else split_period(measure.name)[0]


def _tidy(plan: Plan, label: Field | None) -> None:
    rows = plan.rows
    if (len(rows) < 3 and not plan.large) or not (label or plan.keys):
        return
    if not plan.measures:
        facts = [f.name for f in rows.fields if f.role in ("text", "id") and f.counts and _is_fact(plan, f)]
        if len(rows) in range(5, LONG_ROWS) and 0 < len(facts) <= min(3, len(rows.fields) - 2):
            plan.fill(drop=facts)
        return
    long = len(rows) > LONG_ROWS or plan.large
    timed = label is not None and label.dates is not None and (plan.large or label.dates.regular)
    spare = [
        f
        for f in rows.fields
        if f.index is not None and f.kind != "number" and f.name != (label and label.name)
    ]
    constant = [f for f in spare if _is_fact(plan, f)]
    idle = [
        f
        for f in spare
        if f in (constant if long else constant[:MOST_FACTS]) or _is_index(plan, f) or (long and is_code(f))
    ]
    remarks = [f for f in spare if f not in idle and f.role in ("text", "time") and f not in plan.keys]
    if long and (timed or (plan.large and len(remarks) > 1)):
        idle += remarks
    elif plan.topic.text and (len(plan.measures) >= _FULL_ROW or _is_narrowed(plan)):
        idle += [f for f in remarks if not about([f], plan.topic.text)]
    if drop := [f.name if rows[f.name] is f else f"#{(f.index or 0) + 1}" for f in spare if f in idle]:
        plan.fill(drop=drop)


def _is_narrowed(plan: Plan) -> bool:
    """A long list of one measure in groups, whose panels leave no room for words beside the bars."""
    listed = len(plan.rows) > _TALLEST_LIST and len(plan.measures) == 1 and not plan.large
    return listed and "group" in plan.rows.roles and plan.form not in AS_TEXT


def _is_fact(plan: Plan, column: Field) -> bool:
    """One text on every row, unless it is an answer that other columns give too, as in a grid of ticks."""
    if not column.constant or len(column.texts[0]) >= 80:
        return False
    others = plan.rows.fields[1:] if len(plan.rows) <= LONG_ROWS and column.counts else []
    return not any(f.role == "text" and not f.constant and column.texts[0] in f.counts for f in others)


def _is_index(plan: Plan, column: Field) -> bool:
    """Unnamed, it counts the rows, and their order does not depend on it."""
    if column.index or column.name.casefold() not in ("#1", "unnamed: 0", "index"):
        return False
    counting = column.texts == [str(r + 1) for r in range(len(plan.rows))]
    return counting and (plan.large or is_monotonic([n for n in plan.measures[0].numbers if n is not None]))


def _top(plan: Plan, label: Field, measures: list[Field]) -> None:
    values = len(plan.rows) * len(measures)
    labels = list(label.counts)[:500]
    if not plan.topic.top and plan.asked.top is None and values <= MAX_VALUES:
        ordered = label.kind == "time" or positions(labels) or order_of(labels, "")[0] != "none"
        ordered = ordered and not is_code(label)
        if (ordered and label.role != "rank") or (
            len(measures) == 1 and are_places(label) and plan.form in (None, "map")
        ):
            return
    lines = len(measures) > 4 and positions([f.name for f in measures]) is not None
    plan.fill(top=plan.topic.top or min(LINES if lines else TOP, MAX_VALUES // max(1, len(measures))))
    if (
        plan.open("top_by")
        and plan.asked.top is None
        and positions(list(map(_period_in, measures[:2])))
        and measures[1:]
    ):
        plan.fill(top_by=_latest(measures).name)
    numbers = [n for n in measures[0].numbers if n is not None] if measures else []
    if (
        plan.topic.says("smallest")
        or (measures and _is_better_lower(plan, measures[0]))
        or (numbers and max(numbers) <= 0)
    ):
        plan.fill(end="smallest")
    elif (
        "rank" in plan.rows.roles
        and plan.asked.top is None
        and is_monotonic(numbers)
        and numbers[:1] < numbers[-1:]
    ):
        plan.fill(end="first")
