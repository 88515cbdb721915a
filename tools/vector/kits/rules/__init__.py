"""The six rules by which code makes a kit's art carry the values."""

from collections.abc import Callable
from typing import NamedTuple

from showtable.tools.vector.kits.format.kit import Kind, Rule
from showtable.tools.vector.kits.rules import divide, repeat, scale, slices, stretch, trace
from showtable.tools.vector.kits.sheet import Sheet


class Recipe(NamedTuple):
    draw: Callable[[Sheet], None]
    shows: tuple[Kind, ...]
    """All that it can show truthfully."""
    suits: tuple[Kind, ...]
    """What it is chosen for, unless the kit says otherwise."""
    has_axis: bool = False


_LEVELS: tuple[Kind, ...] = ("amounts", "percentages", "wholes")
RULES: dict[Rule, Recipe] = {
    "stretch": Recipe(stretch.draw, (*_LEVELS, "time"), _LEVELS, has_axis=True),
    "repeat": Recipe(repeat.draw, (*_LEVELS, "time"), _LEVELS, has_axis=True),
    "divide": Recipe(divide.draw, ("wholes", "percentages"), ("wholes",)),
    "slice": Recipe(slices.draw, ("wholes", "percentages"), ("wholes",)),
    "scale": Recipe(scale.draw, (*_LEVELS, "time"), ("amounts",)),
    "trace": Recipe(trace.draw, ("time",), ("time",), has_axis=True),
}
