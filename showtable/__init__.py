"""ShowTable: a table goes in, and an infographic comes out that is true to every number."""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING

_here = Path(__file__).parent
if not (_here / "graphs").is_dir():  # a checkout keeps the subpackages beside this folder
    __path__.append(str(_here.parent))

__version__ = "0.3.0"

# Each name loads on first use: LangGraph alone takes half a second to import.
_HOMES = {
    "Design": "tools.vector.design",
    "Figure": "agent.figure",
    "InputError": "tools.errors",
    "Settings": "agent.settings",
    "ShowTableError": "tools.errors",
    "build_graph": "graphs.main",
    "build_tool": "graphs.tool",
    "visualize": "api",
}
__all__ = [
    "Design",
    "Figure",
    "InputError",
    "Settings",
    "ShowTableError",
    "build_graph",
    "build_tool",
    "visualize",
]

if TYPE_CHECKING:
    from showtable.agent.figure import Figure
    from showtable.agent.settings import Settings
    from showtable.api import visualize
    from showtable.graphs.main import build_graph
    from showtable.graphs.tool import build_tool
    from showtable.tools.errors import InputError, ShowTableError
    from showtable.tools.vector.design import Design
else:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__():
        return [*globals(), *__all__]
