from dataclasses import replace
from random import Random

import pytest
from PIL import Image, ImageChops

from showtable.tools.tables.read import load, read_table
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.drawing import draw
from showtable.tools.vector.faults import plant
from showtable.training.data.describe import describe
from showtable.training.data.invent import invent
from showtable.training.data.synth import FAULTS, synth
from showtable.training.rewriter.grading import grade
from showtable.training.rows import PicturedRewriteRow, RefineRow, RewardRow, read_rows
from tests.tools.vector.drawing import drawn

OPTIONS = {"tables": 16, "most_rows": 6, "size": "800x800", "workers": 2}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    out = tmp_path_factory.mktemp("synth")
    assert not any(tally.failed for tally in synth(out, **OPTIONS).values())
    return out


def test_invented_tables_are_readable_and_distinct():
    tables = [invent(Random(seed), 3 + seed % 20)[1] for seed in range(150)]
    assert len(set(tables)) == len(tables)
    assert all(table.value_columns for text in tables for table in read_table(text).tables)


def test_descriptions_are_prose_that_holds_every_pair_and_invents_nothing(made):
    for row in read_rows(made / "rewrite", PicturedRewriteRow):
        graded = grade(row.description, row.document(), row.topic)
        assert (graded.held, graded.prose, graded.invented) == (graded.pairs, True, ()), row.description


@pytest.mark.parametrize(
    ("kit", "table", "says"),
    [
        ("pencils", "Port,Ships\nOslo,90\nLima,31\nAccra,24", "Pencil length shows the value."),
        ("coffee", "Port,Share\nOslo,50%\nLima,30%\nAccra,20%", "The area of each layer shows its share."),
    ],
)
def test_a_kit_picture_is_described_by_its_objects(kit, table, says):
    drawing = draw(load(table), Design(kit=kit), Brief(topic="Calls"))
    rationale, description = describe(drawing, "Calls")
    assert says in rationale and says in description
    graded = grade(description, drawing.document, "Calls")
    assert (graded.held, graded.prose, graded.names_form, graded.invented) == (3, True, True, ())


def test_each_loser_is_its_winner_with_one_visible_fault(made):
    rows = read_rows(made / "reward", RewardRow)
    assert {row.kind for row in rows} == set(FAULTS)
    for row in rows:
        difference = ImageChops.difference(*(Image.open(p).convert("RGB") for p in (row.winner, row.loser)))
        assert difference.getbbox()
    tasks = read_rows(made / "refine", RefineRow)
    assert [(t.id, t.table, t.image.name) for t in tasks] == [(r.id, r.table, r.loser.name) for r in rows]


def test_a_second_run_restores_a_lost_picture_and_changes_no_row(made):
    rows = (made / "reward" / "metadata.jsonl").read_bytes()
    lost = read_rows(made / "reward", RewardRow)[0].loser
    lost.unlink()
    synth(made, **OPTIONS)
    assert lost.exists()
    assert (made / "reward" / "metadata.jsonl").read_bytes() == rows


@pytest.mark.torch
@pytest.mark.parametrize(("name", "column"), [("rewrite", "image"), ("refine", "image"), ("reward", "loser")])
def test_datasets_loads_each_set_with_its_pictures(made, tmp_path, monkeypatch, name, column):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    rows = datasets.load_dataset("imagefolder", data_dir=str(made / name), split="train", cache_dir=tmp_path)
    assert len(rows) == len((made / name / "metadata.jsonl").read_text().splitlines())
    assert rows[0][column].size == (800, 800)


@pytest.mark.parametrize("form", ["bars", "columns", "rings"])
def test_a_planted_length_is_too_long_or_too_short_and_breaks_nothing_else(form):
    drawing = drawn("Port,Share\nOslo,90%\nLima,31%\nAccra,24%", form=form)
    [scene], document = drawing.scenes, drawing.document
    edits = set()
    for seed in range(12):
        planted = plant(scene, document, "wrong_length", Random(seed))
        edits.add(planted.instruction.split()[0])
        assert {finding.kind for finding in replace(drawing, scenes=[planted.scene]).findings} == {
            "wrong_size"
        }
    assert edits == {"Enlarge", "Shrink"}
