"""Many tables, a picture each, on every core or on a Ray cluster. A later run redoes only what changed."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

from showtable import __version__
from showtable.agent.settings import Settings
from showtable.batch.drawing import draw, is_intact
from showtable.batch.gallery import GALLERY, write_gallery
from showtable.batch.pictures import not_ours, release_unused_names, sparing_other_files
from showtable.batch.results import RESULTS, Result, read_results, write_results
from showtable.batch.sources import find_tables
from showtable.tools.errors import InputError
from showtable.tools.files import writing_to
from showtable.tools.jobs import Job, Outcome, Pool, run_jobs

__all__ = ["Result", "read_results", "run_batch"]

LOG = ".resume.jsonl"
MODEL_CONCURRENCY = 4
TABLES_WORTH_A_PROCESS = 20
"""A worker process takes as long to start as this many pictures take to draw."""


def run_batch(
    tables: Path | Iterable[Job],
    out: Path,
    settings: Settings,
    *,
    workers: int | None = None,
    ray: str | None = None,
    total: int | None = None,
    encoding: str | None = None,
) -> Counter[str]:
    """Write `out/<id>.png`, results.jsonl and a gallery. Returns how many have each status, and `reused`.

    `tables` is a folder, a JSONL file of {id, topic, table}, or jobs with such payloads.
    """
    key = __version__, settings.fingerprint()
    jobs, total = find_tables(tables, out, encoding) if isinstance(tables, Path) else (tables, total)
    _claim(out)
    counts: Counter[str] = Counter()
    with ExitStack() as stack:
        stack.callback(release_unused_names, out)
        work: Callable[[Job], Any] = partial(draw, settings, out)
        pool: Pool = "threads"
        if ray:
            from showtable.batch.cluster import Cluster, connected

            stack.enter_context(connected(ray))
            cluster = stack.enter_context(Cluster(settings, out, workers, MODEL_CONCURRENCY))
            work, workers, pool = cluster.draw, cluster.threads, lambda: cluster
        elif settings.uses_model:  # threads share one loaded model, and mostly wait
            workers = workers or MODEL_CONCURRENCY
        else:
            workers = workers or min(_cores(), 1 + total // TABLES_WORTH_A_PROCESS if total else _cores())
            pool = "processes" if workers > 1 else "threads"
        outcomes = run_jobs(
            sparing_other_files(jobs, out, out / LOG, settings.format),
            work,
            out / LOG,
            config=key,
            intact=partial(is_intact, out),
            workers=workers,
            pool=pool,
            label="Drawing",
            total=total,
        )
        stack.enter_context(closing(outcomes))
        write_results(out, _results(outcomes, counts))
    write_gallery(out, counts)
    return counts


def _claim(out: Path) -> None:
    """The log marks the folder's results and gallery as ours to replace."""
    with writing_to(out):
        for name in RESULTS, GALLERY:
            if (out / name).exists() and not (out / LOG).exists():
                raise InputError(not_ours(out / name))
        out.mkdir(parents=True, exist_ok=True)
        (out / LOG).touch()


def _results(outcomes: Iterable[Outcome], counts: Counter[str]) -> Iterator[Result]:
    for outcome in outcomes:
        if outcome.error is None:
            result = Result.model_validate(outcome.result["result"])
        else:
            result = Result(id=outcome.id, status="failed", error=outcome.error)
        counts[result.status] += 1
        counts["reused"] += outcome.reused
        yield result


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
