"""The vector engine: the embedded renderer draws a typed design, and its geometry is measured."""

from dataclasses import replace
from typing import Any, ClassVar

from showtable.agent.calls import Draw, Edit, Generate, Redraw
from showtable.agent.engines.base import Engine
from showtable.agent.figure import Draft
from showtable.agent.settings import EngineName
from showtable.prompts import prompt
from showtable.tools.errors import InputError
from showtable.tools.findings import Finding
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.drawing import Drawing, alternatives, choices, draw, mended
from showtable.tools.vector.export import encode
from showtable.tools.vector.scene import Scene
from showtable.tools.vector.scene.points import Point


class Vector(Engine):
    name: ClassVar[EngineName] = "vector"
    generate_schema: ClassVar[type[Generate]] = Draw
    edit_schema: ClassVar[type[Edit]] = Redraw
    measuring_suffices = True

    def prepare(self) -> None:
        self.drawing(self.job.settings.design)  # what the renderer refuses, it refuses before a model is paid

    def generate(self, call: Draw) -> list[Draft]:
        job, designs = self.job, [call.design]
        if (count := job.settings.candidates) > 1 and not job.settings.design:
            designs += [d for d in alternatives(job.loaded, None, job.brief, count) if d != call.design][
                : count - 1
            ]
        return [self._drawn(Draft(engine=self.name, round=0, design=design)) for design in designs]

    def edit(self, draft: Draft, call: Redraw, round: int) -> Draft:
        return self._drawn(Draft(engine=self.name, round=round, design=call.design))

    def measure(self, draft: Draft) -> list[Finding]:
        return list(self.drawing(design_of(draft)).findings)

    def points(self, draft: Draft) -> list[Point]:
        return self.drawing(design_of(draft)).points

    def scenes(self, draft: Draft) -> list[Scene]:
        return self._layout(draft)

    def pages(self, draft: Draft) -> list[bytes]:
        return self.job.keep(("pages", self._identity(draft)), lambda: encode(self.scenes(draft), "png"))

    def first_call(self) -> Generate:
        job, design = self.job, self.job.settings.design
        call = None
        if not design and job.settings.model and not job.ledger.rules_only:
            from showtable.agent.mllm import rewrite

            call = self.consult(lambda: rewrite(self, job.settings.model))
        call = call or self._draw(design or self._planned())
        if job.settings.theme in THEMES and call.design.theme != job.settings.theme:
            call.design = call.design.model_copy(update={"theme": job.settings.theme})
        return call

    def repair(self, draft: Draft) -> Edit | None:
        measured = [finding for finding in draft.findings if finding.auditor == "geometry"]
        design = mended(self.drawing(design_of(draft)), design_of(draft)) if measured else None
        return self.edit_schema.model_validate({"design": design}) if design else None

    def change(self, draft: Draft, wish: str) -> Edit | str:
        from showtable.agent.wishes import apply_wish

        seen = [d.design for d in self.job.ledger.drafts if d.design]
        design = apply_wish(wish, design_of(draft), self.job.loaded, self._brief(), seen)
        return design if isinstance(design, str) else self.edit_schema.model_validate({"design": design})

    def fault(self, call: Any) -> str | None:
        job = self.job
        reflecting = job.stage == "reflect" and job.settings.theme in THEMES
        if reflecting and call.design.theme != (chosen := design_of(job.ledger.draft).theme):
            return f"The user chose the theme {chosen}. Keep it."
        if isinstance(call, Edit) and self._changes_nothing(call):
            return "That would draw the same picture. Change something, or approve it."
        return self._design_fault(call.design)

    def instructions(self, stage: str) -> str:
        return prompt(f"vector_{stage}", art="")

    def facts(self) -> str:
        catalogue = choices(self.drawing(None), self.job.brief)
        planned = self._planned().model_dump_json(exclude_defaults=True)
        return prompt("vector_catalogue", catalogue=catalogue, planned=planned)

    def wishes(self) -> str:
        settings = self.job.settings
        theme = settings.theme if settings.theme in THEMES else None
        named = {"Style": settings.style, "Theme": theme, "Headline, already set": settings.headline}
        return "".join(f"{name}: {value}\n" for name, value in named.items() if value)

    def _planned(self) -> Design:
        return self.drawing(None).design

    def _draw(self, design: Design) -> Draw:
        return Draw(design=design)

    def _changes_nothing(self, call: Any) -> bool:
        return bool(call.design == self.job.ledger.draft.design)

    def _brief(self) -> Brief:
        """A theme chosen by name is written into the design, so that a review can change it."""
        brief = self.job.brief
        return replace(brief, theme=None) if brief.theme in THEMES else brief

    def _layout(self, draft: Draft) -> list[Scene]:
        return self._lay_out(design_of(draft), art=False)

    def _lay_out(self, design: Design, *, art: bool) -> list[Scene]:
        return self.drawing(design, art=art).scenes

    def drawing(self, patch: Design | None, *, art: bool = False) -> Drawing:
        job = self.job
        brief = replace(self._brief() if patch else job.brief, art=art)
        made = job.keep((patch and patch.model_dump_json(), art), lambda: draw(job.loaded, patch, brief))
        if brief.theme == self._brief().theme:
            job.keep((made.design.model_dump_json(), art), lambda: made)
        return made

    def _identity(self, draft: Draft) -> str:
        return draft.model_dump_json(include={"design", "art"})

    def _drawn(self, draft: Draft) -> Draft:
        scenes = self.scenes(draft)
        if self.job.record:
            from showtable.agent.pictures import keep_pages

            draft.picture = keep_pages(self.job, self.name, self._identity(draft), self.pages(draft))
            draft.pages = len(scenes)
        return draft

    def _design_fault(self, design: Design) -> str | None:
        try:
            self.drawing(design)
        except InputError as error:
            return str(error)
        return None


def design_of(draft: Draft) -> Design:
    assert draft.design, "every drawn draft has a design"
    return draft.design
