"""A run's pictures on disk. Each is named by what was asked for, so none is bought twice."""

import io
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path

import numpy as np
from PIL.Image import Image, frombuffer

from showtable.agent.figure import Draft
from showtable.agent.job import Job
from showtable.agent.stage import Stage
from showtable.agent.tracing import model_span
from showtable.tools.audit.images import open_image
from showtable.tools.errors import require
from showtable.tools.files import page_paths, write_atomic, write_together
from showtable.tools.jobs import fingerprint
from showtable.tools.services import AccountError
from showtable.tools.vector.export.png import borrowed_pixels, encode_pixels
from showtable.tools.vector.scene import Scene

PAINTED = "painted"
LARGEST_PNG_VIEW = 500_000


def generated(stage: Stage, prompt: str, size: tuple[int, int], seed: int, count: int = 1) -> list[str]:
    """The names of up to `count` paintings."""
    generator, names = stage.job.generator, [_name(PAINTED, prompt, size, seed, n) for n in range(count)]
    buy = partial(generator.generate, prompt, size, seed, count, stage.report)
    return _bought(stage, generator.name, prompt, names, buy)


def edited(stage: Stage, source: str, instruction: str, seed: int) -> str:
    def edit() -> list[Image]:
        return [stage.job.editor.edit(opened(stage.job, source), instruction, seed, stage.report)]

    name = _name(PAINTED, source, instruction, seed)
    return _bought(stage, stage.job.editor.name, instruction, [name], edit)[0]


def keep_image(job: Job, name: str, image: Image) -> str:
    write_atomic(job.picture_path(name), encode_pixels(np.asarray(image)))
    job.keep(("image", name), lambda: image)
    return name


def keep_pages(job: Job, kind: str, identity: str, pages: Sequence[bytes]) -> str:
    name = _name(kind, identity)
    write_together(dict(zip(page_paths(job.picture_path(name), len(pages)), pages, strict=True)))
    return name


def opened(job: Job, name: str) -> Image:
    return job.keep(("image", name), lambda: open_image(job.picture_path(name)))


def painted_page(job: Job, scene: Scene) -> bytes:
    """The scene as a PNG. Its view is made while the pixels are at hand, since decoding them is slow."""
    cv2 = require("cv2", "ocr")
    with borrowed_pixels(scene) as pixels:
        page = encode_pixels(cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB), scene.alt_text)
        _view(job, page, lambda: frombuffer("RGBX", (scene.width, scene.height), pixels, "raw", "RGBX", 0, 1))
    return page


def views(job: Job, draft: Draft) -> list[bytes]:
    """The draft's pages for a request or a web page."""

    def view(path: Path) -> bytes:
        return _view(job, path.read_bytes(), lambda: opened(job, path.stem))

    paths = page_paths(job.picture_path(draft.picture), draft.pages)
    return job.keep(("views", draft.picture), lambda: [view(path) for path in paths if path.exists()])


def _view(job: Job, page: bytes, image: Callable[[], Image]) -> bytes:
    """Painted pages pack badly, and go as fine JPEGs."""

    def jpeg() -> bytes:
        image().save(file := io.BytesIO(), "JPEG", quality=92, subsampling=0)
        return file.getvalue()

    return page if len(page) <= LARGEST_PNG_VIEW else job.keep(("view", page), jpeg)


def require_ocr() -> None:
    for library in ("onnxruntime", "rapidocr", "cv2"):
        require(library, "ocr")


def _name(kind: str, *request: object) -> str:
    return f"{kind}-{fingerprint(*request)[:12]}"


def _bought(
    stage: Stage, model: str, prompt: str, names: list[str], buy: Callable[[], list[Image]]
) -> list[str]:
    job = stage.job
    if owned := list(takewhile(lambda name: job.picture_path(name).exists(), names)):
        return owned
    if stage.ledger.account_refused:
        raise AccountError("Nothing more was bought, as a key or an account was refused.")
    stage.usage.calls += 1
    with model_span(model, prompt=prompt) as span:
        images = buy()
        for image in images:
            stage.usage.add(image.info.get("model", model), image.info)
        if span:
            span.end(outputs={"pictures": names[: len(images)]})
    return [keep_image(job, name, image) for name, image in zip(names, images, strict=False)]
