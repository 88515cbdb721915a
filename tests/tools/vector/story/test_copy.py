"""Subtitles, footnotes and labels, as they stand on a finished page."""

import pytest

from showtable.tools.tables.read import load
from showtable.tools.vector.design import Design, Rename
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.drawing import draw
from showtable.tools.vector.scene import Text

SHARES = "Alder,61%;Birch,45%;Cedar,30%"
YEARS = ";".join(f"{2010 + n},{300 + n * n}" for n in range(9))
HOBBIES = ["golf", "sailing", "chess", "baking"]
KEEN = "Hobby,Interested,Very interested;" + ";".join(
    f"Interested in {hobby},{40 - 3 * n}%,{30 - 5 * n}%" for n, hobby in enumerate(HOBBIES)
)


def drawn(topic, text, **patch):
    drawing = draw(load(text.replace(";", "\n")), Design(kit=None, **patch), Brief(topic=topic))
    assert not drawing.findings
    return drawing


def subtitle(drawing):
    return drawing.plan.page.words.subtitle_lead + drawing.plan.page.words.subtitle_rest


def texts(drawing):
    return [" ".join(mark.lines) for mark in drawing.scenes[0].marks if isinstance(mark, Text)]


@pytest.mark.parametrize(
    ("topic", "text", "headline", "wanted"),
    [
        (
            "Salt in the bay (ppm)",
            f"Year,Mean;{YEARS}",
            "Salt in the bay rose",
            "Annual mean, ppm, 2010–2018",
        ),
        ("Honey sold (kg)", f"Year,Honey sold;{YEARS}", "More honey sold", "Annual figures in kg, 2010–2018"),
        (
            "Towns willing to pay",
            f"Town,Percentage Willing to Pay;{SHARES}",
            "Alder leads",
            "Towns willing to pay",
        ),
        (
            "Towns that recycle (with percentages)",
            f"Town,Share;{SHARES}",
            "Alder leads",
            "Towns that recycle",
        ),
        (
            "Cycling to school",
            f"Town,Share of Pupils;{SHARES}",
            "Alder leads",
            "Cycling to school, % of pupils",
        ),
        (
            "How long litter takes to decompose",
            "Item,Decomposition time of litter (years);Can,200;Sock,3;Rope,12",
            "A can takes longest to decompose",
            "Decomposition time of litter, years",
        ),
        ("Visits, 2021", "Name,Value;Alder,9;Birch,7;Cedar,4", "Visits", "Figures for 2021"),
        (
            "Do you cycle?",
            "Answer,Share;Yes,60% (30);No,40% (20)",
            "Do you cycle?",
            "% of respondents, number in brackets",
        ),
    ],
)
def test_a_subtitle_is_one_phrase_that_adds_to_the_headline(topic, text, headline, wanted):
    assert subtitle(drawn(topic, text, headline=headline)) == wanted


def test_a_word_that_narrows_the_measure_is_never_lost():
    assert "emale" in subtitle(drawn("Employment rate by town", f"Town,Female employment rate;{SHARES}"))


def test_what_was_computed_is_said_above_and_from_how_many_rows_below():
    rows = ";".join(f"{['Alder', 'Birch', 'Cedar'][n % 3]},{20 + n % 7 + n % 3}" for n in range(90))
    drawing = drawn("Price by town", f"Town,Price;{rows}", headline="Cedar costs most")
    assert "average" in subtitle(drawing)
    assert drawing.plan.page.notes == ("Based on 90 records.",)
    own = drawn("Price by town", f"Town,Price;{rows}", headline="Cedar costs most", subtitle="In pounds")
    assert own.plan.page.notes == ("Averages based on 90 records.",)


def test_a_files_record_keeping_is_not_printed_and_its_caveats_and_source_are():
    above = "Otters;Table: 12411-0001;Region: All regions;Year,Otters"
    below = "Note: counts before 2012 omit the estuary.;© River Trust;Created: 2020-04-26 14:30:12"
    drawing = drawn("Otters", f"{above};{YEARS};{below}")
    assert drawing.plan.page.words.subtitle_rest.endswith("Note: counts before 2012 omit the estuary.")
    assert drawing.plan.page.notes == ()
    assert drawing.plan.page.source == "Source: River Trust"
    assert any("12411-0001" in sentence for sentence in drawing.document.assumptions)


def test_a_refrain_is_printed_once_and_flags_go_by_the_typed_label():
    rename = [Rename(label="Interested in chess", text="Board games")]
    drawing = drawn("Hobbies", KEEN, highlight=["Interested in sailing"], rename=rename)
    assert {"Golf", "Sailing", "Board games", "Baking"} <= set(texts(drawing))
    assert {ref.row for ref in drawing.plan.page.words.focus} == {1}


def test_a_remark_in_every_cell_goes_to_the_header():
    cells = ";".join(f"{town},+{n}% (vs. May)" for n, town in enumerate(["Alder", "Birch", "Cedar"], 2))
    printed = texts(drawn("Change in rents", f"Town,Change;{cells}"))
    assert "+3%" in printed
    assert " ".join(printed).lower().count("vs. may") == 1


@pytest.mark.parametrize(
    "patch", [{}, {"subtitle": "Mine"}, {"subtitle": "Mine", "panels": [{"form": "table"}]}]
)
def test_a_unit_in_every_header_is_printed_once(patch):
    text = "Town,Farming (US$MM),Mining (US$MM);Alder,90,20;Birch,40,70;Cedar,30,25"
    printed = " ".join(texts(drawn("Output", text, headline="Two trades", **patch)))
    assert (printed.count("$ million"), "MM" in printed) == (1, False)


def test_thousands_printed_as_millions_are_not_called_thousands():
    text = "Year,Jobs;2019,135450;2020,120878;2021,143093"
    printed = " ".join(texts(drawn("Jobs (thousands)", text)))
    assert "143m" in printed
    assert "thousand" not in printed


def test_a_filters_date_is_spelt_out():
    rows = ";".join(f"2024-{month:02}-01,{40 + month}" for month in range(1, 13))
    where = [{"column": "Month", "test": "<", "value": "2024-07"}]
    assert "before July 2024" in subtitle(drawn("Otters", f"Month,Otters;{rows}", shape={"where": where}))
