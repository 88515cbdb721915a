"""A batch on Ray. Tables go out and files come back as messages, so no disk need be shared."""

import logging
import queue
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from showtable.agent.delivery import is_our_page
from showtable.agent.settings import Settings, name_of
from showtable.batch.drawing import draw
from showtable.batch.pictures import not_ours
from showtable.batch.shipping import Shipment, pack, unpack
from showtable.tools.errors import ShowTableError, require
from showtable.tools.files import files_in, write_together
from showtable.tools.jobs import Job

ray = require("ray", "ray")

ATTEMPTS = 3
"""A table that kills this many workers fails, rather than kill them all."""


@contextmanager
def connected(address: str) -> Iterator[None]:
    try:
        ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (ConnectionError, ValueError, RuntimeError) as error:
        raise ShowTableError(f"Cannot reach Ray at {address}: {str(error).splitlines()[0]}") from error
    try:
        with redirect_stdout(sys.stderr):  # Ray prints there when a worker dies
            yield
    finally:
        ray.shutdown()


class Worker:
    """A Ray actor. It lives as long as the batch, so that a model is loaded once."""

    def __init__(self, shipment: Shipment) -> None:
        self.folder = tempfile.TemporaryDirectory(prefix="showtable-")
        self.settings = unpack(shipment, Path(self.folder.name))

    def draw(self, job: Job) -> tuple[dict[str, Any] | ShowTableError, dict[str, bytes]]:
        """The result or the failure, and every file written: a failure may have paid for drafts."""
        out = Path(self.folder.name, "out")
        result: dict[str, Any] | ShowTableError
        try:
            result = draw(self.settings, out, job)
        except ShowTableError as error:
            result = error
        files = {file.relative_to(out).as_posix(): file.read_bytes() for file in files_in(out)}
        shutil.rmtree(out, ignore_errors=True)
        return result, files

    def tidy(self) -> None:
        self.folder.cleanup()


class Cluster(ThreadPoolExecutor):
    """Threads that each borrow an idle worker for one table. A worker that dies is replaced."""

    def __init__(self, settings: Settings, out: Path, workers: int | None, hosted_workers: int) -> None:
        resources = ray.cluster_resources()
        gpus = int(resources.get("GPU", 0)) if _runs_locally(settings) else 0
        self._size = (
            workers or gpus or (hosted_workers if settings.uses_model else int(resources.get("CPU", 1)))
        )
        self.threads = 2 * self._size  # so that no worker waits while its last picture is written
        super().__init__(self.threads)
        self._out, self._shipment = out, ray.put(pack(settings))
        self._actor = ray.remote(num_cpus=0 if gpus else 1, num_gpus=int(gpus > 0))(Worker)
        self._idle: queue.SimpleQueue[Any] = queue.SimpleQueue()
        """Workers; the errors of those that did not start; or, at the end, why there will be no more."""
        self._failed_starts = 0

    def start(self) -> "Cluster":
        for _ in range(self._size):
            self._hire()
        return self

    def draw(self, job: Job) -> dict[str, Any]:
        for _ in range(ATTEMPTS):
            worker = self._borrow()
            try:
                result, files = ray.get(worker.draw.remote(job))
            except ray.exceptions.RayTaskError as error:
                self._idle.put(worker)
                raise error.cause from None
            except ray.exceptions.RayError as error:
                reason = _last_line(error)
                self._hire()
                continue
            self._idle.put(worker)
            for name in result["digests"] if isinstance(result, dict) else ():
                later_page = re.search(r"\.p\d+\.\w+$", name)
                if later_page and (self._out / name).exists() and not is_our_page(self._out / name):
                    raise ShowTableError(not_ours(self._out / name))
            write_together({self._out / name: data for name, data in files.items()})
            if isinstance(result, ShowTableError):
                raise result
            return dict(result)
        raise ShowTableError(f"{ATTEMPTS} Ray workers died on this table. The last: {reason}")

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._idle.put("The batch was stopped.")  # frees the threads that wait for a worker
        super().shutdown(wait, cancel_futures=cancel_futures)
        idle = [self._idle.get() for _ in range(self._idle.qsize())]
        if tidying := [each.tidy.remote() for each in idle if not isinstance(each, str | Exception)]:
            ray.wait(tidying, num_returns=len(tidying), timeout=5)

    def _hire(self) -> None:
        """A worker gets tables only once it has started, as the cluster may have no room for it."""
        worker = self._actor.remote(self._shipment)
        starting = worker.__ray_ready__.remote().future()
        starting.add_done_callback(lambda _: self._idle.put(starting.exception() or worker))

    def _borrow(self) -> Any:
        while isinstance(worker := self._idle.get(), Exception):
            self._failed_starts += 1
            if self._failed_starts <= (ATTEMPTS - 1) * self._size:
                self._hire()
            elif self._failed_starts == ATTEMPTS * self._size:  # every place has now been given up
                self._idle.put(f"No Ray worker could start: {_last_line(worker)}")
        if isinstance(worker, str):
            self._idle.put(worker)
            raise ShowTableError(worker)
        return worker


def _runs_locally(settings: Settings) -> bool:
    """Is any model loaded by the process that draws, as opposed to called over the network?"""
    roles = settings.generator, settings.editor
    painted_here = any(name_of(role).startswith(("python:", "diffusers")) for role in roles)
    loaded = {"rewriter", "reward"} & settings.local_files().keys()
    return bool(painted_here or loaded or (settings.paper and not all(roles)))


def _last_line(error: Exception) -> str:
    return str(error).strip().splitlines()[-1]
