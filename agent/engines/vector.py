"""The vector engine: the embedded renderer draws a design, and its geometry is measured."""

from typing import Any, ClassVar

from showtable.agent.engines import Engine
from showtable.agent.figure import Draft
from showtable.agent.settings import EngineName
from showtable.tools.edit import Edit, Redraw
from showtable.tools.errors import InputError
from showtable.tools.findings import Finding
from showtable.tools.generate import Draw, Generate
from showtable.tools.tables.model import Document
from showtable.tools.vector.drawing import Drawing, alternatives
from showtable.tools.vector.export import encode
from showtable.tools.vector.scene import Scene
from showtable.tools.vector.scene.points import Point


class Vector(Engine):
    name: ClassVar[EngineName] = "vector"
    generate_schema: ClassVar[type[Generate]] = Draw
    edit_schema: ClassVar[type[Edit]] = Redraw
    measuring_suffices = True

    def prepare(self) -> None:
        self.job.drawing(self.settings.patch)

    def refusal(self, call: Any) -> str | None:
        draft = self.stage.ledger.draft if isinstance(call, Edit) else None
        try:
            patch = draft.patch.patched(call.design) if draft else call.design
            design = self.drawing(
                Draft(engine=self.name, round=0, patch=patch, art=draft and draft.art)
            ).design
        except InputError as error:
            return str(error)
        if draft and design == draft.design and not self._changes_art(draft, call):
            return "That would draw the same picture."
        return None

    def generate(self, call: Draw) -> list[Draft]:
        job, patches = self.job, [call.design]
        if (count := self.settings.candidates) > 1:
            patches += alternatives(job.table, self.settings.patch, self.settings.brief(job.topic), count)
        distinct = {job.drawing(patch).design.model_dump_json(): patch for patch in patches}
        return [
            self._drawn(Draft(engine=self.name, round=0, patch=patch))
            for patch in list(distinct.values())[:count]
        ]

    def edit(self, draft: Draft, call: Any, round: int) -> Draft:
        return self._drawn(Draft(engine=self.name, round=round, patch=draft.patch.patched(call.design)))

    def measure(self, draft: Draft) -> list[Finding]:
        return list(self.drawing(draft).findings)

    def shown(self, draft: Draft) -> tuple[Document, list[Point]]:
        drawing = self.drawing(draft)
        return drawing.document, drawing.points

    def scenes(self, draft: Draft) -> list[Scene]:
        return self.drawing(draft).scenes

    def pages(self, draft: Draft) -> list[bytes]:
        return self.job.keep(("pages", draft.identity), lambda: encode(self.scenes(draft), "png"))

    def drawing(self, draft: Draft) -> Drawing:
        return self.job.drawing(draft.patch)

    def _changes_art(self, draft: Draft, call: Any) -> bool:
        return False

    def _drawn(self, draft: Draft) -> Draft:
        draft.design = self.drawing(draft).design
        if self.job.record:
            from showtable.agent.engines.pictures import keep_pages

            pages = self.pages(draft)
            draft.picture, draft.pages = keep_pages(self.job, self.name, draft.identity, pages), len(pages)
        return draft
