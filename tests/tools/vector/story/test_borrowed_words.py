"""The topic's words are used only of a column that is evidently their measure."""

import pytest

from showtable import visualize


@pytest.mark.parametrize(
    ("topic", "text", "headline"),
    [
        ("Most saline lakes", "Lake,Resistance;Ayr,90;Bute,50;Coll,6", "Resistance by lake"),
        ("Odds of each prize", "Prize,Chance (one in x);Pen,5;Mug,90;Car,9000", "Chance (one in x) by prize"),
        (
            "Rents by town",
            "Town,Index (2010=100);Ayr,190;Bute,150;Coll,120",
            "Rents by town: index (2010=100)",
        ),
        (
            "Safest depot",
            "Depot,Accidents,Miles driven (km);Ayr,90,90000;Bute,50,2000;Coll,6,700",
            "Accidents and miles driven by depot",
        ),
        ("Pensions", "Year,Cash terms (£),Real terms (£);2020,90,90;2021,99,88;2022,120,85", "Pensions"),
        (
            "Fuel efficiency (litres/100 km)",
            "Van,2020,2021,2022;Arn,9,8,5;Bex,7,7,6;Cav,8,7,6",
            "Fuel efficiency",
        ),
    ],
)
def test_the_topic_is_not_claimed_of_another_measure(say, topic, text, headline):
    words = say(topic, text, marked=True)
    assert (words.headline, words.focus) == (headline, ())


def test_a_superlative_needs_its_own_measure(say):
    rivers = "River,{};Arun,900;Brue,700;Colne,600"
    assert "longest" not in say("Longest rivers", rivers.format("Bridges")).headline
    assert "longest" in say("Longest rivers", rivers.format("Length (km)")).headline


@pytest.mark.parametrize(
    ("topic", "text", "false"),
    [
        ("Unemployment", "Year,Vacancies;2020,50;2021,60;2022,90", "Unemployment rose"),
        ("Crime by town", "Town,Days between crimes;Ayr,90;Bute,50;Coll,8", "Crime is"),
        ("Largest lakes", "Lake,Depth (m);Ayr,90;Bute,50;Coll,8", "largest lake"),
        ("Wages by town", "Town,Wage index;Ayr,90;Bute,50;Coll,8", "highest wage|"),
    ],
)
def test_a_related_column_is_not_the_topics_measure(say, topic, text, false):
    assert false not in say(topic, text).headline + "|"


def test_another_measure_is_no_part_of_the_topics(say):
    text = "Item,2021,2022,2023;Net spending ($m),40,44,47;Income ($m),50,70,90"
    assert "Income spending" not in say("Council spending", text).headline
    headline = say("Council spending", text + ";Reserves (%),9,8,7").headline
    assert headline.startswith("Net spending rose")


def test_the_biggest_rise_is_also_the_fastest(say):
    text = "Line,2020,2021,2022;Tea,2000,2500,3000;Cocoa,100,200,{}"
    assert say("At the kiosk", text.format(400), story="biggest_change").kind != "biggest_change"


def test_a_short_seasonal_series_is_measured_from_the_same_season(say):
    text = "Quarter,Bookings;Q1 2022,500;Q2 2022,300;Q3 2022,100;Q4 2022,350;Q1 2023,520;Q2 2023,330"
    assert say("Ski bookings", text + ";Q3 2023,120", story="growth").headline == (
        "Ski bookings rose 20% between Q3 2022 and Q3 2023"
    )


@pytest.mark.parametrize(
    ("topic", "text", "said"),
    [
        ("Noise floor", "Room,Floor (dBFS)\nAttic,-70\nBarn,-50\nCellar,-90", "Attic −70; Barn"),
        ("Regatta", "Team,Round 1,Round 2\nAsh,3,4\nBay,9,8\nCove,1,2", "Ash 3, 4; Bay"),
        ("Falls", "Aid,Odds ratio\nCane,0.9\nMat,1.4\nRail,0.5", "Cane 0.9; Mat"),
        ("Drivers", "Speed,Share\nFast (30+),60%\nFaster (40+),30%\nReckless (50+),10%", "includes the next"),
    ],
)
def test_rows_in_doubt_are_neither_ranked_nor_summed(tmp_path, topic, text, said):
    made = visualize(text, topic, tmp_path / "a.svg")
    assert made.status == "exact" and said in made.alt_text and "donut" not in made.alt_text


def test_ratios_of_risk_have_a_line_at_one(tmp_path):
    text = "Aid,Estimate\nCane,0.90 (0.60-1.35)\nMat,1.40 (0.98-2.00)\nRail,0.50 (0.25-1.00)"
    visualize(text, "Falls", tmp_path / "a.svg")
    assert "no difference" in (tmp_path / "a.svg").read_text()


def test_a_subtitle_says_nothing_twice(say, tmp_path):
    words = say("How we travel (Car-only homes by town)", "Town,Car-only homes (%);Ayr,11;Bute,35;Coll,8")
    assert (words.subtitle_lead + words.subtitle_rest).lower().count("car-only") < 2
    made = visualize("Farm,Million eggs\nAsh,46\nElm,24", "Laid, million eggs a year", tmp_path / "a.svg")
    assert made.status == "exact" and "millions" not in made.alt_text


def test_a_gantt_chart_prints_no_idle_headers(tmp_path):
    text = "Task,Start,End,Complete\nDig,2025-01-06,2025-02-01,90\nPave,2025-02-03,2025-05-01,20"
    made = visualize(text, "Roadworks", tmp_path / "a.svg")
    drawn = (tmp_path / "a.svg").read_text()
    assert made.status == "exact" and made.alt_text.startswith("Roadworks. A gantt")
    assert ">Task<" not in drawn and "→" not in drawn
