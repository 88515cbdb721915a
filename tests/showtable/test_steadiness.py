import ctypes
import os
import shlex
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from showtable import visualize
from showtable.bench.speed.tables import typical
from tests.showtable.common import COMMAND, TABLE, files_of, many_tables, showtable

SCRIPTS = "| 城市 | القيمة |\n|---|---|\n| 北京 🍕 | 12 |\n| القاهرة 2024 | 7 |\n| Омск | 3 |\n"


@pytest.mark.parametrize(("format", "count"), [("png", 32), ("svg", 16), ("pdf", 3), ("pptx", 3)])
def test_sixteen_threads_give_the_bytes_of_a_serial_run(tmp_path, format, count):
    def draw(sample):
        return visualize(sample[1], sample[0], format=format, out_dir=tmp_path).files[0].read_bytes()

    samples = [("Scripts", SCRIPTS), *map(typical, range(1000, 1000 + count - 1))]
    with ThreadPoolExecutor(16) as pool:
        together = list(pool.map(draw, samples))  # first, so that the threads race to fill the caches
    assert together == list(map(draw, samples))


@pytest.mark.slow
@pytest.mark.parametrize("format", ["png", "svg", "pdf", "pptx"])
def test_other_processes_give_the_same_bytes(here, format):
    tables = many_tables(here / "t.jsonl", 10)
    for name, zone in ("1", "UTC"), ("2", "Asia/Tokyo"):
        environment = {**os.environ, "PYTHONHASHSEED": name, "TZ": zone}
        done = showtable("batch", tables, "--out", name, "--format", format, "--seed", 7, env=environment)
        assert done.returncode == 0
    assert files_of(here / "1") == files_of(here / "2")


def leaves_the_earlier_file(done, here, cause):
    assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (1, 1, True), done.stderr
    assert files_of(here) == {"t.md": TABLE.encode(), "x.png": b"earlier"}


def test_a_write_cut_short_leaves_the_earlier_file(here):
    (here / "x.png").write_bytes(b"earlier")
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    done = showtable("t.md", "--out", "x.png", limits=[("RLIMIT_FSIZE", 5000)], env=environment)
    leaves_the_earlier_file(done, here, "x.png")


def test_a_read_only_folder_leaves_the_earlier_file(here):
    def obey_permissions():
        if os.geteuid() == 0:
            ctypes.CDLL(None).prctl(24, 1, 0, 0, 0)  # PR_CAPBSET_DROP, CAP_DAC_OVERRIDE

    (here / "x.png").write_bytes(b"earlier")
    here.chmod(0o555)
    done = showtable("t.md", "--out", "x.png", preexec_fn=obey_permissions)
    here.chmod(0o755)
    leaves_the_earlier_file(done, here, "Permission denied")


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments", ["t.md --out disk/x.png", "batch . --out disk", "deck t.md --out disk/x.pptx"]
)
def test_a_full_disk_leaves_the_earlier_file(here, arguments):
    if subprocess.run(["unshare", "-Urm", "true"]).returncode:
        pytest.skip("needs a private mount namespace")
    script = f"""mkdir disk; mount -t tmpfs -o size=4k none disk; printf earlier > disk/x.png
        {shlex.join(COMMAND)} {arguments}; echo $?; find disk -type f -size +0; cat disk/x.png"""
    done = subprocess.run(["unshare", "-Urm", "sh", "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["1", "disk/x.png", "earlier"]
    assert "No space left" in done.stderr
    assert "Traceback" not in done.stderr


def sparse_file(path):
    with path.open("wb") as file:
        file.truncate(5_000_000_000)


def swollen_workbook(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/workbook.xml", "<workbook/>")
        book.writestr("xl/worksheets/sheet1.xml", bytes(110 * 2**20))


TOO_MUCH = {
    "huge.csv": (sparse_file, "50 MB"),
    "values.csv": ("Name,Count\n" + "".join(f"Row {n},{n}\n" for n in range(5001)), "--top N"),
    "rows.csv": ("a,b\n" + "x,1\n" * 2_400_000, "500,000 rows"),
    "cell.md": (f"| a | b |\n|---|---|\n| {'word ' * 1_800_000} | 1 |\n", "characters"),
    "span.html": ("<table><tr><td colspan=2000000000>a</td></tr><tr><td>1</td></tr></table>", "span"),
    "deep.json": ("[" * 500_000 + "]" * 500_000, "nested"),
    "swollen.xlsx": (swollen_workbook, "100 MB"),
}


def is_refused_in_2_gb_and_3_seconds(*arguments, cause, **options):
    # Seconds of processor time, which a busy machine does not stretch.
    limits = ("RLIMIT_AS", 2**31), ("RLIMIT_CPU", 3)
    done = showtable(*arguments, limits=limits, **options)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    assert cause in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_table_past_a_limit_is_refused(here, name):
    content, cause = TOO_MUCH[name]
    content(here / name) if callable(content) else (here / name).write_text(content)
    is_refused_in_2_gb_and_3_seconds("--table", name, "--all", cause=cause)
    assert not list(here.glob("*.png"))


@pytest.mark.slow
def test_an_endless_pipe_a_huge_page_and_a_huge_picture_are_refused(here):
    with open("/dev/zero", "rb") as endless:  # noqa: PTH123
        is_refused_in_2_gb_and_3_seconds(stdin=endless, cause="50 MB")
    is_refused_in_2_gb_and_3_seconds("--table", "/dev/zero", cause="50 MB")
    is_refused_in_2_gb_and_3_seconds("t.md", "--size", "90000x90000", cause="limit")
    Image.new("1", (30_000, 30_000)).save("vast.png", compress_level=1)
    is_refused_in_2_gb_and_3_seconds("check", "--table", "t.md", "--image", "vast.png", cause="vast.png")
