"""What differs between pipelines: their sampling arguments, picture sizes and prompt limits."""

import inspect
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from diffusers.pipelines.longcat_image.pipeline_longcat_image import split_quotation
from diffusers.pipelines.qwenimage import pipeline_qwenimage_edit_plus as qwen_edit
from PIL.Image import Image

from showtable.tools.diffusion.lora import LIGHTNING_STEPS
from showtable.tools.diffusion.options import LocalOptions
from showtable.tools.diffusion.pictures import Size, fit, nearest_size
from showtable.tools.errors import InputError

_QWEN_TOKENS = 1024  # The most that it takes; left to itself it keeps 512.
_QWEN_CONDITION_SIDE = 384
_REWRITING = ("enable_prompt_rewrite", "use_pe", "enable_prompt_enhancement", "prompt_upsampling")
"""Switches for a language model that would reword the prompt after its numbers were checked."""
_TURBO = {"ZImage": (8, 0.0), "ErnieImage": (8, 1.0), "LongCatImage": (8, 1.0), "StableDiffusion": (4, 0.0)}
"""Steps and guidance for each family's distilled model, whose pipeline's defaults are the base model's."""


def is_qwen(pipeline: Any) -> bool:
    return hasattr(pipeline, "prompt_template_encode") and type(pipeline).__name__.startswith("QwenImage")


def sampling_arguments(
    model: str, pipeline: Any, options: LocalOptions, size: Size, source: Image | None
) -> dict[str, Any]:
    """The keywords for one call, but for its prompt and seed. Others keep their defaults."""
    takes = inspect.signature(pipeline.__call__).parameters
    width, height = _canvas(pipeline, options, size)
    arguments: dict[str, Any] = {"width": width, "height": height, "max_area": width * height}
    if source is not None:
        # Qwen's editor resizes for itself, and sizing twice can round to another shape than its output's.
        arguments["image"] = source if is_qwen(pipeline) else fit(source, (width, height))
    steps, guidance = _advised(model, pipeline, options)
    guidance = guidance if options.guidance is None else options.guidance
    if is_qwen(pipeline):
        arguments["max_sequence_length"] = _QWEN_TOKENS
    if "true_cfg_scale" in takes and (is_qwen(pipeline) or "guidance_scale" not in takes):
        arguments["true_cfg_scale"] = guidance
        if guidance and guidance > 1:
            arguments["negative_prompt"] = " "  # Without one, guidance is silently off.
    elif "guidance_scale" in takes:
        arguments["guidance_scale"] = guidance
    elif options.guidance is not None:
        raise InputError(f"A {type(pipeline).__name__} takes no guidance.")
    arguments |= {"num_inference_steps": options.steps or steps, **dict.fromkeys(_REWRITING, False)}
    if options.side:
        arguments["_auto_resize"] = False
    return {name: value for name, value in arguments.items() if name in takes and value is not None}


def _advised(model: str, pipeline: Any, options: LocalOptions) -> tuple[int | None, float | None]:
    """The steps and guidance that a model's makers give, where they are not its pipeline's defaults."""
    family = type(pipeline).__name__
    if is_qwen(pipeline):
        return (None, 4.0) if options.lightning == "off" else (LIGHTNING_STEPS, 1.0)
    if family.startswith("Flux2Klein") and pipeline.config.is_distilled:
        return 4, 1.0
    if family == "FluxPipeline" and not pipeline.transformer.config.guidance_embeds:
        return 4, None  # FLUX.1-schnell
    if re.search(r"(?i)[-_]turbo", model):  # Nothing but its name sets it apart from the base model.
        return next((advice for name, advice in _TURBO.items() if family.startswith(name)), (None, None))
    return None, None


def _canvas(pipeline: Any, options: LocalOptions, size: Size) -> Size:
    """The size to paint at: the shape of `size`, with as many pixels as the model was trained on."""
    if isinstance(pipeline, qwen_edit.QwenImageEditPlusPipeline):
        return qwen_edit_sizes(options.side or 1024, size)[0]
    if options.side:
        least = most = options.side
    elif type(pipeline).__name__ == "QwenImagePipeline":
        least, most = 1024, 1328
    elif hasattr(pipeline, "unet"):
        least = most = pipeline.unet.config.sample_size * pipeline.vae_scale_factor
    else:
        least = most = 1024
    return nearest_size(size, round(0.9 * least**2), most**2, step=16 if is_qwen(pipeline) else 32)


def qwen_edit_sizes(side: int, size: Size) -> tuple[Size, Size]:
    """The sizes at which Qwen's editor shows a picture to its VAE and to its text encoder."""
    shape = size[0] / size[1]
    return (
        qwen_edit.calculate_dimensions(side**2, shape),
        qwen_edit.calculate_dimensions(min(side, _QWEN_CONDITION_SIDE) ** 2, shape),
    )


@contextmanager
def qwen_edit_side(side: int | None) -> Iterator[None]:
    """Make Qwen's editor read its source at `side`. diffusers keeps that size in two module constants."""
    before = qwen_edit.VAE_IMAGE_SIZE, qwen_edit.CONDITION_IMAGE_SIZE
    if side:
        qwen_edit.VAE_IMAGE_SIZE, qwen_edit.CONDITION_IMAGE_SIZE = (
            side**2,
            min(side, _QWEN_CONDITION_SIDE) ** 2,
        )
    try:
        yield
    finally:
        qwen_edit.VAE_IMAGE_SIZE, qwen_edit.CONDITION_IMAGE_SIZE = before


def tokenizer_of(pipeline: Any) -> Any:
    """With several text encoders, the last is the one that reads a long prompt."""
    parts = (
        getattr(pipeline, name, None) for name in ("tokenizer_3", "tokenizer_2", "tokenizer", "processor")
    )
    part = next((each for each in parts if each is not None), None)
    return getattr(part, "tokenizer", part)


def prompt_tokens(pipeline: Any, prompt: str) -> tuple[int, int] | None:
    """The tokens in `prompt` and the most that the pipeline keeps, or None if it cuts nothing."""
    takes, family = inspect.signature(pipeline.__call__).parameters, type(pipeline).__name__
    tokenizer = tokenizer_of(pipeline)
    if tokenizer is None or (family.startswith("QwenImage") and hasattr(pipeline, "processor")):
        return None
    if family.startswith("LongCatImage"):  # It spells out quoted text, a token or more for each character.
        pieces = [bit for text, quoted in split_quotation(prompt) for bit in (text if quoted else [text])]
        return sum(len(tokenizer.tokenize(piece)) for piece in pieces), pipeline.tokenizer_max_length

    def count(text: str) -> int:
        return len(tokenizer(text, verbose=False).input_ids)

    if is_qwen(pipeline):
        framed = pipeline.prompt_template_encode.format(prompt)
        return count(framed) - pipeline.prompt_template_encode_start_idx, _QWEN_TOKENS
    if tokenizer.chat_template and not family.startswith("ErnieImage"):
        messages = [{"role": "user", "content": prompt}]
        prompt = tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
    limit = takes["max_sequence_length"].default if "max_sequence_length" in takes else None
    return count(prompt), limit or tokenizer.model_max_length
