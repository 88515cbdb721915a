"""Telling the text formats apart."""

import json
import re

from showtable.tools.errors import InputError
from showtable.tools.tables.formats.delimited import read_delimited
from showtable.tools.tables.formats.grid import COLOUR_CODE, Source
from showtable.tools.tables.formats.markdown import has_pipe_table, read_markdown
from showtable.tools.tables.formats.records import looks_like_json, read_json
from showtable.tools.tables.limits import Budget

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_SIGNATURES = {
    (b"\x89PNG",): "a PNG image",
    (b"\xff\xd8\xff",): "a JPEG image",
    (b"GIF87a", b"GIF89a"): "a GIF image",
    (b"RIFF",): "a WebP image or a media file",
    (b"II*\0", b"MM\0*"): "a TIFF image",
    (b"%PDF-",): "a PDF",
    (b"\x1f\x8b",): "a gzip archive",
    (b"\xd0\xcf\x11\xe0",): "an old or password-protected Office file (save it as a plain .xlsx)",
}
_HTML_ROW = re.compile(r"<t[dh][\s>]", re.IGNORECASE)
_PAGE = re.compile(r"<(?:!doctype|html|\?xml|svg)\b", re.IGNORECASE)
_FENCE = re.compile(r"^ {0,3}```.*\n", re.MULTILINE)


def decode(data: bytes) -> str:
    for signatures, kind in _SIGNATURES.items():
        if data.startswith(signatures):
            raise InputError(f"This is {kind}, not a table.")
    try:
        text = data.decode(json.detect_encoding(data))  # UTF-8, 16 or 32, with or without a byte-order mark
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line} is not UTF-8 text, and an older encoding can only be guessed: one byte is è in "
            'Paris and č in Prague. Save it as UTF-8 ("CSV UTF-8" in Excel).'
        ) from None
    if len(_CONTROL.findall(text[:2000])) > 20:
        raise InputError("This is a binary file, not a table.")
    return text


def read_text(text: str, suffix: str, budget: Budget) -> Source:
    """The content decides. The suffix only settles what could be read two ways."""
    text = COLOUR_CODE.sub("", text).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise InputError("The input is empty.")
    start = text.lstrip()[:200]
    delimited = suffix in (".csv", ".tsv")
    if looks_like_json(start) or (suffix in (".json", ".jsonl") and not start.startswith("```")):
        return read_json(text, budget)
    if has_pipe_table(text):
        return read_markdown(text, budget)
    if _PAGE.match(start) or ((start[0] == "<" or not delimited) and _HTML_ROW.search(text)):
        from showtable.tools.tables.formats.html import read_html

        return read_html(text, budget) if start[0] == "<" else read_markdown(text, budget)
    if len(fenced := _FENCE.split(text + "\n", maxsplit=2)) == 3 and fenced[1].strip():
        return read_text(fenced[1], "", budget)
    return read_delimited(text, budget) or read_markdown(text, budget)
