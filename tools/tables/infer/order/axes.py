"""What orders a table's rows, and its columns."""

from collections import defaultdict
from dataclasses import replace
from itertools import groupby
from typing import Literal

from showtable.tools.tables.blocks.mend import with_columns
from showtable.tools.tables.blocks.rows import BodyRow
from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.columns.contents import names_date, step_of
from showtable.tools.tables.infer.columns.roles import places_of
from showtable.tools.tables.infer.order.relative import from_now
from showtable.tools.tables.infer.order.scales import order_of, rating_order
from showtable.tools.tables.infer.rows.kinds import is_statement
from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.model import ColumnKind, Role, RowKind
from showtable.tools.tables.parse.periods import (
    CYCLES,
    is_monotonic,
    is_period,
    positions,
    split_period,
    unwrapped,
)
from showtable.tools.tables.parse.quantity import parse_figure
from showtable.tools.tables.vocabulary import terms

_OVER_TIME = terms("columns.over_time")

RowOrder = Literal["none", "time", "ordinal", "rating", "rank"]


def in_scale_order(block: Block, roles: list[Role], decimals: list[str]) -> tuple[Block, list[str]]:
    """A rating scale that was sorted by name or by size, in its own order again."""
    if "label" in roles and len(block.rows) < 15 and not any(row.group for row in block.rows):
        order = _scale_order(block.column(roles.index("label")), list(range(len(block.rows))))
        block = replace(block, rows=[block.rows[r] for r in order])
    elif "label" in roles and len(block.rows) < 30:
        block = replace(block, rows=_bands_one_way(block, roles.index("label")))
    order = _scale_order(block.names, [c for c, role in enumerate(roles) if role == "value"])
    return with_columns(block, order), [decimals[c] for c in order]


def _bands_one_way(block: Block, label: int) -> list[BodyRow]:
    """Where one group's bands climb and another's fall, they all climb."""
    runs = [list(rows) for _, rows in groupby(block.rows, lambda row: row.group)]
    ways = [_way([row.cells[label] for row in rows]) for rows in runs]
    return [
        row for rows, way in zip(runs, ways, strict=True) for row in rows[:: way if 1 in ways and way else 1]
    ]


def _way(labels: list[str]) -> int:
    bands = [band for label in labels if not is_period(label) and (band := parse_figure(label)) and band.span]
    starts = [band.value for band in bands]
    if len(bands) < max(2, len(labels)) or len({band.unit for band in bands}) > 1 or not is_monotonic(starts):
        return 0
    return 1 if starts[0] < starts[-1] else -1


def _scale_order(texts: list[str], among: list[int]) -> list[int]:
    """Answers that are off the scale, such as "Don't know", follow it."""
    order = list(range(len(texts)))
    answers = [n for n in among if claim_of(texts[n]) in ("", "average")] if 2 < len(among) < 15 else []
    if moved := rating_order([texts[n] for n in answers]):
        placed = [answers[n] for n in moved] + [n for n in among if n not in answers]
        for slot, n in zip(among, placed, strict=True):
            order[slot] = n
    return order


def row_order(
    block: Block, roles: list[Role], labels: list[str], groups: list[str], kinds: list[RowKind], cut: bool
) -> tuple[RowOrder, dict[int, float], dict[int, int]]:
    if "rank" in roles and is_monotonic(places_of(block.column(roles.index("rank")))):
        return "rank", {}, {}
    if "label" not in roles:  # only their places tell the rows apart
        return "ordinal" if len(labels) > 1 else "none", {}, {}
    header = block.names[roles.index("label")]
    items = [r for r, kind in enumerate(kinds) if kind == "item"]
    members: dict[str, list[int]] = defaultdict(list)
    for r, kind in enumerate(kinds):
        if kind in ("item", "other") or labels[r].lower() == "average":
            members[groups[r]].append(r)
    if places := _times([labels[r] for r in items], header):
        if cut:  # the largest few days are not a series
            return "none", {}, {}
        if len(items) > 1 and len(
            {(groups[r], place) for r, place in zip(items, places, strict=True)}
        ) == len(items):
            return "time", dict(zip(items, places, strict=True)), {}
        return "ordinal", {}, {}
    dated = (block.column(c) for c, role in enumerate(roles) if role == "time")
    in_date_order = any(_in_date_order([texts[r] for r in items]) for texts in dated)
    orders = {"ordinal"} if in_date_order or is_statement(labels, kinds, groups) else set()
    tones: dict[int, int] = {}
    for rows in members.values():
        while rows and kinds[rows[-1]] != "item":
            rows.pop()
        order, sides = order_of([labels[r] for r in rows], header)
        orders.add(order)
        tones.update(zip(rows, sides or (), strict=False))
    return (
        ("rating" if orders == {"rating"} and not cut else "ordinal" if orders - {"none"} else "none"),
        {},
        tones,
    )


def _in_date_order(texts: list[str]) -> bool:
    places = positions(texts) or []
    return len(set(places)) > 2 and is_monotonic(places)


def _times(labels: list[str], header: str) -> list[float] | None:
    """A header can make periods of labels that are not so alone: `Week` 3, or `Year` 18/19."""
    if places := from_now(labels, header):
        return places
    step = step_of(header) or header.lower().rpartition(" ")[2]
    if step in ("year", "quarter", "month", "week", "day", "hour", "date") and labels:
        if all(label.isdecimal() and len(label) < 6 for label in labels):
            if step == "year" and all(1 < int(label) < 14 and label[0] != "0" for label in labels):
                return None  # the years of a school
            return unwrapped([float(label) for label in labels], CYCLES.get(step) if step != "day" else None)
        if all(label.isdecimal() and len(label) in (6, 8) for label in labels):
            return positions([f"{label[:4]}/{label[4:6]}/{label[6:]}".rstrip("/") for label in labels])
        if step == "year" and all(len(label) == 5 and label[2] in "/-–" for label in labels):
            return positions([f"FY{label}" for label in labels])
    numbered = (
        header and all(label.isdecimal() and label < "1700" for label in labels) and not names_date(header)
    )
    return None if step == "name" or numbered else positions(labels)  # April, May and June may be people


def column_order(
    names: dict[int, str], items: list[int], kinds: dict[int, ColumnKind], context: str
) -> tuple[Literal["none", "time", "ordinal", "rating"], dict[int, float], dict[int, int]]:
    if len(items) < 2:
        return "none", {}, {}
    texts = [names[c] for c in items]
    places = positions(texts) or from_now(texts)
    if places is None:
        periods, rests = zip(*map(split_period, texts), strict=True)
        places = positions(periods) if len(set(rests)) == 1 else None
    if places and len(set(places)) == len(places):
        return "time", dict(zip(items, places, strict=True)), {}
    scale = items[:-1] if kinds[items[-1]] == "other" else items
    banners = {names[c].rpartition(" · ")[0] for c in scale}
    banner = f"{banners.pop()} · " if len(banners) == 1 else ""
    order, tones = order_of([names[c].removeprefix(banner).removeprefix("% ") for c in scale])
    for c in scale if tones else ():
        kinds[c] = "item"
    stem = texts[0].removesuffix("1")
    if order == "none" and len(texts) > 2 and texts == [f"{stem}{n + 1}" for n in range(len(texts))]:
        if _OVER_TIME.within(context):
            return "time", {c: n + 1.0 for n, c in enumerate(items)}, {}
        order = "ordinal"
    return order, {}, dict(zip(scale, tones or (), strict=False))
