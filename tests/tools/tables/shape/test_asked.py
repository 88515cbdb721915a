"""A Shape that someone gave is carried out exactly, or refused with what would work."""

import io
import random
from datetime import date, timedelta

import pytest

from showtable.tools.errors import InputError
from showtable.tools.tables.limits import check_document
from showtable.tools.tables.model import CellRef
from showtable.tools.tables.read import interpret, load, read_each, read_table, source_rows
from showtable.tools.tables.shape.model import Key, Shape, Summary
from tests.fakes.records import COUNTRIES, REGIONS, csv, harvests, sales, shaped, table
from tests.fakes.tables import labels, names, values


def _cells(made):
    return {
        (made.label(r), made.columns[c].name): cell.quantity.value
        for r, row in enumerate(made.rows)
        for c in made.value_columns
        if (cell := row.cells[c]).quantity
    }


@pytest.mark.parametrize("operation", ["sum", "mean", "median", "count"])
@pytest.mark.parametrize("seed", range(8))
def test_summaries_equal_those_of_pandas(operation, seed):
    pandas = pytest.importorskip("pandas")
    pick = random.Random(seed)
    gaps = pick.choice([0, 0.1, 0.6])

    def blank(value):
        return pick.choice(["", "N/A"]) if pick.random() < gaps else value

    rows = [
        (date(2023, 1, 1) + timedelta(pick.randrange(700)), blank(pick.choice(REGIONS)),
         blank(round(pick.gauss(40, 300), pick.choice([0, 2, 5]))))
        for _ in range(pick.choice([30, 300, 4000]))
    ]  # fmt: skip
    text = csv("Date,Region,Amount", rows)
    frame = pandas.read_csv(io.StringIO(text), parse_dates=["Date"])
    quarter = "Q" + frame.Date.dt.quarter.astype(str) + " " + frame.Date.dt.year.astype(str)
    groups = frame.groupby([quarter, "Region"]).Amount
    wanted = groups.size() if operation == "count" else groups.agg(operation)[groups.count() > 0]
    asked = True if operation == "count" else "Amount"
    document = shaped(text, by="Date:quarter,Region", **{operation: asked})
    found = {place: v for place, v in _cells(document.tables[0]).items() if v or operation != "count"}
    assert found == pytest.approx(wanted.to_dict(), rel=1e-12, abs=1e-9)
    check_document(document)


@pytest.mark.parametrize(
    ("typed", "delimiter"),
    [
        (lambda n: f'"${n:,.2f}"', ","),
        (lambda n: f"{n:.2f}".replace(".", ",") + " €", ";"),
        (lambda n: f" {n} ", "\t"),
    ],
)
def test_numbers_sum_alike_however_they_are_typed(typed, delimiter):
    amounts = [n * 7.25 for n in range(3000)]
    lines = [f"{REGIONS[n % 4]}{delimiter}{typed(amount)}" for n, amount in enumerate(amounts)]
    made = table("\n".join([f"Region{delimiter}Amount", *lines]), by="Region", sum="Amount")
    assert dict(zip(labels(made), values(made), strict=True)) == {
        region: sum(amounts[n::4]) for n, region in enumerate(REGIONS)
    }


def test_a_large_file_loads_as_a_small_one_would():
    lines = [f"{REGIONS[n % 4]},{'' if n % 50 else 'ok'},{n}" for n in range(9000)]
    odd = {1500: "Region,Check,Amount", 3000: "", 4500: '"North",  "two\nlines",7', 6000: "East\xa0,,8"}
    for at, line in odd.items():
        lines.insert(at, line)
    (block,) = load("\n".join(["Region,Check,Amount", *lines, "Source: the tills"])).blocks
    rows = [row.cells for row in block.rows]
    assert (len(rows), block.notes) == (9002, ["Source: the tills"])
    assert ["North", "two lines", "7"] in rows and ["East", "", "8"] in rows
    assert block.column(2) == [row[2] for row in rows]


def test_a_rare_code_for_no_value_is_not_averaged():
    rows = [(REGIONS[n % 2], -9999 if n in (1001, 1003) else 10 + n % 2) for n in range(3000)]
    made = table(csv("Site,Depth", rows), by="Site", mean="Depth")
    assert (sorted(values(made)), made.computed) == ([10, 11], "average of 2,998 records")


def test_a_closing_total_is_not_summed_again():
    rows = [(f"A-{n}", REGIONS[n % 4], 10) for n in range(100)]
    assert (
        values(
            table(csv("Order,Region,Amount", [*rows, ("Total", "North", 1000)]), by="Region", sum="Amount")
        )
        == [250] * 4
    )


def test_spellings_of_one_label_are_one_group():
    made = table(
        csv("Region,Amount", [("North", 1), ("north", 2), ("North.", 3), ("NA", 4)]),
        by="Region",
        sum="Amount",
    )
    assert _cells(made) == {("North", "Amount"): 6, ("NA", "Amount"): 4}


@pytest.mark.parametrize(
    ("where", "count", "said"),
    [
        (["Country=peru", "Country=Chile"], 40, "Peru and Chile only"),
        (["Year>=2010", "Year<2012"], 16, "from 2010 before 2012"),
        (["Wheat>1200"], 40, "Wheat (t) above 1200"),
        (["Country!=Peru"], 140, ""),
    ],
)
def test_filters(where, count, said):
    made = table(harvests(), where=where, by="Country", count=True)
    assert (sum(values(made)), made.computed) == (count, f"{said}, {count} records in all".removeprefix(", "))


def test_a_period_as_a_filter_covers_all_its_days():
    made = table(sales(730, days=730), where=["Date=2022-02"], by="Date:year", count=True)
    assert values(made) == [28]


def test_a_period_that_the_dates_stop_short_of_is_marked():
    made = table(sales(), by="quarter", sum="Revenue")
    assert [(made.label(r), row.status) for r, row in enumerate(made.rows)][-2:] == [
        ("Q1 2023", "actual"),
        ("Q2 2023", "partial"),
    ]


def test_an_empty_period_counts_nought():
    made = table(csv("Date,Kind", [("2024-01-05", "a"), ("2024-03-09", "a")]), by="Date:month", count=True)
    assert (labels(made), values(made)) == (["Jan 2024", "Feb 2024", "Mar 2024"], [1, 0, 1])


def test_top_of_a_long_table_keeps_its_largest_lines():
    made = table(harvests(), top=2)
    assert (names(made), made.computed, made.cut) == (["Year", *COUNTRIES[-2:]], "top 2 of 8", ("columns",))


def test_a_value_on_the_edge_of_a_bin_falls_in_the_upper_one():
    shape = Shape(by=[Key(column="Size", width=0.1)], summary=Summary(operation="count"))
    (made,) = read_table("Size\n0.1\n0.3\n0.39", shape=shape).tables
    assert [(row.span, row.cells[1].quantity.value) for row in made.rows] == [
        ((0.1, 0.2), 1), ((0.2, 0.3), 0), ((0.3, 0.4), 2),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ({"by": "Region", "sum": "Discount"}, 'rates cannot be summed. Use --mean "Discount"'),
        ({"by": "Region", "sum": "Customer"}, "holds no numbers. These hold numbers: Discount"),
        ({"by": "Regoin", "count": True}, "The columns are: Order ID, Date"),
        ({"by": "Region:month", "count": True}, "holds no dates"),
        ({"by": "Date:hour", "count": True}, "does not give the hour"),
        ({"by": "Region,Customer,Date", "count": True}, "two columns at most"),
        ({"where": ["Region=Nroth"]}, "It has: .*North"),
        ({"where": ["Region>3"]}, "Use = or != for words"),
        ({"where": ["Quantity>90"]}, "Loosen --where"),
    ],
)
def test_the_impossible_is_refused_with_what_would_work(flags, advice):
    with pytest.raises(InputError, match=advice):
        shaped(sales(), **flags)


@pytest.mark.parametrize(
    "text",
    ["Shop,Amount\nAsh,$4\nAsh,€5\nElm,$6", "Shop,Currency,Amount\nAsh,USD,4\nAsh,JPY,500\nElm,USD,6"],
)
def test_currencies_are_never_added_together(text):
    with pytest.raises(InputError, match=r"units.*--where"):
        shaped(text, by="Shop", sum="Amount")


def test_a_cell_leads_back_to_its_rows():
    loaded, topic = load(sales()), "Quantity by region in 2023"
    document = interpret(loaded, topic)
    rows = [loaded.blocks[0].rows[r].cells for r in source_rows(loaded, document, CellRef(0, 1, 1), topic)]
    assert {(row[1][:4], row[2]) for row in rows} == {("2023", document.tables[0].label(1))}
    assert sum(int(row[5]) for row in rows) == values(document.tables[0])[1]


def test_a_whole_document_can_still_be_summarised():
    dump = read_table(sales()).model_dump(mode="json")
    assert shaped(dump, "Revenue by region").tables == shaped(sales(), "Revenue by region").tables


def test_a_summarised_document_can_be_cut_but_not_regrouped():
    document = shaped(sales(), "Revenue by region")
    assert shaped(document, "Revenue by customer") is document
    assert table(document, top=2).computed == "total of 600 orders, top 2 of 4"
    with pytest.raises(InputError, match="already summarised"):
        shaped(document, by="Customer")


def test_a_report_too_large_to_draw_is_summarised():
    (document,) = read_each(csv("Region,Sales", ((REGIONS[n % 4], n % 9) for n in range(6000))))
    assert document.tables[0].computed == "total of 6,000 records"


def test_an_editor_gets_the_columns_and_first_rows():
    loaded = load(harvests())
    assert (loaded.columns[:2], loaded.row_count) == (["Country", "Year"], 160)
    assert [row[:2] for row in loaded.head(1)] == [["Country", "Year"], ["Chile", "2000"]]


@pytest.mark.parametrize("line", ["x,1\n", '"x",1\n'], ids=["plain", "quoted"])
def test_too_many_rows(line):
    with pytest.raises(InputError, match="500,000 rows"):
        load("Shop,Sales\n" + line * 501_000)


def test_the_top_of_a_race_is_its_shortest_times():
    made = table("Runner,Time\nAda,19:45\nBo,25:10\nCy,21:02\nDi,30:00", "5K race results", top=2)
    assert labels(made) == ["Ada", "Cy"]
