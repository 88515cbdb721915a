"""Figures in one column that are not on one footing: other currencies, bases or lengths of time.

Each gets a tag on its unit, which keeps it off the others' scale and out of any comparison with them.
"""

import re
import shlex
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.asked import asked_columns
from showtable.tools.tables.infer.columns.helpers import is_pack_size
from showtable.tools.tables.infer.columns.meaning import context_of, measure_in
from showtable.tools.tables.infer.columns.measures import measure_of, names_change
from showtable.tools.tables.infer.coverage import unequal_lengths
from showtable.tools.tables.model import Role
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.parse.quantity import Figures, parse_figure
from showtable.tools.tables.parse.units import SCALE_NAMES, SIZES, UNIT_NAMES, is_currency, stated_unit
from showtable.tools.tables.vocabulary import terms

_OPEN_END = re.compile(r"\d[a-z%]{0,2} ?\+(?! ?\d)|[≥>]=? ?\D?\d")
_BASIS, _RECURRING, _OWN_CURRENCY = (
    terms("bases.basis"),
    terms("bases.recurring"),
    terms("bases.own_currency"),
)
_RUNNING, _THRESHOLD = terms("bases.running"), terms("bases.threshold")
_NARROW = terms("bases.narrow")
_BREAK, _UNTIL = terms("bases.break"), terms("bases.until")
_SHORT_SERIES, _MARKS = 24, "*†‡¹²³"
_OUT_OF = terms("bases.out_of")
_CONTAINERS, _STOCK = terms("bases.containers"), terms("bases.stock")
_MARKED, _PACKED = "what they are out of", "what they are counted in"
_TAKINGS = terms("columns.earned")
_HEADCOUNTS = ("users", "population", "employees", "students", "score", "age")
_REBASED = re.compile(r".*\d\d ?= ?100\)?")
_PER = re.compile(r"^(?:per |an? |/ ?)")
_OWN_BASIS = re.compile(r"\(([^()]+)\)$| per (\w+)$")
_TAIL = re.compile(r"\d ?([^\W\d][^\d()]*)$")


def set_apart(
    block: Block, roles: list[Role], labels: list[str], figures: dict[int, Figures], rows_differ: bool
) -> dict[str, str]:
    """Tags the figures in place. Gives each note for the page, with the flag that overrules it."""
    said: dict[str, str] = {}
    stated = next(_stated_bases(block, roles), None)
    lengths = unequal_lengths(block, roles, labels)
    eras = _eras(block, roles, labels)
    for c, column in figures.items():
        name, unit = block.names[c], next(figure.unit for figure in column if figure)
        bases, why = None, ""
        if unit == "%" or names_change(name) or (rows_differ and not is_currency(unit)):
            continue
        if stated and stated[0] == _PACKED:
            if not is_currency(unit) and _STOCK.matches(name):
                bases, why = stated[1], f"The figures differ in {_PACKED}"
        elif stated and (_depends_on(name, unit, len(figures)) or _is_mark(name, stated[0])):
            bases, why = stated[1], f"The figures differ in {stated[0]}"
        elif is_currency(unit) and any(figure and figure.worded and not figure.trend for figure in column):
            tails = (_TAIL.search(text) for text in block.column(c))
            bases = [tail[1].lower() if tail and _RECURRING.closes(tail[1]) else "" for tail in tails]
            why = "The figures are for different periods"
        elif lengths and measure_in(name, unit, context_of(block)) == "amount" and not _RUNNING.within(name):
            bases, why = lengths, "The periods differ in length"
        elif eras:
            bases, why = eras, "The table says that its periods were not measured alike"
        elif not is_currency(unit) and _in_own_currencies(block, name, labels, len(figures)):
            bases, why = labels, "The figures are in different currencies"
        elif (
            len(figures) < 3
            and _has_wide_band(labels, column)
            and measure_in(name, unit, context_of(block)) == "amount"
        ):
            bases, why = labels, "The bands differ in width"
        elif bases := _slipped_units(name, column):
            why = "The figures seem to be in two units"
        if bases is None or len({basis for basis, f in zip(bases, column, strict=True) if f and basis}) < 2:
            continue
        entry = asked_columns(block.reading, block.names).get(c)
        if entry and not entry.optional and (entry.role == "value" or entry.unit is not None):
            continue
        figures[c] = [
            f._replace(unit=f"{f.unit} {{{basis}}}".lstrip()) if f and basis else f
            for f, basis in zip(column, bases, strict=True)
        ]
        said.setdefault(f"{why}, so they are not all on one scale.", f"--as {shlex.quote(f'{name}=value')}")
    return said


def _stated_bases(block: Block, roles: list[Role]) -> Iterator[tuple[str, list[str]]]:
    """A column that says what each row's figure is per, or based on."""
    for c, role in enumerate(roles):
        if role == "text" and is_pack_size(block.names[c], block.column(c), block.names):
            yield "the size of the pack", block.column(c)
        if role == "text" and _OUT_OF.matches(block.names[c]):
            yield _MARKED, block.column(c)
        if role == "label" and len(block.rows) <= _SHORT_SERIES:
            yield from _bases_in_labels(block.column(c), block.names)
        if role not in ("text", "time", "group"):
            continue
        texts = [_PER.sub("", text.lower()) for text in block.column(c)]
        distinct = set(texts) - {""}
        if not 1 < len(distinct) <= 12:
            continue
        if all(map(_REBASED.fullmatch, distinct)):
            yield "their base year", texts
        elif distinct <= SCALE_NAMES.keys() or (
            distinct == {"c", "f"} and "temperature" in map(measure_of, block.names)
        ):
            yield "their units", texts
        elif all(map(_RECURRING.matches, distinct)) and role == "text":
            yield "the period that they are for", texts
        elif _BASIS.matches(block.names[c]) and (role == "time" or max(map(len, distinct)) < 16):
            if block.names[c].lower() not in ("base", "scale") or any(text[0].isdigit() for text in distinct):
                yield f"“{block.names[c]}”", texts
        elif role == "text" and (
            all(map(_CONTAINERS.matches, distinct))
            or any(name.lower().endswith(f" per {block.names[c].lower()}") for name in block.names)
        ):
            yield _PACKED, texts
        elif role == "text" and all(UNIT_NAMES.get(text) in SIZES or is_currency(text) for text in distinct):
            yield "their units", texts


def _bases_in_labels(labels: list[str], names: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Rent (annual), Tokyo (JPY) or Art (out of 50), where every row has such a tail."""
    tails = [found[1] or found[2] for label in labels if (found := _OWN_BASIS.search(label))]
    if len(tails) < len(labels) or len(set(tails)) < 2:
        return
    lowered = [_PER.sub("", tail.lower()) for tail in tails]
    figured = [name for name in names[1:] if not (stated_unit(name).base == "%" or _RECURRING.within(name))]
    if all(map(_RECURRING.matches, lowered)) and any(
        measure_of(n) in ("money", "price", "pay") for n in figured
    ):
        yield "the period that they are for", lowered
    elif all(map(is_currency, tails)) and any(map(_is_local_price, figured)):
        yield "their currency", lowered
    elif all(tail.startswith(("out of ", "max ")) for tail in lowered):
        yield _MARKED, lowered


def _is_local_price(name: str) -> bool:
    return measure_of(name) in ("price", "pay", "money") and not stated_unit(name).base


def _eras(block: Block, roles: list[Role], labels: list[str]) -> list[str] | None:
    """Before and after a break in a short series, that a note dates or that is remarked beside its row."""
    if not 2 < len(labels) <= _SHORT_SERIES or not is_period(labels[0]):
        return None
    bare = [label.rstrip(_MARKS) for label in labels]
    starts = [
        r
        for r, row in enumerate(block.rows)
        if any(_BREAK.within(text) for text, role in zip(row.cells, roles, strict=True) if role == "text")
    ]
    for note in filter(_BREAK.within, block.notes[:8]):
        dated = [
            r
            for r, label in enumerate(bare)
            if label in note or (note[0] in _MARKS and labels[r][-1] == note[0])
        ]
        starts += [dated[0] + bool(_UNTIL.within(note.partition(bare[dated[0]])[0][-12:]))] if dated else []
    start = next((r for r in starts if 0 < r < len(labels)), 0)
    return ["earlier" if r < start else "later" for r in range(len(labels))] if start else None


def _depends_on(name: str, unit: str, columns: int) -> bool:
    """`Monthly cost` has its own period, and `Subscribers` are counted alike whatever they pay."""
    if "/" in unit or unit in SIZES or _RECURRING.within(name):
        return False
    measure = measure_of(name)
    priced = is_currency(unit.partition(" ")[0]) or measure in ("price", "pay", "rate") or "index" in measure
    return (
        priced
        or (columns == 1 and measure not in _HEADCOUNTS)
        or (measure == "money" and not _TAKINGS.within(name))
    )


def _is_mark(name: str, basis: str) -> bool:
    return basis == _MARKED and not _OUT_OF.matches(name) and measure_of(name) in ("score", "points", "")


def _in_own_currencies(block: Block, name: str, labels: list[str], columns: int) -> bool:
    if is_period(labels[0]):
        return False
    speaks_for_all = columns == 1 or is_period(name)
    return _OWN_CURRENCY.within(name) or (
        speaks_for_all and any(map(_OWN_CURRENCY.within, filter(None, (context_of(block), *block.notes[:3]))))
    )


def are_thresholds(header: str, labels: list[str]) -> bool:
    """At least 1 year, at least 2 years: each holds the next, where bands would not."""
    if _THRESHOLD.within(header):
        return True
    if not 2 < len(labels) < 30 or not all(any(map(str.isdigit, label)) for label in labels[1:3]):
        return False
    sides = [(figure := parse_figure(label)) and not figure.span and figure.hedge for label in labels]
    worded = sum(_THRESHOLD.within(label) or bool(_OPEN_END.search(label)) for label in labels)
    return max(worded, sides.count("over"), sides.count("under")) >= max(3, len(labels) - 1)


def is_running(name: str, nested: bool, context: str, values: list[float], timed: bool) -> bool:
    """Said to be cumulative, and falling only where it starts again. `nested` rows each hold the next."""
    falls = [(a, b) for a, b in pairwise(values) if b < a]
    if len(values) < 3 or len(set(values)) < 2:
        return False
    if not timed:
        steady = len(falls) in (0, len(values) - 1)
        return steady and (nested or (not falls and name.lower().startswith("cum")))
    restarts = len(falls) * 3 < len(values) and all(b < a * 0.6 for a, b in falls)
    return restarts and (_RUNNING.within(name) or (not falls and _RUNNING.within(context)))


def _has_wide_band(labels: list[str], column: Figures) -> bool:
    """Is the fullest band fullest only because it is far wider than the others?"""
    if len(labels) < 4 or not any(map(str.isdigit, labels[1][:2])) or is_period(labels[1]):
        return False
    spans = [band.span if (band := parse_figure(label)) else None for label in labels]
    bands = [(f.value, span[1] - span[0] + 1) for f, span in zip(column, spans, strict=True) if f and span]
    if len(bands) < 3 or any(a and b and a[1] > b[0] for a, b in pairwise(spans)):
        return False
    fullest = max(bands)
    return fullest[1] >= 2.5 * median(w for _, w in bands) and fullest != max(
        bands, key=lambda b: b[0] / b[1]
    )


def _slipped_units(name: str, column: Figures) -> list[str] | None:
    """1.72 beside 181: two tight clusters that would be one, but for a hundred or a thousand."""
    values = sorted(figure.value for figure in column if figure)
    if len(values) < 4 or values[0] <= 0 or values[-1] < values[0] * 50 or not _NARROW.within(name):
        return None
    low = [value for value in values if value < values[0] * 3]
    high = values[len(low) :]
    if high[-1] > high[0] * 3 or not any(
        high[0] / 1.3 < median(low) * n < high[-1] * 1.3 for n in (100, 1000)
    ):
        return None
    return ["" if not f else "small" if f.value <= low[-1] else "large" for f in column]
