"""Where models come from. A provider is one module here, and a line in `PROVIDERS`.

The module has `painter(model, role, options, lora, timeout)` if the provider makes pictures, and
`chat(guarded, **arguments)` if it has chat models. It imports its SDK only inside those.
"""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple


class Provider(NamedTuple):
    keys: tuple[str, ...] = ()
    """The variables that may hold its key."""
    server: str = ""
    """The variable that names another server for its chat models."""
    chat: str = ""
    """This and the next two are its default models. It has no role whose default is empty."""
    generator: str = ""
    editor: str = ""


PROVIDERS = {
    "diffusers": Provider(generator="Qwen/Qwen-Image", editor="Qwen/Qwen-Image-Edit-2509"),
    "openai": Provider(
        ("OPENAI_API_KEY",),
        "OPENAI_BASE_URL",
        chat="gpt-6.2-sol",
        generator="gpt-image-2.6-sunburst",
        editor="gpt-image-2.6-sunburst",
    ),
    "google": Provider(
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
        "GOOGLE_GEMINI_BASE_URL",
        chat="gemini-3.8-flash",
        generator="gemini-3-pro-image",
        editor="gemini-3-pro-image",
    ),
    "wan": Provider(("DASHSCOPE_API_KEY",), generator="wan2.5-t2i-preview", editor="wan2.5-i2i-preview"),
}


def module_of(provider: str) -> ModuleType:
    return import_module(f"{__name__}.{provider}")
