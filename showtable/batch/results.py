"""results.jsonl: one line a table, in the order given."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from showtable.agent.figure import Figure, Status
from showtable.tools.files import writing_to

RESULTS = "results.jsonl"


class Result(BaseModel):
    version: Literal[1] = 1
    id: str
    topic: str = ""
    status: Status | Literal["failed"]
    error: str | None = None
    figure: Figure | None = None
    """In the file its paths start from the batch's folder, so that the folder can be moved."""


def write_results(out: Path, results: Iterable[Result]) -> None:
    """Add each line as it comes, so that the file can be followed and a killed run leaves what it did."""
    with writing_to(out / RESULTS), (out / RESULTS).open("wb", buffering=0) as file:
        for result in results:
            file.write(result.model_dump_json().encode() + b"\n")


def read_results(out: Path) -> Iterator[Result]:
    """The results of the batch in `out`, with paths that can be opened from here."""
    with (out / RESULTS).open("rb") as file:
        for line in file:
            result = Result.model_validate_json(line)
            if result.figure:
                move_paths(result.figure, out.joinpath)
            yield result


def move_paths(figure: Figure, move: Callable[[Path], Path]) -> None:
    figure.files = list(map(move, figure.files))
    figure.record = figure.record and move(figure.record)
    for draft in figure.drafts:
        draft.files = list(map(move, draft.files))
