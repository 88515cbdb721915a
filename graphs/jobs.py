"""Finding the Job that a node is working on. Checkpoints hold only what is needed to rebuild it."""

import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from showtable.agent.job import RECORDS, Job
from showtable.agent.settings import Settings
from showtable.tools.errors import InputError
from showtable.tools.tables.limits import check_document
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import load, read_table

MOST_JOBS_HELD = 64
LONGEST_TITLE = 400


class Request(BaseModel):
    id: str = Field(pattern=r"^[0-9a-f]{12}$")
    """Names the run's files. It is never a path, because a remote caller can edit a run's state."""
    table: str | dict[str, Any]
    topic: str = Field(max_length=LONGEST_TITLE)
    options: dict[str, Any] = {}


@dataclass
class Jobs:
    """The runs of one compiled graph."""

    settings: Settings
    with_options: Callable[[Settings, dict[str, Any]], Settings] | None = None
    """Given only on a server: checks a caller's options, and applies them."""
    _held: dict[str, tuple[dict[str, Any], Job]] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def request(self, input: Mapping[str, object], context: object) -> dict[str, Any]:
        """A host's context is its own business; a server's is the caller's options."""
        table = input.get("table")
        return {
            "id": secrets.token_hex(6),
            "table": table.model_dump(mode="json") if isinstance(table, Document) else table,
            "topic": input.get("topic") or "",
            "options": dict(context) if self.with_options and isinstance(context, BaseModel) else {},
        }

    def find(self, request: dict[str, Any]) -> Job:
        held, job = self._held.get(str(request.get("id")), (None, None))
        if job is None or held != request:
            job = self._build(request)
            with self._lock:
                self._held[request["id"]] = request, job
                if len(self._held) > MOST_JOBS_HELD:  # runs that failed or were cancelled
                    del self._held[next(iter(self._held))]
        return job

    def release(self, request: dict[str, Any]) -> None:
        with self._lock:
            self._held.pop(request["id"], None)

    def _build(self, raw: dict[str, Any]) -> Job:
        try:
            request = Request.model_validate(raw, strict=True)
            document = _document(request.table)
        except ValidationError as error:
            first = error.errors()[0]
            if first["loc"][0] == "topic":
                raise InputError(f"The topic must be text of at most {LONGEST_TITLE} characters.") from None
            raise InputError(
                "The input needs `table`: the table's text, or a Document dumped as JSON."
            ) from None
        settings = self.with_options(self.settings, request.options) if self.with_options else self.settings
        name = f"figure-{request.id}"
        record = settings.out_dir / RECORDS / name if settings.uses_model else None
        return Job(
            load(document), request.topic, settings, name, record=record, remote=bool(self.with_options)
        )


def _document(table: str | dict[str, Any]) -> Document:
    if isinstance(table, str):
        return read_table(table)
    document = Document.model_validate(table)
    check_document(document)
    return document
