"""A column of any length as numbers, read as the reader would read it."""

import re
from dataclasses import replace
from typing import NamedTuple

from showtable.tools.tables.blocks.rows import BodyRow
from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.columns.values import read_values
from showtable.tools.tables.infer.prepare import prepared
from showtable.tools.tables.parse.quantity import is_missing, parse_figure

_MODEL = re.compile(r"-?([$£€]?)\d[\d.,]*( ?[%€]|)")
_PLAIN = {
    ".": r"(?:[0-9]{1,15}+(?!,)|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(?>\.[0-9]++)?+",
    ",": r"(?:[0-9]{1,15}+(?!\.)|[1-9][0-9]{0,2}(?:\.[0-9]{3}){1,4})(?>,[0-9]++)?+",
}
_NINES = {
    sign * float("9" * n + tail) for sign in (1, -1) for n in range(2, 10) for tail in ("", ".9", ".99")
}


class Numbers(NamedTuple):
    values: list[float | None]
    units: dict[str, str]
    """The units that the cells are in, each with an example."""


def numbers_in(texts: list[str], column: Block, decimal: str) -> Numbers:
    """`column` has the header and its context. Texts written like the first need only `float`."""
    model = next(filter(None, map(_MODEL.fullmatch, texts[:100])), None)
    if model is None or decimal not in _PLAIN:
        return _one_by_one(texts, {}, column, decimal)
    plain = f"-?{re.escape(model[1])}{_PLAIN[decimal]}{model[2]}"
    marks = (model[1], model[2], ",."[decimal == ","])
    joined = "\n".join(texts) + "\n"
    if len(texts) > 100 and re.fullmatch(f"(?>{plain}\n|\n)*+", joined) and joined.count("\n") == len(texts):
        bare = texts if not any(mark in joined for mark in (*marks, ",") if mark) else _bare(joined, marks)
        values = [float(text) if text else None for text in bare] if "" in bare else list(map(float, bare))
        first = _one_by_one([model[0]], {}, column, decimal)
        if first.values == [float(_bare(model[0] + "\n", marks)[0])]:
            return Numbers(list(values), first.units)
    alike = list(filter(re.compile(plain).fullmatch, dict.fromkeys(texts)))[10:]
    known = dict(zip(alike, map(float, _bare("\n".join([*alike, ""]), marks)), strict=True))
    return _one_by_one(texts, known, column, decimal)


def without_codes(values: list[float | None], column: Block) -> list[float | None]:
    """The reader saw only a sample of a large table, and may have met no -9999 there."""
    if (asked := column.reading.missing) is not None:
        codes = {figure.value for code in asked if (figure := parse_figure(code))}
    elif _NINES & {pick(filter(None, values), default=0.0) for pick in (min, max)}:
        suspects = _NINES.intersection(values)
        others = [value for value in values if value is not None and value not in suspects] or [0.0]
        shown = [min(others), max(others), *(v for v in suspects for _ in range(min(2, values.count(v))))]
        rows = [BodyRow([f"{value:.15g}"]) for value in shown]
        codes = set(map(float, prepared(replace(column, rows=rows, missing=()), column.reading).missing))
    else:
        return values
    return [None if value in codes else value for value in values] if codes else values


def _bare(joined: str, marks: tuple[str, ...]) -> list[str]:
    for mark in filter(None, marks):
        joined = joined.replace(mark, "")
    return joined.replace(",", ".").split("\n")[:-1]


def _one_by_one(texts: list[str], known: dict[str, float], column: Block, decimal: str) -> Numbers:
    rest = [text for text in dict.fromkeys(texts) if text not in known and not is_missing(text)]
    block = replace(column, rows=[BodyRow([text]) for text in rest])
    units: dict[str, str] = {}
    for text, figure in zip(
        rest, read_values(block, ["value"], [decimal], None)[0] if rest else (), strict=True
    ):
        if figure:
            known[text] = figure.value
            units.setdefault(figure.unit, text)
    if len(units) > 1:
        units.pop("", None)  # a sign that was not typed on every row
    return Numbers(list(map(known.get, texts)), units)
