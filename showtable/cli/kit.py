"""`showtable kit`: check a kit, and draw it on invented tables that find its weak points."""

from pathlib import Path

from showtable.cli.parser import Parser, positive
from showtable.cli.terminal import say
from showtable.tools.errors import InputError


def main(argv: list[str]) -> int:
    parser = Parser(
        prog="showtable kit",
        description="Check a kit, and draw a proof sheet of invented tables. With no kit named, list them.",
        epilog="Exit status: 0 every proof is sound; 3 some have faults or do not fit; 2 the kit is bad.",
    )
    add = parser.add_argument
    add("kit", metavar="NAME|FILE", nargs="?", help="a built-in kit's name, or an SVG kit")
    add("--only", metavar="N", type=positive, help="draw only the Nth proof, at full size")
    add("--out", metavar="FILE", type=Path, help="the PNG to write (default: NAME-proof.png)")
    args = parser.parse_args(argv)
    if args.out and args.out.suffix.lower() != ".png":
        parser.error("the name given to --out must end in .png")

    from showtable.tools.files import write_atomic, write_fresh
    from showtable.tools.vector.export import encode
    from showtable.tools.vector.export.contact_sheet import contact_sheet
    from showtable.tools.vector.kits.choose import kit_names
    from showtable.tools.vector.proofs import proofs

    if args.kit is None:
        print("\n".join(kit_names()))
        return 0
    found = list(
        enumerate(proofs(_read(Path(args.kit)) if args.kit.lower().endswith(".svg") else args.kit), 1)
    )
    if args.only and not (found := found[args.only - 1 : args.only]):
        parser.error(f"this kit has no proof {args.only}")
    for number, proof in found:
        print(f"{number}. {proof.name}: {' '.join(proof.faults) or 'sound'}")
    if pngs := [encode([proof.scene], "png")[0] for _, proof in found if proof.scene]:
        sheet = pngs[0] if args.only else contact_sheet(pngs)
        if args.out:
            write_atomic(args.out, sheet)
        say(f"Wrote {args.out or write_fresh(Path(f'{Path(args.kit).stem}-proof.png'), [sheet])[0]}")
    return 3 if any(proof.faults for _, proof in found) else 0


def _read(path: Path) -> str:
    from showtable.tools.vector.kits.format.svg import MOST_BYTES

    try:
        with path.open(encoding="utf-8-sig") as file:
            return file.read(MOST_BYTES + 1)
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot read {path} as UTF-8 text: {error}") from None
