"""What is painted for a layout, and what the image model is told."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from showtable.prompts import prompt
from showtable.tools.vector.design.themes import Theme

Role = Literal["backdrop", "hero", "texture"]
PictureName = Annotated[str, Field(pattern=r"^[a-z0-9-]{0,64}$")]
"""A PNG in a run's record. Never a path, because a remote caller can edit a run's state."""


class Layer(BaseModel, frozen=True):
    role: Role
    painting: PictureName
    attempt: int = 0
    """How often it was repainted because it held text."""
    spoiled: bool = False
    """It held text to the end: a backdrop is then blurred to a wash, and the others are left out."""


class Art(BaseModel, frozen=True):
    subject: str
    layers: list[Layer]
    take: int = 0
    """Which candidate this is. Each has its own seeds."""
    calm: float = Field(0.75, ge=0, le=1)
    """How far the art fades where there is text or data. At 1 none of it is left there."""


def art_prompt(role: Role, subject: str, theme: Theme, style: str, attempt: int) -> str:
    """No label or value is in it, since an image model paints the words that it is given."""
    return prompt(
        f"art_{role}",
        subject=subject,
        mood=f"{theme.mood}; {style}" if style else theme.mood,
        tone="dark" if theme.dark else "light",
        wordless=prompt("art_wordless_again" if attempt else "art_wordless"),
    )
