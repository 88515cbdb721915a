"""The way in for `visualize`, the command line, batches and the benchmark."""

import sqlite3
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig

from showtable.agent import loop
from showtable.agent.delivery import deliver
from showtable.agent.figure import Figure
from showtable.agent.job import Job, Progress
from showtable.agent.ledger import Ledger
from showtable.agent.settings import Settings
from showtable.agent.stage import Stage
from showtable.graphs.jobs import Jobs
from showtable.graphs.main import Graph, wire
from showtable.tools.errors import InputError, ShowTableError
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import Loaded, load

THREAD: RunnableConfig = {"configurable": {"thread_id": "run"}}


def run(
    table: Loaded | Document,
    topic: str,
    settings: Settings,
    *,
    out: Path | None = None,
    name: str = "figure",
    on_progress: Progress | None = None,
    wish: str = "",
    on_ledger: Callable[[Ledger], None] | None = None,
) -> Figure:
    """Make one figure, at `out` or under a free name like `name` in `settings.out_dir`.

    Ctrl-C, or `on_progress` raising KeyboardInterrupt, delivers the best draft so far. A run that uses
    a model and is cut short carries on from its last checkpoint when it is asked for again.

    With a `wish`, the settings' own picture is drawn first, and then changed as a review would change it.
    `on_ledger` is shown the drafts after each step.
    """
    if settings.review:
        raise InputError(
            "A review needs someone to answer it: use Studio, or build_graph with a checkpointer."
        )
    loaded = table if isinstance(table, Loaded) else load(table)
    job = Job(loaded, topic, settings, name, out, on_progress=on_progress, wish=wish)
    if not settings.uses_model:
        return _follow(_graph(), job, {}, on_ledger)[0]

    from showtable.graphs.resume import claimed_record

    request = job.document.model_dump_json(), topic, settings.fingerprint(), *filter(None, [wish])
    with claimed_record(
        out.parent if out else settings.out_dir, out.stem if out else name, *request
    ) as record:
        graph = _graph().copy({"checkpointer": record.saver})
        saved = graph.get_state(THREAD)
        job = replace(job, record=record.folder, replies=record.unfinished)
        try:
            figure, ledger = _follow(graph, job, saved.values if saved.next else {}, on_ledger)
        except ShowTableError as error:
            record.resumable = record.has_paintings
            if record.resumable:
                error.args = (f"{error} What was painted is kept in {record.folder}, for the next try.",)
            raise
        # If a model failed after a picture was bought, asking again will reuse the picture.
        failed = ledger.rules_only or figure.stop_reason == "failed"
        record.resumable = figure.stop_reason == "interrupted" or (failed and record.has_paintings)
    return figure


def _follow(
    graph: Graph, job: Job, saved: dict[str, Any], on_ledger: Callable[[Ledger], None] | None
) -> tuple[Figure, Ledger]:
    """Run the graph to its end, or else deliver the best of what it had made."""
    state, delivered = dict(saved), list[Figure]()
    job = replace(job, on_figure=delivered.append)
    start: Any = None if "ledger" in state else {"table": "", "topic": job.topic}
    if not start and job.on_progress:
        job.on_progress("read", 0, "resuming")
    durability: Any = "sync" if graph.checkpointer else None
    try:
        for step in graph.stream(start, THREAD, context=job, stream_mode="updates", durability=durability):
            for update in step.values():
                state |= update
            if on_ledger and state["ledger"]["drafts"]:
                on_ledger(Ledger.model_validate(state["ledger"]))
    except (KeyboardInterrupt, sqlite3.Error) as stop:
        if not state.get("ledger", {}).get("drafts"):
            raise
        stage = Stage("deliver", job, Ledger.model_validate(state["ledger"]))
        if stage.ledger.draft.engine == stage.ledger.engine != "diffusion" and not stage.ledger.draft.audited:
            loop.measure(stage)
        stage.ledger.stop_reason = "interrupted"
        if isinstance(stop, sqlite3.Error):
            stage.ledger.note(f"Cannot write {job.record}: {stop}.")
            stage.ledger.stop_reason = "failed"
        return deliver(stage), stage.ledger
    return delivered[0], Ledger.model_validate(state["ledger"])


@cache
def _graph() -> Graph:
    # A caller inside another graph must not lend us its checkpointer: this Job lives for one call.
    return wire(Jobs(None)).compile(checkpointer=False, name="showtable")
