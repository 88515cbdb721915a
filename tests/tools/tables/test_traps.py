"""Tables that mislead a reader of cells. Each is read with the topic that a user would give it."""

import json
from pathlib import Path

import pytest

from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.limits import check_document
from showtable.tools.tables.read import interpret, load
from tests.fakes.tables import labels, names, values

TRAPS = Path(__file__).parents[2] / "traps"
EXPECTED = json.loads((TRAPS / "expected.json").read_text(encoding="utf-8"))


def read(name, reading=None):
    return interpret(load(TRAPS / name), EXPECTED[name]["topic"], reading, rules=False)


def table(name):
    return read(name).tables[0]


@pytest.mark.parametrize("name", EXPECTED)
def test_the_completed_reading_gives_the_same_tables_again(name):
    document = read(name)
    check_document(document)
    assert read(name, document.reading).tables == document.tables


@pytest.mark.parametrize(
    ("name", "roles"),
    [
        ("account.csv", "label id value"),
        ("shirt_number.csv", "label id value"),
        ("room_codes.csv", "label value"),
        ("year_as_value.csv", "label time value"),
        ("date_serial.csv", "label time value value"),
        ("helper_column.csv", "label value spread"),
        ("heat_shared_with_n.csv", "label base" + " value" * 10),
        ("transactions.csv", "time label value"),
        ("survey_raw.csv", "label text text text"),
    ],
)
def test_roles(name, roles):
    assert " ".join(column.role for column in table(name).columns) == roles


@pytest.mark.parametrize(
    ("name", "measure", "better", "unit"),
    [
        ("rank_over_time.csv", "rank", "lower", ""),
        ("rank_single.csv", "rank", "lower", ""),
        ("ranks_titled.md", "rank", "lower", ""),
        ("avg_rank.csv", "rank", "lower", ""),
        ("race.csv", "amount", "lower", ""),
        ("top_race.csv", "amount", "lower", "{clock}"),
        ("years_to_reach.csv", "amount", None, ""),
        ("deaths.csv", "amount", None, ""),
        ("deficit.csv", "amount", None, "$ bn"),
        ("neg_expenses.csv", "amount", None, ""),
        ("celsius.csv", "level", None, "°C"),
        ("yoy.csv", "rate", "higher", "%"),
        ("mixed_currencies.csv", "rate", None, None),
        ("bracket_as_unit.csv", "amount", None, ""),
        ("prose_unit_dropped.md", "amount", "higher", "$ k"),
    ],
)
def test_what_is_measured(name, measure, better, unit):
    columns = [column for column in table(name).columns if column.role == "value"]
    assert {(column.measure, column.better, column.unit) for column in columns} == {(measure, better, unit)}


@pytest.mark.parametrize(
    ("name", "apart"),
    [
        ("parent_child.csv", {"Europe": "parent", "Asia": "parent"}),
        ("canada.csv", {"Canada": "parent"}),
        ("target.csv", {"Target": "target"}),
        ("partial_period.csv", {"2024 (to March)": "partial"}),
        ("part_year_cols.csv", {"H1 2024": "partial"}),
        ("budget.csv", {"2024 Budget": "forecast"}),
    ],
)
def test_what_is_set_apart_is_reported(name, apart):
    document = read(name)
    (read_as,) = document.tables
    lines = zip([*labels(read_as), *names(read_as)], [*read_as.rows, *read_as.columns], strict=True)
    found = {label: line.kind if line.status == "actual" else line.status for label, line in lines}
    assert {label: kind for label, kind in found.items() if kind != "item"} == apart
    assert all(label in document.assumptions[0] for label in apart)


@pytest.mark.parametrize(
    ("name", "first", "numbers"),
    [
        ("byte_units.csv", "Scans", [840, 1_900_000, 310_000, 12_582.912, 96]),
        ("epoch.csv", "2024-03-01", [14.2, 15.8, 17.1, 16, 19.4, 21.3]),
        ("legacy_encoding.csv", "31.12.2019", [8120, 8204, 8391]),
        ("sjis.csv", "東京", [1400, 880, 250]),
        ("gbk.csv", "北京", [2100, 2400, 1800]),
        ("fr.xls", "Crème", [3.5, 2.8, 2.1]),
        ("fr.ods", "Crème", [3.5, 2.8, 2.1]),
        ("likert_unordered.csv", "Strongly agree", [18, 46, 30, 21, 9]),
        ("sentinel.csv", "2024-05-01", [14.2, 15.1, None, 17.8, 16.4, 15.9, None]),
        ("points_thousands.csv", "Potsdam", [183_154, 99_515, 3_600_000]),
        ("sup.html", "A", [1e6, 500, 2000]),
        ("headerless.csv", "Apples", [2019, 1500, 900]),
    ],
)
def test_values(name, first, numbers):
    assert (labels(table(name))[0], values(table(name))) == (first, numbers)


def test_each_amount_stays_in_its_own_column():
    rent = table("bank_statement.csv").rows[2]
    assert [cell.text for cell in rent.cells] == ["01/03/2024", "Rent", "750.0", "", ""]


def test_each_section_has_its_own_header():
    first, second = read("multi_section_export.csv").tables
    assert (names(first), second.title) == (["Nth day", "Active users"], "How are active users trending?")
    assert names(second) == ["Nth day", "30 days", "7 days", "1 day"]


def test_weeks_run_on_past_new_year():
    assert [row.time for row in table("week_wrap.csv").rows] == [50, 51, 52, 53, 54, 55]


def test_separate_rates_are_no_whole():
    assert not is_whole(table("false_whole.csv"), [0, 1, 2], [1])


@pytest.mark.parametrize(("walk", "said"), [(40, True), (90, False)])
def test_separate_figures_are_remarked_on_only_if_they_look_like_a_whole(walk, said):
    document = interpret(load(f"Way (tick all that apply),Share\nWalk,{walk}%\nBus,35%\nCar,25%"), "", None)
    assert any("separate figures" in sentence for sentence in document.assumptions) == said


def test_a_rounding_that_misleads_is_not_printed():
    rounded = table("xlsx_rounded.xlsx")
    assert values(rounded) == [1_490_000, 1_500_000, 1_510_000]
    assert "1.49" in rounded.rows[0].cells[1].text


def test_the_page_keeps_what_explains_the_figures():
    assert "-9999" in table("sentinel.csv").notes[0]
    assert table("prose_unit_dropped.md").notes == ("All figures are in thousands of dollars.",)
