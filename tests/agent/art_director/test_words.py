"""A model's sentence is printed only if code finds its claims true."""

import pytest

from showtable.tools.tables.read import load
from showtable.tools.vector.design import Design
from tests.agent.art_director.script import first, printed, ranks, read_backs, reader, size, then
from tests.fakes.chat_server import BLOCKED, EMPTY, MALFORMED, Call, Say, Status
from tests.graphs.samples import TABLE, TOPIC

TRUE, FALSE = "Alden ist der größte Hafen", "Brisk is the busiest harbour"
CLAIMS = {TRUE: [ranks("Alden")], FALSE: [ranks("Brisk")]}
YEARS = load("Year,Sales\n2019,90\n2020,40\n2021,50\n2022,60\n2023,70\n")


@pytest.fixture
def usual_claims():
    return CLAIMS


@pytest.mark.parametrize("model", ["openai:m", "google:m"])
def test_all_sentences_are_read_back_in_one_request_that_sees_no_value(direct, chat, model):
    note, mean = "Only {Corvo} crossings", {"claim": "is", "figure": {"take": "mean"}, "value": 275}
    patch = first(
        headline=TRUE,
        subtitle="Crossings at each harbour",
        notes=[{"label": "Corvo", "text": note}],
        lines=[{"value": 275, "text": "Average"}],
        footnote="{sum: Crossings} in all",
        rename=[{"label": "Brisk", "text": "Port Brisk"}],
    )
    total = {"claim": "is", "figure": {"take": "sum"}, "value": "{sum: Crossings}"}
    claims = {note: [size("Corvo", "{Corvo}")], "Average": [mean], "{sum: Crossings} in all": [total]}
    figure = direct(patch, read_back=reader(CLAIMS | claims), model=model)
    for words in ("der größte Hafen", "Only 138 crossings", "825 in all", "Port Brisk", "Average"):
        assert words in printed(figure)
    [request] = read_backs(chat)
    assert ("412" in request.text, "138" in request.text, request.images, figure.notes) == (
        False,
        False,
        [],
        [],
    )


def test_the_order_of_rows_gives_no_value_away(direct, chat):
    direct(first(subtitle="Trips"), table=load("Port,Trips\nYork,9\nAyr,5\nHull,1\n"))
    text = read_backs(chat)[0].text
    assert text.index("Ayr") < text.index("Hull") < text.index("York")


def test_a_false_sentence_costs_only_itself_and_gets_no_second_throw(direct, chat):
    figure = direct(first(headline=FALSE, subtitle="Crossings at each harbour", theme="neon"))
    assert "busiest" not in printed(figure)
    assert (figure.design.subtitle, figure.design.theme) == ("Crossings at each harbour", "neon")
    assert (len(read_backs(chat)), "headline was left out" in figure.notes[0]) == (1, True)


def test_all_faults_go_back_together_and_only_those_parts_need_come_again(direct, chat):
    bad = first(
        headline=FALSE, theme="mauve", highlight=["Aldn"], notes=[{}], source="Me", sparkle=1, compact=True
    )
    figure = direct(bad, first(headline=TRUE, theme="neon"))
    told = chat.requests[2].body["messages"][-1]["content"]
    for part in ("headline", "theme", "highlight", "notes", "source", "sparkle"):
        assert f"- {part}: " in told
    assert "Did you mean 'Alden'" in told
    design = figure.design
    assert (design.headline, design.theme, design.compact, design.source, figure.notes) == (
        TRUE,
        "neon",
        True,
        None,
        [],
    )


@pytest.mark.parametrize(
    "reply",
    [
        *(EMPTY, BLOCKED, MALFORMED, Status(500), Say("All true."), Call("restate"), reader()),
        reader({FALSE: [ranks("Alden")]}),
        reader({FALSE: [ranks("Nowhere")]}),
        reader({FALSE: [{"claim": "trust me"}]}),
        Call("restate", sentences=[{"number": 0, "asserts": "", "claims": []}]),
    ],
)
def test_a_broken_or_careless_read_back_prints_nothing(direct, reply):
    figure = direct(first(headline=FALSE, theme="neon"), read_back=reply)
    assert ("busiest" in printed(figure), figure.design.theme) == (False, "neon")


@pytest.mark.parametrize(
    "patch",
    [
        {"subtitle": "Corvo had 500 crossings"},
        {"footnote": "Corvo had {Alden} crossings"},
        {"footnote": "Corvo had {Nowhere} crossings"},
        {"hero": "999 crossings"},
        {"headline": "Crossings hit an all-time high"},
        {"rename": [{"label": "Alden", "text": "Corvo"}]},
        {"rename": [{"label": "Alden", "text": ""}]},
        {"subtitle": ""},
        {"headline": " "},
        {"headline": FALSE, "proofs": [{"part": "headline", "text": FALSE, "claims": []}]},
    ],
)
def test_what_no_claim_accounts_for_is_not_printed(direct, patch):
    design = direct(first(**patch, theme="neon"), read_back=reader()).design
    assert [getattr(design, name) or None for name in patch] == [None] * len(patch)


def test_a_literal_figure_is_tested(direct):
    right, wrong = "Alden had 412 crossings", "Alden had 421 crossings"
    read_back = reader({right: [size("Alden", 412)], wrong: [size("Alden", 421)]})
    assert direct(first(headline=wrong), first(headline=right), read_back=read_back).design.headline == right


def test_a_saved_sentence_is_tested_again_on_the_next_table_with_no_model(direct, draw):
    figure = direct(
        first(headline=TRUE, highlight=["Alden"], notes=[{"label": "Alden", "text": "Crossings"}])
    )
    saved = Design.model_validate_json(figure.design.model_dump_json())
    same = draw(load(TABLE.replace("412", "500")), design=saved, format="svg")
    assert ("größte" in printed(same), same.notes) == (True, [])
    for table in (TABLE.replace("412", "12"), TABLE.replace("Alden", "Dover")):
        later = draw(load(table), design=saved, format="svg")
        assert ("größte" in printed(later), later.status, TRUE in later.notes[0]) == (False, "exact", True)
    assert "Mine" in printed(
        draw(load(TABLE.replace("412", "12")), design=saved, headline="Mine", format="svg")
    )


def test_a_period_goes_stale(direct, draw):
    subtitle, covers = "Sales, 2019 to 2023", {"claim": "covers", "first": "2019", "last": "2023"}
    figure = direct(first(subtitle=subtitle), read_back=reader({subtitle: [covers]}), table=YEARS)
    assert figure.design.subtitle == subtitle
    assert not draw(load("Year,Sales\n2019,90\n2023,70\n2024,5\n"), design=figure.design).design.subtitle


@pytest.mark.parametrize(
    "shape",
    [
        {"where": [{"column": "Harbour", "test": "!=", "value": "Alden"}]},
        {"where": [{"column": "Crossings", "test": "<", "value": "400"}]},
        {"where": [{"column": "Harbour", "value": "Brisk"}, {"column": "Harbour", "value": "Corvo"}]},
        {"top": 2, "end": "smallest"},
    ],
)
def test_leaving_out_a_rival_makes_no_sentence_true_and_is_said(direct, shape):
    figure = direct(first(shape=shape, headline=FALSE, subtitle="Crossings at each harbour"))
    assert (len(figure.points), figure.design.headline) == (2, None)
    assert any(words in printed(figure) for words in ("Excludes", "below 400", "only", "of 3"))


def test_nor_do_the_rules_crown_a_leader_among_what_a_model_left(direct):
    table = load("Country,Crossings\nSpain,900\nItaly,400\nPeru,300\nChile,280\nKenya,100\n")
    shape = {"where": [{"column": "Country", "test": "!=", "value": "Spain"}]}
    assert direct(first(), table=table, design={"shape": shape}).design.story != "none"
    assert direct(first(shape=shape), table=table).design.story == "none"


@pytest.mark.parametrize("panel", [{"columns": ["2020"]}, {"groups": ["North"]}])
def test_a_panel_cannot_drop_values(direct, panel):
    table = load("Coast,Port,2020,2024\nNorth,Ayr,9,4\nNorth,Hull,5,6\nSouth,Rye,2,3\nSouth,Looe,1,8\n")
    assert len(direct(first(panels=[panel], theme="neon"), table=table).points) == 8


def test_leaving_out_periods_makes_no_record(direct):
    record, since = "Sales hit a record", "Sales have risen since 2020"
    claims = {record: [ranks("2023")], since: [{"claim": "moves", "direction": "rose", "start": "2020"}]}
    shape = {"where": [{"column": "Year", "test": ">=", "value": "2020"}]}
    figure = direct(
        first(shape=shape, headline=record), first(headline=since), read_back=reader(claims), table=YEARS
    )
    assert (figure.design.headline, len(figure.points)) == (since, 4)


def test_a_reading_that_the_names_do_not_bear_out_makes_no_sentence_true(direct):
    patch = first(reading={"rows": [{"label": "Alden", "role": "aside"}]}, headline=FALSE, theme="neon")
    figure = direct(patch, read_back=reader(CLAIMS, believes=False))
    assert (figure.design.headline, figure.design.reading.rows) == (None, [])


def test_a_reading_that_they_do_is_used(direct):
    patch = first(reading={"rows": [{"label": "Alden", "role": "parent"}]}, headline=FALSE)
    assert direct(patch).design.headline == FALSE


def test_words_are_read_again_when_the_table_is_reshaped(direct):
    table, subtitle = load("Port,Trips\nAyr,9\nAyr,5\nHull,1\nHull,2\n"), "Total trips"
    unsupported = {subtitle: [{"claim": "unsupported", "what": "they are means."}]}
    readers = iter([reader(), reader(unsupported)])
    by = {"by": [{"column": "Port"}]}
    figure = direct(
        first(shape=by | {"summary": {"operation": "sum", "column": "Trips"}}, subtitle=subtitle),
        then(shape={"summary": {"operation": "mean"}}),
        then(),
        read_back=lambda request: next(readers)(request),
        table=table,
    )
    assert ([point.value for point in figure.points], figure.design.subtitle) == ([7, 1.5], None)


def test_a_subtitle_cannot_hide_the_unit(direct):
    figure = direct(
        first(subtitle="Cargo landed"), table=load("Port,Cargo (thousand tonnes)\nAyr,9\nHull,5\n")
    )
    assert "thousand tonnes" in printed(figure)


PORTS = "Port,Trips,Cranes\nAyr,900,2\nHull,300,9\nRye,200,4\nLooe,100,3\nDeal,0,1\nWick,,5\n"


def outweighs(row):
    own = {"rows": [row], "columns": ["Trips"]}
    return {
        "claim": "compares",
        "figure": own,
        "relation": "more",
        "than": own | {"others": True, "take": "sum"},
    }


@pytest.mark.parametrize(
    ("shape", "true", "false"),
    [
        ({"where": [{"column": "Trips", "test": ">", "value": "0"}]}, outweighs("Ayr"), outweighs("Hull")),
        ({"top": 3}, outweighs("Ayr"), outweighs("Hull")),
        ({"columns": ["Trips"]}, *(ranks(row, by={"columns": ["Cranes"]}) for row in ("Hull", "Ayr"))),
        ({"drop": ["Cranes"]}, *(ranks(row, by={"columns": ["Cranes"]}) for row in ("Hull", "Ayr"))),
    ],
)
def test_a_claim_is_tested_on_the_rows_and_columns_that_are_not_drawn(direct, draw, shape, true, false):
    replies = first(shape=shape, headline="It is not so"), first(headline="It is so")
    figure = direct(
        *replies, read_back=reader({"It is so": [true], "It is not so": [false]}), table=load(PORTS)
    )
    assert figure.design.headline == "It is so"
    changed = load(
        PORTS.replace("Rye,200,4", "Rye,290,40").replace("Looe,100", "Looe,280").replace(",0,", ",99,")
    )
    assert [draw(table, design=figure.design).design.headline for table in (load(PORTS), changed)] == [
        "It is so",
        None,
    ]


def test_a_subtitle_may_say_what_code_would(direct):
    shape, subtitle = {"where": [{"column": "Trips", "test": ">", "value": "0"}]}, "Sailings, trips above 0"
    doubter = reader({subtitle: [{"claim": "unsupported", "what": "no values are shown."}]})
    figure = direct(first(shape=shape, subtitle=subtitle), read_back=doubter, table=load(PORTS))
    assert (figure.design.subtitle, printed(figure).count("above 0"), figure.notes) == ("Sailings", 1, [])


def test_a_subtitle_does_not_repeat_the_topic_that_stands_in_for_a_refused_headline(direct):
    patch = first(headline=FALSE, subtitle=f"{TOPIC}, as counted", story="none")
    assert printed(direct(patch)).lower().count(TOPIC.lower()) == 1


@pytest.mark.parametrize("bad", [{"label": "Corvo", "text": "Worst"}, {"label": "Nowhere", "text": "Isle"}])
def test_a_refused_name_costs_only_itself(direct, bad):
    good = [{"label": "Alden", "text": "Port Alden"}, {"label": "Brisk", "text": "Port Brisk"}]
    doubter = reader({"Worst": [{"claim": "unsupported", "what": "it is a verdict."}]})
    mended = first(rename=[{"label": "Corvo", "text": "Port Corvo"}])
    figure = direct(first(rename=[*good, bad]), mended, read_back=doubter)
    assert [entry.text for entry in figure.design.rename] == ["Port Alden", "Port Brisk", "Port Corvo"]


def test_a_new_name_may_say_what_is_true_and_match_a_name_of_another_kind(direct):
    names = [
        {"label": "Alden", "text": "Alden, the busiest"},
        {"label": "Crossings", "text": "Harbour traffic"},
    ]
    names += [{"label": "Corvo", "text": "Harbour"}]
    figure = direct(first(rename=names), read_back=reader({"Alden, the busiest": [ranks("Alden")]}))
    assert (len(figure.design.rename), figure.notes) == (3, [])


def test_a_dropped_column_of_words_is_named(direct):
    table = load("Port,Trips,Status\nAyr,9,Estimated\nHull,5,Audited in full\nRye,2,Under review\n")
    assert "Not drawn: “Status”" in " ".join(direct(first(shape={"drop": ["Status"]}), table=table).reading)


def test_a_new_name_may_draw_on_a_remark_whose_values_the_reader_does_not_see(direct, chat):
    table = load(
        "Port,Share,Detail\nHull,41%,Of the rest 41% sail within 48 hours\nAyr,87%,Boats that call\n"
    )
    names = [{"label": "Hull", "text": "Hull, within 48 hours"}, {"label": "Ayr", "text": "Ayr, at 87%"}]
    figure = direct(first(shape={"drop": ["Detail"]}, rename=names), table=table)
    text = read_backs(chat)[0].text
    assert ("Of the rest #% sail within 48 hours" in text, "41" in text) == (True, False)
    assert [entry.label for entry in figure.design.rename] == ["Hull"]


def test_words_may_spell_a_period_as_it_is_printed_and_a_line_may_give_its_own_value(direct):
    table = load("Quarter,Trips\nQ419,61\nQ120,75\nQ220,88\nQ320,93\n")
    figure = direct(
        first(subtitle="Trips since Q4 2019", lines=[{"value": 70, "text": "70 trips"}]), table=table
    )
    assert (figure.design.subtitle, len(figure.design.lines), figure.notes) == ("Trips since Q4 2019", 1, [])
