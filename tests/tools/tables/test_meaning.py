"""Other inputs of each kind of trap, beside tables that only look like them."""

import pytest

from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.read import interpret, load
from tests.fakes.tables import markdown, values


def read(text, topic=""):
    return interpret(load(markdown(text)), topic, rules=False).tables[0]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Driver|Car|Points; Ada|1|400; Bo|44|230; Cy|16|200", "label id value"),
        ("Town|Car|Bus; Ash|51|20; Elm|44|31; Oak|16|9", "label value value"),
        ("Species|Number|Weight (kg); Fox|12|6; Deer|30|80", "label value value"),
        ("Patient|MRN|Stay; Ada|5512034|4; Bo|5519871|9; Cy|5520110|2", "label id value"),
        ("Round|Pick|Player|Caps; 1|11|Ada|3; 2|41|Bo|9; 3|52|Cy|1", "id id label value"),
        ("Driver|Spa|Monza|Points; Ada|1|Ret|25; Bo|DNF|2|18; Cy|3|4|27", "label text text value"),
        ("Group|Yes %|Respondents; Ash|40|1200; Elm|55|800", "label value base"),
        ("Answer|n|%; Yes|30|75; No|10|25", "label value value"),
        ("Mix|N|P|K; Ash|12|4|8; Elm|20|9|3", "label value value value"),
        ("Party|Support|MoE; Ash|40|3; Elm|55|2.5", "label value spread"),
        ("Year|Mean|Lower|Upper; 2020|5|4|6; 2021|6|5|9", "label value text text"),
        ("Year|Middle|Lower|Upper; 2020|5|40|6; 2021|6|50|9", "label value value value"),
        ("Rep|Sales|Quota|% of quota; Ada|10|20|50%; Bo|40|50|80%", "label value target value"),
        ("Unit|Budget|Actual; Ash|10|20; Elm|40|50", "label target value"),
        ("Film|Budget|Gross; Ash|10|20; Elm|40|50", "label value value"),
        ("Unit|2023 Actual|2024 Budget; Ash|10|20; Elm|40|50", "label value value"),
        ("Shop|Sales|Hours; A|4|40; B|9|40; C|7|40; D|2|40; E|8|40", "label value text"),
    ],
)
def test_roles(text, roles):
    assert " ".join(column.role for column in read(text).columns) == roles


@pytest.mark.parametrize(
    ("last", "status"),
    [
        *(
            (label, "partial")
            for label in ("2024 YTD", "Jan-Mar 2024", "Q1 2024", "9M 2024", "2024 (6 months)")
        ),
        *((label, "forecast") for label in ("2024E", "2024 (proj.)", "2024 Plan")),
        ("2024 (revised)", "actual"),
    ],
)
def test_the_last_period(last, status):
    down = read(f"Year|Sales; 2022|100; 2023|120; {last}|40")
    across = read(f"Shop|Sales 2022|Sales 2023|Sales {last}; Ash|100|120|40; Elm|7|8|9")
    assert [(row.time, row.status) for row in down.rows[1:]] == [(2023, "actual"), (2024, status)]
    assert across.columns[-1].status == status
    assert across.column_order == "time" or status == "actual"


@pytest.mark.parametrize(
    ("rows", "kinds"),
    [
        ("Fruit|90; Figs|50; Pears|40; Veg|35; Leeks|20; Kale|15", "parent item item parent item item"),
        ("A|40; B|25; C|15; D|10; E|6; F|4", "item item item item item item"),
        ("EU|17; Germany|4; France|3; Japan|5", "parent item item item"),
        ("Europe|17; China|14; Japan|5", "item item item"),
        ("Texas|4.1; Ohio|3.6; Utah|2.8; United States|3.7", "item item item parent"),
        ("Texas|41; Ohio|36; Utah|28; Georgia|37", "item item item item"),
        ("Ash|92; Elm|12; Oak|28; Legal limit|5", "item item item target"),
        ("Ashmart|611; Elmco|242; Oaks|148; Target|107", "item item item item"),
    ],
)
def test_rows(rows, kinds):
    assert " ".join(row.kind for row in read(f"Area|Size; {rows}").rows) == kinds


@pytest.mark.parametrize(
    ("text", "topic", "measure", "better"),
    [
        ("Year|Ash|Elm|Oak; 2020|1|2|3; 2021|2|3|1; 2022|3|1|2", "", "rank", "lower"),
        ("Country|2020|2021; Ash|12|4; Elm|30|41", "Happiness index rank", "rank", "lower"),
        ("Country|2020|2021; Ash|12|4; Elm|30|41", "Ranking by medals won", "amount", None),
        ("Swimmer|Seconds; Ada|51.2; Bo|50.1; Cy|55", "100m freestyle", "amount", "lower"),
        ("Runner|Finish time; Ada|3:10:02; Bo|2:58:00", "", "amount", "lower"),
        ("Pos|Name|Score; 1|Ada|68; 2|Bo|71; 3|Cy|75", "", "rate", "lower"),
        ("Week|Parcels; 1|5; 2|9", "Parcels per week", "amount", None),
        ("Town|2023; Ash|5; Elm|9", "Thefts per 1,000 homes", "rate", None),
    ],
)
def test_measures(text, topic, measure, better):
    column = read(text, topic).columns[-1]
    assert (column.measure, column.better) == (measure, better)


@pytest.mark.parametrize(
    ("topic", "whole"),
    [
        ("Share of adults who smoke", False),
        ("Percentage of pupils passing", False),
        ("Unemployment rate", False),
        ("Share of sales by town", True),
        ("Share of sales from each town", True),
    ],
)
def test_percentages_that_make_a_hundred(topic, whole):
    assert is_whole(read("Town|Share; Ash|48%; Elm|30%; Oak|22%", topic), [0, 1, 2], [1]) is whole


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Site|Age; A|34; B|999; C|41; D|999", [34, None, 41, None]),
        ("Site|Depth; A|3.4; B|-99.9; C|4.1", [3.4, None, 4.1]),
        ("Site|Seats; A|340; B|999; C|41", [340, 999, 41]),
        ("Site|Profit; A|34; B|-999; C|41", [34, -999, 41]),
    ],
)
def test_nines(text, found):
    assert values(read(text)) == found


def test_dates_beside_the_labels_are_placed():
    table = read("Task|Start|End; Dig|2024-01-01|2025-01-01; Sow|2023-01-01|")
    assert [[cell.time for cell in row.cells[1:]] for row in table.rows] == [[2024, 2025], [2023, None]]
