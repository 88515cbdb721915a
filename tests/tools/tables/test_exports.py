"""Files as other programs and statistics offices write them."""

import datetime
import io
import zipfile

import openpyxl
import pandas
import polars
import pytest

from showtable.tools.errors import InputError
from showtable.tools.tables.limits import check_document
from showtable.tools.tables.read import read_table
from showtable.tools.tables.shape.model import Shape
from tests.fakes.tables import labels, names, texts, values


def only(source, **options):
    (table,) = read_table(source, **options).tables
    return table


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Item,Price\nTea,£3\nCake,£4"),
        ("cp1252", "Ville,Prix (€)\nBéziers,12\nSète,3"),
        ("cp1250", "Miasto,Ludność\nŁódź,3\nKraków,5"),
        ("cp1251", "Город,Население\nМосква,13\nОмск,1"),
        ("cp949", "도시,인구\n서울,9\n부산,3"),
    ],
)
def test_a_code_page_is_guessed_and_reported(encoding, text):
    document = read_table(text.encode(encoding))
    assert document.tables == read_table(text).tables
    assert "--encoding" in document.assumptions[0]


def test_a_named_encoding_is_no_guess():
    document = read_table("City,Shops\nPlzeň,12".encode("cp1250"), encoding="cp1250")
    assert (labels(document.tables[0]), document.assumptions) == (["Plzeň"], ())


def test_a_stray_byte_does_not_garble_utf8():
    with pytest.raises(InputError, match="damaged"):
        read_table("Ville,N\nBéziers,1\nSète,2\nNîmes,3\nOrl".encode() + b"\xe9ans,4")


def test_polars_and_parquet():
    frame = polars.DataFrame(
        {
            "Day": [datetime.date(2024, 3, 1), datetime.date(2024, 3, 2)],
            "Rain": polars.Series([0.1, None], dtype=polars.Float32),
        }
    )
    frame.write_parquet(file := io.BytesIO())
    for source in (frame, frame.lazy(), file.getvalue()):
        assert texts(only(source)) == [["2024-03-01", "0.1"], ["2024-03-02", ""]]


def test_a_damaged_parquet_file():
    with pytest.raises(InputError, match="Parquet"):
        read_table(b"PAR1 nothing here PAR1")


def test_unix_times_as_pandas_writes_them():
    frame = pandas.DataFrame({"date": pandas.to_datetime(["2024-03-01", "2024-03-09"]), "n": [4, 5]})
    frame["date"] = frame["date"].astype("datetime64[ms]").astype("int64")
    assert labels(only(frame)) == ["2024-03-01", "2024-03-09"]
    assert values(only("Land,Population\nAsh,1411750000\nElm,1380004385")) == [1411750000, 1380004385]


def _workbook(rows, code):
    book = openpyxl.Workbook()
    for row in [("Shop", "Sales"), *rows]:
        book.active.append(row)
        book.active.cell(book.active.max_row, 2).number_format = code
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_faithful_format_is_printed_over_the_stored_value():
    document = read_table(_workbook([("Ash", 1234.56), ("Elm", 0.44)], "$#,##0"))
    check_document(document)
    assert texts(document.tables[0]) == [["Ash", "$1,235"], ["Elm", "$0.44"]]
    assert values(document.tables[0]) == [1234.56, 0.44]


def test_sums_use_stored_values():
    shape = Shape.model_validate(
        {"by": [{"column": "Shop"}], "summary": {"operation": "sum", "column": "Sales"}}
    )
    rows = [("Ash", 100.25), ("Ash", 100.125), ("Elm", 50)]
    assert values(only(_workbook(rows, "0"), shape=shape)) == pytest.approx([200.375, 50])


def test_open_document():
    def cell(kind, shown, extra=""):
        return f'<t:table-cell o:value-type="{kind}" {extra}><x:p>{shown}</x:p></t:table-cell>'

    rows = [
        cell("string", "Shop") + cell("string", "Share") + cell("string", "Rent"),
        cell("string", "Ash<x:s/>Lane")
        + cell("percentage", "25,6 %", 'o:value="0.2564"')
        + cell("currency", "1.200 €", 'o:value="1200" o:currency="EUR"')
        + '<t:table-cell t:number-columns-repeated="16000"/>',
    ]
    spaces = {"o": "office", "t": "table", "x": "text"}
    declared = " ".join(
        f'xmlns:{p}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for p, n in spaces.items()
    )
    body = "".join(f"<t:table-row>{row}</t:table-row>" for row in rows)
    body += '<t:table-row t:number-rows-repeated="1048000"><t:table-cell/></t:table-row>'
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", f'<o:d {declared}><t:table t:name="A">{body}</t:table></o:d>')
    table = only(file.getvalue())
    assert (labels(table), values(table)) == (["Ash Lane"], [25.64, 1200])
    assert [column.unit for column in table.columns[1:]] == ["%", "€"]


def test_flags_are_not_scales():
    table = only("unit,geo\\time\t2020 \t2021 \nNR,AT\t8310 b\t8400 p\nNR,EL\t9100 \t: c")
    assert (labels(table), values(table)) == (["Austria", "Greece"], [8310, 8400, 9100, None])
    assert values(only("Firm,Users\nAsh,1.2 b\nElm,900000000")) == [1.2e9, 9e8]


def test_details_above_a_series_with_no_header():
    document = read_table("Title,Growth\nCode,XY\nUnit,%\nReleased,in March\n1990,0.6\n1991,-1.4")
    (table,) = document.tables
    assert (document.title, values(table), table.columns[1].unit) == ("Growth", [0.6, -1.4], "%")


def test_a_two_row_header_above_a_section():
    table = only(",,Age,\n,,Young,Old\nHow often?,,,\n,Daily,3%,4%\n,Never,5%,6%")
    assert names(table)[-2:] == ["Young", "Old"]


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("Figures in £ millions\nYear,Sales\n2020,4\n2021,5", "£ mn"),
        ("Sales are shown in millions of dollars.\n\n|Year|Sales|\n|-|-|\n|2020|4|", "$ mn"),
        ("<p>All amounts in thousands of euros.</p><table><tr><th>Y<th>Sales<tr><td>A<td>4</table>", "€ k"),
        ("Sales are in line with the plan.\n\n|Year|Sales|\n|-|-|\n|2020|4|", ""),
    ],
)
def test_a_sentence_gives_the_unit(text, unit):
    assert only(text).columns[1].unit == unit


def test_ten_squared_or_a_footnote():
    assert values(only("Dish,Cells\nA,10²\nB,7")) == [100, 7]
    assert values(only("Dish,Cells\nA,10²\nB,7\n² Counted twice.")) == [10, 7]


def test_a_first_row_that_may_be_either():
    assert names(only("Country,2019\nPeru,1500\nChad,900")) == ["Country", "2019"]
    with pytest.raises(InputError, match="header or a row"):
        read_table("Ada,2019\nBo,1500\nCy,900")


def test_a_long_report_with_one_small_table():
    prose = ("## Part\n\n" + "Some *prose* to fill the line. " * 9 + "\n\n- this | that\n\n") * 1700
    document = read_table(f"# Report\n\n{prose}## Sales\n\n|A|B|\n|-|-|\n|x|1|\n\n{prose}")
    check_document(document)
    assert (document.title, document.tables[0].title, values(document.tables[0])) == ("Report", "Sales", [1])
    assert len(document.notes) < 10


@pytest.mark.parametrize(
    ("text", "mark"), [("A;B\nx;1,5\ny;2", ","), ("A;B\nx;1.5\ny;2", "."), ('A,B\nx,"1,500"', ".")]
)
def test_decimal_mark(text, mark):
    assert read_table(text).decimal_mark == mark


@pytest.mark.parametrize(
    ("dates", "said"),
    [
        ("03/01/2024 03/02/2024 03/03/2024", "“03/03/2024” is read as a date in March"),
        ("01/01/2024 02/01/2024 03/01/2024", "“03/01/2024” is read as a date in March"),
        ("01/03/2024 02/03/2024 13/03/2024", ""),
    ],
)
def test_a_guess_between_day_and_month_is_reported(dates, said):
    document = read_table("Date,Sold\n" + "".join(f"{day},7\n" for day in dates.split()))
    assert "".join(document.assumptions).partition(" (")[0] == said
    assert 2024.16 < document.tables[0].rows[-1].time < 2024.2
