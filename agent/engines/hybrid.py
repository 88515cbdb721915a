"""The hybrid engine: an image model paints the backdrop and the marks' material, and code does the rest."""

from contextlib import suppress
from typing import Any

from showtable.agent.engines.pictures import generated, opened, painted_page, require_ocr
from showtable.agent.engines.vector import Vector
from showtable.agent.figure import Draft
from showtable.tools.edit import RedrawOnArt
from showtable.tools.errors import InputError, ShowTableError
from showtable.tools.findings import Finding
from showtable.tools.generate import DrawOnArt
from showtable.tools.hybrid.art import Art, Layer, Role, data_in, subject_for
from showtable.tools.hybrid.check import contrast_faults, painted_text
from showtable.tools.hybrid.compose import compose
from showtable.tools.hybrid.material import grain_of, paintable
from showtable.tools.hybrid.request import art_prompt
from showtable.tools.hybrid.spread import Spread
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import page_size
from showtable.tools.vector.drawing import Drawing
from showtable.tools.vector.scene import Scene

SQUARE = (1024, 1024)
CHART_SHARE = 0.72
"""Of the height of a page that is too narrow for a painting beside the chart."""
FOOT = 300
"""What such a page gains for the painting, if it is free to grow."""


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
        material = call.material or self._material(call.design)
        for take in range(self.settings.candidates):
            try:
                art = Art(subject=call.art, material=material, layers=[], take=take)
                drafts.append(self._painted(call.design, art, 0))
            except ShowTableError as error:
                if not drafts:
                    raise
                self.stage.ledger.note(error)
                break
        return drafts

    def edit(self, draft: Draft, call: Any, round: int) -> Draft:
        art = _art_of(draft)
        subject, material = (
            call.art or art.subject,
            call.material or art.material or self._material(draft.patch),
        )
        renewed = {"backdrop": subject != art.subject, "texture": material != art.material}
        layers = [self._mended(draft, layer, round) for layer in art.layers if not renewed.get(layer.role)]
        art = Art(subject=subject, material=material, layers=layers, take=art.take)
        return self._painted(draft.patch.patched(call.design), art, round)

    def measure(self, draft: Draft) -> list[Finding]:
        stray = [
            Finding(
                kind="stray_text", message=f'The painted {layer.role} holds text: "{text}".', auditor="ocr"
            )
            for layer in _art_of(draft).layers
            if (text := self._text_in(layer))
        ]
        pages = enumerate(
            zip(self.scenes(draft), self._spreads(draft.patch, _has_backdrop(draft)), strict=True)
        )
        faint = [
            fault for page, (scene, spread) in pages for fault in contrast_faults(scene, spread.plain, page)
        ]
        return [*super().measure(draft), *faint, *stray]

    def scenes(self, draft: Draft) -> list[Scene]:
        def composed() -> list[Scene]:
            shown = {layer.role: layer.painting for layer in _art_of(draft).layers if not layer.spoiled}
            backdrop, grain = opened(job, shown["backdrop"]) if "backdrop" in shown else None, None
            if material := shown.get("texture"):
                grain = job.keep(("grain", material), lambda: grain_of(opened(job, material)))
            return [
                compose(spread, backdrop, grain)
                for spread in self._spreads(draft.patch, _has_backdrop(draft))
            ]

        job = self.job
        return job.keep(("composite", draft.identity), composed)

    def pages(self, draft: Draft) -> list[bytes]:
        def drawn() -> list[bytes]:
            return [painted_page(self.job, scene) for scene in self.scenes(draft)]

        return self.job.keep(("pages", draft.identity), drawn)

    def refusal(self, call: Any) -> str | None:
        if refusal := super().refusal(call):
            return refusal
        if held := data_in(f"{call.art}. {call.material}", self.job.document):
            return f"Leave these out of `art` and `material`, or they will be painted: {', '.join(held)}."
        art, spread = (
            Art(subject=call.art, material=call.material, layers=[]),
            self._spreads(self.settings.patch)[0],
        )
        prompts = (self._prompt(Layer(role=role, painting=""), art, spread) for role in _roles([spread]))
        overflow = next(filter(None, map(self.job.generator.prompt_overflow, prompts)), None)
        return overflow and f"Shorten `art` and `material`. {overflow}"

    def drawing(self, draft: Draft) -> Drawing:
        return self._laid_out(draft.patch, _has_backdrop(draft))

    def _changes_art(self, draft: Draft, call: Any) -> bool:
        art = _art_of(draft)
        return (
            call.art not in ("", art.subject) or call.material not in ("", art.material) or draft.art_at_fault
        )

    def _laid_out(self, patch: Design, painted: bool) -> Drawing:
        """A kit keeps its layout. A chart makes room for a painting, beside it or under it, if it can."""
        job, usual = self.job, self.job.drawing(patch)
        if usual.design.kit or usual.plan.page.template or not painted:
            return usual
        width, height = page_size(self.settings.size)
        wide = width >= 1.3 * height
        wish = Design(composition=patch.composition or ("split" if wide else "banner"), kit=None)
        with suppress(InputError):
            size = None if wide else f"{width}x{round(height * CHART_SHARE)}"
            roomy = job.drawing(patch.patched(wish), size=size)
            if len(roomy.scenes) <= len(usual.scenes) and len(roomy.findings) <= len(usual.findings):
                return roomy
        return usual

    def _spreads(self, patch: Design, painted: bool = True) -> list[Spread]:
        def spread(scene: Scene) -> Spread:
            fitted = Spread(scene, scene.height, bool(drawing.design.kit))
            if fitted.illustrated or fitted.beside or scene.template or not painted:
                return fitted
            grows = self.settings.size.lower() == "auto"
            return Spread(scene, scene.height + FOOT if grows else page_size(self.settings.size)[1], False)

        drawing = self._laid_out(patch, painted)
        return self.job.keep(("spreads", id(drawing)), lambda: [spread(scene) for scene in drawing.scenes])

    def _material(self, patch: Design) -> str:
        return subject_for(self.job.drawing(patch))[1]

    def _prompt(self, layer: Layer, art: Art, spread: Spread) -> str:
        return art_prompt(layer, art, spread, self.settings.style, self.job.generator.prompt_overflow)

    def _painted(self, patch: Design, art: Art, round: int) -> Draft:
        """Buy the paintings that this layout lacks. One that is asked for again is already on disk."""
        settings, spreads = self.settings, self._spreads(patch)
        known, layers, prompts = {layer.role: layer for layer in art.layers}, [], []
        for role in _roles(spreads):
            layer = known.get(role) or Layer(role=role, painting="")
            if not layer.spoiled:
                prompts.append(self._prompt(layer, art, spreads[0]))
                size = (spreads[0].plain.width, spreads[0].plain.height) if role == "backdrop" else SQUARE
                seed = settings.seed + art.take + layer.attempt * settings.candidates
                self.stage.report(f"painting the {role}")
                layer = layer.model_copy(
                    update={"painting": generated(self.stage, prompts[-1], size, seed)[0]}
                )
            layers.append(layer)
        art = art.model_copy(update={"layers": layers})
        return self._drawn(
            Draft(engine=self.name, round=round, patch=patch, art=art, prompt="\n\n".join(prompts))
        )

    def _mended(self, draft: Draft, layer: Layer, round: int) -> Layer:
        faint = layer.role == "backdrop" and any(fault.kind == "art_contrast" for fault in draft.findings)
        if not (faint or self._text_in(layer)):
            return layer
        # One more painting is bought only while a round would be left to mend that one too.
        again = round < self.settings.max_rounds and not layer.attempt
        return layer.model_copy(update={"attempt": 1} if again else {"spoiled": True})

    def _text_in(self, layer: Layer) -> str:
        def read() -> str:
            return painted_text(opened(self.job, layer.painting))[:80]

        return "" if layer.spoiled else self.job.keep(("text", layer.painting), read)


def _roles(spreads: list[Spread]) -> list[Role]:
    return ["backdrop", "texture"] if any(paintable(spread.data) for spread in spreads) else ["backdrop"]


def _has_backdrop(draft: Draft) -> bool:
    return not (draft.art and any(layer.role == "backdrop" and layer.spoiled for layer in draft.art.layers))


def _art_of(draft: Draft) -> Art:
    assert draft.art, "every hybrid draft has art"
    return draft.art
