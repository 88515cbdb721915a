"""One key of a summary: the label that each row falls under, and the order of the labels."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise

from showtable.tools.errors import InputError
from showtable.tools.tables.formats.stored import stored_text
from showtable.tools.tables.infer.order.scales import band_start, order_of, rating_order, step_order
from showtable.tools.tables.limits import MAX_VALUES
from showtable.tools.tables.parse.periods import positions
from showtable.tools.tables.parse.quantity import is_missing
from showtable.tools.tables.shape.dates import DAYS
from showtable.tools.tables.shape.fields import Field, spelling_key
from showtable.tools.tables.shape.model import Grain, Key
from showtable.tools.tables.vocabulary.cldr import place_code

_SITE = re.compile(r"(?:https?://)?(?:(?:www|m|l|lm|mobile|amp)\.)?([\w-]+(?:\.[a-z]+)+)/?")
_FIRM = re.compile(r"(?<=\w\w),? (?:ltd|limited|inc|plc|llc|gmbh|corp|corporation)$")
_JOINT = re.compile(r"(?<=[^\W\d])[-'’. ]+(?=[^\W\d])")


@dataclass
class Axis:
    name: str
    of_row: list[str]
    """Empty where the row has none."""
    labels: list[str]
    """With periods and bins that no row falls in."""
    ordered: bool = True
    time: bool = False
    partial: set[str] = field(default_factory=set)
    spans: dict[str, tuple[float, float]] = field(default_factory=dict)


def axis_of(column: Field, key: Key) -> Axis:
    if key.width:
        return _binned(column, key.width)
    if key.grain:
        return _by_period(column, key.grain)
    if dates := column.dates:
        labels = sorted(dates.days, key=lambda text: (dates.days[text], text))
        return Axis(
            column.name, [text if text in dates.days else "" for text in column.texts], labels, time=True
        )
    if column.kind == "number":
        of_row = list(map(stored_text, column.numbers))
        return Axis(column.name, of_row, sorted(set(of_row) - {""}, key=float))
    spelling = _one_spelling(column)
    labels = list(dict.fromkeys(filter(None, spelling.values())))
    natural = natural_order(labels)
    of_row = column.texts if len(labels) == len(spelling) else [spelling.get(t, "") for t in column.texts]
    return Axis(column.name, of_row, natural or labels, ordered=natural is not None)


def natural_order(labels: Collection[str]) -> list[str] | None:
    """Weekdays, months, bands and ratings, in their own order."""
    if len(labels) > 400:
        return None
    if positions(list(labels)) and (alone := [positions([label]) for label in labels]):
        return [label for _, label in sorted(zip(alone, labels, strict=True))]
    listed = list(labels)
    if places := rating_order(listed) or step_order(listed):
        return [listed[n] for n in places]
    if order_of(listed)[0] == "rating":
        return listed
    starts = {label: start for label in listed if (start := band_start(label.lower())) is not None}
    if len(starts) > 1 and len(starts) * 4 >= len(listed) * 3:
        return sorted(listed, key=lambda label: starts.get(label, math.inf))
    return None


def _one_spelling(column: Field) -> dict[str, str]:
    """`north` and `North` are one label, spelt the commoner way. NA may be a region, but N/A is none."""
    usual: dict[str, str] = {}
    keys = {
        text: text if len(text) < 3 and not place_code(text) else name_key(text) for text in column.counts
    }
    for text, _ in column.counts.most_common():
        if text.isalpha() or " " in text or not is_missing(text):
            usual.setdefault(keys[text], text)
    return {text: usual.get(key, "") for text, key in keys.items()}


def _by_period(column: Field, grain: Grain) -> Axis:
    if not (dates := column.dates):
        if column.kind == "time":
            raise InputError(
                f"The dates in {column.name} can be read day first or month first, or are written in several "
                "ways. Write them as 2024-01-31."
            )
        raise InputError(f"{column.name} holds no dates, so it has no {grain}. Use --by {column.name} alone.")
    labels = dates.labels(grain)
    yearly = all((day.month, day.day) == (1, 1) for day in dates.sorted)
    monthly = len(dates.sorted) > 2 and all(day.day == 1 for day in dates.sorted)
    finest: Grain = "year" if yearly else "month" if monthly else "day"
    if not labels or (grain != "hour" and DAYS.get(grain, 1) < DAYS[finest]):
        raise InputError(f'{column.name} does not give the {grain}. Use --by "{column.name}:{finest}".')
    of_row = [labels.get(text, "") for text in column.texts]
    return Axis(
        grain.title(), of_row, dates.periods(grain), time=grain in DAYS, partial=dates.part_periods(grain)
    )


def _binned(column: Field, width: float) -> Axis:
    # Rounding keeps 0.3 out of the bin that ends at 0.30000000000000004.
    places = {n: round(n / width, 9) for n in set(column.numbers) if n is not None}
    if not places:
        raise InputError(f"{column.name} holds no numbers to put in bins. Use --by {column.name} alone.")
    if not max(places.values()) - min(places.values()) < MAX_VALUES:
        raise InputError(f"Bins {width:g} wide are past the limit of {MAX_VALUES:,}. Make them wider.")
    first, last = math.floor(min(places.values())), math.floor(max(places.values()))
    edges = [float(Decimal(repr(width)) * n) for n in range(first, last + 2)]
    labels = [f"{stored_text(a)} to {stored_text(b)}" for a, b in pairwise(edges)]
    of_row = ["" if n is None else labels[math.floor(places[n]) - first] for n in column.numbers]
    spans = {label: (edges[i], edges[i + 1]) for i, label in enumerate(labels)}
    return Axis(column.name, of_row, labels, spans=spans)


def name_key(text: str) -> str:
    """Equal for two spellings of one name, as UK and United Kingdom are, or Acme Ltd and acme.com."""
    plain = "(" not in text and not text[-1:].isdigit()
    if plain and (code := place_code(text)):
        return code
    key = spelling_key(text)
    if site := _SITE.fullmatch(key):  # other endings and subdomains are other sites
        return site[1].removesuffix(".com")
    return _JOINT.sub("", _FIRM.sub("", key).replace(" & ", " and "))
