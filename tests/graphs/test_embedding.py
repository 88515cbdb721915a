"""The graph inside other people's graphs and agents, and with a person reviewing."""

import asyncio
import json
import operator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TypedDict

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command, Send

from showtable.agent.settings import Settings
from showtable.graphs.main import build_graph
from showtable.graphs.tool import build_tool
from showtable.tools.errors import InputError
from showtable.tools.tables.read import read_table
from showtable.tools.vector.design.themes import THEMES
from tests.fakes.chat_server import Call
from tests.graphs.samples import APPROVE, DESCRIBE, DOCUMENT, TABLE, TOPIC, Painter, design, edit

THREAD = {"configurable": {"thread_id": "1"}}
OTHER = "Crop,Tonnes\nRye,5\nOats,9\n"


class Host(MessagesState):
    table: str
    topic: str
    figure: dict
    ledger: str


@dataclass
class HostContext:
    theme: str = "not one of ours"


@pytest.fixture
def graph(tmp_path):
    return lambda checkpointer=None, **settings: build_graph(
        Settings(out_dir=tmp_path, **settings), checkpointer=checkpointer
    )


def host_of(subgraph, checkpointer=None):
    host = StateGraph(Host, HostContext).add_node("draw", subgraph).add_edge(START, "draw")
    return host.compile(checkpointer or InMemorySaver())


def picture(result):
    return Path(result["figure"]["files"][0]).read_bytes()


def test_the_output_is_one_figure_as_plain_json_from_text_or_a_document(graph):
    results = [
        graph().invoke({"table": t, "topic": TOPIC})
        for t in (TABLE, DOCUMENT, DOCUMENT.model_dump(mode="json"))
    ]
    assert json.loads(json.dumps(results[0])) == results[0]
    assert list(results[0]) == ["figure"]
    assert len({result["figure"]["files"][0] for result in results}) == 3
    assert len(set(map(picture, results))) == 1


def test_input_is_data_and_never_a_file(graph, tmp_path):
    (tmp_path / "t.md").write_text(TABLE)
    for table in (str(tmp_path / "t.md"), tmp_path / "t.md", None, {"tables": []}, {"path": "t.md"}):
        with pytest.raises(InputError):
            graph().invoke({"table": table})


def test_an_edited_checkpoint_cannot_load_a_model_that_the_settings_lack(graph, chat, monkeypatch):
    monkeypatch.setattr("showtable.tools.diffusion.load_generator", lambda spec, **_: pytest.fail(spec))
    chat.script = [Call("generate_image", design=design()), APPROVE]
    threaded = graph(InMemorySaver(), model="openai:m")
    ledger = threaded.invoke({"table": TABLE}, THREAD, interrupt_before=["rewrite"], output_keys="ledger")
    threaded.update_state(THREAD, {"ledger": ledger | {"engine": "diffusion"}})
    chat.script = [DESCRIBE]
    with pytest.raises(InputError, match="no generator"):
        threaded.invoke(None, THREAD)


def test_a_dumped_document_is_held_to_the_same_limits(graph):
    dump = DOCUMENT.model_dump(mode="json")
    dump["tables"][0]["rows"] *= 2000
    with pytest.raises(InputError, match="5,000"):
        graph().invoke({"table": dump})


@pytest.mark.parametrize("way", ["invoke", "ainvoke"])
def test_a_host_gets_the_figure_and_nothing_else(graph, chat, way):
    chat.script = [DESCRIBE, edit(), APPROVE]
    host = host_of(graph(**Painter().settings()))
    result = getattr(host, way)(
        {"table": TABLE, "messages": ["Hello"], "ledger": "mine"}, THREAD, context=HostContext()
    )
    result = asyncio.run(result) if way == "ainvoke" else result
    assert (result["figure"]["status"], result["figure"]["rounds"]) == ("audited", 1)
    assert ([message.content for message in result["messages"]], result["ledger"]) == (["Hello"], "mine")


@pytest.mark.parametrize("way", ["stream", "astream"])
def test_a_hosts_stream_gets_progress_but_none_of_our_messages(graph, chat, way):
    async def collect(stream):
        return [event async for event in stream]

    chat.script = [Call("generate_image", design=design()), APPROVE]
    host = host_of(graph(model="openai:m"))
    stream = getattr(host, way)({"table": TABLE}, THREAD, stream_mode=["messages", "custom"], subgraphs=True)
    events = asyncio.run(collect(stream)) if way == "astream" else list(stream)
    assert {mode for _, mode, _ in events} == {"custom"}
    assert [event["showtable"]["stage"] for *_, event in events] == [
        "read",
        "rewrite",
        "generate",
        "reflect",
        "deliver",
    ]


def test_send_fans_out_over_it(graph):
    class Fan(TypedDict):
        figure: Annotated[list, lambda figures, figure: [*figures, figure]]
        tables: Annotated[list, operator.add]

    host = StateGraph(Fan).add_node("draw", graph())
    host.add_conditional_edges(START, lambda state: [Send("draw", {"table": t}) for t in state["tables"]])
    result = host.compile(InMemorySaver()).invoke({"tables": [TABLE, OTHER]}, THREAD)
    assert [figure["points"][0]["label"] for figure in result["figure"]] == ["Alden", "Rye"]


def test_nothing_is_kept_from_the_last_run_on_a_thread(graph):
    threaded = graph(InMemorySaver())
    threaded.invoke({"table": TABLE, "topic": TOPIC}, THREAD)
    messages = len(threaded.get_state(THREAD).values["messages"])
    assert picture(threaded.invoke({"table": OTHER}, THREAD)) == picture(graph().invoke({"table": OTHER}))
    assert len(threaded.get_state(THREAD).values["messages"]) == messages
    with pytest.raises(InputError):
        threaded.invoke({"topic": "No table"}, THREAD)


def test_sixteen_threads_give_the_same_bytes_as_one(graph):
    shared = graph()
    inputs = [{"table": TABLE.replace("412", str(400 + n))} for n in range(16)]
    with ThreadPoolExecutor(16) as pool:
        assert list(map(picture, pool.map(shared.invoke, inputs))) == [
            picture(shared.invoke(i)) for i in inputs
        ]


def test_the_tool_serves_an_agent_and_reports_a_bad_table(tmp_path):
    calls = [
        {"name": "visualize_table", "args": {"table": t}, "id": str(n)}
        for n, t in enumerate([TABLE, "Prose."])
    ]
    agent = (
        StateGraph(MessagesState)
        .add_node(ToolNode([build_tool(Settings(out_dir=tmp_path))]))
        .add_edge(START, "tools")
    )
    result = agent.compile(InMemorySaver()).invoke(
        {"messages": [{"type": "ai", "content": "", "tool_calls": calls}]}, THREAD
    )
    _, drawn, refused = result["messages"]
    assert drawn.artifact["files"][0] in drawn.content
    assert (drawn.artifact["status"], refused.status) == ("exact", "error")


def test_the_tool_keeps_its_own_checkpoints_inside_a_host(tmp_path, chat):
    chat.script = lambda request: DESCRIBE if request.tools == ["generate_image"] else APPROVE
    tool = build_tool(Settings(out_dir=tmp_path, **Painter().settings()))
    host = host_of(lambda state: {"ledger": tool.invoke({"table": state["table"]})})
    assert "Status: audited" in host.invoke({"table": TABLE}, THREAD)["ledger"]


def test_a_review_pauses_a_host_and_survives_a_new_process(graph):
    saver = InMemorySaver()

    def step(start):  # a new graph each time, which has only the checkpoint to go on
        return host_of(graph(review=True, theme="vault"), saver).invoke(start, THREAD)

    [pause] = step({"table": TABLE})["__interrupt__"]
    assert pause.value["image"].startswith("data:image/jpeg")
    assert step(Command(resume=" "))["__interrupt__"]  # an empty answer is no approval
    [pause] = step(Command(resume="make it sing"))["__interrupt__"]
    assert "name a theme" in pause.value["question"]
    assert step(Command(resume="Neon, as columns instead of bars"))["__interrupt__"]
    figure = step(Command(resume="approve"))["figure"]
    assert (figure["design"]["theme"], figure["design"]["panels"][0]["form"]) == ("neon", "columns")
    assert (figure["status"], figure["rounds"]) == ("exact", 1)


@pytest.mark.parametrize(
    ("wish", "expected"),
    [
        ("a pie chart please", lambda new, old: new["panels"][0]["form"] == "donut"),
        ("too light", lambda new, old: THEMES[new["theme"]].dark),
        (
            "headline: Wind in the bars",
            lambda new, old: (new["headline"], new["panels"]) == ("Wind in the bars", old["panels"]),
        ),
        ("try another", lambda new, old: new != old),
    ],
)
def test_typed_changes_need_no_model(graph, wish, expected):
    reviewed = graph(InMemorySaver(), review=True, design=design())
    reviewed.invoke({"table": read_table("Fuel,Share\nWind,50%\nSun,30%\nCoal,20%")}, THREAD)
    reviewed.invoke(Command(resume={"change": wish}), THREAD)
    figure = reviewed.invoke(Command(resume=True), THREAD)["figure"]
    assert expected(figure["design"], figure["drafts"][0]["design"])


def test_a_typed_change_goes_to_the_model_and_no_call_is_repeated(graph, chat):
    chat.script, painter = [DESCRIBE, APPROVE, edit(), APPROVE], Painter()
    reviewed = graph(InMemorySaver(), **painter.settings(review=True))
    reviewed.invoke({"table": TABLE}, THREAD)
    reviewed.invoke(Command(resume="The top bar looks short"), THREAD)
    assert reviewed.invoke(Command(resume="ok"), THREAD)["figure"]["rounds"] == 1
    assert "The top bar looks short" in chat.requests[2].text
    assert (len(chat.requests), len(painter.prompts), len(painter.instructions)) == (4, 1, 1)


def test_a_long_table_is_not_copied_into_every_checkpoint_and_outlives_a_restart(graph):
    table = f"{TABLE}\n{' ' * 200_000}\n"
    with SqliteSaver.from_conn_string(":memory:") as saver:
        graph(saver, review=True).invoke({"table": table}, THREAD)
        graph(saver, review=True).invoke(Command(resume="neon"), THREAD)
        figure = graph(saver, review=True).invoke(Command(resume="ok"), THREAD)["figure"]
        sizes = [size for (size,) in saver.conn.execute("SELECT length(checkpoint) FROM checkpoints")]
        assert (len(sizes) > 9, sum(size > len(table) for size in sizes)) == (True, 2)  # as it came in
        assert (figure["design"]["theme"], len(figure["points"])) == ("neon", 3)
        assert len(graph(saver).invoke({"table": OTHER}, THREAD)["figure"]["points"]) == 2


def test_words_of_a_review_that_had_no_effect_are_reported(graph):
    reviewed = graph(InMemorySaver(), review=True)
    reviewed.invoke({"table": TABLE}, THREAD)
    [pause] = reviewed.invoke(Command(resume="neon, with zeppelins"), THREAD)["__interrupt__"]
    assert "zeppelins" in pause.value["notes"][0]
