"""Digits, with the world's grouping and decimal marks."""

import re
from collections.abc import Iterable

from showtable.tools.tables.formats.grid import Convention
from showtable.tools.tables.parse.units import scale_of

# Before Python 3.11.5 a possessive group keeps part of a failed try, unless it is atomic too: (?>...)*+
NUMBER = r"(?:\d+(?>[.,']\d+| \d{3}(?!\d))*+|\.\d+)"
AMBIGUOUS = "?"

_SPELLINGS = {
    ".": re.compile(r"(?:[^\D0]\d{0,2}(?:([, '])\d{3}(?:\1\d{3})*)|[^\D0]\d?(?:,\d\d)+,\d{3}|\d*)(?:\.\d+)?"),
    ",": re.compile(r"(?:[^\D0]\d{0,2}(?:([. '])\d{3}(?:\1\d{3})*)|\d+)(?:,\d+)?"),
}
_LEADING_NUMBER = re.compile(rf"[^\d]{{0,12}}?({NUMBER})(?! ?[.,/:]\d)")
_TWO_WAYS = re.compile(r"[^\D0]\d{0,2}[.,]\d{3}")


def to_float(digits: str, decimal: str) -> float | None:
    """Read with the column's decimal mark, unless the number can only be read with the other."""
    if len(digits) > 40:
        return None
    if digits.isdecimal():
        return float(digits)
    for mark in ",." if decimal == "," else ".,":
        if _SPELLINGS[mark].fullmatch(digits):
            return float(re.sub(rf"[^\d{mark}]", "", digits).replace(",", "."))
    return None


def two_way_number(texts: Iterable[str]) -> str:
    """The first number, such as 1.234, that each decimal mark reads differently."""
    return next((digits for digits in _numbers(texts) if _TWO_WAYS.fullmatch(digits)), "")


def decimal_marks(columns: list[list[str]], convention: Convention) -> list[str]:
    """Each column's decimal mark, or AMBIGUOUS. Its numbers decide, then the other columns', then custom."""
    if convention != "comma" and not any("," in text or "." in text for texts in columns for text in texts):
        return ["."] * len(columns)
    numbers = [_numbers(texts) for texts in columns]
    proofs = [{mark for digits in found if (mark := _proof(digits))} for found in numbers]
    # The first column is mostly labels, where "1.2" may be a section and "1,2" a list.
    others = set() if convention == "typed" else set().union(*proofs[1:])
    marks = []
    for texts, found, proof in zip(columns, numbers, proofs, strict=True):
        open_cases = [digits for digits in found if _TWO_WAYS.fullmatch(digits)]
        if not open_cases:
            marks.append("," if proof == {","} else ".")
        elif grouping := _grouping_beside_scales(texts):
            marks.append(".,".replace(grouping, ""))
        elif proof:
            marks.append(next(iter(proof)) if len(proof) == 1 else AMBIGUOUS)
        elif len(others) == 1:
            marks.append(next(iter(others)))
        else:
            marks.append(_by_custom(texts, found, open_cases, convention))
    return marks


def _grouping_beside_scales(texts: list[str]) -> str:
    """Beside `3.6 Mio.`, 183.154 is in thousands, whatever the mark in 3.6 may suggest."""
    bare = [text for text in texts if text[:1].isdecimal() and text[-1].isdecimal()]
    marks = {text[-4] if _TWO_WAYS.fullmatch(text) else "" for text in bare}
    scaled = any(scale_of(text.rstrip(".").rpartition(" ")[2]) > 1 for text in texts if " " in text)
    return marks.pop() if scaled and len(marks) == 1 else ""


def _numbers(texts: Iterable[str]) -> list[str]:
    return [found[1] for text in texts if len(text) < 40 and (found := _LEADING_NUMBER.match(text))]


def _proof(digits: str) -> str:
    if digits.isdecimal():
        return ""
    fits = [mark for mark, spelling in _SPELLINGS.items() if spelling.fullmatch(digits)]
    return fits[0] if len(fits) == 1 else ""


def _by_custom(texts: list[str], numbers: list[str], open_cases: list[str], convention: Convention) -> str:
    """For a column in which every mark is followed by exactly three digits."""
    typed = {digits[-4] for digits in open_cases}
    if len(typed) > 1:
        return AMBIGUOUS
    mark = typed.pop()
    sample = next(text for text in texts if open_cases[0] in text)
    if sample.endswith("%") and all(len(digits) < 7 for digits in open_cases) and convention == "comma":
        return mark
    if re.match(r"-?[$£]", sample):
        return "."
    # Whoever pads 2.500 to three decimals would not write 987 without any.
    grouped = any(d.isdecimal() and len(d) == 3 for d in numbers) and any(d[-1] == "0" for d in open_cases)
    if convention == "comma" or sample.endswith("€"):
        return ".,".replace(mark, "") if grouped else AMBIGUOUS
    return AMBIGUOUS if mark == "." and grouped else "."
