"""One table of a batch: drawing it, and knowing later whether it must be drawn again."""

from pathlib import Path
from typing import Any

from showtable.agent.settings import Settings
from showtable.batch.results import Result, move_paths
from showtable.tools.jobs import Job, file_stem, fingerprint


def draw(settings: Settings, out: Path, job: Job) -> dict[str, Any]:
    # Imported here, as a process that only hands out jobs needs neither.
    from showtable.graphs.run import run
    from showtable.tools.tables.read import load

    topic = job.payload.get("topic") or ""
    table = load(job.payload["table"], name=job.payload.get("name", ""), encoding=job.payload.get("encoding"))
    out = out.absolute()
    figure = run(table, topic, settings, out=out / f"{file_stem(job.id)}.{settings.format}")
    digests = {path.name: fingerprint(path.read_bytes()) for path in figure.files}
    move_paths(figure, lambda path: path.relative_to(out) if path.is_relative_to(out) else path)
    if not settings.uses_model:
        figure.usage = {}  # only timings, which would make two equal batches differ
    result = Result(
        id=job.id,
        topic=topic or table.title or table.blocks[0].title or table.fallback_title,
        status=figure.status,
        figure=figure,
    )
    return {"result": result.model_dump(mode="json"), "digests": digests}


def is_intact(out: Path, drawn: dict[str, Any]) -> bool:
    """Are its files as they were written, and did no model's outage cut it short?"""
    if drawn["result"]["figure"]["stop_reason"] in ("failed", "interrupted"):
        return False
    return all(
        (out / name).is_file() and fingerprint((out / name).read_bytes()) == digest
        for name, digest in drawn["digests"].items()
    )
