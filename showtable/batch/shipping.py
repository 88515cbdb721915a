"""Settings with the files that they name, for a machine that cannot see this one's disk."""

import json
import tomllib
from pathlib import Path
from typing import NamedTuple

from showtable.agent.settings import Settings
from showtable.tools.files import files_in, write_atomic
from showtable.tools.vector.design.themes import THEMES

HEAVIEST = 2_000_000_000
"""Bytes. Heavier weights stay behind, and each machine needs its own copy at the same path."""


class Shipment(NamedTuple):
    settings: Settings
    files: dict[str, bytes]
    moved: dict[str, tuple[str, str]]
    """For each setting that names a packed path: that path as typed, and its name among the files."""


def pack(settings: Settings) -> Shipment:
    shipment = Shipment(settings, {}, {})
    for setting, typed in settings.local_files().items():
        path = Path(typed).absolute()
        files = files_in(path)
        if sum(file.stat().st_size for file in files) <= HEAVIEST:
            shipment.moved[setting] = typed, f"{setting}/{path.name}"
            for file in files:
                shipment.files[f"{setting}/{file.relative_to(path.parent).as_posix()}"] = file.read_bytes()
    if settings.theme and settings.theme.lower() not in THEMES:
        path = Path(settings.theme)
        shipment.moved["theme"] = settings.theme, f"theme/{path.stem}.json"
        shipment.files.update(_brand_files(path))
    return shipment


def unpack(shipment: Shipment, folder: Path) -> Settings:
    for name, data in shipment.files.items():
        write_atomic(folder / name, data)
    changes = {
        setting: str(folder / name).join(str(getattr(shipment.settings, setting)).rsplit(typed, 1))
        for setting, (typed, name) in shipment.moved.items()
    }
    return shipment.settings.replace(**changes)


def _brand_files(path: Path) -> dict[str, bytes]:
    """The brand file, rewritten to find its logo and fonts beside it, wherever they were."""
    text = path.read_text(encoding="utf-8-sig")
    brand = json.loads(text) if path.suffix.lower() == ".json" else tomllib.loads(text)
    files = {}
    for key, value in brand.items():
        if isinstance(value, str) and (file := path.parent / value).is_file():
            brand[key] = f"{key}/{file.name}"
            files[f"theme/{brand[key]}"] = file.read_bytes()
    return files | {f"theme/{path.stem}.json": json.dumps(brand).encode()}
