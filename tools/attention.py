"""Attention for bfloat16 on a CPU, where PyTorch's fused kernel takes twice as long as plain products."""

from typing import Any

import torch
from torch import Tensor
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.masking_utils import eager_mask

NAME = "showtable_cpu"


def attend(
    module: Any, query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, scaling: float, **_: Any
) -> tuple[Tensor, None]:
    """Heads that share a key are stacked. The stacks take turns, so that their scores stay in the cache."""
    batch, heads, length, width = query.shape
    stacked = query.reshape(batch, key.shape[1], -1, width)
    if length == 1:  # while generating, each new length of key would compile a new product
        mixed = torch.nn.functional.scaled_dot_product_attention(stacked, key, value, mask, scale=scaling)
    else:
        parts = []
        for row, stacks in enumerate(
            zip(stacked * scaling, key.contiguous(), value.contiguous(), strict=True)
        ):
            bias = None if mask is None else mask[row, 0].repeat(heads // key.shape[1], 1)
            for q, k, v in zip(*stacks, strict=True):
                scores = q @ k.T if bias is None else (q @ k.T).add_(bias)
                parts.append(scores.softmax(dim=-1) @ v)
        mixed = torch.stack(parts)
    return mixed.reshape(batch, heads, length, -1).transpose(1, 2).contiguous(), None


AttentionInterface.register(NAME, attend)
AttentionMaskInterface.register(NAME, eager_mask)
