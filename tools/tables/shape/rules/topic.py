"""What a topic asks of a table: which columns, which summary, which years."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from showtable.tools.tables.shape.fields import Field
from showtable.tools.tables.shape.model import Filter, Grain, Operation
from showtable.tools.tables.shape.words import idle_words, plain_words, senses, stem_of
from showtable.tools.tables.vocabulary import entry

_YEAR = r"(?<![\d/=])((?:1[5-9]|20)\d\d)(?![\d/s]| ?=| prices| dollars)"


class Topic:
    def __init__(self, text: str) -> None:
        self.text = text
        self._words = plain_words(text)
        self._line = f" {' '.join(self._words)} "
        self._stems = f" {' '.join(map(stem_of, self._words))} "

    def says(self, kind: str) -> str:
        """The first phrase of that kind in topics.toml which the topic has."""
        return self._first(entry(f"topics.{kind}"))

    def _first(self, phrases: Iterable[str]) -> str:
        return next((phrase for phrase in phrases if f" {phrase} " in self._line), "")

    @cached_property
    def parts(self) -> tuple[str, str]:
        """What is measured, and what it is broken down by."""
        marks = entry("topics.by").split()
        at = next((i for i, word in enumerate(self._words) if word in marks and i), len(self._words))
        return " ".join(self._words[:at]), " ".join(self._words[at + 1 :])

    @property
    def subject(self) -> str:
        """What is measured, less the words that say how to summarise it."""
        return re.sub(r"\b(?:number of|how many|counts?)\b", "", self.parts[0])

    @property
    def phrases(self) -> list[str]:
        """Each breakdown, in turn."""
        return re.split(rf"\b(?:and|{'|'.join(entry('topics.by').split())})\b", self.parts[1])

    def sides(self, phrase: str) -> tuple[str, str]:
        """What goes across a scatter, and what goes up."""
        before, _, after = self._line.partition(f" {phrase} ")
        if " " in phrase and " and " in after:
            across, _, up = after.partition(" and ")
            return across, up
        return re.split(r" (?:by|in|for|among|across) ", after)[0], before

    @property
    def operation(self) -> Operation | None:
        found: Iterable[Operation] = (
            op for op, said in entry("topics.operations").items() if self._first(said)
        )
        return next(iter(found), None)

    @property
    def grain(self) -> Grain | None:
        found: Iterable[Grain] = (
            grain for grain, said in entry("topics.grains").items() if self._first(said)
        )
        return next(iter(found), None)

    @property
    def top(self) -> int | None:
        found = re.search(
            r" (?:top|bottom) (\d{1,3}) (?!percent)| (\d{1,3}) (?:\w+est|most|least) ", self._line
        )
        return int(found[1] or found[2]) or None if found else None

    def years(self, column: str) -> list[Filter]:
        text = re.sub(r"\(.*?\)", "", self.text)
        years = re.findall(_YEAR, text)
        if found := re.search(
            rf"{_YEAR} ?(?:[-–]|to|until) ?(?:\w+ )?{_YEAR}|between {_YEAR} and {_YEAR}", text
        ):
            first, last = sorted(filter(None, found.groups()))
            return [
                Filter(column=column, test=">=", value=first),
                Filter(column=column, test="<=", value=last),
            ]
        if found := re.search(rf"\b(?:since|from) {_YEAR}", text, re.IGNORECASE):
            return [Filter(column=column, test=">=", value=found[1])]
        if re.search(rf"\b(?:to|until|by|before|after|of|than) {_YEAR}|{_YEAR}[-–]", text, re.IGNORECASE):
            return []
        return [Filter(column=column, value=year) for year in dict.fromkeys(years)]

    def mentions(self, label: str) -> bool:
        words = plain_words(label)
        if len(label) < 3 or label[0].isdigit() or all(word in idle_words() for word in words):
            return False
        if label.isupper():  # CAN is a country only in capitals
            return re.search(rf"\b{re.escape(label)}\b", self.text) is not None
        return f" {' '.join(map(stem_of, words))} " in self._stems

    def named_values(self, field: Field) -> list[str]:
        if field.kind != "words" or field.distinct > 3000 or not self._words:
            return []
        openings = {word[:3] for word in self._words}
        named = [text for text in field.counts if text[:3].casefold() in openings and self.mentions(text)]
        return [text for text in named if not any(text != other and text in other for other in named)]


def scores(names: Sequence[str], text: str) -> list[float]:
    """How well the text fits each name. A word counts for less the more names have it."""
    wanted = senses(text)
    spelt = plain_words(text)
    spread = Counter(word for name in names for word in senses(name))

    def weight(word: str) -> float:
        whole = word in wanted
        cut_short = (
            len(word) > 2 and word != "count" and any(w.startswith(word) and w.isalpha() for w in spelt)
        )
        run_on = any(len(w) > 3 and word[1:] == w for w in wanted)  # as in iyear
        return (1 if whole else 0.5 if cut_short or run_on else 0) * (1 + 1 / spread[word]) / 2

    return [round(sum(map(weight, senses(name))), 6) for name in names]


def about(fields: Sequence[Field], text: str) -> list[Field]:
    """The columns that the text is about: those that fit best, and any other that it names in full."""
    wanted, (share,) = set(senses(text)), senses("share")
    fits = scores([f.name for f in fields], text)
    if share in wanted:  # of two that fit, the one in the unit asked for
        fits = [fit * 2 if share in senses(f.name) else fit for f, fit in zip(fields, fits, strict=True)]
    if not any(fits):
        return []
    words = {f: set(senses(f.name.partition(" (")[0])) for f in fields}
    best = [f for f, fit in zip(fields, fits, strict=True) if fit == max(fits)]
    best = [f for f in best if words[f] <= wanted] or best
    used = wanted & set().union(*(words[f] for f in best))
    return [f for f in fields if f in best or (words[f] and words[f] <= wanted and not words[f] <= used)]
