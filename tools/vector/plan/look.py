"""The rules' choice of theme, composition and icons."""

from collections.abc import Sequence

from showtable.tools.tables.model import Document
from showtable.tools.vector.chart.form import longest_label
from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.design import Composition, IconChoice
from showtable.tools.vector.design.themes import THEMES, Theme
from showtable.tools.vector.subject import Subject, match_icons, subject_of

DENSE = 40
"""A table of more values is for study, and is drawn plain."""
_THEMES_BY_DOMAIN = {
    "money": "ledger vault",
    "business": "ledger terrace",
    "technology": "coast signal lilac",
    "media": "lilac neon sorbet",
    "health": "clinic terrace",
    "nature": "meadow vault",
    "energy": "meadow drafting",
    "food": "harvest meadow",
    "travel": "coast signal",
    "society": "gazette terrace",
    "education": "harvest drafting",
    "sport": "signal gazette",
    "retail": "sorbet harvest",
    "industry": "drafting gazette",
    "home": "terrace hearth",
    "general": "terrace coast",
}


def subject_in(document: Document, topic: str) -> Subject:
    first = document.tables[0]
    labels = [first.label(row) for row in range(min(len(first.rows), 60))]
    return subject_of(
        topic or document.title or " ".join(column.name for column in first.columns[:12]), labels
    )


def themes_for(document: Document, subject: Subject) -> list[str]:
    """Best first."""
    if subject.grave:
        return ["plain", "plain-dark"]
    dense = sum(len(table.rows) * len(table.value_columns) for table in document.tables) > DENSE
    suited = _THEMES_BY_DOMAIN[subject.domain].split()
    return list(dict.fromkeys((*["plain"] * dense, suited[0], "plain", *suited, *THEMES)))


def composition_for(frames: Sequence[Frame], theme: Theme) -> Composition:
    """The words stand beside a chart that would leave a wide page half empty, or that needs its height."""
    frame, count = frames[0], len(frames[0].items)
    if len(frames) > 1 or not count:
        short = sum(len(each.items) + 2 for each in frames) <= 11 and not theme.sober
        return "split" if short and all(each.form in ("bars", "figures") for each in frames) else "banner"
    slim = frame.form in ("bars", "dumbbell") and len(frame.extras) < 2 and longest_label(frame) <= 34
    slim = slim and not any(len(cell.text) > 12 for item in frame.items[:26] for cell in item.extras)
    terse = count < 14 and all(len(cell.text) < 26 for item in frame.items for cell in item.extras)
    if frame.form == "table" and terse and 0 < len(frame.series) < 4 - len(frame.extras):
        return "sidebar" if theme.sober else "split"
    if theme.sober:
        return "sidebar" if frame.form == "donut" or (slim and 21 < count <= 26) else "banner"
    few = count * max(len(frame.series), 1) <= 4 and frame.form == "columns"
    few = few or (frame.form == "stacked_columns" and count <= 3 and len(frame.extras) < 2)
    middle = abs(frame.items[count // 2].values[0].number or 0) if frame.series else 0
    falls = frame.form == "bars" and count >= 5 and middle < frame.high * 0.52
    told = frame.form == "figures" and any(item.emphasis for item in frame.items)  # the words are its lead
    small = few or (FORMS[frame.form].compact and count <= (9 if told and not frame.extras else 6))
    return "split" if small or (slim and count <= 26 and (falls or count > 14)) else "banner"


def icons_for(document: Document, topic: str) -> list[IconChoice]:
    """For every row of a short table, or for none."""
    table = document.tables[0]
    if len(document.tables) > 1 or not 3 <= len(table.rows) <= 12 or table.order != "none":
        return []
    labels = [table.label(r) for r, row in enumerate(table.rows) if row.kind in ("item", "other", "average")]
    icons = match_icons(labels, topic or document.title)
    return [
        IconChoice(label=label, icon=icon)
        for label, icon in zip(labels, icons, strict=True)
        if icon and all(icons) and len(set(icons)) == len(icons)
    ]
