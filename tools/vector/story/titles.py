"""The title of a table that has no topic, and the subtitle under any headline."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.model import CellRef, Document, Table
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.story.claims.cells import Sheet
from showtable.tools.vector.story.doubts import asks_for_verdict, is_running, lacks_measure, misnames, narrows
from showtable.tools.vector.story.english.grammar import (
    among,
    capital,
    is_common,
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
from showtable.tools.vector.story.english.topic import MONTH, Topic, noun_of, topic_of

_LONGEST_LIST = 50
_YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)")
_SMALL_PRINT = re.compile(r"\(([a-z][^()]{3,40})\)")
_SIGNS = re.compile(r"[%$€£¥°]")
_ONLY_PERCENT = re.compile(r"(?:in |by )?(?:%|percent(?:age)?s?|per cent)", re.IGNORECASE)


def _mid(text: str) -> str:
    return lower_case(text) or text


def _listed(names: Sequence[str]) -> str:
    *front, last = [sentence_case(names[0]), *map(_mid, names[1:])]
    return f"{', '.join(front)} and {last}" if front else last


def topic_for(document: Document, typeset: Typesetter, text: str) -> Topic:
    given = text or document.title or any(table.title for table in document.tables)
    topic = topic_of(text or title_of(document, typeset))
    if not given:
        return replace(topic, given=False, subject=None if "compared" in topic.title else topic.subject)
    if len(document.tables) != 1:
        return topic
    table = document.tables[0]
    if lacks_measure(table, topic):
        return replace(topic_of(_title_from_headers(document, typeset)), asides=topic.asides, doubted=True)
    if asks_for_verdict(table, topic) or misnames(table, topic):
        # Over the longest bar, "Best data centre" would itself be a claim.
        names = [typeset.name(table.columns[c].name) for c in table.value_columns[:2]]
        if len(names) == 1 and tokens(names[0]):
            own = _title_from_headers(document, typeset)
            plain = own if typeset.measure(0, table.value_columns[0]) else names[0]
            topic = replace(topic_of(plain), asides=topic.asides)
        return replace(topic, doubted=True)
    if is_running(table) and is_english(topic.text) and not mentions(topic.title, "running"):
        caveat = "each group includes the next" if narrows(table) else "running total"
        return replace(topic, title=f"{topic.title.rstrip('?')}: {caveat}")
    return topic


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


def subtitle_of(document: Document, typeset: Typesetter, topic: Topic, headline: str) -> tuple[str, str]:
    """The lead and the rest: the topic, measure, unit, period and what was computed, each said once."""
    said, facts = stems(headline), list[str]()
    sentence = headline != topic.title
    signs = set() if sentence else set(_SIGNS.findall(headline))

    def add(fact: str, *ignored: str) -> None:
        words, own = stems(fact), set(_SIGNS.findall(fact))
        news = any(not among(word, *ignored) for word in words - said)
        if (news or own - signs) and not _ONLY_PERCENT.fullmatch(fact):
            facts.append(fact)
            said.update(words)
            signs.update(own)

    if not document.tables:
        return "", ""
    measure, unit = measure_and_unit(document, typeset)
    by = "" if among(topic.by, "period", "vacuous") else topic.by
    news = any(
        not among(word, "frame", "filler", "framing") for word in stems(topic.title) - stems(topic.by) - said
    )
    if sentence and topic.given and news:
        add(topic.title)
    if 3 * len(stems(measure) - stems(topic.text)) > len(stems(measure)) or not (
        facts or stems(measure) <= stems(topic.text)
    ):
        things, _, done = measure.lower().partition(" ")
        counted = facts and not unit and stems(done) <= said and not stems(things) <= said
        noun = noun_of(things) if counted and document.tables[0].columns[-1].unit == "" else None
        add(f"number of {things}" if noun and noun.is_count else measure, "filler", "generic")
    named = bool(facts)
    dated = [aside for aside in topic.asides if _YEAR.search(aside)]
    for aside in topic.asides:
        if aside not in dated and not _lists_names(aside, document):
            add(aside)
    if not stems(unit) or not stems(unit) <= stems(measure):
        add(unit)
    for qualifier in _qualifiers(document, typeset):
        add(qualifier, "filler", "generic", "function")
    english = not is_foreign(
        " ".join([topic.text, *(column.name for column in document.tables[0].columns[:4])])
    )
    share = _share_of(document, topic, said) if english else ""
    if share and not any("%" in fact for fact in facts):
        facts.append(share)
    named = named or "each" in share
    if by:
        add(f"by {by}")
    for fact in dated or ([] if _YEAR.search(topic.text) else [_period(document, typeset)]):
        add(re.sub(r"(?<![–-]\d{4})(?<=\d{4}) ?(?:-|to) ?(?=\d{4}\b(?![/–]))", "–", fact))
    facts += dict.fromkeys(_computed(table, topic) for table in document.tables if table.computed)
    if sentence and not named and facts and unit not in facts and (topic.given or measure):
        # "By country" or a date alone is a stub, so the line opens with what they are of.
        facts = [topic.title, *(fact for fact in facts if not stems(fact) <= stems(topic.title))]
    elif facts and facts[0] == unit and english and not among(unit.partition(" ")[0], "preposition"):
        facts[0] = f"Figures in {unit}" if len(unit.partition(" ")[0]) < 5 or " " not in unit else unit
    if not facts and sentence and topic.by:
        facts = [topic.title]
    elif facts[:1] == [measure] and " " not in measure:
        facts[0] = _in_full(measure, document, typeset, said)
    if not facts:
        return "", ""
    rest = (
        fact if fact == unit or re.match(rf".{{0,8}}\d|{MONTH} ", fact) else _mid(fact) for fact in facts[1:]
    )
    tail = "".join(f", {fact}" for fact in rest)
    return sentence_case(facts[0]), f" ({tail[2:]})" if tail and facts[0].endswith("?") else tail


def _qualifiers(document: Document, typeset: Typesetter) -> Iterator[str]:
    """The small print of the headers: "(tick all that apply)", "(excluding VAT)", "Delivered within"."""
    table = document.tables[0]
    if len(document.tables) > 1 or table.label_column is None:
        return
    names = [table.columns[table.label_column].name]
    if among((tokens(names[0]) or ("",))[-1], "preposition") and " " in names[0] and is_running(table):
        yield from [f"{names[0]} each limit"] * (table.order == "ordinal")
    names += [typeset.measure(0, c) for c in table.value_columns] if len(table.value_columns) == 1 else []
    for name in names:
        if (found := _SMALL_PRINT.search(name)) and all(map(is_common, tokens(found[1])[:1])):
            yield found[1]


def _in_full(measure: str, document: Document, typeset: Typesetter, said: set[str]) -> str:
    """A header of one word is a stub: "% interested", "Weight by sector"."""
    table = document.tables[0]
    if table.columns[table.value_columns[0]].unit == "%" and is_mostly(measure, "a", "d", "g"):
        return f"% {measure.lower()}"
    measure += " (%)" * (table.columns[table.value_columns[0]].unit == "%")
    by = "" if table.label_column is None else typeset.measure(0, table.label_column)
    return f"{measure} by {_mid(by)}" if by.isalpha() and is_common(by) and not stems(by) & said else measure


def _share_of(document: Document, topic: Topic, said: set[str]) -> str:
    """What bare percentages are of, where the table says or shows it."""
    table = document.tables[0]
    columns = [table.columns[c] for c in table.value_columns if table.columns[c].kind == "item"]
    if len(document.tables) > 1 or not columns or any(column.unit != "%" for column in columns):
        return ""
    if {"share", "percentage", "percent", "proportion", "rate"} & said and "largest" not in said:
        return ""
    answers = table.order == "rating" or topic.title.endswith("?")
    if answers or mentions(" ".join([topic.text, *(column.name for column in table.columns[:4])]), "polled"):
        return "% of respondents" * ("respondent" not in said)
    if topic.subject and among(topic.subject.head, "ranked") and len(columns) == 1:
        return f"% naming each {topic.subject.one.head}"
    plain = (
        all(among(word, "generic") for word in stems(columns[0].name)) and "(" not in table.columns[0].name
    )
    return "% of the total" * (plain and "total" not in said and _is_percent_of_whole(document))


def _computed(table: Table, topic: Topic) -> str:
    """Rows that were counted are the things that the topic names."""
    noun, things = topic.subject, "records"
    if any("?" in column.name for column in table.columns[:2]):
        things = "responses"
    elif noun and noun.is_count and "count of" in table.computed:
        things = noun.head
    return table.computed.replace(" rows", f" {things}")


def _is_percent_of_whole(document: Document) -> bool:
    table = document.tables[0]
    columns = [c for c in table.value_columns if table.columns[c].unit == "%"]
    return len(columns) == 1 and is_whole(table, Sheet(document, 0).items("rows"), columns)


def _lists_names(aside: str, document: Document) -> bool:
    table = document.tables[0]
    names = " ".join([*(c.name for c in table.columns), *map(table.label, range(min(len(table.rows), 20)))])
    return "," in aside and stems(aside) <= stems(names)


def measure_and_unit(document: Document, typeset: Typesetter) -> tuple[str, str]:
    """What all the values share. Series and panels that differ are named by the chart."""
    columns = [(t, c) for t, table in enumerate(document.tables) for c in table.value_columns]
    if not columns:
        return "", ""
    units = {typeset.unit(t, c) for t, c in columns[:12]}
    # A bracket that is left once the unit has gone is a source or a code.
    measures = {typeset.measure(t, c).partition(" (")[0].rstrip(":") for t, c in columns[:12]}
    return measures.pop() if len(measures) == 1 else "", units.pop() if len(units) == 1 else ""


def _period(document: Document, typeset: Typesetter) -> str:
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
    years = [_YEAR.search(text) for text in ends]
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
