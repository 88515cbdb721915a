"""The part of training that the rewriter and the reward model leave to transformers' Trainer."""

import gc
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from accelerate.utils import set_seed
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import TrainerCallback

from showtable.tools.checkpoints import Card, load_weights, pretrained
from showtable.tools.errors import InputError, ShowTableError
from showtable.training.recipes import Lora, SupervisedRecipe
from showtable.training.runs import Item, TrainingRun

PAD_TO = 32
"""Lengths are padded to a multiple of this. A CPU compiles its products anew for each length it meets."""


def adapt(model: Any, lora: Lora | None) -> Any:
    if lora is None:
        return model
    try:
        return get_peft_model(
            model, LoraConfig(r=lora.rank, lora_alpha=lora.alpha, target_modules=lora.targets)
        )
    except ValueError as error:
        raise InputError(f"lora.targets do not fit this model: {str(error).splitlines()[0]}") from error


def whole_batches(items: list[Item], batch_size: int) -> list[Item]:
    """Repeat a few items to fill the last batch, which each number of processes would fill differently."""
    return items + [items[index % len(items)] for index in range(-len(items) % batch_size)]


def arguments(recipe: SupervisedRecipe, run: TrainingRun[Any]) -> dict[str, Any]:
    return {
        "output_dir": str(run.out),
        "num_train_epochs": recipe.epochs,
        "per_device_train_batch_size": recipe.micro_batch,
        "gradient_accumulation_steps": recipe.batch_size // recipe.micro_batch // run.processes.num_processes,
        "learning_rate": recipe.learning_rate,
        "lr_scheduler_type": recipe.schedule,
        "warmup_steps": recipe.warmup,
        "bf16": recipe.bf16,
        "use_cpu": not torch.cuda.is_available(),
        "activation_checkpointing": recipe.activation_checkpointing,
        "ddp_find_unused_parameters": False,
        "seed": recipe.seed,
        "data_seed": recipe.seed,
        "logging_steps": 1,
        "logging_nan_inf_filter": False,
        "save_steps": recipe.save_steps,
        "save_total_limit": 2,
        "report_to": list(recipe.report_to),
    }


class _Watcher(TrainerCallback):  # type: ignore[misc]
    def __init__(self, run: TrainingRun[Any]) -> None:
        self.run = run

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self.run.seal(state.global_step)

    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, float], **_: Any) -> None:
        if not torch.tensor(logs.get("loss", 0.0)).isfinite():
            raise ShowTableError(
                f"The loss is {logs['loss']} at step {state.global_step}. Lower learning_rate."
            )


def fit(
    auto_class: str,
    source: str | Path,
    make_trainer: Callable[[Any], Any],
    preprocessor: Any,
    card: Card,
    recipe: SupervisedRecipe,
    run: TrainingRun[Any],
) -> list[dict[str, float]]:
    """Train from the last whole checkpoint, and return the curve.

    The run's folder is left holding an ordinary model, with any LoRA merged in, that needs no other files.
    """

    def load(folder: str | Path) -> Any:
        return pretrained(auto_class, folder, dtype=torch.float32)  # bfloat16 would round small steps away

    # A CPU would spend as long converting frozen weights at each step as using them.
    frozen_bf16 = recipe.frozen and recipe.bf16 and not torch.cuda.is_available()
    set_seed(recipe.seed)
    model = load_weights(auto_class, source, bf16=True) if frozen_bf16 else load(source)
    trainer, step, trained = make_trainer(adapt(model, recipe.lora)), run.last_step(), run.out / "trained"
    trainer.add_callback(_Watcher(run))
    trainer.train(resume_from_checkpoint=str(run.checkpoint(step)) if step else None)
    trainer.save_model(str(trained))  # gathers the shards
    logged = (entry for entry in trainer.state.log_history if "loss" in entry)
    curve = [
        {name: entry[name] for name in ("step", "loss", "grad_norm", "learning_rate")} for entry in logged
    ]
    del trainer, model
    gc.collect()
    torch.cuda.empty_cache()

    run.processes.wait_for_everyone()
    if run.processes.is_main_process:
        if recipe.lora:
            model = PeftModel.from_pretrained(load(source), trained, torch_device="cpu").merge_and_unload()
        else:
            model = load(trained)
        model.save_pretrained(run.out)
        preprocessor.save_pretrained(run.out)
        card.save(run.out)
        shutil.rmtree(trained)
    run.processes.wait_for_everyone()
    return curve
