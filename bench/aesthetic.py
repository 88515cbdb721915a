"""AQ: Aesthetic Predictor V2.5, a small head on SigLIP. The head is AGPL-3.0, so it is never shipped."""

import pickle
import threading
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
from PIL import Image

from showtable.bench.measures import Measure, Verdict
from showtable.tools.audit.images import open_image
from showtable.tools.errors import InputError, require

ENCODER = "google/siglip-so400m-patch14-384"
SIDE = 384


def aesthetic_measure(head: Path) -> Measure:
    model = Aesthetic(head)

    def judge(pages: Sequence[bytes], table: str, topic: str) -> Verdict:
        return Verdict(scores={"AQ": fmean(model.score(open_image(page)) for page in pages)})

    return Measure("aq", ("AQ",), judge, config=[head.read_bytes(), ENCODER], reads_table=False)


class Aesthetic:
    """Scores pictures from 1 to 10. Loads only what is already on this machine."""

    def __init__(self, head: Path) -> None:
        if not head.is_file():
            raise InputError(f"There is no aesthetic head at {head}. Run: showtable bench download")
        self._torch = torch = require("torch", "diffusion")
        transformers = require("transformers", "diffusion")
        try:
            # A chain of linear layers, stored as weight, bias, weight, bias...
            self._head = [t.float() for t in torch.load(head, "cpu", weights_only=True).values()]
        except (OSError, RuntimeError, EOFError, pickle.UnpicklingError) as error:
            raise InputError(f"{head} is not the head of Aesthetic Predictor V2.5.") from error
        # The checkpoint also holds a text tower, every weight of which would be reported as unused.
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        # Many CPUs have to emulate bfloat16, and then take a minute for each picture.
        device, dtype = ("cuda", torch.bfloat16) if torch.cuda.is_available() else ("cpu", torch.float32)
        try:
            model = transformers.SiglipVisionModel.from_pretrained(
                ENCODER, dtype=dtype, local_files_only=True
            )
        except OSError as error:
            raise InputError(f"{ENCODER} is not on this machine. Run: showtable bench download") from error
        self._encoder = model.to(device).eval()
        self._lock = threading.Lock()

    def score(self, image: Image.Image) -> float:
        torch = self._torch
        squashed = np.array(image.convert("RGB").resize((SIDE, SIDE), Image.Resampling.BICUBIC))
        pixels = torch.from_numpy(squashed).permute(2, 0, 1)[None] / 127.5 - 1
        with self._lock, torch.inference_mode():
            encoder = self._encoder
            pooled = encoder(pixel_values=pixels.to(encoder.device, encoder.dtype)).pooler_output
            x = torch.nn.functional.normalize(pooled.float().cpu())
            for weight, bias in zip(self._head[::2], self._head[1::2], strict=True):
                x = x @ weight.T + bias
        return float(x)
