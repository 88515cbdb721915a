"""A run that is killed, or stopped by Ctrl-C, and the record that it leaves."""

import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from showtable.tools.errors import ShowTableError
from showtable.tools.tables.read import read_table
from tests.fakes.chat_server import BLOCKED, EMPTY, HANG, Call, Status
from tests.graphs.samples import APPROVE, DESCRIBE, DESCRIPTION, Painter, design, edit, edits_in

KILLABLE = """
import sys
from pathlib import Path
from showtable.agent.settings import Settings
from showtable.graphs.run import run
from tests.graphs.samples import DOCUMENT, TOPIC, Painter
run(DOCUMENT, TOPIC, Settings(out_dir=Path(sys.argv[1]), **Painter().settings()))
"""


def test_a_killed_run_resumes_without_repeating_a_finished_call(draw, chat, tmp_path):
    def script(request):
        # The second audit comes back empty, and the kill lands while it is being asked again.
        if len(chat.requests) == 4:
            child.kill()
            return HANG
        return [DESCRIBE, edit(), EMPTY, None, APPROVE][len(chat.requests) - 1]

    chat.script = script
    child = subprocess.Popen([sys.executable, "-c", KILLABLE, tmp_path], cwd=Path(__file__).parents[2])
    assert child.wait(120) == -signal.SIGKILL

    painter = Painter()
    figure = draw(**painter.settings())
    assert (painter.prompts, painter.instructions, len(chat.requests)) == ([], [], 5)
    assert (figure.status, edits_in(figure.files[0])) == ("audited", 1)
    assert [figure.usage[stage].calls for stage in ("rewrite", "generate", "reflect", "refine")] == [
        1,
        1,
        3,
        1,
    ]
    assert not list(tmp_path.rglob("*.sqlite*"))


@pytest.mark.parametrize("failure", [Status(429), EMPTY, BLOCKED], ids=str)
def test_asking_again_after_a_failed_audit_does_not_buy_the_draft_again(draw, chat, failure):
    chat.script, painter = [DESCRIBE, failure], Painter()
    assert draw(**painter.settings()).status == "unchecked"
    chat.script, chat.requests = [APPROVE], []
    assert draw(**painter.settings()).status == "audited"
    assert (len(painter.prompts), len(chat.requests)) == (1, 1)


def test_a_fallback_after_an_outage_does_not_lose_what_was_bought(draw, chat, monkeypatch):
    class Flaky(Painter):
        def edit(self, *request):
            assert not down, "out of credit"
            return super().edit(*request)

    monkeypatch.setattr("showtable.agent.engines.diffusion.audit_picture", lambda *_: [])
    monkeypatch.setattr("showtable.agent.engines.hybrid.painted_text", lambda _: "")
    chat.script = [DESCRIBE, edit(), Call("generate_image", design=design(), art="a ferry"), APPROVE]
    painter, down = Flaky(), True
    figure = draw(**painter.settings(preset=None))
    assert (figure.engine, figure.status, figure.stop_reason) == ("hybrid", "exact", "failed")
    chat.script, down = [APPROVE], False
    assert draw(**painter.settings(preset=None)).status == "audited"
    assert painter.prompts.count(DESCRIPTION) == 1


def test_a_picture_that_cannot_be_written_is_not_bought_or_else_not_lost(draw, chat, tmp_path):
    def script(request):
        out.mkdir(exist_ok=True)
        return DESCRIBE if request.tools == ["generate_image"] else APPROVE

    chat.script, painter, out = script, Painter(), tmp_path / "x.png"
    with pytest.raises(ShowTableError, match=r"it is a folder.*kept in .*showtable-runs"):
        draw(out=out, **painter.settings())
    with pytest.raises(ShowTableError, match="it is a folder"):
        draw(out=out, **painter.settings(seed=1))
    out.rmdir()
    assert draw(out=out, **painter.settings()).status == "audited"
    assert (len(painter.prompts), len(chat.requests)) == (1, 2)


def test_ctrl_c_stops_a_models_call_and_leaves_the_best_draft(draw, chat, request):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))

    class Slow(Painter):
        def edit(self, *request):
            if not self.instructions and len(chat.requests) == 2 and not stopped:
                stopped.append(True)
                os.kill(os.getpid(), signal.SIGINT)
                time.sleep(60)
                pytest.fail("Ctrl-C did not reach the editor")
            return super().edit(*request)

    chat.script, painter, stopped = [DESCRIBE, edit(), APPROVE], Slow(), []
    figure = draw(**painter.settings())
    assert (figure.stop_reason, figure.status, edits_in(figure.files[0])) == ("interrupted", "flawed", 0)
    resumed = draw(**painter.settings())
    assert (resumed.status, len(painter.prompts), len(chat.requests)) == ("audited", 1, 3)


def test_ctrl_c_among_candidates_loses_none_that_was_bought(draw, chat, monkeypatch):
    def generate(prompt, size, seed):
        seeds.append(seed)
        if len(seeds) == 3:
            raise KeyboardInterrupt
        return Painter().generate(prompt, size, seed)

    monkeypatch.setattr("showtable.agent.engines.diffusion.audit_picture", lambda *_: [])
    chat.script, seeds = [DESCRIBE, APPROVE], []
    settings = Painter().settings(preset=None, engine="diffusion", generator=generate, candidates=4)
    with pytest.raises(KeyboardInterrupt):
        draw(**settings)
    figure = draw(**settings)
    assert (figure.status, len(figure.drafts), seeds) == ("audited", 4, [0, 1, 2, 2, 3])


def test_ctrl_c_before_any_draft_is_passed_on(draw, tmp_path):
    def stop(stage, round, detail):
        if stage == "rewrite":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        draw(on_progress=stop)
    assert list(tmp_path.iterdir()) == []


def test_finished_and_concurrent_runs_each_have_their_own_record(draw, chat):
    together = threading.Barrier(3, timeout=60)

    def script(request):
        together.wait()
        return DESCRIBE if request.tools == ["generate_image"] else APPROVE

    chat.script = script
    with ThreadPoolExecutor(3) as pool:
        figures = [*pool.map(lambda _: draw(**Painter().settings()), range(6))]
    assert len({figure.record for figure in figures}) == len({figure.files[0] for figure in figures}) == 6


def test_a_run_that_starts_as_its_twin_ends_does_not_take_its_record(draw, chat, monkeypatch):
    def start_twin(*arguments, **options):
        monkeypatch.setattr(shutil, "rmtree", rmtree)
        twins.append(draw(**Painter().settings()))
        rmtree(*arguments, **options)

    chat.script = lambda request: DESCRIBE if request.tools == ["generate_image"] else APPROVE
    twins, rmtree = [], shutil.rmtree
    monkeypatch.setattr(shutil, "rmtree", start_twin)
    assert draw(**Painter().settings()).record != twins[0].record


@pytest.mark.slow
def test_the_record_is_one_page_in_which_markup_stays_text(draw, chat, tmp_path):
    from lxml import html

    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    markup = "<img src=x onerror=document.title='ran'></pre><b>{{ 7*7 }}</b>"
    document = read_table(f'Name,Count\n"{markup}",3\nPlain,4\n')
    chat.script = [
        Call("generate_image", prompt=markup),
        Call("edit_image", faults=[markup], instruction=markup),
        APPROVE,
    ]
    alone = shutil.copy(draw(document, **Painter().settings()).record, tmp_path / "alone.html")
    command = [
        chromium,
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        f"--user-data-dir={tmp_path}/profile",
    ]
    dom = subprocess.run(
        [*command, "--dump-dom", alone.as_uri()], capture_output=True, text=True, check=True
    ).stdout
    page = html.fromstring(dom)
    assert page.findtext(".//title") == "Ferry crossings"
    assert [re.match("data:image/png", image.get("src")) is not None for image in page.iter("img")] == [
        True,
        True,
    ]
    assert not page.findall(".//b")
    assert page.text_content().count(markup) >= 4
