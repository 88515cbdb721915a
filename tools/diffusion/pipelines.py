"""Fetching and loading a diffusers pipeline, for the agent and for the trainer."""

import inspect
import re
from functools import cache
from pathlib import Path
from typing import Any

import diffusers
import torch
from huggingface_hub.errors import GatedRepoError, LocalEntryNotFoundError, RepositoryNotFoundError
from safetensors import SafetensorError

from showtable.tools.diffusion import lora
from showtable.tools.diffusion.roles import Report
from showtable.tools.diffusion.spec import QWEN_IMAGE, QWEN_IMAGE_EDIT, Role
from showtable.tools.errors import InputError, ShowTableError
from showtable.tools.services import download_errors, redact

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_FLOAT32_UP_TO = 8e9  # Bytes on disk. A CPU is quicker in float32, but a large model would not fit.


def locate(model: str) -> Path | None:
    """The model's folder, or None if `model` is an id on the Hub."""
    folder = Path(model).expanduser()
    if (folder / "model_index.json").is_file():
        return folder.resolve()
    if folder.exists() or not _HUB_ID.fullmatch(model):
        raise InputError(f"{model} is neither a Hub id nor a diffusers folder with a model_index.json.")
    return None


def lightning_choice(model: str, asked: str | None) -> str:
    return asked or ("on" if model in (QWEN_IMAGE, QWEN_IMAGE_EDIT) else "off")


def pipeline_class(model: str) -> Any:
    """The class that the model's index names. Only that one small file is fetched."""
    try:
        name = diffusers.DiffusionPipeline.load_config(locate(model) or model).get("_class_name")
    except download_errors() as error:
        raise _cannot_load(model, error) from error
    if not isinstance(name, str) or not hasattr(diffusers, name):
        raise InputError(f"{model} needs the pipeline {name}, which diffusers {diffusers.__version__} lacks.")
    return getattr(diffusers, name)


@cache
def check_role(model: str, role: Role) -> None:
    kind = pipeline_class(model)
    takes = inspect.signature(kind.__call__).parameters
    if role == "editor":
        suitable = "image" in takes and "mask_image" not in takes
    else:
        suitable = not re.search("Edit|Img2Img|Inpaint|Pix2Pix", kind.__name__)
    if not suitable or "prompt" not in takes:
        raise InputError(f"{model} is a {kind.__name__}, which cannot be the {role}.")


def load_pipeline(
    model: str,
    lightning: str,
    report: Report,
    *,
    trained_lora: Path | None = None,
    dtype: torch.dtype | None = None,
    quantization: Any = None,
) -> Any:
    """The pipeline in the CPU's memory, with its LoRAs on. A download shows the Hub's own progress bars."""
    kind, folder = pipeline_class(model), locate(model)
    try:
        loras = (
            {} if lightning == "off" else {"lightning": lora.lightning_file(model, kind.__name__, lightning)}
        )
        if folder is None:
            report(f"fetching {model}")
            folder = Path(kind.download(model))
        report(f"loading {model}")
        pipeline = kind.from_pretrained(
            folder, dtype=dtype or _dtype(folder), quantization_config=quantization
        )
    except download_errors(SafetensorError) as error:
        raise _cannot_load(model, error) from error
    if loras:
        pipeline.scheduler = lora.lightning_scheduler()
    if trained_lora:
        loras["trained"] = trained_lora
    if loras:
        lora.apply_loras(pipeline, loras)
    return pipeline


@cache
def load_tokenizers(model: str) -> Any:
    """The pipeline without its networks: enough to measure a prompt before gigabytes are fetched."""
    kind, source = pipeline_class(model), locate(model) or model
    try:
        parts = [name for name, entry in kind.load_config(source).items() if isinstance(entry, list)]
        left_out = [name for name in parts if not re.search("^_|tokenizer|processor|scheduler", name)]
        return kind.from_pretrained(source, **dict.fromkeys(left_out))
    except download_errors() as error:
        raise _cannot_load(model, error) from error


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def _dtype(folder: Path) -> torch.dtype:
    # Never float16: Qwen-Image overflows in it and paints black.
    on_disk = sum(file.stat().st_size for file in folder.glob("*/*.safetensors"))
    return torch.float32 if best_device().type == "cpu" and on_disk <= _FLOAT32_UP_TO else torch.bfloat16


def _cannot_load(model: str, error: Exception) -> ShowTableError:
    causes = (error, error.__cause__, error.__context__)
    if any(isinstance(cause, GatedRepoError) for cause in causes):
        return ShowTableError(f"{model} is gated. Accept its licence on the Hub, then run: hf auth login")
    if any(isinstance(cause, RepositoryNotFoundError) for cause in causes):
        return InputError(f"{model} is neither a folder nor a model on the Hub that you can read.")
    if any(isinstance(cause, LocalEntryNotFoundError) for cause in causes):
        return ShowTableError(f"{model} is not on this machine, and the Hub cannot be reached.")
    return ShowTableError(f"Cannot load {model}: {redact(error) or type(error).__name__}")
