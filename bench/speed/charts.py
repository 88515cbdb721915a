"""The heaviest pictures beside Vega-Lite: a dense scatter, a world map, and every kit."""

import random
import statistics
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from showtable.bench.baselines import HEIGHT, WIDTH, bars_of, vega_lite
from showtable.bench.speed.clock import hide_system_fonts, markdown_table, ms, timed
from showtable.bench.speed.tables import Sample, markdown, typical
from showtable.bench.speed.warm import save, visualize
from showtable.tools.errors import InputError, require
from showtable.tools.tables.read import read_table
from showtable.tools.tables.vocabulary.cldr import country_name
from showtable.tools.vector.atlas import Points, places_in
from showtable.tools.vector.kits.choose import kit_names

POINTS, COUNTRIES, TURNS, SEEDS_TRIED = 2500, 190, 5, 200
Contest = tuple[Callable[[], object], Callable[[], bytes]]
"""Our call, and Vega-Lite's."""


def charts(folder: Path) -> str:
    def row(title: str, ours: float, theirs: float) -> list[str]:
        return [title, ms(ours), ms(theirs), f"{ours / theirs:.2f}x"]

    hide_system_fonts(folder)
    race = partial(_race, folder)
    rows = [row(f"Scatter of {POINTS:,} points", *race(_scatters(folder)))]
    rows.append(row("World map", *race(_maps(folder))))
    kits = {kit: race(_kits(folder, kit)) for kit in kit_names()}
    ranked = sorted(kits, key=lambda kit: kits[kit][0] / kits[kit][1])
    for title, kit in {"Middle": ranked[len(ranked) // 2], "Slowest": ranked[-1]}.items():
        rows.append(row(f"{title} of {len(kits)} kits (`{kit}`), beside plain bars", *kits[kit]))
    return markdown_table(["To a PNG on disk", "ShowTable", "Vega-Lite", "Ratio"], rows)


def _race(folder: Path, contests: Iterator[Contest]) -> tuple[float, float]:
    """The medians, after a first turn to warm up. Each turn has another table."""
    times = [
        (timed(ours), timed(partial(save, folder / "peer.png", theirs)))
        for ours, theirs in islice(contests, TURNS + 1)
    ][1:]
    return statistics.median(ours for ours, _ in times), statistics.median(theirs for _, theirs in times)


def _scatters(folder: Path) -> Iterator[Contest]:
    rng, topic = random.Random(0), "Price against floor area"
    encoding = {
        axis: {"field": name, "type": "quantitative"} for axis, name in (("x", "Area"), ("y", "Price"))
    }
    while True:
        areas = [rng.randint(200, 3000) / 10 for _ in range(POINTS)]
        values = [{"Area": area, "Price": round(area * rng.uniform(2000, 5000))} for area in areas]
        table = markdown([["Area", "Price"], *([*map(str, each.values())] for each in values)])
        yield (
            partial(visualize, folder, Sample(topic, table), form="scatter"),
            partial(_vega_lite, topic, values, mark="circle", encoding=encoding),
        )


def _maps(folder: Path) -> Iterator[Contest]:
    """Vega-Lite is handed our own outlines, and draws no names."""
    rng, topic = random.Random(0), "Share of homes with a garden"
    shapes = {
        name: {"type": "MultiPolygon", "coordinates": [[_clockwise(ring)] for ring in place.rings]}
        for code, place in places_in("world").items()
        if (name := country_name(code))
    }
    color = {"field": "share", "type": "quantitative"}
    while True:
        shares = {name: rng.randint(5, 95) for name in rng.sample(list(shapes), COUNTRIES)}
        table = markdown([["Country", "Share"], *([name, f"{share}%"] for name, share in shares.items())])
        values = [{"type": "Feature", "geometry": shapes[name], "share": shares.get(name)} for name in shapes]
        chart = {
            "mark": {"type": "geoshape", "invalid": None},
            "projection": {"type": "equalEarth"},
            "encoding": {"color": color},
        }
        yield (
            partial(visualize, folder, Sample(topic, table), form="map"),
            partial(_vega_lite, topic, values, **chart),
        )


def _clockwise(ring: Points) -> list[list[float]]:
    """Vega takes a ring that runs the other way for all the rest of the globe."""
    turned = ring[::-1] if (ring.conj() * np.roll(ring, -1)).imag.sum() > 0 else ring
    return [[point.real, point.imag] for point in (*turned.tolist(), complex(turned[0]))]


def _kits(folder: Path, kit: str) -> Iterator[Contest]:
    """On tables that the kit takes."""
    for sample in map(typical, range(SEEDS_TRIED)):
        try:
            visualize(folder, sample, kit=kit)
        except InputError:
            continue
        if bars := bars_of(read_table(sample.table)):
            yield partial(visualize, folder, sample, kit=kit), partial(vega_lite, bars, sample.topic)


def _vega_lite(topic: str, values: list[dict[str, Any]], **chart: Any) -> bytes:
    page = {"title": topic, "width": WIDTH, "height": HEIGHT, "autosize": "fit"}
    png: bytes = require("vl_convert", "bench").vegalite_to_png({"data": {"values": values}, **page, **chart})
    return png
