"""Findings in a grid of rows by several series: who is first everywhere, and where they differ most."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from showtable.tools.vector.story.claims import Cells, Claim, Compares, Counts, Figure, Is, Ranks
from showtable.tools.vector.story.english.grammar import (
    Phrase,
    among,
    head_and_tail,
    is_plural,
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
from showtable.tools.vector.story.rules.plain import in_every
from showtable.tools.vector.story.rules.run import Run

_MOST_SERIES = 16
_WIDE = 10
"""A gap of so many points between two groups is news."""
_TWO_GROUPS = re.compile(r"(?:(?<=of )|(?<=between ))\w+ (?:and|vs\.?) \w+ (\w+)")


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
        if not self.sort and self.ranked and 2 * sum(name.plural for name in names) > len(names):
            self.sort = "group"

    def name(self, run: Run) -> Label:
        label = self.across.label(run.across)
        for paired in _TWO_GROUPS.finditer(self.setting.topic.about):
            if is_people(paired[1]) and label.text in paired[0].split()[:3:2]:
                return Label("thing", f"{label.text} {paired[1]}", True)  # Of "small and large firms"
        return label._replace(text=label.text.removesuffix(" share"))

    def stories(self) -> Iterator[Story]:
        if len(self.rows) < 2 or len(self.runs) > _MOST_SERIES or not self.setting.speaks:
            return
        yield from self._by_answer() if self.sort and self.first.sheet.table.order == "rating" else ()
        if not (
            self.sort
            or (len(self.rows) == 2 and among(self.first.label(self.rows[0]).text, "people"))
            or self.first.sheet.table.order == "ordinal"
            or self.first.is_size
            or self.first.is_whole
            or measure_of(self.first)
        ):
            return
        seasons = self.first.sheet.table.column_order == "time"
        last = Run(self.setting, "columns", self.rows[-1], [run.across for run in self.runs])
        stacked = seasons or (self.across.is_whole and sum(last.values.values()) > 90)
        if self.first.unit == "%" and stacked and not self.first.is_whole:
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
            and not self._has_majority(self._top(self.first))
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

    def _has_majority(self, at: int) -> bool:
        """In wholes that are much alike, as a wide gap would be the greater news."""
        first, last = self.first.values, self.runs[-1].values
        if self.first.unit != "%" or any(abs(first[r] - last.get(r, 0)) >= _WIDE for r in first):
            return False
        return all(run.is_whole and 2 * run.values.get(at, 0) > sum(run.values.values()) for run in self.runs)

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

    def _every(self) -> Iterator[str]:
        a, b = (self.name(run) for run in self.runs[:2])
        if (
            len(self.runs) == 2
            and (self.sort or self.first.is_whole)
            and a.phrase
            and b.phrase
            and len(a.text + b.text) < 26
        ):
            yield f" {'in' if self.across.cast.places else 'for'} both {a.text} and {b.text}"
        yield f" {in_every(len(self.runs), self.sort)}"
        yield from [""] * (not self.sort)

    def _first_everywhere(self) -> Iterator[Story]:
        top = self._top(self.first)
        if any(self._top(run) != top for run in self.runs):
            return
        label = self.first.label(top).as_thing
        claims: tuple[Claim, ...] = tuple(
            Ranks(claim="ranks", who=run.names(top), by=run.figure()) for run in self.runs
        )
        if self._has_majority(top):
            shares = (run.figure(top, take="share") for run in self.runs)
            claims += tuple(Is(claim="is", figure=share, relation="over", value=50) for share in shares)
        told = Story("leader", "", tuple(run.ref(top) for run in self.runs), claims, label.text)
        sentences = (
            list(kind_sentences(self.first.of_group(), top))
            if self.sort or (len(self.runs) > 2 and (self.ranked or self.first.is_whole))
            else []
        )
        kind = Kind(self.first).noun
        if label.phrase and kind and among(kind.head, "used", "listed") and not self.setting.is_grave:
            sentences.append(f"{label.phrase.does('are')} the top {kind.head}")
        if label.phrase and self._has_majority(top):
            sentences.append(label.phrase.does("make up the majority"))
        if label.text and self.sort and self.first.sheet.table.order == "rating":
            sentences.append(f"the most common answer: {self.first.quote(top)}")
        for sentence in sentences:
            front, colon, back = sentence.partition(": ")
            yield from (replace(told, headline=f"{front}{every}{colon}{back}") for every in self._every())

    def _by_answer(self) -> Iterator[Story]:
        """Groups that answered on one scale: the most and the least at its keen end."""
        at, answer = self.rows[0], self.first.quote(self.rows[0])
        runs = sorted((run for run in self.runs if at in run.values), key=lambda run: run.values[at])
        if self.first.unit != "%" or len(runs) < 2 or not mentions(answer, "strong", "opinion", "feeling"):
            return
        high, low = runs[-1], runs[0]
        x, y, whose = stated(high, at), stated(low, at), self._whose(high, low)
        if x and y and all(whose) and high.values[at] - low.values[at] >= _WIDE:
            last = answer.rpartition(" ")[2]
            verb = "" if last.endswith(("agree", "approve")) else "are " if among(last, "feeling") else "say "
            said = f"“{answer}”" if verb == "say " else answer
            sentence = f"{x[0]} {whose[0]} {verb}{said}, against {y[0]} {whose[1]}"
            yield Story("rating", sentence, (high.ref(at), low.ref(at)), (x[1], y[1]), x[0])

    def _whose(self, *runs: Run) -> list[str]:
        """As each follows a percentage: "of women", "of those aged 18–24", "in Spain"."""
        places = (where(self.across, run.across, self.sort) or "" for run in runs)
        return [re.sub("^at ages?", "of those aged", re.sub("^among", "of", words)) for words in places]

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
            for each in (kind.text, kind.head) if by and high.of_group().is_tally else ():
                sentence = f"every {each} is named more often {by} {a.text} than {by} {b.text}"
                yield replace(told, headline=sentence)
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
        whose = self._whose(a, b)
        if self.sort and all(whose) and label.form == "deed" and a.unit == "%" and a.tells_deeds(label.text):
            yield replace(told, headline=f"{x[0]} {whose[0]} {label.text}, against {y[0]} {whose[1]}")
        named = one.phrase and two.phrase and " and " not in one.text + two.text
        label = label.as_thing
        told = replace(told, accent=label.text)
        for paired in _TWO_GROUPS.finditer(self.setting.topic.about):
            if is_people(paired[1]) and label.phrase and not (a.cast.named or a.cast.sort("slice")):
                yield replace(told, headline=f"{paired[0]} differ most on {label.text}")
        if self.sort and label.phrase and not a.cast.named:
            for who in [f"{one.text} and {two.text}"] * bool(named) + [f"the two {plural_of(self.sort)}"]:
                yield replace(told, headline=f"{who} differ most on {label.text}")
        named = named and not alike
        alike = bool(
            alike
            or self.sort
            or mentions(self.setting.topic.text, "contrast")
            or any(column.kind == "change" for column in a.sheet.table.columns)
            or (a.unit == "%" and (one.text + two.text).count(" ") < 2)
        )
        if alike and named and place:
            yield replace(told, headline=f"the gap between {one.text} and {two.text} is widest {place}")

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
        about = self.setting.topic.subject
        for run in parts if about and len(about.head) > 5 else ():  # "Adopted", under "Adoption of AI"
            top = self._top(run)
            kin = about and " " not in run.title and run.title.lower().startswith(about.head[:5])
            if about and kin and top >= 0 and (place := where(run, top)) and (said := stated(run, top)):
                ranks = Ranks(claim="ranks", who=run.names(top), by=run.figure())
                subject = Phrase(about.text, is_plural(about.head))
                sentence = f"{subject.does('are')} highest {place}, at {said[0]}"
                yield Story("highest", sentence, (run.ref(top),), (ranks, said[1]), run.label(top).text)
        banded = sheet.table.column_order == "ordinal"
        varied = sorted(parts, key=lambda run: min(run.values.values()) - max(run.values.values()))
        for run in parts[-1:] if banded else varied[:3]:
            part, top = self.name(run), self._top(run)
            if (
                top < 0
                or not (place := where(run, top))
                or not (said := stated(run, top))
                or "," in part.text
            ):
                continue
            cases = part.phrase and " " in part.text and mentions(self.setting.topic.text, "people")
            if part.phrase and head_and_tail(part.text)[1]:
                opening = f"{part.phrase.does('are')} highest"
            elif part.form == "band" and part.text.count(" ") < 3:
                opening = f"the share in the {part.text} band is highest"
            elif cases and not part.plural and not mentions(self.setting.topic.text, "spent"):
                opening = f"the share with {part.text} is highest"
            elif part.form in ("thing", "quality") and part.text.count(" ") < 3:
                opening = (
                    f"the share of {part.text} is highest"
                    if part.plural
                    else f"the {part.text} share is highest"
                )
            else:
                continue
            ranks = Ranks(claim="ranks", who=run.names(top), by=run.figure())
            sentence, accent = f"{opening} {place}, at {said[0]}", run.label(top).as_thing.text
            yield Story("highest", sentence, (run.ref(top),), (ranks, said[1]), accent)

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
            # Columns that are no populations may hold ratings, and not how many chose each row.
            chosen = self.people or self.ranked or run.is_whole or whose.startswith(("in ", "at "))
            for sentence in kind_sentences(run.of_group(), top) if chosen else ():
                yield replace(told, kind="leader", headline=f"{whose}, {sentence}")
        elif (place := where(run, top)) and (run.cast.named or label.form == "band"):
            subject = measure_of(run)
            if subject:
                yield replace(told, headline=f"{subject.does('are')} highest {place}")
            elif (noun := run.subject(own_name=False)) and " " not in name.text and _qualifies(name, noun):
                subject = Phrase(f"{name.text} {noun.core.rpartition(' ')[2]}", noun.phrase.plural)
                yield replace(told, headline=f"{subject.does('are')} highest {place}")
        elif self.ranked and {"first", "highest", "top"} & set(tokens(run.name)):
            for sentence in kind_sentences(run.of_group(), top):
                yield replace(told, headline=sentence)
