"""A model draws a kit, looks at it and revises it."""

import re

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from showtable.agent.settings import Settings
from showtable.graphs.main import build_graph
from showtable.tools.tables.read import load
from showtable.tools.vector.kits.choose import LIBRARY
from tests.agent.art_director.script import first, ranks, reader, scripted, then
from tests.fakes.chat_server import Call
from tests.graphs.samples import APPROVE, TABLE

GUIDE = (LIBRARY.parent / "README.md").read_text()
KIT = re.search(r"<svg.*?</svg>", GUIDE, re.S)[0]
COVERED = KIT.replace("</g>\n</svg>", '<rect y="230" width="1600" height="300" fill="#16264a"/></g></svg>')


@pytest.fixture
def direct(draw, chat):
    def start(*replies, read_back=None, **settings):
        chat.script = scripted(*replies, read_back=read_back)
        figure = draw(model="openai:m", **settings)
        assert figure.status == "exact"
        return figure

    return start


def test_a_kit_is_drawn_revised_and_saved_for_the_next_table(direct, draw, chat):
    edit = Call("edit_image", design={}, kit_edits=[{"old": "#16264a", "new": "#2a1640"}])
    figure = direct(first(theme="neon", panels=[{"form": "bars"}]), then(kit=KIT), edit, style="dark")
    assert GUIDE in chat.requests[0].text
    assert (figure.design.kit, figure.notes) == (KIT.replace("#16264a", "#2a1640"), [])
    assert sum(request.tools == ["restate"] for request in chat.requests) == 1
    later = draw(load(TABLE.replace("412", "99")), design=figure.design)
    assert (later.design.kit, later.status) == (figure.design.kit, "exact")


def test_only_kits_that_fit_are_offered(direct, chat):
    direct(first())
    direct(first(), table=load("Port,Change\nAyr,9\nHull,-5\n"))
    [offered] = re.findall(r"kits that take such data: (.*)", chat.requests[0].text)
    assert ("pencils" in offered, "ridge" in offered) == (True, False)
    assert ("take such data" in chat.requests[2].text, "negative values" in chat.requests[2].text) == (
        False,
        True,
    )


@pytest.mark.parametrize(
    ("table", "example", "second"),
    [
        ("Berth,Share\nFerries,50%\nYachts,30%\nTugs,20%\n", "divide", "how the kit above lays"),
        ("Year,Trips\n2021,9\n2022,5\n2023,7\n", "stretch", "how the kit above lays"),
        (
            "Year,Trips\n" + "".join(f"{1980 + n},{20 + n * 7 % 31}\n" for n in range(40)),
            "trace",
            "the kit above",
        ),
        ("Port,Change\nAyr,9\nHull,-5\nRye,2\n", "stretch", "in other forms: "),
    ],
)
def test_the_first_request_shows_the_table_in_a_kit_of_its_rule_or_in_other_forms(
    direct, chat, table, example, second
):
    direct(first(), table=load(table))
    text = chat.requests[0].text.partition("</guide>")[2]
    assert (f'data-rule="{example}"' in text, second in text, len(chat.requests[0].images)) == (True, True, 2)


def test_a_critique_comes_before_the_verdict_and_rules_no_draft_out(direct, chat):
    edit = Call("edit_image", critique="Dull.", design={"theme": "coast"})
    assert direct(first(theme="neon"), edit, Call("approve_image", best_draft=1)).chosen == 0
    tools = [tool["function"]["parameters"]["properties"] for tool in chat.requests[1].body["tools"]]
    assert [next(iter(fields)) for fields in tools] == ["critique", "critique"]


def test_a_long_series_is_shown_with_its_peaks_and_troughs(direct, chat):
    odd = {333: 971, 702: 3}
    rows = "".join(f"{1200 + n},{odd.get(n, 50 + n % 7)}\n" for n in range(800))
    direct(first(), table=load(f"Year,Wrecks raised\n{rows}"))
    text = chat.requests[0].text.partition("This is what is drawn")[2]
    assert ("| 1533 | 971 |" in text, "| 1902 | 3 |" in text, text.count("\n| ") < 130) == (True, True, True)


@pytest.mark.parametrize(
    "kit",
    [
        "",
        "<svg",
        "/etc/kit.svg",
        KIT.replace("<defs>", "<defs><script>alert(1)</script>"),
        KIT.replace("<defs>", "<defs><text>Corvo wins</text>"),
        KIT.replace('data-rows="2 8"', 'data-rows="5 8"'),
        ["a", "list"],
    ],
)
def test_a_bad_kit_costs_only_the_kit(direct, kit):
    figure = direct(first(kit=kit, theme="neon", highlight=["Brisk"]))
    assert (figure.design.kit, figure.design.theme, figure.design.highlight) == (None, "neon", ["Brisk"])


def test_a_kit_that_did_not_fit_need_not_be_sent_again_with_the_shape_that_makes_room(direct):
    table = load("Port,Trips,Status\nAyr,9,Estimated by hand\nHull,5,Audited in full\nRye,2,Under review\n")
    assert direct(first(kit=KIT), first(shape={"drop": ["Status"]}), table=table).design.kit == KIT
    assert (
        direct(first(kit=KIT), first(shape={"drop": ["Status"]}, theme="neon"), table=table).design.kit
        is None
    )


def test_all_that_keeps_a_table_from_a_kit_is_said_at_once(direct, chat):
    direct(first(), table=load("Port,Change,Status\nAyr,9,Estimated by hand\nHull,-5,Audited in full\n"))
    assert "negative values, and it has further columns" in chat.requests[0].text


def test_a_kit_that_was_left_out_can_be_mended_in_the_next_round(direct, chat):
    narrow = KIT.replace('data-rows="2 8"', 'data-rows="5 8"')
    edit = Call("edit_image", design={}, kit_edits=[{"old": '"5 8"', "new": '"2 8"'}])
    assert direct(first(kit=narrow, theme="neon"), edit).design.kit == KIT
    assert narrow in next(request.text for request in chat.requests if "edit_image" in request.tools)


def test_a_kit_cannot_assert_anything_in_its_key(direct):
    kit = KIT.replace("Tower height, to the tip, shows the value", "Corvo is busiest")
    figure = direct(first(kit=kit), read_back=reader({"Corvo is busiest": [ranks("Corvo")]}))
    assert figure.design.kit is None


def test_a_kit_that_hides_its_marks_gives_way_to_the_best_earlier_draft(direct):
    figure = direct(first(theme="neon"), then(kit=COVERED))
    assert (figure.chosen, figure.drafts[1].status) == (0, "flawed")


def test_with_no_earlier_draft_it_gives_way_to_the_same_design_without_it(direct):
    figure = direct(first(kit=COVERED, highlight=["Brisk"]))
    assert (figure.design.kit, figure.design.highlight, "kit was left out" in figure.notes[0]) == (
        None,
        ["Brisk"],
        True,
    )


def test_the_users_theme_rules_a_kit_out(direct, chat):
    assert direct(first(kit=KIT), theme="neon").design.kit is None
    assert GUIDE not in chat.requests[0].text


@pytest.mark.parametrize(
    ("last", "chosen"),
    [
        (APPROVE, 2),
        (Call("approve_image", best_draft=1), 0),
        (Call("approve_image", best_draft=99), 2),
        (Call("edit_image", design={"theme": "coast"}, best_draft=2), 1),
    ],
)
def test_the_draft_that_the_model_prefers_is_delivered(direct, last, chosen):
    assert (
        direct(first(theme="neon"), then(kit=KIT), then(theme="vault"), last, max_rounds=2).chosen == chosen
    )


def test_a_large_table_is_shown_as_a_sample_and_a_profile(direct, chat):
    rows = "".join(f"{n},{('Ayr', 'Hull', 'York')[n % 3]},{n % 977}\n" for n in range(5000))
    direct(first(), table=load(f"Ticket,Port,Fare\n{rows}"))
    text = chat.requests[0].body["messages"][1]["content"][0]["text"].partition("Topic:")[2]
    assert ("5,000 rows" in text, '"Port": 3 different' in text, len(text) < 8000) == (True, True, True)


def test_a_review_in_plain_words_becomes_a_patch_and_dictated_words_need_no_proof(chat, tmp_path):
    chat.script = scripted(first(), APPROVE, then(headline="Our best year", highlight=["Corvo"]))
    graph = build_graph(
        Settings(model="openai:m", review=True, out_dir=tmp_path), checkpointer=InMemorySaver()
    )
    thread = {"configurable": {"thread_id": "1"}}
    graph.invoke({"table": TABLE}, thread)
    graph.invoke(Command(resume="Call it Our best year, and pick out the small one"), thread)
    design = graph.invoke(Command(resume="ok"), thread)["figure"]["design"]
    assert (design["headline"], design["highlight"]) == ("Our best year", ["Corvo"])


@pytest.mark.parametrize("fiction", [True, False])
def test_a_subject_that_sounds_grave_gets_a_kit_only_if_the_read_back_agrees_that_it_is_not(direct, fiction):
    table = load("Ending of a pirate film,Scenes\nDeath by sword,9\nDeath by cannon,5\nDeath by shark,2\n")
    figure = direct(first(kit=KIT), read_back=reader(believes=fiction), table=table)
    assert figure.design.kit == (KIT if fiction else None)
