"""What the diffusion engine adds to the paper: a prompt check, OCR, the best draft, and `auto`'s fallback."""

import pytest
from PIL import Image

from showtable.agent.engines import diffusion
from showtable.agent.engines.facts import proportions
from showtable.tools import reward
from showtable.tools.errors import ShowTableError
from showtable.tools.tables.read import read_table
from tests.fakes.chat_server import EMPTY, Call, Status
from tests.fakes.image_server import ImageServer
from tests.graphs.samples import (
    APPROVE,
    DESCRIBE,
    DESCRIPTION,
    Painter,
    chart,
    clouds,
    design,
    edit,
    edits_in,
)

WRONG = ("412", "215", "138")


@pytest.fixture
def painter(monkeypatch):
    """Its pictures are blank, so OCR is left out and the reflector alone judges them."""
    monkeypatch.setattr(diffusion, "audit_picture", lambda *_: [])
    return Painter()


def diffusion_of(painter, **changes):
    return painter.settings(preset=None, engine="diffusion", **changes)


def test_a_prompt_with_a_gap_is_repaired_before_it_is_paid_for(draw, chat, painter):
    chat.script = [Call("generate_image", prompt=DESCRIPTION.replace("275", "257")), DESCRIBE, APPROVE]
    draw(**diffusion_of(painter))
    assert "275" in chat.requests[1].body["messages"][-1]["content"]
    assert painter.prompts == [DESCRIPTION]


def test_after_one_chance_code_completes_the_prompt(draw, chat, painter):
    lazy = Call("generate_image", prompt="Some bars.")
    chat.script = [lazy, lazy, APPROVE]
    figure = draw(**diffusion_of(painter))
    assert all(text in painter.prompts[0] for text in ("Some bars.", "Corvo", "138"))
    assert "failed its check" in figure.notes[0]


def test_a_table_that_the_generator_would_cut_short_is_not_painted(draw, chat):
    long = read_table(
        "Stop,Riders\n" + "".join(f"The stop with the long name {n},{n + 500}\n" for n in range(70))
    )
    chat.script = [Call("generate_image", prompt="Some bars.")]
    with ImageServer() as images, pytest.raises(ShowTableError, match="too long to paint"):
        draw(long, engine="diffusion", model="openai:m", generator=images.spec("wan"), max_rounds=0)
    assert images.requests == []


def test_the_reflector_is_given_computed_geometry(draw, chat, painter):
    chat.script = [DESCRIBE, APPROVE]
    draw(**diffusion_of(painter))
    assert "275: 67% as long as the longest bar" in chat.requests[1].text
    shares = proportions(read_table("Fuel,Share\nWind,50%\nSun,30%\nCoal,20%"))
    assert "30%: 60% as long as the longest bar, or a slice of 108 degrees" in shares
    assert "slice" not in proportions(read_table("Fuel,Share\nWind,80%\nSun,70%"))


def test_the_draft_with_fewest_faults_is_delivered(draw, chat, painter):
    chat.script = [DESCRIBE, edit(3), edit(1), edit(2), edit(1)]
    figure = draw(**diffusion_of(painter))
    assert (edits_in(figure.files[0]), figure.chosen, len(figure.findings), figure.rounds) == (1, 1, 1, 3)


def test_an_audited_draft_outranks_one_that_could_not_be_audited(draw, chat, painter):
    chat.script = [DESCRIBE, edit(), EMPTY]
    figure = draw(**diffusion_of(painter))
    assert (edits_in(figure.files[0]), figure.status) == (0, "flawed")


class Colours:
    """A reward model that likes green and red."""

    def score(self, images, table):
        return [float(sum(image.getpixel((0, 0))[:2]) % 4) for image in images]


def test_the_reward_picks_among_candidates_and_breaks_ties(draw, chat, painter, monkeypatch):
    monkeypatch.setattr(reward, "load_reward", lambda path: Colours())
    chat.script = [DESCRIBE, edit()]
    figure = draw(**diffusion_of(painter, reward="folder", candidates=3, max_rounds=2))
    assert [(d.round, d.score, d.passed_over) for d in figure.drafts] == [
        (0, 0, True), (0, 1, True), (0, 2, False), (1, 3, False), (2, 0, False),
    ]  # fmt: skip
    assert Image.open(figure.files[0]).getpixel((0, 0)) == (1, 2, 0)


def test_ocr_overrules_an_approval_and_writes_the_instruction(draw, chat, ocr_once):
    chat.script, instructions = [DESCRIBE, APPROVE], []

    def editor(image, instruction, seed):
        instructions.append(instruction)
        return chart(image.size)

    figure = draw(
        model="openai:m", size="640x450", generator=lambda p, size, s: chart(size, WRONG), editor=editor
    )
    assert "215" in chat.requests[1].text
    assert all(number in instructions[0] for number in ("215", "275"))
    assert (figure.engine, figure.status, figure.rounds) == ("diffusion", "audited", 1)


@pytest.mark.parametrize("preset", [None, "paper"])
def test_beyond_the_paper_the_reflector_sees_the_plan_and_the_earlier_edits(draw, chat, painter, preset):
    chat.script = [DESCRIBE, edit(), APPROVE]
    draw(**painter.settings(preset=preset))
    seen = [
        [words in r.text for words in (DESCRIPTION, "1. Lengthen the top bar.")] for r in chat.requests[1:]
    ]
    assert seen == [[not preset, False], [not preset, not preset]]


@pytest.mark.parametrize(
    ("instruction", "added"),
    [("Lengthen the top bar.", True), ('Make the value of Brisk read "275".', False)],
)
def test_a_fault_that_ocr_found_is_added_to_an_instruction_that_lacks_it(
    draw, chat, ocr_once, instruction, added
):
    chat.script, sent = [DESCRIBE, Call("edit_image", faults=["One."], instruction=instruction), APPROVE], []
    draw(
        model="openai:m",
        size="640x450",
        generator=lambda p, size, s: chart(size, WRONG),
        editor=lambda image, words, seed: sent.append(words) or chart(image.size),
    )
    assert sent[0].startswith(instruction) and "275" in sent[0]
    assert (sent[0] != instruction) == added


def stubborn(**settings):
    """Image models that get a digit wrong every time, and paint plain art when asked for art."""

    def generate(prompt, size, seed):
        return chart(size, WRONG) if "412" in prompt else clouds(size)

    return {
        "model": "openai:m",
        "size": "800x500",
        "generator": generate,
        "editor": lambda i, *_: i,
        **settings,
    }


def approve_anything(request):
    if request.tools != ["generate_image"]:
        return APPROVE
    return Call("generate_image", design=design(), art="a ferry") if "catalogue" in request.text else DESCRIBE


def test_auto_delivers_hybrid_when_no_draft_passes_and_keeps_the_drafts(draw, chat, ocr_once):
    chat.script = approve_anything
    figure = draw(**stubborn())
    assert (figure.engine, figure.status) == ("hybrid", "exact")
    assert "No diffusion draft passed" in figure.notes[0]
    painted = [draft for draft in figure.drafts if draft.engine == "diffusion"]
    assert [(draft.status, draft.files[0].exists()) for draft in painted] == [("flawed", True)] * 4


def test_an_engine_asked_for_by_name_is_never_swapped(draw, chat, ocr_once):
    chat.script = approve_anything
    figure = draw(**stubborn(engine="diffusion"))
    assert (figure.engine, figure.status) == ("diffusion", "flawed")


def test_auto_still_ends_exact_if_the_image_model_then_fails(draw, chat, ocr_once):
    def generate(prompt, size, seed):
        assert "412" in prompt, "out of credit"
        return chart(size, WRONG)

    chat.script = approve_anything
    figure = draw(**stubborn(generator=generate, max_rounds=0))
    assert (figure.engine, figure.status) == ("vector", "exact")
    assert any("out of credit" in note for note in figure.notes)


@pytest.mark.parametrize("code", [401, 402])
def test_a_refused_key_at_reflect_ends_all_spending(draw, chat, painter, code):
    chat.script = [DESCRIBE, Status(code)]
    figure = draw(**painter.settings(preset=None))
    assert (figure.engine, figure.status, figure.stop_reason) == ("vector", "exact", "failed")
    assert (painter.prompts, painter.instructions, len(chat.requests)) == ([DESCRIPTION], [], 2)


def test_a_refused_image_key_ends_the_chat_models_calls_too(draw, chat, painter):
    chat.script = [DESCRIBE, edit()]
    with ImageServer() as images:
        images.script(401)
        figure = draw(**painter.settings(preset=None, editor=images.spec("openai")))
    assert (figure.engine, len(chat.requests), len(painter.prompts)) == ("vector", 2, 1)


def test_after_a_refused_key_spoiled_art_is_not_painted_again(draw, chat, painter, monkeypatch):
    monkeypatch.setattr("showtable.agent.engines.hybrid.painted_text", lambda _: "SALE")
    chat.script = [Call("generate_image", design=design(), art="a ferry"), Status(401)]
    figure = draw(model="openai:m", size="800x500", generator=painter.generate)
    assert (figure.engine, len(painter.prompts)) == ("vector", len(figure.drafts[0].art.layers))
