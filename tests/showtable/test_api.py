import pandas
import pytest

import showtable
from showtable import InputError, Settings, visualize
from showtable.api import Options
from showtable.keywords import PATCH_KEYWORDS
from tests.showtable.common import TABLE, files_of


def test_every_public_name_loads():
    assert [getattr(showtable, name).__name__ for name in showtable.__all__] == showtable.__all__
    assert set(showtable.__all__) <= set(dir(showtable))
    assert not hasattr(showtable, "absent")


def test_the_typed_keywords_are_the_settings():
    assert set(Options.__annotations__) == PATCH_KEYWORDS | set(Settings.model_fields) - {"review"}


def test_text_a_path_and_a_dataframe_give_one_picture(here):
    frame = pandas.DataFrame({"Harbour": ["Alden", "Brisk", "Corvo"], "Crossings": [412, 275, 138]})
    figures = [visualize(table, "Ferries") for table in (TABLE, here / "t.md", frame)]
    assert [figure.files[0].name for figure in figures] == ["figure.png", "t.png", "figure-2.png"]
    assert len({figure.files[0].read_bytes() for figure in figures}) == 1


def test_a_string_is_never_a_files_name(here):
    with pytest.raises(InputError, match=r"Path\('t.md'\)"):
        visualize("t.md")
    assert list(files_of(here)) == ["t.md"]


def test_keywords_win_over_a_settings_object(here):
    figure = visualize(TABLE, settings=Settings(theme="vault", format="svg"), theme="neon", top=2)
    assert (figure.design.theme, figure.files[0].suffix, len(figure.points)) == ("neon", ".svg", 2)


def test_a_misspelt_setting_is_named(here):
    with pytest.raises(InputError, match="thme"):
        visualize(TABLE, thme="neon")


@pytest.mark.parametrize(
    ("arguments", "cause"), [({"topic": 5}, "topic must be text, not int"), ({"top": "two"}, "top")]
)
def test_an_argument_of_the_wrong_type_is_named(here, arguments, cause):
    with pytest.raises(InputError, match=cause):
        visualize(TABLE, **arguments)
