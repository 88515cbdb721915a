"""Time and memory, beside xy, Vega-Lite and matplotlib, as Markdown."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from showtable.bench.speed import commands, editor, sizes, warm
from showtable.bench.speed.clock import apart
from showtable.bench.speed.diffusion import measure_diffusion
from showtable.bench.speed.tables import Sample, typical
from showtable.tools.errors import InputError, require

INVENTED_BESIDE_PEERS = 200
NEEDS = {
    "peers": ("vl_convert", "matplotlib", "xy"),
    "charts": ("vl_convert",),
    "interfaces": ("vl_convert", "matplotlib", "langgraph_api"),
    "readers": ("pandas",),
    "formats": ("typst",),
    "memory": ("psutil",),
    "editor": ("playwright", "starlette"),
}


def measure(parts: Sequence[str], tables: Path | None, every: int, values: Sequence[int]) -> Iterator[str]:
    """A Markdown table for each part, as it is ready."""
    for module in (module for part in parts for module in NEEDS.get(part, ())):
        if not find_spec(module):  # looked for rather than imported, to keep this process small
            require(module, "app,bench,pdf,studio")
    samples = (
        apart(partial(_read, tables, every)) if tables else list(map(typical, range(commands.BATCH_TABLES)))
    )
    compared = samples if tables else samples[:INVENTED_BESIDE_PEERS]
    with TemporaryDirectory(prefix="showtable-speed-") as scratch:
        folder = Path(scratch)
        _settle_environment(folder)
        measures: dict[str, Callable[[], str]] = {
            "peers": partial(apart, partial(warm.beside_peers, compared, folder)),
            "charts": partial(apart, partial(_charts, folder)),
            "cold": partial(commands.cold, samples, folder),
            "memory": partial(apart, partial(warm.memory, samples, folder)),
            "interfaces": partial(sizes.interfaces, values, folder),
            "readers": partial(sizes.readers, values, folder),
            "formats": partial(sizes.formats, values, folder),
            "editor": partial(editor.editor, folder),
            "batch": partial(commands.batch, samples, folder),
            "diffusion": lambda: measure_diffusion().markdown(),
            "diffusion-tiny": lambda: measure_diffusion(tiny=True).markdown(),
        }
        for part in parts:
            yield measures[part]()


def _charts(folder: Path) -> str:
    from showtable.bench.speed.charts import charts

    return charts(folder)


def _read(tables: Path, every: int) -> list[Sample]:
    from showtable.bench.items import read_items

    samples = []
    for job in read_items(tables, every):
        if job.error:
            raise InputError(f"{job.id}: {job.error}")
        samples.append(Sample(**job.payload))
    if not samples:
        raise InputError(f"{tables} has no tables to time.")
    return samples


def _settle_environment(folder: Path) -> None:
    """Default settings, no tracing and nothing sent anywhere, with bytecode cached as after an install."""
    for name in list(os.environ):
        if name.startswith(("SHOWTABLE_", "LANGSMITH_", "LANGCHAIN_")):
            del os.environ[name]
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    os.environ.update(LANGGRAPH_CLI_NO_ANALYTICS="1", LANGGRAPH_NO_VERSION_CHECK="true")
