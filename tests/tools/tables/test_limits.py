"""Refusals, and the ways round the limit on values."""

import io
import math
import zipfile

import pytest

from showtable.tools.errors import InputError
from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.limits import Budget, check_document
from showtable.tools.tables.model import Cell, Document, Quantity, Row
from showtable.tools.tables.read import read_table
from tests.fakes.tables import labels, markdown, names, table_of, values


def _long(rows):
    return "Shop,Sales\n" + "".join(f"Shop {r},{r * 7919 % rows}\n" for r in range(rows))


def _zip(megabytes):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/big.xml", bytes(megabytes * 2**20))
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: " \n", "empty"),
        (lambda: "[]", "empty"),
        (lambda: "| A | B |\n|---|---|", "header but no data"),
        (lambda: "Well, it rained, and then, at 4, it stopped.\nSo, we left, slowly.", "No table"),
        (lambda: "Dear Ada, thanks\nWe sold 1,200 figs, which is a lot\nBest, Bo", "No table"),
        (lambda: "Pick one | or the other.", "No table"),
        (lambda: "<html><body><p>Hello, all</p></body></html>", "No table"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(50), "PNG image"),
        (lambda: bytes(range(1, 9)) * 50, "binary"),
        (lambda: 'A,B\n"Fig,3\nYam,4', 'quote before "Fig,3" is never closed'),
        (lambda: '[{"a": 1}, {"a": 2]', "JSON is not valid at line 1"),
        (lambda: '{"Fig": 1, "Fig": 2}', "twice"),
        (lambda: "[" * 100_000, "nested"),
        (lambda: '[{"a":' * 20 + "1" + "}]" * 20, "nested"),
        (lambda: "<table><tr><td>" + "<div>" * 5000 + "a<tr><td>b", "nested"),
        (lambda: _zip(1), "not an xlsx workbook"),
        (lambda: _zip(101), "100 MB.*CSV"),
        (lambda: "a,1\n" * 13_200_000, "50 MB"),
        (lambda: _long(5001), "5,001 values.*--top N or --columns"),
        (lambda: _long(50_000), "5,000 values.*--top N or --columns"),
        (lambda: "A,B\n" + "x" * 6000 + ",1", "cell has 6,000 characters"),
        (lambda: "A,B\n" + "x" * 600_000 + ",1", "A cell has"),
        (lambda: "A,B\n" + ("x" * 4000 + ",1\n") * 300, "characters of text"),
        (lambda: "<table><tr><th colspan=999999999>A<tr><td>1</table>", "colspan of 999,999,999"),
        (lambda: "<table>" + "<tr><td colspan=1000 rowspan=1000>A<td>1" * 1000, "15,000,000 cells"),
        (lambda: "A" + ",b" * 6000 + "\n" + "x,1\n" * 3000, "15,000,000 cells"),
        (lambda: [1, 2], "not list"),
    ],
)
def test_refusal_is_one_line_that_names_the_cause(make, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read_table(make())
    assert "\n" not in str(refusal.value)


def test_a_sheet_has_a_limit_of_its_own():
    Budget().foresee(1_600_000)
    with pytest.raises(InputError, match=r"1,500,000 cells\. Save it as CSV"):
        Budget.for_sheet().foresee(1_600_000)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"t\.csv: Cannot read"):
        read_table(tmp_path / "t.csv")


def test_the_limit_itself_is_allowed():
    assert len(values(read_table(_long(5000)).tables[0])) == 5000


def test_top_works_past_the_limit():
    (table,) = read_table(_long(30_000), top=3).tables
    assert sorted(values(table)) == [29_997, 29_998, 29_999]
    assert table.computed == "top 3 of 30,000"


def test_columns_work_past_the_limit():
    source = (
        "Shop,"
        + ",".join(f"C{c}" for c in range(60))
        + "".join(f"\nShop {r}" + f",{r}" * 60 for r in range(500))
    )
    (table,) = read_table(source, columns=["c7", "C3"]).tables
    assert (names(table), len(table.rows)) == (["Shop", "C7", "C3"], 500)


def test_a_cut_table_is_not_a_whole():
    table = table_of("Way|Share; Bus|59%; Bike|1%; Car|40%; Total|100%", top=2)
    assert (labels(table), is_whole(table, [0, 1], [1])) == (["Bus", "Car"], False)
    table = table_of("Land|For|Against|Spoilt; Ash|59%|40%|1%", columns=["For", "Against"])
    assert not is_whole(table, [0], [1, 2])


def test_totals_and_leftovers_take_no_place_among_the_top():
    table = table_of("Shop|Sales; Ash|5; Elm|9; Oak|1; Others|20; Total sales|35", top=2)
    assert labels(table) == ["Ash", "Elm"]


def test_the_top_years_are_not_a_time_series():
    table = table_of("Year|Rain; 2019|9; 2020|2; 2021|7; 2022|8", top=3)
    assert (labels(table), table.order) == (["2019", "2021", "2022"], "none")


def test_a_cut_keeps_what_the_dropped_cells_showed():
    assert values(read_table("Ort;Menge\nNord;18.901\nSüd;742,25", top=1).tables[0]) == [18_901]
    assert values(table_of("Goal|Change|Direction|Cost; Waits|72|Decrease|4", columns=["Change"])) == [-72]


def test_top_ranks_by_the_first_column_asked_for():
    assert labels(table_of("Shop|Sales|Cost (£); Ash|9|1; Elm|2|5", top=1, columns=["cost"])) == ["Elm"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"columns": ["Sails"]}, "The columns are: Shop, Sales"),
        ({"top": 0}, "1 or more"),
        ({"sheet": "A"}, "xlsx"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        table_of("Shop|Sales; Ash|9", **options)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ((), "no data rows"),
        ((Row(cells=(Cell(text="a"),)),), "1 cells"),
        ((Row(cells=(Cell(text="a"), Cell(text="1", quantity=Quantity(value=math.inf)))),), "finite"),
        ((Row(cells=(Cell(text="a"), Cell(text="1", quantity=Quantity(value=1)))),) * 5001, "5,001 values"),
    ],
)
def test_a_document_from_elsewhere_is_held_to_the_same_limits(rows, cause):
    document = read_table("Shop,Sales\nAsh,9")
    check_document(document)
    with pytest.raises(InputError, match=cause):
        check_document(
            document.model_copy(update={"tables": (document.tables[0].model_copy(update={"rows": rows}),)})
        )


@pytest.mark.parametrize(
    "edit",
    [{"text": "14"}, {"text": "-41"}, {"text": "41k"}, {"text": "many"}, {"text": "40-42"},
     {"quantity": Quantity(value=4100)}],
)  # fmt: skip
def test_a_dump_whose_text_and_value_disagree_is_refused(edit):
    dump = read_table("Fruit,Sold\nFig,41\nYam,12").model_dump()
    dump["tables"][0]["rows"][0]["cells"][1].update(edit)
    with pytest.raises(InputError, match="which its text does not say"):
        check_document(Document.model_validate(dump))


@pytest.mark.parametrize(
    "text",
    [
        "Task|Time; Dig|2h; Sow|45 min; Mow|5m; Cut|30 min", "Peak|Height; Tor|5m; Ben|1.2 km; Law|3 km",
        "Shop|Sales ($m); Ash|$4m; Elm|12", "Shop|Change; Ash|▼ 3%; Elm|▲ 1-2%", "Star|Temperature; Ra|300K",
        "Shop|Change|Direction; Ash|72|Decrease; Elm|5|Increase", "Shop|Sales; Ash|1.234; Elm|12,5",
    ],
)  # fmt: skip
def test_a_dump_may_hold_whatever_the_reader_makes_of_a_cell(text):
    document = read_table(markdown(text))
    assert all(row.cells[1].quantity for row in document.tables[0].rows)
    check_document(document)
