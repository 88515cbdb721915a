"""An MLLM as orchestrator of the engines that draw from a design. It writes patches."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from langchain_core.messages import SystemMessage
from pydantic import BaseModel, Field, SkipValidation, create_model

from showtable.agent.chat import BadReply, call_tool, chat_model, user_message
from showtable.agent.chat.replies import saving_replies
from showtable.agent.engines.pictures import views
from showtable.agent.figure import Draft
from showtable.agent.orchestrators import Orchestrator
from showtable.agent.orchestrators.art_director.briefing import Briefing
from showtable.agent.orchestrators.art_director.proposal import KitEdit, Proposal
from showtable.agent.orchestrators.mllm import MOST_PAGES_SHOWN
from showtable.tools.approve import Approve
from showtable.tools.call import Call
from showtable.tools.edit import Edit
from showtable.tools.vector.design import Design

MOST_RIVALS_SHOWN = 3


class ArtDirector(Orchestrator):
    def rewrite(self) -> Any:
        briefing = Briefing(self.stage)
        return self._ask(briefing, self.engine.generate_schema, *briefing.first())

    def reflect(self, draft: Draft) -> Any:
        ledger, briefing = self.stage.ledger, Briefing(self.stage)
        sound = [n for n in range(ledger.since, ledger.current) if ledger.drafts[n].status == "exact"]
        rivals = [n for n in sound if not ledger.drafts[n].passed_over][-MOST_RIVALS_SHOWN:]
        pages = views(self.job, draft)[:MOST_PAGES_SHOWN]
        pages += [page for n in rivals for page in views(self.job, ledger.drafts[n])[:1]]
        return self._ask(briefing, self.engine.edit_schema, briefing.later(draft, rivals), pages, rivals)

    def revise(self, draft: Draft, wish: str) -> Any:
        briefing, pages = Briefing(self.stage, wish), views(self.job, draft)[:MOST_PAGES_SHOWN]
        return self._ask(briefing, self.engine.edit_schema, briefing.later(draft, []), pages)

    def _ask(
        self,
        briefing: Briefing,
        schema: type[Call],
        text: str,
        pages: list[bytes],
        rivals: Sequence[int] = (),
    ) -> Call:
        ledger, editing = self.stage.ledger, issubclass(schema, Edit)
        proposal = Proposal(self.engine, schema, briefing)
        judging = editing and not briefing.wish

        def fault(call: Any) -> str | None:
            if judging:
                named = (call.best_draft or 0) - 1
                chosen = named in (*rivals, ledger.current)
                ledger.preferred = named if chosen else ledger.current if isinstance(call, Approve) else None
            if isinstance(call, Approve):
                return None
            if (
                judging and ledger.rounds >= self.settings.max_rounds
            ):  # no edit will be run, so none is vetted
                proposal.call = schema.model_validate({"design": Design(), "faults": call.faults})
                return None
            if refusal := proposal.take(call):
                self.stage.report("asking again")  # a person who has stopped the run is not charged for that
            return refusal

        offered: list[type[Call]] = [schema, Approve] if judging else [schema]
        tools = {each.tool: _offered(each) for each in offered}
        messages = [SystemMessage(briefing.instructions()), user_message(text, pages)]
        chat = chat_model(str(self.settings.model), self.settings.timeout)
        with saving_replies(chat, self.job.replies) as chat:
            try:
                call = call_tool(chat, tools, messages, self.stage.usage, fault)
            except BadReply:
                if not proposal.call:
                    raise
                call = proposal.call
        if isinstance(call, Approve):
            if ledger.preferred is not None:
                ledger.current = ledger.preferred
            return Approve(reason=call.reason)
        for field in proposal.parts:
            ledger.left_out.pop(field, None)
        ledger.left_out |= proposal.faults
        ledger.refused_kit = (
            proposal.last_kit if "kit" in ledger.left_out and "<" in proposal.last_kit else ""
        )
        assert proposal.call
        return proposal.call


class _Looked(BaseModel):
    """As a base, it puts the critique before the verdict."""

    critique: str = Field("", description="All that keeps the picture from the top grade, worst first.")


@cache
def _offered(schema: type[Call]) -> type[BaseModel]:
    """The tool as a model sees it. Its design is validated later, a part at a time."""
    fields: dict[str, Any] = {}
    if "design" in schema.model_fields:
        about = "Changes to the text of the last kit that you wrote, in place of sending it again."
        fields |= {
            "design": (SkipValidation[Design], ...),
            "kit_edits": (list[KitEdit], Field([], description=about)),
        }
    if issubclass(schema, Edit):
        about = "Only what would mislead a reader or cannot be read, since any entry rules this draft out."
        fields["faults"] = (list[str], Field([], description=about))
    if looked := issubclass(schema, Edit | Approve):
        about = "The number of the best draft so far, if that is not this one."
        fields["best_draft"] = (int | None, Field(None, description=about))
    bases = (schema, _Looked) if looked else (schema,)
    return create_model(schema.__name__, __base__=bases, __doc__=schema.__doc__, **fields)
