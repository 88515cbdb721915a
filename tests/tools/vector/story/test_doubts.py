import pytest


@pytest.mark.parametrize(
    ("topic", "text", "headline"),
    [
        ("Best server hall", "Site,PUE;Oslo,1.1;Lima,1.9;Cork,1.2", "PUE by site"),
        ("Most reliable vans", "Model,Faults;Arn,9;Bex,2;Cav,4", "Faults by model"),
        ("Total rents by area", "Area,Median rent;Ayr,900;Bute,500;Coll,600", "Median rent by area"),
        ("Gifts", "Month,Raised so far;Jan,90;Feb,140;Mar,180;Apr,200", "Gifts: running total"),
        ("Who leads?", "Candidate,Share,Error;Ames,36%,±4;Bell,33%,±4;Cole,12%,±3", "Who leads?"),
        ("Homes by rent", "Rent,Homes;100-199,40;200-299,90;300-999,200", "Homes by rent"),
        ("Users by age", "Age,Users;Under 18,90;18+,360;65+,80", "Users by age"),
        ("Top golfers", "Player,Handicap;Ames,18;Bell,2;Cole,9", "Handicap by player"),
        ("Attendance", "Class,Days missed;Ash,14;Elm,3;Oak,6", "Days missed by class"),
        ("Sales", "Year,Sales;2020,100;2021,110;2022,120;2023*,40", "Sales"),
        ("Poll", "Party,Share,Low,High;Red,35%,31%,39%;Blue,33%,29%,37%;Green,10%,8%,12%", "Poll"),
        ("Waiting list", "Year,Patients;2019,410;2020,430;2021*,840;2022,880", "Waiting list"),
        ("Profit by shop", "Shop,Revenue,Costs;Ayr,900,890;Bute,300,100", "Revenue and costs by shop"),
        ("Trials", "Dose (mg),Response;10,12;20,25;40,41;80,44", "Trials"),
        ("Going digital", "Medium,Share;Digital,9%;Print,9%;Radio,9%;Post,9%", "Going digital"),
        (
            "Tenure",
            "Tenure,Staff;At least 1 year,90;At least 2 years,60;At least 5 years,20",
            "Tenure: each group includes the next",
        ),
        ("Test coverage by module", "Module,Uncovered lines;Auth,40;Cart,3", "Uncovered lines by module"),
        ("Wire thickness", "Cable,AWG;Lamp,18;Oven,6;Bell,22", "AWG by cable"),
        ("Value of the peso", "Year,Pesos per dollar;2020,70;2021,95;2022,130", "Pesos per dollar by year"),
        ("Gas use", "Period,Units;Jan,41;Feb,38;Mar,40;Apr-Jun,123", "Gas use"),
    ],
)
def test_in_doubt_no_row_is_singled_out(say, topic, text, headline):
    words = say(topic, text, marked=True)
    assert (words.headline, words.focus, words.claims) == (headline, (), ())


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("Largest towns", "Town,Population;Ayr,900;Bute,500;Coll,600"),
        ("Happiest towns", "Town,Happiness score;Ayr,9;Bute,5;Coll,6"),
        ("Top scorers", "Player,Goals;Ames,9;Bell,5;Cole,6"),
    ],
)
def test_a_superlative_that_the_header_supports_stands(say, topic, text):
    assert say(topic, text).crowns


def test_a_header_keeps_its_small_print(say):
    words = say("Why guests left", "Reason (tick all that apply),%;Price,50;Noise,30;Food,20")
    assert words.subtitle_rest == ", tick all that apply"


def test_art_may_not_crown_a_doubtful_leader(say):
    poll = "Candidate,Share,Error;Ames,{}%,±4;Bell,33%,±4;Cole,12%,±3"
    assert [say("Poll", poll.format(share)).crowns for share in (36, 50)] == [False, True]
