import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showtable.tools.errors import InputError
from showtable.tools.vector.export.png import rasterise
from showtable.tools.vector.scene import Font, Scene, Span, Text
from showtable.tools.vector.text import installed
from showtable.tools.vector.text.fonts import FAMILIES, package_folder
from showtable.tools.vector.text.measure import (
    cap_height,
    is_rtl,
    line_boxes,
    measure,
    min_width,
    missing_glyphs,
    wrap,
)
from showtable.tools.vector.text.shaping import clusters, shape
from tests.tools.vector.export.scenes import INTER, SCRIPTS


def ink(text):
    return rasterise(Scene(900, 200, "#ffffff", marks=[text]))[..., :3]


@pytest.mark.parametrize("align", ["left", "center", "right"])
@pytest.mark.parametrize("words", ["Typography, 1,234.5%", *SCRIPTS[:-1]])
def test_a_line_box_is_where_the_ink_is(words, align):
    text = Text((words,), 450, 100, Font("Fraunces", 700), 20, "#000000", align, tracking=0.03)
    rows, columns = np.nonzero(ink(text).min(axis=2) < 230)
    (box,) = line_boxes(text)
    drawn = (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)
    assert (box.x, box.y, box.right, box.bottom) == pytest.approx(drawn, abs=1.5)
    assert box.w == pytest.approx(measure(words, text.font, 20, 0.03), abs=6)


@pytest.mark.parametrize("family", FAMILIES)
def test_figures_stand_as_tall_as_capitals(family):
    font = Font(family, 700)
    for digit in "0179":
        (box,) = line_boxes(Text((digit,), 0, 0, font, 100, "#000000"))
        assert box.bottom < 3
        assert -box.y > 88 * cap_height(font)


@pytest.mark.parametrize("family", sorted(set(FAMILIES) - {"DM Serif Display"}))
def test_bold_is_heavier(family):
    light, bold = (ink(Text(("Sales",), 9, 99, Font(family, w), 60, "#000000")).mean() for w in (400, 700))
    assert bold < light


def test_bold_chinese_is_heavier():
    light, bold = (ink(Text(("经济",), 9, 99, Font("Inter", w), 60, "#000000")).mean() for w in (400, 700))
    assert bold < light


@pytest.mark.parametrize(
    "words", [*SCRIPTS, "বাংলা தமிழ் ქართული Հայերեն አማርኛ", "a\x00b\tc\u200bd\ufeff\u2066e\u2069"]
)
def test_every_script_has_glyphs(words):
    assert missing_glyphs([words], Font("Playfair Display")) == ""


def test_all_of_simplified_chinese_has_glyphs():
    pairs = (bytes((row, cell)) for row in range(0xB0, 0xF8) for cell in range(0xA1, 0xFF))
    characters = "".join(pair.decode("gb2312", "ignore") for pair in pairs)
    assert len(characters) == 6763
    assert missing_glyphs([characters], INTER) == ""


def test_a_character_that_no_font_has_is_reported_once():
    assert missing_glyphs(["Nile 𓀀 and 𓀀"], INTER) == "𓀀"


@pytest.mark.parametrize("emoji", ["🍕", "👩🏽‍💻", "🇧🇷", "❤️", "1️⃣", "👨‍👩‍👧‍👦", "🏳️‍🌈"])
def test_an_emoji_is_one_glyph_of_a_font_that_needs_no_credit(emoji):
    (run,) = shape(emoji, INTER, False).runs
    assert (run.face.family, run.gaps, all(run.glyphs)) == ("Noto Emoji", 1, True)
    pixels = ink(Text((emoji,), 10, 100, INTER, 60, "#000000"))
    assert pixels.min() == 0 and (pixels.max(axis=2) == pixels.min(axis=2)).all()


def test_symbols_that_are_also_emoji_stay_text():
    assert {run.face.family for run in shape("© 2024 #1 ™ ↔", INTER, False).runs} == {"Inter"}


def test_an_emoji_sequence_without_art_draws_its_parts():
    assert missing_glyphs(["🍕\u200d🚀 🍕🏽 🇽🇽"], INTER) == ""


def test_numbers_and_brackets_keep_their_order_in_right_to_left_text():
    words = "מכירות iPhone (Pro) בשנת 2024"
    assert is_rtl(words) and not is_rtl("2024 sales") and is_rtl("2024 عام")
    runs = shape(words, INTER, True).runs
    assert [run.text.strip() for run in runs if run.text.strip()] == [
        "2024",
        "בשנת",
        "iPhone (Pro)",
        "מכירות",
    ]


def test_tracking_spares_joined_scripts():
    assert measure("مبيعات", INTER, 20, 0.2) == measure("مبيعات", INTER, 20)
    assert measure("SALES", INTER, 20, 0.2) == pytest.approx(measure("SALES", INTER, 20) + 20)


def test_a_span_colours_only_its_characters():
    text = Text(("one two",), 10, 100, INTER, 60, "#000000", spans=(Span(0, 4, 7, "#ff0000"),))
    pixels = ink(text)
    edge = 10 + round(measure("one ", INTER, 60))
    assert pixels[:, edge:, 0].min() == 255 and pixels[:, edge:, 1].min() == 0
    assert pixels[:, :edge, 0].min() == 0


@pytest.mark.parametrize(
    ("words", "widest", "lines"),
    [
        ("one two three", "one two", ("one two", "three")),
        ("a\n\nb", "wide enough", ("a", "", "b")),
        ("well-known", "known.", ("well-", "known")),
        ("from 10-20", "from 10-", ("from", "10-20")),
        ("at 1\u00a0000", "at 1 00", ("at", "1\u00a0000")),
        ("经济增长，东京", "经济增长", ("经济增", "长，东京")),
        ("i oooooooo", "ooo", ("i", "ooo", "ooo", "oo")),
    ],
)
def test_where_lines_break(words, widest, lines):
    assert wrap(words, INTER, 20, measure(widest, INTER, 20)) == lines


def test_no_word_breaks_at_the_least_width():
    words = "Average weekly earnings, To Wales"
    assert " ".join(wrap(words, INTER, 17, min_width(words, INTER, 17))) == words


@settings(derandomize=True, deadline=None)
@given(st.text(st.sampled_from("AVo f-1.\n(经，عامकि🍕") | st.characters()), st.floats(0, 200))
def test_wrapping_keeps_every_character_and_fits(words, width):
    lines = wrap(words, INTER, 20, width)
    assert "".join("".join(lines).split()) == "".join(words.split())
    assert all(measure(line, INTER, 20) <= width + 0.01 or len(clusters(line)) <= 1 for line in lines)


def test_a_brand_font_is_read_from_its_file_and_again_when_it_changes(tmp_path):
    font = Font(str(tmp_path / "brand.ttf"), 700)
    for family, file in (("Outfit", "Outfit[wght].ttf"), ("Bitter", "Bitter[wght].ttf")):
        shutil.copy2(package_folder(f"fontpkg_{family.lower()}") / "files" / file, font.family)
        assert measure("Sales", font, 20) == measure("Sales", Font(family, 700), 20)


def test_an_installed_family_is_found_by_name_at_the_nearest_weight(tmp_path, monkeypatch):
    shutil.copytree(package_folder("fontpkg_barlow_condensed") / "files", tmp_path / "barlow")
    (tmp_path / "broken.ttf").write_bytes(b"not a font")
    monkeypatch.setattr(installed, "_FOLDERS", [str(tmp_path)])
    monkeypatch.setattr(installed, "_families", installed._families.__wrapped__)
    for weight in (400, 700):
        ours = measure("Sales", Font("Barlow Condensed", weight), 20)
        assert measure("Sales", Font("barlow condensed", weight), 20) == ours


def test_a_bad_font_is_refused_by_name(tmp_path):
    (tmp_path / "logo.ttf").write_bytes(b"not a font")
    whole = (package_folder("fontpkg_barlow_condensed") / "files" / "BarlowCondensed-Bold.ttf").read_bytes()
    (tmp_path / "cut.ttf").write_bytes(whole[:20_000])
    for family in (
        str(tmp_path / "logo.ttf"),
        str(tmp_path / "cut.ttf"),
        str(tmp_path),
        "No Such Sans",
        "a\0b",
    ):
        with pytest.raises(InputError, match="font"):
            measure("Sales", Font(family), 20)
