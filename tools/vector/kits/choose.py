"""The built-in kits, and which of them are about the same thing as a table."""

import re
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from showtable.tools.errors import InputError
from showtable.tools.vector.text.fitting import Unfit

LIBRARY = Path(__file__).parent / "library"
_ENOUGH, _MOST_FROM_HINTS = 3, 2
_PLURAL = re.compile(r"(?<=\w\w[^s])s$|(?<=ss|sh|ch|ax|ox)es$")
_DECLARED = re.compile(r'\sdata-(subjects|hints|unless)="([^"]*)"')


class Misfit(Unfit):
    """Says why a table would not look right in a kit."""


class _Entry(NamedTuple):
    subjects: frozenset[str]
    hints: frozenset[str]
    unless: frozenset[str]


@cache
def kit_names() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in LIBRARY.glob("*.svg")))


def kit_text(kit: str) -> str:
    """The SVG of a design's `kit`, which is a built-in name or already SVG, and never a file to open."""
    if "<" in kit or not kit.strip():
        return kit
    if kit not in kit_names():
        raise InputError(f"There is no kit named {kit[:60]!r}. The kits are: {', '.join(kit_names())}.")
    return _built_in(kit)


def is_built_in(text: str) -> bool:
    return text in map(_built_in, kit_names())


@cache
def _built_in(name: str) -> str:
    return (LIBRARY / f"{name}.svg").read_text(encoding="utf-8")


@cache
def _entries() -> dict[str, _Entry]:
    """Only each file's opening tag is looked at, so no kit is parsed until it is chosen."""
    entries = {}
    for name in kit_names():
        declared = dict(_DECLARED.findall(_built_in(name).partition("<svg")[2].partition(">")[0]))
        lists = (declared.get(key, "").split(",") for key in _Entry._fields)
        entries[name] = _Entry(
            *(frozenset(filter(None, (" ".join(_stems(p)) for p in each))) for each in lists)
        )
    return entries


def kits_for(topic: str, headers: Sequence[str], labels: Sequence[str], seed: int = 0) -> list[str]:
    """The kits whose subject is the table's, the strongest match first.

    A subject in the topic or a header is enough, and so is one in most of the labels. Hints only add to that.
    """
    in_topic, in_headers = _phrases(topic), set().union(*map(_phrases, headers))
    in_main = _phrases(re.split(r"(?i)\sby\s", topic)[0])  # what follows "by" is only the breakdown
    in_labels = [_phrases(label) for label in labels]

    def strength(words: frozenset[str], fellows: frozenset[str] = frozenset()) -> float:
        named = sorted(
            (2 + 1.5 * (phrase in in_main) + phrase.count(" ") for phrase in words & in_topic), reverse=True
        )
        rows = sum(not words.isdisjoint(label) for label in in_labels)
        if rows:  # beside "Yes", a hint such as "No" counts in full
            rows = sum(not (words | fellows).isdisjoint(label) for label in in_labels)
        in_rows = 5.5 * rows / len(labels) if rows > 1 else 0
        return (
            sum(named[:1])
            + 0.5 * len(named[1:3])
            + (3 if not named else 1) * bool(words & in_headers)
            + in_rows
        )

    ranked, said = [], in_topic.union(in_headers, *in_labels)
    for name, (subjects, hints, unless) in _entries().items():
        if subjects.isdisjoint(said):
            continue
        if (score := strength(subjects, hints)) >= 2 and unless.isdisjoint(in_topic | in_headers):
            score += min(strength(hints) / 3.5, _MOST_FROM_HINTS)
            if score >= _ENOUGH:  # equal kits take turns, by topic
                ranked.append(
                    (-round(score), zlib.crc32(f"{name}{topic}{seed}".encode(errors="replace")), name)
                )
    return [name for *_, name in sorted(ranked)]


def _stems(text: str) -> list[str]:
    """Words in lower case, with plurals made singular."""
    words = re.findall(r"[^\W_]+", text[:400].lower())
    return [word if word == "news" else _PLURAL.sub("", re.sub("ies$|ie$", "y", word)) for word in words]


def _phrases(text: str) -> set[str]:
    stems = _stems(text)
    return {" ".join(stems[at : at + size]) for size in (1, 2, 3) for at in range(len(stems))}
