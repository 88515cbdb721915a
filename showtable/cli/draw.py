"""`showtable --table FILE`: one table, one infographic."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from showtable import __version__
from showtable.cli import COMMANDS, loading
from showtable.cli.options import (
    add_guides,
    add_settings,
    add_table,
    check_save_design,
    settings_from,
    source_from,
    stem_of,
)
from showtable.cli.parser import Parser, listing, positive
from showtable.cli.terminal import report, say, stages

if TYPE_CHECKING:
    from showtable.agent.figure import Figure

PAPER_HINT = "For the paper's loop, add: --preset paper --model openai:NAME (or google:NAME)."


def main(argv: list[str]) -> int:
    args = _parse(argv)
    with loading():
        from showtable.tools.tables.read import load
        from showtable.tools.vector.design import Design

        settings = settings_from(args)
        if args.save_design:
            check_save_design(args.save_design, args.out, settings, Design)
        table = load(source_from(args.table), sheet=args.sheet, encoding=args.encoding)
        # Only now, so that a refusal does not wait for LangGraph.
        from showtable.graphs.run import run
        from showtable.variants import draw_variants

    name = stem_of(args.table, "figure")
    sheet = None
    with stages(settings.uses_model) as show:
        if args.variants:
            figures, sheet = draw_variants(table, args.topic, settings, args.variants, args.out, name, show)
        else:
            figures = [run(table, args.topic, settings, out=args.out, name=name, on_progress=show)]

    if args.json:
        dumps = ",".join(figure.model_dump_json() for figure in figures)
        print(f"[{dumps}]" if args.variants else dumps)
    else:
        print(*(path for figure in figures for path in figure.files), *filter(None, [sheet]), sep="\n")
    for figure in figures:
        report(figure, figure.files[0].name if args.variants else "")
    if args.variants and len(figures) < args.variants:
        say(f"{len(figures)} of the {args.variants} variants were drawn.")
    if args.save_design:
        _save_designs(figures, args.save_design)
    if sys.stderr.isatty() and settings.engine == "auto" and settings.first_engine == "vector":
        say(PAPER_HINT)
    return max(figure.exit_status for figure in figures)


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = Parser(
        prog="showtable",
        usage="showtable --table FILE [--topic TEXT] [--out PATH] [options]\n       showtable COMMAND --help",
        description="Turn a table into an infographic that is true to every number.",
        epilog=f"commands:\n{listing(COMMANDS)}\n"
        "exit status: 0 true to the table, 1 no picture, 2 bad input, 3 flawed or unchecked",
    )
    parser.add_argument("--version", action="version", version=f"showtable {__version__}")
    add_table(parser).add_argument("--topic", metavar="TEXT", default="", help="what the table is about")
    add = parser.add_argument_group("output").add_argument
    add("--out", metavar="PATH", type=Path, help=".png, .svg, .pdf or .pptx (a free name, here)")
    add("--json", action="store_true", help="print the Figure as JSON")
    add("--variants", metavar="N", type=positive, help="N different designs and a contact sheet")
    add("--save-design", metavar="FILE", type=Path, help="keep the design, as JSON to edit")
    look, models = add_settings(parser)
    look.add_argument("--headline", metavar="TEXT", help="your words in place of the computed headline")
    look.add_argument("--subtitle", metavar="TEXT", help="your words under the headline")
    add_guides(look)
    models.add_argument("--image", metavar="FILE", help="start the loop from this picture")

    args, rest = parser.parse_known_args(argv)
    if len(rest) == 1 and args.table is None and (rest[0] == "-" or Path(rest[0]).suffix):
        args.table = rest.pop()
    if rest:
        parser.error(f"unknown {'option' if rest[0].startswith('-') else 'command or argument'} {rest[0]!r}")
    return args


def _save_designs(figures: "list[Figure]", path: Path) -> None:
    from showtable.tools.files import write_atomic, write_fresh
    from showtable.variants import variant_path

    first, *others = (f"{f.design.model_dump_json(indent=2)}\n".encode() for f in figures if f.design)
    write_atomic(path, first)
    for number, design in enumerate(others, 2):
        say(f"Design {number} is in {write_fresh(variant_path(path, number), [design])[0]}")
