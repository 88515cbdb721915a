"""The flags that several commands share, and what they turn into."""

import argparse
import csv
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from showtable.cli.parser import positive
from showtable.tools.errors import InputError

if TYPE_CHECKING:
    from pydantic import BaseModel

    from showtable.agent.settings import Settings

Saved = TypeVar("Saved", bound="BaseModel")


def add_table(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    add = (group := parser.add_argument_group("table")).add_argument
    add("--table", metavar="FILE", help="Markdown, CSV, TSV, xlsx, HTML or JSON; - or a pipe")
    add("--sheet", metavar="NAME", help="which sheet of a workbook")
    add_reading(group)
    return group


def add_reading(group: argparse._ArgumentGroup) -> None:
    add = group.add_argument
    add("--encoding", metavar="NAME", help="the file's encoding, such as cp1251, if the guess is wrong")
    add("--top", metavar="N", type=positive, help="keep only the N largest rows")
    add("--columns", metavar="A,B", type=_names, action="extend", help="keep only these columns")
    add("--where", metavar="COLUMN=VALUE", action="append", help="keep rows; also != < > <= >=")
    add("--by", metavar="A,B", type=_names, action="extend", help="group records; a date may end in :month")
    for operation in "sum", "mean", "median":
        add(f"--{operation}", metavar="COLUMN", help=f"show each group's {operation}")
    add("--count", action="store_true", default=None, help="show how many records each group has")
    add("--all", action="store_true", default=None, help="draw every row and column")
    add(
        "--as",
        dest="as_",
        metavar="COLUMN=ROLE",
        action="append",
        help="label, time, value, rank, id, target...",
    )
    add("--better", metavar="higher|lower", help="which way is better")


def _names(text: str) -> list[str]:
    return next(csv.reader(text.splitlines() or [""], skipinitialspace=True))


def source_from(name: str | None) -> Path | bytes:
    """The file of that name, or standard input."""
    from showtable.tools.tables.limits import MAX_BYTES

    if name not in (None, "-"):
        return Path(name)
    if sys.stdin is None or (name is None and sys.stdin.isatty()):
        raise InputError("No table was given. Name one with --table FILE, or see showtable --help.")
    # One byte too many is enough for the reader to refuse an endless pipe.
    if data := sys.stdin.buffer.read(MAX_BYTES + 1):
        return data
    raise InputError("Standard input is empty. Pipe a table in, or name one with --table FILE.")


def stem_of(name: str | None, default: str) -> str:
    """What to call the output: as the input, if that is a file, in characters that JSON can hold."""
    if name and Path(name).is_file():
        return os.fsencode(Path(name).stem).decode(errors="replace")
    return default


def add_settings(parser: argparse.ArgumentParser) -> tuple[argparse._ArgumentGroup, argparse._ArgumentGroup]:
    """Add a flag for each setting that suits many tables at once. Returns the groups: look, models."""
    look = parser.add_argument_group("look")
    add = look.add_argument
    add("--design", metavar="FILE", help="draw with a saved design; other flags change it")
    add("--form", metavar="NAME", help="bars, lines, donut, map...")
    add("--kit", metavar="NAME|FILE", help="the illustration: a kit's name, an SVG kit, or none")
    add("--highlight", metavar="LABEL", action="append", help="the row or series to accent")
    add("--color", metavar="LABEL=CSS", action="append", help="a row's or series' colour")
    add("--rename", metavar="OLD=NEW", action="append", help="print a label differently")
    add("--note", metavar="LABEL=TEXT", action="append", help="a note beside a row")
    add("--decimals", metavar="N", type=int, help="round the printed figures")
    add("--footnote", metavar="TEXT", help="a note at the foot of the page")
    add("--style", metavar="TEXT", help="the look you want, in words")
    add("--theme", metavar="NAME|FILE", help="a built-in theme or a brand file")
    add("--size", metavar="SIZE", help="auto, slide, square, story or WxH")
    add("--source", metavar="TEXT", help="a credit line for the foot of the page")
    add("--template", metavar="FILE", help="a .pptx or .potx to build slides on")
    add("--seed", metavar="N", type=int, help="the same input and seed give the same bytes")

    models = parser.add_argument_group("models (none is needed)")
    add = models.add_argument
    add("--engine", metavar="NAME", help="auto, vector, hybrid or diffusion")
    add("--preset", metavar="paper", help="the paper's pipeline and nothing more")
    add("--model", metavar="SPEC", help="the orchestrator: openai:NAME or google:NAME")
    add("--generator", metavar="SPEC", help="diffusers:, openai:, google:, wan: or python:, and a name")
    add("--editor", metavar="SPEC", help="the image editor, named the same way")
    add("--editor-lora", metavar="PATH", help="a trained LoRA for the editor")
    add("--rewriter", metavar="SPEC|PATH", help="another chat model, or a trained checkpoint")
    add("--no-rewrite", dest="rewrite", action="store_false", default=None, help="paint from the raw table")
    add("--reward", metavar="PATH", help="a trained reward model, to score drafts")
    add("--candidates", metavar="N", type=int, help="keep the best of N first drafts")
    add("--max-rounds", metavar="N", type=int, help="edits after the first draft (3)")
    add("--timeout", metavar="SECONDS", type=float, help="how long to wait for a hosted model (300)")
    add("--config", metavar="FILE", help="settings in TOML; flags and SHOWTABLE_* win over it")
    return look, models


def add_guides(look: argparse._ArgumentGroup) -> None:
    """Flags that belong to one scale, and so not to a deck."""
    look.add_argument("--line", metavar="VALUE[=TEXT]", action="append", help="a reference line")
    look.add_argument("--log", metavar="x|y", action="append", help="a logarithmic axis")
    look.add_argument("--shade", metavar="START..END[=TEXT]", action="append", help="a shaded range")


def settings_from(args: argparse.Namespace, base: "Settings | None" = None) -> "Settings":
    """Settings from the flags that were given, so that variables and the config file fill in the rest."""
    from showtable import keywords
    from showtable.agent.settings import Settings
    from showtable.tools.vector.design import Design

    known = keywords.PATCH_KEYWORDS | Settings.model_fields.keys()
    given: dict[str, Any] = {
        name: value for name, value in vars(args).items() if name in known and value is not None
    }
    if "design" in given:
        given["design"] = read_design(Path(given["design"]), Design)
    return keywords.settings_from(given, base)


def read_design(path: Path, kind: type[Saved]) -> Saved:
    from pydantic import ValidationError

    from showtable.keywords import read_text

    try:
        return kind.model_validate_json(read_text(path))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise InputError(f"{path} is not a design: {where}{where and ': '}{first['msg']}.") from error


def check_save_design(path: Path, out: Path | None, settings: "Settings", kind: "type[BaseModel]") -> None:
    if settings.first_engine == "diffusion":
        raise InputError("--save-design is for the vector and hybrid engines: diffusion has no design.")
    if path == out:
        raise InputError("--save-design and --out name the same file.")
    try:
        if path.exists() and path.stat().st_size:
            read_design(path, kind)
    except InputError:  # the table itself, perhaps, by a slip of the shell's completion
        raise InputError(f"--save-design would overwrite {path}, which is not a design.") from None
