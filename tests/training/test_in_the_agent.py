import json

import pytest
from PIL import Image

from showtable.cli import main
from showtable.tools.reward import RewardModel, load_reward
from showtable.tools.rewriter import Rewriter, load_rewriter
from showtable.tools.tables.read import read_table
from showtable.tools.tables.write import to_markdown
from showtable.training.rows import RewardRow, RewriteRow, read_rows
from tests.fakes.chat_server import ChatServer
from tests.fakes.image_server import ImageServer
from tests.graphs.samples import APPROVE

pytestmark = pytest.mark.torch


def test_a_graph_run_gets_the_trained_models_own_outputs(rewriter, reward, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    # A model so small can be trusted to finish only on tables like those it learned from.
    row = read_rows(rewriter.out / "data", RewriteRow)[0]
    (tmp_path / "t.md").write_text(row.table, encoding="utf-8")
    with ChatServer(monkeypatch, [APPROVE]), ImageServer() as images:
        options = {
            "table": "t.md",
            "topic": row.topic,
            "preset": "paper",
            "model": "openai:m",
            "generator": images.spec("openai"),
            "editor": images.spec("openai"),
            "rewriter": rewriter.out,
            "reward": reward.out,
        }
        capsys.readouterr()
        assert main(["--json", *(f"--{name}={value}" for name, value in options.items())]) == 0
    [draft], table = json.loads(capsys.readouterr().out)["drafts"], to_markdown(read_table(row.table))

    writer = Rewriter(rewriter.trained, load_rewriter(rewriter.out).tokenizer, 1024)
    assert draft["prompt"] == writer.rewrite(table, row.topic).description
    scorer = RewardModel(reward.trained, load_reward(reward.out).processor, 8192)
    assert [draft["score"]] == pytest.approx(scorer.score([Image.open(draft["files"][0])], table), abs=1e-5)


@pytest.mark.slow
def test_the_agent_scores_real_smolvlm_as_its_training_run_measured_it(tmp_path):
    """Training reads cached features, and the agent reads pixels."""
    import torch

    from showtable.training.reward.train import bradley_terry

    settings = ["synth=2", "held_out_tables=1", "epochs=1", "warmup=0", "bf16=false", "synth_most_rows=3"]
    command = ["train", "reward", "--recipe=cpu", f"--out={tmp_path}", *(f"--set={s}" for s in settings)]
    assert main(command) == 0
    row = read_rows(tmp_path / "held_out", RewardRow)[0]
    winner, loser = load_reward(tmp_path).score([Image.open(row.winner), Image.open(row.loser)], row.table)
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    before, after = (metrics[when]["by_kind"][row.kind]["loss"] for when in ("before", "after"))
    assert after == pytest.approx(bradley_terry(torch.tensor(winner - loser)).item(), abs=1e-4)
    assert after != before
