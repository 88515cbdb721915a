"""That the speed benchmark measures what it says. How fast anything is belongs to the benchmark itself."""

import sys

import pytest

from showtable.bench.speed import charts, warm
from showtable.bench.speed.clock import run_command
from showtable.bench.speed.tables import SOURCES, Sample, sized, typical
from showtable.tools.errors import ShowTableError
from showtable.tools.tables.read import read_table
from tests.showtable.common import many_tables, showtable


def cells(markdown):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in markdown.splitlines() if line]


@pytest.mark.parametrize("source", SOURCES)
def test_every_reader_is_given_the_same_table(source):
    grid = sized(50, seed=0)
    [table] = read_table(SOURCES[source](grid)).tables
    assert [[cell.text for cell in row.cells] for row in table.rows] == grid[1:]


def test_peers_are_compared_only_on_the_tables_that_they_can_draw(tmp_path, monkeypatch):
    seconds = {"visualize": 0.01, "save": 0.04}
    monkeypatch.setattr(warm, "timed", lambda call: seconds[call.func.__name__])
    monkeypatch.setattr(warm, "apart", lambda call: call())
    words = Sample("Owners", "| Boat | Owner |\n|---|---|\n| Tern | Port |\n| Skua | Club |")
    rows = cells(warm.beside_peers([typical(0), words, typical(1)], tmp_path))[2:]
    assert [row[:4] for row in rows] == [
        ["ShowTable, default look", "2", "10.0 ms", "0.25x Vega-Lite"],
        ["Vega-Lite", "2", "40.0 ms", "1.00x Vega-Lite"],
        ["matplotlib", "2", "40.0 ms", "1.00x Vega-Lite"],
        ["ShowTable, plain bars", "2", "10.0 ms", "0.25x xy"],
        ["xy", "2", "40.0 ms", "1.00x xy"],
        ["ShowTable alone, every table", "3", "10.0 ms", ""],
    ]


def test_the_slowest_kit_is_named(tmp_path, monkeypatch):
    seconds = {"clock": 0.02, "coin": 0.08, "leaf": 0.01}

    def timed(call):
        call()
        return seconds.get(call.keywords.get("kit"), 0.04)

    monkeypatch.setattr(charts, "timed", timed)
    monkeypatch.setattr(charts, "kit_names", lambda: list(seconds))
    monkeypatch.setattr(charts, "POINTS", 50)
    monkeypatch.setattr(charts, "TURNS", 1)
    assert [(row[0], row[3]) for row in cells(charts.charts(tmp_path))[2:]] == [
        ("Scatter of 50 points", "1.00x"),
        ("World map", "1.00x"),
        ("Middle of 3 kits (`clock`), beside plain bars", "0.50x"),
        ("Slowest of 3 kits (`coin`), beside plain bars", "2.00x"),
    ]


def test_a_command_that_fails_is_not_timed(tmp_path):
    with pytest.raises(ShowTableError, match="no luck"):
        run_command([sys.executable, "-c", "exit('no' + ' luck')"], tmp_path)


@pytest.mark.slow
def test_the_command_prints_a_table_for_each_part(here):
    parts = "peers", "interfaces", "formats"
    done = showtable(
        "bench",
        "speed",
        "--tables",
        many_tables(here / "t.jsonl", 4),
        "--values",
        500,
        "--only",
        *parts,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    tables = list(map(cells, done.stdout.strip().split("\n\n")))
    assert [len(table) - 2 for table in tables] == [6, 9, 4]
    assert all(float(row[-1].removesuffix(" MB")) > 20 for table in tables[1:] for row in table[2:])
