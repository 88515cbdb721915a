"""Workbooks and DataFrames."""

import io
from datetime import datetime, time, timedelta

import openpyxl
import pandas as pd
import pytest

from showtable.tools.errors import InputError
from showtable.tools.tables.formats.excel_format import show
from showtable.tools.tables.read import read_each, read_table
from tests.fakes.tables import labels, names, texts, values

MOMENT = datetime(2024, 3, 5, 14, 7, 9)


def _book(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def _saved(book):
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.1 + 0.2, "General", "0.3"), (0.07, "0.0%", "7.0%"), (2.5, "0", "3"), (1.005, "0.00", "1.01"),
        (1234.5, "#,##0.00", "1,234.50"), (-1234, "#,##0;(#,##0)", "(1,234)"), (-5, "0;[Red]0", "-5"),
        (-0.001, "0.0", "0.0"), (1234.5, '#,##0.00\\ "€"', "1,234.50 €"), (-9, "[$£-809]#,##0", "-£9"),
        (1_250_000, '0.0,,"M"', "1.3M"), (45_000, '#,##0,"k"', "45k"), (12345, "0.00E+00", "1.23E+04"),
        (42, "00000", "00042"), (5551234, "000-0000", "555-1234"), (0.04, "+0%;-0%", "+4%"),
        (1.5, "0.##", "1.5"), (2e6, '[>=1000000]0,,"M";[>=1000]0,"K";0', "2M"),
        (900, '[>=1000000]0,,"M";[>=1000]0,"K";0', "900"),
        (-12, '_($* #,##0_);_($* (#,##0);_($* "-"_)', "$(12)"),
        (0, '_($* #,##0_);_($* (#,##0);_($* "-"_)', "$0"), (7, "0;0;;", "7"), (0, "0;0;;", "0"),
        (True, "General", "TRUE"), (3, 'General" kg"', "3 kg"), (MOMENT, "mmm yyyy", "Mar 2024"),
        (MOMENT, "dddd d mmmm yy", "Tuesday 5 March 24"),
        (MOMENT, "dd/mm/yyyy hh:mm", "05/03/2024 14:07"), (MOMENT, "mm-dd-yy", "2024-03-05"),
        (MOMENT, "[$-409]h:mm AM/PM", "2:07 PM"), (time(0, 4, 30), "mm:ss", "04:30"),
        (timedelta(hours=26, minutes=5), "[h]:mm", "26:05"),
    ],
)  # fmt: skip
def test_number_formats(value, code, text):
    assert show(value, code) == text


def test_merged_headers_titles_and_groups():
    rows = [
        ["Harvest"],
        ["Farm", "Crop", "Weight (kg)"],
        [None, None, 2022, 2023],
        ["Ash", "Figs", 1.234, 2],
        [None, "Yams", 3, 4],
    ]
    book = _book(Data=rows)
    for cells in ("A1:D1", "A2:A3", "B2:B3", "C2:D2", "A4:A5"):
        book["Data"].merge_cells(cells)
    document = read_table(_saved(book))
    (table,) = document.tables
    assert document.title == "Harvest"
    assert [(c.unit, c.time) for c in table.columns[2:]] == [("kg", 2022), ("kg", 2023)]
    assert (table.groups, labels(table), values(table)) == (["Ash"], ["Figs", "Yams"], [1.234, 2, 3, 4])


def test_sheets():
    data = _saved(
        _book(About=[["Counted by hand"]], Fruit=[["K", "N"], ["Fig", 3]], Nuts=[["K", "N"], ["Cob", 7]])
    )
    assert read_table(data).title == "Fruit"
    assert values(read_table(data, sheet="nuts").tables[0]) == [7]
    assert [document.title for document in read_each(data)] == ["Fruit", "Nuts"]
    with pytest.raises(InputError, match=r"no sheet .*About, Fruit, Nuts"):
        read_table(data, sheet="Roots")


def test_what_is_hidden_stays_hidden():
    book = _book(
        Private=[["K", "N"], ["Pay", 1]],
        Data=[["K", "Pay", "N"], ["Ada", 90, 3], ["Bo", 80, 4], ["Cy", 70, 5]],
    )
    book["Private"].sheet_state = "hidden"
    book.active = 1
    book["Data"].column_dimensions["B"].hidden = book["Data"].row_dimensions[3].hidden = True
    (table,) = read_table(_saved(book)).tables
    assert (texts(table), table.notes) == ([["Ada", "3"], ["Cy", "5"]], ("Hidden rows not shown: 1.",))


def test_a_formula_with_no_result_is_not_taken_for_a_blank():
    with pytest.raises(InputError, match="Data!B3 has no saved result"):
        read_table(_saved(_book(Data=[["K", "N"], ["Fig", 3], ["Yam", "=B2*2"]])))


def test_frame_with_gaps_dates_and_narrow_floats():
    frame = pd.DataFrame(
        {"Rain": pd.array([0.1, None], dtype="float32"), "Days": pd.array([None, 3], dtype="Int64")},
        index=pd.to_datetime(["2024-01-31", "2024-02-29"]),
    )
    (table,) = read_table(frame).tables
    assert (texts(table), table.order) == ([["2024-01-31", "0.1", ""], ["2024-02-29", "", "3"]], "time")


def test_row_positions_are_not_labels_but_an_index_of_names_or_years_is():
    frame = pd.DataFrame({"Fruit": ["Fig", "Yam", "Cob"], "Sold": [3, 9, 5]})
    assert names(read_table(frame.sort_values("Sold")).tables[0]) == ["Fruit", "Sold"]
    assert read_table(frame.set_index("Fruit")["Sold"]) == read_table(frame)
    assert labels(read_table(pd.DataFrame({"Sold": [3, 9]}, index=[2020, 2021])).tables[0]) == [
        "2020",
        "2021",
    ]


def test_frame_with_several_levels():
    index = pd.MultiIndex.from_product([["East", "West"], ["Ash", "Elm"]], names=["Land", "Town"])
    columns = pd.MultiIndex.from_product([["Figs", "Yams"], ["sum"]])
    (table,) = read_table(pd.DataFrame([[1, 2]] * 4, index=index, columns=columns)).tables
    assert (names(table), table.groups) == (["Land", "Town", "Figs · sum", "Yams · sum"], ["East", "West"])
