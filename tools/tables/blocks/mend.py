"""Putting right the tables that were typed out of shape."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import isclose

from showtable.tools.tables.blocks.notation import spelt_out
from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.parse.periods import is_period
from showtable.tools.tables.parse.quantity import is_figure, is_missing, values_in

_AGAIN = re.compile(r"[._]\d$| \(cont[\w.']*\)$")


def reshape(block: Block) -> list[Block]:
    if len(block.names) < 3:
        return [spelt_out(with_columns(block, _used_columns(block)))]
    parts = [with_columns(part, _used_columns(part)) for part in _side_by_side(_unwrapped(block))]
    return [spelt_out(table) for part in parts for table in _unnested(_realigned(part))]


def with_columns(block: Block, kept: Sequence[int]) -> Block:
    if list(kept) == list(range(len(block.names))):
        return block
    rows = [row._replace(cells=[row.cells[c] for c in kept]) for row in block.rows]
    return replace(block, names=[block.names[c] for c in kept], rows=rows)


def _is_blank(block: Block, column: int) -> bool:
    return not block.names[column] and not any(row.cells[column] for row in block.rows)


def _used_columns(block: Block) -> list[int]:
    """All but margins, and the 0, 1, 2 that pandas writes before each row."""
    used = [c for c in range(len(block.names)) if not _is_blank(block, c)]
    counted = block.names[0] in ("", "Unnamed: 0") and all(
        row.cells[0] == str(r) for r, row in enumerate(block.rows)
    )
    return used[1:] if counted and len(used) > 2 and not is_figure(block.rows[0].cells[1]) else used


def _unwrapped(block: Block) -> Block:
    """One list, set in several columns to save paper: the headers come round again, and the labels do not."""
    named = [c for c, name in enumerate(block.names) if name]
    # A second `Town` may have been saved as `Town.1` or `Town (cont.)`.
    names = [_AGAIN.sub("", block.names[c].lower()) for c in named]
    width = names.index(names[0], 1) if names and names[0] in names[1:] else 0
    if width < 2 or names != names[:width] * (len(names) // width) or any(row.group for row in block.rows):
        return block
    if not all(_is_blank(block, c) for c, name in enumerate(block.names) if not name):
        return block
    parts = [with_columns(block, named[at : at + width]) for at in range(0, len(named), width)]
    rows = [row for part in parts for row in part.rows if any(row.cells)]
    for c in range(width):
        labels = [row.cells[c] for row in rows]
        if len(set(labels)) == len(labels) and all(is_period(x) or not is_figure(x) for x in labels):
            return replace(parts[0], rows=rows)
    return block


def _side_by_side(block: Block) -> list[Block]:
    """Tables on one sheet with an empty column between them."""
    first = block.rows[0].cells
    parts: list[list[int]] = [[]]
    for c in range(len(first)):
        opens = c and _is_blank(block, c - 1) and first[c] and any(map(is_figure, first[c + 1 : c + 4]))
        if (
            opens
            and (not is_figure(first[c]) or block.names[c] == block.names[0])
            and any(is_figure(first[i]) for i in parts[-1])
        ):
            parts.append([])
        parts[-1].append(c)
    return [block] if len(parts) == 1 else _parts(block, [with_columns(block, part) for part in parts])


def _parts(whole: Block, parts: list[Block]) -> list[Block]:
    """The title goes to the first and the notes to the last. Rows that belong to another part go."""
    return [
        replace(
            part,
            rows=[row for row in part.rows if not all(map(is_missing, row.cells))],
            title=whole.title if part is parts[0] else "",
            notes=whole.notes if part is parts[-1] else [],
        )
        for part in parts
    ]


def _shape(cells: list[str]) -> list[bool]:
    return [is_figure(cell) for cell in cells]


def _realigned(block: Block) -> Block:
    """Under a cell that spanned several rows, the later rows may have been typed from the left edge.

    They move back only if they cannot be right as they stand: their figures are in a column of words, or
    are parts that add up to the figure that they are under.
    """
    rows = block.rows
    if (
        not 2 < len(rows) < 500
        or len(block.names) < 3
        or not all(rows[0].cells)
        or not is_figure(rows[0].cells[-1])
    ):
        return block
    short = {r: row.cells for r, row in enumerate(rows) if not row.cells[-1]}
    shifts = {cells.count("") for cells in short.values()}
    if len(short) < 2 or len(shifts) > 1 or len(block.names) - (shift := shifts.pop()) < 2:
        return block
    if not all(all(cells[:-shift]) and all(_shape(cells[1:-shift])) for cells in short.values()):
        return block
    leaders = [r for r in range(len(rows) - 1) if r not in short and r + 1 in short]
    if not all(all(_shape(rows[r].cells[shift + 1 :])) for r in leaders):
        return block

    def adds_up(leader: int) -> bool:
        end = next((r for r in range(leader + 1, len(rows)) if r not in short), len(rows))
        texts = [*rows[leader].cells[1::shift], *(short[r][1] for r in range(leader + 1, end))]
        whole, *parts = values_in(texts) or [0]
        return len(parts) > 1 and isclose(sum(parts), whole, rel_tol=0.02)

    worded = sum(not is_figure(row.cells[1]) and not is_missing(row.cells[1]) for row in rows)
    if not (worded * 2 > len(rows) - len(short) or (shift == 2 and all(map(adds_up, leaders)))):
        return block
    moved = (
        row._replace(cells=[""] * shift + row.cells[:-shift]) if r in short else row
        for r, row in enumerate(rows)
    )
    return replace(block, rows=list(moved))


def _unnested(block: Block) -> list[Block]:
    """A label and figures typed once for several rows are the group's, so they get a table of their own."""
    rows = block.rows
    if len(block.names) < 4 or all(row.cells[0] for row in rows[:200]):
        return [block]
    shape = _shape(rows[0].cells)
    inner = next((c for c in range(2, len(shape) - 1) if shape[c - 1] and not shape[c]), 0)
    followers = [row.cells for row in rows if not row.cells[0]]
    if shape[0] or not rows[0].cells[0] or not inner or not any(shape[inner:]):
        return [block]
    if any(any(cells[:inner]) or not cells[inner] for cells in followers):
        return [block]
    children, owner = [], ""
    for row in rows:
        owner = row.cells[0] or owner
        children.append(row._replace(group=" · ".join(filter(None, (row.group, owner)))))
    outer = with_columns(block, range(inner))
    return _parts(block, [outer, with_columns(replace(block, rows=children), range(inner, len(shape)))])
