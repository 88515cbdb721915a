"""A value column's figures, each in the unit that its cell, header, row and neighbours give it."""

from collections import Counter

from showtable.tools.errors import InputError
from showtable.tools.tables.blocks.notation import with_texts
from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.formats.stored import exact
from showtable.tools.tables.infer.asked import asked_columns
from showtable.tools.tables.infer.columns.contents import names_date
from showtable.tools.tables.infer.columns.measures import is_generic, measure_of, names_change
from showtable.tools.tables.infer.columns.signs import signed
from showtable.tools.tables.infer.rows.wording import claim_of, is_sample_size
from showtable.tools.tables.model import Role
from showtable.tools.tables.parse.numbers import AMBIGUOUS, two_way_number
from showtable.tools.tables.parse.periods import is_period, is_year
from showtable.tools.tables.parse.quantity import Figure, Figures, parse_figure
from showtable.tools.tables.parse.units import (
    SCALES,
    SIZES,
    UNIT_NAMES,
    Unit,
    closing_unit,
    currency,
    is_currency,
    sentence_unit,
    stated_unit,
)
from showtable.tools.tables.vocabulary import Terms, spelled, terms
from showtable.tools.tables.vocabulary.cldr import CURRENCY_CODES

_UNIT_HEADER = terms("columns.unit")
_MINUTES, _HOURS = terms("columns.minutes"), terms("columns.hours")
_PLURALS, _NEARLY = terms("bases.counted"), terms("cells.reached")
_LIKELIER = Terms(["more likely", "less likely", "increase in"])
_BRACKETS, _LOSS = Terms(["bracket*", "parenthes*"]), Terms(["loss*", "negative*", "minus", "deficit*"])
_LENGTHS = ("height", "length", "distance")
_COUNTED = ("money", "population", "users", "employees", "students", "views", "count", "quantity")


def read_values(
    block: Block, roles: list[Role], decimals: list[str], subjects: list[str] | None
) -> dict[int, Figures]:
    """The figures of each value column. `subjects` says what each row measures, if they differ."""
    columns = [c for c, role in enumerate(roles) if role in ("value", "target", "spread")]
    # Beside a temp_max, a temp_min is not in minutes.
    least = {name.lower().replace("max", "min") for name in block.names if "max" in name.lower()}
    headers = (block.names[c] for c in columns)
    stated = [stated_unit(h.removesuffix("_min") if h.lower() in least else h) for h in headers]
    shared = _table_unit(block, columns, stated)
    asked = asked_columns(block.reading, block.names)
    labels = block.column(roles.index("label")) if "label" in roles else [""] * len(block.rows)
    units_of_rows = _row_units(block, roles, subjects)
    currencies = _currencies(block, roles)
    values = {}
    for c, header in zip(columns, stated, strict=True):
        name = block.names[c]
        figures = _parsed(
            name,
            _unmarked(block.column(c), block.notes),
            decimals[c],
            subjects or labels,
            subjects is not None,
        )
        if _BRACKETS.within(said := " ".join([block.topic, name, *block.notes[:5]])) and not _LOSS.within(
            said
        ):
            own = zip(figures, block.column(c), strict=True)  # They are said to mean something else.
            figures = [
                f._replace(value=-f.value) if f and text[0] == "(" and f.value < 0 else f for f, text in own
            ]
        typed = {figure.unit for figure in figures if figure} - {""}
        priced = currencies and not header.base and _is_local_money(name, len(columns))
        row_units = currencies if priced else units_of_rows
        header = _under(header, shared, name, figures)
        expand = subjects is not None or all(figure.scale for figure in figures if figure)
        for r, figure in enumerate(figures if row_units or header != Unit() else ()):
            if figure is None:
                continue
            unit = _joined(row_units[r], header) if row_units else header
            if not (unit.base == "%" and figure.value > 102 and is_sample_size(labels[r])):
                figures[r] = _with_unit(figure, unit, expand)
        if subjects is None:
            figures = _without_limits(_with_unit_implied(_in_one_unit(figures), name), block.column(c))
        if c in asked and (unit_asked := asked[c].unit) is not None:
            if len(typed) > 1:
                raise InputError(f'The cells of "{name}" state their own units, so it cannot be given one.')
            unit = _typed_unit(unit_asked)
            figures = [f and _with_unit(f._replace(unit=""), unit, expand) for f in figures]
        values[c] = _with_uplifts_apart(signed(figures, block, roles, c), block, c, labels)
    return values


def with_units_typed(block: Block, roles: list[Role]) -> Block:
    """Figures that will be converted to share a scale must each be printed with the unit of their row."""
    units = [str(unit) for unit in _row_units(block, roles, None)]
    sizes = {SIZES.get(unit) for unit in units if unit}
    if len(sizes) < 2 or None in sizes or len({size[0] for size in sizes if size}) > 1:
        return block
    for c in (c for c, role in enumerate(roles) if role == "value" and stated_unit(block.names[c]) == Unit()):
        texts = [
            f"{text} {unit}" if unit and (f := parse_figure(text)) and not (f.unit or f.scale) else text
            for text, unit in zip(block.column(c), units, strict=True)
        ]
        block = with_texts(block, c, texts)
    return block


def _with_uplifts_apart(figures: Figures, block: Block, column: int, labels: list[str]) -> Figures:
    """`25% more likely` is no share of anything, so it stays off the scale of those beside it."""
    percents = {r: f for r, f in enumerate(figures) if f and f.unit == "%" and f.value}
    if not percents:
        return figures
    texts = block.column(column)
    uplifts = {r for r, f in percents.items() if f.trend or ("%" in texts[r] and _LIKELIER.within(labels[r]))}
    shares = [r for r, f in percents.items() if r not in uplifts and f.value > 0 and texts[r][0] != "+"]
    if not shares or not any(percents[r].trend or percents[r].value > 100 for r in uplifts):
        return figures
    return [f._replace(unit="% {change}") if f and r in uplifts else f for r, f in enumerate(figures)]


def _without_limits(figures: Figures, texts: list[str]) -> Figures:
    """`<5` may be nothing at all. Where its mark would outrun a measured figure's, it is only printed."""
    limits = {r: f for r, f in enumerate(figures) if f and f.hedge == "under" and not _NEARLY.opens(texts[r])}
    measured = [f for f in figures if f and not f.hedge and f.value > 0] if limits else []
    if len(measured) < 2 or len({f.unit for f in figures if f}) > 1:
        return figures
    if max(f.value for f in limits.values()) <= min(f.value for f in measured):
        return figures
    return [None if r in limits else f for r, f in enumerate(figures)]


def _parsed(name: str, texts: list[str], decimal: str, labels: list[str], rows_differ: bool) -> Figures:
    if decimal == AMBIGUOUS and (digits := two_way_number(texts)):
        raise InputError(
            f'{digits} in the column "{name}" is ambiguous: the mark may be for thousands or decimals. '
            "Write the column without thousands separators, or with other than three decimals."
        )
    figures = [parse_figure(exact(text), decimal) for text in texts]
    figures = _with_small_change(texts, figures)
    dimensions = {SIZES[f.unit][0] for f in figures if f and f.unit in SIZES}
    scales = {f.scale for f in figures if f and f.scale}
    longer = "time" in dimensions and any(text.count(":") == 2 or "." in text for text in texts)
    for r, (figure, text) in enumerate(zip(figures, texts, strict=True)):
        if figure is None:
            continue
        subject = labels[r] if rows_differ else ""
        years = figure.span and is_period(text) and (rows_differ or len(text) < 9)
        if years or (len(text) == 4 and is_year(text) and (names_date(subject) or _may_be_year(name))):
            figures[r] = None
        elif figure.scale in ("m", "B", "K") and not figure.unit:
            spaced = scales == {"m"} and " m" in text
            figures[r] = _letter_read(figure, measure_of(subject) or measure_of(name), dimensions, spaced)
        elif figure.unit == "min" and text.count(":") == 1 and text.replace(":", "").isdecimal():
            figures[r] = figure._replace(unit=_clock_unit(f"{labels[r]} {name}", longer))
    return figures


def _with_small_change(texts: list[str], figures: Figures) -> Figures:
    """Beside pounds, `85p` is pence."""
    units = {figure.unit for figure in figures if figure}
    for sign, letter in (("£", "p"), ("$", "¢"), ("$", "c"), ("€", "c")) if None in figures else ():
        if units == {sign}:
            figures = [
                Figure(int(text[:-1]) / 100, sign) if text[-1:] == letter and text[:-1].isdecimal() else f
                for text, f in zip(texts, figures, strict=True)
            ]
    return figures


def _may_be_year(name: str) -> bool:
    """As under `Year/Value`, but not `Visits/year`."""
    first, _, second = (part.strip() for part in name.lower().partition("/"))
    return bool(second) and (first == "year" or (second == "year" and is_generic(first)))


def _unmarked(texts: list[str], notes: list[str]) -> list[str]:
    """`10²` is a hundred, unless there is a footnote ²."""
    marks = {f"10{note[:1]}" for note in notes if note[:1].isdigit() and not note[:1].isdecimal()}
    return ["10" if text in marks else text for text in texts] if marks else texts


def _clock_unit(name: str, beside_longer: bool) -> str:
    """`1:15` is in proportion either way, but is called hours or minutes only on evidence."""
    if _HOURS.within(name) and "mm:ss" not in name.lower():
        return "h"
    return "min" if beside_longer or _MINUTES.within(name) else "{clock}"


def _letter_read(figure: Figure, measure: str, dimensions: set[str], spaced: bool) -> Figure:
    """`5m` may be millions, metres or minutes, `2B` billions or bytes, and `300K` thousands or kelvins."""
    if figure.scale == "B":
        unit, scale = "bytes" if "data" in dimensions else "", "bn"
    elif figure.scale == "K":
        unit, scale = "K" if measure == "temperature" else "", "k"
    elif measure == "duration" or (not measure and "time" in dimensions):
        unit, scale = "min", "mn"
    else:
        metres = measure in _LENGTHS or (not measure and ("length" in dimensions or spaced))
        unit, scale = "m" if metres else "", "mn"
    return figure.times(1 / SCALES[scale])._replace(unit=unit, scale="") if unit else figure


def _table_unit(block: Block, columns: list[int], stated: list[Unit]) -> Unit:
    """A unit stated once for the table: in a spanning header, a sentence, the title or the topic."""
    if block.banner and (unit := stated_unit(block.banner)) != Unit():
        return unit
    for note in block.notes[:8]:
        if (unit := sentence_unit(note)) != Unit():
            return unit
    measures = {measure_of(block.names[c]) for c in columns if claim_of(block.names[c]) != "base"}
    if set(stated) != {Unit()} or len(measures) > 1:
        return Unit()
    if (unit := closing_unit(block.title)) != Unit():
        return unit
    # A topic may be about another measure than this table's.
    about = measures <= {"", *map(measure_of, block.topic.split(" · "))}
    units = map(closing_unit, block.topic.split(" · ") if about else ())
    return next((unit for unit in units if unit != Unit()), Unit())


def _under(header: Unit, shared: Unit, name: str, figures: Figures) -> Unit:
    """A header's own unit wins, and "in thousands" is not said of a rate or of a count of people."""
    noun, measure = name.partition(" (")[0].lower(), measure_of(name)
    things = noun.endswith("s") and not noun.endswith(("ss", "us")) and measure not in _LENGTHS
    if header == Unit("m") and (things or measure in _COUNTED or _PLURALS.within(name)):
        return Unit(scale="mn")  # not metres
    if name.lower() == "pct" and all(f.value.is_integer() and 100 < f.value <= 1000 for f in figures if f):
        return Unit()  # a winning share in thousandths, that has lost its point
    if (
        claim_of(name) == "base"
        or shared == Unit()
        or header.scale
        or (header.base and not is_currency(header.base))
    ):
        return header
    if shared.scale and (" per " in name.lower() or measure_of(name) in ("price", "eps")):
        return header
    if is_currency(shared.base) and measure_of(name) in _COUNTED[1:]:
        return header
    if shared.base == "%" and not names_change(name) and any(f and abs(f.value) > 1000 for f in figures):
        return header
    return header._replace(scale=shared.scale) if header.base else shared


def _currencies(block: Block, roles: list[Role]) -> list[Unit]:
    """Each row's currency, if a column holds nothing but their codes and is not their label."""
    for c, role in enumerate(roles):
        if role in ("text", "group") and len(block.rows[0].cells[c]) == 3:
            codes = [text.upper() for text in block.column(c)]
            known = sum(code in CURRENCY_CODES for code in codes)
            named = _UNIT_HEADER.within(block.names[c])  # which vouches for those no longer in use
            if known >= max(2, 0 if named else 0.8 * len(codes)) and all(
                len(code) in (0, 3) for code in codes
            ):
                return [Unit(currency(code)) for code in codes]
    return []


def _is_local_money(name: str, columns: int) -> bool:
    """Not `dollar_price`, nor `Quantity`."""
    converted = any(UNIT_NAMES.get(word) in ("$", "€") for word in spelled(name).split())
    return not converted and (columns == 1 or measure_of(name) in ("", "money", "price", "pay"))


def _typed_unit(text: str) -> Unit:
    unit = stated_unit(f"({text})")
    return Unit(text.lower().strip("-")) if unit == Unit() else unit


def _row_units(block: Block, roles: list[Role], subjects: list[str] | None) -> list[Unit]:
    """From a column of units, or else from the rows' own names. Empty if the rows state none."""
    for c, name in enumerate(block.names):
        if roles[c] == "text" and _UNIT_HEADER.matches(name) and not _currencies(block, roles):
            return [_typed_unit(text) for text in block.column(c)]
    return [stated_unit(subject) for subject in subjects or ()]


def _joined(row: Unit, header: Unit) -> Unit:
    """A row in `%` or `kg` is not in the header's millions, but a row in `$` may be."""
    if row == Unit():
        return header
    return row._replace(scale=row.scale or header.scale) if is_currency(row.base) else row


def _with_unit(figure: Figure, stated: Unit, expand: bool) -> Figure:
    if figure.unit and figure.unit != stated.base:
        if stated.base == "pp" and figure.unit == "%":
            return figure._replace(unit="pp")
        if not is_currency(figure.unit) or stated.base == "%":
            return figure
        if not (figure.unit == "$" and is_currency(stated.base)):  # the header may say which dollar
            stated = stated._replace(base=figure.unit)
    if figure.scale and stated.scale:  # the scale is stated twice, and counts once
        if expand:
            stated = stated._replace(scale="")
        else:
            figure = figure.times(1 / SCALES[stated.scale])
    return figure._replace(unit=str(stated))


def _in_one_unit(figures: Figures) -> Figures:
    """Minutes beside hours, and `1 vote` beside `2 votes`, take the commoner unit."""
    counts = Counter(figure.unit for figure in figures if figure and figure.unit)
    if len(counts) < 2:
        return figures
    usual = max(counts, key=lambda unit: (counts[unit], "/" in unit))
    if all(unit in SIZES for unit in counts) and len({SIZES[unit][0] for unit in counts}) == 1:
        factors = {unit: SIZES[unit][1] / SIZES[usual][1] for unit in counts}
    else:
        factors = {unit: 1 for unit in counts if unit.removesuffix("s") == usual.removesuffix("s")}
    zeros = {
        f for f in figures if f and not f.value and f.unit and usual.startswith(f.unit)
    }  # $0 by $9/month
    return [
        f.times(factors.get(f.unit, 1))._replace(unit=usual) if f and (f.unit in factors or f in zeros) else f
        for f in figures
    ]


def _with_unit_implied(figures: Figures, name: str) -> Figures:
    """A bare zero, a forgotten `%`, or a ledger's `$` that is typed on the first row alone."""
    marked = [figure for figure in figures if figure and figure.unit]
    bare = [figure.value for figure in figures if figure and not figure.unit]
    if not bare or len({figure.unit for figure in marked}) != 1:
        return figures
    first, values = marked[0], [figure.value for figure in marked]
    ledger = (
        is_currency(first.unit) and figures[0] is first and len(marked) <= 2 <= len(bare) and not first.scale
    )
    low, high = (min(values) / 2, max(values) * 2) if sum(map(bool, bare)) * 2 <= len(marked) else (0, 0)
    if is_generic(name):  # a column of "Values" may well mix them
        ledger, low, high = False, 0, 0
    return [
        f._replace(unit=first.unit) if f and (ledger or not f.value or low <= f.value <= high) else f
        for f in figures
    ]
