"""Cells that do not mean what they would alone: the header, a mark or the layout says how to read them."""

import pytest

from showtable.tools.tables.model import CellRef
from showtable.tools.tables.read import read_table
from showtable.tools.tables.typeset import Typesetter


def table(text, topic=""):
    return read_table(text.replace(";", "\n"), topic=topic).tables[0]


def figures(text, topic="", column=-1):
    return [(q := row.cells[column].quantity) and q.value for row in table(text, topic).rows]


def test_a_column_of_one_answer_stays_among_columns_that_give_it_too():
    rows = "Wifi,Yes,Yes,Rome;Bath,No,Yes,Rome;Desk,Yes,Yes,Rome;View,No,Yes,Rome;Safe,No,Yes,Rome"
    assert [c.name for c in table(f"Extra,Single,Suite,City;{rows}").columns] == ["Extra", "Single", "Suite"]


@pytest.mark.parametrize(("header", "unit"), [("$000", "$ k"), ("€000", "€ k"), ("£'000", "£ k")])
def test_thousands_are_a_header_and_not_a_nought(header, unit):
    read = table(f"Shop,{header};Ely,41;Rye,17;Diss,29")
    assert (read.labels, read.columns[1].unit) == (("Ely", "Rye", "Diss"), unit)


@pytest.mark.parametrize(
    ("rows", "role"),
    [
        ("Centre,Team,Paid;2300,Post,510;1100,Yard,7200;4500,Shop,3100", "id"),
        ("Head,Team,Paid;110,Post,510;240,Yard,7200;300,Shop,3100", "id"),
        ("Parcels,Team,Paid;2300,Post,510;1100,Yard,7200;4500,Shop,3100", "value"),
    ],
)
def test_numbers_of_one_width_before_the_names_are_their_codes(rows, role):
    assert table(rows).columns[0].role == role


def test_a_converted_figure_is_printed_with_its_own_unit():
    document = read_table("Walk,Length,Unit\nRidge,12,km\nPier,800,m\nMoor,7,km")
    page = Typesetter(document)
    assert [page.cell(CellRef(0, r, 1)) for r in range(3)] == ["12 km", "800 m", "7 km"]
    assert (document.cell(CellRef(0, 1, 1)).quantity.value, page.unit(0, 1)) == (0.8, "")


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("Comfort (8 = refused)", "2 8 5 1", [2, None, 5, 1]),
        ("Comfort 1-7 (9=pass)", "2 9 5 1", [2, None, 5, 1]),
        ("Taste (9 = superb)", "2 9 5 1", [2, 9, 5, 1]),
        ("Snow (cm)", "2.5 -1 0.4 -1 7.1", [2.5, None, 0.4, None, 7.1]),
        ("Low (°C)", "2.5 -1 0.4 -1 7.1", [2.5, -1, 0.4, -1, 7.1]),
        ("Nitrate", "4.1 <10 2.2 <1", [4.1, None, 2.2, None]),
        ("Nitrate", "4.1 <1 2.2", [4.1, 1, 2.2]),
        ("Odds (one in X)", "4 50 2000", [25, 2, 0.05]),
        ("Variance", "7F 12U 3F", [7, -12, 3]),
        ("Variance", "7(Adv) 12(Fav) 0", [-7, 12, 0]),
        ("Result", "7(loss) 12(profit) 3(loss)", [-7, 12, -3]),
        ("Sales", "7(A) 12(A) 3(F)", [7, 12, 3]),
    ],
)
def test_a_figure_is_read_by_its_header_and_marks(header, cells, expected):
    rows = (
        f"{name},{cell}"
        for name, cell in zip(("Ash", "Elm", "Oak", "Yew", "Fir"), cells.split(), strict=False)
    )
    assert figures(";".join([f"Site,{header}", *rows])) == pytest.approx(expected)


def test_initials_in_the_next_column_give_a_variance_its_sign():
    assert figures("Team,Variance,F/A;Post,5,A;Yard,9,F;Shop,2,A", column=1) == [-5, 9, -2]


@pytest.mark.parametrize("again", ["Town,Mills", "Town.1,Mills.1"])
def test_a_list_set_in_two_columns_is_one_list(again):
    read = table(f"Town,Mills,{again};Ely,4,Rye,9;Diss,2,Ware,1;Looe,6,,")
    assert (read.labels, len(read.columns)) == (("Ely", "Diss", "Looe", "Rye", "Ware"), 2)


@pytest.mark.parametrize(("topic", "sign"), [("Staff by site", 1), ("Net change in staff", -1)])
def test_people_are_typed_below_zero_only_to_be_drawn_on_the_left(topic, sign):
    assert figures("Site,Indoor,Outdoor;Ely,40,-12;Rye,25,-30;Diss,9,-4", topic) == [
        12 * sign,
        30 * sign,
        4 * sign,
    ]


def test_a_topics_percentage_is_not_said_of_the_counts():
    read = table("Pet,n,pc;Dog,240,60;Cat,120,30;Fish,28,7", "Pets kept (% of homes)")
    assert [(column.role, column.unit) for column in read.columns[1:]] == [("text", None), ("value", "%")]


def test_a_mark_in_brackets_is_not_the_unit():
    page = Typesetter(read_table("Team,Variance $000\nPost,5 (A)\nYard,9 (F)"))
    assert (page.measure(0, 1), page.unit(0, 1)) == ("Variance", "$ thousand")
