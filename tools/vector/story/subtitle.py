"""The line under a headline: measure, unit and period, less whatever the headline has said."""

import re
from collections.abc import Iterator

from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.model import Document, Table
from showtable.tools.tables.parse.units import Unit, stated_unit
from showtable.tools.tables.shape.words import is_said, parts_of, senses, unit_stem, unsaid
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.story.claims.cells import Sheet
from showtable.tools.vector.story.dates import YEAR, cadence_of, period_of, year_in
from showtable.tools.vector.story.doubts import is_running
from showtable.tools.vector.story.english.grammar import (
    among,
    capital,
    is_common,
    is_foreign,
    is_plural,
    lower_case,
    mentions,
    plural_of,
    stems,
    tokens,
)
from showtable.tools.vector.story.english.labels import bare, fact_of, is_people, mid_sentence
from showtable.tools.vector.story.english.lexicon import is_mostly
from showtable.tools.vector.story.english.topic import MONTH, Topic
from showtable.tools.vector.subject.lexicon import singular, words_of

_YEARS = re.compile(r"(?<![–-]\d{4})(?<=\d{4}) ?(?:-|to) ?(?=\d{4}\b(?![/–]))|(?<=\d{4}) - (?=Q\d)")
_SMALL_PRINT = re.compile(r"\(([a-z][^()]{3,40})\)")
_BRACKET = re.compile(r"(.+?):? \(([^()]+)\)")
_ONLY_PERCENT = re.compile(r"(?:in |by )?(?:%|percent(?:age)?s?|per cent)", re.IGNORECASE)
_SHARE_OF = re.compile(r"(?:%|percent(?:age)?|share|proportion) of (.+)", re.IGNORECASE)
_IN_SCALE = re.compile(r" in (?:thousand|[mb]illion)s?(?: \w+)? (?:dollars|euros|pounds)$")
_BASE = re.compile(r"(?:(?:%|ercentage|alf|thirds?|quarters?) of|in five|in ten) ((?:\w+ )??\w+s|people)\b")
_SPOKEN = re.compile(r"(?:%|ten|five|[Hh]alf|thirds?|quarters?) (?:say|report|agree|would) ")
_WITH_COUNT = re.compile(r"([\d.]+)% ?\((\d[\d,]*)\)")
_OF_ALL = "% of the total"


def subtitle_of(document: Document, typeset: Typesetter, topic: Topic, headline: str) -> tuple[str, str]:
    """The lead, which says what the figures are, and the rest, which narrows it."""
    if not document.tables:
        return "", ""
    table = document.tables[0]
    english = not is_foreign(" ".join([topic.text, *(column.name for column in table.columns[:4])]))
    unit = measure_and_unit(document, typeset)[1]
    facts = _subjects(document, typeset, topic, headline, unit)
    named = bool(facts)

    def said() -> str:
        return "\n".join([headline, *facts])

    dated = [aside for aside in topic.asides if YEAR.search(aside)]
    asides = [aside for aside in topic.asides if aside not in dated and _is_worth(aside, document, typeset)]
    for aside in (*asides, *_qualifiers(document, typeset, topic)):
        if not is_said(aside, said()) or ((_is_unit(aside) or "%" in aside) and aside not in said()):
            facts = [*(fact for fact in facts if fact == topic.title or not is_said(fact, aside)), aside]
    # The figures on the chart need their unit, even if one in the headline has it.
    told = (said() if headline == topic.title else " ".join(facts)).casefold()
    if unit and unit_stem(unit).casefold() not in told:
        facts = [*(_IN_SCALE.sub("", f) for f in facts if not set(senses(f)) <= set(senses(unit))), unit]
    if english and not any("%" in fact for fact in facts):
        share = _share_of(document, typeset, topic, said())
        facts = list(filter(None, [*facts, share] if named else [share, *facts]))
    facts += ["number in brackets"] * (english and _has_counts(table))
    shown = " ".join(facts) if headline != topic.title else headline
    dates = dated or (
        [] if YEAR.search(shown) else [period_of(document, typeset) or year_in(topic, table, headline)]
    )
    dates = [_YEARS.sub("–", date) for date in dates if date and not (facts and is_said(date, said()))]
    if english:
        facts = _opening(document, typeset, topic, headline, facts, named, bool(dates))
    if english and not facts and dates and re.fullmatch(r"\d{4}(?:–\d{4})?", dates[0]):
        dates[0] = f"Figures for {dates[0]}"
    scopes = (parts_of(each.computed).scope for each in document.tables)
    if not (facts := [*facts, *dates, *filter(None, dict.fromkeys(scopes))]):
        return "", ""
    rest = (f if f == unit or re.match(rf".{{0,8}}\d|{MONTH} ", f) else mid_sentence(f) for f in facts[1:])
    tail = "".join(f", {fact}" for fact in rest)
    lead = facts[0] if facts[0] == topic.title else capital(mid_sentence(facts[0]))
    return lead, f" ({tail[2:]})" if tail and lead.endswith("?") else tail


def _subjects(document: Document, typeset: Typesetter, topic: Topic, headline: str, unit: str) -> list[str]:
    """The topic, the table's title and the measure are often three names for one thing. The fewest stay."""
    table, facts = document.tables[0], list[str]()
    by = topic.by * (table.order == "time" or not among(topic.by, "period"))  # The chart shows it.
    said = " ".join([headline, by, *table.labels[:4] * (table.order == "rating" or len(table.rows) < 4)])
    if headline != topic.title and topic.given and _news(topic.title, said):
        front, colon, back = topic.title.rpartition(": ")
        headers = " ".join(column.name for column in table.columns[:8])
        lists_units = colon and " and " in back and is_said(back, headers)
        rest = topic.title.removeprefix(topic.brief).lstrip(" ,") * headline.startswith(f"{topic.brief}:")
        facts.append(front if lists_units else rest or topic.title)
    alone = len(document.tables) == 1 and len(table.groups) == 1 and table.title != document.title
    one_chart = len({table.columns[c].unit for c in table.value_columns}) == 1
    names = [typeset.name(table.title)] * (alone and one_chart) + [measure_and_unit(document, typeset)[0]]
    if sum(column.role == "time" for column in table.columns) == 2 and " " not in names[-1]:
        names.pop()  # The bars are spans of time, and a figure beside them has its own header.
    for name in names:
        said, found = "\n".join([headline, *facts]), _BRACKET.fullmatch(name)
        either = "/" in name and mentions(name, "filler")  # "Percentage/ratio" only says that the cells vary.
        usage = all(among(word, "use") for word in tokens(name)) and mentions(headline, "use")
        if either or usage or is_said(name, said) or (_SHARE_OF.fullmatch(name) and name.count(" ") < 4):
            continue
        if found and is_said(found[1], said):
            name = found[2]
        elif facts == [topic.title] and _stands_for(name, topic.title, headline):
            facts = []
        elif facts and (counted := re.fullmatch(r"(\w+s) (.+)", name)) and is_said(counted[2], said):
            name = counted[1] if unit or table.columns[-1].unit else f"number of {counted[1].lower()}"
        facts.append(name)
    return facts


def _is_unit(text: str) -> bool:
    unit = stated_unit(f"({text})")
    return unit != Unit() and unit.base != "%"


def _news(title: str, said: str) -> list[str]:
    """The words of a topic that a reader would miss. A chart shows its own dates and rows."""
    new = unsaid(title, said)
    dull = ("frame", "filler", "framing", "vague", "function", "numeral", "asked", "use", "contrast")
    return [word for word in new if not among(word, *dull) and not YEAR.fullmatch(word) and word != "since"]


def _stands_for(name: str, title: str, headline: str) -> bool:
    """A header that says most of the topic again, and leaves out no name, can be said in its place."""
    left, own = _news(title, f"{headline}\n{name}"), senses(title)
    names = {word.lower() for word in title.split()[1:] if not word.islower()}
    alike = len(senses(name)) - len(unsaid(name, title)) > 1
    return not left or (alike and 3 * len(left) <= len(own) and names.isdisjoint(left))


def _opening(
    document: Document,
    typeset: Typesetter,
    topic: Topic,
    headline: str,
    facts: list[str],
    named: bool,
    dated: bool,
) -> list[str]:
    """The facts, led by something that can open a line: a unit or a date alone is a stub."""
    table = document.tables[0]
    said = "\n".join([headline, *facts])
    cadence = cadence_of(document, said)
    _, operation, rows = parts_of(table.computed)
    averaged = operation * (operation in ("average", "median") and not is_said(operation, said))
    if named:
        if " " not in facts[0]:
            facts = [_in_full(facts[0], document, typeset, cadence), *facts[1:]]
        return [*facts, *[averaged] * bool(averaged)]
    figures = " ".join(filter(None, [cadence, f"{averaged}s" if averaged else "figures"]))
    finding, united = headline != topic.title, bool(facts) and _is_unit(facts[0])
    if finding and len(facts) == 1 and _SHARE_OF.fullmatch(facts[0]) and (facts[0] == _OF_ALL or topic.by):
        if facts[0] == _OF_ALL and topic.given and not _repeats(topic, headline):
            return [topic.title, *facts]
        by = _divided_by(topic) or _by_label(document, typeset, "", vague=True)
        return [f"{facts[0].replace(_OF_ALL, 'share of the total')} {by}".strip()]
    if facts and ("%" in facts[0] or _SHARE_OF.fullmatch(facts[0])):
        return [*facts, *[averaged] * bool(averaged)]
    if operation == "count" and not rows.endswith(("record", "records")) and "number of" not in said:
        return [f"number of {rows.partition(' ')[2]}", *facts]
    if finding and not (cadence and united) and (measured := _measured(document, typeset, topic, headline)):
        measure = mid_sentence(measure_and_unit(document, typeset)[0])
        if cadence and is_plural(measure) and measure.islower():
            return [f"{figures.removesuffix(' figures')} {measure}", *facts]
        told = cadence == "Annual" or not cadence_of(document, measured)
        how = [figures] * (not told) if cadence else [averaged] * (not is_said(averaged, measured))
        return [measured, *(fact for fact in facts if fact not in measured), *how]
    if united:
        unit = facts[0].removeprefix("in ")
        return [f"{figures} {'in ' * (not unit.startswith('per '))}{unit}", *facts[1:]]
    if cadence or averaged:
        return [figures if cadence else f"{figures} of {rows}", *facts]
    return facts or [*filter(None, [_by_label(document, typeset, said)])] * dated


def _measured(document: Document, typeset: Typesetter, topic: Topic, headline: str) -> str:
    """Under a headline that has said the whole topic: what the numbers or the points are."""
    table, noun = document.tables[0], topic.subject
    if table.records:
        one = "" if table.label_column is None else typeset.measure(0, table.label_column).lower()
        named = among(one, "place", "owner") and len(set(table.labels)) == len(table.rows)
        return f"{len(table.rows):,} {plural_of(one) if named else 'observations'}"
    (measure, unit), by = measure_and_unit(document, typeset), _by_label(document, typeset, "")
    if noun and not measure and any(among(table.columns[c].name, "tallied") for c in table.value_columns[:1]):
        things = noun.tail.removeprefix(" of ") if among(noun.head, "sort") else noun.text
        if is_plural(last := things.rpartition(" ")[2]) and among(last, "events"):
            return f"Number of {last}"
    percent = all(typeset.is_percent(0, c) for c in table.value_columns)
    opens = _repeats(topic, headline, 3 if topic.by and not percent else 4)
    if measure and by and (opens or not topic.by) and not mentions(measure, "preposition"):
        return f"{mid_sentence(measure)} {by}"
    if topic.by.count(" ") > 3 or not (opens or (percent and by and not topic.by)):
        return topic.title * bool(topic.given or topic.by)
    by = _divided_by(topic) or by
    base = _BASE.search(f"{headline}\n{topic.title}")
    if percent and base and is_people(base[1].rpartition(" ")[2]) and not mentions(base[1], "function"):
        return f"% of {base[1]} {_divided_by(topic)}".strip()
    if percent and by and not topic.relative:
        return f"{'usage' if mentions(topic.title, 'use') else 'percentage'} {by}"
    if by and not unit and len(table.value_columns) == 1:
        return f"{lower_case(table.columns[table.value_columns[0]].name) or 'figures'} {by}"
    if headline.startswith(f"{topic.brief}:"):
        return by * (not unit)
    return topic.title * (not (unit or cadence_of(document, headline)))


def _repeats(topic: Topic, headline: str, run: int = 4) -> bool:
    """The headline opens with the topic, or has a run of its words."""
    words, said = words_of(topic.title), " ".join(words_of(headline))
    runs = (" ".join(words[at : at + run]) for at in range(len(words) - run + 1))
    return headline.startswith(f"{topic.brief}:") or any(each in said for each in runs)


def _divided_by(topic: Topic) -> str:
    """The topic's own "by age group", with its capitals."""
    found = re.search(rf"\b(?:by|across) {re.escape(topic.by)}$", topic.title, re.IGNORECASE)
    return found[0] if found and topic.by.count(" ") < 4 else ""


def _by_label(document: Document, typeset: Typesetter, said: str, vague: bool = False) -> str:
    table = document.tables[0]
    if (at := table.label_column) is None:
        return ""
    by = lower_case(typeset.measure(0, at) or table.columns[at].name * vague) or ""
    plain = by.replace(" ", "").isalpha() and not mentions(by, "period") and len(document.tables) == 1
    return (
        f"by {singular(by)}" if plain and table.order != "time" and (vague or not is_said(by, said)) else ""
    )


def basis_of(table: Table, said: str) -> str:
    """The note on how many rows the figures were worked out from."""
    _, operation, rows = parts_of(table.computed)
    if not rows:
        return ""
    unsaid = operation in ("average", "median") and not is_said(operation, said)
    return f"{capital(operation) + 's b' if unsaid else 'B'}ased on {rows}."


def _is_worth(aside: str, document: Document, typeset: Typesetter) -> bool:
    """Not a list of the chart's own names, nor a remark that it has figures."""
    table = document.tables[0]
    labels = map(table.label, range(min(len(table.rows), 20)))
    names = " ".join([*(t.title for t in document.tables), *(c.name for c in table.columns), *labels])
    listed = re.search(r",|/| (?:&|and|vs\.?|or) ", aside) and stems(aside) <= stems(names)
    header = table.label_column is not None and stems(aside) == stems(typeset.measure(0, table.label_column))
    first, *_, last = tokens(aside) * 2 or ("", "")
    return not (
        listed or header or _ONLY_PERCENT.fullmatch(aside) or (first == "with" and among(last, "filler"))
    )


def _qualifiers(document: Document, typeset: Typesetter, topic: Topic) -> Iterator[str]:
    """The small print of the headers: "(tick all that apply)", "(excluding VAT)", "Delivered within"."""
    table = document.tables[0]
    if len(document.tables) > 1 or table.label_column is None:
        return
    name = table.columns[table.label_column].name
    if among((tokens(name) or ("",))[-1], "preposition") and " " in name and is_running(table):
        yield from [f"{name} each limit"] * (table.order == "ordinal")
    if (found := _SMALL_PRINT.search(name)) and all(map(is_common, tokens(found[1])[:1])):
        yield found[1]
    if len(table.value_columns) == 1:
        measure = typeset.measure(0, table.value_columns[0])
        if found := _BRACKET.fullmatch(measure):
            yield found[2] if len(table.columns) == 2 or not is_said(found[1], topic.title) else measure


def _in_full(measure: str, document: Document, typeset: Typesetter, cadence: str) -> str:
    """A header of one word is a stub: "% interested", "Annual mean", "Weight by sector"."""
    table = document.tables[0]
    percent = any(table.columns[c].unit == "%" for c in table.value_columns[:1])
    if percent and is_mostly(measure, "a", "d", "g"):
        return f"% {measure.lower()}"
    if cadence and is_common(measure):
        return f"{cadence} {measure.lower()}"
    by = _by_label(document, typeset, "") * is_mostly(measure, "n", "p")
    return f"{mid_sentence(measure)} {by}".strip()


def _share_of(document: Document, typeset: Typesetter, topic: Topic, said: str) -> str:
    """What bare percentages are of, where the table says or shows it."""
    table, words = document.tables[0], stems(re.sub("share (?:saying|in the)", "", said))
    columns = [c for c in table.value_columns if table.columns[c].kind == "item"]
    names = [column.name for column in table.columns]
    if (found := _SHARE_OF.fullmatch(measure_and_unit(document, typeset)[0])) and found[0].count(" ") < 4:
        whom = re.escape(found[1])
        if re.search(rf"(?:%|percent\w*|share|proportion) of .*{whom}|\n.*{whom}$", said, re.IGNORECASE):
            return ""
        sign = "%" if typeset.is_percent(0, table.value_columns[0]) else "share"
        return f"{sign} of {mid_sentence(found[1])}"
    if len(document.tables) > 1 or not columns or not all(typeset.is_percent(0, c) for c in columns):
        return ""
    header = "" if table.label_column is None else names[table.label_column]
    values = [q.value for row in table.rows if row.kind == "item" and (q := row.cells[columns[0]].quantity)]
    kind, about = singular((tokens(bare(header)) or ("",))[-1]), " ".join([topic.text, *names[:4]])
    plain = all(among(word, "generic", "use") for word in stems(names[columns[0]]))
    # Shares that come to more than the whole are of people, each of whom may use several.
    if among(kind, "used") and mentions(about, "use") and plain and sum(values) > 105 and len(columns) == 1:
        return _each("using", kind, said) * (not mentions(about, "change"))
    if {"share", "percentage", "percent", "proportion", "rate"} & words and "largest" not in words:
        fact = fact_of(topic.about) if "\n" not in said and mentions(topic.about[:11], "portion") else None
        return f"% of {fact.who}" if fact else ""
    answers = table.order == "rating" or topic.title.endswith("?") or mentions(header, "replied")
    answers |= bool(_SPOKEN.search(said.partition("\n")[0]))
    if answers or mentions(about, "polled") or (table.column_order == "rating" and "agree" in about.lower()):
        return "% of respondents" * ("respondent" not in stems(said.partition("\n")[2]))
    if all(" in " in row.cells[columns[0]].text for row in table.rows):  # chances, as in "1 in 50"
        return ""
    ranked = topic.subject.one.head if topic.subject and len(columns) == 1 else kind
    if among(ranked, "ranked") and table.column_order in ("none", "time") and (plain or len(columns) > 1):
        return _each("naming", ranked, said) * (not mentions(" ".join(names[1:]), "change", "judged"))
    if not plain or "(" in header or "total" in words or len(columns) > 1:
        return ""
    return _OF_ALL * is_whole(table, Sheet(document, 0).items("rows"), columns)


def _each(verb: str, noun: str, said: str) -> str:
    """The noun is not said twice in one line."""
    return f"% {verb} each" + f" {noun}" * (not is_said(noun, said.partition("\n")[2]))


def _has_counts(table: Table) -> bool:
    """Is every cell like "60% (3)", with both of one base?"""
    if len(table.value_columns) != 1:
        return False
    found = [_WITH_COUNT.fullmatch(row.cells[table.value_columns[0]].text) for row in table.rows]
    pairs = [
        (float(each[1]), int(each[2].replace(",", ""))) for each in found if each and each[1].count(".") < 2
    ]
    if len(pairs) < max(len(found), 2) or not (top := max(pairs))[1]:
        return False
    return all(abs(share - count * top[0] / top[1]) < 1 for share, count in pairs)


def measure_and_unit(document: Document, typeset: Typesetter) -> tuple[str, str]:
    """What all the values share. Series and panels that differ are named by the chart."""
    columns = [(t, c) for t, table in enumerate(document.tables) for c in table.value_columns]
    if not columns:
        return "", ""
    units = {typeset.unit(t, c) for t, c in columns[:12]}
    # A bracket that is left once the unit has gone is a source or a code.
    measures = {typeset.measure(t, c).partition(" (")[0].rstrip(":") for t, c in columns[:12]}
    return measures.pop() if len(measures) == 1 else "", units.pop() if len(units) == 1 else ""
