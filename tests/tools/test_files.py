import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from showtable.tools.errors import ShowTableError
from showtable.tools.files import write_atomic, write_fresh, write_together


@pytest.fixture(params=["nameless", "hidden"])
def folder(request, tmp_path, monkeypatch):
    if request.param == "hidden":
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_replaced_file_stays_private(folder):
    path = folder / "new" / "x.png"
    write_atomic(path, b"old")
    path.chmod(0o600)
    write_atomic(path, b"new")
    assert contents(path.parent) == {"x.png": b"new"}
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_fresh_name_spares_every_page_of_an_earlier_picture(folder):
    (folder / "t.png").write_bytes(b"mine")
    (folder / "t-2.p2.png").write_bytes(b"mine too")
    assert write_fresh(folder / "t.png", [b"1", b"2"]) == [folder / "t-3.png", folder / "t-3.p2.png"]
    assert contents(folder) == {
        "t.png": b"mine",
        "t-2.p2.png": b"mine too",
        "t-3.png": b"1",
        "t-3.p2.png": b"2",
    }


def test_racing_writers_get_a_name_each(folder):
    pages = [str(n).encode() for n in range(64)]
    with ThreadPoolExecutor(16) as pool:
        written = list(pool.map(lambda page: write_fresh(folder / "t.png", [page])[0], pages))
    assert [path.read_bytes() for path in written] == pages
    assert len(contents(folder)) == 64


def test_a_disk_that_fills_on_the_second_page_leaves_both_earlier_pages(folder):
    resource = pytest.importorskip("resource")
    earlier = {"x.png": b"one", "x.p2.png": b"two"}
    write_together({folder / name: data for name, data in earlier.items()})
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000_000, limits[1]))
    try:
        with pytest.raises(ShowTableError, match=r"Cannot write .*x\.p2\.png"):
            write_together({folder / "x.png": b"small", folder / "x.p2.png": bytes(10_000_001)})
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(folder) == earlier


def test_a_folder_or_file_in_the_way_is_named(folder):
    (folder / "x.png").mkdir()
    (folder / "plain").touch()
    with pytest.raises(ShowTableError, match="it is a folder"):
        write_atomic(folder / "x.png", b"new")
    with pytest.raises(ShowTableError, match="Not a directory"):
        write_atomic(folder / "plain" / "x.png", b"new")
    assert {path.name for path in folder.iterdir()} == {"plain", "x.png"}


@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="needs nameless files")
def test_a_kill_in_the_middle_of_a_write_leaves_no_trace(tmp_path):
    (tmp_path / "x.png").write_bytes(b"earlier")
    # The kernel kills the writer once half of the file is on the disk.
    script = (
        "import pathlib, resource, signal; from showtable.tools.files import write_atomic;"
        "signal.signal(signal.SIGXFSZ, signal.SIG_DFL); resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000));"
        "write_atomic(pathlib.Path('x.png'), bytes(100_000))"
    )
    assert subprocess.run([sys.executable, "-B", "-c", script], cwd=tmp_path).returncode == -signal.SIGXFSZ
    assert contents(tmp_path) == {"x.png": b"earlier"}
