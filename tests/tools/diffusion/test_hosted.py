"""Each hosted provider through its real SDK, against a loopback server."""

import re
import traceback

import pytest
from PIL import Image

from showtable.tools import services
from showtable.tools.diffusion import load_editor, load_generator
from showtable.tools.errors import InputError
from showtable.tools.services import ServiceError, SetupError
from tests.fakes.image_server import KEY, ImageServer

SLIDE = (800, 450)
BLUE = (70, 130, 180)
every_provider = pytest.mark.parametrize("provider", ["openai", "google", "wan"])


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(services, "FIRST_WAIT", 0.001)
    with ImageServer(lambda request: Image.new("RGB", [side // 8 for side in request.size], BLUE)) as running:
        yield running


def generate(server, provider, count=1, **options):
    return load_generator(server.spec(provider), **options).generate("A chart", SLIDE, 5, count)


def failure(server, provider, **options):
    with pytest.raises(ServiceError) as caught:
        generate(server, provider, **options)
    assert "\n" not in str(caught.value)
    assert KEY not in "".join(traceback.format_exception(caught.value))
    return str(caught.value)


@every_provider
def test_candidates_come_at_the_size_asked_and_no_more_are_bought(server, provider):
    images = generate(server, provider, count=5)
    assert [(image.size, image.getpixel((400, 200))) for image in images] == [(SLIDE, BLUE)] * 5
    assert sum(request.count for request in server.requests) == 5
    assert {request.prompt for request in server.requests} == {"A chart"}


@every_provider
def test_an_edit_sends_the_picture_on_white_and_keeps_its_size(server, provider):
    draft = Image.new("RGBA", (500, 400), (0, 0, 0, 0))
    edited = load_editor(server.spec(provider)).edit(draft, "Fix “41 %”", 0)
    [request] = server.requests
    assert (request.prompt, request.count) == ("Fix “41 %”", 1)
    assert request.source.getpixel((9, 9)) == (255, 255, 255)
    assert (edited.size, edited.getpixel((9, 9))) == ((500, 400), BLUE)


@every_provider
def test_a_rate_limit_is_waited_out(server, provider):
    server.script(429, 429)
    assert len(generate(server, provider)) == 1
    assert len(server.requests) == 3


@every_provider
def test_retries_are_bounded_and_in_one_layer(server, provider):
    server.script(*[429] * 20)
    assert "rate limited" in failure(server, provider)
    assert len(server.requests) == services.ATTEMPTS


@pytest.mark.parametrize("provider", ["openai", "google"])
def test_a_server_error_is_retried(server, provider):
    server.script(500, 503)
    assert len(generate(server, provider)) == 1
    server.script(*[500] * 20)
    assert "is failing" in failure(server, provider)
    assert len(server.requests) == 3 + services.ATTEMPTS


@every_provider
@pytest.mark.parametrize("step", ["hang", "drop", 504])
def test_a_submission_with_an_unknown_fate_is_not_bought_twice(server, provider, step):
    server.script(step)
    assert "not sent again" in failure(server, provider, timeout=0.5 if step == "hang" else 30)
    assert len(server.requests) == 1


@every_provider
@pytest.mark.parametrize(
    ("step", "advice"),
    [
        ("blocked", "refused this content"),
        ("empty", "no picture"),
        ("garbage", "no picture"),
        ("html", "no picture|no usable reply|is failing"),
        (401, r"rejected the key. Check \w+_API_KEY"),
        ({}, "no picture"),
        ({"data": ["x"], "candidates": "x", "output": "x"}, "no picture"),
        ([], "no picture|is failing"),
        (404, "may be retired"),
        (400, "rejected the request"),
    ],
)
def test_a_lasting_failure_is_one_line_and_one_call(server, provider, step, advice):
    server.script(step)
    assert re.search(advice, failure(server, provider))
    assert len(server.requests) == 1


@every_provider
@pytest.mark.parametrize(("step", "is_setup"), [(401, True), (403, True), (404, True), ("blocked", False)])
def test_a_wrong_setup_is_told_apart_from_other_failures(server, provider, step, is_setup):
    server.script(step)
    with pytest.raises(ServiceError) as caught:
        generate(server, provider)
    assert isinstance(caught.value, SetupError) == is_setup


@every_provider
def test_a_missing_key_is_named_before_any_call(provider):
    with pytest.raises(ServiceError, match=r"Set \w+_API_KEY"):
        load_generator(provider)


def test_a_server_that_is_down_is_named(server):
    with ImageServer() as stopped:
        generator = load_generator(stopped.spec())
    with pytest.raises(ServiceError, match="cannot be reached"):
        generator.generate("A chart", SLIDE, 0)


def test_candidates_already_paid_for_survive_a_later_failure(server):
    server.script(None, "blocked")
    said = []
    images = load_generator(server.spec("google")).generate("A chart", SLIDE, 0, 3, said.append)
    assert len(images) == 1
    assert "keeping 1 of 3" in said[0]


def test_retry_after_is_honoured_up_to_a_bound(server, monkeypatch):
    waits = []
    monkeypatch.setattr(services.time, "sleep", waits.append)
    for server.retry_after in ("7", "86400"):
        server.script(429)
        generate(server, "openai")
    assert waits == [7, services.LONGEST_WAIT]


def test_openai_gets_only_what_it_supports_and_stores_nothing(server):
    [image] = load_generator(server.spec("openai")).generate("A chart", (1920, 1080), 1)
    load_editor(server.spec("openai")).edit(image, "Fix", 1)
    made, edited = server.requests
    assert made.body.keys() == edited.body.keys() == {"model", "prompt", "n", "size"}
    assert made.size[0] % 16 == made.size[1] % 16 == 0
    assert edited.headers["content-type"].startswith("multipart/")
    assert (image.info["input_tokens"], image.info["output_tokens"]) == (7, 90)


def test_a_compatible_server_gets_base64_and_seeds_but_not_openais_key(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-openai-alone")
    monkeypatch.delenv("IMAGE_SERVER_API_KEY")
    load_generator(server.spec("openai", "ByteDance-Seed/BAGEL-7B-MoT")).generate("A chart", SLIDE, 5, 2)
    assert [(r.body["response_format"], r.body["seed"]) for r in server.requests] == [
        ("b64_json", 5),
        ("b64_json", 6),
    ]
    assert "sk-for-openai-alone" not in str(server.requests[0].headers)


def test_a_compatible_server_may_answer_with_a_link_and_need_no_key(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/v1")
    server.links_only = True
    [image] = load_generator("openai:OmniGen2").generate("A chart", SLIDE, 0)
    assert image.getpixel((9, 9)) == BLUE


def test_gemini_is_asked_for_the_shape_and_says_who_answered(server):
    [image] = generate(server, "google")
    assert server.requests[0].body["generationConfig"]["imageConfig"]["aspectRatio"] == "16:9"
    assert image.info["model"] == "routed-model"


@pytest.mark.parametrize(
    ("model", "size"),
    [("gemini-3-pro-image", "2K"), ("gemini-3.1-flash-lite-image", None), ("gemini-2.5-flash-image", None)],
)
def test_gemini_is_asked_for_2k_only_where_it_is_offered(server, model, size):
    load_generator(server.spec("google", model)).generate("A chart", (1920, 1080), 0)
    assert server.requests[0].body["generationConfig"]["imageConfig"].get("imageSize") == size


def test_wan_is_told_not_to_rewrite_and_its_prompt_limit_is_known(server):
    generator = load_generator(server.spec("wan"))
    [image] = generator.generate("A chart", (1024, 1024), -1)
    load_editor(server.spec("wan")).edit(image, "Fix", 0)
    made, edited = server.requests
    assert "/text2image/" in made.path and "/image2image/" in edited.path
    assert (made.size, edited.size) == ((1280, 1280), (1024, 1024))
    for request in (made, edited):
        assert (
            request.body["parameters"].items() >= {"n": 1, "prompt_extend": False, "watermark": False}.items()
        )
        assert 0 <= request.body["parameters"]["seed"] < 2**31
    assert generator.prompt_overflow("x" * 2000) is None
    assert "2,001" in generator.prompt_overflow("x" * 2001)


def test_wan_retries_the_poll_and_the_download_but_not_the_submission(server):
    server.polls.extend([500, "running", 429, "drop", "hang"])
    server.downloads.extend([500, "drop"])
    assert len(generate(server, "wan", timeout=1)) == 1
    assert not server.polls and not server.downloads
    server.script(500)
    assert "not sent again" in failure(server, "wan")
    assert len(server.requests) == 2


def test_wan_keeps_the_pictures_whose_links_work(server):
    server.downloads.extend([403])
    assert len(generate(server, "wan", count=3)) == 2
    server.downloads.extend([404])
    assert "task-1) made a picture, but it could not be fetched" in failure(server, "wan")


@pytest.mark.parametrize(
    ("polls", "advice"),
    [
        (["blocked"], "refused this content"),
        (["running"] * 9999, "task-0.*unfinished"),
        (["drop"] * 9, "task-0.*8 attempts"),
    ],
)
def test_a_wan_task_that_fails_or_never_ends_is_given_up(server, polls, advice):
    server.polls.extend(polls)
    assert re.search(advice, failure(server, "wan", timeout=0.5))
    assert len(server.requests) == 1


def test_wans_generator_cannot_edit(server):
    with pytest.raises(InputError, match=r"wan2\.5-i2i-preview"):
        load_editor("wan:wan2.5-t2i-preview")
