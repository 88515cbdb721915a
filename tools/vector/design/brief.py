"""What the user asks of a picture, apart from the table."""

import re
from dataclasses import dataclass

from showtable.tools.errors import InputError

SIZES = {"auto": (1600, 900), "slide": (1920, 1080), "square": (1200, 1200), "story": (1080, 1920)}
TALLEST_AUTO_PAGE = 3200
SMALLEST, LARGEST_SIDE = (600, 400), 4096


@dataclass(frozen=True, slots=True)
class Brief:
    topic: str = ""
    style: str = ""
    """Wishes in plain words. The design's own fields win over them."""
    theme: str | None = None
    """A theme's name or a brand file's path. It overrules the design's theme."""
    size: str = "auto"
    seed: int = 0
    series: tuple[str, ...] = ()
    """Names that keep their colour from picture to picture: the first takes the palette's first."""
    template: str | None = None
    """The path of a .pptx or .potx, which gives the page its size, colours, fonts and margins."""


def page_size(size: str) -> tuple[int, int]:
    if named := SIZES.get(size.lower()):
        return named
    match = re.fullmatch(r"([0-9]{1,9})\s*[x×]\s*([0-9]{1,9})", size.lower())
    if not match:
        raise InputError(f"Size {size!r} is not one of {', '.join(SIZES)}, or WxH such as 1600x1200.")
    width, height = int(match[1]), int(match[2])
    if not (SMALLEST[0] <= width <= LARGEST_SIDE and SMALLEST[1] <= height <= LARGEST_SIDE):
        limits = f"{SMALLEST[0]}x{SMALLEST[1]} to {LARGEST_SIDE}x{LARGEST_SIDE}"
        raise InputError(f"Size {size} is outside the limits: {limits}.")
    return width, height
