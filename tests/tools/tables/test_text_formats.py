"""Markdown, delimited text, HTML and JSON."""

import json

import pytest

from showtable.tools.errors import InputError
from showtable.tools.tables.read import read_each, read_table
from showtable.tools.tables.write import to_markdown
from tests.fakes.tables import labels, markdown, names, table_of, texts, values

FRUIT = "Fruit,Sold\nFig,3\nCrème,12\n"
REPORT = f"""# Market day

We counted for 3 hours.

## Fruit
{markdown("Kind|Sold; Fig|3; Yam|12")}

*Source: the till*

**Nuts**

{markdown("Kind|Sold; Cob|7; Pecan|1")}

### Next time
- More scales
- Fewer bags
"""


def _read(source):
    (table,) = read_table(source).tables
    return table


@pytest.mark.parametrize(
    "source",
    [
        FRUIT.replace("\n", "\r\n"), FRUIT.replace("\n", "\r"), FRUIT.replace(",", ", "),
        FRUIT.replace(",", ";"), FRUIT.replace(",", "\t"), FRUIT.replace(",", "|"),
        FRUIT.replace("\n", ",\n") + ",,\n,,\n", "sep=;\n" + FRUIT.replace(",", ";"),
        f"```csv\n{FRUIT}```\n", FRUIT.replace("è", "e\u0300"),
        FRUIT.replace("Fig", "\x1b[31mFig\x1b[0m\0"), FRUIT + "Fruit,Sold\n",
        ",Fruit,Sold\n0,Fig,3\n1,Crème,12", ",,\n,Fruit,Sold\n,Fig,3\n,Crème,12",
        *(FRUIT.encode(e) for e in ("utf-8-sig", "utf-16", "utf-32", "utf-16-le")),
        "| Fruit | Sold |\n| Fig | 3 |\n| Crème | 12 |",
        "> Fruit | Sold\n> --|--\n> Fig | 3\n> Crème | 12",
        "| Fruit | Sold |\n\n|---|---|\n\n| Fig | 3 |\n\n| Crème | 12 |",
        "| | |\n|-|-|\n| **Fruit** | **Sold** |\n| [Fig](a) | `3` |\n| _Crème_ | <b>12</b> |",
        "+--+--+\n| Fruit | Sold |\n+==+==+\n| Fig | 3 |\n+--+--+\n| Crème | 12 |\n+--+--+",
        "Fruit   Sold\n-----   ----\nFig        3\nCrème     12", "Fruit,Sold\n,-\nFig,3\nCrème,12",
        "<tr><td>Fruit<td>Sold<tr><td>Fig<td>3<tr><td>Cr&egrave;me<td>12",
        '[{"Fruit": "Fig", "Sold": 3}, {"Sold": 12.0, "Fruit": "Crème"}]',
        '{"Fruit": "Fig", "Sold": 3}\n{"Fruit": "Crème", "Sold": "12"}\n',
        '{"Fruit": ["Fig", "Crème"], "Sold": [3, 12]}', '[["Fruit", "Sold"], ["Fig", 3], ["Crème", 12]]',
        '{"Fruit": {"0": "Fig", "1": "Crème"}, "Sold": {"0": 3, "1": 12}}',
        '{"columns": ["Fruit", "Sold"], "index": [0, 1], "data": [["Fig", 3], ["Crème", 12]]}',
        '{"data": [{"Fruit": "Fig", "Sold": 3}, {"Fruit": "Crème", "Sold": 12}]}',
    ],
)  # fmt: skip
def test_every_spelling_reads_alike(source):
    assert read_table(source) == read_table(FRUIT)


def test_a_json_file_may_keep_its_code_fence():
    fenced = b'```json\n{"Fruit": ["Fig", "Cr\\u00e8me"], "Sold": [3, 12]}\n```\n'
    assert read_table(fenced, name="t.json") == read_table(FRUIT)


def test_a_row_of_units_may_have_gaps():
    (table,) = read_table("Shop,Sales,Share,Staff\n,$,,-\nAsh,12,5%,3\nElm,9,7%,4").tables
    assert [column.name for column in table.columns] == ["Shop", "Sales ($)", "Share", "Staff"]
    assert len(table.rows) == 2


def test_a_str_is_never_a_path(tmp_path):
    (tmp_path / "t.csv").write_text(FRUIT, encoding="utf-8")
    with pytest.raises(InputError, match="No table"):
        read_table(str(tmp_path / "t.csv"))


def test_a_report_keeps_its_headings_sources_and_lists():
    document = read_table(REPORT)
    assert document.title == "Market day"
    assert [(table.title, table.notes) for table in document.tables] == [
        ("Fruit", ("Source: the till",)),
        ("Nuts", ("Next time: More scales; Fewer bags",)),
    ]
    assert [(each.title, values(each.tables[0])) for each in read_each(REPORT)] == [
        ("Fruit", [3, 12]),
        ("Nuts", [7, 1]),
    ]


@pytest.mark.parametrize(
    ("source", "titles"),
    [
        (
            markdown("### Fruit|; Kind|Sold; Fig|3; ### Nuts|; **Kind**|**Bags**|**Jars**; Cob|7|1"),
            ["Fruit", "Nuts"],
        ),
        (markdown("Fruit|Sold; Fig|3") + "\n" + markdown("Nut|Bags; Cob|7"), ["", ""]),
        (markdown("Fruit|Sold; Fig|3; Nut|Sold; Cob|7"), ["", ""]),
        ("Fruit\nKind,Sold\nFig,3\n\nNuts\nKind,Bags\nCob,7", ["Fruit", "Nuts"]),
        ("Fruit,Sold,,Nut,Bags\nFig,3,,Cob,7", ["", ""]),
        ('{"Fruit": [{"Kind": "Fig", "Sold": 3}], "Nuts": [{"Kind": "Cob", "Bags": 7}]}', ["Fruit", "Nuts"]),
        (
            f"<caption>Fruit</caption>\n{markdown('K|N; Fig|3')}\n\n<table><caption>Nuts</caption>"
            "<tr><th>K<th>N<tr><td>Cob<td>7</table>",
            ["Fruit", "Nuts"],
        ),
    ],
)
def test_several_tables(source, titles):
    tables = read_table(source).tables
    assert [(t.title, labels(t), values(t)[0]) for t in tables] == [
        (titles[0], ["Fig"], 3),
        (titles[1], ["Cob"], 7),
    ]


def test_figures_typed_once_for_a_group_are_not_given_to_its_first_row():
    outer, inner = read_table(
        markdown("View|All|How|Part; Up|56%|A lot|15%; ||A little|41%; Flat|44%|-|-")
    ).tables
    assert (labels(outer), values(outer)) == (["Up", "Flat"], [56, 44])
    assert (labels(inner), values(inner), inner.groups) == (["A lot", "A little"], [15, 41], ["Up"])


def test_cells_past_the_header_are_kept():
    assert texts(table_of("Fruit|Sold; Fig|3|ripe; Yam|4")) == [["Fig", "3", "ripe"], ["Yam", "4", ""]]


def test_only_markup_is_removed():
    typed = [
        "CATI**",
        "snake_case_name",
        "List<T>",
        "<5 min",
        "Don\\'t",
        "a &amp; b",
        "1. First",
        "#1 perk",
        "x<br>y",
    ]
    shown = ["CATI**", "snake_case_name", "List<T>", "<5 min", "Don't", "a & b", "1. First", "#1 perk", "x y"]
    source = "|Name|N|\n|-|-|\n" + "\n".join(f"|{text}|1|" for text in typed)
    assert labels(_read(source)) == shown


def test_two_figures_in_a_cell_do_not_run_together():
    assert values(table_of("Fruit|Sold; Fig|12<br>300; Yam|4; Cob|5")) == [None, 4, 5]


def test_remarks_typed_as_rows_become_notes():
    table = table_of("Car|Share; Ash*|60; Elm|40; * Revised.|; **Summary**|; - Sales: -4%|; - Fleet: 16%|")
    assert (labels(table), table.notes) == (
        ["Ash*", "Elm"],
        ("* Revised.", "Summary: Sales: -4%; Fleet: 16%"),
    )


def test_export_details_become_notes():
    table = _read("Report,Stall\nExported,2024-05-01\nRows,2\n\nFruit,Sold,Left\nFig,3,1\nYam,4,2")
    assert (labels(table), table.notes) == (["Fig", "Yam"], ("Exported: 2024-05-01", "Rows: 2"))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Fig,3\nYam,4", ["", ""]),
        ("Shop,2020,2021\nAsh,3,4", ["Shop", "2020", "2021"]),
        ("Size,1,2,3\nAsh,9,4,7", ["Size", "1", "2", "3"]),
        ("Fruit,Weight,Price\n,kg,€\nFig,3,4", ["Fruit", "Weight (kg)", "Price (€)"]),
        (
            ",Fruit,,Nuts,\nShop,Sold,Left,Sold,Left\nAsh,1,2,3,4",
            ["Shop", "Fruit · Sold", "Fruit · Left", "Nuts · Sold", "Nuts · Left"],
        ),
        ("Sold\n3\n1,5\n7", ["Sold"]),
    ],
)
def test_headers(source, expected):
    assert names(_read(source)) == expected


def test_a_saved_encyclopedia_page():
    document = read_table("""<html><body><table class="navbox"><tr><td>Home<td>1</table>
        <h2>Bridges<span class="mw-editsection">[edit]</span></h2>
        <table class="wikitable sortable">
        <tr><th rowspan=2>County<th rowspan=2>Bridge<th colspan=2>Span<th rowspan=2>Opened<th rowspan=2>Notes
        <tr><th>m<th>ft
        <tr><td rowspan=2>Ashshire<th><img alt="" src=x> <a href=x>Tall Bridge</a>
            <td><span style="display: none">0001410</span>1,410<sup class="reference">[1]</sup>
            <td>4,626<td>1981<td>Longest for 16 years.<style>.a{}</style>
        <tr><th>Low Bridge<td>298<td>978<td>c. 1890<td>
        <tr><td>Elmshire<th>Old Bridge<td colspan=2>Unknown<td>1779<td>Cast iron
        </table><p>Note: spans are rounded.</p><p>Other text.</p></body></html>""")
    (table,) = document.tables
    assert (document.title, table.notes) == ("Bridges", ("Note: spans are rounded.",))
    assert [row.group for row in table.rows] == ["Ashshire", "Ashshire", "Elmshire"]
    assert labels(table) == ["Tall Bridge", "Low Bridge", "Old Bridge"]
    assert [(table.columns[c].name, table.columns[c].unit) for c in table.value_columns] == [
        ("Span (m)", "m"),
        ("Span (ft)", "ft"),
    ]
    assert values(table) == [1410, 4626, 298, 978, None, None]


def test_a_number_merged_across_columns_counts_once():
    table = _read("<table><tr><th>Shop<th>May<th>June<tr><td>Ash<td colspan=2>9<tr><td>Elm<td>1<td>2</table>")
    assert values(table) == [9, None, 1, 2]


def test_json_keeps_nested_fields_and_what_surrounds_the_records():
    records = [
        {"kind": "Fig", "sold": {"am": 0.1 + 0.2, "pm": None}},
        {"kind": "Yam", "sold": {"am": 2, "pm": 5}},
    ]
    document = read_table(json.dumps({"title": "Stall", "updated": "May", "rows": records}))
    assert (document.title, document.notes) == ("Stall", ("updated: May",))
    assert names(document.tables[0]) == ["kind", "sold · am", "sold · pm"]
    assert texts(document.tables[0]) == [["Fig", "0.3", ""], ["Yam", "2", "5"]]


@pytest.mark.parametrize(
    "source", [REPORT, markdown("Item|N; **Fruit**|; a \\| b|1; 5 \\* 3 \\* 2|2; **Nuts**|; \\_x\\_|3")]
)
def test_markdown_for_prompts_reads_back_the_same(source):
    before = read_table(source)
    after = read_table(to_markdown(before))
    assert [table.rows for table in after.tables] == [table.rows for table in before.tables]
