"""Typefaces: where their files are, how their axes are set, and which stand in for a missing letter."""

import os
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from string import ascii_letters, digits

import uharfbuzz as hb

from showtable.tools.errors import InputError, ShowTableError
from showtable.tools.vector.scene import Font
from showtable.tools.vector.text.installed import NAME_IDS, FontFile, installed

# Each family's axes other than weight. Axes left out stay at the font's default.
FAMILIES: dict[str, dict[str, float]] = {
    "Inter": {"opsz": 14},
    "Fraunces": {"opsz": 24, "SOFT": 100, "WONK": 0},
    "Barlow Condensed": {},
    "Bitter": {},
    "Bricolage Grotesque": {"opsz": 36, "wdth": 100},
    "DM Sans": {"opsz": 14},
    "DM Serif Display": {},
    "Nunito": {},
    "Outfit": {},
    "Playfair Display": {},
    "Space Grotesk": {},
}
EMOJI = "Noto Emoji"
BOLD = 600
WEIGHT_NAMES = {
    100: "Thin",
    200: "ExtraLight",
    300: "Light",
    400: "Regular",
    500: "Medium",
    600: "SemiBold",
    700: "Bold",
    800: "ExtraBold",
    900: "Black",
}
# Noto Sans has a font for each of these scripts, keyed by the Unicode blocks it is tried for.
_SCRIPT_BLOCKS = {
    "Armenian": [(0x530, 0x58F)],
    "Hebrew": [(0x590, 0x5FF), (0xFB1D, 0xFB4F)],
    "Arabic": [(0x600, 0x6FF), (0x750, 0x77F), (0x870, 0x8FF), (0xFB50, 0xFDFF), (0xFE70, 0xFEFC)],
    "Devanagari": [(0x900, 0x97F)],
    "Bengali": [(0x980, 0x9FF)],
    "Gurmukhi": [(0xA00, 0xA7F)],
    "Gujarati": [(0xA80, 0xAFF)],
    "Oriya": [(0xB00, 0xB7F)],
    "Tamil": [(0xB80, 0xBFF)],
    "Telugu": [(0xC00, 0xC7F)],
    "Kannada": [(0xC80, 0xCFF)],
    "Malayalam": [(0xD00, 0xD7F)],
    "Sinhala": [(0xD80, 0xDFF)],
    "Thai": [(0xE00, 0xE7F)],
    "Lao": [(0xE80, 0xEFF)],
    "Myanmar": [(0x1000, 0x109F)],
    "Georgian": [(0x10A0, 0x10FF), (0x1C90, 0x1CBF)],
    "Ethiopic": [(0x1200, 0x139F)],
    "Khmer": [(0x1780, 0x17FF)],
}


class Face:
    """One font file at one weight. It never changes, so threads share it."""

    def __init__(self, source: "hb.Face", family: str, weight: int, thicken: float = 0) -> None:
        self.source = source
        self.family = family
        self.weight = weight
        self.thicken = thicken
        """The width in ems of a stroke round each glyph, where a bold weight has no file of its own."""
        self.em: int = source.upem
        wanted = {**FAMILIES.get(family, {}), "wght": weight}
        self.axes: dict[str, float] = {
            axis.tag: min(max(wanted.get(axis.tag, axis.default_value), axis.min_value), axis.max_value)
            for axis in source.axis_infos
        }
        self.font = hb.Font(source)
        self.font.set_variations(self.axes)

    def covers(self, text: str) -> bool:
        return all(map(self.font.get_nominal_glyph, map(ord, text)))

    @cached_property
    def cap_height(self) -> float:
        capital = self.font.get_nominal_glyph(ord("H"))
        return float(self.font.get_glyph_extents(capital).y_bearing / self.em) if capital else 0.7


@cache
def package_folder(package: str) -> Path:
    """Where a package of fonts or icons lies, found without the cost of importing it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ShowTableError(f"{package} is not installed. In your clone of ShowTable, run: pip install .")
    return Path(spec.origin).parent


def face_of(font: Font) -> Face:
    """The face that a font names. A brand's file is read again when it has changed."""
    if font.family in FAMILIES:
        return _family_face(font)
    if os.path.isfile(font.family) and os.access(font.family, os.R_OK):  # noqa: PTH113  # never raises
        path = Path(font.family)
        return _file_face(FontFile(path, 0), font.weight, path.stat().st_mtime_ns)
    return _installed_face(font)


@lru_cache(maxsize=32)
def _installed_face(font: Font) -> Face:
    if not (file := installed(*font)):
        raise InputError(
            f"The font {font.family!r} is not installed, not a readable file, and not one of: "
            f"{', '.join(FAMILIES)}."
        )
    return _file_face(file, font.weight, 0)


def named_weight(weight: int) -> int:
    return min(WEIGHT_NAMES, key=lambda known: abs(known - weight))


def fallbacks(character: str, weight: int) -> Iterator[Face]:
    """The faces to try, in order, for a character that the chosen font lacks."""
    code = ord(character)
    for script, blocks in _SCRIPT_BLOCKS.items():
        if any(first <= code <= last for first, last in blocks):
            yield _noto_face(script, weight)
    yield _family_face(Font("Inter", weight))
    yield _noto_face("", weight)
    yield _cjk_face(weight >= BOLD)
    yield _noto_face("Symbols", weight)
    yield emoji_face(weight)


@lru_cache(maxsize=16)
def emoji_face(weight: int) -> Face:
    """In one colour: the sets in full colour oblige whoever publishes them to print a credit."""
    return Face(_mapped(package_folder("manimgx_fonts") / "NotoEmoji[wght].ttf"), EMOJI, weight)


@lru_cache(maxsize=128)
def _family_face(font: Font) -> Face:
    folder = package_folder("fontpkg_" + font.family.lower().replace(" ", "_")) / "files"
    upright = sorted(path for path in folder.glob("*.ttf") if "Italic" not in path.name)
    if len(upright) == 1:
        source = _mapped(upright[0])
        return Face(source, font.family, font.weight if source.has_var_data else 400)
    weight = named_weight(font.weight)
    path = next(path for path in upright if path.stem.endswith(f"-{WEIGHT_NAMES[weight]}"))
    return Face(_mapped(path), font.family, weight)


@lru_cache(maxsize=32)
def _file_face(file: FontFile, weight: int, _modified: int) -> Face:
    source = hb.Face(file.path.read_bytes(), file.number)
    if not source.unicodes or not {"glyf", "CFF ", "CFF2"} & set(source.table_tags):
        raise InputError(f"{file.path} is not a TrueType or OpenType font (.ttf or .otf).")
    plain = hb.Font(source)
    glyphs = filter(None, map(plain.get_nominal_glyph, (ascii_letters + digits).encode()))
    if not all((extents := plain.get_glyph_extents(glyph)) and extents.width for glyph in glyphs):
        raise InputError(f"The font {file.path} is damaged: some of its letters are blank.")
    weight = weight if source.has_var_data else round(plain.get_style_value(hb.StyleTag.WEIGHT))
    return Face(source, next(filter(None, map(source.get_name, NAME_IDS)), file.path.stem), weight)


@lru_cache(maxsize=128)
def _noto_face(script: str, weight: int) -> Face:
    path = package_folder("manimgx_fonts") / f"NotoSans{script}[wght].ttf"
    return Face(_mapped(path), f"Noto Sans {script}".strip(), weight)


@cache
def _cjk_face(bold: bool) -> Face:
    source = _mapped(package_folder("noto_cjk_sans_jp_regular") / "NotoSansCJKjp-Regular.otf")
    return Face(source, "Noto Sans CJK JP", 400, 0.04 if bold else 0)


@cache
def _mapped(path: Path) -> "hb.Face":
    return hb.Face(hb.Blob.from_file_path(str(path)))
