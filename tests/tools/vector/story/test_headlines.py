from pathlib import Path

import pytest

from showtable.tools.vector.story.english.labels import fact_of, label_of

SENTENCES, TRAPS = (
    Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()[1:]
    for name in ("headlines.txt", "tempting.txt")
)


@pytest.mark.parametrize("case", SENTENCES)
def test_the_sentence_fits_the_grammar_of_the_labels(say, case):
    topic, text, headline = case.split("|")
    words = say(topic, text)
    assert words.headline == headline
    assert words.claims


@pytest.mark.parametrize("case", TRAPS)
def test_a_tempting_sentence_is_not_written(say, case):
    topic, text, false = case.split("|")
    assert false not in say(topic, text).headline


@pytest.mark.parametrize(
    ("label", "form", "text"),
    [
        ("Rising Costs", "thing", "rising costs"),
        ("Lead quality", "thing", "lead quality"),
        ("Use an App (e.g. maps)", "deed", "use an app"),
        ("I’m saving my money", "deed", "are saving their money"),
        ("To Save Time", "aim", "save time"),
        ("Very expensive", "quality", "very expensive"),
        ("18-24", "band", "18–24"),
        ("The service was slow", "statement", "the service was slow"),
    ],
)
def test_a_label_is_known_by_its_grammar(label, form, text):
    assert label_of(label)[:2] == (form, text)


def test_a_fact_says_who_does_what():
    assert fact_of("Adults using a tablet") == ("adults", "use a tablet")
    assert fact_of("Firms with a pay gap") == ("firms", "have a pay gap")
    assert fact_of("Users who pay are happier") is None


def test_a_sentence_about_one_group_says_which(say):
    text = "Team,Drink,Share;Cooks,Tea,20%;Cooks,Coffee,50%;Cooks,Juice,30%;Maids,Cola,70%;Maids,Water,30%"
    assert say("Favourite drinks", text).headline == "Cooks: Coffee is the most popular drink"


def test_the_accent_is_only_on_what_is_named(say):
    named = say("Top concerns", "Concern,Share;Rents,52%;Wages,51%;Crime,30%")
    assert (named.accent, [cell.row for cell in named.focus]) == ("Rents and wages", [0, 1])
    assert say("Umsatz nach Region", "Region,Umsatz;Nord,900;Süd,300;West,90").focus == ()
    assert say("Replies by rank", "Who,Count;Rank,9;No rank,3;Cadet,2", story="none").focus == ()


def test_a_line_far_above_the_rest_is_the_news(say):
    rows = (f"{2000 + n},{100 + 20 * n},{80 + 10 * n},{5 + 12 * n},70,60" for n in range(16))
    words = say("Health spending", "Year,Spain,Italy,Peru,Chad,Mali;" + ";".join(rows))
    assert words.headline == "In 2015, health spending in Spain was 74% higher than in Italy"


@pytest.mark.parametrize(("step", "start"), [(12, "December 2018"), (5, "January 2018")])
def test_only_a_seasonal_series_is_measured_from_the_same_month(say, step, start):
    rows = (f"{2018 + n // 12}-{n % 12 + 1:02},{200 + 4 * n + 50 * (n % step == 3)}" for n in range(48))
    assert f"between {start} and" in say("Revenue", "Month,Revenue;" + ";".join(rows)).headline
