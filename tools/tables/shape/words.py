"""Words of topics and headers, reduced to forms that can be compared, and put into notes."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from showtable.tools.tables.typeset.capitals import vocabulary
from showtable.tools.tables.typeset.names import in_words
from showtable.tools.tables.vocabulary import entry

_WORD = re.compile(r"[^\W\d_]+\d?(?!\d)|[^\W\d_]+|\d+")
_TALLY = re.compile(
    r"(?:^|, )(?:(total|average|median) of )?(\d[\d,]* (?:monthly )?\w+)(?(1)| in all)(?=, |$)"
)
_SIGNS = str.maketrans({"%": " percent ", "$": " usd ", "€": " eur ", "£": " gbp "})


@cache
def listed(name: str) -> frozenset[str]:
    """A list in vocabulary/topics.toml, in the form that `senses` gives."""
    return frozenset(map(_sense, entry(f"topics.{name}").split()))


def plain_words(text: str) -> list[str]:
    return _WORD.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:300].translate(_SIGNS)).casefold())


@lru_cache(2048)
def senses(text: str) -> tuple[str, ...]:
    """The words that carry meaning, each in one form."""
    idle = idle_words()
    line = " ".join(plain_words(text))
    for phrase, word in entry("topics.phrases").items():
        line = line.replace(phrase, word)
    return tuple(dict.fromkeys(_sense(word) for word in line.split() if word not in idle))


def unsaid(name: str, said: str) -> list[str]:
    """The words of a header or title that tell something new to someone who has read `said`."""
    words = {word for line in said.splitlines() for word in plain_words(line)}
    known = words | set(map(_sense, words))
    blank, run_on = vocabulary("empty") | vocabulary("padding"), "".join(said.casefold().split())

    def is_known(word: str) -> bool:
        if word in ("no", "not") or len(word) == 1:
            return word in words
        if word in blank or word in idle_words() or {_sense(word), _sense(word.removesuffix("s"))} & known:
            return True
        # "Decomposition" is said by "decompose", and "usecase" by "use case".
        return len(word) > 6 and (
            word.removesuffix("s") in run_on or any(_are_akin(word, other) for other in known)
        )

    return [word for word in plain_words(name) if not is_known(word)]


def _are_akin(word: str, other: str) -> bool:
    shared = max(min(len(word), len(other)) - 2, 6)
    return len(other) >= shared and word[:shared] == other[:shared]


def is_said(name: str, said: str) -> bool:
    return not unsaid(name, said)


def unit_stem(unit: str) -> str:
    """What a page must print of a unit: "million litres" says "millions"."""
    return unit[:-1] if unit in ("thousands", "millions", "billions", "trillions") else unit


def is_plain_end(header: str) -> bool:
    """It says no more than one end of a bar between two dates does."""
    return header.casefold().removesuffix(" date") in ("start", "begin", "from", "end", "finish", "to")


class Computed(NamedTuple):
    """A table's `computed`, taken apart."""

    scope: str
    """Which rows are drawn: "Jan to Apr only, top 20 of 193"."""
    operation: str = ""
    rows: str = ""
    """What it was worked out from: "12,400 orders"."""


def parts_of(computed: str) -> Computed:
    if not (found := _TALLY.search(computed)):
        return Computed(computed)
    scope = (computed[: found.start()] + computed[found.end() :]).strip(", ")
    return Computed(scope, found[1] or "count", found[2])


def listing(names: Sequence[str], most: int = 4, last: str = "and") -> str:
    """Such as `Ash, Elm and 3 more`."""
    names = [*names[: most - 1], f"{len(names) - most + 1} more"] if len(names) > most else names
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def plural(noun: str) -> str:
    if noun.endswith("s"):
        return noun
    return (
        noun[:-1] + "ies"
        if re.search("[^aeiou]y$", noun)
        else noun + ("es" if noun.endswith(("ch", "x")) else "s")
    )


def counted(count: int, things: str = "records") -> str:
    return f"{count:,} {things}" if count != 1 else "1 record"


def mid_sentence(name: str) -> str:
    """A header, as it is written after other words."""
    words = in_words(name)
    return words[0].lower() + words[1:] if name[:1].islower() and words[1:2].islower() else words


def rows_lacking(count: int, names: Sequence[str], things: str = "records") -> list[str]:
    """The note, if there are any."""
    lacking = listing([mid_sentence(name) for name in names], last="or")
    return [f"Excludes {counted(count, things)} with no data on {lacking}."] if count else []


@cache
def idle_words() -> frozenset[str]:
    return frozenset(entry("topics.idle").split())


@lru_cache(maxsize=1024)
def stem_of(word: str) -> str:
    return re.sub(r"(?<=\w\w\w)(?:ies|ings?|ed|e?s|(?<!\bstat)e|y)$", "", word) if word[-2:] != "ss" else word


@cache
def _synonyms() -> dict[str, str]:
    return {
        stem_of(word): stem_of(line.split()[0]) for line in entry("topics.alike") for word in line.split()
    }


def _sense(word: str) -> str:
    return _synonyms().get(stem := stem_of(word), stem)
