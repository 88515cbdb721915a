"""What a table is about, as far as art direction needs to know."""

from dataclasses import dataclass
from typing import Literal

Domain = Literal[
    "money", "business", "technology", "media", "health", "nature", "energy", "food", "travel", "society",
    "education", "sport", "retail", "industry", "home", "general",
]  # fmt: skip


@dataclass(frozen=True)
class Subject:
    domain: Domain = "general"
    concepts: tuple[str, ...] = ()
    """What it is about, the surest first, each by its first term in the vocabulary: a latte is `coffee`."""
    grave: bool = False
    """It is about death, disease, violence, poverty, disaster or lay-offs, and must be drawn soberly."""
    funnel: bool = False
    """The labels are the successive stages of a funnel."""
