"""An MLLM as orchestrator of the engines that draw from a design. It writes patches."""

from typing import Any

from showtable.agent.orchestrators.mllm import Mllm
from showtable.prompts import prompt
from showtable.tools.edit import Edit
from showtable.tools.vector.design import Design
from showtable.tools.vector.drawing import choices


class ArtDirector(Mllm):
    def instructions(self, stage: str) -> str:
        return prompt(f"vector_{stage}", art=prompt("hybrid_art") if self.engine.name == "hybrid" else "")

    def wishes(self) -> str:
        style, fixed = self.settings.style, self._fixed()
        lines = [
            style and f"Style: {style}\n",
            fixed != Design() and f"Set by the user, and not yours to change: {fixed.model_dump_json()}\n",
        ]
        return "".join(line for line in lines if line)

    def facts(self) -> str:
        drawing = self.job.drawing(self.settings.patch)
        catalogue = choices(drawing, self.settings.brief(self.job.topic))
        return prompt("vector_catalogue", catalogue=catalogue, planned=drawing.design.model_dump_json())

    def fault(self, call: Any, wish: str) -> str | None:
        """What the user set is first laid over the model's patch, unless the user now wishes otherwise."""
        fixed = self._fixed()
        if not wish:
            call.design = call.design.patched(fixed)
        if refusal := self.engine.refusal(call):
            return refusal
        before = self.stage.ledger.draft.patch if isinstance(call, Edit) else Design()
        patch = before.patched(call.design)
        users = [*_sentences(fixed), *_names(fixed)]
        if any(text not in users and text not in wish for text in _names(patch)):
            return "Only the user may rename a label, give a source or set a reference line."
        if any(text not in users and text not in wish for text in _sentences(patch)):
            return "Your own sentences cannot be tested against the cells. Choose a `story` instead."
        return None

    def _fixed(self) -> Design:
        return self.settings.patch.patched(self.stage.ledger.wished)


def _sentences(patch: Design) -> list[str]:
    """The words of a patch that can be checked against the cells."""
    captions = [
        *(n.text for n in patch.notes),
        *(n.text for n in patch.lines),
        *(n.text for n in patch.ranges),
    ]
    return [text for text in (patch.headline, patch.subtitle, patch.hero, patch.footnote, *captions) if text]


def _names(patch: Design) -> list[str]:
    """Those that cannot."""
    given = [*(entry.text for entry in patch.rename), *(f"{line.value:.15g}" for line in patch.lines)]
    return [text for text in (patch.source, *given) if text]
