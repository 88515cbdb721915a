"""The quicker ways that a CPU takes give what the libraries' own would."""

import pytest

pytestmark = pytest.mark.torch


def test_our_attention_equals_pytorchs_with_padding_shared_keys_and_a_cache():
    import torch
    from transformers import AutoModelForCausalLM, Qwen3Config

    from showtable.tools.attention import NAME

    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 4, "num_key_value_heads": 2}
    config = Qwen3Config(vocab_size=50, num_hidden_layers=2, initializer_range=0.3, **sizes)
    model, tokens = AutoModelForCausalLM.from_config(config).eval(), torch.randint(50, (2, 7))
    mask = torch.tensor([[1] * 7, [0] * 3 + [1] * 4])

    @torch.no_grad()
    def logits(attention):
        model.set_attn_implementation(attention)
        first = model(tokens[:, :-1], attention_mask=mask[:, :-1], use_cache=True)
        second = model(tokens[:, -1:], attention_mask=mask, cache=first.cache)
        return torch.cat([first.logits, second.logits], dim=1)[mask.bool()]

    torch.testing.assert_close(logits(NAME), logits("sdpa"), atol=1e-4, rtol=1e-4)


def test_the_loss_on_the_replies_logits_equals_the_loss_on_all(rewriter):
    from types import SimpleNamespace

    import torch

    from showtable.training.rewriter.train import IGNORED, ReplyTrainer

    tokens = torch.randint(200, (2, 96))
    labels = tokens.clone()
    labels[0, :33], labels[1, :70], labels[1, 90:] = IGNORED, IGNORED, IGNORED
    trainer = SimpleNamespace(accelerator=SimpleNamespace(num_processes=1))
    inputs, count = {"input_ids": tokens, "labels": labels}, (labels != IGNORED).sum()
    expected = rewriter.trained(**inputs).loss.item()
    assert ReplyTrainer.compute_loss(trainer, rewriter.trained, inputs, count).item() == pytest.approx(
        expected
    )
