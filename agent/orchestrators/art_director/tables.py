"""A table in words for a model: as it was typed, as it is drawn, and by its names alone."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from math import ceil

from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.model import Column, Document, Row, Table
from showtable.tools.tables.parse.quantity import parse_figure
from showtable.tools.tables.read import Loaded
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.plan.undrawn import Source
from showtable.tools.vector.story.claims.cells import is_signed, key

MOST_TABLES, MOST_COLUMNS, MOST_ROWS, MOST_CELLS, LONGEST_CELL = 8, 70, 120, 1200, 200
SAMPLE, PROFILED, MOST_REMARKS = 15, 3000, 40
_DIGITS = re.compile(r"(\d+(?:[.,]\d+)*)")


def as_typed(table: Loaded) -> str:
    """Every row of a small table. A large one gives a sample, and a profile of each column."""
    lines = [table.title]
    for block in table.blocks[:MOST_TABLES]:
        count, width = len(block.rows), min(len(block.names), MOST_COLUMNS)
        whole = count <= _most_rows(width)
        shown = range(count) if whole else sorted({0, 1, count - 1, *_picked(count, SAMPLE - 3)})
        size = f"{count:,} rows and {len(block.names):,} columns" + ("" if whole else ". A sample:")
        lines += [block.title, block.banner, size, _line(block.names)]
        rows = (block.rows[r] for r in shown)
        lines += [
            _line(row.cells) + (f" (in section {_cut(row.group)})" if row.group else "") for row in rows
        ]
        lines += [*([] if whole else _profile(block, width)), *map(_cut, block.notes)]
    lines += [_more(len(table.blocks) - MOST_TABLES, "tables"), *map(_cut, table.notes[:20])]
    return "\n".join(filter(None, lines))


def as_drawn(source: Loaded, document: Document) -> str:
    """Nothing, if the table as typed has shown it all."""
    sampled = any(len(block.rows) > _most_rows(len(block.names)) for block in source.blocks)
    if not (
        sampled or document.shape.groups or any(table.computed or table.cut for table in document.tables)
    ):
        return ""
    lines = ["", "This is what is drawn:"]
    for table in document.tables[:MOST_TABLES]:
        shown = _telling(table, SAMPLE if table.records else _most_rows(len(table.columns)))
        lines += [_line(column.name for column in table.columns)]
        lines += [_line(cell.text for cell in table.rows[r].cells) for r in shown]
        lines += [
            _more(len(table.rows) - len(shown), "rows; those shown are the highs and lows of each stretch")
        ]
    return "\n".join(lines)


def remarks(source: Loaded, document: Document) -> list[tuple[str, str]]:
    """Each drawn row of a small table, with what describes it: words, or a band. No value is left in them."""
    labels = {key(label) for table in document.tables for label in table.labels}
    drawn = {key(table.columns[c].name) for table in document.tables for c in table.value_columns}
    found = []
    for block in (block for block in source.blocks if len(block.rows) <= MOST_REMARKS):
        bands = [key(name) not in drawn and _are_bands(block.column(c)) for c, name in enumerate(block.names)]
        for row in block.rows:
            cells = list(zip(row.cells, bands, strict=False))
            names = [text for text in row.cells if key(text) in labels]
            values = {
                n for text, band in cells if not band and parse_figure(text) for n in _DIGITS.findall(text)
            }
            values -= {n for text in names for n in _DIGITS.findall(text)}
            for text, band in cells if names else ():
                worded = not parse_figure(text) and len(re.findall(r"[^\W\d]{2,}", text)) > 2
                if text not in names and (band or worded):
                    pieces = ("#" if piece in values else piece for piece in _DIGITS.split(_cut(text)))
                    found.append((names[0], "".join(pieces)))
    return sorted(found)[:MOST_REMARKS]


def _are_bands(texts: Sequence[str]) -> bool:
    """Ranges that follow on from each other define the rows, and measure nothing."""
    spans = sorted(figure.span for text in texts if (figure := parse_figure(text)) and figure.span)
    return len(spans) >= max(len(texts) - 2, 2) and all(a[1] <= b[0] for a, b in pairwise(spans))


def beyond(source: Source) -> str:
    """What the file says that the drawn table does not: remarks, and the names behind its figures."""
    lines = [f"- {_quoted(label)}: {text}" for label, text in remarks(source.table, source.drawn)]
    lines = ["Remarks in the file, with # for a value:", *lines] * bool(lines)
    shape, listed = source.drawn.shape, {*source.drawn.tables[0].labels} if source.drawn.tables else set()
    members = source.members() if shape.groups or shape.where or shape.top else {}
    for column, (kept, left) in list(members.items())[:MOST_TABLES]:
        if (left or {*kept} != listed) and not all(map(_DIGITS.search, kept)):  # those may be values
            kept_words, left_words = (
                ", ".join(_quoted(name[:60]) for name in names) for names in (kept, left)
            )
            lines += [
                f"Names of {_quoted(column)} that went in: {kept_words}. Left out: {left_words or 'none'}."
            ]
    return "".join(f"{line}\n" for line in lines)


def _most_rows(width: int) -> int:
    return max(min(MOST_ROWS, MOST_CELLS // min(width, MOST_COLUMNS)), SAMPLE)


def _telling(table: Table, most: int) -> Sequence[int]:
    """The ends, and each column's extremes in each stretch. A random sample would miss every peak."""
    count, columns = len(table.rows), table.value_columns[: most // 2]
    if count <= most or not columns:
        return _ends(count, most)
    kept, step = {0, count - 1}, ceil(count / (most // (2 * len(columns))))
    for start, c in product(range(0, count, step), columns):
        rows = enumerate(table.rows[start : start + step], start)
        if values := [(quantity.value, r) for r, row in rows if (quantity := row.cells[c].quantity)]:
            kept |= {min(values)[1], max(values)[1]}
    return sorted(kept)


def outline(document: Document, *, every_row: bool = True, mentioned: str = "") -> str:
    """Names, and what each thing is read as. It holds no value, and rows in no order that gives one away."""
    typeset, lines = Typesetter(document), []
    for t, table in enumerate(document.tables[:MOST_TABLES]):
        lines.append(f"Table {t}{table.title and f' ({_cut(table.title)})'}: {len(table.rows):,} rows.")
        lines += [f"Computed: {table.computed}."] if table.computed else []
        lines += [f"Rows are ordered by: {table.order}. Columns by: {table.column_order}. Columns:"]
        for c in _ends(len(table.columns), MOST_COLUMNS):
            column = table.columns[c]
            facts = [column.role, *_standing(column)]
            if column.role == "value":
                units = dict.fromkeys(((column.unit or "").partition("{")[0], typeset.unit(t, c)))
                unit = ", spelt ".join(filter(None, units))
                facts += [column.measure, "mixed units" if column.unit is None else unit and f"unit {unit}"]
                facts += [
                    f"{column.better} is better" if column.better else "",
                    "signed" * is_signed(table, c),
                ]
            lines.append(f"- {_quoted(column.name)}: {', '.join(filter(None, facts))}")
        if rows := list(_rows(table, every_row, key(mentioned))):
            lines += ["Rows:" if every_row else "Rows that are not plain items:", *rows]
    return "\n".join(lines)


def _rows(table: Table, every_row: bool, mentioned: str) -> Iterator[str]:
    listed = [r for r, row in enumerate(table.rows) if table.label(r) and (every_row or _standing(row))]
    if table.order in ("none", "rank"):
        listed.sort(key=lambda r: (table.rows[r].group, key(table.label(r))))
    kept = {listed[n] for n in _ends(len(listed), MOST_ROWS)}
    kept |= set([r for r in listed if mentioned and key(table.label(r)) in mentioned][:MOST_ROWS])
    for r in filter(kept.__contains__, listed):
        row = table.rows[r]
        facts = [*_standing(row), *([f"group {_quoted(row.group)}"] if row.group else [])]
        yield f"- {_quoted(table.label(r))}{': ' * bool(facts)}{', '.join(facts)}"
    if more := _more(len(listed) - len(kept), "rows between those"):
        yield more


def _standing(head: Row | Column) -> list[str]:
    return [word for word in (head.kind, head.status) if word not in ("item", "actual")]


def _profile(block: Block, width: int) -> Iterator[str]:
    rows = [block.rows[r].cells for r in _picked(len(block.rows), PROFILED)]
    yield f"Its columns, over {len(rows):,} of the rows:"
    for c, name in enumerate(block.names[:width]):
        counts = Counter(cells[c] for cells in rows)
        blank = counts.pop("", 0)
        figures = {text: figure.value for text in counts if (figure := parse_figure(text))}
        if len(counts) > 12 and len(figures) > 0.9 * len(counts):
            held = f"from {min(figures, key=figures.__getitem__)} to {max(figures, key=figures.__getitem__)}"
        else:
            held = ", ".join(f"{_quoted(text[:60])} ({count})" for text, count in counts.most_common(12))
            if len(counts) > 12 and all(re.match(r"\d", text) for text in counts):
                held = f"from {_quoted(min(counts))} to {_quoted(max(counts))} as text"
        yield f"- {_quoted(name)}: {len(counts):,} different, {blank:,} blank; {held}"


def _picked(count: int, most: int) -> list[int]:
    return sorted(random.Random(0).sample(range(count), min(count, most)))


def _ends(count: int, most: int) -> Sequence[int]:
    return range(count) if count <= most else [*range(most // 2), *range(count - (most + 1) // 2, count)]


def _line(texts: Iterable[str]) -> str:
    cells = [_cut(text).replace("|", "\\|") for text in list(texts)[:MOST_COLUMNS]]
    return f"| {' | '.join(cells)} |"


def _cut(text: str) -> str:
    return " ".join(text[:LONGEST_CELL].split()) + "…" * (len(text) > LONGEST_CELL)


def _quoted(name: str) -> str:
    return json.dumps(name[: 2 * LONGEST_CELL], ensure_ascii=False)


def _more(count: int, what: str) -> str:
    return f"(and {count:,} more {what})" if count > 0 else ""
