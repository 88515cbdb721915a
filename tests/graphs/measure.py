"""The figures in docs/agent.md: `python -m tests.graphs.measure overhead`, or `wrong-digit TABLES.jsonl`."""

import hashlib
import json
import statistics
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image

from showtable.agent.engines import diffusion, hybrid
from showtable.agent.engines.facts import in_sentences
from showtable.agent.settings import Settings
from showtable.graphs.run import run
from showtable.tools.tables.read import load
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.drawing import draw
from showtable.tools.vector.export.png import rasterise
from showtable.tools.vector.faults import plant
from tests.fakes.chat_server import Call, ChatServer
from tests.graphs.samples import APPROVE, DESCRIBE, DOCUMENT, TOPIC, clouds, design, edit

_READINGS = {}


def read_each_picture_once(monkeypatch):
    """The real OCR, remembered by the pixels that it was given."""

    def remembered(read, image_of):
        def recall(source, *rest):
            key = read, hashlib.sha256(image_of(source).tobytes()).digest(), repr(rest)
            if key not in _READINGS:
                _READINGS[key] = read(source, *rest)
            return _READINGS[key][:]

        return recall

    monkeypatch.setattr(
        diffusion, "audit_picture", remembered(diffusion.audit_picture, lambda pages: pages[0])
    )
    monkeypatch.setattr(hybrid, "painted_text", remembered(hybrid.painted_text, lambda image: image))


def with_a_wrong_digit(records, chat, folder):
    """`auto` on each table that fits one page, with a reflector that approves everything.

    The image model answers every request, for art too, with a chart that has one digit wrong.
    """
    for record in records:
        table, topic = load(record["table"]), record["topic"]
        drawing = draw(table, Design(), Brief(topic=topic))
        document, planned, (scene, *more) = drawing.document, drawing.design, drawing.scenes
        planted = plant(scene, document, "wrong_digit", Random(str(record["id"])))
        if more or not planted:
            continue
        picture = Image.fromarray(rasterise(planted.scene))
        describe = Call("generate_image", prompt=in_sentences(document))
        direct = Call("generate_image", design=planned.model_dump(), art="an abstract landscape")
        chat.script = lambda request, describe=describe, direct=direct: (
            APPROVE
            if "approve_image" in request.tools
            else direct
            if "catalogue" in request.text
            else describe
        )
        chat.requests.clear()

        def paint(*_, picture=picture):
            return picture

        size = "auto" if scene.height == 900 else f"{scene.width}x{scene.height}"
        settings = Settings(model="openai:m", generator=paint, editor=paint, size=size, out_dir=folder)
        yield record["id"], planted.instruction, run(table, topic, settings)


def wrong_digit(chat, folder, monkeypatch, tables):
    read_each_picture_once(monkeypatch)
    records = map(json.loads, Path(tables).read_text(encoding="utf-8").splitlines())
    outcomes = Counter()
    for _, (id, fault, figure) in zip(range(30), with_a_wrong_digit(records, chat, folder), strict=False):
        outcomes[figure.engine, figure.status] += 1
        print(id, figure.engine, figure.status, fault, flush=True)
    print(dict(outcomes))


def overhead(chat, folder, monkeypatch):
    """What one more round costs in each engine, when the models answer at once and OCR is left out."""
    monkeypatch.setattr(diffusion, "audit_picture", lambda *_: [])
    monkeypatch.setattr(hybrid, "painted_text", lambda *_: "")
    grain = np.random.default_rng(0).integers(0, 6, (900, 1600, 3), np.uint8)
    painting = Image.fromarray(np.asarray(clouds((1600, 900))) + grain)  # packs as badly as a real one
    paint = {"generator": lambda *_: painting}
    forms = ("bars", "columns", "lollipops", "bubbles")
    redraws = [Call(design=design(form), art="a ferry") for form in forms]

    def milliseconds(rounds, **roles):
        chat.requests.clear()
        settings = Settings(model="openai:m", max_rounds=rounds, out_dir=folder, **roles)
        started = time.process_time()
        assert run(DOCUMENT, TOPIC, settings).rounds == rounds
        return (time.process_time() - started) * 1000

    for engine, roles, script in (
        ("diffusion", paint | {"editor": lambda *_: painting}, [DESCRIBE, edit()]),
        ("vector", {}, [*redraws, redraws[0]]),
        ("hybrid", paint, [*redraws, redraws[0]]),
    ):
        chat.script, timed = script, partial(milliseconds, engine=engine, **roles)
        timed(1)
        each = statistics.median((timed(3) - timed(0)) / 3 for _ in range(9))
        print(f"{engine}: {each:.0f} ms of CPU a round")


if __name__ == "__main__":
    measure = {"overhead": overhead, "wrong-digit": wrong_digit}[sys.argv[1]]
    with (
        pytest.MonkeyPatch.context() as patch,
        ChatServer(patch, []) as chat,
        tempfile.TemporaryDirectory() as folder,
    ):
        measure(chat, Path(folder), patch, *sys.argv[2:])
