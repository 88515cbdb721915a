"""Records of money that must not be added up with the rest: voids, refunds, and income among spending."""

import math
from itertools import pairwise, permutations

from showtable.tools.tables.infer.columns.measures import is_generic, measure_of, names_change
from showtable.tools.tables.shape.fields import WHOLE, Field
from showtable.tools.tables.shape.measures import measures_of
from showtable.tools.tables.shape.model import Filter, Key
from showtable.tools.tables.shape.rules.named import breakdowns, main_measure, named_measures
from showtable.tools.tables.shape.rules.plan import COLOURS, Plan
from showtable.tools.tables.shape.rules.topic import about
from showtable.tools.tables.shape.words import senses
from showtable.tools.tables.vocabulary import terms

_SPENDING, _BOTH_WAYS = terms("bases.spending"), terms("bases.both_ways")
_UNDONE, _REVERSED = terms("bases.undone"), terms("bases.reversed")
_INWARD, _OUTWARD, _EARNING = terms("bases.inward"), terms("bases.outward"), terms("bases.earning")
_EITHER = _UNDONE | _REVERSED
_YES, _NO, _WON, _TAKINGS = terms("bases.yes"), terms("bases.no"), terms("bases.won"), terms("columns.earned")
_STATUS = terms("bases.status")
_MOVED, _VERSION = terms("bases.moved"), terms("bases.version")
_OBSERVED, _FORECAST = terms("rows.observed"), terms("rows.forecast")
_MOST_TYPES = 8


def is_spending(topic: str, name: str) -> bool:
    """Is this a column of money in and out, under a topic that asks only for what went out?"""
    if not _SPENDING.within(topic) or _BOTH_WAYS.within(f"{topic} · {name}") or names_change(name):
        return False
    return "%" not in name and (is_generic(name) or measure_of(name) == "money")


def one_way(plan: Plan) -> None:
    """A topic of spending leaves out the income, be it marked by its sign or in a column of its own."""
    topic = plan.topic.text
    spending, earning = _SPENDING.within(topic), _EARNING.within(topic)
    if spending == earning or not plan.measures or (spending and _BOTH_WAYS.within(topic)):
        return
    measure = main_measure(plan)
    for column in (
        f for f in plan.categories if is_generic(measure.name) or measure.name.lower() == "amount"
    ):
        if (sides := _sides(column)) and not plan.filtered(column) and column not in breakdowns(plan):
            plan.narrow([Filter(column=column.name, value=text) for text in sides[spending]])
            return
    if is_spending(topic, measure.name) and measure.unit != "%" and not plan.filtered(measure):
        signs = [number < 0 for number in measure.numbers if number]
        if sum(signs) > len(signs) * 0.6:
            plan.narrow([Filter(column=measure.name, test="<", value="0")])
            for f in (f for f in plan.rows.fields if f.kind == "words" and not plan.filtered(f)):
                moved = [text for text in f.counts if _MOVED.opens(text) and _MOVED.closes(text)]
                plan.narrow([Filter(column=f.name, test="!=", value=text) for text in moved[:_MOST_TYPES]])


def balance_of(plan: Plan) -> Field | None:
    """A column that moves by each row's amount, where the topic is about the amounts and not about it."""
    figures = measures_of(plan.source)
    if not plan.topic.text or not 1 < len(figures) < 5 or not 3 < len(plan.source) <= WHOLE:
        return None
    for balance, amount in permutations(figures, 2):
        lines = [(b, a) for b, a in zip(balance.numbers, amount.numbers, strict=True) if b is not None and a]
        for run in (lines, lines[::-1]) if len(lines) > 3 else ():
            if all(
                math.isclose(abs(b - before), abs(a), abs_tol=0.005) for (before, _), (b, a) in pairwise(run)
            ):
                asked = about([balance], plan.topic.text) or not about(
                    plan.source.fields, plan.topic.parts[1]
                )
                return None if asked or plan.topic.grain else plan.rows[balance.name]
    return None


def one_version(plan: Plan) -> None:
    """A budget and its outcome, or two scenarios, are drawn side by side or alone, and never added."""
    by = [plan.rows[key.column].name for key in plan.shape.by]
    if plan.asked.summary or not plan.measures or not by or plan.shape.layout != "wide":
        return
    for column in (f for f in plan.categories if f.name not in by and len(f.counts) <= COLOURS):
        actual = list(filter(_OBSERVED.matches, column.counts))
        planned = sum(map(_FORECAST.within if actual else _FORECAST.matches, column.counts))
        versions = (planned and (actual or planned > 1)) or (
            _VERSION.matches(column.name) and _is_key(plan, column)
        )
        if not versions or plan.filtered(column) or not (named_measures(plan) or _is_key(plan, column)):
            continue
        named = plan.topic.named_values(column)
        compared = _FORECAST.within(plan.topic.text) or plan.topic.says("comparing") or plan.rows[by[0]].dates
        beside = len(named) > 1 or (not named and (compared or not actual))
        if beside and len(by) == 1 and not plan.asked.by and not plan.shape.columns:
            plan.shape = plan.shape.model_copy(update={"by": [*plan.shape.by, Key(column=column.name)]})
        else:
            plan.narrow([Filter(column=column.name, value=(named or actual or list(column.counts))[0])])
        return


def _is_key(plan: Plan, column: Field) -> bool:
    return any(key.name == column.name for key in plan.keys)


def netted(plan: Plan) -> None:
    """Voids are left out of a sum, and refunds taken off it unless they are typed below zero."""
    summary, by = plan.shape.summary, {key.column for key in plan.shape.by}
    if not summary or not summary.column or plan.asked.summary or _EITHER.within(plan.topic.text):
        return
    if measure_of(summary.column) not in ("money", "quantity", "") or summary.operation != "sum":
        return
    for name in [f.name for f in plan.categories if f.name not in by and len(f.counts) <= _MOST_TYPES]:
        column, measure = plan.rows[name], plan.rows[summary.column]
        if plan.filtered(column):
            continue
        if void := _flagged(plan, column):
            plan.narrow([Filter(column=name, test="!=", value=text) for text in void])
            continue
        sides = _sides(column)
        against = sides[1] if sides else list(filter(_REVERSED.matches, column.counts))
        pairs = zip(measure.numbers, column.texts, strict=True) if against else ()
        if against and all(number >= 0 for number, text in pairs if number and text in against):
            # A status is that of the sale itself, which then came to nothing.
            if sides or not _STATUS.closes(name):
                plan.fill(subtract=[Filter(column=name, value=text) for text in against])
            else:
                plan.narrow([Filter(column=name, test="!=", value=text) for text in against])
        plan.narrow(
            [Filter(column=name, test="!=", value=text) for text in column.counts if _UNDONE.matches(text)]
        )


def _flagged(plan: Plan, column: Field) -> list[str]:
    """Yes under `Cancelled`, No under the `Paid` that the topic speaks of, or all but Won among deals."""
    yes, no = (list(filter(answer.matches, column.counts)) for answer in (_YES, _NO))
    if yes and len(yes + no) == len(column.counts):
        named = set(senses(column.name)) <= set(senses(plan.topic.parts[0]))
        return yes if _EITHER.closes(column.name) else no if named and senses(column.name) else []
    won = list(filter(_WON.matches, column.counts))
    deals = (
        won
        and _TAKINGS.within(plan.topic.text)
        and any(text.lower().endswith("lost") for text in column.counts)
    )
    return [text for text in column.counts if text not in won] if deals else []


def _sides(column: Field) -> tuple[list[str], list[str]] | None:
    """Its words for in, and for out, if it has both and little else."""
    if len(column.counts) > 3:
        return None
    inward, outward = (list(filter(side.matches, column.counts)) for side in (_INWARD, _OUTWARD))
    return (inward, outward) if inward and outward else None
