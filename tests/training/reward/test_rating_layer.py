"""The reward model that rates every token: its marks, its loss, and a whole run on tiny weights."""

import json
import math
from random import Random

import pytest
from PIL import Image

from showtable.cli import main
from showtable.tools.reward import digit_scores, encode, load_reward
from showtable.tools.tables.read import read_table
from showtable.training.rows import RewardRow, read_rows

pytestmark = pytest.mark.torch
TABLE = "| City | Women | Men |\n|---|---|---|\n| Oslo 2 | 41% | 7% |\n| Lima | 59% | 12% |"
RECIPE = """
model = "tiny"
synth = 12
synth_size = "640x450"
synth_most_rows = 3
synth_faults = ["missing_mark", "garbled_text"]
held_out_tables = 3
rating_layer = 1
false_tables = 2
cache_features = true
epochs = 2
batch_size = 1
learning_rate = 3e-2
max_tokens = 2048
processor = { size = { shortest_edge = 3136, longest_edge = 12544 } }
"""


def train(folder, *options):
    (folder / "recipe.toml").write_text(RECIPE)
    return main(
        ["train", "reward", f"--recipe={folder / 'recipe.toml'}", f"--out={folder / 'out'}", *options]
    )


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rating")
    assert train(folder) == 0
    return folder / "out"


def test_a_false_table_keeps_its_labels_and_changes_a_value():
    from showtable.training.reward.marking import falsify

    true, orders = read_table(TABLE).tables[0], set()
    for seed in range(20):
        [false] = read_table(falsify(TABLE, Random(seed))).tables
        assert [false.label(row) for row in (0, 1)] == ["Oslo 2", "Lima"]
        assert false.rows != true.rows
        orders.add(tuple(column.name for column in false.columns))
    assert orders == {("City", "Women", "Men"), ("City", "Men", "Women")}
    assert falsify("| City | Known for |\n|---|---|\n| Oslo | Fjords |\n| Lima | Food |", Random(0)) is None


def test_marks_fall_on_the_changed_pixels_and_the_changed_digit(run, tmp_path):
    from showtable.training.reward.batches import FAULTY, SOUND, Contest, Encoder

    picture = Image.new("RGB", (112, 56), "white")
    picture.save(tmp_path / "winner.png")
    picture.paste("red", (60, 32, 80, 52))
    picture.save(tmp_path / "loser.png")
    row = RewardRow(id="1", table=TABLE, winner=tmp_path / "winner.png", loser=tmp_path / "loser.png")
    processor, false = load_reward(run).processor, TABLE.replace("59%", "583%")
    batch = Encoder(processor, 2048, None).collate([Contest([row], false)], marked=True)

    ids, marks, mask = batch["input_ids"], batch["marks"], batch["attention_mask"].bool()
    assert batch["pairs"].tolist() == [[0, 1], [0, 2]]
    assert (marks[0, mask[0]] == SOUND).all() and not marks[~mask].any()
    patches = marks[1, ids[1] == processor.image_token_id].reshape(2, 4)
    assert (patches == FAULTY).nonzero().tolist() == [[1, 2]]
    assert ids[2, mask[2]].tolist() == encode(processor, picture, false, 2048)["input_ids"][0].tolist()
    assert processor.tokenizer.decode(ids[2, marks[2] == FAULTY]) == "83%"


def test_the_token_loss_is_the_sum_of_its_three_terms():
    import torch

    from showtable.training.reward.train import token_losses

    nines = torch.tensor([[0.9, 0.8], [0.5, 0.25]])  # the chance of 9; the rest is the chance of 0
    logits = torch.full((2, 2, 10), -1e4)
    logits[..., 9], logits[..., 0] = nines.log(), (1 - nines).log()
    sound = -(math.log(0.9) + math.log(0.8)) / 2
    beaten = -math.log(4 / (4 + 1 / 3))
    [loss] = token_losses(logits, torch.tensor([[1, 1], [0, -1]]), torch.tensor([[0, 1]])).tolist()
    assert loss == pytest.approx(1.5 * sound + beaten - 0.25 * math.log(0.75))


def test_only_the_last_block_learns_and_held_out_pairs_keep_one_fault_each(run):
    from safetensors.torch import load_file

    start, end = (load_file(folder / "model.safetensors") for folder in (run / "cut", run))
    moved = [name for name in start if not start[name].equal(end[name])]
    assert len(moved) == 3 and all("layers.0.mlp" in name for name in moved)
    figures = json.loads((run / "metrics.json").read_text())
    losses = [point["loss"] for point in figures["curve"]]
    assert sum(losses[len(losses) // 2 :]) < sum(losses[: len(losses) // 2])
    assert {row.kind for row in read_rows(run / "data", RewardRow)} == {"several"}
    assert {"wrong_digit", "garbled_text"} <= set(figures["after"]["by_kind"])
    assert "several" not in figures["after"]["by_kind"]


def test_the_agent_scores_the_mean_expected_digit_as_a_padded_batch_does(run):
    import torch
    from transformers import AutoModelForImageTextToText

    from showtable.training.reward.batches import Encoder, contests, model_inputs

    loaded, batch = load_reward(run), contests(read_rows(run / "data", RewardRow))[:2]
    alone = [s for c in batch for s in loaded.score([Image.open(p) for p in c.pictures], c.table)]
    inputs = encode(loaded.processor, Image.open(batch[0].pictures[0]), batch[0].table, 2048)
    digits = loaded.processor.tokenizer.convert_tokens_to_ids(list("0123456789"))
    with torch.no_grad():
        chances = AutoModelForImageTextToText.from_pretrained(run)(**inputs).logits[0][:, digits].softmax(1)
        padded = model_inputs(Encoder(loaded.processor, 2048, None).collate(batch))
        assert digit_scores(loaded.model, padded, True).tolist() == pytest.approx(alone, abs=1e-5)
    assert alone[0] == pytest.approx((chances @ torch.arange(10.0)).mean().item(), abs=1e-5)


def test_a_layer_that_the_model_lacks_is_refused(run, tmp_path, capsys):
    assert train(tmp_path, f"--data={run / 'data'}", "--set=rating_layer=3") == 2
    assert "has 2 layers" in capsys.readouterr().err
