"""The hybrid engine: an image model paints wordless art, and the exact marks and text go on top."""

from typing import Any

from showtable.agent.engines.pictures import generated, opened, painted_page, require_ocr
from showtable.agent.engines.vector import Vector
from showtable.agent.figure import Draft
from showtable.tools.edit import RedrawOnArt
from showtable.tools.errors import ShowTableError
from showtable.tools.findings import Finding
from showtable.tools.generate import DrawOnArt
from showtable.tools.hybrid.art import Art, Layer, art_prompt
from showtable.tools.hybrid.check import contrast_faults, painted_text
from showtable.tools.hybrid.compose import Painting, compose, roles_for, washed
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import page_size
from showtable.tools.vector.design.themes import Theme, theme_for
from showtable.tools.vector.drawing import Drawing
from showtable.tools.vector.scene import Scene

SQUARE = (1024, 1024)
CALMER = (0.85, 0.93, 1.0)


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
        for take in range(self.settings.candidates):
            try:
                drafts.append(self._painted(call.design, Art(subject=call.art, layers=[], take=take), 0))
            except ShowTableError as error:
                if not drafts:
                    raise
                self.stage.ledger.note(error)
                break
        return drafts

    def edit(self, draft: Draft, call: Any, round: int) -> Draft:
        art, patch = _art_of(draft), draft.patch.patched(call.design)
        if call.art and call.art != art.subject:
            return self._painted(patch, Art(subject=call.art, layers=[], take=art.take), round)
        # One more painting is bought only while a round would be left to mend that one too.
        may_repaint = round < self.settings.max_rounds
        layers = [self._mended(layer, may_repaint) for layer in art.layers]
        return self._painted(patch, art.model_copy(update={"layers": layers}), round)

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
            art, radius = _art_of(draft), self._theme(draft.patch).radius
            paintings = {layer.role: image for layer in art.layers if (image := self._shown(layer))}
            return [compose(scene, paintings, art.calm, radius) for scene in self.drawing(draft).scenes]

        return self.job.keep(("composite", draft.identity), composed)

    def pages(self, draft: Draft) -> list[bytes]:
        def drawn() -> list[bytes]:
            return [painted_page(self.job, scene) for scene in self.scenes(draft)]

        return self.job.keep(("pages", draft.identity), drawn)

    def refusal(self, call: Any) -> str | None:
        if refusal := super().refusal(call):
            return refusal
        longest = art_prompt("backdrop", call.art, self._theme(self.settings.patch), self.settings.style, 0)
        overflow = self.job.generator.prompt_overflow(longest)
        return overflow and f"Shorten `art`. {overflow}"

    def _changes_art(self, draft: Draft, call: Any) -> bool:
        return call.art not in ("", _art_of(draft).subject) or draft.art_at_fault

    def _theme(self, patch: Design) -> Theme:
        return theme_for(self.job.drawing(patch, art=True).design, self.settings.brief(self.job.topic))

    def drawing(self, draft: Draft) -> Drawing:
        """With a place left empty for the illustration, unless that was spoiled."""
        spoiled = draft.art and any(layer.role == "hero" and layer.spoiled for layer in draft.art.layers)
        return self.job.drawing(draft.patch, art=not spoiled)

    def _painted(self, patch: Design, art: Art, round: int) -> Draft:
        """Buy the paintings that this layout lacks. One that is asked for again is already on disk."""
        settings, known = self.settings, {layer.role: layer for layer in art.layers}
        layers, prompts = [], []
        for role in roles_for(self.job.drawing(patch, art=True).scenes):
            layer = known.get(role) or Layer(role=role, painting="")
            prompts.append(art_prompt(role, art.subject, self._theme(patch), settings.style, layer.attempt))
            size = page_size(settings.size) if role == "backdrop" else SQUARE
            seed = settings.seed + art.take + layer.attempt * settings.candidates
            self.stage.report(f"painting the {role}")
            [painting] = generated(self.stage, prompts[-1], size, seed)
            layers.append(layer.model_copy(update={"painting": painting}))
        art = art.model_copy(update={"layers": layers})
        draft = Draft(engine=self.name, round=round, patch=patch, art=art, prompt="\n\n".join(prompts))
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
            pairs = enumerate(zip(self.scenes(draft), self.drawing(draft).scenes, strict=True))
            return [
                fault for page, (painted, plain) in pairs for fault in contrast_faults(painted, plain, page)
            ]

        return self.job.keep(("contrast", draft.identity), measure)


def _art_of(draft: Draft) -> Art:
    assert draft.art, "every hybrid draft has art"
    return draft.art
