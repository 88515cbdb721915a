"""A figure that belongs to an order, and is typed again on each of its lines."""

from showtable.tools.tables.infer.columns.helpers import MOST_MEMBERS, is_shared
from showtable.tools.tables.shape.fields import Field, Fields
from showtable.tools.tables.shape.words import plain_words, senses
from showtable.tools.tables.vocabulary import terms

_PERSON = terms("columns.individual")
_TRANSACTION, _NUMBER = terms("bases.transaction"), terms("columns.number") | terms("columns.code")


def owner_of(rows: Fields, measure: Field) -> Field | None:
    """The column whose every value has one figure, however many lines it has."""
    for f in rows.fields:
        if f.role == "group" and _is_of_group(rows, f, measure):
            return f
        if f.kind not in ("words", "code"):
            continue
        if (
            f.name.lower() == "id"
            and len(rows) * 0.7 < f.distinct < f.counts.total()
            and _are_copies(rows, f)
        ):
            return f
        if not (noun := noun_of(f)):
            continue
        # "Team budget" beside "Team" is the team's. The price of a product is paid each time.
        its_own = noun in plain_words(measure.name)[:-1] and "price" not in measure.name.lower()
        if (its_own or is_transaction(f)) and 1 < f.distinct < f.counts.total():
            numbered = its_own or (f.distinct * 10 > len(rows) and any(map(str.isdigit, f.texts[0])))
            if numbered and len(set(zip(f.texts, measure.numbers, strict=True))) == f.distinct:
                return f if len(set(measure.numbers)) > 1 else None
    return None


def _are_copies(rows: Fields, numbering: Field) -> bool:
    """Is a row whose number repeats the same in every column?"""
    return len(set(zip(*(f.stream() for f in rows.fields), strict=True))) == numbering.distinct


def _is_of_group(rows: Fields, group: Field, measure: Field) -> bool:
    """The same fee month after month is paid each time, and so is the price of each item sold."""
    if len(rows) > MOST_MEMBERS or any(f.kind == "time" for f in rows.fields):
        return False
    return measure.measure == "amount" and is_shared(group.texts, measure.texts)


def noun_of(column: Field) -> str:
    """`order` for `order_id`. Nothing if the header says more than one thing."""
    words = [word for word in plain_words(column.name) if not _NUMBER.matches(word) and word != "name"]
    return words[0] if len(words) == 1 else ""


def is_transaction(column: Field) -> bool:
    return _TRANSACTION.matches(noun_of(column))


def counted_once(rows: Fields, keys: list[Field]) -> Field | None:
    """The column that numbers what the topic counts, where one of those has several lines."""
    subject = senses(rows.block.topic.lower().partition(" by ")[0].partition(" per ")[0])
    for f in (f for f in rows.fields if f.kind in ("words", "code") and f not in keys):
        if not set(senses(noun := noun_of(f))) & set(subject) or f.distinct >= f.counts.total():
            continue
        numbered = _NUMBER.closes(f.name) or all(any(map(str.isdigit, text)) for text in f.opening(10))
        if numbered or (_PERSON.matches(noun) and f.distinct > 4):
            return f
    return None


def once_each(members: list[int], owner: Field) -> list[int]:
    return list({owner.texts[r] or r: r for r in reversed(members)}.values())[::-1]
