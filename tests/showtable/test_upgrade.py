"""What release 0.2.0 stored still opens. The files in stored_by_0_2 were written by that release."""

import json
import shutil
from pathlib import Path

from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command

from showtable import Figure, Settings, build_graph, visualize
from showtable.batch import read_results
from tests.showtable.common import TABLE

STORED = Path(__file__).with_name("stored_by_0_2")
VALUES = [412, 275, 138]


def test_a_design_draws_the_same_values(command):
    figure = json.loads(command("t.md", "--design", STORED / "design.json", "--json").out)
    assert [point["value"] for point in figure["points"]] == VALUES
    assert figure["design"]["theme"] == json.loads((STORED / "design.json").read_text())["theme"]


def test_a_records_figure_opens_whole_and_each_draft_can_be_drawn_again(here):
    old = json.loads((STORED / "record.json").read_text())["figure"]
    figure = Figure.model_validate(old)
    assert (old["version"], figure.version, figure.reading, figure.rounds) == (1, 2, [], 1)
    assert [point.value for point in figure.points] == VALUES
    assert Figure.model_validate_json(figure.model_dump_json()) == figure
    assert [visualize(TABLE, design=draft.patch).status for draft in figure.drafts] == ["exact", "exact"]


def test_a_batchs_results_open_and_its_pictures_are_still_its_own(command, here):
    shutil.copytree(STORED / "batch", here / "out")
    (here / "out" / "t.svg").write_text("<svg/>")
    [result] = read_results(here / "out")
    assert (result.figure.version, [point.value for point in result.figure.points]) == (2, VALUES)
    assert command("batch", ".", "--out", "out", "--format", "svg").status == 0
    assert "412" in (here / "out" / "t.svg").read_text()


def test_a_review_that_was_left_waiting_carries_on(here):
    thread = {"configurable": {"thread_id": "1"}}
    with SqliteSaver.from_conn_string(":memory:") as saver:
        saver.conn.executescript((STORED / "review.sql").read_text())
        graph = build_graph(Settings(review=True, theme="vault"), checkpointer=saver)
        figure = graph.invoke(Command(resume="approve"), thread)["figure"]
    assert ([point["value"] for point in figure["points"]], figure["design"]["theme"]) == (VALUES, "vault")
