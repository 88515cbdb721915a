"""Records of money that must not be added up with the rest: voids, refunds, and income among spending."""

from showtable.tools.tables.infer.columns.measures import is_generic, measure_of, names_change
from showtable.tools.tables.shape.fields import Field
from showtable.tools.tables.shape.model import Filter
from showtable.tools.tables.shape.rules.named import main_measure
from showtable.tools.tables.shape.rules.plan import Plan
from showtable.tools.tables.vocabulary import terms

_SPENDING, _BOTH_WAYS = terms("bases.spending"), terms("bases.both_ways")
_UNDONE, _REVERSED = terms("bases.undone"), terms("bases.reversed")
_EITHER = _UNDONE | _REVERSED
_MOST_TYPES = 8


def is_spending(topic: str, name: str) -> bool:
    """Is this a column of money in and out, under a topic that asks only for what went out?"""
    if not _SPENDING.within(topic) or _BOTH_WAYS.within(f"{topic} · {name}") or names_change(name):
        return False
    return "%" not in name and (is_generic(name) or measure_of(name) == "money")


def only_outgoings(plan: Plan) -> None:
    if not _SPENDING.within(plan.topic.text) or not plan.measures:
        return
    measure = main_measure(plan)
    if is_spending(plan.topic.text, measure.name) and measure.unit != "%" and not plan.filtered(measure):
        signs = [number < 0 for number in measure.numbers if number]
        if sum(signs) > len(signs) * 0.6:
            plan.narrow([Filter(column=measure.name, test="<", value="0")])


def only_completed(plan: Plan) -> None:
    """A refund that is typed below zero nets itself off, and stays."""
    summary, by = plan.shape.summary, {key.column for key in plan.shape.by}
    if not summary or not summary.column or plan.asked.summary or _EITHER.within(plan.topic.text):
        return
    if measure_of(summary.column) not in ("money", "quantity", "") or summary.operation != "sum":
        return
    for name in [f.name for f in plan.categories if f.name not in by and len(f.counts) <= _MOST_TYPES]:
        column, measure = plan.rows[name], plan.rows[summary.column]
        odd = [text for text in column.counts if _is_no_sale(text, column, measure)]
        if not plan.filtered(column):
            plan.narrow([Filter(column=name, test="!=", value=text) for text in odd])


def _is_no_sale(text: str, column: Field, measure: Field) -> bool:
    if not _EITHER.matches(text):
        return False
    return all(n >= 0 for n, own in zip(measure.numbers, column.texts, strict=True) if n and own == text)
