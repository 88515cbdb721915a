"""Finding a table's labels in a picture, and telling them from the sentences that mention them."""

import math
from itertools import pairwise

from showtable.tools.audit.expected import Expected
from showtable.tools.audit.ocr import readable
from showtable.tools.audit.sheet import Atom, Sheet, Spot, TextRun
from showtable.tools.audit.tokens import key_of, scale_named, tokenise


class Labels:
    def __init__(self, sheet: Sheet, expected: Expected) -> None:
        self.spots: dict[str, list[Spot]] = {}
        self.taken: set[Atom] = set()
        """What is part of a label, header or title, and so cannot be a value."""
        self.misspelt: dict[str, tuple[Spot, float]] = {}
        self.missing: set[str] = set()
        self.unread = [text for text in (*expected.labels, *expected.series) if not readable(text)]

        self._find_exact(sheet, expected.words)
        for typed, typeset in expected.typeset.items():
            self.spots[typed] = self.spots.get(typed) or self.spots[typeset]
        for label in sorted(expected.labels, key=len, reverse=True):
            if not self.spots[label] and label not in self.unread:
                self._find_loosely(sheet, label)
        for name in expected.series:
            if not self.spots[name] and (like := sheet.find_like(key_of(name), self.taken)) and not like[1]:
                self.spots[name] = [like[0]]
                self.taken.update(like[0].atoms)
        units = {token.key for value in expected.values for token in tokenise(f"{value.text} {value.unit}")}
        self.prose = {
            atom.run
            for atom in sheet.atoms
            if atom not in self.taken
            and not atom.token.number
            and len(atom.token.key) > 1
            and atom.token.key not in units
            and scale_named(atom.token.text) == 1
            and atom.score > 0.8
        }
        """Lines with words of their own: headlines, captions and notes."""
        self.paragraphs = _paragraphs(sheet, self.prose)
        self.mentions = self.spots
        """Every place where a text is printed, sentences included."""
        self._drop_mentions(expected, {run for paragraph in self.paragraphs for run in paragraph})

    def _find_exact(self, sheet: Sheet, texts: list[str]) -> None:
        """Longest first, so that "Strongly agree" does not stand in for "Agree"."""
        keys = {text: key_of(text) for text in texts}
        found: dict[str, list[Spot]] = {"": []}
        for text in sorted(keys, key=lambda text: -len(keys[text])):
            if (key := keys[text]) not in found:
                found[key] = []
                # A label that is only a number may be printed as a value too.
                shared = len(tokenise(text)) == 1 and tokenise(text)[0].number
                spots = sorted(sheet.find(key), key=lambda spot: spot.box.h / spot.line_height)
                # A 3 above a 4 are two values, if "3-4" is found whole elsewhere.
                for spot in [spot for spot in spots if not _joins_figures(spot)] or spots:
                    if self.taken.isdisjoint(spot.atoms):
                        found[key].append(spot)
                        self.taken.update(() if shared else spot.atoms)
            self.spots[text] = found[key]

    def _find_loosely(self, sheet: Sheet, label: str) -> None:
        key = key_of(label)
        # A longer label may have been pieced together from this one's line and the next row's.
        if whole := [spot for spot in sheet.find(key) if self._only_borrowed(spot)]:
            self.spots[label] = whole
            self.taken.update(*(spot.atoms for spot in whole))
            return
        like = sheet.find_like(key, self.taken) if any(map(str.isalpha, key)) else None
        if like and not like[1]:  # it differs only as 0 does from O
            self.spots[label] = [like[0]]
            self.taken.update(like[0].atoms)
        elif len(tokenise(label)) > 2 and (pieces := self._in_pieces(sheet, label)):
            self.taken.update(pieces)
        elif like and len(key) > 3:
            self.spots[label], self.misspelt[label] = [like[0]], like
            self.taken.update(like[0].atoms)
        else:
            self.missing.add(label)

    def _only_borrowed(self, spot: Spot) -> bool:
        """Whether it is one whole line, claimed only by labels that wrap into the middle of a line."""
        rivals = [s for spots in self.spots.values() for s in spots if set(s.atoms) & set(spot.atoms)]
        return list(spot.atoms) == spot.atoms[0].run.atoms and all(
            any(a.run is not b.run and b is not b.run.atoms[0] for a, b in pairwise(rival.atoms))
            for rival in rivals
        )

    def _in_pieces(self, sheet: Sheet, label: str) -> list[Atom] | None:
        """A long label's words, if all are there: a card may set its figure apart from the rest."""
        free = [atom for atom in sheet.atoms if atom not in self.taken]
        pieces = []
        for token in tokenise(label):
            atom = next((atom for atom in free if atom.token.key == token.key), None)
            if atom is None:
                return None
            free.remove(atom)
            pieces.append(atom)
        return pieces

    def _drop_mentions(self, expected: Expected, prose: set[TextRun]) -> None:
        """A label in a headline does not label a mark, unless that is how this picture labels its marks."""
        alone = {
            text: [spot for spot in spots if not any(atom.run in prose for atom in spot.atoms)]
            for text, spots in self.spots.items()
        }
        for table in {value.cell.table for value in expected.values}:
            rows = {v.label for v in expected.values if v.cell.table == table and self.spots.get(v.label)}
            sizes = {row: min(spot.line_height for spot in alone[row]) for row in rows if alone[row]}
            for row in rows if len(sizes) >= max(1, len(rows) - 1) else ():
                largest = 1.8 * max((size for other, size in sizes.items() if other != row), default=math.inf)
                alone[row] = [spot for spot in alone[row] if spot.line_height < largest]
                if not alone[row]:
                    self.missing.add(row)
        self.spots = {text: alone[text] or spots for text, spots in self.spots.items()}


def _joins_figures(spot: Spot) -> bool:
    lone = (atom.token.number and len(atom.run.atoms) == 1 for atom in spot.atoms)
    return len(spot.atoms) > 1 and all(lone)


def _paragraphs(sheet: Sheet, prose: set[TextRun]) -> list[list[TextRun]]:
    """The lines of prose in reading order, each with those that are set as part of the same paragraph."""
    onward = {}
    for run in sheet.runs:
        for below in run.below:
            a, b = run.box, below.box
            flush = min(abs(a.x - b.x), abs(a.cx - b.cx) if {run, below} <= prose else a.h) < a.h / 3
            if flush and abs(a.h - b.h) < 0.25 * a.h and b.cy - a.cy < 1.1 * a.h and {run, below} & prose:
                onward[run] = below
    later = set(onward.values())
    paragraphs = [[run] for run in sheet.runs if run not in later and (run in prose or run in onward)]
    for lines in paragraphs:
        while lines[-1] in onward:
            lines.append(onward[lines[-1]])
    return paragraphs
