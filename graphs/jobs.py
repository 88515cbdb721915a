"""Where a node gets its Job, which is too heavy for a checkpoint."""

import threading
from collections.abc import Callable
from typing import Any, Protocol

from showtable.agent.job import RECORDS, Job
from showtable.agent.settings import Settings
from showtable.graphs.state import Request
from showtable.tools.tables.read import load

MOST_JOBS_HELD = 64


class Jobs(Protocol):
    def find(self, request: Request, long_table: str, context: Any) -> Job: ...

    def release(self, request: Request) -> None:
        """The run has ended, or waits for a person."""


class JobInContext(Jobs):
    """For our own front doors, whose tables and files no graph input may name."""

    def find(self, request: Request, long_table: str, context: Job) -> Job:
        return context

    def release(self, request: Request) -> None:
        pass


class JobsFromRequests(Jobs):
    """For a graph in other hands. A Job is built from the state, and held while its run goes on."""

    def __init__(self, settings: Settings, with_options: Callable[[Settings, Any], Settings] | None = None):
        """`with_options` is given only on a server: it checks a caller's options, and applies them."""
        self._settings, self._with_options = settings, with_options
        self._held: dict[str, tuple[Request, str, Job]] = {}
        self._lock = threading.Lock()

    def find(self, request: Request, long_table: str, context: Any) -> Job:
        if (held := self._held.get(request.id)) and held[:2] == (request, long_table):
            return held[2]
        remote = self._with_options
        settings = remote(self._settings, request.options) if remote else self._settings
        name = f"figure-{request.id}"
        record = settings.out_dir / RECORDS / name if settings.uses_model else None
        job = Job(
            load(long_table or request.table),
            request.topic,
            settings,
            name,
            record=record,
            remote=bool(remote),
        )
        with self._lock:
            self._held[request.id] = request, long_table, job
            if len(self._held) > MOST_JOBS_HELD:  # runs that were cancelled
                del self._held[next(iter(self._held))]
        return job

    def release(self, request: Request) -> None:
        with self._lock:
            self._held.pop(request.id, None)
