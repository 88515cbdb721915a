"""A batch on Ray. Tables go out and files come back as messages, so no disk need be shared."""

import logging
import queue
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

RETRIES = 2
"""A table that kills a third worker fails, rather than kill them all."""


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
    """Threads that each borrow an idle worker for one table. Ray restarts a worker that dies."""

    def __init__(self, settings: Settings, out: Path, workers: int | None, hosted_workers: int) -> None:
        resources = ray.cluster_resources()
        gpus = int(resources.get("GPU", 0)) if _runs_locally(settings) else 0
        size = workers or gpus or (hosted_workers if settings.uses_model else int(resources.get("CPU", 1)))
        self.threads = 2 * size  # so that no worker waits while its last picture is written
        super().__init__(self.threads)
        self._out, self._idle = out, queue.SimpleQueue[Any]()
        self._shipment = ray.put(pack(settings))
        actor = ray.remote(
            num_cpus=int(not gpus), num_gpus=int(gpus > 0), max_restarts=-1, max_task_retries=RETRIES
        )(Worker)
        for worker in (actor.remote(self._shipment) for _ in range(size)):
            # It gets tables only once it has started, as the cluster may have no room for it.
            worker.__ray_ready__.remote().future().add_done_callback(lambda _, w=worker: self._idle.put(w))

    def draw(self, job: Job) -> dict[str, Any]:
        worker = self._idle.get()
        try:
            if worker is None:
                raise ShowTableError("The batch was stopped.")
            result, files = ray.get(worker.draw.remote(job))
        except ray.exceptions.RayError as error:
            raise ShowTableError(f"A Ray worker failed: {str(error).strip().splitlines()[-1]}") from None
        finally:
            self._idle.put(worker)
        for page in map(self._out.joinpath, [*result["digests"]][1:] if isinstance(result, dict) else ()):
            if page.exists() and not is_our_page(page):
                raise ShowTableError(not_ours(page))
        write_together({self._out / name: data for name, data in files.items()})
        if isinstance(result, ShowTableError):
            raise result
        return dict(result)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._idle.put(None)  # frees the threads that wait for a worker
        super().shutdown(wait, cancel_futures=cancel_futures)
        idle = [self._idle.get() for _ in range(self._idle.qsize())]
        if tidying := [worker.tidy.remote() for worker in idle if worker]:
            ray.wait(tidying, num_returns=len(tidying), timeout=5)


def _runs_locally(settings: Settings) -> bool:
    """Is any model loaded by the process that draws, as opposed to called over the network?"""
    roles = settings.generator, settings.editor
    painted_here = any(name_of(role).startswith(("python:", "diffusers")) for role in roles)
    loaded = {"rewriter", "reward"} & settings.local_files().keys()
    return bool(painted_here or loaded or (settings.paper and not all(roles)))
