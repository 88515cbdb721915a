"""Wan on DashScope: a task is submitted once, then polled."""

import time
from base64 import b64encode
from functools import partial
from typing import Any

import dashscope
from PIL.Image import Image

from showtable.tools import services
from showtable.tools.diffusion import hosted
from showtable.tools.diffusion.pictures import fit, nearest_size, png_bytes
from showtable.tools.diffusion.roles import Request
from showtable.tools.diffusion.spec import Role
from showtable.tools.errors import InputError
from showtable.tools.providers import PROVIDERS
from showtable.tools.services import Repeat, ServiceError, api_key, call_service, refusal


class WanPainter:
    most_at_once = 4

    def __init__(self, model: str, role: Role, timeout: float) -> None:
        self.name = f"wan:{model}"
        if ("t2i" if role == "editor" else "i2i") in model:
            raise InputError(f"{self.name} cannot be the {role}. Use wan:{getattr(PROVIDERS['wan'], role)}.")
        self._model = model
        self._timeout = timeout
        client = dashscope.Client(api_key=api_key("wan"), timeout=min(self._timeout, 60), max_retries=0)
        self._jobs = client.images.jobs

    def prompt_overflow(self, prompt: str) -> str | None:
        return hosted.character_overflow(self.name, prompt, 2000)

    def paint(self, request: Request) -> list[Image]:
        if request.source is None:
            size, sources = nearest_size(request.size, 1280**2, 1440**2), None
        else:
            size = nearest_size(request.size, 768**2, 1280**2)
            sources = [f"data:image/png;base64,{b64encode(png_bytes(fit(request.source, size))).decode()}"]
        submit = partial(
            self._jobs.create,
            model=self._model,
            prompt=request.prompt,
            image_urls=sources,
            size=f"{size[0]}*{size[1]}",
            seed=request.seed % hosted.SEEDS,
            n=request.count,  # By default four are made and billed,
            prompt_extend=False,  # and another model rewrites the prompt, numbers included.
            watermark=False,
        )
        task_id = call_service(self.name, submit, repeat=Repeat.UNSTARTED).task_id
        if not task_id:
            raise hosted.no_picture(self.name)
        images = self._collect(self._wait(task_id, request))
        hosted.credit(images, self._model, None, None)
        return images

    def _wait(self, task_id: str, request: Request) -> Any:
        name = f"{self.name} (task {task_id})"  # With the id, a paid picture can be fetched for 24 hours.
        poll, deadline = partial(self._jobs.fetch, task_id), time.monotonic() + self._timeout
        while not (job := call_service(name, poll, attempts=hosted.PAID_ATTEMPTS)).finished:
            if time.monotonic() > deadline:
                raise ServiceError(
                    f"{name} is unfinished after {self._timeout:g} s and was not sent again. "
                    "Try again later, or raise --timeout."
                )
            request.report(f"{self.name} is {job.status.lower()}")
            time.sleep(2 * services.FIRST_WAIT)
        return job

    def _collect(self, job: Any) -> list[Image]:
        """Every picture of the task that can be had: one bad link must not lose the others."""
        failure = hosted.no_picture(self.name, f"task {job.task_id} ended as {job.status}")
        images = []
        for result in job.results:
            if getattr(result, "code", None) == "DataInspectionFailed":
                failure = refusal(self.name, result.code)
            elif result.url:
                try:
                    images.append(
                        hosted.download(f"{self.name} (task {job.task_id})", result.url, self._timeout)
                    )
                except ServiceError as error:
                    failure = error
        if not images:
            raise failure
        return images
