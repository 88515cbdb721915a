"""Running the deck graph with a progress bar and, if models are paid, with checkpoints to resume from."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig

from showtable.agent.job import RECORDS
from showtable.agent.settings import Settings
from showtable.batch.drawing import settings_key
from showtable.graphs.deck import build_deck
from showtable.tools.errors import ShowTableError
from showtable.tools.files import writing_to
from showtable.tools.jobs import fingerprint
from showtable.tools.progress import progress

SLIDES_AT_ONCE = 4


def run_deck(
    report: bytes | Path, topic: str, settings: Settings, out: Path | None, name: str
) -> dict[str, Any]:
    graph = build_deck(settings, out, name)
    config: RunnableConfig = {"max_concurrency": SLIDES_AT_ONCE, "configurable": {"thread_id": "deck"}}
    start: Any = {"report": report, "topic": topic}
    if not settings.uses_model:
        return _follow(graph.stream(start, config))

    from langgraph.checkpoint.sqlite import SqliteSaver

    edition = report.stat().st_mtime_ns if isinstance(report, Path) and report.exists() else None
    request = fingerprint(report, edition, topic, out, settings_key(settings))
    path = (out.parent if out else settings.out_dir) / RECORDS / f"unfinished-deck-v1-{request}.sqlite"
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)

    def is_under_way() -> bool:
        saved = graph.get_state(config).values
        return "planned" in saved and "file" not in saved

    worth_keeping = True
    try:
        with SqliteSaver.from_conn_string(str(path)) as saver:
            graph = graph.copy({"checkpointer": saver})
            try:
                return _follow(graph.stream(None if is_under_way() else start, config, durability="sync"))
            finally:
                worth_keeping = is_under_way()
    except sqlite3.Error as error:
        raise ShowTableError(f"Cannot use {path}: {error}.") from error
    finally:
        if not worth_keeping:
            path.unlink(missing_ok=True)
            with suppress(OSError):  # it goes only if it is empty
                path.parent.rmdir()


def _follow(updates: Iterator[dict[str, Any]]) -> dict[str, Any]:
    update = next(updates)
    with progress("Drawing", len(update["find"]["planned"]) if "find" in update else None) as advance:
        while "assemble" not in update:
            if "draw" in update:
                advance(False)
            update = next(updates)
    next(updates, None)  # lets the graph finish
    return dict(update["assemble"])
