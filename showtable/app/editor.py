"""From a Work to the same table and settings that the command line would use, and to its picture."""

import io
import json
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from showtable.agent.settings import Settings
from showtable.app.grid import edited
from showtable.app.store import Store
from showtable.app.work import Change, Work, pieces
from showtable.graphs.run import run
from showtable.tools.errors import InputError
from showtable.tools.tables.read import Loaded, load
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.logo import read_logo
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.drawing import Drawing, draw
from showtable.tools.vector.export.png import rasterise
from showtable.tools.vector.text.caches import picture_done

LARGEST_LOGO = 10 * 2**20
_THUMBNAIL_WIDTH = 500
_TABLES_HELD = 4


class Editor:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._load = lru_cache(_TABLES_HELD)(self._read)

    def table(self, work: Work) -> Loaded:
        return self._load(*work.source)

    def take_table(self, name: str, data: bytes) -> str:
        digest = self.store.put(name, data)
        try:
            self._load(digest, None, None)
        except InputError:
            self.store.drop_unused([digest])
            raise
        return digest

    def take_logo(self, data: bytes) -> str:
        if not data.startswith((b"\x89PNG", b"\xff\xd8\xff")):
            raise InputError("A logo must be a PNG or a JPEG.")
        with TemporaryDirectory() as folder:
            (path := Path(folder, "logo")).write_bytes(data)
            try:
                return self.store.put("logo.png", read_logo(path))
            except InputError as error:
                raise InputError(str(error).replace(f" {path}", "")) from None

    def settings(self, work: Work) -> Settings:
        """Made from the work alone: no variable of the environment can change the picture or send it away."""
        design, theme = work.design, None
        if work.brand:
            logo = work.brand.logo and str(self.store.path(work.brand.logo))
            theme = str(self.store.path(self.store.put("brand.json", brand_file(work, logo))))
            design = Change(clear=["theme"]).applied_to(work).design
        return Settings.model_construct().replace(design=design, theme=theme, size=work.size)

    def drawn(self, work: Work) -> Drawing:
        """A picture with faults goes through the graph, which mends it as it would for the command line."""
        table, settings = self.table(work), self.settings(work)
        brief = settings.brief(work.topic)
        drawing = draw(table, settings.patch, brief)
        if not drawing.findings:
            return drawing
        with TemporaryDirectory() as folder:
            figure = run(table, work.topic, settings, out=Path(folder, "figure.png"))
        return draw(table, figure.drafts[figure.chosen].patch, brief)

    def applied(self, work: Work, change: Change) -> Work:
        work = change.applied_to(work)
        if not change.cell:
            return work
        name = self.store.path(work.table).with_suffix(".csv").name
        table = self.take_table(name, edited(self.table(work), change.cell))
        return work.model_copy(update={"table": table, "sheet": None, "encoding": None})

    def fitted(self, work: Work, before: Work) -> tuple[Work, Drawing, list[str]]:
        """The work and its picture, less whatever a change of data has left no place for, which is named."""
        try:
            return work, self.drawn(work), []
        except InputError:
            data = {"reading", "shape"}
            if work.source != before.source:
                return self._rebuilt(work, Design())
            if work.design.model_dump(include=data) != before.design.model_dump(include=data):
                return self._rebuilt(work, Design.model_validate(work.design.model_dump(include=data)))
            raise

    def thumbnail(self, work: Work) -> bytes:
        table, settings = self.table(work), self.settings(work)
        aside = replace(table, memo=dict(table.memo))  # the picture being edited keeps what it worked out
        scene = draw(aside, settings.patch, settings.brief(work.topic)).scenes[0]
        image = Image.fromarray(rasterise(scene)).convert("RGB")
        picture_done()
        small = image.reduce(max(scene.width // _THUMBNAIL_WIDTH, 1))
        small.save(buffer := io.BytesIO(), "JPEG", quality=90, subsampling=0)
        return buffer.getvalue()

    def _read(self, digest: str, sheet: str | None, encoding: str | None) -> Loaded:
        return load(self.store.path(digest), sheet=sheet, encoding=encoding)

    def _rebuilt(self, work: Work, kept: Design) -> tuple[Work, Drawing, list[str]]:
        def having(design: Design) -> Work:
            return work.model_copy(update={"design": design})

        drawing, dropped = self.drawn(having(kept)), []
        for name, piece in pieces(work.design):
            try:
                drawing, kept = self.drawn(having(kept.patched(piece))), kept.patched(piece)
            except InputError:
                dropped.append(name)
        return having(kept), drawing, list(dict.fromkeys(dropped))


def brand_file(work: Work, logo: str | None) -> bytes:
    """The work's brand, on its theme."""
    assert work.brand
    base = work.design.theme if work.design.theme in THEMES else None
    fields = work.brand.model_dump() | {"base": base, "logo": logo}
    return json.dumps({name: value for name, value in fields.items() if value}, indent=2).encode()
