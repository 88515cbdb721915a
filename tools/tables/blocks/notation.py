"""Figures that mean something else than they would alone, typed again so that each says what it is."""

import re
from dataclasses import replace

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.columns.measures import names_change
from showtable.tools.tables.parse.quantity import is_figure, is_missing
from showtable.tools.tables.vocabulary import terms

_MOST_ROWS = 300
_ONE_IN = re.compile(
    r"(?<![\w.,])(?:1|one)[ _-]in(?:[ _-]?(?:[nx?…]|\.\.\.|every|how many))? ?(?:[),]|$)", re.I
)
_WHOLE = re.compile(r"[1-9]\d{0,11}|[1-9]\d{0,2}(?:,\d{3}){1,3}")
_MARKED = re.compile(r"([$£€]?\d.*?) ?\(?([A-Za-z]+)\.?\)?")
_ABOVE, _BELOW = terms("rows.above_zero").phrases, terms("rows.down").phrases


def spelt_out(block: Block) -> Block:
    for c in range(1, len(block.names)) if len(block.rows) <= _MOST_ROWS else ():
        if texts := _as_chances(block, c) or _with_signs(block, c):
            block = with_texts(block, c, texts)
    return block


def with_texts(block: Block, column: int, texts: list[str]) -> Block:
    rows = [
        row._replace(cells=[*row.cells[:column], text, *row.cells[column + 1 :]])
        for row, text in zip(block.rows, texts, strict=True)
    ]
    return replace(block, rows=rows)


def _as_chances(block: Block, column: int) -> list[str]:
    """Under `1 in N`, the larger figure is the smaller chance."""
    said = (block.names[column], block.banner, block.title * (len(block.names) == 2))
    if not any(map(_ONE_IN.search, said)):
        return []
    return [
        f"1 in {int(text.replace(',', '')):,}" if _WHOLE.fullmatch(text) else text
        for text in block.column(column)
    ]


def _with_signs(block: Block, column: int) -> list[str]:
    """`42 (A)` and `35 (F)` are on two sides of zero, be the mark in the cell or in the next."""
    texts = block.column(column)
    own = {r: text for r, text in enumerate(texts) if not is_missing(text) and text != "0"}
    marked = {r: (found[1], found[2]) for r, text in own.items() if (found := _MARKED.fullmatch(text))}
    inside = len(marked) == len(own)
    change = any(map(names_change, (block.names[column], block.banner, block.title)))
    if not inside and change and column + 1 < len(block.names):
        marked = {
            r: (text, block.rows[r].cells[column + 1]) for r, text in own.items() if text[0] not in "+-−("
        }
    marks = sorted({mark.lower() for _, mark in marked.values()})
    if len(marked) < len(own) or len(marks) != 2 or not all(is_figure(text) for text, _ in marked.values()):
        return []

    def among(mark: str, words: tuple[str, ...]) -> bool:
        # Only a variance is marked by initials: elsewhere A and F are actual and forecast.
        return mark in words or (change and bool(mark) and any(word.startswith(mark) for word in words))

    below = [b for a, b in (marks, marks[::-1]) if among(a, _ABOVE) and among(b, _BELOW)]
    for r, (text, mark) in marked.items():
        texts[r] = "+-"[[mark.lower()] == below] + text + f" ({mark})" * inside
    return texts if len(below) == 1 else []
