"""Ways to name one of several series over time, so that a sentence says what it measures."""

import re
from collections.abc import Iterator
from dataclasses import replace

from showtable.tools.vector.story.english.grammar import Phrase, among, is_plural, mentions, plural_of, tokens
from showtable.tools.vector.story.english.labels import bare, is_people, mid_sentence
from showtable.tools.vector.story.english.lexicon import is_mostly
from showtable.tools.vector.story.english.topic import Noun, noun_of
from showtable.tools.vector.story.rules.run import Run, naming_subject
from showtable.tools.vector.story.rules.trend import is_projected


def ends_of(run: Run) -> tuple[float, float]:
    return next(iter(run.values.values())), next(reversed(run.values.values()))


def change_of(run: Run) -> float:
    first, last = ends_of(run)
    return first - last if run.column.measure == "rank" else last - first


class Names:
    def __init__(self, runs: list[Run]) -> None:
        self.runs, self.setting = runs, runs[0].setting
        self.cast = self.setting.cast(runs[0].other)
        self.noun = None if naming_subject(runs) else runs[0].subject(own_name=False)
        self.ranks = runs[0].column.measure == "rank"

    def who(self, run: Run) -> Phrase | None:
        return self.cast.label(run.title).as_thing.phrase if self.setting.speaks else None

    def named(self, run: Run) -> Phrase | None:
        return self.cast.who(run.title) if self.setting.speaks else None

    def subjects(self, run: Run) -> Iterator[Phrase]:
        """Ways to name one series, each of which says what is measured."""
        yield from filter(None, [self.subject(run)])
        who, noun = self.who(run), self.noun
        about = f"{self.setting.topic.text} {run.name}"
        if not who or self.ranks or not (self.setting.topic.given or run.is_size or self.noun):
            return
        if mentions(about, "change") and run.unit == "%":
            yield from [Phrase(f"{who.possessive} growth")] * ("growth" in tokens(about) and self.cast.named)
        elif min(run.values.values()) < 0:
            # Two records of one thing, which agree.
            agree = len(self.runs) == 2 and change_of(self.runs[0]) * change_of(self.runs[1]) > 0
            sources = agree and not (self.cast.named or self.cast.common)
            yield from [noun.phrase] if noun and sources and among(noun.head, "signed") else ()
        elif (
            noun and self.cast.places and among(noun.head, "flow") and noun.tail.startswith((" in ", " to "))
        ):
            yield replace(noun, tail=f" from {who.text}").phrase
        elif noun and self.cast.named and noun.is_measure and not among(noun.head, "flow"):
            one = Noun(noun.one.core if not noun.is_summed else noun.core)
            yield Phrase(
                f"{who.possessive} {one.core if one.core.count(' ') < 2 else one.head}", one.phrase.plural
            )
        elif is_projected(run):
            return
        elif run.unit == "%" and ({"share", "proportion"} & set(tokens(about)) or self._are_parts):
            yield Phrase(f"the share in {who.text}" if self.cast.places else f"{who.possessive} share")
        elif named := self._in_topics_words(who, run.unit == "%"):
            yield named
        elif self.cast.places:
            yield from (
                [Noun(noun.core, f" for {who.text}").phrase] if noun and among(noun.head, "events") else ()
            )
        elif (own := noun_of(bare(run.title))) and (own.is_measure or among(own.head, "events")):
            yield who
        elif noun and " per " not in noun.tail and not noun.is_count and not run.is_generic:
            yield Noun(noun.core, f" {'in' if noun.head == 'interest' else 'for'} {who.text}").phrase
        elif noun and among(noun.head, "events"):
            yield Noun(noun.core, f" for {who.text}").phrase

    def _in_topics_words(self, who: Phrase, percent: bool) -> Phrase | None:
        """Such as "Sunday circulation", "immigration from Peru" and "deaths from disease"."""
        title, name = mid_sentence(self.setting.topic.title), who.text.lower()
        first, *rest = tokens(title) or ("",)
        if self.cast.places:
            origins = " ".join(rest).partition("from ")[2]
            if among(first, "flow") and name in origins and " to " not in origins and not percent:
                return Phrase(f"{first} from {who.text}", is_plural(first))
            things, share, _ = re.split("( as a (?:percentage|share) of )|$", title, maxsplit=1)
            counted = percent and share and is_people(things.rpartition(" ")[2])
            return Phrase(f"the share of {things} in {who.text}") if counted else None
        if percent:
            return Phrase(f"use of {who.text}") if {"using", "usage"} & set(rest) and not self.noun else None
        if (first, *rest[:2]) == ("causes", "of", "death"):
            return Phrase(f"deaths from {who.text}", True)
        after = tokens(title.lower().partition(f"{name} ")[2])
        nearby = after[:4] if after[:1] == ("and",) else after[:1]
        measure = next((word for word in nearby if among(word, "mass", "money", "events")), "")
        return Phrase(f"{who.text} {measure}", is_plural(measure)) if measure else None

    @property
    def _are_parts(self) -> bool:
        first = self.runs[0]
        columns = [run.across for run in self.runs]
        return Run(self.setting, first.other, next(iter(first.values)), columns).is_whole

    def subject(self, run: Run) -> Phrase | None:
        """One series as the subject of a sentence: "unemployment in Spain", "Apple’s share price"."""
        who, noun = self.who(run), self.noun
        if self.ranks:
            return who
        if not self.cast.named and (own := noun_of(bare(run.title))) and (own.is_measure or not noun):
            return named.phrase if (named := run.subject()) and named.text == own.text else None
        if not who or not noun:
            return None
        if not self.cast.named:
            if is_people(who.text.rpartition(" ")[2]) and among(noun.head, "mass") and not noun.tail:
                return Noun(noun.core, f" among {who.text}").phrase
            if among(noun.head, "compounded") and not who.plural and not noun.tail.startswith(" per "):
                return Noun(f"{who.text} {noun.head}").phrase
            sourced = (
                (self.cast.sort("origin") or noun.tail.startswith(" from "))
                and noun.is_summed
                and " per " not in noun.tail
            )
            # One of the topic's "natural disasters" is "floods".
            many = is_plural(noun.tail.rpartition(" ")[2]) and is_mostly(plural_of(who.text), "p")
            return (
                Noun(noun.head, f" from {plural_of(who.text) if many else who.text}").phrase
                if sourced
                else None
            )
        if (
            (noun.tail and not noun.tail.startswith(" per "))
            or among(noun.head, "flow")
            or among(noun.core.split()[0], "scope")
        ):
            return None
        if self.cast.places and (noun.is_count or among(noun.head, "mass") or noun.core.count(" ") > 1):
            return Phrase(f"{noun.phrase.text} in {who.text}", noun.phrase.plural)
        one = noun if noun.is_summed else noun.one
        return Phrase(f"{who.possessive} {one.text}", one.phrase.plural)
