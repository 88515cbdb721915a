"""Columns of numbers that serve another column: its sample size, margin, bounds or target."""

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.columns.measures import is_version, measure_of, names_change
from showtable.tools.tables.infer.coverage import coverage_column
from showtable.tools.tables.infer.rows.wording import claim_of, is_sample_size
from showtable.tools.tables.model import Role
from showtable.tools.tables.parse.periods import is_monotonic, is_period, split_period
from showtable.tools.tables.parse.quantity import Figure, parse_figure
from showtable.tools.tables.parse.units import SIZES, closing_unit, stated_unit
from showtable.tools.tables.vocabulary import terms

_SAMPLE, MOST_MEMBERS = 300, 60
_SPREAD, _BOUND = terms("columns.spread"), terms("columns.bound")
_TARGET, _WEAK_TARGET = terms("columns.target"), terms("columns.weak_target")
_AIM, _WON = terms("columns.aim"), terms("columns.won")
_PACK, _OUT_OF = terms("bases.pack"), terms("bases.out_of")
_UPPER = terms("columns.band_end")
_OUTCOME, _LIMIT = terms("columns.outcome"), terms("rows.target")

_Figures = dict[int, list[Figure]]


def helper_roles(block: Block, roles: list[Role]) -> dict[int, Role]:
    """Which of the value columns have another role. One is left, unless it is a list's column of zeros."""
    values = [c for c, role in enumerate(roles) if role == "value"]
    if len(values) < 2:
        worded = values and len(block.rows) in range(5, _SAMPLE) and roles.count("text") > 1
        return {values[0]: "text"} if worded and set(block.column(values[0])) == {"0"} else {}
    names = block.names
    texts = {c: [row.cells[c] for row in block.rows[:_SAMPLE]] for c in values}
    figures = {c: [figure for text in texts[c] if (figure := parse_figure(text))] for c in values}
    found: dict[int, Role] = {}
    coverage = coverage_column(block, roles)
    groups = _groups_of_members(block, roles)
    ends = [c for c in values if _BOUND.within(names[c])]
    others, before = dict(figures), None
    for c in values:
        del others[c]
        if not others or not figures[c] or is_period(names[c]):
            pass
        elif c == coverage or _is_base(names[c], figures[c], others, names):
            found[c] = "base"
        elif c == 1 and _ends_bands(block, figures[c]):
            found[c] = "id"
        elif _is_spread(names[c], figures[c], before):
            found[c] = "spread"
        elif (
            _is_divisor(names[c], figures[c])
            or is_pack_size(names[c], texts[c], names)
            or _is_running_share(names[c], figures[c])
            or (len(values) == 2 and _is_behind_shares(block, names[c], figures[c], others))
            or (c in ends and _are_bounds(ends, figures))
        ):
            found[c] = "text"
        elif _LIMIT.closes(names[c]) and len(set(figures[c])) == 1 < len(figures[c]) and len(others) == 1:
            found[c] = "target"
        elif _is_constant(names[c], figures[c], others, names) or _is_of_group(groups, texts, c):
            found[c] = "text"
        if c not in found:
            others[c] = before = figures[c]
    left = [c for c in values if c not in found]
    return found | dict.fromkeys(_targets(names, left, figures), "target")


def _are_bounds(ends: list[int], figures: _Figures) -> bool:
    """Are they a lower and an upper column that hold a third between them, row after row?"""
    if len(ends) != 2:
        return False
    lines = (
        zip(figures[ends[0]], figures[c], figures[ends[1]], strict=False) for c in figures if c not in ends
    )
    return any(all(is_monotonic([figure.value for figure in row]) for row in line) for line in lines)


def _is_divisor(name: str, own: list[Figure]) -> bool:
    """A rate is per 1,000 in one row and per 100,000 in the next, or a mark is out of 20 and then of 50."""
    if _OUT_OF.matches(name):
        return len(set(own)) > 1 and all(figure.value % 5 == 0 for figure in own)
    return name.lower() == "per" and all(f"{figure.value:.0f}".rstrip("0") == "1" for figure in own)


def is_pack_size(name: str, texts: list[str], names: list[str]) -> bool:
    """The weight or volume that each row's price is for."""
    if not _PACK.matches(name) or not any(measure_of(n) == "price" or n.lower() == "cost" for n in names):
        return False
    units = (figure.unit if (figure := parse_figure(text)) else "" for text in texts)
    return all(unit in SIZES and SIZES[unit][0] in ("mass", "volume") for unit in units)


def _ends_bands(block: Block, own: list[Figure]) -> bool:
    """`To` beside `From`: each figure is where the next row begins."""
    starts = [figure.value for row in block.rows[1:_SAMPLE] if (figure := parse_figure(row.cells[0]))]
    meets = (0 <= start - end.value <= 1 for start, end in zip(starts, own, strict=False))
    return 1 < len(starts) >= len(own) - 1 and all(meets) and _UPPER.within(block.names[1])


def _is_running_share(name: str, own: list[Figure]) -> bool:
    """As a bar, it would be longest for the row that matters least."""
    ends_whole = len(own) > 2 and abs(own[-1].value - 100) < 0.6
    return ends_whole and name.lower().startswith("cum") and is_monotonic([figure.value for figure in own])


def _is_behind_shares(block: Block, name: str, own: list[Figure], others: _Figures) -> bool:
    """Where the whole table is said to be in percent, the counts that gave the shares are only printed."""
    if not any(closing_unit(said).base == "%" for said in (block.title, *block.topic.split(" · "))):
        return False
    if stated_unit(name).base or any(f.unit or not f.value.is_integer() for f in own):
        return False
    counts = is_sample_size(name) or measure_of(name) == "count" or any(f.value > 100 for f in own)
    return counts and has_shares(own, others)


def _is_constant(name: str, own: list[Figure], others: _Figures, names: list[str]) -> bool:
    """One figure typed on every row, of something that no other column measures."""
    if len(own) < 5 or len(set(own)) > 1 or own[0].unit == "%" or claim_of(name):
        return False
    if own[0].unit in SIZES and all(f.unit != own[0].unit for column in others.values() for f in column[:1]):
        return any(column and column[0].unit for column in others.values())
    return bool(own[0].value) and measure_of(name) not in ("", *(measure_of(names[o]) for o in others))


def is_shared(groups: list[str], texts: list[str]) -> bool:
    """Has each of several groups one figure of its own, which is typed again for each of its members?"""
    count = len(set(groups))
    if count < 3 or count * 2 > len(groups) + 1 or "" in groups or len(set(texts)) < 3:
        return False
    return len(set(zip(groups, texts, strict=True))) == count


def _groups_of_members(block: Block, roles: list[Role]) -> list[str]:
    """Each row's group, in a short table whose rows are not periods."""
    if "group" not in roles or len(block.rows) > MOST_MEMBERS or any(map(is_period, block.rows[0].cells[:3])):
        return []
    return block.column(roles.index("group"))


def _is_of_group(groups: list[str], texts: dict[int, list[str]], column: int) -> bool:
    """Beside the members' own figures, their group's is printed and not drawn as theirs."""
    return is_shared(groups, texts[column]) and not all(is_shared(groups, own) for own in texts.values())


def _is_base(name: str, own: list[Figure], others: _Figures, names: list[str]) -> bool:
    """Beside its own percentages, `n` is the count that they were made from."""
    if not is_sample_size(name) or "%" in name or any(f.unit or not f.value.is_integer() for f in own):
        return False
    if all(len(names[o]) == 1 and names[o].isalpha() for o in others):  # N, P and K
        return False
    small = all(abs(f.value) <= 100 for column in others.values() for f in column)
    return (small or (claim_of(name) == "base" and name.lower() != "base")) and not has_shares(own, others)


def has_shares(counts: list[Figure], others: _Figures) -> bool:
    """Is another column these counts as percentages?"""
    sizes = [figure.value for figure in counts]

    def are_shares(column: list[Figure]) -> bool:
        largest = max((figure.value for figure in column), default=0)
        if len(column) != len(sizes) or not 0 < largest <= 100 or not max(sizes):
            return False
        scale = largest / max(sizes)
        return all(abs(size * scale - f.value) <= largest / 25 for size, f in zip(sizes, column, strict=True))

    return len(set(sizes)) > 1 and any(map(are_shares, others.values()))


def _is_spread(name: str, own: list[Figure], before: list[Figure] | None) -> bool:
    name = name.partition(" (")[0]
    if before is None or any(figure.value < 0 or figure.span for figure in own):
        return False
    if name.lower() in ("se", "sd", "ci", "error", "err") and all(f.value.is_integer() for f in own):
        return False  # as likely a place, or a count of errors
    named = _SPREAD.closes(name) or name.startswith("±")
    return named and max(f.value for f in own) <= max((abs(f.value) for f in before), default=0)


def _is_aim(names: list[str], column: int, measured: list[int]) -> bool:
    """`Goal` beside one other column, unless that counts assists."""
    plain = len(measured) == 2 and _AIM.matches(names[column].partition(" (")[0])
    return plain and not any(
        _WON.within(f"{names[c]}s") or is_version(names[c]) for c in measured if c != column
    )


def _targets(names: list[str], values: list[int], figures: _Figures) -> list[int]:
    """A film's `Budget` is no target, but one beside `Actual` is."""
    measured = [c for c in values if not names_change(names[c])]
    has_outcome = any(_OUTCOME.within(names[c]) for c in measured)
    targets = [
        c
        for c in measured
        if (
            _TARGET.within(names[c])
            or _is_aim(names, c, measured)
            or (has_outcome and _WEAK_TARGET.within(names[c]))
        )
        and not (" of " in names[c] or " vs" in names[c] or " to " in names[c])
    ]

    def alike(a: int, b: int) -> bool:
        units = [
            stated_unit(names[c]).base or next((f.unit for f in figures[c] if f.unit), "") for c in (a, b)
        ]
        sizes = sorted(sum(abs(figure.value) for figure in figures[c]) for c in (a, b))
        same_period = split_period(names[a])[0] in ("", split_period(names[b])[0])
        return (
            same_period
            and (units[0] == units[1] or not (units[0] or units[1] == "%"))
            and sizes[1] <= sizes[0] * 20
        )

    rivals = {c: [o for o in measured if o not in targets and alike(c, o)] for c in targets}
    paired = all(c - 1 in rivals[c] for c in targets) and len(measured) == 2 * len(targets)
    return targets if paired or (len(targets) == 1 and len(rivals[targets[0]]) == 1) else []
