"""What is painted for a page, and of what."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BaseModel, Field

from showtable.tools.tables.model import Document

if TYPE_CHECKING:
    from showtable.tools.vector.drawing import Drawing

Role = Literal["backdrop", "texture", "hero"]
"""Only stored runs have a hero."""
PictureName = Annotated[str, Field(pattern=r"^[a-z0-9-]{0,64}$")]
"""A PNG in a run's record. Never a path, because a remote caller can edit a run's state."""


class Layer(BaseModel, frozen=True):
    role: Role
    painting: PictureName
    attempt: int = 0
    """How often it was repainted because it held text."""
    spoiled: bool = False
    """It held text to the end, or made the page hard to read, and is left out."""


class Art(BaseModel, frozen=True):
    subject: str
    """The scene of the backdrop."""
    material: str = ""
    layers: list[Layer]
    take: int = 0
    """Which candidate this is. Each has its own seeds."""


def subject_for(drawing: "Drawing") -> tuple[str, str]:
    """A scene and a material for a table's subject. They are our words, so any topic gives sound English."""
    subject = drawing.plan.subject
    offers = [_subjects()["grave" if subject.grave else subject.domain], _subjects()["general"]]
    scene, material = (
        next((each for each in choices if not data_in(each, drawing.document)), choices[-1])
        for choices in zip(*offers, strict=True)
    )
    concepts = (name for name in subject.concepts[:1] if not data_in(name, drawing.document))
    if not subject.grave and subject.domain != "general" and (concept := next(concepts, None)):
        scene += f", and small {concept} motifs are among its details"
    # A kit's objects are already made of something, so they take only the painter's hand.
    return scene, offers[-1][1] if drawing.design.kit else material


def data_in(words: str, document: Document) -> list[str]:
    """The figures and labels among some words. An image model paints the words that it is given."""
    labels = dict.fromkeys(table.label(row) for table in document.tables for row in range(len(table.rows)))
    said = _plain(words)
    return [
        *re.findall(r"\d+", words),
        *(label for label in labels if len(label) > 2 and _plain(label) in said),
    ]


def _plain(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"\w+", text.casefold())))


@cache
def _subjects() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("subjects.txt").read_text(encoding="utf-8").splitlines()
    return {name: rest for name, *rest in (line.split(" | ") for line in lines[1:])}
