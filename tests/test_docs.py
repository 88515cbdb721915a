"""The manual's links lead somewhere, its flags exist, and its examples run as typed.

A fence marked `sh` or `python` is run. `sh torch` needs the train extra, and `manual` is never run.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import showtable
from showtable import Design
from showtable.cli import main
from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.design.themes import THEMES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w+) ?(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMANDS = [
    "", "app", "batch", "check", "deck", "kit", "train rewriter",
    *(f"bench {name}" for name in ("run", "score", "download", "audit", "speed")),
    *(f"data {name}" for name in ("collect", "rewrite", "refine", "reward", "synth")),
]  # fmt: skip
ACCELERATE_FLAGS = {"--config_file", "--machine_rank", "--main_process_ip", "--num_processes"}
# The test extra has installed all that an example's `pip install` would.
SHELL = f"""set -euo pipefail
pip() {{ :; }}
showtable() {{ {shlex.quote(sys.executable)} -m showtable "$@"; }}
"""


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.+)", FENCE.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def examples(page, mark):
    fences = FENCE.findall(text_of(page))
    return [(kind, code) for kind, given, code in fences if kind in ("sh", "python") and given == mark]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "tools/vector/kits/README.md"], ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", FENCE.sub("", text_of(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_links_to_every_page():
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in text_of(PAGES[0])] == []


def test_the_changelog_opens_with_this_version():
    assert re.findall(r"^## (.+)", text_of(ROOT / "CHANGELOG.md"), re.MULTILINE)[0] == showtable.__version__
    assert f'version = "{showtable.__version__}"' in text_of(ROOT / "pyproject.toml")


def test_every_flag_in_the_manual_exists(capsys):
    for command in COMMANDS:
        with pytest.raises(SystemExit):
            sys.exit(main([*command.split(), "--help"]))
    flag = re.compile(r"(?<![\w-])--[a-z][\w-]*")
    known = {*flag.findall(capsys.readouterr().out), *ACCELERATE_FLAGS}
    assert {
        (page.name, name) for page in PAGES for name in flag.findall(text_of(page)) if name not in known
    } == set()


def test_the_design_page_names_every_form_theme_and_key():
    page = text_of(ROOT / "docs/design.md")
    assert {*FORMS, *THEMES, *Design.model_fields} - {*re.findall(r'[`"]([\w-]+)[`"]', page)} == set()
    [example] = [code for kind, _, code in FENCE.findall(page) if kind == "json"]
    assert Design.model_validate_json(example).highlight == ["Belgium"]


@pytest.mark.parametrize(
    ("page", "mark"),
    [
        pytest.param(page, mark, id=f"{page.stem}{mark and '-'}{mark}", marks=marks)
        for mark, marks in (("", [pytest.mark.slow]), ("torch", [pytest.mark.slow, pytest.mark.torch]))
        for page in PAGES
        if examples(page, mark)
    ],
)
def test_the_examples_run_in_order(page, mark, tmp_path):
    for folder in ("examples", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    environment = os.environ | {"PYTHONPATH": str(ROOT), "HF_HUB_OFFLINE": "1"}
    for kind, code in examples(page, mark):
        command = ["bash", "-c", SHELL + code] if kind == "sh" else [sys.executable, "-c", code]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{code}\n{done.stdout}\n{done.stderr}"
