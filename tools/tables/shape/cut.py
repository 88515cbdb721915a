"""Keeping only the rows and columns that the user asked for."""

import heapq
from collections.abc import Sequence
from dataclasses import replace

from showtable.tools.errors import InputError
from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.row_kinds import row_kinds
from showtable.tools.tables.infer.row_measures import row_subjects
from showtable.tools.tables.infer.values import read_values
from showtable.tools.tables.model import Role
from showtable.tools.tables.parse.signs import direction_column


def check_names(wanted: Sequence[str], blocks: list[Block]) -> None:
    names = list(dict.fromkeys(name for block in blocks for name in block.names if name))
    for name in wanted:
        if not any(_find(name, block.names) for block in blocks):
            listed = ", ".join(names[:30]) + ", …" * (len(names) > 30)
            raise InputError(f'There is no column "{name}". The columns are: {listed or "unnamed"}.')


def chosen_columns(block: Block, roles: list[Role], wanted: Sequence[str]) -> list[int]:
    """Those named, in that order, after the columns without which they would mean nothing."""
    chosen = list(dict.fromkeys(c for name in wanted for c in _find(name, block.names)))
    if not chosen:
        return []
    labelled = any(roles[c] in ("label", "text", "group") for c in chosen)
    needed = [
        c for c, role in enumerate(roles) if role in ("label", "group") and c not in chosen and not labelled
    ]
    kept = needed + chosen
    for c in chosen:
        if (
            roles[c] == "value"
            and (sign := direction_column(block, roles, c)) is not None
            and sign not in kept
        ):
            kept.insert(kept.index(c) + 1, sign)
    return kept


def top_rows(block: Block, roles: list[Role], decimals: list[str], count: int) -> Block:
    """The largest by the first value column, in the order typed. Of unlike things, the first."""
    if len(block.rows) <= count:
        return block
    kept, note = list(range(count)), f"First {count:,} of {len(block.rows):,} rows."
    if "value" in roles and row_subjects(block, roles) is None:
        column = roles.index("value")
        only: list[Role] = [
            "rank" if role == "value" and c != column else role for c, role in enumerate(roles)
        ]
        figures = read_values(block, only, decimals, None)[column]
        labels = block.column(roles.index("label")) if "label" in roles else [""] * len(block.rows)
        kinds = row_kinds(block.rows, labels, [figures], False)
        sizes = {r: figure for r, figure in enumerate(figures) if figure and kinds[r] == "item"}
        if len({figure.unit for figure in sizes.values()}) == 1:
            kept = sorted(heapq.nlargest(count, sizes, key=lambda r: sizes[r].value))
            by = f", by {block.names[column]}" if block.names[column] else ""
            note = f"Top {len(kept):,} of {len(block.rows):,} rows{by}."
    return replace(block, rows=[block.rows[r] for r in kept], notes=[note, *block.notes])


def _find(wanted: str, names: list[str]) -> list[int]:
    """Case, and a unit in brackets, need not be typed."""
    key = " ".join(wanted.casefold().split())
    exact = [c for c, name in enumerate(names) if name.casefold() == key]
    return exact or [c for c, name in enumerate(names) if name.casefold().partition(" (")[0] == key]
