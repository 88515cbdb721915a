"""Flow-GRPO for the editor: `showtable train editor --recipe paper --data DIR --out DIR`.

Each step edits a few drafts many times along noisy paths, scores the results, and makes the paths that beat
their group more likely. Where this departs from the published algorithm:

- A group's rollouts share their starting noise, so that they differ only in steps the policy is credited for.
- A group stays on one process, and its noise comes from the seed, the step and its place in the step.
  The result therefore does not depend on the number of processes, `micro_batch` or where a run was resumed.
"""

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.utils import disable_fsdp_ram_efficient_loading, gather_object
from PIL.Image import Image
from torch import Tensor

from showtable.tools.audit.images import open_image
from showtable.tools.diffusion.pictures import png_bytes
from showtable.tools.errors import InputError, ShowTableError
from showtable.tools.files import write_atomic
from showtable.training.editor import grpo, model
from showtable.training.editor.policy import Policy, Rollouts
from showtable.training.editor.recipe import EditorRecipe
from showtable.training.editor.rewards import load_rewards, score
from showtable.training.editor.tint import tint_rows
from showtable.training.rows import RefineRow
from showtable.training.runs import Metrics, TrainingRun, start_run

Judge = Callable[[Sequence[Image], RefineRow], dict[str, list[float]]]
Figures = dict[str, float]
Group = list[tuple[Rollouts, Tensor]]
"""Each micro-batch of a prompt's rollouts, with its advantages."""

SAMPLES_KEPT = 4


def train(recipe: EditorRecipe, out: Path) -> Metrics:
    run = start_run(recipe, out, RefineRow)
    if "tint" in recipe.rewards:
        run.train, run.held_out = tint_rows(run.train), tint_rows(run.held_out)
    accelerator = start_accelerator(recipe, run)
    base = model.base_model(recipe, run)
    judge = partial(score, load_rewards(recipe, accelerator.device), recipe.rewards)
    policy, optimizer = model.load_policy(base, recipe, accelerator)
    leads = accelerator.is_main_process

    before = run.remember("before", partial(evaluate, policy, judge, run, recipe.seed, "before"))
    done = run.last_step()
    curve = model.restore(run.checkpoint(done), policy, optimizer) if done else []

    steps = math.ceil(recipe.epochs * len(run.train) / recipe.prompts)
    for step in range(done + 1, steps + 1):
        groups, figures = [], []
        for place in range(accelerator.process_index, recipe.prompts, accelerator.num_processes):
            draw = (step - 1) * recipe.prompts + place
            group, scores = explore(policy, judge, row_at(run.train, recipe.seed, draw), recipe, draw)
            groups.append(group)
            figures.append(scores)

        share = len(groups[0]) // recipe.updates
        for first in range(0, len(groups[0]), share):
            batches = [batch for group in groups for batch in group[first : first + share]]
            figures += backpropagate(policy, batches, recipe, accelerator.backward)
            norm = accelerator.clip_grad_norm_(policy.transformer.parameters(), recipe.max_grad_norm)
            if not math.isfinite(norm.item()):
                raise ShowTableError(f"Training diverged at step {step}. Lower learning_rate or noise.")
            optimizer.step()
            optimizer.zero_grad()

        means = average(gather_object(figures))
        accelerator.log(means, step=step)
        accelerator.print(f"step {step} of {steps}: reward {means['reward']:.3f}", file=sys.stderr)
        curve.append({"step": step, **means})
        if step % recipe.save_steps == 0 or step == steps:
            model.save(run.checkpoint(step), policy, recipe, leads, optimizer, curve)
            run.seal(step)

    after = evaluate(policy, judge, run, recipe.seed, "after")
    model.save(out, policy, recipe, leads, optimizer, curve=None)
    metrics = run.finish(before, after, curve)
    accelerator.end_training()
    return metrics


def explore(
    policy: Policy, judge: Judge, row: RefineRow, recipe: EditorRecipe, draw: int
) -> tuple[Group, Figures]:
    """Roll out one group and score it."""
    generator = torch.Generator().manual_seed(
        int(np.random.default_rng([recipe.seed, 1, draw]).integers(2**63))
    )
    task = policy.encode(open_image(row.image), row.instruction, generator)
    kicks = torch.randn(recipe.group, policy.steps, *task.start.shape[1:], generator=generator)
    batches = [policy.roll_out(task, some, recipe.noise) for some in torch.split(kicks, recipe.micro_batch)]
    scores = judge([image for batch in batches for image in policy.decode(batch)], row)
    advantages = grpo.advantages(torch.tensor(scores["reward"], dtype=torch.float64)).to(policy.device)
    group = list(zip(batches, torch.split(advantages, recipe.micro_batch), strict=True))
    return group, {name: fmean(values) for name, values in scores.items()}


def backpropagate(
    policy: Policy, batches: Group, recipe: EditorRecipe, backward: Callable[[Tensor], None]
) -> list[Figures]:
    """Add up the objective's gradient, one sampling step at a time so that only one is in memory."""
    figures = []
    for rollouts, advantage in batches:
        for index, old in enumerate(rollouts.log_probabilities):
            if recipe.beta:
                with torch.no_grad():
                    reference = policy.step(rollouts, index, recipe.noise, lora=0.0)
            step = policy.step(rollouts, index, recipe.noise)
            ratio = (grpo.log_probability(step, rollouts.path[index + 1]) - old).exp()
            loss = grpo.clipped_loss(ratio, advantage, recipe.clip).mean()
            noted = {"ratio": ratio.mean(), "clipped": ((ratio - 1).abs() > recipe.clip).float().mean()}
            if recipe.beta:
                noted["kl"] = grpo.kl_divergence(step, reference).mean()
                loss = loss + recipe.beta * noted["kl"]
            backward(loss / (len(batches) * len(rollouts.log_probabilities)))
            figures.append({name: value.item() for name, value in noted.items()})
    return figures


def evaluate(policy: Policy, judge: Judge, run: TrainingRun[RefineRow], seed: int, label: str) -> Figures:
    """Mean rewards on the held-out rows, each edited once from the same seed."""
    rows, processes = run.held_out, run.processes
    figures = []
    # Sharded weights need every process in every pass, so the last round is filled with repeats.
    padded = math.ceil(len(rows) / processes.num_processes) * processes.num_processes
    for index in range(processes.process_index, padded, processes.num_processes):
        row = rows[index % len(rows)]
        edited = policy.edit(open_image(row.image), row.instruction, seed)
        if index < len(rows):
            figures.append({name: value for name, [value] in judge([edited], row).items()})
        if index < min(len(rows), SAMPLES_KEPT):
            write_atomic(run.out / "samples" / f"{index}-{label}.png", png_bytes(edited))
    return average(gather_object(figures))


def row_at(rows: Sequence[RefineRow], seed: int, draw: int) -> RefineRow:
    """The row for the `draw`th group of the run: each epoch is another shuffle."""
    epoch, place = divmod(draw, len(rows))
    return rows[int(np.random.default_rng([seed, 0, epoch]).permutation(len(rows))[place])]


def average(figures: Iterable[Mapping[str, float]]) -> Figures:
    values = defaultdict(list)
    for each in figures:
        for name, value in each.items():
            values[name].append(value)
    return {name: fmean(numbers) for name, numbers in values.items()}


def start_accelerator(recipe: EditorRecipe, run: TrainingRun[RefineRow]) -> Accelerator:
    if recipe.prompts % (processes := run.processes.num_processes):
        raise InputError(f"prompts ({recipe.prompts}) must be a multiple of the {processes} processes.")
    # That option leaves a model empty on all but the first process, and only the transformer is refilled.
    disable_fsdp_ram_efficient_loading()
    accelerator = Accelerator(
        cpu=not torch.cuda.is_available(),
        mixed_precision="bf16" if recipe.bf16 else "no",
        log_with=recipe.report_to or None,
        project_dir=run.out,
        # The last block's text stream feeds nothing, so a LoRA there gets no gradient.
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
    )
    accelerator.init_trackers("showtable-editor")
    return accelerator
