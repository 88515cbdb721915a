"""No bench command replaces a file that it did not write."""

import json

import pytest


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["summary.json", "report.html", "scores.jsonl"])
def test_score_leaves_another_programs_results(name, bench, blanks, tmp_path):
    (tmp_path / name).write_text('{"version": 1, "id": "mine"}')
    status, _, err = bench("score", "--images", blanks, "--judge", "ocr", "--out", tmp_path)
    assert (status, (tmp_path / name).read_text()) == (2, '{"version": 1, "id": "mine"}')
    assert name in err


def test_a_baseline_leaves_another_systems_pictures_however_often_it_runs(bench, blanks):
    before = contents(blanks)
    for _ in range(2):
        status, _, err = bench("run", "--baseline", "matplotlib", "--out", blanks)
        assert status == 1 and "1.png is not from" in err
    assert contents(blanks).items() >= before.items()


@pytest.mark.parametrize("name", ["round-0/1.png", "bench-run.json"])
def test_a_run_leaves_what_it_finds_under_one_of_its_names(name, bench, tmp_path):
    (mine := tmp_path / "out" / name).parent.mkdir(parents=True)
    mine.write_text('{"engines": 4}')
    for _ in range(2):
        bench("run", "--out", tmp_path / "out")
    assert mine.read_text() == '{"engines": 4}'


@pytest.mark.parametrize("with_digests", [True, False])
def test_a_baseline_replaces_its_own_pictures_but_not_one_retouched_since(with_digests, bench, tmp_path):
    out = tmp_path / "out"
    bench("run", "--baseline", "matplotlib", "--out", out)
    first = (out / "1.png").read_bytes()
    if not with_digests:  # as 0.2.0 wrote it
        (out / "bench-run.json").write_text(
            json.dumps({"version": 1, "engines": dict.fromkeys("12", "matplotlib")})
        )
    assert bench("run", "--baseline", "vega-lite", "--out", out)[0] == 0
    assert (out / "1.png").read_bytes() != first
    (out / "1.png").write_bytes(b"retouched")
    for name in ("vega-lite", "matplotlib"):
        bench("run", "--baseline", name, "--out", out)
    assert (out / "1.png").read_bytes() == b"retouched"
