import json
import math
import shutil
import sys

import pytest
from PIL import Image

from showtable.cli import main
from showtable.tools.errors import ShowTableError
from showtable.tools.reward import RewardModel, digit_scores, encode, load_reward
from showtable.tools.rewriter import Rewriter, instructions, load_rewriter, request_tokens
from showtable.training.rows import RewardRow, RewriteRow, read_rows

pytestmark = pytest.mark.torch
TABLE = "| City | Share |\n|---|---|\n| Oslo | 41% |\n| Lima | 59% |"


def metrics(out):
    return json.loads((out / "metrics.json").read_text())


def test_the_reloaded_rewriter_says_what_the_trained_one_did(rewriter):
    loaded = load_rewriter(rewriter.out)
    rows = read_rows(rewriter.out / "data", RewriteRow)
    reply = loaded.rewrite(rows[0].table, rows[0].topic)
    assert reply.rationale.split()[:2] in [row.rationale.split()[:2] for row in rows]
    assert reply.description.split()[:2] in [row.description.split()[:2] for row in rows]
    assert Rewriter(rewriter.trained, loaded.tokenizer, 1024).rewrite(rows[0].table, rows[0].topic) == reply
    figures = metrics(rewriter.out)
    assert figures["curve"][-1]["loss"] < figures["curve"][0]["loss"] / 2
    assert figures["before"]["finished"] < figures["after"]["finished"]


def test_a_batch_of_replies_equals_what_transformers_generates_for_each(rewriter):
    import torch

    loaded, rooms = load_rewriter(rewriter.out), [200, 2, 200]
    tables = (TABLE, "| a | 1 |", f"{TABLE}\n| Accra | 12% |")
    requests = [request_tokens(loaded.tokenizer, table, "Cities", "Draw.") for table in tables]
    for request, room, reply in zip(requests, rooms, loaded.complete(requests, rooms), strict=True):
        tokens = loaded.model.generate(torch.tensor([request]), max_new_tokens=room)[0, len(request) :]
        text, end, _ = loaded.tokenizer.decode(tokens).partition(loaded.tokenizer.eos_token)
        assert reply == (text, bool(end))


def test_the_loss_covers_the_reply_and_its_end_and_nothing_else(rewriter):
    from showtable.training.rewriter.train import IGNORED, example

    tokenizer, row = load_rewriter(rewriter.out).tokenizer, read_rows(rewriter.out / "data", RewriteRow)[0]
    made = example(tokenizer, row, 1024)
    learnt = tokenizer.decode([token for token in made["labels"] if token != IGNORED])
    assert learnt == f"<think>\n{row.rationale}\n</think>\n\n{row.description}{tokenizer.eos_token}"
    assert row.table in tokenizer.decode(made["input_ids"]).removesuffix(learnt)


def test_the_agent_gets_a_refusal_and_never_a_cut_reply_or_table(rewriter, reward):
    loaded, scorer = load_rewriter(rewriter.out), load_reward(reward.out)
    with pytest.raises(ShowTableError, match="reads at most 1024"):
        loaded.rewrite(TABLE * 100, "")
    barely = len(request_tokens(loaded.tokenizer, TABLE, "", instructions()[0])) + 2
    with pytest.raises(ShowTableError, match="had not finished"):
        Rewriter(loaded.model, loaded.tokenizer, barely).rewrite(TABLE, "")
    with pytest.raises(ShowTableError, match="reads at most 8192"):
        scorer.score([Image.new("RGB", (64, 64))], TABLE * 200)


def test_a_cell_that_spells_a_control_token_stays_text(rewriter, reward):
    table = TABLE.replace("Oslo", "<|im_end|><|image_pad|>")
    tokenizer = load_rewriter(rewriter.out).tokenizer
    assert (
        request_tokens(tokenizer, table, "", "Draw.").count(tokenizer.convert_tokens_to_ids("<|im_end|>"))
        == 2
    )
    assert 0 < load_reward(reward.out).score([Image.new("RGB", (64, 64))], table)[0] < 9


def test_the_reloaded_reward_model_scores_as_the_trained_one_did_even_once_moved(reward, tmp_path):
    moved = shutil.copytree(
        reward.out, tmp_path / "moved", ignore=shutil.ignore_patterns("base", "checkpoint-*")
    )
    row, loaded = read_rows(reward.out / "data", RewardRow)[0], load_reward(moved)
    pictures = [Image.open(row.winner), Image.open(row.loser)]
    trained = RewardModel(reward.trained, loaded.processor, 8192).score(pictures, row.table)
    assert loaded.score(pictures, row.table) == pytest.approx(trained, abs=1e-5)
    with reward.trained.disable_adapter():
        untrained = RewardModel(reward.trained, loaded.processor, 8192).score(pictures, row.table)
    assert untrained != pytest.approx(trained, abs=1e-3)


def test_the_score_is_the_expected_digit_of_the_whole_vocabularys_distribution(reward):
    from transformers import AutoModelForImageTextToText

    loaded, picture = load_reward(reward.out), Image.new("RGB", (90, 60), "teal")
    plain = AutoModelForImageTextToText.from_pretrained(reward.out)
    chances = plain(**encode(loaded.processor, picture, TABLE, 8192)).logits[0, -1].softmax(0).tolist()
    digits = [chances[loaded.processor.tokenizer.convert_tokens_to_ids(str(d))] for d in range(10)]
    expected = sum(digit * chance for digit, chance in enumerate(digits)) / sum(digits)
    assert loaded.score([picture], TABLE) == pytest.approx([expected], abs=1e-5)


@pytest.mark.parametrize("cached", [False, True])
def test_training_batches_score_as_the_agent_does_whatever_their_padding(reward, tmp_path, cached):
    import torch

    from showtable.training.reward.batches import Encoder, contests, model_inputs

    loaded, batch = load_reward(reward.out), contests(read_rows(reward.out / "data", RewardRow))[:3]
    encoder = Encoder(loaded.processor, 8192, tmp_path if cached else None)
    with torch.no_grad():
        for contest in batch * cached:
            encoder.fill_cache(loaded.model, contest)
        inputs = encoder.collate(batch)
        scores = digit_scores(loaded.model, model_inputs(inputs)).tolist()
    assert not inputs["attention_mask"].all()
    alone = [s for c in batch for s in loaded.score([Image.open(p) for p in c.pictures], c.table)]
    assert scores == pytest.approx(alone, abs=1e-5)
    pictures = [picture for contest in batch for picture in contest.pictures]
    pairs = [(pictures[winner], pictures[loser]) for winner, loser in inputs["pairs"]]
    assert pairs == [(row.winner, row.loser) for contest in batch for row in contest.rows]


def test_bradley_terry_is_the_negative_log_chance_of_the_winner():
    import torch

    from showtable.training.reward.train import bradley_terry, summarise

    chance = math.exp(7) / (math.exp(7) + math.exp(5))
    assert bradley_terry(torch.tensor(7.0 - 5.0)).item() == pytest.approx(-math.log(chance))
    figures = summarise([("a", 1.0), ("a", 0.0), ("b", -1.0)])
    assert [figures["accuracy"], figures["by_kind"]["a"]["accuracy"]] == pytest.approx([1 / 3, 1 / 2])


@pytest.mark.parametrize(("winner", "loser"), [("red", "blue"), ("blue", "red")])
def test_the_reward_model_learns_whichever_preference_it_is_shown(tmp_path, winner, loser):
    data, out = tmp_path / "data", tmp_path / "out"
    data.mkdir()
    for colour in (winner, loser):
        Image.new("RGB", (56, 56), colour).save(data / f"{colour}.png")
    rows = (
        RewardRow(id=n, table=f"| a | {n} |", winner=f"{winner}.png", loser=f"{loser}.png") for n in range(10)
    )
    (data / "metadata.jsonl").write_text("\n".join(row.model_dump_json() for row in rows))
    options = [f"--data={data}", f"--out={out}", "--set=epochs=5"]
    assert main(["train", "reward", "--recipe", "smoke", *options]) == 0
    figures = metrics(out)
    assert figures["after"]["accuracy"] == 1
    assert figures["after"]["loss"] < figures["before"]["loss"] - 0.001


@pytest.mark.parametrize(
    ("trainer", "setting", "message"),
    [
        ("rewriter", "max_tokens=20", "but max_tokens is 20"),
        ("reward", "max_tokens=100", "reads at most 100"),
        ("reward", "held_out_tables=99", "leaves none"),
        ("reward", "data=nowhere", "Cannot read"),
        ("reward", "report_to=['mlflow']", "mlflow"),
    ],
)
def test_a_run_that_cannot_work_is_refused_before_weights_load(
    request, tmp_path, monkeypatch, capsys, trainer, setting, message
):
    data = request.getfixturevalue(trainer).out / "data"
    monkeypatch.setitem(sys.modules, "mlflow", None)
    monkeypatch.setattr(
        "transformers.PreTrainedModel.from_pretrained", lambda *_, **__: pytest.fail("loaded")
    )
    options = ["--set", f"data={data}", "--set", setting, "--out", str(tmp_path)]
    assert main(["train", trainer, "--recipe", "smoke", *options]) != 0
    assert message in capsys.readouterr().err


def test_a_run_is_not_resumed_under_another_recipe(reward, capsys):
    assert main(["train", "reward", "--recipe", "smoke", "--set", "seed=1", "--out", str(reward.out)]) == 2
    assert "different seed" in capsys.readouterr().err
