"""Runs of the whole loop with the real OCR."""

import hashlib
from random import Random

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
from tests.fakes.chat_server import Call
from tests.graphs.samples import APPROVE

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
