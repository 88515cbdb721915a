"""Seeded property tests. They also serve as the fuzzer: raise TABLE_FUZZ for a longer run."""

import contextlib
import csv
import io
import json
import math
import os
import re
from decimal import Decimal
from html import escape
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from showtable.tools.errors import InputError
from showtable.tools.tables.formats.excel_format import show
from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.limits import check_document
from showtable.tools.tables.parse.quantity import parse_quantity
from showtable.tools.tables.read import read_table
from showtable.tools.tables.write import to_markdown
from tests.fakes.tables import labels, markdown, values

seeded = settings(
    max_examples=int(os.environ.get("TABLE_FUZZ", 60)),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
CASES = sorted((Path(__file__).parents[2] / "cases").iterdir())
SPELLINGS = (
    "0 1 7 12 99 100 000 2020 1990 , . - – + % $ € ~ > ( ) [ ] : / * ** ² ٣ ½ e k m M bn h min x ° ▼ "
    "Total Other Average Year Rank Jan Q1 FY Week Metric Unit Change Down Source: ### N/A to in per"
)
PIECES = [*SPELLINGS.split(), " "]
fragments = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
grids = st.lists(st.lists(fragments, min_size=1, max_size=5), min_size=1, max_size=8)
words = st.text("bcdfgkqxzéж茶", min_size=4, max_size=9)


def _csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def _html(rows):
    return "<table>" + "".join("<tr>" + "".join(f"<td>{escape(cell)}" for cell in row) for row in rows)


def _markdown(rows):
    return markdown("; ".join("|".join(row) for row in rows))


WRITERS = [_csv, lambda rows: _csv(rows, ";"), lambda rows: _csv(rows, "\t"), _html, _markdown, json.dumps]


def _assert_sound(source, **options):
    try:
        document = read_table(source, **options)
    except InputError as refusal:
        assert "\n" not in str(refusal)
        return
    check_document(document)
    assert to_markdown(document)
    assert document.model_validate_json(document.model_dump_json()) == document
    for table in document.tables:
        assert [column.role for column in table.columns].count("label") <= 1
        items = [r for r, row in enumerate(table.rows) if row.kind in ("item", "other")]
        assert items
        for c, column in enumerate(table.columns):
            units = {q.unit for r in items if (q := table.rows[r].cells[c].quantity)}
            assert column.role == "value" or not units
            assert column.unit is None or units == {column.unit}
            assert not is_whole(table, items, [c]) or len(units) == 1
        assert table.order != "time" or all(row.time is not None for row in table.rows if row.kind == "item")


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join) | st.text(max_size=20))
def test_a_quantity_is_finite_and_inside_its_range(text):
    if quantity := parse_quantity(text):
        low, high = quantity.span or (-math.inf, math.inf)
        assert math.isfinite(quantity.value)
        assert low <= quantity.value <= high


@seeded
@given(
    st.lists(st.tuples(words, st.integers(-(10**11), 10**11)), min_size=1, max_size=8),
    st.sampled_from([",.", ".,", " ,", "'.", "\u202f,"]),
    st.sampled_from(["{}", "{}%", "{} €", "{} kg"]),
    st.sampled_from(WRITERS),
)
def test_numbers_come_back_in_every_format_and_style(rows, marks, pattern, write):
    amounts = [Decimal(cents) / 100 for _, cents in rows]
    typed = [pattern.format(f"{amount:,.2f}".translate(str.maketrans(",.", marks))) for amount in amounts]
    body = [[label, text] for (label, _), text in zip(rows, typed, strict=True)]
    (table,) = read_table(write([["Name", "Reading"], *body])).tables
    assert labels(table) == [label for label, _ in rows]
    assert values(table) == [float(amount) for amount in amounts]


@seeded
@given(grids, st.sampled_from(WRITERS), st.sampled_from([None, None, 2]))
def test_any_grid_gives_a_sound_document_or_a_refusal(rows, write, top):
    _assert_sound(write(rows), top=top)


@seeded
@given(
    st.lists(
        st.lists(st.sampled_from(["", "", "word", "bold", "number"]), min_size=1, max_size=5), max_size=9
    ),
    st.sampled_from(WRITERS),
)
def test_no_cell_is_dropped(shape, write):
    spell = {"": "", "word": "w{}{}x", "bold": "**w{}{}x**", "number": "7{}{}"}
    rows = [
        ["Name", "Sold"],
        *([spell[kind].format(r, c) for c, kind in enumerate(row)] for r, row in enumerate(shape)),
    ]
    with contextlib.suppress(InputError):
        kept = read_table(write(rows)).model_dump_json()
        assert [cell for row in rows for cell in row if cell.strip("*") not in kept] == []


@seeded
@given(
    st.sampled_from(CASES),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=4)), max_size=4),
)
def test_a_damaged_file_gives_a_sound_document_or_a_refusal(case, edits):
    data = case.read_bytes()
    for where, length, insert in edits:
        at = int(where * len(data))
        data = data[:at] + insert + data[at + length :]
    _assert_sound(data)


@seeded
@given(
    st.recursive(
        fragments | st.floats() | st.none(),
        lambda inner: (
            st.lists(inner)
            | st.dictionaries(fragments | st.sampled_from(["data", "columns", "title"]), inner)
        ),
        max_leaves=12,
    )
)
def test_any_json_gives_a_sound_document_or_a_refusal(value):
    _assert_sound(json.dumps(value), name="t.json")


@seeded
@given(
    st.floats() | st.integers() | st.datetimes() | st.times() | st.timedeltas(),
    st.lists(
        st.sampled_from([*'0#?.,%;"\\_*[]ymdhs/ ', "E+0", "[h]", "[>1]", "[$€]", "General"]), max_size=8
    ).map("".join),
)
def test_any_number_format_gives_text(value, code):
    assert isinstance(show(value, code), str)


@pytest.mark.slow
def test_the_development_tables_lose_no_number(dev_tables):
    for entry in dev_tables:
        _assert_sound(entry["table"])
        kept = to_markdown(read_table(entry["table"]))
        assert [n for n in re.findall(r"\d[\d.,]*\d|\d", entry["table"]) if n not in kept] == [], entry["id"]
