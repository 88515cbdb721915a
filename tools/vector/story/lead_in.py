"""Puts the topic before a sentence that would not say what it is about."""

import re
from dataclasses import replace

from showtable.tools.tables.model import Table
from showtable.tools.tables.shape.words import is_said, unsaid
from showtable.tools.vector.story.dates import YEAR
from showtable.tools.vector.story.english.grammar import among, capital, mentions, stems, tokens
from showtable.tools.vector.story.english.labels import bare, label_of
from showtable.tools.vector.story.english.topic import MONTH, Topic
from showtable.tools.vector.story.model import Story

LONGEST_HEADLINE = 88
_LONGEST_LEAD_IN, _MOST_WORDS = 52, 4
_COMPLETE = re.compile(r"[:?]|(?:%|half|thirds?|quarters?| in five| in ten) of (?!respondents|those)")
"""It has an opening of its own, or says what its figure is a share of."""
_ONE_DAY = re.compile(rf"\bData for ([^.]*{MONTH}[^.]*)\.")
"""The date that all the rows share, which a finding is true of and the topic may not be."""
_IDLE = ("generic", "frame", "framing", "function", "preposition", "vacuous", "sort", "change", "polled")


def lead_in(sentence: str, topic: Topic, table: Table, needed: bool) -> str:
    """Empty if the sentence has a word of the topic already, or the topic is not what the table measures."""
    if not needed and (day := _ONE_DAY.search(" ".join(table.notes))):
        return f"{day[1]}: " * (len(day[1] + sentence) + 2 <= LONGEST_HEADLINE and ":" not in sentence)
    if not needed and YEAR.match(topic.brief):
        return ""  # It names a season or an event, of which the table may be one round.
    prefix = topic.brief + (" " if topic.brief.endswith("?") else ": ")
    fits = len(prefix) <= _LONGEST_LEAD_IN and len(prefix + sentence) <= LONGEST_HEADLINE
    # A longer topic would bury the finding, and reads better as the subtitle.
    fits = fits and (needed or len(tokens(topic.brief)) <= _MOST_WORDS)
    own = {
        word
        for word in tokens(topic.brief if needed else topic.title)
        if len(word) > 2 and not among(word, *_IDLE)
    }
    if not (fits and topic.given) or own.isdisjoint(tokens(prefix)) or _COMPLETE.search(sentence):
        return ""
    if label_of(topic.brief).form == "statement" and not mentions(topic.brief, "asking"):
        return ""  # It is a sentence already.
    if any(not among(word, "function", "framing") for word in stems(prefix) & stems(sentence)):
        return ""
    if any(is_said(word, sentence) and unsaid(word, "") for word in own):
        return ""
    columns = table.value_columns
    header = bare(table.columns[columns[0]].name) * (len(columns) == 1 or table.column_order == "time")
    other = (word for word in unsaid(header, f"{topic.title} {sentence}") if len(word) > 3 and word.isalpha())
    return prefix * all(among(word, *_IDLE, "people", "tallied", "use") for word in other)


def printed(told: Story, prefix: str) -> Story:
    """A label that opens the sentence takes a capital even after a colon, as it may be a name."""
    label = told.accent * (told.kind not in ("fact", "answer", "rating"))
    named = bool(label) and told.headline.startswith(label) and not label.startswith("the ")
    sentence = told.headline if prefix.endswith(": ") and not named else capital(told.headline)
    sentence = re.sub(r"(?<=\w in )(five|ten) of (?!the |those )", r"\1 ", sentence)  # "nine in ten adults"
    accent = sentence[: len(told.accent)] if told.headline.startswith(told.accent) else told.accent
    return replace(told, headline=prefix + sentence, accent=accent * (accent in sentence))
