"""Teach a vision-language model to score the truer of two pictures higher, with the Bradley-Terry loss.

The paper reads its score from "the probabilities of the digits 0-9"; we take their expectation.

    showtable train reward --recipe cpu --out reward
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from PIL import Image
from torch import Tensor
from transformers import Trainer, TrainingArguments

from showtable.tools.checkpoints import Card, load_weights, pretrained
from showtable.tools.errors import InputError, ShowTableError
from showtable.tools.jobs import fingerprint
from showtable.tools.progress import progress
from showtable.tools.reward import TOP_SCORE, digit_logits, digit_scores, expected_digit, keep_digit_logits
from showtable.training.fitting import arguments, fit, whole_batches
from showtable.training.recipes import TINY
from showtable.training.reward.batches import (
    FAULTY,
    SOUND,
    Contest,
    Encoder,
    contests,
    model_inputs,
    with_false_tables,
)
from showtable.training.reward.marking import grid_of
from showtable.training.reward.rating_layer import free_last_block, save_cut
from showtable.training.reward.recipe import RewardRecipe
from showtable.training.rows import RewardRow
from showtable.training.runs import Metrics, start_run
from showtable.training.tiny import save_vision_language_model

_MODEL = "AutoModelForImageTextToText"
_SOUND_WEIGHT, _FAULT_WEIGHT = 1.5, 0.25
"""Faults are rare and some cannot be seen. Counted in full, they would make every token look doubtful."""


def margins(scores: Tensor, pairs: Tensor) -> Tensor:
    """For each pair, the winner's score less the loser's."""
    return scores[pairs[:, 0]] - scores[pairs[:, 1]]


def bradley_terry(margin: Tensor) -> Tensor:
    return -torch.nn.functional.logsigmoid(margin)


def token_losses(logits: Tensor, marks: Tensor, pairs: Tensor) -> Tensor:
    """For each pair: sound tokens should get 9, and faulty ones 0 and less than the winner's do there."""
    digits = logits.new_tensor(range(TOP_SCORE + 1))
    odds = (logits + digits.log()).logsumexp(2) - (logits + digits.flip(0).log()).logsumexp(2)  # of score / 9

    def mean(losses: Tensor, chosen: Tensor) -> Tensor:
        return losses.where(chosen, 0).sum(dim=1) / chosen.sum(dim=1).clamp(min=1)

    winners, losers = pairs.T
    sound = mean(bradley_terry(odds), marks == SOUND)
    faulty = bradley_terry(margins(odds, pairs)) + _FAULT_WEIGHT * bradley_terry(-odds[losers])
    return _SOUND_WEIGHT * (sound[winners] + sound[losers]) + mean(faulty, marks[losers] == FAULTY)


class PairTrainer(Trainer):  # type: ignore[misc]
    def __init__(self, pairs_per_batch: float, **options: Any) -> None:
        super().__init__(**options)
        self.pairs_per_batch = pairs_per_batch
        self.model_accepts_loss_kwargs = False  # so that Trainer averages over accumulated batches

    def compute_loss(self, model: Any, inputs: dict[str, Tensor], **_: Any) -> Tensor:
        logits, rated = digit_logits(model, model_inputs(inputs), every_token="marks" in inputs)
        losses = bradley_terry(margins(expected_digit(logits, rated), inputs["pairs"]))
        if "marks" in inputs:
            losses = losses + token_losses(logits, inputs["marks"], inputs["pairs"])
        # Dividing by the usual count, not this batch's, gives every pair the same weight.
        return losses.sum() / self.pairs_per_batch


def train(recipe: RewardRecipe, out: Path) -> Metrics:
    run = start_run(recipe, out, RewardRow, stacked=recipe.synth_faults)
    source = run.make_model("base", save_vision_language_model) if recipe.model == TINY else recipe.model
    processor = pretrained("AutoProcessor", source, **recipe.processor)
    cache = out / "features" / fingerprint(recipe.model, recipe.processor, recipe.bf16, recipe.seed)
    encoder = Encoder(processor, recipe.max_tokens, cache if recipe.cache_features else None)
    card = Card(kind="reward", max_tokens=recipe.max_tokens, every_token=recipe.rating_layer is not None)
    training, held_out = contests(run.train), contests(run.held_out)
    run.spread(lambda share: _check(encoder, share, card.every_token), training + held_out)
    start = source
    if recipe.rating_layer:
        start = run.make_model("cut", partial(save_cut, source, recipe.rating_layer, recipe.seed))
    if recipe.cache_features:
        run.spread(lambda share: _fill_cache(source, encoder, share, recipe), training + held_out)
    shown = [each for contest in training for each in with_false_tables(contest, recipe.false_tables)]

    def make_trainer(model: Any) -> Any:
        if recipe.rating_layer:
            free_last_block(model)
        _refuse_unreached(model, recipe)
        keep_digit_logits(model, processor.tokenizer)
        return PairTrainer(
            pairs_per_batch=recipe.micro_batch * fmean(len(c.rows) + bool(c.false_table) for c in shown),
            model=model,
            args=TrainingArguments(**arguments(recipe, run), remove_unused_columns=False),
            train_dataset=whole_batches(shown, recipe.batch_size),
            data_collator=partial(encoder.collate, marked=card.every_token),
        )

    def measure(folder: str | Path, every_token: bool) -> dict[str, Any]:
        return summarise(run.spread(partial(_margins, folder, every_token, encoder, recipe), held_out))

    before = run.remember("before", lambda: measure(source, every_token=False))
    curve = fit(_MODEL, start, make_trainer, processor, card, recipe, run)
    return run.finish(before, measure(out, card.every_token), curve)


def summarise(results: Sequence[tuple[str, float]]) -> dict[str, Any]:
    """From each pair's kind and margin. A tie is wrong."""
    by_kind = defaultdict(list)
    for kind, margin in results:
        by_kind[kind].append(margin)

    def figures(values: list[float]) -> dict[str, float]:
        return {
            "pairs": len(values),
            "accuracy": fmean(value > 0 for value in values),
            "loss": bradley_terry(torch.tensor(values)).mean().item(),
        }

    overall = figures([margin for _, margin in results])
    return {**overall, "by_kind": {kind: figures(by_kind[kind]) for kind in sorted(by_kind)}}


def _check(encoder: Encoder, share: list[Contest], marked: bool) -> list[None]:
    """Find a row that is too long now, not hours into the run. Pictures of one size are equally long."""
    for contest in share:
        sizes = {_size(picture): picture for picture in contest.pictures}
        try:
            if marked and len(sizes) > 1:
                raise ShowTableError(
                    "rating_layer needs each loser to be its winner with faults planted in it."
                )
            for picture in sizes.values():
                inputs = encoder.encode(picture, contest.table)
                if marked:
                    grid_of(inputs, encoder.processor.image_token_id)
        except ShowTableError as error:
            raise InputError(f"Row {contest.rows[0].id}: {error}") from error
    return []


def _size(picture: Path) -> tuple[int, int]:
    with Image.open(picture) as image:
        return image.size


def _refuse_unreached(model: Any, recipe: RewardRecipe) -> None:
    tuned = [name for name, weight in model.named_parameters() if weight.requires_grad]
    if recipe.cache_features and (frozen := [n for n in tuned if re.search(r"visual|vision|connector", n)]):
        raise InputError(f"With cache_features, lora.targets must leave out the vision encoder: {frozen[0]}.")


@torch.no_grad()
def _fill_cache(
    source: str | Path, encoder: Encoder, share: list[Contest], recipe: RewardRecipe
) -> list[None]:
    model = load_weights(_MODEL, source, recipe.bf16)
    with progress("encoding pictures", len(share)) as advance:
        for contest in share:
            encoder.fill_cache(model, contest)
            advance(False)
    return []


@torch.no_grad()
def _margins(
    source: str | Path, every_token: bool, encoder: Encoder, recipe: RewardRecipe, share: list[Contest]
) -> list[tuple[str, float]]:
    model = load_weights(_MODEL, source)
    keep_digit_logits(model, encoder.processor.tokenizer)
    results: list[tuple[str, float]] = []
    with torch.autocast(model.device.type, torch.bfloat16, enabled=recipe.bf16):
        for contest in share:
            batch = {name: value.to(model.device) for name, value in encoder.collate([contest]).items()}
            scores = digit_scores(model, model_inputs(batch), every_token)
            results += zip(
                (row.kind for row in contest.rows), margins(scores, batch["pairs"]).tolist(), strict=True
            )
    return results
