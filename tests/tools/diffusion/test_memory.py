"""Offloading. A stand-in plays the GPU, so these check the decisions and not CUDA."""

import pytest
from PIL import Image

from showtable.tools.diffusion import load_editor, load_generator
from showtable.tools.errors import ShowTableError

pytestmark = pytest.mark.torch


@pytest.fixture
def gpu(monkeypatch):
    """Records where each pipeline is put. `gpu.size` is in tiny pipelines."""
    import diffusers
    import torch

    from showtable.tools.diffusion import local, memory, pipelines, tiny

    parts = [part for part in tiny.generator().components.values() if isinstance(part, torch.nn.Module)]
    whole = sum(weight.nbytes for part in parts for weight in part.parameters())

    class Gpu:
        size = 10.0

        def __init__(self):
            self.places = {}

        def free(self, device):
            used = sum(place == "whole" for place in self.places.values())
            return memory.WORKING_MEMORY + (self.size - used) * whole, None

    card = Gpu()
    for method, place in [
        ("to", "whole"),
        ("enable_model_cpu_offload", "models"),
        ("enable_sequential_cpu_offload", "layers"),
    ]:
        monkeypatch.setattr(
            diffusers.DiffusionPipeline,
            method,
            lambda self, device, place=place: card.places.update({id(self): place}),
        )
    monkeypatch.setattr(torch.cuda, "mem_get_info", card.free)
    monkeypatch.setattr(pipelines, "best_device", lambda: torch.device("cuda"))
    monkeypatch.setattr(local, "_loaded", {})
    return card


def paint(spec):
    return load_generator(spec).generate("A chart", (64, 64), 0)


@pytest.mark.parametrize(("size", "place"), [(1, "whole"), (0.45, "models"), (0.1, "layers")])
def test_a_model_is_offloaded_only_as_far_as_it_must_be(gpu, tiny_generator, size, place):
    gpu.size = size
    paint(tiny_generator)
    assert list(gpu.places.values()) == [place]


def test_two_models_that_do_not_fit_together_take_turns(gpu, tiny_generator):
    gpu.size = 0.6
    paint(tiny_generator)
    assert list(gpu.places.values()) == ["whole"]
    paint(f"{tiny_generator},cache")
    assert list(gpu.places.values()) == ["models", "models"]


@pytest.mark.parametrize("fits", ["layers", "never"])
def test_running_out_of_memory_offloads_more_and_then_gives_up(gpu, tiny_generator, monkeypatch, fits):
    import diffusers
    import torch

    forward = diffusers.QwenImageTransformer2DModel.forward

    def hungry(*arguments, **keywords):
        if fits not in gpu.places.values():
            raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB.")
        return forward(*arguments, **keywords)

    monkeypatch.setattr(diffusers.QwenImageTransformer2DModel, "forward", hungry)
    if fits == "never":
        with pytest.raises(ShowTableError, match=r"^The GPU is out of memory .* hosted model\.$"):
            paint(tiny_generator)
    else:
        assert len(paint(tiny_generator)) == 1
    assert list(gpu.places.values()) == ["layers"]


@pytest.mark.parametrize("level", ["MODELS", "LAYERS"])
def test_the_real_offloading_hooks_keep_the_picture(tiny_editor, tmp_path, monkeypatch, level):
    """With the CPU as the device that they offload from."""
    from showtable.tools.diffusion import local, memory
    from tests.tools.diffusion.tiny_models import save_trained

    monkeypatch.setattr(local, "_loaded", {})
    monkeypatch.setattr("accelerate.hooks.normalize_device", lambda device: "cpu")  # not "cpu:0", a copy
    save_trained(tmp_path)
    editor, draft = load_editor(tiny_editor, lora=tmp_path), Image.new("RGB", (64, 64), "teal")
    whole = editor.edit(draft, "Fix", 0)
    [placed] = local._loaded.values()
    for step in range(1, memory.Offload[level] + 1):
        placed._offload(memory.Offload(step))
    assert editor.edit(draft, "Fix", 0) == whole
