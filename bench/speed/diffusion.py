"""Our GPU path beside stock diffusers, on Qwen-Image's architecture with random weights."""

import gc
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal

import numpy as np
from PIL.Image import Image
from pydantic import BaseModel

from showtable.tools.diffusion import load_generator
from showtable.tools.errors import InputError, require

STEPS = 8
CANDIDATES = 4
REPEATS = 3
AGREEMENT = 0.1
"""The largest `difference` at which a picture still counts as the same one."""
VARIANTS = ("", "cache", "batch", "fuse", "compile", "cache,batch,fuse,compile", "cache,batch,compile,fp8")

Paint = Callable[[str], list[Image]]


class Timing(BaseModel):
    options: str
    seconds: float
    """For each picture, warm: the best of `REPEATS` runs."""
    speedup: float
    difference: float
    """From stock's pictures, as a share of how much stock's own differ from one seed to the next."""
    agrees: bool


class DiffusionSpeed(BaseModel):
    version: Literal[1] = 1
    device: str
    parameters: int
    side: int
    timings: list[Timing]

    def markdown(self) -> str:
        title = (
            f"{self.parameters:,} random weights on {self.device}; "
            f"{CANDIDATES} candidates of {self.side} x {self.side} in {STEPS} steps"
        )
        head = ["| Options | Seconds a picture | Speed-up | Difference | Agrees |", "|---|---|---|---|---|"]
        rows = [
            f"| {t.options} | {t.seconds:.3f} | {t.speedup:.2f}x | {t.difference:.4f} "
            f"| {'yes' if t.agrees else 'NO'} |"
            for t in self.timings
        ]
        return "\n".join([title, "", *head, *rows])


def measure_diffusion(*, tiny: bool = False, variants: tuple[str, ...] = VARIANTS) -> DiffusionSpeed:
    """Time each variant through `load_generator`. At full size it writes 42 GB to the temporary folder."""
    torch, _ = require("torch", "diffusion"), require("diffusers", "diffusion")
    from showtable.tools.diffusion.local import unload_models
    from showtable.tools.diffusion.pipelines import best_device

    device, side = best_device(), 64 if tiny else 1024
    if not tiny and (device.type != "cuda" or torch.cuda.mem_get_info()[0] < 60e9):
        raise InputError("The full-size benchmark needs a CUDA GPU with 60 GB free. Try the tiny one.")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        spec = f"diffusers:{folder},side={side},lightning={folder / 'lightning.safetensors'}"
        parameters = _write_model(folder, tiny, device)
        generators = {name: load_generator(f"{spec},{name}".rstrip(",")) for name in variants}
        stock_seconds, expected = _time(_stock(folder, side, device))
        timings = [
            Timing(options="stock diffusers", seconds=stock_seconds, speedup=1, difference=0, agrees=True)
        ]
        between_seeds = _distance(expected, np.roll(expected, 1, axis=0))
        for name, generator in generators.items():
            gc.collect()
            seconds, pictures = _time(
                partial(generator.generate, size=(side, side), seed=0, count=CANDIDATES)
            )
            unload_models()
            difference = _distance(pictures, expected) / between_seeds
            timings.append(
                Timing(
                    options=name or "none",
                    seconds=seconds,
                    speedup=stock_seconds / seconds,
                    difference=difference,
                    agrees=difference <= AGREEMENT,
                )
            )
    name = torch.cuda.get_device_name() if device.type == "cuda" else device.type
    return DiffusionSpeed(device=name, parameters=parameters, side=side, timings=timings)


def _write_model(folder: Path, shrunken: bool, device: Any) -> int:
    """The pipeline and a LoRA shaped like Lightning. A small text encoder understates `cache`."""
    import diffusers
    import peft
    import torch

    from showtable.tools.diffusion import tiny

    torch.manual_seed(0)
    pipeline = tiny.generator()
    if not shrunken:
        with device:
            torch.set_default_dtype(torch.bfloat16)
            try:
                pipeline.transformer = diffusers.QwenImageTransformer2DModel()
            finally:
                torch.set_default_dtype(torch.float32)
        pipeline.vae = diffusers.AutoencoderKLQwenImage()
        pipeline.text_encoder = tiny.vision_language_model(
            width=pipeline.transformer.config.joint_attention_dim
        )
    transformer = pipeline.transformer
    pipeline.save_pretrained(folder)
    parameters: int = transformer.num_parameters()
    rank = 4 if shrunken else 64
    targets = r".*\.(to_[qkv]|to_out\.0|add_[qkv]_proj|to_add_out|net\.0\.proj|net\.2)"
    transformer.add_adapter(
        peft.LoraConfig(r=rank, lora_alpha=rank, target_modules=targets, init_lora_weights=False)
    )
    weights = peft.get_peft_model_state_dict(transformer)
    pipeline.save_lora_weights(folder, weights, weight_name="lightning.safetensors")
    return parameters


def _stock(folder: Path, side: int, device: Any) -> Paint:
    """As the model's card has it: the LoRA loaded, and one call for each picture."""
    import diffusers
    import torch

    from showtable.tools.diffusion.lora import lightning_scheduler

    gc.collect()
    dtype = torch.float32 if device.type == "cpu" else torch.bfloat16
    pipeline = diffusers.DiffusionPipeline.from_pretrained(
        folder, scheduler=lightning_scheduler(), dtype=dtype
    )
    pipeline.load_lora_weights(str(folder), weight_name="lightning.safetensors")
    pipeline.to(device).set_progress_bar_config(disable=True)
    sample = partial(pipeline, width=side, height=side, num_inference_steps=STEPS, true_cfg_scale=1.0)
    return lambda prompt: [
        sample(prompt, generator=torch.Generator().manual_seed(seed)).images[0] for seed in range(CANDIDATES)
    ]


def _time(paint: Paint) -> tuple[float, np.ndarray]:
    """Each run has a new prompt of a new length, as each table would. The first run warms up."""
    seconds = []
    for run in range(1 + REPEATS):
        started = time.perf_counter()
        pictures = paint("A bar chart." + " Another bar, labelled 12." * (8 + run))
        seconds.append(time.perf_counter() - started)
    return min(seconds[1:]) / CANDIDATES, np.array(pictures, dtype=np.float32)


def _distance(first: np.ndarray, second: np.ndarray) -> float:
    return float(np.sqrt(np.square(first - second).mean()))
