"""The front door for Python."""

import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Literal, Unpack

from showtable.agent.figure import Figure
from showtable.agent.settings import EngineName, ImageModel, Settings
from showtable.graphs.run import run
from showtable.keywords import settings_from
from showtable.tools.collector import collector_paused
from showtable.tools.errors import InputError
from showtable.tools.tables.read import TableSource, load
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.flags import Flags
from showtable.tools.vector.export import Format

AnyPath = str | PathLike[str]


class Options(Flags, total=False):
    """The flags, and the fields of Settings, so that editors can complete and check them."""

    engine: EngineName | Literal["auto"]
    preset: Literal["paper"] | None
    max_rounds: int
    candidates: int
    model: str | None
    rewriter: str | None
    rewrite: bool
    generator: ImageModel | None
    editor: ImageModel | None
    editor_lora: AnyPath | None
    reward: AnyPath | None
    image: AnyPath | None
    timeout: float
    style: str
    size: str
    seed: int
    design: Design | None
    series: Sequence[str]
    template: AnyPath | None
    format: Format
    out_dir: AnyPath
    config: AnyPath | None


def visualize(
    table: TableSource,
    topic: str | None = None,
    out: AnyPath | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    settings: Settings | None = None,
    **options: Unpack[Options],
) -> Figure:
    """Draw a table as an infographic.

    A `str` is the table's text, never a file's name; a `Path` is a file; a DataFrame works too.
    The suffix of `out` picks the format; without `out` the picture gets a free name in `out_dir`.
    Further keywords are flags and settings, and win over `settings`.

    Raises InputError for a table or a setting that cannot be used, and ShowTableError if nothing was drawn.
    """
    if not isinstance(topic, str | None):
        raise InputError(f"The topic must be text, not {type(topic).__name__}.")
    if isinstance(table, str) and re.fullmatch(r"[^\n\r|<{\[]{1,300}\.\w{2,8}", table):
        raise InputError(f"A str is the table's own text. To read a file, give a Path: Path({table!r}).")
    chosen = settings_from(options, settings)
    name, path = table.stem if isinstance(table, Path) else "figure", None if out is None else Path(out)
    with collector_paused(unless=chosen.uses_model):
        return run(load(table, sheet=sheet, encoding=encoding), topic or "", chosen, out=path, name=name)
