"""Bad recipes and rows are refused in one line, before any model loads."""

import json

import pytest
from PIL import Image

from showtable.tools.checkpoints import Card
from showtable.tools.errors import InputError
from showtable.tools.reward import load_reward
from showtable.tools.rewriter import load_rewriter, parse_reply
from showtable.training.recipes import NAMES, load_recipe
from showtable.training.reward.recipe import RewardRecipe
from showtable.training.rewriter.recipe import RewriterRecipe
from showtable.training.rows import RewardRow, Row, hold_out, read_rows
from showtable.training.runs import start_run

PAIR = {"id": "a", "table": "| a | 1 |", "winner_file_name": "x.png", "loser_file_name": "x.png"}


def data_set(folder, *rows):
    folder.mkdir(exist_ok=True)
    Image.new("RGB", (8, 8)).save(folder / "x.png")
    (folder / "metadata.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return folder


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("kind", "trainer"), [(RewriterRecipe, "rewriter"), (RewardRecipe, "reward")])
def test_the_paper_recipes_divide_among_32_gpus_and_the_rest_load(kind, trainer, name, monkeypatch):
    monkeypatch.setenv("WORLD_SIZE", "32" if name == "paper" else "1")
    assert load_recipe(kind, trainer, name, {"data": "somewhere"}).version == 1


def test_the_paper_rewriter_has_the_papers_settings():
    r = load_recipe(RewriterRecipe, "rewriter", "paper", {"data": "somewhere"})
    assert (r.model, r.epochs, r.batch_size, r.learning_rate) == ("Qwen/Qwen3-8B", 3, 256, 1e-5)
    assert (r.schedule, r.lora) == ("cosine", None)


@pytest.mark.parametrize(
    ("source", "overrides", "message"),
    [
        ("paper", {}, "names no data"),
        ("papre", {}, "not a file or one of paper, cpu, smoke"),
        ("smoke", {"learning_rte": 1}, "learning_rte"),
        ("smoke", {"learning_rate": float("nan")}, "learning_rate"),
        ("smoke", {"lora.rank": 0}, "lora.rank"),
        ("smoke", {"epochs.half": 1}, "epochs has no parts"),
        ("smoke", {"batch_size": 6, "micro_batch": 4}, "batch_size 6 is not a multiple of micro_batch 4"),
        ("smoke", {"version": 2}, "version"),
        ("cpu", {"rating_layer": None}, "cache_features needs"),
        ("smoke", {"rating_layer": 1}, "takes no \\[lora"),
        ("cpu", {"synth_faults": ["smudge"]}, "synth_faults"),
    ],
)
def test_a_bad_recipe_is_refused(source, overrides, message):
    with pytest.raises(InputError, match=message):
        load_recipe(RewardRecipe, "reward", source, overrides)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"table": " "}, "line 2: table"),
        ({"loser_file_name": "gone.png"}, "gone.png is missing"),
        ({"loser_file_name": "metadata.jsonl"}, "is not a picture"),
        ({"loser_file_name": "../x.png"}, "outside the data set"),
        ({"version": 2}, "line 2: version"),
    ],
)
def test_a_bad_row_is_refused_by_its_line(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        read_rows(data_set(tmp_path, PAIR, PAIR | change), RewardRow)


def test_no_table_is_on_both_sides_of_the_split():
    rows = [Row(id=str(n), table=f"table {n % 5}") for n in range(20)]
    train, held = hold_out(rows, 2)
    assert (len(train), len(held)) == (12, 8)
    assert not {row.table for row in train} & {row.table for row in held}
    with pytest.raises(InputError, match="leaves none"):
        hold_out(rows, 5)


@pytest.mark.parametrize("name", ["config.json", "run.json"])
@pytest.mark.parametrize("text", ["mine", '{"model": "mine"}', "[]"])
def test_a_folder_of_other_files_is_not_taken_over(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match="not a training run"):
        start_run(load_recipe(RewardRecipe, "reward", "smoke"), tmp_path, RewardRow)


def test_the_agent_refuses_a_folder_that_is_not_the_model_asked_for(tmp_path):
    with pytest.raises(InputError, match="finished `showtable train reward`"):
        load_reward(tmp_path)
    Card(kind="reward", max_tokens=9).save(tmp_path)
    with pytest.raises(InputError, match="holds a reward model"):
        load_rewriter(tmp_path)


@pytest.mark.parametrize(
    ("reply", "parts"),
    [
        ("<think>\nwhy\n</think>\n\nwhat", ("why", "what")),
        ("why</think>what", ("why", "what")),
        ("what", ("", "what")),
        ("<think>\nwhy, why", ("why, why", "")),
    ],
)
def test_thinking_never_passes_for_a_description(reply, parts):
    assert parse_reply(reply) == parts
