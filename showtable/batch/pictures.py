"""Which pictures in a folder are a batch's own, and so may be replaced."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from showtable.tools.files import write_atomic
from showtable.tools.jobs import Job, file_stem, read_outcomes

LISTING = ".pictures"


def sparing_other_files(jobs: Iterable[Job], out: Path, log: Path, format: str) -> Iterator[Job]:
    """The jobs, with an error on each whose picture would replace a file that no batch wrote.

    A name is listed before its picture is drawn, so that a kill leaves no picture unlisted.
    """
    own = _listed(out) | {
        name for done in read_outcomes(log) if done.result for name in done.result["digests"]
    }
    with (out / LISTING).open("a", encoding="utf-8", buffering=1) as listing:
        for job in jobs:
            name = f"{file_stem(job.id)}.{format}"
            if name not in own and os.path.lexists(out / name):
                yield Job(job.id, error=job.error or not_ours(out / name))
            else:
                print(name, file=listing)
                yield job


def release_unused_names(out: Path) -> None:
    names = sorted(name for name in _listed(out) if (out / name).exists())
    write_atomic(out / LISTING, (f"{name}\n".encode() for name in names))


def not_ours(path: Path) -> str:
    return f"{path} is not from a batch. Move it, or name another --out."


def _listed(out: Path) -> set[str]:
    path = out / LISTING
    return set(path.read_text(encoding="utf-8").splitlines()) if path.exists() else set()
