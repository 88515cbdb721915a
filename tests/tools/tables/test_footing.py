"""Figures that must not be compared or added as typed, beside tables that only look like them."""

import pytest

from showtable.tools.tables.read import interpret, load
from showtable.tools.tables.reading import ColumnReading, Reading
from showtable.tools.tables.shape.model import Shape, Summary
from tests.fakes.tables import labels, markdown, values


def read(text, topic="", reading=None, shape=None):
    loaded = load(markdown(text))
    document = interpret(loaded, topic, reading, shape)
    assert interpret(loaded, topic, document.reading, document.shape).tables == document.tables
    return document.tables[0]


def totals(table):
    return dict(zip(labels(table), values(table), strict=True))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Period|Orders; Jan|40; Feb|44; Mar|41; Apr–Jun|130", "periods differ"),
        ("Period|Floods; 1990–1999|21; 2000–2009|24; 2010–2019|26; 2020–2023|12", "periods differ"),
        ("Days|Visits; Mon–Fri|900; Saturday|310; Sunday|280", "periods differ"),
        ("Age|Members; 10–14|40; 15–19|55; 20–24|50; 25–64|210", "bands differ"),
        ("Name|Height; Ada|1.72; Bo|181; Cy|165; Di|1.8", "two units"),
        ("Oil|Size|Price; Ash|500 ml|£4; Elm|1 l|£7; Oak|250 ml|£3", "size of the pack"),
        ("Illness|Rate|Per; Ash|4|1,000; Elm|12|100,000; Oak|7|1,000", "“Per”"),
        ("Firm|Revenue|Scale; Ash|4|billion; Elm|900|million; Oak|7|billion", "units"),
        ("Town|Temperature|Scale; Ash|21|C; Elm|68|F; Oak|18|C", "units"),
        ("Flat|Rent|Period; Ash|£300|weekly; Elm|£1,100|monthly; Oak|£280|weekly", "period that"),
    ],
)
def test_unlike_figures_share_no_scale_unless_asked(text, why):
    table = read(text)
    drawn = [table.columns[c] for c in table.value_columns if table.columns[c].unit is None]
    assert len(drawn) == 1 and why in table.notes[0]
    asked = read(text, reading=Reading(columns=[ColumnReading(name=drawn[0].name, role="value")]))
    assert not asked.notes


@pytest.mark.parametrize(
    "text",
    [
        "Period|Margin (%); Jan|40; Feb|44; Mar|41; Apr–Jun|43",
        "Period|Floods; 1990–1999|21; 2000–2009|24; 2010–2019|26",
        "Season|Goals; 2019–2020|21; 2020–2021|24; 2021–2022|26",
        "Age|Members; 10–14|40; 15–19|55; 20–24|50; 25–64|21",
        "Animal|Weight; Mouse|0.02; Cat|4; Dog|30; Horse|500",
        "Rule|n|per; Hats|340|70; Boots|106|22; Capes|74|15",
    ],
)
def test_like_figures_are_left_on_one_scale(text):
    table = read(text)
    assert not table.notes
    assert all(column.role == "value" and column.unit is not None for column in table.columns[1:])


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Class|Room|Pupils; Art|204|18; Law|311|25; Maths|108|30", "label id value"),
        ("Town|Flight|Train; Ash|204|18; Elm|311|25; Oak|108|30", "label value value"),
        ("Shop|Floor|Sales; Ash|20.5|18; Elm|31.2|25; Oak|10.8|30", "label value value"),
    ],
)
def test_a_number_on_a_door_is_no_amount(text, roles):
    assert " ".join(column.role for column in read(text).columns) == roles


def test_pence_stand_beside_pounds():
    assert values(read("Snack|Price; Bun|85p; Pie|£2.40; Tea|£1.10")) == [0.85, 2.4, 1.1]


def test_months_to_come_are_not_zero():
    table = read("Shop|Jan|Feb|Mar|Apr; Ash|0|6|0|0; Elm|8|9|0|0")
    assert [value for value in values(table) if value is not None] == [0, 6, 8, 9]


def test_a_quarter_among_its_months_is_their_total():
    table = read("Shop|Jan|Feb|Mar|Q1; Ash|5|6|7|18; Elm|8|9|1|18; Oak|1|2|3|6")
    assert [column.kind for column in table.columns[1:]] == ["item", "item", "item", "total"]


def test_a_note_may_say_that_a_year_is_short():
    table = read("Year|Orders|Note; 2021|90|; 2022|95|; 2023|99|; 2024|40|5 months")
    assert [row.status for row in table.rows] == ["actual", "actual", "actual", "partial"]


def till(kind, header="Type", amount=30):
    sales = [f"{shop}|Sale|100" for shop in ("Ash", "Elm") * 6]
    return "; ".join([f"Shop|{header}|Amount", *sales, f"Ash|{kind}|{amount}"])


@pytest.mark.parametrize(
    ("text", "ash"),
    [
        (till("Refund"), 570),
        (till("Refund", amount=-30), 570),
        (till("Void"), 600),
        (till("Refunded", "Status"), 600),
        (till("Online"), 630),
    ],
)
def test_refunds_come_off_a_total_and_voids_stay_out(text, ash):
    assert totals(read(text, "Total amount by shop")) == {"Ash": ash, "Elm": 600}


def test_a_sum_that_was_asked_for_adds_every_row():
    asked = Shape(summary=Summary(operation="sum", column="Amount"))
    assert totals(read(till("Refund"), "Total amount by shop", shape=asked))["Ash"] == 630


def test_spending_leaves_out_what_came_in():
    lines = [f"{kind}|Debit|10" for kind in ("Food", "Rent") * 6]
    text = "; ".join(["Category|Type|Amount", *lines, "Food|Credit|500"])
    assert totals(read(text, "Total spending by category")) == {"Food": 60, "Rent": 60}


def test_an_order_total_on_each_line_counts_once():
    text = "Order|Region|Item|Order total; A1|North|Pen|50; A1|North|Ink|50; A2|South|Pad|70; A3|North|Pen|5"
    assert totals(read(text, "Order total by region")) == {"North": 55, "South": 70}


def test_two_names_of_one_country_are_one_row():
    table = read("Country|Sales; UK|10; France|25; United Kingdom|20; Spain|5", "Sales by country")
    assert sorted(values(table)) == [5, 25, 30]
    assert "countries" not in table.computed
