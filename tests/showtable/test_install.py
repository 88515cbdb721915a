"""Installs from a wheel and from a git URL, outside the checkout. Needs a package index."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from PIL import Image

from tests.showtable.common import TABLE

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]

HOST = """
import json, sys
from typing import TypedDict
import agent.core, prompts, tools
from langgraph.graph import START, StateGraph
from showtable import Settings, build_graph

class State(TypedDict):
    table: str
    topic: str
    figure: dict

host = StateGraph(State)
host.add_node("picture", build_graph(Settings(out_dir="pictures")))
host.add_edge(START, "picture")
figure = host.compile().invoke({"table": sys.argv[1], "topic": "Ferries"})["figure"]
print(figure["status"], agent.core.OWNER, prompts.OWNER, tools.OWNER)
"""


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as one commit, so that what is tested need not be committed yet."""
    copy = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    author = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for arguments in ["init"], ["add", "."], [*author, "commit", "-m", "Snapshot"]:
        run("git", *arguments, cwd=copy)
    return copy


@pytest.fixture(scope="module")
def venv(tmp_path_factory, repository):
    """A new environment, with the default install from a built wheel."""
    venv = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", venv, cwd=venv)
    run(venv / "bin" / "pip", "wheel", "--no-deps", "--wheel-dir", "dist", repository, cwd=venv)
    run(venv / "bin" / "pip", "install", *venv.glob("dist/*.whl"), cwd=venv)
    return venv


def every_door_opens(venv, folder):
    (folder / "t.md").write_text(TABLE)
    run(venv / "bin" / "showtable", "--table", "t.md", cwd=folder)
    run(venv / "bin" / "python", "-m", "agent.run", "--table", "t.md", cwd=folder)
    run(
        venv / "bin" / "python", "-m", "agent.run", "batch", ".", "--out", "all", "--workers", "2", cwd=folder
    )
    run(venv / "bin" / "showtable", "deck", "t.md", cwd=folder)
    assert Image.open(folder / "t.png").size == (1600, 900)
    assert len({(folder / name).read_bytes() for name in ("t.png", "t-2.png", "all/t.png")}) == 1


def test_the_wheel_makes_pictures(venv, tmp_path):
    every_door_opens(venv, tmp_path)


def test_the_wheel_holds_every_file_of_the_source_folders(venv, repository):
    [package] = venv.glob("lib/*/site-packages/showtable")
    folders = "showtable", "graphs", "agent", "tools", "prompts", "training", "bench", "examples"
    names = run("git", "ls-files", "-z", *folders, cwd=repository).split("\0")[:-1]
    names.remove("agent/run.py")  # installed at the top, for `python -m agent.run`
    assert not [name for name in names if not (package / name.removeprefix("showtable/")).is_file()]


def test_the_default_install_is_under_400_mb_with_no_torch(venv):
    [packages] = venv.glob("lib/*/site-packages")
    megabytes = sum(file.stat().st_size for file in packages.rglob("*") if file.is_file()) / 1e6
    print(f"{megabytes:.0f} MB")
    assert not (packages / "torch").exists()
    assert megabytes < 400


def test_a_missing_extra_says_how_to_install_it(venv, tmp_path):
    command = venv / "bin" / "showtable", "--out", "x.pdf"
    done = subprocess.run(command, input=TABLE, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), 'pip install ".[pdf]"' in done.stderr) == (1, 1, True)


def test_a_host_with_its_own_tools_prompts_and_agent_embeds_the_graph(venv, tmp_path):
    (tmp_path / "agent").mkdir()
    for name in "tools.py", "prompts.py", "agent/__init__.py", "agent/core.py":
        (tmp_path / name).write_text('OWNER = "host"')
    (tmp_path / "host.py").write_text(HOST)
    assert run(venv / "bin" / "python", "host.py", TABLE, cwd=tmp_path) == "exact host host host\n"
    assert len(list(tmp_path.glob("pictures/*.png"))) == 1


def test_a_type_checker_sees_the_public_names(venv, tmp_path):
    pytest.importorskip("mypy")
    source = "from showtable import visualize\nreveal_type(visualize('t').status)\nvisualize('t', seed='1')\n"
    command = sys.executable, "-m", "mypy", "--python-executable", venv / "bin" / "python", "-c", source
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "Literal['exact']" in said
    assert 'Argument "seed"' in said


def test_a_git_url_makes_pictures(venv, repository, tmp_path):
    run(venv / "bin" / "pip", "uninstall", "--yes", "showtable", cwd=tmp_path)
    run(venv / "bin" / "pip", "install", f"git+{repository.as_uri()}", cwd=tmp_path)
    every_door_opens(venv, tmp_path)
    run(venv / "bin" / "pip", "install", "showtable[app]", cwd=tmp_path)  # adds only the extra's libraries
    command = venv / "bin" / "showtable", "app", "--port", "0", "--no-browser", "--folder", "kept"
    with subprocess.Popen(command, cwd=tmp_path, env={}, stdout=subprocess.PIPE, text=True) as app:
        try:
            with httpx.Client(base_url=app.stdout.readline().strip(), timeout=60, trust_env=False) as http:
                assert http.get("panels/data.js").status_code == 200
                example = http.post("api/start", json={}).json()["examples"][0]
                assert http.post("api/change", json={"work": example["work"]}).json()["view"]["picture"]
        finally:
            app.terminate()
