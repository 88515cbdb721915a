"""The paid steps: real clients talk to a loopback server, and the painters are plain functions."""

import io
import json
import sys

import pytest
from PIL import Image, ImageDraw, ImageFont

from showtable.cli import main
from showtable.tools.errors import InputError, ShowTableError
from showtable.tools.rewriter import instructions
from showtable.tools.tables.read import read_table
from showtable.training.data.collect import collect
from showtable.training.data.matching import TableIndex, facts
from showtable.training.data.refine import refine
from showtable.training.data.reward import reward
from showtable.training.data.rewrite import rewrite
from showtable.training.rows import CollectRow, RefineRow, RewardRow, RewriteRow, read_rows
from tests.fakes.chat_server import MALFORMED, Call, ChatServer, Status

TWO = ["openai:one", "openai:two"]


def table(first, second=20):
    return f"| City | Share |\n|---|---|\n| Oslo | {first}% |\n| Lima | {second}% |"


def grey(level, size=(200, 200)):
    """Tests tell pictures apart by the level of their corner."""
    return Image.new("RGB", size, (level,) * 3)


def level(picture):
    return Image.open(io.BytesIO(picture) if isinstance(picture, bytes) else picture).getpixel((0, 0))[0]


def lettered(shade):
    image = grey(shade, (240, 200))
    ImageDraw.Draw(image).text((30, 80), "Oslo 41%", "black", ImageFont.load_default(36))
    return image


def reasons(folder):
    drops = map(json.loads, (folder / "dropped.jsonl").read_text().splitlines())
    return {drop["id"]: drop["reason"] for drop in drops}


def data_set(folder, count, **fields):
    folder.mkdir()
    grey(250).save(folder / "x.png")
    rows = ({"id": n, "table": table(n + 1), "image_file_name": "x.png", **fields} for n in range(count))
    (folder / "metadata.jsonl").write_text(
        "".join(json.dumps(row).replace("$n", str(row["id"])) + "\n" for row in rows)
    )
    return folder


def described(folder, count):
    return data_set(folder, count, instruction="Draw.", rationale="So.", description="Picture $n")


def transcriber(request):
    shade, second = level(request.images[0]), request.body["model"] == "two"
    if shade == 245:
        return MALFORMED
    tables = {250: table(41), 249: table(41), 248: table(7 + second), 247: table(99), 244: "Just words."}
    return Call(
        statistical=not (shade == 246 and second), topic="Cities", table=tables.get(shade, table(shade))
    )


@pytest.mark.slow
def test_collect_keeps_what_two_models_agree_on_and_says_why_it_drops_the_rest(tmp_path, monkeypatch):
    source = tmp_path / "in"
    (source / "more").mkdir(parents=True)
    names = {250: "a", 249: "b", 248: "differ", 247: "bench", 246: "photo", 245: "garbled", 244: "prose"}
    for shade, name in names.items():
        lettered(shade).save(source / f"{name}.png")
    lettered(250).save(source / "more" / "copy.png")
    lettered(243).crop((0, 0, 240, 199)).save(source / "small.png")
    grey(242).save(source / "blank.png")
    (source / "broken.jpg").write_bytes(b"no")
    benchmark = tmp_path / "bench.jsonl"
    benchmark.write_text(json.dumps({"id": 8, "topic": None, "table": table(99).replace("Share", "Part")}))

    with ChatServer(monkeypatch, transcriber) as server:
        collect(str(source), tmp_path / "out", models=TWO, benchmark=benchmark, workers=2)
        first_run = len(server.requests)
        collect(str(source), tmp_path / "out", models=TWO, benchmark=benchmark)
    [row] = read_rows(tmp_path / "out", CollectRow)
    assert (row.id, row.table, row.topic, level(row.image)) == ("a.png", table(41), "Cities", 250)
    assert reasons(tmp_path / "out") == {
        "b.png": "duplicate table",
        "bench.png": "in the benchmark",
        "blank.png": "no text",
        "broken.jpg": "unreadable",
        "differ.png": "transcripts differ",
        "garbled.png": "failed",
        "more/copy.png": "duplicate picture",
        "photo.png": "not statistical",
        "prose.png": "no table",
        "small.png": "too small",
    }
    assert {level(request.images[0]) for request in server.requests[first_run:]} == {245}
    assert not any("Oslo" in request.text for request in server.requests)  # neither sees the other's reading


@pytest.mark.slow
@pytest.mark.torch
def test_collect_streams_every_image_column_of_a_data_set(tmp_path, monkeypatch):
    import datasets

    rows = {"page_1": [lettered(250), lettered(240)], "page_2": [lettered(230), None], "question": ["a", "b"]}
    datasets.Dataset.from_dict(rows).to_parquet(tmp_path / "slides" / "train.parquet")
    with ChatServer(monkeypatch, transcriber):
        collect(f"hub:{tmp_path / 'slides'}", tmp_path / "out", models=TWO, benchmark=None)
    assert [row.id for row in read_rows(tmp_path / "out", CollectRow)] == ["0-page_1", "0-page_2", "1-page_1"]


def test_one_model_cannot_be_both_witnesses(tmp_path, monkeypatch):
    with ChatServer(monkeypatch, []), pytest.raises(InputError, match="two different models"):
        collect(str(tmp_path), tmp_path / "out", models=["openai:one"] * 2, benchmark=None)


def test_transcripts_agree_across_order_and_layout_but_not_across_swapped_values():
    plain = "| City | Rain | Snow |\n|---|---|---|\n| Oslo | 1,200 | 30 |\n| Lima | 5 | 0 |"
    turned = "| | lima | Oslo |\n|---|---|---|\n| Snow | 0 | 30.0 |\n| **Rain** | 5 | 1200 |"
    swapped = "| City | Rain | Snow |\n|---|---|---|\n| Oslo | 30 | 1,200 |\n| Lima | 5 | 0 |"
    assert facts(read_table(plain)) == facts(read_table(turned)) != facts(read_table(swapped))


def test_two_numbers_in_common_do_not_make_a_duplicate():
    index = TableIndex()
    index.add("first", read_table(table(80)))
    assert index.find(read_table(table(20, 80))) == "first"
    assert index.find(read_table(table(80).replace("Oslo", "Yes").replace("Lima", "No"))) is None


def writer(request):
    if request.tools == ["Rationale"]:
        return Call(rationale="Two shares." if "bar chart" in request.text else "")
    if "| 3% |" in request.text:
        return Call(description="A bar chart of Oslo and Lima.")
    return Call(description=f"A bar chart: Oslo {request.text.split('Oslo | ')[1].split()[0]}, Lima 20%.")


def test_rewrite_describes_then_reasons_and_a_bad_item_costs_only_itself(tmp_path, monkeypatch, capsys):
    source, out = data_set(tmp_path / "in", 12), tmp_path / "out"
    with (source / "metadata.jsonl").open("a") as rows:
        rows.write('{"half\n' + json.dumps({"id": "lost", "table": "t", "image_file_name": "gone.png"}))
    with ChatServer(monkeypatch, writer) as server:
        status = main(["data", "rewrite", str(source), "--out", str(out), "--model", "google:one"])
    rows = read_rows(out, RewriteRow)
    assert (status, len(rows)) == (1, 11)
    assert (rows[0].description, rows[0].rationale) == ("A bar chart: Oslo 1%, Lima 20%.", "Two shares.")
    assert {row.instruction for row in rows} <= set(instructions()) and len({r.instruction for r in rows}) > 3
    assert reasons(out) == {"2": "description lacks cells", "line-13": "failed", "lost": "failed"}
    assert all(bool(request.images) == (request.tools == ["Description"]) for request in server.requests)
    assert "kept 11, dropped 3" in capsys.readouterr().out


def test_a_rejected_key_stops_the_step_early(tmp_path, monkeypatch):
    with (
        ChatServer(monkeypatch, [Status(401)]) as server,
        pytest.raises(ShowTableError, match=r"in a row.*key"),
    ):
        rewrite(data_set(tmp_path / "in", 200), tmp_path / "out", model="openai:one", workers=2)
    assert len(server.requests) < 60


def test_synth_leaves_a_data_set_that_it_did_not_make(tmp_path):
    (mine := tmp_path / "rewrite" / "metadata.jsonl").parent.mkdir()
    mine.write_text("mine")
    assert main(["data", "synth", "--tables", "1", "--out", str(tmp_path)]) == 2
    assert mine.read_text() == "mine"


def test_a_step_does_not_write_over_its_input(tmp_path, monkeypatch):
    source = data_set(tmp_path / "in", 1)
    with ChatServer(monkeypatch, []), pytest.raises(InputError, match="in use"):
        rewrite(source, source, model="openai:one")


PAINTED = []


def dim(description, size, seed):
    PAINTED.append(description)
    return grey(100 + int(description.split()[1]))


def bright(description, size, seed):
    return grey(150 + int(description.split()[1]))


def touch_up(image, instruction, seed):
    """Always better for picture 0, always worse for picture 1, and by turns for the rest."""
    PAINTED.append(instruction)
    shade = image.getpixel((0, 0))[0]
    return grey(shade + {0: 1, 1: -1}.get(shade % 50, (-1) ** seed) * (10 + seed))


@pytest.fixture
def painters(monkeypatch):
    monkeypatch.setattr("showtable.training.data.vendors.PAPER_SIZE", (64, 64))
    monkeypatch.setitem(sys.modules, "painters", sys.modules[__name__])
    PAINTED.clear()
    return {"editor": "python:painters:touch_up", "model": "openai:auditor"}


def critic(request):
    """Brighter is truer."""
    if request.tools == ["Audit"]:
        return Call(instruction="" if level(request.images[0]) % 50 == 3 else "Lengthen the bar.")
    first, second = map(level, request.images)
    return Call(reason="", better="first" if first > second else "second")


def test_refine_keeps_only_drafts_whose_five_edits_differ_in_outcome(tmp_path, monkeypatch, painters):
    source, out = described(tmp_path / "in", 4), tmp_path / "out"
    with ChatServer(monkeypatch, critic) as server:
        refine(source, out, generators=["python:painters:dim"], judge="openai:judge", **painters)
    [row] = read_rows(out, RefineRow)
    assert (row.table, row.instruction, level(row.image)) == (table(3), "Lengthen the bar.", 102)
    assert reasons(out) == {
        "0-1": "every edit was better",
        "1-1": "every edit was worse",
        "3-1": "nothing to mend",
    }
    assert sum(request.tools == ["Preference"] for request in server.requests) == 15


def test_a_retry_buys_nothing_twice(tmp_path, monkeypatch, painters):
    source, out = described(tmp_path / "in", 1), tmp_path / "out"
    options = {"generators": ["python:painters:dim"], "judge": "openai:judge", **painters}
    verdict = Call(reason="", better="first")
    with ChatServer(monkeypatch, [Call(instruction="Fix."), verdict, Status(400), verdict]) as server:
        assert refine(source, out, **options).failed == 1
        assert refine(source, out, **options).failed == 0
    assert (PAINTED.count("Picture 0"), PAINTED.count("Fix."), len(server.requests)) == (1, 5, 7)


def test_reward_makes_three_kinds_of_pair_in_random_order_from_refines_drafts(
    tmp_path, monkeypatch, painters
):
    source, out = described(tmp_path / "in", 3), tmp_path / "out"
    options = {"generators": ["python:painters:dim", "python:painters:bright"], **painters}
    with ChatServer(monkeypatch, critic) as server:
        refine(source, tmp_path / "refine", judge="openai:judge", **options)
        PAINTED.clear()
        reward(source, out, judges=TWO, reuse=tmp_path / "refine", **options)
    rows = read_rows(out, RewardRow)
    kinds = ["generator_vs_generator", "refined_vs_draft", "original_vs_painted"]
    assert [row.kind for row in rows] == kinds * 3
    assert all(level(row.winner) > level(row.loser) for row in rows)
    shown = [request.images for request in server.requests if request.body["model"] == "one"]
    assert {level(first) > level(second) for first, second in shown} == {True, False}
    assert PAINTED == []


def test_judges_who_favour_a_position_never_agree(tmp_path, monkeypatch, painters):
    def biased(request):
        return critic(request) if request.tools == ["Audit"] else Call(reason="", better="first")

    with ChatServer(monkeypatch, biased):
        source = described(tmp_path / "in", 2)
        tally = reward(source, tmp_path / "out", generators=["python:painters:dim"], judges=TWO, **painters)
    assert (tally.kept, tally.dropped) == (0, {"judges differ": 4})
