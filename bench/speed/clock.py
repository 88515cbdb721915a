"""Timing calls and processes, and setting the figures out in Markdown."""

import math
import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar
from unittest.mock import patch

from showtable.tools.errors import ShowTableError, require

T = TypeVar("T")
SHOWTABLE = sys.executable, "-m", "showtable"
_EMPTY_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The process's peak resident memory."""


def timed(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def hide_system_fonts(folder: Path) -> None:
    """Vega-Lite's time grows with the fonts installed, and doubles with 160. It reads their list once."""
    (config := folder / "fonts.conf").write_text("<fontconfig><dir>none</dir></fontconfig>")
    with patch.dict(os.environ, FONTCONFIG_FILE=str(config)):
        require("vl_convert", "bench").svg_to_png(_EMPTY_SVG)


def own_peak() -> float:
    if sys.platform == "win32":
        return float(require("psutil", "bench").Process().memory_info().peak_wset / 1e6)
    import resource

    return _megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def _megabytes(maxrss: int) -> float:
    return maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def apart(call: Callable[[], T]) -> T:
    """Call in a new process. A child's peak memory starts from its parent's, so this one must stay small."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(call).result()


def start(command: Sequence[str | Path], folder: Path) -> subprocess.Popen[bytes]:
    with (folder / "output.log").open("wb") as log:
        return subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log)


def finish(process: subprocess.Popen[bytes]) -> float:
    """Wait for a process, and return the peak memory of it or of its largest child. Windows keeps none."""
    if sys.platform == "win32":
        process.wait()
        return math.nan
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return _megabytes(usage.ru_maxrss)


def run_command(command: Sequence[str | Path], folder: Path) -> Cost:
    started = time.perf_counter()
    peak = finish(process := start(command, folder))
    seconds = time.perf_counter() - started
    if process.returncode not in (0, 3):
        said = (folder / "output.log").read_text(errors="replace")[-300:]
        raise ShowTableError(f"{' '.join(map(str, command))} failed: {said}")
    return Cost(seconds, peak)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def mb(megabytes: float) -> str:
    return "-" if math.isnan(megabytes) else f"{megabytes:.0f} MB"


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    rule = ["---", *["---:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
