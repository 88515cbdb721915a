import json
import os
import pty
import signal
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image

from showtable.cli import COMMANDS
from tests.fakes.chat_server import EMPTY, HANG
from tests.fakes.image_server import ImageServer
from tests.graphs.samples import APPROVE, DESCRIBE, edit
from tests.showtable.common import TABLE, files_of, showtable, start

ROOT = Path(__file__).parents[3]
CASES = ROOT / "tests" / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
PAPER = "--preset", "paper", "--model", "openai:m", "--size", "1024x1024"


@pytest.fixture
def painters():
    with ImageServer() as server:
        yield "--generator", server.spec("openai"), "--editor", server.spec("openai")


@pytest.mark.parametrize("name", EXPECTED)
def test_files_as_people_bring_them(command, here, name):
    case = EXPECTED[name]
    status, out, err = command("--table", CASES / name, "--out", "x.png", "--json")
    if case["refuse"]:
        assert (status, out, err.count("\n"), list(files_of(here))) == (2, "", 1, ["t.md"])
        return
    figure = json.loads(out)
    assert (status, figure["status"], err.splitlines()) == (0, "exact", figure["reading"])
    assert not err or name in ("colspan.html", "arabic.csv")  # each has a row with a caveat
    assert [point["value"] for point in figure["points"]] == pytest.approx(
        [value for value in case["values"] if value is not None]
    )
    assert Image.open(figure["files"][0]).width == 1600


def test_the_default_name_is_free_and_a_pipe_hears_only_that(command, here):
    (here / "t.png").write_bytes(b"mine")
    assert command("--table", "t.md") == (0, "t-2.png\n", "")
    assert (here / "t.png").read_bytes() == b"mine"


def test_a_file_a_dash_and_a_pipe_give_one_picture(command, here):
    command("t.md")
    command("--table", "-", stdin=TABLE.encode())
    command(stdin=TABLE.encode("utf-16"))
    pictures = [(here / name).read_bytes() for name in ("t.png", "figure.png", "figure-2.png")]
    assert pictures[0] == pictures[1] == pictures[2]


@pytest.mark.parametrize(
    ("name", "magic"), [("x.PNG", b"\x89PNG"), ("x.svg", b"<"), ("x.pdf", b"%PDF"), ("a/b/x.pptx", b"PK")]
)
def test_the_suffix_picks_the_format(command, here, name, magic):
    assert command("--table", "t.md", "--out", name).status == 0
    assert (here / name).read_bytes().startswith(magic)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Standard input is empty"),
        ("bacth", "'bacth'"),
        ("--table t.md --colour red", "'--colour'"),
        ("--table absent.md", "absent.md"),
        ("--table .", "directory"),
        ("--table t.md --out x.jpg", ".png, .svg"),
        ("--table t.md --out t.md", ".png, .svg"),
        ("--table t.md --top 0", "--top"),
        ("--table t.md --columns Tonnage", "Tonnage"),
        ("--table t.md --seed many", "--seed"),
        ("--table t.md --size 9x9", "9x9"),
        ("--table t.md --theme nope", "harvest"),
        ("--table t.md --engine oil", "engine"),
        ("--table t.md --engine vector --generator openai:x", "--generator"),
        ("--table t.md --config absent.toml", "absent.toml"),
        ("--table t.md --design t.md", "not a design"),
        ("--table t.md --save-design t.md", "would overwrite t.md"),
        ("--table t.md --variants 1000", "at most"),
    ],
)
def test_bad_usage_gets_one_line_and_no_file(command, here, arguments, cause):
    status, out, err = command(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert files_of(here) == {"t.md": TABLE.encode()}


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "image"), (b"Town;Sum\nA;1,234\nB;1.5\nC;2,5\n", "1,234")],
)
def test_a_renamed_image_and_an_ambiguous_number_are_refused(command, here, content, cause):
    (here / "x.csv").write_bytes(content)
    status, _, err = command("x.csv")
    assert (status, err.count("\n"), cause in err, list(here.glob("*.png"))) == (2, 1, True, []), err


def test_a_file_named_in_another_encoding_is_drawn(command, here):
    name = os.fsdecode(b"caf\xe9.md")
    (here / name).write_text(TABLE)
    assert (here / json.loads(command(name, "--json").out)["files"][0]).is_file()


def test_a_cell_cannot_drive_the_terminal(command, here):
    (here / "t.csv").write_text("Name,\x1b]0;Title\x07\nA,1\nB,2\n")
    assert "\x1b" not in command("--table", "t.csv", "--columns", "absent").err


def test_top_columns_and_sheet_choose_what_is_drawn(command, here):
    import openpyxl

    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Boats")
    for row in ["Port", "Ferries, all", "Tugs", "Yachts"], ["A", 9, 8, 7], ["B", 6, 5, 4], ["C", 3, 2, 1]:
        sheet.append(row)
    book.save("t.xlsx")
    reply = command("t.xlsx", "--sheet", "Boats", "--top", 2, "--columns", '"Ferries, all",Yachts', "--json")
    assert [point["value"] for point in json.loads(reply.out)["points"]] == [9, 7, 6, 4]


def test_flags_beat_variables_and_those_beat_the_config_file(command, here, monkeypatch):
    def theme(*flags):
        return json.loads(command("t.md", "--config", "c.toml", "--json", *flags).out)["design"]["theme"]

    (here / "c.toml").write_text('theme = "vault"')
    assert theme() == "vault"
    monkeypatch.setenv("SHOWTABLE_THEME", "neon")
    assert (theme(), theme("--theme", "coast")) == ("neon", "coast")


def test_the_words_can_be_set(command, here):
    command("t.md", "--topic", "Ferries", "--headline", "Busy", "--source", "Port logs", "--out", "x.svg")
    assert all(words in (here / "x.svg").read_text().casefold() for words in ("ferries", "busy", "port logs"))


def test_a_saved_design_is_edited_and_drawn_with_new_numbers(command, here):
    command("t.md", "--save-design", "d.json", "--out", "first.png")
    command("t.md", "--design", "d.json", "--save-design", "d.json", "--out", "again.png")
    assert (here / "first.png").read_bytes() == (here / "again.png").read_bytes()

    design = json.loads((here / "d.json").read_text())
    design["panels"][0]["form"] = "lollipops"
    (here / "d.json").write_text(json.dumps(design), encoding="utf-8-sig")
    figure = json.loads(
        command("--design", "d.json", "--json", stdin=TABLE.replace("412", "99").encode()).out
    )
    assert figure["design"]["panels"][0]["form"] == "lollipops"
    assert [point["value"] for point in figure["points"]] == [99, 275, 138]


def test_variants_differ_and_each_can_be_drawn_again_from_its_design(command, here):
    status, out, _ = command("t.md", "--variants", 3, "--out", "x.png", "--save-design", "d.json")
    assert (status, out.split()) == (0, ["x.png", "x.v2.png", "x.v3.png", "x.sheet.png"])
    assert len({(here / name).read_bytes() for name in out.split()}) == 4
    command("t.md", "--design", "d.v3.json", "--out", "chosen.png")
    assert (here / "chosen.png").read_bytes() == (here / "x.v3.png").read_bytes()


def test_variants_overwrite_only_what_the_flags_name(command, here):
    mine = ["d.v2.json", "x.sheet.png", "x.v2.svg"]
    for name in [*mine, "x.svg"]:
        (here / name).write_bytes(b"mine")
    reply = command("t.md", "--variants", 2, "--out", "x.svg", "--save-design", "d.json", "--json")
    assert [figure["files"] for figure in json.loads(reply.out)] == [["x.svg"], ["x.v2-2.svg"]]
    assert "d.v2-2.json" in reply.err
    assert [name for name, data in sorted(files_of(here).items()) if data == b"mine"] == mine


@pytest.mark.parametrize(
    ("verdict", "status", "words"),
    [(APPROVE, 0, "a model's eye"), (edit(), 3, "Fault 0."), (EMPTY, 3, "unchecked")],
)
def test_the_exit_status_and_the_last_words_follow_the_audit(command, chat, painters, verdict, status, words):
    chat.script = [DESCRIBE, verdict]
    reply = command("t.md", *PAPER, *painters, "--max-rounds", 1)
    assert (reply.status, reply.out) == (status, "t.png\n")
    assert words in reply.err
    assert "reflect" in reply.err
    assert "\x1b" not in reply.err


@pytest.mark.slow
def test_ctrl_c_leaves_the_best_draft_and_the_same_command_carries_on(here, chat, painters):
    def script(request):
        if len(chat.requests) == 3:
            process.send_signal(signal.SIGINT)
        return [DESCRIBE, edit(), HANG, APPROVE][len(chat.requests) - 1]

    chat.script = script
    arguments = "t.md", "--out", "x.png", "--json", *PAPER, *painters
    process = start(*arguments)
    out, err = process.communicate(timeout=120)
    assert (process.returncode, json.loads(out)["stop_reason"]) == (3, "interrupted")
    assert b"Traceback" not in err
    assert Image.open("x.png").size == (1024, 1024)
    assert (showtable(*arguments).returncode, len(chat.requests)) == (0, 4)


def test_a_terminal_sees_the_stages_and_how_to_turn_on_the_papers_loop(here):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "PYTHONPATH": str(ROOT)}
    arguments = [sys.executable, "-m", "agent.run", "--table", "t.md"]
    with subprocess.Popen(arguments, stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        seen = b""
        with suppress(OSError):  # Linux reports the far end closing as an error
            while more := os.read(ours, 4096):
                seen += more
    os.close(ours)
    assert process.returncode == 0
    assert all(words in seen for words in (b"generate", b"reflect", b"t.png", b"exact", b"--preset paper"))


def test_help_and_version_import_nothing_heavy():
    script = f"""
import contextlib, sys
from showtable.cli import main
for words in "--version", "--help", "bench speed -h", *(name + " -h" for name in {list(COMMANDS)}):
    with contextlib.suppress(SystemExit):
        main(words.split())
assert not {{"pydantic", "langgraph", "numpy", "rich"}} & set(sys.modules)
"""
    shown = subprocess.run(
        [sys.executable, "-c", script], check=True, stdout=subprocess.PIPE, text=True
    ).stdout
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert shown.startswith(f"showtable {version}\n")
    assert shown.count("usage: showtable") == len(COMMANDS) + 2
