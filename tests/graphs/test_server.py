"""The real `langgraph dev`, driven by the SDK, RemoteGraph and MCP."""

import ast
import asyncio
import base64
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.pregel.remote import RemoteGraph
from langgraph_sdk import get_sync_client

from showtable.agent.settings import Settings
from showtable.graphs.main import build_graph
from tests.graphs.samples import TABLE, TOPIC
from tests.graphs.servers import serving

pytestmark = pytest.mark.slow
INPUT = {"table": TABLE, "topic": TOPIC}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="module")
def url(folder):
    shutil.copy(Path(__file__).parents[2] / "langgraph.json", folder)
    command = [
        Path(sys.executable).with_name("langgraph"),
        "dev",
        "--no-browser",
        "--n-jobs-per-worker",
        "32",
    ]
    with serving(
        command, "/ok", folder, LANGGRAPH_CLI_NO_ANALYTICS="1", LANGGRAPH_NO_VERSION_CHECK="true"
    ) as address:
        yield address


@pytest.fixture
def client(url):
    return get_sync_client(url=url, api_key=None)


def picture(figure):
    return base64.b64decode(figure["images"][0].removeprefix("data:image/png;base64,"))


def local_picture(input, tmp_path, **settings):
    figure = build_graph(Settings(out_dir=tmp_path, **settings)).invoke(input)["figure"]
    return Path(figure["files"][0]).read_bytes()


def test_the_form_is_small_and_only_safe_settings_are_offered(client):
    [assistant] = client.assistants.search(graph_id="showtable")
    schemas = client.assistants.get_schemas(assistant["assistant_id"])
    assert {name: field["type"] for name, field in schemas["input_schema"]["properties"].items()} == {
        "table": "string",
        "topic": "string",
    }
    assert set(schemas["context_schema"]["properties"]) == {
        "engine",
        "theme",
        "size",
        "max_rounds",
        "style",
        "seed",
        "review",
    }


def test_a_caller_gets_the_picture_and_the_thread_shows_the_draft(client, tmp_path):
    thread = client.threads.create()["thread_id"]
    figure = client.runs.wait(thread, "showtable", input=INPUT, context={"theme": "neon", "size": "square"})[
        "figure"
    ]
    assert picture(figure) == local_picture(INPUT, tmp_path, theme="neon", size="square")
    call, result, verdict = client.threads.get_state(thread)["values"]["messages"]
    assert [message["tool_calls"][0]["name"] for message in (call, verdict)] == [
        "generate_image",
        "approve_image",
    ]
    assert result["content"][1]["image_url"]["url"].startswith("data:image/jpeg;base64,")


def test_a_review_interrupts_and_resumes(client):
    thread = client.threads.create()["thread_id"]
    paused = client.runs.wait(thread, "showtable", input=INPUT, context={"review": True})
    assert paused["__interrupt__"][0]["value"]["image"].startswith("data:image/jpeg")
    assert client.runs.wait(thread, "showtable", command={"resume": "use the vault theme"})["__interrupt__"]
    figure = client.runs.wait(thread, "showtable", command={"resume": "approve"})["figure"]
    assert (figure["design"]["theme"], figure["rounds"], figure["status"]) == ("vault", 1, "exact")


def fork_before(node, client, change):
    thread = client.threads.create()["thread_id"]
    first = client.runs.wait(thread, "showtable", input=INPUT)["figure"]
    [state] = [s for s in client.threads.get_history(thread, limit=20) if s["next"] == [node]]
    change(state["values"])
    fork = client.threads.update_state(thread, state["values"], checkpoint=state["checkpoint"])
    return first, client.runs.wait(thread, "showtable", checkpoint=fork["checkpoint"])["figure"]


def use_theme(theme):
    return lambda values: values["messages"][-1]["tool_calls"][0]["args"]["design"].update(theme=theme)


def test_a_run_forks_from_a_checkpoint(client, folder):
    first, fork = fork_before("generate", client, use_theme("sorbet"))
    assert fork["design"]["theme"] == "sorbet"
    assert (folder / first["files"][0]).read_bytes() == picture(first) != picture(fork)


def test_a_caller_cannot_choose_a_path_or_a_model(client, tmp_path):
    brand = tmp_path / "brand.toml"
    brand.write_text('version = 1\nground = "#ffffff"\n')
    unsafe = {
        "out_dir": str(tmp_path),
        "model": "openai:m",
        "generator": "python:absent:paint",
        "config": str(brand),
    }
    figure = client.runs.wait(None, "showtable", input=INPUT | unsafe, context=unsafe)["figure"]
    assert (figure["engine"], figure["notes"], Path(figure["files"][0]).parent) == ("vector", [], Path("out"))
    attempts = [
        lambda: client.runs.wait(None, "showtable", input=INPUT, context={"theme": str(brand)}),
        lambda: client.runs.wait(None, "showtable", input=INPUT, context={"engine": "diffusion"}),
        lambda: client.runs.wait(None, "showtable", input={"table": str(brand)}),
        lambda: fork_before("generate", client, use_theme(str(brand))),
        lambda: fork_before("deliver", client, lambda values: values["request"].update(id=f"{tmp_path}/x")),
        lambda: fork_before(
            "deliver", client, lambda values: values["request"].update(options={"theme": str(brand)})
        ),
        lambda: fork_before(
            "deliver", client, lambda values: values["ledger"]["drafts"][0].update(picture=f"{tmp_path}/x")
        ),
    ]
    for attempt in attempts:
        with pytest.raises(Exception, match=r"InputError|ShowTableError|validation error"):
            attempt()
    assert list(tmp_path.iterdir()) == [brand]


def test_the_server_offers_no_webhooks(url):
    run = httpx.get(f"{url}/openapi.json").json()["components"]["schemas"]["RunCreateStateless"]["properties"]
    assert "input" in run
    assert "webhook" not in run


def test_remote_graph_is_a_node_in_a_host(url, tmp_path):
    class Host(MessagesState):
        table: str
        topic: str
        figure: dict

    host = (
        StateGraph(Host).add_node("draw", RemoteGraph("showtable", url=url)).add_edge(START, "draw").compile()
    )
    result = host.invoke(INPUT | {"messages": ["Hello"]})
    assert picture(result["figure"]) == local_picture(INPUT, tmp_path)
    assert [message.content for message in result["messages"]] == ["Hello"]


def test_mcp_lists_and_calls_it(url, tmp_path):
    from mcp import ClientSession
    from mcp.client.streamable_http import streamable_http_client

    async def call():
        async with (
            streamable_http_client(f"{url}/mcp") as (read, write, *_),
            ClientSession(read, write) as session,
        ):
            await session.initialize()
            [tool] = (await session.list_tools()).tools
            return tool, await session.call_tool(tool.name, INPUT)

    tool, result = asyncio.run(call())
    assert (tool.name, tool.input_schema["required"]) == ("showtable", ["table"])
    assert picture(ast.literal_eval(result.content[0].text)["figure"]) == local_picture(INPUT, tmp_path)


def test_32_concurrent_runs_give_the_same_bytes_as_serial_ones(client, tmp_path):
    inputs = [{"table": TABLE.replace("412", str(400 + n)), "topic": TOPIC} for n in range(32)]
    with ThreadPoolExecutor(32) as pool:
        figures = list(
            pool.map(lambda input: client.runs.wait(None, "showtable", input=input)["figure"], inputs)
        )
    assert list(map(picture, figures)) == [local_picture(input, tmp_path) for input in inputs]
