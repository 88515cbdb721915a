"""The reward model: how faithfully a picture shows a table, from 0 to 9.

The model is asked for one digit. Its score is the digit that it expects: the logits of the ten digit
tokens go through a softmax, and each probability weights its digit. A model trained with `rating_layer` gives
a digit at every token of the picture and the table, and scores their mean. Training calls the same
`expected_digit`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from showtable.prompts import prompt
from showtable.tools.checkpoints import Card, as_text, load_once, load_weights, pretrained, turn
from showtable.tools.errors import ShowTableError, require

if TYPE_CHECKING:
    from PIL.Image import Image
    from torch import Tensor

TOP_SCORE = 9


def keep_digit_logits(model: Any, tokenizer: Any) -> None:
    """Make the model's head return the logits of 0 to 9 alone, in float32.

    In bfloat16 they are so coarse that two pictures which differ in one number would often tie.
    """
    torch = require("torch", "train")
    spelled = [tokenizer.encode(str(digit), add_special_tokens=False) for digit in range(TOP_SCORE + 1)]
    if any(len(tokens) != 1 for tokens in spelled):
        raise ShowTableError("A reward model needs a tokenizer with one token for each digit.")
    digits = [token for [token] in spelled]
    head = model.get_output_embeddings()

    def forward(hidden: Tensor) -> Any:
        with torch.autocast(hidden.device.type, enabled=False):
            return hidden.float() @ head.weight[digits].float().T

    head.forward = forward


def request(processor: Any, table_markdown: str) -> str:
    """The picture leads, so each cell is read against it."""
    question = as_text(prompt("reward_question", table=table_markdown.strip()), processor.tokenizer)
    messages = [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": question}]}]
    return str(processor.apply_chat_template(messages, add_generation_prompt=True))


def encode(processor: Any, image: Image, table_markdown: str, max_tokens: int) -> dict[str, Tensor]:
    """One picture and its table as a batch of one."""
    text = request(processor, table_markdown)
    inputs = processor(text=[text], images=[[image.convert("RGB")]], return_tensors="pt")
    if (length := inputs["input_ids"].shape[1]) > max_tokens:
        raise ShowTableError(
            f"This table and picture take {length} tokens, and the reward model reads at most {max_tokens}."
        )
    return dict(inputs)


def digit_logits(model: Any, inputs: Mapping[str, Any], every_token: bool) -> tuple[Tensor, Tensor]:
    """The logits (batch, token, digit) of a right-padded batch, and the tokens (batch, token) that count.

    The model has been through `keep_digit_logits`.
    """
    mask = inputs["attention_mask"]
    rated = mask.bool() if every_token else mask.flip(1).cumsum(1).flip(1) == 1
    return model(**inputs, use_cache=False).logits, rated


def expected_digit(logits: Tensor, rated: Tensor) -> Tensor:
    expected = (logits.softmax(dim=2) * logits.new_tensor(range(TOP_SCORE + 1))).sum(dim=2)
    return expected.where(rated, 0).sum(dim=1) / rated.sum(dim=1)


def digit_scores(model: Any, inputs: Mapping[str, Any], every_token: bool = False) -> Tensor:
    return expected_digit(*digit_logits(model, inputs, every_token))


@dataclass
class RewardModel:
    model: Any
    processor: Any
    max_tokens: int
    every_token: bool = False

    def score(self, images: Sequence[Image], table_markdown: str) -> list[float]:
        """One score for each picture. Only scores for the same table are comparable."""
        scores = []
        with turn, require("torch", "train").inference_mode():
            for image in images:
                inputs = encode(self.processor, image, table_markdown, self.max_tokens)
                on_device = {name: value.to(self.model.device) for name, value in inputs.items()}
                scores.append(digit_scores(self.model, on_device, self.every_token).item())
        return scores


def _open(folder: Path, card: Card) -> RewardModel:
    model, processor = (
        load_weights("AutoModelForImageTextToText", folder),
        pretrained("AutoProcessor", folder),
    )
    keep_digit_logits(model, processor.tokenizer)
    return RewardModel(model, processor, card.max_tokens, card.every_token)


def load_reward(path: str | Path) -> RewardModel:
    """What `showtable train reward` wrote, loaded once a process."""
    return load_once(path, "reward", _open)
