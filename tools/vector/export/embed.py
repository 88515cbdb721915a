"""Fonts to carry inside a file: static, cut down to its characters, and drawing as we measured them."""

import re
import struct
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import uharfbuzz as hb

from showtable.tools.errors import InputError
from showtable.tools.vector.scene import Scene, Text
from showtable.tools.vector.text.fonts import Face
from showtable.tools.vector.text.glyphs import placed_runs
from showtable.tools.vector.text.shaping import FEATURES, JOINED

_NOTICES = (0, 13, 14)  # the name table's copyright, licence and licence address
_FONT_CHECKSUM = 0xB1B0AFBA


def characters_by_face(scenes: Iterable[Scene]) -> dict[Face, str]:
    """Each face that the scenes use, in order of first use, and its characters in code order."""
    used: dict[Face, set[str]] = defaultdict(set)
    for scene in scenes:
        for mark in (*scene.backdrop, *scene.marks):
            if isinstance(mark, Text):
                for placed in placed_runs(mark):
                    used[placed.run.face].update(placed.run.text)
    return {face: "".join(sorted(characters)) for face, characters in used.items()}


def plain_name(face: Face) -> str:
    """The family's name, with nothing that a style sheet or a font table would object to."""
    return re.sub(r"[^A-Za-z0-9 ]", "", face.family).strip() or "Brand"


def subset(face: Face, characters: str, family: str, *, bold: bool = False) -> dict[str, bytes]:
    """The tables of a font called `family`, whose only style is regular or bold."""
    request = hb.SubsetInput()
    request.unicode_set.update({*map(ord, characters), ord(" ")})
    request.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NOTDEF_OUTLINE
    request.drop_table_tag_set.add(int.from_bytes(b"STAT"))
    for axis, value in face.axes.items():
        request.pin_axis_location(face.source, axis, value)
    if not JOINED.search(characters):
        features = request.layout_feature_tag_set
        for feature, wanted in FEATURES.items():
            (features.add if wanted else features.discard)(int.from_bytes(feature.encode()))
    try:
        cut = hb.subset(face.source, request)
    except RuntimeError as error:
        raise InputError(f"The font {face.family!r} is damaged and cannot be embedded.") from error
    tables = {tag: cut.reference_table(tag).data for tag in cut.table_tags}
    tables["name"] = _name_table(face, family, "Bold" if bold else "Regular")
    tables["head"] = _patched(tables["head"], {8: bytes(4), 44: int(bold).to_bytes(2)})
    if "OS/2" in tables:
        selection = int.from_bytes(tables["OS/2"][62:64]) & ~0x61 | (0x20 if bold else 0x40)
        tables["OS/2"] = _patched(
            tables["OS/2"], {4: (700 if bold else 400).to_bytes(2), 62: selection.to_bytes(2)}
        )
    if "GSUB" in tables:
        tables["GSUB"] = _lining_by_default(tables["GSUB"])
    return tables


def font_file(tables: dict[str, bytes]) -> bytes:
    """The tables as a TrueType or OpenType file."""
    count = len(tables)
    power = count.bit_length() - 1
    kind = b"\0\1\0\0" if "glyf" in tables else b"OTTO"
    directory = kind + struct.pack(">4H", count, 16 << power, power, 16 * count - (16 << power))
    body, offsets = b"", {}
    for tag, data in sorted(tables.items()):
        offsets[tag] = 12 + 16 * count + len(body)
        padded = data + bytes(-len(data) % 4)
        directory += struct.pack(">4s3I", tag.encode(), _checksum(padded), offsets[tag], len(data))
        body += padded
    adjustment = (_FONT_CHECKSUM - _checksum(directory + body)) % 2**32
    return _patched(directory + body, {offsets["head"] + 8: adjustment.to_bytes(4)})


def _checksum(data: bytes) -> int:
    return int(np.frombuffer(data, ">u4").sum(dtype=np.uint32))


def _patched(data: bytes, changes: dict[int, bytes]) -> bytes:
    result = bytearray(data)
    for offset, value in changes.items():
        result[offset : offset + len(value)] = value
    return bytes(result)


def _lining_by_default(gsub: bytes) -> bytes:
    """PDF and slide text cannot ask for `lnum`, so its lookups move to a feature that is always on."""
    start = int.from_bytes(gsub[6:8])
    count = int.from_bytes(gsub[start : start + 2]) if start else 0
    tags = range(start + 2, start + 2 + 6 * count, 6)
    return _patched(gsub, {at: b"rclt" for at in tags if gsub[at : at + 4] == b"lnum"})


def full_name(family: str, style: str) -> str:
    return family if style == "Regular" else f"{family} {style}"


def _name_table(face: Face, family: str, style: str) -> bytes:
    full = full_name(family, style)
    names = {1: family, 2: style, 3: full, 4: full, 5: "Version 1.0", 6: full.replace(" ", "-")}
    names |= {key: notice[:2000] for key in _NOTICES if (notice := face.source.get_name(key))}
    records, strings = b"", b""
    for key, name in sorted(names.items()):
        encoded = name.encode("utf-16-be")
        records += struct.pack(">6H", 3, 1, 0x409, key, len(encoded), len(strings))  # Windows, US English
        strings += encoded
    return struct.pack(">3H", 0, len(names), 6 + len(records)) + records + strings
