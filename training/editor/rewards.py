"""Rewards. Each is a plain function from a group's pictures and their row to scores from 0 to 1.

    def brightness(images, row):
        return [ImageStat.Stat(image.convert("L")).mean[0] / 255 for image in images]

One scale for all makes the recipe's weights mean what they say.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from PIL.Image import Image

from showtable.tools.audit.picture import audit
from showtable.tools.diffusion.function import import_function
from showtable.tools.errors import ShowTableError, require
from showtable.tools.reward import TOP_SCORE, load_reward
from showtable.tools.services import download_errors, redact
from showtable.tools.tables.read import read_table
from showtable.training.editor.recipe import EditorRecipe
from showtable.training.editor.tint import tint
from showtable.training.rows import RefineRow

Reward = Callable[[Sequence[Image], RefineRow], list[float]]

IMAGE_REWARD = "RE-N-Y/ImageReward"


def reward_model(path: Path) -> Reward:
    """Our model's expected digit for the picture and its table, divided by 9."""
    model = load_reward(path)
    return lambda images, row: [score / TOP_SCORE for score in model.score(images, row.table)]


def image_reward(model: Any, device: torch.device) -> Reward:
    """ImageReward's score is standardised, so the normal distribution turns it into a percentile."""
    from torchvision.transforms.functional import to_tensor

    model = model.to(device).eval()

    @torch.no_grad()
    def percentile(images: Sequence[Image], row: RefineRow) -> list[float]:
        pixels = torch.stack([to_tensor(image) for image in images]).to(device)
        # It reads 35 tokens, so it gets a caption, not the long description that it would cut.
        caption = f"An infographic about {row.topic}" if row.topic else "An infographic"
        scores: list[float] = (
            torch.special.ndtr(model.score(pixels, [caption] * len(images))).flatten().tolist()
        )
        return scores

    return percentile


def ocr(images: Sequence[Image], row: RefineRow) -> list[float]:
    """The share of data points that OCR reads rightly, lowered by invented numbers and garbled text."""
    document = read_table(row.table)
    scores = []
    for image in images:
        found = audit([image], document, row.topic or "")
        invented = sum(finding.kind == "invented_number" for finding in found.findings)
        right = (found.points - found.wrong_points) / max(found.points + invented, 1)
        scores.append(right * (1 - found.wrong_characters / max(found.characters, 1)))
    return scores


_PLAIN: dict[str, Reward] = {"ocr": ocr, "tint": tint}


def load_rewards(recipe: EditorRecipe, device: torch.device) -> dict[str, Reward]:
    rewards: dict[str, Reward] = {}
    for name in recipe.rewards:
        if name == "reward_model" and recipe.reward_model:
            rewards[name] = reward_model(recipe.reward_model)
        elif name == "image_reward":
            rewards[name] = image_reward(_load_image_reward(), device)
        else:
            rewards[name] = _PLAIN.get(name) or import_function(name)
    return rewards


def score(
    rewards: Mapping[str, Reward], weights: Mapping[str, float], images: Sequence[Image], row: RefineRow
) -> dict[str, list[float]]:
    """Each reward's scores, and their weighted sum as `reward`."""
    scores = {name: list(map(float, reward(images, row))) for name, reward in rewards.items()}
    for name, values in scores.items():
        if len(values) != len(images) or not all(map(math.isfinite, values)):
            raise ShowTableError(f"The reward {name} must give one finite number a picture (row {row.id}).")
    total = [sum(weights[name] * scores[name][i] for name in rewards) for i in range(len(images))]
    return {"reward": total, **scores}


def image_reward_class() -> Any:
    """imscore's ImageReward, which reads a tokenizer attribute that transformers 5 renamed."""
    module = require("imscore.imreward.model", "train")

    class Tokenizer(require("transformers", "train").BertTokenizer):  # type: ignore[misc]
        @property
        def additional_special_tokens_ids(self) -> Any:
            return self.extra_special_tokens_ids

    module.BertTokenizer = Tokenizer  # type: ignore[attr-defined]
    return module.ImageReward


def _load_image_reward() -> Any:
    try:
        return image_reward_class().from_pretrained(IMAGE_REWARD)
    except download_errors() as error:
        raise ShowTableError(f"Cannot load {IMAGE_REWARD}: {redact(error)}") from error
