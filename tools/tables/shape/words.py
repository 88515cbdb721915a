"""Words of topics and headers, reduced to forms that can be compared, and put into notes."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from showtable.tools.tables.typeset.names import in_words
from showtable.tools.tables.vocabulary import entry

_WORD = re.compile(r"[^\W\d_]+\d?(?!\d)|[^\W\d_]+|\d+")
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


def stem_of(word: str) -> str:
    return re.sub(r"(?<=\w\w\w)(?:ies|ings?|ed|e?s|(?<!\bstat)e|y)$", "", word) if word[-2:] != "ss" else word


@cache
def _synonyms() -> dict[str, str]:
    return {
        stem_of(word): stem_of(line.split()[0]) for line in entry("topics.alike") for word in line.split()
    }


def _sense(word: str) -> str:
    return _synonyms().get(stem := stem_of(word), stem)
