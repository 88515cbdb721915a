"""What a table is about, as far as art direction needs to know."""

from dataclasses import dataclass
from typing import Literal

Domain = Literal[
    "money", "business", "technology", "media", "health", "nature", "energy", "food", "travel", "society",
    "education", "sport", "retail", "industry", "home", "general",
]  # fmt: skip
Vessel = Literal["glass", "battery", "tube", "coins", "building"]
Silhouette = Literal["house", "phone", "screen", "bag", "drop", "heart", "shield", "coin"]


@dataclass(frozen=True)
class Subject:
    domain: Domain = "general"
    icon: str | None = None
    """A `lucide:` or `brand:` icon for the subject."""
    motif: str | None = None
    """A colour `emoji:` illustration, to be drawn large."""
    extras: tuple[str, ...] = ()
    """Up to two more `emoji:` objects that make a still life with the motif."""
    unit: str | None = None
    """A `lucide:` icon for one of the things that the values count."""
    people: bool = False
    """The values are shares of people."""
    vessel: Vessel | None = None
    silhouette: Silhouette | None = None
    grave: bool = False
    """It is about death, disease, violence, poverty, disaster or lay-offs, and must be drawn soberly."""
    funnel: bool = False
    """The labels are the successive stages of a funnel."""
