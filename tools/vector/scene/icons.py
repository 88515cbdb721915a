"""Icons as outlines: Lucide's line icons, Simple Icons' brand marks and Twemoji's colour emoji."""

import re
import sqlite3
import threading
import zlib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from showtable.tools.errors import InputError
from showtable.tools.vector.scene import Icon
from showtable.tools.vector.scene.geometry import Layer
from showtable.tools.vector.scene.thorvg import parse_svg
from showtable.tools.vector.text.fonts import package_folder

_LOCK = threading.Lock()
_LUCIDE_GRID = 24
_PACKED_SVG = "SELECT svg FROM icons WHERE name = :name"
_LUCIDE_SVG = (
    f"{_PACKED_SVG} UNION ALL SELECT svg FROM icon_aliases JOIN icons USING (name) WHERE alias = :name"
)


def has_icon(name: str) -> bool:
    """Whether `lucide:car`, `brand:github` or `emoji:🍕` can be drawn."""
    return _source(name) is not None


def icon_layers(icon: Icon) -> list[Layer]:
    """The icon where it lies on the page, in its colours. The caller applies `icon.clip`."""
    family = icon.name.partition(":")[0]
    return [
        Layer(
            layer.outline.placed(icon.x, icon.y, icon.size),
            layer.fill if family == "emoji" else layer.fill and icon.color,
            icon.color if family == "lucide" else None,
            icon.weight * icon.size / _LUCIDE_GRID,
            even_odd=layer.even_odd,
        )
        for layer in _parsed(icon.name)
    ]


@lru_cache(maxsize=256)
def _parsed(name: str) -> list[Layer]:
    found = re.search(r"<svg.*</svg>", _source(name) or "", re.DOTALL)
    if not found:
        raise InputError(f"There is no icon named {name!r}.")
    return parse_svg(" ".join(found[0].split()))


@lru_cache(maxsize=256)
def _source(name: str) -> str | None:
    """The icon's SVG. `hatch_build.py` packs the brand marks and emoji."""
    family, _, key = name.partition(":")
    if family == "emoji":
        # People type emoji with and without variation selectors.
        key = "-".join(f"{ord(character):x}" for character in key if character not in "\ufe0e\ufe0f")
    if not (family + key).isascii():
        return None
    if family == "lucide":
        found: str | None = _look_up(package_folder("lucide") / "data" / "lucide-icons.db", _LUCIDE_SVG, key)
        return found
    packed = _look_up(package_folder("showtable_icons") / "icons.db", _PACKED_SVG, f"{family}:{key}")
    return zlib.decompress(packed).decode() if packed else None


def _look_up(file: Path, query: str, name: str) -> Any:
    with _LOCK:
        return next(iter(_database(file).execute(query, {"name": name}).fetchall()), [None])[0]


@cache
def _database(file: Path) -> sqlite3.Connection:
    """Kept open, since opening costs more than a look-up."""
    return sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True, check_same_thread=False)
