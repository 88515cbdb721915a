"""What a label claims its row or column to be. Arithmetic has the last word, in `kinds`."""

import re
from functools import lru_cache
from typing import Literal

from showtable.tools.tables.vocabulary import terms

Claim = Literal[
    "",
    "other",
    "total",
    "total of",
    "overall",
    "average",
    "average of",
    "net",
    "tally",
    "spread",
    "margin",
    "part",
    "derived",
    "base",
]

_TOTAL, _GRAND, _AVERAGE = terms("rows.total"), terms("rows.grand"), terms("rows.average")
_BASE, _OTHER, _LEFTOVER = terms("rows.base"), terms("rows.other"), terms("rows.leftover")
_COMPARED, _OVERALL, _EVERYBODY = terms("rows.compared"), terms("rows.overall"), terms("rows.everybody")
_PART, _TALLY, _SPREAD = terms("rows.part"), terms("rows.tally"), terms("rows.spread")
_MARGIN = terms("rows.margin")
_DERIVED, _RELATIVE = terms("rows.derived"), terms("rows.relative")
_UP, _DOWN = terms("rows.up") | terms("rows.above_zero"), terms("rows.down")
_ANY = _TOTAL | _AVERAGE | _BASE | _OTHER | _LEFTOVER | _OVERALL | _PART | _TALLY | _SPREAD | _DERIVED
_COUNT_OF_OTHERS = re.compile(r"^(?:\+ ?|and )?[\d,]+ (?=other|remaining)")
_TRIMMING = re.compile(r" ?[(（\[].*|[*†:：¹²³]+$", re.S)


@lru_cache(maxsize=1024)
def claim_of(label: str) -> Claim:
    text = _TRIMMING.sub("", label.strip("()")).lower() if len(label) <= 80 else ""
    if text.startswith(("↳", "└", "├", "⤷", "- ", "– ", "• ")):
        return "part"
    if label.lower().partition(" (")[2] in ("net)", "all)", "total)", "subtotal)", "combined)"):
        return "total" if _TOTAL.matches(text) else "net"  # which only the arithmetic can prove
    if _MARGIN.opens(text) and not _MARGIN.split(text)[1][:1].isdigit():
        return "margin"
    text = _COUNT_OF_OTHERS.sub("", text)
    first, _, rest = text.partition(" ")
    if not _ANY.within(text):
        return "net" if first == "net" else "total of" if first == "any" else ""
    before, _, last = text.rpartition(" ")
    if _BASE.matches(text):
        return "base"
    if _TOTAL.matches(" ".join(filter(None, _GRAND.split(text)))):
        return "total"
    if _AVERAGE.matches(text):
        return "average"
    if (_OTHER.opens(text) and " than" not in text[:11]) or _LEFTOVER.matches(
        text.partition("/")[0].partition(" at ")[0]
    ):
        return "other"
    if _PART.opens(text):
        return "part"
    if _AVERAGE.opens(text) or (_AVERAGE.matches(last) and not _COMPARED.closes(before)):
        return "average of"
    if _TOTAL.opens(text) or _TOTAL.matches(last):
        return "total of"
    plural = (last.endswith(("s", "ly", "wide")) or _EVERYBODY.matches(last)) and 0 < text.count(" ") < 5
    if _OVERALL.matches(text) or (
        first == "all" and plural and rest.split()[0] not in ("the", "of", "in", "about")
    ):
        return "overall"
    if first == "net":
        return "net"
    if _TALLY.matches(text):
        return "tally"
    if _SPREAD.matches(text):
        return "spread"
    return "derived" if _DERIVED.opens(rest if _RELATIVE.matches(first) else text) else ""


def direction_of(text: str) -> int:
    """1 for a cell such as `Up`, -1 for one such as `Decrease`, and otherwise 0."""
    if text in ("+", "▲", "↑", "↗") or _UP.matches(text.strip("▲↑↗ ")):
        return 1
    return -1 if text in ("-", "−", "▼", "↓", "↘") or _DOWN.matches(text.strip("▼↓↘ ")) else 0


def is_sample_size(label: str) -> bool:
    return claim_of(label) == "base" or label.lower().startswith(("total respon", "respondents"))
