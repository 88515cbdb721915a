import json
import shutil

import pytest

from tests.fakes.chat_server import ANSWERING_MODEL, BLOCKED, EMPTY, KEY, MALFORMED, Call, ChatServer, Status


def judge(request):
    if request.tools == ["TextErrors"]:
        return Call(passages=[{"text": "Aplpes 412", "wrong": ["lp"]}])
    if request.tools == ["AdditionErrors"]:
        ticks = 50 if "Apples" in request.text else None
        return Call(wrong_ticks_percent=ticks, alignment=None, unfit_marks_percent=None)
    about_shapes = "shapes tell the truth" in json.dumps(request.body)
    return Call(total_points=4, errors=["<b>Figs</b> is absent."] * (2 if about_shapes else 1))


@pytest.mark.parametrize("spec", ["openai:judge", "google:judge"])
def test_the_judge_lists_errors_code_scores_them_and_nothing_is_bought_twice(
    spec, bench, blanks, monkeypatch
):
    shutil.copy(blanks / "2.png", blanks / "1.p2.png")
    with ChatServer(monkeypatch, judge) as server:
        status, result, _ = bench("score", "--images", blanks, "--judge", spec, "--json")
        assert bench("score", "--images", blanks, "--judge", spec, "--json")[1] == result
    assert status == 0
    assert [result[key] for key in ("DA", "TR", "RR", "AA", "AQ", "Score")] == [75, 80, 50, 50, None, None]
    assert (result["AA_coverage"], result["models"]) == (50, [ANSWERING_MODEL])
    assert (
        sorted((len(r.images), "Apples" in r.text) for r in server.requests)
        == [(1, False)] * 4 + [(2, True)] * 4
    )
    assert "&lt;b&gt;Figs" in (blanks / "scores" / "report.html").read_text()


@pytest.mark.parametrize(
    "reply", [EMPTY, BLOCKED, MALFORMED, Status(401), Call(total_points=1, errors=["a", "b"])]
)
def test_a_failed_judgement_is_no_score_and_only_it_is_asked_again(reply, bench, blanks, monkeypatch):
    arguments = "score", "--images", blanks, "--judge", "openai:judge", "--json"

    def flaky(request):
        return reply if "Apples" in request.text and request.tools == ["PointErrors"] else judge(request)

    with ChatServer(monkeypatch, flaky):
        status, result, _ = bench(*arguments)
    assert (status, result["failed"], result["DA"], result["counted"]["DA"], result["counted"]["TR"]) == (
        1,
        1,
        75,
        1,
        2,
    )
    assert all(KEY not in path.read_text() for path in (blanks / "scores").iterdir())
    with ChatServer(monkeypatch, judge) as server:
        assert bench(*arguments)[1]["failed"] == 0
    assert len(server.requests) == 2


def test_the_judge_is_told_to_count_a_wrong_number_as_wrong_text(bench, blanks, monkeypatch):
    with ChatServer(monkeypatch, judge) as server:
        bench("score", "--images", blanks, "--judge", "openai:judge")
    request = next(request for request in server.requests if request.tools == ["TextErrors"])
    assert "every number that disagrees with the table" in json.dumps(request.body)


def test_a_missing_or_broken_picture_scores_zero_unjudged(bench, blanks, monkeypatch):
    (blanks / "1.png").write_bytes(b"not a picture")
    with ChatServer(monkeypatch, judge) as server:
        _, result, _ = bench("score", "--images", blanks, "--judge", "openai:judge", "--json")
    assert (result["missing"], result["DA"], len(server.requests)) == (1, 37.5, 4)
    report = (blanks / "scores" / "report.html").read_text()
    assert report.index("Fruit sold") < report.index("Ways to work")
