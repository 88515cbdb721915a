"""The command line. Each command is a module here with `main(argv) -> int`, imported only when named."""

import gc
import importlib
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from showtable.cli.terminal import say
from showtable.tools.errors import ShowTableError

COMMANDS = {
    "app": "open the editor in your browser",
    "batch": "draw a folder or a JSONL file of tables",
    "deck": "turn a report or a workbook into editable slides",
    "check": "audit any picture against its table",
    "kit": "check an illustration kit, and draw proofs of it",
    "bench": "run and score TableVisBench, or measure speed",
    "data": "build training data",
    "train": "train the rewriter, the reward model or the editor",
}
INTERRUPTED = 130
_SELDOM_USED = ("langsmith.types", "langgraph_sdk")
"""LangGraph imports a few types from these, and they would load whole web clients along with them."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status. With no command named, draw a table."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    name = arguments.pop(0) if arguments and arguments[0] in COMMANDS else "draw"
    if isinstance(sys.stdout, io.TextIOWrapper):  # JSON and file names, whatever the locale can spell
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        status: int = importlib.import_module(f"{__name__}.{name}").main(arguments)
        sys.stdout.flush()
    except ShowTableError as error:
        say(f"showtable: {error}")
        return error.exit_status
    except KeyboardInterrupt:
        say("showtable: Interrupted.")
        return INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # that is only a reader leaving, as `head` does
            say(f"showtable: {error}")
        # Python would complain again on flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


@contextmanager
def loading() -> Iterator[None]:
    """Keep the garbage collector off what imports make. It would search it all, again and again, in vain."""
    from showtable.cli.deferring import defer

    gc.disable()
    try:
        for package in _SELDOM_USED:
            defer(package)
        yield
    finally:
        gc.freeze()
        gc.enable()
