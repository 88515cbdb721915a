"""The words on a page that are not the table's own rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from showtable.tools.errors import InputError
from showtable.tools.tables.model import Document
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.design.themes import Theme
from showtable.tools.vector.forms import FORMS
from showtable.tools.vector.frame import Frame
from showtable.tools.vector.page.captions import GENERIC
from showtable.tools.vector.story import Story
from showtable.tools.vector.story.grammar import is_english, lower_case

LONGEST_TITLE = 400
_ESCAPED_QUOTE = re.compile(r"""\\(?=['"])""")


@dataclass(frozen=True, slots=True)
class Words:
    kicker: str
    headline: str
    accent: str
    color: str
    """Of the accented words and the hero."""
    story: Story | None
    notes: tuple[str, ...]


def words_for(document: Document, design: Design, brief: Brief, story: Story | None, theme: Theme) -> Words:
    given = brief.headline or design.headline
    for name, text in (("topic", brief.topic), ("headline", given), ("source", brief.source)):
        if text and len(text) > LONGEST_TITLE:
            raise InputError(f"The {name} has {len(text):,} characters; the limit is {LONGEST_TITLE}.")
    title = document.title if len(document.title) <= LONGEST_TITLE else ""
    topic = " ".join((_ESCAPED_QUOTE.sub("", brief.topic) or title or _from_headers(document)).split())
    headline = given or (story and story.headline) or topic
    unsaid = document.title if document.title.casefold() not in topic.casefold() else ""
    kicker = topic if headline != topic else title if unsaid else ""
    notes = (
        unsaid * (unsaid != kicker),
        *document.notes,
        *(n for t in document.tables for n in t.notes),
        brief.source,
    )
    accent = story.accent if story and story.accent in headline else ""
    return Words(
        kicker,
        headline,
        accent,
        _color(document, story, theme),
        story,
        tuple(dict.fromkeys(filter(None, notes))),
    )


def _color(document: Document, story: Story | None, theme: Theme) -> str:
    """The accent, unless the story is about the good end of a rating scale, which has its own colour."""
    if story and story.focus:
        table, (_, row, column) = document.tables[story.focus[0].table], story.focus[0]
        if 1 in (table.rows[row].tone, table.columns[column].tone) and "rating" in (
            table.order,
            table.column_order,
        ):
            return theme.ramp[0]
    return theme.palette[0]


def _from_headers(document: Document) -> str:
    table = document.tables[0]
    if table.title and len(document.tables) == 1:
        return table.title[:LONGEST_TITLE]
    names = [column.name for column in table.columns if column.name]
    if len(table.columns) > 3:
        return " · ".join(names[:4])[: LONGEST_TITLE - 2] + " …" * (len(table.columns) > 4)
    told = [name for name in names if not GENERIC.fullmatch(name)] or names
    labels = [table.label(row) for row in range(min(len(table.rows), 30))]
    first_labels = table.label_column == 0 and told[:1] == [table.columns[0].name] and len(told) > 1
    if (
        first_labels
        and is_english(" ".join(names), labels)
        and (by := lower_case(told[0]))
        and len(by.split()) < 3
    ):
        return f"{' and '.join(told[1:])} by {by}"[:LONGEST_TITLE]
    return " · ".join(told)[:LONGEST_TITLE]


def alt_text(words: Words, frames: Sequence[Frame]) -> str:
    sentences = [words.kicker, words.headline]
    if words.story and words.story.hero:
        sentences.append(f"{words.story.hero} {words.story.caption}")
    for frame in frames:
        names = ", ".join(head.text for head in [*frame.series, *frame.extras][:12] if head.text)
        rows = [
            f"{item.text} {', '.join(value.shown for value in [*item.values, *item.extras][:12])}".strip()
            for item in [*frame.items, *frame.asides][:20]
        ]
        more = f"; and {len(frame.items) - 20} more" if len(frame.items) > 20 else ""
        about = FORMS[frame.form].about.capitalize()
        sentences.append(
            f"{about}{names and ' of '}{names}{frame.title and f' ({frame.title})'}: {'; '.join(rows)}{more}"
        )
    return " ".join(text if text[-1] in ".?!" else text + "." for text in sentences if text)
