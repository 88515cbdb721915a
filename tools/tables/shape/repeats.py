"""A figure that belongs to an order, and is typed again on each of its lines."""

from showtable.tools.tables.infer.columns.helpers import MOST_MEMBERS, is_shared
from showtable.tools.tables.shape.fields import Field, Fields
from showtable.tools.tables.shape.words import plain_words
from showtable.tools.tables.vocabulary import terms

_TRANSACTION, _NUMBER = terms("bases.transaction"), terms("columns.number") | terms("columns.code")


def owner_of(rows: Fields, measure: Field) -> Field | None:
    """The column whose every value has one figure, however many lines it has."""
    for f in rows.fields:
        if f.role == "group" and _is_of_group(rows, f, measure):
            return f
        noun = [word for word in plain_words(f.name) if not _NUMBER.matches(word)]
        if f.kind not in ("words", "code") or len(noun) != 1:
            continue
        # "Team budget" beside "Team" is the team's. The price of a product is paid each time.
        its_own = noun[0] in plain_words(measure.name)[:-1] and "price" not in measure.name.lower()
        if (its_own or _TRANSACTION.matches(noun[0])) and 1 < f.distinct < f.counts.total():
            numbered = its_own or (f.distinct * 10 > len(rows) and any(map(str.isdigit, f.texts[0])))
            if numbered and len(set(zip(f.texts, measure.numbers, strict=True))) == f.distinct:
                return f if len(set(measure.numbers)) > 1 else None
    return None


def _is_of_group(rows: Fields, group: Field, measure: Field) -> bool:
    """The same fee month after month is paid each time, and so is the price of each item sold."""
    if len(rows) > MOST_MEMBERS or any(f.kind == "time" for f in rows.fields):
        return False
    return measure.measure == "amount" and is_shared(group.texts, measure.texts)


def once_each(members: list[int], owner: Field) -> list[int]:
    return list({owner.texts[r] or r: r for r in reversed(members)}.values())[::-1]
