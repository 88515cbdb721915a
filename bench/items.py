"""The benchmark's tables, and the pictures made for them."""

from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path

from showtable.tools.audit.images import pages_from
from showtable.tools.jobs import Job, file_stem, read_jobs


def read_items(tables: Path, every: int = 1) -> Iterator[Job]:
    """A job of `topic` and `table` for each line. With `every`, only ids that are multiples of it."""
    for job in read_jobs(tables):
        if every > 1 and not (job.id.isdecimal() and int(job.id) % every == 0):
            continue
        if job.error:
            yield job
        elif isinstance(table := job.payload.get("table"), str):
            yield Job(job.id, {"topic": str(job.payload.get("topic") or ""), "table": table})
        else:
            yield Job(job.id, error='The line has no "table" text.')


def count_items(tables: Path, every: int = 1) -> int | None:
    """None for a pipe, which counting would use up."""
    return None if tables.is_fifo() else sum(1 for _ in read_items(tables, every))


def pages_of(images: Path, item_id: str) -> list[Path]:
    return pages_from(images / f"{file_stem(item_id)}.png")


def round_folder(images: Path, number: int) -> Path:
    return images / f"round-{number}"


def round_folders(images: Path) -> list[Path]:
    return list(takewhile(Path.is_dir, (round_folder(images, number) for number in count())))
