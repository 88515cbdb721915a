from dataclasses import replace

import numpy as np
import pytest

from showtable.tools.errors import InputError
from showtable.tools.vector.atlas import locate, places_in, view
from showtable.tools.vector.check import check
from tests.tools.vector.drawing import COUNTS, SAMPLES, data_marks, drawn, words


def table_of(atlas, header, step=1):
    codes = [code for code in places_in(atlas) if len(code) == 2][::step]
    return f"Place,{header}\n" + "\n".join(
        f"{code},{5 + n * 37 % 23}" for n, code in enumerate(codes) if code != "NA"
    )


def test_names_and_codes_match_in_many_languages_and_none_is_guessed():
    names = ("Deutschland", "FRA", "españa", "日本", "Cote d'Ivoire", "Korea, Rep.", "Niger", "Nigerya", "UK")
    assert locate(names) == ("world", ("DE", "FR", "ES", "JP", "CI", "KR", "NE", "", "GB"))
    assert locate(("Georgia", "Ohio", "TX")) == ("us", ("GA", "OH", "TX"))
    assert locate(("Georgia", "Armenia")) == ("world", ("GE", "AM"))


@pytest.mark.parametrize("codes", [("GL", "CD", "AU", "BR"), ("GL", "CD", "DZ")])
def test_both_projections_keep_areas(codes):
    def area(code):
        ring = view("world", codes).places[code].rings[0]
        return abs((ring.conj() * np.roll(ring, -1)).imag.sum()) / 2 * 6371**2

    assert area("CD") == pytest.approx(2.34e6, rel=0.03) and area("GL") == pytest.approx(2.13e6, rel=0.04)


@pytest.mark.parametrize("atlas", ["world", "us"])
@pytest.mark.parametrize(("header", "mark"), [("Share (%)", "region"), ("Factories", "circle")])
def test_many_places_get_a_map_with_shades_for_rates_and_circles_for_counts(atlas, header, mark):
    drawing = drawn(
        table_of(atlas, header), "By place", form="map" if (atlas, mark) == ("us", "circle") else None
    )
    assert drawing.design.panels[0].form == "map" and drawing.findings == []
    assert {point.mark for point in drawing.points} == {mark}
    assert min(point.box[2] - point.box[0] for point in drawing.points) >= 3
    # In the world the lowest are all level, so ten of the highest are listed, and that cuts no tie.
    assert ("Among the highest" if atlas == "us" else "Highest") in words(drawing.scenes)


def test_the_country_that_the_words_are_about_is_named_on_the_map():
    assert words(drawn(SAMPLES["map"], form="map", highlight="Malta").scenes).count("Malta") == 2


def test_a_name_that_does_not_match_is_listed_with_its_value():
    drawing = drawn(SAMPLES["map"] + "\nAtlantis,12.5", form="map")
    assert drawing.findings == [] and {"Not on the map", "Atlantis", "12.5%"} <= set(words(drawing.scenes))
    with pytest.raises(InputError, match="not known: Harbour"):
        drawn(COUNTS, form="map")


def test_the_check_finds_two_countries_swapped():
    drawing = drawn(SAMPLES["map"], form="map")
    one, other = (
        m
        for m in data_marks(drawing.scenes[0])
        if m.datum.place and m.id.split("/")[1] in ("Spain", "Poland")
    )
    swapped = {id(one): replace(one, outline=other.outline), id(other): replace(other, outline=one.outline)}
    scene = replace(
        drawing.scenes[0], marks=[swapped.get(id(mark), mark) for mark in drawing.scenes[0].marks]
    )
    findings = check([scene], drawing.document, drawing.plan.page.typeset, drawing.sentences())
    assert [finding.kind for finding in findings].count("wrong_place") == 2
