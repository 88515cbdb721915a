"""With nothing asked, the table's structure and the topic choose the shape."""

import random
import shlex

import pytest

from showtable.tools.errors import InputError
from showtable.tools.tables.read import interpret, load
from showtable.tools.tables.shape.model import Shape
from showtable.tools.tables.vocabulary.cldr import country_name
from tests.fakes.records import COUNTRIES, REGIONS, SCALE, csv, harvests, name, sales, shaped, survey, table
from tests.fakes.tables import labels, names, values

_PICK = random.Random(3)
_CODES = (a + b for a in "ABCDEFGHIJKLMN" for b in "ADEGILMNORSTZ")
_WORLD = [found for code in _CODES if (found := country_name(code)) and "," not in found and code != "EZ"]
_MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
FILES = {
    "sales": sales(),
    "harvests": harvests([*COUNTRIES, "World"]),
    "world": harvests([*_WORLD, "World", "Africa", "High-income countries"]),
    "survey": survey(),
    "months": csv("Year,Month,Visits", ((y, m, 90 + n) for y in (2022, 2023) for n, m in enumerate(_MONTHS))),
    "towns": csv(
        "Town,Population,Area,Rainfall,Schools,Median age",
        (
            (name(n), 9000 + n * 7919 % 5000, n * 31 % 97 + 1, 600 + n * 13 % 41, n % 7, 30 + n % 20)
            for n in range(200)
        ),
    ),
    "ages": csv("Age,Women,Men", ((n, 900 - n * 7, 910 - n * 8) for n in range(91))),
    "years": csv(
        "Country," + ",".join(map(str, range(2000, 2020))),
        ((place, *(n * 50 + y * y % 31 for y in range(20))) for n, place in enumerate([*_WORLD, "World"], 1)),
    ),
    "census": csv(
        "Country,Sex,Year,Population",
        (
            (c, s, y, y * (2 if s == "Total" else 1))
            for c in COUNTRIES
            for s in ("Male", "Female", "Total")
            for y in range(2010, 2020)
        ),
    ),
    "indicators": csv(
        "Country,Indicator,Year,Value",
        (
            (c, i, y, y % 50 + len(i))
            for c in COUNTRIES
            for i in ("Forest cover", "Doctors")
            for y in range(2010, 2020)
        ),
    ),
    "flows": csv(
        "Source,Target,Energy",
        [("Gas", "Homes", 5), ("Gas", "Mills", 3), ("Wind", "Homes", 2), ("Wind", "Mills", 1)],
    ),
    "heights": csv("Height", ((round(_PICK.gauss(170, 9), 1),) for _ in range(400))),
    "readings": csv(
        "Time,Temperature",
        ((f"2024-{n // 672 + 1:02}-{n // 24 % 28 + 1:02} {n % 24:02}:00", n % 24) for n in range(6048)),
    ),
}
CASES = [
    ("sales", "Revenue by region", ["Region", "Revenue"], 4, "total of 600 orders"),
    ("sales", "Sales by region by quarter", ["Quarter", *REGIONS], 6, "total of 600 orders"),
    ("sales", "Monthly revenue", ["Month", "Revenue"], 16, "total of 600 orders"),
    ("sales", "Discount by region", ["Region", "Discount"], 4, "average of 600 orders"),
    ("sales", "Total discount by region", ["Region", "Discount"], 4, "average of 600 orders"),
    ("sales", "Median quantity by region", ["Region", "Quantity"], 4, "median of 600 orders"),
    ("sales", "Orders by day of the week", ["Weekday", "Count"], 7, "600 orders in all"),
    ("sales", "Revenue by customer", ["Customer", "Revenue"], 15, "total of 600 orders, top 15 of 90"),
    ("sales", "Top 5 customers by revenue", ["Customer", "Revenue"], 5, "total of 600 orders, top 5 of 90"),
    ("sales", "Revenue and quantity by region", ["Region", "Quantity", "Revenue"], 4, "total of 600 orders"),
    ("harvests", "Wheat harvests", ["Year", *COUNTRIES], 20, ""),
    ("harvests", "Wheat in Peru and Chile since 2015", ["Year", "Chile", "Peru"], 5, "from 2015"),
    ("harvests", "Yield in 2010", ["Country", "Yield per hectare"], 8, ""),
    ("harvests", "Wheat in Ghana", ["Year", "Wheat (t)"], 20, ""),
    ("world", "Wheat by country", ["Country", "Wheat (t)"], len(_WORLD), "2019 only"),
    ("world", "Wheat over time", ["Year", *_WORLD[-40:]], 20, f"top 40 of {len(_WORLD)}"),
    ("survey", "Staff survey", ["Question", *SCALE], 2, "120 responses in all"),
    ("survey", "Feeling valued, by team", ["Team", *SCALE], 2, "120 responses in all"),
    ("survey", "Our tools", ["Are your tools good?", "Count"], 5, "120 responses in all"),
    ("months", "Visits", ["Year and Month", "Visits"], 24, ""),
    ("towns", "Rainfall by town", ["Town", "Rainfall"], 15, "top 15 of 200"),
    ("towns", "Towns with the smallest area", ["Town", "Area"], 15, "bottom 15 of 200"),
    ("towns", "Population against area", ["Town", "Area", "Population"], 200, ""),
    ("ages", "Residents by age and sex", ["Age", "Women", "Men"], 91, ""),
    ("years", "Orchards", ["Country", "2019"], len(_WORLD), ""),
    ("years", "Orchards in 2005", ["Country", "2005"], len(_WORLD), ""),
    ("census", "Population by country", ["Year", *COUNTRIES], 10, "where Sex is Total"),
    ("census", "Population of Peru by sex", ["Year", "Male", "Female"], 10, ""),
    ("indicators", "Doctors", ["Year", *COUNTRIES], 10, ""),
    ("flows", "Energy", ["Source", "Target", "Energy"], 4, ""),
    ("heights", "", ["Height", "Count"], None, "400 records in all"),
    ("readings", "Temperature", ["Day", "Temperature"], None, "average of 6,048 records"),
]


@pytest.mark.parametrize(("file", "topic", "columns", "rows", "computed"), CASES)
def test_the_shape_that_is_chosen(file, topic, columns, rows, computed):
    loaded = load(FILES[file])
    document = interpret(loaded, topic)
    (made,) = document.tables
    assert (sorted(names(made)), len(made.rows), made.computed) == (
        sorted(columns),
        rows or len(made.rows),
        computed,
    )
    assert all("--" in sentence for sentence in document.assumptions)
    saved = Shape.model_validate_json(document.shape.model_dump_json())
    again = interpret(loaded, topic, document.reading, saved)
    assert (again.tables, again.shape) == (document.tables, document.shape)


def test_what_is_left_out_is_said():
    document = shaped(FILES["harvests"], "Wheat harvests")
    assert document.tables[0].notes == ()
    assert any("Not drawn: “Yield" in sentence for sentence in document.assumptions)
    assert any("“World”" in sentence and "--all" in sentence for sentence in document.assumptions)


def test_all_overrules_every_rule():
    assert len(table(FILES["harvests"], "Wheat in Ghana", all=True).rows) == 180


def test_series_share_one_unit_whatever_their_sizes():
    rows = (
        (crop, year, size + year % 3)
        for crop, size in [("Rye", 90_000), ("Flax", 4)]
        for year in range(2010, 2016)
    )
    made = table(csv("Crop,Year,Sacks", rows))
    assert (made.title, len({made.columns[c].unit for c in made.value_columns})) == ("Sacks", 1)


def test_answers_keep_the_order_of_their_scale():
    assert labels(table(FILES["survey"], "Our tools")) in (SCALE, SCALE[::-1])


def test_a_scatter_has_x_first():
    made = table(FILES["towns"], "Population against area")
    assert (made.records, [made.columns[c].name for c in made.value_columns]) == (
        True,
        ["Area", "Population"],
    )


def test_the_form_can_ask_for_bins():
    made = table(FILES["towns"], "Rainfall", "histogram")
    assert (made.rows[0].span[0], sum(values(made))) == (600, 200)


def test_flows_that_go_round_become_a_matrix():
    rows = [(a, b, 3) for a in REGIONS for b in REGIONS if a != b]
    assert sorted(names(table(csv("From,To,Movers", rows)))[1:]) == sorted(REGIONS)


def test_with_no_topic_records_are_refused_with_commands_that_work():
    with pytest.raises(InputError, match="no topic") as refusal:
        shaped(FILES["sales"])
    commands = str(refusal.value).partition("try: ")[2].split("; ")
    assert len(commands) == 3
    for _, by, flag, *column in map(shlex.split, commands):
        assert table(FILES["sales"], by=by, **{flag[2:]: column[0] if column else True}).computed


def test_money_that_no_column_holds_is_not_passed_off_as_a_count():
    with pytest.raises(InputError, match="No column holds"):
        shaped(csv("Region,Parcels", ((REGIONS[n % 4], n % 7) for n in range(99))), "Revenue by region")


@pytest.mark.parametrize(
    "topic", ["", "Population by region", "Area vs population", "Distribution of area", "Top 3 in 2019"]
)
def test_a_summary_of_sixty_rows_keeps_every_value(topic):
    rows = ((name(n), REGIONS[n % 4], 900 + n * 37 % 101, n * 7 % 50 + 1) for n in range(60))
    assert len(values(table(csv("Town,Region,Population,Area", rows), topic))) == 120


def test_a_constant_column_becomes_a_note():
    made = table("Fruit,Year,Sold\nFig,2018,4\nYam,2018,9\nNut,2018,2")
    assert (names(made), made.notes) == (["Fruit", "Sold"], ("Data for 2018.",))
