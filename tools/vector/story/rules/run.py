"""One run of values, and the words that can be used of it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.model import CellRef, Column
from showtable.tools.tables.parse.units import is_currency
from showtable.tools.tables.shape.words import is_said
from showtable.tools.vector.story.claims import Axis, Cells, Figure, Take
from showtable.tools.vector.story.claims.cells import Block
from showtable.tools.vector.story.english import grammar
from showtable.tools.vector.story.english.grammar import Phrase, among, is_plural, mentions, relations, stems
from showtable.tools.vector.story.english.labels import Label, bare, is_people, label_of, mid_sentence
from showtable.tools.vector.story.english.numbers import Period, period
from showtable.tools.vector.story.english.topic import Noun, noun_of
from showtable.tools.vector.story.rules.setting import Cast, Setting
from showtable.tools.vector.subject.lexicon import singular

_OF_PEOPLE = re.compile(
    r"(?:%|share|percent(?:age)?|proportion) of ((?:[\w.]+ ){0,2}?\w+s|people|(?:wo)?men)\)?$", re.IGNORECASE
)
_SI_UNIT = re.compile(r"[kMGT](?:Wh?|t|J)")


class Run:
    """The values down one column or along one row, without forecasts and part periods."""

    def __init__(self, setting: Setting, axis: Axis, across: int, along: Sequence[int]) -> None:
        self.setting, self.sheet, self.axis, self.across = setting, setting.sheet, axis, across
        self.other: Axis = "columns" if axis == "rows" else "rows"
        self.own_name = axis == "rows"
        """Its name says what the values measure, rather than whose they are."""
        table = self.sheet.table
        self._filled: list[int] = []
        self.values: dict[int, float] = {}
        units = set()
        rows, statuses = table.rows, [column.status for column in table.columns]
        for at in along:
            r, c = (at, across) if axis == "rows" else (across, at)
            row = rows[r]
            if quantity := row.cells[c].quantity:
                self._filled.append(at)
                if row.status == statuses[c] == "actual":
                    self.values[at] = quantity.value
                    units.add(quantity.unit)
        self.unit = units.pop() if len(units) == 1 else None

    @cached_property
    def refs(self) -> dict[int, CellRef]:
        t, down, across = self.sheet.index, self.axis == "rows", self.across
        return {at: CellRef(t, at, across) if down else CellRef(t, across, at) for at in self._filled}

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

    def who(self, at: int) -> Phrase | None:
        return self.cast.who(self.setting.label(self.axis, at)) if self.setting.speaks else None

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
        if words and self.unit == "%" and all(among(word, "aim") for word in words):
            return self.is_whole  # The share for whom each is the priority.
        if any(not among(word, "generic", "use", "liked", "asked", "people", "tallied") for word in words):
            return False
        if mentions(header, "averaged") or among(self.sheet.table.computed.partition(" ")[0], "averaged"):
            return False
        subject = topic.subject.head if topic.subject else ""
        changes = among(subject, "change") or mentions(" ".join(topic.asides), "change")
        alone = len(self.sheet.table.value_columns) == len(self.sheet.item_columns)
        return bool(self.counted) or not (changes and alone) or (self.unit == "%" and self.is_whole)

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
        """The largest is the most of something, and not the slowest or the worst placed."""
        return self.column.better != "lower" and (
            self.unit == "%" or self.is_money or (self.counts and self.is_tally)
        )

    @property
    def in_hundreds(self) -> bool:
        """Percentages, with or without their sign."""
        return self.unit == "%" or (self.is_whole and 99 <= sum(self.values.values()) <= 101)

    @property
    def is_duration(self) -> bool:
        unit = self.setting.typeset.unit(self.sheet.index, self.cells[0].column)
        return among(unit, "duration") or among((self.unit or "").partition("{")[0].strip(), "duration")

    @property
    def counts(self) -> bool:
        """The values are numbers of things or people."""
        unitless = not (self.unit or "").partition("{")[0] and self.column.measure == "amount"
        words = (word for word in grammar.tokens(self.name) if is_plural(word) or not among(word, "replied"))
        return unitless and mentions(" ".join(words), "tallied", "people")

    @cached_property
    def counted(self) -> str:
        """Who the percentages are of, where the header says."""
        found = _OF_PEOPLE.search(self.name if self.own_name else self.setting.topic.text)
        return mid_sentence(found[1]) if found and is_people(found[1].rpartition(" ")[2]) else ""

    def tells_deeds(self, deed: str) -> bool:
        """Is a verb in a label what people do, rather than their aim, their reason or a use of time?"""
        about = f"{self.setting.topic.text} {self.setting.header}"
        hedged = mentions(deed.partition(" ")[0], "auxiliary", "unreal", "reporting")
        plain = (self.cast.deeds or " " in deed) and (bool(self.counted) or not mentions(about, "spent"))
        return hedged or (
            plain
            and not mentions(about, "unreal")
            and not any(among(w, "ranked") for w in grammar.tokens(about))
        )

    def period(self, at: int) -> Period | None:
        header = self.setting.header if self.axis == "rows" else ""
        heads = self.sheet.heads(self.axis)
        reach = (heads[next(reversed(self.values))].time or 0) - (heads[next(iter(self.values))].time or 0)
        long = reach > 1.5 and (heads[at].time or 0) > 1000
        label = bare(self.setting.label(self.axis, at))
        if (
            self.axis == "columns"
            and re.findall(r"\d+", label) == [f"{heads[at].time or 0:g}"]
            and all(head.time is None or head.time.is_integer() for head in heads)
        ):
            label = f"{heads[at].time:g}"  # "2022 burglaries"
        if not self.setting.speaks:
            return None
        return period(label, header, long) or (self._year(at) if heads[at].time else None)

    def _year(self, at: int) -> Period | None:
        """For "April to June 2013", if each period is in a year of its own."""
        years = {each: re.findall(r"\b[12]\d{3}\b", self.names(each)[0]) for each in self.refs}
        apart = len({found[0] for found in years.values() if len(found) == 1}) == len(years)
        return period(years[at][0], "") if apart else None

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
        value = self.sheet.quantity(*self.ref(at)[1:]).value
        typeset, ref = self.setting.typeset, self.ref(at)
        if abs(value) >= 0.1 and self.unit != "%" and not typeset.in_hundredths(ref):
            value = round(value, 2)
        zeros = r"\.0+(?!\d)" if self.is_money else r"\.0+(?!\d)|(?<=\.[1-9])0+(?!\d)|(?<=\.\d\d)0+(?!\d)"
        return re.sub(zeros, "", typeset.number(value, ref, in_full=True))

    @property
    def has_gaps(self) -> bool:
        return any(at not in self.refs for at in self.sheet.items(self.axis, self.setting.group))

    @property
    def is_money(self) -> bool:
        return any(map(is_currency, (self.unit or "").split()))

    @property
    def has_ratios(self) -> bool:
        name = self.name * (self.axis == "rows" or label_of(self.name).form != "deed")  # "Increase quality"
        changes = mentions(f"{self.setting.topic.text} {name}", "change")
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
        average = next((word for word in grammar.tokens(header) if among(word, "averaged")), "")
        matters = about and (average == "median" or about.is_summed)
        if about and average and matters and not mentions(about.text, "averaged"):
            core = f"{average.replace('avg', 'average')} {about.core.removeprefix('total ')}"
            about = replace(about, core=core) if about.is_measure else None
        if not own:
            return about
        over_time = "time" in (table.order, table.column_order)
        # "Days between crimes" are not crime, and a wage index is not a wage, though it moves with it.
        own |= (relations(header) - relations(topic.text)) | (
            stems(header) & {"index"} if not over_time else set()
        )
        noun = noun_of(header)
        if noun and is_plural(noun.head) and not among(noun.head, "kind"):
            noun = replace(noun, counted=True)  # Over numbers, "Goals" are scored, not set.
        places = noun and is_plural(noun.head) and among(noun.head, "place")
        noun = noun if noun and (noun.is_measure or noun.is_count) and not places else None
        alone = len(self.sheet.items(self.other)) == 1
        if about and (about.is_measure or about.is_count):
            agrees = own <= stems(about.text) and (alone or singular(about.head) in stems(header))
            # A header that says more than the topic, such as "median" or "raised", measures something else.
            units = stems(f"{self.setting.typeset.unit(self.sheet.index, self.cells[0].column)} {self.unit}")
            extra = {word for word in own - said - units if not among(word, "measured", "portion")}
            unit, of, _ = header.lower().removeprefix("total ").partition(" of ")
            if (of and among(unit, "measured")) or _SI_UNIT.fullmatch(header) or grammar.is_country(header):
                extra = set()  # It gives the unit or the place: "Litres of pure alcohol".
            small_print = set(grammar.tokens(self.name.partition(" (")[2])) - said
            if noun and noun.head != about.core and any(among(word, "valued") for word in small_print):
                return noun  # "Wage (current $)" is not the topic's real wage.
            renamed = not extra or (about.head == "rate" and " per " in header)
            renamed |= bool(noun and noun.is_count and among(about.head, "yield"))
            # Under "Deaths from floods", "Fatalities" is another word for them.
            agrees |= alone and among(header, "events") and is_said(header, about.core)
            if agrees or (alone and about.is_measure and renamed):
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
        return noun if alone and not over_time else None

    def _fits(self, noun: Noun, shares: bool) -> bool:
        """Would a reader take the values for so much of this noun, as they are?"""
        setting = self.setting
        unit = setting.typeset.unit(self.sheet.index, self.cells[0].column)
        about = f"{setting.topic.text} {self.name} {unit}"
        if self.is_duration and mentions(noun.core, "speed"):
            return False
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
            front = grammar.tokens(noun.core)[:-1]
            vague = among(noun.head, "portion") and (
                any(among(word, "frame", "portion") for word in front) if front else " of " not in noun.tail
            )
            return noun.is_measure and not summed and not vague and not among(noun.head, "priced")
        plain = (self.unit or "").partition("{")[0].strip() in ("", "k", "mn", "bn", noun.head)
        return noun.is_measure or (
            noun.is_count and plain and (self.column.measure == "amount" or " per " in noun.tail)
        )


def naming_subject(runs: list[Run]) -> list[Run]:
    """The series that say they are the topic's measure, where another is a measure of its own."""
    about = runs[0].setting.topic.subject
    named = [run for run in runs if about and about.is_measure and stems(about.head) <= stems(run.title)]
    others = (noun_of(bare(run.title)) for run in runs if run not in named)
    return named if any(noun and noun.is_measure for noun in others) else []
