"""A strong model's recorded replies, replayed through the real client.

Each file in recorded/ names a table in examples/. It holds the model's replies in order, as art director and
as read-back, and what was delivered. Set KEEP_PICTURES to a folder to keep each picture beside the rules'.
"""

import json
import os
import shutil
from pathlib import Path

import pytest

from showtable import visualize
from tests.fakes.chat_server import Call

ROOT = Path(__file__).parents[3]
KEPT_IN = os.environ.get("KEEP_PICTURES")


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("recorded").glob("*.json")), ids=lambda p: p.stem
)
def test_recorded_replies_give_the_same_exact_picture(chat, tmp_path, path):
    recording = json.loads(path.read_text(encoding="utf-8"))
    left = recording["replies"]

    def reply(request):
        recorded = left["read_back" if request.tools == ["restate"] else "director"].pop(0)
        return Call(recorded["tool"], **recorded["args"])

    chat.script, table = reply, ROOT / recording["table"]
    figure = visualize(
        table, recording["topic"], tmp_path / f"{path.stem}-model.png", model="openai:recorded"
    )
    design = figure.design
    delivered = {
        "headline": design.headline,
        "subtitle": design.subtitle,
        "own_kit": "<" in (design.kit or ""),
    }
    assert (figure.status, delivered, left) == (
        "exact",
        recording["delivered"],
        {"director": [], "read_back": []},
    )
    if KEPT_IN:
        visualize(table, recording["topic"], Path(KEPT_IN, f"{path.stem}-rules.png"))
        shutil.copy(figure.files[0], KEPT_IN)
