"""How a presentation names its fonts and carries them, as Embedded OpenType."""

import struct
from collections.abc import Collection, Sequence

from showtable.tools.vector.export.embed import characters_by_face, font_file, full_name, plain_name, subset
from showtable.tools.vector.scene import Scene
from showtable.tools.vector.text.fonts import BOLD, WEIGHT_NAMES, Face, named_weight

# Carried besides the characters in use, so that the text can be edited in its own font.
_FOR_EDITING = "".join(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x180)])) + "–—‘’“”•…€−"
_EOT_VERSION, _EOT_MAGIC, _DEFAULT_CHARSET = 0x20001, 0x504C, 1
_EMBEDDING_BITS, _RESTRICTED, _PRINT_ONLY = 0xE, 2, 4


def typeface(face: Face) -> tuple[str, bool]:
    """A family and whether it is bold. Slides know no other weights, so those go in the family's name."""
    weight = named_weight(face.weight)
    suffix = "" if weight in (400, 700) else f" {WEIGHT_NAMES[weight]}"
    return plain_name(face) + suffix, face.weight >= BOLD or face.thicken > 0


def slide_fonts(scenes: Sequence[Scene], left_out: Collection[str]) -> dict[str, dict[bool, bytes]]:
    """By family, then by boldness: each font that can be embedded."""
    fonts: dict[str, dict[bool, bytes]] = {}
    for face, characters in characters_by_face(scenes).items():
        if _can_embed(face) and typeface(face)[0] not in left_out:
            family, bold = typeface(face)
            tables = subset(face, characters + _FOR_EDITING, family, bold=bold)
            fonts.setdefault(family, {})[bold] = _eot(tables, family, "Bold" if bold else "Regular")
    return fonts


def _can_embed(face: Face) -> bool:
    """PowerPoint wants TrueType outlines, and locks a file whose font forbids editing."""
    metrics = face.source.reference_table("OS/2").data
    rights = int.from_bytes(metrics[8:10]) & _EMBEDDING_BITS
    return (
        "glyf" in face.source.table_tags and len(metrics) >= 86 and rights not in (_RESTRICTED, _PRINT_ONLY)
    )


def _eot(tables: dict[str, bytes], family: str, style: str) -> bytes:
    font, metrics = font_file(tables), tables["OS/2"]
    weight, rights = struct.unpack_from(">H2xH", metrics, 4)
    ranges = (*struct.unpack_from(">4I", metrics, 42), *struct.unpack_from(">2I", metrics, 78))
    (checksum,) = struct.unpack_from(
        ">I", font, struct.unpack_from(">I", font, font.index(b"head") + 8)[0] + 8
    )
    header = struct.pack("<3I10s", len(font), _EOT_VERSION, 0, metrics[32:42])
    header += struct.pack("<BBIHH7I16x", _DEFAULT_CHARSET, 0, weight, rights, _EOT_MAGIC, *ranges, checksum)
    # The last name is the list of sites that may use the font: any.
    for name in (family, style, "Version 1.0", full_name(family, style), ""):
        header += struct.pack("<2xH", 2 * len(name)) + name.encode("utf-16-le")
    return struct.pack("<I", 4 + len(header) + len(font)) + header + font
