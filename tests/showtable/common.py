"""Invented tables, and the real command in a process of its own."""

import json
import signal
import subprocess
import sys
import time

import pytest

from showtable.bench.speed.tables import typical

TABLE = "| Harbour | Crossings |\n|---|---|\n| Alden | 412 |\n| Brisk | 275 |\n| Corvo | 138 |\n"
COMMAND = sys.executable, "-m", "showtable"


def showtable(*arguments, limits=(), **options):
    """`limits` are pairs such as ("RLIMIT_CPU", 3). A test that sets one is skipped on Windows."""

    def limit():
        for kind, amount in limits:
            resource.setrlimit(getattr(resource, kind), (amount, amount))

    if limits:
        resource = pytest.importorskip("resource")
        options["preexec_fn"] = limit
    options = {"stdin": subprocess.DEVNULL, "timeout": 200} | options
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, **options)


def start(*arguments):
    """The command in the foreground of its own session, even if a shell has put pytest in the background."""
    return subprocess.Popen(
        [*COMMAND, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def write_lines(path, items):
    path.write_text("".join(json.dumps(item) + "\n" for item in items), encoding="utf-8")
    return path


def many_tables(path, count):
    return write_lines(path, [{"id": n, **typical(n)._asdict()} for n in range(count)])


def files_of(folder):
    """Every file but a batch's own notes for resuming, which are in the order of finishing."""
    return {p.name: p.read_bytes() for p in folder.iterdir() if p.is_file() and p.name != ".resume.jsonl"}


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
