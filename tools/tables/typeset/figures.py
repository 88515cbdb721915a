"""How a run of like figures is printed: its decimals, its scale and its unit's sign."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from showtable.tools.tables.model import Cell
from showtable.tools.tables.parse.numbers import NUMBER, to_float
from showtable.tools.tables.parse.units import SCALES, is_currency, scale_of

MINUS = "−"
LARGE = ((1e12, "tn"), (1e9, "bn"), (1e6, "m"))
_SMALL_CHANGE = {"cents": "¢", "pence": "p"}
_NOTE_MARK = re.compile("[⁰¹²³⁴-⁹]+")
_ONE_NUMBER = re.compile(rf"(\D*?)({NUMBER})(?:[eE]([-+]?\d\d?))?((?!\d|[.,:]\d).*)", re.S)
_LEADING_MINUS = re.compile(r"(?<![\w%)])(?<![\d%] )[-–](?=[$£€¥₹]?\.?\d)")
_RANGE_DASH = re.compile(r"(?<=[\w%]) ?- ?(?=[$£€¥₹]?\d)")
_DIRECTION = re.compile(r"[-−–—‒▼▽↓↘⬇🔻]|[^\W\d]{4}")
_FIRST_WORD = re.compile(r" ?[^\W\d]+")
_COMMA_DECIMAL = str.maketrans(",.", ".,")
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)


class Typed(NamedTuple):
    """A cell that holds one figure, and what was typed around it."""

    before: str
    after: str
    decimals: int
    grouped: bool
    multiple: float
    """The value over the typed figure: a million in `1.2M`."""


_BARE = [Typed("", "", decimals, False, 1) for decimals in range(16)]


class UnitParts(NamedTuple):
    base: str
    scale: str
    per: str


@lru_cache(256)
def unit_parts(symbol: str) -> UnitParts:
    head, _, per = symbol.partition("/") if symbol not in ("km/h", "m/s") else (symbol, "", "")
    if not head and per.isdecimal():  # a score out of ten
        return UnitParts(symbol, "", "")
    scale = next((word for word in head.split() if word in SCALES), "")
    return UnitParts(" ".join(word for word in head.split() if word != scale), scale, per)


def typed_of(text: str, value: float, mark: str) -> Typed | None:
    """None for a range, a clock time or anything else that is not one figure."""
    whole, point, part = text.partition(mark)
    bare = len(text) < 16 and whole.isdecimal() and (not point or (part.isdecimal() and value))
    if bare and float(f"{whole}.{part}") == abs(value):
        return _BARE[len(part)]
    if not (found := _ONE_NUMBER.fullmatch(text)):
        return None
    before, digits, power, after = found.groups("")
    for decimal in (mark, ",."[mark == ","]):
        if (figure := to_float(digits, decimal)) is None:
            continue
        multiple = abs(value) / (figure * 10.0 ** int(power or 0)) if figure else float(not value)
        for known in (1, scale_of(_letters(after).strip())):
            if math.isclose(multiple, known, rel_tol=1e-9):
                last = re.split(r"\D", digits)[-1]
                fraction = not digits.isdecimal() and to_float(re.sub(r"\D", "", digits), ".") != figure
                decimals = max(len(last) * fraction - int(power or 0), 0)
                grouped = sum(not char.isdecimal() for char in digits) > fraction
                return Typed(before, after, decimals, grouped, known)
    return None


def _letters(after: str) -> str:
    """What follows a figure, up to the end of its first word."""
    return found[0] if (found := _FIRST_WORD.match(after)) else ""


def digits(size: float, decimals: int, mark: str, grouped: bool = True) -> str:
    """Halves round up, as people expect: 2.5 is 3, and 1.005 is 1.01."""
    if size >= 1e15 or (decimals > 12 and size):
        text = f"{size:.3g}"
    elif size * 10**decimals < 1e15 and round(size, decimals) == size:  # nothing to round
        text = f"{size:{',' * grouped}.{decimals}f}"
    else:
        exact = Decimal(f"{size:.15g}").quantize(Decimal(1).scaleb(-decimals), context=_WIDE)
        text = f"{exact:,f}" if grouped else f"{exact:f}"
    return text.translate(_COMMA_DECIMAL) if mark == "," else text


def decimals_for(size: float, figures: int) -> int:
    """How many decimals show so many significant figures."""
    return max(figures - 1 - math.floor(math.log10(size)), 0) if 0 < size < math.inf else 0


def decimals_in(size: float, most: int = 12) -> int:
    for decimals in range(most):
        if abs(round(size, decimals) - size) <= size * 1e-11:
            return decimals
    return most


def true_signs(text: str) -> str:
    return _LEADING_MINUS.sub(MINUS, text) if "-" in text or "–" in text else text


@dataclass(slots=True)
class Style:
    mark: str = "."
    decimals: int = 0
    padded: bool = False
    """Every figure has all the decimals, not only those that were typed."""
    forced: bool = False
    sparse: bool = False
    """So many figures that only a few are printed, and none need line up with another."""
    largest_fraction: float = 0
    """The largest figure that was typed with decimals."""
    divisor: float = 1
    letter: str = ""
    """What stands for the divisor: the `m` of 12.5m."""
    before: str = ""
    after: str = ""
    """With `before`, the unit's sign."""
    grouped: bool = True
    clock: int = 0
    """The number of colons, if the figures were typed as times."""
    letters: tuple[tuple[float, str], ...] = ()
    """The scales that were typed in the cells, largest first."""

    def figure(self, size: float, decimals: int) -> str:
        """A figure that is not zero never prints as one."""
        if size and size < 0.5 * 10.0**-decimals:
            decimals = decimals_for(size, 1)
        return digits(size, decimals, self.mark, self.grouped)

    def cell(self, cell: Cell, value: float, typed: Typed | None) -> str:
        """The figure is set afresh, between the hedge, sign and unit that were typed around it."""
        if typed is None:
            ranged = cell.quantity is not None and cell.quantity.span is not None
            text = true_signs(_RANGE_DASH.sub("–", cell.text) if ranged else cell.text)
            bare = ranged and self.divisor == 1 and re.fullmatch(r"[\d.,–]+", text)
            return f"{self.before}{text}{self.after}" if bare else text
        before, after, decimals, _, multiple = typed
        if multiple != 1:
            size, letter = abs(value) / multiple, ""
            decimals = self.decimals if self.forced else min(decimals, max(decimals_for(size, 4), 2))
        else:
            size, letter = abs(value) / self.divisor, self.letter if value else ""
            alone = not before.strip("-−–+$£€¥₹( ") and "(" not in after
            exact = alone or self.forced or self.divisor != 1
            decimals = self.decimals if self.padded and exact else min(decimals, self.decimals)
            if size.is_integer() and ((self.sparse and size >= 1000) or self._stands_apart(size, typed)):
                decimals = 0
        if value < 0 and "(" in before and ")" in after:
            before, after = before.replace("(", "", 1), after.replace(")", "", 1)
        sign = "+" if "+" in before and value >= 0 and "/" not in before else ""
        if value < 0 and (
            re.search("[-−–—‒]", before) or after == "-" or not _DIRECTION.search(before + after)
        ):
            sign, after = MINUS, "" if after == "-" else after
        before = re.sub("[-−–—‒+] ?", "", before) if before and "/" not in before else before
        hedge = before[: len(before) - len(before.lstrip("~≈<>≤≥= "))]
        before = before[len(hedge) :]
        if before[:1].islower() and not is_currency(before.strip()):  # "about", "up to"
            words, space, before = before.rpartition(" ")
            hedge += words + space
        if not before and self.before and self.before.strip() not in after and not after.strip(" +*†")[3:]:
            before = self.before
        if not after.strip("+*†") and not (before and self.after.strip() in before):
            after = self.after + after
        if self.forced and size and size < 0.5 * 10.0**-decimals and not hedge:
            hedge, size = "<" if value > 0 else ">", 10.0**-decimals
        return f"{hedge}{sign}{before}{self.figure(size, decimals)}{letter}{after}"

    def _stands_apart(self, size: float, typed: Typed) -> bool:
        """A nought, or a whole number far above the rest, lines up with nothing and gains no decimals."""
        return not (typed.decimals or self.forced) and (size == 0 or size > 999 > self.largest_fraction)

    def scale_for(self, size: float) -> tuple[float, str]:
        """The column's own scale, or the typed one that suits a figure of this size."""
        if not self.letters:
            return self.divisor, self.letter
        if size * 100 < self.letters[-1][0]:
            return 1, ""
        return next((pair for pair in self.letters if size >= pair[0]), self.letters[-1])

    def time(self, size: float) -> str:
        whole, rest = divmod(round(size * 60**self.clock, 2), 60**self.clock)
        minutes = f"{rest // 60:02.0f}:" * (self.clock == 2)
        return f"{whole:.0f}:{minutes}{rest % 60:05.2f}".removesuffix(".00")


def style_of(
    values: Sequence[float],
    typed: Sequence[Typed | None],
    symbol: str,
    mark: str,
    forced: int | None,
    fractions: bool,
    may_rescale: bool = False,
    lettered: bool = True,
) -> Style:
    style = Style(mark)
    unit = unit_parts(symbol)
    figures = [(abs(value), each) for value, each in zip(values, typed, strict=True) if each]
    _take_signs(style, [each for _, each in figures], unit)
    plain = [(size, each) for size, each in figures if each.multiple == 1]
    sizes = sorted(size for size, _ in plain if size) or [0.0]
    middle = sizes[len(sizes) // 2]
    most = max((each.decimals for _, each in plain), default=0)
    grouped = any(each.grouped for _, each in plain)
    # 16.00% says no more than 16%, but money and race times keep their 2.50.
    if most and (style.after.strip() == "%" or not any(map(decimals_in, sizes))):
        most = min(most, max(map(decimals_in, set(sizes))))
    if fractions:
        style.divisor, style.after, most = 0.01, "%", max(most - 2, 0)
    elif (
        lettered
        and forced is None
        and not style.letters
        and not unit.scale
        and not style.after.strip("€ ")
        and unit.base != "m"
    ):
        style.divisor, style.letter = _large_scale(sizes, grouped)
    elif (
        may_rescale
        and lettered
        and forced is None
        and unit.scale in ("k", "mn")
        and sizes[len(sizes) * 3 // 4] >= 1e5
        and not grouped
    ):
        _rescale(style, sizes, unit)
    if style.letter:
        most = max(decimals_in(size / style.divisor) for size in sizes)
    middle /= style.divisor
    # Up to two decimals, or four figures, is what a person would type.
    long = 1e6 if grouped else 1e4
    machine = style.letter or most > max(2, decimals_for(middle, 4) - 1) or (most and middle >= long)
    style.decimals, style.largest_fraction = most, max((s for s, each in plain if each.decimals), default=0)
    from_header = style.before and not unit.scale and not any(each.before for _, each in plain)
    machine = machine or (from_header and sizes[0] >= 100)  # no one reads the pence in hundreds of pounds
    if machine:
        scaled = sorted({value / style.divisor for value in values})
        style.decimals = _enough(
            scaled, min(decimals_for(middle, 3 if middle >= 10 or style.after != "%" else 2), most), most
        )
        if style.decimals == 3 and scaled[-1] > 1 and sizes[0] / style.divisor >= 0.1 and len(values) > 12:
            style.decimals = 2  # 3.142 reads as thousands
        if len(values) > 60:  # few are printed, and those are the large ones
            enough = decimals_for(sizes[-1] / style.divisor, 3)
            style.decimals = min(style.decimals, max(enough, 1 if style.letter else 2))
    with_decimals = sum(each.decimals > 0 for _, each in plain)
    style.padded = bool(machine or fractions or with_decimals * 2 >= len(plain))
    if style.decimals == 1 < most and style.before and not style.letter and not unit.scale:
        style.decimals = 2  # money has cents, or none
    if forced is not None:
        style.decimals, style.padded, style.forced = forced, True, True
    style.sparse = len(values) > 60 and not style.forced
    return style


def _take_signs(style: Style, typed: list[Typed], unit: UnitParts) -> None:
    """The unit's sign as the cells have it, or else from the header if it is short."""
    letters = {each.multiple: _letters(each.after) for each in typed if each.multiple != 1}
    style.letters = tuple(sorted(letters.items(), reverse=True))
    for each in typed[:20]:
        before = each.before.strip("-−–+~≈<>≤≥=( ").rpartition(" ")[2]
        if before and is_currency(before):
            style.before = before + " " * each.before.endswith(" ")
        elif (
            unit.base
            and each.multiple == 1
            and re.fullmatch(r" ?(?:[^\W\d]|[%‰°€/×$£]|(?<=/)\d+)+", each.after)
            and not _NOTE_MARK.fullmatch(each.after)
        ):
            style.after = each.after
        else:
            continue
        return
    if not unit.scale and unit.base in ("%", "‰", "°C", "°F", "°"):
        style.after = unit.base
    elif not unit.scale and unit.base in _SMALL_CHANGE:
        style.after = _SMALL_CHANGE[unit.base]
    elif not unit.scale and len(unit.base) == 1 and is_currency(unit.base):
        style.before = unit.base


def _rescale(style: Style, sizes: list[float], unit: UnitParts) -> None:
    """143,093 thousand is 143.1m."""
    scale = SCALES[unit.scale]
    divisor, letter = _large_scale([size * scale for size in sizes], grouped=False)
    if divisor > scale and unit.base != "m":
        style.divisor, style.letter = divisor / scale, letter
        style.before = unit.base if len(unit.base) == 1 and is_currency(unit.base) else ""


def _large_scale(sizes: list[float], grouped: bool) -> tuple[float, str]:
    """Millions and up, unless that loses the small figures, or digits that someone took care to group."""
    middle = sizes[len(sizes) // 2]
    small = sizes[0] if grouped else max(sizes[0], min(sizes[len(sizes) // 8], sizes[0] * 5))
    for divisor, letter in LARGE:
        round_figures = all(size % (divisor / 100) == 0 for size in sizes)
        if middle >= divisor <= small * 20 and (round_figures or not grouped or middle >= 1e9):
            return divisor, letter
    return 1, ""


def _enough(ordered: list[float], decimals: int, most: int) -> int:
    """Decimals that tell apart the two largest, the two smallest, and any two that visibly differ."""
    visible = (ordered[-1] - ordered[0]) / 200
    pairs = [pair for pair in pairwise(ordered) if pair[1] - pair[0] > visible]
    if 1 < len(ordered) <= 60:
        pairs += [(ordered[0], ordered[1]), (ordered[-2], ordered[-1])]
    pairs = [(a, b) for a, b in pairs if not math.isclose(a, b, rel_tol=1e-9)]
    while decimals < most and any(round(a, decimals) == round(b, decimals) for a, b in pairs):
        decimals += 1
    return decimals
