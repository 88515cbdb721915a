import random

import pytest

from showtable.tools.vector.story import tell

ROADS = "Country,Deaths per million;Romania,81;Greece,69;Belgium,54;Sweden,19"
ROAD_TOPIC = "Road deaths per million people, 2024"
JOBLESS = "Year,Portugal,Sweden,Italy,Japan;2013,38%,20%,40%,7%;2019,18%,21%,29%,5%;2022,14%,23%,27%,4%"
PERMITS = "Year,Permits;2020,400;2021,440;2022,470;2023,500"


def subtitle(words):
    return words.subtitle_lead + words.subtitle_rest


def rows(cells):
    return {cell.row for cell in cells}


@pytest.mark.parametrize(
    ("topic", "text", "headline"),
    [
        (ROAD_TOPIC, ROADS, "Romania has the most road deaths per million people"),
        (ROAD_TOPIC, f"{ROADS};Target,36", "Only Sweden is below target"),
        ("Youth unemployment", JOBLESS, "Youth unemployment rose only in Sweden between 2013 and 2022"),
        ("Permits issued", PERMITS, "The number of permits issued rose 25% between 2020 and 2023"),
        (
            "Inflation",
            "Year,Inflation (%);2020,0.9;2021,2.6;2022,9.1;2023,2.5",
            "Inflation peaked at 9.1% in 2022",
        ),
        (
            "Monthly profit",
            "Month,Profit ($);Jan,1200;Feb,1500;Mar,-400;Apr,1800",
            "Monthly profit: March was the only month with a loss",
        ),
        (
            "Revenue",
            "Year,Revenue ($m);2017,50;2018,70;2019,95;2020,130;2021,104",
            "Revenue fell 20% in 2021 after years of rises",
        ),
        (
            "Electricity generation",
            "Year,Coal,Wind;2019,300,20;2020,200,90;2021,60,180;2022,20,240",
            "Electricity generation: Wind rose above coal in 2021",
        ),
        (
            "The canteen is good value",
            "Answer,Share;Strongly agree,22%;Agree,45%;Neutral,13%;Disagree,15%;Strongly disagree,5%",
            "Two thirds agree that the canteen is good value",
        ),
        (
            "Household budget",
            "Category,Amount;Rent,£1200;Food,£450;Transport,£200;Other,£450",
            "Rent accounts for more than half of the household budget",
        ),
        (
            "Deaths by cause",
            "Cause,Deaths;Heart disease,690;Cancer,600;Accidents,200",
            "Heart disease accounts for the largest share of deaths",
        ),
        ("Do you cycle?", "Answer,Count;Yes,340;No,160", "More than two thirds cycle"),
        (
            "Generation by source",
            "Source,TWh;Coal,120;Gas,300;Wind,180",
            "Gas accounts for the largest share of generation",
        ),
        (
            "Top Business Challenges",
            "Challenge,Share;Rising Costs,61%;Staff Shortages,44%;Regulation,30%",
            "Rising costs are the top business challenge",
        ),
        (
            "Tourists to Spain by country",
            "Country,Tourists;UK,170;France,120;Germany,110",
            "The UK accounts for the largest share of tourists to Spain",
        ),
        (
            "Life expectancy",
            "Country,Men,Women;Japan,81,87;Spain,80,86;Kenya,61,66",
            "Life expectancy is higher for women than for men in every country",
        ),
        (
            "GDP growth",
            "Country,Growth (%);China,2.3;Germany,-4.6;Spain,-10.8;Japan,-4.5",
            "Of the countries shown, only China had positive GDP growth",
        ),
        (
            "Sign-up funnel",
            "Stage,Count;Visitors,10000;Trials,400;Orders,120",
            "1.2% of visitors become orders",
        ),
    ],
)
def test_the_headline_makes_an_editors_point(say, topic, text, headline):
    words = say(topic, text)
    assert words.headline == headline
    assert words.claims
    assert words.focus


@pytest.mark.parametrize(
    ("topic", "text", "title"),
    [
        ("Budget deficit", "Year,Deficit ($bn);2020,-10;2021,-25;2022,-40", "Budget deficit"),
        ("Ticket price", "Country,Price;Japan,¥1900;Spain,€8;Peru,$5", "Ticket price"),
        ("Poorest countries", "Country,Income;Burundi,$230;Malawi,$480;Chad,$700", "Income by country"),
        ("Umsatz nach Region", "Region,Umsatz;Nord,120;Süd,300;West,90", "Umsatz nach Region"),
    ],
)
def test_in_doubt_the_topic_is_the_headline(say, topic, text, title):
    assert say(topic, text).headline == title


def test_a_part_period_starts_no_trend(say):
    words = say("Permits issued", f"{PERMITS};2024,90", {"rows": {"2024": {"status": "partial"}}})
    assert words.headline.endswith("rose 25% between 2020 and 2023")


def test_a_level_has_no_ratio_and_a_rank_runs_the_other_way(say):
    warm = say(
        "Temperature", "Year,Temperature;2020,4;2021,9", {"columns": {"Temperature": {"measure": "level"}}}
    )
    assert "rose from 4" in warm.headline
    ranked = say("Our ranking", "Year,Rank;2020,9;2021,6;2022,2", {"columns": {"Rank": {"measure": "rank"}}})
    assert "climbed from ninth to second" in ranked.headline


def test_the_topic_is_tidied_and_accents_nothing(say):
    words = say(
        "Favourite Things To Do (Spain, 2021)", "Item,Share;I swim,30%;I read,55%;I run,41%", story="none"
    )
    assert (words.headline, subtitle(words), rows(words.focus)) == (
        "Favourite things to do",
        "Spain, 2021",
        set(),
    )


def test_the_subtitle_says_only_what_the_headline_does_not(say):
    text = "Year,Harvest (kg);2019,30;2020,80;2021,35"
    assert subtitle(say("Honey harvest by year", text, {"computed": "total of 90 rows"})) == (
        "Honey harvest by year, kg, 2019–2021"
    )
    assert subtitle(say("Honey harvest", text, headline="A sweet year")) == "Honey harvest, kg, 2019–2021"


def test_a_callout_adds_a_fact(say):
    words = say("Revenue by shop", "Shop,Revenue;Leeds,900;York,300;Hull,250;Bath,240;Ely,200")
    assert [callout.text for callout in words.callouts] == ["More than the next three combined"]


def test_with_no_topic_there_is_a_title(say):
    assert say("", "Room,total_bookings;A1,9;B2,9;C3,5", story="none").headline == "Total bookings by room"
    assert (
        say("", "Country,Area,Coast,Height;Spain,505,49,3;Italy,301,76,4", story="none").headline
        == "Countries compared"
    )


def test_a_persons_words_are_printed_as_given_and_lead_the_eye(say):
    words = say(
        ROAD_TOPIC, ROADS, headline="belgium, at {Belgium}, trails Sweden {sadly}", hero="{Sweden} in Sweden"
    )
    assert words.headline == "belgium, at 54, trails Sweden {sadly}"
    assert (words.accent, rows(words.focus), rows(words.compared)) == ("belgium", {2}, {3})
    assert (words.hero, words.caption, words.callouts) == ("19", "in Sweden", ())
    assert say(ROAD_TOPIC, ROADS, headline="Slow down").focus == ()


def test_a_highlight_is_what_the_story_is_about(say):
    words = say(ROAD_TOPIC, ROADS, highlight=["Belgium"])
    assert words.headline == "Belgium has the third-most road deaths per million people"
    assert (
        say(ROAD_TOPIC, f"{ROADS};Target,36", highlight=["Belgium"]).headline == "Belgium is 50% above target"
    )
    assert "in Italy fell from 40% to 27%" in say("Youth unemployment", JOBLESS, highlight=["Italy"]).headline
    both = say(ROAD_TOPIC, ROADS, highlight=["Belgium", "Greece"])
    assert (both.headline, rows(both.focus)) == ("Road deaths per million people", {1, 2})


def test_the_lines_that_the_topic_names_take_the_colour(say):
    words = say(
        "How Japan and Sweden fared", JOBLESS.replace("Italy", "Italy,Peru").replace("%;", "%,9%;") + ",8%"
    )
    assert [{cell.column for cell in cells} for cells in (words.focus, words.compared)] == [{5}, {2}]


def test_a_story_can_be_chosen_by_its_kind(say, table):
    kinds = [told.kind for told in tell(table(JOBLESS.replace(";", "\n")), "Youth unemployment")]
    assert len(set(kinds)) == len(kinds) > 1
    assert say("Youth unemployment", JOBLESS, story="decline").headline.startswith(
        "Youth unemployment in Portugal"
    )
    assert say("Youth unemployment", JOBLESS, story="none").headline == "Youth unemployment"


@pytest.mark.parametrize("seed", range(40))
def test_any_values_give_true_words(say, seed):
    chance = random.Random(seed)
    labels = chance.choice(
        [["2019", "2020", "2021", "2022", "2023"], ["Spain", "Peru", "Chad", "Other", "Total"]]
    )
    heads = chance.choice(
        [["Revenue"], ["Men", "Women"], ["2020", "2021"], ["Sales", "Target"], ["Japan", "Mali", "Cuba"]]
    )
    values = ["0", "5", "5", "-3", "40", "900", "n/a", "10-20", "12.5"]
    lines = [[label, *chance.choices(values, k=len(heads))] for label in labels]
    text = ";".join(",".join(line) for line in [["Name", *heads], *lines])
    assert say("Revenue by country", text, highlight=chance.choice([None, labels[:1], heads[:1]])).headline
