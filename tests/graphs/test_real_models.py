"""The loop against a real small model, and against real tables."""

import itertools
import sys
from pathlib import Path

import pytest

from tests.graphs.real_ocr import with_a_wrong_digit
from tests.graphs.samples import chart, clouds
from tests.graphs.servers import serving

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def smolvlm(tmp_path_factory):
    """SmolVLM behind `transformers serve`. It ignores tools, so it is a model that really misbehaves."""
    hub = pytest.importorskip("huggingface_hub")
    transformers = pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("smolvlm")
    weights = Path(hub.snapshot_download("HuggingFaceTB/SmolVLM-256M-Instruct", ignore_patterns=["onnx/*"]))
    model = folder / "model"
    # One tile a picture and short replies, or a call takes minutes on a CPU.
    transformers.AutoProcessor.from_pretrained(weights, do_image_splitting=False).save_pretrained(model)
    transformers.GenerationConfig.from_pretrained(weights, max_new_tokens=48).save_pretrained(model)
    for name in ("config.json", "model.safetensors"):
        (model / name).symlink_to(weights / name)
    command = [
        Path(sys.executable).with_name("transformers"),
        "serve",
        model,
        "--device",
        "cpu",
        "--dtype",
        "float32",
    ]
    with serving(command, "/health", folder, HF_HUB_OFFLINE="1") as url:
        yield f"{url}/v1", f"openai:{model}"


def test_a_small_model_ends_the_loop_with_an_honest_status(draw, smolvlm, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", smolvlm[0])

    def paint(prompt, size, seed):
        return chart(size, ("412", "215", "138")) if "412" in prompt else clouds(size)

    figure = draw(
        model=smolvlm[1], size="800x500", generator=paint, editor=lambda image, *_: image, timeout=900
    )
    assert figure.usage["rewrite"].output_tokens and figure.usage["reflect"].output_tokens
    assert (figure.drafts[0].engine, figure.drafts[0].status) == ("diffusion", "flawed")
    assert (figure.engine, figure.status) == ("hybrid", "exact")
    assert any("no usable reply" in note for note in figure.notes)


@pytest.mark.usefixtures("ocr_once")
def test_a_wrong_digit_that_the_reflector_approves_is_not_delivered(dev_tables, chat, tmp_path):
    figures = [figure for *_, figure in itertools.islice(with_a_wrong_digit(dev_tables, chat, tmp_path), 3)]
    assert [(figure.engine, figure.status) for figure in figures] == [("hybrid", "exact")] * 3
