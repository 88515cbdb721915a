"""Icons as outlines: Lucide's line icons, Simple Icons' brand marks and Noto's emoji, each in one colour."""

import re
import sqlite3
import threading
import zlib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from showtable.tools.errors import InputError
from showtable.tools.tables.typeset.names import FLAG
from showtable.tools.vector.scene import Font, Icon, Text
from showtable.tools.vector.scene.geometry import Layer
from showtable.tools.vector.scene.thorvg import parse_svg
from showtable.tools.vector.text.fonts import emoji_face, package_folder
from showtable.tools.vector.text.glyphs import placed_runs, run_layers
from showtable.tools.vector.text.shaping import clusters

_LOCK = threading.Lock()
_LUCIDE_GRID = 24
_PACKED_SVG = "SELECT svg FROM icons WHERE name = :name"
_LUCIDE_SVG = (
    f"{_PACKED_SVG} UNION ALL SELECT svg FROM icon_aliases JOIN icons USING (name) WHERE alias = :name"
)


def has_icon(name: str) -> bool:
    """Whether `lucide:car`, `brand:github` or `emoji:🍕` can be drawn."""
    return bool(_parsed(name))


def icon_svg(name: str) -> str | None:
    """A line icon or a brand mark as its makers drew it."""
    family, _, key = name.partition(":")
    return _source(family, key)


def icon_layers(icon: Icon) -> list[Layer]:
    """The icon where it lies on the page, in its colour. The caller applies `icon.clip`."""
    if not has_icon(icon.name):
        raise InputError(f"There is no icon named {icon.name!r}.")
    family = icon.name.partition(":")[0]
    return [
        Layer(
            layer.outline.placed(icon.x, icon.y, icon.size),
            layer.fill and icon.color,
            icon.color if family == "lucide" else None,
            icon.weight * icon.size / _LUCIDE_GRID,
            even_odd=layer.even_odd,
        )
        for layer in _parsed(icon.name)
    ]


@lru_cache(maxsize=256)
def _parsed(name: str) -> list[Layer]:
    """The icon in a square of side 1."""
    family, _, key = name.partition(":")
    if family == "emoji":
        return _emoji(key)
    found = name.isascii() and re.search(r"<svg.*</svg>", _source(family, key) or "", re.DOTALL)
    return parse_svg(" ".join(found[0].split())) if found else []


def _emoji(character: str) -> list[Layer]:
    if len(clusters(character)) != 1 or character.isascii() or not emoji_face(400).covers(character[0]):
        return []
    if FLAG.match(character):
        return []
    # The selector asks for the emoji's form of a character that is also a plain symbol.
    text = Text((character + "\ufe0f",), 0, 0, Font("Inter"), 1, "#000000")
    layer = run_layers(next(placed_runs(text)), text)[0]
    box = layer.outline.tight_bounds()
    scale = 1 / (max(box.w, box.h) or 1)
    return [layer._replace(outline=layer.outline.placed(0.5 - box.cx * scale, 0.5 - box.cy * scale, scale))]


def _source(family: str, key: str) -> str | None:
    """The icon's SVG. `hatch_build.py` packs the brand marks."""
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
