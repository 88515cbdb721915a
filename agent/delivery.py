"""Writing the best draft where it was asked for, and describing it as a Figure."""

import hashlib
import itertools
import os
import struct
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from showtable.agent.engines import engine_for
from showtable.agent.figure import Figure, data_url, format_of
from showtable.agent.job import Job
from showtable.agent.ledger import Ledger
from showtable.agent.settings import Settings
from showtable.agent.stage import Stage
from showtable.tools.errors import ShowTableError, require
from showtable.tools.files import Data, page_paths, write_fresh, write_together, writing_to
from showtable.tools.tables.read import Loaded
from showtable.tools.vector.export import FORMATS, Format, encode
from showtable.tools.vector.plan.settle import UNUSED_STYLE
from showtable.tools.vector.scene import Scene
from showtable.tools.vector.text.caches import picture_done

_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"


def writable_format(job: Job) -> Format:
    """Also asked as a run starts, so that nothing is paid for that could not be written."""
    format = format_of(job.out) if job.out else job.settings.format
    if job.out:
        with writing_to(job.out):
            if job.out.is_dir():
                raise ShowTableError(f"Cannot write {job.out}: it is a folder.")
    if format == "pdf":
        require("typst", "pdf")
    return format


def deliver(stage: Stage) -> Figure:
    job, ledger, format = stage.job, stage.ledger, writable_format(stage.job)
    chosen = ledger.best(latest=job.settings.paper)
    draft = ledger.drafts[chosen]
    engine = engine_for(stage, draft.engine)
    scenes, (document, points) = engine.scenes(draft), engine.shown(draft)
    first, *later = engine.pages(draft) if format == "png" else encode(scenes, format)
    picture_done()  # painted pages do not pass through `encode`
    pages: list[Data] = [first, *map(_sealed, later)]
    if job.out:
        files = _overwrite(job.out, pages)
    else:
        files = write_fresh(job.settings.out_dir / f"{job.name}{FORMATS[format].suffix}", pages)
    for kept in ledger.drafts:
        kept.files = page_paths(job.picture_path(kept.picture), kept.pages) if job.record else []
    drawn = job.drawing(draft.patch).notes if draft.design else ()
    if job.settings.model and not ledger.rules_only:  # a model is given all the words of the style
        drawn = tuple(note for note in drawn if not note.startswith(UNUSED_STYLE))
    left_out = (f"The model's {part} was left out. {why}" for part, why in ledger.left_out.items())
    figure = Figure(
        files=files,
        engine=draft.engine,
        rounds=max(d.round for d in ledger.drafts if d.engine == draft.engine),
        stop_reason=ledger.outcome,
        status=draft.status,
        points=points,
        reading=list(document.assumptions),
        findings=draft.findings,
        alt_text=scenes[0].alt_text,
        usage=ledger.usage,
        design=draft.design,
        drafts=ledger.drafts,
        chosen=chosen,
        notes=[*ledger.notes, *left_out, *drawn],
        images=[data_url(file) for file in files] if job.remote else [],
    )
    if job.record:
        from showtable.agent.record import write_record

        try:
            figure.record = write_record(job, figure)
        except ShowTableError as error:  # the picture is delivered all the same
            figure.notes.append(str(error))
    return figure


def scenes_of(figure: Figure, table: Loaded, topic: str, settings: Settings) -> list[Scene]:
    """The delivered pages again, for a host that sets them in something larger."""
    job = Job(table, topic, settings, record=figure.record and figure.record.parent)
    return engine_for(Stage("deliver", job, Ledger(engine=figure.engine))).scenes(
        figure.drafts[figure.chosen]
    )


def _overwrite(out: Path, pages: Sequence[Data]) -> list[Path]:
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


def _sealed(page: bytes) -> Iterator[bytes]:
    """A later page with its own digest inside, by which a later run knows it as ours and unedited."""
    seal = b"ShowTable page " + hashlib.sha256(page).hexdigest()[:16].encode()
    if not page.endswith(_PNG_END):
        yield from (page, b"<!-- " + seal + b" -->")
        return
    chunk = b"tEXtComment\0" + seal
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    yield from (page.removesuffix(_PNG_END), framed, _PNG_END)


def is_our_page(path: Path) -> bool:
    try:
        data = path.read_bytes() if path.is_file() else b""
    except OSError:
        return False
    end = _PNG_END if data.endswith(_PNG_END) else b""
    return b"".join(_sealed(data[: -sum(map(len, _sealed(end)))] + end)) == data
