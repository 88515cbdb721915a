"""The shared retries, as a chat model and an image model each meet them through the real SDK."""

import pytest

from showtable.agent.chat import chat_model
from showtable.tools import services
from showtable.tools.diffusion import load_generator
from showtable.tools.services import AccountError, ServiceError
from tests.fakes.image_server import ImageServer


def over_quota(limit, period):
    """A 429 in the shape that Gemini sends: no Retry-After, and the facts in the body."""
    violation = {"quotaId": f"GenerateRequestsPer{period}PerProjectPerModel-FreeTier"}
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [violation]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "45s"},
    ]
    message = f"Check your plan and billing details.\n* Quota exceeded, limit: {limit}, model: gemini"
    return 429, {"error": {"code": 429, "message": message, "details": details}}


@pytest.fixture
def server():
    with ImageServer() as running:
        yield running


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr(services.time, "sleep", (waited := []).append)
    return waited


@pytest.fixture(params=["chat", "image"])
def call(request, server):
    spec = server.spec("google")
    if request.param == "chat":
        return lambda: chat_model(spec).invoke("Hello")
    return lambda: load_generator(spec).generate("A chart", (64, 64), 0)


def test_the_wait_in_a_429s_body_is_kept(server, call, waits):
    server.script(over_quota(10, "Minute"), 400)
    with pytest.raises(ServiceError, match="rejected the request"):
        call()
    assert waits == [46]


@pytest.mark.parametrize(
    ("step", "advice"),
    [
        (over_quota(0, "Day"), "needs a paid plan"),
        (over_quota(0, "Minute"), "needs a paid plan"),
        (over_quota(20, "Day"), "today's quota"),
        (401, "rejected the key"),
        (402, "no credit"),
    ],
)
def test_an_account_that_cannot_pay_is_not_waited_for(server, call, waits, step, advice):
    server.script(step)
    with pytest.raises(AccountError, match=advice):
        call()
    assert (len(server.requests), waits) == (1, [])
