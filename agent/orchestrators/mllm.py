"""An MLLM as orchestrator. Each question is a fresh conversation, built from the table and one draft."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from langchain_core.messages import SystemMessage

from showtable.agent.chat import call_tool, chat_model, user_message
from showtable.agent.chat.replies import saving_replies
from showtable.agent.engines.pictures import views
from showtable.agent.figure import Draft
from showtable.agent.orchestrators import Orchestrator
from showtable.prompts import prompt
from showtable.tools.approve import Approve
from showtable.tools.call import Call
from showtable.tools.findings import Finding

MOST_PAGES_SHOWN = 4
MOST_FINDINGS_SHOWN = 40


class Mllm(Orchestrator):
    @abstractmethod
    def instructions(self, stage: str) -> str:
        """The system prompt for `rewrite` or `reflect`."""

    @abstractmethod
    def wishes(self) -> str:
        """The user's settings that bear on the model's choices."""

    @abstractmethod
    def facts(self) -> str:
        """What code knows of the table that a model should not have to work out."""

    def fault(self, call: Any, wish: str) -> str | None:
        """Why the call goes back to the model."""
        return self.engine.refusal(call)

    def rewrite(self) -> Any:
        model = self.settings.rewriter if self.engine.name == "diffusion" else None
        return self._ask("rewrite", [self.engine.generate_schema], self._request(), model=model)

    def reflect(self, draft: Draft) -> Any:
        return self._look(draft, [self.engine.edit_schema, Approve])

    def revise(self, draft: Draft, wish: str) -> Any:
        return self._look(draft, [self.engine.edit_schema], wish)

    def _request(self) -> str:
        topic = self.job.topic or self.job.document.title or "not given; take it from the table"
        table = self.job.markdown
        return prompt("table_request", topic=topic, wishes=self.wishes(), table=table, facts=self.facts())

    def _look(self, draft: Draft, tools: list[type[Call]], wish: str = "") -> Any:
        made = f"Its design: {draft.design.model_dump_json()}\n" if draft.design else ""
        text = prompt(
            "draft_request",
            request=self._request(),
            number=draft.round + 1,
            made=made + (f"Its art: {draft.art.subject}\n" if draft.art else ""),
            findings="\n".join(map(finding_line, draft.findings[:MOST_FINDINGS_SHOWN])) or "none",
            change=wish and f"The user has seen it, and asks for this change: {wish}",
        )
        return self._ask("reflect", tools, text, views(self.job, draft)[:MOST_PAGES_SHOWN], wish)

    def _ask(
        self,
        stage: str,
        tools: list[type[Call]],
        text: str,
        pages: Sequence[bytes] = (),
        wish: str = "",
        model: str | None = None,
    ) -> Any:
        def fault(call: Call) -> str | None:
            return None if isinstance(call, Approve) else self.fault(call, wish)

        chat = chat_model(str(model or self.settings.model), self.settings.timeout)
        messages = [SystemMessage(self.instructions(stage)), user_message(text, pages)]
        with saving_replies(chat, self.job.replies) as chat:
            return call_tool(chat, {each.tool: each for each in tools}, messages, self.stage.usage, fault)


def finding_line(finding: Finding) -> str:
    edges = ", ".join(f"{edge:.0f}" for edge in finding.box or ())
    return f"- {finding.message}{edges and f' (left, top, right, bottom: {edges})'}"
