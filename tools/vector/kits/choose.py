"""The built-in kits, and which of them are about the same thing as a table."""

import re
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from showtable.tools.errors import InputError
from showtable.tools.vector.subject.topic import parts_of
from showtable.tools.vector.text.fitting import Unfit

LIBRARY = Path(__file__).parent / "library"
_PLURAL = re.compile(r"(?<=\w\w[^s])s$|(?<=ss|sh|ch|ax|ox)es$")
_WORD, _ENDING_IN_Y = re.compile(r"[^\W_]+"), re.compile("ies?$")
_CLAUSE, _LONGEST_NAME = re.compile(r"[,.;:] | [-–—(]"), 4
_DECLARED = re.compile(r'\sdata-(subjects|stands-for|hints|unless)="([^"]*)"')


class Misfit(Unfit):
    """Says why a table would not look right in a kit."""


class _Entry(NamedTuple):
    subjects: frozenset[str]
    stands_for: frozenset[str]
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
        lists = (declared.get(key.replace("_", "-"), "").split(",") for key in _Entry._fields)
        entries[name] = _Entry(
            *(frozenset(filter(None, (" ".join(_stems(p)) for p in each))) for each in lists)
        )
    return entries


@cache
def _all_subjects() -> frozenset[str]:
    return frozenset().union(*(entry.subjects for entry in _entries().values()))


def kits_for(topic: str, headers: Sequence[str], labels: Sequence[str], seed: int = 0) -> list[str]:
    """The kits whose subject is the table's, the strongest match first.

    The subject is what the topic's head names, or what most labels are. The rest of the topic and the headers
    name it only if the head names nothing. Hints only add to a match. Last come kits that stand for an idea
    in the topic, such as a goal, unless its head names a thing.
    """
    parts = parts_of(topic)
    in_head = _named(topic) - (_named(parts.rest) - _named(parts.head))  # "travel to work" spans the two
    in_rest = set[str]().union(*map(_named, (parts.rest, *headers)))
    said = _phrases(topic).union(*map(_phrases, headers))
    in_labels = [(_named(name), _phrases(name)) for name in map(_name_in, labels)]
    named = in_head.union(in_rest, *(label for label, _ in in_labels))
    kits = {
        name: kit
        for name, kit in _entries().items()
        if not kit.subjects.isdisjoint(named) and kit.unless.isdisjoint(said)
    }
    settled = parts.concrete or any(kit.subjects & in_head for kit in kits.values())
    ranked = []
    for name, (subjects, _, hints, _) in kits.items():
        own = sum(not subjects.isdisjoint(label) for label, _ in in_labels)
        kindred = sum(bool(subjects & label or hints & words) for label, words in in_labels)
        # Beside "Yes", a hint such as "No" counts in full.
        rows = kindred / len(labels) if kindred > 1 and 5 * own >= len(labels) else 0
        heads, besides = subjects & in_head, not subjects.isdisjoint(in_rest)
        if heads or rows >= (0.5 if besides else 0.6) or (besides and not settled):
            # A longer phrase says more, and a thing more than a measure.
            head = max((3 + each.count(" ") + parts_of(each).concrete for each in heads), default=0)
            score = head + 5.5 * rows + besides + min(len(hints & said), 2) / 2
            turn = zlib.crc32(f"{name}{topic}{seed}".encode(errors="replace"))  # equal kits take turns
            ranked.append((-round(score), turn, name))
    found = [name for *_, name in sorted(ranked)]
    return found if parts.concrete else list(dict.fromkeys(found + _standing_for(topic, headers, said)))


def _standing_for(topic: str, headers: Sequence[str], said: set[str]) -> list[str]:
    """A longer phrase says more, and the topic more than a header. Then, the earlier word counts."""
    words = f" {' '.join(_stems(topic))} | {' | '.join(' '.join(_stems(header)) for header in headers)} "
    places = (
        (-idea.count(" "), words.find(f" {idea} "), name)
        for name, kit in _entries().items()
        if kit.unless.isdisjoint(said)
        for idea in kit.stands_for & said
    )
    return [name for *_, name in sorted(places)]


def _name_in(label: str) -> str:
    """What a label is: its first few words, unless they run on as a sentence."""
    clause = _CLAUSE.split(label, maxsplit=1)[0]
    return clause if len(clause.split()) <= _LONGEST_NAME else ""


def _named(text: str) -> set[str]:
    """The kits' subjects in a text. In "mobile network", "mobile" is not one."""
    found = _phrases(text) & _all_subjects()
    return {phrase for phrase in found if not any(other.startswith(f"{phrase} ") for other in found)}


def _stems(text: str) -> list[str]:
    """Words in lower case, with plurals made singular."""
    return [
        _PLURAL.sub("", _ENDING_IN_Y.sub("y", word))
        if word.endswith(("s", "ie")) and word != "news"
        else word
        for word in _WORD.findall(text[:400].lower())
    ]


def _phrases(text: str) -> set[str]:
    stems = _stems(text)
    return {" ".join(stems[at : at + size]) for size in (1, 2, 3) for at in range(len(stems))}
