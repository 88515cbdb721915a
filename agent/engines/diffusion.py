"""The diffusion engine, which is the paper's loop: describe, paint, audit, edit."""

from typing import Any

from showtable.agent.calls import Edit, Generate, Paint, Repaint
from showtable.agent.chat import BadReply, is_chat_model
from showtable.agent.engines.base import Engine, Unfit
from showtable.agent.facts import in_sentences, proportions
from showtable.agent.figure import Draft
from showtable.agent.mllm import rewrite
from showtable.agent.pictures import edited, generated, keep_image, opened, require_ocr
from showtable.agent.tracing import model_span
from showtable.prompts import prompt
from showtable.tools.audit.images import open_image
from showtable.tools.audit.picture import audit_picture
from showtable.tools.audit.prompt import prompt_gaps
from showtable.tools.diffusion import PAPER_SIZE, check_pair
from showtable.tools.errors import ShowTableError
from showtable.tools.findings import Finding
from showtable.tools.vector.design.brief import page_size
from showtable.tools.vector.scene import Box, Picture, Scene

MOST_FAULTS_AN_EDIT = 5


class Diffusion(Engine):
    name = "diffusion"
    generate_schema = Paint
    edit_schema = Repaint
    measuring_suffices = False

    def prepare(self) -> None:
        job, settings = self.job, self.job.settings
        _ = open_image(settings.image) if settings.image else job.generator
        if settings.max_rounds or settings.review:
            _ = job.editor
        if settings.rewriter:
            _ = job.chat(settings.rewriter) if is_chat_model(settings.rewriter) else self._local_rewriter()
        if not settings.paper:
            require_ocr()

    def generate(self, call: Paint) -> list[Draft]:
        job, settings = self.job, self.job.settings
        if settings.image:
            names = [keep_image(job, "given", open_image(settings.image))]
        else:
            if settings.max_rounds:
                check_pair(job.generator, job.editor)
            names = self._candidates(call.prompt)
        return [Draft(engine=self.name, round=0, picture=name, prompt=call.prompt) for name in names]

    def edit(self, draft: Draft, call: Repaint, round: int) -> Draft:
        name = edited(
            self.job, self.job.editor, draft.picture, call.instruction, self.job.settings.seed + round
        )
        return Draft(engine=self.name, round=round, picture=name, prompt=call.instruction)

    def measure(self, draft: Draft) -> list[Finding]:
        job, settings = self.job, self.job.settings
        if settings.paper:
            return []
        asked_for = "\n".join(filter(None, (job.topic, settings.headline, settings.source)))
        return audit_picture([opened(job, draft.picture)], job.document, asked_for)

    def scenes(self, draft: Draft) -> list[Scene]:
        job, (width, height) = self.job, opened(self.job, draft.picture).size
        title = job.settings.headline or job.topic or job.document.title
        alt_text = f"An infographic{title and ': '}{title}. {in_sentences(job.document)}"
        picture = Picture(self.pages(draft)[0], Box(0, 0, width, height))
        return [Scene(width, height, "#ffffff", marks=[picture], alt_text=alt_text)]

    def pages(self, draft: Draft) -> list[bytes]:
        return [self.job.picture_path(draft.picture).read_bytes()]

    def first_call(self) -> Generate:
        job, settings = self.job, self.job.settings
        if settings.image:
            return Paint(prompt="The picture that the user gave.")
        if not settings.rewrite:
            return self._completed(Paint(prompt=f"{job.topic}\n{self.wishes()}\n{job.table}".strip()))
        if settings.rewriter and not is_chat_model(settings.rewriter):
            job.usage.calls += 1
            with model_span(settings.rewriter, table=job.table, topic=job.topic):
                reasoning, description = self._local_rewriter().rewrite(job.table, job.topic)
            job.usage.add(settings.rewriter, {})
            return self._completed(
                Paint(reasoning=reasoning, prompt=f"{description}\n{self.wishes()}".strip())
            )
        try:
            call: Paint = rewrite(self, settings.rewriter or settings.model)
        except BadReply as failure:
            return self._salvaged(failure)
        return call

    def repair(self, draft: Draft) -> Edit | None:
        for count in range(min(len(draft.findings), MOST_FAULTS_AN_EDIT), 0, -1):
            faults = " ".join(
                _placed(finding, opened(self.job, draft.picture).size) for finding in draft.findings[:count]
            )
            call = Repaint(instruction=prompt("diffusion_mend", faults=faults))
            if not self.fault(call):
                return call
        return None

    def change(self, draft: Draft, wish: str) -> Edit | str:
        call = Repaint(instruction=wish)
        return self.fault(call) or call

    def fault(self, call: Any) -> str | None:
        settings = self.job.settings
        if settings.paper:
            return None
        if isinstance(call, Repaint):
            return self.job.editor.prompt_overflow(call.instruction) if settings.editor else None
        gaps = prompt_gaps(call.prompt, self.job.document)
        lacking = f"The prompt lacks these, as the table spells them: {'; '.join(gaps)}." if gaps else None
        return " ".join(filter(None, (lacking, self.job.generator.prompt_overflow(call.prompt)))) or None

    def instructions(self, stage: str) -> str:
        return prompt(f"diffusion_{stage}")

    def facts(self) -> str:
        return "" if self.job.settings.paper else proportions(self.job.document)

    def wishes(self) -> str:
        settings, theme = self.job.settings, self.job.theme
        look = theme and f"{theme.mood}; colours {', '.join(theme.palette[:3])} on {theme.ground}"
        width, height = self._size()
        shape = None if width == height else "wide" if width > height else "tall"
        named = {
            "Page": shape,
            "Style": settings.style,
            "Look": look,
            "Title": settings.headline,
            "Credit line": settings.source,
        }
        return "".join(f"{name}: {value}.\n" for name, value in named.items() if value)

    def _candidates(self, description: str) -> list[str]:
        """Bought one request at a time, so that a kill or a failure loses none that was paid for."""
        job, settings, names = self.job, self.job.settings, []
        for made in range(0, settings.candidates, job.generator.most_at_once):
            count = min(settings.candidates - made, job.generator.most_at_once)
            try:
                names += generated(job, job.generator, description, self._size(), settings.seed + made, count)
            except ShowTableError as error:
                if not names:
                    raise
                job.ledger.note(error)
                break
        return names

    def _size(self) -> tuple[int, int]:
        settings = self.job.settings
        return PAPER_SIZE if settings.paper and settings.size == "auto" else page_size(settings.size)

    def _local_rewriter(self) -> Any:
        from showtable.tools.rewriter import load_rewriter

        return load_rewriter(str(self.job.settings.rewriter))

    def _salvaged(self, failure: BadReply) -> Paint:
        """The most that can be made of a rewrite that failed twice."""
        job, nearest = self.job, failure.nearest
        if isinstance(nearest, Paint):
            return self._completed(nearest)
        if nearest:
            job.ledger.note("The rewriter made no tool call, so its words were used as the description.")
            return self._completed(Paint(prompt=str(nearest)))
        raise Unfit(str(failure))

    def _completed(self, call: Paint) -> Paint:
        """A prompt that passes the check, as nothing else is worth paying for."""
        job = self.job
        if not self.fault(call):
            return call
        data = in_sentences(job.document)
        plain = prompt("diffusion_plain", topic=job.topic or job.document.title, wishes=self.wishes())
        for opening in (call.prompt, plain) if job.settings.rewrite else ():
            completed = Paint(reasoning=call.reasoning, prompt=f"{opening}\nIt shows exactly this. {data}")
            if not job.generator.prompt_overflow(completed.prompt):
                job.ledger.note(
                    "The description failed its check, so the table's cells were written into it."
                )
                return completed
        if overflow := job.generator.prompt_overflow(call.prompt + data * job.settings.rewrite):
            raise Unfit(f"This table is too long to paint. {overflow} Use --top N or --columns.")
        return call


def _placed(finding: Finding, size: tuple[int, int]) -> str:
    """A finding in words that an editor can follow: it knows no pixel coordinates."""
    if not finding.box:
        return finding.message
    left, top, right, bottom = finding.box
    row = ("top", "middle", "bottom")[min(2, int(1.5 * (top + bottom) / size[1]))]
    column = ("left", "centre", "right")[min(2, int(1.5 * (left + right) / size[0]))]
    return f"At the {row} {column}: {finding.message}"
