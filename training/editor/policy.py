"""Qwen's editor as a policy: its pipeline taken apart, so that each sampling step has a probability."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from diffusers.pipelines.qwenimage.pipeline_qwenimage_edit_plus import calculate_shift
from PIL import Image
from torch import Tensor

from showtable.tools.checkpoints import as_text
from showtable.tools.diffusion.families import qwen_edit_sizes
from showtable.tools.diffusion.pictures import Size
from showtable.training.editor import grpo


@dataclass
class Task:
    """An instruction and its source picture, encoded once for a whole group."""

    text: Tensor  # 1, token, width
    source: Tensor  # 1, patch, channel
    start: Tensor  # 1, patch, channel
    size: Size
    sigmas: list[tuple[float, float]]
    """The noise level before and after each step."""


@dataclass
class Rollouts:
    """One micro-batch of a group."""

    task: Task
    path: list[Tensor]  # steps + 1 of (rollout, patch, channel)
    log_probabilities: list[Tensor]  # one (rollout,) for each step with noise


@dataclass
class Policy:
    pipeline: Any
    transformer: Any
    """The pipeline's transformer, as accelerate wrapped or sharded it."""
    device: torch.device
    side: int
    steps: int

    @torch.no_grad()
    def encode(self, image: Image.Image, instruction: str, generator: torch.Generator) -> Task:
        pipeline = self.pipeline
        (width, height), glance_size = qwen_edit_sizes(self.side, image.size)
        glance = pipeline.image_processor.resize(image, *reversed(glance_size))
        prompt = as_text(instruction, pipeline.tokenizer)
        text, _ = pipeline.encode_prompt(prompt, [glance], self.device)
        pixels = pipeline.image_processor.preprocess(image, height, width).unsqueeze(2)
        start, source = pipeline.prepare_latents(
            [pixels], 1, pipeline.latent_channels, height, width, text.dtype, self.device, generator
        )
        return Task(text, source, start.float(), (width, height), self._sigmas(start.shape[1]))

    @torch.no_grad()
    def roll_out(self, task: Task, kicks: Tensor, noise: float) -> Rollouts:
        """`kicks` are standard normal draws: (rollout, step, patch, channel).

        The last step has no noise and is not trained: no later step could clear it from the picture scored.
        """
        rollouts = Rollouts(task, [task.start.expand(len(kicks), -1, -1)], [])
        for index in range(self.steps):
            step = self.step(rollouts, index, noise if index < self.steps - 1 else 0.0)
            landed = step.mean + step.std * kicks[:, index].to(self.device)
            rollouts.path.append(landed)
            if step.std:
                rollouts.log_probabilities.append(grpo.log_probability(step, landed))
        return rollouts

    def edit(self, image: Image.Image, instruction: str, seed: int) -> Image.Image:
        """One edit without noise, as the agent makes it."""
        task = self.encode(image, instruction, torch.Generator().manual_seed(seed))
        return self.decode(self.roll_out(task, torch.zeros(1, self.steps, 1, 1), noise=0.0))[0]

    def step(self, rollouts: Rollouts, index: int, noise: float, *, lora: float = 1.0) -> grpo.Gaussian:
        """Where the policy would go from point `index` of each path. `lora=0` is the untrained editor."""
        task, latents = rollouts.task, rollouts.path[index]
        (sigma, next_sigma), (count, patches, _) = task.sigmas[index], latents.shape
        patch = 2 * self.pipeline.vae_scale_factor
        grid = (1, task.size[1] // patch, task.size[0] // patch)
        [velocity] = self.transformer(
            hidden_states=torch.cat([latents.to(task.source), task.source.expand(count, -1, -1)], dim=1),
            encoder_hidden_states=task.text.expand(count, -1, -1),
            timestep=task.source.new_full((count,), sigma * 1000) / 1000,  # rounded as the pipeline rounds it
            img_shapes=[[grid, grid]] * count,
            attention_kwargs={"scale": lora},
            return_dict=False,
        )
        return grpo.sde_step(latents, velocity[:, :patches], sigma, next_sigma, noise)

    @torch.no_grad()
    def decode(self, rollouts: Rollouts) -> list[Image.Image]:
        pipeline, vae = self.pipeline, self.pipeline.vae
        width, height = rollouts.task.size
        latents = pipeline._unpack_latents(rollouts.path[-1], height, width, pipeline.vae_scale_factor)
        latents = latents.to(vae.dtype)  # rollout, channel, frame, height, width
        mean = latents.new_tensor(vae.config.latents_mean).view(1, -1, 1, 1, 1)
        std = latents.new_tensor(vae.config.latents_std).view(1, -1, 1, 1, 1)
        pixels = vae.decode(latents * std + mean).sample[:, :, 0]
        images: list[Image.Image] = pipeline.image_processor.postprocess(pixels)
        return images

    def _sigmas(self, patches: int) -> list[tuple[float, float]]:
        scheduler, config = self.pipeline.scheduler, self.pipeline.scheduler.config
        shift = calculate_shift(
            patches, config.base_image_seq_len, config.max_image_seq_len, config.base_shift, config.max_shift
        )
        scheduler.set_timesteps(sigmas=np.linspace(1, 1 / self.steps, self.steps), mu=shift)
        return list(pairwise(scheduler.sigmas.tolist()))
