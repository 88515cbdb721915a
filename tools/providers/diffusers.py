"""Image models that run on this machine."""

from pathlib import Path

from showtable.tools.diffusion.roles import Painter
from showtable.tools.diffusion.spec import Role
from showtable.tools.errors import require


def painter(model: str, role: Role, options: dict[str, str], lora: Path | None, timeout: float) -> Painter:
    for library in ("torch", "diffusers", "transformers", "accelerate", "peft", "torchvision"):
        require(library, "diffusion")
    from showtable.tools.diffusion.local import LocalPainter

    return LocalPainter(model, role, options, lora)
