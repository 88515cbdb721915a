"""The conventions of statistics offices: letters after figures, and several keys in one column."""

import re
from dataclasses import replace

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.vocabulary.cldr import country_name

_FLAGGED = re.compile(r"(-?[\d.,]+) (?!bn|sec|per|fps|bps?$|pp$)([bcdefnprsuz]{1,4})")
_LETTERED = re.compile(r"\(?([a-e])[).:]? [A-Z\d]")
_EUROSTAT_CODES = {"EL": "GR", "UK": "GB", "EA": "EZ"}
_SAMPLE = 300


def with_flags(block: Block) -> Block:
    """Among bare figures, `8310 b` marks a break in the series. It is not 8,310 billion."""
    keyed = "\\" in block.names[0]
    _, *columns = zip(*(row.cells for row in block.rows[:_SAMPLE]), strict=True)
    if keyed or _has_flags(columns):
        rows = [row._replace(cells=[row.cells[0], *map(_bracketed, row.cells[1:])]) for row in block.rows]
        block = replace(block, rows=rows)
    return _with_keys_apart(block) if keyed else _with_letters_marked(block)


def _with_letters_marked(block: Block) -> Block:
    """`118a` is a figure and a mark, where a note opens with that letter."""
    letters = "".join(found[1] for note in block.notes[:12] if (found := _LETTERED.match(note)))
    if not letters or len(block.rows) > _SAMPLE:
        return block
    marked = re.compile(rf"(?<=[\d%]) ?([{letters}])$")
    rows = [row._replace(cells=[marked.sub(r" [\1]", text) for text in row.cells]) for row in block.rows]
    return replace(block, rows=rows)


def _bracketed(text: str) -> str:
    found = _FLAGGED.fullmatch(text) if " " in text else None
    return f"{found[1]} [{found[2]}]" if found else text


def _has_flags(columns: list[tuple[str, ...]]) -> bool:
    """Flags are on some of a column's figures, which are as long as the rest. A unit is on them all."""
    marked = False
    for texts in columns:
        flagged = [found[1] for text in texts if " " in text and (found := _FLAGGED.fullmatch(text))]
        if flagged:
            lengths = {len(text.partition(".")[0]) + step for text in flagged for step in (-1, 0, 1)}
            bare = (text for text in texts if text.strip("-").replace(".", "").replace(",", "").isdecimal())
            if not any(len(text.partition(".")[0]) in lengths for text in bare):
                return False
            marked = True
    return marked


def _with_keys_apart(block: Block) -> Block:
    """Eurostat heads its first column `unit,geo\\time`, and types `NR,AT` under it."""
    names = block.names[0].partition("\\")[0].split(",")
    if len(names) < 2 or any(row.cells[0].count(",") != len(names) - 1 for row in block.rows):
        return block
    rows = [row._replace(cells=[*row.cells[0].split(","), *row.cells[1:]]) for row in block.rows]
    for row in rows if "geo" in names else ():
        code = row.cells[names.index("geo")]
        row.cells[names.index("geo")] = country_name(_EUROSTAT_CODES.get(code, code)) or code
    return replace(block, names=[*names, *block.names[1:]], rows=rows)
