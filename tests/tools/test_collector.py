import gc

import pytest

from showtable import visualize
from showtable.tools.errors import InputError


@pytest.mark.parametrize("enabled", [True, False])
def test_the_collector_is_left_as_it_was_found(enabled, tmp_path):
    (gc.enable if enabled else gc.disable)()
    try:
        visualize("Boat,Crew\nTern,3\nSkua,5", out=tmp_path / "a.png")
        assert gc.isenabled() is enabled
        with pytest.raises(InputError):
            visualize("Boat,Crew\nTern,3\nSkua,5", out=tmp_path / "a.png", form="map")
        assert gc.isenabled() is enabled
    finally:
        gc.enable()
