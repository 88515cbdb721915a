"""Raw records and survey exports: what to count or add them up by."""

import math
import shlex
from itertools import permutations

from showtable.tools.errors import InputError
from showtable.tools.tables.infer.order.scales import order_of
from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.shape.axes import axis_of, name_key, natural_order
from showtable.tools.tables.shape.dates import DAYS
from showtable.tools.tables.shape.fields import SECTION, Field
from showtable.tools.tables.shape.measures import unit_column, usual_operation
from showtable.tools.tables.shape.model import Key, Summary
from showtable.tools.tables.shape.repeats import is_transaction, owner_of
from showtable.tools.tables.shape.rules.named import (
    breakdowns,
    main_measure,
    named_categories,
    named_measures,
    period,
)
from showtable.tools.tables.shape.rules.plan import AS_TEXT, BARS, Plan
from showtable.tools.tables.shape.rules.structure import (
    are_ends,
    are_flows,
    are_places,
    is_code,
    is_series,
    is_sorted,
)
from showtable.tools.tables.shape.rules.topic import about
from showtable.tools.tables.vocabulary import terms

_WINNER, _OUTCOME = terms("columns.winner"), terms("cells.outcome")
_FEWEST_RECORDS = 12
_MOST_ANSWERS = 11


def record_keys(plan: Plan) -> list[Key]:
    """Nothing if the table's own rows are the ones to draw."""
    time = plan.time
    questions = [f for f in plan.categories if f.name.endswith("?") or (plan.large and _is_scale(f))]
    if time and time.parts and plan.keys == [time] and not plan.large:
        whole = all(
            f.constant or f in plan.measures or f.name in (time.name, *time.parts) for f in plan.rows.fields
        )
        return [Key(column=time.name)] if whole and plan.measures else []
    if not (_are_large_records(plan, questions) if plan.large else _are_small_records(plan, questions)):
        return []
    named = named_categories(plan)
    readings = time is not None and plan.keys == [time] and (is_series(time) or not plan.categories)
    if time and readings and plan.measures and not (questions or breakdowns(plan)):
        when = period(plan, time, raw=False)
        return [when] if when.grain or time.parts else []
    if questions and not set(questions) & set(named) and not named_measures(plan):
        scale = _same_scale(questions)
        if len(scale) > 1 and not named and plan.open("columns"):
            plan.fill(by=[], summary=Summary(operation="count"), columns=[f.name for f in scale])
            return []
        named = [*named[:1], (scale or questions)[0]]
    keys = [Key(column=f.name) for f in named]
    if time and _is_over_time(plan, time, named):
        keys.insert(0, period(plan, time, raw=True))
    elif len(named) > 1 and plan.form in (None, "sankey") and (plan.form or are_flows(*named[:2])):
        plan.fill(layout="flows")
    return keys[:2] or evident_keys(plan)


def plainly_asked(plan: Plan) -> list[Key]:
    """However few the rows, they are not the totals or the months that the topic speaks of."""
    time, topic = plan.time, plan.topic
    if plan.large or plan.rows.get(SECTION):
        return []
    if not plan.measures:
        return _outcome(plan)
    if time and time.dates and topic.grain and f"by {topic.grain}" in topic.text.lower():
        when = period(plan, time, raw=False)
        finer = time.dates.step * 1.5 < DAYS.get(topic.grain, math.inf) or topic.grain == "day"
        if (
            when.grain
            and finer
            and plan.keys == [time]
            and not plan.categories
            and len(axis_of(time, when).labels) > 1
        ):
            return [when]
    if len(plan.rows.fields) == 2 and (label := plan.rows.fields[0]).kind == "words":
        # One name in several spellings, as UK and United Kingdom.
        respelt = label.counts.total() == len(label.counts) > len({name_key(text) for text in label.counts})
        return _summed(plan, label) if respelt else []
    if (logged_by := _logged_by(plan)) and (keys := _summed(plan, logged_by)):
        return keys
    by = breakdowns(plan) if topic.phrases and not topic.grain else []
    if len(by) != 1 or len(topic.phrases) > 1 or not _is_filled(plan, by[0]):
        return []
    logged = (time and time.dates and time.dates.step < 7) or any(map(is_code, plan.rows.fields))
    said = (
        topic.operation in ("sum", "mean", "median")
        and (logged or len(plan.keys) > 2)
        and not (
            (plan.names and not is_code(plan.names))
            or len(plan.keys) == 2 == len(plan.rows.fields) - len(plan.measures)
        )
    )
    return [Key(column=by[0].name)] if said or owner_of(plan.rows, main_measure(plan)) else []


def _logged_by(plan: Plan) -> Field | None:
    """In a short log of events, the column that the topic goes by, if its names come up again."""
    time, topic = plan.time, plan.topic
    if len(topic.phrases) != 1 or topic.grain or topic.operation not in (None, "sum") or len(plan.keys) > 1:
        return None
    numbered = any(is_code(f) and is_transaction(f) for f in plan.rows.fields)
    dated = time and time.dates and time.dates.step < 28 and time.dates.length < 400
    if not (numbered or dated) or (plan.names and not is_code(plan.names)) or plan.form in AS_TEXT:
        return None
    repeating = [f for f in plan.rows.fields if f.kind == "words" and 1 < f.distinct < len(plan.rows)]
    by = about(repeating, topic.parts[1])
    plain = named_measures(plan) or len(plan.measures) == 1
    return by[0] if len(by) == 1 and plain and _is_filled(plan, by[0]) else None


def _summed(plan: Plan, by: Field) -> list[Key]:
    """Nothing unless the figures add up, as whole numbers of things named in the plural do."""
    measure, over_time = main_measure(plan), plan.time is not None
    tally = measure.name.endswith("s") and not measure.unit and all(n % 1 == 0 for n in measure.numbers if n)
    if usual_operation(measure, plan.topic.text, over_time=over_time, tally=tally and not over_time) != "sum":
        return []
    if len(named_measures(plan)) < 2 and plan.open("columns"):
        plan.fill(summary=Summary(operation="sum", column=measure.name))
    return [Key(column=by.name)]


def _is_filled(plan: Plan, column: Field) -> bool:
    """In every row, but for a closing total."""
    closing = "total" in map(claim_of, plan.rows.block.rows[-1].cells[:2]) and not column.texts[-1]
    return column.counts.total() + closing == len(plan.rows)


def _outcome(plan: Plan) -> list[Key]:
    """A long list of contests, with no figures, comes down to who won how many."""
    if len(plan.rows) < _FEWEST_RECORDS or plan.form in AS_TEXT or breakdowns(plan):
        return []
    for f in (f for f in plan.rows.fields if f.kind == "words" and f.counts.total() == len(plan.rows)):
        named = _WINNER.within(f.name) and max(f.counts.values()) > 2
        if (named or all(map(_OUTCOME.matches, f.counts))) and not f.constant:
            return [Key(column=f.name)]
    return []


def own_groups(plan: Plan) -> list[Key]:
    """Where the only figure is each group's, its members get no bars."""
    if plan.large or len(plan.measures) != 1 or plan.form in AS_TEXT:
        return []
    owner = owner_of(plan.rows, plan.measures[0])
    if not owner or owner.role != "group":
        return []
    plan.fill(summary=Summary(operation="sum", column=plan.measures[0].name))
    return [Key(column=owner.name)]


def evident_keys(plan: Plan) -> list[Key]:
    """For a topic that names no category, or for none at all."""
    time, categories = plan.time, plan.categories
    pairs = list(permutations(categories[:8], 2))
    flow = next((pair for pair in pairs if plan.form == "sankey" or are_flows(*pair)), None)
    if flow and plan.form in (None, "sankey"):
        plan.fill(layout="flows")
        return [Key(column=f.name) for f in flow]
    if len(categories) == 2 and are_ends(*categories) and not time:
        return [Key(column=f.name) for f in categories]
    choices = (len(categories) + bool(time)) * max(1, len(plan.measures))
    if choices > 1 and plan.large and not (plan.topic.text or plan.asked.summary):
        raise undecided(plan, f"These are {len(plan.rows):,} records, and no topic says what to show.")
    if time and (plan.measures or plan.large):
        return [period(plan, time, raw=True)]
    return [Key(column=f.name) for f in sorted(categories, key=lambda f: len(f.counts) > BARS)[:1]]


def undecided(plan: Plan, why: str) -> InputError:
    """A refusal, with commands that would work."""
    keys = [f.name for f in sorted(plan.categories, key=lambda f: len(f.counts) > BARS) if "," not in f.name][
        :2
    ]
    if plan.time:
        grain = period(plan, plan.time, raw=True).grain
        keys.insert(1, plan.time.name + f":{grain}" * bool(grain))
    usable = [m for m in plan.measures if len(m.units) == 1 and not unit_column(plan.rows, m)][:2]
    asks = [f"--{usual_operation(m, '', over_time=True)} {shlex.quote(m.name)}" for m in usable]
    asks += ["--count"] * min(len(keys), 3 - len(asks))
    commands = [f"--by {shlex.quote(keys[n % len(keys)])} {ask}" for n, ask in enumerate(asks) if keys]
    return InputError(f"{why} Say it with --topic, or try: {'; '.join(commands or ['--top 20'])}")


def _are_large_records(plan: Plan, questions: list[Field]) -> bool:
    """A list with a name on every row stays a list, if it is plain what ranks it."""
    names, time = plan.names, plan.time
    if names is None or not plan.measures or questions or (is_code(names) and (time or plan.categories)):
        return True
    if about([names], plan.topic.parts[1]):
        return False
    if breakdowns(plan) or (time and (plan.keys == [time] or _is_over_time(plan, time, []))):
        return True
    ranked = len(plan.measures) < 3 or "rank" in plan.rows.roles or any(map(is_sorted, plan.measures[:10]))
    listing = ranked or named_measures(plan) or are_places(names) or is_period(plan.measures[0].name)
    return bool(plan.categories) and not listing


def _are_small_records(plan: Plan, questions: list[Field]) -> bool:
    """Only where no column names the rows, and the headers or the topic leave no doubt."""
    rows, time = plan.rows, plan.time
    if len(rows) < _FEWEST_RECORDS or plan.names or len(plan.keys) > 1 or rows.get(SECTION):
        return False
    series = time is not None and plan.keys == [time] and is_series(time)
    if questions:
        return not series or not plan.measures
    if not plan.measures:
        told_apart = [f for f in rows.fields if f.kind != "code" and f is not time and not f.constant]
        return 0 < len(told_apart) == len(plan.categories) and not series
    by, measures = breakdowns(plan), named_measures(plan)
    filled = bool(by) and _is_filled(plan, by[0]) and all(len(m.units) == 1 for m in measures)
    return (
        filled
        and bool(measures or plan.topic.operation == "count")
        and (not series or bool(plan.topic.operation))
    )


def _is_over_time(plan: Plan, time: Field, named: list[Field]) -> bool:
    """`By day` means the column called day, if there is one."""
    grain = plan.topic.grain
    if grain and about(named, "day weekday" if grain == "weekday" else grain):
        return False
    return bool(grain or plan.topic.says("trend") or about([time], plan.topic.parts[1]))


def _is_scale(column: Field) -> bool:
    return (
        len(column.counts) <= _MOST_ANSWERS
        and order_of(natural_order(column.counts) or [])[0] != "none"
        and (
            column.kind == "words"
            and not any(text[0].isdigit() for text in column.counts)
            and len(column.name) > 20
        )
    )


def _same_scale(questions: list[Field]) -> list[Field]:
    """The first question that is answered on a rating scale, and the others on that scale."""
    scales = [f for f in questions if len(f.counts) <= _MOST_ANSWERS and natural_order(f.counts)]
    scales = [f for f in scales if not any(text[0].isdigit() for text in f.counts)]
    return [f for f in scales if len(f.counts.keys() & scales[0].counts.keys()) >= len(f.counts) - 1 > 1]
