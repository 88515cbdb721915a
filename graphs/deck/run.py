"""Running the deck graph with a progress bar and, if models are paid, with checkpoints to resume from."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig

from showtable.agent.settings import Settings
from showtable.graphs.deck import build_deck
from showtable.tools.progress import progress

SLIDES_AT_ONCE = 4


def run_deck(
    report: bytes | Path, topic: str, settings: Settings, out: Path | None, name: str, **options: Any
) -> dict[str, Any]:
    graph = build_deck(settings, out, name, **options)
    config: RunnableConfig = {"max_concurrency": SLIDES_AT_ONCE, "configurable": {"thread_id": "deck"}}
    start: Any = {"report": report, "topic": topic}
    if not settings.uses_model:
        return _follow(graph.stream(start, config))

    from showtable.graphs.resume import claimed_record

    edition = report.stat().st_mtime_ns if isinstance(report, Path) and report.exists() else None
    request = report, edition, topic, out, settings.fingerprint(), options
    with claimed_record(out.parent if out else settings.out_dir, "deck", *request) as record:
        graph = graph.copy({"checkpointer": record.saver})

        def is_under_way() -> bool:
            saved = graph.get_state(config).values
            return "planned" in saved and "file" not in saved

        try:
            return _follow(graph.stream(None if is_under_way() else start, config, durability="sync"))
        finally:
            record.resumable = is_under_way()


def _follow(updates: Iterator[dict[str, Any]]) -> dict[str, Any]:
    update = next(updates)
    with progress("Drawing", len(update["find"]["planned"]) if "find" in update else None) as advance:
        while "assemble" not in update:
            if "draw" in update:
                advance(False)
            update = next(updates)
    next(updates, None)  # lets the graph finish
    return dict(update["assemble"])
