"""Does each text say what its source says, and has every printed number a source?"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from showtable.tools.tables.model import CellRef
from showtable.tools.tables.parse.units import SCALES, scale_of
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.check.page import Fault, Page, Printed
from showtable.tools.vector.scene import Derived, Tick

_DIGITS = re.compile(r"\d+(?:[.,:]\d+)*")
_FIGURE = re.compile(r"([<>])?([-−])?[^\d\s−-]{0,4} ?(\d+(?:[.,:]\d+)*)(?:e([-+]\d+))? ?([^\W\d]*)")
_SENTENCES = ("headline", "topic")
_WORD = re.compile(r"[^\W\d]{4,}")
_SEPARATORS = "·:()→"


def squeezed(text: str) -> str:
    """Wrapping moves spaces, and a theme may set capitals."""
    return "".join(text.split()).replace("\u00ad", "").casefold()


class Sources:
    """What the pages may say that is not a cell."""

    def __init__(self, typeset: Typesetter, sentences: Iterable[str], pages: int) -> None:
        self.typeset, self.sentences, self.pages = typeset, [each for each in sentences if each], pages

    @cached_property
    def prose(self) -> list[str]:
        document, said = self.typeset.document, [*self.sentences]
        for text in (document.title, *document.notes):
            said += (text, self.typeset.name(text))
        for t, table in enumerate(document.tables):
            for text in (table.title, table.computed, *table.notes, *table.groups):
                said += (text, self.typeset.name(text))
            for c, column in enumerate(table.columns):
                said += (column.name, self.typeset.cell(CellRef(t, -1, c)))
                said += [self.typeset.unit(t, c)] if column.role == "value" and column.unit else []
        return said

    @cached_property
    def numbers(self) -> set[str]:
        return set(_DIGITS.findall("\n".join(self.prose)))

    def says(self, text: str) -> bool:
        words = squeezed(text)
        return any(words in squeezed(said) for said in self.sentences) or words in self._squeezed_prose

    @cached_property
    def _squeezed_prose(self) -> str:
        return squeezed("\0".join(self.prose))

    def unsourced(self, text: str) -> list[str]:
        """The numbers in a text that no sentence, title or header has. A page may give its own number."""
        strays = [number for number in _DIGITS.findall(text) if number not in self.numbers]
        paging = self.pages > 1 and all(each.isdecimal() and int(each) <= self.pages for each in strays)
        return [] if paging else strays

    def reads_as(self, text: str, value: float, like: CellRef | None) -> bool:
        """Read afresh, is a figure in the text this value, to the digits that it shows?"""
        mark, factors = self.typeset.document.decimal_mark, [1.0]
        quantity = like and self.typeset.document.cell(like).quantity
        if like and quantity:
            factors = [0.01] if self.typeset.in_hundredths(like) else [1.0]
            factors += [1 / SCALES[word] for word in re.split("[ /]", quantity.symbol) if word in SCALES]
        for hedge, minus, digits, power, word in _FIGURE.findall(text):
            figure, step = _read(digits, mark)
            for multiple in {1, scale_of(word)} if word and quantity and quantity.unit else {scale_of(word)}:
                for factor in factors:
                    size = multiple * factor * 10.0 ** int(power or 0)
                    shown = figure * size * (-1 if minus else 1)
                    if abs(shown - value) <= step * size * (1 if hedge else 0.500001) and (
                        shown or not value
                    ):
                        return True
        return False


def _read(digits: str, mark: str) -> tuple[float, float]:
    """A figure, and one step of its last digit."""
    whole, _, decimals = digits.replace(",."[mark == ","], "").partition(mark)
    first, *sixtieths = whole.split(":")
    step = 60.0 ** -len(sixtieths) * 10.0 ** -len(decimals)
    figure = float(first) + sum(int(part) / 60**n for n, part in enumerate(sixtieths, 1))
    return figure + step * int(decimals if decimals.isdecimal() else 0), step


def printed_faults(page: Page, sources: Sources) -> Iterator[Fault]:
    for each in page.texts:
        text, words = each.text, each.words
        if text.cells:
            if fault := _cell_fault(words, text.cells, sources):
                yield *fault, each.box
        elif text.derived:
            if not _is_derived(words, text.derived, page, sources):
                yield "wrong_text", f"{words!r} is not the {text.derived.operation} of its cells.", each.box
        elif text.tick:
            if not _is_tick(each, text.tick, page, sources):
                yield "wrong_tick", f"{words!r} stands at {text.tick.value:g}.", each.box
        elif text.role in _SENTENCES or (text.role in ("value", "axis", "hero") and _DIGITS.search(words)):
            if not sources.says(words):
                kind = "wrong_text" if text.role in _SENTENCES else "invented_number"
                yield kind, f"{words!r} has no source.", each.box
        elif text.role in ("title", "caption") and not all(map(sources.says, _WORD.findall(words))):
            yield "wrong_text", f"{words!r} has a word that is in no sentence, title or header.", each.box
        elif (strays := sources.unsourced(words)) and not sources.says(words):
            yield "invented_number", f"{strays[0]} in {words!r} has no source.", each.box


def _cell_fault(words: str, cells: tuple[CellRef, ...], sources: Sources) -> tuple[str, str] | None:
    """A cell may stand with others in one line, but only between separators."""
    typeset, rest = sources.typeset, squeezed(words)
    for wanted, ref in {typeset.cell(ref): ref for ref in cells}.items():  # one name may serve many rows
        cell = typeset.document.cell(ref)
        left = "" if squeezed(wanted) == rest else _without(rest, wanted)
        if left is None and cell.quantity and cell.quantity.value > 0:
            left = _without(rest, f"+{wanted}")
        if left is None and ref.row < 0:
            left = _without(rest, typeset.measure(ref.table, ref.column) or wanted, ",")
        if cell.quantity is None:
            right = left is not None
        elif left is None:  # set some other way, as with a plus sign or without its unit
            right = len(cells) == len(_DIGITS.findall(words)) == 1
            right, left = right and sources.reads_as(words, cell.quantity.value, ref), ""
        else:
            right = wanted == cell.text or sources.reads_as(wanted, cell.quantity.value, ref)
            # A range, or a fall that an arrow gives, keeps the digits that were typed.
            signed = "−" in wanted or cell.text[:1] not in "-−"
            right = right or (signed and _DIGITS.findall(wanted) == _DIGITS.findall(cell.text))
        if not right:
            return "wrong_text", f"The cell {cell.text!r} is printed as {words!r}."
        rest = left or ""
    if rest and (strays := sources.unsourced(rest)):
        return "invented_number", f"{strays[0]} in {words!r} has no source."
    return None


def _without(shown: str, wanted: str, more: str = "") -> str | None:
    wanted, at = squeezed(wanted), -1
    while (at := shown.find(wanted, at + 1)) >= 0:
        before, after = shown[:at], shown[at + len(wanted) :]
        if before[-1:] in _SEPARATORS and after[:1] in _SEPARATORS + more:
            return before + after
    return None


def _is_derived(words: str, derived: Derived, page: Page, sources: Sources) -> bool:
    values = [page.value(ref) or 0 for ref in derived.cells]
    like: CellRef | None = derived.cells[0]
    if derived.operation == "share":
        results, like = [100 * values[0] / (sum(values[1:]) or float("nan"))], None
    elif derived.operation == "sum":
        results = [sum(values)]
    else:  # with no sign, it is the gap between the two
        difference = values[0] - sum(values[1:])
        results = [difference] if re.search("[-−+]", words) else [abs(difference)]
    return any(sources.reads_as(words, result, like) for result in results)


def _is_tick(printed: Printed, tick: Tick, page: Page, sources: Sources) -> bool:
    words, typeset = printed.words, sources.typeset
    across = page.across.get(tick.scale, [])
    along = page.on_scale.get(tick.scale, ())
    like = along[0].datum.cell if along else across[0].other if across else None
    if words in sources.sentences and printed.text.role != "axis":
        return True
    if like is None:  # nothing stands on this scale, so its figures can only be read as they are
        tables = range(len(page.document.tables))
        return (
            any(typeset.dates(t).names(tick.value, words) for t in tables)
            or not _DIGITS.search(words)
            or sources.reads_as(words, tick.value, None)
        )
    if page.is_quantity(like) or (like.row >= 0 and page.document.tables[like.table].rows[like.row].span):
        return sources.reads_as(words, tick.value, like)
    if along or page.across_value(across[0]) is not None:
        return typeset.dates(like.table).names(tick.value, words)
    scale = page.scene.scales[tick.scale]
    here = (
        each.other
        for each in across
        if abs((each.box.cx, each.box.cy)[scale.axis == "y"] - scale(tick.value)) < 2
    )
    return all(squeezed(typeset.cell(ref)) == squeezed(words) for ref in here)
