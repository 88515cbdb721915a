"""Giving a block what was asked of it, and taking out the codes that stand for no value."""

from dataclasses import replace

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.asked import find, find_columns
from showtable.tools.tables.infer.columns.measures import measure_of
from showtable.tools.tables.parse.quantity import parse_figure
from showtable.tools.tables.reading import ColumnReading, Reading

_NINES = ("-99", "−99", "999")


def prepared(block: Block, reading: Reading, topic: str = "", title: str = "") -> Block:
    """`title` is that of the whole input."""
    if any(entry.name[:1] == "#" for entry in reading.columns):
        reading = reading.model_copy(update={"columns": [_by_name(e, block.names) for e in reading.columns]})
    block = replace(block, reading=reading, topic=" · ".join(filter(None, (topic, title))))
    columns = range(len(block.names))
    if reading.missing is None:
        codes = [_sentinels(block.names[c], block.column(c)) for c in columns]
    else:
        codes = [_typed_as(reading.missing, block.column(c)) for c in columns]
    if not any(codes):
        return block
    found = tuple(sorted(set().union(*codes)))
    rows = [
        row._replace(cells=["" if text in own else text for text, own in zip(row.cells, codes, strict=True)])
        for row in block.rows
    ]
    note = f"{' and '.join(found)} in the table {'stands' if len(found) == 1 else 'stand'} for no value."
    return replace(block, rows=rows, missing=found, notes=[*block.notes, note])


def _by_name(entry: ColumnReading, names: list[str]) -> ColumnReading:
    """Shaping moves the columns, so `#N` is settled first."""
    name = "".join(names[c] for c in find_columns(entry.name, names)[:1])
    return entry.model_copy(update={"name": name}) if name and len(find(name, names)) == 1 else entry


def _typed_as(codes: list[str], texts: list[str]) -> set[str]:
    """`-9999` also stands for `-9999.0`."""
    wanted = {_bare(code) for code in codes}
    return {text for text in set(texts) if text and _bare(text) in wanted}


def _bare(text: str) -> str:
    text = text.strip().casefold().replace("−", "-")
    return text.rstrip("0").removesuffix(".") if "." in text else text


def _sentinels(name: str, texts: list[str]) -> set[str]:
    """A run of nines, far from every other value of its column."""
    nines = {text for text in texts if text[:3] in _NINES and not _bare(text).strip("-.9")}
    if not nines or measure_of(name) in ("money", "price", "pay"):
        return set()
    others = [figure.value for text in set(texts) - nines if (figure := parse_figure(text))]
    if len(others) < 2:
        return set()
    reach = max(map(abs, others))

    def is_code(text: str) -> bool:
        value, repeated = float(_bare(text)), texts.count(text) > 1
        if value < 0:
            return -value > reach * 2 or (min(others) >= 0 and (repeated or text.count("9") > 2))
        return value > reach * (5 if repeated else 50) and (repeated or text.count("9") > 3)

    return {text for text in nines if _bare(text).count(".") < 2 and "-" not in text[1:] and is_code(text)}
