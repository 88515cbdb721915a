"""Putting off a package's own `__init__`, so that one of its modules can be imported without all the rest."""

import sys
import threading
from importlib.util import find_spec, module_from_spec
from typing import Any


def defer(package: str) -> None:
    """Its `__init__` runs when one of its names is first asked for. A missing package is left alone."""
    if package in sys.modules or not (spec := find_spec(package)) or not (loader := spec.loader):
        return
    module, lock, started = module_from_spec(spec), threading.RLock(), False

    def initialised(name: str) -> Any:
        nonlocal started
        with lock:
            if not started:
                started = True
                loader.exec_module(module)
                return getattr(module, name)
        if name in vars(module):  # another thread has just run it
            return vars(module)[name]
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = initialised
    sys.modules[package] = module
    parent, _, child = package.rpartition(".")
    if parent:
        setattr(sys.modules[parent], child, module)
