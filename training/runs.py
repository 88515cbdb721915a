"""A training run's folder: its data, its recipe, its checkpoints and its `metrics.json`."""

import importlib.util
import json
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel

from showtable.tools.errors import InputError, require
from showtable.tools.files import write_atomic
from showtable.tools.jobs import fingerprint
from showtable.tools.vector.faults import Kind
from showtable.training.recipes import Recipe
from showtable.training.rows import R, hold_out, read_rows

Item = TypeVar("Item")
RECORD = "run.json"
_COMPLETE = "complete"
_FREE_TO_CHANGE = {"save_steps", "report_to", "data", "held_out", "micro_batch"}
"""These do not change the model. The rows themselves are compared, wherever they have moved to."""


class Metrics(BaseModel):
    version: Literal[1] = 1
    before: dict[str, Any]
    after: dict[str, Any]
    curve: list[dict[str, float]]
    """One entry for each logged `step`."""
    train_rows: int
    held_out_rows: int
    cost: dict[str, float]
    """Of the main process, since it last started."""


@dataclass
class TrainingRun(Generic[R]):
    out: Path
    train: list[R]
    held_out: list[R]
    processes: Any
    """accelerate's PartialState."""
    started: float = field(default_factory=time.monotonic)

    def checkpoint(self, step: int) -> Path:
        return self.out / f"checkpoint-{step}"

    def seal(self, step: int) -> None:
        """Mark a checkpoint whole. Every process calls this once it has written its part."""
        self.processes.wait_for_everyone()
        if self.processes.is_main_process:
            write_atomic(self.checkpoint(step) / _COMPLETE, b"")

    def last_step(self) -> int:
        """The step of the newest whole checkpoint, or 0. A kill can leave half of a later one."""
        sealed = self.out.glob(f"checkpoint-*/{_COMPLETE}")
        return max((int(path.parent.name.removeprefix("checkpoint-")) for path in sealed), default=0)

    def spread(self, work: Callable[[list[Item]], list[Any]], items: list[Item]) -> list[Any]:
        """Share the items among the processes, and give each of them all the results, in order."""
        count, index = self.processes.num_processes, self.processes.process_index
        share = items[len(items) * index // count : len(items) * (index + 1) // count]
        return list(require("accelerate", "train").utils.gather_object(work(share)))

    def make_model(self, name: str, save: Callable[[Path], None]) -> Path:
        """Have the main process write a model to start from, while the others wait."""
        if self.processes.is_main_process:
            save(self.out / name)
        self.processes.wait_for_everyone()
        return self.out / name

    def remember(self, name: str, measure: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        """Measure once, however often the run is resumed."""
        path = self.out / f"{name}.json"
        if self.last_step() and path.exists():
            return dict(json.loads(path.read_bytes()))
        figures = measure()
        if self.processes.is_main_process:
            write_atomic(path, json.dumps(figures, indent=2).encode())
        return figures

    def finish(
        self, before: Mapping[str, Any], after: Mapping[str, Any], curve: Sequence[Mapping[str, float]]
    ) -> Metrics:
        metrics = Metrics(
            before=dict(before),
            after=dict(after),
            curve=[dict(point) for point in curve],
            train_rows=len(self.train),
            held_out_rows=len(self.held_out),
            cost={"wall_seconds": round(time.monotonic() - self.started), **_usage()},
        )
        if self.processes.is_main_process:
            write_atomic(self.out / "metrics.json", metrics.model_dump_json(indent=2).encode())
        return metrics


def _usage() -> dict[str, float]:
    usage: dict[str, float] = {"cpu_seconds": round(time.process_time())}
    if sys.platform == "linux":
        import resource

        usage["peak_memory_gb"] = round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9, 2)
    return usage


def start_run(
    recipe: Recipe,
    out: Path,
    row_type: type[R],
    held_out_type: type[Any] | None = None,
    stacked: Sequence[Kind] = (),
) -> TrainingRun[R]:
    """Check the data and claim `out`, or take up the same run there. Then seed. No model is loaded.

    Invented pairs to train on have all the `stacked` faults at once. Those held out keep one each.
    """
    started = time.monotonic()
    if out.exists() and not _is_run(out) and not _is_unused(out):
        raise InputError(f"{out} is in use and is not a training run. Choose another --out.")
    record = recipe.model_dump(mode="json", exclude=_FREE_TO_CHANGE)
    _refuse_change(out, record, recipe)
    held_out = read_rows(recipe.held_out, held_out_type or row_type) if recipe.held_out else None
    rows = read_rows(recipe.data, row_type) if recipe.data else None

    for tracker in recipe.report_to:
        if importlib.util.find_spec(tracker) is None:
            raise InputError(f"report_to names {tracker}, which is not installed. Run: pip install {tracker}")

    torch, accelerate = require("torch", "train"), require("accelerate", "train")
    processes = accelerate.PartialState(cpu=not torch.cuda.is_available())
    if rows is None:
        from showtable.training.data.synth import synth_rows

        assert recipe.synth
        apart = recipe.held_out_tables if stacked and held_out is None else 0
        if apart >= recipe.synth:
            raise InputError(f"Holding out {apart} of {recipe.synth} tables leaves none to train on.")
        with processes.main_process_first():
            rows = synth_rows(recipe, out / "data", row_type, range(apart, recipe.synth), stacked)
            if apart:
                held_out = synth_rows(recipe, out / "held_out", row_type, range(apart))
    if held_out is None:
        rows, held_out = hold_out(rows, recipe.held_out_tables)
    elif shared := {row.table for row in rows} & {row.table for row in held_out}:
        raise InputError(f"{len(shared)} of the held-out tables are also in the training data.")

    record["rows"] = fingerprint(
        [[field.name if isinstance(field, Path) else field for _, field in row] for row in (*rows, *held_out)]
    )
    _refuse_change(out, record, recipe)
    processes.wait_for_everyone()
    if processes.is_main_process:
        write_atomic(out / RECORD, json.dumps(record, indent=2).encode())
    accelerate.utils.set_seed(recipe.seed)
    return TrainingRun(out, rows, held_out, processes, started)


def _is_run(out: Path) -> bool:
    """Other programs write a run.json too."""
    try:
        keys = set(json.loads((out / RECORD).read_bytes()).keys())
        return keys >= {"version", "model", "rows", "synth_most_rows"}
    except (OSError, ValueError, AttributeError):
        return False


def _is_unused(out: Path) -> bool:
    return out.is_dir() and all(path.name in ("data", "held_out") for path in out.iterdir())


def _refuse_change(out: Path, record: Mapping[str, Any], recipe: Recipe) -> None:
    """Only a run with nothing to lose may start again with other settings."""
    if (out / RECORD).exists() and (any(out.glob("checkpoint-*")) or (out / "metrics.json").exists()):
        earlier = json.loads((out / RECORD).read_bytes())
        stated = {*earlier, *recipe.model_dump(exclude_defaults=True)}  # a newer setting may keep its default
        if changed := [name for name in record if name in stated and record[name] != earlier.get(name)]:
            raise InputError(f"{out} holds a run with different {', '.join(changed)}. Choose another --out.")
