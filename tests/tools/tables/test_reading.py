"""A given Reading is obeyed, and the completed one fits next month's table."""

import pytest

from showtable.tools.errors import InputError
from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.read import read_table
from showtable.tools.tables.reading import Reading
from tests.fakes.tables import labels, markdown, table_of, values

SQUAD = "Player|Shirt|Goals; Ada|9|27; Bo|20|22; Cy|14|21"


def reading(**fields):
    return Reading.model_validate(fields)


@pytest.mark.parametrize(
    ("name", "role", "roles"),
    [
        ("shirt", "value", "label value value"),
        ("#2", "value", "label value value"),
        ("SHIRT", "note", "label text value"),
        ("Shirt", "label", "text label value"),
        ("Shirt", "base", "label base value"),
        ("Shirt", "target", "label target value"),
        ("Shirt", "rank", "label rank value"),
        ("Player", "group", "group label value"),
    ],
)
def test_a_columns_role(name, role, roles):
    table = table_of(SQUAD, reading=reading(columns=[{"name": name, "role": role}]))
    assert " ".join(column.role for column in table.columns) == roles


def test_ranks_over_time_are_drawn():
    asked = reading(columns=[{"name": "Us", "role": "rank"}])
    column = table_of("Year|Us; 2020|14; 2021|3", reading=asked).columns[1]
    assert (column.role, column.measure, column.better) == ("value", "rank", "lower")


def test_a_unit_and_a_direction():
    asked = reading(columns=[{"name": "Cost", "unit": "€m", "better": "higher"}], better="lower")
    table = table_of("Site|Cost|Delay (days); Ash|4|9; Elm|5|2", reading=asked)
    assert [(c.unit, c.better) for c in table.columns[1:]] == [("€ mn", "higher"), ("days", "lower")]


def test_row_roles_also_fit_columns():
    rows = [{"label": "all", "role": "total"}, {"label": "2024", "role": "forecast"}]
    table = table_of("Shop|2023|2024; Ash|1|2; Elm|3|4; All|2|3", reading=reading(rows=rows))
    assert (table.rows[2].kind, table.columns[2].status) == ("total", "forecast")


def test_a_target_may_be_a_row():
    table = table_of(
        "Rep|Sales; Ada|3; Aim|9; Bo|4", reading=reading(columns=[{"name": "Aim", "role": "target"}])
    )
    assert [row.kind for row in table.rows] == ["item", "target", "item"]


@pytest.mark.parametrize(
    ("codes", "found"), [([], [4, -999, 5, 0]), (["0"], [4, -999, 5, None]), (None, [4, None, 5, 0])]
)
def test_codes_for_no_value(codes, found):
    assert values(table_of("Site|Depth; A|4; B|-999; C|5; D|0.0", reading=reading(missing=codes))) == found


@pytest.mark.parametrize(("text", "whole"), [("A|60%; B|40%", False), ("A|7; B|4", True)])
def test_whole(text, whole):
    assert is_whole(table_of(f"Name|Size; {text}", reading=reading(whole=whole)), [0, 1], [1]) is whole


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"columns": [{"name": "Gaols", "role": "id"}]}, 'no column "Gaols". The nearest: "Goals"'),
        ({"columns": [{"name": "#4", "role": "id"}]}, 'no column "#4"'),
        ({"rows": [{"label": "Adda", "role": "total"}]}, 'no row "Adda". The nearest: "Ada"'),
        ({"columns": [{"name": "Bo", "role": "id"}]}, "is a row"),
        ({"columns": [{"name": "Player", "role": "value"}]}, "has no numbers"),
    ],
)
def test_refusals(fields, cause):
    with pytest.raises(InputError, match=cause):
        table_of(SQUAD, reading=reading(**fields))


def test_a_guess_is_reported_until_it_is_overruled():
    (sentence,) = read_table(markdown(SQUAD)).assumptions
    assert sentence.endswith("(--as Shirt=value).")
    assert not read_table(
        markdown(SQUAD), reading=reading(columns=[{"name": "Shirt", "role": "value"}])
    ).assumptions
    assert not read_table(markdown("Fruit|Sold; Fig|3; Yam|4; Total|7")).assumptions


def test_a_saved_reading_outlives_rows_and_columns_and_holds_no_values():
    saved = read_table(markdown("Rep|Badge|Sales; Ada|71|123; Bo|58|956; Cy|64|141; Target||200")).reading
    assert {row.label: row.role for row in saved.rows} == {"Target": "target"}
    assert not any(map(str.isdigit, saved.model_dump_json()))
    later = table_of("Rep|Sales; Ada|5; Di|8", reading=Reading.model_validate_json(saved.model_dump_json()))
    assert (labels(later), values(later)) == (["Ada", "Di"], [5, 8])


def test_a_patch_overrules_a_saved_guess():
    saved = read_table(markdown(SQUAD)).reading
    table = table_of(SQUAD, reading=saved.patched(reading(columns=[{"name": "shirt", "role": "label"}])))
    assert labels(table) == ["9", "20", "14"]
