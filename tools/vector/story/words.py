"""All the words that stand over a chart, and the cells that they are about."""

from collections.abc import Sequence
from dataclasses import dataclass

from showtable.tools.patches import Part
from showtable.tools.tables.model import CellRef, Document
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.story.model import Callout
from showtable.tools.vector.story.teller import tell


@dataclass(frozen=True)
class Words:
    kind: str
    """The kind of finding that leads, or `none`."""
    headline: str
    accent: str = ""
    """The part of the headline that is printed in colour."""
    subtitle_lead: str = ""
    subtitle_rest: str = ""
    """Follows the lead directly, in grey."""
    hero: str = ""
    caption: str = ""
    focus: tuple[CellRef, ...] = ()
    compared: tuple[CellRef, ...] = ()
    callouts: tuple[Callout, ...] = ()
    claims: tuple[Part, ...] = ()


def words_for(
    document: Document,
    typeset: Typesetter,
    topic: str,
    *,
    story: str | None = None,
    headline: str | None = None,
    subtitle: str | None = None,
    hero: str | None = None,
    highlight: Sequence[str] | None = None,
) -> Words:
    topic = topic or document.title
    stories = tell(document, topic) if story != "none" and not headline and not highlight else []
    told = next((told for told in stories if story in (None, told.kind)), None)
    title = headline or (told and told.headline) or topic
    first = document.tables[0]
    columns = first.value_columns
    facts = [topic if title != topic else "", typeset.measure(0, columns[0]) if len(columns) == 1 else ""]
    facts += [typeset.unit(0, columns[0]) if columns else "", first.computed]
    lead, *rest = [fact for fact in facts if fact] or [""]
    if subtitle is not None:
        lead, rest = subtitle, []
    named = tuple(
        CellRef(t, r, c)
        for t, table in enumerate(document.tables)
        for r in range(len(table.rows))
        for c in table.value_columns
        if {table.label(r), table.columns[c].name} & set(highlight or ())
    )
    figure, _, caption = (hero or "").partition(" ")
    return Words(
        told.kind if told else "none",
        title,
        told.accent if told else "",
        lead,
        "".join(f", {fact}" for fact in rest),
        figure,
        caption,
        told.focus if told else named,
    )
