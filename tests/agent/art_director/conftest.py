import pytest

from tests.agent.art_director.script import reader, scripted
from tests.graphs.conftest import chat, draw, ocr_once

__all__ = ["chat", "draw", "ocr_once"]


@pytest.fixture
def usual_claims():
    return {}


@pytest.fixture
def direct(draw, chat, usual_claims):
    def start(*replies, read_back=None, **settings):
        chat.script = scripted(*replies, read_back=read_back or reader(usual_claims))
        figure = draw(**{"model": "openai:m", "format": "svg", **settings})
        assert figure.status == "exact"
        return figure

    return start
