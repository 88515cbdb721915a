"""Writing the best draft where it was asked for, and describing it as a Figure."""

import hashlib
import itertools
import os
import struct
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import cast, get_args

from showtable.agent.engines import engine_for
from showtable.agent.figure import Figure, data_url
from showtable.agent.job import Job
from showtable.agent.settings import Format, Settings
from showtable.tools.errors import InputError, ShowTableError, require
from showtable.tools.files import page_paths, write_fresh, write_together, writing_to
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import load
from showtable.tools.vector.export import encode
from showtable.tools.vector.scene import Scene

_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"


def format_of(job: Job) -> Format:
    """Also asked as a run starts, so that nothing is paid for that could not be written."""
    format = job.out.suffix.lower().removeprefix(".") if job.out else job.settings.format
    if format not in get_args(Format):
        raise InputError(f"Cannot write {job.out}: its name must end in .png, .svg, .pdf or .pptx.")
    if job.out:
        with writing_to(job.out):
            if job.out.is_dir():
                raise ShowTableError(f"Cannot write {job.out}: it is a folder.")
    if format == "pdf":
        require("typst", "pdf")
    return cast(Format, format)


def deliver(job: Job) -> Figure:
    ledger, format = job.ledger, format_of(job)
    chosen = ledger.best(latest=job.settings.paper)
    draft = ledger.drafts[chosen]
    engine = engine_for(job, draft.engine)
    scenes = engine.scenes(draft)
    first, *later = engine.pages(draft) if format == "png" else encode(scenes, format)
    pages = [first, *map(_sealed, later)]
    if job.out:
        files = _overwrite(job.out, pages)
    else:
        files = write_fresh(job.settings.out_dir / f"{job.name}.{format}", pages)
    for kept in ledger.drafts:
        kept.files = page_paths(job.picture_path(kept.picture), kept.pages) if job.record else []
    figure = Figure(
        files=files,
        engine=draft.engine,
        rounds=max(d.round for d in ledger.drafts if d.engine == draft.engine),
        stop_reason=ledger.outcome,
        status=draft.status,
        points=engine.points(draft),
        findings=draft.findings,
        alt_text=scenes[0].alt_text,
        usage=ledger.usage,
        design=draft.design,
        drafts=ledger.drafts,
        chosen=chosen,
        notes=ledger.notes,
    )
    if job.record:
        from showtable.agent.record import write_record

        try:
            figure.record = write_record(job, figure)
        except ShowTableError as error:  # the picture is delivered all the same
            figure.notes.append(str(error))
    if job.remote:
        figure.images = [data_url(file) for file in files]
    return figure


def scenes_of(figure: Figure, document: Document, topic: str, settings: Settings) -> list[Scene]:
    """The delivered pages again, for a host that sets them in something larger."""
    job = Job(load(document), topic, settings, name="", record=figure.record and figure.record.parent)
    return engine_for(job, figure.engine).scenes(figure.drafts[figure.chosen])


def _overwrite(out: Path, pages: Sequence[bytes]) -> list[Path]:
    """Replace `out`, and the later pages that we once wrote for it. Any other file is left alone."""
    paths = [out, *(_page_path(out, number) for number in range(2, len(pages) + 1))]
    write_together(dict(zip(paths, pages, strict=True)))
    for number in itertools.count(len(pages) + 1):
        if not page_paths(out, number)[-1].exists():
            break
        _page_path(out, number).unlink(missing_ok=True)
    return paths


def _page_path(out: Path, number: int) -> Path:
    """`x.p2.png`, or `x.p2-2.png` if that is someone else's."""
    usual = path = page_paths(out, number)[-1]
    others = (usual.with_stem(f"{usual.stem}-{n}") for n in itertools.count(2))
    while os.path.lexists(path) and not is_our_page(path):
        path = next(others)
    return path


def _sealed(page: bytes) -> bytes:
    """A later page with its own digest inside, by which a later run knows it as ours and unedited."""
    seal = b"ShowTable page " + hashlib.sha256(page).hexdigest()[:16].encode()
    if not page.endswith(_PNG_END):
        return page + b"<!-- " + seal + b" -->"
    chunk = b"tEXtComment\0" + seal
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return page.removesuffix(_PNG_END) + framed + _PNG_END


def is_our_page(path: Path) -> bool:
    try:
        data = path.read_bytes() if path.is_file() else b""
    except OSError:
        return False
    end = _PNG_END if data.endswith(_PNG_END) else b""
    return _sealed(data[: -len(_sealed(end))] + end) == data
