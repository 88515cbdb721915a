"""A short model for a few hundred pictures, which are too few to teach a whole one where to look.

Halfway up a pretrained model, a token of the table already shows whether the picture bears it out. So the
model is cut there, and only its last feed-forward block is trained, afresh, to give each token a digit.
"""

from pathlib import Path
from typing import Any

import torch

from showtable.tools.checkpoints import pretrained
from showtable.tools.errors import InputError

_UNITS = 192
"""A narrow block learns better from so few pictures. The other units are zero, and get no gradient."""
_QUIETER = 0.2
"""The head expects a deep model's output. Scaled down, the digits' softmax does not start out saturated."""


@torch.no_grad()
def save_cut(source: str | Path, layers: int, seed: int, folder: Path) -> None:
    model = pretrained("AutoModelForImageTextToText", source, dtype=torch.float32)
    decoder, text = model.get_decoder(), model.config.get_text_config()
    if layers > text.num_hidden_layers:
        raise InputError(f"rating_layer is {layers}, but {source} has {text.num_hidden_layers} layers.")
    del decoder.layers[layers:]
    text.num_hidden_layers = layers
    if getattr(text, "layer_types", None):
        text.layer_types = text.layer_types[:layers]
    last = decoder.layers[-1]
    torch.manual_seed(seed)
    last.post_attention_layernorm.weight.fill_(1)
    for projection in (last.mlp.gate_proj, last.mlp.up_proj):
        projection.reset_parameters()
        projection.weight[_UNITS:] = 0
    last.mlp.down_proj.weight.zero_()
    decoder.norm.weight *= _QUIETER
    model.save_pretrained(folder)


def free_last_block(model: Any) -> None:
    model.requires_grad_(False)
    model.get_decoder().layers[-1].mlp.float().requires_grad_(True)
