"""Whether local models fit this machine's disk and memory, found out before their weights are fetched."""

import logging
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import huggingface_hub as hub
import psutil
import torch
from huggingface_hub.errors import SafetensorsParsingError

from showtable.tools.errors import ShowTableError
from showtable.tools.services import download_errors

_WEIGHTS = re.compile(r"[^/]+/[^/.]+\.safetensors")  # A second dot marks a variant, which is not fetched.
_SMALLER = "Name a smaller model, such as diffusers:black-forest-labs/FLUX.2-klein-4B, or a hosted one."


class _File(NamedTuple):
    name: str
    size: int
    parameters: int


def check_room(models: Mapping[str, bool]) -> None:
    """State what these models need together, or refuse them. Each maps to whether it will run in FP8."""
    download = memory = 0
    for model, fp8 in models.items():
        local = Path(model).is_dir()
        for file in _in_folder(Path(model)) if local else _on_hub(model):
            memory += file.parameters * (1 if fp8 and file.name.startswith("transformer/") else 2)
            if not local and not isinstance(hub.try_to_load_from_cache(model, file.name), str):
                download += file.size
    names, store = " and ".join(models), Path(hub.constants.HF_HUB_CACHE).absolute()
    free = shutil.disk_usage(next(folder for folder in (store, *store.parents) if folder.exists())).free
    if memory > (total := _memory()):
        raise ShowTableError(
            f"Running {names} takes {_gb(memory)} of memory, and this machine has {_gb(total)}, "
            f"counting swap and its GPU. {_SMALLER}"
        )
    if download > free:
        raise ShowTableError(
            f"Running {names} takes a download of {_gb(download)}, and {store} has {_gb(free)} free. "
            "Free some space, or set HF_HOME to a larger disk."
        )
    if download:  # Not as progress, which the next step overwrites and a batch does not show.
        sizes = f"{names}: {_gb(download)} to download, and {_gb(memory)} of memory to run."
        logging.getLogger(__name__).warning(sizes)


def _in_folder(folder: Path) -> list[_File]:
    files = []
    with suppress(OSError, SafetensorsParsingError, ValueError):  # Loading says what is wrong with it.
        for path in folder.glob("*/*"):
            if _WEIGHTS.fullmatch(name := path.relative_to(folder).as_posix()):
                header = hub.parse_local_safetensors_file_metadata(path)
                files.append(_File(name, 0, sum(header.parameter_count.values())))
    return files


@cache
def _on_hub(model: str) -> list[_File]:
    """Only each file's header is read. Its size would mislead, as float32 weights load at half of it."""
    files = []
    with suppress(*download_errors(), SafetensorsParsingError):  # Offline, the model may be in the cache.
        for file in hub.model_info(model, files_metadata=True, timeout=10).siblings or ():
            if _WEIGHTS.fullmatch(file.rfilename):
                header = hub.parse_safetensors_file_metadata(model, file.rfilename, timeout=10)
                files.append(_File(file.rfilename, file.size or 0, sum(header.parameter_count.values())))
    return files


def _memory() -> int:
    gpu = torch.cuda.get_device_properties().total_memory if torch.cuda.is_available() else 0
    return int(psutil.virtual_memory().total + psutil.swap_memory().total + gpu)


def _gb(size: int) -> str:
    return f"{size / 1e9:.1f} GB"
