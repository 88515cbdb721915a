"""Whether a number that is not in the table has a good reason to be on the page."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from statistics import median

from showtable.tools.audit.expected import Expected
from showtable.tools.audit.figures import Figures, is_round
from showtable.tools.audit.labels import Labels
from showtable.tools.audit.sheet import Atom, Sheet, Spot, after
from showtable.tools.tables.model import Document

_KEY = re.compile(r"=|\b(each|per|every)\b", re.I)
"""Of a pictogram or a rate."""
_CHANGE_BEFORE = re.compile(r"(\b(up|down|rose|fell|grew|by)|[+▲▼↑↓]) ?$", re.I)
_CHANGE_AFTER = re.compile(r"% ?(more|less|higher|lower|growth|increase|rise|drop)\b")


class Strays:
    def __init__(
        self, sheet: Sheet, labels: Labels, document: Document, expected: Expected, data: Sequence[Atom]
    ) -> None:
        """`data` are the numbers known to be values of the table."""
        self._sheet, self._prose, self._figures = sheet, labels.prose, Figures(document)
        self._rows = max(len(table.rows) for table in document.tables)
        self._words = [text.split() for text in expected.texts]
        self._heights = [atom.box.h for atom in data] or [median([a.box.h for a in sheet.atoms] or [0])]
        self._digit_heights = [atom.box.h for atom in data if len(atom.run.word.text.strip()) <= 2]
        self._labels = [spot for label in expected.labels for spot in labels.spots.get(label, ())]
        self._labels += [Spot((atom,)) for atom in data]
        self._shares = any(value.unit == "%" for value in expected.values)
        self._untitled = not expected.optional[0]

    def is_display(self, atom: Atom) -> bool:
        """In a sentence, or a headline figure: large, and of a size that the data is not set in."""
        alike = sum(abs(height - atom.box.h) < 0.15 * atom.box.h for height in self._heights)
        large = atom.box.h > 1.1 * median(self._heights) and alike < min(2, len(self._heights))
        return atom.run in self._prose or large

    def explains(self, atom: Atom) -> bool:
        number, digits, line = atom.token.number, atom.token.text, atom.run.word.text
        assert number
        value, in_prose = max(number.values), atom.run in self._prose
        before, suffix = line[: atom.token.start], _suffix(atom)
        has_unit = bool(re.search(r"[$£€]$", before) or re.match(r"[%×]|[kmbx]\b", suffix))
        marked = before.endswith(tuple("+-−▲▼↑↓")) or re.match(r"×|x\b|pp|pts", suffix)
        if number.unit == "%" and (_CHANGE_BEFORE.search(before) or _CHANGE_AFTER.match(suffix)):
            return self._figures.is_change(number)
        return bool(
            (value == (1 if in_prose else 0) and not (in_prose and has_unit))  # "No. 1"; a baseline
            or (line.strip() == "100%" and self._shares and atom.box.h < min(self._heights))  # a dial's end
            or self._figures.is_total(number)
            or (suffix.startswith("%") and self._figures.is_share(number))
            or (not has_unit and not in_prose and self._may_be_icon(atom))
            or (not has_unit and self._is_rank(value, line))
            or (is_round(value) and (_KEY.search(line) or self._follows_zero(atom)))
            or (self._untitled and in_prose and re.fullmatch(r"(19|20)\d\d", digits))  # in an unknown title
            or atom in self._fractions
            or self._is_run_together(digits)
            or self._is_quote_mark(atom)
            or ((marked or self.is_display(atom) or self._echoes_prose(atom)) and self.is_worked_out(atom))
            or (line.strip() == digits and self.is_display(atom) and self._is_ratio(atom))
        )

    def is_worked_out(self, atom: Atom, figures: Figures | None = None) -> bool:
        """Whether it is a figure that follows from several cells, though it may happen to equal one."""
        assert atom.token.number
        return atom in self._fractions or (figures or self._figures).in_prose(
            atom.token.number, _suffix(atom)
        )

    def _echoes_prose(self, atom: Atom) -> bool:
        """A sum that the headline gives may stand again beside its marks."""
        said = (other for run in self._prose for other in run.atoms)
        return any(other.token.number == atom.token.number for other in said)

    def _follows_zero(self, atom: Atom) -> bool:
        """An axis of two ticks, whose 0 was read as a letter."""
        box = atom.run.box
        return atom.run not in self._prose and any(
            min(abs(run.box.right - box.right), abs(run.box.x - box.x), abs(run.box.cy - box.cy)) < box.h / 2
            for run in self._sheet.runs
            if run.word.text.strip() in ("O", "o") and run.page == atom.run.page
        )

    def _is_ratio(self, atom: Atom) -> bool:
        """A thin × after a headline figure is often not read."""
        number = atom.token.number
        return number is not None and number.decimals > 0 and self._figures.in_prose(number, "×")

    def _may_be_icon(self, atom: Atom) -> bool:
        """An icon often reads as a digit, and a row of them as one digit repeated."""
        digits = atom.token.text
        if len(digits) <= 2 and any(_adorns(atom, spot) for spot in self._labels):
            return True
        if len(digits) > 1:
            return len(digits) > 2 and len(set(digits)) == 1
        like_data = any(abs(height - atom.box.h) < 0.12 * height for height in self._digit_heights)
        return not (like_data and atom.score > 0.99 and atom.run.word.text.strip() == digits)

    def _is_rank(self, value: float, line: str) -> bool:
        shown = {max(n.values) for run in self._sheet.runs if (n := run.atoms[0].token.number)}
        leads = re.match(rf"#?0?{value:g}\b", line.strip())
        return bool(leads and value in range(self._rows + 1) and {value - 1, value + 1} & shown)

    def _is_quote_mark(self, atom: Atom) -> bool:
        """A headline's curly quotes read as a small 66 or 99."""
        reach = atom.box.inset(-atom.box.h, 0)
        return atom.token.text in ("66", "99") and any(
            run.page == atom.run.page and run.box.h > 1.5 * atom.box.h and run.box.overlaps(reach)
            for run in self._sheet.runs
        )

    def _is_run_together(self, digits: str) -> bool:
        """OCR drops narrow spaces, which turns "Q4 2019" into Q42019."""
        return any(
            a[-1].isdecimal() and b[0].isdecimal() and digits in a + b and digits not in f"{a} {b}"
            for words in self._words
            for a, b in pairwise(words)
        )

    @cached_property
    def _fractions(self) -> set[Atom]:
        """Both numbers of a true "3 in 4", "3 out of 4" or "3/4", which may wrap."""
        found: set[Atom] = set()
        for first in self._sheet.atoms:
            trail = [first]
            while len(trail) < 4 and (atom := next(after(trail[-1]), None)):
                trail.append(atom)
                if atom.token.number:
                    break
            part, whole = first.token.number, trail[-1].token.number
            joint = "".join(atom.token.key for atom in trail[1:-1])
            slash = first.run.word.text[first.token.end :].lstrip().startswith("/") and len(trail) == 2
            joined = slash or joint in ("in", "of", "outof", "ofthe")
            if part and whole and joined and self._figures.is_fraction(max(part.values), max(whole.values)):
                found.update((first, trail[-1]))
        return found


def _suffix(atom: Atom) -> str:
    return atom.run.word.text[atom.token.end :].lstrip().lower()[:12]


def _adorns(atom: Atom, label: Spot) -> bool:
    """Whether it stands just beside or above a label or value, where icons go."""
    box, height = label.box, label.line_height
    across = max(box.x - atom.box.cx, atom.box.cx - box.right)
    # Before a label, an icon may be centred on the label and the bar below it.
    reach = box.h / 2 + atom.box.h * (atom.box.cx < box.x and atom.box.cy > box.cy)
    beside = abs(atom.box.cy - box.cy) < reach and 0 < across < 1.5 * height
    above = abs(atom.box.cx - box.cx) < height / 2 and 0 < box.y - atom.box.cy < 1.5 * height
    return atom.run.page == label.page and (beside or above)
