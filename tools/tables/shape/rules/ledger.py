"""Records of money that must not be added up with the rest: voids, refunds, and income among spending."""

from showtable.tools.tables.infer.columns.measures import is_generic, measure_of, names_change
from showtable.tools.tables.shape.fields import Field
from showtable.tools.tables.shape.model import Filter
from showtable.tools.tables.shape.rules.named import breakdowns, main_measure
from showtable.tools.tables.shape.rules.plan import Plan
from showtable.tools.tables.shape.words import senses
from showtable.tools.tables.vocabulary import terms

_SPENDING, _BOTH_WAYS = terms("bases.spending"), terms("bases.both_ways")
_UNDONE, _REVERSED = terms("bases.undone"), terms("bases.reversed")
_INWARD, _OUTWARD, _EARNING = terms("bases.inward"), terms("bases.outward"), terms("bases.earning")
_EITHER = _UNDONE | _REVERSED
_YES, _NO, _WON, _TAKINGS = terms("bases.yes"), terms("bases.no"), terms("bases.won"), terms("columns.earned")
_STATUS = terms("bases.status")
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
