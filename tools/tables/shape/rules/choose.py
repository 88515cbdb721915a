"""The order in which the rules are tried. Each fills only what was left open."""

from showtable.tools.tables.shape.fields import Fields
from showtable.tools.tables.shape.model import Shape
from showtable.tools.tables.shape.rules import grouping, narrowing, spread
from showtable.tools.tables.shape.rules.plan import Plan


def completed(source: Fields, topic: str, asked: Shape, form: str | None) -> Shape:
    plan = Plan(source, topic, asked, form)
    grouped = bool(asked.by or asked.summary) or asked.layout == "flows"
    if asked.all and not grouped:
        return asked
    if plan.large:
        narrowing.by_topic(plan)
    if asked.layout == "points" or (not grouped and plan.open("layout") and spread.wants_points(plan)):
        spread.scatter(plan)
    elif grouped or (plan.open("by") and (spread.histogram(plan) or grouping.choose_keys(plan))):
        grouping.complete(plan)
    else:
        narrowing.selection(plan)
    return plan.shape
