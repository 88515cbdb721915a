"""`bench run`: the pictures of one configuration, as a folder that `bench score` can judge."""

import json
from functools import partial
from pathlib import Path
from typing import NamedTuple

from showtable.agent.figure import Figure
from showtable.agent.settings import Settings
from showtable.batch import read_results, run_batch
from showtable.bench.baselines import BASELINES, bars_of
from showtable.bench.items import count_items, pages_of, read_items, round_folder, round_folders
from showtable.bench.written import LISTING, Written, not_ours
from showtable.tools.errors import InputError
from showtable.tools.files import write_atomic
from showtable.tools.jobs import Job, file_stem, run_jobs
from showtable.tools.tables.read import read_table


class Drawn(NamedTuple):
    pictures: int
    failures: list[str]


def run_settings(
    settings: Settings, tables: Path, out: Path, every: int = 1, workers: int | None = None
) -> Drawn:
    """The picture scored is the one that the product delivers. A run with a model also keeps each round."""
    if settings.format != "png":
        raise InputError(f"The benchmark scores PNG, not {settings.format}.")
    written = Written.resume(out)
    run_batch(read_items(tables, every), out, settings, workers=workers, total=count_items(tables, every))
    engines: dict[str, str] = {}
    failures = []
    rounds = settings.max_rounds + 1 if settings.uses_model else 0
    for result in read_results(out):
        if result.figure:
            engines[result.id] = result.figure.engine
        else:
            failures.append(f"{result.id}: {result.error}")
        for number in range(max(rounds, len(round_folders(out)))):
            pages = _draft_at(result.figure, number) if result.figure else []
            images = [page.read_bytes() for page in pages]
            written.note(out, written.place(out, round_folder(out, number), result.id, images))
    written.engines |= engines
    written.save(out)
    return Drawn(len(engines), failures)


def run_baseline(name: str, tables: Path, out: Path, every: int = 1, workers: int = 1) -> Drawn:
    """Draw the tables that fit a plain bar chart, and list them in `out/tables.jsonl`."""
    listing, written = out / LISTING, Written.resume(out)
    if listing.resolve() == tables.resolve():
        raise InputError(f"{listing} would be overwritten. Name another --out.")
    if not written.owns(out, listing):
        raise not_ours(listing)
    outcomes = run_jobs(
        read_items(tables, every),
        partial(_draw, name, out, written),
        out / ".baseline.jsonl",
        config=name,
        intact=lambda drawn: not drawn or bool(pages_of(out, drawn["id"])),
        workers=workers,
        pool="processes" if workers > 1 else "threads",
        label="Drawing",
        total=count_items(tables, every),
    )
    drawn, failures = [], []
    for outcome in outcomes:
        if outcome.error:
            failures.append(f"{outcome.id}: {outcome.error}")
        elif outcome.result:
            drawn.append(outcome.result)
            written.engines[outcome.id] = name
            if not outcome.reused or f"{file_stem(outcome.id)}.png" not in written.digests:
                written.note(out, pages_of(out, outcome.id)[:1])
    write_atomic(listing, "".join(json.dumps(item) + "\n" for item in drawn).encode())
    written.note(out, [listing])
    written.save(out)
    return Drawn(len(drawn), failures)


def _draw(name: str, out: Path, written: Written, job: Job) -> dict[str, str] | None:
    bars = bars_of(read_table(job.payload["table"]))
    written.place(out, out, job.id, [BASELINES[name](bars, job.payload["topic"])] if bars else [])
    return {"id": job.id, **job.payload} if bars else None


def _draft_at(figure: Figure, number: int) -> list[Path]:
    """The picture as it stood after that many rounds. One approved early stands for the later rounds too."""
    line = [
        draft for draft in figure.drafts if draft.engine == figure.drafts[0].engine and not draft.passed_over
    ]
    return next((draft.files for draft in reversed(line) if draft.round <= number), [])
