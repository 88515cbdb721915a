import importlib
import sys

import pytest

from showtable.cli.deferring import defer


@pytest.fixture
def shop(tmp_path, monkeypatch):
    (folder := tmp_path / "shop").mkdir()
    (folder / "__init__.py").write_text("from . import stock\nfrom .till import total\n")
    (folder / "stock.py").write_text("apples = 3\n")
    (folder / "till.py").write_text("total = 7\n")
    monkeypatch.syspath_prepend(tmp_path)
    defer("shop")
    yield
    for name in ("shop", "shop.stock", "shop.till"):
        sys.modules.pop(name, None)


@pytest.mark.usefixtures("shop")
def test_one_module_of_a_deferred_package_comes_without_the_rest():
    assert importlib.import_module("shop.stock").apples == 3
    assert "shop.till" not in sys.modules


@pytest.mark.usefixtures("shop")
def test_a_deferred_package_has_all_its_names_when_asked_and_no_others():
    package = importlib.import_module("shop")
    assert (package.total, package.stock.apples) == (7, 3)
    assert not hasattr(package, "refund")


def test_a_missing_package_stays_missing():
    defer("no_such_shop")
    assert "no_such_shop" not in sys.modules
