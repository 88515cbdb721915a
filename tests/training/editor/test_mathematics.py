"""Flow-GRPO's formulas, against torch.distributions, diffusers' scheduler and known answers."""

from functools import partial
from itertools import pairwise

import pytest

from showtable.training.editor.recipe import EditorRecipe
from showtable.training.recipes import load_recipe
from showtable.training.rows import RefineRow, read_rows

torch = pytest.importorskip("torch")
from showtable.training.editor import grpo  # noqa: E402

pytestmark = pytest.mark.torch

Normal = torch.distributions.Normal


def random(*shape):
    return torch.randn(*shape, generator=torch.Generator().manual_seed(sum(shape))).unbind()


def test_the_log_probability_is_a_normal_distributions():
    mean, landed = random(2, 3, 5, 4)
    expected = Normal(mean, 0.37).log_prob(landed).mean(dim=(1, 2))
    torch.testing.assert_close(grpo.log_probability(grpo.Gaussian(mean, 0.37), landed), expected)


def test_the_kl_divergence_is_a_normal_distributions():
    mean, other = random(2, 3, 5, 4)
    expected = torch.distributions.kl_divergence(Normal(mean, 0.37), Normal(other, 0.37)).mean(dim=(1, 2))
    torch.testing.assert_close(
        grpo.kl_divergence(grpo.Gaussian(mean, 0.37), grpo.Gaussian(other, 0.37)), expected
    )


def test_no_noise_gives_the_schedulers_own_step():
    from showtable.tools.diffusion.lora import lightning_scheduler

    scheduler = lightning_scheduler()
    scheduler.set_timesteps(8, mu=1.1)
    latents, velocity = random(2, 3, 5, 4)
    for index, timestep in enumerate(scheduler.timesteps):
        step = grpo.sde_step(latents, velocity, *scheduler.sigmas[index : index + 2].tolist(), noise=0)
        latents = scheduler.step(velocity, timestep, latents).prev_sample
        torch.testing.assert_close(step.mean, latents)
        assert step.std == 0


def test_noisy_paths_end_in_the_distribution_that_the_flow_ends_in():
    """For data from N(2, 0.5²) the ideal velocity is known. A wrong drift misses the mean or the spread."""
    torch.manual_seed(0)
    latents, sigmas = torch.randn(20_000, 1, 1), torch.linspace(1, 0, 201).tolist()
    for t, next_t in pairwise(sigmas):
        variance = (1 - t) ** 2 * 0.25 + t**2
        velocity = (t - (1 - t) * 0.25) / variance * (latents - (1 - t) * 2) - 2
        step = grpo.sde_step(latents, velocity, t, next_t, noise=1.0)
        latents = step.mean + step.std * torch.randn_like(latents)
    assert (latents.mean().item(), latents.std().item()) == pytest.approx((2, 0.5), abs=0.02)


@pytest.mark.parametrize(
    ("ratio", "advantage", "loss", "slope"),
    [(1.1, 2, -2.2, -2), (1.5, 2, -2.4, 0), (0.5, 2, -1.0, -2), (0.5, -2, 1.6, 0), (1.5, -2, 3.0, 2)],
)
def test_the_clip_stops_only_a_move_that_has_gone_far_enough(ratio, advantage, loss, slope):
    ratio = torch.tensor(ratio, requires_grad=True)
    value = grpo.clipped_loss(ratio, torch.tensor(float(advantage)), clip=0.2)
    value.backward()
    assert (value.item(), ratio.grad.item()) == pytest.approx((loss, slope))


def test_advantages_are_standard_scores_whatever_the_rewards_scale():
    for rewards in ([1.0, 2.0, 3.0], [70.0, 80.0, 90.0]):
        assert grpo.advantages(torch.tensor(rewards)).tolist() == pytest.approx([-1, 0, 1], abs=1e-3)


class Bench:
    """The real policy on the tiny editor, with one group rolled out."""

    def __init__(self, drafts, folder, judge, **settings):
        from accelerate import Accelerator

        from showtable.tools.diffusion import tiny
        from showtable.training.editor import model, train

        self.recipe = load_recipe(EditorRecipe, "editor", "smoke", settings)
        tiny.save_editor(folder)
        self.policy, self.optimizer = model.load_policy(str(folder), self.recipe, Accelerator(cpu=True))
        self.weights = [weight for weight in self.policy.transformer.parameters() if weight.requires_grad]
        row = read_rows(drafts, RefineRow)[0]
        self.explore = partial(
            train.explore, self.policy, lambda images, row: {"reward": judge}, row, self.recipe, 0
        )
        self.backpropagate = lambda group: train.backpropagate(
            self.policy, group, self.recipe, torch.Tensor.backward
        )

    def gradient(self):
        return torch.cat([weight.grad.flatten() for weight in self.weights if weight.grad is not None])

    def disturb(self):
        for weight in self.weights:
            weight.data += 0.1 * torch.randn_like(weight)

    def descend(self, rate):
        torch.optim.SGD(self.weights, rate).step()
        self.optimizer.zero_grad()


@pytest.fixture
def bench(drafts, tmp_path):
    return partial(Bench, drafts, tmp_path)


@pytest.mark.parametrize("checkpointing", [False, True])
def test_the_ratio_is_one_before_the_first_update(bench, checkpointing):
    trainer = bench([0, 1, 2, 3], gradient_checkpointing=checkpointing)
    trainer.disturb()
    figures = trainer.backpropagate(trainer.explore()[0])
    assert [each["ratio"] for each in figures] == pytest.approx([1] * 2, abs=1e-6)
    assert not any(each["clipped"] for each in figures)


def test_an_update_makes_the_best_rollout_likelier_than_the_worst(bench):
    trainer = bench([1, 0], group=2, updates=1)
    group, _ = trainer.explore()
    trainer.backpropagate(group)
    trainer.descend(1.0)
    [(rollouts, _)] = group
    best, worst = sum(
        grpo.log_probability(trainer.policy.step(rollouts, i, 1.0), rollouts.path[i + 1]) - old
        for i, old in enumerate(rollouts.log_probabilities)
    )
    assert best > 0 > worst


def test_the_last_step_adds_no_noise_and_is_not_trained(bench):
    trainer = bench([0, 1, 2, 3], sampling_steps=3)
    rollouts = trainer.explore()[0][0][0]
    with torch.no_grad():
        middle, last = (trainer.policy.step(rollouts, index, 0.0).mean for index in (1, 2))
    assert not torch.allclose(rollouts.path[2], middle)
    assert torch.equal(rollouts.path[3], last)
    assert len(rollouts.log_probabilities) == 2


def test_a_group_with_equal_rewards_changes_nothing(bench):
    trainer = bench([0.3] * 4, beta=0.0)
    trainer.disturb()
    trainer.backpropagate(trainer.explore()[0])
    assert trainer.gradient().abs().max() == 0


def test_the_kl_term_pulls_back_towards_the_untrained_editor(bench):
    trainer = bench([0.3] * 4, beta=0.5)

    def divergence(group):
        return sum(each["kl"] for each in trainer.backpropagate(group))

    assert divergence(trainer.explore()[0]) == 0
    trainer.disturb()
    group, _ = trainer.explore()
    before = divergence(group)
    trainer.descend(0.1)
    assert 0 < divergence(group) < before


def test_the_prompt_and_the_source_are_encoded_once_a_group(bench):
    trainer, calls = bench([0, 1, 2, 3]), []
    for part in (trainer.policy.pipeline.text_encoder, trainer.policy.pipeline.vae.encoder):
        part.register_forward_hook(lambda module, *_: calls.append(module))
    trainer.backpropagate(trainer.explore()[0])
    assert len(calls) == len(set(calls)) == 2
