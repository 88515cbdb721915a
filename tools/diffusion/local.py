"""A diffusers pipeline on this machine as the image model."""

import gc
import inspect
import threading
from collections.abc import Hashable
from pathlib import Path
from typing import Any

import torch
from PIL.Image import Image

from showtable.tools.checkpoints import as_text
from showtable.tools.diffusion import families, pipelines, speed
from showtable.tools.diffusion.lora import find_lora
from showtable.tools.diffusion.memory import Placed
from showtable.tools.diffusion.options import LocalOptions
from showtable.tools.diffusion.roles import Report, Request
from showtable.tools.diffusion.room import check_room
from showtable.tools.diffusion.spec import Role, read_options
from showtable.tools.errors import ShowTableError
from showtable.tools.services import redact

# A pipeline keeps its scheduler's state on itself, and all of them share one device, so they take turns.
_turn = threading.Lock()
_loaded: dict[Hashable, Placed] = {}


def unload_models() -> None:
    """Free every local model. Each loads again when it is next used."""
    with _turn:
        _loaded.clear()
        gc.collect()


class LocalPainter:
    def __init__(self, model: str, role: Role, options: dict[str, str], lora: Path | None) -> None:
        self.name = f"diffusers:{model}"
        self._model, self._role = model, role
        self._lora: Path | None
        self._lora, card = find_lora(lora) if lora else (None, None)
        as_trained = card.model_dump(exclude={"version"}) if card else {}
        asked = read_options(LocalOptions, self.name, as_trained | options)
        self._lightning = pipelines.lightning_choice(model, asked.lightning)
        self._options = asked.model_copy(update={"lightning": self._lightning})
        self.most_at_once = speed.BATCH if asked.batch else 1
        speed.check_options(asked)
        folder = pipelines.locate(model)
        if folder:
            pipelines.check_role(model, role)
        self.weights = {str(folder or model): asked.fp8}
        version = self._lora and (self._lora.resolve(), self._lora.stat().st_mtime_ns)
        changes = (self._lightning, asked.cache, asked.fuse, asked.compile, asked.fp8)
        self._key = (folder or model, version, changes)

    def prompt_overflow(self, prompt: str) -> str | None:
        pipeline = pipelines.load_tokenizers(self._model)
        tokens = families.prompt_tokens(pipeline, _as_text(prompt, pipeline))
        if tokens is None or tokens[0] <= tokens[1]:
            return None
        return f"The prompt has {tokens[0]:,} tokens, and {self.name} reads only {tokens[1]:,}."

    def paint(self, request: Request) -> list[Image]:
        with _turn:
            while True:
                try:
                    return self._sample(self._load(request.report).pipeline, request)
                except ShowTableError:
                    raise
                except (RuntimeError, ValueError) as error:
                    if "out of memory" not in str(error):
                        raise ShowTableError(f"{self.name} failed: {redact(error)}") from error
                # Outside the handler, whose traceback would keep the failed run's tensors on the GPU.
                if not any(placed.shrink() for placed in sorted(_loaded.values(), key=lambda p: p.offload)):
                    raise ShowTableError(
                        f"The GPU is out of memory for {self.name}. Close what else uses it, "
                        "or name a smaller or a hosted model."
                    )
                request.report("the GPU is short of memory; offloading more")

    def _load(self, report: Report) -> Placed:
        pipelines.check_role(self._model, self._role)
        if self._key not in _loaded:
            check_room(self.weights)
            pipeline = pipelines.load_pipeline(
                self._model,
                self._lightning,
                report,
                trained_lora=self._lora,
                quantization=speed.fp8_config() if self._options.fp8 else None,
            )
            speed.speed_up(pipeline, self._options)
            _loaded[self._key] = Placed(pipeline, pipelines.best_device(), _loaded.values())
        return _loaded[self._key]

    def _sample(self, pipeline: Any, request: Request) -> list[Image]:
        arguments = families.sampling_arguments(
            self._model, pipeline, self._options, request.size, request.source
        )
        if request.count > 1:
            arguments["num_images_per_prompt"] = request.count

        def report_step(_: Any, index: int, timestep: Any, tensors: dict[str, Any]) -> dict[str, Any]:
            request.report(f"step {index + 1} of {getattr(pipeline, 'num_timesteps', '?')}")
            return tensors

        if "callback_on_step_end" in inspect.signature(pipeline.__call__).parameters:
            arguments["callback_on_step_end"] = report_step
            pipeline.set_progress_bar_config(disable=True)
        # Noise is drawn on the CPU, one stream a picture, so a seed means the same on any device and batch.
        noise = [torch.Generator().manual_seed((request.seed + i) % 2**64) for i in range(request.count)]
        with families.qwen_edit_side(self._options.side):
            result = pipeline(prompt=_as_text(request.prompt, pipeline), generator=noise, **arguments)
        images: list[Image] = result.images
        for image in images:
            image.info["model"] = self._model
        return images


def _as_text(prompt: str, pipeline: Any) -> str:
    tokenizer = families.tokenizer_of(pipeline)
    return prompt if tokenizer is None else as_text(prompt, tokenizer)
