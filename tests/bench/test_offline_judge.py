import io
import json

import pytest
from PIL import Image

from showtable.bench import ocr_judge
from showtable.bench.baselines import bars_of, vega_lite
from showtable.bench.planted import scenes_for
from showtable.tools.tables.read import read_table
from showtable.tools.vector.export import encode


def test_blank_pictures_score_zero_and_the_rest_is_null(bench, blanks):
    status, result, _ = bench("score", "--images", blanks, "--judge", "ocr", "--json")
    assert status == 0
    assert [result[key] for key in ("DA", "TR", "RR", "AA", "AQ", "Score")] == [0, 0, None, None, None, None]


def test_our_pictures_score_full_marks_and_low_once_swapped(bench, tmp_path):
    out = tmp_path / "vector"
    assert bench("run", "--out", out)[0] == 0
    _, result, _ = bench("score", "--images", out, "--judge", "ocr", "--json")
    assert (result["DA"], result["TR"], result["error_free"], result["engines"]) == (
        100,
        100,
        100,
        {"vector": 2},
    )

    first, second = (out / "1.png").read_bytes(), (out / "2.png").read_bytes()
    (out / "1.png").write_bytes(second)
    (out / "2.png").write_bytes(first)
    _, result, _ = bench("score", "--images", out, "--judge", "ocr", "--json")
    assert (result["DA"], result["error_free"]) == (0, 0)


def test_the_score_falls_with_each_wrong_number():
    table, scores = "Port,Ships\nOslo,912\nBergen,787\nTromso,663\nBodo,559\nMolde,434", []
    for drawn in (table, table.replace("787", "737"), table.replace("787", "737").replace("434", "484")):
        pages = encode(scenes_for(read_table(drawn), "Ships in port"), "png")
        scores.append(ocr_judge.ocr_measure().judge(pages, table, "Ships in port").scores)
    assert [score["DA"] for score in scores] == [100, 80, 60]
    assert 100 == scores[0]["TR"] > scores[1]["TR"] > scores[2]["TR"]


def test_a_number_that_the_table_reader_loses_is_an_error(monkeypatch):
    table = "| Port | Ships |\n|-|-|\n| Oslo | 912 |\n| Bergen | 787 |\n"
    monkeypatch.setattr(ocr_judge, "read_table", lambda _: read_table(table))
    pages = encode(scenes_for(read_table(table), ""), "png")
    verdict = ocr_judge.ocr_measure().judge(pages, table + "| Alta | 371 |\n", "")
    assert verdict.scores["DA"] == pytest.approx(200 / 3)


def test_a_tight_legend_is_read_as_separate_names():
    table = "| Port | Increase | Stay the same | Decrease |\n|-|-|-|-|\n"
    table += "| Oslo | 41 | 37 | 22 |\n| Alta | 53 | 29 | 18 |"
    picture = vega_lite(bars_of(read_table(table)), "Outlook")
    assert ocr_judge.ocr_measure().judge([picture], table, "Outlook").scores["DA"] == 100


@pytest.mark.parametrize("name", ["vega-lite", "matplotlib"])
def test_a_baseline_draws_the_tables_that_fit_and_lists_them(name, bench, tables, tmp_path):
    with tables.open("a") as file:
        file.write(json.dumps({"id": 4, "table": "| A | B |\n|-|-|\n| Speed | fast |\n| Cost | $4 |"}))
    out = tmp_path / name
    assert bench("run", "--baseline", name, "--out", out, "--every", 2)[0] == 0
    assert [json.loads(line)["id"] for line in (out / "tables.jsonl").read_text().splitlines()] == ["2"]
    assert Image.open(io.BytesIO((out / "2.png").read_bytes())).size == (1600, 900)
    _, result, _ = bench("score", "--images", out, "--judge", "ocr", "--every", 2, "--json")
    assert (result["DA"], result["missing"], result["engines"]) == (50, 1, {name: 1})
