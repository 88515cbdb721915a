"""The tables of a batch, read one at a time from a folder or a JSONL file."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from showtable.batch.gallery import GALLERY
from showtable.batch.results import RESULTS
from showtable.tools.errors import InputError
from showtable.tools.jobs import Job, count_jobs, read_jobs
from showtable.tools.tables.limits import MAX_BYTES

SUFFIXES = (".md", ".markdown", ".txt", ".csv", ".tsv", ".xlsx", ".xlsm", ".html", ".htm", ".json", ".jsonl")


def find_tables(source: Path, out: Path, encoding: str | None) -> tuple[Iterator[Job], int | None]:
    """The jobs, and how many there are if that can be known."""
    if source.is_dir():
        names = _table_files(source, (RESULTS, GALLERY) if source.resolve() == out.resolve() else ())
        if not names:
            raise InputError(f"{source} holds no table files ({' '.join(SUFFIXES)}).")
        return map(_printable, _from_files(source, names, encoding)), len(names)
    if not source.exists():
        raise InputError(f"There is no folder or file {source}.")
    if source.suffix.lower() in set(SUFFIXES) - {".json", ".jsonl", ".txt"}:
        raise InputError(f"A batch is a folder or a JSONL file. For one table: showtable --table {source}")
    if encoding:
        raise InputError("--encoding is for a folder of tables: JSONL is always UTF-8.")
    if (total := count_jobs(source)) == 0:
        raise InputError(f"{source} is empty.")
    return map(_printable, map(_from_line, read_jobs(source))), total


def _table_files(folder: Path, ours: tuple[str, ...]) -> list[str]:
    try:
        names = [path.name for path in folder.iterdir() if path.suffix.lower() in SUFFIXES]
    except OSError as error:
        raise InputError(f"Cannot read {folder}: {error.strerror}.") from error
    # Excel keeps ~$name.xlsx beside an open workbook.
    return sorted(name for name in names if not name.startswith((".", "~$")) and name not in ours)


def _from_files(folder: Path, names: list[str], encoding: str | None) -> Iterator[Job]:
    stems = Counter(Path(name).stem.casefold() for name in names)
    for name in names:
        path = folder / name
        job_id = path.stem if stems[path.stem.casefold()] == 1 else name
        try:
            with path.open("rb") as file:
                job = Job(job_id, {"name": name, "table": file.read(MAX_BYTES + 1), "encoding": encoding})
        except OSError as error:
            job = Job(job_id, error=f"Cannot read {path}: {error.strerror}.")
        yield job


def _printable(job: Job) -> Job:
    """A file name in another encoding, or half of a JSON escape, cannot be written to the results."""

    def mended(text: str) -> str:
        return text.encode(errors="backslashreplace").decode()

    return Job(mended(job.id), job.payload, job.error and mended(job.error))


def _from_line(job: Job) -> Job:
    """Keep only what the picture depends on, so that a change to another field redoes nothing."""
    if job.error:
        return job
    table, topic = job.payload.get("table"), job.payload.get("topic")
    if table is None:
        return Job(job.id, error='The line has no "table".')
    text = table if isinstance(table, str) else json.dumps(table)
    return Job(job.id, {"topic": "" if topic is None else str(topic), "table": text})
