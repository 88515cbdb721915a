"""Carrying out a complete Shape, and saying on the page what it left out."""

import re
from calendar import month_name
from collections.abc import Iterator, Sequence

from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.limits import Budget
from showtable.tools.tables.model import Table
from showtable.tools.tables.parse.periods import is_period, positions
from showtable.tools.tables.shape.axes import natural_order
from showtable.tools.tables.shape.cut import Shaped, points, selected
from showtable.tools.tables.shape.fields import SECTION, Field, Fields, spelling_key
from showtable.tools.tables.shape.measures import LONG_ROWS, MOST_FACTS, measures_of, unit_column
from showtable.tools.tables.shape.model import Filter, Shape
from showtable.tools.tables.shape.rules.ledger import is_spending
from showtable.tools.tables.shape.rules.structure import are_places, is_group_of_countries
from showtable.tools.tables.shape.summarise import summarised
from showtable.tools.tables.shape.words import listing, mid_sentence, plain_words, senses
from showtable.tools.tables.typeset.names import closed_up, in_title_case, in_words
from showtable.tools.tables.vocabulary.cldr import place_code

_BOUNDS = {"<": "below {}", ">": "above {}", "<=": "at most {}", ">=": "at least {}"}
_DATE_BOUNDS = {"<": "before {}", ">": "after {}", "<=": "up to {}", ">=": "from {}"}
_ISO_DATE = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])(?:-0?(\d\d?))?$")


def _spelt_out(date: re.Match[str]) -> str:
    season = not date[3] and int(date[1][2:]) + 1 == int(date[2])  # "2010-11"
    return date[0] if season else f"{date[3] or ''} {month_name[int(date[2])]} {date[1]}".lstrip()


def applied(source: Fields, shape: Shape, left: Budget) -> Shaped:
    rows = source.where(shape.where)
    if shape.layout == "points":
        shaped = points(rows, shape)
    elif shape.groups:
        shaped = summarised(rows, shape)
    else:
        shaped = selected(rows, shape, left)
    table = shaped.table
    if not (shape.where or shape.by or shape.columns or shape.drop):
        return shaped
    months = dict(_months_covered(rows, shape))
    chosen = list(_chosen(rows, [f for f in shape.where if rows[f.column].name not in months]))
    computed = [*chosen, *months.values(), table.computed]
    drawn = [table.title, *(c.name for c in table.columns)]
    unseen = _unseen(rows, shape, drawn)
    notes = [*_lacking(rows, shape, table), *_unpaired(source, shape, table)]
    notes += [*_excluded(rows, shape.where), *_shared(rows, unseen, drawn)]
    # Some of a table's categories are not a whole, though all those of one year may be.
    picked = any(
        f.test != "!=" and rows[f.column].kind != "time" and not rows[f.column].constant
        for f in shape.where
        if rows[f.column].name not in months
    )
    # Nor are the records in one currency of several.
    picked = picked or (
        shape.summary is not None and any(text.startswith("only figures in") for text in chosen)
    )
    update = {
        "computed": ", ".join(filter(None, computed)),
        "notes": (*table.notes, *notes),
        "assumptions": (*table.assumptions, *_not_drawn(rows, shape, unseen, drawn)),
        "cut": tuple(dict.fromkeys([*table.cut, *["rows"] * (picked and table.order in ("none", "rating"))])),
    }
    return Shaped(table.model_copy(update=update), shaped.sources)


def _values(filters: Sequence[Filter], test: str) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for f in filters:
        if f.test == test:
            values.setdefault(f.column, []).append(f.value)
    return values


def _chosen(rows: Fields, filters: Sequence[Filter]) -> Iterator[str]:
    for name, values in _values(filters, "=").items():
        column = rows[name]
        typed = {text.casefold(): text for text in column.counts}
        values = [typed.get(value.casefold(), value) for value in values]
        said = " ".join([rows.block.topic, *(f.texts[0] for f in rows.fields if _is_title(rows, f, column))])
        if all(_is_said(value, said) for value in values):
            continue
        if column.name == SECTION:
            yield listing([f"“{value.strip(chr(34))}”" for value in values])
        elif all(is_period(v) or (len(v) > 3 and v[0].isupper() and not claim_of(v)) for v in values):
            yield f"{listing(values)} only"
        elif any(column is unit_column(rows, measure) for measure in measures_of(rows)[:5]):
            yield f"only figures in {listing(values, last='or')}"
        else:
            yield _where(column.name, values)
    for name in dict.fromkeys(f.column for f in filters if f.test in _BOUNDS):
        column = rows[name]
        if is_spending(rows.block.topic, name) and [f.value for f in filters if f.column == name] == ["0"]:
            yield "money paid out only"
            continue
        words = _DATE_BOUNDS if column.dates else _BOUNDS
        bounds = [words[f.test].format(f.value) for f in filters if f.column == name and f.test in _BOUNDS]
        bounds = [_ISO_DATE.sub(_spelt_out, bound) for bound in bounds] if column.dates else bounds
        yield (
            " ".join(bounds).replace(" up to", " to")
            if column.dates
            else f"{in_words(column.name)} {' and '.join(bounds)}"
        )


def _is_title(rows: Fields, field: Field, chosen: Field) -> bool:
    """A database's own name for what the topic is about, whose words the topic then stands for."""
    named = field is not chosen and field.kind == "words" and len(rows) > 1 and field.constant
    return named and " " in field.texts[0] and _is_said(field.texts[0], rows.block.topic)


def _is_said(value: str, topic: str) -> bool:
    words = set(senses(value))
    return bool(words) and len(words - set(senses(topic))) <= len(words) // 4


def _months_covered(rows: Fields, shape: Shape) -> Iterator[tuple[str, str]]:
    """A year's total is not the year's, if it has only some months. Gives their column, and the words."""
    keys = [rows[key.column].name for key in shape.by]
    for joined in (f for f in rows.fields if f.parts and shape.summary):
        year, part = (rows[name] for name in joined.parts)
        order = natural_order(part.counts) or []
        whole = 4 if order and order[0].startswith("Q") else 12
        if year.name in keys and part.name not in keys and 1 < len(order) < whole and not part.numeric:
            places = positions(order) or [0]
            unbroken = places[-1] - places[0] == len(order) - 1
            yield part.name, f"{order[0]} to {order[-1]} only" if unbroken else f"{listing(order, 12)} only"


def _lacking(rows: Fields, shape: Shape, table: Table) -> Iterator[str]:
    """Where one year is drawn of many, a row that has only the other years might have led the ranking."""
    years = [f for f in measures_of(rows) if is_period(f.name)]
    drawn = [f for f in years if f.name in shape.columns]
    if shape.groups or len(drawn) != 1 or len(years) < 2 or table.label_column is None:
        return
    if not (labels := rows.get(table.columns[table.label_column].name)):
        return
    sizes = {
        labels.texts[r]: max(known)
        for r, number in enumerate(drawn[0].numbers)
        if number is None and (known := [n for f in years if (n := f.numbers[r]) is not None])
    }
    if sizes:
        lacking = listing(sorted(sizes, key=lambda label: -sizes[label]), last="or")
        yield f"No {drawn[0].name} figure for {lacking}."


def _unpaired(source: Fields, shape: Shape, table: Table) -> Iterator[str]:
    """Of two dates that are compared, the rows that lack one or both."""
    if len(shape.by) != 2 or shape.top or table.column_order != "time" or len(table.value_columns) != 2:
        return
    if shape.summary or shape.by[0].grain or shape.by[0].width:
        return
    names = source.where([f for f in shape.where if f.column != shape.by[1].column])[shape.by[0].column]
    drawn = set(map(spelling_key, table.labels))
    if lacking := [name for name in names.counts if spelling_key(name) not in drawn]:
        first, last = (table.columns[c].name for c in table.value_columns)
        yield f"Not shown, for lack of a {first} or {last} figure: {listing(lacking, 24)}."


def _excluded(rows: Fields, filters: Sequence[Filter]) -> Iterator[str]:
    """No reader misses a row that only adds up the others."""
    for name, values in _values(filters, "!=").items():
        grouped = len(values) > 3 and all(map(is_group_of_countries, values)) and are_places(rows[name])
        if grouped or all(claim_of(value) in ("total", "overall") for value in values):
            continue
        if all(map(is_period, values)) and (rows[name].dates or not rows[name].numeric):
            yield f"Excludes {listing(values)}."
        elif all(len(value) > 2 and value[0].isalpha() for value in values):
            yield f"Excludes {listing([value if place_code(value) else f'“{value}”' for value in values])}."
        else:
            yield f"Excludes records {_where(rows[name].name, values)}."


def _where(name: str, values: list[str]) -> str:
    return f"where {mid_sentence(name)} is {listing([value or 'blank' for value in values], last='or')}"


def _unseen(rows: Fields, shape: Shape, drawn: Sequence[str]) -> list[Field]:
    used = [*shape.columns, *(key.column for key in shape.by), *(f.column for f in shape.where), *drawn]
    seen = {f for name in used for f in rows.named(name)}
    units = {unit_column(rows, measure) for measure in seen}
    return [f for f in rows.fields if f not in seen and f not in units and not f.parts]


def _shared(rows: Fields, unseen: Sequence[Field], drawn: Sequence[str]) -> Iterator[str]:
    """What every row has in common."""
    said = f" {' '.join(plain_words(' '.join([rows.block.topic, *drawn])))} "
    short = len(rows) <= LONG_ROWS
    shared = {
        f.name if short else text: (in_words(f.name), text)
        for f in unseen
        if f.kind in ("words", "time") or (short and f.kind == "code")
        if len(rows) > 1 and f.constant and not _is_coded(rows, f)
        if f.texts[0].casefold() != f.name.casefold()
        if 0 < len(text := f.texts[0]) < 80 and f" {' '.join(plain_words(text))} " not in said
    }
    if shared:
        uncased = "".join([*rows.block.names, *(text for _, text in shared.values())]).islower()
        facts = (
            f"Data for {in_title_case(closed_up(text)) if text.islower() else text}"
            if is_period(text) and name in ("Year", "Date", "Period")
            else f"{name}: {in_title_case(closed_up(text)) if uncased else text}"
            for name, text in shared.values()
        )
        yield ". ".join(list(facts)[: MOST_FACTS if short else 3]) + "."


def _not_drawn(rows: Fields, shape: Shape, unseen: Sequence[Field], drawn: Sequence[str]) -> list[str]:
    """For whoever made the picture. Its reader never knew of these columns."""
    owed, short = measures_of(rows), len(rows) <= LONG_ROWS
    # It had room for its remarks, or gave them up for worked-out figures. Its order shows its ranks.
    if (short or len(rows.block.names) > len(rows.typed.names)) and not shape.groups:
        remarks = (f for f in unseen if f.role not in ("rank", "id") and len(f.counts) > 1)
        owed = list(dict.fromkeys([*owed, *(f for f in remarks if f.name and f.index is not None)]))
    names = [
        f.name for f in owed if f in unseen and not any(name.startswith(f"{f.name} (") for name in drawn)
    ]
    quoted = listing([f"“{name}”" for name in names], 8)
    return [f"Not drawn: {quoted} (--columns, or --all)."] if names and (short or not shape.summary) else []


def _is_coded(rows: Fields, constant: Field) -> bool:
    """A code, or the name that a database files the table under, beside that code."""
    if constant.index is None or "code" in constant.name.casefold() or rows.get(f"{constant.name} code"):
        return True
    text = constant.texts[0]
    return len(rows) > 12 and (
        text.lower() in ("yes", "true") or (text.isupper() and (len(text) < 4 or "_" in text))
    )
