"""The hybrid engine: an image model paints wordless art, and the exact marks and text go on top."""

import re
import textwrap
from typing import Any

from showtable.agent.calls import Draw, DrawOnArt, Edit, RedrawOnArt
from showtable.agent.engines.vector import Vector, design_of
from showtable.agent.figure import Draft
from showtable.agent.pictures import generated, opened, painted_page, require_ocr
from showtable.prompts import prompt
from showtable.tools.errors import ShowTableError
from showtable.tools.findings import Finding
from showtable.tools.hybrid.art import Art, Layer, art_prompt
from showtable.tools.hybrid.check import contrast_faults, painted_text
from showtable.tools.hybrid.compose import Painting, compose, roles_for, washed
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import page_size
from showtable.tools.vector.design.themes import THEMES, theme_for
from showtable.tools.vector.scene import Scene

SQUARE = (1024, 1024)
CALMER = (0.85, 0.93, 1.0)
_NEW_ART = re.compile(r"\s*art\s*:\s*(\S.*)", re.IGNORECASE | re.DOTALL)


class Hybrid(Vector):
    name = "hybrid"
    generate_schema = DrawOnArt
    edit_schema = RedrawOnArt

    def prepare(self) -> None:
        super().prepare()
        _ = self.job.generator
        require_ocr()

    def generate(self, call: Any) -> list[Draft]:
        drafts: list[Draft] = []
        for take in range(self.job.settings.candidates):
            try:
                drafts.append(self._painted(call.design, Art(subject=call.art, layers=[], take=take), 0))
            except ShowTableError as error:
                if not drafts:
                    raise
                self.job.ledger.note(error)
                break
        return drafts

    def edit(self, draft: Draft, call: Any, round: int) -> Draft:
        art = _art_of(draft)
        if call.art and call.art != art.subject:
            return self._painted(call.design, Art(subject=call.art, layers=[], take=art.take), round)
        # One more painting is bought only while a round would be left to mend that one too.
        may_repaint = round < self.job.settings.max_rounds
        layers = [self._mended(layer, may_repaint) for layer in art.layers]
        return self._painted(call.design, art.model_copy(update={"layers": layers}), round)

    def measure(self, draft: Draft) -> list[Finding]:
        stray = [
            Finding(
                kind="stray_text", message=f'The painted {layer.role} holds text: "{text}".', auditor="ocr"
            )
            for layer in _art_of(draft).layers
            if (text := self._text_in(layer))
        ]
        return [*super().measure(draft), *self._contrast_faults(draft), *stray]

    def scenes(self, draft: Draft) -> list[Scene]:
        def composed() -> list[Scene]:
            art, radius = _art_of(draft), theme_for(design_of(draft), self._brief()).radius
            paintings = {layer.role: image for layer in art.layers if (image := self._shown(layer))}
            return [compose(scene, paintings, art.calm, radius) for scene in self._layout(draft)]

        return self.job.keep(("composite", self._identity(draft)), composed)

    def pages(self, draft: Draft) -> list[bytes]:
        def drawn() -> list[bytes]:
            return [painted_page(self.job, scene) for scene in self.scenes(draft)]

        return self.job.keep(("pages", self._identity(draft)), drawn)

    def repair(self, draft: Draft) -> Edit | None:
        """`edit` mends the art from what was measured, so the same design is enough to ask for that."""
        in_art = any(finding.auditor in ("ocr", "pixels") for finding in draft.findings)
        return super().repair(draft) or (RedrawOnArt(design=design_of(draft)) if in_art else None)

    def change(self, draft: Draft, wish: str) -> Edit | str:
        if match := _NEW_ART.fullmatch(wish):
            return RedrawOnArt(design=design_of(draft), art=match[1])
        edit = super().change(draft, wish)
        return f'{edit} For other art, write "art: SUBJECT".' if isinstance(edit, str) else edit

    def fault(self, call: Any) -> str | None:
        if fault := super().fault(call):
            return fault
        longest = art_prompt("backdrop", call.art, THEMES[call.design.theme], self.job.settings.style, 0)
        overflow = self.job.generator.prompt_overflow(longest)
        return overflow and f"Shorten `art`. {overflow}"

    def instructions(self, stage: str) -> str:
        return prompt(f"vector_{stage}", art=prompt("hybrid_art"))

    def _draw(self, design: Design) -> Draw:
        document = self.job.document
        about = self.job.topic or document.title or ", ".join(c.name for c in document.tables[0].columns)
        words = " ".join(word.strip('"“”') for word in about.split() if not re.search(r"\d", word))
        return DrawOnArt(
            design=design, art=textwrap.shorten(words.lower(), 160, placeholder="") or "discovery"
        )

    def _changes_nothing(self, call: Any) -> bool:
        draft = self.job.ledger.draft
        same_art = call.art in ("", _art_of(draft).subject) and not self.repair(draft)
        return same_art and super()._changes_nothing(call)

    def _layout(self, draft: Draft) -> list[Scene]:
        """With the motif's place left empty, unless the illustration for it was spoiled."""
        spoiled = any(layer.role == "hero" and layer.spoiled for layer in _art_of(draft).layers)
        return self._lay_out(design_of(draft), art=not spoiled)

    def _painted(self, design: Design, art: Art, round: int) -> Draft:
        """Buy the paintings that this layout lacks. One that is asked for again is already on disk."""
        settings, scenes = self.job.settings, self._lay_out(design, art=True)
        theme, known = theme_for(design, self._brief()), {layer.role: layer for layer in art.layers}
        layers, prompts = [], []
        for role in roles_for(scenes):
            layer = known.get(role) or Layer(role=role, painting="")
            prompts.append(art_prompt(role, art.subject, theme, settings.style, layer.attempt))
            size = page_size(settings.size) if role == "backdrop" else SQUARE
            seed = settings.seed + art.take + layer.attempt * settings.candidates
            self.job.report(f"painting the {role}")
            [painting] = generated(self.job, self.job.generator, prompts[-1], size, seed)
            layers.append(layer.model_copy(update={"painting": painting}))
        art = art.model_copy(update={"layers": layers})
        draft = Draft(engine=self.name, round=round, design=design, art=art, prompt="\n\n".join(prompts))
        for calm in CALMER if round else ():
            if calm > art.calm and self._contrast_faults(draft):
                draft.art = art.model_copy(update={"calm": calm})
        return self._drawn(draft)

    def _mended(self, layer: Layer, may_repaint: bool) -> Layer:
        if not self._text_in(layer):
            return layer
        return layer.model_copy(
            update={"attempt": 1} if may_repaint and not layer.attempt else {"spoiled": True}
        )

    def _shown(self, layer: Layer) -> Painting | None:
        def painting() -> Painting:
            image = opened(self.job, layer.painting)
            return Painting(washed(image) if layer.spoiled else image)

        hidden = layer.spoiled and layer.role != "backdrop"
        return None if hidden else self.job.keep(("painting", layer), painting)

    def _text_in(self, layer: Layer) -> str:
        def read() -> str:
            return painted_text(opened(self.job, layer.painting))[:80]

        return "" if layer.spoiled else self.job.keep(("text", layer.painting), read)

    def _contrast_faults(self, draft: Draft) -> list[Finding]:
        def measure() -> list[Finding]:
            pairs = enumerate(zip(self.scenes(draft), self._layout(draft), strict=True))
            return [
                fault for page, (painted, plain) in pairs for fault in contrast_faults(painted, plain, page)
            ]

        return self.job.keep(("contrast", self._identity(draft)), measure)


def _art_of(draft: Draft) -> Art:
    assert draft.art, "every hybrid draft has art"
    return draft.art
