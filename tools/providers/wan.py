"""Wan, through DashScope."""

from pathlib import Path

from showtable.tools.diffusion.roles import Painter
from showtable.tools.diffusion.spec import Role
from showtable.tools.errors import InputError, require


def painter(model: str, role: Role, options: dict[str, str], lora: Path | None, timeout: float) -> Painter:
    if options:
        raise InputError(f"wan:{model} takes no options.")
    require("dashscope", "wan")
    from showtable.tools.diffusion.wan import WanPainter

    return WanPainter(model, role, timeout)
