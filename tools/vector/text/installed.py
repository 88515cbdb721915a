"""The fonts installed on this machine. They are used only where a brand file or a template names one."""

import os
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

_FOLDERS = (
    "~/.local/share/fonts",
    "~/.fonts",
    "/usr/local/share/fonts",
    "/usr/share/fonts",
    "~/Library/Fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
    "$WINDIR/Fonts",
)
NAME_IDS = (hb.OTNameIdPredefined.TYPOGRAPHIC_FAMILY, hb.OTNameIdPredefined.FONT_FAMILY)


class FontFile(NamedTuple):
    path: Path
    number: int
    """Which font of a collection."""


def installed(family: str, weight: int) -> FontFile | None:
    """The family's upright font of normal width that is nearest in weight."""

    def distance(file: FontFile) -> tuple[float, float, float]:
        source = _opened(file)
        style = hb.Font(source).get_style_value
        off_weight = 0 if source.has_var_data else abs(style(hb.StyleTag.WEIGHT) - weight - 1)
        return style(hb.StyleTag.ITALIC), abs(style(hb.StyleTag.WIDTH) - 100), off_weight

    return min(_families().get(family.casefold(), ()), key=distance, default=None)


def _opened(file: FontFile) -> "hb.Face":
    return hb.Face(hb.Blob.from_file_path(str(file.path)), file.number)


@cache
def _families() -> dict[str, list[FontFile]]:
    families = defaultdict(list)
    for folder in (Path(os.path.expandvars(name)).expanduser() for name in _FOLDERS):
        for path in sorted(folder.rglob("*.[otOT][tT][fcFC]")):
            if path.is_file() and os.access(path, os.R_OK):
                for number in range(_opened(FontFile(path, 0)).count):
                    file = FontFile(path, number)
                    for name in set(filter(None, map(_opened(file).get_name, NAME_IDS))):
                        families[name.casefold()].append(file)
    return families
