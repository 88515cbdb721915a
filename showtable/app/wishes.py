"""A wish in plain words, run through the graph with the model that was named when the editor started."""

import asyncio
import os
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from pydantic import Field
from pydantic_core import to_json

from showtable.agent.ledger import Ledger
from showtable.agent.settings import Settings
from showtable.app.editor import Editor
from showtable.app.work import Message, Work
from showtable.graphs.run import run
from showtable.tools.errors import InputError, ShowTableError
from showtable.tools.providers import PROVIDERS
from showtable.tools.vector.design import Design

Event = dict[str, Any]
_COMPANIES = {"openai": "OpenAI", "google": "Google"}


class Wish(Message):
    work: Work
    text: str = Field(min_length=1, max_length=2000)


def destination(settings: Settings) -> dict[str, str] | None:
    """The model, and who would be sent the table. Only the host: an address may hold a password."""
    if not settings.model:
        return None
    provider = settings.model.partition(":")[0]
    server = os.environ.get(PROVIDERS[provider].server)
    host = urlsplit(server).netloc.rpartition("@")[2] if server else _COMPANIES.get(provider, provider)
    return {"name": settings.model, "host": host}


async def rounds(editor: Editor, models: Settings, wish: Wish) -> AsyncIterator[bytes]:
    """A line of JSON for each event. When the page stops listening, the model is asked nothing more."""
    loop, stopped = asyncio.get_running_loop(), threading.Event()
    events: asyncio.Queue[Event | None] = asyncio.Queue()

    def tell(event: Event | None) -> None:
        if stopped.is_set():
            raise KeyboardInterrupt
        loop.call_soon_threadsafe(events.put_nowait, event)

    def carry_out() -> None:
        with suppress(KeyboardInterrupt):
            try:
                _run(editor, models, wish, tell)
            except ShowTableError as error:
                tell({"error": str(error)})
            finally:
                tell(None)

    threading.Thread(target=carry_out, daemon=True).start()  # a model that hangs must not delay Ctrl-C
    try:
        while event := await events.get():
            yield to_json(event) + b"\n"
    finally:
        stopped.set()


def _run(editor: Editor, models: Settings, wish: Wish, tell: Callable[[Event], None]) -> None:
    if not models.model:
        raise InputError("No model was named when the editor was started.")
    work = wish.work
    settings = editor.settings(work).replace(
        model=models.model, max_rounds=models.max_rounds, timeout=models.timeout
    )
    # A brand's theme is in its file, and not in the patch that the graph is given.
    base = Design(theme=work.design.theme) if work.brand else Design()

    def on_ledger(ledger: Ledger) -> None:
        drafts = [{"design": base.patched(draft.patch), "verdict": draft.verdict} for draft in ledger.drafts]
        tell(
            {
                "drafts": drafts,
                "best": ledger.best(),
            }
        )

    with TemporaryDirectory() as folder:
        figure = run(
            editor.table(work),
            work.topic,
            settings,
            out=Path(folder, "figure.png"),
            wish=wish.text,
            on_progress=lambda stage, round, _: tell({"stage": stage}),
            on_ledger=on_ledger,
        )
    tell({"done": figure.stop_reason != "failed", "notes": figure.notes})
