"""Kinds, order and groups of rows, and wholes."""

from itertools import pairwise

import pytest

from showtable.tools.tables.infer.wholes import is_whole
from tests.fakes.tables import labels, table_of, texts, values


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Cost|£; Hall|30; Food|20; Total|50", "item item total"),
        ("Cost|£; Total spent|50; Hall|30; Food|20", "total item item"),
        ("地区|数量; 东|30; 西|20; 其他|5; 合计|55", "item item other total"),
        ("Eneo|Watu; Pwani|312; Ziwa|205; Mlima|101; Jumla|618", "item item item total"),
        ("Cost|£; Hall|30; Food|20; |50", "item item total"),
        ("Size|Share; S|5%; M|15%; L|30%; XL|50%", "item item item item"),
        ("Town|Shops; Ash|1; Elm|2; Oak|3; Yew|6", "item item item item"),
        ("Land|People; World|8,000; Ash|1,400; Elm|1,300", "total item item"),
        ("Land|Online; Ash|81%; World|35%; Elm|12%", "item average item"),
        ("Sector|Use; Total|41%; Shops|33%; Banks|50%", "average item item"),
        ("Group|For; All adults|74%; Young|85%; Old|66%", "average item item"),
        ("Film|Gross; Tide|90; Total Recoil|70; Ebb|20", "item item item"),
        ("Town|Rain; Ash|90; Elm|70; Mean|80; Std dev|10", "item item average aside"),
        ("Verdict|Share; Good|50%; Average|30%; Poor|20%", "item item item"),
        ("Land|Share; Ash|60%; Rest of Asia|40%; Total spending|$269 billion", "item other total"),
        ("Answer|Share; Yes|60%; No|30%; Don't know|10%", "item item other"),
        ("Year|Pupils; 2013|4; 2018|44; Increase (2013-2018)|40", "item item aside"),
        ("Spend|£; Travel|90; of which rail|40; Food|70", "item aside item"),
        ("Answer|%; Yes|60; No|40; Base|1,204", "item item aside"),
        ("Model|Speed; Base|12; Large|31; Huge|40", "item item item"),
        ("Party|Votes; Red|210; Blue|180; Majority|30; Turnout|390", "item item aside aside"),
        ("Rank|Land|Gold; 1|Ash|9; 2|Elm|4; Totals (2 entries)||14", "item item total"),
        ("Answer|Share; Very|15%; Quite|28%; Net for|43%", "item item total"),
        ("Metric|Value; Total staff|453; Average age|38; Other sites|4", "item item item"),
    ],
)
def test_row_kinds(text, kinds):
    assert " ".join(row.kind for row in table_of(text).rows) == kinds


@pytest.mark.parametrize(
    ("periods", "steps"),
    [
        ("2005, 2010, 2020", [5, 10]), ("2018, 2017, 2015", [-1, -2]), ("2014(E), 2015F, 2016*", [1, 1]),
        ("FY19, FY20, FY22", [1, 2]), ("2010-11, 2011-12, 2012-13", [1, 1]),
        ("1990–95, 1995–2000, 2000–05", [5, 5]), ("1999/00, 2000/01, 2001/02", [1, 1]),
        ("1980s, 1990s, 2000s", [10, 10]), ("2020年, 2021年", [1]),
        ("Q4 2019, Q1 2020, Q3 2020", [0.25, 0.5]), ("4Q12, 1Q13", [0.25]), ("Q419, Q120", [0.25]),
        ("2021-Q4, 2022Q1", [0.25]), ("H1 2021, H1 2022", [1]), ("Jun '16, Dec '16", [0.5]),
        ("09/2010, 03/2011", [0.5]), ("2011-12, 2012-03, 2012-06", [0.25, 0.25]),
        ("Oct-23, Jan-24, Apr-24", [0.25, 0.25]), ("Nov, Dec, Jan, Mar", [1, 1, 2]),
        ("März, Mai, Juni", [2, 1]), ("Fri, Sat, Sun, Mon", [1, 1, 1]),
        ("Week 3, Week 4, Week 10", [1, 6]), ("Q1, Q2, Q4", [1, 2]), ("09:00, 10:30", [1.5]),
        ("11am, 1pm", [2]), ("Jan 30, Jan 31, Feb 2", [1, 2]), ("2023-01-01, 2023-03-15", [0.2]),
        ("1 Jan 2023, 15 March 2023", [0.2]), ("01/01/2023, 15/03/2023", [0.2]),
        ("1/1/2023, 3/15/2023", [0.2]), ("01.01.2023, 15.03.2023", [0.2]),
        ("01/10/2022, 01/11/2022, 01/12/2022, 01/01/2023", [31 / 365, 30 / 365, 31 / 365]),
        ("2023-01-01T00:00:00Z, 2023-03-15 00:00", [0.2]),
    ],
)  # fmt: skip
def test_time_positions(periods, steps):
    table = table_of("When|Sold; " + "; ".join(f"{period}|7" for period in periods.split(", ")))
    assert table.order == "time"
    assert [b.time - a.time for a, b in pairwise(table.rows)] == pytest.approx(steps)


@pytest.mark.parametrize(
    ("names", "order"),
    [
        ("Under 18, 18-34, 35-54, 55+", "ordinal"),
        ("£19 or less, £20 – £35, £40 – £49, No free delivery", "ordinal"),
        ("Small, Medium, Large", "ordinal"),
        ("Never, Monthly, Weekly, Daily", "ordinal"),
        ("2017 and older, 2018, 2019", "ordinal"),
        ("2017, 2018, Last twelve months", "ordinal"),
        ("Not important, Somewhat important, Important, Very important", "ordinal"),
        ("Strongly agree, Agree, Neither, Disagree, Strongly disagree, Don't know", "rating"),
        ("Very poor, Poor, Fair, Good, Very good", "rating"),
        ("Much lower, Slightly lower, About the same, Slightly higher, Much higher", "rating"),
        ("Agree, Strongly disagree, Neutral, Strongly agree", "ordinal"),
        ("May, Ada, June", "none"),
        ("3M, Acme, 7-Eleven, Zenith, Orb", "none"),
        ("Yes, No", "none"),
    ],
)
def test_order(names, order):
    assert table_of("Answer|Count; " + "; ".join(f"{name}|7" for name in names.split(", "))).order == order


def test_a_rating_knows_its_good_pole():
    table = table_of("View|Share; Disagree|20%; Neutral|30%; Agree|40%; Other|10%")
    assert [row.tone for row in table.rows] == [-1, 0, 1, None]


@pytest.mark.parametrize(
    ("text", "groups", "expected"),
    [
        ("Land|Town|N; East|Ash|1; |Elm|2; West|Oak|3", "East East West", "Ash Elm Oak"),
        (
            "Land|Town|N; East|Ash|1; East|Elm|2; West|Ash|3; West|Elm|4",
            "East East West West",
            "Ash Elm Ash Elm",
        ),
        (
            "Land|Year|N; East|2020|1; East|2021|2; West|2020|3; West|2021|4",
            "East East West West",
            "2020 2021 2020 2021",
        ),
        (
            "Day|Pen|N; Mon|A|1; Mon|B|2; Tue|A|3; Tue|B|4; Wed|A|5; Wed|B|6",
            "A B A B A B",
            "Mon Mon Tue Tue Wed Wed",
        ),
        (
            "Way|Takes|N; Old|3-4h|9; Old|1-2h|8; New|1-2min|7; New|5-9min|6",
            "Old Old New New",
            "1-2h 3-4h 1-2min 5-9min",
        ),
        ("Shop|N|Host; Ash|1|Red; Elm|2|Red; Ash|3|Blue; Oak|4|Blue", "Red Red Blue Blue", "Ash Elm Ash Oak"),
        ("Item|N; **Fruit**|; Fig|1; Yam|2; **Nuts**|; Cob|3", "Fruit Fruit Nuts", "Fig Yam Cob"),
        ("Item|N; Fruit|; Fig|1; Yam|2; Nuts|; Cob|3; Pecan|4", "Fruit Fruit Nuts Nuts", "Fig Yam Cob Pecan"),
        ("Item|N; **Fruit**|; - Fig|1; **Nuts**|; - Cob|3; Total|4", "Fruit Nuts ", "Fig Cob Total"),
        (
            "Item|Value; **Land**|; Capital|Elm; People|900; **Sea**|; Ports|3",
            "Land Land Sea",
            "Capital People Ports",
        ),
        ("Item|N; Fig|1; Fig|2; Yam|3", "  ", "Fig Fig Yam"),
        ("Item|N; Fig|; Yam|2; Cob|3", "  ", "Fig Yam Cob"),
        ("Item|N; **Fig**|1; **Yam**|; **Cob**|3; **Nut**|4", "   ", "Fig Yam Cob Nut"),
    ],
)
def test_groups(text, groups, expected):
    table = table_of(text)
    assert (" ".join(row.group for row in table.rows), " ".join(labels(table))) == (groups, expected)


def test_nested_groups_and_a_total_with_no_label():
    table = table_of(
        "Fund|Split|Sector|Share; Red|Deals|-|142; |By size|Big|60%; ||Small|40%; Blue|By size|Big|9%"
    )
    assert [row.group for row in table.rows] == ["Red", "Red · By size", "Red · By size", "Blue · By size"]
    assert labels(table) == ["Deals", "Big", "Small", "Big"]


def test_subtotals_stay_with_their_groups():
    table = table_of(
        "Land|Town|N; East|Ash|1; |Elm|2; |Subtotal|3; West|Oak|4; |Yew|5; |Subtotal|9; Total||12"
    )
    assert [(row.group, row.kind) for row in table.rows if row.kind != "item"] == [
        ("East", "total"), ("West", "total"), ("", "total"),
    ]  # fmt: skip


def test_a_short_row_that_adds_up_to_nothing_is_left_where_it_was_typed():
    table = table_of("Fruit|Sold|Best kind|Kind sold; Fig|56|Black|15; Yam|30||")
    assert (texts(table)[1], values(table)) == (["Yam", "30", "", ""], [56, 15, 30, None])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Way|Share; Bus|58%; Car|41%", True),
        ("Way|Share; Bus|58%; Car|47%", False),
        ("Way|Share; Bus|58%; Car|40%", False),
        ("Way|Trips; Bus|58; Car|42", False),
        ("Way|Trips; Bus|58; Car|12; Total|70", True),
        ("Way|Trips; Bus|58; Car|12; Total|90", False),
        ("Way|Trips|Share; Bus|30|75%; Car|10|25%", True),
        ("Way|Growth; Bus|58%; Car|42%", False),
        ("Way|Share; Bus|120%; Car|-20%", False),
        ("Year|Share; 2020|48%; 2021|52%", False),
        ("Metric|Value; On time|58%; Full|42%", False),
        ("Land|Sun|Wind|Tide; Ash|58%|9%|3%; Elm|42%|7%|1%", False),
    ],
)
def test_whole_column(text, expected):
    table = table_of(text)
    assert is_whole(table, [r for r, row in enumerate(table.rows) if row.kind == "item"], [1]) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Land|For|Against; Ash|58%|42%; Elm|30%|70%", True),
        ("Land|Web|Shop|Total; Ash|5|7|12; Elm|6|9|15", True),
        ("Land|Keen|Very keen|Total; Ash|34%|53%|87%; Elm|28%|28%|56%", False),
        ("Land|2020|2021; Ash|48%|52%; Elm|49%|51%", False),
    ],
)
def test_whole_row(text, expected):
    assert is_whole(table_of(text), [0], [1, 2]) is expected
