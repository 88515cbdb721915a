"""Files as people bring them."""

import json
from pathlib import Path

import pytest

from showtable.tools.errors import InputError
from showtable.tools.tables.read import read_table

CASES = Path(__file__).parents[2] / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
CAUSES = {
    "refuse_empty.csv": "empty",
    "refuse_header_only.csv": "no data rows",
    "refuse_prose.md": "No table",
}


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize("name", [name for name in EXPECTED if name not in CAUSES])
def test_labels_and_values(name, piped):
    (table,) = read_table((CASES / name).read_bytes() if piped else CASES / name).tables
    cells = [row.cells[c] for row in table.rows for c in table.value_columns]
    assert [table.label(r) for r in range(len(table.rows))] == EXPECTED[name]["labels"]
    assert [None if cell.missing else cell.quantity.value for cell in cells] == EXPECTED[name]["values"]


@pytest.mark.parametrize("name", [name for name, case in EXPECTED.items() if case["refuse"]])
def test_refusal_names_the_file_and_the_cause(name):
    with pytest.raises(InputError, match=f"^{name}: .*{CAUSES[name]}"):
        read_table(CASES / name)


def test_title_and_source_line():
    document = read_table(CASES / "title_and_empty_rows.csv")
    assert document.title == "Allotment harvest 2023"
    assert document.tables[0].notes == ("Source: garden club log",)


def test_prose_is_not_data():
    document = read_table(CASES / "prose_around_table.md")
    assert (document.title, document.notes, document.tables[0].notes) == ("Repair café results", (), ())


def test_spanning_header_and_footer():
    document = read_table(CASES / "colspan.html")
    (table,) = document.tables
    assert (document.title, table.title) == ("Museum visitors by gallery", "Visitors")
    assert [column.name for column in table.columns] == ["Gallery", "Adults", "Children"]
    assert table.rows[1].cells[1].text == "3,920¹"
    assert table.notes == ("¹ Includes evening tours.",)
