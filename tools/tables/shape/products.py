"""Figures that a topic asks for, where the table has only what they are worked out from."""

from dataclasses import replace

from showtable.tools.tables.formats.stored import stored_text
from showtable.tools.tables.infer.columns.measures import measure_of
from showtable.tools.tables.parse.units import is_currency
from showtable.tools.tables.shape.fields import WHOLE, Field, Fields
from showtable.tools.tables.shape.words import plain_words
from showtable.tools.tables.vocabulary import terms

_TAKINGS, _QUANTITY, _EACH = terms("bases.takings"), terms("bases.quantity"), terms("bases.price_of_each")
_STOCK, _CONTAINERS = terms("bases.stock"), terms("bases.containers")


def with_derived(source: Fields, topic: str) -> Fields:
    return source if len(source) > WHOLE else _with_units(_with_takings(source, topic), topic)


def _with_units(source: Fields, topic: str) -> Fields:
    """Twelve pallets are more than 800 singles, and a column says by how much."""
    figures = [f for f in source.fields if f.kind == "number"]
    if len(figures) != 2 or any(f.unit for f in figures if _STOCK.matches(f.name)):
        return source
    size, count = sorted(figures, key=lambda f: _STOCK.matches(f.name))
    things, _, pack = size.name.lower().partition(" per ")
    packed = _CONTAINERS.matches(things) and (_CONTAINERS.matches(pack) or source.get(pack))
    if not (packed and _STOCK.matches(count.name)) or size.name.lower() in topic.lower():
        return source
    return _with_product(source, f"Total {things}", "", count, size)


def _with_takings(source: Fields, topic: str) -> Fields:
    """Only if there is no third figure, such as a discount, that might bear on it."""
    subject = plain_words(topic.lower().partition(" by ")[0].partition(" per ")[0])
    name = next((word.title() for word in subject[-1:] if _TAKINGS.matches(word)), "")
    figures = [f for f in source.fields if f.kind == "number"]
    if not name or len(figures) != 2 or source.get(name):
        return source
    if any(_QUANTITY.matches(word) or word in ("unit", "number") for word in subject):
        return source
    price, count = sorted(figures, key=lambda f: _QUANTITY.matches(f.name))
    each = _EACH.matches(price.name.partition(" (")[0]) and measure_of(price.name) in (
        "price",
        "money",
        "rate",
    )
    if not (each and _QUANTITY.matches(count.name)) or len(price.units) > 1 or count.unit:
        return source
    if price.unit and (" " in price.unit or not is_currency(price.unit)):
        return source
    return _with_product(source, name, price.unit, count, price)


def _with_product(source: Fields, name: str, unit: str, count: Field, price: Field) -> Fields:
    amounts = [
        "" if n is None or cost is None else stored_text(round(n * cost, 6))
        for n, cost in zip(count.numbers, price.numbers, strict=True)
    ]
    if price.decimal == ",":
        amounts = [text.replace(".", ",") for text in amounts]
    block = source.block
    return source.extended(
        replace(
            block,
            names=[*block.names, f"{name} ({unit})" if unit else name],
            rows=[row._replace(cells=[*row.cells, a]) for row, a in zip(block.rows, amounts, strict=True)],
            notes=[f"“{name}” is worked out as “{count.name}” times “{price.name}”.", *block.notes],
        )
    )
