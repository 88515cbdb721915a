"""The course of a run: whom to ask, what a verdict is worth, when to stop, and when to change engines.

The MLLM decides where one is set. Rules decide otherwise, and stand in when it fails.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from showtable.agent.delivery import writable_format
from showtable.agent.engines import engine_for
from showtable.agent.figure import Draft, StopReason
from showtable.agent.orchestrators import Orchestrator, Unfit, mllm, rules
from showtable.agent.settings import EngineName
from showtable.agent.stage import Stage
from showtable.tools.approve import Approve
from showtable.tools.edit import Edit, Redraw, Repaint
from showtable.tools.errors import InputError, ShowTableError
from showtable.tools.findings import Finding
from showtable.tools.generate import Draw, Generate
from showtable.tools.services import SetupError
from showtable.tools.vector.design import Design

T = TypeVar("T")


def prepare(stage: Stage) -> None:
    """Fail now, before anything is paid for, if a key, a library or a file is missing."""
    settings = stage.job.settings
    writable_format(stage.job)
    for spec in filter(None, (settings.model, settings.rewriter)):
        from showtable.agent.chat import chat_model, is_chat_model

        if spec == settings.model or is_chat_model(spec):
            chat_model(spec, settings.timeout)
        else:
            from showtable.tools.rewriter import load_rewriter

            load_rewriter(spec)
    for name in filter(None, (settings.first_engine, settings.fallback_engine)):
        engine_for(stage, name).prepare()
    if settings.reward:
        from showtable.tools.reward import load_reward

        load_reward(settings.reward)


def rewrite(stage: Stage) -> Generate:
    settings = stage.job.settings
    if stage.ledger.engine != "diffusion":
        saved = settings.design and settings.design.theme and settings.design.panels
        given = saved or stage.job.wish
        return (not given and _consult(stage, lambda model: model.rewrite())) or rules(stage).rewrite()
    try:
        return (mllm if settings.rewrite and not settings.image else rules)(stage).rewrite()
    except Unfit as error:
        if not settings.fallback_engine:
            raise
        stage.ledger.hand_over(settings.fallback_engine, str(error))
        return rewrite(stage)


def reflect(stage: Stage) -> Approve | Edit | None:
    """Audit the newest draft. Afterwards the ledger says whether to edit, stop or start another engine."""
    ledger, settings, call = stage.ledger, stage.job.settings, None
    if stage.job.wish and len(ledger.drafts) == 1 and not ledger.stop_reason:
        return _grant_wish(stage)
    if not ledger.stop_reason:  # it is already set if the tool failed
        measured = measure(stage)
        call, ledger.stop_reason = _judge(stage, ledger.draft, measured)
        if not ledger.stop_reason and ledger.rounds >= settings.max_rounds:
            ledger.stop_reason = "max_rounds"
    if ledger.stop_reason and settings.model and ledger.engine == "vector":
        _fall_back(stage)
    if ledger.stop_reason and (successor := _successor(stage)):
        ledger.hand_over(successor, f"No {ledger.engine} draft passed the audit.")
    ledger.awaits_review = bool(ledger.stop_reason and settings.review)
    return call


def revise(stage: Stage, wish: str) -> Edit | str:
    """Set the run going again with the edit that a person's words ask for, or say why there is none."""
    ledger = stage.ledger
    edit = _consult(stage, lambda model: model.revise(ledger.draft, wish))
    edit = edit or rules(stage).revise(ledger.draft, wish)
    if isinstance(edit, Redraw):
        ledger.wished = ledger.wished.patched(edit.design)
    if isinstance(edit, Edit):
        ledger.awaits_review, ledger.stop_reason, ledger.since = False, None, len(ledger.drafts)
    return edit


def _grant_wish(stage: Stage) -> Edit | None:
    """The first draft is the person's own, so it is measured and changed, and not judged."""
    measure(stage)
    if isinstance(edit := revise(stage, stage.job.wish), Edit):
        return edit
    if not stage.ledger.rules_only:  # else the model's failure is noted already
        stage.ledger.note(edit)
    stage.ledger.stop_reason = "no_repair"
    return None


def measure(stage: Stage) -> bool:
    """Measure and score what the last tool call made, and keep the best if there are candidates."""
    ledger, engine, measured = stage.ledger, engine_for(stage), set()
    fresh = range(ledger.current, len(ledger.drafts))
    for index in fresh:
        draft = ledger.drafts[index]
        try:
            draft.findings, draft.audited = engine.measure(draft), engine.measuring_suffices
            measured.add(index)
            draft.score = _score(stage, index)
        except ShowTableError as error:
            ledger.note(error)
    if len(fresh) > 1:
        ledger.current = ledger.best()
        for index in fresh:
            ledger.drafts[index].passed_over = index != ledger.current
    return ledger.current in measured


def _score(stage: Stage, index: int) -> float | None:
    if not (reward := stage.job.settings.reward):
        return None
    from showtable.tools.score import Score, score_pages

    def score(call: Score) -> float:
        return score_pages(
            reward, engine_for(stage).pages(stage.ledger.drafts[call.draft]), stage.job.markdown
        )

    stage.usage.calls += 1
    return Score.carry_out({"draft": index}, score)


def _consult(stage: Stage, question: Callable[[Orchestrator], T]) -> T | None:
    """The MLLM's answer, if there is one. Once it has failed it is not asked again.

    A wrong key or name is the user's to mend, and ends a run that has no draft yet.
    """
    ledger = stage.ledger
    if not stage.job.settings.model or ledger.rules_only:
        return None
    from showtable.agent.chat import BadReply

    try:
        return question(mllm(stage))
    except ShowTableError as error:
        if isinstance(error, SetupError) and not ledger.drafts:
            raise
        ledger.rules_only = True
        ledger.outage |= not isinstance(error, BadReply)
        ledger.note(error, "Rules stood in for the model: " * engine_for(stage).measuring_suffices)
        return None


def _judge(stage: Stage, draft: Draft, measured: bool) -> tuple[Approve | Edit | None, StopReason | None]:
    verdict, drawn = None, engine_for(stage).measuring_suffices
    if stage.job.settings.model and not stage.ledger.rules_only:
        verdict = _consult(stage, lambda model: model.reflect(draft))
        if verdict is None and not (drawn and draft.findings):
            return None, "failed"
        draft.audited = measured
        draft = stage.ledger.draft  # it may have approved an earlier one
    if isinstance(verdict, Edit):
        faults = verdict.faults or ([verdict.instruction] if isinstance(verdict, Repaint) else [])
        draft.findings += [Finding(kind="seen", message=fault, auditor="model") for fault in faults]
        draft.verdict = _in_words(verdict)
        return verdict, None
    if not draft.audited:
        return None, "failed"
    ruling = rules(stage).reflect(draft)
    if isinstance(ruling, Approve):
        draft.verdict = _in_words(verdict or ruling)
        return verdict or ruling, "approved"
    # What was measured outweighs a model's approval.
    draft.verdict = "Approval overruled. " * bool(verdict) + _in_words(ruling)
    return ruling, None if ruling else "no_repair"


def _fall_back(stage: Stage) -> None:
    """If none of a model's drafts is sound: its design with no kit of its own, or else the rules' design."""
    ledger, job = stage.ledger, stage.job
    best = ledger.drafts[ledger.best()]
    if not best.findings:
        return
    asked = job.settings.patch.patched(ledger.wished)
    no_kit = Design.model_validate(best.patch.model_dump(exclude={"kit"})).patched(asked)
    measured = any(finding.auditor != "model" for finding in best.findings)
    for patch, lost in ((no_kit, "kit"), (asked, "design"))[: 1 + measured]:
        with suppress(InputError):
            if (drawing := job.drawing(patch)).design != best.design and not drawing.findings:
                [draft, *_] = engine_for(stage).generate(Draw(design=patch))
                draft.round, draft.audited = ledger.rounds, True
                ledger.left_out[lost] = best.findings[0].message
                ledger.add([draft])
                return


def _in_words(verdict: Approve | Edit | None) -> str:
    if isinstance(verdict, Approve):
        return f"Approved. {verdict.reason}".strip()
    return (
        f"Edit: {getattr(verdict, 'instruction', 'a revised design.')}" if verdict else "No repair is known."
    )


def _successor(stage: Stage) -> EngineName | None:
    """The engine that `auto` turns to, if this one has made nothing fit to deliver."""
    ledger, settings = stage.ledger, stage.job.settings
    if settings.engine != "auto" or settings.paper or ledger.engine == "vector":
        return None
    best = ledger.drafts[ledger.best()]
    if ledger.engine == "hybrid":
        return "vector" if best.art_at_fault or not best.audited or best.engine != "hybrid" else None
    if best.status == "audited":
        return None
    return "vector" if ledger.account_refused else settings.fallback_engine
