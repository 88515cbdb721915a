"""A process that has drawn before: its time beside the peers', its slowest tables, and its memory."""

import statistics
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from showtable.bench.speed.clock import apart, markdown_table, ms, own_peak, timed
from showtable.bench.speed.tables import Sample, typical
from showtable.tools.errors import InputError, require

WARM_UP = [typical(-seed) for seed in range(1, 41)]
SETTLED, LAST = 200, 2000


def visualize(folder: Path, sample: Sample) -> None:
    import showtable

    showtable.visualize(sample.table, sample.topic, folder / "ours.png")


def beside_peers(samples: list[Sample], folder: Path) -> str:
    """Each table is drawn once by each, in turns, so that all meet the same noise and nothing is cached."""
    from showtable.bench.baselines import BASELINES, bars_of
    from showtable.tools.tables.read import read_table

    def draw_all(sample: Sample, turn: int) -> dict[str, float]:
        calls: dict[str, Callable[[], object]] = {"ours": partial(visualize, folder, sample)}
        if bars := charts[sample]:
            for name, peer in BASELINES.items():
                calls[name] = partial(_save, folder / "peer.png", partial(peer, bars, sample.topic))
        order = islice(cycle(calls), turn % len(calls), turn % len(calls) + len(calls))
        return {name: timed(calls[name]) for name in order}

    charts = {sample: bars_of(read_table(sample.table)) for sample in (*WARM_UP, *samples)}
    for sample in WARM_UP:
        draw_all(sample, 0)
    times = [draw_all(sample, turn) for turn, sample in enumerate(samples)]
    shared = [each for each in times if len(each) > 1]
    if not shared:
        raise InputError("None of these tables can be a plain bar chart, so there is nothing to compare.")
    yardstick = statistics.median(each["vega-lite"] for each in shared)

    def row(title: str, seconds: list[float], compared: bool = True) -> list[str]:
        median, slowest = statistics.median(seconds), sorted(seconds)[-max(len(seconds) // 100, 1) :]
        tail = statistics.mean(slowest)
        ratio = f"{median / yardstick:.2f}x" if compared else ""
        return [title, str(len(seconds)), ms(median), ratio, f"{ms(tail)} ({tail / median:.1f}x)"]

    rows = [
        row(title, [each[name] for each in shared])
        for name, title in {"ours": "ShowTable", "vega-lite": "Vega-Lite", "matplotlib": "matplotlib"}.items()
    ]
    rows.append(row("ShowTable alone, every table", apart(partial(_alone, samples, folder)), compared=False))
    return markdown_table(["To a PNG on disk", "Tables", "Median", "To Vega-Lite", "Slowest 1%, mean"], rows)


def _alone(samples: list[Sample], folder: Path) -> list[float]:
    """Beside the peers, one of our calls can be the one that stops to collect matplotlib's garbage."""
    return [timed(partial(visualize, folder, sample)) for sample in (*WARM_UP, *samples)][len(WARM_UP) :]


def _save(path: Path, draw: Callable[[], bytes]) -> None:
    path.write_bytes(draw())


def memory(samples: list[Sample], folder: Path) -> str:
    process = require("psutil", "bench").Process()
    resident = {}
    for number, sample in enumerate(islice(cycle(samples), LAST), 1):
        visualize(folder, sample._replace(topic=f"{sample.topic} ({number})"))
        if number in (SETTLED, LAST):
            resident[number] = process.memory_info().rss / 1e6
    figures = [f"{megabytes:.0f} MB" for megabytes in (*resident.values(), own_peak())]
    return markdown_table(
        ["", f"After {SETTLED} pictures", f"After {LAST:,}", "Peak", "Growth"],
        [["`visualize`", *figures, f"{resident[LAST] / resident[SETTLED] - 1:+.1%}"]],
    )
