"""The vocabulary: what words name, and which icon shows it."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, cast

from showtable.tools.vector.subject.model import Domain

Words = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+(?:'t)?")
_KEEPS_S = frozenset(
    ["news", "ios", "aws", "saas", "paas", "iaas", "windows", "threads", "species", "series",
     "gas", "biogas", "bias", "canvas", "lens", "maths", "diabetes", "measles", "sms", "gps"]
)  # fmt: skip
_IRREGULAR = {
    "women": "woman", "men": "man", "children": "child", "buses": "bus", "viruses": "virus", "cafés": "cafe",
    "café": "cafe", "bonuses": "bonus", "movies": "movie", "cookies": "cookie", "selfies": "selfie",
    "smoothies": "smoothie", "potatoes": "potato", "tomatoes": "tomato",
    "apis": "api", "kpis": "kpi", "cpus": "cpu", "campuses": "campus",
}  # fmt: skip


class Concept(NamedTuple):
    icon: str
    name: str
    """Its first term."""
    domain: Domain
    brand: bool


class Sense(NamedTuple):
    concept: Concept
    limit: str
    """`~`, `?`, `=` or nothing, as the head of concepts.txt explains."""


class Mention(NamedTuple):
    start: int
    end: int
    senses: list[Sense]


@lru_cache(maxsize=4096)
def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 3 or word[-1] != "s" or word in _KEEPS_S or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


@lru_cache(maxsize=1024)
def words_of(text: str) -> Words:
    plain = text.lower().replace("’", "'").replace("'s", "").replace("+", " plus ")
    return tuple(map(singular, _WORD.findall(plain)))


def _lines(name: str, folder: Path = Path(__file__).parent) -> Iterator[str]:
    lines = (folder / name).read_text(encoding="utf-8").splitlines()
    return (line for line in lines if line and line[0] != "#")


@cache
def word_lists(folder: Path = Path(__file__).parent) -> dict[str, frozenset[str]]:
    sections = re.findall(r"\[(\w+)\]([^\[]*)", " ".join(_lines("words.txt", folder)))
    return {name: frozenset((*text.split(), *map(singular, text.split()))) for name, text in sections}


@cache
def word_list(name: str) -> frozenset[str]:
    return word_lists()[name]


@cache
def terms() -> dict[Words, list[Sense]]:
    index: dict[Words, list[Sense]] = {}
    for name, family in (("brands.txt", "brand"), ("concepts.txt", "lucide")):
        for line in _lines(name):
            if line[0] == "[":
                domain = cast(Domain, line[1:-1])
                continue
            icon, names = line.split(" | ")
            icon = icon if ":" in icon else f"{family}:{icon}"
            concept = Concept(icon, names.partition(",")[0].lstrip("~?="), domain, family == "brand")
            for term in names.split(", "):
                limit = term[0] if term[0] in "~?=" else ""
                key = tuple(map(singular, term[len(limit) :].split()))
                index.setdefault(key, []).append(Sense(concept, limit))
    return index


@cache
def grave_terms() -> dict[Words, str]:
    concepts = (line.split(" | ") for line in _lines("grave.txt"))
    return {words_of(term): concept for concept, names in concepts for term in names.split(", ")}


@cache
def stages() -> dict[str, int]:
    return {word: rank for rank, names in enumerate(_lines("stages.txt")) for word in words_of(names)}


@cache
def _longest_term() -> dict[str, int]:
    return {key[0]: len(key) for key in sorted(terms(), key=len)}


def mentions(words: Words) -> list[Mention]:
    """The terms in a text from left to right, taking the longest at each word."""
    index, longest = terms(), _longest_term()
    found, start = [], 0
    while start < len(words):
        end = start + 1
        for stop in range(min(start + longest.get(words[start], 0), len(words)), start, -1):
            if senses := index.get(words[start:stop]):
                found.append(Mention(start, stop, senses))
                end = stop
                break
        start = end
    return found
