"""The time that a table covers, as its subtitle says it."""

import re
from itertools import pairwise

from showtable.tools.tables.model import CellRef, Document, Table
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.story.english.grammar import is_english
from showtable.tools.vector.story.english.topic import Topic

YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)")
_CADENCES = {"Annual": 1, "Quarterly": 4, "Monthly": 12, "Weekly": 52.18, "Daily": 365.25, "Hourly": 8766}


def period_of(document: Document, typeset: Typesetter) -> str:
    table = document.tables[0]
    if len(document.tables) > 1:
        return ""
    dates = [(c.time, CellRef(0, -1, at)) for at, c in enumerate(table.columns) if c.time is not None]
    if table.order == "time" and (label := table.label_column) is not None:
        dates = [
            (row.time, CellRef(0, at, label)) for at, row in enumerate(table.rows) if row.time is not None
        ]
    if len(dates) < 3 or min(dates)[0] < 1000:
        return ""
    (start, first), (end, last) = min(dates), max(dates)
    ends = [typeset.cell(first), typeset.cell(last)]
    years = [YEAR.search(text) for text in ends]
    if (
        years[0]
        and years[1]
        and (end - start >= 3 or all(text[:4].isdecimal() and len(text) == 4 for text in ends))
    ) and not any("/" in text or "-" in text or "–" in text for text in ends):
        return f"{years[0][0]}–{years[1][0]}"
    if not all(years):
        return ""
    if any("-" in text or "–" in text for text in ends):
        return " to ".join(text.replace("-", "–") for text in ends)
    front, _, year = ends[0].rpartition(" ")
    ends[0] = front.rstrip(",") if front and ends[1].endswith(f" {year}") else ends[0]
    return (" to " if is_english(document.title + " ".join(c.name for c in table.columns)) else " – ").join(
        ends
    )


def year_in(topic: Topic, table: Table, headline: str) -> str:
    """The year in a topic that is itself left unsaid."""
    years = re.search(rf"{YEAR.pattern}(?: (?:to|and|vs\.?) \d{{4}}|–\d{{4}})?", topic.title)
    return years[0] if years and table.order != "time" and years[0][:4] not in headline else ""


def cadence_of(document: Document, said: str) -> str:
    """How often a long, even series was measured, which its axis does not show."""
    table = document.tables[0]
    times = sorted({row.time for row in table.rows if row.time is not None and row.time > 1000})
    if table.order != "time" or len(times) < 4 or len(document.tables) > 1 or not table.value_columns:
        return ""
    steps = [later - earlier for earlier, later in pairwise(times)]
    for word, per_year in _CADENCES.items():
        if sum(abs(step * per_year - 1) < 0.1 for step in steps) >= 0.9 * len(steps):
            return "" if re.search(rf"{word}|by {word.removesuffix('ly')}", said, re.I) else word
    return ""
