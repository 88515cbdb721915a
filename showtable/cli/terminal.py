"""What a person sees on standard error: live stages in a terminal, plain lines in a pipe."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from showtable.agent.figure import Figure
    from showtable.agent.job import Progress

MOST_FINDINGS = 5
MEANINGS = {
    "exact": "drawn from the cells, and the geometry checked",
    "audited": "painted, and the audit found nothing; proportions rest on a model's eye",
    "flawed": "faults remain",
    "unchecked": "the audit could not run, so check the numbers yourself",
}


def say(line: str) -> None:
    """Print one line. It may quote a table or a model, neither of which may drive the terminal."""
    print(_harmless(line), file=sys.stderr, flush=True)


def report(figure: "Figure", name: str = "") -> None:
    """Say how far a picture can be trusted. In a pipe, a plain `exact` goes without saying."""
    for note in (*figure.reading, *figure.notes):
        say(f"{name}{name and ': '}{note}")
    if figure.status != "exact" or figure.record or sys.stderr.isatty():
        edits = f", {figure.rounds} edit{'s' * (figure.rounds > 1)}" if figure.rounds else ""
        say(f"{name}{name and ': '}{figure.status} ({figure.engine}{edits}): {MEANINGS[figure.status]}.")
    for finding in figure.findings[:MOST_FINDINGS]:
        say(f"  - {finding.message}")
    if (more := len(figure.findings) - MOST_FINDINGS) > 0:
        say(f"  - and {more} more, which --json lists.")
    if figure.record:
        say(f"The rounds side by side: {figure.record}")


@contextmanager
def stages(slow: bool) -> "Iterator[Progress | None]":
    """Show each stage as it starts. A pipe hears of them only if the run is `slow`."""
    if sys.stderr.isatty():
        with _live() as show:
            yield show
    else:
        yield _plain() if slow else None


def _plain() -> "Progress":
    last = ""

    def show(stage: str, round: int, detail: str) -> None:
        nonlocal last
        if last != (last := _title(stage, round)):
            say(f"{last}: {detail}" if detail else last)

    return show


@contextmanager
def _live() -> "Iterator[Progress]":
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.SpinnerColumn(),
        rich.TextColumn("{task.description}", markup=False),
        rich.TimeElapsedColumn(),
    )
    with rich.Progress(*columns, console=Console(stderr=True), transient=True) as live:
        task = live.add_task("", total=None)
        current, began = "", 0.0

        def finish() -> None:
            if current:
                live.console.print(f"  {current:<20}{time.monotonic() - began:6.2f} s", style="dim")

        def show(stage: str, round: int, detail: str) -> None:
            nonlocal current, began
            if current != _title(stage, round):
                finish()
                current, began = _title(stage, round), time.monotonic()
            live.update(task, description=_harmless(f"{current}  {detail[:60]}"))

        yield show
        finish()


def _title(stage: str, round: int) -> str:
    return f"{stage}, round {round}" if round else stage


def _harmless(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
