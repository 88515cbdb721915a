"""`showtable bench speed`."""

from pathlib import Path

from showtable.cli.parser import Parser, listing, positive

PARTS = {
    "peers": "warm visualize beside xy, Vega-Lite and matplotlib, and its slowest 1%",
    "charts": "a dense scatter, a world map and every kit beside Vega-Lite",
    "cold": "a new process beside importing LangGraph",
    "memory": "growth from the 200th picture to the 2,000th",
    "interfaces": "visualize, graph, deck, server, command line, batch and the peers, by size",
    "readers": "each kind of input, by size",
    "formats": "each kind of output, by size",
}
ONLY_IF_NAMED = {
    "editor": "a change and a typed letter in the editor, in Chromium",
    "batch": "4,000 tables on one core and on two",
    "diffusion": "full-size Qwen-Image beside stock diffusers, on a GPU",
    "diffusion-tiny": "the same, on tiny weights",
}


def main(argv: list[str]) -> int:
    parser = Parser(
        prog="showtable bench speed",
        usage="showtable bench speed [--tables FILE] [--only PART ...] [options]",
        description="Measure time and memory on this machine, and print them as Markdown.",
        epilog=f"parts:\n{listing(PARTS)}\nonly if named:\n{listing(ONLY_IF_NAMED)}",
    )
    add = parser.add_argument
    add("--tables", metavar="FILE", type=Path, help="JSONL of {id, topic, table} (invented tables)")
    add("--every", metavar="N", type=positive, default=1, help="only the ids that are multiples of N")
    add(
        "--only",
        metavar="PART",
        nargs="+",
        choices=PARTS | ONLY_IF_NAMED,
        default=list(PARTS),
        help="see below",
    )
    add("--values", metavar="N", nargs="+", type=positive, default=[5, 50, 500, 5000], help="(5 50 500 5000)")
    args = parser.parse_args(argv)

    from showtable.bench.speed import measure

    for table in measure(args.only, args.tables, args.every, args.values):
        print(table, end="\n\n", flush=True)
    return 0
