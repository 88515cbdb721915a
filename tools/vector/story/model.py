"""What a picture says about its table."""

from dataclasses import dataclass

from showtable.tools.tables.model import CellRef
from showtable.tools.vector.story.claims import Claim


@dataclass(frozen=True)
class Callout:
    """A further fact, anchored to the mark of one cell."""

    cell: CellRef
    text: str


@dataclass(frozen=True)
class Story:
    kind: str
    """What was found, such as `leader` or `growth`."""
    headline: str
    """Empty for a total or a line to follow, which stand under the topic."""
    focus: tuple[CellRef, ...]
    """The value cells whose marks take the accent."""
    claims: tuple[Claim, ...] = ()
    """All that its words assert."""
    accent: str = ""
    """The part of the headline that names the focus."""
    compared: tuple[CellRef, ...] = ()
    callouts: tuple[Callout, ...] = ()
    hero: str = ""
    """A figure that is printed nowhere else."""
    caption: str = ""
    """Reads on from the hero."""
    needs_topic: bool = False
    """It says nothing of its subject, and so is printed only after the topic."""
