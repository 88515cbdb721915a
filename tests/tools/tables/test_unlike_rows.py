"""Rows and cells that look like their neighbours and are not, beside ones that are."""

import pytest

from showtable.tools.tables.read import interpret, load
from tests.fakes.tables import labels, markdown


def read(text, topic=""):
    loaded = load(markdown(text))
    document = interpret(loaded, topic)
    assert interpret(loaded, topic, document.reading, document.shape).tables == document.tables
    return document.tables[0]


def set_apart(table):
    return {
        label: row.kind for label, row in zip(labels(table), table.rows, strict=True) if row.kind != "item"
    }


@pytest.mark.parametrize(
    ("text", "apart"),
    [
        ("Line|Sales; Garden|71913; Tools|50207; Pots|41302; Seeds|30611; Paint|9100", {"Garden": "parent"}),
        ("Line|Sales; Garden|7; Tools|5; Pots|4; Seeds|3; Paint|1", {}),
        ("Ground|Crowd; Ash|15000; Elm|6877; Oak|43000; Fir|10000; Yew|18000", {}),
        ("Outlet|Readers; Web|900; App|500; Print|300; Brand (deduped)|1300", {"Brand (deduped)": "parent"}),
        ("Site|Unique visitors; Leeds|900; York|500; Hull|300; London|1300", {}),
        ("Marina|Berths; Long Reach|900; York|500; Hull|300; Goole|400", {}),
        ("Pupil|Essay|Oral; Max|80|20; Ada|61|17; Bo|55|12", {}),
        ("Outlet|Copies; Web|900; App|500; Print|300; Brand|1300", {}),
        ("Pupil|Essay|Oral; Marks available|80|20; Ada|61|17; Bo|55|12", {"Marks available": "aside"}),
        ("Pupil|Essay|Oral; Max|61|17; Ada|60|18; Bo|55|12", {}),
    ],
)
def test_a_row_is_set_apart_only_on_evidence(text, apart):
    assert set_apart(read(text)) == apart


@pytest.mark.parametrize(("last", "partial"), [("400|45", True), ("990|98", False)])
def test_a_column_of_completeness_marks_part_periods(last, partial):
    table = read(f"Year|Claims|Complete (%); 2021|900|100; 2022|950|100; 2023|{last}")
    assert [row.status == "partial" for row in table.rows] == [False, False, partial]


def test_marks_out_of_different_totals_share_no_scale():
    row = read("Pupil|Essay|Oral; Marks available|80|20; Ada|61|17; Bo|55|12").rows[1]
    assert row.cells[1].quantity.unit != row.cells[2].quantity.unit


@pytest.mark.parametrize(
    ("header", "missing"), [("Month 1|Month 2|Month 3", True), ("Saw|Tried|Paid", False)]
)
def test_a_staircase_of_zeros_is_time_that_has_not_passed(header, missing):
    table = read(f"Cohort|{header}; Jan 2024|90|70|50; Feb 2024|80|60|0; Mar 2024|85|0|0")
    assert (table.rows[2].cells[3].quantity is None) == missing


def test_stock_in_packs_is_compared_in_units():
    table = read("Item|Stock|Units per pack; Tape|12|100; Glue|800|1; Pins|30|10", "Stock by item")
    assert [row.cells[-1].quantity.value for row in table.rows] == [1200, 800, 300]


def test_stock_in_packs_of_unknown_size_is_not_compared():
    table = read("Item|Stock|Counted as; Tape|12|pallets; Glue|800|each; Pins|30|boxes", "Stock by item")
    assert len({row.cells[1].quantity.unit for row in table.rows if row.cells[1].quantity}) != 1
