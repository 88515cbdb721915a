"""`showtable check`: audit any picture against its table."""

import io
import json
from pathlib import Path

from showtable.cli.options import add_table, source_from
from showtable.cli.parser import Parser
from showtable.cli.terminal import say

LIMIT = "OCR reads text only: it cannot see a wrong length, angle or colour."


def main(argv: list[str]) -> int:
    parser = Parser(
        prog="showtable check",
        description=f"Find missing, wrong and invented numbers, misplaced values and garbled words.\n{LIMIT}",
        epilog="Exit status: 0 nothing found; 3 faults found, or labels that OCR cannot read; 2 bad input.",
    )
    add_table(parser).add_argument(
        "--topic", default="", help="the title, so that its words are no inventions"
    )
    add = parser.add_argument
    add("--image", metavar="FILE", type=Path, nargs="+", required=True, help="the picture, or all its pages")
    add("--out", metavar="FILE", type=Path, help="write a PNG copy with the faults boxed")
    add("--json", action="store_true", help="print the result as JSON")
    args = parser.parse_args(argv)
    if args.out and args.out.suffix.lower() != ".png":
        parser.error("the name given to --out must end in .png")

    from showtable.keywords import PATCH_KEYWORDS
    from showtable.tools.audit.images import boxed, pages_from
    from showtable.tools.audit.picture import audit
    from showtable.tools.files import page_paths, write_together
    from showtable.tools.tables.read import interpret, load
    from showtable.tools.vector.design.flags import patch_from

    asked = patch_from(**{name: value for name in PATCH_KEYWORDS if (value := vars(args).get(name))})
    table = load(source_from(args.table), sheet=args.sheet, encoding=args.encoding)
    document = interpret(table, args.topic, asked.reading, asked.shape)
    pages = args.image if len(args.image) > 1 else pages_from(args.image[0]) or args.image
    result = audit(pages, document, args.topic)
    files = {}
    for number, path in enumerate(page_paths(args.out, len(pages)) if args.out else []):
        boxed(pages[number], result.findings, number).save(png := io.BytesIO(), "PNG")
        files[path] = png.getvalue()
    write_together(files)

    status = "flawed" if result.findings else "unchecked" if result.unread else "audited"
    if args.json:
        report = {
            "version": 1,
            "status": status,
            "points": result.points,
            "wrong_points": result.wrong_points,
        }
        findings = [finding.model_dump(exclude={"panel"}) for finding in result.findings]
        print(
            json.dumps(
                report | {"findings": findings, "unread": result.unread, "files": list(map(str, files))}
            )
        )
    else:
        for number, finding in enumerate(result.findings, 1):
            page = f"page {finding.page + 1}, " * (len(pages) > 1)
            place = f" ({page}at {finding.box[0]:g}, {finding.box[1]:g})" if finding.box else ""
            print(f"{number}. {''.join(filter(str.isprintable, finding.message))}{place}")
        if result.unread:
            say(f"{len(result.unread)} labels are in a script that OCR cannot read, and were not checked.")
        say(f"{status}: {result.points - result.wrong_points} of {result.points} data points found. {LIMIT}")
    return 0 if status == "audited" else 3
