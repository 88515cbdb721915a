"""`bench score` from end to end: choose the measures, score each folder, write the results."""

from collections import Counter
from pathlib import Path

from showtable.bench.aesthetic import aesthetic_measure
from showtable.bench.items import round_folders
from showtable.bench.measures import Measure
from showtable.bench.ocr_judge import ocr_measure
from showtable.bench.report import OPENING, write_report
from showtable.bench.score import Scored, score_folder
from showtable.bench.summary import Summary, means_of, summarise
from showtable.bench.written import Written, not_ours
from showtable.tools.errors import InputError
from showtable.tools.files import write_atomic

HOSTED_WORKERS, LOCAL_WORKERS = 8, 2


def evaluate_folder(
    tables: Path,
    images: Path,
    out: Path,
    *,
    judge: str | None,
    head: Path | None = None,
    rounds: bool = False,
    every: int = 1,
    workers: int | None = None,
) -> tuple[list[Scored], Summary]:
    folders = round_folders(images) if rounds else []
    if rounds and not folders:
        raise InputError(f"{images} has no round-0 folder. bench run makes one when it uses a model.")
    _refuse_to_replace(out)
    measures = _judge_measures(judge) + ([aesthetic_measure(head)] if head else [])
    workers = workers or (LOCAL_WORKERS if judge in (None, "ocr") else HOSTED_WORKERS)

    def score(folder: Path) -> list[Scored]:
        return score_folder(tables, folder, measures, out, every=every, workers=workers)

    rows, engines = score(images), Written.read(images).engines
    for row in rows:
        row.engine = engines.get(row.id) if row.pages else None
    summary = summarise(rows, judge)
    summary.engines = dict(Counter(row.engine for row in rows if row.engine))
    summary.by_round = {number: means_of(score(folder)) for number, folder in enumerate(folders)}
    lines = (row.model_dump_json(exclude={"table"}) + "\n" for row in rows)
    write_atomic(out / "scores.jsonl", "".join(lines).encode())
    write_atomic(out / "summary.json", summary.model_dump_json(indent=2).encode())
    write_report(out / "report.html", rows, summary)
    return rows, summary


def _refuse_to_replace(out: Path) -> None:
    """Our own results are known by what they hold. The logs are guarded where they are opened."""
    marks = {
        "scores.jsonl": b'"values_read":',
        "summary.json": b'"AA_coverage":',
        "report.html": OPENING.encode(),
    }
    for name, mark in marks.items():
        if (out / name).is_file() and mark not in (out / name).read_bytes():
            raise not_ours(out / name)


def _judge_measures(judge: str | None) -> list[Measure]:
    if judge in (None, "ocr"):
        return [ocr_measure()] if judge else []
    from showtable.agent.chat import is_chat_model
    from showtable.bench.paper_judge import paper_measures

    if not is_chat_model(judge):
        raise InputError("--judge must be ocr, openai:NAME or google:NAME.")
    return paper_measures(judge)
