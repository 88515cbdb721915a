"""Columns of numbers that are not measures: they name the rows, or serve another column."""

from itertools import pairwise

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.measures import measure_of, names_change
from showtable.tools.tables.infer.wording import claim_of
from showtable.tools.tables.model import Role
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.parse.quantity import Figure, parse_figure
from showtable.tools.tables.parse.units import Unit, stated_unit
from showtable.tools.tables.vocabulary import terms

_SAMPLE = 300
_NUMBERED, _NUMBER = terms("columns.numbered"), terms("columns.number")
_INDIVIDUAL = terms("columns.individual")
_SPREAD, _BOUND = terms("columns.spread"), terms("columns.bound")
_TARGET, _WEAK_TARGET = terms("columns.target"), terms("columns.weak_target")
_OUTCOME = terms("columns.outcome")

_Figures = dict[int, list[Figure]]


def helper_roles(block: Block, roles: list[Role]) -> dict[int, Role]:
    """Which of the value columns have another role. One is always left."""
    values = [c for c, role in enumerate(roles) if role == "value"]
    if len(values) < 2:
        return {}
    names = block.names
    texts = {c: [row.cells[c] for row in block.rows[:_SAMPLE]] for c in values}
    figures = {c: [figure for text in texts[c] if (figure := parse_figure(text))] for c in values}
    label = names[roles.index("label")] if "label" in roles else ""
    found: dict[int, Role] = {}
    for c in values:
        others = {o: figures[o] for o in values if o != c and o not in found}
        if not others or not figures[c] or is_period(names[c]):
            continue
        if _is_id(names[c], texts[c], label, c == values[0]) and not _has_shares(figures[c], others):
            found[c] = "id"
        elif _is_base(names[c], figures[c], others, names):
            found[c] = "base"
        elif _is_spread(names[c], figures[c], [others[o] for o in others if o < c]):
            found[c] = "spread"
        elif _BOUND.within(names[c]) and not all(_BOUND.within(names[o]) for o in others):
            found[c] = "text"
    left = [c for c in values if c not in found]
    return found | dict.fromkeys(_targets(names, left, figures), "target")


def _is_id(name: str, texts: list[str], label: str, leading: bool) -> bool:
    """Whole numbers that never repeat, under the name of one thing or counting up the rows."""
    typed = [text for text in texts if text]
    if len(typed) < 2 or not all(map(str.isdecimal, typed)) or len(set(typed)) < len(typed):
        return False
    if _NUMBERED.matches(name) or (_NUMBER.matches(name) and _INDIVIDUAL.within(label)):
        return True
    counts_up = len(typed) > 4 and all(int(b[:18]) - int(a[:18]) == 1 for a, b in pairwise(typed))
    return leading and counts_up and not measure_of(name) and stated_unit(name) == Unit()


def _is_base(name: str, own: list[Figure], others: _Figures, names: list[str]) -> bool:
    """Beside its own percentages, `n` is the count that they were made from."""
    if claim_of(name) != "base" or any(f.unit or not f.value.is_integer() for f in own):
        return False
    if all(len(names[o]) == 1 and names[o].isalpha() for o in others):  # N, P and K
        return False
    small = all(abs(f.value) <= 100 for column in others.values() for f in column)
    return (small or name.lower() != "base") and not _has_shares(own, others)


def _has_shares(counts: list[Figure], others: _Figures) -> bool:
    sizes = [figure.value for figure in counts]
    wholes = {sum(sizes), max(sizes)} - {0}
    return any(
        len(column) == len(sizes)
        and all(abs(size / whole * 100 - f.value) <= 1 for size, f in zip(sizes, column, strict=True))
        for column in others.values()
        for whole in wholes
    )


def _is_spread(name: str, own: list[Figure], before: list[list[Figure]]) -> bool:
    name = name.partition(" (")[0]
    if not before or any(figure.value < 0 or figure.span for figure in own):
        return False
    if name.lower() in ("se", "sd", "ci", "error", "err") and all(f.value.is_integer() for f in own):
        return False  # as likely a place, or a count of errors
    named = _SPREAD.closes(name) or name.startswith("±")
    return named and max(f.value for f in own) <= max((abs(f.value) for f in before[-1]), default=0)


def _targets(names: list[str], values: list[int], figures: _Figures) -> list[int]:
    """A film's `Budget` is no target, but one beside `Actual` is."""
    measured = [c for c in values if not names_change(names[c])]
    has_outcome = any(_OUTCOME.within(names[c]) for c in measured)
    targets = [
        c
        for c in measured
        if (_TARGET.within(names[c]) or (has_outcome and _WEAK_TARGET.within(names[c])))
        and not (" of " in names[c] or " vs" in names[c] or " to " in names[c])
    ]

    def alike(a: int, b: int) -> bool:
        units = [
            stated_unit(names[c]).base or next((f.unit for f in figures[c] if f.unit), "") for c in (a, b)
        ]
        sizes = sorted(sum(abs(figure.value) for figure in figures[c]) for c in (a, b))
        return (units[0] == units[1] or not units[0]) and sizes[1] <= sizes[0] * 20

    rivals = {c: [o for o in measured if o not in targets and alike(c, o)] for c in targets}
    paired = all(c - 1 in rivals[c] for c in targets) and len(measured) == 2 * len(targets)
    return targets if paired or (len(targets) == 1 and len(rivals[targets[0]]) == 1) else []
