"""Planting one known fault in a correct scene, to test auditors and to make training pairs."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Literal, NamedTuple, get_args

from showtable.tools.tables.model import Document
from showtable.tools.vector.faults import marks, words
from showtable.tools.vector.faults.change import Change
from showtable.tools.vector.faults.words import with_wrong_digit
from showtable.tools.vector.scene import Scene

__all__ = ["KINDS", "Kind", "Planted", "plant", "with_wrong_digit"]

Kind = Literal[
    "wrong_length", "wrong_digit", "missing_mark", "missing_label",
    "garbled_text", "invented_number", "swapped_values", "swapped_legend",
    "swapped_labels", "swapped_marks", "swapped_colors", "off_baseline", "moved_point", "wrong_tick",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)
_PLANTERS: dict[Kind, Callable[[Scene, Document, Random], Change | None]] = {
    "wrong_length": marks.wrong_length,
    "missing_mark": marks.missing_mark,
    "swapped_marks": marks.swapped_marks,
    "swapped_colors": marks.swapped_colors,
    "off_baseline": marks.off_baseline,
    "moved_point": marks.moved_point,
    "wrong_digit": words.wrong_digit,
    "missing_label": words.missing_label,
    "garbled_text": words.garbled_text,
    "invented_number": words.invented_number,
    "swapped_values": words.swapped_values,
    "swapped_legend": words.swapped_legend,
    "swapped_labels": words.swapped_labels,
    "wrong_tick": words.wrong_tick,
}


class Planted(NamedTuple):
    scene: Scene
    instruction: str
    """The edit that would mend it."""


def plant(scene: Scene, document: Document, kind: Kind, rng: Random) -> Planted | None:
    """A copy of the scene with one fault, or None if it has nothing that could go wrong in that way."""
    change = _PLANTERS[kind](scene, document, rng)
    if change is None:
        return None
    drawn = [new for i, mark in enumerate(scene.marks) for new in change.marks.get(i, [mark])]
    return Planted(replace(scene, marks=drawn), change.instruction)
