"""Figures that must not be compared or added as typed, beside tables that only look like them."""

from datetime import date, timedelta

import pytest

from showtable.tools.errors import InputError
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
        ("Pupil|Mark|Out of; Ada|18|20; Bo|45|100; Cy|30|50", "out of"),
        ("Test|Score; Maths (out of 200)|120; Art (out of 50)|45", "out of"),
        ("Item|Cost; Rent (annual)|12000; Phone (monthly)|40; Food per week|90", "period that"),
        ("City|Price; Leeds (GBP)|4; Kobe (JPY)|500; Lyon (EUR)|4.5", "currency"),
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
        (till("Online") + "; Total||1230", 630),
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


def test_totals_in_their_own_currencies_share_no_scale():
    lines = (
        "F-1|Ash|NOK|400; F-2|Elm|GBP|70; F-3|Ash|NOK|300; F-4|Elm|GBP|60; F-5|Oak|JPY|9000; F-6|Oak|JPY|800"
    )
    table = read(f"Invoice|Client|Ccy|Net; {lines}", "Total invoiced by client")
    assert totals(table) == {"Ash": 700, "Elm": 130, "Oak": 9800}
    assert len({row.cells[1].quantity.unit for row in table.rows}) == 3


@pytest.mark.parametrize(
    ("topic", "phone"), [("Number of orders by channel", 1), ("Number of lines by channel", 9)]
)
def test_an_order_with_many_lines_is_one_order(topic, phone):
    lines = [*["A1|Phone|Pot"] * 9, "A2|Web|Hose", "A3|Web|Pot", "A4|Web|Seed"]
    assert totals(read("; ".join(["order_id|channel|item", *lines]), topic)) == {"Phone": phone, "Web": 3}


def test_a_restated_year_is_not_added_to_itself():
    table = read("Year|Revenue; 2021|400; 2022|450; 2023|470; 2023 (restated)|430", "Revenue by year")
    assert max(values(table)) == 470


@pytest.mark.parametrize(
    ("text", "measure"),
    [
        ("Gift|Donors; £10 or more|900; £50 or more|420; £100 or more|150", "running"),
        ("Pay|Homes; Under 20k|120; Under 40k|410; Under 60k|700", "running"),
        ("Pay|Homes; Under 20k|120; 20k-40k|410; Over 40k|700", "amount"),
    ],
)
def test_thresholds_hold_one_another(text, measure):
    assert read(text).columns[1].measure == measure


@pytest.mark.parametrize(
    ("last", "kind"),
    [
        ("County average|60", "average"),
        ("Legal maximum|50", "target"),
        ("Recommended intake|20", "target"),
        ("Budget per team|60", "aside"),
        ("All teams nationally|60", "total"),
        ("Standard|50", "item"),
        ("Max Power|50", "item"),
    ],
)
def test_a_yardstick_is_no_rival(last, kind):
    assert read(f"Team|Figure; Ash|22; Elm|41; Oak|33; {last}").rows[-1].kind == kind


def test_a_last_row_that_is_no_period_stands_aside():
    assert read("Month|Visits; Jan|4; Feb|5; Mar|6; Same period last year|11").rows[-1].kind == "aside"


@pytest.mark.parametrize("numbers", [("1", "1.1", "1.2", "2", "2.1", "2.2", "3"), [""] * 7])
def test_a_chance_sum_does_not_undo_the_outline(numbers):
    lines = ("Staff|96", "Cooks|71", "Maids|25", "Trips|38", "Boats|22", "Beds|16", "Books|6")
    table = read("; ".join(["Line|Spent", *map(" ".join, zip(numbers, lines, strict=True))]))
    assert [r for r, row in enumerate(table.rows) if row.kind == "parent"] == [0, 3]
    assert table.rows[-1].group.endswith("Books")


def test_one_row_that_is_broken_down_stays_among_its_peers():
    table = read("Goods|Value; Food|500; Food: fruit|210; Food: meat|180; Tools|420")
    assert [row.kind for row in table.rows] == ["item", "aside", "aside", "item"]


def test_a_part_names_its_whole():
    assert (
        read("Waste|Tonnes; Bins|52; Recycling|41; of which glass|13").rows[2].shown
        == "Recycling, of which glass"
    )


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Cow|Ear tag|Litres; A|70412|28; B|70988|22; C|61207|34; D|80355|25", "label id value"),
        ("Town|Turnout|Wards; A|70400|28; B|70900|22; C|61200|34; D|80350|25", "label value value"),
        ("Town|Hens|Farms; A|70412|28; B|70988|22; C|61207|34; D|80355|25", "label value value"),
        ("Name|Entry no|Laps; A|714|28; B|33|22; C|527|34", "label id value"),
        ("Town|Voted yes|Voted no; A|714|28; B|33|22; C|527|34", "label value value"),
        ("ISO week|Jabs; 51|30; 52|14; 1|21; 2|18", "label value"),
        ("Group|Goal|Sold; A|900|540; B|400|610", "label target value"),
        ("Player|Goal|Assist; A|9|5; B|4|6", "label value value"),
    ],
)
def test_numbers_that_name_or_measure_something_else(text, roles):
    assert " ".join(column.role for column in read(text).columns) == roles


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("Driver|Best lap; Ada|1:02.4; Bo|0:58.9; Cy|1:07.8", ""),
        ("Name|Seconds; Ada|41; Bo|19; Cy|66", "Quickest to solve it"),
        ("Name|2019|2023; Ivy|88|4; Zoe|3|71", "Place in the list of names"),
        ("Name|2019|2023; Ivy|88|4; Zoe|3|71", "Names (1 = most popular)"),
    ],
)
def test_the_lowest_may_be_the_best(text, topic):
    assert read(text, topic).columns[1].better == "lower"


YEARS = markdown("Year|Thefts; 2021|14.2; 2022|14.6; 2023|6.1; 2024|6.3")
PAGE = "<table><tr><th>Town<th>Thefts<tr><td>Ash<td>14.2<tr><td>Elm<td>6.8</table><p>{}</p>"


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        (f"{YEARS}\n\nFrom 2023 the figures are not comparable with earlier years.", None),
        (f"The figures are rates per 1,000 people.\n\n{YEARS}", "/1,000 people"),
        (PAGE.format("Figures are rates per 1,000 people."), "/1,000 people"),
        ("Farm census,\n(thousand head),\n,\nYear,Sheep\n2020,914\n2021,897", "k"),
        ("cow,litres_per_day\nAda,28\nBo,22", ""),
    ],
)
def test_words_near_a_table_say_how_to_read_it(text, unit):
    assert interpret(load(text)).tables[0].columns[1].unit == unit


@pytest.mark.parametrize(
    ("prose", "kept"), [("Two stations closed in 2023.", True), ("I hope this helps.", False)]
)
def test_prose_under_a_table_is_kept_if_it_may_matter(prose, kept):
    for text in (f"{YEARS}\n\n{prose}", PAGE.format(prose)):
        assert (prose in interpret(load(text)).tables[0].notes) == kept


def test_an_exports_details_and_page_marks_are_no_data():
    pages = "Job,Hours\nAsh,3\nElm,9\nPage 1 of 2,\nJob,Hours\nOak,11\nPage 2 of 2,"
    (table,) = interpret(load(f"Generated,2025-04-02\nAccount,88213\n\n{pages}")).tables
    assert totals(table) == {"Ash": 3, "Elm": 9, "Oak": 11}


@pytest.mark.parametrize(
    ("text", "apart"),
    [
        ("Area|Sales; North|400; South|300; East|200; Company|900", {"Company": "total"}),
        ("Area|Sales; A|100; B|200; C|300; D|600", {}),
        ("Area|Sales; Ash & Elm|500; Ash|420; Oak|450; Elm|80", {"Ash & Elm": "parent"}),
        ("Drink|Votes; Tea|42; Coffee|45; Tea and Coffee|8", {}),
        ("Age|People; 0-17|120; 18-64|400; 65+|300; 85+|90", {"85+": "aside"}),
        ("Way|Reach; TV|600; Radio|300; Web|500; Any channel|820", {"Any channel": "total"}),
        ("Month|Sales; Jan 2024|40; Feb 2024|42; Mar 2024 (1-10)|14", {"Mar 2024 (1-10)": "partial"}),
        ("Shop|Sales; Ash (6 months)|40; Elm|70; Oak|65", {"Ash (6 months)": "partial"}),
        ("Shop|Sales|Months open; Ash|40|4; Elm|70|12; Oak|65|12", {"Ash": "partial"}),
        ("Year|Donors; 2021|100; 2022|110; 2023|115; 2030 ambition|400", {"2030 ambition": "forecast"}),
    ],
)
def test_rows_that_are_not_like_the_rest(text, apart):
    table = read(text)
    kinds = (row.kind if row.status == "actual" else row.status for row in table.rows)
    assert {label: kind for label, kind in zip(labels(table), kinds, strict=True) if kind != "item"} == apart


@pytest.mark.parametrize(
    ("header", "good", "bad", "topic"),
    [
        ("Status", "Won", "Lost", "Total sales by rep"),
        ("Paid", "Yes", "No", "Total paid by rep"),
        ("Cancelled", "No", "Yes", "Total value by rep"),
    ],
)
def test_what_came_to_nothing_is_not_summed(header, good, bad, topic):
    lines = f"D1|Ada|{good}|100; D2|Bo|{bad}|900; D3|Bo|{good}|30; D4|Ada|{good}|120; D5|Ada|{bad}|5"
    assert totals(read(f"Deal|Rep|{header}|Value; {lines}", topic)) == {"Ada": 220, "Bo": 30}


def test_a_record_that_was_exported_twice_counts_once():
    lines = [f"{n}|{'Ash' if n % 2 else 'Elm'}|{n}" for n in [*range(1, 12), 2]]
    assert totals(read("; ".join(["id|Shop|Sales", *lines]), "Total sales by shop")) == {"Ash": 36, "Elm": 30}


def test_what_only_looks_like_a_time():
    assert read("Town|People (000s); Ash|54; Elm|670").columns[1].unit == "k"
    assert not read("School|Ratio; Ash|1:12; Elm|1:25").value_columns
    assert read("Year|Pupils; 7|180; 8|175; 9|190").order == "ordinal"


def test_a_topic_of_temperatures_speaks_for_min_and_max():
    table = read("Month|Min|Max|Mean; Jan|2|5|3.5; Feb|3|7|5", "Temperatures")
    assert {column.measure for column in table.columns[1:]} == {"level"}


def test_a_year_with_quarters_to_come_has_a_short_total():
    rows = read("Year|Q1|Q2|Q3|Q4|Total; 2022|1|2|3|5|11; 2023|2|3|4|6|15; 2024|3|4|||7").rows
    columns = read("Month|2023|2024; Jan|4|5; Feb|5|6; Mar|6|; Total|15|11").columns
    said = read("Area|2023 (12 months)|2024 (5 months); Ash|40|19; Elm|20|11").columns
    for lines in (rows, columns, said):
        assert [line.status for line in lines] == ["actual", "actual", "partial"]


def test_a_loss_beside_its_amount_is_below_zero():
    assert values(read("Shop|Amount|Result; Ash|40|Profit; Elm|90|Loss; Oak|15|Profit")) == [40, -90, 15]


def test_the_end_of_a_band_is_no_value():
    assert values(read("From (cm)|To (cm)|Plants; 0|10|4; 10|20|12; 20|30|9")) == [4, 12, 9]


def test_orders_are_records_though_no_two_share_a_day():
    days = (date(2024, 1, 1) + timedelta(n) for n in range(90))
    lines = (f"A{100 + n}|{day}|{'Ash' if n % 3 else 'Elm'}|{n % 7}|{n % 11}" for n, day in enumerate(days))
    with pytest.raises(InputError, match="90 records"):
        read("; ".join(["Order ID|Date|Shop|Units|Revenue", *lines]))


def test_a_closing_total_does_not_stop_records_being_summed():
    lines = (f"2024-03-{n}|{'Ash' if n % 2 else 'Elm'}|10" for n in range(13, 27))
    table = read("; ".join(["Date|Shop|Amount", *lines, "Total||140"]), "Total amount by shop")
    assert totals(table) == {"Ash": 70, "Elm": 70}


@pytest.mark.parametrize(("last", "order"), [(24, "ordinal"), (40, "none")])
def test_names_that_count_on_keep_their_order(last, order):
    assert read(f"Lot|Points; Lot 21|34; Lot 22|39; Lot 23|31; Lot {last}|47").order == order
