"""Telling the text formats apart."""

import codecs
import json
import re
from itertools import islice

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
}
_MONEY_SIGN = re.compile(rb"(?<![\x80-\xff\w])\xa3(?=[\d)\s,;]|[mkb]n?\b)")
"""£ before a figure, which the detector would take for the Polish Ł."""
_SUPERSETS = {
    "Shift_JIS": "cp932",
    "EUC-KR": "cp949",
    "GBK": "gb18030",
    "Big5": "cp950",
    "windows-874": "cp874",
}
"""Python's names for what the web means by these."""
_HTML_ROW = re.compile(r"<t[dh][\s>]", re.IGNORECASE)
_PAGE = re.compile(r"<(?:!doctype|html|\?xml|svg)\b", re.IGNORECASE)
_FENCE = re.compile(r"^ {0,3}```.*\n", re.MULTILINE)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding if that was a guess."""
    for signatures, kind in _SIGNATURES.items():
        if data.startswith(signatures):
            raise InputError(f"This is {kind}, not a table.")
    guess = ""
    try:
        text = data.decode(encoding or json.detect_encoding(data))  # UTF-8, 16 or 32
    except (LookupError, UnicodeError) as error:
        if encoding:
            raise InputError(f'The file cannot be read with --encoding "{encoding}": {error}.') from error
        text, guess = _from_code_page(data)
    if len(_CONTROL.findall(text[:2000])) > 20:
        raise InputError("This is a binary file, not a table.")
    return text, guess


def _from_code_page(data: bytes) -> tuple[str, str]:
    from chardetng_py import detect

    accented = b"\n".join(islice((line for line in data.splitlines() if not line.isascii()), 500))
    mixed = accented.decode(errors="replace")
    # A stray byte in UTF-8 is damage: any code page would garble the rest.
    damaged = sum(not character.isascii() for character in mixed) >= mixed.count("\ufffd") * 3
    guess = detect(_MONEY_SIGN.sub(b"", accented[:100_000]) + b"\n")
    try:
        if not damaged and not data.startswith(codecs.BOM_UTF8):
            return data.decode(_SUPERSETS.get(guess, guess)), guess
    except (LookupError, UnicodeError):
        pass
    raise InputError(
        "The file is damaged, binary or in an unknown encoding. "
        'Name it with --encoding, or save it as UTF-8 ("CSV UTF-8" in Excel).'
    )


def read_text(text: str, suffix: str, budget: Budget) -> Source:
    """The content decides. The suffix only settles what could be read two ways."""
    text = (COLOUR_CODE.sub("", text) if "\x1b" in text else text).removeprefix("\ufeff")
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    if not text or text.isspace():
        raise InputError("The input is empty.")
    start = text.lstrip()[:200]
    delimited = suffix in (".csv", ".tsv")
    if looks_like_json(start) or (suffix in (".json", ".jsonl") and not start.startswith("```")):
        return read_json(text, budget)
    if has_pipe_table(text):
        return read_markdown(text, budget)
    if _PAGE.match(start) or ((start[0] == "<" or not delimited) and "<" in text and _HTML_ROW.search(text)):
        from showtable.tools.tables.formats.html import read_html

        return read_html(text, budget) if start[0] == "<" else read_markdown(text, budget)
    if "`" in text and len(fenced := _FENCE.split(text + "\n", maxsplit=2)) == 3 and fenced[1].strip():
        return read_text(fenced[1], "", budget)
    return read_delimited(text, budget) or read_markdown(text, budget)
