import pytest

from showtable.tools.tables.read import read_table


def values(text, topic="", column=1):
    table = read_table(text, topic=topic).tables[0]
    return [row.cells[column].quantity for row in table.rows]


@pytest.mark.parametrize(
    ("header", "whole"),
    [("Age (years.months)", 12), ("Height (ft.in)", 12), ("Birth (lb.oz)", 16)],
)
def test_a_point_between_two_units_is_no_decimal_mark(header, whole):
    read = values(f"Name,{header}\nAmes,5.10\nBell,5.2\nCole,4.1")
    assert [q.value for q in read] == pytest.approx([5 + 10 / whole, 5 + 2 / whole, 4 + 1 / whole], rel=1e-3)


def test_stones_and_pounds_are_printed_and_not_drawn_as_decimals():
    table = read_table("Name,Weight (st.lb)\nAmes,9.10\nBell,9.2").tables[0]
    assert [row.cells[1].text for row in table.rows] == ["9 st 10 lb", "9 st 2 lb"]


def test_counts_from_unequal_groups_are_shares_of_them():
    text = "Fault,Old line (n=1000),New line (n=200)\nDent,{},20\nChip,{},10\nCrack,{},8"
    assert [(q.value, q.unit) for q in values(text.format(80, 40, 30))] == [(8, "%"), (4, "%"), (3, "%")]
    assert [q.value for q in values(text.format(22, 9, 8))] == [22, 9, 8]


def test_an_uplift_is_not_on_the_scale_of_a_share():
    read = values("Finding,Figure\nRead reviews,64%\nReturn after a coupon,20% more often\nPay by card,51%")
    assert read[0].unit == read[2].unit != read[1].unit


@pytest.mark.parametrize(("header", "better"), [("kWh per load", "lower"), ("Loads per kWh", None)])
def test_less_input_for_each_output_is_more_efficient(header, better):
    document = read_table(f"Model,{header}\nArn,1.9\nBex,0.8\nCav,1.2", topic="Most efficient dryers")
    assert document.tables[0].columns[1].better == better


@pytest.mark.parametrize(
    ("topic", "text", "gone"),
    [
        ("Most child friendly parks", "Park,Hazards;Ash,9;Elm,2;Oak,4", "friendly"),
        ("Exam results", "School,Notenschnitt;Ash,2.9;Elm,1.7;Oak,2.2", "results"),
        ("Gas used by flat", "Flat,Previous reading,Current reading;Ash,900,910;Elm,100,190", "used"),
    ],
)
def test_a_topic_that_the_longest_bar_would_belie_gives_way(say, topic, text, gone):
    words = say(topic, text, marked=True)
    assert gone not in words.headline and not words.focus


def test_a_header_that_says_nothing_is_no_title(say):
    words = say("Safety of depots", "Finding,Percent/Gain;Helmets worn,80%;Drills held,55%;Audits,30%")
    assert words.headline == "Safety of depots"


def test_a_share_of_a_target_is_no_rise(say):
    text = "Metric,Percentage;Target reduction,100%;Average achieved reduction,42%"
    assert say("Savings against target", text).headline.endswith("42% of the target")
