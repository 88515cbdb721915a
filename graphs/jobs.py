"""Where a node gets its Job, which is too heavy for a checkpoint."""

import threading
from collections.abc import Callable
from typing import Any, cast

from showtable.agent.job import RECORDS, Job
from showtable.agent.settings import Settings
from showtable.graphs.state import Request
from showtable.tools.errors import InputError
from showtable.tools.tables.read import load

MOST_JOBS_HELD = 64


class Jobs:
    """Builds each run's Job from its state, and holds it while the run goes on.

    With no `settings`, the Job is the graph's context: our own front doors have tables and files that
    no graph input may name. `with_options` is for a server: it checks a caller's options, and applies them.
    """

    def __init__(
        self, settings: Settings | None, with_options: Callable[[Settings, Any], Settings] | None = None
    ):
        self._settings, self._with_options = settings, with_options
        self._held: dict[str, tuple[Request, str, Job]] = {}
        self._lock = threading.Lock()

    def find(self, request: Request, long_table: str, context: Any) -> Job:
        if self._settings is None:
            return cast(Job, context)
        if (held := self._held.get(request.id)) and held[:2] == (request, long_table):
            return held[2]
        remote = self._with_options
        settings = remote(self._settings, request.options) if remote else self._settings
        try:
            table = load(long_table or request.table)
        except InputError as error:  # a server reports an error by its class's name
            raise InputError(str(error)) from None
        name = f"figure-{request.id}"
        record = settings.out_dir / RECORDS / name if settings.uses_model else None
        job = Job(table, request.topic, settings, name, record=record, remote=bool(remote))
        with self._lock:
            self._held[request.id] = request, long_table, job
            if len(self._held) > MOST_JOBS_HELD:  # runs that were cancelled
                del self._held[next(iter(self._held))]
        return job

    def release(self, request: Request) -> None:
        with self._lock:
            self._held.pop(request.id, None)
