"""From pairs of pictures to the model's inputs."""

import inspect
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_file, save
from torch import Tensor
from transformers.modeling_outputs import BaseModelOutputWithPooling

from showtable.tools.audit.images import open_image
from showtable.tools.files import write_atomic
from showtable.tools.jobs import fingerprint
from showtable.tools.reward import encode, request
from showtable.training.fitting import PAD_TO
from showtable.training.reward.marking import changed_patches, changed_tokens, falsify, grid_of
from showtable.training.rows import RewardRow

SOUND, FAULTY, UNMARKED = 1, -1, 0
_FEATURES = "image_features"
_PER_TOKEN = ("input_ids", "attention_mask", "mm_token_type_ids", "token_type_ids", "marks")
_Inputs = dict[str, Tensor]


class Contest(NamedTuple):
    """The pairs that share a winner and a table."""

    rows: list[RewardRow]
    false_table: str | None = None
    """The winner must also score lower against this than against its own table."""

    @property
    def table(self) -> str:
        return self.rows[0].table

    @property
    def pictures(self) -> list[Path]:
        """The winner, then each row's loser."""
        return [self.rows[0].winner, *(row.loser for row in self.rows)]


def contests(rows: Sequence[RewardRow]) -> list[Contest]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.table, row.winner].append(row)
    return [Contest(group) for group in grouped.values()]


def with_false_tables(contest: Contest, count: int) -> list[Contest]:
    """The contest `count` times over, each with another false table. Once if it has no number to falsify."""
    rng = Random(contest.table)
    tables = [table for _ in range(count) if (table := falsify(contest.table, rng))]
    return [contest._replace(false_table=table) for table in tables] or [contest]


@dataclass
class Encoder:
    processor: Any
    max_tokens: int
    cache: Path | None
    """Where inputs are kept, with the frozen vision encoder's features in place of their pixels."""

    def fill_cache(self, model: Any, contest: Contest) -> None:
        wanted = inspect.signature(model.get_image_features).parameters
        for picture in contest.pictures:
            if not (path := self._cached(picture, contest.table)).exists():
                inputs = self.encode(picture, contest.table)
                pixels = {name: value.to(model.device) for name, value in inputs.items() if name in wanted}
                [features] = model.get_image_features(**pixels, return_dict=True).pooler_output
                kept = {name: value for name, value in inputs.items() if not name.startswith("pixel_")}
                write_atomic(path, save({**kept, _FEATURES: features.cpu().contiguous()}))

    def encode(self, picture: Path, table: str) -> _Inputs:
        return encode(self.processor, open_image(picture), table, self.max_tokens)

    def collate(self, batch: Sequence[Contest], marked: bool = False) -> _Inputs:
        """Every picture of the contests, right-padded, and in `pairs` the places of each winner and loser.

        If `marked`, `marks` says of each token whether it is SOUND, FAULTY or UNMARKED.
        """
        items: list[_Inputs] = []
        pairs = []
        for contest in batch:
            winner, *losers = (self._load(picture, contest.table) for picture in contest.pictures)
            if marked:
                winner["marks"] = winner["attention_mask"] * SOUND
                for loser, row in zip(losers, contest.rows, strict=True):
                    loser["marks"] = self._picture_marks(loser, row)
            if contest.false_table:
                losers.append(self._retold(winner, contest.table, contest.false_table))
            pairs += [(len(items), len(items) + 1 + index) for index in range(len(losers))]
            items += [winner, *losers]
        inputs = {"pairs": torch.tensor(pairs)}
        longest = max(item["input_ids"].shape[1] for item in items)
        longest += -longest % PAD_TO
        for name in items[0]:
            values = [item[name] for item in items]
            if name in _PER_TOKEN:
                padding = self.processor.tokenizer.eos_token_id if name == "input_ids" else 0
                values = [
                    torch.nn.functional.pad(v, (0, longest - v.shape[1]), value=padding) for v in values
                ]
            inputs[name] = torch.cat(values)
        return inputs

    def _picture_marks(self, loser: _Inputs, row: RewardRow) -> Tensor:
        """Its table is left unmarked: the pixels do not say which cell they contradict."""
        pictured = loser["input_ids"] == self.processor.image_token_id
        marks = torch.full_like(loser["input_ids"], UNMARKED)
        changed = changed_patches(row.winner, row.loser, grid_of(loser, self.processor.image_token_id))
        marks[pictured] = torch.where(changed, FAULTY, UNMARKED)
        return marks

    def _retold(self, inputs: _Inputs, table: str, false_table: str) -> _Inputs:
        """The same picture before another table, without going through its pixels again."""
        true, false = (
            self.processor.tokenizer.encode(request(self.processor, text), add_special_tokens=False)
            for text in (table, false_table)
        )
        shared = next(at for at, (a, b) in enumerate(zip(true, false, strict=False)) if a != b)
        true, false = true[shared:], false[shared:]
        retold = dict(inputs)
        for name in inputs.keys() & _PER_TOKEN:
            if name == "input_ids":
                end = torch.tensor(false)
            elif name == "marks":
                end = torch.where(changed_tokens(true, false), FAULTY, SOUND)
            else:
                end = inputs[name][0, -1].expand(len(false))
            retold[name] = torch.cat([inputs[name][:, : -len(true)], end[None]], dim=1)
        return retold

    def _load(self, picture: Path, table: str) -> _Inputs:
        return load_file(self._cached(picture, table)) if self.cache else self.encode(picture, table)

    def _cached(self, picture: Path, table: str) -> Path:
        assert self.cache
        return self.cache / f"{fingerprint(picture.read_bytes(), table, self.max_tokens)}.safetensors"


def model_inputs(batch: _Inputs) -> dict[str, Any]:
    inputs: dict[str, Any] = {
        name: value for name, value in batch.items() if name not in ("pairs", "marks", _FEATURES)
    }
    if _FEATURES in batch:
        inputs["mm_encoder_outputs"] = {"image": BaseModelOutputWithPooling(pooler_output=[batch[_FEATURES]])}
    return inputs
