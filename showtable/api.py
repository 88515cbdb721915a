"""The front door for Python."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Literal, TypedDict, Unpack

from showtable.agent.figure import Figure
from showtable.agent.settings import EngineName, Format, ImageModel, Settings
from showtable.graphs.run import run
from showtable.tools.errors import InputError
from showtable.tools.tables.read import TableSource, read_table
from showtable.tools.vector.design import Design

AnyPath = str | PathLike[str]


class Options(TypedDict, total=False):
    """The fields of Settings as keywords, so that editors can complete and check them."""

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
    theme: str | None
    size: str
    seed: int
    headline: str | None
    source: str | None
    design: Design | None
    series: Sequence[str]
    format: Format
    out_dir: AnyPath
    config: AnyPath | None


def visualize(
    table: TableSource,
    topic: str | None = None,
    out: AnyPath | None = None,
    *,
    sheet: str | None = None,
    top: int | None = None,
    columns: Sequence[str] = (),
    settings: Settings | None = None,
    **options: Unpack[Options],
) -> Figure:
    """Draw a table as an infographic.

    A `str` is the table's text, never a file's name; a `Path` is a file; a DataFrame works too.
    The suffix of `out` picks the format; without `out` the picture gets a free name in `out_dir`.
    Further keywords are settings, and win over `settings`.

    Raises InputError for a table or a setting that cannot be used, and ShowTableError if nothing was drawn.
    """
    if not isinstance(topic, str | None):
        raise InputError(f"The topic must be text, not {type(topic).__name__}.")
    chosen = settings.replace(**options) if settings else Settings(**options)
    document = read_table(table, sheet=sheet, top=top, columns=columns)
    name = table.stem if isinstance(table, Path) else "figure"
    return run(document, topic or "", chosen, out=None if out is None else Path(out), name=name)
