"""An invented table, and what models might say and paint for it."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from showtable.tools.tables.read import load, read_table
from tests.fakes.chat_server import Call

TOPIC = "Ferry crossings"
TABLE = "| Harbour | Crossings |\n|---|---|\n| Alden | 412 |\n| Brisk | 275 |\n| Corvo | 138 |\n"
LOADED, DOCUMENT = load(TABLE), read_table(TABLE)
LONG_TABLE = "Stop,Riders\n" + "".join(f"Stop number {n},{1000 + 7 * n}\n" for n in range(60))

DESCRIPTION = 'A bar chart of Crossings by Harbour: "Alden" "412", "Brisk" "275" and "Corvo" "138".'
DESCRIBE = Call("generate_image", reasoning="Three lengths to compare.", prompt=DESCRIPTION)
APPROVE = Call("approve_image", reason="Every value matches.")


def edit(faults=1):
    return Call(
        "edit_image", faults=[f"Fault {n}." for n in range(faults)], instruction="Lengthen the top bar."
    )


def design(form="bars", **fields):
    return {"theme": "coast", "panels": [{"form": form}], **fields}


def chart(size, values=("412", "275", "138")):
    """A plain chart, such as an image model might paint."""
    image = Image.new("RGB", size, "white")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(30)
    draw.text((30, 20), "Crossings by Harbour", "black", font)
    for row, (label, value) in enumerate(zip(("Alden", "Brisk", "Corvo"), values, strict=True)):
        top = 110 + 100 * row
        draw.text((30, top), label, "black", font)
        draw.rectangle((150, top, 150 + int(value) * 0.7, top + 40), "steelblue")
        draw.text((170 + int(value) * 0.7, top), value, "black", font)
    return image


def clouds(size, colors=((20, 40, 90), (240, 170, 90))):
    """Wordless art."""
    noise = np.random.default_rng(0).random((6, 9, 1))
    low, high = np.array(colors)
    return Image.fromarray((low + noise * (high - low)).astype(np.uint8)).resize(
        size, Image.Resampling.BICUBIC
    )


class Painter:
    """A generator and an editor that count their calls, and give each picture its own colour."""

    def __init__(self):
        self.prompts, self.instructions = [], []

    def generate(self, prompt, size, seed):
        self.prompts.append(prompt)
        return Image.new("RGB", size, (0, seed, 0))

    def edit(self, image, instruction, seed):
        self.instructions.append(instruction)
        red, green, blue = image.getpixel((0, 0))
        return Image.new("RGB", image.size, (red + 1, green, blue))

    def settings(self, **changes):
        """The paper's loop, at a small size."""
        models = {"model": "openai:m", "generator": self.generate, "editor": self.edit}
        return {"preset": "paper", "size": "640x450", **models, **changes}


def edits_in(path):
    """How many of Painter's edits a file has been through."""
    return Image.open(path).getpixel((0, 0))[0]
