"""Every form: how it is drawn, and what must be true of the cells for it to be honest."""

from collections.abc import Callable
from typing import NamedTuple

from showtable.tools.tables.infer.wholes import is_sum, is_whole
from showtable.tools.tables.model import Table
from showtable.tools.vector.forms import (
    bars,
    cards,
    columns,
    dials,
    donuts,
    grids,
    radials,
    slope,
    stacks,
    trends,
    wholes,
)
from showtable.tools.vector.frame import CARDS, Frame, Value
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box


class Rule(NamedTuple):
    wants: str
    holds: Callable[[Frame, Table], bool]


def _adds_up(table: Table, values: list[Value]) -> bool:
    rows, columns = (sorted({value.ref[axis] for value in values}) for axis in (1, 2))
    return is_whole(table, rows, columns)


def _is_whole(frame: Frame, table: Table) -> bool:
    return frame.high > 0 and _adds_up(table, [item.values[0] for item in frame.items])


def _stackable(frame: Frame, table: Table) -> bool:
    if any(head.kind not in ("item", "other") for head in frame.series):
        return False
    columns = [value.ref.column for value in frame.items[0].values] if frame.items else []
    added = (
        _adds_up(table, list(item.values))
        or (len(set(columns)) > 1 and is_sum(table, item.values[0].ref.row, columns))
        for item in frame.items
    )
    return sum(added) >= 0.8 * len(frame.items)


def _comparable(frame: Frame, table: Table) -> bool:
    return frame.unit is not None or all(item.unit is not None for item in frame.items)


def _is_timed(frame: Frame, table: Table) -> bool:
    return frame.order == "time" and len(frame.items) > 1 and any(n is not None for n in frame.numbers)


def _is_falling(frame: Frame, table: Table) -> bool:
    numbers = [number or 0 for number in frame.numbers]
    return numbers == sorted(numbers, reverse=True)


ONE = Rule("one series", lambda frame, _: len(frame.series) == 1)
TWO = Rule("two series", lambda frame, _: len(frame.series) == 2)
SOME = Rule("a series or more", lambda frame, _: len(frame.series) > 0)
FEW = Rule("two to eight series", lambda frame, _: 2 <= len(frame.series) <= 8)
NONE = Rule("no encoded columns", lambda frame, _: not frame.series)
SHORT = Rule("at most 24 categories", lambda frame, _: len(frame.items) <= 24)
UNIT = Rule("values in one unit", lambda frame, _: frame.unit is not None)
UNITS = Rule("a unit for each series", lambda frame, _: all(head.unit is not None for head in frame.series))
COMPARABLE = Rule("one unit within each row", _comparable)
POSITIVE = Rule("no negative value", lambda frame, _: frame.low >= 0)
PERCENT = Rule("percentages from 0 to 100", lambda frame, _: frame.is_percent)
COMPLETE = Rule("no missing value", lambda frame, _: None not in frame.numbers)
POINTS = Rule("no ranges", lambda frame, _: not any(v.span for item in frame.items for v in item.values))
UNGROUPED = Rule("no groups or ranks", lambda frame, _: not any(i.group or i.rank for i in frame.items))
BARE = Rule("every other column drawn by another panel", lambda frame, _: not frame.extras)
WHOLE = Rule("the parts of one whole", _is_whole)
STACKABLE = Rule("series that add up to a whole in each category", _stackable)
PETALS = Rule(
    "three categories or more, not all zero", lambda frame, _: len(frame.items) > 2 and frame.high > 0
)
HUNDREDS = Rule(
    "percentages that add up to a hundred in every category",
    lambda frame, _: frame.is_percent and all(abs(stacks.total(item) - 100) <= 3 for item in frame.items),
)
RATED = Rule("series that form a rating scale", lambda frame, _: frame.series_order == "rating")
TIMED = Rule("categories that are dates or periods", _is_timed)
IN_ORDER = Rule("rows in time order", lambda frame, _: frame.order == "time" and len(frame.items) <= 12)
FALLING = Rule("values that fall from row to row", _is_falling)

_STANDING = (SHORT, UNIT, POINTS, UNGROUPED, BARE)
_DIAL = (ONE, *_STANDING, PERCENT)
_PARTS = (ONE, *_STANDING, POSITIVE, COMPLETE, WHOLE)
_STACK = (FEW, UNIT, POSITIVE, POINTS, STACKABLE)


class Kind(NamedTuple):
    draw: Callable[[Frame, Box, Pen], None]
    about: str
    rules: tuple[Rule, ...]
    flows: bool = False
    """Its rows can continue on another page."""

    def unmet(self, frame: Frame, table: Table) -> str | None:
        return next((rule.wants for rule in self.rules if not rule.holds(frame, table)), None)


FORMS = {
    "bars": Kind(bars.bars, "horizontal bars", (ONE, UNIT), flows=True),
    "lollipops": Kind(bars.lollipops, "a lollipop chart", (ONE, UNIT, POINTS), flows=True),
    "pictograms": Kind(bars.pictograms, "rows of pictograms", (ONE, SHORT, UNIT, POSITIVE, POINTS, COMPLETE)),
    "funnel": Kind(bars.funnel, "a funnel", (ONE, SHORT, UNIT, POSITIVE, POINTS, COMPLETE, FALLING)),
    "columns": Kind(columns.columns, "a column chart", (ONE, *_STANDING)),
    "vessels": Kind(columns.vessels, "filled vessels", (SOME, *_STANDING, POSITIVE)),
    "bubbles": Kind(columns.bubbles, "proportional bubbles", (ONE, *_STANDING, POSITIVE)),
    "rings": Kind(dials.rings, "progress rings", _DIAL),
    "gauges": Kind(dials.gauges, "gauges", _DIAL),
    "waffles": Kind(dials.waffles, "a waffle chart for each value", _DIAL),
    "filled_icons": Kind(dials.filled_icons, "filled icons", _DIAL),
    "arcs": Kind(radials.arcs, "concentric arcs", _DIAL),
    "donuts": Kind(
        donuts.donuts, "a donut chart for each category", (*_STACK, *_STANDING, COMPLETE, HUNDREDS)
    ),
    "medallions": Kind(dials.medallions, "key figures in medallions", (ONE, SHORT, UNGROUPED)),
    "orbit": Kind(radials.orbit, "key figures round an emblem", (ONE, SHORT)),
    "rose": Kind(radials.rose, "a rose chart", (ONE, *_STANDING, POSITIVE, COMPLETE, PETALS)),
    "donut": Kind(donuts.donut, "a donut chart", _PARTS),
    "waffle": Kind(wholes.waffle, "a waffle chart", _PARTS),
    "treemap": Kind(wholes.treemap, "a treemap", _PARTS),
    "silhouette": Kind(wholes.silhouette, "a silhouette divided by area", _PARTS),
    "grouped_bars": Kind(bars.grouped_bars, "grouped bars", (FEW, COMPARABLE), flows=True),
    "grouped_columns": Kind(columns.grouped_columns, "grouped columns", (FEW, *_STANDING)),
    "multiples": Kind(bars.multiples, "small bar charts side by side", (FEW, UNITS), flows=True),
    "dumbbell": Kind(bars.dumbbell, "a dumbbell chart", (TWO, UNIT, POINTS, COMPLETE), flows=True),
    "stacked_bars": Kind(stacks.stacked_bars, "stacked bars", _STACK, flows=True),
    "rating_bars": Kind(stacks.rating_bars, "diverging rating bars", (*_STACK, RATED), flows=True),
    "stacked_columns": Kind(trends.stacked_columns, "stacked columns", (*_STACK, SHORT, UNGROUPED, TIMED)),
    "slope": Kind(slope.slope, "a slope chart", (TWO, *_STANDING, COMPLETE)),
    "lines": Kind(trends.lines, "a line chart", (FEW, UNIT, POINTS, UNGROUPED, TIMED)),
    "area": Kind(trends.lines, "an area chart", (ONE, UNIT, POINTS, UNGROUPED, TIMED)),
    "heat": Kind(grids.heat, "a heat table", (SOME, UNITS), flows=True),
    "timeline": Kind(cards.timeline, "a timeline", (NONE, IN_ORDER)),
    "figures": Kind(cards.cards, "key-figure cards", (ONE,), flows=True),
    "cards": Kind(cards.cards, "text cards", (NONE,), flows=True),
    "table": Kind(grids.table, "a table", (NONE,), flows=True),
}


def plainer(frame: Frame, table: Table) -> str | None:
    """The next form to try when this one has no room: less expressive, and less demanding."""
    ladder = ("bars", "stacked_bars", "grouped_bars", "multiples", "heat", "table")
    if frame.form == "table":
        return None
    rungs = ladder[ladder.index(frame.form) + 1 :] if frame.form in ladder else ladder
    if frame.form in ("medallions", "orbit"):
        return "figures"
    if frame.form in CARDS:
        rungs = ()
    crowded = ("grouped_bars",) if len(frame.series) > 3 and frame.unit is not None else ()
    return next(
        (name for name in rungs if name not in crowded and not FORMS[name].unmet(frame, table)), "table"
    )
