"""How well OCR audits: our own pictures, clean and with one planted fault, sharp and degraded."""

import io
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image, ImageFilter

from showtable.bench import misstatements
from showtable.bench.items import count_items, read_items
from showtable.bench.ocr_judge import auditor_source
from showtable.tools.audit.picture import audit_picture
from showtable.tools.jobs import Job, run_jobs
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import load, read_table
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.drawing import draw
from showtable.tools.vector.export import encode
from showtable.tools.vector.faults import Kind, Planted, plant
from showtable.tools.vector.scene import Scene, Text
from showtable.tools.vector.scene.points import data_of


def _plant(kind: Kind, scene: Scene, document: Document, rng: Random) -> Planted | None:
    return plant(scene, document, kind, rng)


_SHARED: tuple[Kind, ...] = (
    "wrong_digit",
    "missing_label",
    "garbled_text",
    "invented_number",
    "swapped_values",
)
PLANTERS: dict[str, Callable[[Scene, Document, Random], Planted | None]] = {
    **{kind: partial(_plant, kind) for kind in _SHARED},
    "wrong_scale": misstatements.wrong_scale,
    "wrong_unit": misstatements.wrong_unit,
    "wrong_subject": misstatements.wrong_subject,
    "round_invention": misstatements.round_invention,
}
KINDS = tuple(PLANTERS)
COPIES = ("sharp", "degraded")
BLUR, JPEG_QUALITY = 1.0, 50

Counts = dict[str, dict[str, dict[str, int]]]
"""By kind of fault (or `clean`), then by copy: `pictures` and `accused`."""


def measure_auditor(tables: Path, out: Path, *, every: int = 1, workers: int = 1, seed: int = 0) -> Counts:
    """A fault counts as caught only if it brings a finding that the clean picture does not have."""
    outcomes = run_jobs(
        _trials(tables, every, seed),
        _audit,
        out / "planted.jsonl",
        config=[auditor_source(), BLUR, JPEG_QUALITY],
        workers=workers,
        label="Auditing",
        total=count_items(tables, every),
    )
    pictures: Counter[str] = Counter()
    accused: Counter[tuple[str, str]] = Counter()
    for result in (outcome.result for outcome in outcomes if not outcome.error):
        pictures.update(["clean", result["kind"]])
        for copy in COPIES:
            clean, faulty = result[copy]
            accused["clean", copy] += bool(clean)
            accused[result["kind"], copy] += bool(set(faulty) - set(clean))
    return {
        kind: {copy: {"pictures": pictures[kind], "accused": accused[kind, copy]} for copy in COPIES}
        for kind in (*KINDS, "clean")
        if pictures[kind]
    }


def degraded(png: bytes) -> bytes:
    image = Image.open(io.BytesIO(png)).convert("RGB").filter(ImageFilter.GaussianBlur(BLUR))
    image.save(jpeg := io.BytesIO(), "JPEG", quality=JPEG_QUALITY)
    return jpeg.getvalue()


def scenes_for(document: Document, topic: str) -> list[Scene]:
    return draw(load(document), None, Brief(topic=topic)).scenes


def _trials(tables: Path, every: int, seed: int) -> Iterator[Job]:
    """Each table takes the next kind of fault that its picture can have."""
    kinds = cycle(KINDS)
    for item in read_items(tables, every):
        if item.error:
            continue
        document = read_table(item.payload["table"])
        first, *rest = scenes = scenes_for(document, item.payload["topic"])
        if not _prints_each_value(scenes):  # the audit would be right to miss some
            continue
        rng = Random(f"{seed}/{item.id}")
        for _, kind in zip(KINDS, kinds, strict=False):
            if fault := PLANTERS[kind](first, document, rng):
                pictures = [encode(pages, "png") for pages in (scenes, [fault.scene, *rest])]
                yield Job(
                    item.id, item.payload | {"kind": kind, "mend": fault.instruction, "pictures": pictures}
                )
                break


def _prints_each_value(scenes: list[Scene]) -> bool:
    """An axis may stand in for values, and points that meet may share one figure."""
    marks = [mark for scene in scenes for mark in scene.marks]
    printed = {mark.cells[0] for mark in marks if isinstance(mark, Text) and mark.cells}
    return all(datum.cell in printed for mark in marks for datum in data_of(mark))


def _audit(job: Job) -> dict[str, Any]:
    document, topic = read_table(job.payload["table"]), job.payload["topic"]

    def findings(pages: list[bytes]) -> list[str]:
        return [finding.message for finding in audit_picture(pages, document, topic)]

    return {
        "kind": job.payload["kind"],
        "mend": job.payload["mend"],
        "sharp": [findings(pages) for pages in job.payload["pictures"]],
        "degraded": [findings([degraded(page) for page in pages]) for pages in job.payload["pictures"]],
    }
