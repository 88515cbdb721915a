"""The written parts of a design, and whether those that a model wrote are true of this table."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.design import Design, Proof
from showtable.tools.vector.plan.disclosures import disclosures
from showtable.tools.vector.plan.names import same
from showtable.tools.vector.plan.steering import names_in
from showtable.tools.vector.plan.undrawn import Source
from showtable.tools.vector.story.claims.slots import fill, slot_faults

_WHOLE_FIELDS = ("headline", "subtitle", "hero", "footnote")


class Sentence(NamedTuple):
    field: str
    part: str
    """Where it stands, which is part of its meaning: "headline", "note beside “Spain”"."""
    text: str


def sentences_in(design: Design) -> list[Sentence]:
    return [sentence for sentence, _ in _placed(design) if sentence.text]


def _placed(design: Design) -> Iterator[tuple[Sentence, Any]]:
    """Each with its entry, if it is in a list."""
    for field in _WHOLE_FIELDS:
        yield Sentence(field, field, getattr(design, field) or ""), None
    for note in design.notes:
        under = f" under “{note.series}”" if note.series else ""
        yield Sentence("notes", f"note beside “{note.label}”{under}", note.text), note
    for line in design.lines:
        under = f" under “{line.column}”" if line.column else ""
        yield Sentence("lines", f"label of a line at {line.value:.15g}{under}", line.text), line
    for span in design.ranges:
        yield Sentence("ranges", f"label of shading from “{span.start}” to “{span.end}”", span.text), span
    for entry in design.rename:
        yield Sentence("rename", f"new name for “{entry.label}”", entry.text), entry


def proof_of(sentence: Sentence, design: Design) -> Proof | None:
    """A sentence with none is a person's."""
    return next(
        (p for p in design.proofs if (same(p.part), p.text) == (same(sentence.part), sentence.text)), None
    )


def without(design: Design, sentence: Sentence) -> Design:
    kept = {name: getattr(design, name) for name in design.model_fields_set - {sentence.field}}
    others = [e for s, e in _placed(design) if e and s.field == sentence.field and s != sentence]
    return Design(**kept, **{sentence.field: others} if others else {})


def proof_fault(proof: Proof, source: Source) -> str | None:
    faults = slot_faults(proof.text, source.drawn)
    faults += filter(None, map(source.fault, proof.claims))
    for old in sorted({*proof.says} - {*disclosures(source.drawn)}) if proof.says else ():
        # A sentence that passed over the count of records outlives it, and code prints the new one.
        if not (count := re.search(r"ased on ([\d,]+) ", old)) or count[1] in proof.text:
            faults.append(f"It stands for “{old}”, which no longer applies.")
    return " ".join(dict.fromkeys(faults)) or None


def upheld(design: Design, source: Source) -> tuple[Design, list[str]]:
    """The design less each sentence of a model's that is not true of this table, and a note on each."""
    if not design.proofs:
        return design, []
    notes, names = [], names_in(Typesetter(source.drawn))
    for sentence, entry in list(_placed(design)):
        if not (proof := proof_of(sentence, design)):
            continue
        fault = proof_fault(proof, source)
        if (label := getattr(entry, "label", None)) and same(label) not in names:
            fault = "The table has no such row or column."
            if sentence.field == "rename":  # nothing is lost with it
                design = without(design, sentence)
                continue
        if fault:
            notes.append(
                f"The {sentence.part}, “{sentence.text}”, is not printed, as it fails on this table: {fault}"
            )
            design = without(design, sentence)
            if sentence.field == "headline" and design.highlight:  # its subject may have left the table
                left = [label for label in design.highlight if same(label) in names]
                design = design.model_copy(update={"highlight": left or None})
    standing = [proof for sentence in sentences_in(design) if (proof := proof_of(sentence, design))]
    return design.model_copy(update={"proofs": standing}), notes


def filled(design: Design, typeset: Typesetter) -> Design:
    """With the slots filled in the words that stand in and under the chart. An emptied note is gone."""

    def entries(field: str) -> list[Any]:
        given = (entry for entry in getattr(design, field) if entry.text or field != "notes")
        return [e.model_copy(update={"text": fill(e.text, typeset.document, typeset)}) for e in given]

    footnote = design.footnote and fill(design.footnote, typeset.document, typeset)
    lists = {field: entries(field) for field in ("notes", "lines", "ranges")}
    return design.model_copy(update={"footnote": footnote, **lists})
