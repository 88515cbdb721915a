"""Comparing the text read from a picture with its table."""

import re
from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from showtable.tools.audit.expected import Value, ValueIndex, distinguishing, expected_of
from showtable.tools.audit.figures import Figures, axes
from showtable.tools.audit.labels import Labels
from showtable.tools.audit.ocr import Word
from showtable.tools.audit.pairing import Pairing, close, pair
from showtable.tools.audit.sentences import subjects
from showtable.tools.audit.sheet import Atom, Sheet, Spot
from showtable.tools.audit.spelling import Speller
from showtable.tools.audit.strays import Strays
from showtable.tools.audit.tokens import NumberIndex, key_of, numbers_in, tokenise
from showtable.tools.audit.units import Units
from showtable.tools.errors import require
from showtable.tools.findings import Finding
from showtable.tools.tables.model import CellRef, Document

SURE = 0.9
"""A stray character read with less confidence is more likely an icon than text."""
WORDY = 24
"""A value cell longer than this is a phrase."""


class Audit(NamedTuple):
    findings: list[Finding]
    points: int
    wrong_points: int
    """Missing, misprinted, beside the wrong label, or without a label."""
    values: int
    values_read: int
    """Numbers of the table that were found anywhere, each in a place of its own."""
    characters: int
    wrong_characters: int
    """Garbled, or part of a wrong or invented number."""
    unread: list[str]
    """Labels in a script that OCR does not know."""


def compare(pages: Sequence[Sequence[Word]], document: Document, topic: str = "") -> Audit:
    return _Comparison(Sheet(pages), document, topic).audit()


class _Comparison:
    def __init__(self, sheet: Sheet, document: Document, topic: str) -> None:
        self.sheet, self.document = sheet, document
        self.expected = expected_of(document, topic)
        self.labels = Labels(sheet, self.expected)
        self.units = Units(sheet, self.expected)
        self.findings: list[Finding] = []
        self.wrong: set[CellRef] = set()
        self.marred = 0
        """Characters that are garbled, or part of a wrong number."""

        numbers = [atom for atom in sheet.atoms if atom.token.number and atom not in self.labels.taken]
        index = ValueIndex(self.expected.values)
        self.shows = shows = {atom: index.find(atom.token) for atom in numbers}
        # The table's own numbers may happen to run evenly. They are no axis, nor is one with a stray.
        lines = axes([atom for atom in numbers if atom.run not in self.labels.prose])
        self.ticks = {
            atom
            for line in lines
            if not all(shows[tick] for tick in line)
            for atom in line
            if len(line) > 2 or not shows[atom]
        }
        self.numbers = [atom for atom in numbers if atom not in self.ticks]
        self.printed: list[list[Atom]] = [[] for _ in self.expected.values]
        for atom in sorted(numbers, key=lambda atom: (atom.run in self.labels.prose, atom.score < SURE)):
            for i in shows[atom]:
                self.printed[i].append(atom)
        tallest = sorted((a for a in self.numbers if a.run not in self.labels.prose), key=lambda a: -a.box.h)
        self.hero = tallest[0] if len(tallest) > 1 and tallest[0].box.h > 1.3 * tallest[1].box.h else None
        self.found: dict[int, Atom] = {}
        self.owners: dict[Atom, str] = {}
        self.orderly: set[int] = set()
        """The values of tables in which nearly every value stands with its label."""

    def audit(self) -> Audit:
        self._check_labels()
        self._check_pairs()
        strays = Strays(self.sheet, self.labels, self.document, self.expected, list(self.found.values()))
        self._check_values(strays)
        self._check_sentences(strays)
        self._check_words()
        characters = sum(len(atom.token.text) for atom in self.sheet.atoms if _is_text(atom))
        counts = len(self.expected.points), len(self.wrong), len(self.expected.values), len(self.found)
        return Audit(self.findings, *counts, characters, min(self.marred, characters), self.labels.unread)

    def _report(self, kind: str, message: str, spot: Spot | Atom | None = None) -> None:
        if kind.endswith("_number") and isinstance(spot, Atom):
            self.marred += len(spot.token.text)
        spot = Spot((spot,)) if isinstance(spot, Atom) else spot
        box = spot and (round(spot.box.x), round(spot.box.y), round(spot.box.right), round(spot.box.bottom))
        page = spot.page if spot else 0
        self.findings.append(Finding(kind=kind, message=message, auditor="ocr", page=page, box=box))

    def _between_ticks(self) -> set[str]:
        """A time axis may name only some of its dates. One or two that are absent are still a fault."""
        skipped: set[str] = set()
        for table in self.document.tables:
            dates = {table.label(i) for i, row in enumerate(table.rows) if row.time is not None}
            if len(absent := dates & self.labels.missing) > 2 and len(dates - absent) > 2:
                skipped |= absent
        return skipped

    def _check_labels(self) -> None:
        between_ticks = self._between_ticks()
        for label, cells in self.expected.labels.items():
            if label in self.labels.misspelt:
                spot, errors = self.labels.misspelt[label]
                self._report("garbled_text", f'"{spot.text}" should read "{label}".', spot)
                self.marred += sum(len(a.token.text) for a in spot.atoms if a.token.key not in key_of(label))
                # A slip of the pen leaves the label known, unless it is in a number.
                if errors > 0.25 or numbers_in(spot.text) != numbers_in(label):
                    self.wrong.update(cells)
            elif label in self.labels.missing and label not in between_ticks:
                self._report("missing_label", f'The label "{label}" is missing.', self._value_of(label))
                self.wrong.update(cells)
        keys = {atom.token.key for atom in self.sheet.atoms}
        for name, cells in self.expected.series.items():
            named = self.labels.spots.get(name) or name in self.labels.unread
            if not named and any(token.key not in keys for token in distinguishing(name, self.expected)):
                self._report("missing_label", f'The series "{name}" is not named.')
                self.wrong.update(cells)

    def _value_of(self, label: str) -> Atom | None:
        """Where a row's value is, if there is no doubt."""
        atoms = [self.printed[i] for i, value in enumerate(self.expected.values) if value.label == label]
        return next((options[0] for options in atoms if len(options) == 1), None)

    def _check_pairs(self) -> None:
        """Tie values to their row labels, and to their column names where those head the marks."""
        blocks = defaultdict(list)
        for i, value in enumerate(self.expected.values):
            blocks[value.cell.table].append(i)
        used: set[Atom] = set()
        for block in blocks.values():
            values = [self.expected.values[i] for i in block]
            printed = [[atom for atom in self._on_marks(i) if atom not in used] for i in block]
            numbers = [atom for atom in self.numbers if atom not in used]
            rest = values, printed, self.labels.spots, numbers
            by_row = pair([value.label for value in values], *rest)
            # If the rows head the marks, the column names are a legend, unless they line up with them too.
            by_column = pair([v.series for v in values], *rest, aligned=by_row.weight >= 0.6 * len(block))
            best = by_row if by_row.weight >= by_column.weight else by_column
            for at, atom in (best.placed | best.swapped).items():
                self.found[block[at]] = atom
                used.add(atom)
            if best.weight >= 0.6 * len(block):
                self.owners |= best.owners
            if best.weight >= 0.9 * len(block):
                self.orderly.update(block)
            self._check_orphan(values, printed, by_row)
            for pairing in (by_row, by_column):
                for at, atom in pairing.swapped.items():
                    value, other = values[at], pairing.owners[atom]
                    if value.cell not in self.wrong and pairing.weight >= 0.9 * best.weight:
                        message = f'{value.text} belongs to "{value.name}", but stands with "{other}".'
                        self._report("misplaced_value", message, atom)
                        self.wrong.add(value.cell)

    def _on_marks(self, i: int) -> list[Atom]:
        """Where a value is printed, leaving out sentences and the headline figure if it is elsewhere too."""
        plain = [atom for atom in self.printed[i] if atom.run not in self.labels.prose] or self.printed[i]
        # A count of 1 in the next panel is not this row's 1%.
        percent = "%" in self.expected.values[i].text
        plain = sorted(plain, key=lambda atom: ("%" in atom.run.word.text) != percent)
        return [atom for atom in plain if atom is not self.hero] or plain

    def _check_orphan(self, values: list[Value], printed: list[list[Atom]], pairing: Pairing) -> None:
        """All rows but one have their values by their label, and that label is somewhere else."""
        loose = [i for i in range(len(values)) if i not in pairing.placed]
        labels = {values[i].label for i in loose}
        if len(labels) != 1 or len({value.label for value in values}) < 3:
            return
        if any(len(values[i].text) > WORDY for i in loose):  # it may wrap, and end far from its figure
            return
        label, atoms = labels.pop(), [atom for i in loose for atom in printed[i] if atom not in self.ticks]
        spots = self.labels.spots.get(label, [])
        # The last values of lines stand by the lines' names.
        names = [spot for i in loose for spot in self.labels.spots.get(values[i].series, ())]
        adrift = not any(close(atom, spot) for atom in atoms for spot in (*spots, *names))
        if spots and atoms and adrift and label not in (*pairing.owners.values(), *self.labels.missing):
            self._report("missing_label", f'The label "{label}" is missing from its mark.', atoms[-1])
            self.wrong.update(values[i].cell for i in loose)

    def _agrees(self, atom: Atom, i: int) -> bool:
        assert atom.token.number
        return self.units.agree(atom.token.number, self.expected.values[i])

    def _misprint(self, value: Value, atom: Atom) -> None:
        quantity, right = self.document.cell(value.cell).quantity, value.text
        if self.shows[atom] and quantity and quantity.symbol not in right:  # it is in the header
            right += f" ({quantity.symbol})"
        message = f'The value for "{value.name}" reads {atom.figure}; it should be {right}.'
        self._report("wrong_number", message, atom)
        self.wrong.add(value.cell)

    def _check_values(self, strays: Strays) -> None:
        free = set(self.numbers).difference(self.found.values())
        stated = NumberIndex((number, 0) for text in self.expected.words for number in numbers_in(text))
        foreign = [
            atom
            for atom in self.numbers
            if atom in free
            and not stated.find(atom.token.number)
            and not any(self._agrees(atom, i) for i in self.shows[atom])
        ]
        for i, value in enumerate(self.expected.values):
            if i in self.found:
                continue
            # Its own label's number comes first: a headline may repeat the right value over a wrong one.
            beside = [
                a for a in self.numbers if a in free and self.owners.get(a) in (value.label, value.series)
            ]
            misprint = _lookalike(value, [atom for atom in beside if atom.run not in self.labels.prose])
            elsewhere = next((atom for atom in self.printed[i] if atom in free), None)
            certain = i in self.orderly or misprint in foreign or (elsewhere and strays.is_display(elsewhere))
            if elsewhere and not (misprint and certain):
                self.found[i] = elsewhere
                free.remove(elsewhere)
                continue
            if misprint := misprint or _lookalike(value, [atom for atom in foreign if atom in free]):
                self._misprint(value, misprint)
                free.remove(misprint)
            else:
                spot = next(iter(self.labels.spots.get(value.label, ())), None)
                self._report("missing_value", f'The value {value.text} for "{value.name}" is missing.', spot)
            self.wrong.add(value.cell)
        for i, atom in list(self.found.items()):
            # Cells with the same digits, such as 4% and $4, may have been given each other's places.
            if not any(self._agrees(atom, other) for other in self.shows[atom]):
                self._misprint(self.expected.values[i], atom)
                del self.found[i]
        for atom in foreign:
            assert atom.token.number
            unexplained = self.units.is_foreign(atom.token.number) or not strays.explains(atom)
            if atom in free and atom.score >= SURE and unexplained:
                self._report("invented_number", f"{atom.figure} is not in the table.", atom)

    def _check_sentences(self, strays: Strays) -> None:
        """A cell that a sentence quotes must be in the row, and the column, that the sentence names."""
        values = self.expected.values
        settled = {atom for i, atom in self.found.items() if self.owners.get(atom) == values[i].label}
        # The 35 in "those aged 35+" names a row or a column, and quotes no cell.
        settled |= {atom for spots in self.labels.mentions.values() for spot in spots for atom in spot.atoms}
        for name_of in (attrgetter("label"), attrgetter("series")):
            mentions = {name: self.labels.mentions.get(name, ()) for name in map(name_of, values)}
            for atom, names, words, level in subjects(self.labels.paragraphs, mentions):
                quoted = [values[i] for i in sorted(self.shows.get(atom, ())) if self._agrees(atom, i)]
                tables, own = {value.cell.table for value in quoted}, set(map(name_of, quoted))
                named = sorted(names & {name_of(value) for value in values if value.cell.table in tables})
                if not named or names & own or atom in settled or atom.run not in self.labels.prose:
                    continue
                shortened = any(len(t.key) > 3 and t.key in words for name in own for t in tokenise(name))
                # A gap between two other rows is no reason to say a figure of this one.
                cells = (self.document.cell(value.cell) for value in values if name_of(value) in named)
                theirs = Figures(self.document, [cell.quantity.value for cell in cells if cell.quantity])
                assert atom.token.number
                share = atom.token.number.unit == "%" and theirs.is_share(atom.token.number)
                if not (shortened or share or (not level and strays.is_worked_out(atom, theirs))):
                    message = f'{atom.figure} belongs to "{quoted[0].name}", but is said of "{named[0]}".'
                    self._report("misplaced_value", message, atom)
                    settled.add(atom)

    def _check_words(self) -> None:
        if self.labels.unread:  # a script that OCR does not know reads as gibberish
            return
        speller = Speller(self.expected.texts)
        for atom in self.sheet.atoms:
            if atom in self.labels.taken or atom.token.number or _is_pattern(atom):
                continue
            if speller.garbled(atom.token.text):
                meant = speller.meant(atom.token.text)
                advice = f'should read "{meant}"' if meant else "is not a word"
                self._report("garbled_text", f'"{atom.token.text}" {advice}.', atom)
                self.marred += len(atom.token.text)


def _is_text(atom: Atom) -> bool:
    return len(atom.run.word.text) > 2 or atom.score >= SURE


def _is_pattern(atom: Atom) -> bool:
    """A keyboard, a fence or a row of icons reads, doubtfully, as a few letters over and over."""
    return (
        atom.score < SURE
        and 2 * len(set(atom.token.key)) <= len(atom.token.key)
        and atom.run.word.score < SURE
    )


def _lookalike(value: Value, atoms: Sequence[Atom]) -> Atom | None:
    distance = require("rapidfuzz.distance", "ocr").OSA.distance
    digits = re.sub(r"\D", "", value.text)
    options = [atom for atom in atoms if atom.score >= 0.7 and not value.shown_by(atom.token.number)]
    return next((a for a in options if distance(digits, re.sub(r"\D", "", a.token.text)) <= 1), None)
