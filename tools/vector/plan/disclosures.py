"""The small print that a page owes, and which of it a design's own words have said."""

import re
from collections.abc import Mapping

from showtable.tools.tables.model import Document
from showtable.tools.tables.shape.notes import with_one_source
from showtable.tools.tables.shape.words import parts_of
from showtable.tools.vector.design import Design
from showtable.tools.vector.plan.names import same
from showtable.tools.vector.story.subtitle import basis_of

SPEAKERS = ("subtitle", "footnote", "notes")
"""The fields that may say it in code's place."""
_CUT = re.compile(r"(\w+) ([\d,]+) of ([\d,]+)")


def notes_of(document: Document) -> list[str]:
    return [*document.notes, *(note for table in document.tables for note in table.notes)]


def disclosures(document: Document) -> list[str]:
    """In code's words or the file's: what was left out or counted, the title, and the notes."""
    computed = (text for t in document.tables for text in (parts_of(t.computed).scope, basis_of(t, "")))
    return list(dict.fromkeys(filter(None, (*computed, document.title, *notes_of(document)))))


def credited(note: str) -> str:
    """Whom a source line names."""
    return with_one_source([note])[1].partition(": ")[2]


def reworded(document: Document, design: Design, renamed: Mapping[str, str]) -> dict[str, str]:
    """Those that are not printed as they stand, each with what is printed: nothing, if it is said."""
    own = [text for text in (design.subtitle, design.footnote) if text]
    if not (own or renamed or design.proofs):
        return {}
    proofs = [p for p in design.proofs if p.text in (*own, *(note.text for note in design.notes))]
    said, models = {text for p in proofs for text in p.says}, {p.text for p in proofs}
    typed = (document.title, *document.remarks)
    changed = {}
    for text in disclosures(document):
        if text in said or any(_spells_out(words, text, words in models) for words in own):
            changed[text] = ""
        elif text not in typed and not credited(text) and (new := _with_names(text, renamed)) != text:
            changed[text] = new
    return changed


def _spells_out(words: str, text: str, models: bool) -> bool:
    """Without a reader, only the same words or counts will do. A model's counts wait for its read-back."""
    if names := credited(text):  # "Quelle: Destatis" is a credit, and "Destatis staff" is not
        pattern = rf"\w+ ?: {re.escape(same(names).rstrip('.'))}"
    elif (cut := _CUT.fullmatch(text)) and not models:
        pattern = rf"(?:the|{cut[1]}) {cut[2]} [^\d.;]*\bof [^\d.;]*{cut[3]}"
    else:
        pattern = re.escape(same(text).removeprefix("based on ").rstrip("."))
    return bool(re.search(rf"(?<![\w.,]){pattern}(?!\w|[.,]\d)", same(words)))


def _with_names(text: str, renamed: Mapping[str, str]) -> str:
    """Code's own words call a row or a column what the chart calls it."""
    names = sorted((name for name in renamed if not name.isdecimal()), key=len, reverse=True)
    if not names:
        return text
    opening = "(?!^)" * text.endswith(".")  # "No 2020 figure" is not about a row called No
    pattern = rf"{opening}(?<![\w-])(?:{'|'.join(map(re.escape, names))})(?![\w-])"
    return re.sub(pattern, lambda found: renamed[found[0]], text)
