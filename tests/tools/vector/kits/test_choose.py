import pytest

from showtable.tools.tables.read import load
from showtable.tools.vector.design import Design, Panel
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.drawing import alternatives, draw
from showtable.tools.vector.export import encode
from showtable.tools.vector.kits.choose import kits_for

TABLE = "Place,Count\nAlder,160\nBirch,132\nCedar,58"
TOPIC = "Homework set each week"


def chosen(topic=TOPIC, table=TABLE, patch=None, **brief):
    return draw(load(table), patch, Brief(topic=topic, **brief))


def test_a_subject_counts_in_the_topic_a_header_or_most_labels():
    assert "coffee" in kits_for("Lattes sold", [], [])
    assert "coffee" in kits_for("", ["Espressos"], [])
    assert "coffee" in kits_for("", [], ["Latte", "Espresso", "Flat white"])


def test_a_weak_match_is_none():
    assert "coffee" not in kits_for("", [], ["Latte", "Rent", "Bus", "Gym"])
    assert "coffee" not in kits_for("Breakfast drinks by the cup", ["Beverage"], [])
    assert "forest" not in kits_for("Accuracy of a decision tree", [], [])


@pytest.mark.parametrize(
    "topic",
    [
        "Coffee drunk by school",
        "Coffee sold in schools",
        "Coffee drunk (schools only)",
        "Bicycles owned, among teachers",
        "Favourite pets of pupils",
    ],
)
def test_a_breakdown_or_a_setting_is_not_the_subject(topic):
    assert "pencils" not in kits_for(topic, ["School"], [])


def test_the_breakdown_is_the_subject_if_the_head_names_nothing():
    assert "pencils" in kits_for("Share of replies by school", [], [])


def test_a_subject_may_run_on_past_the_head():
    assert kits_for("How staff travel to work", [], [])[0] == "routes"


def test_a_word_inside_a_longer_subject_or_a_sentence_does_not_count():
    assert kits_for("Speed of mobile networks", [], []) == ["masts"]
    assert not kits_for(
        "", [], ["Would rather stay in and drink coffee", "Went out for coffee with a friend"]
    )


def test_a_thing_outranks_a_measure_and_answers_outrank_both():
    kits = kits_for("Wine revenue", [], [])
    assert kits.index("bottles") < kits.index("banknotes")
    answers = ["Yes, it changed how I get about", "No, it did not", "No - not yet"]
    assert kits_for("Did the travel plan help?", [], answers)[0] in ("speech-bubble", "raised-hands")


@pytest.mark.parametrize(
    ("topic", "table"),
    [
        (TOPIC, "Place,Count\nAlder,16000\nBirch,30"),
        (
            "Wind power",
            "Site,Output\n"
            + "\n".join(f"{c} side of the long ridge above the old harbour,{ord(c)}" for c in "ABCDEFGHI"),
        ),
    ],
    ids=["a sliver", "crowded labels"],
)
def test_a_true_but_poor_page_is_drawn_only_when_asked_for(topic, table):
    assert chosen(topic, table).design.kit is None
    kit = kits_for(topic, [], [])[0]
    assert chosen(topic, table, Design(kit=kit)).design.kit == kit


def test_the_rules_choose_a_kit_by_subject():
    assert chosen().design.kit == "pencils"
    assert chosen("Quarks and gluons").design.kit is None


@pytest.mark.parametrize(
    "given",
    [
        {"topic": "Pupils killed on the way to school"},
        {"theme": "plain"},
        {"patch": Design(theme="ledger")},
        {"patch": Design(panels=[Panel(form="bars")])},
        {"patch": Design(kit=None)},
        {"table": TABLE.replace("58", "-58")},
        {"size": "1600x1300"},
    ],
)
def test_and_otherwise_hold_back(given):
    assert chosen(**given).design.kit is None


def test_a_saved_design_draws_the_same_page_and_gives_way_when_it_must():
    first = chosen()
    saved = Design.model_validate_json(first.design.model_dump_json())
    assert encode(chosen(patch=saved).scenes, "png") == encode(first.scenes, "png")
    unfit = chosen(patch=saved, table=TABLE.replace("58", "-58"))
    assert unfit.design.kit is None and "negative" in unfit.notes[0]
    assert chosen(patch=saved, theme="plain").design.kit is None
    reformed = chosen(patch=saved.patched(Design(panels=[Panel(form="lollipops")]))).design
    assert (reformed.kit, reformed.panels[0].form) == (None, "lollipops")


def test_alternatives_hold_a_plain_page_another_kit_and_other_forms():
    designs = alternatives(load(TABLE), None, Brief(topic="School trees planted"), 6)
    assert (designs[1].kit, designs[1].theme) == (None, "plain")
    assert {"pencils", "forest"} <= {design.kit for design in designs}
    assert len({design.panels[0].form for design in designs if not design.kit}) > 1


def test_a_kit_stands_for_an_idea_only_last_and_where_no_thing_is_named():
    assert kits_for("Main challenges this year", [], []) == ["barricades"]
    assert kits_for("Challenges in marketing", [], [])[0] == "megaphones"
    assert not kits_for("Challenges of golf", [], [])
    assert not kits_for("Goals by player", [], [])


def test_many_thin_marks_of_several_series_are_left_to_a_plain_chart():
    rows = "\n".join(f"Class {c},{n + 20},{40 - n}" for n, c in enumerate("ABCDEFGHIJKLM"))
    assert chosen(table=f"Class,Boys,Girls\n{rows}").design.kit is None
