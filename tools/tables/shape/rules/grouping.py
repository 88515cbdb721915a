"""Long tables and raw records: what to group by, and what to work out for each group."""

import shlex
from collections.abc import Sequence

from showtable.tools.errors import InputError
from showtable.tools.tables.infer.measures import names_measures
from showtable.tools.tables.infer.order import order_of
from showtable.tools.tables.limits import MAX_VALUES
from showtable.tools.tables.parse.periods import positions
from showtable.tools.tables.shape.axes import axis_of, natural_order
from showtable.tools.tables.shape.dates import DAYS, has_clock
from showtable.tools.tables.shape.fields import SECTION, Field
from showtable.tools.tables.shape.measures import is_rate, unit_column, usual_operation
from showtable.tools.tables.shape.model import GRAINS, Filter, Grain, Key, Summary
from showtable.tools.tables.shape.rules.narrowing import without_aggregates
from showtable.tools.tables.shape.rules.plan import BARS, LINES, WHOLE_ROWS, Plan
from showtable.tools.tables.shape.rules.structure import are_flows, are_places, same_thing
from showtable.tools.tables.shape.rules.topic import about, scores
from showtable.tools.tables.shape.words import listed, senses

_FEW_PERIODS = 4
"""Up to this many are compared side by side. More make lines."""
_SERIES = 8
_MOST_PERIODS: dict[Grain, int] = {"day": 62, "week": 26, "month": 72, "quarter": 60, "year": MAX_VALUES}


def choose_keys(plan: Plan) -> bool:
    """False if the table's own rows are the ones to draw."""
    if len(plan.rows) < 4 or (plan.asked.top and not plan.large) or (plan.asked.columns and not plan.large):
        return False
    keys = _grid_keys(plan) if len(plan.keys) > 1 and plan.measures else None
    if keys is None:
        keys = _record_keys(plan)
    if keys:
        plan.fill(by=keys)
    return bool(keys)


def _grid_keys(plan: Plan) -> list[Key] | None:
    """A long table, with one row for each pair or triple of keys. None if it is not one after all."""
    keys, time = plan.keys, plan.time
    named = _named_categories(plan)
    if any(f not in keys and not any(same_thing(f, key) for key in keys) for f in named[:1]) and plan.large:
        return None
    if len(keys) == 2 and time not in keys and (plan.form == "sankey" or are_flows(*keys)):
        if plan.form in (None, "sankey") and (plan.large or len(plan.measures) == 1):
            plan.fill(layout="flows")
            return [Key(column=f.name) for f in keys]
    if not plan.large and not _loses_nothing(plan):
        return []
    if plan.large:
        _one_measure_each(plan)
    keys, time = plan.keys or keys, plan.time
    others = [plan.rows[f.name] for f in keys if f is not time and not plan.rows[f.name].constant]
    wanted = [f for f in others if any(same_thing(f, plan.rows[n.name]) for n in named)]
    if time is None or time not in keys:
        summed = plan.large and len(wanted) == 1 and (plan.topic.operation or len(others) > 2)
        if summed:
            return [Key(column=wanted[0].name)]
        chosen = (wanted + [f for f in others if f not in wanted])[:2]
        return [
            Key(column=f.name) for f in sorted(chosen, key=lambda f: (not _are_periods(f), -len(f.counts)))
        ]
    when = _period(plan, time, raw=False)
    if not others:
        return [when]
    series = (wanted or sorted(others, key=lambda f: (_are_periods(f), -len(f.counts))))[0]
    if (
        plan.large
        and wanted
        and plan.topic.operation == "sum"
        and not (plan.topic.grain or plan.topic.says("trend"))
    ):
        if usual_operation(_measures(plan)[0], plan.topic.text, over_time=True) == "sum":
            return [Key(column=series.name)]
    if plan.form == "map" and time.dates:
        plan.narrow([Filter(column=time.name, value=max(time.dates.days, key=time.dates.days.__getitem__))])
        return [Key(column=series.name)]
    pair = [when, Key(column=series.name)]
    return (
        pair[::-1] if len(time.counts) <= _FEW_PERIODS and len(series.counts) > 2 and not when.grain else pair
    )


def _loses_nothing(plan: Plan) -> bool:
    """A small table is turned wide only if every value and word still shows."""
    rows, keys = plan.rows, plan.keys
    if len(keys) > 2 or len(plan.measures) > 1 or len(plan.measures[0].units) > 1 or rows.get(SECTION):
        return False
    parts = plan.time.parts if plan.time else ()
    spare = [f for f in rows.fields if f not in keys and f not in plan.measures and f.name not in parts]
    if any(not f.constant and f.role != "id" and not f.parts for f in spare):
        return False
    numbers = plan.measures[0].numbers
    if any(n is None and text for n, text in zip(numbers, plan.measures[0].texts, strict=True)):
        return False
    if any(f.counts.total() < len(rows) or names_measures(f.name) for f in keys):
        return False
    filled = len(rows) / (len(keys[0].counts) * len(keys[1].counts))
    return filled >= (0.6 if plan.time in keys else 0.9)


def _one_measure_each(plan: Plan) -> None:
    """A key such as Indicator, or one with a total among its values, must not be summed over."""
    for name in [f.name for f in plan.keys if f is not plan.time]:
        key, spare = plan.rows[name], len(plan.keys) > 2
        if plan.filtered(key) or key.constant:
            continue
        units = unit_column(plan.rows, _measures(plan)[0])
        unlike = names_measures(key.name) or (units is not None and len(units.counts) > 1 and spare)
        if unlike and (spare or plan.time in plan.keys) and not are_places(key):
            values = list(key.counts)
            fits = scores(values, plan.topic.text)
            plan.narrow([Filter(column=name, value=values[fits.index(max(fits))])])
        elif (
            spare
            and not about([key], plan.topic.parts[1])
            and len(key.counts) < 25
            and (total := _total(key))
        ):
            plan.narrow([Filter(column=name, value=total)])


def _total(key: Field) -> str:
    return next(
        (text for text in key.counts if set(senses(text)) & listed("wholes") or text.lower() == "all"), ""
    )


def _record_keys(plan: Plan) -> list[Key]:
    rows, topic, time = plan.rows, plan.topic, plan.time
    named = _named_categories(plan)
    dated = time is not None and plan.keys == [time] and time.dates is not None
    series = dated and time is not None and time.dates is not None and time.dates.regular
    questions = [f for f in plan.categories if f.name.endswith("?")]
    if not plan.large:
        if plan.names or len(rows) < (8 if questions else 12) or rows.get(SECTION) or len(plan.keys) > 1:
            return []
        answers = not plan.measures and len(plan.categories) + bool(time) >= sum(
            f.kind != "code" for f in rows.fields
        )
        told = named and about(named[:1], topic.parts[1]) and (not series or topic.operation)
        if not (questions or (answers and plan.categories and not series) or told):
            return []
    elif (plan.names and not (named or questions or (time and topic.grain)) and plan.measures and not dated) or (plan.names and about([plan.names], topic.parts[1]) and plan.measures):
        return []
    when = None
    if time and (topic.grain or topic.says("trend") or about([time], topic.parts[1])):
        by_name = [
            f for f in named if topic.grain and about([f], topic.grain.replace("weekday", "day weekday"))
        ]
        when = None if by_name else _period(plan, time, raw=True)
    if (
        time
        and dated
        and plan.measures
        and not questions
        and not (named and about(named[:1], topic.parts[1]))
    ):
        if series or not plan.categories:
            when = _period(plan, time, raw=not series and has_clock(time.texts[0]) and bool(topic.grain))
            return [when] if when.grain or time.parts else []
    if questions and not any(f in questions for f in named):
        asked = [f for f in questions if order_of(natural_order(f.counts) or [])[0] == "rating"]
        named = [*named[:1], (asked or questions)[0]]
    keys = [*filter(None, [when]), *(Key(column=f.name) for f in named)][:2]
    if len(keys) == 2 and not when and plan.form in (None, "sankey") and are_flows(*named[:2]):
        plan.fill(layout="flows")
    return keys or _evident_keys(plan)


def _evident_keys(plan: Plan) -> list[Key]:
    """The topic names no category."""
    time, categories = plan.time, plan.categories
    pairs = ((a, b) for a in categories for b in categories if a is not b and a.index is not None)
    if flow := next((pair for pair in pairs if plan.form == "sankey" or are_flows(*pair)), None):
        plan.fill(layout="flows")
        return [Key(column=f.name) for f in flow]
    if not time and not categories:
        return []
    if not plan.topic.text and (len(categories) + bool(time) > 1 or len(plan.measures) > 1) and plan.large:
        raise undecided(plan, f"This is {len(plan.rows):,} rows of records, and no topic says what to show.")
    if time and (plan.measures or plan.large):
        return [_period(plan, time, raw=True)]
    return [Key(column=min(categories, key=lambda f: len(f.counts) > BARS).name)] if categories else []


def undecided(plan: Plan, why: str) -> InputError:
    keys = [f.name for f in sorted(plan.categories, key=lambda f: len(f.counts) > BARS)[:2]]
    if plan.time:
        grain = _period(plan, plan.time, raw=True).grain
        keys.insert(1, plan.time.name + f":{grain}" * bool(grain))
    usable = [m for m in plan.measures if len(m.units) == 1 and not unit_column(plan.rows, m)]
    asks = [f"--{usual_operation(m, '', over_time=True)} {shlex.quote(m.name)}" for m in usable[:2]] + [
        "--count"
    ]
    commands = (
        [f"--by {shlex.quote(keys[n % len(keys)])} {ask}" for n, ask in enumerate(asks)] if keys else []
    )
    commands += [f"--by {shlex.quote(key)} --count" for key in keys[1:2] if len(commands) < 2]
    return InputError(f"{why} Say it in --topic, or try: {'; '.join([*commands, '--top 20'][:3])}")


def _named_categories(plan: Plan) -> list[Field]:
    """Those after `by` first. Elsewhere in the topic, a column counts only if it has few values."""
    topic, found = plan.topic, list[Field]()
    if not topic.text:
        return []
    measured = {word for m in about(plan.measures, topic.parts[0]) for word in senses(m.name)}
    for phrase in topic.phrases:
        fits = about([f for f in plan.categories if f not in found], phrase)
        found += sorted(fits, key=lambda f: (f.kind == "code", len(senses(f.name))))[:1]
    found += [f for f in plan.categories if f not in found and len(topic.named_values(f)) > 1]
    few = [
        f
        for f in plan.categories
        if f not in found and len(f.counts) <= (_SERIES if found or topic.grain else 999)
    ]
    rest = " ".join(word for word in topic.parts[0].split() if not set(senses(word)) & measured)
    return found + sorted(about(few, rest), key=lambda f: (f.kind == "code", len(f.counts)))[:1]


def _are_periods(column: Field) -> bool:
    return len(column.counts) > _FEW_PERIODS and positions(list(column.counts)) is not None


def _period(plan: Plan, time: Field, *, raw: bool) -> Key:
    """The grain that the topic names or else, for raw records, the finest that makes a readable chart."""
    dates, grain = time.dates, plan.topic.grain
    if dates is None:
        return Key(column=time.name)
    clocked = has_clock(next(iter(dates.days))) and len(dates.days) > len(dates.sorted)
    if grain in ("weekday", "hour"):
        if dates.step < 7 and (grain == "weekday" or clocked):
            return Key(column=time.name, grain=grain)
        grain = None
    if grain is None and raw:
        grain = next(g for g, most in _MOST_PERIODS.items() if dates.length / DAYS[g] <= most)
    elif grain is None and len(dates.days) * min(max(len(plan.keys) - 1, 0) * 8 + 1, 9) > MAX_VALUES:
        grain = next(g for g in DAYS if dates.length / DAYS[g] <= 500 or g == "year")
    if grain and (
        DAYS[grain] > dates.step * 1.5 or clocked or (raw and grain == "year" and dates.step < 700)
    ):
        return Key(column=time.name, grain=grain)
    return Key(column=time.name)


def _measures(plan: Plan) -> list[Field]:
    """Those asked for, or those that the topic is about, or the first."""
    return _named_measures(plan) or plan.measures[:1]


def _named_measures(plan: Plan) -> list[Field]:
    keys = {plan.rows[key.column].name for key in plan.shape.by}
    if plan.shape.summary and plan.shape.summary.column:
        return [plan.rows[plan.shape.summary.column]]
    if asked := [f for name in plan.shape.columns if (f := plan.rows[name]).name not in keys]:
        return asked
    usable = [f for f in plan.measures if f.name not in keys]
    subject = plan.topic.subject
    whole = (
        about(usable, plan.topic.text.replace("umber of", ""))
        if about(usable, subject) or len(plan.keys) > 1
        else []
    )
    if named := whole or about(usable, subject):
        return named
    if listed("money") & set(senses(subject)):
        return [f for f in usable if listed("sums_of_money") & set(senses(f.name))][:1]
    return []


def complete(plan: Plan) -> None:
    """Given the keys or the summary, choose the other, and then how much of the result there is room for."""
    if not plan.shape.by and plan.open("by"):
        keys = _evident_keys(plan) if plan.asked.layout == "flows" else []
        named = [Key(column=f.name) for f in _named_categories(plan)]
        when = [_period(plan, plan.time, raw=True)] if plan.time and plan.topic.grain else []
        plan.fill(by=keys or (when + named)[:2] or _evident_keys(plan))
    _with_grains(plan)
    keys = [plan.rows[key.column].name for key in plan.shape.by]
    grid = len(plan.keys) > 1
    _one_unit(plan)
    if plan.large or plan.asked.by or plan.asked.summary:
        summed = [
            f for f in plan.rows.fields if f.kind in ("words", "time") and not f.parts and not f.constant
        ]
        among = [f for f in summed if f.kind == "words" or len(f.counts) < 500]
        for column in among:
            listed_once = column is plan.names and not grid
            without_aggregates(
                plan, [column], grid=listed_once or (grid and column.name in [k.name for k in plan.keys])
            )
    if plan.shape.summary is None or (
        plan.shape.summary.operation != "count" and not plan.shape.summary.column
    ):
        _summary(plan, keys)
    if not plan.asked.all and plan.shape.by and len(plan.shape.by) < 3:
        _room(plan)


def _one_unit(plan: Plan) -> None:
    """Pounds and yen share no total and no axis. Whoever named the measure is told so instead."""
    if plan.asked.summary or not (measures := _measures(plan)) or not (plan.keys or _named_measures(plan)):
        return
    if (units := unit_column(plan.rows, measures[0])) and len(units.counts) > 1 and not plan.filtered(units):
        named = plan.topic.named_values(units) or [units.counts.most_common(1)[0][0]]
        plan.narrow([Filter(column=units.name, value=named[0])])


def _with_grains(plan: Plan) -> None:
    """A moment is no category: timestamps are grouped by the day, or by what the topic says."""
    keys = []
    for key in plan.shape.by:
        column = plan.rows.get(key.column)
        if column is None and key.column.casefold() in GRAINS and plan.time:
            key = Key.model_validate({"column": plan.time.name, "grain": key.column.casefold()})
        elif column and not key.grain and (dates := column.dates) and len(dates.days) > len(dates.sorted):
            if plan.asked.by and has_clock(column.texts[0]) and len(column.counts) > WHOLE_ROWS:
                key = (
                    key if column in plan.keys and len(plan.keys) > 1 else Key(column=key.column, grain="day")
                )
        keys.append(key)
    if keys != plan.shape.by:
        plan.shape = plan.shape.model_copy(update={"by": keys})


def _summary(plan: Plan, keys: Sequence[str]) -> None:
    topic, asked = plan.topic, plan.shape.summary
    measures = _named_measures(plan)
    operation = asked.operation if asked else topic.operation
    usable = [f for f in plan.measures if f.name not in keys]
    if not measures and usable:
        tabulated = (
            bool(plan.keys)
            and not any(key.endswith("?") for key in keys)
            and (len(plan.keys) > 1 or plan.shape.by[0].column == plan.keys[0].name)
        )
        bare = len(usable) == 1 and operation != "count" and (not topic.text or plan.shape.layout == "flows")
        if tabulated or bare or operation in ("sum", "mean", "median"):
            measures = usable[:1] if len(keys) > 1 or len(usable) > 3 or not tabulated else usable
    if not measures:
        if asked or (
            listed("money") & set(senses(topic.subject)) and operation != "count" and not plan.asked.by
        ):
            raise undecided(plan, "No column holds the figures that were asked for.")
        plan.fill(summary=Summary(operation="count"))
        return
    if plan.open("columns"):
        in_full = [f for f in measures if set(senses(f.name)) <= set(senses(topic.text))]
        measures = measures[:1] if len(keys) > 1 else in_full or (measures if plan.keys else measures[:1])
    names = [f.name for f in measures]
    axes = [axis_of(plan.rows[key.column], key).of_row for key in plan.shape.by[:2]]
    cells = [cell for cell in zip(*axes, strict=True) if all(cell)]
    if not asked and axes and len(set(cells)) == len(cells):
        plan.fill(columns=names)
        return
    if operation in (None, "count") or (operation == "sum" and not asked and any(map(is_rate, measures))):
        over_time = plan.time is not None and not any(
            k.column == plan.time.name and not k.grain for k in plan.shape.by
        )
        usual = {usual_operation(plan.rows[name], topic.text, over_time=over_time) for name in names}
        counted = operation == "count" and not any(map(is_rate, measures)) and not (over_time and plan.keys)
        operation = "sum" if counted or usual == {"sum"} else "mean"
    assert operation
    summary = (
        Summary(operation=operation, column=names[0]) if len(names) == 1 else Summary(operation=operation)
    )
    plan.shape = plan.shape.model_copy(update={"summary": summary})
    if len(names) > 1:
        plan.fill(columns=names)


def _room(plan: Plan) -> None:
    keys = plan.shape.by
    down, *across = (axis_of(plan.rows[key.column], key) for key in keys)
    series = len(across[0].labels) if across else 1
    if plan.shape.layout == "flows":
        if len(set(zip(down.of_row, across[0].of_row if across else down.of_row, strict=True))) > WHOLE_ROWS:
            plan.fill(top=plan.topic.top or LINES)
        return
    if not plan.large:
        return
    most = (
        min(LINES, max(1, MAX_VALUES // len(down.labels)))
        if down.time
        else 31
        if across and across[0].ordered
        else 12
    )
    if series > most and not (across and across[0].time and not down.time):
        plan.fill(series=most if down.time else _SERIES)
    column = plan.rows[keys[0].column]
    mapped = series == 1 and plan.form in (None, "map") and are_places(column)
    crowded = len(down.labels) > WHOLE_ROWS and not down.ordered and not mapped
    if crowded or (
        plan.topic.top and (across or not down.time) and plan.topic.top < max(series, len(down.labels))
    ):
        plan.fill(top=plan.topic.top or BARS)
        if plan.topic.says("smallest"):
            plan.fill(end="smallest")
