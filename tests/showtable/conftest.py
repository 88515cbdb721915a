import io
from typing import NamedTuple

import pytest

from showtable.cli import main
from tests.fakes.chat_server import ChatServer
from tests.showtable.common import TABLE


class Reply(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def here(tmp_path, monkeypatch):
    """The current folder, which holds t.md."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.md").write_text(TABLE)
    return tmp_path


@pytest.fixture
def command(here, capsys, monkeypatch):
    """The command line, in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return Reply(main(list(map(str, arguments))), *capsys.readouterr())

    return run


@pytest.fixture
def chat(monkeypatch):
    with ChatServer(monkeypatch, []) as server:
        yield server
