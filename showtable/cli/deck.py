"""`showtable deck`: a report or a workbook, as editable slides."""

import json
from pathlib import Path

from showtable.cli import loading
from showtable.cli.options import (
    add_settings,
    check_save_design,
    read_design,
    settings_from,
    source_from,
    stem_of,
)
from showtable.cli.parser import Parser
from showtable.cli.terminal import report


def main(argv: list[str]) -> int:
    parser = Parser(
        prog="showtable deck",
        usage="showtable deck REPORT [--out PATH] [options]",
        description="Make a slide of each table, with one theme and one colour for each series.",
    )
    add = parser.add_argument
    add("report", metavar="REPORT", help="a Markdown or HTML file, or a workbook; - for a pipe")
    add("--out", metavar="PATH", type=Path, help=".pptx or .pdf (a free name, here)")
    add("--topic", metavar="TEXT", default="", help="for the tables that have no heading")
    add("--save-design", metavar="FILE", type=Path, help="keep the slides' designs, as JSON to edit")
    add("--encoding", metavar="NAME", help="the file's encoding, if the guess is wrong")
    add("--better", metavar="higher|lower", help="which way is better")
    add_settings(parser)
    args = parser.parse_args(argv)

    with loading():
        from showtable.agent.figure import Figure
        from showtable.graphs.deck.run import run_deck
        from showtable.graphs.deck.slides import DeckDesign
        from showtable.keywords import read_text
        from showtable.tools.files import write_atomic

    design = None
    if args.design and '"slides":' in read_text(Path(args.design)):  # one table's design suits every slide
        design, args.design = read_design(Path(args.design), DeckDesign), None
    settings, source = settings_from(args), source_from(args.report)
    if args.save_design:
        check_save_design(args.save_design, args.out, settings, DeckDesign)
    name = stem_of(args.report, "deck")
    deck = run_deck(source, args.topic, settings, args.out, name, design=design, encoding=args.encoding)
    if args.save_design:
        write_atomic(
            args.save_design, f"{json.dumps(deck['design'], indent=2, ensure_ascii=False)}\n".encode()
        )
    figures = [Figure.model_validate(figure) for figure in deck["figures"]]
    for number, figure in enumerate(figures, 1):
        report(figure, f"table {number}")
    print(deck["file"])
    return max(figure.exit_status for figure in figures)
