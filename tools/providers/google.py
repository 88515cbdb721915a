"""Gemini."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from showtable.tools.diffusion.roles import Painter
from showtable.tools.diffusion.spec import Role
from showtable.tools.errors import InputError


def chat(guarded: Callable[[type], Any], **arguments: Any) -> Any:
    from langchain_google_genai import ChatGoogleGenerativeAI

    return guarded(ChatGoogleGenerativeAI)(max_retries=1, **arguments)  # 0 would mean the SDK's default


def painter(model: str, role: Role, options: dict[str, str], lora: Path | None, timeout: float) -> Painter:
    if options:
        raise InputError(f"google:{model} takes no options.")
    from showtable.tools.diffusion.gemini import GeminiPainter

    return GeminiPainter(model, timeout)
