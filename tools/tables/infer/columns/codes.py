"""Columns of numbers that only name their rows: shirts, accounts, running numbers."""

from itertools import pairwise

from showtable.tools.tables.infer.columns.contents import Nature
from showtable.tools.tables.infer.columns.helpers import has_shares
from showtable.tools.tables.infer.columns.measures import is_generic, is_version, measure_of
from showtable.tools.tables.parse.periods import split_period
from showtable.tools.tables.parse.quantity import Figure, parse_figure
from showtable.tools.tables.parse.units import Unit, stated_unit
from showtable.tools.tables.vocabulary import spelled, terms

_SAMPLE, _OUTER = 300, 20
_NUMBERED, _NUMBER = terms("columns.numbered"), terms("columns.number")
_INDIVIDUAL, _IDENTIFIER = terms("columns.individual"), terms("columns.identifier")


def is_id(names: list[str], columns: list[list[str]], natures: list[Nature], column: int) -> bool:
    name, typed = names[column], [text.partition(" (")[0] for text in columns[column][:_SAMPLE] if text]
    if (
        _OUTER <= column < len(names) - _OUTER  # in the midst of so many values, it is one more
        or len(typed) < 2
        or not all(text.isdecimal() and len(text) < 19 for text in typed)
        or split_period(name)[0]
    ):
        return False
    numbers = list(map(int, typed))
    others = [c for c, nature in enumerate(natures) if nature == "value" and c != column]
    before_names = "words" in natures[column:] and not {"value", "words"} & set(natures[:column])
    if len(set(numbers)) < len(numbers):
        nearly_unique = len(set(numbers)) * 4 > len(numbers) * 3
        return before_names and (_NUMBERED.matches(name) or (_NUMBER.matches(name) and nearly_unique))
    steps = {b - a for a, b in pairwise(numbers)}
    one_width = len(set(map(len, typed))) == 1 and len(typed[0]) > 3
    thing = _NUMBERED.matches(name) or (" " in name and _NUMBER.closes(name))
    if (
        ((others or before_names) and _names_one_each(names, natures, column, others))
        or (thing and (before_names or steps == {1}))
        or ((one_width or others) and _is_number_of_one(name, names))
    ):
        return not has_shares([Figure(number) for number in numbers], _figures(columns, others))
    if measure_of(name) not in ("", "count") or stated_unit(name) != Unit() or natures[0] == "time":
        return False
    leads_values = bool(others) and others[0] > column
    if one_width and len(typed[0]) > 5 and len(numbers) > 2 and max(numbers) < min(numbers) * 1.02:
        return leads_values  # issued from one counter
    keyed = (
        before_names
        and len(set(map(len, typed))) == 1
        and (one_width or (min(steps) > 0 and numbers[0] > 99))
    )
    if (
        leads_values
        and _may_be_issued(name, numbers)
        and (keyed or (one_width and len(numbers) > 3 and _looks_issued(numbers, columns, others)))
    ):
        return not has_shares([Figure(number) for number in numbers], _figures(columns, others))
    if len(numbers) < 5:
        return False
    # A running number, or one that only ever climbs beside another, as a draft's overall pick does.
    follows_code = before_names and column > 0 and natures[column - 1] == "code" and min(steps) > 0
    return follows_code or (steps == {1} and (before_names or leads_values))


def _is_number_of_one(name: str, names: list[str]) -> bool:
    """`Race no` is, but not `Calls #`, nor `Voted no` beside `Voted yes`."""
    thing, _, last = name.lower().rpartition(" ")
    answers = any("yes" in other.lower() for other in names)
    return bool(thing) and last in ("no", "no.", "nr", "nr.", "#") and not (answers or thing.endswith("s"))


def _figures(columns: list[list[str]], among: list[int]) -> dict[int, list[Figure]]:
    return {c: [f for text in columns[c][:_SAMPLE] if (f := parse_figure(text))] for c in among}


def _may_be_issued(name: str, numbers: list[int]) -> bool:
    """Under a singular that names no measure, and not sorted as a ranking is."""
    last = (spelled(name).split() or ["s"])[-1]
    measured = measure_of(name) or is_generic(name) or is_version(name)
    plural = last.endswith(("s", "ed", "ion", "ance", "ing"))
    return len(numbers) > 2 and not (measured or plural) and numbers != sorted(numbers, reverse=True)


def _looks_issued(numbers: list[int], columns: list[list[str]], others: list[int]) -> bool:
    """Five digits or more, and never round. Amounts would have a column of their own size beside them."""
    if min(numbers) < 10_000 or sum(n % 10 == 0 for n in numbers) * 2 > len(numbers):
        return False
    sizes = [figure.value for column in _figures(columns, others).values() for figure in column]
    return max(sizes, default=0) * 20 < min(numbers)


def unnamed_places(names: list[str], columns: list[list[str]], natures: list[Nature]) -> list[int]:
    """Columns that hand out places though no header says so: 1 to n in any order, or Before and After
    beside a ranking. There must be something else to draw."""
    values = [c for c, nature in enumerate(natures) if nature == "value"]
    if len(values) < 2 or not 5 <= len(columns[0]) <= _SAMPLE:
        return []
    places = {}
    for c in values:
        numbers = sorted(int(text) for text in columns[c] if text.isdecimal() and len(text) < 4)
        whole = len(numbers) >= max(5, len(columns[c]) - 1) and numbers[0] > 0
        if whole and not (measure_of(names[c]) or split_period(names[c])[0] or is_generic(names[c])):
            places[c] = numbers
    # After a tie the next place is skipped, so none is ever past its own position.
    found = [
        c
        for c, numbers in places.items()
        if all(n == at or (at > 1 and n == numbers[at - 2]) for at, n in enumerate(numbers, 1))
        and len(set(numbers)) >= max(5, len(numbers) * 0.85)
    ]
    earlier = [
        c for c, numbers in places.items() if is_version(names[c]) and len(set(numbers)) == len(numbers)
    ]
    if "rank" in natures and any(places[c][0] == 1 for c in earlier):
        found = sorted({*found, *earlier})
    return found if any(c not in found and c not in places for c in values) else []


def _names_one_each(names: list[str], natures: list[Nature], column: int, others: list[int]) -> bool:
    """A driver has a `Number` and a `Car`, where a species has a number and a town has cars."""
    if _IDENTIFIER.matches(names[column]):
        return True
    person = any(_INDIVIDUAL.within(names[c]) for c, nature in enumerate(natures) if nature == "words")
    category = any(_NUMBERED.matches(names[c]) or not measure_of(names[c]) for c in others)
    return person and (_NUMBER.matches(names[column]) or (_NUMBERED.matches(names[column]) and not category))
