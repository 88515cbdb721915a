"""The order in which the rules are tried. Each fills only what was left open."""

from showtable.tools.tables.shape.fields import Fields
from showtable.tools.tables.shape.model import Shape
from showtable.tools.tables.shape.rules import ledger, long, narrowing, records, spread, summary
from showtable.tools.tables.shape.rules.plan import Plan


def completed(source: Fields, topic: str, asked: Shape, form: str | None) -> Shape:
    if asked.all and not asked.groups:
        return asked
    plan = Plan(source, topic, asked, form)
    summary.settle_grains(plan)
    if plan.large:
        narrowing.by_topic(plan)
    ledger.one_way(plan)
    if asked.layout == "points" or (not asked.groups and plan.open("layout") and spread.wants_points(plan)):
        spread.scatter(plan)
        return plan.shape
    if not asked.groups and plan.open("by") and not spread.histogram(plan):
        _choose_keys(plan)
    if plan.shape.groups:
        summary.complete(plan)
    else:
        narrowing.selection(plan)
    return plan.shape


def _choose_keys(plan: Plan) -> None:
    """Asked only for its top rows or some columns, a table keeps its rows unless a topic says more."""
    asked = plan.asked
    if len(plan.rows) < 4 or ((asked.top or asked.columns) and not plan.large):
        return
    if plain := records.plainly_asked(plan) or records.own_groups(plan):
        keys = plain
    elif long.is_long(plan):
        keys = long.long_keys(plan)
    else:
        keys = [] if (asked.top or asked.drop) and not plan.topic.parts[1] else records.record_keys(plan)
    if keys:
        plan.fill(by=keys)
