"""LoRAs: 8-step Lightning, and the editor's trained one, each at the strength it was trained at."""

import math
import re
import warnings
from pathlib import Path
from typing import Any, Literal

from diffusers import FlowMatchEulerDiscreteScheduler, QwenImageEditPlusPipeline
from huggingface_hub import hf_hub_download
from pydantic import BaseModel, ValidationError
from safetensors import SafetensorError

from showtable.tools.errors import InputError
from showtable.tools.files import write_atomic
from showtable.tools.services import redact

LIGHTNING_STEPS = 8
_FIRST = "lightx2v/Qwen-Image-Lightning"
LIGHTNING_FILES = {
    "QwenImagePipeline": {
        "": (_FIRST, "Qwen-Image-Lightning-8steps-V2.0-bf16.safetensors"),
        "2512": (
            "lightx2v/Qwen-Image-2512-Lightning",
            "Qwen-Image-2512-Lightning-8steps-V1.0-bf16.safetensors",
        ),
    },
    "QwenImageEditPlusPipeline": {
        "2509": (_FIRST, "Qwen-Image-Edit-2509/Qwen-Image-Edit-2509-Lightning-8steps-V1.0-bf16.safetensors"),
        "2511": (
            "lightx2v/Qwen-Image-Edit-2511-Lightning",
            "Qwen-Image-Edit-2511-Lightning-8steps-V1.0-bf16.safetensors",
        ),
    },
}
"""By pipeline, then by release, oldest first. A LoRA loads into any release, but suits only its own."""
WEIGHTS = "pytorch_lora_weights.safetensors"
CARD = "editor.json"


class EditorCard(BaseModel, frozen=True):
    """How a trained LoRA sampled, which is how the editor samples with it. Written after the weights."""

    version: Literal[1] = 1
    steps: int
    guidance: float = 1.0
    side: int
    lightning: str


def lightning_file(model: str, pipeline_name: str, choice: str) -> Path:
    """The LoRA for the option `lightning=on` or `lightning=FILE`."""
    if not (releases := LIGHTNING_FILES.get(pipeline_name)):
        raise InputError(f"Lightning is for Qwen-Image and its editor, not for a {pipeline_name}.")
    if choice != "on":
        return find_lora(Path(choice).expanduser())[0]
    # Only its name tells one release from another. A copy that names none is taken for the oldest.
    named = re.findall(r"(?i)qwen[-_]?image(?:[-_]?edit)?[-_]?(\d{4})\b", model)
    if named and named[-1] not in releases:
        raise InputError(f"No Lightning LoRA is known for {model}. Name its own with lightning=FILE.")
    return Path(hf_hub_download(*releases[named[-1] if named else min(releases)]))


def lightning_scheduler() -> Any:
    """The schedule that Lightning was distilled on: a shift of 3 at every size, down to zero noise."""
    return FlowMatchEulerDiscreteScheduler(
        use_dynamic_shifting=True,
        time_shift_type="exponential",
        base_shift=math.log(3),
        max_shift=math.log(3),
        base_image_seq_len=256,
        max_image_seq_len=8192,
    )


def find_lora(path: Path) -> tuple[Path, EditorCard | None]:
    """The weights file at or in `path`, with its card if `showtable train editor` made it."""
    weights = path / WEIGHTS if path.is_dir() else path
    if not weights.is_file() or weights.suffix != ".safetensors":
        raise InputError(
            f"{path} is not a LoRA. Name a .safetensors file, or the --out of `showtable train editor`."
        )
    card = weights.with_name(CARD)
    if weights.name != WEIGHTS or not card.exists():
        return weights, None
    try:
        return weights, EditorCard.model_validate_json(card.read_bytes())
    except ValidationError as error:
        raise InputError(f"{card} is damaged or from another version of ShowTable.") from error


def apply_loras(pipeline: Any, files: dict[str, Path]) -> None:
    """Load each file as the adapter of its name, and turn them all on together."""
    if not hasattr(pipeline, "load_lora_weights"):
        raise InputError(f"A {type(pipeline).__name__} takes no LoRA.")
    for adapter, file in files.items():
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Already found a `peft_config`")  # Two is what we want.
                pipeline.load_lora_weights(str(file.parent), weight_name=file.name, adapter_name=adapter)
        except (OSError, ValueError, RuntimeError, SafetensorError) as error:
            raise InputError(f"{file} is not a LoRA for this model: {redact(error)}") from error
        # diffusers only warns when none of a file's weights were used.
        if not any(adapter in names for names in pipeline.get_list_adapters().values()):
            raise InputError(f"{file} would have no effect. Save it with diffusers' save_lora_weights.")
    pipeline.set_adapters(list(files))


def save_editor_lora(folder: Path, weights: dict[str, Any], config: Any, card: EditorCard) -> None:
    """Write what `--editor-lora` reads. Without PEFT's config beside them, weights load with alpha lost."""
    partial = f".{WEIGHTS}"
    QwenImageEditPlusPipeline.save_lora_weights(
        folder, weights, weight_name=partial, transformer_lora_adapter_metadata=config.to_dict()
    )
    (folder / partial).replace(folder / WEIGHTS)
    write_atomic(folder / CARD, card.model_dump_json(indent=2).encode())
