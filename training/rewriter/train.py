"""Fine-tune a language model on table -> rationale + description, with the loss on the reply alone.

The paper used LLaMA-Factory; this is the same objective on TRL's SFTTrainer.

    showtable train rewriter --recipe cpu --out rewriter
"""

import json
from functools import partial
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from trl import SFTConfig, SFTTrainer

from showtable.tools.checkpoints import Card, pretrained
from showtable.tools.errors import InputError
from showtable.tools.files import write_atomic
from showtable.tools.progress import progress
from showtable.tools.rewriter import (
    Rewriting,
    instructions,
    open_rewriter,
    parse_reply,
    reply_tokens,
    request_tokens,
)
from showtable.tools.tables.write import to_markdown
from showtable.training.fitting import PAD_TO, arguments, fit, whole_batches
from showtable.training.recipes import TINY
from showtable.training.rewriter.grading import grade, summarise
from showtable.training.rewriter.recipe import RewriterRecipe
from showtable.training.rows import RewriteRow, Row
from showtable.training.runs import Metrics, TrainingRun, start_run
from showtable.training.tiny import save_language_model

IGNORED = -100


class ReplyTrainer(SFTTrainer):  # type: ignore[misc]
    """Off a GPU, TRL takes the logits of every token twice. Those of the replies give the same loss."""

    def compute_loss(
        self, model: Any, inputs: dict[str, Any], num_items_in_batch: Any = None, **_: Any
    ) -> Any:
        labels = inputs.pop("labels").roll(-1, dims=1)  # the first is always IGNORED
        start = int((labels != IGNORED).any(dim=0).nonzero()[0]) // PAD_TO * PAD_TO
        logits = model(**inputs, logits_to_keep=labels.shape[1] - start, use_cache=False).logits
        loss = torch.nn.functional.cross_entropy(
            logits.flatten(0, 1), labels[:, start:].flatten(), ignore_index=IGNORED, reduction="sum"
        )
        return loss * self.accelerator.num_processes / num_items_in_batch  # which counts every process's


def train(recipe: RewriterRecipe, out: Path) -> Metrics:
    run = start_run(recipe, out, RewriteRow, held_out_type=Row)
    source = (
        run.make_model("base", partial(save_language_model, run.train))
        if recipe.model == TINY
        else recipe.model
    )
    tokenizer = pretrained("AutoTokenizer", source)
    if not tokenizer.chat_template:
        raise InputError(f"{source} has no chat template. Name an instruction-tuned model.")
    examples = [example(tokenizer, row, recipe.max_tokens) for row in run.train]
    requests = [_request(tokenizer, row, recipe.max_tokens) for row in run.held_out]

    def make_trainer(model: Any) -> Any:
        return (SFTTrainer if torch.cuda.is_available() else ReplyTrainer)(
            model,
            SFTConfig(**arguments(recipe, run), max_length=None, pad_to_multiple_of=PAD_TO),
            train_dataset=Dataset.from_list(whole_batches(examples, recipe.batch_size)),
            processing_class=tokenizer,
        )

    before = run.remember("before", lambda: _measure("before", source, requests, recipe, run))
    card = Card(kind="rewriter", max_tokens=recipe.max_tokens)
    curve = fit("AutoModelForCausalLM", source, make_trainer, tokenizer, card, recipe, run)
    return run.finish(before, _measure("after", out, requests, recipe, run), curve)


def example(tokenizer: Any, row: RewriteRow, max_tokens: int) -> dict[str, list[int]]:
    request = request_tokens(tokenizer, row.table, row.topic, row.instruction)
    reply = reply_tokens(tokenizer, Rewriting(row.rationale, row.description))
    _refuse_long(row, len(request) + len(reply), max_tokens)
    return {"input_ids": request + reply, "labels": [IGNORED] * len(request) + reply}


def _request(tokenizer: Any, row: Row, max_tokens: int) -> list[int]:
    """What the agent would send."""
    request = request_tokens(tokenizer, to_markdown(row.document()), row.topic, instructions()[0])
    _refuse_long(row, len(request) + 1, max_tokens)
    return request


def _refuse_long(row: Row, tokens: int, max_tokens: int) -> None:
    if tokens > max_tokens:
        raise InputError(f"Row {row.id} takes {tokens} tokens, but max_tokens is {max_tokens}. Raise it.")


def _measure(
    name: str,
    source: str | Path,
    requests: list[list[int]],
    recipe: RewriterRecipe,
    run: TrainingRun[RewriteRow],
) -> dict[str, float]:
    """Describe and grade the held-out tables, and keep the replies in `<name>.jsonl`."""

    def describe(indices: list[int]) -> list[tuple[int, tuple[str, bool]]]:
        rewriter = open_rewriter(source, recipe.max_tokens, recipe.bf16)
        indices = sorted(indices, key=lambda index: len(requests[index]))  # so that little is padding
        replies = []
        with progress(f"describing, {name}", len(indices)) as advance:
            for start in range(0, len(indices), recipe.measure_batch):
                batch = [requests[index] for index in indices[start : start + recipe.measure_batch]]
                rooms = [min(recipe.max_tokens - len(r), recipe.measure_tokens + len(r)) for r in batch]
                for reply in rewriter.complete(batch, rooms):
                    replies.append(reply)
                    advance(False)
        return list(zip(indices, replies, strict=True))

    replies = sorted(run.spread(describe, list(range(len(requests)))))
    grades, lines = [], []
    for row, (_, (text, finished)) in zip(run.held_out, replies, strict=True):
        grades.append(grade(parse_reply(text).description, row.document(), row.topic, finished))
        lines.append(json.dumps({"version": 1, "id": row.id, "reply": text, **grades[-1]._asdict()}) + "\n")
    if run.processes.is_main_process:
        write_atomic(run.out / f"{name}.jsonl", "".join(lines).encode())
    return summarise(grades)
