import json
import os
import signal
import subprocess
import threading
import time

import lxml.html
import psutil
import pytest

from showtable import Settings
from showtable.batch import read_results, run_batch
from showtable.batch.shipping import pack, unpack
from tests.fakes.chat_server import EMPTY
from tests.graphs.samples import APPROVE, DESCRIBE, LONG_TABLE, Painter
from tests.showtable.common import TABLE, files_of, many_tables, showtable, start, wait_for, write_lines

MARKUP = "<script>document.title='ran'</script><img src=x onerror=\"document.title='ran'\"> $cards & \"co\""


def lines(*ids, table=TABLE):
    return [{"id": id, "topic": "Ferries", "table": table} for id in ids]


def results(out):
    return [json.loads(line) for line in (out / "results.jsonl").read_bytes().splitlines()]


def test_a_bad_table_fails_alone(command, here):
    items = [*lines("a"), *lines("b", table="Just words."), {"id": "c"}, {"table": [{"k": "x", "v": 1}]}]
    path = write_lines(here / "t.jsonl", items)
    path.write_text(path.read_text() + "{torn\n")
    status, out, err = command("batch", path, "--out", "out")
    assert (status, out) == (1, "out/index.html\n")
    assert "2 exact, 3 failed" in err
    assert [(row["id"], row["status"]) for row in results(here / "out")] == [
        ("a", "exact"),
        ("b", "failed"),
        ("c", "failed"),
        ("4", "exact"),
        ("line-5", "failed"),
    ]
    command("t.md", "--topic", "Ferries")
    assert (here / "out" / "a.png").read_bytes() == (here / "t.png").read_bytes()


def test_an_id_neither_escapes_nor_overwrites_another(here):
    ids = ["../up", str(here / "abs"), "a/b", "a_b", "..", "x.p2", "x", "X", "x", "n" * 300, "\0", "\ud800"]
    items = [*lines(*ids[:6]), *lines("x", table=LONG_TABLE), *lines(*ids[7:])]
    run_batch(write_lines(here / "t.jsonl", items), here / "out", Settings(size="640x450"))
    drawn = list(read_results(here / "out"))
    assert [result.id for result in drawn if result.error] == ["X", "x"]
    pages = [page for result in drawn if result.figure for page in result.figure.files]
    assert sorted(pages) == sorted(here.rglob("*.png"))
    assert {page.parent for page in pages} == {here / "out"}


def test_a_rerun_redoes_only_what_changed(here):
    def redone(items, **settings):
        before = {path: path.stat().st_ino for path in held}
        run_batch(write_lines(here / "t.jsonl", items), here / "out", Settings(**settings))
        return [path.stem for path in held if path.stat().st_ino != before[path]]

    items = lines("a", "b", "c")
    run_batch(write_lines(here / "t.jsonl", items), here / "out", Settings())
    held, first = sorted((here / "out").glob("*.png")), files_of(here / "out")
    assert redone([item | {"note": "unused"} for item in items]) == []
    assert files_of(here / "out") == first
    held[0].write_bytes(b"spoilt")
    items[2]["table"] = TABLE.replace("412", "413")
    assert redone(items) == ["a", "c"]

    (here / "brand.toml").write_text('palette = ["#aa2200"]')
    assert redone(items, theme="brand.toml") == ["a", "b", "c"]
    assert redone(items[:2], theme="brand.toml") == []
    assert [row["id"] for row in results(here / "out")] == ["a", "b"]
    (here / "brand.toml").write_text('palette = ["#0022aa"]')
    assert redone(items, theme="brand.toml") == ["a", "b", "c"]


def test_a_folder_may_be_its_own_output(command, here):
    (here / "t.csv").write_text("Port,Boats\nA,1\nB,2\n")
    (here / "u.tsv").write_text("Port\tBoats\nA\t3\nB\t4\n", encoding="utf-16")
    for ignored in "~$open.xlsx", ".hidden.csv", "photo.jpg":
        (here / ignored).write_bytes(b"\0")
    assert command("batch", ".", "--out", ".", "--format", "svg").status == 0
    assert "3 kept" in command("batch", ".", "--out", ".", "--format", "svg").err
    assert sorted(path.name for path in here.glob("*.svg")) == ["t.csv.svg", "t.md.svg", "u.svg"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("absent --out out", "absent"),
        ("t.md --out out", "--table t.md"),
        ("site --out site", "no table files"),
        (". --out out --theme nope", "nope"),
        (". --out out --size 5x5", "5x5"),
        (". --out site", "not from a batch"),
    ],
)
def test_bad_usage_is_refused_before_anything_is_written(command, here, arguments, cause):
    (here / "site").mkdir()
    (here / "site" / "index.html").write_text("mine")
    status, _, err = command("batch", *arguments.split())
    assert (status, err.count("\n"), cause in err) == (2, 1, True)
    assert sorted(path.name for path in here.rglob("*")) == ["index.html", "site", "t.md"]


def test_a_model_gets_a_bounded_number_of_calls_and_an_outage_is_tried_again(here, chat):
    full, busy, most = threading.Barrier(2), [], []

    class Counting(Painter):
        def generate(self, *request):
            busy.append(1)
            most.append(len(busy))
            full.wait(60)
            time.sleep(0.05)
            busy.pop()
            return super().generate(*request)

    path = write_lines(here / "t.jsonl", lines(*"abcd"))
    settings = Settings(**Counting().settings())
    for verdict, counts in (
        (EMPTY, {"unchecked": 4}),
        (APPROVE, {"audited": 4}),
        (EMPTY, {"audited": 4, "reused": 4}),
    ):
        chat.script = lambda request, verdict=verdict: verdict if request.images else DESCRIBE
        assert +run_batch(path, here / "out", settings, workers=2) == counts
    assert max(most) == 2
    (here / "out").rename(here / "moved")
    assert all(result.figure.record.is_file() for result in read_results(here / "moved"))


@pytest.fixture
def gallery(here):
    table = f"Name,Count\n{MARKUP.replace(chr(34), '')},5\nPlain,3\n"
    items = [{"id": "50% #1?", "topic": MARKUP, "table": table}, {"id": MARKUP, "table": ""}]
    run_batch(write_lines(here / "t.jsonl", items), here / "out", Settings())
    return here / "out" / "index.html"


def holds_markup_as_text(html):
    page = lxml.html.fromstring(html)
    assert [heading.text for heading in page.iter("h2")] == [MARKUP, MARKUP]
    assert (page.findtext(".//title"), page.xpath("//script | //*[@onerror]")) == ("ShowTable gallery", [])
    return page.xpath("//img")


def test_the_gallery_keeps_markup_as_text(gallery):
    [image] = holds_markup_as_text(gallery.read_text(encoding="utf-8"))
    assert (gallery.parent / image.get("src")).is_file()
    assert "<script>" in image.get("alt")


@pytest.mark.slow
def test_chromium_shows_the_gallery_and_its_markup_stays_text(gallery, here):
    from PIL import Image

    flags = "--headless --no-sandbox --disable-gpu --disable-background-networking --window-size=1000,700"
    browser = [
        "chromium",
        *flags.split(),
        f"--user-data-dir={here / 'profile'}",
        "--virtual-time-budget=2000",
    ]
    dom = subprocess.run([*browser, "--dump-dom", gallery.as_uri()], capture_output=True, check=True).stdout
    assert len(holds_markup_as_text(dom)) == 1
    subprocess.run([*browser, "--screenshot=shot.png", gallery.as_uri()], capture_output=True, check=True)
    [picture] = gallery.parent.glob("*.png")
    colours = Image.open(picture).convert("RGB").getcolors(2**24)
    shown = {colour: count for count, colour in Image.open("shot.png").convert("RGB").getcolors(2**24)}
    assert shown[max(colours)[1]] > 1000


def test_a_shipment_holds_every_file_that_the_settings_name(here):
    from PIL import Image

    (here / "home" / "reward").mkdir(parents=True)
    (here / "home" / "reward" / "head.bin").write_bytes(b"weights")
    Image.new("RGB", (40, 20), "red").save(here / "home" / "logo.png")
    (here / "home" / "brand.toml").write_text(f'logo = "{here}/home/logo.png"\nbase = "vault"')
    settings = Settings(
        theme="home/brand.toml", reward="home/reward", generator="diffusers:home/reward,steps=2"
    )
    run_batch(here, here / "near", Settings(theme=settings.theme))
    shipment = pack(settings)
    (here / "home").rename(here / "gone")

    arrived = unpack(shipment, here / "there")
    assert (arrived.reward / "head.bin").read_bytes() == b"weights"
    assert arrived.generator == f"diffusers:{here}/there/generator/reward,steps=2"
    run_batch(here, here / "far", Settings(theme=arrived.theme))
    assert files_of(here / "far") == files_of(here / "near")


@pytest.mark.slow
@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT])
def test_killed_half_way_and_restarted_it_gives_the_files_of_a_serial_run(here, blow):
    path = many_tables(here / "t.jsonl", 60)
    run_batch(path, here / "serial", Settings(), workers=1)
    arguments = "batch", "t.jsonl", "--out", "out", "--workers", "2"
    with start(*arguments) as process:
        wait_for(lambda: len(list(here.glob("out/*.png"))) >= 25)
        workers = psutil.Process(process.pid).children()
        # A terminal sends Ctrl-C to the whole group; the out-of-memory killer picks one process.
        (os.killpg if blow == signal.SIGINT else os.kill)(process.pid, blow)
        err = process.communicate(timeout=60)[1]
    assert b"Traceback" not in err
    wait_for(lambda: not any(w.is_running() and w.status() != psutil.STATUS_ZOMBIE for w in workers))
    assert 25 <= len(list(here.glob("out/*.png"))) < 60

    again = showtable(*arguments)
    assert (again.returncode, "kept from an earlier run" in again.stderr) == (0, True)
    assert files_of(here / "out") == files_of(here / "serial")


def test_a_file_that_no_batch_wrote_is_never_replaced(command, here):
    (here / "u.md").write_text(TABLE)
    (here / "t.png").write_bytes(b"mine")
    for _ in range(2):
        status, _, err = command("batch", ".", "--out", ".")
        assert (status, "t.png is not from a batch" in err, "1 exact" in err) == (1, True, True)
    assert (here / "t.png").read_bytes() == b"mine"


def test_a_picture_stays_the_batchs_own_while_its_table_fails_and_a_name_never_drawn_does_not(here):
    def run(*items):
        return +run_batch(write_lines(here / "t.jsonl", items), here / "out", Settings())

    run(*lines("a"))
    assert run(*lines("a", "b", table="Just words.")) == {"failed": 2}
    (here / "out" / "b.png").write_bytes(b"mine")
    assert run(*lines("a", "b")) == {"exact": 1, "failed": 1}
    assert (here / "out" / "b.png").read_bytes() == b"mine"
