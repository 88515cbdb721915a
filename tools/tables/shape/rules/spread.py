"""When the rows themselves are the subject: scatters and histograms."""

import math
import statistics
from itertools import pairwise

from showtable.tools.tables.limits import MAX_VALUES
from showtable.tools.tables.parse.periods import is_monotonic, is_period
from showtable.tools.tables.shape.fields import Field
from showtable.tools.tables.shape.model import Key, Summary
from showtable.tools.tables.shape.rules.narrowing import are_alike, is_wide, without_aggregates
from showtable.tools.tables.shape.rules.plan import Plan
from showtable.tools.tables.shape.rules.structure import is_code
from showtable.tools.tables.shape.rules.topic import about, scores

_FEWEST_POINTS = 12
_MOST_COLOURS = 6


def wants_points(plan: Plan) -> bool:
    if plan.form not in (None, "scatter"):
        return False
    if plan.form is None and len(plan.rows) < _FEWEST_POINTS:
        return False
    axes = _axes(plan)
    if len(axes) < 2 or plan.form:
        return len(axes) > 1
    if not (plan.large or len(axes) < 4 or is_wide(plan)) or is_period(axes[0].name):
        return False
    if plan.topic.says("against") or plan.topic.says("versus"):
        named = [about(axes, side) for side in _sides(plan)]
        different = named[0] != named[1] and (all(named) or len(axes) == 2)
        # Imports against exports, year by year, are two lines.
        timed = plan.time is not None and plan.keys == [plan.time] and not plan.topic.says("against")
        likes = are_alike(_pair(plan, axes)) and (plan.time is not None or not (plan.large or is_wide(plan)))
        return different and not timed and not likes
    unnamed = not (plan.time or plan.names or plan.categories)
    return plan.large and unnamed and len(axes) == 2 and not plan.topic.says("distribution")


def scatter(plan: Plan) -> None:
    if plan.names and plan.large:
        without_aggregates(plan, plan.names)
    axes = _axes(plan)
    chosen = _pair(plan, axes) + (axes[:3] if not plan.large and len(axes) == 3 else [])
    label = plan.time if plan.time and plan.keys == [plan.time] and not plan.names else plan.names
    if label and label is plan.time and _steadiness(chosen[1]) > 0.6 > _steadiness(chosen[0]):
        chosen[:2] = chosen[1::-1]  # time then runs across the page
    label = None if label and plan.large and is_code(label) else label
    kinds = [f for f in plan.categories if len(f.counts) <= _MOST_COLOURS]
    named = about(kinds, plan.topic.parts[1]) or about(kinds, plan.topic.text)
    group = named[:1] or (kinds if len(kinds) == 1 and (label is None or label is not plan.time) else [])
    columns = dict.fromkeys(f.name for f in [*chosen, *filter(None, [label]), *group])
    if plan.asked.columns and all(plan.rows[name].numeric for name in plan.asked.columns):
        names = [f.name for f in [*filter(None, [label]), *group] if f not in axes]
        plan.shape = plan.shape.model_copy(
            update={"columns": list(dict.fromkeys(plan.asked.columns + names))}
        )
    plan.fill(layout="points", columns=list(columns))
    if len(plan.rows) > (most := MAX_VALUES // max(2, len(axes) if plan.asked.columns else 2)):
        plan.fill(sample=most)


def _steadiness(measure: Field) -> float:
    """How much of its travel from row to row is a net rise."""
    steps = [b - a for a, b in pairwise(n for n in measure.numbers if n is not None)]
    return sum(steps) / (sum(map(abs, steps)) or 1)


def histogram(plan: Plan) -> bool:
    """Only raw figures go in bins: `Distribution of sales by region` is a bar for each region."""
    if plan.form not in (None, "histogram"):
        return False
    lone = len(plan.rows.fields) == 1 and plan.large
    if not (plan.form or lone or plan.topic.says("distribution")):
        return False
    axes = _axes(plan)
    labels = next((f for f in plan.rows.fields if f.role == "label" and f not in axes), None)
    if not axes or (labels and labels.numeric and labels.kind == "words" and plan.names is labels):
        return False
    if not plan.form:
        raw = plan.large or (labels is None and len(plan.rows) >= 20)
        others = [f for f in plan.rows.fields if f not in axes]
        if (
            not raw
            or about(others, plan.topic.parts[1])
            or not (about(axes, plan.topic.text) or len(axes) == 1)
        ):
            return False
    measure = (about(axes, plan.topic.text) or axes)[0]
    numbers = sorted(n for n in measure.numbers if n is not None)
    if len(set(numbers)) < 2:
        return False
    plan.fill(by=[Key(column=measure.name, width=_width(numbers))], summary=Summary(operation="count"))
    return True


def _axes(plan: Plan) -> list[Field]:
    """In a table of numbers alone the first may have been taken for labels."""
    if plan.asked.columns:
        return [f for name in plan.asked.columns if (f := plan.rows[name]).kind != "time" and f.numeric]
    first = plan.rows.fields[0]
    if first.role == "label" and first.kind == "words" and first.numeric and not is_code(first):
        numbers = [n for n in first.numbers if n is not None]
        if len(numbers) == len(plan.rows) and not is_monotonic(numbers):
            return [first, *plan.measures]
    return plan.measures


def _sides(plan: Plan) -> tuple[str, str]:
    phrase = plan.topic.says("against") or plan.topic.says("versus")
    return plan.topic.sides(phrase) if phrase else ("", plan.topic.text)


def _pair(plan: Plan, axes: list[Field]) -> list[Field]:
    """The column that goes across, and the one that goes up."""
    if len(axes) < 2:
        return axes
    names = [f.name for f in axes]
    # The last word of a phrase says what it is: income inequality is not an income.
    across, up = (
        [a + b / 2 for a, b in zip(scores(names, side), scores(names, side.rpartition(" ")[2]), strict=True)]
        for side in map(str.strip, _sides(plan))
    )
    pairs = ((x, y) for x in range(len(axes)) for y in range(len(axes)) if x != y)
    x, y = max(pairs, key=lambda pair: across[pair[0]] + up[pair[1]])
    return [axes[x], axes[y]]


def _width(numbers: list[float]) -> float:
    """Freedman and Diaconis's rule, kept to between 6 and 40 bins, and rounded."""
    low, _, high = statistics.quantiles(numbers, n=4)
    reach = numbers[-1] - numbers[0]
    width = min(max(2 * (high - low) / len(numbers) ** (1 / 3), reach / 32), reach / 7)
    power = math.floor(math.log10(width))
    rounded = min((float(f"{n}e{power}") for n in (1, 2, 5, 10)), key=lambda w: abs(math.log(w / width)))
    return max(rounded, 1.0) if all(n.is_integer() for n in numbers) else rounded
