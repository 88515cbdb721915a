"""Run one function over a stream of items, concurrently, with a JSONL log that a later run resumes from.

Only the jobs in flight and one small index entry a job are held in memory.
"""

import hashlib
import json
import multiprocessing
import os
import re
import signal
import threading
import unicodedata
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from showtable.tools.errors import InputError, ShowTableError
from showtable.tools.files import write_atomic, writing_to
from showtable.tools.progress import progress
from showtable.tools.services import redact

VERSION = 1
_LINE_START = b'{"version": %d, "id": ' % VERSION
Pool = Literal["threads", "processes"] | Callable[[], futures.Executor]


class Job(NamedTuple):
    id: str
    payload: Any = None
    """Everything that the result depends on, as JSON data or bytes. If it changes, the job is redone."""
    error: str | None = None
    """Why the item could not be read. Such a job fails without being run."""


class Outcome(NamedTuple):
    id: str
    result: Any = None
    """What the work returned, as JSON data."""
    error: str | None = None
    reused: bool = False


def run_jobs(
    jobs: Iterable[Job],
    work: Callable[[Job], Any],
    log: Path,
    *,
    config: object = None,
    intact: Callable[[Any], bool] = lambda result: True,
    workers: int = 1,
    pool: Pool = "threads",
    label: str = "",
    total: int | None = None,
) -> Generator[Outcome, None, None]:
    """Yield each job's outcome in the order given. Nothing runs until this is iterated.

    A logged result is reused if its payload and `config` (JSON data) are unchanged and it is still `intact`
    (its files exist, say). Failures are tried again on the next run. For processes, `work` must pickle.
    """
    if workers < 1:
        raise InputError(f"The number of workers must be 1 or more, not {workers}.")
    waiting: deque[str | Outcome] = deque()
    reused: set[str] = set()
    seen: set[str] = set()
    with (
        closing(_Log(log)) as book,
        progress(label, total) as advance,
        closing(_Workers(work, workers, pool, book, advance)) as crew,
    ):

        def finished() -> Iterator[Outcome]:
            while waiting and waiting[0] not in crew.ids:
                head = waiting.popleft()
                yield head if isinstance(head, Outcome) else book.read(head)._replace(reused=head in reused)

        for job in jobs:
            key = fingerprint(job.payload, config)
            name = file_stem(job.id).casefold()  # macOS and Windows would give "A" and "a" one file
            if name in seen:
                waiting.append(Outcome(job.id, error=f"The id {job.id!r} is used more than once."))
                advance(True)
            else:
                seen.add(name)
                waiting.append(job.id)
                if job.error:
                    book.write(key, Outcome(job.id, error=job.error))
                    advance(True)
                elif book.has(job.id, key) and intact(book.read(job.id).result):
                    reused.add(job.id)
                    advance(False)
                else:
                    crew.submit(job, key)
            yield from finished()
        while crew.ids:
            crew.collect()
            yield from finished()


def read_jobs(path: Path) -> Iterator[Job]:
    """One job a line of a JSONL file, with its object as payload. The id defaults to the line number."""
    for number, line in _lines(path):
        try:
            item = json.loads(line)
        except (ValueError, RecursionError) as error:
            yield Job(f"line-{number}", error=f"Line {number} of {path} is not JSON: {error}")
            continue
        if isinstance(item, dict):
            yield Job(str(number if item.get("id") in (None, "") else item["id"]), item)
        else:
            yield Job(f"line-{number}", error=f"Line {number} of {path} is not a JSON object.")


def count_jobs(path: Path) -> int | None:
    """How many jobs `read_jobs` will yield. None for a pipe, which counting would use up."""
    return sum(1 for _ in _lines(path)) if path.is_file() else None


def read_outcomes(log: Path) -> Iterator[Outcome]:
    """The latest outcome of every job in a log."""
    return map(_outcome, _lines_at(log, _index(log)))


def file_stem(job_id: str) -> str:
    """A file name for an id: the id itself where that is safe on any system, else a slug and a hash."""
    plain = re.fullmatch(r"\w([\w .,()+&'@=-]*[\w)])?", job_id) and unicodedata.is_normalized("NFC", job_id)
    # Windows keeps device names, and x.p2.png is the second page of x.
    reserved = re.search(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)|\.p\d+$", job_id)
    if plain and not reserved and len(job_id.encode()) <= 200:
        return job_id
    return re.sub(r"\W+", "_", job_id)[:40] + "-" + fingerprint(job_id)[:12]


def fingerprint(*values: object) -> str:
    """A digest of JSON data, which may also hold bytes and paths."""

    def digest(value: object) -> str:
        return hashlib.sha256(value).hexdigest() if isinstance(value, bytes) else str(value)

    return digest(json.dumps(values, sort_keys=True, default=digest).encode())[:24]


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    try:
        with path.open("rb") as file:
            yield from ((number, line) for number, line in enumerate(file, 1) if line.strip())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def _lines_at(log: Path, index: dict[str, tuple[str | None, int]]) -> Iterator[bytes]:
    with log.open("rb") as file:
        for _, offset in index.values():
            file.seek(offset)
            yield file.readline()


def _outcome(line: bytes) -> Outcome:
    entry = json.loads(line)
    return Outcome(entry["id"], entry["result"], entry["error"])


def _index(log: Path) -> dict[str, tuple[str | None, int]]:
    """Each id's latest line: its key (None if it failed) and its offset."""
    index, offset = {}, 0
    with log.open("rb") as file:
        for line in file:
            try:
                if line.endswith(b"\n"):  # otherwise a kill cut it short
                    entry = json.loads(line)
                    index[entry["id"]] = (None if entry["error"] else entry["key"], offset)
                known = _LINE_START.startswith(line[: len(_LINE_START)])
            except (ValueError, KeyError, TypeError):
                known = False
            if not known:
                raise InputError(f"{log} is not a version {VERSION} results file. Move it away.")
            offset += len(line)
    return index


class _Log:
    """An append-only file of outcomes, cut back to one line an id when it is closed."""

    def __init__(self, path: Path) -> None:
        self.path, self.superseded = path, False
        with writing_to(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            self.index = _index(path) if path.exists() else {}
            self.file = path.open("a+b")
        self.file.seek(max((offset for _, offset in self.index.values()), default=0))
        self.file.truncate(self.file.tell() + len(self.file.readline()) if self.index else 0)

    def has(self, job_id: str, key: str) -> bool:
        return job_id in self.index and self.index[job_id][0] == key

    def read(self, job_id: str) -> Outcome:
        self.file.seek(self.index[job_id][1])
        return _outcome(self.file.readline())

    def write(self, key: str, outcome: Outcome) -> None:
        job_id, result, error, _ = outcome
        entry = {"version": VERSION, "id": job_id, "key": key, "result": result, "error": error}
        offset = self.file.seek(0, 2)
        with writing_to(self.path):
            self.file.write(json.dumps(entry).encode() + b"\n")
            self.file.flush()
        self.superseded |= job_id in self.index
        self.index[job_id] = (None if error else key, offset)

    def close(self) -> None:
        with writing_to(self.path):
            self.file.close()
        if self.superseded:
            write_atomic(self.path, _lines_at(self.path, self.index))


class _Workers:
    """A pool with a bounded queue, which logs each job as it ends and outlives a crashed process."""

    def __init__(
        self, work: Callable[[Job], Any], count: int, pool: Pool, log: _Log, advance: Callable[[bool], None]
    ) -> None:
        self.work, self.limit, self.log, self.advance = work, 2 * count, log, advance
        if pool == "threads":
            pool = partial(futures.ThreadPoolExecutor, count)
        elif pool == "processes":
            pool = partial(futures.ProcessPoolExecutor, count, multiprocessing.get_context("spawn"), _tether)
        self.start: Callable[[], futures.Executor] = pool
        self.executor: futures.Executor | None = None
        self.running: dict[futures.Future[Any], tuple[Job, str]] = {}

    @property
    def ids(self) -> list[str]:
        return [job.id for job, _ in self.running.values()]

    def submit(self, job: Job, key: str) -> None:
        self.running[self._begin(job)] = job, key
        self.collect(None if len(self.running) >= self.limit else 0)

    def collect(self, timeout: float | None = None) -> None:
        done, _ = futures.wait(self.running, timeout, futures.FIRST_COMPLETED)
        if not any(map(_crashed, done)):
            for future in done:
                self._record(future, *self.running.pop(future))
            return
        # A dead process fails every job in its pool. Run those one at a time to find the one to blame.
        self._stop()
        for future in list(self.running):
            job, key = self.running.pop(future)
            if _crashed(future) and _crashed(future := self._begin(job)):
                self._stop()
            self._record(future, job, key)

    def close(self) -> None:
        """On an interrupt, drop what has not begun and keep what has: it may have been paid for."""
        for future in self.running:
            future.cancel()
        self._stop()
        for future, (job, key) in self.running.items():
            if not future.cancelled() and not future.exception():
                self._record(future, job, key)

    def _begin(self, job: Job) -> futures.Future[Any]:
        self.executor = self.executor or self.start()
        try:
            return self.executor.submit(self.work, job)
        except futures.BrokenExecutor as error:
            future: futures.Future[Any] = futures.Future()
            future.set_exception(error)
            return future

    def _stop(self) -> None:
        if self.executor:
            self.executor.shutdown()
            self.executor = None

    def _record(self, future: futures.Future[Any], job: Job, key: str) -> None:
        error = future.exception()
        if error is None:
            self.log.write(key, Outcome(job.id, future.result()))
        else:
            kind = "" if isinstance(error, ShowTableError) else f"{type(error).__name__}: "
            self.log.write(key, Outcome(job.id, error=f"{kind}{redact(error)}"))
        self.advance(error is not None)


def _tether() -> None:
    """In a worker process: leave Ctrl-C to the parent, and do not outlive it."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


def _crashed(future: futures.Future[Any]) -> bool:
    return isinstance(future.exception(), futures.BrokenExecutor)
