from datetime import date, timedelta

import pytest

from showtable.tools.tables.model import CellRef
from showtable.tools.tables.read import read_table
from showtable.tools.tables.typeset import Typesetter

FIRST = CellRef(0, 0, 1)
TOWNS = ["Alder", "Birch", "Cedar", "Dale", "Elm"]


def setter(header, values, labels=TOWNS, **options):
    rows = "".join(f"| {label} | {value} |\n" for label, value in zip(labels, values, strict=False))
    return Typesetter(read_table(f"| Item | {header} |\n|---|---|\n{rows}"), **options)


def column(typeset, c=1):
    return [typeset.cell(CellRef(0, r, c)) for r in range(len(typeset.document.tables[0].rows))]


@pytest.mark.parametrize(
    ("header", "typed", "printed"),
    [
        ("Visitors", "12345|-980|7", "12,345|−980|7"),
        ("Score", "41.93786982|47.18934911|9.5", "41.9|47.2|9.5"),
        ("Score", "47.1893|47.1712|9.5", "47.19|47.17|9.50"),
        ("Score", "412.55512|380.12345|0.00412|290.5", "413|380|0.004|291"),
        ("Price", "$4.5|$3.25|$7", "$4.50|$3.25|$7.00"),
        ("People", "12500000|48123456|3200000", "12.5m|48.1m|3.2m"),
        ("People", "12,501,344|48,123,456|900", "12,501,344|48,123,456|900"),
        ("Share (%)", "41|~72|30-35", "41%|~72%|30–35%"),
        ("Sales ($)", "1200|-300|(450)", "$1,200|−$300|−$450"),
        ("Sales", "$1.2bn|$850m|$3bn", "$1.2bn|$850m|$3bn"),
        ("Change", "+4|-2|0", "+4|−2|0"),
        ("market_share", "0.41|0.355|0.07", "41.0%|35.5%|7.0%"),
        ("Conversion rate", "0.04|0.02|0.11", "4%|2%|11%"),
        ("Growth (%)", "0.4|0.2|0.9", "0.4%|0.2%|0.9%"),
        ("Interest rate", "0.25|0.75|0.55", "0.25|0.75|0.55"),
        ("Earnings per share", "0.25|0.75|0.55", "0.25|0.75|0.55"),
        ("Umsatz", "1.234,5|12345,5|7,5", "1.234,5|12.345,5|7,5"),
        ("Sales", "12|n/a|7", "12|–|7"),
        ("APR", "1450%|61.5%|30%|9.9%", "1,450%|61.5%|30.0%|9.9%"),
        ("Rent (£)", "784.19|659.17|936.27", "£784|£659|£936"),
        ("Rent", "£784.19|£659.17|£936.27", "£784.19|£659.17|£936.27"),
        ("Jobs (thousands)", "135450|120878|143093", "135m|121m|143m"),
        ("Jobs (thousands)", "135,450|120,878|143,093", "135,450|120,878|143,093"),
    ],
)
def test_figures(header, typed, printed):
    typeset = setter(header, typed.split("|"))
    if header == "Umsatz":
        typeset = Typesetter(typeset.document.model_copy(update={"decimal_mark": ","}))
    assert column(typeset) == printed.split("|")


def test_asked_decimals_overrule_but_never_make_a_zero():
    assert column(setter("Score", ["2.5", "41.26", "0.2"], decimals=0)) == ["3", "41", "<1"]


def test_a_long_unit_is_said_once_and_in_sentences():
    typeset = setter("net_sales ($m)", ["1250", "12.5", "300"])
    assert (typeset.measure(0, 1), typeset.unit(0, 1), typeset.cell(FIRST)) == (
        "Net sales",
        "$ million",
        "1,250",
    )
    assert typeset.number(1250, FIRST, in_full=True) == "$1.25bn"
    assert typeset.number(-12.5, FIRST, signed=True) == "−12.5"
    assert setter("Debt (% of GDP)", ["41", "9"]).unit(0, 1) == "% of GDP"
    assert setter("Share (%)", ["41", "9"]).unit(0, 1) == ""


def test_a_header_leaves_its_sign_to_the_figures():
    assert setter("Solar (%)", ["41", "9"]).cell(CellRef(0, -1, 1)) == "Solar"
    assert setter("Solar ($m)", ["41", "9"]).cell(CellRef(0, -1, 1)) == "Solar ($m)"


def test_the_last_tick_has_the_sign():
    assert setter("Share (%)", ["41", "9"]).ticks([0, 25, 50], FIRST) == ["0", "25", "50%"]
    sales = setter("Sales ($)", ["1400000", "9"])
    assert sales.ticks([0, 1.5e6, 3e6], FIRST) == ["0", "1.5m", "$3m"]
    assert sales.ticks([0, 5e5, 1e6], FIRST) == ["0", "500,000", "$1,000,000"]  # as its cells are printed


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ("total_loans_adult", "Total loans adult"),
        ("maleBar", "Male bar"),
        ("2023_burglaries", "2023 burglaries"),
        ("gdp per head", "GDP per head"),
        ("iPhone", "iPhone"),
        ("Value", ""),
        ("Percentage (%)", ""),
    ],
)
def test_headers_in_words(header, words):
    assert setter(header, ["41", "9"]).measure(0, 1) == words


def test_labels():
    assert column(setter("n", [7, 9], ["isle of wight", "bbc.co.uk"]), 0) == ["Isle of Wight", "bbc.co.uk"]
    assert column(setter("n", [7, 9], ["adidas", "Levi\\\\'s"]), 0) == ["adidas", "Levi’s"]
    assert column(setter("n", [7, 9], renamed={"Alder": "the_first"}), 0) == ["the_first", "Birch"]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Bus|Other (please specify)|Walk", "Bus|Other|Walk"),
        ("Under 18|18-29|30 - 64|$5k-$1M", "Under 18|18–29|30–64|$5k–$1M"),
        ("Part 90-12|Part 007-100|Part 1-2-3", "Part 90-12|Part 007-100|Part 1-2-3"),
        (
            "I walk to work most days.|Sales Dept.|Yes - often",
            "I walk to work most days|Sales Dept.|Yes – often",
        ),
        ("NORTH HAVEN|ISLE OF ELMS|BIRCHWOOD|NHS", "North Haven|Isle of Elms|Birchwood|NHS"),
        ("MSFT|AAPL|GOOG|UNICEF", "MSFT|AAPL|GOOG|UNICEF"),
    ],
)
def test_labels_are_copy_edited(typed, printed):
    assert column(setter("n", [7, 19, 12, 30], typed.split("|")), 0) == printed.split("|")


def test_a_table_without_capitals_gets_them_back_and_its_marks_closed_up():
    text = "club|ground|result|crowd\nfc alder|st mary 's , elm|w 21 - 7|900\nbirch|jo - ann oval|l 3 - 9|700"
    typeset = Typesetter(read_table(text))
    printed = [typeset.cell(CellRef(0, r, c)) for c in range(3) for r in range(2)]
    assert printed == ["FC Alder", "Birch", "St Mary’s, Elm", "Jo-Ann Oval", "W 21–7", "L 3–9"]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("2015-01-01|2016-01-01|2017-01-01", "2015|2016|2017"),
        ("2015-11-01|2015-12-01|2016-01-01", "Nov 2015|Dec 2015|Jan 2016"),
        ("2024-03-05|2024-03-06|2024-03-31", "5 Mar 2024|6 Mar 2024|31 Mar 2024"),
        ("2019-10|2019-11|2019-12", "Oct 2019|Nov 2019|Dec 2019"),
        ("2009-10|2010-11|2011-12", "2009-10|2010-11|2011-12"),
        ("2020Q1|2020Q2|2020Q3", "Q1 2020|Q2 2020|Q3 2020"),
        ("2021|2022|2023*", "2021|2022|2023*"),
    ],
)
def test_dates_at_their_own_grain(typed, printed):
    assert column(setter("Sales", [7, 19, 12], typed.split("|")), 0) == printed.split("|")


@pytest.mark.parametrize(
    ("labels", "ticks"),
    [
        (range(1987, 2013), "1990|1995|2000|2005|2010"),
        ([date(2023, 10, 20) + timedelta(n) for n in range(130)], "Nov 2023|Dec|Jan 2024|Feb"),
        ([date(2024, 3, 1) + timedelta(n) for n in range(21)], "4 Mar 2024|11 Mar|18 Mar"),
        ([f"Q{q} {year}" for year in (2021, 2022) for q in (1, 2, 3, 4)], "Q1 2021|Q3|Q1 2022|Q3"),
        ([f"{hour:02}:00" for hour in range(24)], "00:00|06:00|12:00|18:00"),
        ([f"Week {n}" for n in range(1, 43)], "Week 10|Week 20|Week 30|Week 40"),
        (["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"], "Mon|Wed|Fri|Sun"),
    ],
)
def test_ticks_fall_on_round_dates(labels, ticks):
    typeset = setter("Sales", [n * 7 % 31 for n in range(200)], labels)
    times = [row.time for row in typeset.document.tables[0].rows]
    found = typeset.time_ticks(0, min(times), max(times), 5)
    assert [text for _, text in found] == ticks.split("|")
    assert all(typeset.dates(0).names(time, text) for time, text in found)
    assert not typeset.dates(0).names(found[0][0], found[1][1])


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("nba all stars", "NBA All Stars"),
        ("ibm model b52", "IBM Model B52"),
        ("henry viii", "Henry VIII"),
        ("van eck", "Van Eck"),
        ("fm 101.5 mhz", "FM 101.5 MHz"),
        ("lost 2 - 3 (ot)", "Lost 2–3 (OT)"),
        ("a trip to the united kingdom by sea", "A trip to the United Kingdom by sea"),
    ],
)
def test_lost_capitals_come_back(typed, printed):
    typeset = Typesetter(
        read_table(f"name,of seats,clock\n{typed},4,1.6 ghz\nelm park,9,2.5 ghz\noak,7,3 ghz")
    )
    assert column(typeset, 0)[0] == printed and column(typeset, 2)[0] == "1.6 GHz"
    assert typeset.cell(CellRef(0, -1, 1)) == "Number of seats"


def test_a_worked_out_column_does_not_hide_that_capitals_were_lost():
    table = "opponent,venue,Margin\nelm park,home,4\noak town,west ground,9\nash vale,home,7"
    assert column(Typesetter(read_table(table)))[1] == "West Ground"


@pytest.mark.parametrize(
    ("header", "top"),
    [("Lead (ppm)", "40 ppm"), ("Sales ($ million)", "$40 million"), ("Share (%)", "40%"), ("Votes", "40")],
)
def test_the_top_tick_names_a_short_unit(header, top):
    assert setter(header, [12, 31, 38]).ticks([0, 20, 40], FIRST, worded=True) == ["0", "20", top]
