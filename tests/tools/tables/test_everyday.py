"""Encyclopedia tables and everyday spreadsheets, whose numbers and order are easily misread."""

import pytest

from showtable.tools.tables.infer.wholes import is_sum, is_whole
from showtable.tools.tables.read import read_table
from tests.fakes.tables import labels, table_of, texts


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Name|Took office|Left office; Ada|1946|1954; Bo|1954|1966", "label time time"),
        ("Name|Reign start|Reign end; Otto|912|940; Mira|940|1002", "label text time"),
        ("Athlete|Lane|Time (s); Ada|4|9.91; Bo|7|10.02", "label id value"),
        ("Pos|No.|Driver|Points; 1|44|Ada|25; 2|7|Bo|18", "rank id label value"),
        ("No.|Pos.|Player|Goals; 1|GK|Ada|0; 4|DF|Bo|2; 9|FW|Cy|14", "rank text label value"),
        ("No.|Title|Writer|Length; 1|Fog|Ada|1:12; 2|Sun|Bo|4:05; Total|||5:17", "rank label text value"),
        ("Year|Phase|Sales; 2019|Launch|12; 2020|Slump|9; 2021|Merger|18", "label text value"),
        ("Year|Notes|Sales; 2010|Launch|12; 2020|Slump|9; 2021|Merger|18", "label text value"),
        ("Task|Due date|Hours; Dig|44259|7; Sow|44301|9", "label time value"),
        ("Shop|Sales to date; Ash|44259; Elm|44301", "label value"),
        ("Single|US|UK; Rain|45|12; Sun|3|1; Fog|88|40", "label text text"),
        ("Album|US|UK; Rain|45,000|12,000; Sun|3,000|1,000", "label value value"),
        ("Title|Position|Sales; Rain|34|450; Sun|5|2,100; Fog|18|610", "label text value"),
        ("Year|Place hit|Deaths; 1908|Ash|820; 1915|Elm|115; 1987|Oak|210", "time label value"),
        ("Year|Division|Goals; 2018|Two|12; 2019|Two|21; 2020|One|9", "label text value"),
        ("Opened|Sales|Shop; 2021-03-04|12|Ash; 2019-11-20|9|Elm; 2020-01-15|8|Oak", "time value label"),
    ],
)
def test_roles(text, roles):
    assert " ".join(column.role for column in table_of(text).columns) == roles


@pytest.mark.parametrize(
    ("names", "units"),
    [
        ("Height m (ft)|Area sq mi (km2)", ["m", "mi²"]),
        ("Rate per 100,000", [""]),
        ("Books|Games", ["", ""]),
        ("Solar|Wind", ["", ""]),
        ("Games|Goals", ["{matches}", "{goals}"]),
    ],
)
def test_units(names, units):
    table = table_of(f"Name|{names}; Ash{'|31' * len(units)}; Elm{'|26' * len(units)}")
    assert [column.unit for column in table.columns[1:]] == units


@pytest.mark.parametrize(
    "text",
    [
        "Item|£; Sales|90; Cost of sales|40; Gross profit|50; Wages|22",
        "Account|£; Cash|40; Stock|35; Total assets|75; Loans|20; Equity|55",
        "Title|Aired|Viewers; Rain|4 May 2018|5.2; Sun|11 May 2018|4.8; Fog|18 May 2018|5.6",
    ],
)
def test_accounts_and_dated_lists_keep_their_order(text):
    assert table_of(text).order == "ordinal"


def test_a_row_under_the_closing_average_is_no_item():
    table = table_of("Trade|Share; Rail|96%; Bus|94%; Sea|88%; Air|72%; Overall|89%; Students|85%")
    assert [row.kind for row in table.rows][-3:] == ["item", "average", "aside"]


def test_an_exact_total_outweighs_guessed_units():
    table = table_of("Team|%Fixed|Mails|Total Score; Ash|200|100|300; Elm|250|250|500; Oak|300|500|800")
    assert table.columns[-1].kind == "total"
    assert len({column.unit for column in table.columns[1:]}) == 1


def test_a_terminal_colour_before_the_first_pipe_shifts_no_column():
    (table,) = read_table("\x1b[1m|Drink|Cups|\x1b[0m\n|---|---|\n|Tea|12|\n|Cocoa|3|").tables
    assert [column.name for column in table.columns] == ["Drink", "Cups"]


def test_seasons_with_a_total_are_not_a_whole():
    assert not is_whole(table_of("Season|Goals; 2017–18|3; 2018–19|11; Total|14"), [0, 1], [1])


def test_parts_of_a_total_under_100_per_cent_are_a_sum():
    table = table_of("Land|Keen|Very keen|Total; Ash|34%|53%|87%; Elm|28%|28%|56%")
    assert is_sum(table, 0, [1, 2])
    assert not is_sum(table_of("Land|Keen|Very keen; Ash|34%|53%; Elm|28%|28%"), 0, [1, 2])


@pytest.mark.parametrize("year", ["Year", "Annual", "Yearly", "Ann.", "Annual mean", "Annual (mm)"])
@pytest.mark.parametrize("figures", ["150; Elm|10|20|30|60", "50; Elm|10|20|30|20"], ids=["sum", "mean"])
def test_the_whole_year_is_no_month(year, figures):
    table = table_of(f"Town|Jan|Feb|Mar|{year}; Ash|60|40|50|{figures}")
    assert (table.column_order, table.columns[-1].kind, table.columns[-1].time) == ("time", "total", None)


def test_a_climate_tables_rows_keep_their_own_units():
    table = table_of("Month|Jan|Feb|Year; Average high °C|4|6|5; Precipitation mm|60|45|105")
    assert [row.unit for row in table.rows] == ["°C", "mm"]


@pytest.mark.parametrize(
    "header", ["Date", "order_date", "Date of sale", "createdAt", "Datum", "Day", "Start"]
)
def test_a_spreadsheets_day_numbers_are_dates(header):
    (table,) = read_table(f"{header},Sold\n45292,3\n45293,4\n45351.75,5\nTotal,12").tables
    assert labels(table) == ["2024-01-01", "2024-01-02", "2024-02-29 18:00", "Total"]
    assert (table.order, table.value_columns) == ("time", [1])


@pytest.mark.parametrize(
    "text",
    [
        "Shop|Sales to date; Ash|45292; Elm|45300; Oak|45310", "Shop|Due; Ash|45292; Elm|812; Oak|45310",
        "Shop|Due; Ash|45,292; Elm|45,300; Oak|45,310", "Date|Sold; 20240101|3; 20240102|4",
        "Trip|Start|Miles; Ash|45292|8; Elm|45300|10; Oak|45310|4",
    ],
)  # fmt: skip
def test_other_numbers_of_that_size_are_no_dates(text):
    assert texts(table_of(text)) == [row.split("|") for row in text.split("; ")[1:]]


def test_a_race_keeps_its_finishing_order():
    assert table_of("Runner|Time; Ada|2:06:12; Bo|2:06:48; Cy|2:11:05").order == "rank"
