"""What each family is sampled with, against the signatures of diffusers' real pipelines."""

import inspect

import pytest

from showtable.tools.diffusion.options import LocalOptions
from showtable.tools.errors import InputError

pytestmark = pytest.mark.torch


def hollow(name, **parts):
    """The pipeline without its networks."""
    import diffusers

    kind = getattr(diffusers, name)
    if name == "QwenImage21Pipeline":  # which cannot be built without its processor
        return object.__new__(kind)
    needed = [key for key, each in inspect.signature(kind).parameters.items() if each.default is each.empty]
    return kind(**dict.fromkeys(needed) | parts)


def sampling(model, pipeline, **options):
    from showtable.tools.diffusion.families import sampling_arguments

    return sampling_arguments(model, pipeline, LocalOptions(**options), (1024, 1024), None)


@pytest.mark.parametrize(
    ("model", "name", "parts", "steps", "guidance"),
    [
        ("Tongyi-MAI/Z-Image-Turbo", "ZImagePipeline", {}, 8, 0),
        ("/home/turbo/Z-Image", "ZImagePipeline", {}, None, None),
        ("baidu/ERNIE-Image-Turbo", "ErnieImagePipeline", {}, 8, 1),
        ("mine", "Flux2KleinPipeline", {"is_distilled": True}, 4, 1),
        ("mine", "Flux2KleinPipeline", {}, None, None),
    ],
)
def test_a_distilled_model_gets_its_own_steps_unless_others_are_named(model, name, parts, steps, guidance):
    chosen = sampling(model, hollow(name, **parts))
    assert (chosen.get("num_inference_steps"), chosen.get("guidance_scale")) == (steps, guidance)
    named = sampling(model, hollow(name, **parts), steps=3, guidance=2)
    assert (named["num_inference_steps"], named["guidance_scale"]) == (3, 2)


@pytest.mark.parametrize(
    ("name", "switch"), [("ErnieImagePipeline", "use_pe"), ("LongCatImagePipeline", "enable_prompt_rewrite")]
)
def test_no_pipeline_rewords_a_checked_prompt(name, switch):
    assert sampling("mine", hollow(name))[switch] is False


def test_guidance_reaches_a_pipeline_that_has_only_true_cfg():
    chosen = sampling("Qwen/Qwen-Image-2.1", hollow("QwenImage21Pipeline"), guidance=3)
    assert (chosen["true_cfg_scale"], bool(chosen["negative_prompt"])) == (3, True)
    assert "true_cfg_scale" not in sampling("Qwen/Qwen-Image-2.1", hollow("QwenImage21Pipeline"))


def test_longcats_limit_counts_quoted_text_as_it_spells_it_out():
    from showtable.tools.diffusion import tiny
    from showtable.tools.diffusion.families import prompt_tokens

    tokenizer = tiny.tokenizer().train_new_from_iterator(["Bergen"] * 9, 300, show_progress=False)
    pipeline = hollow("LongCatImagePipeline", tokenizer=tokenizer)
    assert prompt_tokens(pipeline, "Bergen") == (1, 512)
    assert prompt_tokens(pipeline, '"Bergen"') == (8, 512)


@pytest.mark.parametrize(
    ("model", "name", "file"),
    [
        ("Qwen/Qwen-Image-2512", "QwenImagePipeline", "Qwen-Image-2512-Lightning"),
        ("Qwen/Qwen-Image-Edit-2511", "QwenImageEditPlusPipeline", "Qwen-Image-Edit-2511-Lightning"),
        ("/runs/2024/copy", "QwenImageEditPlusPipeline", "Qwen-Image-Edit-2509-Lightning"),
    ],
)
def test_each_release_gets_its_own_lightning(model, name, file, monkeypatch):
    from showtable.tools.diffusion import lora

    monkeypatch.setattr(lora, "hf_hub_download", lambda repository, path: path)
    assert lora.lightning_file(model, name, "on").name.startswith(file)
    with pytest.raises(InputError, match="lightning=FILE"):
        lora.lightning_file("Qwen/Qwen-Image-2701", name, "on")
