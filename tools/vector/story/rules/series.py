"""Findings in a grid of rows by several series: who is first everywhere, and where they differ most."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from showtable.tools.vector.story.claims import Cells, Claim, Compares, Counts, Figure, Ranks
from showtable.tools.vector.story.english.grammar import (
    Phrase,
    among,
    head_and_tail,
    mentions,
    plural_of,
    stems,
    tokens,
)
from showtable.tools.vector.story.english.labels import Label, is_people
from showtable.tools.vector.story.english.lexicon import is_mostly
from showtable.tools.vector.story.english.topic import Noun, noun_of
from showtable.tools.vector.story.model import Story
from showtable.tools.vector.story.rules.facts import share_stories, stated
from showtable.tools.vector.story.rules.leaders import Kind, kind_sentences, measure_of, where
from showtable.tools.vector.story.rules.run import Run

_MOST_SERIES = 16


def _qualifies(name: Label, noun: Noun) -> bool:
    """As in "industrial GDP" and "alcohol use"."""
    return not noun.is_count and (
        is_mostly(name.text, "a") or (among(noun.head, "compounded") and is_mostly(name.text, "n"))
    )


class Grid:
    def __init__(self, runs: list[Run]) -> None:
        self.runs, self.first, self.setting = runs, runs[0], runs[0].setting
        heads = self.first.sheet.table.rows
        self.rows = [at for at in self.first.values if heads[at].kind != "other"]
        self.across = Run(
            self.setting, "columns", self.rows[0] if self.rows else 0, [run.across for run in runs]
        )
        cast, topic = self.across.cast, self.setting.topic
        by = topic.by or next((aside[3:].lower() for aside in topic.asides if aside.startswith("by ")), "")
        names = [self.name(run) for run in runs[:8]]
        self.people = any(is_people((tokens(name.text) or ("",))[-1]) for name in names[:2])
        bands = all(name.form == "band" or "age" in tokens(name.text) for name in names)
        ages = bands and (
            "age" in tokens(f"{by} {names[0].text}") or bool(re.match(r"1\d\D+\d\d$", names[0].text))
        )
        named = by if by.replace(" ", "").isalpha() and by.count(" ") < 2 and not among(by, "vacuous") else ""
        self.sort = cast.places or ("age group" if ages else "group" if self.people else "")
        """What the series are, if they are populations."""
        kind = Kind(self.first).noun
        self.ranked = bool(kind and among(kind.head, "ranked"))
        rows_named = self.ranked or stems(self.setting.header) & (stems(topic.title) - stems(by))
        if not self.sort and rows_named and not stems(named) & stems(self.setting.header):
            self.sort = named

    def name(self, run: Run) -> Label:
        return self.across.label(run.across)

    def stories(self) -> Iterator[Story]:
        if len(self.rows) < 2 or len(self.runs) > _MOST_SERIES or not self.setting.speaks:
            return
        if not (
            self.sort
            or (len(self.rows) == 2 and among(self.first.label(self.rows[0]).text, "people"))
            or self.first.sheet.table.order == "ordinal"
            or self.first.is_size
            or self.first.is_whole
            or measure_of(self.first)
        ):
            return
        if self.first.unit == "%" and self.across.is_whole and not self.first.is_whole:
            yield from self._stacks()
            return
        if self.first.cast.places and self.across.cast.places:
            yield from self._flow()
            return
        yield from self._two_wholes()
        pair, totals = len(self.runs) == 2, [sum(run.values.values()) for run in self.runs]
        yield from self._one_above() if pair else ()
        if (
            pair
            and not self.sort
            and all(run.is_whole for run in self.runs)
            and math.isclose(totals[0], totals[1], rel_tol=0.05)
        ):
            yield from self._widest_gap(alike=True)
        yield from () if self.first.cast.sort("stated") else self._first_everywhere()
        if self.ranked:
            yield from (told for told in self._highest() if told.kind == "leader")
        yield from self._widest_gap() if pair else ()
        yield from self._highest()

    def _top(self, run: Run) -> int:
        return max((at for at in self.rows if at in run.values), key=run.values.__getitem__, default=-1)

    def _flow(self) -> Iterator[Story]:
        run = max(self.runs, key=lambda run: run.values.get(self._top(run), 0))
        top = self._top(run)
        a, b = run.phrase(top), self.name(run).phrase
        if a and b and mentions(self.setting.header, "start") and (said := stated(run, top)):
            route = f"within {a.text}" if a == b else f"from {a.text} to {b.text}"
            claim = Ranks(claim="ranks", who=run.names(top), by=run.figure())
            yield Story("leader", f"the largest flow is {route}", (run.ref(top),), (claim, said[1]), route)

    def _two_wholes(self) -> Iterator[Story]:
        a, b = self.runs[:2]
        nouns = [noun for run in (a, b) if (noun := noun_of(run.title)) and noun.is_summed and run.is_whole]
        shared = [at for at in self.rows if at in b.values]
        if len(nouns) < 2 or a.unit != "%" or self.sort or not shared:
            return
        at = max(shared, key=lambda at: abs(a.values[at] - b.values[at]))
        if (who := a.phrase(at)) and (one := stated(a, at)) and (two := stated(b, at)) and one[0] != two[0]:
            for first, second in ((noun.text for noun in nouns), (noun.head for noun in nouns)):
                sentence = f"{who.does('account for')} {one[0]} of {first} but {two[0]} of {second}"
                if first != second:
                    yield Story("widest_gap", sentence, (a.ref(at), b.ref(at)), (one[1], two[1]), who.text)

    def _every(self) -> str:
        a, b = (self.name(run) for run in self.runs[:2])
        if len(self.runs) > 2:
            return f"in every {self.sort}" if self.sort else "across the board"
        if self.sort and a.phrase and b.phrase and len(a.text + b.text) < 26:
            return f"{'in' if self.across.cast.places else 'for'} both {a.text} and {b.text}"
        return f"in both {plural_of(self.sort)}" if self.sort else "on both counts"

    def _first_everywhere(self) -> Iterator[Story]:
        top = self._top(self.first)
        if any(self._top(run) != top for run in self.runs):
            return
        label = self.first.label(top).as_thing
        claims = tuple(Ranks(claim="ranks", who=run.names(top), by=run.figure()) for run in self.runs)
        told = Story("leader", "", tuple(run.ref(top) for run in self.runs), claims, label.text)
        sentences = (
            list(kind_sentences(self.first.of_group(), top))
            if self.sort or (len(self.runs) > 2 and (self.ranked or self.first.is_whole))
            else []
        )
        kind = Kind(self.first).noun
        if label.phrase and kind and among(kind.head, "used", "listed") and not self.setting.is_grave:
            sentences.append(f"{label.phrase.does('are')} the top {kind.head}")
        if label.text and self.sort and self.first.sheet.table.order == "rating":
            sentences.append(f"the most common answer: {self.first.quote(top)}")
        for sentence in sentences:
            front, colon, back = sentence.partition(": ")
            yield replace(told, headline=f"{front} {self._every()}{colon}{back}")

    def _one_above(self) -> Iterator[Story]:
        top = self._top(self.first)
        high, low = sorted(self.runs, key=lambda run: -run.values.get(top, 0))
        a, b = self.name(high).phrase, self.name(low).phrase
        if not (a and self.sort) or len(self.rows) < 3:
            return
        test = Compares(claim="compares", figure=high.figure(), relation="more", than=low.figure())
        told = Story(
            "column_sweep",
            "",
            high.cells,
            (Counts(claim="counts", test=test, count="all"),),
            a.text,
            low.cells,
        )
        by = "in" if self.across.cast.places else "for"
        noun = high.subject(own_name=False)
        measures = [
            word for word in tokens(self.setting.topic.title) if among(word, "mass") and high.unit != "%"
        ]
        noun = Noun(measures[0]) if len(measures) == 1 and not (noun and noun.head == measures[0]) else noun
        each = self.first.cast.places or self.first.cast.sort("owner", "slice") or self.setting.header.lower()
        if noun and not noun.tail and is_mostly(each, "n") and not among(each, "vacuous") and b:
            each = "age group" if each == "age" else each
            subject = noun.phrase.does("are")
            yield replace(told, headline=f"{subject} higher {by} {a.text} than {by} {b.text} in every {each}")
        elif b and high.unit == "%" and self.ranked and (kind := Kind(self.first).noun):
            by = "in" if by == "in" else "by" if self.people else ""
            sentence = f"every {kind.head} is named more often {by} {a.text} than {by} {b.text}"
            yield from [replace(told, headline=sentence)] * bool(by and high.of_group().is_tally)
        elif b and a.plural and high.unit == "%" and self.people and not self.setting.is_grave:
            for than in (f" than {b.text}", ""):
                yield replace(told, headline=f"{a.text} score higher{than} on every measure")

    def _widest_gap(self, alike: bool = False) -> Iterator[Story]:
        a, b = self.runs
        shared = [at for at in self.rows if at in b.values]
        if len(shared) < 2:
            return
        at = max(shared, key=lambda at: abs(a.values[at] - b.values[at]))
        gap = a.figure(take="gap", against=Cells(columns=[b.name]))
        claims: tuple[Claim, ...] = (Ranks(claim="ranks", who=a.names(at), by=gap),)
        label, one, two = a.label(at), self.name(a), self.name(b)
        told = Story("widest_gap", "", (a.ref(at), b.ref(at)), claims, label.text)
        x, y, place = stated(a, at), stated(b, at), where(a, at)
        if not x or not y:
            return
        told = replace(told, claims=(*claims, x[1], y[1]))
        whose = [where(self.across, run.across, self.sort) or "" for run in self.runs]
        if self.sort and all(whose) and label.form == "deed" and a.unit == "%" and a.tells_deeds(label.text):
            first, second = (
                re.sub("^at ages?", "of those aged", re.sub("^among", "of", words)) for words in whose
            )
            yield replace(told, headline=f"{x[0]} {first} {label.text}, against {y[0]} {second}")
        named = one.phrase and two.phrase and " and " not in one.text + two.text
        label = label.as_thing
        told = replace(told, accent=label.text)
        if self.sort and label.phrase and not a.cast.named:
            for who in [f"{one.text} and {two.text}"] * bool(named) + [f"the two {plural_of(self.sort)}"]:
                yield replace(told, headline=f"{who} differ most on {label.text}")
        named = named and not alike
        alike = bool(
            alike
            or self.sort
            or mentions(self.setting.topic.text, "contrast")
            or (a.unit == "%" and (one.text + two.text).count(" ") < 2)
        )
        if alike and named and place:
            yield replace(told, headline=f"the gap between {one.text} and {two.text} is widest {place}")
        if alike and place:
            yield replace(told, headline=f"the gap is widest {place}, at {x[0]} against {y[0]}")

    def _stacks(self) -> Iterator[Story]:
        """Each row is a whole: the part that is largest in all of them, or else the one that varies most."""
        sheet = self.first.sheet
        parts = [run for run in self.runs if sheet.table.columns[run.across].kind != "other"] or self.runs
        kind = Kind(self.first).noun
        tops = {max(parts, key=lambda run: run.values.get(at, 0)) for at in self.rows}
        rows = (
            self.first.cast.places
            or self.first.cast.sort("owner", "slice")
            or (kind.head if kind else "case")
        )
        if len(tops) == 1 and (part := self.name(run := next(iter(tops)))).form in ("thing", "quality"):
            claims = tuple(
                Ranks(claim="ranks", who=[run.name], among="columns", by=self._row(at)) for at in self.rows
            )
            verb = (
                part.phrase.does("have the largest share")
                if part.phrase and not is_mostly(part.text, "a")
                else f"the {part.text} share is the largest"
            )
            yield Story("majority", f"{verb} in every {rows}", run.cells, claims, part.text)
        run = max(parts, key=lambda run: max(run.values.values()) - min(run.values.values()))
        part, top = self.name(run), self._top(run)
        if top >= 0 and (place := where(run, top)) and (said := stated(run, top)) and part.text:
            ranks = Ranks(claim="ranks", who=run.names(top), by=run.figure())
            subject = f"the share of {part.text}" if part.plural else f"the {part.text} share"
            if part.phrase and head_and_tail(part.text)[1]:
                subject = part.text
            if (
                part.form in ("thing", "quality")
                and "," not in part.text
                and (part.text.count(" ") < 3 or subject == part.text)
            ):
                verb = "are" if part.plural and subject == part.text else "is"
                sentence = f"{subject} {verb} highest {place}, at {said[0]}"
                yield Story(
                    "highest", sentence, (run.ref(top),), (ranks, said[1]), run.label(top).as_thing.text
                )

    def _row(self, at: int) -> Figure:
        return Figure(rows=self.first.names(at), table=self.first.sheet.index, group=self.setting.group)

    def _highest(self) -> Iterator[Story]:
        """The first series' largest, where series are measures; else the largest figure of all."""
        run = max(self.runs, key=lambda run: run.values.get(self._top(run), 0))
        noun = run.subject(own_name=False)
        if not (self.sort or (noun and _qualifies(self.name(run), noun))):
            run = self.first
        top, name = self._top(run), self.name(run)
        if top < 0 or not (said := stated(run, top)):
            return
        label, ranks = run.label(top).as_thing, Ranks(claim="ranks", who=run.names(top), by=run.figure())
        told = Story("highest", "", (run.ref(top),), (ranks, said[1]), label.text)
        if self.sort and (whose := where(self.across, run.across, self.sort)):
            for fact in share_stories(run.of_group(), [top]):
                yield replace(fact, headline=f"{whose}, {fact.headline}")
            for sentence in kind_sentences(run.of_group(), top):
                front, colon, back = sentence.partition(": ")
                yield replace(told, kind="leader", headline=f"{front} {whose}{colon}{back}")
        elif (place := where(run, top)) and (run.cast.named or label.form == "band"):
            subject = measure_of(run)
            if subject:
                yield replace(told, headline=f"{subject.does('are')} highest {place}")
            elif (noun := run.subject(own_name=False)) and " " not in name.text and _qualifies(name, noun):
                subject = Phrase(f"{name.text} {noun.core.rpartition(' ')[2]}", noun.phrase.plural)
                yield replace(told, headline=f"{subject.does('are')} highest {place}")
            elif (
                name.phrase
                and run.cast.named
                and not run.is_generic
                and is_mostly(name.text.rpartition(" ")[2], "n", "p")
            ):
                at = f", at {said[0]}"
                yield replace(told, headline=f"{name.phrase.does('are')} highest {place}{at}")
        elif self.ranked and {"first", "highest", "top"} & set(tokens(run.name)):
            for sentence in kind_sentences(run.of_group(), top):
                yield replace(told, headline=sentence)
