"""Which rows or columns a sentence in the picture speaks of, at each figure that it quotes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from showtable.tools.audit.sheet import Atom, Spot, TextRun

_YARDSTICK = re.compile(
    r"\b(than|since|from|vs|versus|against|ahead of|behind|after|before|beats?|leads?|as (much|many) as"
    r"|(that|figure) (of|for))\W*(the\W*)?$",
    re.I,
)
"""A name or figure that follows these words is what the subject is compared with."""
_LEVEL = re.compile(r"[^\w,]*(is|was|are|were|ha[sd]|reached|hits?|(\w+ )?(at|with|to))\W*", re.I)
"""Between a name and the figure that ends its clause, these give that row's own value, and no gap or sum."""


@dataclass
class Clause:
    names: set[str] = field(default_factory=set)
    words: set[str] = field(default_factory=set)
    """The keys of the words that are in no name."""
    figures: list[Atom] = field(default_factory=list)
    level: Atom | None = None


def subjects(
    paragraphs: Sequence[Sequence[TextRun]], mentions: Mapping[str, Sequence[Spot]]
) -> Iterator[tuple[Atom, set[str], set[str], bool]]:
    """Each figure, its clause's names (or else its sentence's), its other words, and if it is a level."""
    spots = {atom: (name, spot) for name, spots in mentions.items() for spot in spots for atom in spot.atoms}
    for paragraph in paragraphs:
        for clauses in _sentences(paragraph, spots):
            anywhere = {name for clause in clauses for name in clause.names}
            for clause in clauses:
                for figure in clause.figures:
                    alone = len(anywhere) == 1 and figure is clause.level
                    yield figure, clause.names or anywhere, clause.words, alone


def _sentences(paragraph: Sequence[TextRun], spots: Mapping[Atom, tuple[str, Spot]]) -> list[list[Clause]]:
    sentences, text, end, named = [[Clause()]], "", 0, 0
    for run in paragraph:
        start, text = len(text), f"{text}{run.word.text} "
        for atom in run.atoms:
            at = start + atom.token.start
            gap, end = text[end:at], start + atom.token.end
            named = end if atom in spots else named
            if atom in spots and atom is not spots[atom][1].atoms[0]:
                continue
            if re.search(r"[.!?;]\W* ", gap):
                sentences.append([Clause()])
            elif "," in gap:
                sentences[-1].append(Clause())
            clause = sentences[-1][-1]
            clause.level = None
            if _YARDSTICK.search(text[max(0, at - 24) : at]):
                continue
            if atom in spots:
                clause.names.add(spots[atom][0])
            elif atom.token.number:
                clause.figures.append(atom)
                clause.level = atom if clause.names and _LEVEL.fullmatch(text[named:at]) else None
            else:
                clause.words.add(atom.token.key)
    return sentences
