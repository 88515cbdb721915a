"""Roles, units and kinds of columns."""

import pytest

from showtable.tools.tables.read import read_table
from tests.fakes.tables import table_of, values


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Share|Worry; 74%|Leads; 57%|Traffic", "value label"),
        ("Rank|App|Use; 1|Chat|90; 2|Maps|80", "rank label value"),
        ("Pos|Rider|Points; 1st|Ada|25; =2|Bo|18; =2|Cy|18; DNF|Di|0", "rank label value"),
        ("#|Song|Plays; 1|Rain|90; 2|Sun|80", "rank label value"),
        ("ID|Name|Score; 1041|Ada|7; 2210|Bo|9", "id label value"),
        ("customer_id|Spend; 1041|7; 2210|9", "label value"),
        ("Shop|Zip|Phone|Sales; Ash|02134|5550101234|7; Elm|90210|5550109876|9", "label id id value"),
        ("Survey|Phone|Web; Spring|340|120; Autumn|290|410", "label value value"),
        ("Project|Lines of code; Ash|1200; Elm|900", "label value"),
        ("Firm|Founded|Employees; Ash|1998|2010; Elm|1875|1950", "label time value"),
        ("Year|Members; 2005|1990; 2010|2004; 2015|2011; 2020|2019", "label value"),
        ("Town|2019|2020; Ash|1990|2001; Elm|1950|1960; Oak|2010|2020; Yew|1999|2000", "label value value"),
        ("Coach|Years|Wins; Ada|1990–95|41; Bo|1995–2003|77; Cy|2003–present|12", "label time value"),
        (
            "Peak|Latitude|Longitude|Height (m); Ben|56.79|-5.0|1,345; Tor|53.06|-4.07|1,085",
            "label id id value",
        ),
        (
            "Peak|Coordinates|Height (m); Ben|56°47′N 5°00′W|1,345; Tor|53°04′N 4°04′W|1,085",
            "label text value",
        ),
        (
            "Date|Opponent|Result|Attendance; 4 May|Ash|1–2|4,100; 11 May|Elm|0–3|3,950",
            "label text text value",
        ),
        ("Week|Opponent|Score|Crowd; 1|Ash|W 21–14|4,100; 2|Elm|L 7–10|3,950", "label text text value"),
        ("Train|Departs|Seats; Early|06:12|40; Late|21:47|12", "label text value"),
        (
            "Year|Film|Gross; 2001|12 Angry Hens|$4M; 2001|1984|$9M; 2003|Tide|$2M; 2004|Ebb|$1M",
            "time label value",
        ),
        ("Film|Director; 12 Angry Hens|Ada; 7 Brides|Bo", "label text"),
        ("Age|Share; 18-24|40%; 25-34|35%; 35+|25%", "label value"),
        ("Fifth|Income|Growth; Lowest|$0 - $29,999|1%; Next|$30,000 - $41,999|2%", "label text value"),
        ("Cause|Share; Diet|30–35%; Smoke|10–20%", "label value"),
        ("People|Count; 0|1; 1|39; 2|12", "label value"),
        ("Height|Weight; 181.5|80; 162.0|61; 175.5|77", "value value"),
        ("Visits|Orders|Refunds; 900|41|3", "value value value"),
        ("Song|Peak position|Weeks on chart; Rain|4|12; Sun|1|30", "label rank value"),
        ("No.|Player|Goals; 7|Ada|4; 23|Bo|9; 10|Cy|1", "id label value"),
        ("Question|Yes|No; Tea|40|60; Milk|55|45", "label value value"),
        ("Name|Notes; Ash|Rebuilt in 1990; Elm|Closed; Oak|2 platforms; Yew|Listed", "label text"),
        ("Name|Notes; Ash|Rebuilt; Elm|Closed; Oak|1990; Yew|Listed", "label text"),
        ("Name|Born|Age; Ada|c. 849|50; Bo|874|45", "label text value"),
        ("Product|Jan|Feb; 101|5|6; 205|7|8; 150|1|1", "label value value"),
        ("Song|Awards|Plays; Rain|Gold|4; Sun|2× Platinum|9", "label text value"),
        ("Name|Ref.; Ash|[1]; Elm|[2][3]", "label text"),
    ],
)
def test_roles(text, roles):
    assert " ".join(column.role for column in table_of(text).columns) == roles


@pytest.mark.parametrize(
    ("names", "sharing"),
    [
        ("Spring|Summer|Autumn", "aaa"),
        ("Gold|Silver|Bronze", "aaa"),
        ("2021|2022|2023", "aaa"),
        ("Desktop users|Mobile users|Subscribers", "aaa"),
        ("Revenue|Costs|Target", "aaa"),
        ("Population|Area|Density", "abc"),
        ("Miles|Risk score|Trips", "abc"),
        ("Population 2010|Population 2020|Area", "aab"),
        ("Price|Quantity|Rating", "abc"),
        ("W|L|Pts", "aab"),
        ("Sales|Sales per employee|Employees", "abc"),
        ("Users (mn)|Revenue (mn)|Visitors (mn)", "aba"),
        ("Share (%)|Swing (pp)|Turnout %", "aba"),
        ("Einwohner|Fläche|Höhe", "abc"),
    ],
)
def test_which_columns_may_share_an_axis(names, sharing):
    units = [column.unit for column in table_of(f"Name|{names}; Ash|14|18|11; Elm|9|12|16").columns[1:]]
    assert None not in units
    assert [units.index(unit) for unit in units] == [sharing.index(letter) for letter in sharing]


def test_unknown_measures_are_told_apart_by_size():
    table = table_of("Farm|Fleeces|Tractors; Ash|14,000|3; Elm|9,500|5")
    assert table.columns[1].unit != table.columns[2].unit
    assert table.rows[0].cells[1].quantity.symbol == ""


@pytest.mark.parametrize(
    "text",
    [
        "Metric|Value; Volunteers|900; Projects|100",
        "Category|Statistic; Volunteers|900; Projects|100",
        "Item|Value; Population|52,000; Area|31; Elevation|410",
        "Item|Value; Shoppers|70%; Baskets|12; Returns|25%",
        "Nutrient|Per serving; Fat (g)|9; Sodium (mg)|410",
        "Item|Amount|Unit; Flour|500|g; Eggs|3|each",
    ],
)
def test_rows_that_measure_unrelated_things_share_no_unit(text):
    table = table_of(text)
    assert table.columns[1].unit is None
    assert {row.kind for row in table.rows} == {"item"}
    assert table.rows[0].cells[1].quantity.unit != table.rows[1].cells[1].quantity.unit


@pytest.mark.parametrize(
    "text",
    [
        "Stage|Shoppers; Visits|4800; Baskets|2100; Orders|900",
        "Category|Value; Books|900; Games|100; Toys|40",
        "Currency|Rate; US dollar (USD)|1.08; Yen (JPY)|161.2",
        "Department|Staff; Sales|9; Stock|4; Office|7",
        "Department|Budget; Sales|9; Stock|4; Office|7",
    ],
)
def test_ordinary_categories_share_one(text):
    assert table_of(text).columns[1].unit == ""


def test_rows_as_measures_across_comparable_columns():
    table = table_of("|2022|2023; Revenue ($m)|40|52; Employees|310|350; Margin (%)|12|14")
    assert [column.unit for column in table.columns] == [None] * 3
    assert [row.unit for row in table.rows] == ["$ mn", "{employees}", "%"]
    assert table.column_order == "time"


def test_a_year_among_key_figures_is_not_a_value():
    assert values(table_of("Fact|Value; Founded|1998; Staff|2010; Open|1990–95")) == [None, 2010, None]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Q|Web|Shop|Total; Q1|5|7|12; Q2|6|9|15", "item item total"),
        ("Q|Gesamt|Nord|Süd; Q1|12|5|7; Q2|15|6|9", "total item item"),
        ("Team|Pld|W|D|L; Ash|9|6|2|1; Elm|9|4|4|1; Oak|8|1|2|5", "total item item item"),
        ("Year|Revenue|Costs|Profit; 2020|9|6|3; 2021|12|7|5; 2022|15|9|6", "item item item"),
        ("Answer|Total|Men|Women; Yes|60%|55%|65%; No|40%|45%|35%", "average item item"),
        ("Date|Total broadband|Phones; 2020|900|120; 2021|990|150", "item item"),
        ("Item|Qty|Price|Total; Pen|4|2.5|10; Ink|3|7|21", "item item item"),
        ("App|2021|2022|Change; Chat|25%|28%|+3%; Maps|9%|7%|-2%", "item item change"),
        ("Land|Poor|Rich|Gap; Ash|18|59|+41; Elm|38|77|+39", "item item change"),
        ("Plan|Increase|Stay the same|Decrease; Ads|55%|36%|9%; Web|51%|44%|5%", "item item item"),
        ("Land|Climate change|Crime; Ash|29%|20%; Elm|31%|16%", "item item"),
        ("Month|Ash|Elm|Other; Jan|25|8|47; Feb|30|10|52", "item item other"),
    ],
)
def test_column_kinds(text, kinds):
    assert " ".join(column.kind for column in table_of(text).columns[1:]) == kinds


def test_what_adds_up_shares_a_unit():
    table = table_of("Player|Goals|Assists|Total; Ada|5|7|12; Bo|6|9|15")
    assert len({column.unit for column in table.columns[1:]}) == 1


@pytest.mark.parametrize(
    ("names", "order"),
    [
        ("2019|2018|2017", "time"),
        ("2010 limit (£)|2011 limit (£)|2014 limit (£)", "time"),
        ("March (%)|June (%)|July (%)", "time"),
        ("Solar 2019|Wind 2020|Tide 2021", "none"),
        ("18-29|30-49|50+", "ordinal"),
        ("Support|Don't know|Oppose", "rating"),
        ("North|South|West", "none"),
    ],
)
def test_column_order(names, order):
    table = table_of(f"Name|{names}; Ash|14|18|11; Elm|9|12|16")
    assert table.column_order == order
    assert all((column.time is not None) == (order == "time") for column in table.columns[1:])


def test_a_min_beside_a_max_is_not_minutes():
    def unit(other):
        return read_table(f"day,wait_min,{other}\nMon,1,5\nTue,2,7\nWed,3,4").tables[0].columns[1].unit

    assert unit("callers") == "min" != unit("wait_max")
