"""The editor under training: building it, and saving and restoring it however it is sharded."""

from pathlib import Path
from typing import Any

import torch
from accelerate.utils import set_seed
from diffusers import QwenImageEditPlusPipeline, QwenImageTransformer2DModel
from diffusers.training_utils import cast_training_params
from peft import LoraConfig
from torch.distributed.checkpoint.state_dict import StateDictOptions, get_state_dict, set_state_dict

from showtable.tools.diffusion import pipelines, tiny
from showtable.tools.diffusion.lora import EditorCard, save_editor_lora
from showtable.tools.diffusion.room import check_room
from showtable.tools.diffusion.speed import fuse_loras
from showtable.tools.errors import InputError
from showtable.training.editor.policy import Policy
from showtable.training.editor.recipe import EditorRecipe
from showtable.training.recipes import TINY, Lora
from showtable.training.rows import RefineRow
from showtable.training.runs import TrainingRun

_STATE = "state.pt"
_WHOLE_LORA = StateDictOptions(full_state_dict=True, ignore_frozen_params=True, strict=False)


def lora_config(lora: Lora) -> Any:
    return LoraConfig(r=lora.rank, lora_alpha=lora.alpha, target_modules=lora.targets)


def add_lora(transformer: Any, lora: Lora) -> None:
    """Freeze the transformer and add the LoRA. PEFT would pass over a misspelt target in silence."""
    names = [name for name, module in transformer.named_modules() if isinstance(module, torch.nn.Linear)]
    for target in lora.targets if isinstance(lora.targets, list) else []:
        if not any(f".{name}".endswith(f".{target}") for name in names):
            raise InputError(f"The LoRA target {target} is no linear layer of the editor.")
    transformer.requires_grad_(False)
    try:
        transformer.add_adapter(lora_config(lora))
    except ValueError as error:
        raise InputError(f"The LoRA targets {lora.targets} match no linear layer of the editor.") from error


def base_model(recipe: EditorRecipe, run: TrainingRun[RefineRow]) -> str:
    """The editor to train, checked with the LoRA on the meta device before any weight is fetched."""
    model = recipe.model
    if model == TINY:
        model = str(run.out / "base")
        if run.processes.is_main_process:
            tiny.save_editor(Path(model))
        run.processes.wait_for_everyone()
    if (kind := pipelines.pipeline_class(model)) is not QwenImageEditPlusPipeline:
        raise InputError(f"{model} is a {kind.__name__}; the trainer takes a QwenImageEditPlusPipeline.")
    config = QwenImageTransformer2DModel.load_config(
        pipelines.locate(model) or model, subfolder="transformer"
    )
    with torch.device("meta"):
        add_lora(QwenImageTransformer2DModel.from_config(config), recipe.lora)
    return model


def load_policy(model: str, recipe: EditorRecipe, accelerator: Any) -> tuple[Policy, Any]:
    """The policy and its optimiser. Only the transformer is wrapped or sharded."""
    lightning = pipelines.lightning_choice(recipe.model, recipe.lightning)
    dtype = torch.bfloat16 if recipe.bf16 else torch.float32
    check_room({model: False})
    pipeline = pipelines.load_pipeline(model, lightning, lambda message: None, dtype=dtype)
    fuse_loras(pipeline)
    set_seed(recipe.seed)
    transformer = pipeline.transformer
    add_lora(transformer, recipe.lora)
    cast_training_params(transformer)
    if recipe.gradient_checkpointing:
        transformer.enable_gradient_checkpointing()
    pipeline.text_encoder.to(accelerator.device)
    pipeline.vae.to(accelerator.device)
    trained = [weight for weight in transformer.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(trained, lr=recipe.learning_rate, weight_decay=1e-4)
    transformer, optimizer = accelerator.prepare(transformer, optimizer)
    return Policy(pipeline, transformer, accelerator.device, recipe.side, recipe.sampling_steps), optimizer


def save(
    folder: Path,
    policy: Policy,
    recipe: EditorRecipe,
    writes: bool,
    optimizer: Any,
    curve: list[dict[str, float]] | None,
) -> None:
    """Write the LoRA for `--editor-lora`, and with a `curve` what `restore` needs. All processes call it."""
    weights, moments = get_state_dict(policy.transformer, optimizer.optimizer, options=_WHOLE_LORA)
    if not writes:
        return
    lightning = pipelines.lightning_choice(recipe.model, recipe.lightning)
    if lightning not in ("on", "off"):
        lightning = str(Path(lightning).expanduser().resolve())
    card = EditorCard(steps=recipe.sampling_steps, side=recipe.side, lightning=lightning)
    named = {name.replace(".default.", "."): weight for name, weight in weights.items()}
    save_editor_lora(folder, named, lora_config(recipe.lora), card)
    if curve:
        torch.save({"weights": weights, "moments": moments, "curve": curve}, folder / _STATE)


def restore(folder: Path, policy: Policy, optimizer: Any) -> list[dict[str, float]]:
    """Take up a checkpoint, written by any number of processes, and return its curve."""
    state = torch.load(folder / _STATE, map_location="cpu", weights_only=True)
    set_state_dict(
        policy.transformer,
        optimizer.optimizer,
        model_state_dict=state["weights"],
        optim_state_dict=state["moments"],
        options=_WHOLE_LORA,
    )
    return list(state["curve"])
