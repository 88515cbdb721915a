"""The way in for `visualize`, the command line, batches and the benchmark."""

import re
from functools import cache
from pathlib import Path

from showtable.agent.delivery import deliver
from showtable.agent.figure import Figure
from showtable.agent.job import Job, Progress
from showtable.agent.settings import Settings
from showtable.graphs.main import Graph, wire
from showtable.tools.errors import InputError
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import Loaded, load


def run(
    table: Loaded | Document,
    topic: str,
    settings: Settings,
    *,
    out: Path | None = None,
    name: str = "figure",
    on_progress: Progress | None = None,
) -> Figure:
    """Make one figure, at `out` or under a free name like `name` in `settings.out_dir`.

    Ctrl-C delivers the best draft so far. A run that uses a model and is cut short
    carries on from its last checkpoint when it is asked for again.
    """
    if settings.review:
        raise InputError(
            "A review needs someone to answer it: use Studio, or build_graph with a checkpointer."
        )
    if re.search(r"[\ud800-\udfff]", topic):  # what a shell's bytes in another encoding become
        raise InputError("The topic is not UTF-8 text.")
    job = Job(
        table if isinstance(table, Loaded) else load(table),
        topic,
        settings,
        name,
        out,
        on_progress=on_progress,
    )
    try:
        if settings.uses_model:
            from showtable.graphs.resume import run_resumably

            run_resumably(_graph(), job)
        else:  # the Job holds the result, so the graph need report nothing on the way
            list(_graph().stream({"table": job.table, "topic": topic}, context=job, stream_mode=[]))
    except KeyboardInterrupt:
        if not job.ledger.drafts:
            raise
        job.ledger.stop_reason = "interrupted"
    return job.figure or deliver(job)


@cache
def _graph() -> Graph:
    # A caller inside another graph must not lend us its checkpointer: this Job lives for one call.
    return wire(None).compile(checkpointer=False, name="showtable")
