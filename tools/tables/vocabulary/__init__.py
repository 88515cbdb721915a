"""The words that the reader knows. They are data, in the files beside this one."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]|ID\b)|[_\n]")
_LONGEST = 200


class Terms:
    """Phrases to look for as whole words, in any case. A closing `*` stands for any more letters."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self.phrases = tuple(phrases)
        self._stems = [phrase.removesuffix("*") for phrase in self.phrases]

    def __or__(self, other: "Terms") -> "Terms":
        return Terms(self.phrases + other.phrases)

    def matches(self, text: str) -> bool:
        """Is the whole text one of them?"""
        return self._may_be_in(text := spelled(text)) and self._regex.fullmatch(text) is not None

    def within(self, text: str) -> bool:
        return self._may_be_in(text := spelled(text)) and self._regex.search(text) is not None

    def opens(self, text: str) -> bool:
        return self._may_be_in(text := spelled(text)) and self._regex.match(text) is not None

    def closes(self, text: str) -> bool:
        text = spelled(text)
        return any(found.end() == len(text) for found in self._regex.finditer(text))

    def split(self, text: str) -> list[str]:
        """What lies before, between and after them."""
        return [piece.strip() for piece in self._regex.split(spelled(text))]

    def _may_be_in(self, text: str) -> bool:
        """Most lists are never met in a run, and this spares compiling them."""
        return any(map(text.__contains__, self._stems))

    @cached_property
    def pattern(self) -> str:
        """For use inside a larger expression, with no word boundaries."""
        return "|".join(map(_escaped, self._longest_first))

    @property
    def _longest_first(self) -> list[str]:
        return sorted(set(self.phrases), key=lambda phrase: (-len(phrase), phrase))

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        bounded: dict[tuple[bool, bool], list[str]] = {}
        for phrase in self._longest_first:
            edges = _is_letter(phrase[0]), _is_letter(phrase.rstrip("*")[-1])
            bounded.setdefault(edges, []).append(_escaped(phrase))
        return re.compile(
            "|".join(
                r"\b" * left + f"(?:{'|'.join(phrases)})" + r"\b" * right
                for (left, right), phrases in bounded.items()
            )
        )


def terms(key: str) -> Terms:
    """The list at a key such as `columns.rank`: a file, and a name in it."""
    return Terms(listed(entry(key)))


def lists(key: str) -> dict[str, list[str]]:
    """Every list in a section."""
    return {name: listed(text) for name, text in entry(key).items()}


def listed(text: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in text.split(",") if phrase.strip()]


def entry(key: str) -> Any:
    file, _, name = key.partition(".")
    return _file(file)[name]


@lru_cache(maxsize=2048)
def spelled(text: str) -> str:
    """`totalSales` and `total_sales` are both `total sales`."""
    return _JOINT.sub(" ", text[:_LONGEST]).lower().replace("’", "'").strip()


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def _escaped(phrase: str) -> str:
    return re.escape(phrase.removesuffix("*")) + r"\w*" * phrase.endswith("*")


def _is_letter(character: str) -> bool:
    """Chinese, Japanese and Korean have no spaces to end a word."""
    return character.isalnum() and character < "\u2e80"
