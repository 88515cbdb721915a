"""The words and numbers read from a picture, and where a phrase stands among them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from showtable.tools.audit.ocr import Word
from showtable.tools.audit.tokens import Token, is_sign, tokenise
from showtable.tools.errors import require
from showtable.tools.vector.scene import Box

_LOOKALIKES = str.maketrans("01", "oi", "<>")


@dataclass(eq=False)
class Atom:
    """One word or number, where it stands."""

    token: Token
    run: "TextRun"
    box: Box
    score: float

    @property
    def figure(self) -> str:
        """A number as it is printed, with its sign, currency, scale and unit."""
        text, number = self.run.word.text, self.token.number
        before = re.search(r"[-−+]?[$€£¥₹₩]?[-−+]?$", text[: self.token.start])
        worded = number and (number.scale > 1 or (number.unit and not is_sign(number.unit)))
        after = re.match(r" ?[^\s\d,.;]+" if worded else r" ?%", text[self.token.end :])
        return f"{before[0] if before else ''}{self.token.text}{after[0] if after else ''}"


@dataclass(eq=False)
class TextRun:
    word: Word
    page: int
    atoms: list[Atom] = field(default_factory=list)
    beside: list["TextRun"] = field(default_factory=list)
    """The runs that carry on its line."""
    below: list["TextRun"] = field(default_factory=list)
    """The runs that could be its next line."""

    @cached_property
    def box(self) -> Box:
        left, top, right, bottom = self.word.box
        return Box(left, top, right - left, bottom - top)


@dataclass(frozen=True)
class Spot:
    """A place where a phrase or number is printed."""

    atoms: tuple[Atom, ...]

    @property
    def page(self) -> int:
        return self.atoms[0].run.page

    @property
    def line_height(self) -> float:
        return self.atoms[0].box.h

    @cached_property
    def box(self) -> Box:
        boxes = [atom.box for atom in self.atoms]
        x, y = min(box.x for box in boxes), min(box.y for box in boxes)
        return Box(x, y, max(box.right for box in boxes) - x, max(box.bottom for box in boxes) - y)

    @property
    def text(self) -> str:
        return " ".join(atom.token.text for atom in self.atoms)


class Sheet:
    def __init__(self, pages: Sequence[Sequence[Word]]) -> None:
        self.runs: list[TextRun] = []
        for page, words in enumerate(pages):
            runs = [run for word in words if (run := _run(word, page)).atoms]
            for run in runs:
                run.beside = [other for other in runs if _continues(run.box, other.box)]
                run.below = [other for other in runs if _wraps(run.box, other.box)]
            self.runs += runs
        self.atoms = [atom for run in self.runs for atom in run.atoms]

    def find(self, key: str) -> list[Spot]:
        """Every place that spells out this key, on one line or wrapped over several."""
        spots = []
        for first in self.atoms:
            if not key.startswith(first.token.key):
                continue
            trails: list[tuple[tuple[Atom, ...], int]] = [((first,), len(first.token.key))]
            while trails:
                trail, at = trails.pop()
                if at == len(key):
                    spots.append(Spot(trail))
                    break
                onward = [a for a in after(trail[-1]) if key.startswith(a.token.key, at)]
                trails += [((*trail, atom), at + len(atom.token.key)) for atom in reversed(onward)]
        return spots

    def find_like(self, key: str, taken: set[Atom]) -> tuple[Spot, float] | None:
        """The free place closest to this key, and the share of its characters that differ."""
        distance = require("rapidfuzz.distance", "ocr").Levenshtein.distance
        goal = key.translate(_LOOKALIKES)
        best, least = None, 0.4 * len(goal) + 0.01

        def drift(text: str) -> int:
            return int(distance(text, goal[: len(text)]))

        for first in self.atoms:
            trail: tuple[Atom, ...] = ()
            text, onward = "", [first]
            while onward := [atom for atom in onward if atom not in taken and atom not in trail]:
                atom = min(onward, key=lambda atom: drift(text + atom.token.key.translate(_LOOKALIKES)))
                trail, text = (*trail, atom), text + atom.token.key.translate(_LOOKALIKES)
                if drift(text) > 4 + 0.4 * min(len(text), len(goal)):
                    break
                if (errors := distance(text, goal)) < least:
                    best, least = Spot(trail), errors
                onward = list(after(atom))
        return (best, least / len(goal)) if best else None


def _run(word: Word, page: int) -> TextRun:
    run, count = TextRun(word, page), len(word.text)
    places = word.places or [(i + 0.5) / count for i in range(count)]
    scores = word.scores or [word.score] * count
    x, y, width, height = run.box
    tokens = tokenise(word.text)
    for token in tokens:
        left = 0 if token is tokens[0] else places[token.start] * width - height / 4
        right = width if token is tokens[-1] else places[token.end - 1] * width + height / 4
        box = Box(x + left, y, right - left, height) if word.level else run.box
        run.atoms.append(Atom(token, run, box, min(scores[token.start : token.end])))
    return run


def after(atom: Atom) -> Iterator[Atom]:
    """What could be read next, likeliest first."""
    run = atom.run
    if rest := run.atoms[run.atoms.index(atom) + 1 :]:
        yield rest[0]
    close = [other for other in run.beside if other.box.x - run.box.right < run.box.h / 2]
    yield from (other.atoms[0] for other in close if not rest)
    # The detector may join neighbouring columns into one run, so a line can wrap from or to its middle.
    for other in run.below:
        yield from (a for a in other.atoms if a.box.x < atom.box.right + atom.box.h or a is other.atoms[0])
    yield from (other.atoms[0] for other in run.beside if not rest and other not in close)


def _continues(box: Box, other: Box) -> bool:
    height = max(box.h, other.h)
    return other.x > box.x and abs(other.cy - box.cy) < height / 2 and other.x - box.right < height


def _wraps(box: Box, other: Box) -> bool:
    height = max(box.h, other.h)
    return 0.4 * height < other.cy - box.cy < 1.8 * height and other.x < box.right and box.x < other.right
