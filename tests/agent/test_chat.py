"""The real OpenAI and Gemini clients, against a loopback server."""

import io
import json
import traceback

import pytest
from PIL import Image
from pydantic import BaseModel

from showtable.agent.chat import BadReply, ask, call_tool, chat_model, user_message
from showtable.agent.usage import Usage
from showtable.tools.errors import InputError
from showtable.tools.services import ATTEMPTS, ServiceError, SetupError
from tests.fakes.chat_server import (
    ANSWERING_MODEL,
    BLOCKED,
    EMPTY,
    HANG,
    KEY,
    MALFORMED,
    Call,
    ChatServer,
    Raw,
    Say,
    Status,
)


class Count(BaseModel):
    """How many bars there are."""

    bars: int


@pytest.fixture(params=["openai", "responses", "google"])
def serve(request, monkeypatch):
    """Starts a server on a script, and gives it with a model that speaks one of the three protocols."""
    server = ChatServer(monkeypatch, [])

    def start(*script, timeout=30):
        server.script = script
        if request.param != "responses":
            return server, chat_model(f"{request.param}:some-model", timeout)
        return server, chat_model("openai", timeout)

    with server:
        yield start


def test_a_typed_reply_with_a_picture(serve):
    server, model = serve(Call(bars=3))
    picture, usage = io.BytesIO(), Usage()
    Image.new("RGB", (8, 8)).save(picture, "JPEG")
    reply = ask(model, Count, "Count them.", [picture.getvalue()], system="Be exact.", usage=usage)
    assert reply == Count(bars=3)
    assert server.requests[0].images == [picture.getvalue()]
    assert "Be exact." in server.requests[0].text
    assert "temperature" not in server.requests[0].body
    assert usage == Usage(calls=1, input_tokens=100, output_tokens=10, models=[ANSWERING_MODEL])


def test_rate_limits_and_server_errors_are_retried(serve):
    server, model = serve(Status(429), Status(500), Call(bars=3))
    assert ask(model, Count, "Count.").bars == 3
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    ("reply", "requests", "advice"),
    [
        (Status(429), ATTEMPTS, "rate limited"),
        (Status(500), ATTEMPTS, "again later"),
        (HANG, ATTEMPTS, "did not answer"),
        (Status(401), 1, "API_KEY"),
        (Status(404), 1, "retired"),
        (Status(400), 1, "rejected"),
    ],
)
def test_a_failure_is_bounded_and_is_one_line_without_the_key(serve, reply, requests, advice):
    server, model = serve(reply, timeout=0.05 if reply == HANG else 30)
    with pytest.raises(ServiceError, match=advice) as failure:
        ask(model, Count, "Count.")
    assert len(server.requests) <= requests if reply == HANG else len(server.requests) == requests
    assert "\n" not in str(failure.value)
    assert KEY not in "".join(traceback.format_exception(failure.value))


@pytest.mark.parametrize("reply", [EMPTY, MALFORMED, Say("Three."), Call(bars="many"), Call("other", bars=1)])
def test_an_unusable_reply_goes_back_once(serve, reply):
    server, model = serve(reply, Call(bars=3))
    assert ask(model, Count, "Count.").bars == 3
    server.script = [reply]
    with pytest.raises(BadReply):
        ask(model, Count, "Count.")
    assert len(server.requests) == 4


@pytest.mark.parametrize("body", [b"<html>Sign in</html>", b"{}", b'{"choices": []}', b"[]"])
def test_a_body_that_is_no_reply_is_a_bad_reply(serve, body):
    _, model = serve(Raw(body))
    with pytest.raises(ServiceError):
        ask(model, Count, "Count.")


def test_a_block_is_not_retried(serve):
    server, model = serve(BLOCKED)
    with pytest.raises(ServiceError, match="refused"):
        ask(model, Count, "Count.")
    assert len(server.requests) == 1


def test_a_call_with_no_id_still_goes_back(monkeypatch):
    call = {"type": "function", "function": {"name": "Count", "arguments": '{"bars": "many"}'}}
    bare = Raw(json.dumps({"choices": [{"message": {"role": "assistant", "tool_calls": [call]}}]}).encode())
    with ChatServer(monkeypatch, [bare, Call(bars=3)]) as server:
        assert ask(chat_model("openai:m"), Count, "Count.").bars == 3
    assert "valid integer" in server.requests[1].text


def test_an_address_in_the_name_is_refused_and_not_sent_to_the_provider(monkeypatch):
    with ChatServer(monkeypatch, []) as chat, pytest.raises(InputError, match="set OPENAI_BASE_URL"):
        chat_model(f"openai:mine,url={chat.url}/v1")


def test_json_in_prose_serves_where_there_is_no_tool_calling(serve):
    _, model = serve(Say('Here:\n```json\n{"bars": 4}\n```'))
    assert ask(model, Count, "Count.").bars == 4


def test_a_missing_key_and_an_unknown_provider_say_what_to_do():
    with pytest.raises(ServiceError, match="Set GOOGLE_API_KEY"):
        chat_model("google")
    with pytest.raises(InputError, match="openai:NAME"):
        chat_model("gpt")


def test_arguments_may_come_as_an_object(monkeypatch):
    call = {"id": "call_1", "type": "function", "function": {"name": "Count", "arguments": {"bars": 3}}}
    message = {"role": "assistant", "content": None, "tool_calls": [call]}
    body = {"id": "1", "model": "m", "choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}
    with ChatServer(monkeypatch, [Raw(json.dumps(body).encode())]):
        assert ask(chat_model("openai:some-model"), Count, "Count.").bars == 3


@pytest.mark.parametrize(("spec", "route"), [("openai", "/responses"), ("openai:qwen3-vl", "/completions")])
def test_the_models_name_picks_the_route_behind_any_address_and_nothing_is_stored(monkeypatch, spec, route):
    with ChatServer(monkeypatch, [Call(bars=3)]) as server:
        ask(chat_model(spec), Count, "Count.")
    assert server.requests[0].path.endswith(route)
    assert server.requests[0].body["store"] is False


def test_the_retry_turn_replays_reasoning_whole_and_not_by_a_stored_id(monkeypatch):
    def reply(request):
        if len(server.requests) > 1:
            return Call(bars=3)
        thought = {"type": "reasoning", "id": "rs_1", "summary": []}
        if "reasoning.encrypted_content" in request.body.get("include", ()):
            thought["encrypted_content"] = "sealed"
        call = {"type": "function_call", "id": "fc_1", "call_id": "c", "name": "Count", "arguments": "{}"}
        body = {"id": "r", "object": "response", "created_at": 1, "model": "m", "output": [thought, call]}
        return Raw(json.dumps(body).encode())

    with ChatServer(monkeypatch, reply) as server:
        assert ask(chat_model("openai"), Count, "Count.").bars == 3
    replayed = [item for item in server.requests[1].body["input"] if item["type"] == "reasoning"]
    assert [item["encrypted_content"] for item in replayed] == ["sealed"]


@pytest.mark.parametrize(
    ("words", "read", "cut"),
    [(4000, 4096, True), (4000, 2050, True), (4000, 4400, False), (3000, 4096, False)],
)
def test_a_request_cut_to_the_servers_context_is_noticed(monkeypatch, words, read, cut):
    choice = {"message": {"role": "assistant", "content": '{"bars": 3}'}}
    usage = {"prompt_tokens": read, "completion_tokens": 1, "total_tokens": read + 1}
    with ChatServer(monkeypatch, [Raw(json.dumps({"choices": [choice], "usage": usage}).encode())]):
        if cut:
            with pytest.raises(SetupError, match="OLLAMA_CONTEXT_LENGTH=16384"):
                ask(chat_model("openai:llava"), Count, "word " * words)
        else:
            assert ask(chat_model("openai:llava"), Count, "word " * words).bars == 3


class Accept(BaseModel):
    reason: str = ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"name": "accept", "arguments": {}}', Accept()),
        ('<tool_call>{"name": "count", "parameters": "{\\"bars\\": 2}"}</tool_call>', Count(bars=2)),
        ('```json\n{"bars": 2}\n```', Count(bars=2)),
        ('{"reason": "Right."}', Accept(reason="Right.")),
        ("{}", None),
        ('{"accept": false, "reason": "Wrong."}', None),
        ('I call count: {"reason": "Wrong."}', None),
    ],
)
def test_a_verdict_written_as_json_counts_only_if_it_is_plain_which_it_is(serve, text, expected):
    _, model = serve(Say(text))
    try:
        verdict = call_tool(model, {"count": Count, "accept": Accept}, [user_message("Judge.")], Usage())
    except BadReply:
        verdict = None
    assert verdict == expected
