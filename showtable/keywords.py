"""From the keywords of `visualize`, which are also the command's flags, to Settings."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from showtable.agent.settings import Settings
from showtable.tools.errors import InputError
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.flags import Flags, patch_from

PATCH_KEYWORDS = Flags.__annotations__.keys() - Settings.model_fields.keys()
LARGEST_FILE = 1_000_000
"""Characters in a design or a kit."""


def settings_from(keywords: Mapping[str, Any], base: Settings | None = None) -> Settings:
    """Keywords that are no setting become a patch, which is laid over the design."""
    chosen = {name: value for name, value in keywords.items() if name not in PATCH_KEYWORDS}
    settings = base.replace(**chosen) if base else Settings(**chosen)
    flags = {name: value for name in PATCH_KEYWORDS if (value := keywords.get(name)) is not None}
    kit = flags.get("kit", "")
    if isinstance(kit, PathLike) or (isinstance(kit, str) and kit.lower().endswith(".svg")):
        flags["kit"] = read_text(Path(kit))  # here, as a design never names a file
    return (
        settings.replace(design=(settings.design or Design()).patched(patch_from(**flags)))
        if flags
        else settings
    )


def read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if len(text) > LARGEST_FILE:
        raise InputError(f"{path} is too large: the limit is {LARGEST_FILE:,} characters.")
    return text
