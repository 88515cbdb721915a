"""How much of a table a description carries.

A label-value pair is held when the value, as typed, stands in the same sentence as its label, with no other
label between them, and in the order of the columns. A description scores the share of pairs that it holds,
or zero unless it is finished prose that names a chart form.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from showtable.tools.tables.model import Document
from showtable.tools.tables.write import to_markdown
from showtable.tools.vector.chart.forms import FORMS

_OUR_FORMS = (re.sub("^an? ", "", kind.about) for name, kind in FORMS.items() if name != "table")
_FORM = re.compile(
    rf"\b(?:(?:bar|column|line|area|pie|doughnut|bubble|radar|scatter) (?:chart|graph|plot)|heat ?map"
    rf"|{'|'.join(_OUR_FORMS)})"
)
_MARKUP = re.compile(r"\|.*\||\t.*\t|</?t[rdh]\b")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_WORD = re.compile(r"[^\W\d]+")
_Entry = tuple[str, list[str]]
"""A label and its values."""


class Grade(NamedTuple):
    pairs: int
    held: int
    prose: bool
    names_form: bool
    finished: bool
    invented: tuple[str, ...]
    """Numbers that are in neither the table nor the topic."""

    @property
    def credited(self) -> int:
        return self.held if self.prose and self.names_form and self.finished else 0


def grade(description: str, document: Document, topic: str = "", finished: bool = True) -> Grade:
    text, source = _plain(description), _plain(f"{topic}\n{to_markdown(document)}")
    entries = [
        (
            _plain(table.label(index)),
            [_plain(row.cells[c].text) for c in table.value_columns if not row.cells[c].missing],
        )
        for table in document.tables
        for index, row in enumerate(table.rows)
    ]
    # A line made only of the table's own words is the table again, with or without its rules.
    given = set(_WORD.findall(source))
    lines = [line for line in text.splitlines() if set(_WORD.findall(line)) - given]
    known = {number.replace(",", "") for number in _NUMBER.findall(source)}
    return Grade(
        pairs=sum(len(values) for _, values in entries),
        held=max(_held("\n".join(lines), entries, leading) for leading in (True, False)),
        prose=bool(lines) and not _MARKUP.search(text) and _has_own_words(text, given, len(entries)),
        names_form=any(form not in source for form in _FORM.findall(text)),
        finished=finished,
        invented=tuple(n for n in _NUMBER.findall(text) if n.replace(",", "") not in known),
    )


def summarise(grades: Sequence[Grade]) -> dict[str, float]:
    scores = [g.credited / g.pairs for g in grades if g.pairs]
    return {
        "tables": len(grades),
        "score": fmean(scores or [0]),
        "tables_at_80_percent": fmean([score >= 0.8 for score in scores] or [0]),
        "pairs": sum(g.pairs for g in grades),
        "pairs_credited": sum(g.credited for g in grades),
        "prose": fmean(g.prose for g in grades),
        "names_form": fmean(g.names_form for g in grades),
        "finished": fmean(g.finished for g in grades),
        "invented_numbers": sum(len(g.invented) for g in grades),
        "tables_with_invented_numbers": sum(bool(g.invented) for g in grades),
    }


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold().translate(str.maketrans("‘’“”–−", "''\"\"--"))
    return re.sub(r"(?<=\d) ?(?:%|per ?cent\b)", "%", text)


def _has_own_words(text: str, given: set[str], rows: int) -> bool:
    """Prose adds words as it goes. A sentence followed by a bare list does not."""
    return sum(word not in given for word in _WORD.findall(text)) >= rows


def _whole(texts: Iterable[str]) -> re.Pattern[str]:
    """Matches any of the texts, the longest first, but not inside another word or number."""
    choices = "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<![a-z\d])(?<!\d[.,])(?<!\s-)(?:{choices})(?![a-z\d]|[.,]\d)")


def _held(text: str, entries: list[_Entry], label_leads: bool) -> int:
    """Each mention of a label serves one row, so a repeated label must be repeated."""
    mentions = list(_whole({label for label, _ in entries if label}).finditer(text))
    used: set[int] = set()
    held = 0
    for label, values in entries:
        if not label:
            held += _in_order(values, text)
            continue
        fences = [m for m in mentions if not any(m[0] in value for value in values)]
        options = [
            (_in_order(values, _stretch(text, mention, fences, label_leads)), -mention.start())
            for mention in mentions
            if mention[0] == label and -mention.start() not in used
        ]
        count, place = max(options, default=(0, 0))
        if count:
            held += count
            used.add(place)
    return held


def _stretch(text: str, mention: re.Match[str], fences: list[re.Match[str]], after: bool) -> str:
    """The text on one side of a label, as far as the next label or the end of the sentence."""
    if after:
        end = min((m.start() for m in fences if m.start() >= mention.end()), default=len(text))
        return re.split(r"\n|[.!?]\s", text[mention.end() : end])[0]
    start = max((m.end() for m in fences if m.end() <= mention.start()), default=0)
    return re.split(r"\n|[.!?]\s", text[start : mention.start()])[-1]


def _in_order(values: list[str], text: str) -> int:
    count = position = 0
    for value in values:
        if found := _whole([value]).search(text, position):
            count, position = count + 1, found.end()
    return count
