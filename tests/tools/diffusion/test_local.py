"""Real diffusers pipelines on tiny weights."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from showtable.tools.diffusion import PAPER_EDITOR, PAPER_GENERATOR, load_editor, load_generator
from showtable.tools.diffusion.spec import split_spec
from showtable.tools.errors import InputError, ShowTableError

pytestmark = pytest.mark.torch

SIZE = (64, 64)
DRAFT = Image.linear_gradient("L").resize(SIZE).convert("RGB")


def folder_of(spec):
    return Path(split_spec(spec, "editor")[1])


def gap(first, second):
    return np.abs(np.asarray(first, dtype=float) - np.asarray(second, dtype=float)).mean()


def test_a_picture_follows_its_seed_and_its_whole_prompt(tiny_generator):
    generator = load_generator(tiny_generator)
    first, second = generator.generate("A chart", (160, 90), 3, count=2)
    assert first.size == (160, 90) and first != second
    assert generator.generate("A chart", (160, 90), 4) == [second]
    # Left to its default, the pipeline would cut both of these to the same 512 tokens.
    endings = [generator.generate("x" * 520 + letter * 300, SIZE, 0) for letter in "ab"]
    assert endings[0] != endings[1]


def test_overflow_begins_where_the_pipeline_starts_to_cut(tiny_generator):
    from showtable.tools.diffusion import tiny

    generator, pipeline = load_generator(tiny_generator), tiny.generator()
    longest = max(length for length in range(850, 1024) if not generator.prompt_overflow("x" * length))
    kept = [
        pipeline.encode_prompt("x" * length)[0].shape[1] for length in (longest - 1, longest, longest + 1)
    ]
    assert kept == [1023, 1024, 1024]


def test_an_edit_follows_its_picture_and_reads_control_tokens_as_text(tiny_editor):
    editor = load_editor(tiny_editor)
    edited = editor.edit(DRAFT, "Write <|image_pad|> {0}", 0)
    assert edited.size == SIZE
    assert edited != editor.edit(DRAFT.rotate(90), "Write <|image_pad|> {0}", 0)


def test_a_model_loads_once_and_reports_its_steps(tiny_generator):
    from showtable.tools.diffusion.local import unload_models

    unload_models()
    said = []
    for _ in range(2):
        load_generator(tiny_generator).generate("A chart", SIZE, 0, on_progress=said.append)
    assert said == [f"loading {folder_of(tiny_generator)}", *["step 1 of 2", "step 2 of 2"] * 2]


def test_threads_get_what_a_serial_run_gets(tiny_generator, tiny_editor):
    def run(seed):
        [draft] = load_generator(tiny_generator).generate(f"Chart {seed}", SIZE, seed)
        return load_editor(f"{tiny_editor},side={64 + seed % 2 * 32}").edit(draft, "Fix", seed)

    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(run, range(8)))
    assert together == [run(seed) for seed in range(8)]


@pytest.mark.parametrize("options", ["", ",fuse"])
def test_lightning_and_the_trained_lora_both_act_at_their_own_strength(tiny_editor, tmp_path, options):
    from showtable.tools.diffusion import lora, tiny
    from tests.tools.diffusion.tiny_models import LAYER, save_lightning, save_trained

    lightning = tmp_path / "lightning.safetensors"
    change = save_lightning(lightning) + save_trained(tmp_path / "trained", lightning)
    by_hand = tiny.editor()
    by_hand.transformer.get_submodule(LAYER).weight.data += change
    by_hand.scheduler = lora.lightning_scheduler()
    by_hand.save_pretrained(tmp_path / "merged")
    merged = load_editor(f"diffusers:{tmp_path}/merged,steps=3,side=64,guidance=1").edit(DRAFT, "Fix", 0)

    # The steps, the size and Lightning all come from the LoRA's card.
    editor = load_editor(f"diffusers:{folder_of(tiny_editor)}{options}", lora=tmp_path / "trained")
    assert gap(editor.edit(DRAFT, "Fix", 0), merged) < 0.01
    alone = load_editor(f"{tiny_editor},steps=3,lightning={lightning}").edit(DRAFT, "Fix", 0)
    assert gap(alone, merged) > 0.5


@pytest.mark.parametrize(
    ("spec", "file"),
    [(PAPER_GENERATOR, "Lightning-8steps-V2.0-bf16"), (PAPER_EDITOR, "2509-Lightning-8steps-V1.0-bf16")],
)
def test_the_papers_models_get_lightning_and_eight_steps(
    tiny_generator, tiny_editor, tmp_path, monkeypatch, spec, file
):
    import diffusers

    from showtable.tools.diffusion import local, lora
    from tests.tools.diffusion.tiny_models import save_lightning

    folder = folder_of(tiny_editor if spec == PAPER_EDITOR else tiny_generator)
    save_lightning(tmp_path / "l.safetensors")
    fetched, said = [], []
    index = diffusers.DiffusionPipeline.load_config(folder)
    monkeypatch.setattr(diffusers.DiffusionPipeline, "load_config", lambda *_, **__: dict(index))
    monkeypatch.setattr(diffusers.DiffusionPipeline, "download", lambda name: folder)
    monkeypatch.setattr(
        lora, "hf_hub_download", lambda _, name: fetched.append(name) or tmp_path / "l.safetensors"
    )
    monkeypatch.setattr(local, "_loaded", {})
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    if spec == PAPER_EDITOR:
        load_editor(f"{spec},side=64").edit(DRAFT, "Fix", 0, said.append)
    else:
        load_generator(f"{spec},side=64").generate("A chart", SIZE, 0, on_progress=said.append)
    assert file in fetched[0] and said[0].startswith("fetching") and said[-1] == "step 8 of 8"
    [placed] = local._loaded.values()
    shifted = [3 * t / (1 + 2 * t) for t in np.linspace(1, 0, 9)]
    assert placed.pipeline.scheduler.sigmas.tolist() == pytest.approx(shifted, abs=1e-6)


def test_a_lora_that_would_do_nothing_is_refused(tiny_editor, tmp_path):
    import peft

    from showtable.tools.diffusion import tiny

    peft.get_peft_model(tiny.editor().transformer, peft.LoraConfig(target_modules=["to_q"])).save_pretrained(
        tmp_path
    )
    with pytest.raises(InputError, match="no effect"):
        load_editor(tiny_editor, lora=tmp_path / "adapter_model.safetensors").edit(DRAFT, "Fix", 0)
    with pytest.raises(InputError, match="is not a LoRA"):
        load_editor(tiny_editor, lora=tmp_path)
    (tmp_path / "cut.safetensors").write_bytes(b"half a download")
    with pytest.raises(InputError, match="is not a LoRA"):
        load_editor(tiny_editor, lora=tmp_path / "cut.safetensors").edit(DRAFT, "Fix", 0)


def test_a_wrong_folder_role_or_option_is_refused_before_loading(tiny_generator, tiny_editor, tmp_path):
    for load, spec, cause in [
        (load_generator, f"diffusers:{tmp_path}", "model_index.json"),
        (load_generator, "diffusers:./nowhere/model", "neither a Hub id"),
        (load_generator, tiny_editor, "cannot be the generator"),
        (load_editor, tiny_generator, "cannot be the editor"),
        (load_generator, f"{tiny_generator},steps=0", "option steps"),
        (load_generator, f"{tiny_generator},fast", "no option 'fast'"),
        (load_generator, f"{tiny_generator},fp8,fuse", "rounded away"),
    ]:
        with pytest.raises(InputError, match=cause):
            load(spec)


def test_missing_weights_are_one_line(tmp_path):
    from showtable.tools.diffusion import tiny

    spec = tiny.save_generator(tmp_path)
    next(tmp_path.glob("transformer/*.safetensors")).unlink()
    assert load_generator(spec).prompt_overflow("x" * 2000), "measuring a prompt needs no weights"
    with pytest.raises(ShowTableError, match=r"^Cannot load [^\n]*$"):
        load_generator(spec).generate("A chart", SIZE, 0)


def test_flux_schnell_takes_four_steps_and_counts_t5_tokens(tmp_path):
    from tests.tools.diffusion.tiny_models import save_flux

    save_flux(tmp_path, guided=False)
    generator, said = load_generator(f"diffusers:{tmp_path},side=64"), []
    [image] = generator.generate("A chart", (160, 90), 0, on_progress=said.append)
    assert image.size == (160, 90) and said[-1] == "step 4 of 4"
    assert generator.prompt_overflow("x" * 500) is None
    assert "only 512" in generator.prompt_overflow("x" * 520)


def test_flux_kontext_edits(tmp_path):
    from tests.tools.diffusion.tiny_models import save_flux

    save_flux(tmp_path, "FluxKontextPipeline")
    spec = f"diffusers:{tmp_path},side=64,steps=2,cache"
    editor = load_editor(spec)
    assert editor.edit(DRAFT, "Fix", 0) != editor.edit(DRAFT.rotate(90), "Fix", 0)
    said = []
    load_generator(spec).generate("A chart", SIZE, 0, on_progress=said.append)
    assert said == ["step 1 of 2", "step 2 of 2"], "one copy serves both roles"


def test_distilled_klein_paints_and_edits_in_four_steps_from_one_copy(tmp_path):
    from tests.tools.diffusion.tiny_models import save_klein

    save_klein(tmp_path)
    spec, said = f"diffusers:{tmp_path},side=64", []
    [draft] = load_generator(spec).generate("A chart", SIZE, 0)
    assert load_editor(spec).edit(draft, "Fix", 0, said.append) != draft
    assert said == [f"step {step} of 4" for step in range(1, 5)]
    assert "only 512" in load_generator(spec).prompt_overflow("x" * 520)


def test_any_other_pipeline_runs_at_its_own_size_and_limit(tmp_path):
    from tests.tools.diffusion.tiny_models import save_stable_diffusion

    save_stable_diffusion(tmp_path)
    generator = load_generator(f"diffusers:{tmp_path},steps=2")
    assert generator.generate("A chart", (1600, 900), 0)[0].size == (1600, 900)
    assert "only 77" in generator.prompt_overflow("x" * 80)


def test_a_model_that_cannot_be_fetched_says_that_the_hub_is_out_of_reach(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(ShowTableError, match="Hub cannot be reached"):
        load_generator("diffusers:Qwen/Qwen-Image-absent").generate("A chart", SIZE, 0)
