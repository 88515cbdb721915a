"""The orchestrators of the diffusion engine, which write descriptions and edit instructions."""

import re
from collections.abc import Iterator
from typing import Any

from showtable.agent.chat import BadReply, is_chat_model
from showtable.agent.engines import Engine
from showtable.agent.engines.facts import in_sentences, proportions
from showtable.agent.engines.pictures import opened
from showtable.agent.figure import Draft
from showtable.agent.job import Job
from showtable.agent.orchestrators import Orchestrator, Unfit
from showtable.agent.orchestrators.mllm import Mllm
from showtable.agent.settings import Settings
from showtable.agent.tracing import model_span
from showtable.prompts import prompt
from showtable.tools.approve import Approve
from showtable.tools.audit.tokens import tokenise
from showtable.tools.edit import Edit, Repaint
from showtable.tools.findings import Finding
from showtable.tools.generate import Paint

MOST_FAULTS_AN_EDIT = 5


class Describer(Mllm):
    def instructions(self, stage: str) -> str:
        return prompt(f"diffusion_{stage}")

    def wishes(self) -> str:
        return _wishes(self.settings)

    def facts(self) -> str:
        if self.settings.paper:
            return ""
        return "\n\n".join(filter(None, (proportions(self.job.document), self._history())))

    def reflect(self, draft: Draft) -> Any:
        verdict = super().reflect(draft)
        if isinstance(verdict, Repaint):
            said, table = _keys(verdict.instruction), _keys(self.job.markdown)
            missed = [fault for fault in draft.findings if not _names(fault, said, table)]
            for faults in _longest_first(self.job, draft, missed):
                instruction = prompt("diffusion_also", instruction=verdict.instruction, faults=faults)
                if not self.engine.refusal(fuller := verdict.model_copy(update={"instruction": instruction})):
                    return fuller
        return verdict

    def rewrite(self) -> Any:
        rewriter = self.settings.rewriter
        if rewriter and not is_chat_model(rewriter):
            return _completed(self.engine, self._by_trained_rewriter(rewriter))
        try:
            return super().rewrite()
        except BadReply as failure:
            if isinstance(failure.nearest, Paint):
                return _completed(self.engine, failure.nearest)
            if not failure.nearest:
                raise Unfit(str(failure)) from None
            self.stage.ledger.note(
                "The rewriter made no tool call, so its words were used as the description."
            )
            return _completed(self.engine, Paint(prompt=str(failure.nearest)))

    def _history(self) -> str:
        """What the picture was meant to be, and each edit since."""
        drafts = [draft for draft in self.stage.ledger.drafts if not draft.passed_over]
        if not drafts:
            return ""
        edits = "\n".join(f"{draft.round}. {draft.prompt}" for draft in drafts[1:])
        return prompt("diffusion_history", plan=drafts[0].prompt, edits=edits or "none")

    def _by_trained_rewriter(self, folder: str) -> Paint:
        from showtable.tools.rewriter import load_rewriter

        job, usage = self.job, self.stage.usage
        usage.calls += 1
        with model_span(folder, table=job.markdown, topic=job.topic):
            reasoning, description = load_rewriter(folder).rewrite(job.markdown, job.topic)
        usage.add(folder, {})
        return Paint(reasoning=reasoning, prompt=f"{description}\n{self.wishes()}".strip())


class PaintingRules(Orchestrator):
    def rewrite(self) -> Paint:
        if self.settings.image:
            return Paint(prompt="The picture that the user gave.")
        raw = f"{self.job.topic}\n{_wishes(self.settings)}\n{self.job.markdown}"
        return _completed(self.engine, Paint(prompt=raw.strip()))

    def reflect(self, draft: Draft) -> Approve | Edit | None:
        if not draft.findings:
            return Approve()
        for faults in _longest_first(self.job, draft, draft.findings):
            call = Repaint(instruction=prompt("diffusion_mend", faults=faults))
            if not self.engine.refusal(call):
                return call
        return None

    def revise(self, draft: Draft, wish: str) -> Edit | str:
        call = Repaint(instruction=wish)
        return self.engine.refusal(call) or call


def _wishes(settings: Settings) -> str:
    theme, (width, height) = settings.chosen_theme, settings.painted_size
    named = {
        "Page": None if width == height else "wide" if width > height else "tall",
        "Style": settings.style,
        "Look": theme and f"{theme.mood}; colours {', '.join(theme.palette[:3])} on {theme.ground}",
        "Title": settings.patch.headline,
        "Credit line": settings.patch.source,
    }
    return "".join(f"{name}: {value}.\n" for name, value in named.items() if value)


def _completed(engine: Engine, call: Paint) -> Paint:
    """A prompt that passes the check, as nothing else is worth paying for."""
    if not engine.refusal(call):
        return call
    job, settings = engine.job, engine.settings
    data = in_sentences(job.document)
    plain = prompt("diffusion_plain", topic=job.topic or job.document.title, wishes=_wishes(settings))
    for opening in (call.prompt, plain) if settings.rewrite else ():
        completed = Paint(reasoning=call.reasoning, prompt=f"{opening}\nIt shows exactly this. {data}")
        if not job.generator.prompt_overflow(completed.prompt):
            engine.stage.ledger.note(
                "The description failed its check, so the table's cells were written into it."
            )
            return completed
    if overflow := job.generator.prompt_overflow(call.prompt + data * settings.rewrite):
        raise Unfit(f"This table is too long to paint. {overflow} Use --top N or --columns.")
    return call


def _keys(text: str) -> set[str]:
    return {token.key for token in tokenise(text)}


def _names(fault: Finding, said: set[str], table: set[str]) -> bool:
    """Whether an instruction holds the table's words that a finding quotes, or else the stray ones."""
    quoted = _keys(" ".join(re.findall(r'"[^"]*"|\S*\d\S*', fault.message)))
    return bool(quoted) and ((quoted & table) or quoted) <= said


def _longest_first(job: Job, draft: Draft, findings: list[Finding]) -> Iterator[str]:
    """The findings in words, and then ever fewer of them, for an editor that reads only so much."""
    faults = [_placed(each, opened(job, draft.picture).size) for each in findings[:MOST_FAULTS_AN_EDIT]]
    return (" ".join(faults[:count]) for count in range(len(faults), 0, -1))


def _placed(finding: Finding, size: tuple[int, int]) -> str:
    """A finding in words that an editor can follow: it knows no pixel coordinates."""
    if not finding.box:
        return finding.message
    left, top, right, bottom = finding.box
    row = ("top", "middle", "bottom")[min(2, int(1.5 * (top + bottom) / size[1]))]
    column = ("left", "centre", "right")[min(2, int(1.5 * (left + right) / size[0]))]
    return f"At the {row} {column}: {finding.message}"
