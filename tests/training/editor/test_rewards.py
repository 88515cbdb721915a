import pytest
from PIL import Image

from showtable.tools.errors import ShowTableError
from showtable.training.editor.tint import tint, tint_rows
from showtable.training.rows import RefineRow

TABLE = "| Shop | Sales |\n|---|---|\n| Harbour | 412 |\n| Meadow | 275 |\n| Summit | 138 |\n"
ROW = RefineRow(id="1", table=TABLE, topic="Sales by shop", image="x.png", instruction="Fix it.")
RED, BLUE, GREY = (Image.new("RGB", (32, 32), colour) for colour in ("red", "blue", "grey"))


def test_the_toy_task_cannot_be_won_without_reading_the_instruction():
    for_red, for_blue = tint_rows([ROW])
    assert "red" in for_red.instruction and "blue" in for_blue.instruction
    assert tint([RED, BLUE, GREY], for_red) == [1, 0, 0.5]
    assert tint([RED, BLUE, GREY], for_blue) == [0, 1, 0.5]


@pytest.mark.torch
def test_rewards_are_added_by_their_weights_and_a_broken_one_is_named():
    from showtable.training.editor.rewards import score

    rewards, weights = {"a": lambda *_: [1, 0], "b": lambda *_: [0.5, 1]}, {"a": 0.8, "b": 0.2}
    assert score(rewards, weights, [RED, BLUE], ROW)["reward"] == pytest.approx([0.9, 0.2])
    for broken in ([1], [1, float("nan")]):
        with pytest.raises(ShowTableError, match="reward b"):
            score(rewards | {"b": lambda *_, scores=broken: scores}, weights, [RED, BLUE], ROW)


@pytest.mark.torch
def test_image_reward_becomes_a_percentile():
    import torch

    from showtable.training.editor.rewards import image_reward

    class Scorer(torch.nn.Module):
        def score(self, pixels, captions):
            assert captions == ["An infographic about Sales by shop"] * 2
            return pixels[:, :1, 0, 0]  # 1 for red, 0 for blue

    assert image_reward(Scorer(), "cpu")([RED, BLUE], ROW) == pytest.approx([0.8413, 0.5], abs=1e-4)


@pytest.mark.torch
@pytest.mark.slow
def test_imscores_own_network_runs_on_this_transformers():
    """With random weights, and BERT's real tokenizer."""
    from showtable.training.editor.rewards import image_reward, image_reward_class

    first, second = image_reward(image_reward_class()(), "cpu")([RED, BLUE], ROW)
    assert 0 < first < 1 and 0 < second < 1 and first != second


@pytest.mark.torch
@pytest.mark.slow
def test_ocr_ranks_a_true_picture_above_a_wrong_digit_above_a_blank(tmp_path):
    from showtable import visualize
    from showtable.training.editor.rewards import ocr

    for name, table in (("true", TABLE), ("wrong", TABLE.replace("275", "215"))):
        visualize(table, topic=ROW.topic, out=tmp_path / f"{name}.png")
    true, wrong, blank = ocr(
        [Image.open(tmp_path / "true.png"), Image.open(tmp_path / "wrong.png"), GREY], ROW
    )
    assert 1 == true > wrong > blank == 0
