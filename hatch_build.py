"""Packs the brand marks into one database as ShowTable is built.

Their package is needed only for this. Installed, it is thousands of small files.
"""

import re
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from importlib.metadata import files
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = "showtable_icons"
WITHHELD = Path(__file__).parent / "tools/vector/scene/withheld_marks.txt"
CREDITS = '''"""Art that ShowTable draws, unchanged. ShowTable's own licence does not cover it.

Brand marks: Simple Icons, https://simpleicons.org, under CC0.
They remain their owners' trademarks.
"""
'''


class PackIcons(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        pack(Path(self._folder.name))
        build_data["force_include"][self._folder.name] = PACKAGE

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()


def pack(folder: Path) -> None:
    (folder / "__init__.py").write_text(CREDITS, encoding="utf-8")
    rows = ((name, zlib.compress(svg, 9)) for name, svg in sorted(_icons()))
    with closing(sqlite3.connect(folder / "icons.db")) as database, database:
        database.execute("CREATE TABLE icons (name TEXT PRIMARY KEY, svg BLOB)")
        database.executemany("INSERT INTO icons VALUES (?, ?)", rows)


def _icons() -> Iterator[tuple[str, bytes]]:
    """Only the marks that may be published with no credit and no other condition."""
    withheld = WITHHELD.read_text(encoding="utf-8").partition("\n")[2].split()
    for file in files("simplepycons") or ():
        svg = file.match("_*.py") and re.search(rb"<svg.*</svg>", file.read_binary(), re.DOTALL)
        if svg and file.stem[1:] not in withheld:
            yield f"brand:{file.stem[1:]}", svg[0]
