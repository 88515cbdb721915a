"""`showtable bench`: TableVisBench, the auditor's own test, and speed."""

import argparse
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

from showtable.cli.options import add_settings, settings_from
from showtable.cli.parser import Parser, positive
from showtable.cli.terminal import say
from showtable.tools.errors import InputError


def main(argv: list[str]) -> int:
    if argv[:1] == ["speed"]:
        from showtable.cli import speed

        return speed.main(argv[1:])
    args = _parser().parse_args(argv)
    status: int = args.command(args)
    return status


def _parser() -> Parser:
    parser = Parser(prog="showtable bench", description="Run and score TableVisBench. See docs/benchmark.md.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, purpose: str, tables: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        if tables:
            add = sub.add_argument
            add("--tables", metavar="FILE", type=Path, required=True, help="JSONL of {id, topic, table}")
            add("--every", metavar="N", type=positive, default=1, help="only the ids that are multiples of N")
            add("--workers", metavar="N", type=positive, help="how many tables at once")
        return sub

    run = command("run", "make the pictures for a configuration")
    run.add_argument("--out", metavar="DIR", type=Path, required=True, help="gets <id>.png for each table")
    which = run.add_mutually_exclusive_group()
    which.add_argument("--experiment", metavar="NAME", help="one of the paper's; see: bench experiments")
    which.add_argument("--baseline", choices=("vega-lite", "matplotlib"), help="plain bar charts instead")
    add_settings(run)
    run.set_defaults(command=_run)

    score = command("score", "score any folder of <id>.png")
    add = score.add_argument
    add("--images", metavar="DIR", type=Path, required=True)
    add("--judge", metavar="JUDGE", help="ocr (offline: DA and TR), openai:NAME or google:NAME")
    add(
        "--aq",
        metavar="HEAD",
        type=Path,
        nargs="?",
        const=True,
        help="add AQ, with this head or the downloaded one",
    )
    add("--rounds", action="store_true", help="also score each round that bench run kept")
    add("--out", metavar="DIR", type=Path, help="for the verdicts and the report (IMAGES/scores)")
    add("--langsmith", metavar="NAME", help="upload tables, pictures and scores as an experiment")
    add("--json", action="store_true", help="print one JSON object")
    score.set_defaults(command=_score)

    planted = command("audit", "measure the OCR auditor on pictures with planted faults")
    planted.add_argument("--out", metavar="DIR", type=Path, required=True, help="for each picture's findings")
    planted.add_argument("--seed", metavar="N", type=int, default=0, help="picks the faults")
    planted.add_argument("--json", action="store_true", help="print one JSON object")
    planted.set_defaults(command=_audit)

    download = command("download", "fetch the authors' tables and the aesthetic model (3.5 GB)", tables=False)
    download.add_argument("--only", choices=("tables", "aesthetic"))
    download.set_defaults(command=_download)
    command("experiments", "list the paper's experiments", tables=False).set_defaults(command=_experiments)
    command("speed", "time the renderer beside its peers", tables=False)
    return parser


def _run(args: argparse.Namespace) -> int:
    from showtable.agent.settings import Settings
    from showtable.bench.experiments import EXPERIMENTS
    from showtable.bench.run import run_baseline, run_settings
    from showtable.keywords import PATCH_KEYWORDS

    known = PATCH_KEYWORDS | Settings.model_fields.keys()
    flags = {k: v for k, v in vars(args).items() if k in known and v is not None}
    if args.baseline:
        if flags:
            raise InputError(f"A baseline would not use --{next(iter(flags)).replace('_', '-')}.")
        made, failures = run_baseline(args.baseline, args.tables, args.out, args.every, args.workers or 1)
    else:
        if args.experiment and args.experiment not in EXPERIMENTS:
            raise InputError(f"There is no experiment {args.experiment!r}. See: showtable bench experiments")
        named = {k: v for k, v in flags.items() if k not in {*PATCH_KEYWORDS, "design"}}
        settings = settings_from(
            args, EXPERIMENTS[args.experiment].settings(named) if args.experiment else None
        )
        made, failures = run_settings(settings, args.tables, args.out, args.every, args.workers)
    say(
        f"{made} pictures are in {args.out}."
        + (f" {len(failures)} failed; first, {failures[0]}" if failures else "")
    )
    return int(bool(failures))


def _score(args: argparse.Namespace) -> int:
    from showtable.bench.download import head_path
    from showtable.bench.evaluation import evaluate_folder
    from showtable.bench.report import summary_text

    if not (args.judge or args.aq):
        raise InputError("Name a judge (--judge ocr, openai:NAME or google:NAME), or ask for --aq.")
    out = args.out or args.images / "scores"
    rows, summary = evaluate_folder(
        args.tables,
        args.images,
        out,
        judge=args.judge,
        head=head_path() if args.aq is True else args.aq,
        rounds=args.rounds,
        every=args.every,
        workers=args.workers,
    )
    print(summary.model_dump_json() if args.json else summary_text(summary))
    say(f"Each picture beside its table, worst first: {out / 'report.html'}")
    if failed := next((row for row in rows if row.failed), None):
        say(f"Run this again to retry what failed. First, {failed.id}: {next(iter(failed.failed.values()))}")
    if args.langsmith:
        from showtable.bench.langsmith_experiment import run_experiment

        with redirect_stdout(sys.stderr):
            say(f"LangSmith experiment: {run_experiment(args.langsmith, rows, summary)}")
    return int(bool(failed))


def _audit(args: argparse.Namespace) -> int:
    from showtable.bench.planted import COPIES, measure_auditor

    counts = measure_auditor(
        args.tables, args.out, every=args.every, workers=args.workers or 1, seed=args.seed
    )
    if args.json:
        print(json.dumps({"version": 1} | counts))
        return 0
    print(f"{'Accused':<18}" + "".join(f"{copy:>20}" for copy in COPIES))
    for kind, copies in counts.items():
        cells = (
            f"{n['accused']}/{n['pictures']} {n['accused'] / n['pictures']:6.1%}" for n in copies.values()
        )
        print(f"{kind:<18}" + "".join(f"{cell:>20}" for cell in cells))
    return 0


def _download(args: argparse.Namespace) -> int:
    from showtable.bench.download import download_aesthetic, download_tables

    if args.only != "aesthetic":
        say("TableVisBench's tables, by Liu et al., under CC BY-NC 4.0:")
        print(download_tables(), flush=True)
    if args.only != "tables":
        say("Aesthetic Predictor V2.5, under AGPL-3.0, and its SigLIP encoder:")
        print(download_aesthetic())
    return 0


def _experiments(args: argparse.Namespace) -> int:
    from showtable.bench.experiments import EXPERIMENTS

    for name, experiment in EXPERIMENTS.items():
        needs = " ".join(f"--{need.replace('_', '-')}" for need in experiment.needs)
        print(f"{name:<32}{needs and 'needs '}{needs}".rstrip())
    return 0
