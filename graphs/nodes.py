"""The graph's steps. Each loads the ledger, does one thing, and returns the ledger and a message."""

import re
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from langgraph.runtime import Runtime
from langgraph.types import Overwrite, interrupt

from showtable.agent import orchestrator
from showtable.agent.calls import Call
from showtable.agent.delivery import deliver, format_of
from showtable.agent.engines import engine_for
from showtable.agent.job import Job
from showtable.agent.ledger import Ledger
from showtable.agent.tracing import annotate, is_tracing, preview
from showtable.graphs.jobs import Jobs
from showtable.graphs.state import Input, State
from showtable.tools.vector.text.caches import picture_done

Update = dict[str, Any]
APPROVAL = re.compile(r"(approved?|accept|ok|okay|yes|y|done|looks good|lgtm)[.!]?", re.IGNORECASE)


class Nodes:
    def __init__(self, jobs: Jobs | None, score_image: Callable[[Job, int], float]) -> None:
        """With no `jobs`, each run brings its own Job as the graph's context."""
        self._jobs, self._score_image = jobs, score_image

    @contextmanager
    def working(self, stage: str, state: Any, runtime: Any) -> Iterator[Job]:
        """The run's Job, with its ledger as the state has it, timed and reported as one stage."""
        started = time.perf_counter()
        job: Job = self._jobs.find(state["request"]) if self._jobs else runtime.context
        # Where there can be a checkpoint, the state may know better than the Job.
        if "ledger" in state and (self._jobs or job.settings.uses_model):
            job.ledger = Ledger.model_validate(state["ledger"])
        if self._jobs:
            job.on_progress = lambda stage, round, detail: runtime.stream_writer(
                {"showtable": {"stage": stage, "round": round, "detail": detail}}
            )
        job.stage = stage
        job.report(job.ledger.engine)
        try:
            yield job
        finally:
            job.usage.seconds += time.perf_counter() - started
        if is_tracing():
            ledger = job.ledger
            findings = [finding.message for finding in ledger.draft.findings] if ledger.drafts else []
            annotate(
                engine=ledger.engine, round=ledger.rounds, usage=job.usage.model_dump(), findings=findings
            )

    def read(self, state: Input, runtime: Runtime[Any]) -> Update:
        request = self._jobs.request(state, runtime.context) if self._jobs else {}
        with self.working("read", {"request": request}, runtime) as job:
            format_of(job)
            orchestrator.prepare(job)
        return update(job) | {"request": request, "messages": Overwrite([]), "figure": None}

    def rewrite(self, state: State, runtime: Runtime[Any]) -> Update:
        with self.working("rewrite", state, runtime) as job:
            call = orchestrator.rewrite(job)
        return update(job, _message(call))

    def reflect(self, state: State, runtime: Runtime[Any]) -> Update:
        with self.working("reflect", state, runtime) as job:
            call = orchestrator.reflect(job, partial(self._score_image, job))
        findings = "\n".join(f"- {finding.message}" for finding in job.ledger.draft.findings)
        return update(job, _message(call, findings))

    def review(self, state: State, runtime: Runtime[Any]) -> Update:
        """LangGraph runs this again from the top on resuming, so nothing is paid for before `interrupt`."""
        with self.working("review", state, runtime) as job:
            ledger = job.ledger
            ledger.current = ledger.best(latest=job.settings.paper)
            draft = ledger.draft
            if self._jobs:  # a person may take days, and the Job is rebuilt in a moment
                self._jobs.release(state["request"])
            answer = interrupt(
                {
                    "question": ledger.advice or 'Reply "approve", or describe a change.',
                    "status": draft.status,
                    "findings": [finding.message for finding in draft.findings],
                    "image": preview(engine_for(job, draft.engine).pages(draft)[0]),
                }
            )
            wish = _wish(answer)
            said = {"type": "human", "content": wish}
            if APPROVAL.fullmatch(wish):
                ledger.awaits_review = False
                return update(job, said)
            edit = "Describe the change." if wish.casefold() in ("", "no") else orchestrator.revise(job, wish)
        if isinstance(edit, str):
            ledger.advice = edit
            return update(job, said, _message(None, edit))
        ledger.advice, ledger.awaits_review, ledger.stop_reason = "", False, None
        ledger.since = len(ledger.drafts)
        return update(job, said, _message(edit))

    def deliver(self, state: State, runtime: Runtime[Any]) -> Update:
        with self.working("deliver", state, runtime) as job:
            job.figure = deliver(job)
        picture_done()  # hybrid pages do not pass through `encode`
        if not self._jobs:  # the caller takes the Figure from its Job, with no JSON in between
            return {"figure": job.figure.model_dump(mode="json") if is_tracing() else None}
        self._jobs.release(state["request"])
        return {"figure": job.figure.model_dump(mode="json")}


def update(job: Job, *messages: dict[str, Any]) -> Update:
    """Messages leave a node as dicts, since LangGraph would stream message objects into a host's chat."""
    return {"ledger": job.ledger.model_dump(mode="json"), "messages": list(messages)}


def _message(call: Call | None, text: str = "") -> dict[str, Any]:
    if call is None:
        return {"type": "ai", "content": text or "The audit could not be finished."}
    tool_call = {"name": call.tool, "args": call.model_dump(mode="json"), "id": uuid.uuid4().hex}
    return {"type": "ai", "content": text, "tool_calls": [tool_call]}


def _wish(answer: object) -> str:
    """A reviewer's answer as words: text, a boolean, or `{"change": text}` or `{"approve": boolean}`."""
    if isinstance(answer, dict):
        answer = answer.get("change") or answer.get("approve", False)
    return answer.strip() if isinstance(answer, str) else "approve" if answer is True else "no"
