import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from PIL import Image

from showtable import Settings
from showtable.batch import read_results, run_batch
from tests.showtable.common import TABLE, files_of, many_tables, write_lines

pytestmark = pytest.mark.slow
SEALED = "unshare", "-Urnpf", "--mount-proc", "--kill-child"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    pytest.importorskip("ray")
    if subprocess.run([*SEALED, "true"]).returncode:
        pytest.skip("needs private namespaces")
    folder = tmp_path_factory.mktemp("cluster")
    (folder / "private").mkdir()
    (folder / "brand").mkdir()
    (folder / "brand" / "brand.toml").write_text('palette = ["#aa2200"]\nlogo = "logo.png"')
    Image.new("RGB", (60, 30), "navy").save(folder / "brand" / "logo.png")
    write_lines(folder / "few.jsonl", [{"table": TABLE}] * 12)
    settings = Settings(theme=str(folder / "brand" / "brand.toml"))
    run_batch(many_tables(folder / "t.jsonl", 60), folder / "local", settings, workers=1)

    with TemporaryDirectory() as short:  # Ray's socket paths have a length limit
        environment = os.environ | {
            "PYTHONPATH": str(Path(__file__).parents[3]),
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on any system, this keeps Ray on loopback
            "RAY_AUTH_MODE": "disabled",
            "RAY_TMPDIR": short,
        }
        ip = shutil.which("ip") or "/sbin/ip"
        script = f"{ip} link set lo up && {sys.executable} -m tests.showtable.two_nodes"
        subprocess.run([*SEALED, "sh", "-c", script], cwd=folder, env=environment, check=True, timeout=600)
    return folder


def test_two_nodes_give_the_same_files_with_no_shared_disk_and_a_worker_killed(folder):
    assert len(files_of(folder / "ray")) == 63
    assert files_of(folder / "ray") == files_of(folder / "local")


def test_each_gpu_has_one_lasting_worker_and_its_records_come_home(folder):
    calls = (folder / "painters.txt").read_text().splitlines()
    assert len(calls) == 12
    assert len(set(calls)) <= 2
    assert {call.split()[1] for call in calls} == {"'0'"}
    figures = [result.figure for result in read_results(folder / "painted")]
    assert all(figure.record.is_file() and figure.drafts[0].files[0].is_file() for figure in figures)


def test_workers_that_cannot_start_fail_the_batch_with_their_reason(folder):
    [error] = {result.error for result in read_results(folder / "unstarted")}
    assert error.startswith("A Ray worker failed")
    assert "Cannot write" in error
