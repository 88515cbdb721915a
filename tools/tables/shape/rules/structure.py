"""What tells a table's rows apart, and which of them only sum up the others."""

import math
import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, islice, pairwise

from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.parse.periods import is_monotonic, positions
from showtable.tools.tables.shape.fields import Field, Fields
from showtable.tools.tables.shape.measures import measures_of
from showtable.tools.tables.shape.repeats import is_transaction
from showtable.tools.tables.shape.words import listed, plain_words, senses
from showtable.tools.tables.vocabulary import entry
from showtable.tools.tables.vocabulary.cldr import is_country, place_code

_MOST_KEYS = 4
_SERIAL = re.compile(r"[A-Za-z]{1,4}[-_#]?\d[\d-]*|[\da-f-]{16,}")
_CODE = re.compile(r"[A-Z]{2,3}")


def time_of(rows: Fields, *, large: bool) -> Field | None:
    """The main dates. Year and month are one, unless a large table has only some months of each year."""
    dated = [f for f in rows.fields if f.kind == "time" and not f.constant and f.dates]
    for f in dated:
        if f.parts and f.dates and (not large or len(f.dates.sorted) * f.dates.step > 0.7 * f.dates.length):
            return f
    whole = [f for f in dated if not f.parts and f.counts.total() * 2 > len(rows)]
    whole.sort(key=lambda f: "code" in plain_words(f.name))
    years = whole[0].dates if whole else None
    finer = (f for f in whole if f.dates and years and years.step > 360 > f.dates.step)
    return next(finer, whole[0] if whole else None)


def is_series(time: Field) -> bool:
    """Do the rows come at even steps, as readings do and events do not?"""
    if time.dates is None or len(time.dates.days) == len(time.dates.sorted):
        return time.dates is not None and time.dates.regular
    places = sorted(positions(list(islice(time.counts, 40))) or [])
    steps = sorted(b - a for a, b in pairwise(places))
    return bool(steps) and steps[len(steps) * 3 // 4] <= steps[len(steps) // 4] * 1.15


def categories_of(rows: Fields, time: Field | None) -> list[Field]:
    """The columns of words whose values repeat."""
    return [
        f
        for f in rows.fields
        if (f.kind in ("words", "code") and f.role != "rank" and f.name not in (time.parts if time else ()))
        and not f.constant
        and 1 < f.distinct <= len(rows) * 0.6
    ]


def names_of(rows: Fields) -> Field | None:
    """The column that gives nearly every row a name of its own."""
    named = [f for f in rows.fields if f.kind == "words" and f.distinct >= len(rows) * 0.9]
    return min(named, key=lambda f: (is_code(f), f.role != "label"), default=None)


def is_sorted(measure: Field) -> bool:
    numbers = [n for n in measure.numbers[:500] if n is not None]
    return len(set(numbers)) > 2 and is_monotonic(numbers)


def is_code(column: Field) -> bool:
    return (
        column.role == "id"
        or plain_words(column.name)[-1:] in (["id"], ["code"], ["fips"])
        or (column.kind == "words" and all(map(_SERIAL.fullmatch, column.opening(10))))
    )


def keys_of(rows: Fields, time: Field | None, categories: list[Field]) -> list[Field]:
    """The fewest columns that make a grid with a row in most cells, and never two. None for raw records."""
    if time and len(time.counts) == time.counts.total() >= len(rows) - 2:
        numbered = (
            f for f in rows.fields if f.kind in ("words", "code") and is_transaction(f) and is_code(f)
        )
        return [] if categories and any(numbered) else [time]  # orders are records, though none shares a day
    full = sorted(
        (f for f in categories if f.counts.total() >= len(rows) - 2), key=lambda f: f.kind == "code"
    )
    candidates = [*([time] if time else []), *full[:7]]
    for size in range(2, _MOST_KEYS + 1):
        for keys in combinations(candidates, size):
            cells = math.prod(len(f.counts) for f in keys)
            if len(rows) - 2 <= cells <= len(rows) * (3 if len(rows) < 200 else 8) and all_differ(
                zip(*(f.stream() for f in keys), strict=True)
            ):
                return list(keys)
    return []


def all_differ(cells: Iterator[tuple[str, ...]]) -> bool:
    """Stops soon after the first repeat."""
    seen: set[tuple[str, ...]] = set()
    while batch := list(islice(cells, 500)):
        wanted = len(seen) + len(batch)
        seen.update(batch)
        if len(seen) < wanted:
            return False
    return True


def same_thing(a: Field, b: Field) -> bool:
    """Are these two ways to say one thing, such as a country and its code?"""
    most = max(len(a.counts), len(b.counts))
    if min(len(a.counts), len(b.counts)) < most * 0.7:
        return False
    return len({pair for pair in zip(a.texts, b.texts, strict=True) if all(pair)}) <= most


def are_places(column: Field) -> bool:
    return len(column.counts) <= 330 and sum(map(_is_country, column.counts)) > max(
        3, len(column.counts) * 0.6
    )


def is_group_of_countries(text: str) -> bool:
    return not _is_country(text) and bool(place_code(text) or _is_region(text))


def _is_country(text: str) -> bool:
    code = _last_piece(text)
    return is_country(place_code(text)) or (_CODE.fullmatch(code) is not None and not _is_region(code))


def _is_region(text: str) -> bool:
    return bool(listed("regions") & set(senses(re.sub(r"(?<=[A-Z][A-Z])\d.*", "", _last_piece(text[:80])))))


def _last_piece(text: str) -> str:
    """Statistics offices pack several codes in one cell, with the place last."""
    return text.rpartition(",")[2] if text.isupper() else text


def are_flows(source: Field, target: Field) -> bool:
    """Headed as the two ends of a flow, with no way round to where it began, or else a sparse exchange."""
    ends = ((source, "topics.sources"), (target, "topics.targets"))
    if not all(set(plain_words(f.name)) & set(entry(key).split()) for f, key in ends):
        return False
    routes, graph = set(zip(source.texts, target.texts, strict=True)), TopologicalSorter[str]()
    if is_exchange(routes):  # where most pairs have a figure, a grid shows them better
        return len(routes) <= min(48, len(source.counts) * len(target.counts) / 2)
    for start, end in routes:
        graph.add(end, start)
    try:
        graph.prepare()
    except CycleError:
        return False
    return True


def is_exchange(routes: set[tuple[str, str]]) -> bool:
    """Do most places both send and receive, with flows that go both ways or stay within one?"""
    sources, targets = ({route[end] for route in routes} for end in (0, 1))
    both = len(sources & targets)
    returning = sum(route[::-1] in routes for route in routes)
    return both > 3 and both * 2 > len(sources | targets) and returning > 2


def are_ends(source: Field, target: Field) -> bool:
    """Do two columns name the same places, as in a matrix of origins and destinations?"""
    shared = source.counts.keys() & target.counts.keys()
    return (
        len(shared) > 2
        and len(shared) * 2 > max(len(source.counts), len(target.counts))
        and not source.numeric
    )


def aggregates_in(rows: Fields, column: Field, *, grid: bool) -> list[str]:
    """Labels that stand for several others. In raw records, Global may be just one more region."""
    texts = list(column.counts) if column.distinct <= 1000 else column.opening(2) + column.closing(5)
    dated = column.dates.days if column.dates else {}
    claims = {text: claim for text in texts if text not in dated and (claim := claim_of(text))}
    totals = [text for text, claim in claims.items() if claim in ("total", "total of", "overall", "average")]
    regions = []
    if grid and are_places(column):
        regions = list(filter(is_group_of_countries, column.counts))
    if not (totals := [text for text in totals if text not in regions]) and not regions:
        return []
    sure = [text for text in totals if grid and claims[text] != "total of"]
    others = set(column.counts) - {*totals, *regions}
    found = {*regions, *sure, *(t for t in totals if t not in sure and _sums_up(rows, column, t, others))}
    return [text for text in column.counts if text in found] if len(found) < len(column.counts) else []


def _sums_up(rows: Fields, column: Field, label: str, others: set[str]) -> bool:
    """Does some measure of these rows come to that of the others?"""
    for measure in measures_of(rows)[:4]:
        pairs = list(zip(column.texts, measure.numbers, strict=True))
        own = math.fsum(n for text, n in pairs if n and text == label)
        rest = math.fsum(n for text, n in pairs if n and text != label and (text in others or not text))
        if rest and math.isclose(own, rest, rel_tol=0.02):
            return True
    return False
