"""One table of a batch: drawing it, and knowing later whether it must be drawn again."""

from pathlib import Path
from typing import Any, get_args

from showtable import __version__
from showtable.agent.record import name_of
from showtable.agent.settings import Settings
from showtable.batch.results import Result, move_paths
from showtable.tools.diffusion.spec import Role, split_spec
from showtable.tools.jobs import Job, file_stem, fingerprint
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import page_size
from showtable.tools.vector.design.themes import theme_for


def draw(settings: Settings, out: Path, job: Job) -> dict[str, Any]:
    # Imported here, as a process that only hands out jobs needs neither.
    from showtable.graphs.run import run
    from showtable.tools.tables.read import read_table

    topic = job.payload.get("topic") or ""
    document = read_table(job.payload["table"], name=job.payload.get("name", ""))
    out = out.absolute()
    figure = run(document, topic, settings, out=out / f"{file_stem(job.id)}.{settings.format}")
    digests = {path.name: fingerprint(path.read_bytes()) for path in figure.files}
    move_paths(figure, lambda path: path.relative_to(out) if path.is_relative_to(out) else path)
    if not settings.uses_model:
        figure.usage = {}  # only timings, which would make two equal batches differ
    result = Result(id=job.id, topic=topic or document.title, status=figure.status, figure=figure)
    return {"result": result.model_dump(mode="json"), "digests": digests}


def is_intact(out: Path, drawn: dict[str, Any]) -> bool:
    """Are its files as they were written, and did no model's outage cut it short?"""
    if drawn["result"]["figure"]["stop_reason"] in ("failed", "interrupted"):
        return False
    return all(
        (out / name).is_file() and fingerprint((out / name).read_bytes()) == digest
        for name, digest in drawn["digests"].items()
    )


def settings_key(settings: Settings) -> object:
    """All that a picture depends on, beside its table. Refuses a bad size or theme once, not once a table."""
    page_size(settings.size)
    theme = settings.theme and theme_for(Design.model_construct(), settings.brief(""))  # type: ignore[call-arg]
    chosen = {
        name: name_of(value) for name, value in settings if name not in ("out_dir", "config", "timeout")
    }
    changed = [
        file.stat().st_mtime_ns for path in local_models(settings).values() for file in files_in(Path(path))
    ]
    return __version__, chosen, changed, repr(theme)


def local_models(settings: Settings) -> dict[str, str]:
    """The settings that name weights or a picture on this machine's disk, and the path as typed."""
    named = {name: getattr(settings, name) for name in ("rewriter", "reward", "editor_lora", "image")}
    return {
        name: str(path)
        for name, path in (named | _pipelines(settings)).items()
        if path and Path(path).exists()
    }


def runs_locally(settings: Settings) -> bool:
    """Is any model loaded by the process that draws, as opposed to called over the network?"""
    roles = settings.generator, settings.editor
    in_python = any(callable(role) or str(role).startswith("python:") for role in roles)
    loaded = {"rewriter", "reward"} & local_models(settings).keys() or _pipelines(settings)
    return bool(loaded or in_python or (settings.paper and not all(roles)))


def _pipelines(settings: Settings) -> dict[str, str]:
    specs = {
        name: spec for name in get_args(Role) if str(spec := getattr(settings, name)).startswith("diffusers")
    }
    return {name: split_spec(spec, name)[1] for name, spec in specs.items()}


def files_in(path: Path) -> list[Path]:
    return sorted(file for file in (path, *path.rglob("*")) if file.is_file())
