"""Every interface, reader and format, from 5 values to 5,000."""

import statistics
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from showtable.bench.speed.clock import (
    SHOWTABLE,
    Cost,
    apart,
    hide_system_fonts,
    markdown_table,
    mb,
    ms,
    own_peak,
    run_command,
    timed,
)
from showtable.bench.speed.server import serving
from showtable.bench.speed.tables import SOURCES, Grid, Sample, markdown, sized, write_jsonl

Prepare = Callable[[Grid], Callable[[], object]]
"""Given a table, the call to time. What comes before the call is not counted."""

TOPIC = "Museum visits by town"
PATIENCE = 1.0
"""A measure is repeated, on another table each time, until it has had this many seconds."""
BATCH_VALUES = 2000
"""A batch holds as many tables as make up this many values, and at least two."""


def interfaces(sizes: Sequence[int], folder: Path) -> str:
    rows = {name: apart(partial(_in_process, name, sizes, folder)) for name in _INTERFACES}
    with serving(folder) as server:
        seconds = _means(lambda grid: partial(server.draw, markdown(grid), TOPIC), sizes)
    rows["Server, over HTTP"] = seconds, server.peak
    for name, measure in {"Command line, cold": _command, "Batch, cold, for each table": _batch}.items():
        costs = [measure(size, folder) for size in sizes]
        rows[name] = [cost.seconds for cost in costs], max(cost.megabytes for cost in costs)
    rows |= {name: apart(partial(_in_process, name, sizes, folder)) for name in _PEERS}
    return _table("Interface", sizes, rows)


def formats(sizes: Sequence[int], folder: Path) -> str:
    rows = {name: apart(partial(_in_process, name, sizes, folder)) for name in _FORMATS}
    return _table("Every row, to", sizes, rows)


def readers(sizes: Sequence[int], folder: Path) -> str:
    return _table(
        "Reading alone", sizes, {name: apart(partial(_in_process, name, sizes, folder)) for name in SOURCES}
    )


def _table(title: str, sizes: Sequence[int], rows: dict[str, tuple[list[float], float]]) -> str:
    def cells(seconds: list[float], peak: float) -> list[str]:
        steepest = max((after / before for before, after in pairwise(seconds)), default=1)
        return [*map(ms, seconds), f"{steepest:.1f}x", mb(peak)]

    header = [title, *(f"{size:,} values" for size in sizes), "Steepest step", "Peak"]
    return markdown_table(header, [[name, *cells(*row)] for name, row in rows.items()])


def _means(prepare: Prepare, sizes: Sequence[int]) -> list[float]:
    """A median would leave out the garbage collections of small tables, which large ones never escape."""
    for size in sizes[:2]:
        prepare(sized(size, -1))()
    means = []
    for size in sizes:
        seconds: list[float] = []
        while sum(seconds) < PATIENCE:
            seconds.append(timed(prepare(sized(size, len(seconds)))))
        means.append(statistics.fmean(seconds))
    return means


def _in_process(name: str, sizes: Sequence[int], folder: Path) -> tuple[list[float], float]:
    setups = _INTERFACES | _FORMATS | _PEERS | {source: partial(_reader, source) for source in SOURCES}
    return _means(setups[name](folder), sizes), own_peak()


def _visualize(format: str, folder: Path, all: bool = True) -> Prepare:
    from showtable import visualize

    return lambda grid: partial(visualize, markdown(grid), TOPIC, folder / f"ours.{format}", all=all)


def _graph(folder: Path) -> Prepare:
    from showtable import Settings, build_graph

    graph = build_graph(Settings(out_dir=folder))
    return lambda grid: partial(graph.invoke, {"table": markdown(grid), "topic": TOPIC})


def _deck(folder: Path) -> Prepare:
    from showtable import Settings
    from showtable.graphs.deck import build_deck

    graph = build_deck(Settings(), folder / "deck.pptx")
    return lambda grid: partial(graph.invoke, {"report": markdown(grid), "topic": TOPIC})


def _reader(source: str, folder: Path) -> Prepare:
    from showtable.tools.tables.read import read_table

    return lambda grid: partial(read_table, SOURCES[source](grid))


def _peer(name: str, folder: Path) -> Prepare:
    from showtable.bench.baselines import BASELINES, Bar

    if name == "vega-lite":
        hide_system_fonts(folder)

    def prepare(grid: Grid) -> Callable[[], object]:
        bars = [Bar(label, grid[0][1], float(text.replace(",", "")), text) for label, text in grid[1:]]
        return lambda: (folder / "peer.png").write_bytes(BASELINES[name](bars, TOPIC))

    return prepare


def _command(size: int, folder: Path) -> Cost:
    (folder / "t.md").write_text(markdown(sized(size, 0)), encoding="utf-8")
    command = *SHOWTABLE, "--table", "t.md", "--topic", TOPIC, "--out", "ours.png"
    return min(run_command(command, folder) for _ in range(2))


def _batch(size: int, folder: Path) -> Cost:
    samples = [Sample(TOPIC, markdown(sized(size, seed))) for seed in range(max(BATCH_VALUES // size, 2))]
    tables = write_jsonl(folder / "batch.jsonl", samples)
    cost = run_command([*SHOWTABLE, "batch", tables, "--out", f"batch-{size}"], folder)
    return cost._replace(seconds=cost.seconds / len(samples))


_Setups = dict[str, Callable[[Path], Prepare]]
_INTERFACES: _Setups = {
    "`visualize`": partial(_visualize, "png", all=False),
    "`visualize`, every row": partial(_visualize, "png"),
    "`build_graph`": _graph,
    "Deck": _deck,
}
_FORMATS: _Setups = {format.upper(): partial(_visualize, format) for format in ("png", "svg", "pdf", "pptx")}
_PEERS: _Setups = {"Vega-Lite": partial(_peer, "vega-lite"), "matplotlib": partial(_peer, "matplotlib")}
