"""What the art director is told."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from showtable.agent.figure import Draft
from showtable.agent.orchestrators.art_director.catalogue import (
    choices,
    example_for,
    example_text,
    second_picture,
)
from showtable.agent.orchestrators.art_director.read_back import small_print
from showtable.agent.orchestrators.art_director.tables import as_drawn, as_typed, outline
from showtable.agent.orchestrators.mllm import MOST_FINDINGS_SHOWN, finding_line
from showtable.agent.stage import Stage
from showtable.prompts import prompt
from showtable.tools.tables.shape.model import Shape
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import page_size
from showtable.tools.vector.drawing import Drawing
from showtable.tools.vector.export import encode
from showtable.tools.vector.kits.choose import LIBRARY
from showtable.tools.vector.plan.illustrate import overruling
from showtable.tools.vector.plan.settle import UNUSED_STYLE
from showtable.tools.vector.scene import Text
from showtable.tools.vector.story.claims.slots import SLOT_GUIDE

_FIELDS = {
    **{name: f"shape.{name}" for name in Shape.model_fields},
    **dict.fromkeys(("sum", "mean", "median", "count"), "shape.summary"),
    **{name: name for name in ("headline", "footnote", "rename", "highlight", "theme", "kit", "size")},
    "kit none": "kit: null", "form": "panels.form", "better": "reading.better", "line": "lines",
}  # fmt: skip
_FLAG = re.compile(rf"(?<![\w-])--({'|'.join(sorted(_FIELDS, key=len, reverse=True))})(?![\w-])")


def in_fields(advice: str) -> str:
    """Advice is written for the command line, and a model has only the design."""
    return _FLAG.sub(lambda flag: f"`{_FIELDS[flag[1]]}`", advice)


class Briefing:
    def __init__(self, stage: Stage, wish: str = "") -> None:
        self.job, self.ledger, self.wish = stage.job, stage.ledger, wish
        self.settings, self.art = stage.job.settings, stage.ledger.engine == "hybrid"
        self.brief = self.settings.brief(self.job.topic)
        self.fixed = Design() if wish else self.settings.patch.patched(self.ledger.wished)
        """What the user set. It outranks the model, unless the user now wishes otherwise."""

    @property
    def by_rules(self) -> Drawing:
        return self.drawing(self.settings.patch)

    def drawing(self, patch: Design) -> Drawing:
        return self.job.drawing(patch)

    @property
    def why_no_kit(self) -> str | None:
        if "kit" in self.fixed.model_fields_set:
            return "the user has decided on the kit"
        if wishes := overruling(self.fixed, self.brief):
            return f"the user has asked for {' and '.join(wishes)}"
        return None

    @property
    def seems_grave(self) -> bool:
        """By its words alone. The read-back may find that it is not, and the user's wishes come first."""
        return self.by_rules.plan.subject.grave and not (self.wish or self.settings.style)

    def own_kit(self, design: Design) -> str:
        """The text that `kit_edits` apply to."""
        return design.kit if design.kit and "<" in design.kit else self.ledger.refused_kit

    def instructions(self) -> str:
        """The same at every step, so that a provider can cache it."""
        kits = f"Use no kit: {why}." if (why := self.why_no_kit) else _kit_guide()
        return prompt(
            "vector_director", slots=SLOT_GUIDE, kits=kits, art=prompt("hybrid_art") * self.art
        ).strip()

    def first(self) -> tuple[str, list[bytes]]:
        """The request for a first draft, and its pictures."""
        drawing = self.by_rules
        example = None if self.why_no_kit or self.seems_grave else example_for(drawing)
        second, pages = second_picture(self.job, example)
        kit = example_text(example) if example else ""
        text = prompt("vector_rewrite", example=kit, request=self._request(drawing), second=second)
        return text.strip(), [*encode(drawing.scenes[:1], "png"), *pages]

    def later(self, draft: Draft, rivals: Sequence[int]) -> str:
        drawing, left = self.drawing(draft.patch), self.settings.max_rounds - self.ledger.rounds
        findings = [
            *map(finding_line, draft.findings[:MOST_FINDINGS_SHOWN]),
            *(f"- {in_fields(note)}" for note in drawing.notes if not note.startswith(UNUSED_STYLE)),
            *(
                f"- “{text}” had no room, and fell to the foot. Move or remove it."
                for text in _fallen(drawing)
            ),
            *(f"- Your {part} was left out. {why}" for part, why in self.ledger.left_out.items()),
        ]
        numbers = ", ".join(str(n + 1) for n in rivals)
        if self.wish:
            task = prompt("vector_revise", wish=self.wish)
        else:
            task = prompt("vector_reflect", left=max(left, 0))
        return prompt(
            "vector_draft",
            request=self._request(drawing),
            art=f"Its art: {draft.art.subject}; marks of {draft.art.material}\n" if draft.art else "",
            number=self.ledger.current + 1,
            rivals=numbers and f" After it come your earlier sound drafts, numbered {numbers}.",
            findings="\n".join(findings) or "none",
            task=task,
        )

    def _request(self, drawing: Drawing) -> str:
        style, words = self.settings.style, drawing.plan.page.words
        fixed = _shown(self.fixed).removeprefix("{}")
        wishes = [
            style and f"The user wants this style, which is yours to turn into a design: {style}\n",
            fixed and f"Set by the user, and not yours to change: {fixed}\n",
        ]
        kit = self.own_kit(drawing.design)
        about = (
            "Its kit" if kit == drawing.design.kit else "Your kit that was left out, for `kit_edits` to mend"
        )
        return prompt(
            "vector_request",
            topic=self.job.topic or self.job.document.title or "not given; take it from the table",
            page="{} x {}".format(*page_size(self.settings.size)),
            wishes="".join(wishes),
            table=self.job.keep("as typed", lambda: as_typed(self.job.table)),
            drawn=as_drawn(self.job.table, drawing.document),
            outline=outline(drawing.document, every_row=False),
            assumptions="".join(f"\n- {in_fields(said)}" for said in drawing.document.assumptions) or " none",
            catalogue=in_fields(choices(drawing, self.brief, kits=not self.why_no_kit)),
            design=_shown(drawing.design),
            words=json.dumps([words.headline, words.subtitle_lead + words.subtitle_rest], ensure_ascii=False),
            small_print=json.dumps(_small_print(drawing), ensure_ascii=False),
            kit=kit and f"{about}:\n{kit}\n",
        )


def _small_print(drawing: Drawing) -> list[str]:
    printed = (drawing.plan.reworded.get(text, text) for text in small_print(drawing.document))
    page = drawing.plan.page
    return [text for text in printed if text and (text != drawing.document.title or text in page.notes)]


def _fallen(drawing: Drawing) -> Iterator[str]:
    texts = (mark for scene in drawing.scenes for mark in scene.marks if isinstance(mark, Text))
    printed = "".join("".join(line for text in texts for line in text.lines).split())
    for frame in drawing.frames:
        below = [(remark.about, remark.text) for remark in frame.remarks if remark.about]
        below += [(kind, text) for text in frame.guide_texts for kind in ("Shaded", "Dashed line")]
        yield from (text for lead, text in below if "".join(f"{lead}:{text}".split()) in printed)


def _shown(design: Design) -> str:
    fields: dict[str, Any] = design.model_dump(mode="json", exclude={"version", "proofs"})
    if "<" in (design.kit or ""):
        fields["kit"] = "(SVG)"
    if design.kit:  # these are only what it would fall back on
        fields = {
            name: value for name, value in fields.items() if name not in ("theme", "composition", "icons")
        }
    return json.dumps(
        {name: value for name, value in fields.items() if value not in (None, {})}, ensure_ascii=False
    )


@cache
def _kit_guide() -> str:
    """The page that a person would read."""
    return prompt("vector_kits", guide=(LIBRARY.parent / "README.md").read_text(encoding="utf-8"))
