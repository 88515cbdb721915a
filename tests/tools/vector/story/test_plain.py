"""Sentences for any label, the topic as a lead-in, and titles without their framing."""

import pytest

GOALS = (
    "Goal,2020,2021;Make it cheap or free,30%,36%;Ship on time,40%,31%;"
    "Hire more staff,35%,30%;Cut the backlog,33%,28%;Open new shops,29%,20%"
)


def subtitle(words):
    return words.subtitle_lead + words.subtitle_rest


@pytest.mark.parametrize(
    ("topic", "text", "headline", "rows"),
    [
        (
            "Areas where farms need help",
            "Area,Percentage;Tax,61%;Hiring,45%;Exports,30%",
            "Tax is the top area where farms need help",
            {0},
        ),
        (
            "Cafes after five years",
            "Town,Percent still trading;Ayr,41%;Bute,66%;Coll,30%",
            "Cafes after five years: the share still trading is highest in Bute",
            {1},
        ),
        (
            "Dances and duels in each musical",
            "Film,dance,duel;Alder,19,2;Birch,12,7;Cedar,9,3",
            "Alder has the most dances, and Birch the most duels",
            {0, 1},
        ),
        (
            "Sleeve depth in boys' and girls' coats",
            "Group,Outer depth,Inner depth,Cuff depth;boys,23,18,7;girls,14,13,6",
            "The sleeve depth is greater for boys than for girls across the board",
            {0},
        ),
        (
            "Comparison of team goals",
            GOALS,
            "“Make it cheap or free” is the only goal that rose in 2021",
            {0},
        ),
        (
            "Visitors based on occupation",
            "Occupation,Percentage;Nursing,34%;Law,12%;Farming,28%;Other,26%",
            "Nursing accounts for a third of visitors",
            {0},
        ),
        (
            "How pupils identify",
            "Category,Share;Faith,0.8105;Ancestry,0.0133;Language,0.1762",
            "How pupils identify: Faith",
            {0},
        ),
        (
            "Share prices",
            "Year,Sony,Nokia,Intel;2000,100,20,50;2005,300,60,55;2010,500,170,60",
            "Nokia’s share price rose more than eightfold between 2000 and 2010",
            {0, 1, 2},
        ),
    ],
)
def test_a_plain_point_is_made_and_emphasised(say, topic, text, headline, rows):
    words = say(topic, text)
    assert words.headline.startswith(headline)
    assert {ref.row for ref in words.focus} == rows


def test_the_topic_leads_into_a_sentence_with_no_subject(say):
    text = "Category,{};Wages,55%;Rent,30%;Stock,15%"
    words = say("Where the takings go", text.format("Percentage"))
    assert words.headline == "Where the takings go: Wages have the largest share, at 55%"
    assert subtitle(words) == "Share of the total by category"
    words = say("Where the takings of a bakery go", text.format("Percentage"))
    assert words.headline == "Wages have the largest share, at 55%"
    assert subtitle(words).startswith("Where the takings of a bakery go")


def test_columns_that_are_not_the_topics_measure_are_named(say):
    text = "Region,Unable to read (%),Unable to write (%);North,31,35;South,12,20;East,8,11"
    assert "Literacy is" not in (headline := say("Literacy", text).headline)
    assert "unable to read" in headline


def test_ratings_by_feature_make_nothing_the_most_common(say):
    text = "Service,Price,Content,Ease of use;Netflix,62%,88%,90%;Hulu,70%,64%,72%;Spotify,75%,70%,80%"
    assert "common" not in say("Streaming services by feature", text).headline


def test_the_topic_does_not_lead_into_another_measure(say):
    text = "Depot,2020 vacancies,2021 vacancies;Alder,10,40;Birch,12,14;Cedar,11,13"
    assert "Absence:" not in say("Absence", text).headline


@pytest.mark.parametrize(
    "text",
    [
        "Category,Number;Members,900;Junior members,300;Members online,650",
        "Metric,Percentage;Margin,12%;Staff turnover,31%;Uptime,99%",
    ],
)
def test_rows_that_are_no_rivals_have_no_top(say, text):
    assert "top" not in say("The club this year", text).headline


@pytest.mark.parametrize(
    ("topic", "title"),
    [
        ("Comparison of Ferry Fares", "Ferry fares"),
        ("Harbour Traffic Statistics by Port", "Harbour traffic by port"),
        ("Survey Results: Parking in Town", "Parking in town"),
        ("Analysis of rents between towns and villages", "Rents: towns vs villages"),
        ("Vital statistics", "Vital statistics"),
        ("Degrees in applied statistics", "Degrees in applied statistics"),
        ("radio in the united kingdom", "Radio in the United Kingdom"),
    ],
)
def test_a_title_loses_its_framing_and_keeps_its_names(say, topic, title):
    assert say(topic, "name,value;alder,9;birch,7;cedar,4", story="none").headline == title


def test_initials_in_the_table_show_a_name_in_the_topic(say):
    words = say("Work of the Open Water Trust", "Item,Count;OWT boats,9;Swims,7", story="none")
    assert words.headline == "Work of the Open Water Trust"


def test_only_overlapping_shares_are_of_users(say):
    text = "App,Percentage;Slack,{}%;Zoom,30%;Skype,10%"
    assert subtitle(say("App usage", text.format(90))) == "% using each app"
    assert "using" not in subtitle(say("App usage", text.format(55)))


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("Répartition des ventes par région", "Région,Part;Nord,20%;Sud,55%;Île,25%"),
        (
            "How we plan",
            f"Method,Share;We guess,20%;{'Every team sends in a plan and ' * 3}we vote,55%;No plan,25%",
        ),
    ],
)
def test_the_largest_part_takes_the_accent_where_no_sentence_fits(say, topic, text):
    words = say(topic, text)
    assert (words.headline, {ref.row for ref in words.focus}) == (topic, {1})


def test_foreign_rates_that_make_no_whole_take_no_accent(say):
    assert not say("Les régions les moins chères", "Région,Taux;Nord,20%;Sud,55%;Île,41%").focus


@pytest.mark.parametrize(
    ("topic", "text", "wanted"),
    [
        (
            "Allocation of funds",
            "Category,Share;Wages,46%;Rent,30%;Stock,24%",
            "Allocation of funds, % of the total",
        ),
        (
            "Guest review scores of various categories",
            "Category,Score;Food,4.7;Beds,4.1;Views,3.2",
            "Score by category",
        ),
        (
            "Tactics: use vs value",
            "Tactic,Use,Value;Post,38%,18%;Signs*,20%,5%;Radio,9%,3%;* Boards and vans.",
            "",
        ),
    ],
)
def test_a_subtitle_keeps_the_topic_and_is_no_echo_or_footnote(say, topic, text, wanted):
    assert subtitle(say(topic, text)) == wanted


def test_a_subtitle_names_its_grain_once(say):
    rows = "Quarter,Leeds,York;Q1 2024,$10,$40;Q2 2024,$20,$35;Q3 2024,$38,$30;Q4 2024,$45,$22"
    assert subtitle(say("Revenue by shop by quarter", rows)).count("quarter") == 1


def test_one_days_finding_is_not_told_of_the_season(say):
    games = (("Oakby", "Fen", 9000), ("Elm", "Dale", 25000), ("Ash", "Holt", 11000), ("Yew", "Moor", 7000))
    rows = ";".join(f"{home},{away},{crowd},4 May 1940" for home, away, crowd in games)
    assert say("1940 league season", f"Home team,Away team,Crowd,Date;{rows}").headline.startswith(
        "4 May 1940: Elm"
    )


def test_a_kind_keeps_what_the_topic_says_of_it(say):
    words = say("Types of events desired", "Event Type,Percentage;Webinars,79%;Fairs,58%;Talks,47%")
    assert "desired" in words.headline
