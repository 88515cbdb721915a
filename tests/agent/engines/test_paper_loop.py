"""The paper's loop, with the real chat clients against a loopback server."""

import pytest
from PIL import Image

from showtable.tools.errors import ShowTableError
from tests.fakes.chat_server import BLOCKED, EMPTY, HANG, KEY, MALFORMED, Call, Say, Status
from tests.fakes.image_server import ImageServer
from tests.graphs.samples import APPROVE, DESCRIBE, DESCRIPTION, TABLE, Painter, edit, edits_in

MODELS = pytest.mark.parametrize("model", ["openai:m", "google:m"])
ENDINGS = pytest.mark.parametrize(
    ("verdicts", "rounds", "stop_reason", "status"),
    [
        ([APPROVE], 0, "approved", "audited"),
        ([edit(), APPROVE], 1, "approved", "audited"),
        ([edit()], 3, "max_rounds", "flawed"),
    ],
    ids=["at once", "after an edit", "the cap"],
)


@MODELS
@ENDINGS
def test_it_stops_on_approval_or_at_the_cap(draw, chat, model, verdicts, rounds, stop_reason, status):
    chat.script, painter = [DESCRIBE, *verdicts], Painter()
    figure = draw(**painter.settings(model=model))
    assert (figure.engine, figure.rounds, figure.stop_reason, figure.status) == (
        "diffusion",
        rounds,
        stop_reason,
        status,
    )
    assert edits_in(figure.files[0]) == rounds
    assert painter.prompts == [DESCRIPTION]  # with none of the reasoning
    assert painter.instructions == ["Lengthen the top bar."] * rounds
    audits = chat.requests[1:]  # the last edit is audited too
    assert [request.images for request in audits] == [
        [draft.files[0].read_bytes()] for draft in figure.drafts
    ]
    assert all(
        "412" in request.text and request.tools == ["edit_image", "approve_image"] for request in audits
    )


@pytest.fixture(scope="module")
def tiny_models(tmp_path_factory):
    from showtable.tools.diffusion.tiny import save_editor, save_generator

    folder = tmp_path_factory.mktemp("tiny")
    return {"generator": save_generator(folder / "generator"), "editor": save_editor(folder / "editor")}


@pytest.mark.torch
@MODELS
@ENDINGS
def test_on_real_diffusers_pipelines(draw, chat, tiny_models, model, verdicts, rounds, stop_reason, status):
    chat.script = [DESCRIBE, *verdicts]
    figure = draw(preset="paper", model=model, **tiny_models)
    assert (figure.rounds, figure.stop_reason, figure.status) == (rounds, stop_reason, status)
    assert Image.open(figure.files[0]).size == (1024, 1024)
    assert len({draft.files[0].read_bytes() for draft in figure.drafts}) == rounds + 1


@MODELS
@pytest.mark.parametrize(
    "reply", [Status(429), Status(500), HANG, BLOCKED, EMPTY, MALFORMED, Say("Approved.")], ids=str
)
def test_a_failed_audit_is_never_approval_and_loses_no_draft(draw, chat, model, reply):
    chat.script = [DESCRIBE, reply]
    figure = draw(**Painter().settings(model=model, timeout=0.4 if reply == HANG else 30))
    assert (figure.status, figure.stop_reason, figure.exit_status) == ("unchecked", "failed", 3)
    assert edits_in(figure.files[0]) == 0
    assert len(figure.notes) == 1
    assert len(chat.requests) <= 5
    assert not any(KEY.encode() in file.read_bytes() for file in figure.record.parent.rglob("*.*"))


@pytest.mark.parametrize("provider", ["openai", "google", "wan"])
@pytest.mark.parametrize(
    "failure", [[429] * 4, [500] * 4, ["blocked"], ["empty"]], ids=lambda steps: str(steps[0])
)
def test_a_failed_hosted_edit_still_delivers_the_draft(draw, chat, provider, failure):
    chat.script = [DESCRIBE, edit()]
    with ImageServer() as images:
        images.script(None, *failure)
        spec = images.spec(provider)
        figure = draw(preset="paper", size="640x450", model="openai:m", generator=spec, editor=spec)
    assert (figure.status, figure.stop_reason, figure.rounds) == ("flawed", "failed", 0)
    assert Image.open(figure.files[0]).getpixel((9, 9)) == (70, 130, 180)
    assert figure.notes[0].startswith(provider)


@pytest.mark.parametrize(
    ("reply", "advice"),
    [(Status(401), "OPENAI_API_KEY"), (Status(404), "retired"), (BLOCKED, "refused"), (EMPTY, "no usable")],
)
def test_a_failure_before_the_first_draft_is_one_line_and_no_file(draw, chat, tmp_path, reply, advice):
    chat.script = [reply]
    with pytest.raises(ShowTableError, match=advice) as failure:
        draw(**Painter().settings())
    assert (failure.value.exit_status, str(failure.value).count("\n")) == (1, 0)
    assert list(tmp_path.iterdir()) == []


def test_a_missing_key_is_found_before_anything_is_paid_for(draw):
    painter = Painter()
    with pytest.raises(ShowTableError, match="OPENAI_API_KEY"):
        draw(**painter.settings(rewrite=False))
    assert painter.prompts == []


def test_the_papers_ablations(draw, chat):
    chat.script, painter = [edit()], Painter()
    figure = draw(**painter.settings(rewrite=False, max_rounds=0))
    assert TABLE.splitlines()[-1] in painter.prompts[0]
    assert (figure.rounds, figure.status, len(chat.requests), painter.instructions) == (0, "flawed", 1, [])


def test_the_paper_preset_checks_no_prompt_and_computes_no_geometry(draw, chat):
    chat.script, painter = [Call("generate_image", prompt="Some bars."), APPROVE], Painter()
    draw(**painter.settings())
    assert painter.prompts == ["Some bars."]
    assert "as long as" not in chat.requests[1].text


def test_another_chat_model_can_be_the_rewriter(draw, chat):
    chat.script = [DESCRIBE, APPROVE]
    draw(**Painter().settings(rewriter="google:writer"))
    assert ["writer:generateContent" in request.path for request in chat.requests] == [True, False]


def test_the_loop_can_start_from_a_picture(draw, chat, tmp_path):
    Image.new("RGB", (300, 200), (40, 0, 0)).save(tmp_path / "start.bmp")
    chat.script = [edit(), APPROVE]
    figure = draw(**Painter().settings(generator=None, image=tmp_path / "start.bmp"))
    assert (edits_in(figure.files[0]), Image.open(figure.files[0]).size) == (41, (300, 200))


def test_a_painted_picture_goes_into_other_formats(draw, chat, tmp_path):
    chat.script = [DESCRIBE, APPROVE]
    svg = draw(out=tmp_path / "x.svg", **Painter().settings()).files[0].read_text()
    assert "data:image/png;base64," in svg
    assert "412" in svg  # in its description, for screen readers
