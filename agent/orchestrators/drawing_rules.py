"""Rules as orchestrator of the engines that draw from a design."""

import re

from showtable.agent.figure import Draft
from showtable.agent.orchestrators import Orchestrator
from showtable.tools.approve import Approve
from showtable.tools.edit import Edit, RedrawOnArt
from showtable.tools.generate import Draw, DrawOnArt, Generate
from showtable.tools.hybrid.art import subject_for
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.wishes import patch_from_words
from showtable.tools.vector.drawing import alternatives, mended

ADVICE = (
    'With no model set, name a theme ("neon", "dark"), a form ("donut"), a layout ("poster"), '
    '"sort", "transpose", "compact" or "another", or write "headline: WORDS".'
)
ALTERNATIVES = 12
_ANOTHER = re.compile(r"^([^:]*?)\b(?:(?:try|draw|show) )?(?:another|different)\b(?: one)?", re.IGNORECASE)
_NEW_ART = re.compile(r"\s*art\s*:\s*(\S.*)", re.IGNORECASE | re.DOTALL)


class DrawingRules(Orchestrator):
    def rewrite(self) -> Generate:
        return Draw(design=self.settings.patch)

    def reflect(self, draft: Draft) -> Approve | Edit | None:
        if not draft.findings:
            return Approve(reason="Measuring found no fault.")
        drawing = self.job.drawing(draft.patch)
        patch = mended(drawing, draft.patch) if drawing.findings else None
        return self._edit(patch) if patch else None

    def revise(self, draft: Draft, wish: str) -> Edit | str:
        words, another = _ANOTHER.subn(r"\1", wish)
        patch, unused = patch_from_words(words)
        if patch == Design() and not another:
            return ADVICE
        if patch.theme and self.settings.brief("").theme:
            return "This run's brand file fixes the colours."
        edit = self._edit(self._unseen().patched(patch) if another else patch)
        if refusal := self.engine.refusal(edit):
            return refusal
        if unused:
            self.stage.ledger.note(f"These words of the review had no effect: {', '.join(unused)}.")
        return edit

    def _unseen(self) -> Design:
        """Another look and form, with the words and emphasis that were asked for."""
        seen = [draft.design for draft in self.stage.ledger.drafts]
        brief = self.settings.brief(self.job.topic)
        kept = self.stage.ledger.draft.patch.model_dump(exclude={"panels", "theme", "composition", "kit"})
        others = alternatives(self.job.table, Design.model_validate(kept), brief, ALTERNATIVES)
        return next((patch for patch in others if self.job.drawing(patch).design not in seen), Design())

    def _edit(self, patch: Design) -> Edit:
        return self.engine.edit_schema.model_validate({"design": patch})


class ArtRules(DrawingRules):
    def rewrite(self) -> Generate:
        scene, material = subject_for(self.job.drawing(self.settings.patch))
        return DrawOnArt(design=self.settings.patch, art=scene, material=material)

    def reflect(self, draft: Draft) -> Approve | Edit | None:
        """The engine mends the art from what it measured, so an empty patch is enough to ask for that."""
        return super().reflect(draft) or (self._edit(Design()) if draft.art_at_fault else None)

    def revise(self, draft: Draft, wish: str) -> Edit | str:
        if match := _NEW_ART.fullmatch(wish):
            return RedrawOnArt(design=Design(), art=match[1])
        edit = super().revise(draft, wish)
        return f'{edit} For other art, write "art: SUBJECT".' if isinstance(edit, str) else edit
