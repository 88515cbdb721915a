"""The graph's steps. Each does one thing to its copy of the ledger, and returns it with any messages."""

import re
import secrets
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from langchain_core.messages import AIMessage
from langgraph.runtime import Runtime
from langgraph.types import Overwrite, interrupt
from pydantic import BaseModel, ValidationError

from showtable.agent import loop
from showtable.agent.delivery import deliver
from showtable.agent.engines import engine_for
from showtable.agent.figure import Draft
from showtable.agent.ledger import Ledger
from showtable.agent.stage import Stage
from showtable.agent.tracing import annotate, is_tracing, preview
from showtable.graphs.jobs import Jobs
from showtable.graphs.state import Input, Request, State
from showtable.tools.call import Call
from showtable.tools.collector import collector_paused
from showtable.tools.errors import InputError, ShowTableError
from showtable.tools.tables.model import Document
from showtable.tools.vector.design import LONGEST_TEXT

Update = dict[str, Any]
APPROVAL = re.compile(r"(approved?|accept|ok|okay|yes|y|done|looks good|lgtm)[.!]?", re.IGNORECASE)
LONGEST_IN_REQUEST = 100_000


class Nodes:
    def __init__(self, jobs: Jobs, options: type[BaseModel] | None) -> None:
        self._jobs, self._options = jobs, options

    def read(self, state: Input, runtime: Runtime[Any]) -> Update:
        table, topic = _checked(state)
        long_table = table if isinstance(table, str) and len(table) > LONGEST_IN_REQUEST else ""
        # A host's context is its own business. A server's is the caller's options.
        options = dict(runtime.context or {}) if self._options else {}
        request = Request(
            id=secrets.token_hex(6), table="" if long_table else table, topic=topic, options=options
        )
        engine = self._jobs.find(request, long_table, runtime.context).settings.first_engine
        start = State(request=request, long_table=long_table, ledger=Ledger(engine=engine))
        with self._stage("read", start, runtime) as stage:
            loop.prepare(stage)
        fresh = {
            "request": dict(request),
            "long_table": long_table,
            "messages": Overwrite([]),
            "figure": None,
        }
        return _update(stage) | fresh

    def rewrite(self, state: State, runtime: Runtime[Any]) -> Update:
        with self._stage("rewrite", state, runtime) as stage:
            call = loop.rewrite(stage)
        return _update(stage, _message(call))

    def generate(self, state: State, runtime: Runtime[Any]) -> Update:
        with self._stage("generate", state, runtime) as stage:
            engine = engine_for(stage)
            result = _carry_out(stage, state, engine.generate_schema, engine.generate)
        return _update(stage, result)

    def reflect(self, state: State, runtime: Runtime[Any]) -> Update:
        with self._stage("reflect", state, runtime) as stage:
            call = loop.reflect(stage)
        findings = "\n".join(f"- {finding.message}" for finding in stage.ledger.draft.findings)
        return _update(stage, _message(call, findings))

    def refine(self, state: State, runtime: Runtime[Any]) -> Update:
        with self._stage("refine", state, runtime) as stage:
            engine, draft, round = engine_for(stage), stage.ledger.draft, stage.ledger.rounds + 1
            result = _carry_out(
                stage, state, engine.edit_schema, lambda call: [engine.edit(draft, call, round)]
            )
        return _update(stage, result)

    def review(self, state: State, runtime: Runtime[Any]) -> Update:
        """LangGraph runs this again from the top on resuming, so nothing is paid for before `interrupt`."""
        with self._stage("review", state, runtime) as stage:
            ledger = stage.ledger
            ledger.current = ledger.best(latest=stage.job.settings.paper)
            shown = {
                "question": ledger.advice or 'Reply "approve", or describe a change.',
                "status": ledger.draft.status,
                "findings": [finding.message for finding in ledger.draft.findings],
                "notes": ledger.notes,
                "image": preview(engine_for(stage, ledger.draft.engine).pages(ledger.draft)[0]),
            }
            wish = _wish(interrupt(shown))
            said = {"type": "human", "content": wish}
            if APPROVAL.fullmatch(wish):
                ledger.awaits_review = False
                return _update(stage, said)
            edit = "Describe the change." if wish.casefold() in ("", "no") else loop.revise(stage, wish)
        ledger.advice = edit if isinstance(edit, str) else ""
        return _update(stage, said, _message(None if isinstance(edit, str) else edit, ledger.advice))

    def deliver(self, state: State, runtime: Runtime[Any]) -> Update:
        with self._stage("deliver", state, runtime) as stage:
            figure = deliver(stage)
        self._jobs.release(state.request)
        if on_figure := stage.job.on_figure:
            on_figure(figure)
        return {"figure": figure.model_dump(mode="json") if is_tracing() or not on_figure else None}

    @contextmanager
    def _stage(self, name: str, state: State, runtime: Runtime[Any]) -> Iterator[Stage]:
        """Reports, times and traces the step."""

        def report(stage: str, round: int, detail: str) -> None:
            runtime.stream_writer({"showtable": {"stage": stage, "round": round, "detail": detail}})
            if job.on_progress:
                job.on_progress(stage, round, detail)

        started, ledger = time.perf_counter(), state.ledger
        job = self._jobs.find(state.request, state.long_table, runtime.context)
        stage = Stage(name, job, ledger, report)
        usage = stage.usage
        try:
            stage.report(ledger.engine)
            with collector_paused(unless=job.settings.uses_model):
                yield stage
        except BaseException:  # a failure, or a review, which may take days
            self._jobs.release(state.request)
            raise
        usage.seconds += time.perf_counter() - started
        if is_tracing():
            findings = [finding.message for finding in ledger.draft.findings] if ledger.drafts else []
            annotate(engine=ledger.engine, round=ledger.rounds, usage=usage.model_dump(), findings=findings)


def _checked(input: Input) -> tuple[str | dict[str, Any], str]:
    table, topic = input.get("table"), input.get("topic") or ""
    if not isinstance(topic, str) or len(topic) > LONGEST_TEXT:
        raise InputError(f"The topic must be text of at most {LONGEST_TEXT} characters.")
    if re.search(r"[\ud800-\udfff]", topic):  # what a shell's bytes in another encoding become
        raise InputError("The topic is not UTF-8 text.")
    if not isinstance(table, str | dict | Document):
        raise InputError("The input needs `table`: the table's text, or a Document dumped as JSON.")
    return table.model_dump(mode="json") if isinstance(table, Document) else table, topic


def _carry_out(stage: Stage, state: State, schema: type[Call], make: Callable[[Any], list[Draft]]) -> Update:
    """Run the last message's tool call. It runs on this thread, so that Ctrl-C can stop a model."""

    def perform(call: Call) -> str | list[dict[str, Any]]:
        ledger.add(drafts := make(call))
        text = f"The {ledger.engine} engine made the draft of round {drafts[0].round}."
        if not (stage.job.remote or is_tracing()):
            return text
        urls = [preview(engine_for(stage).pages(draft)[0]) for draft in drafts]
        return [
            {"type": "text", "text": text},
            *({"type": "image_url", "image_url": {"url": u}} for u in urls),
        ]

    ledger, message = stage.ledger, state.messages[-1]
    assert isinstance(message, AIMessage)
    [call] = message.tool_calls
    result = {"type": "tool", "name": schema.tool, "tool_call_id": call["id"]}
    try:
        return result | {"content": schema.carry_out(call["args"], perform)}
    except ValidationError as error:  # only an edited checkpoint holds such a call
        raise InputError(
            f"The {ledger.engine} engine cannot use this call: {error.errors()[0]['msg']}."
        ) from None
    except ShowTableError as error:
        if not ledger.drafts:
            raise
        ledger.note(error)
        ledger.stop_reason, ledger.outage = "failed", True
        return result | {"content": str(error), "status": "error"}


def _update(stage: Stage, *messages: Update) -> Update:
    """Messages leave a node as dicts, since LangGraph would stream message objects into a host's chat."""
    return {"ledger": stage.ledger.model_dump(mode="json"), "messages": list(messages)}


def _message(call: Call | None, text: str = "") -> Update:
    if call is None:
        return {"type": "ai", "content": text or "The audit could not be finished."}
    tool_call = {"name": call.tool, "args": call.model_dump(mode="json"), "id": uuid.uuid4().hex}
    return {"type": "ai", "content": text, "tool_calls": [tool_call]}


def _wish(answer: object) -> str:
    """A reviewer's answer as words: text, a boolean, or `{"change": text}` or `{"approve": boolean}`."""
    if isinstance(answer, dict):
        answer = answer.get("change") or answer.get("approve", False)
    return answer.strip() if isinstance(answer, str) else "approve" if answer is True else "no"
