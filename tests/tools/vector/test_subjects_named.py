"""The words that tell a reader what to look at: the headline's accents, panel titles and labels."""

import pytest

from showtable.tools.vector.scene.icons import has_icon
from tests.tools.vector.drawing import MIX, drawn, texts, words


def accents(drawing):
    [text] = texts(drawing.scenes[0], "headline")
    return {text.lines[span.line][span.start : span.end]: span.color for span in text.spans}


@pytest.mark.parametrize("form", ["grouped_bars", "stacked_columns", "lines", "heat"])
@pytest.mark.parametrize("lit", [["2022"], ["2022", "Gas"], ["Gas", "Wind"]])
def test_each_highlighted_name_in_the_headline_is_coloured(form, lit):
    drawing = drawn(MIX, form=form, theme="coast", headline="Wind gained on Gas in 2022", highlight=lit)
    assert set(accents(drawing)) == set(lit)


def test_two_series_keep_their_own_colours():
    drawing = drawn(MIX, form="lines", theme="coast", headline="Wind passes Gas", highlight=["Gas", "Wind"])
    assert len(set(accents(drawing).values())) == 2


def test_untitled_tables_are_told_apart_by_what_their_rows_are():
    table = "| {} | Tea | Milk | Cocoa |\n|-|-|-|-|\n| {} | 10% | 30% | 60% |\n| {} | 25% | 35% | 20% |\n\n"
    both = table.format("Age", "Young", "Old") + table.format("Region", "North", "South")
    assert words(drawn(both, "Drinks", form="heat").scenes, "title") == ["Age", "Region"]


def test_a_flag_is_never_drawn_as_an_outline():
    labels = words(drawn("Country,Trips\n🇫🇷 France,9\n🇵🇪,5\nChile 🇨🇱,2", form="bars").scenes, "label")
    assert (labels, has_icon("emoji:🇫🇷")) == (["France", "Peru", "Chile"], False)
