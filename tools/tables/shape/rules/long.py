"""Long tables: a row for each country and year, or for each pair of any two keys."""

from collections import Counter

from showtable.tools.tables.infer.columns.measures import names_measures
from showtable.tools.tables.parse.periods import positions
from showtable.tools.tables.shape.fields import SECTION, Field
from showtable.tools.tables.shape.measures import unit_column, usual_operation
from showtable.tools.tables.shape.model import Filter, Key
from showtable.tools.tables.shape.rules.named import breakdowns, main_measure, named_categories, period
from showtable.tools.tables.shape.rules.plan import LINES, Plan
from showtable.tools.tables.shape.rules.structure import are_ends, are_flows, are_places, same_thing
from showtable.tools.tables.shape.rules.topic import about, scores
from showtable.tools.tables.shape.words import listed, senses

_FEW_PERIODS = 4
"""Up to this many are compared side by side. More make lines."""
_MOST_SLOPES = 12


def is_long(plan: Plan) -> bool:
    """Not if the topic breaks it down by some other column, such as each country's continent."""
    if len(plan.keys) < 2 or not plan.measures:
        return False
    return not plan.large or all(any(same_thing(f, key) for key in plan.keys) for f in breakdowns(plan)[:1])


def long_keys(plan: Plan) -> list[Key]:
    """What goes down the wide table, and what across. Nothing if it is better left as typed."""
    paired = len(plan.keys) == 2 and plan.time not in plan.keys and (plan.large or len(plan.measures) == 1)
    if paired and (plan.form == "sankey" or (plan.form is None and are_flows(*plan.keys))):
        plan.fill(layout="flows")
        return [Key(column=f.name) for f in plan.keys]
    if paired and are_ends(*plan.keys) and len(plan.measures) == 1:
        return [Key(column=f.name) for f in plan.keys]
    if not plan.large and not _loses_nothing(plan):
        return []
    names = [f.name for f in plan.keys if f is not plan.time]
    timed = len(names) < len(plan.keys)
    if plan.large:
        for name in names:
            _narrow_key(
                plan, plan.rows[name], spare=sum(not plan.rows[n].constant for n in names) + timed > 2
            )
    others = [f for name in names if not (f := plan.rows[name]).constant]
    wanted = [f for named in named_categories(plan) for f in others if same_thing(f, named)]
    if timed and plan.time:
        return _over_time(plan, plan.time, wanted or sorted(others, key=_as_series), bool(wanted))
    if plan.large and len(wanted) == 1 and (plan.topic.operation or len(others) > 2):
        return [Key(column=wanted[0].name)]
    chosen = list(dict.fromkeys(wanted + others))[:2]
    return [Key(column=f.name) for f in sorted(chosen, key=lambda f: (not _are_periods(f), -len(f.counts)))]


def _over_time(plan: Plan, time: Field, series: list[Field], named: bool) -> list[Key]:
    topic, when = plan.topic, period(plan, time, raw=False)
    if not series or not time.dates:
        return [when]
    lines = Key(column=series[0].name)
    totalled = named and topic.operation == "sum" and not (topic.grain or topic.says("trend"))
    if plan.large and totalled and usual_operation(main_measure(plan), topic.text, over_time=True) == "sum":
        return [lines]
    first, *_, last = sorted(time.dates.days, key=time.dates.days.__getitem__)
    crowded = (
        len(series[0].counts) > LINES * 1.25 and len(time.counts) > _FEW_PERIODS and are_places(series[0])
    )
    timely = topic.says("trend") or topic.grain or plan.filtered(time) or plan.asked.top or topic.top
    if plan.form == "map" or (plan.form is None and crowded and not timely):
        filled = Counter(
            text for text, n in zip(time.texts, main_measure(plan).numbers, strict=True) if n is not None
        )
        full = [text for text in time.dates.days if filled[text] >= 0.8 * max(filled.values(), default=0)]
        plan.narrow([Filter(column=time.name, value=max(full, key=time.dates.days.__getitem__))])
        return [lines]
    if when.grain or len(time.counts) > _FEW_PERIODS or len(series[0].counts) < 3:
        return [when, lines]
    if plan.large and len(series[0].counts) > _MOST_SLOPES and {first, last} <= set(senses(topic.text)):
        plan.narrow([Filter(column=time.name, value=end) for end in (first, last)])
    return [lines, when]


def _loses_nothing(plan: Plan) -> bool:
    """A small table is turned wide only if every value and word still shows."""
    rows, keys, (measure, *more) = plan.rows, plan.keys, plan.measures
    if len(keys) > 2 or more or len(measure.units) > 1 or rows.get(SECTION):
        return False
    used = {f.name for f in [*keys, measure]} | set(plan.time.parts if plan.time else ())
    if any(not (f.name in used or f.constant or f.role == "id" or f.parts) for f in rows.fields):
        return False
    if any(n is None and text for n, text in zip(measure.numbers, measure.texts, strict=True)):
        return False
    if any(f.counts.total() < len(rows) or names_measures(f.name) for f in keys):
        return False
    return len(rows) / (len(keys[0].counts) * len(keys[1].counts)) >= (0.6 if plan.time in keys else 0.9)


def _narrow_key(plan: Plan, key: Field, *, spare: bool) -> None:
    """Of indicators, keep the one meant. Of a key that there is no room for, keep its own total."""
    if plan.filtered(key) or key.constant or are_places(key):
        return
    values = list(key.counts)
    units = unit_column(plan.rows, main_measure(plan))
    unlike = names_measures(key.name) or (spare and units is not None and _sets_unit(key, units))
    fits = scores(values, plan.topic.text)
    best = values[fits.index(max(fits))]
    spelt_out = len(set(senses(best)) & set(senses(plan.topic.text))) > 2 and fits.count(max(fits)) == 1
    if spelt_out or (unlike and (spare or plan.time in plan.keys)):
        plan.narrow([Filter(column=key.name, value=best)])
    elif spare and not about([key], plan.topic.parts[1]) and len(plan.topic.named_values(key)) < 2:
        wholes = [
            text
            for text in values
            if set(senses(text)) & listed("wholes") or text.lower().split()[0] == "all"
        ]
        plan.narrow([Filter(column=key.name, value=text) for text in wholes[:1]])


def _sets_unit(key: Field, units: Field) -> bool:
    return len(units.counts) > 1 and len(set(zip(key.texts, units.texts, strict=True))) == len(key.counts)


def _are_periods(column: Field) -> bool:
    return len(column.counts) > _FEW_PERIODS and positions(list(column.counts)) is not None


def _as_series(column: Field) -> tuple[bool, int]:
    return _are_periods(column), -len(column.counts)
