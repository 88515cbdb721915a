"""Tables that once misled, and names and notes as an editor would print them."""

import io
import random

import pandas
import pytest

from showtable.tools.errors import InputError
from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.model import CellRef, Document
from showtable.tools.tables.read import interpret, load, read_table, source_rows
from showtable.tools.tables.reading import Reading, RowReading
from showtable.tools.tables.shape.model import Shape, Summary
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.tables.typeset.names import tidy

TOWNS = ["Alder", "Birch", "Cedar", "Dale", "Elm", "Fir", "Gorse", "Holly"]


def read(text, topic="", **options):
    return read_table(text.replace("; ", "\n"), topic=topic, **options)


def printed(document, column, table=0):
    typeset = Typesetter(document)
    return [typeset.cell(CellRef(table, r, column)) for r in range(len(document.tables[table].rows))]


def headers(document):
    return [Typesetter(document).cell(CellRef(0, -1, c)) for c in document.tables[0].value_columns]


def roles(document):
    return [column.role for column in document.tables[0].columns]


def test_totals_cover_only_the_months_that_all_have():
    rows = (
        f"{town},{year},{month},100"
        for n, town in enumerate(TOWNS)
        for year in (2019, 2023)
        for month in ["Jan", "Feb", "Mar", "Apr", "May"][: 4 + n % 2]
    )
    text = "Town,Year,Month,New orders\n" + "\n".join(rows)
    text = text.replace("Alder,2019,Jan,100", "Alder,2019,Jan,101")
    (table,) = read(text, "New orders, 2019 and 2023").tables
    assert {cell.quantity.value for row in table.rows for cell in row.cells[1:]} == {400, 401}
    assert table.computed.startswith("Jan to Apr only")
    asked = Shape(summary=Summary(operation="sum", column="New orders"), by=[{"column": "Town"}])
    assert "unequal" in read(text, shape=asked).tables[0].notes[0]


@pytest.mark.parametrize(
    ("start", "last", "status"),
    [(2008, "31,16", "partial"), (2008, "31,45", "actual"), (2013, "31,16", "actual")],
)
def test_a_last_period_that_every_series_falls_short_of(start, last, status):
    text = "Year,North,South; " + "; ".join(f"{start + n},{100 + n},{50 + n}" for n in range(7))
    text += f"; {start + 7},{last}"
    assert read(text).tables[0].rows[-1].status == status
    told = Reading(rows=[RowReading(label=str(start + 7), role="item")])
    assert read(text, reading=told).tables[0].rows[-1].status == "actual"


def test_rows_typed_from_the_left_edge_under_a_spanning_cell():
    document = read("Question,Answer,Share; Own a bike?,No,60%; Yes,40%,; Ride it?,Daily,30%; Never,70%,")
    assert printed(document, 1) == ["No", "Yes", "Daily", "Never"]
    assert printed(document, 2) == ["60%", "40%", "30%", "70%"]
    nested = "Plan,Share,Degree,Part; More,50%,Much,20%; A bit,30%,,; Less,9%,Much,4%; A bit,{}%,,"
    assert printed(read(nested.format(5)), 1, table=1) == ["20%", "30%", "4%", "5%"]
    assert printed(read(nested.format(8)), 1) == ["50%", "30%", "9%", "8%"]


def test_a_share_of_another_base_is_set_apart():
    text = "Source,Share; Paid (of all visits),8%; " + "; ".join(
        f"{t} (of paid visits),20%" for t in TOWNS[:4]
    )
    assert [row.kind for row in read(text).tables[0].rows] == ["aside", *["item"] * 4]
    assert printed(read(text), 0) == ["Paid (of all visits)", *TOWNS[:4]]
    assert read(text).tables[0].title == "of paid visits"


def test_answers_to_one_question_are_a_whole():
    (table,) = read(
        "Kind,Share; Tea,55%; Coffee,40%; No preference,5%", "Share of staff choosing a drink"
    ).tables
    assert is_whole(table, range(3), [1])


def test_places_get_no_marks():
    rows = zip(TOWNS, [3, 1, 2, 6, 4, 5], [1, 9, 30, 4, 17, 12], [90, 70, 61, 50, 44, 30], strict=False)
    text = "; ".join(f"{n},{','.join(map(str, row))}" for n, row in enumerate(rows, 1))
    assert roles(read(f"Rank,Team,Entered,Before,Points; {text}"))[2:] == ["text", "text", "value"]
    assert roles(read(f"Rank,Team,Goals,Fans,Points; {text}"))[2:] == ["value"] * 3


def test_a_heading_copied_into_every_cell():
    (table,) = read(
        "Stop,Platform,Line,Riders; North side,North side,North side,North side; Ash,1,Red,40; Elm,2,Blue,55"
    ).tables
    assert [row.group for row in table.rows] == ["North side"] * 2


def test_a_footnote_between_two_headings():
    text = (
        "| A | B |\n|---|---|\n| **Fruit** | |\n| * Fresh only | |\n| **Soft** | |\n| Fig | 3 |\n| Plum | 4 |"
    )
    assert read_table(text).tables[0].groups == ["Fruit · Soft"]


@pytest.mark.parametrize(
    ("header", "topic", "typed", "shown"),
    [
        ("Share", "", "16.00%|8.00%|2.00%", "16%|8%|2%"),
        ("Price", "", "$2.50|$3.10|$4.00", "$2.50|$3.10|$4.00"),
        ("value", "", "0.7|0.2|0.1", "70%|20%|10%"),
        ("value", "", "0.7|0.4|0.1", "0.7|0.4|0.1"),
        ("rate", "Poverty by town", "0.187|0.134|0.2", "18.7%|13.4%|20.0%"),
        ("rate", "Interest rate by town", "0.25|0.75|0.35", "0.25|0.75|0.35"),
    ],
)
def test_figures(header, topic, typed, shown):
    rows = "; ".join(map(",".join, zip(TOWNS, typed.split("|"), strict=False)))
    assert printed(read(f"Town,{header}; {rows}", topic), 1) == shown.split("|")


@pytest.mark.parametrize(
    ("typed", "topic", "shown", "said"),
    [
        ("Storm Ada: (Wales),Storm Bea: (Wales)", "Searches for storms", "Ada,Bea", "Wales"),
        ("Age · Young,Age · Old", "Cycling by age", "Young,Old", ""),
        ("Number of cats,Number of dogs", "Pets", "Cats,Dogs", ""),
        ("maleBar,femaleBar", "People", "Male,Female", ""),
        ("Salad bar,Juice bar", "Takings", "Salad bar,Juice bar", ""),
        ("Men not insured,Women not insured", "The insured", "Men not insured,Women not insured", ""),
        ("Product A,Product B", "Product sales", "Product A,Product B", ""),
        ("SalePrice,PayPal", "Homes", "Sale price,PayPal", ""),
        (
            "For (Pollster (2011)),Against (Pollster (2011))",
            "Views",
            "For,Against",
            "Source: Pollster (2011)",
        ),
        ("April to June 2013,April to June 2014", "Sales", "Apr–Jun 2013,Apr–Jun 2014", ""),
    ],
)
def test_headers(typed, topic, shown, said):
    document = read(f"Town,{typed}; Alder,13,14; Birch,25,21", topic)
    (table,) = document.tables
    assert (headers(document), table.title + "".join(table.notes)) == (shown.split(","), said)
    assert [column.name for column in table.columns[1:]] == typed.split(",")


@pytest.mark.parametrize(
    ("header", "codes", "shown"),
    [
        ("State", "CA DE GA", "California|Delaware|Georgia"),
        ("Country", "CA DE GA", "Canada|Germany|Gabon"),
        ("Country", "FRA PER KEN", "France|Peru|Kenya"),
        ("Team", "CA DE GA", "CA|DE|GA"),
        ("Country", "FRA GER SUI", "FRA|GER|SUI"),
    ],
)
def test_codes_of_places(header, codes, shown):
    rows = "; ".join(f"{code},{n}5" for n, code in enumerate(codes.split(), 1))
    assert printed(read(f"{header},Sales; {rows}"), 0) == shown.split("|")


def test_quotes():
    assert tidy("""It's 'new' in the '90s, "they" say""") == "It’s ‘new’ in the ’90s, “they” say"
    assert tidy("""5'11" or 6'2\"""") == """5'11" or 6'2\""""


def test_orders():
    assert read("Town,Reading 1,Reading 2,Reading 3; Ash,14,25,16").tables[0].column_order == "ordinal"
    document = read("Answer,Share; Not very calm,9%; Very calm,50%; Not at all calm,11%; Somewhat calm,30%")
    assert printed(document, 1) == ["50%", "30%", "9%", "11%"]


def test_a_column_that_only_gives_the_sign_is_dropped():
    document = read("Metric,Change (%),Direction; Returns,12,Decrease; Sales,40,Increase; Visits,9,Increase")
    assert (roles(document), printed(document, 1)) == (["label", "value"], ["−12%", "+40%", "+9%"])
    assert load(document.model_dump(mode="json")).document == Document.model_validate(document.model_dump())


def test_a_constant_column_is_a_line():
    text = "town,ceo,median\n" + "\n".join(f"{town},£900,£{200 + 7 * n}" for n, town in enumerate(TOWNS))
    first = interpret(loaded := load(text), "Pay of CEOs")
    assert (first.tables[0].rows[-1].kind, printed(first, 0)[-1], printed(first, 1)[-1]) == (
        "target",
        "CEO",
        "£900",
    )
    assert interpret(load(text), "Pay of CEOs", first.reading, first.shape).tables == first.tables
    assert source_rows(loaded, first, CellRef(0, 8, 1), "Pay of CEOs") == list(range(8))
    assert len(read(text, shape=Shape(all=True)).tables[0].columns) == 3


def test_the_world_stays_among_lines_of_rates():
    names = ["Peru", "Chile", "World", "Kenya", "Nepal"]
    rows = (
        f"{name},{year},{10 + n + year % 3}" for n, name in enumerate(names) for year in range(2000, 2020)
    )
    (table,) = read("Entity,Year,Obesity (%)\n" + "\n".join(rows), "Obesity over time").tables
    assert [column.name for column in table.columns if column.kind == "average"] == ["World"]


def test_a_population_beside_its_events_is_left_out():
    text = "Year,Falls,Burns,Crew size; " + "; ".join(
        f"{2000 + n},{n * 7 % 9},{n * 5 % 8},{900 + n * n}" for n in range(14)
    )
    assert "Not drawn: “Crew size” (--columns, or --all)." in read(text, "Injuries").assumptions
    assert len(read(text, "Injuries and crew size").tables[0].columns) == 4


def _orders():
    draw = random.Random(3)
    return pandas.DataFrame(
        {
            "Timestamp": [1_700_000_000 + 9_000 * n for n in range(9_000)],
            "Town": draw.choices([*TOWNS, None], k=9_000),
            "Revenue": draw.choices([1.5, 20.25, None, 300], k=9_000),
        }
    )


@pytest.mark.parametrize("saved", [lambda f: f, lambda f: f.to_csv(index=False), lambda f: f.to_parquet()])
def test_packed_rows_are_those_that_were_given(saved):
    frame = _orders()
    loaded = load(saved(frame))
    (table,) = interpret(loaded, "Revenue by town").tables
    totals = {table.label(r): row.cells[1].quantity.value for r, row in enumerate(table.rows)}
    assert totals == frame.groupby("Town").Revenue.sum().to_dict()
    assert (loaded.row_count, loaded.blocks[0].rows[4_000].cells[0]) == (9_000, "2025-01-04 14:13:20")


def test_a_damaged_parquet_file_prints_nothing(capfd):
    _orders().to_parquet(file := io.BytesIO())
    data = file.getvalue()
    with pytest.raises(InputError, match="damaged"):
        load(data[:10] + b"\xff" * 3_000 + data[3_010:])
    assert capfd.readouterr().err == ""


def test_the_top_rows_are_those_of_the_latest_year():
    rows = "; ".join(
        f"Town {chr(65 + n // 26)}{chr(97 + n % 26)},{500 - n},{n * 3},{n * 4 - 500}" for n in range(70)
    )
    (table,) = read(f"town,2014_thefts,2015_thefts,change; {rows}", "Thefts, 2014 and 2015").tables
    assert min(row.cells[2].quantity.value for row in table.rows) == 55 * 3
    assert table.notes == ("Ranked by 2015 thefts.",)


def test_rows_that_lack_the_year_drawn_are_named():
    text = "Town,2018,2019; Alder,900,; Birch,20,25; Cedar,30,31; Dale,5,"
    notes = read(text, shape=Shape(columns=["2019"])).tables[0].notes
    assert notes == ("No 2019 figure for Alder or Dale.",)
    notes = read(text + "; Elm,7,; Fir,8,9", shape=Shape(columns=["2019"])).tables[0].notes
    assert notes == ("No figure: Alder, Dale and Elm.",)


def test_links_become_a_source_and_parts_of_100_percentages():
    rows = "; ".join(
        f"{town},{n}0.5,{9 - n}9.5,https://example.org/{n}" for n, town in enumerate(TOWNS[:3], 1)
    )
    document = read(f"Town,Bus,Car,source; {rows}")
    assert (document.tables[0].notes, len(roles(document))) == (("Source: example.org",), 3)
    assert printed(document, 1) == ["10.5%", "20.5%", "30.5%"]


def test_labels_that_say_too_little_or_too_much():
    assert printed(read("Number of children,Count; 0,4; 1,39; 2,16"), 0) == [
        "0 children",
        "1 child",
        "2 children",
    ]
    starred = "Method,Share; Phone**,30%; Post,7%"
    assert printed(read(starred), 0) == ["Phone", "Post"]
    assert printed(read(f"{starred}; ** With mobiles"), 0) == ["Phone**", "Post"]


def test_a_running_share_gets_no_marks():
    assert roles(read("Fault,Count,Cumulative %; Late,60,60; Cold,30,90; Wrong,10,100"))[2] == "text"


def test_a_degree_keeps_the_words_that_say_what_it_grades():
    table = "Habit,Low income,High income; Smokes,31,12; Cycles,8,19"
    assert headers(read(table, "Habits by income"))[-2:] == ["Low income", "High income"]
