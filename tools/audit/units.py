"""Whether a figure with the right digits is printed at the right scale, and in the right unit."""

import math
import re
from collections.abc import Iterable

from showtable.tools.audit.expected import Expected, Value
from showtable.tools.audit.sheet import Sheet
from showtable.tools.audit.tokens import Number, is_sign, scale_named, tokenise, unit_named


class Units:
    def __init__(self, sheet: Sheet, expected: Expected) -> None:
        page = [run.word.text for run in sheet.runs]
        self._page_scales, self._page_units = _scales(page, attached=False), _units(page)
        self._table_scales = _scales([*expected.optional, *expected.labels])
        self._table_units = _units(expected.texts) | {value.unit for value in expected.values}

    def is_foreign(self, number: Number) -> bool:
        """In a currency that the table never mentions, though it names another."""
        currencies = {unit for unit in self._table_units if is_sign(unit)} - {"%"}
        return is_sign(number.unit) and number.unit not in ("%", *currencies) and bool(currencies)

    def agree(self, number: Number, value: Value) -> bool:
        return self._same_scale(number, value) and self._same_unit(number, value)

    def _same_scale(self, number: Number, value: Value) -> bool:
        sizes = [abs(size) for size in value.forms[-1].scaled if size]
        factors = [size / abs(printed) for size in sizes for printed in number.scaled if printed]
        if not factors or any(0.5 < factor < 2 for factor in factors):
            return True
        if number.scale == 1:  # a heading such as "in millions" may supply the rest
            return min(factors) < 500 or any(
                math.isclose(factor, scale, rel_tol=0.1) for factor in factors for scale in self._page_scales
            )
        # The table's reader may have overlooked a scale that is stated in a title or a note.
        return number.scale in self._table_scales | _scales([value.text]) and min(factors) < 1

    def _same_unit(self, number: Number, value: Value) -> bool:
        typed = value.forms[0].unit
        if not number.unit:
            return not is_sign(typed) or typed in self._page_units
        known = is_sign(value.unit) or unit_named(value.unit)
        return not known or number.unit in _units([value.text, value.unit]) | {value.unit}


def _scales(texts: Iterable[str], attached: bool = True) -> set[float]:
    """The scales that are named. One `attached` to a figure, as in `4.6M`, speaks for that figure alone."""
    found = set()
    for tokens in map(tokenise, texts):
        for before, token in zip((None, *tokens), tokens, strict=False):
            if re.fullmatch(r"(10*,)?000(,000)*", token.text):  # as in '000 and 10,000s
                found.add(10.0 ** token.text.count("0"))
            elif attached or not (before and before.number and token.start - before.end <= 1):
                found.add(scale_named(token.text))
    return found


def _units(texts: Iterable[str]) -> set[str]:
    text = " ".join(texts)
    return {unit_named(word) for word in (*set(text), *text.split(), *(t.text for t in tokenise(text)))}
