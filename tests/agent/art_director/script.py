"""A scripted art director, and a scripted read-back."""

import json
import re

from tests.fakes.chat_server import Call
from tests.graphs.samples import APPROVE


def first(**design):
    return Call("generate_image", design=design)


def then(**design):
    return Call("edit_image", design=design)


def ranks(who, **more):
    return {"claim": "ranks", "who": [who], **more}


def size(row, value):
    return {"claim": "is", "figure": {"rows": [row]}, "value": value}


def read_backs(chat):
    return [request for request in chat.requests if request.tools == ["restate"]]


def reader(claims=None, believes=True, conveys=None):
    """Gives these claims for these sentences, and none for any other. `conveys` quotes small print."""

    def reply(request):
        sentences, readings, small = (
            re.findall(r"(?m)^(\d+)\. (.*)", request.text.split(f"<{tag}>")[1].split(f"</{tag}>")[0])
            for tag in ("sentences", "readings", "small-print")
        )
        texts = {n: json.loads(line[line.index('"') :]) for n, line in sentences}
        said = {
            t: [n for n, line in small for bit in bits if bit in line] for t, bits in (conveys or {}).items()
        }
        return Call(
            "restate",
            sentences=[
                {"number": n, "asserts": "", "claims": (claims or {}).get(t, []), "conveys": said.get(t, [])}
                for n, t in texts.items()
            ],
            readings=[{"number": n, "believable": believes} for n, _ in readings],
        )

    return reply


def scripted(*replies, read_back=None):
    """The director's replies in turn. After them it insists on the last, or approves when it may."""
    left, read_back = list(replies), read_back or reader()

    def reply(request):
        if request.tools == ["restate"]:
            return read_back(request) if callable(read_back) else read_back
        wanted = left and (getattr(left[0], "name", None) or request.tools[0])
        if wanted in request.tools:
            return left.pop(0)
        return APPROVE if "approve_image" in request.tools else [r for r in replies if r not in left][-1]

    return reply


def printed(figure):
    """The words of a figure that was written as SVG."""
    return " ".join(
        re.sub(r"<(title|desc|style)\b.*?</\1>|<[^>]+>", " ", figure.files[0].read_text(), flags=re.S).split()
    )
