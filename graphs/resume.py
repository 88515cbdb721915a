"""A run's folder and its SQLite checkpoints, so that a killed run carries on and repeats no paid call."""

import itertools
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from langgraph.checkpoint.sqlite import SqliteSaver

from showtable.agent.engines.pictures import PAINTED
from showtable.agent.job import RECORDS
from showtable.tools.errors import ShowTableError
from showtable.tools.files import writing_to
from showtable.tools.jobs import fingerprint

UNFINISHED = "unfinished"
"""The part of a record that exists only until its run ends."""


class Record:
    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder, self.unfinished, self.saver = folder, folder / UNFINISHED, SqliteSaver(connection)
        self.resumable = True

    @property
    def has_paintings(self) -> bool:
        return any(self.folder.glob(f"{PAINTED}-*.png"))


@contextmanager
def claimed_record(beside: Path, name: str, *request: object) -> Iterator[Record]:
    """This request's unfinished record if no other run is using it, or else a new one."""
    with _locked_folder(beside / RECORDS / f"{name[:50]}-{fingerprint(*request)[:12]}") as folder:
        path, record = folder / UNFINISHED / "checkpoints.sqlite", None
        try:
            with closing(sqlite3.connect(path, check_same_thread=False)) as connection:
                connection.executescript("PRAGMA locking_mode=EXCLUSIVE; PRAGMA synchronous=NORMAL;")
                yield (record := Record(folder, connection))
        except sqlite3.Error as error:
            raise ShowTableError(f"Cannot use {path}: {error}.") from error
        finally:
            if record and not record.resumable:
                shutil.rmtree(record.unfinished, ignore_errors=True)


@contextmanager
def _locked_folder(first: Path) -> Iterator[Path]:
    for folder in itertools.chain([first], (Path(f"{first}-{number}") for number in itertools.count(2))):
        lock = FileLock(path := Path(f"{folder}.lock"), blocking=False)
        try:
            with writing_to(folder), suppress(Timeout):
                lock.acquire()
                if not folder.exists():
                    (folder / UNFINISHED).mkdir(parents=True)
            if lock.is_locked and (folder / UNFINISHED).exists():
                yield folder
                return
        finally:
            if lock.is_locked:
                for remove in path.unlink, lock.release, folder.rmdir, folder.parent.rmdir:
                    with suppress(OSError):  # a folder goes only if it is empty
                        remove()
