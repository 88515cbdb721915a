"""A form is one record: what must be true of the cells, how well it suits them and why, and its marks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.vector.chart.frame import Frame, Head, Value
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Box


class Setting(NamedTuple):
    """What bears on the choice of a form, beyond the cells."""

    topic: str
    width: float
    """About how many pixels the panel will have."""
    alone: bool
    sober: bool


class Fit(NamedTuple):
    score: int
    """Up to 100. Plain bars get 50. At 0 a form is honest, but drawn only when it is asked for."""
    reason: str


ON_REQUEST = Fit(0, "another form shows this table better")


class Rule(NamedTuple):
    wants: str
    holds: Callable[[Frame], bool]
    instead: Callable[[Frame], str] | None = None
    """What is so, if the rule does not hold."""


class Form(NamedTuple):
    name: str
    about: str
    rules: tuple[Rule, ...]
    suit: Callable[[Frame, Setting], Fit]
    """Called only when the rules hold."""
    draw: Callable[[Frame, Box, Pen], None]
    """Raises TooShort if it needs more height, and Unfit if no height would do."""
    flows: bool = False
    """Its rows can continue in another column or on another page."""
    sorts: bool = False
    """Rows with no order of their own go largest first."""
    scaled: bool = True
    """It has a scale on which a reference line can stand."""
    prints_asides: bool = False
    """It draws totals and the like itself. Otherwise they are printed under it."""
    undivided: bool = False
    """It takes a whole table, though its groups or units would otherwise get a panel each."""
    compact: bool = False
    """It fills a squarish space, so the words can stand beside it."""

    logs: str = ""
    """The axes that may be logarithmic."""

    def unmet(self, frame: Frame, *, briefly: bool = False) -> str | None:
        for rule in self.rules:
            if not rule.holds(frame):
                return (
                    f"{rule.wants}, but {rule.instead(frame)}" if rule.instead and not briefly else rule.wants
                )
        if frame.references and not self.scaled:
            return "no reference line, as it has no axis"
        for axis in frame.binding.log or ():
            if axis not in self.logs:
                return f"a linear {axis} axis"
            if (frame.extent["xy".index(axis)][0] if self.logs == "xy" else frame.low) <= 0:
                return "values above zero on a logarithmic axis"
        return None


def adds_up(frame: Frame, values: Sequence[Value]) -> bool:
    rows, columns = (sorted({value.ref[axis] for value in values}) for axis in (1, 2))
    return is_whole(frame.table, rows, columns)


def is_stack_of_wholes(frame: Frame) -> bool:
    def whole(item: Head) -> bool:
        parts = sum(value.number or 0 for value in item.values)
        totals = (
            cell.number for head, cell in zip(frame.extras, item.extras, strict=True) if head.kind == "total"
        )
        return adds_up(frame, item.values) or any(
            total and abs(parts - total) <= total * 0.025 for total in totals
        )

    sample = frame.items[:12]
    sums = [sum(value.number or 0 for value in item.values) for item in sample]
    if frame.is_percent and len(sums) > 4 and all(99 <= each <= 101 for each in sums):  # too many for chance
        return frame.table.whole is not False
    return sum(whole(item) for item in sample) >= 0.8 * len(sample)


def fits_under(frame: Frame, setting: Setting, marks: int = 1) -> bool:
    """Whether the labels and figures look short enough for columns."""
    room = setting.width / len(frame.items)
    word = max((len(word) for item in frame.items for word in item.text.split()), default=0)
    figure = max(len(value.text) for value in frame.values)
    return (
        word * 10.5 + 12 < room
        and longest_label(frame) * 11 < room * 1.8
        and figure * 11.5 < room * 0.84 / marks
    )


def longest_label(frame: Frame) -> int:
    return max((len(item.text) for item in frame.items), default=0)


def _adds(frame: Frame) -> bool:
    if any(head.kind not in ("item", "other") for head in frame.series):
        return False
    columns = (frame.table.columns[column] for column in frame.binding.columns)
    amounts = all(column.measure == "amount" for column in columns) and frame.unit != "%"
    return (amounts and frame.series_order != "time") or is_stack_of_wholes(frame)


ONE = Rule("one series", lambda frame: len(frame.series) == 1)
TWO = Rule("two series", lambda frame: len(frame.series) == 2)
SOME = Rule("a column of values", lambda frame: len(frame.series) > 0)
FEW = Rule("two to eight series", lambda frame: 2 <= len(frame.series) <= 8)
NUMBERS = Rule(
    "a number to draw", lambda frame: any(v.number is not None for i in frame.items for v in i.values)
)
SHORT = Rule("at most 24 categories", lambda frame: len(frame.items) <= 24)
UNIT = Rule("values in one unit", lambda frame: frame.unit is not None)
UNITS = Rule("one unit in each series", lambda frame: all(head.unit is not None for head in frame.series))
POSITIVE = Rule("no negative value", lambda frame: frame.low >= 0)
PERCENT = Rule("percentages from 0 to 100", lambda frame: frame.is_percent)
COMPLETE = Rule("no missing value", lambda frame: all(value.number is not None for value in frame.values))
POINTS = Rule("no ranges", lambda frame: not any(value.span for value in frame.values))
UNGROUPED = Rule("no groups or ranks", lambda frame: not any(item.group or item.rank for item in frame.items))
BARE = Rule("no other column (see --columns)", lambda frame: not frame.extras)
WHOLE = Rule("the parts of one whole", lambda frame: frame.high > 0 and adds_up(frame, frame.values))
STACKABLE = Rule("series that can be added up", _adds)
TIMED = Rule(
    "two dates or more as its categories", lambda frame: frame.order == "time" and len(frame.items) > 1
)
LENGTHS = Rule(
    "amounts or rates, and not ranks",
    lambda frame: all(frame.table.columns[column].measure != "rank" for column in frame.binding.columns),
)
WORDS_ONLY = Rule(
    "at most one other column, of words",
    lambda frame: (
        [head.kind for head in frame.extras] in ([], ["text"])
        and not any(cell.text[:1].isdigit() for item in frame.items for cell in item.extras)
    ),
)
