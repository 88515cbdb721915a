"""What leaves the editor: pictures, the command that makes them, and the work as a file."""

import base64
import io
import os
import shlex
import subprocess
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from pydantic import ValidationError

from showtable.app.editor import Editor, brand_file
from showtable.app.store import digest_of
from showtable.app.work import Message, Work
from showtable.graphs.run import run
from showtable.tools.errors import InputError
from showtable.tools.files import write_together
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.flags import patch_from
from showtable.tools.vector.export import FORMATS, Format

SUFFIX = ".showtable"


class WorkFile(Message):
    showtable: Literal[1] = 1
    """The version of this format."""
    work: Work
    name: str
    table: str
    logo: str = ""
    """The table and the logo are in base 64."""


def picture(editor: Editor, work: Work, format: Format) -> tuple[str, bytes]:
    """A name and a file, made by the graph as the command line makes it. Several files come in a zip."""
    stem = editor.store.path(work.table).stem
    with TemporaryDirectory() as folder:
        out = Path(folder, stem + FORMATS[format].suffix)
        files = run(editor.table(work), work.topic, editor.settings(work), out=out).files
        if len(files) == 1:
            return out.name, out.read_bytes()
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for file in files:
                archive.write(file, file.name)
    return f"{stem}.zip", packed.getvalue()


def work_file(editor: Editor, work: Work) -> tuple[str, bytes]:
    table, *logo = map(editor.store.path, work.files)
    encoded = [base64.b64encode(path.read_bytes()).decode() for path in (table, *logo)]
    file = WorkFile(work=work, name=table.name, table=encoded[0], logo="".join(encoded[1:]))
    return table.stem + SUFFIX, file.model_dump_json(indent=1).encode()


def opened(editor: Editor, data: bytes) -> Work:
    try:
        file = WorkFile.model_validate_json(data)
        table, logo = (base64.b64decode(text, validate=True) for text in (file.table, file.logo))
    except (ValidationError, ValueError):
        raise InputError("This file is damaged, or was saved by a later version of ShowTable.") from None
    brand = file.work.brand
    brand = brand and brand.model_copy(update={"logo": editor.take_logo(logo) if logo else None})
    return file.work.model_copy(update={"table": editor.take_table(file.name, table), "brand": brand})


def command(editor: Editor, work: Work) -> dict[str, str]:
    """It runs from any folder, as the files that it names are copied to one that is never tidied."""
    store = editor.store
    folder = store.commands / digest_of(work.model_dump_json().encode())[:8]
    table, design = store.path(work.table), editor.settings(work).patch
    files = {folder / table.name: table.read_bytes()}
    flags: dict[str, Any] = {"table": folder / table.name, "sheet": work.sheet, "encoding": work.encoding}
    flags["topic"] = work.topic or None
    if (spelled := _as_flags(design)) is None:
        files[folder / "picture.design.json"] = design.model_dump_json(indent=2).encode()
    flags |= {"design": folder / "picture.design.json"} if spelled is None else spelled
    if work.brand:
        flags["theme"] = folder / "brand" / "brand.json"
        files[flags["theme"]] = brand_file(work, work.brand.logo and "logo.png")
        if work.brand.logo:
            files[folder / "brand" / "logo.png"] = store.path(work.brand.logo).read_bytes()
    flags |= {"size": None if work.size == "auto" else work.size, "out": f"{table.stem}.png"}
    write_together(files)

    words = ["showtable"]
    for name, values in flags.items():
        for value in map(str, values if isinstance(values, list) else [] if values is None else [values]):
            flag = f"--{name.rstrip('_')}"
            words += [f"{flag}={value}"] if value.startswith("-") else [flag, value]
    if os.name == "nt":
        return {"command": subprocess.list2cmdline(words), "folder": str(folder)}
    unset = [word for name in os.environ if name.startswith("SHOWTABLE_") for word in ("-u", name)]
    return {"command": shlex.join(["env", *unset, *words] if unset else words), "folder": str(folder)}


def _as_flags(design: Design) -> dict[str, Any] | None:
    """None if flags cannot say exactly this."""
    flags: dict[str, Any] = {
        "form": design.panels[0].form if design.panels else None,
        "kit": design.kit or ("none" if "kit" in design.model_fields_set else None),
        **design.model_dump(include={"theme", "headline", "subtitle", "source", "footnote", "decimals"}),
        "highlight": design.highlight,
        "color": [f"{each.label}={each.color}" for each in design.colors],
        "rename": [f"{each.label}={each.text}" for each in design.rename],
        "note": [f"{each.label}={each.text}" for each in design.notes],
        "line": [f"{each.value:.15g}={each.text}".removesuffix("=") for each in design.lines],
        "as_": [f"{each.name}={each.role}" for each in design.reading.columns],
        "where": [f"{each.column}{each.test}{each.value}" for each in design.shape.where],
        "top": design.shape.top,
    }
    with suppress(InputError):
        said, asked = (each.model_dump(exclude={"version"}) for each in (patch_from(**flags), design))
        if said == asked and "<" not in (design.kit or "") and "" not in flags.values():
            return flags
    return None
