"""The default path, and the MLLM as its art director."""

import json
import subprocess
import sys

import pytest
from PIL import Image

from showtable.agent.delivery import scenes_of
from showtable.agent.figure import Figure
from showtable.agent.orchestrators import drawing_rules
from showtable.agent.settings import Settings
from showtable.graphs.run import run
from showtable.tools.errors import InputError, ShowTableError
from showtable.tools.findings import Finding
from showtable.tools.tables.read import load
from showtable.tools.vector.design import Design
from showtable.tools.vector.export import encode
from tests.fakes.chat_server import ANSWERING_MODEL, BLOCKED, EMPTY, MALFORMED, Call, Say, Status
from tests.graphs.samples import APPROVE, LOADED, LONG_TABLE, TABLE, TOPIC, design


def test_a_table_becomes_an_exact_figure_and_nothing_else_is_written(draw, tmp_path):
    stages = []
    figure = draw(on_progress=lambda stage, round, detail: stages.append(stage))
    assert (figure.engine, figure.status, figure.stop_reason, figure.rounds) == (
        "vector",
        "exact",
        "approved",
        0,
    )
    assert [(point.label, point.value) for point in figure.points] == [
        ("Alden", 412),
        ("Brisk", 275),
        ("Corvo", 138),
    ]
    assert stages == ["read", "rewrite", "generate", "reflect", "deliver"]
    assert list(tmp_path.iterdir()) == figure.files
    assert Image.open(figure.files[0]).size == (1600, 900)
    assert Figure.model_validate_json(figure.model_dump_json()) == figure
    assert figure._repr_html_().startswith('<img src="data:image/png;base64,')


def test_the_default_path_imports_no_model_library(tmp_path):
    code = f"""
import sys
from showtable.agent.settings import Settings
from showtable.graphs.run import run
from showtable.tools.tables.read import read_table
run(read_table({TABLE!r}), "", Settings())
print(*{{"openai", "google.genai", "pptx", "torch", "cv2", "jinja2", "PIL.Image"}} & set(sys.modules))
"""
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert done.stdout.strip() == ""


def test_a_figure_can_be_drawn_again_from_its_design(draw):
    figure = draw(theme="neon")
    picture = figure.files[0].read_bytes()
    assert draw(design=figure.design).files[0].read_bytes() == picture
    assert encode(scenes_of(figure, LOADED, TOPIC, Settings()), "png") == [picture]


def test_a_topic_in_another_encoding_is_refused(tmp_path):
    with pytest.raises(InputError, match="UTF-8"):
        run(LOADED, "Caf\udce9s", Settings(out_dir=tmp_path))


def test_a_design_that_does_not_fit_is_refused(draw):
    with pytest.raises(InputError, match="Tonnage"):
        draw(design={"theme": "coast", "panels": [{"form": "bars", "columns": ["Tonnage"]}]})


@pytest.mark.parametrize(
    ("faults", "rounds", "stop_reason", "chosen"),
    [([1, 0], 1, "approved", 1), ([3, 1, 2, 2], 3, "max_rounds", 1)],
)
def test_findings_drive_edits_up_to_the_cap_and_the_best_is_kept(
    draw, monkeypatch, faults, rounds, stop_reason, chosen
):
    counts, themes = iter(faults), iter(["neon", "vault", "ledger", "clinic"])
    fault = Finding(kind="overlap", message="Two labels overlap.", auditor="geometry")
    monkeypatch.setattr("showtable.tools.vector.drawing.check", lambda *_: [fault] * next(counts))
    monkeypatch.setattr(drawing_rules, "mended", lambda *_: Design(theme=next(themes)))
    figure = draw()
    assert (figure.rounds, figure.stop_reason, figure.chosen) == (rounds, stop_reason, chosen)
    assert (figure.design.theme, len(figure.findings)) == ("neon", min(faults))
    assert figure.exit_status == (3 if min(faults) else 0)


def test_no_file_is_overwritten_unless_it_is_named(draw, tmp_path):
    (tmp_path / "figure.png").write_text("mine")
    assert draw().files == [tmp_path / "figure-2.png"]
    assert (tmp_path / "figure.png").read_text() == "mine"
    assert draw(out=tmp_path / "figure.png").files[0].read_bytes().startswith(b"\x89PNG")
    with pytest.raises(InputError, match=r"must end in \.png"):
        draw(out=tmp_path / "figure.gif")


@pytest.mark.parametrize("suffix", ["png", "svg"])
def test_our_own_later_pages_are_replaced_or_removed_but_no_one_elses(draw, tmp_path, suffix):
    out, long = tmp_path / f"x.{suffix}", load(LONG_TABLE)
    files = draw(long, out=out, size="800x500").files
    assert files[1] == tmp_path / f"x.p2.{suffix}"
    if suffix == "png":
        Image.open(files[1]).verify()
    assert draw(long, out=out, size="800x500").files == files
    draw(out=out)
    assert list(tmp_path.iterdir()) == [out]

    files[1].write_text("mine")
    assert draw(long, out=out, size="800x500").files[1] == tmp_path / f"x.p2-2.{suffix}"
    draw(out=out)
    assert sorted(tmp_path.iterdir()) == sorted([out, files[1]])
    assert files[1].read_text() == "mine"


@pytest.mark.parametrize("model", ["openai:m", "google:m"])
def test_the_art_director_designs_looks_and_revises(draw, chat, model):
    chat.script = [
        Call("generate_image", design=design("bars")),
        Call("edit_image", design=design("columns")),
        APPROVE,
    ]
    figure = draw(model=model)
    assert [draft.design.panels[0].form for draft in figure.drafts] == ["bars", "columns"]
    assert (figure.status, figure.chosen, figure.notes) == ("exact", 1, [])
    first, second = (draft.files[0].read_bytes() for draft in figure.drafts)
    assert [request.images for request in chat.requests] == [
        [draw().files[0].read_bytes(), draw(design={"kit": "cylinders"}).files[0].read_bytes()],
        [first],
        [second, first],
    ]
    assert figure.usage["reflect"].models == [ANSWERING_MODEL]
    assert (figure.usage["reflect"].calls, figure.usage["reflect"].input_tokens) == (2, 200)
    assert json.loads(figure.record.with_name("record.json").read_text())["version"] == 1


@pytest.mark.parametrize(
    "bad",
    [
        design(theme="/etc/brand.toml"),
        design("sankey"),
        design(source="The harbour office"),
    ],
)
def test_an_invalid_design_goes_back_with_the_reason(draw, chat, bad):
    chat.script = [Call("generate_image", design=bad), Call("generate_image", design=design()), APPROVE]
    figure = draw(model="openai:m")
    assert chat.requests[1].body["messages"][-1]["role"] == "tool"
    assert (figure.design.theme, figure.design.headline, figure.notes) == ("coast", None, [])


@pytest.mark.parametrize(
    "reply",
    [EMPTY, BLOCKED, MALFORMED, Status(500), Call("generate_image", design={"theme": "none such"})],
)
def test_rules_stand_in_and_the_result_says_so(draw, chat, reply):
    chat.script = [reply]
    figure = draw(model="openai:m")
    assert (figure.status, figure.design.headline) == ("exact", None)
    assert figure.notes[0].startswith("Rules stood in")
    assert figure.stop_reason == ("failed" if reply in (BLOCKED, Status(500)) else "approved")


def test_what_the_renderer_refuses_is_refused_before_a_model_is_paid(draw, chat, tmp_path):
    chat.script = [Call("generate_image", design=design())]
    with pytest.raises(InputError, match="headline"):
        draw(model="openai:m", headline="Long " * 100)
    assert (chat.requests, list(tmp_path.iterdir())) == ([], [])


@pytest.mark.parametrize(("code", "advice"), [(401, "OPENAI_API_KEY"), (403, "access"), (404, "retired")])
def test_rules_do_not_cover_for_a_wrong_key_or_name(draw, chat, tmp_path, code, advice):
    chat.script = [Status(code)]
    with pytest.raises(ShowTableError, match=advice) as failure:
        draw(model="openai:m")
    assert (failure.value.exit_status, list(tmp_path.iterdir())) == (1, [])

    chat.script, chat.requests = [Call("generate_image", design=design()), Status(code)], []
    figure = draw(model="openai:m")  # once there is a draft, it is delivered
    assert (figure.status, figure.stop_reason, advice in figure.notes[0]) == ("exact", "failed", True)


def test_a_silent_art_director_has_not_approved(draw, chat):
    chat.script = [Call("generate_image", design=design()), EMPTY]
    assert draw(model="openai:m").stop_reason == "failed"


def test_the_art_director_writes_patches_under_what_the_user_asked_for(draw, chat):
    chat.script = [
        Call("generate_image", design=design()),
        Call("edit_image", design={"theme": "vault"}),
        Call("edit_image", design={"highlight": ["Brisk"]}),
        APPROVE,
    ]
    figure = draw(model="openai:m", theme="neon", headline="Up 900%")
    assert [draft.design.theme for draft in figure.drafts] == ["neon", "neon"]
    assert "would draw the same picture" in chat.requests[2].text
    assert (figure.design.panels[0].form, figure.design.highlight) == ("bars", ["Brisk"])
    assert (figure.design.headline, figure.status) == ("Up 900%", "exact")


def test_a_verdict_sent_as_json_text_is_taken(draw, chat):
    chat.script = [Call("generate_image", design=design()), Say('{"name": "approve_image", "arguments": {}}')]
    assert draw(model="openai:m").stop_reason == "approved"
