"""Tiny Flux and Stable Diffusion pipelines, and LoRA files in the formats that people have."""

import diffusers
import peft
import torch
import transformers
from safetensors.torch import save_file
from tokenizers.pre_tokenizers import ByteLevel

from showtable.tools.diffusion import tiny
from showtable.tools.diffusion.lora import EditorCard, save_editor_lora


def _clip():
    symbols = sorted(ByteLevel.alphabet())
    words = ["<|startoftext|>", "<|endoftext|>", *symbols, *(f"{symbol}</w>" for symbol in symbols)]
    tokenizer = transformers.CLIPTokenizer({word: i for i, word in enumerate(words)}, [], model_max_length=77)
    config = transformers.CLIPTextConfig(
        vocab_size=len(words), hidden_size=16, intermediate_size=16, num_hidden_layers=1,
        num_attention_heads=2, bos_token_id=0, eos_token_id=1,
    )  # fmt: skip
    return {"tokenizer": tokenizer, "text_encoder": transformers.CLIPTextModel(config)}


def _vae():
    return diffusers.AutoencoderKL(
        down_block_types=["DownEncoderBlock2D"] * 4, up_block_types=["UpDecoderBlock2D"] * 4,
        block_out_channels=[4] * 4, norm_num_groups=1, shift_factor=0.1,
    )  # fmt: skip


def save_flux(folder, kind="FluxPipeline", guided=True):
    torch.manual_seed(0)
    pieces = [(piece, 0.0) for piece in ("<pad>", "</s>", "<unk>", "▁", *map(chr, range(33, 127)))]
    t5 = transformers.T5Config(vocab_size=len(pieces), d_model=16, d_kv=8, d_ff=16, num_layers=1, num_heads=2)
    transformer = diffusers.FluxTransformer2DModel(
        in_channels=16, num_layers=1, num_single_layers=1, attention_head_dim=16, num_attention_heads=2,
        joint_attention_dim=16, pooled_projection_dim=16, axes_dims_rope=(4, 4, 8), guidance_embeds=guided,
    )  # fmt: skip
    getattr(diffusers, kind)(
        **_clip(),
        scheduler=diffusers.FlowMatchEulerDiscreteScheduler(),
        tokenizer_2=transformers.T5Tokenizer(pieces, extra_ids=0),
        text_encoder_2=transformers.T5EncoderModel(t5),
        transformer=transformer,
        vae=_vae(),
    ).save_pretrained(folder)


def save_klein(folder):
    torch.manual_seed(0)
    tokenizer = tiny.tokenizer()
    tokenizer.chat_template = "{{ messages[0].content }}"
    qwen = transformers.Qwen3Config(
        vocab_size=len(tokenizer), hidden_size=8, intermediate_size=8, num_hidden_layers=28,
        num_attention_heads=1, num_key_value_heads=1, head_dim=8,
    )  # fmt: skip
    transformer = diffusers.Flux2Transformer2DModel(
        in_channels=4, num_layers=1, num_single_layers=1, attention_head_dim=16, num_attention_heads=2,
        joint_attention_dim=24, axes_dims_rope=(4, 4, 4, 4), guidance_embeds=False,
    )  # fmt: skip
    vae = diffusers.AutoencoderKLFlux2(block_out_channels=[4] * 4, latent_channels=1, norm_num_groups=1)
    scheduler, encoder = diffusers.FlowMatchEulerDiscreteScheduler(), transformers.Qwen3ForCausalLM(qwen)
    diffusers.Flux2KleinPipeline(scheduler, vae, encoder, tokenizer, transformer, True).save_pretrained(
        folder
    )


def save_stable_diffusion(folder):
    unet = diffusers.UNet2DConditionModel(
        sample_size=8, block_out_channels=[8], down_block_types=["CrossAttnDownBlock2D"],
        up_block_types=["CrossAttnUpBlock2D"], cross_attention_dim=16, attention_head_dim=2,
        norm_num_groups=2,
    )  # fmt: skip
    scheduler = diffusers.DDIMScheduler(steps_offset=1, clip_sample=False)
    diffusers.StableDiffusionPipeline(
        **_clip(), vae=_vae(), unet=unet, scheduler=scheduler, safety_checker=None,
        feature_extractor=None, requires_safety_checker=False,
    ).save_pretrained(folder)  # fmt: skip


LAYER = "transformer_blocks.0.attn.to_v"


def _factors(seed):
    generator = torch.Generator().manual_seed(seed)
    return torch.randn(4, 32, generator=generator) / 2, torch.randn(32, 4, generator=generator) / 2


def save_lightning(file):
    """Laid out as Lightning's files are. Returns what it should add to LAYER's weight."""
    down, up = _factors(1)
    save_file(
        {
            f"{LAYER}.lora_down.weight": down,
            f"{LAYER}.lora_up.weight": up,
            f"{LAYER}.alpha": torch.tensor(1.0),
        },
        file,
    )
    return up @ down / 4


def save_trained(folder, lightning="off"):
    down, up = _factors(2)
    config = peft.LoraConfig(r=4, lora_alpha=12, target_modules=[LAYER])
    card = EditorCard(steps=3, side=64, lightning=str(lightning))
    save_editor_lora(folder, {f"{LAYER}.lora_A.weight": down, f"{LAYER}.lora_B.weight": up}, config, card)
    return up @ down * 3
