"""Rows that contain other rows, though no word says so."""

import math
import re
from itertools import accumulate, combinations

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.rows.summaries import EXACT, ROUNDING, may_be_chance, near
from showtable.tools.tables.parse.periods import is_monotonic, is_period
from showtable.tools.tables.parse.quantity import Figures, parse_figure
from showtable.tools.tables.vocabulary import terms
from showtable.tools.tables.vocabulary.cldr import is_country, place_code, places_within

_TERRITORY = terms("columns.territory")
_DISTINCT = terms("rows.distinct")
_NUMBERING = re.compile(r"((?:\d{1,2}|[A-Z])(?:\.\d{1,2})*)[.)]? ")
_AND = re.compile(r",? (?:&|and|\+) |, ")
_STEP_DOWN = re.compile(r": | [-–>›/] ")
_MOST_CHILDREN = 60


def summing_rows(
    block: Block, labels: list[str], rows: list[int], columns: list[Figures]
) -> dict[int, list[int]]:
    """Each row that is the sum of those just below it, or just above it, with those rows."""
    full = [column for column in columns[:6] if all(column[r] for r in rows)]
    if len(rows) < 4 or not full or is_period(labels[rows[0]]):
        return {}
    if outline := _outline(labels, rows, full[0]):
        return outline
    values = {r: [figure.value for column in full if (figure := column[r])] for r in rows}
    for order in (rows, rows[::-1]):
        for width in dict.fromkeys((len(full), 1)):  # a column of rates beside them need not add up
            tree = _tree(order, {r: line[:width] for r, line in values.items()})
            if tree and _is_no_accident(tree, order, values, width, block):
                return tree
    return {}


def _outline(labels: list[str], rows: list[int], column: Figures) -> dict[int, list[int]]:
    """1.1 is in 1, and `Food: fruit` in `Food`, if that is large enough to hold all of its own."""
    paths = {_path(labels[r]): r for r in rows}
    tree: dict[int, list[int]] = {}
    for path, r in paths.items():
        if path[:-1] in paths:
            tree.setdefault(paths[path[:-1]], []).append(r)
    if sum(len(path) > 1 for path in paths) > 2 * sum(map(len, tree.values())):
        return {}  # most have no parent, so the colons are those of titles
    size = {r: figure.value for r in rows if (figure := column[r])}
    return tree if all(size[r] >= 0.98 * sum(size[c] for c in own) for r, own in tree.items()) else {}


def lone_breakdown(families: dict[int, list[int]], labels: list[str], rows: list[int]) -> list[int]:
    """Where only one of several rows is broken down, it stays among its peers and its parts stand aside."""
    if len(families) != 1:
        return []
    ((parent, parts),) = families.items()
    return (
        parts if len(rows) > len(parts) + 1 and _path(labels[parts[0]])[:-1] == _path(labels[parent]) else []
    )


def inner_bands(labels: list[str]) -> list[int]:
    """85+ beside 65+, or Under 5 beside Under 18, among bands that otherwise follow on."""
    if not 3 < len(labels) < 30 or is_period(labels[1]) or not any(map(str.isdigit, labels[1])):
        return []
    bands = {r: band for r, label in enumerate(labels) if (band := _band(label))}
    inner = [
        r
        for r, own in bands.items()
        if any(b != own and b[0] <= own[0] and own[1] <= b[1] for b in bands.values())
    ]
    return inner if len(bands) == len(labels) and len(inner) * 3 <= len(labels) else []


def _band(label: str) -> tuple[float, float] | None:
    figure = parse_figure(label.replace(" and over", "+"))
    if not figure or figure.unit not in ("", "years", "£", "$", "€"):
        return None
    ends = {"over": (figure.value, math.inf), "under": (-math.inf, figure.value)}
    return figure.span or ends.get(figure.hedge or "")


def joining_rows(labels: list[str], rows: list[int], column: Figures) -> list[int]:
    """`UK & Ireland`, beside the two that it is the sum of. `Tea and coffee` may be a third answer."""
    size = {labels[r]: figure.value for r in rows if (figure := column[r])}
    return [
        r
        for r in rows
        if len(parts := _AND.split(labels[r])) > 1
        and size.keys() >= {labels[r], *parts}
        and near(sum(size[part] for part in parts), size[labels[r]], ROUNDING)
    ]


def scattered_sums(labels: list[str], rows: list[int], columns: list[Figures]) -> list[int]:
    """A subtotal sorted in among its parts. Some rows often add up to another, so more proof is needed."""
    size = {r: figure.value for r in rows if (figure := columns[0][r]) and figure.value > 0}
    if not 3 < len(size) <= 12 or is_period(labels[rows[0]]):
        return []
    full = [{r: f.value for r in size if (f := column[r])} for column in columns[:4]]
    full = [line for line in full if len(line) == len(size)]
    return [r for r in size if _sums_beyond_chance(r, [p for p in size if size[p] < size[r]], full)]


def _sums_beyond_chance(row: int, smaller: list[int], lines: list[dict[int, float]]) -> bool:
    """Round figures add up by chance. Columns may be multiples of each other, so only the finest counts."""
    steps = 2 ** len(smaller) * 500
    return max(line[row] for line in lines) > steps and any(
        all(near(sum(line[p] for p in parts), line[row], 1e-9) for line in lines)
        and any(line[row] > steps * (math.gcd(*(round(line[p]) for p in parts)) or 1) for line in lines)
        for count in range(2, len(smaller) + 1)
        for parts in combinations(smaller, count)
    )


def union_rows(labels: list[str], rows: list[int], column: Figures) -> list[int]:
    """Where people are counted once, the whole is more than any part and less than their sum."""
    size = {r: figure.value for r in rows if (figure := column[r])}
    if len(size) < 3 or is_period(labels[rows[0]]):
        return []
    top = max(size, key=size.__getitem__)
    rest = [value for r, value in size.items() if r != top]
    if top not in (rows[0], rows[-1]) or not max(rest) < size[top] <= sum(rest):
        return []
    said = [
        r
        for r in size
        if _DISTINCT.within(labels[r]) and not (labels[r].istitle() and _DISTINCT.opens(labels[r]))
    ]
    return [top] if said == [top] else []


def _path(label: str) -> tuple[str, ...]:
    numbered = _NUMBERING.match(label)
    return tuple(numbered[1].split(".") if numbered else _STEP_DOWN.split(label))


def containing_places(header: str, labels: list[str], rows: list[int], column: Figures) -> list[int]:
    """A region among its own countries, or one country at the head or foot of its provinces."""
    codes = {r: code for r in rows if (code := place_code(labels[r]))}
    if not codes or len(rows) < 3:
        return []
    present = set(codes.values())
    regions = [r for r, code in codes.items() if any(map(is_country, places_within(code) & present))]
    if regions or len(codes) > 1:
        return regions
    ((row, code),) = codes.items()
    if not is_country(code) or not (own := column[row]):
        return []
    others = [figure.value for r in rows if r != row and (figure := column[r])]
    at_edge = row in (rows[0], rows[-1])
    covers = len(others) > 1 and own.value >= sum(others) * 0.99 > 0
    # Georgia may head a list of states by chance, but then it is in step with the rest.
    in_step = is_monotonic([figure.value for r in rows if (figure := column[r])])
    stands_apart = _TERRITORY.within(header) and not in_step and labels != sorted(labels) and code != "GE"
    return [row] if (covers and (at_edge or _TERRITORY.within(header))) or (at_edge and stands_apart) else []


def _tree(order: list[int], values: dict[int, list[float]]) -> dict[int, list[int]]:
    tree: dict[int, list[int]] = {}
    orphans: list[int] = []
    for at, r in reversed(list(enumerate(order))):
        own, sums = values[r], [0.0] * len(values[r])
        for count, child in enumerate(reversed(orphans[-_MOST_CHILDREN:]), 1):
            sums = [a + b for a, b in zip(sums, values[child], strict=True)]
            if values[child][0] < 0 or sums[0] > own[0] * (1 + EXACT * 3):
                break
            adds_up = all(near(a, b, EXACT * 3) for a, b in zip(sums, own, strict=True))
            if adds_up and count > 1 and values[child][0] and own[0] > values[child][0]:
                if at and _sums_run(values, order[at - 1 : at + count + 1]):
                    break  # it is one of the parts of the row above, and this sum is chance
                tree[r] = orphans[: -count - 1 : -1]
                del orphans[-count:]
                break
        orphans.append(r)
    return tree


def _sums_run(values: dict[int, list[float]], rows: list[int]) -> bool:
    """Is the first row the sum of two or more that follow it, short of the last?"""
    sums = list(accumulate(values[r][0] for r in rows[1:-1]))
    return any(near(total, values[rows[0]][0], 1e-9) for total in sums[1:])


def _is_no_accident(
    tree: dict[int, list[int]], order: list[int], values: dict[int, list[float]], width: int, block: Block
) -> bool:
    """In 50, 30, 20 the first is the sum of the others by chance."""
    if all(block.rows[r].strong for r in tree) and not all(block.rows[r].strong for r in order):
        return True
    covered = set(tree).union(*tree.values())
    firsts = [values[r][0] for r in order]
    exact = all(near(sum(values[c][0] for c in tree[r]), values[r][0], 1e-9) for r in tree)
    if (
        width > 1
        and len(tree) > 1
        and min(values[r][0] for r in tree) >= 20
        and len(covered) * 2 >= len(order)
    ):
        return True
    # Lines that belong to no subtotal may stand anywhere, where several sums are exact.
    several = exact and len(tree) > 1 and min(values[r][0] for r in tree) >= 50 and not is_monotonic(firsts)
    if several and len(covered) * 3 >= len(order) * 2:
        return True
    # Small figures fall into a chain of sums so easily that it must account for every line.
    chained = width == 1 and any(c in tree and values[c][0] < 100 for own in tree.values() for c in own)
    loose = 0 if chained else len(tree) // 2
    if order[0] not in tree or len(covered) < len(order) - loose:
        return False
    if len(tree) > 1:
        # Shares in order of size, such as 40, 25, 15, 10, 6, 4, fall into sums too easily.
        unsorted = not is_monotonic(firsts) or (exact and not near(sum(firsts), 100, 0.03))
        return unsorted and min(values[r][0] for r in tree) >= 10
    return exact and (width > 1 or firsts[0] >= 100) and not may_be_chance(firsts[0], firsts)
