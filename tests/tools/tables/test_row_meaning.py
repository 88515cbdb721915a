"""Rows that are not peers of the rest, or not in the order or sign that they were typed in."""

import pytest

from showtable.tools.tables.model import Table
from showtable.tools.tables.read import read_table
from showtable.tools.vector.story import tell


def table_of(text: str, topic: str = "") -> Table:
    return read_table(text.replace(";", "\n"), topic=topic).tables[0]


def values(table: Table) -> dict[str, float]:
    cells = (row.cells[table.value_columns[-1]].quantity for row in table.rows)
    return {label: cell.value for label, cell in zip(table.labels, cells, strict=True) if cell}


@pytest.mark.parametrize(
    "text",
    [
        "When,Calls;Today,9;Yesterday,7;Two days ago,4",
        "Period,Calls;Current month,9;Previous month,7;3 months ago,5;A year ago,4",
        "Weeks ago,Calls;0,9;1,7;2,5;3,4",
    ],
)
def test_periods_counted_back_from_now_are_placed_in_time(text: str) -> None:
    table = table_of(text)
    times = [row.time or 0 for row in table.rows]
    assert table.order == "time"
    assert times == sorted(set(times), reverse=True)


def test_unsigned_movements_take_the_signs_that_reach_the_close() -> None:
    table = table_of("Line,Staff;Opening headcount,412;Hired,63;Resigned,41;Retired,9;Closing headcount,425")
    assert list(values(table).values()) == [412, 63, -41, -9, 425]
    assert min(values(table_of("Shop,Staff;Ely,412;Rye,63;Hove,41;Diss,9;Looe,425")).values()) > 0


@pytest.mark.parametrize(
    ("text", "parents"),
    [
        ("Crop,Tonnes;Oats,70;Rye,45;Grain,115;Figs,32;Plums,51;Fruit,83;Hops,12", ["Grain", "Fruit"]),
        ("Site,Beds;Northern,2000;Ely,870;Rye,640;Hove,490", ["Northern"]),
        ("Site,Beds;Diss,500;Ely,250;Rye,150;Hove,100", []),
    ],
)
def test_sums_that_are_no_accident_are_parents(text: str, parents: list[str]) -> None:
    table = table_of(text)
    assert [table.label(r) for r, row in enumerate(table.rows) if row.kind == "parent"] == parents


def test_a_total_is_not_named_for_the_earliest_year() -> None:
    table = table_of("Since,Games,Wins;2004,5,3;1999,7,2;2001,4,4;1999,6,1;2008,9,5;1999,31,15")
    assert (table.rows[-1].kind, table.rows[-1].shown) == ("total", "Total")


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Year,Permits;2021,800;2022,850;2023,870;2024*,300;;* Counted on 12 May.", "partial"),
        ("Year,Permits;2021,800;2022,850;2023,870;2024*,880;;* Revised on 12 May.", "actual"),
        (
            "Month,Trading days,Orders;Jan 2024,22,440;Feb 2024,20,410;Mar 2024,21,450;Apr 2024,5,98",
            "partial",
        ),
        ("Year,Otters,Kind;2021,80,Observed;2022,85,Observed;2023,87,Observed;2024,60,Trend", "forecast"),
        ("Year,Otters,Kind;2021,80,Actual;2022,85,Actual;2023,87,Actual;2024,88,Provisional", "actual"),
    ],
)
def test_the_status_of_a_last_period(text: str, status: str) -> None:
    assert table_of(text).rows[-1].status == status


def test_a_row_may_give_the_margin_of_error() -> None:
    document = read_table("Party,Vote (%)\nOak,44\nElm,42\nAsh,14\nSampling error,3", topic="Vote by party")
    assert document.tables[0].rows[-1].kind == "aside"
    assert not any("Oak" in story.headline for story in tell(document, "Vote by party"))


def test_versions_of_a_figure_are_not_added() -> None:
    text = "Site,Term,Kind,Cost" + "".join(
        f";{site},{term},{kind},{cost + n + len(term)}"
        for n, site in enumerate(("Ely", "Rye", "Hove"))
        for term in ("Spring", "Fall")
        for kind, cost in (("Plan", 50), ("Outturn", 20))
    )
    table = table_of(text, "Total cost by site")
    assert values(table)["Ely"] == 50
    assert len(table_of(text, "Total cost against forecast by site").value_columns) == 2


def test_a_later_release_replaces_an_earlier() -> None:
    text = "Year,Status,Births;2021,Final,50;2022,Corrected,54;2022,Provisional,70;2023,Provisional,57"
    assert values(table_of(text, "Births")) == {"2021": 50, "2022": 54, "2023": 57}
    assert len(table_of(text, "Revisions to births").rows) == 4


def test_spellings_of_one_name_are_taken_together() -> None:
    table = table_of("Firm,Signups;Zeno,50;Acme Ltd,30;www.acme.com,25;acme.de,4;C++,3;C,2", "Signups")
    assert values(table) == {"Acme Ltd": 55, "Zeno": 50, "acme.de": 4, "C++": 3, "C": 2}


def test_a_short_log_is_summed_by_what_the_topic_names() -> None:
    text = (
        "Date,Part,Way,Quantity;2024-05-02,Pins,In,90;2024-05-03,Clips,In,40;2024-05-07,Pins,Out,70;"
        "2024-05-08,Hooks,In,15;2024-05-13,Pins,Out,5"
    )
    assert values(table_of(text, "Movements by part")) == {"Pins": 15, "Clips": 40, "Hooks": 15}


def test_spending_leaves_out_the_balance_and_transfers() -> None:
    text = (
        "Payee,Amount,Left;Wages,900,1000;Gas,-60,940;Savings,-500,440;Vet,-85,355;Baker,-12,343;Bus,-20,323"
    )
    table = table_of(text, "Spending by payee")
    assert values(table) == {"Gas": 60, "Vet": 85, "Baker": 12, "Bus": 20}


def test_takings_are_worked_out_from_quantity_and_price() -> None:
    text = "Invoice,Dish,Units sold,Price;A1,Tea,40,£2.50;A2,Pie,3,£9.00;A3,Tea,10,£2.50;A4,Bun,8,£1.25"
    assert values(table_of(text, "Takings by dish")) == {"Tea": 125, "Pie": 27, "Bun": 10}
    assert not any("worked out" in note for note in table_of(text, "Unit sales by dish").notes)
