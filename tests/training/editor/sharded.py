"""The command line under FSDP2. accelerate shards only on GPUs, so this calls its sharding code itself."""

import sys

from accelerate import Accelerator, FullyShardedDataParallelPlugin
from torch.distributed.tensor import DTensor

from showtable.cli import main


def prepare_sharded(accelerator, model, optimizer):
    plugin = FullyShardedDataParallelPlugin(fsdp_version=2, auto_wrap_policy="transformer_based_wrap")
    accelerator.state.fsdp_plugin = plugin
    model, optimizer = accelerator._prepare_fsdp2(model, optimizer)
    assert all(isinstance(weight, DTensor) for weight in model.parameters())
    return model, optimizer


if __name__ == "__main__":
    Accelerator.prepare = prepare_sharded
    sys.exit(main(sys.argv[1:]))
