"""What kind of thing a value column measures, and which way is better."""

import re

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.asked import asked_columns
from showtable.tools.tables.infer.columns.contents import names_rank
from showtable.tools.tables.infer.columns.measures import (
    is_generic,
    is_version,
    measure_of,
    names_change,
    names_race_time,
)
from showtable.tools.tables.infer.columns.roles import places_of
from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.model import Measure, Role
from showtable.tools.tables.parse.periods import is_monotonic, is_period
from showtable.tools.tables.parse.quantity import Figures
from showtable.tools.tables.parse.units import UNIT_NAMES
from showtable.tools.tables.reading import Better
from showtable.tools.tables.vocabulary import terms

_RATE, _LEVEL, _RANKED = terms("columns.rate"), terms("columns.level"), terms("columns.ranked")
_WON, _EARNED, _LOST = terms("columns.won"), terms("columns.earned"), terms("columns.lost")
_FEWEST_WINS, _RACE, _RESULT = terms("columns.fewest_wins"), terms("columns.race"), terms("columns.result")
_LOWER, _HIGHER = terms("columns.lower_is_better"), terms("columns.higher_is_better")
_SPLIT, _PER_HEAD = terms("columns.split"), terms("columns.per_head")
_LEVEL_UNITS = ("°C", "°F", "°")
_RATE_UNITS = ("%", "pp", "bp", "‰", "x", "mph", "mpg", "ppm", "rpm", "bpm", "fps")
_SHARE, _NO_SHARE = terms("columns.share"), terms("columns.no_share")
_QUICK, _THRIFTY, _INPUT = terms("columns.quick"), terms("columns.thrifty"), terms("columns.input")
_PER = re.compile(r"/| per ")
_ONE_IS_BEST = re.compile(
    rf"(?<![\d.])1 ?(?:=|is|being|means) ?(?:the )?(?:very )?(?:{terms('columns.best').pattern})", re.I
)
_LOWEST_PLACE = 2000


def measure_in(name: str, unit: str = "", topic: str = "") -> Measure:
    """The topic speaks only for a header that names no measure of its own."""
    unit = unit.partition("{")[0].strip()
    said = name if measure_of(name) else " · ".join([name, *map(_subject, topic.split(" · "))])
    if unit in _LEVEL_UNITS or "dB" in name + unit or (unit in ("", "K") and _LEVEL.within(said)):
        return "level"
    if names_rank(name):
        return "rank"
    rate = unit in _RATE_UNITS or "/" in unit or _RATE.within(said) or measure_of(name) == "age"
    return "rate" if rate else "amount"


def _subject(topic: str) -> str:
    """`Parcels per week` are amounts, one for each week. `Parcels per head` are not."""
    return _SPLIT.split(topic)[0] + " per" * _PER_HEAD.within(topic)


def context_of(block: Block) -> str:
    """All that is said of the table as a whole."""
    return " · ".join(filter(None, (block.topic, block.title, block.banner)))


def measures_of(block: Block, figures: dict[int, Figures], timed: bool) -> dict[int, Measure]:
    """`timed` says that the rows or the columns are periods."""
    context = context_of(block)
    units = {c: next(figure.unit for figure in column if figure) for c, column in figures.items()}
    measures = {c: measure_in(block.names[c], units[c]) for c in figures}
    # If one header among several names a rate, the topic may be about that column alone.
    if set(measures.values()) == {"amount"} or len(measures) == 1:
        measures = {c: measure_in(block.names[c], units[c], context) for c in figures}
    for c in figures:  # Min, Max and Mean are all temperatures if the topic is
        if is_version(block.names[c]) and measure_in("", units[c], context) == "level":
            measures[c] = "level"
    placed = {c: column for c, column in figures.items() if _could_be_places(column)}
    unnamed = {c: column for c, column in placed.items() if not measure_of(block.names[c])}
    if _says_ranks(block):
        whole = all(f.value.is_integer() for column in unnamed.values() for f in column if f)
        for c in unnamed:
            name = block.names[c]
            vague = is_generic(name) or claim_of(name) == "average"
            if (whole and (timed or vague)) or (vague and "average" in context.lower()):
                measures[c] = "rank"
    if _are_permutations(list(unnamed.values()), 8 if timed or _RANKED.within(context) else 12):
        measures |= dict.fromkeys(unnamed, "rank")
    for c, entry in asked_columns(block.reading, block.names).items():
        if entry.role == "rank" and c in figures:
            measures[c], placed[c] = "rank", figures[c]
    return {c: "amount" if m == "rank" and c not in placed else m for c, m in measures.items()}


def holds_shares(name: str, figures: Figures, context: str) -> bool:
    """Fractions under `Value` or `Rate`, where the topic speaks of a share. An interest rate is none."""
    if not all(0 <= figure.value <= 1 and not figure.unit for figure in figures if figure):
        return False
    unnamed = is_generic(name) or name.lower() == "rate" or is_period(name)
    return unnamed and _SHARE.within(context) and not (_NO_SHARE.within(context) or names_change(context))


def better_of(block: Block, roles: list[Role], column: int, figures: Figures, kind: Measure) -> Better | None:
    """Only a contest has winners: nothing is said of deaths, prices or sizes."""
    name, context = block.names[column], context_of(block)
    named = measure_of(name) and not _RESULT.matches(name.partition(" (")[0])
    for text in (name, *([] if named and roles.count("value") > 1 else [context, *block.notes[:5]])):
        lower = _LOWER.within(text) or _ONE_IS_BEST.search(text)
        if lower or _HIGHER.within(text):
            return "lower" if lower else "higher"
    if kind == "rank" or _FEWEST_WINS.within(name):
        return "lower"
    if _THRIFTY.within(context) and _is_input_per_output(name):
        return "lower"
    if names_change(name) or _LOST.within(name):
        return None
    values = [figure.value for figure in figures if figure]
    unit = next(figure.unit for figure in figures if figure)
    clocked = unit in ("{clock}", "s", "min", "h") or UNIT_NAMES.get(name.lower()) in ("s", "min")
    if clocked and (_QUICK.within(name) or (roles.count("value") == 1 and _QUICK.within(context))):
        return "lower"
    raced = _RACE.within(" · ".join([context, *block.names[:column]]))
    if names_race_time(name) or _RESULT.matches(name.partition(" (")[0]) or (clocked and raced):
        if "rank" in roles and (way := _follows_places(block.column(roles.index("rank")), values)):
            return way
        in_seconds = not (measure_of(name) or all(value % 1 == 0 for value in values))
        if raced and (clocked or in_seconds or names_race_time(name)):
            return "lower"
        if names_race_time(name) and len(set(values)) > 2 and values == sorted(values):
            return "lower"
        if any(map(_FEWEST_WINS.within, block.names)) or "golf" in context.lower():
            return "lower"
    return "higher" if _WON.closes(name) or _EARNED.matches(name.partition(" (")[0]) else None


def _is_input_per_output(name: str) -> bool:
    """Litres per 100 km, but not km per litre, nor watts per kilogram."""
    above, *below = _PER.split(name.lower(), maxsplit=1)
    return bool(below) and _INPUT.within(above) and not _INPUT.within(below[0])


def _says_ranks(block: Block) -> bool:
    """`Sales rank` holds places, but `Sales ranking` and `Ranking by sales` may hold sales."""
    if any(map(_ONE_IS_BEST.search, (context_of(block), *block.notes[:5]))):
        return True
    for text in context_of(block).split(" · "):
        subject, *by = _SPLIT.split(text)
        measured = any(
            measure_of(words) not in ("", "year", "season", "month", "week", "day") for words in by
        )
        of_places = measure_of(subject) in ("", "season", "year") or subject.endswith((" rank", " position"))
        if _RANKED.within(subject) and of_places and not measured:
            return True
    return False


def _could_be_places(figures: Figures) -> bool:
    return all(
        1 <= f.value <= _LOWEST_PLACE and f.unit[:1] in ("", "{") and not f.scale for f in figures if f
    )


def _are_permutations(columns: list[Figures], fewest: int) -> bool:
    """Does every column, or every row, hand out the places from 1 to n?"""
    for lines in (columns, zip(*columns, strict=True)):
        places = [sorted(figure.value for figure in line if figure) for line in lines]
        enough = len(places) > 1 and sum(map(len, places)) >= fewest
        if enough and all(len(line) > 2 and line == list(range(1, len(line) + 1)) for line in places):
            return True
    return False


def _follows_places(ranks: list[str], values: list[float]) -> Better | None:
    places = places_of(ranks)[: len(values)]
    if len(places) < 3 or len(places) < len(values) or len(set(values)) < 2:
        return None
    ordered = [value for _, value in sorted(zip(places, values, strict=True), key=lambda pair: pair[0])]
    if not is_monotonic(ordered):
        return None
    return "lower" if ordered[0] < ordered[-1] else "higher"
