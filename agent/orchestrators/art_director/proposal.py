"""A model's patch, vetted a part at a time, so that a part which fails costs only itself."""

import re
from contextlib import suppress
from itertools import combinations
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from showtable.agent.chat import problems
from showtable.agent.engines import Engine
from showtable.agent.orchestrators.art_director.briefing import Briefing, in_fields
from showtable.agent.orchestrators.art_director.read_back import ReadBack, reading_changes
from showtable.agent.orchestrators.art_director.scope import unfiltered_fault
from showtable.tools.call import Call
from showtable.tools.edit import Edit
from showtable.tools.errors import InputError
from showtable.tools.tables.read import interpret
from showtable.tools.tables.shape.model import Shape
from showtable.tools.tables.shape.words import parts_of
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.design import Design, Panel, Proof
from showtable.tools.vector.drawing import Drawing
from showtable.tools.vector.plan.names import same
from showtable.tools.vector.plan.sentences import Sentence, proof_of, sentences_in, without
from showtable.tools.vector.plan.steering import names_in
from showtable.tools.vector.story.claims import Unsupported

PARTS = [name for name in Design.model_fields if name not in ("version", "proofs")]
"""In the order in which they are tried: each may rest on those before it."""
_LISTS = ("colors", "rename", "notes", "lines", "ranges")
"""Their entries stand or fall one by one."""
LONGEST_REASON, MOST_ENTRIES_TRIED = 600, 30
NOT_GRAVE = (
    "The table is not about real death, disease, violence, poverty, disaster or lay-offs: whatever sounds so "
    "is fiction, a game or a turn of phrase."
)


class KitEdit(BaseModel):
    old: str = Field(min_length=1, description="Text that occurs once in the kit.")
    new: str


class Proposal:
    """One question's patch. A second reply is laid over what passed of the first."""

    def __init__(self, engine: Engine, schema: type[Call], briefing: Briefing) -> None:
        self.engine, self.schema, self.briefing = engine, schema, briefing
        self.before = engine.stage.ledger.draft.patch if issubclass(schema, Edit) else Design()
        self.read_back = ReadBack(engine.stage)
        self.parts: dict[str, Any] = {}
        self.beside: dict[str, Any] = {}
        """The call's other arguments."""
        self.last_kit = briefing.own_kit(self.before)
        self.faults: dict[str, str] = {}
        self.call: Call | None = None
        """All that has passed so far, if the engine can carry it out."""

    def take(self, call: Any) -> str | None:
        """Every fault of the call, or None if all of it can be used."""
        if not isinstance(call.design, dict):
            return "`design` must be an object."
        # What a kit could not draw is often mended elsewhere, and it is too long to send twice.
        retried = (
            "kit" in self.faults and "theme" not in call.design and {"reading", "shape"} & {*call.design}
        )
        design = {"kit": self.last_kit, **call.design} if retried and "<" in self.last_kit else call.design
        self.faults = {}
        for name, value in self._with_kit_edits(design, call.kit_edits).items():
            if name != "version" and (why := self._admit(name, value)):
                self._refuse(name, why)
        self._without_idle_names()
        self._keep_drawable()
        patch = self._proven()
        self.beside |= {name: given for name in self.schema.model_fields if (given := getattr(call, name))}
        made = self.schema.model_validate(self.beside | {"design": patch})
        if refusal := self.engine.refusal(made):
            return "\n".join([*self._report(), in_fields(refusal)])
        if self.parts or not self.faults:
            self.call = made
        if not self.faults:
            return None
        advice = (
            "The rest of your patch is kept. Call again with only the parts to mend; omit one to withdraw it."
        )
        if "kit" in self.faults and "<" in self.last_kit:
            advice += " Your kit is tried again if you send `kit_edits`, or a new `shape` or `reading`."
        return "\n".join([*self._report(), advice])

    def _report(self) -> list[str]:
        return [f"- {part}: {why}" for part, why in self.faults.items()]

    def _refuse(self, part: str, why: str) -> None:
        self.faults[part[:40]] = f"{self.faults.get(part, '')} {in_fields(why)[:LONGEST_REASON]}".strip()

    def _with_kit_edits(self, design: dict[str, Any], edits: list[KitEdit]) -> dict[str, Any]:
        if isinstance(kit := design.get("kit"), str) and "<" in kit:
            self.last_kit = kit
        if not edits:
            return design
        kit, lost = self.last_kit, False
        for edit in edits:
            if (count := kit.count(edit.old)) != 1:
                self._refuse(
                    "kit", f"{edit.old[:80]!r} occurs {count} times in the kit, so no edit was made."
                )
                lost = True
            else:
                kit = kit.replace(edit.old, edit.new)
        if lost:
            return design
        self.last_kit = kit
        return design | {"kit": kit}

    def _admit(self, name: str, given: Any) -> str | None:
        if name not in PARTS:
            return f"A design has no such field. It has: {', '.join(PARTS)}."
        given = Design.model_fields[name].default if given is None else given
        try:
            part, fixed = Design.model_validate({"version": 2, name: given}), self.briefing.fixed
        except ValidationError as error:
            return problems(error)
        if part.kit and part.kit != fixed.kit and (why := self.briefing.why_no_kit):
            return f"Use no kit: {why}."
        if part.source and part.source != fixed.source and not self._is_users(part.source):
            return "Only the user may give a source. To reword the table's own, name it in your footnote."
        if part.shape.top_by and (why := self._unranked(self.before.shape.patched(part.shape))):
            return why
        needed = (part.headline, part.subtitle, *(entry.text for entry in part.rename))
        if any(text is not None and not text.strip() for text in needed):
            return "It cannot be empty." + " To undo a new name, give the old one." * (name == "rename")
        if any(a == b for a, b in combinations(part.panels, 2)):
            return "Two panels are the same."
        if name in self.parts and name in _LISTS:  # its entries that passed are kept
            part = Design(**{name: self.parts[name]}).patched(part)
        self.parts[name] = getattr(part, name)
        return None

    def _unranked(self, shape: Shape) -> str | None:
        """Why `top_by` would do nothing."""
        if shape.groups or shape.layout == "points" or shape.end == "first":
            return "`top_by` cannot rank a summary, a scatter or the `first` rows. Set it to null."
        values = [c.name for c in self.briefing.by_rules.document.reading.columns if c.role == "value"]
        values += [
            c.name for c in self.parts.get("reading", self.before.reading).columns if c.role == "value"
        ]
        return None if shape.top_by in values else f"`top_by` must be one of: {', '.join(values)}."

    def _is_users(self, text: str) -> bool:
        return text in self.briefing.wish or text in self.briefing.settings.style

    def _patch(self, parts: dict[str, Any]) -> Design:
        if parts.get("kit"):  # a kit has its own look, so it puts away any other
            panels = [panel.patched(Panel(form=None)) for panel in parts.get("panels") or [Panel()]]
            parts = parts | dict.fromkeys(("theme", "composition", "icons", "hero")) | {"panels": panels}
        return Design(**parts).patched(self.briefing.fixed)

    def _drawing(self, patch: Design) -> Drawing:
        return self.briefing.drawing(self.before.patched(patch))

    def _refusal(self, parts: dict[str, Any]) -> str | None:
        try:
            _ = self._drawing(self._patch(parts)).findings
        except InputError as error:
            return str(error)
        except Exception as error:  # whatever a model sends, the run goes on without it
            return f"It could not be drawn ({type(error).__name__})."
        return None

    def _without_idle_names(self) -> None:
        """A new name for a row that the same patch cuts is not worth another request."""
        if not (self.parts.get("rename") and "shape" in self.parts):
            return
        with suppress(Exception):  # a shape that cannot be drawn is refused next
            job, design = self.briefing.job, self.before.patched(self._patch(self.parts))
            drawn = names_in(Typesetter(interpret(job.table, job.topic, design.reading, design.shape)))
            cut = names_in(self.briefing.by_rules.plan.page.typeset).keys() - drawn.keys()
            self.parts["rename"] = [e for e in self.parts["rename"] if same(e.label) not in cut]
            if not self.parts["rename"]:  # an empty list would clear the earlier names
                del self.parts["rename"]

    def _keep_drawable(self) -> None:
        if not self._refusal(self.parts):
            return
        kept: dict[str, Any] = {}
        # A part may fail alone and pass with a later one, as a shape does that only its form can draw.
        groups = [("reading", "shape", "panels"), ("shape", "panels"), *((name,) for name in PARTS * 2)]
        refused = {}
        for group in groups:
            if not (more := {name: self.parts[name] for name in group if name in self.parts.keys() - kept}):
                continue
            if not (why := self._refusal(kept | more)):
                kept |= more
            elif len(group) == 1:
                refused[group[0]] = why
        given, self.parts = self.parts, kept
        for name, why in refused.items():
            if name in kept:
                continue
            self._refuse(name, why)
            for entry in given[name][:MOST_ENTRIES_TRIED] if name in _LISTS else ():
                if not self._refusal(kept | {name: (entries := [*kept.get(name, ()), entry])}):
                    kept[name] = entries

    def _proven(self) -> Design:
        """The patch with the proofs of its words, less whatever the read-back does not bear out."""
        start = self._drawing(self._patch({}))
        if subtitle := self.parts.get("subtitle"):
            self.parts["subtitle"] = _less_computed(subtitle, self._drawing(self._patch(self.parts)))
        drawing = self._drawing(patch := self._patch(self.parts))
        changes = reading_changes(start.document.reading, self.parts.get("reading"))
        reshaped = drawing.document.tables != start.document.tables
        written = self._written(patch, drawing, reshaped)
        light = [NOT_GRAVE] * bool(self.parts.get("kit") and self.briefing.seems_grave)
        self.read_back.ask(written, changes + light, drawing.document)
        if doubts := self.read_back.doubts(changes):
            del self.parts["reading"]
            self._refuse("reading", doubts)
            self._keep_drawable()
        keys = (self.read_back.fault(each, drawing.document) for each in written if each.field == "kit")
        worded = (f"Its data-encodes may only say what the marks show. {why}" for why in keys if why)
        if why := "Use no kit: the subject is grave." if self.read_back.doubts(light) else next(worded, ""):
            self._refuse("kit", why)
            self.parts.pop("kit", None)
            self._keep_drawable()
        return self._with_proofs(reshaped)

    def _with_proofs(self, reshaped: bool) -> Design:
        drawing = self._drawing(patch := self._patch(self.parts))
        proofs, new = [], sentences_in(self._patch(self.parts))
        for sentence in self._written(patch, drawing, reshaped):
            if sentence.field == "kit":
                continue
            claims, says = self.read_back.claims(sentence), self.read_back.says(sentence, drawing.document)
            proof = Proof(part=sentence.part, text=sentence.text, claims=claims, says=says)
            why = self.read_back.fault(sentence, drawing.document) or self._hidden(proof, drawing)
            if not why:
                proofs.append(proof)
                continue
            self._refuse(sentence.field, f"“{sentence.text[:120]}” cannot be printed. {why}")
            if sentence in sentences_in(self.before):  # a patch cannot take it away, but a failed proof does
                failed = [Unsupported(claim="unsupported", what=why[:LONGEST_REASON])]
                proofs.append(proof.model_copy(update={"claims": failed}))
            if sentence in new:
                left = without(Design(**self.parts), sentence)
                self.parts = {
                    name: getattr(left, name) for name in self.parts if name in left.model_fields_set
                }
        self._keep_drawable()
        patch = self._patch(self.parts)
        patch = patch.patched(Design(proofs=proofs)) if proofs else patch
        with suppress(InputError):  # the engine will refuse it
            told = self._drawing(patch)
            if self._hidden(Proof(part="story", text="", claims=list(told.plan.page.words.claims)), told):
                return patch.patched(Design(story="none"))  # the rules, too, see only the rows that are left
        return patch

    def _written(self, patch: Design, drawing: Drawing, reshaped: bool) -> list[Sentence]:
        """The model's sentences that need a proof: the new ones, and all if the table has changed."""
        standing = self.before.patched(self.briefing.fixed)
        old, written = sentences_in(standing), []
        for sentence in sentences_in(self.before.patched(patch)):
            if sentence in old:
                due = bool(proof_of(sentence, standing)) and (
                    reshaped or sentence in sentences_in(Design(**self.parts))
                )
            else:
                due = not self._is_users(sentence.text)
            written += [sentence] * due
        known = _kit_words(standing.kit)
        return written + [sentence for sentence in _kit_words(drawing.design.kit) if sentence not in known]

    def _hidden(self, proof: Proof, drawing: Drawing) -> str | None:
        asked = self.briefing.by_rules.document.shape
        return unfiltered_fault(
            proof, self.briefing.job.table, self.briefing.job.topic, drawing.document, asked
        )


def _less_computed(subtitle: str, drawing: Drawing) -> str:
    """Code says what was computed or left out, afresh for each table, so those clauses need no proof."""
    shorter = subtitle
    for clause in filter(None, (parts_of(table.computed).scope for table in drawing.document.tables)):
        words = re.escape(clause)
        shorter = re.sub(rf"(?i)[,;] {words}(?=[,;] |\.?$)| \({words}\)", "", shorter)
    return shorter or subtitle


def _kit_words(kit: str | None) -> list[Sentence]:
    from showtable.tools.vector.kits.format.kit import read_kit

    if not kit or "<" not in kit:
        return []
    said = dict.fromkeys(
        f"{text} (its object: {each.noun})" if "noun" in each.model_fields_set else text
        for each in (layout.settings for layout in read_kit(kit))
        for text in filter(None, (each.encodes, each.encodes_each))
    )
    return [Sentence("kit", "key to the illustration", text) for text in said]
