"""The title of a table that has no topic."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.model import Document
from showtable.tools.tables.parse.units import stated_unit
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.tables.typeset.names import closed_up, in_title_case, tidy
from showtable.tools.vector.story.claims.cells import Sheet
from showtable.tools.vector.story.doubts import headers_of, is_running, narrows, why_unlike
from showtable.tools.vector.story.english.grammar import (
    among,
    capital,
    is_common,
    is_country,
    is_english,
    is_foreign,
    lower_case,
    mentions,
    plural_of,
    sentence_case,
    stems,
    tokens,
)
from showtable.tools.vector.story.english.lexicon import is_mostly
from showtable.tools.vector.story.english.topic import Topic, topic_of
from showtable.tools.vector.story.misfits import (
    asks_for_verdict,
    is_plain_measure,
    is_recast,
    is_short,
    lacks_measure,
    misnames,
    needs_working_out,
    other_measure,
    turns_on_base,
)
from showtable.tools.vector.story.qualifiers import qualifiers_in

_LONGEST_LIST = 50
_UNANSWERED = "No column plainly holds what the topic asks for"
_IN_SCALE = re.compile(r",? in (?:thousand|million)s(?=,|$| by )", re.IGNORECASE)
_YEARS = re.compile(r"(?<=\b(?:19|20)\d\d)-(?=(?:19|20)\d\d\b)")


def _mid(text: str) -> str:
    return text if "/" in text else lower_case(text) or text


def _listed(names: Sequence[str]) -> str:
    *front, last = [sentence_case(names[0]), *map(_mid, names[1:])]
    return f"{', '.join(front)} and {last}" if front else last


def _typeset(text: str, typeset: Typesetter) -> Topic:
    """The topic with its dashes and quotes set, and with no unit that the figures have outgrown."""
    tables = typeset.document.tables
    lost_capitals = typeset.is_lower_case and text.islower()
    text = _YEARS.sub("–", tidy(closed_up(text) if lost_capitals else text))
    rescaled = bool(tables) and any(typeset.is_rescaled(0, c) for c in tables[0].value_columns[:12])
    topic = topic_of(_IN_SCALE.sub("", text) if rescaled else text)
    if rescaled:
        topic = replace(topic, asides=tuple(a for a in topic.asides if not stated_unit(f"({a})").scale))
    # In an event's or a place's name, everyday words have capitals too.
    if lost_capitals and (text[0].isdecimal() or not all(map(is_common, tokens(text))) or " - " in text):
        return replace(
            topic, title=capital(in_title_case(topic.title.lower(), title=True)).replace(" - ", ": ", 1)
        )
    title = topic.title
    for name in _names_in(text, typeset, lost_capitals):
        title = re.sub(rf"\b{re.escape(name)}\b", name, title, flags=re.IGNORECASE)
    return replace(topic, title=title)


def _names_in(text: str, typeset: Typesetter, lost_capitals: bool) -> Iterator[str]:
    """Names made of everyday words: countries, and those whose initials the table uses."""
    words = text.title().split() if lost_capitals else text.split()
    labels = (
        table.label(r) for table in typeset.document.tables[:1] for r in range(min(len(table.rows), 20))
    )
    initials = set(re.findall(r"\b[A-Z]{3,4}\b", " ".join(labels)))
    for run in (words[at : at + size] for size in (2, 3, 4) for at in range(len(words) - size + 1)):
        own = "".join(word[0] for word in run if word.istitle())
        if (own in initials and run[0].istitle() and run[-1].istitle()) or (
            lost_capitals and run[0] != "The" and is_country(" ".join(run))
        ):
            yield " ".join(run)


def _is_vague(header: str) -> bool:
    """As in "Percentage/increase"."""
    return mentions(header, "change") and all(among(word, "generic", "change") for word in stems(header))


def topic_for(document: Document, typeset: Typesetter, text: str) -> Topic:
    """Every story starts here, and none is told under a topic that is `doubted`."""
    topic, reasons = _fitted(document, typeset, text), qualifiers_in(document, text or document.title)
    unlike = ""
    if len(document.tables) == 1 and is_short(table := document.tables[0]) and table.value_columns:
        unlike = next(filter(None, reasons), "") or topic.unlike or why_unlike(table, topic)
    return replace(topic, doubted=topic.doubted or bool(reasons or unlike), unlike=unlike)


def _fitted(document: Document, typeset: Typesetter, text: str) -> Topic:
    given = text or document.title or any(table.title for table in document.tables)
    topic = _typeset(text or title_of(document, typeset), typeset)
    if not given:
        return replace(topic, given=False, subject=None if "compared" in topic.title else topic.subject)
    if len(document.tables) != 1 or not document.tables[0].value_columns:
        return topic
    table = document.tables[0]
    verdict, recast = asks_for_verdict(table, topic), is_recast(table, topic)
    lacking = lacks_measure(table, topic) or needs_working_out(table, topic)
    if lacking or recast or verdict or misnames(table, topic):
        # Over the longest bar, "Best data centre" would itself be a claim.
        header, *others = (typeset.name(table.columns[c].name) for c in table.value_columns)
        title = _title_from_headers(document, typeset)
        if recast and all(among(w, "generic") or w.isdecimal() or len(w) < 4 for w in stems(header)):
            return replace(topic, title=f"{topic.title}: {_mid(header)}", doubted=True)
        if not (others or lacking) and ((verdict and _is_vague(header)) or not tokens(header)):
            title = topic.title
        elif not (others or lacking or typeset.measure(0, table.value_columns[0])):
            title = header
        if is_short(table) and (lacking or (verdict and not is_plain_measure(table, topic))):
            return replace(topic, stand_in=title, doubted=True, unlike=_UNANSWERED)
        return replace(topic_of(title), asides=topic.asides, doubted=True)
    if is_running(table) and is_english(topic.text) and not mentions(topic.title, "running"):
        caveat = "each group includes the next" if narrows(table) else "running total"
        return replace(topic, title=f"{topic.title.rstrip('?')}: {caveat}")
    grows = topic.subject and among(topic.subject.head, "change") and mentions(headers_of(table), "change")
    if not grows and (other := other_measure(table, topic)):
        name = typeset.name(table.columns[at := table.value_columns[0]].name)
        header = _mid(typeset.measure(0, at) or name)
        moves = all(among(word, "change", "period", "before", "signed") for word in other)
        nounless = all(is_common(word) and not is_mostly(word, "n", "p") for word in tokens(header))
        relative = len(table.value_columns) == 1 and (len(header) < 2 or moves or nounless)
        header = _mid(name) if re.search(r"\(.* .*\)", name) else header  # with its "(% of last month)"
        title = f"{topic.title.rstrip('?')}: {header}" if relative else _title_from_headers(document, typeset)
        # Of a measure that is only a symbol, nothing is known: not even which end is the more.
        doubted = not any(len(w) > 2 and is_common(w) for w in other)
        judged = len(other) > 1 and mentions(topic.title, "lowest", "verdict")
        return replace(topic, stand_in=title, doubted=doubted, unlike=_UNANSWERED * (doubted or judged))
    return replace(topic, doubted=turns_on_base(table, topic))


def title_of(document: Document, typeset: Typesetter) -> str:
    """The document's own title, or else one made of its measure and what that is divided by."""
    if document.title or not document.tables:
        return document.title
    titles = [typeset.name(each.title) for each in document.tables]
    if all(titles) and (len(titles) == 1 or len(_listed(titles)) <= _LONGEST_LIST):
        return _listed(titles)
    return _title_from_headers(document, typeset)


def _title_from_headers(document: Document, typeset: Typesetter) -> str:
    table = document.tables[0]
    columns = [c for c in table.value_columns if table.columns[c].kind == "item"] or table.value_columns
    names = [typeset.measure(0, c) for c in columns[:3] if table.columns[c].time is None]
    names = list(dict.fromkeys(filter(None, names))) if table.column_order in ("none", "time") else []
    by = "" if table.label_column is None else typeset.measure(0, table.label_column)
    if by.endswith("?") or by.count(" ") > 3:
        return by
    unknown = len(names) == 1 and names[0].istitle() and not any(map(is_common, names[0].split()))
    if unknown or is_foreign(" ".join([*names, by])):
        return names[0] if len(names) == 1 else by or next(iter(names), "")
    if table.records and len(names) > 1:
        return f"{sentence_case(names[1])} against {_mid(names[0])}"
    if len(names) == 1 or (len(names) == 2 and len(_listed(names)) <= _LONGEST_LIST):
        what = _listed(names)
        if table.order == "time" and not among(by, "period"):
            return f"{what} over time"
        return f"{what} by {_mid(by)}" if by else f"{what} compared" if len(names) > 1 else what
    if "time" in (table.order, table.column_order):
        return "Change over time" if table.order == "time" or not by else f"Change by {_mid(by)}"
    if "rating" in (table.order, table.column_order):
        return "How people answered"
    if len(columns) == 1 and is_whole(table, Sheet(document, 0).items("rows"), columns):
        return f"Share by {_mid(by)}" if by else "Shares of the total"
    return (
        f"{capital(plural_of(_mid(by)))} compared"
        if by.replace(" ", "").isalpha() and " of " not in by
        else "The figures at a glance"
    )
