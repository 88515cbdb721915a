"""A model may say in its own words what code would add, and is told what became of its requests."""

import pytest

from showtable.agent.orchestrators.art_director.scope import unfiltered_fault
from showtable.tools.tables.read import interpret, load
from showtable.tools.tables.shape.model import Shape
from showtable.tools.vector.design import Proof
from tests.agent.art_director.script import first, printed, ranks, read_backs, reader, size, then

PORTS = "Port,Trips,Cranes\nAyr,900,2\nHull,300,9\nRye,200,4\nLooe,100,3\n"
BOATS = "Year,Drive,Yard\n" + "".join(
    f"{year},{drive},{yard}\n"
    for year in (2021, 2022, 2023)
    for drive, yard in zip("SSSSMMMXU", ["Ayr", "Hull", "Rye"] * 3, strict=True)
)
COUNTED = {"by": [{"column": "Year"}, {"column": "Drive"}], "summary": {"operation": "count"}}
NOTED = "| Hafen | Fahrten |\n|---|---|\n| Kiel | 9 |\n| Emden | 5 |\n\n"
NOTED += "Note: ferries count from 2011.\n\nSource: Hafenamt Nord"
TWO = {"top": 2, "columns": ["Trips"]}


def includes(column, **more):
    return {"claim": "includes", "column": column, **more}


@pytest.mark.parametrize(
    ("subtitle", "conveys", "stays"),
    [
        ("Sailings at the 2 busiest of 4 ports", ["top 2"], False),
        ("Sailings at the 2 busiest of 4 ports", [], True),
        ("Sailings at the busiest ports", ["top 2"], True),
    ],
)
def test_a_subtitle_stands_for_a_cut_if_the_reader_and_its_counts_agree(direct, subtitle, conveys, stays):
    read_back = reader(conveys={subtitle: conveys})
    words = printed(direct(first(shape=TWO, subtitle=subtitle), read_back=read_back, table=load(PORTS)))
    assert (subtitle in words, "top 2 of 4" in words) == (True, stays)


def test_it_gives_way_when_the_cut_is_another(direct, draw):
    subtitle = "Sailings at the 2 busiest of 4 ports"
    read_back = reader(conveys={subtitle: ["top 2"]})
    design = direct(first(shape=TWO, subtitle=subtitle), read_back=read_back, table=load(PORTS)).design
    later = draw(load(f"{PORTS}Wick,5,1\n"), design=design, format="svg")
    assert ("of 4" in printed(later), "top 2 of 5" in printed(later), later.status) == (False, True, "exact")


@pytest.mark.parametrize(("without", "true"), [(["X", "U"], True), (["X"], False), (["M", "X", "U"], False)])
def test_a_footnote_may_name_what_was_left_out(direct, chat, without, true):
    note = "Hybrids and unknown drives are not shown"
    read_back = reader({note: [includes("Drive", without=without)]}, conveys={note: ["top 2"]})
    patch = first(shape=COUNTED | {"series": 2}, subtitle="Launches", footnote=note)
    words = printed(direct(patch, read_back=read_back, table=load(BOATS)))
    assert (note in words, "top 2 of 4" in words, "Based on 21 " in words) == (true, not true, True)
    assert 'Left out: "U", "X".' in read_backs(chat)[0].text


@pytest.mark.parametrize("count", [2, 3])
def test_names_that_were_summed_away_can_be_counted(direct, count):
    subtitle = f"Launches at Ayr and {count} other yards"
    claims = {subtitle: [includes("Yard", count=count, besides=["Ayr"])]}
    read_back = reader(claims, conveys={subtitle: ["Based on"]})
    words = printed(direct(first(shape=COUNTED, subtitle=subtitle), read_back=read_back, table=load(BOATS)))
    assert (subtitle in words, "Based on" in words) == (count == 2, count != 2)


def test_codes_own_words_use_the_new_names(direct):
    shape = COUNTED | {"where": [{"column": "Drive", "value": drive} for drive in "SM"]}
    names = [{"label": "S", "text": "Sail"}, {"label": "M", "text": "Motor"}]
    figure = direct(first(shape=shape, subtitle="Launches", rename=names), table=load(BOATS))
    assert "is Sail or Motor" in printed(figure)


@pytest.mark.parametrize(
    ("footnote", "stays"),
    [("Fähren ab 2011 gezählt. Quelle: Hafenamt Nord", False), ("Mit Fähren. Quelle: ein Amt", True)],
)
def test_the_files_notes_may_be_translated_but_lose_no_figure_or_credit(direct, chat, footnote, stays):
    read_back = reader(conveys={footnote: ["ferries", "Source"]})
    patch = first(subtitle="Fahrten je Hafen", footnote=footnote)
    words = printed(direct(patch, read_back=read_back, table=load(NOTED)))
    assert ("ferries" in words, "Source" in words, "Hafenamt Nord" in words) == (stays, stays, True)
    assert "ferries" in chat.requests[0].text.partition("Small print")[2]


@pytest.mark.parametrize(
    ("subtitle", "added"), [("The 2 busiest of 4 ports", False), ("Sailings, berths 2 to 4", True)]
)
def test_a_persons_subtitle_gets_the_cut_unless_it_gives_the_counts(draw, subtitle, added):
    figure = draw(load(PORTS), design={"shape": TWO, "subtitle": subtitle}, format="svg")
    assert (figure.status, "top 2 of 4" in printed(figure)) == ("exact", added)


def test_a_subtitle_that_mentions_the_source_is_no_credit(draw):
    assert "Source: Hafenamt" in printed(
        draw(load(NOTED), design={"subtitle": "Trips by Hafenamt Nord"}, format="svg")
    )


def test_top_ranks_by_a_column_that_is_not_drawn_and_crowns_nobody_falsely(direct):
    shape, headline = TWO | {"top_by": "Cranes"}, "Hull has the most trips"
    read_back = reader({headline: [ranks("Hull")]})
    figure = direct(first(shape=shape, headline=headline), read_back=read_back, table=load(PORTS))
    assert (sorted(point.value for point in figure.points), figure.design.headline) == ([200, 300], None)
    assert "Ranked by Cranes" in printed(figure)


def test_refusals_speak_of_the_design_and_not_of_flags(direct, chat):
    direct(first(shape=TWO | {"top_by": "Berths"}), table=load(PORTS))
    assert "must be one of: Trips, Cranes" in chat.requests[1].body["messages"][-1]["content"]
    chat.requests.clear()
    direct(first(shape={"by": [{"column": "Year"}], "layout": "flows"}), table=load(BOATS))
    told = chat.requests[1].body["messages"][-1]["content"]
    assert ("`shape." in told, "--" in told) == (True, False)


def test_words_about_a_row_that_is_cut_later_are_no_lasting_fault(direct, chat):
    names, note = [{"label": "Looe", "text": "East Looe"}], {"label": "Looe", "text": "Ferries"}
    replies = first(rename=names, notes=[note]), then(shape={"top": 2}, notes=[note | {"text": ""}])
    figure = direct(*replies, table=load(PORTS))
    assert (len(figure.points), figure.notes) == (4, [])
    assert "Faults found by code:\nnone" in chat.requests[-1].text


def test_the_model_is_told_of_a_note_that_fell_to_the_foot(direct, chat):
    for text, falls in (("Ferries " * 45 + "call", True), ("Ferries", False)):
        direct(first(notes=[{"label": "Rye", "text": text}], theme="plain"), table=load(PORTS))
        assert ("fell to the foot" in chat.requests[-1].text) == falls


def test_an_unclear_claim_goes_back_to_the_reader_and_a_false_one_does_not(direct, chat):
    true, false = "Ayr had 900 trips", "Hull had 900 trips"
    trips = {"claim": "is", "figure": {"rows": ["Ayr"], "columns": ["Trips"]}, "value": 900}
    untrue = trips | {"figure": {"rows": ["Hull"], "columns": ["Trips"]}}
    readers = iter(
        [reader({true: [size("Ayr", 900)], false: [untrue]}), reader({true: [trips], false: [trips]})]
    )
    patch = first(headline=true, footnote=false)
    figure = direct(patch, read_back=lambda request: next(readers)(request), table=load(PORTS))
    assert (figure.design.headline, figure.design.footnote) == (true, None)
    assert "which column" in read_backs(chat)[1].body["messages"][-1]["content"]


def test_a_label_may_take_the_figures_of_its_own_band(direct):
    table = load("Class,Length,Share\nSmall,$0 - $19,11%\nMedium,$20 - $39,6%\nLarge,$40 - $79,3%\n")
    names = [{"label": "Small", "text": "Up to $19"}, {"label": "Medium", "text": "$40 to $79"}]
    figure = direct(first(shape={"drop": ["Length"]}, rename=names), table=table)
    assert [entry.label for entry in figure.design.rename] == ["Small"]


@pytest.mark.parametrize(("total", "true"), [("16%", True), ("14%", False)])
def test_parts_add_up_by_a_total_that_is_not_drawn(direct, total, true):
    table = load(f"Town,Bus,Rail,Total\nAyr,11%,5%,{total}\nHull,6%,3%,9%\nRye,2%,1%,3%\n")
    headline, both = "Ayr rides the most", {"columns": ["Bus", "Rail"], "take": "sum"}
    read_back = reader({headline: [ranks("Ayr", by=both)]})
    figure = direct(first(shape={"drop": ["Total"]}, headline=headline), read_back=read_back, table=table)
    assert bool(figure.design.headline) == true


def test_a_period_that_the_model_puts_back_can_be_spoken_of():
    table = load("Port,2021,2022,2023\nAyr,9,7,8\nHull,5,4,3\nRye,2,3,1\n")
    slot = "{difference: Ayr; Hull|2021}"
    gap = {"rows": ["Ayr"], "columns": ["2021"], "take": "gap", "against": {"rows": ["Hull"]}}
    proof = Proof(part="headline", text=slot, claims=[{"claim": "is", "figure": gap, "value": slot}])
    drawn = interpret(table, shape=Shape(columns=["2021", "2023"]))
    assert unfiltered_fault(proof, table, "", drawn, Shape(columns=["2023"])) is None


def test_putting_periods_back_keeps_the_same_top_rows():
    table = load("Port,2021,2022,2023\nAyr,1,7,8\nHull,5,4,6\nRye,9,3,1\n")
    figure = {"rows": ["Ayr"], "columns": ["2023"]}
    proof = Proof(
        part="headline", text="{sum: Ayr|2023}", claims=[{"claim": "is", "figure": figure, "value": 8}]
    )
    drawn = interpret(table, shape=Shape(columns=["2023", "2021"], top=2))
    assert unfiltered_fault(proof, table, "", drawn, Shape()) is None


@pytest.mark.parametrize(("label", "refused"), [("Looe", False), ("Nowhere", True)])
def test_a_new_name_for_a_row_that_the_same_patch_cuts_is_no_fault(direct, label, refused):
    figure = direct(first(shape=TWO, rename=[{"label": label, "text": "Isle"}]), table=load(PORTS))
    assert bool(figure.notes) == refused


@pytest.mark.parametrize("conveys", [["From 2011"], []])
def test_a_note_may_reword_the_files_note_on_a_year(direct, conveys):
    years = "".join(f"| {1990 + n} | {100 + n} |\n" for n in range(30))
    table, note = (
        load(f"| Year | Trips |\n|---|---|\n{years}\nFrom 2011: ferries incl."),
        "With ferries from 2011",
    )
    patch = first(notes=[{"label": "2011", "text": note}], theme="plain")
    words = printed(direct(patch, read_back=reader(conveys={note: conveys}), table=table))
    assert (note in words, "incl." in words) == (True, not conveys)
