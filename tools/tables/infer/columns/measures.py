"""What a name says is being measured, so that unlike bare numbers never share an axis."""

import re
from collections import Counter
from functools import lru_cache
from statistics import median

from showtable.tools.tables.parse.periods import is_period, split_period
from showtable.tools.tables.vocabulary import Terms, lists, spelled, terms

_MEASURES = {word: word for word in terms("measures.distinct").phrases} | {
    word: measure
    for measure, words in lists("measures.alike").items()
    for word in (measure, measure.rstrip("s"), *words)
}
_IN_SCRIPT = [word for word in _MEASURES if word > "\u2e80"]
_CATEGORY, _QUALIFIER = terms("measures.also_categories"), terms("measures.qualifier") | Terms([","])
_VERSION = frozenset(terms("columns.version").phrases)
_MEASURE_HEADER, _GENERIC = terms("columns.measures"), terms("columns.generic")
_WHOLE_YEAR, _SUMMARY = terms("columns.whole_year"), terms("rows.total") | terms("rows.average")
_RACE_TIME = terms("columns.race_time")
_CHANGE, _NOT_CHANGE = terms("columns.change"), terms("columns.not_change")
_RESULT_LETTERS = frozenset("PWDLT")
_WORD = re.compile(r"[^\W\d]+")
_BRACKETED = re.compile(r"\([^()]{2,}\)")


@lru_cache(maxsize=1024)
def measure_of(name: str) -> str:
    """`Desktop users` measures users. `Spring` and `Gold` are categories, and give nothing."""
    text = spelled(name[:120])
    if not text.isascii() and (found := [word for word in _IN_SCRIPT if word in text]):
        return _MEASURES[max(found, key=text.rfind)]
    if " " in text and is_version(text):
        return ""
    text, _, divisor = _BRACKETED.sub(" ", text).replace("/", " per ").partition(" per ")
    words = _WORD.findall(_QUALIFIER.split(text)[0])
    measures = [measure for word in words if (measure := _known(word))]
    specific = [measure for measure in measures if measure != "count"] or measures
    if not specific:
        return "count" if "number" in words else ""
    # "Rate of pay" is a rate, and so is "birth rate".
    measure = specific[0 if "of" in words else -1]
    if measure in ("rate", "index", "ratio") and len(specific) > 1:
        measure = " ".join(specific[-2:])
    return f"{measure} per {divisor.split()[0]}" if divisor.split() else measure


def names_measures(header: str) -> bool:
    """Is this the header of a column such as `Metric`, whose rows each measure something else?"""
    return len(header) < 40 and _MEASURE_HEADER.within(header)


def names_change(name: str) -> bool:
    return _CHANGE.within(" ".join(_NOT_CHANGE.split(name)))


def names_race_time(name: str) -> bool:
    """Could this column hold the times of a race? `Training time` could not."""
    return _RACE_TIME.matches(name.partition(" (")[0])


def is_generic(name: str) -> bool:
    """Does this header say nothing of what is measured?"""
    name = name.partition(" (")[0].rstrip(".:* ")
    return not name or _GENERIC.matches(name)


def ends_with_whole_year(names: list[str]) -> bool:
    """As in Jan, Feb ... Dec, Year."""
    return _WHOLE_YEAR.matches(_SUMMARY.split(names[-1].partition(" (")[0])[0]) and all(
        map(is_period, names[:-1])
    )


def column_tags(names: list[str], columns: list[list[float]]) -> list[str]:
    """For columns of bare numbers: equal tags for those that may share an axis."""
    if (
        len({split_period(name)[1] for name in names}) == 1
        or all(map(is_period, names))
        or ends_with_whole_year(names)
    ):
        return [""] * len(names)
    results = len(_RESULT_LETTERS.intersection(names)) > 1
    tags = ["matches" if results and name in _RESULT_LETTERS else measure_of(name) for name in names]
    tags = ["change" if names_change(name) else tag for name, tag in zip(names, tags, strict=True)]
    if "" in tags and all(_CATEGORY.matches(name) for name, tag in zip(names, tags, strict=True) if tag):
        tags = [""] * len(names)
    usual, count = Counter(tags).most_common(1)[0]
    known = set(tags) - {"", "change"}
    crowd = [value for tag, values in zip(tags, columns, strict=True) if tag == usual for value in values]
    versions = all(
        is_version(split_period(name)[1]) for name, tag in zip(names, tags, strict=True) if not tag
    )
    crowd = [min(crowd), max(crowd)] if crowd else []
    for i in range(len(names)):
        if not tags[i] and len(known) == 1 and versions:
            tags[i] = next(iter(known))
        elif usual and tags[i] and not _CATEGORY.matches(names[i]):
            continue  # points, beside games won, drawn and lost
        elif tags[i] != "change" and count >= max(3, len(names) * 0.7) and _overlap(columns[i], crowd):
            tags[i] = usual  # one category among many that happens to be called Games or Sales
    unnamed = [i for i, tag in enumerate(tags) if not tag and columns[i]]
    if len(unnamed) <= 30:
        for i in unnamed:
            if all(_far_apart(columns[i], columns[j]) for j in unnamed if j != i) and len(unnamed) > 1:
                tags[i] = names[i].lower() or str(i)
    return tags


def is_version(name: str) -> bool:
    """`Last year` and `Actual` measure whatever the column beside them does."""
    words = _WORD.findall(spelled(name))
    return bool(words) and _VERSION.issuperset(words)


def _known(word: str) -> str:
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y")
    return next(
        (_MEASURES[form] for form in forms if form in _MEASURES and (form == word or len(form) > 2)), ""
    )


def _overlap(a: list[float], b: list[float]) -> bool:
    return bool(a and b) and min(a) <= max(b) and min(b) <= max(a)


def _far_apart(a: list[float], b: list[float]) -> bool:
    """With nothing in their names to go on, only their sizes can show that two columns differ."""
    if _overlap(a, b):
        return False
    low, high = sorted(median(map(abs, values)) for values in (a, b))
    whole = [all(value.is_integer() for value in values) for values in (a, b)]
    return high > low * (30 if whole[0] == whole[1] else 5) > 0
