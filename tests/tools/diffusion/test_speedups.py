"""The GPU path, on the CPU: each speed-up does less work and paints the same pictures."""

import pytest
from PIL import Image

from showtable.bench.speed.diffusion import measure_diffusion
from showtable.tools.diffusion import load_editor, load_generator
from showtable.tools.errors import InputError

pytestmark = pytest.mark.torch


def count_calls(monkeypatch, kind):
    calls, forward = [], kind.forward
    monkeypatch.setattr(kind, "forward", lambda *a, **k: calls.append(1) or forward(*a, **k))
    return calls


@pytest.mark.parametrize(("options", "encodings", "passes"), [("", 4, 8), (",cache", 1, 8), (",batch", 1, 2)])
def test_only_what_is_named_is_on(tiny_generator, monkeypatch, options, encodings, passes):
    from diffusers import QwenImageTransformer2DModel
    from transformers import Qwen2_5_VLForConditionalGeneration

    encoder = count_calls(monkeypatch, Qwen2_5_VLForConditionalGeneration)
    transformer = count_calls(monkeypatch, QwenImageTransformer2DModel)
    load_generator(f"{tiny_generator},guidance=1{options}").generate("Four candidates", (64, 64), 0, count=4)
    assert (len(encoder), len(transformer)) == (encodings, passes)


def test_the_cache_tells_one_source_picture_from_another(tiny_editor):
    for colour in ("red", "blue", "red"):
        draft = Image.new("RGB", (64, 64), colour)
        assert load_editor(f"{tiny_editor},cache").edit(draft, "Fix", 0) == load_editor(tiny_editor).edit(
            draft, "Fix", 0
        )


def test_the_benchmark_finds_that_the_pictures_agree(monkeypatch):
    monkeypatch.setattr("showtable.bench.speed.diffusion.REPEATS", 1)
    result = measure_diffusion(tiny=True, variants=("cache,batch,fuse", "lightning=off,steps=8,guidance=1"))
    _, ours, without_lora = result.timings
    assert ours.agrees and ours.difference < 0.01
    assert not without_lora.agrees
    assert "| cache,batch,fuse |" in result.markdown()


def test_the_full_size_benchmark_needs_a_gpu(monkeypatch):
    monkeypatch.setattr("torch.accelerator.current_accelerator", lambda **_: None)
    with pytest.raises(InputError, match="CUDA GPU"):
        measure_diffusion()


@pytest.mark.slow
def test_fp8_agrees_with_stock_but_for_rounding():
    pytest.importorskip("torchao")
    _, fp8 = measure_diffusion(tiny=True, variants=("cache,batch,fp8",)).timings
    assert fp8.agrees and fp8.difference > 0.005


@pytest.mark.slow
def test_compiled_blocks_agree_with_stock():
    from torch._dynamo.utils import counters

    counters.clear()
    _, compiled = measure_diffusion(tiny=True, variants=("cache,batch,fuse,compile",)).timings
    assert compiled.difference < 0.01
    # torch 2.16 builds one graph and 2.14 two. One for each prompt length would make more.
    assert counters["stats"]["unique_graphs"] in (1, 2)
