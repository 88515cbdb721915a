import pytest

from showtable.agent.settings import Settings
from showtable.graphs.run import run
from tests.fakes.chat_server import ChatServer
from tests.graphs.real_ocr import read_each_picture_once
from tests.graphs.samples import LOADED, TOPIC


@pytest.fixture
def chat(monkeypatch):
    """A chat server whose `script` the test sets."""
    with ChatServer(monkeypatch, []) as server:
        yield server


@pytest.fixture
def draw(tmp_path):
    """Run the sample table through the graph with these settings."""

    def start(table=LOADED, out=None, on_progress=None, **settings):
        return run(table, TOPIC, Settings(out_dir=tmp_path, **settings), out=out, on_progress=on_progress)

    return start


@pytest.fixture
def ocr_once(monkeypatch):
    read_each_picture_once(monkeypatch)
