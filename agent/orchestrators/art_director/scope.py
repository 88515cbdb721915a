"""Leaving rows out must not make a false sentence true."""

from collections import Counter

from showtable.tools.errors import InputError
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import Loaded, interpret
from showtable.tools.tables.shape.model import Shape
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.design import Proof
from showtable.tools.vector.plan.undrawn import Source
from showtable.tools.vector.story.claims import Covers, Includes
from showtable.tools.vector.story.claims.cells import key
from showtable.tools.vector.story.claims.evaluate import claim_fault
from showtable.tools.vector.story.claims.slots import SLOT, fill, slot_faults


def unfiltered_fault(proof: Proof, table: Loaded, topic: str, drawn: Document, asked: Shape) -> str | None:
    """Why the claims fail with the rows back that a model left out. `asked` is the shape before its patch."""
    claims = [claim for claim in proof.claims if not isinstance(claim, Covers | Includes)]
    if not claims or (shape := _unfiltered(drawn, asked)) == drawn.shape:
        return None
    preface = "It must also hold with the rows that your shape leaves out, so name its periods or rivals."
    try:
        whole = interpret(table, topic, drawn.reading, shape, rules=False)
    except InputError as error:
        return f"{preface} {error}"
    if fault := next(
        filter(None, (claim_fault(claim, whole, Source(table, topic, whole).widened) for claim in claims)),
        None,
    ):
        return f"{preface} {fault}"
    for slot in (found[0] for found in SLOT.finditer(proof.text) if ":" in found[0]):
        if faults := slot_faults(slot, whole):
            return f"{preface} With them, {faults[0]}"
        if (there := fill(slot, whole, Typesetter(whole))) != fill(slot, drawn, Typesetter(drawn)):
            return f"{preface} With them, {slot} is {there}."
    return None


def _unfiltered(drawn: Document, asked: Shape) -> Shape:
    """One value of a column, such as a year, is a slice, and the subtitle names it. That stays."""
    shape = drawn.shape
    uses = Counter(key(each.column) for each in shape.where)
    where = [f for f in shape.where if f in asked.where or (f.test == "=" and uses[key(f.column)] == 1)]
    changes: dict[str, object] = {"where": where} if where != shape.where else {}
    # The evaluator itself knows when rivals were cut, but not when periods were.
    if any(table.order in ("time", "ordinal") for table in drawn.tables) and shape.top != asked.top:
        changes["top"] = asked.top
    if any(table.column_order in ("time", "ordinal") for table in drawn.tables):
        # What the rules left out and the model put back stays in.
        if shape.columns and {*shape.columns} != {*asked.columns}:
            changes["columns"] = asked.columns and list(dict.fromkeys([*asked.columns, *shape.columns]))
        if {*shape.drop} - {*asked.drop}:
            changes["drop"] = [name for name in shape.drop if name in asked.drop]
    if changes.keys() & {"columns", "drop"} and shape.top and not shape.top_by:  # it must keep the same rows
        changes["top_by"] = next((t.columns[c].name for t in drawn.tables for c in t.value_columns), None)
    return shape.model_copy(update=changes)
