"""Keeping some rows and columns as they were typed."""

import heapq
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from showtable.tools.errors import InputError
from showtable.tools.tables.blocks.mend import with_columns
from showtable.tools.tables.blocks.rows import BodyRow
from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.build import build_table
from showtable.tools.tables.infer.columns.roles import grouped
from showtable.tools.tables.infer.columns.signs import direction_column
from showtable.tools.tables.infer.columns.values import read_values
from showtable.tools.tables.infer.prepare import prepared
from showtable.tools.tables.infer.rows.kinds import row_kinds
from showtable.tools.tables.infer.rows.measures import row_subjects
from showtable.tools.tables.limits import MAX_VALUES, Budget, check_drawn
from showtable.tools.tables.model import Column, Cut, Role, Table
from showtable.tools.tables.parse.numbers import decimal_marks
from showtable.tools.tables.shape.fields import Field, Fields, sampled
from showtable.tools.tables.shape.measures import things_in, with_unit
from showtable.tools.tables.shape.model import End, Shape
from showtable.tools.tables.shape.rules.topic import Topic
from showtable.tools.tables.shape.words import counted, mid_sentence, rows_lacking, senses


@dataclass
class Shaped:
    table: Table
    sources: Callable[[int, int], list[int]]
    """The input rows behind the cell at a row and column."""


def kept_words(end: End, kept: int, among: int) -> str:
    return f"{ {'largest': 'top', 'smallest': 'bottom'}.get(end, end) } {kept:,} of {among:,}"


def selected(rows: Fields, shape: Shape, left: Budget) -> Shaped:
    kept = _columns(rows, shape)
    roles = _with_label([rows.roles[c] for c in kept])
    if shape.top is None:
        check_drawn(0, len(rows) * len(kept))
    places: Sequence[int] = range(len(rows))
    ranking = _ranking(rows, shape, kept)
    block = rows.block
    if shape.top and len(rows) > MAX_VALUES:
        places = _shortlist(rows, ranking, shape.top, shape.end)
        block = replace(block, rows=[block.rows[r] for r in places])
    if rows.sampled:
        block = prepared(replace(block, notes=[]), block.reading)
        block = replace(
            block, topic=rows.block.topic, notes=list(dict.fromkeys(rows.block.notes + block.notes))
        )
    decimals = _decimals(rows, kept)
    own = [
        role if c in kept and role == roles[kept.index(c)] else "text" for c, role in enumerate(rows.roles)
    ]
    full = grouped(block, rows.roles if len(kept) == len(own) else own)
    block = with_columns(full, kept)
    if len(kept) < len(own):
        block = replace(block, names=[_header(rows, c, kept) for c in kept])
    if shape.where and len({row.group for row in block.rows}) == 1 and "group" not in roles:
        block = replace(block, rows=[row._replace(group="") for row in block.rows])
    cut: list[Cut] = ["columns"] * any(r == "value" and c not in kept for c, r in enumerate(rows.roles))
    computed = ""
    if shape.top and len(rows) > shape.top:
        at = ranking.index if ranking else None
        if at is None or at in kept:
            ranked = block, roles, decimals, None if at is None else kept.index(at)
        else:
            ranked = (
                with_columns(full, [*kept, at]),
                [*roles, "value"],
                _decimals(rows, [*kept, at]),
                len(kept),
            )
        best, end, by = _top_rows(*ranked, shape.top, shape.end)
        computed = kept_words(end, len(best), len(rows))
        notes = [f"Ranked by {mid_sentence(by)}."] if by and ranked[1].count("value") > 1 else []
        block = replace(block, rows=[block.rows[r] for r in best], notes=[*notes, *block.notes])
        places = [places[r] for r in best]
        cut.append("rows")
    for row in block.rows:
        left.spend(row.cells)
    table = build_table(block, roles, decimals, tuple(cut))
    typed = {tuple(row.cells): r for row, r in zip(block.rows, places, strict=True)}

    def sources(row: int, column: int) -> list[int]:
        """The reader may have put a rating scale in order."""
        texts = [cell.text for cell in table.rows[row].cells]
        return [
            rows.origin[
                places[row] if texts == block.rows[row].cells else typed.get(tuple(texts), places[row])
            ]
        ]

    return Shaped(table.model_copy(update={"computed": computed}) if computed else table, sources)


def points(rows: Fields, shape: Shape) -> Shaped:
    """Each row that has both measures, with its name and its kind if those columns were asked for."""
    fields = [rows[name] for name in shape.columns] or [
        f for f in rows.fields if f.role in ("label", "value")
    ]
    axes = [f for f in fields if f.kind == "number" or (f.numeric and f.kind == "words" and f in fields[:2])]
    if len(axes) < 2:
        raise InputError("A scatter needs two columns of numbers. Name them with --columns, or draw bars.")
    others = sorted((f for f in fields if f not in axes), key=lambda f: -len(f.counts))
    label = others.pop(0) if others and len(others[0].counts) * 2 > len(rows) else None
    group = others.pop() if others else None
    fields = [*filter(None, [group, label]), *axes]
    roles: list[Role] = ["group" if f is group else "label" if f is label else "value" for f in fields]
    places = [
        r for r, pair in enumerate(zip(axes[0].numbers, axes[1].numbers, strict=True)) if None not in pair
    ]
    if not places:
        raise InputError(f"No row has both {axes[0].name} and {axes[1].name}. Choose others with --columns.")
    notes = (
        rows_lacking(len(rows) - len(places), [f.name for f in axes[:2]], things_in(rows)) + rows.block.notes
    )
    computed = ""
    if shape.top and shape.top < len(places):
        computed = kept_words(shape.end, shape.top, len(places))
        places = _ends({r: axes[1].numbers[r] or 0 for r in places}, shape.top, shape.end)
    elif shape.sample and shape.sample < len(places) and not shape.all:
        computed = f"random sample of {shape.sample:,} of {counted(len(places), things_in(rows))}"
        places = sorted(random.Random(0).sample(places, shape.sample))
    check_drawn(len(places) * len(axes))
    typed, texts = rows.block.rows, list(zip(*(f.texts for f in fields), strict=True))
    body = [BodyRow(list(texts[r]), texts[r][0] if group else "", typed[r].strong) for r in places]
    block = replace(rows.block, names=[f.name for f in fields], rows=body, notes=notes)
    table = build_table(
        block, roles, [f.decimal if f in axes else "." for f in fields], ("rows",) if computed else ()
    )
    update = {
        "rows": tuple(r if r.kind == "item" or label else replace(r, kind="item") for r in table.rows),
        "columns": tuple(_as_axis(column, rows.block.topic) for column in table.columns),
        "order": table.order if label else "none",
        "records": True,
        "computed": computed,
    }
    return Shaped(table.model_copy(update=update), lambda row, _: [rows.origin[places[row]]])


def _as_axis(column: Column, topic: str) -> Column:
    """A header of one word takes the topic's fuller name for it: "Gas" is the "price of gas"."""
    asked, own = Topic(topic), senses(column.name)
    phrase = asked.says("against") or asked.says("versus")
    clauses = re.split(r"[,(:]| (?:by|in|for|among|across) ", topic)
    sides = next(
        (clause.split(f" {phrase} ") for clause in clauses if phrase and f" {phrase} " in clause), []
    )
    fuller = [side.strip().removeprefix("the ") for side in sides if set(own) < set(senses(side))]
    apt = column.role == "value" and column.name.isalpha() and len(own) == len(fuller) == len(sides) - 1 == 1
    shown = fuller[0][:1].upper() + fuller[0][1:] if apt and len(fuller[0]) < 40 else column.shown
    return column.model_copy(update={"kind": "item", "shown": shown})


def _columns(rows: Fields, shape: Shape) -> list[int]:
    """Those named, in that order, after the columns without which they would mean nothing."""
    roles = rows.roles
    dropped = set() if shape.all else {f.index for name in shape.drop for f in rows.named(name)}
    if not shape.columns:
        if len(dropped - {None}) == len(roles):
            raise InputError("The shape drops every column. Take some out of `drop`.")
        return [c for c in range(len(roles)) if c not in dropped]
    named = (f.index for name in shape.columns for f in rows.named(name))
    chosen = list(dict.fromkeys(c for c in named if c is not None))
    labelled = any(roles[c] in ("label", "text", "group") for c in chosen)
    needed = [
        c for c, role in enumerate(roles) if role in ("label", "group") and c not in {*chosen, *dropped}
    ]
    if not needed:  # a filter may have left the labels all alike
        needed = [
            c for c, role in enumerate(roles) if role in ("time", "text") and c not in {*chosen, *dropped}
        ]
        needed = needed[: "label" in roles and roles.index("label") in dropped]
    kept = chosen[:] if labelled else needed + chosen
    for c in chosen:
        sign = direction_column(sampled(rows.block), roles, c) if roles[c] == "value" else None
        if sign is not None and sign not in kept:
            kept.insert(kept.index(c) + 1, sign)
    return kept


def _with_label(roles: list[Role]) -> list[Role]:
    if "label" not in roles and "group" in roles:
        roles[len(roles) - 1 - roles[::-1].index("group")] = "label"
    elif "label" not in roles and (named := [c for c, r in enumerate(roles) if r in ("text", "id", "time")]):
        roles[named[0]] = "label"
    return roles


def _header(rows: Fields, column: int, kept: list[int]) -> str:
    name = rows.block.names[column]
    return with_unit(rows, rows.fields[column], kept) if name and rows.roles[column] == "value" else name


def _decimals(rows: Fields, kept: list[int]) -> list[str]:
    """Settled on the whole table, since a cut may remove the evidence."""
    if rows.sampled:
        return [rows.fields[c].decimal if rows.fields[c].kind == "number" else "." for c in kept]
    whole = (rows.fields[0].whole or rows.fields[0]).block
    marks = decimal_marks([whole.column(c) for c in range(len(whole.names))], whole.convention)
    return [marks[c] for c in kept]


def _ends(sizes: dict[int, float], count: int, end: End) -> list[int]:
    pick = heapq.nsmallest if end == "smallest" else heapq.nlargest
    return list(sizes)[:count] if end == "first" else sorted(pick(count, sizes, key=sizes.__getitem__))


def _ranking(rows: Fields, shape: Shape, kept: list[int]) -> Field | None:
    measures = [rows.fields[c] for c in kept if rows.roles[c] == "value"]
    asked = (f for f in rows.fields if f.name == shape.top_by and f.role == "value" and f.index is not None)
    return next(asked, measures[0] if measures else None)


def _shortlist(rows: Fields, measure: Field | None, count: int, end: End) -> Sequence[int]:
    """Enough rows to hold the top ones, even if some turn out to be totals."""
    check_drawn(min(count, len(rows)))
    if measure is None or len(measure.units) > 1:
        return range(min(count + 1, len(rows)))
    return _ends({r: n for r, n in enumerate(measure.numbers) if n is not None}, count + 50, end)


def _top_rows(
    block: Block, roles: list[Role], decimals: list[str], column: int | None, count: int, end: End
) -> tuple[list[int], End, str]:
    """By that column, in the order typed. Of unlike things, the first."""
    if end != "first" and column is not None and row_subjects(block, roles) is None:
        only: list[Role] = [
            "rank" if role == "value" and c != column else role for c, role in enumerate(roles)
        ]
        figures = read_values(block, only, decimals, None)[column]
        labels = block.column(roles.index("label")) if "label" in roles else [""] * len(block.rows)
        kinds = row_kinds(block.rows, labels, [figures], False)
        sizes = {r: figure for r, figure in enumerate(figures) if figure and kinds[r] == "item"}
        if len({figure.unit for figure in sizes.values()}) == 1:
            return (
                _ends({r: figure.value for r, figure in sizes.items()}, count, end),
                end,
                block.names[column],
            )
    return list(range(min(count, len(block.rows)))), "first", ""
