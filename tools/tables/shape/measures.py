"""Which columns may be summed or averaged, and in what unit."""

import re
from collections.abc import Sequence

from showtable.tools.errors import InputError
from showtable.tools.tables.infer.columns.meaning import measure_in
from showtable.tools.tables.infer.columns.measures import is_generic, measure_of
from showtable.tools.tables.parse.quantity import parse_figure
from showtable.tools.tables.parse.units import Unit, stated_unit
from showtable.tools.tables.shape.axes import name_key
from showtable.tools.tables.shape.fields import Field, Fields
from showtable.tools.tables.shape.model import Key, Operation
from showtable.tools.tables.shape.words import listed, plain_words, plural, senses
from showtable.tools.tables.vocabulary import entry, terms
from showtable.tools.tables.vocabulary.cldr import CURRENCY_CODES

_RUNNING = terms("bases.running")

LONG_ROWS = 24
"""Past this, a row has no room for its codes and remarks."""
MOST_FACTS = 6
"""How many constant columns a short table may have in a note."""


def measures_of(rows: Fields) -> list[Field]:
    """A figure that is the same in dozens of rows is a code or a unit."""
    found = [f for f in rows.fields if f.role == "value"]
    return [f for f in found if len(rows) <= LONG_ROWS or not f.constant] or found


def things_in(rows: Fields, measure: Field | None = None, *, counting: bool = False) -> str:
    """What the rows are, in the plural, where the file or the topic leaves no doubt."""
    topic = plain_words(rows.block.topic.partition(" by ")[0])
    for f in rows.fields[:4]:
        *noun, last = plain_words(f.name) or [""]
        noun = noun if last in ("id", "no", "number", "name") and f.kind != "number" else [*noun, last]
        numbered = len(noun) == 1 and (noun[0] != last or bool(set(senses(last)) & listed("things")))
        named = numbered and f.kind in ("words", "code") and len(noun[0]) > 3 and not is_generic(noun[0])
        if named and noun[0] not in ("full", "first", "last") and f.distinct == len(rows):
            return plural(noun[0])
    if any(f.name.endswith("?") for f in rows.fields):
        return "responses"
    if measure and (name := plural(measure.name.lower())) in topic and name != measure.name.lower():
        return name
    opening = plain_words(measure.name)[:1] if measure else []
    if opening and opening[0] in topic and opening[0] in entry("topics.typical").split():
        return plural(opening[0])
    if not counting and any(f.parts and f.dates and 27 < f.dates.step < 32 for f in rows.fields):
        return "monthly figures"
    nouns = [
        word for word in topic if word.endswith("s") and word[-2:] not in ("ss", "us", "is") and len(word) > 3
    ]
    subject = nouns[:1] == [word for word in topic if senses(word) and word not in ("number", "many")][:1]
    return nouns[0] if counting and nouns and subject and "and" not in topic else "records"


def is_rate(measure: Field) -> bool:
    """Is it already per something, so that a sum of it means nothing?"""
    name = measure.name.partition(" (")[0]
    named = (
        listed("rates") & set(senses(name))
        or {"per", "capita"} & set(plain_words(name))
        or plain_words(name)[1:] == ["cap"]
    )
    return bool(named) or measure.unit in ("%", "pp") or "/" in measure.unit or measure.measure == "rank"


def usual_operation(measure: Field, topic: str, *, over_time: bool, tally: bool = False) -> Operation:
    """A sum only where the column is known to add up. An average is never nonsense."""
    words = set(senses(measure.name))
    if is_generic(measure.name) or (words and words <= set(senses(topic))):
        words |= set(senses(topic.partition(" by ")[0]))
    if (
        is_rate(measure)
        or measure_in(measure.name, measure.unit, topic) != "amount"
        or words & listed("typical")
        or _RUNNING.within(measure.name)
    ):
        return "mean"
    if words & listed("stocks") and not words & listed("additive"):
        return "mean" if over_time else "sum"
    return "sum" if (tally or words & listed("additive")) and not words & listed("rates") else "mean"


def unit_column(rows: Fields, measure: Field) -> Field | None:
    """The column that gives each row's unit or currency, if the measure states none of its own."""
    for f in rows.fields:
        words = plain_words(f.name)
        unit = words[:1] in (["unit"], ["units"], ["uom"]) and (len(words) == 1 or "measure" in words)
        currency = "currency" in words and bool(listed("money") & set(senses(measure.name)))
        if not (unit or currency) and f.kind == "words" and f.role != "label":
            currency = _are_currencies(f) and measure_of(measure.name) in ("", "money", "price", "pay")
        if (unit or currency) and f.kind != "number" and f.counts and not any(map(str.isdecimal, f.counts)):
            return None if measure.units.keys() - {"", "$"} or stated_unit(measure.name).base else f
    return None


def _are_currencies(column: Field) -> bool:
    return (
        all(text in CURRENCY_CODES for text in column.opening(20)) and not (column.whole or column).constant
    )


def own_units(rows: Fields, measures: Sequence[Field | None], by: Sequence[Key]) -> Field | None:
    """The column of units, if they differ but each of a few groups has only one."""
    if len(measures) != 1 or len(by) != 1 or not measures[0] or (key := rows[by[0].column]).kind != "words":
        return None
    units = unit_column(rows, measures[0])
    if (
        not units
        or units is key
        or len(units.counts) < 2
        or units.counts.total() < len(rows)
        or key.distinct > LONG_ROWS
    ):
        return None
    pairs = {(name_key(name), unit) for name, unit in set(zip(key.texts, units.texts, strict=True))}
    readable = all(parse_figure(f"1 {unit}") for unit in units.counts)
    return units if readable and len(pairs) == len({name for name, _ in pairs}) else None


def with_unit(rows: Fields, measure: Field, kept: Sequence[int] = ()) -> str:
    """The header, with the unit that another column gives it, unless that column is kept."""
    units = unit_column(rows, measure)
    if units is None or units.index in kept or len(units.counts) > 1 or stated_unit(measure.name) != Unit():
        return measure.name
    return f"{measure.name} ({re.sub('^1,?000 ', 'thousand ', next(iter(units.counts)))})"


def check_summary(rows: Fields, measure: Field, operation: Operation | None, keys: Sequence[Field]) -> None:
    if not measure.numeric or not measure.units:
        usable = ", ".join(f.name for f in measures_of(rows)[:12] if f is not measure)
        others = f"These hold numbers: {usable}." if usable else "No other column holds any."
        raise InputError(f"{measure.name} holds no numbers. {others} --count counts rows.")
    if operation == "sum" and is_rate(measure):
        raise InputError(
            f'{measure.name} is a rate, and rates cannot be summed. Use --mean "{measure.name}".'
        )
    if len(measure.units) > 1:
        first, second, *_ = measure.units.values()
        raise InputError(f"{measure.name} mixes units, as in {first} and {second}. Keep one with --where.")
    if (units := unit_column(rows, measure)) and len(units.counts) > 1 and units not in keys:
        usual = units.counts.most_common(1)[0][0]
        raise InputError(
            f'{measure.name} is in several units. Keep one, as in --where "{units.name}={usual}".'
        )
