"""The editor's recipes, from the command line to the agent."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from PIL import Image

from showtable.cli import main
from showtable.tools.diffusion import load_editor
from showtable.tools.diffusion.pictures import fit
from showtable.tools.errors import InputError
from showtable.training.editor.recipe import EditorRecipe
from showtable.training.recipes import load_recipe
from showtable.training.rows import RefineRow, hold_out, read_rows
from tests.fakes.chat_server import ChatServer
from tests.graphs.samples import APPROVE, TABLE, chart, edit

torch_test = pytest.mark.torch
TWO_PROCESSES = [
    "-m",
    "torch.distributed.run",
    "--standalone",
    "--local-addr=127.0.0.1",
    "--nproc-per-node=2",
]


def command(out, *settings, recipe="smoke"):
    return ["train", "editor", f"--recipe={recipe}", f"--out={out}", *(f"--set={each}" for each in settings)]


def metrics(out):
    return json.loads((out / "metrics.json").read_text())


def apart(one, other):
    """How far two runs' LoRAs differ, as a share of how far training moved them: `lora_B` starts at zero."""
    import torch
    from safetensors.torch import load_file

    a, b = (load_file(out / "pytorch_lora_weights.safetensors") for out in (one, other))
    assert a.keys() == b.keys()
    moved = torch.cat([a[name].flatten() for name in a if "lora_B" in name]).norm()
    return (torch.cat([(a[name] - b[name]).flatten() for name in a]).norm() / moved).item()


def rewind(finished, out):
    """Copy a run as it stood after its first step."""
    later = shutil.ignore_patterns("checkpoint-*", "metrics.json", "pytorch_lora_weights.safetensors")
    shutil.copytree(finished, out, ignore=later, dirs_exist_ok=True)
    shutil.copytree(finished / "checkpoint-1", out / "checkpoint-1")


def gap(small, picture):
    return np.abs(np.asarray(fit(small, picture.size), dtype=float) - np.asarray(picture)).mean()


@pytest.fixture(scope="module")
def smoke_run(tmp_path_factory):
    """The smoke recipe's folder, and its policy as it stood in memory at the end."""
    from showtable.training.editor import model

    out = tmp_path_factory.mktemp("smoke")
    with mock.patch.object(model, "save", wraps=model.save) as save:
        assert main(command(out)) == 0
    return out, save.call_args.args[1]


@pytest.fixture
def smoke(smoke_run):
    return smoke_run[0]


@torch_test
def test_the_agent_with_the_smoke_lora_gives_the_trained_models_picture(smoke_run, tmp_path, monkeypatch):
    (out, policy), draft = smoke_run, chart((800, 450))
    monkeypatch.chdir(tmp_path)
    Path("t.md").write_text(TABLE)
    draft.save("draft.png")

    def deliver(*editor):
        flags = ["--table=t.md", "--preset=paper", "--model=openai:m", "--image=draft.png", "--out=x.png"]
        with ChatServer(monkeypatch, [edit(), APPROVE]):
            assert main([*flags, *editor]) == 0
        return Image.open("x.png").convert("RGB")

    trained = policy.edit(draft, "Lengthen the top bar.", seed=1)  # the first round's seed
    assert gap(trained, deliver(f"--editor=diffusers:{out}/base", f"--editor-lora={out}")) < 0.01
    assert gap(trained, deliver(f"--editor=diffusers:{out}/base,steps=2,side=64,guidance=1")) > 1


@torch_test
def test_a_resumed_run_ends_the_same(smoke, tmp_path):
    rewind(smoke, tmp_path)
    assert main(command(tmp_path)) == 0
    assert apart(smoke, tmp_path) == 0
    assert metrics(tmp_path)["curve"] == metrics(smoke)["curve"]


@torch_test
def test_the_seed_changes_the_result_and_the_micro_batch_does_not(smoke, tmp_path):
    assert main(command(tmp_path / "small", "micro_batch=1", f"data={smoke}/data")) == 0
    assert main(command(tmp_path / "seed", "seed=1", f"data={smoke}/data")) == 0
    assert apart(smoke, tmp_path / "small") < 0.01 < 1 < apart(smoke, tmp_path / "seed")


@torch_test
def test_our_reward_model_and_a_users_function_train_on_top_of_lightning(drafts, tmp_path):
    from tests.tools.diffusion.tiny_models import save_lightning

    assert main(["train", "reward", "--recipe=smoke", f"--out={tmp_path}/reward", "--set=epochs=1"]) == 0
    save_lightning(tmp_path / "lightning.safetensors")
    (tmp_path / "mine.py").write_text("def constant(images, row): return [0.5] * len(images)")
    rewards = f"rewards={{reward_model=0.8, '{tmp_path}/mine.py:constant'=0.2}}"
    files = f"reward_model={tmp_path}/reward", f"lightning={tmp_path}/lightning.safetensors", f"data={drafts}"
    out = tmp_path / "editor"
    assert main(command(out, rewards, *files)) == 0
    after = metrics(out)["after"]
    assert 0 < after["reward_model"] < 1
    assert after["reward"] == pytest.approx(0.8 * after["reward_model"] + 0.1)

    [row] = hold_out(read_rows(drafts, RefineRow), 1)[1]
    edited = load_editor(f"diffusers:{out}/base", lora=out).edit(Image.open(row.image), row.instruction, 0)
    assert gap(Image.open(out / "samples" / "0-after.png"), edited) < 0.01


@torch_test
def test_the_curve_reaches_a_tracker(drafts, tmp_path):
    events = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")
    assert main(command(tmp_path, f"data={drafts}", "report_to=['tensorboard']")) == 0
    logged = events.EventAccumulator(str(tmp_path / "showtable-editor")).Reload().Scalars("reward")
    assert [event.value for event in logged] == pytest.approx(
        [p["reward"] for p in metrics(tmp_path)["curve"]]
    )


@torch_test
def test_the_paper_recipe_builds_its_20_billion_weights_on_the_meta_device():
    import torch
    from diffusers import QwenImageTransformer2DModel

    from showtable.training.editor.model import add_lora

    recipe = load_recipe(EditorRecipe, "editor", "paper", {"data": "d", "reward_model": "r"})
    assert (recipe.group, recipe.sampling_steps, recipe.side, recipe.epochs) == (16, 8, 1024, 1)
    assert recipe.rewards == {"reward_model": 0.8, "image_reward": 0.2}
    with torch.device("meta"):
        transformer = QwenImageTransformer2DModel()  # Its defaults are the published configuration.
        assert transformer.num_parameters() == 20_430_401_088
        add_lora(transformer, recipe.lora)
    trained = [name for name, weight in transformer.named_parameters() if weight.requires_grad]
    assert len(trained) == 60 * len(recipe.lora.targets) * 2 and all("lora_" in name for name in trained)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"group": 6}, r"group \(6\) must be a multiple .*2 x 2"),
        ({"group": 1}, "group"),
        ({"noise": 0}, "noise"),
        ({"rewards.beauty": 1}, "beauty is no reward"),
        ({"rewards.reward_model": 1}, "--set reward_model=DIR"),
        ({"reward_model": "r"}, "would not be used"),
    ],
)
def test_a_bad_recipe_is_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        load_recipe(EditorRecipe, "editor", "smoke", settings)


@torch_test
def test_a_misspelt_lora_target_is_refused_before_any_weight_loads(drafts, tmp_path, monkeypatch, capsys):
    monkeypatch.delattr("showtable.tools.diffusion.pipelines.load_pipeline")
    assert main(command(tmp_path, f"data={drafts}", "lora.targets=['attn.to_q', 'attn.to_z']")) == 2
    assert "attn.to_z" in capsys.readouterr().err


@torch_test
@pytest.mark.slow
def test_the_cpu_recipe_learns_to_follow_its_instruction(tmp_path):
    assert main(command(tmp_path, recipe="cpu")) == 0
    assert metrics(tmp_path)["before"]["tint"] == pytest.approx(0.5, abs=0.02)
    assert metrics(tmp_path)["after"]["tint"] > 0.8


@torch_test
@pytest.mark.slow
@pytest.mark.parametrize("sharded", [False, True])
def test_two_processes_train_as_one_does(smoke, tmp_path, sharded):
    program = ["-m", "showtable"]
    if sharded:  # which also has to shard a checkpoint written by one process
        program = [str(Path(__file__).with_name("sharded.py"))]
        rewind(smoke, tmp_path)
    arguments = command(tmp_path, f"data={smoke}/data")
    subprocess.run([sys.executable, *TWO_PROCESSES, *program, *arguments], check=True, timeout=600)
    assert apart(smoke, tmp_path) < 0.01
    assert metrics(tmp_path)["after"] == pytest.approx(metrics(smoke)["after"], abs=1e-3)


@torch_test
@pytest.mark.slow
def test_a_killed_run_resumes_to_the_same_weights(smoke, tmp_path):
    arguments = command(tmp_path, f"data={smoke}/data")
    with subprocess.Popen([sys.executable, "-m", "showtable", *arguments]) as process:
        while not any(tmp_path.glob("checkpoint-*/complete")):
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    assert not (tmp_path / "metrics.json").exists()
    first = (tmp_path / "checkpoint-1" / "state.pt").stat().st_mtime_ns
    assert main(arguments) == 0
    assert (tmp_path / "checkpoint-1" / "state.pt").stat().st_mtime_ns == first
    assert apart(smoke, tmp_path) == 0
    for part in ("before", "after", "curve"):
        assert metrics(tmp_path)[part] == metrics(smoke)[part]
