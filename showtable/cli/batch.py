"""`showtable batch`: a picture for each table of a folder or a JSONL file."""

from pathlib import Path

from showtable.cli import loading
from showtable.cli.options import add_guides, add_reading, add_settings, settings_from
from showtable.cli.parser import Parser, positive
from showtable.cli.terminal import say

MOST_FAILURES = 10


def main(argv: list[str]) -> int:
    parser = Parser(
        prog="showtable batch",
        usage="showtable batch TABLES --out DIR [options]",
        description="Write DIR/<id>.png, results.jsonl and a gallery. A rerun redoes only what changed.",
        epilog="exit status: 0 all is well, 1 some failed, 2 bad usage, 3 some flawed or unchecked",
    )
    add = parser.add_argument
    add("tables", metavar="TABLES", type=Path, help="a folder, or JSONL of {id, topic, table}")
    add("--out", metavar="DIR", type=Path, required=True, help="the folder to fill")
    add("--format", metavar="NAME", help="png, svg, pdf or pptx (png)")
    add("--workers", metavar="N", type=positive, help="tables at once (every core; 4 with a model)")
    add("--ray", metavar="ADDRESS", help="draw on a Ray cluster: auto, HOST:PORT or ray://HOST:PORT")
    add_reading(parser.add_argument_group("tables"))
    look, _ = add_settings(parser)
    look.add_argument("--subtitle", metavar="TEXT", help="your words under each headline")
    add_guides(look)
    args = parser.parse_args(argv)

    with loading():
        from showtable.batch import read_results, run_batch
        from showtable.batch.gallery import GALLERY, STATUSES

    counts = run_batch(
        args.tables, args.out, settings_from(args), workers=args.workers, ray=args.ray, encoding=args.encoding
    )
    failures = (result for result in read_results(args.out) if result.error)
    for _, result in zip(range(min(counts["failed"], MOST_FAILURES)), failures, strict=False):
        say(f"{result.id}: {result.error}")
    tally = ", ".join(f"{counts[status]} {status}" for status in STATUSES if counts[status])
    say(tally + (f" ({counts['reused']} kept from an earlier run)." if counts["reused"] else "."))
    print(args.out / GALLERY)
    return 1 if counts["failed"] else 3 if counts["flawed"] or counts["unchecked"] else 0
