"""All the words that stand over a chart, and the cells that they are about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from showtable.tools.tables.model import CellRef, Document
from showtable.tools.tables.shape.notes import dated_notes
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.story.claims import Claim
from showtable.tools.vector.story.claims.cells import key
from showtable.tools.vector.story.claims.slots import fill
from showtable.tools.vector.story.doubts import is_doubtful
from showtable.tools.vector.story.english.grammar import among, is_common
from showtable.tools.vector.story.english.topic import Topic, topic_of
from showtable.tools.vector.story.model import Callout, Story
from showtable.tools.vector.story.qualifiers import small_print
from showtable.tools.vector.story.subtitle import subtitle_of
from showtable.tools.vector.story.teller import stories
from showtable.tools.vector.story.titles import topic_for

Cells = tuple[CellRef, ...]
_LONGEST_CAVEAT = 130
_FIGURE = re.compile(r"(?:\D{0,12}?\d\S*(?: in \d+| (?:thousand|million|billion|trillion)\b)?)(?= |$)")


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
    focus: Cells = ()
    compared: Cells = ()
    callouts: tuple[Callout, ...] = ()
    claims: tuple[Claim, ...] = ()
    crowns: bool = True
    """False where the largest value must not look like a winner."""
    unlike: str = ""
    """Why the figures are printed, and not drawn."""
    named: tuple[tuple[str, Cells], ...] = ()
    """Each subject that a given headline names, as it is spelt there, and its cells."""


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
    marked: bool = False,
) -> Words:
    """Words that are given are printed as they are, with their slots filled. The rules write the rest."""
    about = topic_for(document, typeset, topic)
    if unlike := about.unlike * (not marked):
        about = replace(about, stand_in="")  # Over a table, the topic claims nothing.
    wanted = {key(name) for name in highlight or ()}
    chosen = (
        tuple(
            dict.fromkeys(
                ref for name, cells, _ in _names(document, typeset) for ref in cells if key(name) in wanted
            )
        )
        if wanted
        else ()
    )
    told = Story("none", "", ())
    if headline:
        told = _as_written(headline, document, typeset)
    else:
        found = stories(document, typeset, about, frozenset(chosen))
        told = next(found, told)
        if story == "none":
            told = Story("none", "", ())
        elif story and told.kind != story:
            told = next((other for other in found if other.kind == story), told)
    title = told.headline or about.stand_in or about.title
    focus, compared, accent = told.focus, told.compared, told.accent
    if not told.headline and not chosen and not any(table.records for table in document.tables):
        named = _as_written(about.title, document, typeset, about)
        if named.focus:
            focus, compared, accent = named.focus, named.compared, named.accent
    if highlight is not None and set(chosen) != set(focus):
        focus, compared, accent = chosen, (), accent * bool(set(chosen) & set(focus))
    subjects = _mentions(title, document, typeset) if headline else []
    subjects = [(part, cells) for part, cells in subjects if set(cells) <= set(focus)]
    if subtitle is not None:
        lead, rest = fill(subtitle, document, typeset), ""
    else:
        lead, rest = _subtitle(document, typeset, about, title)
        # A caveat that withholds the story is read before the chart, if it is brief.
        charted = dated_notes(document)
        caveat = " ".join(f"{note.rstrip('.')}." for note in small_print(document) if note not in charted)
        fits = len(caveat) <= _LONGEST_CAVEAT and (lead or caveat[:1].isalnum())  # "*" points to the foot.
        lead, rest = _followed(lead, rest, caveat * bool(fits))
    figure, caption = (told.hero, told.caption) if hero is None else _hero(fill(hero, document, typeset))
    lists = (table for table in document.tables[:1] if table.order == "none" and not told.headline)
    in_doubt = any(is_doubtful(table, about) for table in lists) or title == about.stand_in
    return Words(
        told.kind, title, accent, lead, rest, figure, caption, focus, compared, told.callouts, told.claims,
        crowns=bool(headline) or not (about.doubted or in_doubt), unlike=unlike, named=tuple(subjects),
    )  # fmt: skip


def _subtitle(document: Document, typeset: Typesetter, topic: Topic, title: str) -> tuple[str, str]:
    if not topic.stand_in:
        return subtitle_of(document, typeset, topic, title)
    own = subtitle_of(document, typeset, replace(topic_of(topic.stand_in), asides=topic.asides), title)
    # The topic may give the setting, but must not seem to say what the figures are.
    noun = topic.subject
    measure = topic.unlike or (noun and (noun.is_measure or among(noun.head, "judged", "merit")))
    return (
        own if measure or topic.title in title + topic.stand_in else _followed(topic.title, "", "".join(own))
    )


def _followed(lead: str, rest: str, sentence: str) -> tuple[str, str]:
    if not (lead and sentence):
        return lead or sentence, rest
    return lead, f"{rest}{'.' * (not (lead + rest).endswith(('?', '.')))} {sentence}"


def _hero(text: str) -> tuple[str, str]:
    figure = found[0] if (found := _FIGURE.match(text)) else text.partition(" ")[0]
    return figure, text[len(figure) :].strip()


def _names(document: Document, typeset: Typesetter) -> Iterator[tuple[str, Cells, bool]]:
    """Each row, series and group by its typed and printed names, with its cells and whether it is a date."""
    for t, table in enumerate(document.tables):
        columns, rows = table.value_columns, range(len(table.rows))
        for r in rows if (label := table.label_column) is not None else ():
            cells = tuple(CellRef(t, r, c) for c in columns if table.rows[r].cells[c].quantity)
            for name in {table.label(r), typeset.cell(CellRef(t, r, label or 0))}:
                yield name, cells, table.order == "time"
        for c in columns if len(columns) > 1 else ():
            cells = tuple(CellRef(t, r, c) for r in rows if table.rows[r].cells[c].quantity)
            for name in {table.columns[c].name, typeset.measure(t, c)}:
                yield name, cells, table.columns[c].time is not None
        for r, row in enumerate(table.rows):
            if row.group:
                cells = tuple(CellRef(t, r, c) for c in columns if row.cells[c].quantity)
                yield from ((name, cells, False) for name in {row.group, typeset.name(row.group)})


def _mentions(
    printed: str, document: Document, typeset: Typesetter, topic: Topic | None = None
) -> list[tuple[str, Cells]]:
    """The names in a text, each with its cells, in their order but with dates last."""
    plain = printed.replace("’", "'")
    folded = plain.lower()
    # In a topic, an everyday word is a label only by chance, unless it picks out a line.
    lines = any("time" in (table.order, table.column_order) for table in document.tables[:1])
    found: dict[tuple[bool, int, int], list[CellRef]] = {}
    for name, cells, dated in _names(document, typeset):
        name = name.replace("’", "'").strip()
        if not name or not cells or (topic and (dated or not name[0].isalpha() or among(name, "generic"))):
            continue
        if name.lower() in folded and not (topic and is_common(name.split()[0]) and not lines):
            # "US" and "No" are not "us" and "no".
            case = re.NOFLAG if len(name) < 3 or among(name, "function") else re.IGNORECASE
            if at := re.search(rf"(?<![A-Za-zÀ-ɏ\d]){re.escape(name)}(?![A-Za-zÀ-ɏ\d])", plain, case):
                found.setdefault((dated, at.start(), -at.end()), []).extend(cells)
    spans = [
        s for s in sorted(found) if not any(o[1] <= s[1] and o[2] <= s[2] and o[1:] != s[1:] for o in found)
    ]
    return [(printed[span[1] : -span[2]], tuple(dict.fromkeys(found[span]))) for span in spans]


def _as_written(text: str, document: Document, typeset: Typesetter, topic: Topic | None = None) -> Story:
    """Emphasis goes to the first row or series that the words name, and the second is its comparison."""
    printed = text if topic else fill(text, document, typeset)
    named = _mentions(printed, document, typeset, topic)
    total = sum(bool(cell.quantity) for table in document.tables for row in table.rows for cell in row.cells)
    sets = [cells for _, cells in named]
    if not sets or (topic and (len(sets) > 2 or 2 * len({ref for cells in sets for ref in cells}) > total)):
        return Story("none", printed * (not topic), ())
    second = next((cells for cells in sets[1:] if set(cells).isdisjoint(sets[0])), ())
    return Story("none", printed * (not topic), sets[0], accent=named[0][0], compared=second)
