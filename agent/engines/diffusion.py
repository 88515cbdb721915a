"""The diffusion engine, which is the paper's loop: describe, paint, audit, edit."""

from typing import Any

from showtable.agent.engines import Engine
from showtable.agent.engines.facts import in_sentences
from showtable.agent.engines.pictures import edited, generated, keep_image, opened, require_ocr
from showtable.agent.figure import Draft
from showtable.tools.audit.images import open_image
from showtable.tools.audit.picture import audit_picture
from showtable.tools.audit.prompt import prompt_gaps
from showtable.tools.diffusion import check_pair
from showtable.tools.edit import Repaint
from showtable.tools.errors import ShowTableError
from showtable.tools.findings import Finding
from showtable.tools.generate import Paint
from showtable.tools.tables.model import Document
from showtable.tools.vector.scene import Box, Picture, Scene
from showtable.tools.vector.scene.points import Point, points


class Diffusion(Engine):
    name = "diffusion"
    generate_schema = Paint
    edit_schema = Repaint
    measuring_suffices = False

    def prepare(self) -> None:
        job, settings = self.job, self.settings
        _ = job.document, settings.chosen_theme
        _ = open_image(settings.image) if settings.image else job.generator
        if settings.max_rounds or settings.review:
            _ = job.editor
        if not settings.paper:
            require_ocr()

    def refusal(self, call: Any) -> str | None:
        if self.settings.paper:
            return None
        if isinstance(call, Repaint):
            return self.job.editor.prompt_overflow(call.instruction) if self.settings.editor else None
        gaps = prompt_gaps(call.prompt, self.job.document)
        lacking = f"The prompt lacks these, as the table spells them: {'; '.join(gaps)}." if gaps else None
        return " ".join(filter(None, (lacking, self.job.generator.prompt_overflow(call.prompt)))) or None

    def generate(self, call: Paint) -> list[Draft]:
        given = self.settings.image
        if self.settings.max_rounds and not given:
            check_pair(self.job.generator, self.job.editor)
        names = [keep_image(self.job, "given", open_image(given))] if given else self._candidates(call.prompt)
        return [Draft(engine=self.name, round=0, picture=name, prompt=call.prompt) for name in names]

    def edit(self, draft: Draft, call: Repaint, round: int) -> Draft:
        name = edited(self.stage, draft.picture, call.instruction, self.settings.seed + round)
        return Draft(engine=self.name, round=round, picture=name, prompt=call.instruction)

    def measure(self, draft: Draft) -> list[Finding]:
        job, asked = self.job, self.settings.patch
        if self.settings.paper:
            return []
        words = "\n".join(filter(None, (job.topic, asked.headline, asked.source)))
        return audit_picture([opened(job, draft.picture)], job.document, words)

    def shown(self, draft: Draft) -> tuple[Document, list[Point]]:
        return self.job.document, points(self.job.document)

    def scenes(self, draft: Draft) -> list[Scene]:
        job, (width, height) = self.job, opened(self.job, draft.picture).size
        title = self.settings.patch.headline or job.topic or job.document.title
        alt_text = f"An infographic{title and ': '}{title}. {in_sentences(job.document)}"
        picture = Picture(self.pages(draft)[0], Box(0, 0, width, height))
        return [Scene(width, height, "#ffffff", marks=[picture], alt_text=alt_text)]

    def pages(self, draft: Draft) -> list[bytes]:
        return [self.job.picture_path(draft.picture).read_bytes()]

    def _candidates(self, description: str) -> list[str]:
        """Bought one request at a time, so that a kill or a failure loses none that was paid for."""
        settings, at_once, names = self.settings, self.job.generator.most_at_once, []
        for made in range(0, settings.candidates, at_once):
            count = min(settings.candidates - made, at_once)
            try:
                names += generated(
                    self.stage, description, settings.painted_size, settings.seed + made, count
                )
            except ShowTableError as error:
                if not names:
                    raise
                self.stage.ledger.note(error)
                break
        return names
