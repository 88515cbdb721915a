"""The two roles that an image model plays, whoever provides it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from PIL.Image import Image

from showtable.tools.audit.images import open_image
from showtable.tools.diffusion.pictures import Size, fit
from showtable.tools.errors import ShowTableError

GenerateFunction = Callable[[str, Size, int], Image]
"""A generator of your own: (prompt, (width, height), seed) -> picture."""
EditFunction = Callable[[Image, str, int], Image]
"""An editor of your own: (picture, instruction, seed) -> picture."""
Report = Callable[[str], None]

_CREDITS = ("model", "input_tokens", "output_tokens")
"""What a picture's `info` holds, where the provider says."""


@dataclass(frozen=True)
class Request:
    prompt: str
    size: Size
    seed: int
    count: int
    report: Report
    source: Image | None = None
    """The picture to edit."""


class Painter(Protocol):
    """What a provider implements. It paints at the nearest size that its model supports."""

    name: str
    most_at_once: int

    def paint(self, request: Request) -> list[Image]:
        """One picture or more, or a ShowTableError."""

    def prompt_overflow(self, prompt: str) -> str | None: ...


class _ImageModel:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self.name = painter.name
        self.most_at_once = painter.most_at_once
        """How many pictures one call to the model makes."""
        self.weights: dict[str, bool] = getattr(painter, "weights", {})
        """What it loads on this machine, and whether in FP8."""

    def prompt_overflow(self, prompt: str) -> str | None:
        """Why the model would not read all of `prompt`, or None if it would."""
        return self._painter.prompt_overflow(prompt)

    def _paint(self, request: Request) -> list[Image]:
        images = []
        for painted in self._painter.paint(request)[: request.count]:
            images.append(fit(painted, request.size))
            images[-1].info = {key: painted.info[key] for key in _CREDITS if key in painted.info}
        return images


class Generator(_ImageModel):
    def generate(
        self, prompt: str, size: Size, seed: int, count: int = 1, on_progress: Report | None = None
    ) -> list[Image]:
        """`count` RGB pictures of exactly `size`; fewer if the model fails once some are made."""
        report = on_progress or _say_nothing
        images: list[Image] = []
        for made in range(0, count, self.most_at_once):
            wanted = min(count - made, self.most_at_once)
            try:
                images += self._paint(Request(prompt, size, seed + made, wanted, report))
            except ShowTableError as error:
                if not images:
                    raise
                report(f"keeping {len(images)} of {count} candidates: {error}")
                break
        return images


class Editor(_ImageModel):
    def edit(self, image: Image, instruction: str, seed: int, on_progress: Report | None = None) -> Image:
        """`image` as changed by `instruction`, at its own size. Pixels may shift."""
        request = Request(
            instruction, image.size, seed, 1, on_progress or _say_nothing, open_image(image).copy()
        )
        return self._paint(request)[0]


def _say_nothing(message: str) -> None:
    pass
