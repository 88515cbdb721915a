"""The categories, the period and the measures that a topic names in a table."""

from showtable.tools.tables.limits import MAX_VALUES
from showtable.tools.tables.shape.dates import DAYS
from showtable.tools.tables.shape.fields import Field
from showtable.tools.tables.shape.model import Grain, Key
from showtable.tools.tables.shape.repeats import counted_once
from showtable.tools.tables.shape.rules.plan import COLOURS, Plan
from showtable.tools.tables.shape.rules.structure import is_code
from showtable.tools.tables.shape.rules.topic import about
from showtable.tools.tables.shape.words import listed, senses

_MOST_PERIODS: dict[Grain, int] = {"day": 62, "week": 26, "month": 72, "quarter": 60, "year": MAX_VALUES}


def breakdowns(plan: Plan) -> list[Field]:
    """The categories that come after `by`. In raw records a column of few numbers is one too."""
    found: list[Field] = []
    for phrase in plan.topic.phrases:
        fits = about([f for f in plan.categories if f not in found], phrase)
        if (
            not fits
            and plan.large
            and len(plan.keys) < 2
            and not (plan.topic.top or plan.topic.says("ranking"))
        ):
            numbered = about([f for f in plan.rows.fields if f.kind == "number"], phrase)
            fits = [f for f in numbered if len(f.counts) <= min(100, len(plan.rows) / 4) and f not in found]
        found += sorted(fits, key=lambda f: (is_code(f), len(senses(f.name))))[:1]
    return found


def named_categories(plan: Plan) -> list[Field]:
    """The breakdowns first. Elsewhere in the topic, a second category counts only if it has few values."""
    topic, found = plan.topic, breakdowns(plan)
    found += [f for f in plan.categories if f not in found and len(topic.named_values(f)) > 1]
    most = COLOURS if found or topic.grain else len(plan.rows)
    tallied = counted_once(plan.rows, found) if found and topic.operation == "count" else None
    few = [f for f in plan.categories if f not in (*found, tallied) and len(f.counts) <= most]
    measured = {word for m in about(plan.measures, topic.subject) for word in senses(m.name)}
    rest = " ".join(word for word in topic.subject.split() if not set(senses(word)) & measured)
    fits = [f for f in about(few, rest) if not is_code(f) or topic.top]
    return found + sorted(fits, key=lambda f: (is_code(f), len(f.counts)))[:1]


def named_measures(plan: Plan) -> list[Field]:
    """Those asked for, or else those that the topic is about."""
    keys = {plan.rows[key.column].name for key in plan.shape.by}
    if plan.shape.summary and plan.shape.summary.column:
        return [plan.rows[plan.shape.summary.column]]
    if asked := [f for name in plan.shape.columns if (f := plan.rows[name]).name not in keys]:
        return asked
    topic, usable = plan.topic, [f for f in plan.measures if f.name not in keys]
    # What follows `per` may tell two apart, and in `customers by revenue` the measure comes last.
    whole = about(usable, topic.subject) or len(plan.keys) > 1 or not (topic.grain or breakdowns(plan))
    if whole and (named := about(usable, f"{topic.subject} {topic.parts[1]}")):
        return named
    if is_about_money(plan):
        return [f for f in usable if listed("sums_of_money") & set(senses(f.name))][:1]
    return []


def main_measure(plan: Plan) -> Field:
    return (named_measures(plan) or plan.measures)[0]


def is_about_money(plan: Plan) -> bool:
    return bool(listed("money") & set(senses(plan.topic.subject)) - set(senses("total value")))


def period(plan: Plan, time: Field, *, raw: bool) -> Key:
    """The grain that the topic names or else, for raw records, the finest that makes a readable chart."""
    dates, grain = time.dates, plan.topic.grain
    if dates is None:
        return Key(column=time.name)
    clocked = len(dates.days) > len(dates.sorted)
    if grain and grain not in DAYS:
        if dates.step < 7 and (grain == "weekday" or clocked):
            return Key(column=time.name, grain=grain)
        grain = None
    if grain is None and raw:
        grain = next(g for g, most in _MOST_PERIODS.items() if dates.length / DAYS[g] <= most)
    elif grain is None and len(dates.days) * _lines(plan) > MAX_VALUES:
        grain = next(
            g for g in DAYS if dates.length / DAYS[g] * _lines(plan) <= MAX_VALUES / 2 or g == "year"
        )
    if grain and (DAYS[grain] > dates.step * 1.5 or clocked or (raw and grain == "year")):
        return Key(column=time.name, grain=grain)
    return Key(column=time.name)


def _lines(plan: Plan) -> int:
    """How many series the periods must leave room for."""
    others = [len(f.counts) for f in plan.keys if f is not plan.time]
    return (
        min(max(others), COLOURS) if others else min(len(named_measures(plan) or plan.measures), COLOURS) or 1
    )
