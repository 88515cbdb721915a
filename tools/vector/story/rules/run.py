"""One run of values, and the words that can be used of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from showtable.tools.tables.model import CellRef, Column
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.story.claims import Axis, Cells, Figure, Take
from showtable.tools.vector.story.claims.cells import Sheet
from showtable.tools.vector.story.english import grammar
from showtable.tools.vector.story.english.grammar import Phrase, among, is_plural, mentions, stems
from showtable.tools.vector.story.english.numbers import Period, period
from showtable.tools.vector.story.english.topic import Noun, Topic, noun_of
from showtable.tools.vector.subject.lexicon import singular, terms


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

    def phrase(self, label: str) -> Phrase | None:
        label = grammar.tidy(label)
        if self.common:
            thing = grammar.thing_of(label)
            return thing._replace(plural=False) if thing and "department" in self.sorts else thing
        proper = all(not word[0].islower() or len(word) < 4 for word in label.split())
        known = (
            self.named or grammar.is_brand(label) or not any(map(grammar.is_common, grammar.tokens(label)))
        )
        name = grammar.name_of(label) if proper and known else None
        return name._replace(plural=True) if name and self.sort("team") and label.endswith("s") else name


@dataclass
class Setting:
    sheet: Sheet
    typeset: Typesetter
    topic: Topic
    speaks: bool
    """Sentences may be written: the table is in English, and is the only one."""
    highlight: frozenset[CellRef] = frozenset()

    @cached_property
    def header(self) -> str:
        column = self.sheet.table.label_column
        return "" if column is None else self.typeset.cell(self.sheet.ref(-1, column))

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
        return Cast([self.label(axis, at) for at in self.sheet.items(axis)[:8]], sorts)


class Run:
    """The values down one column or along one row, without forecasts and part periods."""

    def __init__(self, setting: Setting, axis: Axis, across: int, along: Sequence[int]) -> None:
        self.setting, self.sheet, self.axis, self.across = setting, setting.sheet, axis, across
        self.other: Axis = "columns" if axis == "rows" else "rows"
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

    def phrase(self, at: int) -> Phrase | None:
        return self.cast.phrase(self.setting.label(self.axis, at)) if self.setting.speaks else None

    def period(self, at: int) -> Period | None:
        header = self.setting.header if self.axis == "rows" else ""
        heads = self.sheet.heads(self.axis)
        years = (heads[next(reversed(self.values))].time or 0) - (heads[next(iter(self.values))].time or 0)
        long = years > 1.5 and (heads[at].time or 0) > 1000
        label = self.setting.label(self.axis, at)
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
        return {self.axis: self.names(*ats), self.other: [self.name], "table": self.sheet.index}

    def printed(self, at: int) -> str:
        return self.setting.typeset.number(self.values[at], self.ref(at), in_full=True)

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
        noun = noun if noun and (noun.is_measure or noun.is_count) else None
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
        bare = (self.unit or "").partition("{")[0].strip() in ("", "k", "mn", "bn", noun.head)
        return noun.is_measure or (
            noun.is_count and bare and (self.column.measure == "amount" or " per " in noun.tail)
        )


def _concept(word: str) -> str:
    return next((sense.concept.name for sense in terms().get((singular(word),), ())), "")
