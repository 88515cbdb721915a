"""One run of values, and the words that can be used of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.model import CellRef, Column
from showtable.tools.tables.parse.units import is_currency
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.story.claims import Axis, Cells, Figure, Take
from showtable.tools.vector.story.claims.cells import Block, Sheet
from showtable.tools.vector.story.english import grammar
from showtable.tools.vector.story.english.grammar import Phrase, among, is_plural, mentions, stems
from showtable.tools.vector.story.english.labels import (
    Label,
    are_deeds,
    bare,
    is_people,
    label_of,
    mid_sentence,
)
from showtable.tools.vector.story.english.numbers import Period, period
from showtable.tools.vector.story.english.topic import Noun, Topic, noun_of
from showtable.tools.vector.subject.lexicon import singular, terms
from showtable.tools.vector.subject.topic import is_grave

_OF_PEOPLE = re.compile(
    r"(?:%|share|percent(?:age)?|proportion) of ((?:[\w.]+ ){0,2}?\w+s|people|(?:wo)?men)\)?$", re.IGNORECASE
)


class Cast:
    """The names along one side of a table, and what sort of things they are."""

    def __init__(self, labels: Sequence[str], sorts: Sequence[str]) -> None:
        self.sample = [grammar.tidy(label) for label in labels[:8]]
        self.sorts = [
            singular(words[-1]) for sort in sorts if (words := grammar.tokens(sort)) and len(words) < 4
        ]

    def sort(self, *lists: str) -> str:
        return next((sort for sort in self.sorts if among(sort, *lists)), "")

    @cached_property
    def places(self) -> str:
        """The noun for them, if they are places."""
        countries = 2 * sum(map(grammar.is_country, self.sample)) > len(self.sample)
        sort = self.sort("place")
        return (
            "country"
            if countries and not sort
            else sort
            if countries or sort not in ("market", "area")
            else ""
        )

    @cached_property
    def named(self) -> bool:
        brands = 2 * sum(map(grammar.is_brand, self.sample)) >= len(self.sample)
        return bool(self.places or brands or self.sort("owner"))

    @cached_property
    def common(self) -> bool:
        return not self.named and grammar.are_common(self.sample)

    @cached_property
    def deeds(self) -> bool:
        return self.common and are_deeds(self.sample)

    @cached_property
    def coded(self) -> bool:
        """Codes such as "IN" and "CAN" would be misread in a sentence."""
        short = all(name.isupper() and len(name.rpartition("|")[2]) < 4 for name in self.sample)
        return (
            short
            and not self.sort("owner")
            and (len(self.sample) > 3 or min(map(len, self.sample), default=0) < 2)
        )

    def label(self, text: str) -> Label:
        if self.coded:
            return Label("other", "")
        label = label_of(text, self.deeds, not self.common)
        if self.sort("individual"):
            return label._replace(plural=False)
        if self.sort("team") and not self.common:
            return label._replace(plural=text.endswith("s"))
        return label

    def phrase(self, text: str) -> Phrase | None:
        return self.label(text).phrase


@dataclass
class Setting:
    sheet: Sheet
    typeset: Typesetter
    topic: Topic
    speaks: bool
    """Sentences may be written: the table is in English."""
    highlight: frozenset[CellRef] = frozenset()
    group: str | None = None
    """The one section of the table that is told of."""

    @cached_property
    def header(self) -> str:
        column = self.sheet.table.label_column
        return "" if column is None else self.typeset.cell(self.sheet.ref(-1, column))

    @cached_property
    def is_highest(self) -> str:
        """The verb for the largest of anything. A grave subject is no league table."""
        labels = [self.label("rows", at) for at in self.sheet.items("rows")[:8]]
        return "have the highest figure" if is_grave(self.topic.text, labels) else "rank highest"

    def label(self, axis: Axis, at: int) -> str:
        if axis == "columns":
            return self.typeset.measure(self.sheet.index, at) or self.typeset.cell(self.sheet.ref(-1, at))
        column = self.sheet.table.label_column
        return "" if column is None else self.typeset.cell(self.sheet.ref(at, column))

    def cast(self, axis: Axis) -> Cast:
        sorts = [self.header] if axis == "rows" else []
        if axis == "rows" or self.sheet.table.order == "time":
            sorts.append(self.topic.by)
            last = (grammar.tokens(self.topic.title) or ("",))[-1]
            sorts += [last] if grammar.is_plural(last) and among(last, "place", "owner") else []
        return Cast([self.label(axis, at) for at in self.sheet.items(axis, self.group)[:8]], sorts)


class Run:
    """The values down one column or along one row, without forecasts and part periods."""

    def __init__(self, setting: Setting, axis: Axis, across: int, along: Sequence[int]) -> None:
        self.setting, self.sheet, self.axis, self.across = setting, setting.sheet, axis, across
        self.other: Axis = "columns" if axis == "rows" else "rows"
        self.own_name = axis == "rows"
        """Its name says what the values measure, rather than whose they are."""
        table = self.sheet.table
        self.refs: dict[int, CellRef] = {}
        self.values: dict[int, float] = {}
        units = set()
        for at in along:
            r, c = (at, across) if axis == "rows" else (across, at)
            row = table.rows[r]
            if quantity := row.cells[c].quantity:
                self.refs[at] = CellRef(self.sheet.index, r, c)
                if row.status == table.columns[c].status == "actual":
                    self.values[at] = quantity.value
                    units.add(quantity.unit)
        self.unit = units.pop() if len(units) == 1 else None

    def of_group(self) -> "Run":
        """The same values, knowing that its name says whose they are."""
        run = Run(self.setting, self.axis, self.across, list(self.refs))
        run.own_name = False
        return run

    def ref(self, at: int) -> CellRef:
        return self.sheet.ref(at, self.across) if self.axis == "rows" else self.sheet.ref(self.across, at)

    @cached_property
    def cells(self) -> tuple[CellRef, ...]:
        return tuple(self.refs.values())

    @property
    def column(self) -> Column:
        return self.sheet.table.columns[self.cells[0].column]

    @property
    def name(self) -> str:
        return self.sheet.name(self.other, self.across)

    @property
    def title(self) -> str:
        return self.setting.label(self.other, self.across)

    @cached_property
    def cast(self) -> Cast:
        return self.setting.cast(self.axis)

    def names(self, *ats: int) -> list[str]:
        return [self.sheet.name(self.axis, at) for at in ats]

    def label(self, at: int) -> Label:
        return (
            self.cast.label(self.setting.label(self.axis, at)) if self.setting.speaks else Label("other", "")
        )

    def quote(self, at: int) -> str:
        """A label in its own words, to follow a colon."""
        return mid_sentence(bare(self.setting.label(self.axis, at))).replace("'", "’")

    def phrase(self, at: int) -> Phrase | None:
        return self.label(at).phrase

    @cached_property
    def is_whole(self) -> bool:
        ref = self.cells[0]
        whole = self.sheet.whole_of(Block([ref.row], [ref.column]))
        if whole is not None and set(whole.cells) == {cell[1:] for cell in self.cells}:
            return True
        return self.axis == "columns" and is_whole(self.sheet.table, [self.across], list(self.refs))

    @cached_property
    def is_tally(self) -> bool:
        """Nothing says that the values are more than how many there are of each label."""
        header, topic = self.name if self.own_name else "", self.setting.topic
        words = {word for word in stems(header) if not word.isdecimal()} - stems(self.counted)
        if any(not among(word, "generic", "use", "liked", "asked", "people", "tallied") for word in words):
            return False
        if mentions(header, "averaged") or among(self.sheet.table.computed.partition(" ")[0], "averaged"):
            return False
        subject = topic.subject.head if topic.subject else ""
        changes = among(subject, "change") or mentions(" ".join(topic.asides), "change")
        return bool(self.counted) or not (
            changes and len(self.sheet.table.value_columns) == len(self.sheet.item_columns)
        )

    @property
    def is_generic(self) -> bool:
        return all(among(word, "generic") or word.isdecimal() for word in stems(bare(self.title)))

    @cached_property
    def cast_across(self) -> Cast:
        return self.setting.cast(self.other)

    @cached_property
    def lists_facts(self) -> bool:
        """Each row measures something else, so that none is larger than another."""
        return self.axis == "rows" and self.is_tally and not self.is_whole and bool(self.cast.sort("stated"))

    @property
    def is_size(self) -> bool:
        """Whatever they measure, the largest is the most of something, and not the slowest or the worst placed."""
        money = any(map(is_currency, (self.unit or "").split()))
        return self.column.better != "lower" and (self.unit == "%" or money or self.counts)

    @property
    def counts(self) -> bool:
        """The values are numbers of things or people."""
        unitless = not (self.unit or "").partition("{")[0] and self.column.measure == "amount"
        return unitless and mentions(self.name, "tallied", "people")

    @cached_property
    def counted(self) -> str:
        """Who the percentages are of, where the header says."""
        found = _OF_PEOPLE.search(self.name if self.own_name else self.setting.topic.text)
        return mid_sentence(found[1]) if found and is_people(found[1].rpartition(" ")[2]) else ""

    def tells_deeds(self, deed: str) -> bool:
        """Is a verb in a label what people do, rather than what they aim for or why they do something else?"""
        about = f"{self.setting.topic.text} {self.setting.header}"
        hedged = mentions(deed.partition(" ")[0], "auxiliary", "unreal", "reporting")
        plain = self.cast.deeds or " " in deed
        return hedged or (
            plain
            and not mentions(about, "unreal")
            and not any(among(w, "ranked") for w in grammar.tokens(about))
        )

    def period(self, at: int) -> Period | None:
        header = self.setting.header if self.axis == "rows" else ""
        heads = self.sheet.heads(self.axis)
        years = (heads[next(reversed(self.values))].time or 0) - (heads[next(iter(self.values))].time or 0)
        long = years > 1.5 and (heads[at].time or 0) > 1000
        label = bare(self.setting.label(self.axis, at))
        if (
            self.axis == "columns"
            and re.findall(r"\d+", label) == [f"{heads[at].time or 0:g}"]
            and all(head.time is None or head.time.is_integer() for head in heads)
        ):
            label = f"{heads[at].time:g}"  # "2022 burglaries"
        return period(label, header, long) if self.setting.speaks else None

    def at(self, *ats: int) -> Cells:
        return Cells(**self._named(ats))

    def figure(self, *ats: int, take: Take = "value", against: Cells | None = None) -> Figure:
        return Figure(**self._named(ats), take=take, against=against)

    def _named(self, ats: Sequence[int]) -> dict[str, Any]:
        return {
            self.axis: self.names(*ats),
            self.other: [self.name],
            "table": self.sheet.index,
            "group": self.setting.group,
        }

    def printed(self, at: int) -> str:
        return self.setting.typeset.number(
            self.sheet.quantity(*self.ref(at)[1:]).value, self.ref(at), in_full=True
        )

    @property
    def has_ratios(self) -> bool:
        changes = mentions(f"{self.setting.topic.text} {self.name}", "change")
        return self.column.measure in ("amount", "rate") and min(self.values.values()) > 0 and not changes

    def subject(self, own_name: bool = True, shares: bool = False) -> Noun | None:
        """What the values measure: the topic's subject if the header agrees with it, or else the header.

        `own_name` is false when the run's name says whose the values are. `shares` lets percentages be of it.
        """
        topic = self.setting.topic
        if not self.setting.speaks or mentions(f"{topic.text} {self.name}", "projected"):
            return None
        noun = self._measured(self.title.partition(" (")[0]) if own_name else topic.subject
        computed = self.sheet.table.computed.partition(" ")[0]
        if noun and among(computed, "averaged") and not mentions(noun.core, "averaged"):
            noun = replace(noun, core=f"{computed} {noun.core}") if noun.is_measure else None
        return noun if noun and self._fits(noun, shares) else None

    def _measured(self, header: str) -> Noun | None:
        topic, table = self.setting.topic, self.sheet.table
        about, said = topic.subject, stems(topic.text)
        own = {word for word in stems(header) if not among(word, "generic") and not word.isdecimal()}
        if not own:
            return about
        noun = noun_of(header)
        if noun and is_plural(noun.head) and not among(noun.head, "kind"):
            noun = replace(noun, counted=True)  # Over numbers, "Goals" are scored, not set.
        places = noun and is_plural(noun.head) and among(noun.head, "place")
        noun = noun if noun and (noun.is_measure or noun.is_count) and not places else None
        alone = len(self.sheet.items(self.other)) == 1
        if about and (about.is_measure or about.is_count):
            agrees = own <= stems(about.text) and (alone or singular(about.head) in stems(header))
            renamed = (
                not noun or noun.one.head == about.one.head or (about.head == "rate" and " per " in header)
            )
            renamed |= bool(noun and noun.is_count and among(about.head, "yield"))
            same = (
                noun and noun.is_count and _concept(noun.head) and _concept(noun.head) == _concept(about.head)
            )
            if agrees or (alone and (same or (about.is_measure and renamed))):
                return about
        if noun is None:
            return None
        if own <= said and " as a " not in topic.title:
            # Under "Sales of robots", a column of "Robots" holds sales.
            return noun if noun.is_measure or not mentions(topic.title, "high", "mass", "money") else None
        heads = (noun_of(self.setting.label(self.other, at)) for at in self.sheet.items(self.other)[:8])
        if mentions(topic.title, "high", "large", "mass"):
            return None
        if not alone and all(head and head.is_measure for head in heads):
            return noun
        over_time = "time" in (table.order, table.column_order)
        return noun if alone and not over_time else None

    def _fits(self, noun: Noun, shares: bool) -> bool:
        """Would a reader take the values for so much of this noun, as they are?"""
        setting = self.setting
        unit = setting.typeset.unit(self.sheet.index, self.cells[0].column)
        about = f"{setting.topic.text} {self.name} {unit}"
        if (mentions(about, "change") and not mentions(noun.core, "change")) or self.column.measure == "rank":
            return False
        if min(self.values.values()) < 0 and not among(noun.head, "signed"):
            return False
        relative = {"per", "index"} & set(
            grammar.tokens(f"{self.name} {unit} {' '.join(setting.topic.asides)}")
        )
        summed = noun.is_summed
        if summed and relative and not relative & set(grammar.tokens(noun.text)):
            return False
        if self.unit == "%" or self.setting.typeset.in_hundredths(self.cells[0]):
            if shares:
                return summed or among(noun.head, "use")
            vague = (
                noun.head in ("percentage", "proportion", "share")
                and " " not in noun.core
                and " of " not in noun.tail
            )
            return noun.is_measure and not summed and not vague and not among(noun.head, "priced")
        plain = (self.unit or "").partition("{")[0].strip() in ("", "k", "mn", "bn", noun.head)
        return noun.is_measure or (
            noun.is_count and plain and (self.column.measure == "amount" or " per " in noun.tail)
        )


def _concept(word: str) -> str:
    return next((sense.concept.name for sense in terms().get((singular(word),), ())), "")
