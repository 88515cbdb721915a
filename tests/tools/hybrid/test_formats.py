import pytest

from showtable.tools.hybrid.compose import compose
from tests.tools.hybrid.test_compose import PAGES, busy, grain, page
from tests.tools.vector.export import test_viewers, viewers

pytestmark = test_viewers.pytestmark


@pytest.mark.parametrize(("format", "tolerance"), test_viewers.TOLERANCE.items())
def test_other_programs_show_a_painted_page_as_its_png(format, tolerance, tmp_path):
    scenes = [compose(page(name)[1], busy(), grain()) for name in PAGES]
    seen = test_viewers.views(scenes, format, tmp_path)
    assert max(map(viewers.mismatch, scenes, seen)) <= 1.5 * tolerance
    assert min(map(viewers.mismatch, scenes[1:], seen)) > 3 * tolerance
