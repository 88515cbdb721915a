"""A process that has drawn before: its time beside the peers', its slowest tables, and its memory."""

import statistics
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from showtable.bench.speed.clock import apart, hide_system_fonts, markdown_table, ms, own_peak, timed
from showtable.bench.speed.tables import Sample, typical
from showtable.tools.errors import InputError, require

WARM_UP = [typical(-seed) for seed in range(1, 41)]
EARLY, HALFWAY, LAST = 200, 1000, 2000
_CONTESTS = {
    "vega-lite": {"default": "ShowTable, default look", "vega-lite": "Vega-Lite", "matplotlib": "matplotlib"},
    "xy": {"plain": "ShowTable, plain bars", "xy": "xy"},
}


def visualize(folder: Path, sample: Sample, **flags: Any) -> None:
    import showtable

    showtable.visualize(sample.table, sample.topic, folder / "ours.png", **flags)


def beside_peers(samples: list[Sample], folder: Path) -> str:
    """Each table is drawn once by each, in turns, so that all meet the same noise and nothing is cached."""
    from showtable.bench.baselines import BASELINES, bars_of, xy
    from showtable.tools.tables.read import read_table

    def draw_all(sample: Sample, turn: int) -> dict[str, float]:
        calls: dict[str, Callable[[], object]] = {"default": partial(visualize, folder, sample)}
        if bars := charts[sample]:
            peers = dict(BASELINES)
            if len({bar.series for bar in bars}) == 1:
                peers["xy"] = xy
                calls["plain"] = partial(visualize, folder, sample, form="bars", theme="plain")
            for name, peer in peers.items():
                calls[name] = partial(save, folder / "peer.png", partial(peer, bars, sample.topic))
        order = islice(cycle(calls), turn % len(calls), turn % len(calls) + len(calls))
        return {name: timed(calls[name]) for name in order}

    hide_system_fonts(folder)
    charts = {sample: bars_of(read_table(sample.table)) for sample in (*WARM_UP, *samples)}
    for sample in WARM_UP:
        draw_all(sample, 0)
    times = [draw_all(sample, turn) for turn, sample in enumerate(samples)]
    if not any(len(each) > 1 for each in times):
        raise InputError("None of these tables can be a plain bar chart, so there is nothing to compare.")

    def row(title: str, seconds: list[float], ratio: str = "") -> list[str]:
        median, slowest = statistics.median(seconds), sorted(seconds)[-max(len(seconds) // 100, 1) :]
        tail = statistics.mean(slowest)
        return [title, str(len(seconds)), ms(median), ratio, f"{ms(tail)} ({tail / median:.1f}x)"]

    rows = []
    for peer, titles in _CONTESTS.items():
        shared = [each for each in times if peer in each]
        for name, title in titles.items() if shared else ():
            seconds, yardstick = ([each[key] for each in shared] for key in (name, peer))
            ratio = statistics.median(seconds) / statistics.median(yardstick)
            rows.append(row(title, seconds, f"{ratio:.2f}x {titles[peer]}"))
    rows.append(row("ShowTable alone, every table", apart(partial(_alone, samples, folder))))
    return markdown_table(["To a PNG on disk", "Tables", "Median", "Ratio", "Slowest 1%, mean"], rows)


def _alone(samples: list[Sample], folder: Path) -> list[float]:
    """Beside the peers, one of our calls can be the one that stops to collect matplotlib's garbage."""
    return [timed(partial(visualize, folder, sample)) for sample in (*WARM_UP, *samples)][len(WARM_UP) :]


def save(path: Path, draw: Callable[[], bytes]) -> None:
    path.write_bytes(draw())


def memory(samples: list[Sample], folder: Path) -> str:
    process = require("psutil", "bench").Process()
    resident = {}
    for number, sample in enumerate(islice(cycle(samples), LAST), 1):
        visualize(folder, sample._replace(topic=f"{sample.topic} ({number})"))
        if number in (EARLY, HALFWAY, LAST):
            resident[number] = process.memory_info().rss / 1e6
    figures = [f"{megabytes:.0f} MB" for megabytes in (*resident.values(), own_peak())]
    return markdown_table(
        ["", *(f"After {n:,}" for n in resident), "Peak", *(f"Growth from {n:,}" for n in (EARLY, HALFWAY))],
        [["`visualize`", *figures, *(f"{resident[LAST] / resident[n] - 1:+.1%}" for n in (EARLY, HALFWAY))]],
    )
